//! Tests the settings with which a problem setter overrides a judge: size limits, Sudoku rules and
//! the mine character. Generating, validating and answering must all follow the same settings.

use super::test_data::{cause, for_every_judge, seeded, validate};
use super::*;
use Problem::{Minesweeper, Parity, Sudoku};

fn within(min_size: usize, max_size: usize, max_cases: u64) -> Settings<'static> {
    let (min_size, max_size, max_cases) = (Some(min_size), Some(max_size), Some(max_cases));
    Settings { limits: GivenLimits { min_size, max_size, max_cases }, ..Settings::default() }
}

#[test]
fn what_is_generated_within_limits_is_valid_within_those_and_no_narrower_ones() {
    for problem in [Minesweeper, Parity] {
        let text = &generated(problem, &within(101, 104, 20));
        assert_eq!(validate(problem, text, &within(101, 104, 20)), Ok(()));
        for (narrower, says) in [
            (Settings::default(), "must be from 1 to"),
            (within(102, 104, 20), "must be from 102 to 104"),
            (within(101, 103, 20), "must be from 101 to 103"),
            (within(101, 104, 19), "case 20 is past the limit of 19"),
        ] {
            let failure = validate(problem, text, &narrower).unwrap_err();
            assert!(failure.message().contains(says), "{failure:?}");
        }
    }
    let boxes = |settings| Settings { setup: judged("uva989").setup, ..settings };
    let text = &generated(Sudoku, &boxes(within(2, 2, 5)));
    let verdicts = [within(2, 2, 5), within(3, 3, 5), within(1, 1, 5)]
        .map(|limits| cause(validate(Sudoku, text, &boxes(limits))));
    assert_eq!(verdicts, [None, Some(Cause::InvalidInput), Some(Cause::InvalidInput)]);
}

#[test]
fn every_judge_keeps_to_a_number_of_cases() {
    for_every_judge(|problem, settings| {
        let at_most = |cases| {
            let limits = GivenLimits { max_cases: Some(cases), ..GivenLimits::default() };
            Settings {
                limits,
                recipe: Recipe { suite: Some(Suite::Ordinary), ..seeded(1) },
                ..*settings
            }
        };
        let [one, two] = [1, 2].map(|cases| generated(problem, &at_most(cases)));
        assert_eq!(validate(problem, &one, &at_most(1)), Ok(()));
        assert_eq!(validate(problem, &two, &at_most(2)), Ok(()));
        assert_eq!(validate(problem, &two, &at_most(1)).is_ok(), one == two, "{two}");
    });
}

#[test]
fn other_rules_are_validated_as_they_are_generated() {
    let plain = Variant::default();
    for variant in [
        Variant { box_shape: Some([2, 3]), ..plain },
        Variant { has_diagonals: true, ..plain },
        Variant { regions: Some("aaab abbb cccd cddd"), symbols: Some("WXZY"), ..plain },
        Variant { box_shape: Some([3, 4]), symbols: Some("0-11"), ..plain },
    ] {
        let puzzles = GenerateSettings { variant, ..GenerateSettings::default() };
        let recipe = Recipe { cases: Some(2), ..seeded(4) };
        let settings = &Settings { puzzles, recipe, ..Settings::default() };
        let text = generated(Sudoku, settings);
        assert_eq!(validate(Sudoku, &text, settings), Ok(()), "{text}");
        let given =
            text.split(if text.contains(' ') { " " } else { "" }).find(|cell| !".".contains(cell));
        let loose = validate(Sudoku, &text.replacen(given.unwrap(), ".", 1), settings).unwrap_err();
        assert!(loose.message().contains("more than one solution"), "{loose:?}");
    }
}

#[test]
fn a_test_is_tidied_only_where_that_changes_no_case() {
    let tidied = |problem, settings: &Settings, text: &str| {
        Problem::with_statement(problem, settings, |problem| problem.tidied(text.into()))
            .map(|text| String::from_utf8(text).unwrap())
    };
    let settings = &Settings::default();
    let counted = format!("1\n{}", spaced(PUZZLE));
    assert_eq!(tidied(Minesweeper, settings, "1 2\r\n* .\r\n"), Ok("1 2\n*.\n0 0\n".into()));
    assert_eq!(tidied(Sudoku, settings, &counted.replace(' ', ",")), Ok(counted.clone()));
    let table = format!("id,puzzle\r\n1,{PUZZLE}\r\n");
    assert_eq!(tidied(Sudoku, settings, &table), Ok(table));

    let variant = Variant { has_diagonals: true, ..Variant::default() };
    let diagonal =
        &Settings { puzzles: GenerateSettings { variant, ..settings.puzzles }, ..*settings };
    let loose = format!("1\n{}", spaced(&".".repeat(81)));
    for (problem, settings, bad) in [
        (Minesweeper, settings, "1 2\n*?\n"),
        (Sudoku, settings, &loose),
        (Sudoku, diagonal, &loose),
    ] {
        assert!(tidied(problem, settings, bad).is_err(), "{bad}");
    }
}

fn with_mine(mine: char) -> Settings<'static> {
    Settings { setup: Setup { mine: Some(mine), ..Setup::default() }, ..Settings::default() }
}

#[test]
fn another_mine_takes_the_place_of_the_star_everywhere() {
    let usual = &Settings::default();
    let hashes = &with_mine('#');
    let [stars, text] = [usual, hashes].map(|settings| generated(Minesweeper, settings));
    assert_eq!(text, stars.replace('*', "#"));
    assert_eq!(validate(Minesweeper, &text, hashes), Ok(()));
    let answer = run(Minesweeper, &stars, usual).output.replace('*', "#");
    crate::simd::on_every_backend(|| {
        for form in harmless_forms(Minesweeper, &text) {
            assert_eq!(run(Minesweeper, form, hashes).output, answer);
        }
    });
    for mine in ['.', '0', '8', ' ', '\n', 'é'] {
        assert_eq!(cause(run(Minesweeper, "", &with_mine(mine)).result), Some(Cause::Usage));
    }
}

#[test]
fn two_kinds_of_safe_cell_in_one_field_are_an_error_except_under_the_original_judge() {
    for (rows, place) in
        [("#.\n..", (2, 2)), ("..\n*#", (3, 2)), ("#*\n*.", (3, 2)), ("o*\n#*", (3, 1))]
    {
        let field = format!("2 2\n{rows}\n");
        assert_refused(Minesweeper, &field, "", place, "--mine");
        assert_eq!(run(Minesweeper, &field, &judged("original")).result, Ok(()));
    }
    let one_kind_each = run(Minesweeper, "2 1\n*\n?\n2 1\n.\n*\n2 1\n*\n-\n", &Settings::default());
    assert_eq!((one_kind_each.result, one_kind_each.output.matches("1\n").count()), (Ok(()), 3));
    assert_eq!(cause(run(Minesweeper, "1 3\n#*.\n", &with_mine('#')).result), Some(Cause::Text));
}

#[test]
fn a_second_size_is_an_error_except_under_the_original_judges() {
    for header in ["2 3", "2,2", "2\t+10 ;\r"] {
        let input = format!("1\n0\n{header}\n1 0 1\n1 0 1\n");
        assert_refused(Parity, &input, "OK\n", (3, 1), "a matrix is square");
    }
    assert_eq!(run(Parity, "1 3\n0\n", &judged("original")).output, "Change bit(1,1)\n");
    for (input, output) in [("1 1\n0\n", "Change bit (1,1)\n"), ("2 2 0\n0 0\n", "OK\n")] {
        assert_eq!(run(Parity, input, &Settings::default()).output, output);
    }
}
