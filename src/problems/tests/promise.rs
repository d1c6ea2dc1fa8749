//! Tests what exit status 0 promises, for all three problems: every case got its right answer.
//!
//! Each test damages a file, in its first record as well as in later ones. The run must then either
//! print the same answers as for the undamaged file, or fail. A *collection* is a Sudoku file that
//! is not in a judge's format, such as a list of puzzles or a CSV table.

use super::forms::{showing, shown};
use super::writings::{Damage, Sample, every_form_and_size, write};
use super::*;
use crate::testing::for_all;
use proptest::sample::select;

/// Asserts that a run on `damaged` either prints `clean_output` or fails with a line number.
#[track_caller]
fn assert_promise(problem: Problem, damaged: &str, settings: &Settings, clean_output: &str) {
    let found = run(problem, damaged, settings);
    match found.result {
        Ok(()) => assert_eq!(found.output, clean_output, "{damaged}"),
        Err(failure) => assert!(failure.position().line > 0, "{failure:?}\n{damaged}"),
    }
}

#[test]
fn a_collection_with_spoilt_cells_is_answered_rightly_or_refused() {
    let random = &mut Random::new(9);
    for (writing, side) in every_form_and_size() {
        for damage in [Damage::LostRow, Damage::DoubledRow, Damage::UnknownBlank] {
            for at in 0..3 {
                let Sample { text, puzzles, .. } =
                    write(writing, side, 3, Some((at, damage)), random);
                assert_promise(
                    Problem::Sudoku,
                    &text,
                    &running(showing()),
                    &shown(&puzzles).concat(),
                );
            }
        }
    }
}

/// Ways to damage a line of a file, which apply to any file format.
#[derive(Clone, Copy, Debug)]
enum LineDamage {
    LostLineEnd,
    /// Two consecutive lines get a `"` at the end, like ditto marks in the last column of a table.
    DittoMarks,
    EndWordAbove,
    NumberAbove,
    LostCell,
    ExtraCell,
    Cut,
    Lost,
    Doubled,
    Word,
    SwappedNumbers,
}

fn with_line_damage(text: &str, at: usize, damage: LineDamage, random: &mut Random) -> String {
    let mut lines = Vec::from_iter(text.lines().map(String::from));
    let line = lines[at].clone();
    let gap = if line.contains(' ') { " " } else { "" };
    let mut cells = Vec::from_iter(line.split(gap).filter(|cell| !cell.is_empty()));
    let cell = random.below(cells.len().max(1));
    match damage {
        LineDamage::LostLineEnd if at + 1 < lines.len() => {
            let next = lines.remove(at + 1);
            lines[at] = format!("{line} {next}");
        }
        LineDamage::DittoMarks => lines[at..].iter_mut().take(2).for_each(|line| *line += "\""),
        LineDamage::EndWordAbove => lines.insert(at, "end".into()),
        LineDamage::NumberAbove => lines.insert(at, "1".into()),
        LineDamage::Lost => drop(lines.remove(at)),
        LineDamage::Doubled => lines.insert(at, line.clone()),
        LineDamage::Word => lines[at] = "todo".into(),
        _ if cells.is_empty() => {}
        LineDamage::LostLineEnd => {}
        LineDamage::LostCell
        | LineDamage::ExtraCell
        | LineDamage::Cut
        | LineDamage::SwappedNumbers => {
            match damage {
                LineDamage::LostCell => drop(cells.remove(cell)),
                LineDamage::ExtraCell => cells.insert(cell, cells[cell]),
                LineDamage::Cut => cells.truncate(cell),
                _ if cells.len() == 2 => cells.reverse(),
                _ => {}
            }
            lines[at] = cells.join(gap);
        }
    }
    lines.join("\n") + "\n"
}

#[test]
fn a_collection_with_spoilt_lines_is_answered_rightly_or_refused() {
    use LineDamage::*;

    let random = &mut Random::new(10);
    for (writing, side) in every_form_and_size().filter(|&(_, side)| side <= 12) {
        let Sample { text, puzzles, .. } = write(writing, side, 3, None, random);
        let answers = shown(&puzzles).concat();
        let lines = text.lines().count();
        // A number inserted above the puzzles can be read as their count, which changes the default
        // output format. Set the format explicitly, so that the outputs can be compared.
        let settings = &running(RunSettings { format: Some(GridFormat::Line), ..showing() });
        for damage in [LostLineEnd, DittoMarks, EndWordAbove, NumberAbove] {
            for at in [0, 1, random.below(lines), random.below(lines)] {
                let damaged = with_line_damage(&text, at.min(lines - 1), damage, random);
                assert_promise(Problem::Sudoku, &damaged, settings, &answers);
            }
        }
    }
}

/// The judges whose cases take several lines. In these formats, deleting one line cannot remove a
/// whole case, which would be impossible to detect.
const CONTEST_FORMATS: [(Problem, Option<&str>); 12] = [
    (Problem::Minesweeper, None),
    (Problem::Minesweeper, Some("uva10189")),
    (Problem::Minesweeper, Some("luogu2670")),
    (Problem::Parity, None),
    (Problem::Parity, Some("uva541")),
    (Problem::Sudoku, None),
    (Problem::Sudoku, Some("poj2676")),
    (Problem::Sudoku, Some("poj2918")),
    (Problem::Sudoku, Some("hdu1426")),
    (Problem::Sudoku, Some("luogu1784")),
    (Problem::Sudoku, Some("boj2239")),
    (Problem::Sudoku, Some("hdu4069")),
];

#[test]
fn a_contest_file_with_a_spoilt_line_is_answered_rightly_or_refused() {
    use LineDamage::*;

    for_all(60, select(&CONTEST_FORMATS), |(problem, judge), random| {
        // A row of one or two cells can look exactly like a size, so use sides of at least 3.
        let [min_size, max_size] = [3, 9].map(|size| (problem != Problem::Sudoku).then_some(size));
        let mut settings = Settings {
            setup: Setup { judge: judge.map(JudgeChoice::Name), ..Setup::default() },
            limits: GivenLimits { min_size, max_size, max_cases: None },
            run: RunSettings { limit: Some(2), ..RunSettings::default() },
            ..Settings::default()
        };
        let cases = Some(most_cases(problem, &settings).min(3));
        settings.recipe = Recipe {
            suite: Some(Suite::Ordinary),
            seed: random.bits(),
            cases,
            ..Recipe::default()
        };
        let text = generated(problem, &settings);
        let answers = run(problem, &text, &settings);
        assert_eq!(answers.result, Ok(()));
        let lines = text.lines().count();
        for damage in [LostLineEnd, LostCell, ExtraCell, Cut, Lost, Doubled, Word, SwappedNumbers] {
            // Never damage the count on the first line of a Sudoku file. Without its count,
            // the file is a valid collection, whose answers are printed in another format.
            let first = usize::from((problem, judge) == (Problem::Sudoku, None));
            for at in [first, 1, 2, lines - 2, lines - 1, 1 + random.below(lines - 1)] {
                let damaged = with_line_damage(&text, at, damage, random);
                assert_promise(problem, &damaged, &settings, &answers.output);
            }
        }
    });
}

#[test]
fn a_field_or_a_matrix_whose_lines_disagree_with_its_size_is_refused() {
    use Problem::{Minesweeper, Parity};

    for (problem, input, line, says) in [
        (Minesweeper, "3 2\n*..\n..*\n0 0\n", 2, "3 rows of 2 cells, but this row has more"),
        (Minesweeper, "2 3\n*.\n..\n.*\n0 0\n", 2, "this row has 2"),
        (Minesweeper, "4 2\n* . . .\n. . . *\n", 2, "this row has more"),
        (Minesweeper, "3 2 *.. ..* 0 0", 1, "this row has more"),
        (Minesweeper, "1 2\n0 0\n", 2, "the terminating 0 0"),
        (Minesweeper, "1 2\n##\n0 0\n", 2, "--mine"),
        (Parity, "3\n1 0 1\n0 0\n1 0 1\n0\n", 3, "line 2 has 3 and line 3 has 2"),
        (Parity, "3\n1 0\n0 0 0\n1 0 1\n0\n", 2, "line 2 has 2 and line 3 has more"),
        (Parity, "2\n1 0 1\n0 1\n0\n", 3, "found another cell"),
        (Parity, "3\n101\n00\n1\n1\n101\n0\n", 3, "one number of 2 digits"),
        (Parity, "0 1 1\n1 0 1\n1 1 0\n", 1, "a row that starts with 0"),
        (Parity, "1 0 0\n0 1 0\n0 0 1\n", 1, "a row that starts with 1"),
        (Parity, "2\n0 0\n0 0\n1 0\n0\n", 4, "a row that starts with 1"),
    ] {
        let failure = run(problem, input, &Settings::default()).result.expect_err(input);
        let message = failure.message();
        assert!(
            message.contains(says) && message.contains("--judge original"),
            "{input}: {message}"
        );
        assert_eq!(failure.position().line, line, "{input}");
        assert_eq!(run(problem, input, &judged("original")).result, Ok(()), "{input}");
    }
}

#[test]
fn regular_lines_of_any_length_are_read() {
    let wrapped = |text: &str, width: usize| {
        let (first, cells) = text.split_once('\n').unwrap();
        let cells = Vec::from_iter(cells.split_whitespace());
        cells.chunks(width).fold(format!("{first}\n"), |text, line| text + &line.join(" ") + "\n")
    };
    let grids = format!("2\n{}", spaced(PUZZLE).repeat(2));
    let matrix = format!("5\n1 {}", "0 ".repeat(24));
    for width in (1..=40).chain([81, 162]) {
        let found = run(Problem::Sudoku, wrapped(&grids, width), &Settings::default());
        assert_eq!(found, clean(spaced(SOLUTION).repeat(2)), "{width}");
        let found = run(Problem::Parity, wrapped(&matrix, width) + "0\n", &Settings::default());
        assert_eq!(found, clean("Change bit (1,1)\n"), "{width}");
    }
    let folded_rows = format!("5\n1 0 0\n0 0\n{}0\n", "0 0 0\n0 0\n".repeat(4));
    assert_eq!(
        run(Problem::Parity, folded_rows, &Settings::default()),
        clean("Change bit (1,1)\n")
    );
}

#[test]
fn a_puzzle_without_a_line_of_output_fails_the_run_after_the_other_answers() {
    let clash = format!("11{}", ".".repeat(79));
    for (input, settings, output) in [
        (format!("{PUZZLE}\n{clash}\n{PUZZLE}\nend\n"), judged("poj3074"), format!("{SOLUTION}\n")),
        (format!("3\n{clash}\n{PUZZLE}\n{PUZZLE}\n"), Settings::default(), spaced(SOLUTION)),
    ] {
        let found = run(Problem::Sudoku, input, &settings);
        let failure = found.result.unwrap_err();
        assert_eq!(found.output, output.repeat(2));
        assert_eq!(
            (failure.cause, failure.position().line),
            (Cause::Solver(crate::Error::NoSolution), 2)
        );
    }
}

#[test]
fn a_count_past_64_bits_needs_a_limit() {
    // Permuting the 25 digits of one solution already gives more than 2^64 solutions, so counting
    // this empty grid overflows at once.
    let input = format!("{}\n", ".".repeat(625));
    let variant = Variant { symbols: Some("A-Y"), ..Variant::default() };
    let reading = Reading { variant, ..Reading::default() };
    let counted = |limit, keep_going| {
        let settings =
            RunSettings { task: Task::Count, reading, limit, keep_going, ..RunSettings::default() };
        run(Problem::Sudoku, &input, &running(settings))
    };
    let found = counted(None, false);
    assert!(found.output.is_empty() && found.result.unwrap_err().message().contains("--limit"));
    assert_eq!(counted(None, true).output, "error\n");
    assert_eq!(counted(Some(u64::MAX), false), clean(format!("{}\n", u64::MAX)));
}
