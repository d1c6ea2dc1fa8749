//! Benchmarks the command-line programs on generated files. For comparison, it also times just
//! reading each file, and a simple reference version of each program.
//!
//! Minesweeper and parity inputs come at the largest side that the problem statement allows, and at
//! 10 and 100 times that side. The files have about the same length, so equal throughput shows that
//! the running time is linear.

#[path = "../tests/reference/mod.rs"]
mod reference;

use divan::Bencher;
use divan::counter::BytesCount;
use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use tempfile::NamedTempFile;

/// A reference version of a program, which takes the input text and returns the output text.
type Plain = fn(&[u8]) -> Option<String>;
/// The path of a built program, and its reference version.
type Problem = (&'static str, Plain);

const MINESWEEPER: Problem =
    (env!("CARGO_BIN_EXE_gridsolve-minesweeper"), reference::minesweeper_program);
const PARITY: Problem = (env!("CARGO_BIN_EXE_gridsolve-parity"), reference::parity_program);
const SUDOKU: Problem =
    (env!("CARGO_BIN_EXE_gridsolve-sudoku"), |text| reference::sudoku_program(text, 2));

/// The inputs to measure. Each has a name, a problem, and the arguments with which the program's
/// `generate` command creates it.
const INPUTS: [(&str, Problem, &str); 11] = [
    ("minesweeper 100", MINESWEEPER, "--cases=10000 --min-size=100"),
    ("minesweeper 100 crlf", MINESWEEPER, "--cases=10000 --min-size=100"),
    ("minesweeper 1000", MINESWEEPER, "--cases=100 --min-size=1000"),
    ("minesweeper 10000", MINESWEEPER, "--cases=1 --min-size=10000"),
    ("minesweeper tiny", MINESWEEPER, "--cases=1000000 --max-size=9"),
    ("parity 99", PARITY, "--cases=5000 --min-size=99"),
    ("parity 99 crlf", PARITY, "--cases=5000 --min-size=99"),
    ("parity 990", PARITY, "--cases=50 --min-size=990"),
    ("parity 9900", PARITY, "--cases=1 --min-size=9900"),
    ("parity tiny", PARITY, "--cases=1000000 --max-size=9"),
    ("sudoku", SUDOKU, "--cases=30000 --density=0"),
];

fn main() {
    divan::main();
}

fn names() -> [&'static str; INPUTS.len()] {
    INPUTS.map(|input| input.0)
}

/// Returns the problem and the text of the input called `name`. The text is generated on first use.
fn input(name: &str) -> (Problem, &'static [u8]) {
    static TEXTS: [OnceLock<String>; INPUTS.len()] = [const { OnceLock::new() }; INPUTS.len()];
    let index = names().iter().position(|&known| known == name).unwrap();
    let (_, problem, arguments) = INPUTS[index];
    let text = TEXTS[index].get_or_init(|| {
        let output = Command::new(problem.0).arg("generate").args(arguments.split(' ')).output();
        let text = String::from_utf8(output.unwrap().stdout).unwrap();
        let line_end = if name.ends_with("crlf") { "\r\n" } else { "\n" };
        text.replace('\n', line_end)
    });
    (problem, text.as_bytes())
}

fn saved(text: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

#[divan::bench(args = names(), sample_count = 15)]
fn program(bencher: Bencher, name: &str) {
    let ((program, _), text) = input(name);
    let file = saved(text);
    let run = || {
        let status = Command::new(program).arg(file.path()).stdout(Stdio::null()).status();
        assert!(status.unwrap().success());
    };
    bencher.counter(BytesCount::of_slice(text)).bench(run);
}

#[divan::bench(args = names(), sample_count = 15)]
fn read_only(bencher: Bencher, name: &str) {
    let text = input(name).1;
    let mut buffer = vec![0; 128 << 10];
    let file = saved(text);
    bencher.counter(BytesCount::of_slice(text)).bench_local(|| {
        let mut file = file.reopen().unwrap();
        while file.read(&mut buffer).unwrap() > 0 {}
    });
}

#[divan::bench(args = ["minesweeper 100", "minesweeper tiny", "parity 99", "parity tiny", "sudoku"], sample_count = 1)]
fn plain(bencher: Bencher, name: &str) {
    let ((_, plain), text) = input(name);
    bencher.counter(BytesCount::of_slice(text)).bench(|| plain(text).unwrap());
}

/// Times the Sudoku program on a million easy puzzles, on one thread. The form `lines` has one
/// puzzle on each line, and the form `table` has CSV rows of `id,puzzle,solution`.
#[divan::bench(args = ["lines", "table"], sample_count = 15)]
fn collection(bencher: Bencher, form: &str) {
    let sudoku = |arguments: &str, file: Option<&NamedTempFile>, output: Stdio| {
        let mut command = Command::new(SUDOKU.0);
        command.args(arguments.split(' ')).args(file.map(NamedTempFile::path));
        let done = command.stdout(output).output().unwrap();
        assert!(done.status.success());
        String::from_utf8(done.stdout).unwrap()
    };
    let mut text =
        sudoku("generate --cases=10000 --density=44 --format=line", None, Stdio::piped());
    let mut header = "";
    if form == "table" {
        let pairs =
            sudoku("--keep", Some(&saved(text.as_bytes())), Stdio::piped()).replace('\t', ",");
        text = pairs.lines().enumerate().map(|(id, pair)| format!("{id},{pair}\n")).collect();
        header = "id,puzzle,solution\n";
    }
    let file = saved(format!("{header}{}", text.repeat(100)).as_bytes());
    bencher.bench(|| sudoku("--threads=1", Some(&file), Stdio::null()));
}
