//! Tests the Sudoku tasks other than solving, from input text to output text: ratings, scores,
//! hints, candidates, `minimize`, `shuffle` and `canonical`. It also tests generating puzzles with
//! a given difficulty or score.

use super::*;
use crate::problems::sudoku::read_characters;
use crate::sudoku::{Difficulty, Rules, Score, Symmetry};
use std::collections::BTreeSet;

/// Runs `task` on `input`, and returns the output. Panics if the run fails.
fn output(task: Task, input: &str) -> String {
    let transcript = run(Problem::Sudoku, input, &with_task(task));
    transcript.result.unwrap();
    transcript.output
}

/// Generates four puzzles with these options, one on each line.
fn generate_four(density: Option<usize>, puzzles: GenerateSettings) -> String {
    let recipe = Recipe { cases: Some(4), density, ..Recipe::default() };
    let puzzles = GenerateSettings { format: Some(GridFormat::Line), ..puzzles };
    generated(Problem::Sudoku, &Settings { recipe, puzzles, ..Settings::default() })
}

/// Counts the givens of a puzzle that is written on one line.
fn givens(line: &str) -> usize {
    line.bytes().filter(|cell| (b'1'..=b'9').contains(cell)).count()
}

#[test]
fn generated_puzzles_match_the_options_and_have_distinct_solutions() {
    let mut solutions = BTreeSet::new();
    for density in [None, Some(40)] {
        let mut check_and_collect = |made: &str| {
            assert!(made.lines().all(|line| density.is_none() || givens(line) == 32), "{made}");
            solutions.extend(output(Task::Solve, made).lines().map(String::from));
        };
        for level in Difficulty::ALL {
            let made = generate_four(
                density,
                GenerateSettings { difficulty: Some(level), ..Default::default() },
            );
            assert_eq!(
                output(Task::Rate(Techniques::Basic), &made),
                format!("{}\n", level.name()).repeat(4)
            );
            check_and_collect(&made);
        }
        for range in [[10, 12], [42, 56], [71, 71]] {
            let scores = Some(range.map(|tenths| Score::from_tenths(tenths).unwrap()));
            let made = generate_four(density, GenerateSettings { scores, ..Default::default() });
            let is_in_range = |score: &str| {
                (range[0]..=range[1]).contains(&score.replace('.', "").parse().unwrap())
            };
            assert!(output(Task::Score, &made).lines().all(is_in_range));
            check_and_collect(&made);
        }
    }
    // There are 2 densities, 8 difficulties or score ranges, and 4 puzzles for each pair.
    assert_eq!(solutions.len(), 2 * 8 * 4);
}

#[test]
fn seeded_minimize_and_shuffle_give_different_results_for_equal_puzzles() {
    let twice = format!("{SOLUTION}\n").repeat(2);
    let distinct = |text: &str| BTreeSet::from_iter(text.lines()).len();
    let minimal = output(Task::Minimize(Symmetry::None, Some(0)), &twice);
    assert_eq!((distinct(&minimal), output(Task::Solve, &minimal)), (2, twice));
    assert_eq!(output(Task::Minimize(Symmetry::None, None), &minimal), minimal);
    let copies = output(Task::Shuffle { seed: 1, copies: 3 }, &format!("{PUZZLE}\n{PUZZLE}\n"));
    assert_eq!((distinct(&copies), distinct(&output(Task::Canonical, &copies))), (6, 1));
}

#[test]
fn every_game_gets_a_hint_or_a_verdict() {
    let wrong = SOLUTION.replacen('1', "3", 1);
    let positions = format!("{SOLUTION}\n{wrong}\n{}\n", ".".repeat(81));
    assert_eq!(
        output(Task::Hint, &positions),
        "solved\nmistake at r1c1: r1c1=1\nseveral solutions\n"
    );
}

#[test]
fn score_canonical_and_shuffle_need_plain_9x9_but_explain_does_not() {
    let small = "1..4..1..1..4.2.\n";
    for task in [Task::Score, Task::Canonical, Task::Shuffle { seed: 0, copies: 1 }] {
        let refused = run(Problem::Sudoku, small, &with_task(task)).result;
        assert!(refused.unwrap_err().message().contains("plain 9×9"));
    }
    let steps = output(Task::Explain(Techniques::All), small);
    assert!(steps.ends_with("\nrating: singles\n") && !steps.contains("score"));
}

#[test]
fn givens_and_entries_use_the_symbols_of_the_input() {
    let hint = |input: &str, givens, entries: Option<_>| {
        let reading = Reading { pencil_marks: entries.is_some(), ..Reading::default() };
        run(
            Problem::Sudoku,
            input,
            &running(RunSettings {
                task: Task::Hint,
                reading,
                givens,
                entries,
                ..Default::default()
            }),
        )
    };
    assert_eq!(
        hint("AC-D--A--A--D-B-", Some("A--D --A- -A-- D-B-"), None),
        clean("mistake at r1c2: r1c2=B\n")
    );
    let marks = output(Task::Candidates, "ABCDCDABBADCDCB.");
    assert_eq!(
        hint(&marks, None, Some("ABCDCDABBADCDCB.")),
        clean("full house in row 4: r4c4=A\n")
    );
    for (givens, says) in
        [("1..4", "in --givens: expected"), ("1...............", "exactly one solution")]
    {
        assert!(
            hint("1..4..1..1..4.2.", Some(givens), None)
                .result
                .unwrap_err()
                .message()
                .contains(says)
        );
    }
}

#[test]
fn candidates_are_read_back_at_every_side() {
    for (side, first) in (1..=25).flat_map(|side| [(side, 0), (side, 1), (side, 10)]) {
        let symbols = &"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[first..][..side];
        let digit = |cell: usize| {
            if cell.is_multiple_of(side + 1) {
                "."
            } else {
                &symbols[(cell / side + cell) % side..][..1]
            }
        };
        // This is a Latin square with a blank diagonal. Each box is one row, which works at any
        // side.
        let puzzle: String = (0..side * side).map(digit).collect();
        let answer = |task, format, input: &str, symbols, pencil_marks| {
            let variant = Variant { box_shape: Some([1, side]), symbols, ..Variant::default() };
            let reading = Reading {
                pencil_marks,
                variant,
                form: Some(Form::Lines).filter(|_| !pencil_marks),
                ..Reading::default()
            };
            run(
                Problem::Sudoku,
                input,
                &running(RunSettings { task, format, reading, ..Default::default() }),
            )
        };
        let direct = [Task::Solve, Task::Candidates]
            .map(|task| answer(task, None, &puzzle, Some(symbols), false));
        for format in [GridFormat::Line, GridFormat::Grid] {
            let marks =
                answer(Task::Candidates, Some(format), &puzzle, Some(symbols), false).output;
            let symbols_if_tiny = Some(symbols).filter(|_| side < 4);
            let read_back = [Task::Solve, Task::Candidates]
                .map(|task| answer(task, None, &marks, symbols_if_tiny, true));
            assert!(
                read_back == direct && direct[0].result.is_ok(),
                "{symbols} {format:?} {read_back:?}"
            );
        }
    }
}

#[test]
fn characters_in_memory_are_read_as_a_file_is() {
    let random = &mut Random::new(5);
    for _ in 0..600 {
        let side = [4, 9, 12, 16][random.below(4)];
        let symbols =
            &b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[[0, 1, 10][random.below(3)]..][..side];
        let blanks = [".", "0", ".0", "_x", "?"][random.below(5)].as_bytes();
        let percent_given = random.between(1, 60);
        let [rows, columns] = Rules::usual_boxes(side).unwrap();
        let mut cell = |cell: usize| match (cell / side, random.chance(percent_given) || cell == 1)
        {
            (row, true) => symbols[(row % rows * columns + row / rows + cell) % side],
            _ => blanks[random.below(blanks.len())],
        };
        let mut text = Vec::from_iter((0..side * side).map(&mut cell));
        if random.chance(30) {
            text.make_ascii_lowercase();
        }
        let variant = Variant { box_shape: Some([rows, columns]), ..Variant::default() };
        let reading = Reading { variant, form: Some(Form::Lines), ..Reading::default() };
        let from_file = run(
            Problem::Sudoku,
            &text,
            &running(RunSettings { task: Task::Candidates, reading, ..Default::default() }),
        );
        let from_memory = read_characters(&text, None).map(|(grid, alphabet)| {
            let mut marks = vec![0; side * side];
            Rules::usual(side).unwrap().candidates(&grid, &mut marks).unwrap();
            let spell = |mask: u32| {
                (0..side).map(
                    move |bit| if mask >> bit & 1 == 1 { alphabet[bit + 1].into() } else { '.' },
                )
            };
            marks.into_iter().flat_map(spell).chain(['\n']).collect::<String>()
        });
        assert_eq!(
            from_memory.ok(),
            from_file.result.ok().map(|()| from_file.output),
            "{}",
            text.escape_ascii()
        );
    }
}
