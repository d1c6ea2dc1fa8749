//! `generate`, `validate` and `check`.

use super::*;
use crate::simd::on_every_backend;
use crate::sudoku::{Difficulty, Symmetry};

fn check(
    problem: Problem,
    [input, output]: [&str; 2],
    answer: Option<&str>,
    settings: &Settings,
) -> Result<()> {
    let mut answer = answer.map(str::as_bytes);
    job(problem, CheckSettings::default()).check(
        settings.common,
        &mut input.as_bytes(),
        &mut output.as_bytes(),
        answer.as_mut().map(|answer| answer as _),
    )
}

fn validate(problem: Problem, input: &str, settings: &Settings) -> Result<()> {
    job(problem, ValidateSettings::default()).validate(settings.common, &mut input.as_bytes())
}

fn seeded(seed: u64) -> Recipe {
    Recipe { seed, ..Recipe::default() }
}

fn cause(result: Result<()>) -> Option<Cause> {
    result.err().map(|failure| failure.cause)
}

fn for_every_judge(mut test: impl FnMut(Problem, &Settings)) {
    for problem in PROBLEMS {
        problem
            .judges()
            .into_iter()
            .for_each(|(judge, _)| test(problem, &Settings { recipe: seeded(5), ..judged(judge) }));
    }
}

#[test]
fn generated_input_is_valid_and_any_stray_byte_is_not() {
    let random = &mut Random::new(1);
    for_every_judge(|problem, settings| {
        let text = generated(problem, settings);
        assert_eq!(validate(problem, &text, settings), Ok(()), "{:?}", settings.common.judge);
        for stray in [' ', '\n', '\r', 'x', '\u{feff}'] {
            let (mut damaged, at) = (text.clone(), random.below(text.len() + 1));
            damaged.insert(at, stray);
            let failure = validate(problem, &damaged, settings).unwrap_err();
            let line = text[..at].matches('\n').count() as u64 + 1;
            assert!(
                failure.cause == Cause::InvalidInput
                    && (line..line + 3).contains(&failure.position().line)
            );
        }
        assert_eq!(cause(validate(problem, text.trim_end(), settings)), Some(Cause::InvalidInput));
    });
}

#[test]
fn validate_holds_input_to_the_statement() {
    let empty = "000000000\n".repeat(9);
    let cases: [(_, _, String, _); 8] = [
        (Problem::Minesweeper, "lanqiao", "101 1\n".into(), Some("from 0 to 100")),
        (Problem::Minesweeper, "lanqiao", "1 0\n\n0 0\n".into(), Some("from 1 to 100")),
        (Problem::Minesweeper, "lanqiao", "01 1\n*\n0 0\n".into(), Some("leading zero")),
        (Problem::Parity, "poj2260", "1\n2\n0\n".into(), Some("0 or 1")),
        (Problem::Parity, "poj2260", "1\n1\n".into(), Some("terminating 0")),
        (Problem::Sudoku, "poj3074", ".".repeat(81) + "\nend\n", Some("more than one solution")),
        (Problem::Sudoku, "poj2676", format!("1\n11{}", &empty[2..]), Some("clash")),
        (Problem::Sudoku, "poj2676", format!("1\n{empty}"), None),
    ];
    for (problem, judge, input, says) in cases {
        let failure = validate(problem, &input, &judged(judge)).err();
        assert_eq!(
            failure.as_ref().map(|failure| failure.message().contains(says.unwrap())),
            says.map(|_| true),
            "{failure:?}"
        );
    }
}

#[test]
fn ten_cases_hold_the_edge_cases() {
    for seed in 0..10 {
        let settings = &Settings { recipe: seeded(seed), ..Settings::default() };
        let fields = format!("\n{}", generated(Problem::Minesweeper, settings));
        assert!(["\n1 1\n", "\n100 100\n"].iter().all(|header| fields.contains(header)));
        let matrices = format!("\n{}", generated(Problem::Parity, settings));
        let verdicts = run(Problem::Parity, &matrices, settings).output;
        assert!(["OK", "Change", "Corrupt"].iter().all(|verdict| verdicts.contains(verdict)));
        assert!(matrices.contains("\n99\n") && matrices.contains("\n1\n"));
    }
}

/// Users store seeds. If this fails, the change to the generator is what has to go.
#[test]
fn a_seed_gives_the_same_bytes_in_every_release() {
    let fingerprint = |text: String| {
        text.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(16_777_619) ^ u32::from(byte))
    };
    on_every_backend(|| {
        let mut found = Vec::new();
        for_every_judge(|problem, settings| found.push(fingerprint(generated(problem, settings))));
        let recipe = Recipe { cases: Some(2), ..Recipe::default() };
        let few = Settings { recipe, ..Settings::default() };
        found.extend(PROBLEMS.map(|problem| {
            fingerprint(generated(
                problem,
                &Settings { recipe: Recipe { density: Some(40), ..recipe }, ..few },
            ))
        }));
        let symmetries = [
            Symmetry::None,
            Symmetry::Rotate90,
            Symmetry::Mirror,
            Symmetry::Rotate180,
            Symmetry::Diagonal,
        ];
        for (difficulty, symmetry) in Difficulty::ALL.into_iter().zip(symmetries) {
            found.push(fingerprint(generated(
                Problem::Sudoku,
                &Settings {
                    puzzles: GenerateSettings {
                        difficulty: Some(difficulty),
                        symmetry,
                        ..few.puzzles
                    },
                    ..few
                },
            )));
        }
        assert_eq!(
            found,
            [
                3983174892, 3983174892, 3983174892, 3469610605, 3473452639, 43825999, 1290084071,
                188160130, 2718588954, 359639991, 67265435, 67265435, 67265435, 67265435,
                2172656716, 1619851811, 3283350038, 957641157, 3738318790, 216529045, 2661204032,
                3221769527, 64536982
            ]
        );
    });
}

#[test]
fn check_tells_the_four_verdicts_apart() {
    for_every_judge(|problem, settings| {
        let input = &generated(problem, settings);
        let right = &run(problem, input, settings).output;
        let (wrong, spaced) = (
            &format!("{}@\n", &right.trim_end()[..right.trim_end().len() - 1]),
            &format!(" {right}"),
        );
        let verdict =
            |output: &str, answer| cause(check(problem, [input, output], answer, settings));
        assert_eq!(verdict(right, Some(right)), None);
        assert_eq!(verdict(&right.replace('\n', "\r\n"), Some(spaced)), None);
        assert_eq!(verdict(spaced, None), Some(Cause::Presentation));
        assert_eq!(verdict(&format!("{right}\n"), None), Some(Cause::Presentation));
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
fn check_names_the_case_and_the_cell() {
    let files = ["1 1\n*\n2 3\n*..\n...\n", "Field #1:\n*\n\nField #2:\n*10\n100\n\n"];
    let failure = check(Problem::Minesweeper, files, None, &Settings::default()).unwrap_err();
    assert_eq!(failure.message(), "case 2, row 2, column 2: expected '1', found '0'");
    assert_eq!(failure.position(), Position { line: 6, column: 2 });
}

#[test]
fn poj2676_takes_any_valid_solution() {
    let settings = &judged("poj2676");
    let input = &format!("1\n1{}", &"000000000\n".repeat(9)[1..]);
    let smallest = run(Problem::Sudoku, input, settings).output;
    let swap = |a: &str, b: &str| smallest.replace(a, "x").replace(b, a).replace('x', b);
    let message = |output: &str| {
        check(Problem::Sudoku, [input, output], None, settings)
            .map_err(|failure| failure.message().to_owned())
    };
    assert_eq!(message(&swap("2", "9")), Ok(()));
    assert_eq!(
        message(&swap("1", "9")),
        Err("case 1, row 1, column 1: 9 changes the given 1".into())
    );
    assert_eq!(
        message(&smallest.replacen('3', "2", 1)),
        Err("case 1, row 1, column 3: 2 also stands at row 1, column 2".into())
    );
}
