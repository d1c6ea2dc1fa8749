//! Tests that the results do not depend on how the input is split into reads.
//!
//! The fast paths take whole lines that are already in the buffer, and the general path reads one
//! character at a time. Splitting the input changes which path runs. Both paths must agree with
//! each other, and with the simple reference programs.

use super::test_data::{for_every_judge, validate};
use super::*;
use crate::testing::{for_all, reference};
use proptest::sample::select;

/// A source that supplies `first` bytes in its first read, and `later` bytes in each later read.
pub(super) struct Pieces<'a> {
    pub text: &'a [u8],
    pub first: Option<usize>,
    pub later: usize,
    pub is_ready: bool,
}

impl Source for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let len = self.first.take().unwrap_or(self.later).min(buffer.len());
        self.text.read(&mut buffer[..len])
    }

    fn is_ready(&mut self) -> bool {
        self.is_ready
    }
}

fn few_solutions() -> RunSettings<'static> {
    RunSettings { limit: Some(3), ..RunSettings::default() }
}

/// Asserts that `text` gives the same results when it is read at once, in two parts split at any
/// byte, and one byte at a time.
pub(super) fn assert_same_at_every_cut(problem: Problem, text: &[u8]) {
    let settings = &running(few_solutions());
    let whole = run(problem, text, settings);
    for cut in 1..text.len() {
        let source = &mut Pieces { text, first: Some(cut), later: usize::MAX, is_ready: true };
        assert_eq!(
            run_source(problem, source, settings),
            whole,
            "cut at {cut} of {}",
            text.escape_ascii()
        );
    }
    // This source supplies one byte at a time and is never ready, so no fast path ever sees a whole
    // line.
    let slow =
        run_source(problem, &mut Pieces { text, first: None, later: 1, is_ready: false }, settings);
    // Some formats stop after their last case without waiting for more input. An error about the
    // text that follows is then found only by the run that has all the input at once.
    let is_about_rest = |failure: &Failure| {
        ["stand after the announced", "a row that starts with 1"]
            .iter()
            .any(|words| failure.message().contains(words))
    };
    assert_eq!(slow.output, whole.output, "{}", text.escape_ascii());
    assert!(
        slow.result == whole.result
            || (slow.result.is_ok() && whole.result.as_ref().is_err_and(is_about_rest)),
        "{}",
        text.escape_ascii()
    );
    let about_cases = |run: Transcript| {
        run.warnings.into_iter().filter(|warning| !warning.message.starts_with("data after"))
    };
    assert!(about_cases(slow).eq(about_cases(whole)), "{}", text.escape_ascii());
}

fn plain_answer(problem: Problem, text: &[u8]) -> Option<String> {
    match problem {
        Problem::Minesweeper => reference::minesweeper_program(text),
        Problem::Sudoku => reference::sudoku_program(text, 3),
        Problem::Parity => reference::parity_program(text),
    }
}

#[test]
fn every_harmless_form_gives_the_reference_output() {
    for_all(45, (select(&PROBLEMS), 1..150_usize), |(problem, max_size), random| {
        let text = sample(problem, 12, max_size, random);
        let expected = clean(plain_answer(problem, text.as_bytes()).unwrap());
        for form in harmless_forms(problem, &text) {
            assert_eq!(
                run(problem, &form, &Settings::default()),
                expected,
                "{}",
                form.escape_ascii()
            );
        }
    });
}

#[test]
fn harmless_forms_can_be_cut_anywhere() {
    for_all(9, select(&PROBLEMS), |problem, random| {
        let text = sample(problem, 2, 18, random);
        harmless_forms(problem, &text)
            .iter()
            .for_each(|form| assert_same_at_every_cut(problem, form));
    });
}

#[test]
fn damaged_input_can_be_cut_anywhere_and_is_read_as_the_original_would() {
    for_all(240, (select(&PROBLEMS), 1..4_usize), |(problem, edits), random| {
        let mut text = sample(problem, 2, 20, random).into_bytes();
        for _ in 0..edits {
            let at = random.below(text.len());
            let alphabet = b"0012 \n\r\t,*.-+x\x1a\xc2\xa0";
            let replaced = at..at + random.below(2);
            text.splice(
                replaced,
                random.chance(70).then(|| alphabet[random.below(alphabet.len())]),
            );
        }
        assert_same_at_every_cut(problem, &text);
        if let Some(expected) = plain_answer(problem, &text) {
            let found =
                run(problem, &text, &Settings { run: few_solutions(), ..judged("original") });
            assert_eq!((found.output.replace("bit(", "bit ("), found.result), (expected, Ok(())));
        }
    });
}

/// The fast paths check and answer a whole case in one pass. This test replaces each byte of the
/// input in turn, and compares their result with the general path's. The file has three cases,
/// because the fast paths do not take the first one.
#[test]
fn no_damaged_byte_slips_through_a_pass_over_a_whole_case() {
    let ends = select(&["\n", "\r\n", " \r\n"]);
    for_all(30, (1..18_usize, 1..70_usize, ends), |(rows, cols, end), random| {
        let mut lines = |rows, cols, cells: [&str; 2], gap| {
            let mut row = || Vec::from_iter((0..cols).map(|_| cells[random.below(2)])).join(gap);
            (0..rows).map(|_| row() + end).collect::<String>()
        };
        let fields = [(2, 20), (rows, cols), (2, 20)]
            .map(|(rows, cols)| format!("{rows} {cols}{end}{}", lines(rows, cols, ["*", "."], "")));
        let matrices =
            [2, rows, 2].map(|side| format!("{side}{end}{}", lines(side, side, ["0", "1"], " ")));
        for (problem, cases) in [(Problem::Minesweeper, fields), (Problem::Parity, matrices)] {
            let text = cases.concat().into_bytes();
            let settings = &Settings::default();
            for (at, byte) in (0..text.len()).zip(b"x\n*. \r\x0e!12,".iter().cycle()) {
                let text = &[&text[..at], &[*byte], &text[at + 1..]].concat();
                let slowly = &mut Pieces { text, first: None, later: 1, is_ready: false };
                let fast = run(problem, text, settings);
                let slow = run_source(problem, slowly, settings);
                assert_eq!(
                    (fast.output, fast.result),
                    (slow.output, slow.result),
                    "{}",
                    text.escape_ascii()
                );
            }
        }
    });
}

#[test]
fn collections_can_be_cut_anywhere() {
    for_all(
        9,
        select(&[GridFormat::Line, GridFormat::Grid, GridFormat::Pretty]),
        |format, random| {
            let settings = Settings {
                recipe: Recipe { seed: random.bits(), cases: Some(2), ..Recipe::default() },
                puzzles: GenerateSettings { format: Some(format), ..GenerateSettings::default() },
                ..Settings::default()
            };
            let text = generated(Problem::Sudoku, &settings);
            for form in [
                text.replace('\n', "\r\n").into_bytes(),
                utf16(&text, u16::to_le_bytes),
                text[..150].into(),
            ] {
                assert_same_at_every_cut(Problem::Sudoku, &form);
            }
        },
    );
}

/// Returns a source that supplies one byte at a time, so that no fast path ever sees a whole line.
pub(super) fn bytewise(text: &[u8]) -> Pieces<'_> {
    Pieces { text, first: None, later: 1, is_ready: false }
}

/// Replaces, inserts or deletes one ASCII character.
fn damaged(text: &str, random: &mut Random) -> String {
    let strays = ["", " ", "\n", "\r", "\0", "0", "1", "9", ".", "*", "-", "|", "A", "x"];
    let mut text = text.to_owned();
    let at = random.below(text.len());
    text.replace_range(at..at + random.below(2), strays[random.below(strays.len())]);
    text
}

/// Generates an input of four cases for the judge in `settings`, or fewer if the judge's limit is
/// lower.
fn short_test(problem: Problem, settings: &Settings, random: &mut Random) -> String {
    let cases = Some(most_cases(problem, settings).min(4));
    let recipe =
        Recipe { suite: Some(Suite::Ordinary), seed: random.bits(), cases, ..Recipe::default() };
    generated(problem, &Settings { recipe, ..*settings })
}

#[test]
fn validating_whole_lines_finds_the_same_fault_as_validating_characters() {
    for_all(2, 0..1, |_, random| {
        for_every_judge(|problem, settings| {
            let text = short_test(problem, settings, random);
            for _ in 0..20 {
                let text = damaged(&text, random);
                let slowly = problem.with_statement(settings, |problem| {
                    problem.validate(&mut bytewise(text.as_bytes()))
                });
                assert_eq!(validate(problem, &text, settings), slowly, "{text}");
            }
        });
    });
}

/// Compares the fast checker, which solves puzzles in batches, with a slow run. The slow run reads
/// one byte at a time and has a search budget, because a budget turns batching off.
#[test]
fn checking_whole_grids_in_batches_finds_the_same_fault_as_checking_characters() {
    let judges = select(&["original", "poj2676", "poj3074", "poj2918", "uva989", "hdu4069"]);
    let rules = select(&[Whitespace::Exact, Whitespace::LineEnds, Whitespace::Tokens]);
    for_all(150, (judges, rules), |(judge, rule), random| {
        let settings = &judged(judge);
        let recipe = Recipe { seed: random.bits(), cases: Some(10), ..Recipe::default() };
        let recipe = Recipe { suite: Some(Suite::Ordinary), ..recipe };
        let input = generated(Problem::Sudoku, &Settings { recipe, ..*settings });
        let right = run(Problem::Sudoku, &input, settings).output;
        let [input, output, answer] =
            [(&input, 20), (&right, 80), (&right, 20)].map(|(text, percent)| {
                if random.chance(percent) { damaged(text, random) } else { text.clone() }
            });
        let check = |budget, output: &mut dyn Source, answer: &mut dyn Source| {
            let run = RunSettings { budget, limit: Some(3), ..RunSettings::default() };
            let leniency = Leniency { whitespace: Some(rule), ..Leniency::default() };
            Problem::Sudoku.with(&Settings { run, ..*settings }, |sudoku| {
                sudoku.judge_output(leniency, &mut input.as_bytes(), output, Some(answer))
            })
        };
        let (output, answer) = (output.as_bytes(), answer.as_bytes());
        assert_eq!(
            check(None, &mut { output }, &mut { answer }),
            check(Some(u64::MAX), &mut bytewise(output), &mut bytewise(answer)),
            "{input}"
        );
    });
}

#[test]
fn the_fast_path_for_identically_drawn_grids_agrees_with_the_general_path() {
    let drawings = select(&[
        (GridFormat::Pretty, "", ""),
        (GridFormat::Pretty, "\n", "\r\n"),
        (GridFormat::Pretty, "------+-------+------", ""),
        (GridFormat::Pretty, "\n\n", "\n=====\n\n"),
        (GridFormat::Pretty, " ", ""),
        (GridFormat::Grid, ".", "0"),
        (GridFormat::Grid, "\n\n", "\n"),
        (GridFormat::Grid, " ", ""),
    ]);
    for_all(200, (drawings, 0..4), |((format, from, to), edits), random| {
        let suite = Some(Suite::Ordinary);
        let settings = Settings {
            recipe: Recipe { suite, seed: random.bits(), cases: Some(3), ..Recipe::default() },
            puzzles: GenerateSettings { format: Some(format), ..GenerateSettings::default() },
            ..Settings::default()
        };
        // Add copies of the puzzles with several solutions. Their warnings include the position at
        // which each puzzle starts, so the test compares positions too.
        let grids = generated(Problem::Sudoku, &settings);
        let grids = format!("{grids}\n{}\n", grids.replace(['1', '2'], "."));
        let mut text = grids.repeat(3).replace(from, to);
        for _ in 0..edits {
            text = damaged(&text, random);
        }
        let settings = &running(RunSettings { keep_going: true, ..RunSettings::default() });
        let slowly = run_source(Problem::Sudoku, &mut bytewise(text.as_bytes()), settings);
        let mut found = [run(Problem::Sudoku, &text, settings), slowly];
        // The bytewise run solves its pending puzzles whenever it waits for input, so the two runs
        // may give the same warnings in different orders.
        for transcript in &mut found {
            transcript.warnings.sort_by_key(|warning| warning.message.to_string());
        }
        assert_eq!(found[0], found[1], "{text}");
    });
}

/// A field of more than 2^20 cells is printed while it is still being read. This test covers that
/// path.
#[test]
fn streamed_fields_match_the_reference() {
    crate::simd::on_every_backend(|| {
        let random = &mut Random::new(1);
        for (rows, cols) in
            [(1100, 1100), (600_000, 2), (1, 1_100_000), (3, 1_100_000), (20, 70_000)]
        {
            let mut text = format!("{rows} {cols}\n").into_bytes();
            for _ in 0..rows {
                text.extend(
                    (0..cols).map(|_| if random.chance(30) { b'*' } else { b'.' }).chain(*b"\n"),
                );
            }
            text.extend(b"1 2\n*.\n");
            let expected = clean(reference::minesweeper_program(&text).unwrap());
            assert!(
                run(Problem::Minesweeper, &text, &Settings::default()) == expected,
                "{rows} by {cols}"
            );
        }
    });
}
