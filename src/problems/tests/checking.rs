//! `check`.

use super::test_data::{cause, for_every_judge, seeded};
use super::*;
use crate::testing::for_all;
use Whitespace::*;

fn check_as(
    rule: Option<Whitespace>,
    problem: Problem,
    [mut input, mut output]: [&[u8]; 2],
    mut answer: Option<&[u8]>,
    settings: &Settings,
) -> Result<()> {
    let answer = answer.as_mut().map(|answer| answer as _);
    let leniency = Leniency { whitespace: rule, ..Leniency::default() };
    problem
        .with(settings, |problem| problem.judge_output(leniency, &mut input, &mut output, answer))
}

fn check(
    problem: Problem,
    files: [&str; 2],
    answer: Option<&str>,
    settings: &Settings,
) -> Result<()> {
    check_as(None, problem, files.map(str::as_bytes), answer.map(str::as_bytes), settings)
}

fn message(problem: Problem, judge: &str, files: [&str; 2]) -> String {
    let Err(failure) = check(problem, files, None, &judged(judge)) else { return "ok".into() };
    format!("{}:{}: {}", failure.position().line, failure.position().column, failure.message())
}

#[test]
fn the_four_verdicts_are_told_apart() {
    for_every_judge(|problem, settings| {
        let input = &generated(problem, settings);
        let right = &run(problem, input, settings).output;
        let wrong = &format!("{}@\n", &right.trim_end()[..right.trim_end().len() - 1]);
        let marked = &format!("\u{feff}{right}");
        let split = &format!(" {} {}", &right[..1], &right[1..]);
        let verdict =
            |output: &str, answer| cause(check(problem, [input, output], answer, settings));
        assert_eq!(verdict(right, Some(right)), None);
        assert_eq!(verdict(right.trim_end(), Some(marked)), None);
        assert_eq!(verdict(&right.replace('\n', "\r\n"), Some(split)), None);
        assert_eq!(verdict(split, None), Some(Cause::Presentation));
        for output in [wrong, &format!(" {wrong}"), &format!("{right}1"), ""] {
            assert_eq!(verdict(output, None), Some(Cause::WrongAnswer));
        }
        assert_eq!(verdict(wrong, Some(wrong)), Some(Cause::InvalidAnswer));
        assert_eq!(
            cause(check(problem, ["1\n!", right], None, settings)),
            Some(Cause::InvalidInput)
        );
    });
}

#[test]
fn an_output_is_bytes_and_an_answer_file_is_text() {
    let forms = ["ＯＫ\n", "O\u{200b}K\n", "\u{feff}OK\n", "OK\u{a0}\n", "OK\n\x1a"].map(Vec::from);
    for form in forms.iter().chain([&utf16("OK\n", u16::to_le_bytes)]) {
        let verdict = |output, answer| {
            cause(check_as(
                Some(Tokens),
                Problem::Parity,
                [b"1 0", output],
                answer,
                &Settings::default(),
            ))
        };
        assert_eq!(verdict(form, None), Some(Cause::WrongAnswer));
        assert_eq!(verdict(b"OK", Some(form)), None);
    }
}

#[test]
fn each_judge_has_its_own_rule_for_whitespace() {
    let is_taken = |problem, judge, spoil: fn(&str) -> String| {
        let input = generated(problem, &judged(judge));
        let output = spoil(&run(problem, &input, &judged(judge)).output);
        check(problem, [&input, &output], None, &judged(judge)).is_ok()
    };
    for (problem, judge, taken) in [
        (Problem::Minesweeper, "uva10189", [false, false, false]),
        (Problem::Sudoku, "zoj3122", [false, false, false]),
        (Problem::Parity, "original", [true, false, false]),
        (Problem::Parity, "poj2260", [true, true, false]),
        (Problem::Sudoku, "poj3074", [true, true, false]),
        (Problem::Minesweeper, "lanqiao", [true, true, false]),
        (Problem::Sudoku, "luogu1784", [true, true, false]),
        (Problem::Sudoku, "boj2580", [true, true, false]),
        (Problem::Sudoku, "spoj-sudoku", [true, true, true]),
    ] {
        let spoils: [fn(&str) -> String; 3] = [
            |text| format!("{text}\n"),
            |text| text.replace('\n', " \n"),
            |text| text.replace('\n', " "),
        ];
        assert_eq!(spoils.map(|spoil| is_taken(problem, judge, spoil)), taken, "{judge}");
    }
}

/// The rules, each as a rewriting that leaves two outputs equal if they match.
fn plain_verdict(rule: Whitespace, right: &str, output: &str) -> Option<Cause> {
    let rewritten = |text: &str| {
        let lines = text.replace("\r\n", "\n");
        match rule {
            Exact => text.to_owned(),
            Strict => lines.strip_suffix('\n').unwrap_or(&lines).to_owned(),
            FreeEnd => lines.trim_end_matches('\n').to_owned(),
            LineEnds => {
                text.trim_end().split('\n').map(|line| line.trim_end().to_owned() + "\n").collect()
            }
            Tokens => text.split_whitespace().collect::<Vec<_>>().join(" "),
        }
    };
    let symbols = |text: &str| text.split_whitespace().collect::<String>();
    match (symbols(right) == symbols(output), rewritten(right) == rewritten(output)) {
        (false, _) => Some(Cause::WrongAnswer),
        (true, false) => Some(Cause::Presentation),
        (true, true) => None,
    }
}

/// Hands out a few bytes at a time.
struct Trickle<'a>(&'a [u8], usize);

impl Source for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        self.0.read(&mut buffer[..self.1])
    }

    fn is_ready(&mut self) -> bool {
        true
    }
}

#[test]
fn every_rule_matches_its_plain_form() {
    for_all(2000, 1..40_usize, |piece, random| {
        let (problem, judge, input) = [
            (Problem::Minesweeper, "uva10189", "1 2\n*.\n2 1\n.\n.\n"),
            (Problem::Parity, "poj2260", "1 0 1 1"),
            (Problem::Sudoku, "uva989", "1 1 2 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0"),
        ][random.below(3)];
        let right = run(problem, input, &judged(judge)).output;
        let mut output = right.clone();
        for _ in 0..random.below(4) {
            let gaps: Vec<_> = output.match_indices([' ', '\n']).map(|(at, _)| at).collect();
            let at = [output.len(), random.below(output.len()), gaps[random.below(gaps.len())]]
                [random.below(3)];
            let new = ["", " ", "\n", "\r", "\r\n", "\t", "1"][random.below(7)];
            output.replace_range(
                at..output.len().min(at + usize::from(gaps.len() > 1 && random.chance(30))),
                new,
            );
        }
        for rule in [Exact, Strict, FreeEnd, LineEnds, Tokens] {
            let (input, source) = (&mut input.as_bytes(), &mut Trickle(output.as_bytes(), piece));
            let leniency = Leniency { whitespace: Some(rule), ..Leniency::default() };
            let found = problem.with(&judged(judge), |problem| {
                problem.judge_output(leniency, input, source, None)
            });
            assert_eq!(
                cause(found),
                plain_verdict(rule, &right, &output),
                "{:?} {:?}",
                rule,
                output
            );
        }
    });
}

#[test]
fn a_wrong_answer_or_a_presentation_error_shows_both_lines() {
    let fields = |output| message(Problem::Minesweeper, "uva10189", ["2 3\n*..\n...\n", output]);
    for (output, says) in [
        ("Field #1:\n*10\n100\n", "3:2: case 1, row 2, column 2: expected '110', found '100'"),
        ("Field #1:\n*1\n110\n", "2:3: case 1, row 1, column 3: expected '*10', found '*1'"),
        ("Field #1:\n*100\n110\n", "2:4: case 1, row 1, column 3: expected '*10', found '*100'"),
        (
            "Field #1:\n*10\n",
            "3:1: case 1, row 2, column 1: expected '110', found the end of the output",
        ),
        (
            "Field \x1b[2J\u{200b}",
            r"1:7: case 1: expected 'Field #1:', found 'Field \u{1b}[2J\u{200b}'",
        ),
        ("Field #1:\n*10\n110\ndone", "4:1: after the last case: expected nothing, found 'done'"),
        ("Field #1:\n\n*10\n110\n", "2:1: case 1: expected '*10', found an empty line"),
        (
            "Field #1:\n*10 \n110\n",
            "2:4: case 1: expected '*10', found '*10 ' (a space in place of the end of the line)",
        ),
        (
            "Field#1:\n*10\n110\n",
            "1:6: case 1: expected 'Field #1:', found 'Field#1:' ('#' in place of a space)",
        ),
        (
            "",
            "1:1: case 1: expected 'Field #1:', found the end of the output \
             (nothing was printed; does the solution redirect its streams with freopen?)",
        ),
    ] {
        assert_eq!(fields(output), says);
    }
    let (row, zeros) = (".".repeat(300), "0".repeat(40));
    let output = format!("{0}1{0}", "0".repeat(150));
    assert_eq!(
        message(Problem::Minesweeper, "luogu2670", [&format!("1 300\n{row}"), &output]),
        format!(
            "1:151: case 1, row 1, column 151: expected ...'{zeros}0{zeros}'..., found ...'{zeros}1{zeros}'..."
        )
    );
    let wrong = SOLUTION.replace("316", "361");
    assert_eq!(
        message(Problem::Sudoku, "poj3074", [PUZZLE, &wrong]),
        format!("1:80: case 1, row 9, column 8: expected '{SOLUTION}', found '{wrong}'")
    );
}

#[test]
fn some_judges_take_any_valid_solution() {
    let input = &format!("1\n1{}", &"000000000\n".repeat(9)[1..]);
    let smallest = run(Problem::Sudoku, input, &judged("poj2676")).output;
    let swap = |a: &str, b: &str| smallest.replace(a, "x").replace(b, a).replace('x', b);
    let poj = |output: &str| message(Problem::Sudoku, "poj2676", [input, output]);
    assert_eq!(poj(&swap("2", "9")), "ok");
    for (output, says) in [
        (
            &*swap("1", "9"),
            "1:1: case 1, row 1, column 1: the cell differs from the puzzle's given; found '923456781'",
        ),
        (
            &smallest.replacen('3', "2", 1),
            "1:3: case 1, row 1, column 3: the digit repeats row 1, column 2; found '122456789'",
        ),
        (
            "1230\n",
            "1:4: case 1, row 1, column 4: the cell is blank or is not a valid digit; found '1230'",
        ),
        ("123\n", "1:4: case 1, row 1, column 4: the row has too few cells; found '123'"),
        (
            &smallest.replacen('\n', "1\n", 1),
            "1:10: case 1, row 1, column 9: the row has too many cells; found '1234567891'",
        ),
        (
            &format!(" {smallest}"),
            "1:1: case 1: expected a cell, found a space, in the line ' 123456789'",
        ),
    ] {
        assert_eq!(poj(output), says);
    }
    let other = swap("2", "9").replace('\n', "");
    assert_eq!(message(Problem::Sudoku, "boj2580", [&input[2..], &spaced(&other)]), "ok");
    assert_ne!(message(Problem::Sudoku, "boj2239", [&input[2..], &swap("2", "9")]), "ok");
}

#[test]
fn a_collection_takes_any_valid_solution_at_any_size_and_in_any_spelling() {
    let random = &mut Random::new(3);
    for (box_shape, symbols) in
        [([2, 2], "A-D"), ([3, 3], "1-9"), ([4, 4], "1-16"), ([5, 5], "0-24")]
    {
        let variant =
            Variant { box_shape: Some(box_shape), symbols: Some(symbols), ..Variant::default() };
        let (reading, cells) = (Reading { variant, ..Reading::default() }, box_shape[0].pow(4));
        let puzzles = GenerateSettings { variant, ..GenerateSettings::default() };
        let recipe = Recipe { cases: Some(1), density: Some(100), ..seeded(random.bits()) };
        let full = generated(Problem::Sudoku, &Settings { puzzles, recipe, ..Settings::default() });
        let gap = if full.contains(' ') { " " } else { "" };
        let words = Vec::from_iter(full.trim_end().split(gap).filter(|word| !word.is_empty()));
        let changed = |change: &dyn Fn(usize) -> usize| {
            Vec::from_iter((0..cells).map(|cell| *words.get(change(cell)).unwrap_or(&".")))
                .join(gap)
        };
        // Without its first two digits, a grid has a solution in which they are swapped.
        let first_two = |cell: usize| words[..2].iter().position(|&word| word == words[cell]);
        let puzzle = changed(&|cell| first_two(cell).map_or(cell, |_| cells));
        let verdict = |output: &str| {
            let settings = &running(RunSettings { reading, ..RunSettings::default() });
            cause(check(Problem::Sudoku, [&puzzle, output], None, settings))
        };
        assert_eq!(verdict(&full), None, "{symbols}");
        assert_eq!(
            verdict(&changed(&|cell| first_two(cell).map_or(cell, |first| 1 - first))),
            None
        );
        let ignores_givens = changed(&|cell| cells - 1 - cell);
        for wrong in [&changed(&|cell| cell.max(1)), &ignores_givens, &puzzle] {
            assert_eq!(verdict(wrong), Some(Cause::WrongAnswer), "{wrong}");
        }
    }
}

#[test]
fn any_solution_of_pencil_marks_must_keep_to_them() {
    let marks = format!("12.......{}\n", "123456789".repeat(80));
    let reading = Reading { pencil_marks: true, ..Reading::default() };
    let verdict = |first: &str| {
        let output = SOLUTION.replace(first, "x").replace('1', first).replace('x', "1");
        let settings = &running(RunSettings { reading, ..RunSettings::default() });
        cause(check(Problem::Sudoku, [&marks, &output], None, settings))
    };
    assert_eq!(["1", "2", "3"].map(verdict), [None, None, Some(Cause::WrongAnswer)]);
}
