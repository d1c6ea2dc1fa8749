//! `stress`, on the solutions in `tests/solutions/`.

#![cfg(all(unix, feature = "cli"))]

mod support;

use support::*;

const WRONG: &str = "wrong answer";
const PRESENTATION: &str = "presentation error";

fn solution(name: &str) -> Program {
    Program::build(format!("tests/solutions/{name}.c"), Link::Neither, &[])
}

/// What `stress` has printed and saved.
struct Found {
    status: Option<i32>,
    report: String,
    input: String,
}

fn stress(program: &str, options: &str, solution: &Program, arguments: &[&str]) -> Found {
    let folder = tempfile::tempdir().unwrap();
    let mut stress = command(program);
    stress.arg("stress").args(options.split(' ')).arg("--save").arg(folder.path().join("new"));
    let output = output_for(stress.arg("--").arg(solution.path()).args(arguments), "");
    let input = std::fs::read_to_string(folder.path().join("new/fail.in")).unwrap_or_default();
    let report = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    Found { status: output.status.code(), report, input }
}

/// Each mistake has a verdict, and a most of bytes to shrink to. It must also fail on one file of
/// the default suite, whatever the seed.
fn assert_all_caught(program: &str, judge: &str, name: &str, mistakes: &[(&str, &str, usize)]) {
    let (solution, judge) = (solution(name), &format!("--judge={judge}"));
    let options = &format!("{judge} --runs=18 --time-limit=60");
    let found = stress(program, options, &solution, &[]);
    assert_eq!((found.status, &*found.report), (Some(0), "passed 18 of 18 runs\n"));

    let folder = &solution.folder;
    let generate = ["generate", "--seed=40", "--files=2", "--out=.", judge];
    succeed(command(program).args(generate).current_dir(folder), "");
    let read = |name: String| std::fs::read_to_string(folder.path().join(name)).unwrap();
    // Starting a program is slow under Wine, and the mistakes are the same there.
    for &(mistake, verdict, most) in
        mistakes.iter().rev().take(if is_for_windows() { 2 } else { usize::MAX })
    {
        let Found { status, report, input } = stress(program, options, &solution, &[mistake]);
        assert!(
            status == Some(1) && report.contains(&format!("\n{verdict}: ")),
            "{mistake}: {report}"
        );
        assert!(input.len() <= most, "{mistake}: {report}");
        succeed(command(program).args(["validate", judge]), &input);
        for test in ["01", "02"] {
            let output = succeed(solution.command().arg(mistake), &read(format!("{test}.in")));
            assert!(output != read(format!("{test}.ans")), "{mistake} passes {test}.in");
        }
    }
}

#[test]
fn every_minesweeper_mistake_is_caught_and_shrunk() {
    let mistakes = [
        ("wraps-around", WRONG, 20),
        ("skips-first-row", WRONG, 12),
        ("skips-first-column", WRONG, 12),
        ("keeps-old-rows", WRONG, 25),
        ("keeps-old-columns", WRONG, 25),
        ("mixes-up-sides", WRONG, 25),
        ("array-too-short", WRONG, 320),
        ("array-too-narrow", WRONG, 220),
        ("misses-far-corner", WRONG, 10_120),
        ("forgets-a-direction", WRONG, 14),
        ("no-eight", WRONG, 20),
        ("dot-for-zero", WRONG, 10),
        ("title-of-one-digit", WRONG, 64),
        ("no-blank-line", PRESENTATION, 16),
        ("blank-line-after-each", PRESENTATION, 10),
    ];
    assert_all_caught(MINESWEEPER, "uva10189", "minesweeper", &mistakes);
}

#[test]
fn every_parity_mistake_is_caught_and_shrunk() {
    let mistakes = [
        ("mask-of-64-bits", WRONG, 2 * 65 * 65 + 5),
        ("array-too-small", WRONG, 2 * 99 * 99 + 5),
        ("skips-first-line", WRONG, 12),
        ("rows-alone-say-ok", WRONG, 12),
        ("columns-alone-say-ok", WRONG, 12),
        ("counts-modulo-four", WRONG, 36),
        ("any-one-row", WRONG, 22),
        ("any-one-column", WRONG, 22),
        ("any-two-lines", WRONG, 12),
        ("equal-counts", WRONG, 12),
        ("equal-odd-counts", WRONG, 22),
        ("single-cell-is-corrupt", WRONG, 6),
        ("keeps-old-columns", WRONG, 22),
        ("swaps-row-and-column", WRONG, 12),
        ("index-of-one-digit", WRONG, 205),
        ("no-space", PRESENTATION, 6),
    ];
    assert_all_caught(PARITY, "poj2260", "parity", &mistakes);
}

#[test]
fn every_sudoku_mistake_is_caught_and_shrunk() {
    let mistakes = [
        ("boxes-are-3x3", WRONG, 34),
        ("never-guesses", WRONG, 164),
        ("trusts-the-search", WRONG, 34),
        ("any-solution", WRONG, 164),
        ("largest-solution", WRONG, 34),
        ("rows-unchecked", WRONG, 34),
        ("columns-unchecked", WRONG, 34),
        ("boxes-unchecked", WRONG, 34),
        ("trusts-a-full-grid", WRONG, 34),
        ("needs-a-blank", WRONG, 4),
        ("needs-a-given", WRONG, 4),
        ("skips-single-cell", WRONG, 4),
        ("no-gap-after-failure", PRESENTATION, 39),
        ("trailing-space", PRESENTATION, 4),
    ];
    assert_all_caught(SUDOKU, "uva989", "sudoku", &mistakes);
}

/// The first run has the full size, so the verdict is not that of a missing answer.
#[test]
fn each_mishap_has_its_verdict_and_is_shrunk() {
    let unruly = solution("unruly");
    // Each step of shrinking waits this long. Wine needs more just to start a program.
    let seconds = if is_for_windows() { 1.0 } else { 0.5 };
    for (mishap, limits, says) in [
        (
            "hangs",
            &*format!("--time-limit={seconds}"),
            &*format!("time limit: still running after {seconds} s"),
        ),
        ("floods", "--time-limit=60", "output limit: more than "),
        ("hoards", "--time-limit=60 --memory-limit=64", "memory limit: more than 64 MB"),
        (
            "complains",
            "--time-limit=60",
            "    line 99999\n    \\u{1b}[2Jlast words\ncrashed: exit ",
        ),
        (
            "aborts",
            "--time-limit=60",
            if is_for_windows() { "crashed: exit" } else { "crashed: signal: 6 (SIGABRT)" },
        ),
    ] {
        let found = stress(PARITY, &format!("--runs=1 {limits}"), &unruly, &[mishap]);
        assert!(found.status == Some(1) && found.report.contains(says), "{}", found.report);
        assert_eq!(found.input, "3\n0 0 0\n0 0 0\n0 0 0\n0\n", "{mishap}");
        assert!(found.report.len() < 2000);
    }
    let roomy = stress(PARITY, "--runs=1 --time-limit=60 --memory-limit=200", &unruly, &["hoards"]);
    assert!(roomy.report.contains("found the end of the output"), "{}", roomy.report);
}

#[test]
fn whitespace_follows_the_judge_or_the_flag() {
    let solution = solution("minesweeper");
    let status =
        |options| stress(MINESWEEPER, options, &solution, &["blank-line-after-each"]).status;
    assert_eq!(status("--runs=3 --time-limit=60 --judge=lanqiao"), Some(0));
    assert_eq!(status("--runs=3 --time-limit=60 --judge=uva10189 --whitespace=line-ends"), Some(0));
}

#[test]
fn a_command_that_cannot_start_is_no_verdict_and_no_shell_reads_it() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in [&["--", "echo OK >made"][..], &["--time-limit=0", "--", "check"], &[]] {
        let output =
            output_for(command(PARITY).arg("stress").args(arguments).current_dir(&folder), "");
        assert!(output.status.code() == Some(2) && output.stdout.is_empty(), "{output:?}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_files_of_earlier_failures_move_aside() {
    let solution = solution("parity");
    let read = |name| std::fs::read_to_string(solution.folder.path().join(name)).unwrap();
    std::fs::write(solution.folder.path().join("fail.in"), "mine\n").unwrap();
    let fail = |mistake| {
        let mut stress = command(PARITY);
        stress.args(["stress", "--time-limit=60", "--"]).arg(solution.path()).arg(mistake);
        let output = output_for(stress.current_dir(&solution.folder), "");
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stdout).unwrap()
    };
    assert!(fail("no-space").contains("moved the earlier files to fail-1.*"));
    let first = ["fail.in", "fail.ans", "fail.out"].map(read);
    assert!(fail("single-cell-is-corrupt").contains("fail-2.*"));
    assert_eq!(["fail-2.in", "fail-2.ans", "fail-2.out"].map(read), first);
    assert!(read("fail-1.in") == "mine\n" && read("fail.out").starts_with("Corrupt"));
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_outlives_a_run_or_an_interrupt() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    if is_for_windows() {
        return;
    }
    let unruly = solution("unruly");
    let list = unruly.folder.path().join("children");
    let children = || std::fs::read_to_string(&list).unwrap_or_default();
    let assert_all_gone = || {
        let is_gone = |id| !std::path::Path::new("/proc").join(id).exists();
        assert!(children().lines().count() >= 2 && children().lines().all(is_gone));
        std::fs::remove_file(&list).unwrap();
    };
    stress(PARITY, "--runs=1 --time-limit=60", &unruly, &["leaves", list.to_str().unwrap()]);
    assert_all_gone();

    let mut stress = command(PARITY);
    stress.args(["stress", "--runs=1", "--time-limit=60", "--"]).arg(unruly.path());
    let mut stress = stress.arg("hangs").arg(&list).stdout(Stdio::null()).spawn().unwrap();
    while children().lines().count() < 2 {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    succeed(Command::new("sh").args(["-c", &format!("kill -INT {}", stress.id())]), "");
    assert_eq!(stress.wait().unwrap().signal(), Some(2));
    assert_all_gone();
}
