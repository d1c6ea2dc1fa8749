mod formats;
mod splits;
mod test_data;

use super::*;
use crate::random::Random;
use crate::stream::{Cause, Position};

const PROBLEMS: [Problem; 3] = [Problem::Minesweeper, Problem::Sudoku, Problem::Parity];

/// All that a run shows.
#[derive(Debug, PartialEq)]
struct Transcript {
    output: String,
    warnings: Vec<Diagnostic>,
    result: Result<()>,
}

fn run_source(problem: Problem, source: &mut dyn Source, settings: &Settings) -> Transcript {
    let (mut output, mut warnings) = (Vec::new(), Vec::new());
    let result =
        problem.run(source, &mut output, settings, &mut |warning| warnings.push(warning.clone()));
    Transcript { output: String::from_utf8(output).unwrap(), warnings, result }
}

fn run(problem: Problem, input: impl AsRef<[u8]>, settings: &Settings) -> Transcript {
    run_source(problem, &mut input.as_ref(), settings)
}

fn clean(output: impl Into<String>) -> Transcript {
    Transcript { output: output.into(), warnings: Vec::new(), result: Ok(()) }
}

fn judged(judge: &str) -> Settings<'_> {
    Settings { judge: Some(judge), ..Settings::default() }
}

fn generated(problem: Problem, settings: &Settings) -> String {
    let mut text = Vec::new();
    problem.generate(&mut text, settings).unwrap();
    String::from_utf8(text).unwrap()
}

fn sample(problem: Problem, cases: u64, max_size: usize, random: &mut Random) -> String {
    let max_size = (problem != Problem::Sudoku).then_some(max_size);
    generated(
        problem,
        &Settings { seed: random.bits(), cases: Some(cases), max_size, ..Settings::default() },
    )
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(to_bytes).collect()
}

/// The same cases as people save, type and paste them.
fn harmless_forms(problem: Problem, text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    let widen = |c: char| if c > ' ' { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c };
    let mut forms = vec![
        text.to_owned(),
        crlf.clone(),
        text.replace('\n', "\r"),
        text.replace('\n', " \n"),
        text.replace('\n', " \r\n"),
        text.replace('\n', "\n\n\t"),
        text.replace('\n', " "),
        text.replace(' ', "\t"),
        text.trim_end().to_owned(),
        format!("\u{feff}{crlf}\x1a"),
        text.replace(' ', "\u{a0}"),
        text.chars().map(widen).collect::<String>().replace(' ', "\u{3000}"),
    ];
    if problem != Problem::Minesweeper {
        forms.extend(["", ",", "; "].map(|gap| text.replace(' ', gap)));
    }
    let wide = [utf16(&crlf, u16::to_le_bytes), utf16(text, u16::to_be_bytes)];
    forms.into_iter().map(String::into_bytes).chain(wide).collect()
}
