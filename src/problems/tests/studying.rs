//! Scores, hints and equivalents as text, and puzzles made to order.

use super::*;
use crate::sudoku::{Difficulty, Score, Symmetry};
use std::collections::BTreeSet;

fn output(task: Task, input: &str) -> String {
    let transcript = run(Problem::Sudoku, input, &with_task(task));
    transcript.result.unwrap();
    transcript.output
}

fn ordered(density: Option<usize>, puzzles: GenerateSettings) -> String {
    let recipe = Recipe { cases: Some(4), density, ..Recipe::default() };
    let puzzles = GenerateSettings { format: Some(GridFormat::Line), ..puzzles };
    generated(Problem::Sudoku, &Settings { recipe, puzzles, ..Settings::default() })
}

fn givens(line: &str) -> usize {
    line.bytes().filter(|cell| (b'1'..=b'9').contains(cell)).count()
}

#[test]
fn suite_2_meets_a_difficulty_or_a_score_with_a_density_on_grids_of_their_own() {
    let mut solutions = BTreeSet::new();
    for density in [None, Some(40)] {
        let mut note = |made: &str| {
            assert!(made.lines().all(|line| density.is_none() || givens(line) == 32), "{made}");
            solutions.extend(output(Task::Solve, made).lines().map(String::from));
        };
        for level in Difficulty::ALL {
            let made = ordered(
                density,
                GenerateSettings { difficulty: Some(level), ..Default::default() },
            );
            assert_eq!(
                output(Task::Rate(Techniques::Basic), &made),
                format!("{}\n", level.name()).repeat(4)
            );
            note(&made);
        }
        for range in [[10, 12], [42, 56], [71, 71]] {
            let scores = Some(range.map(|tenths| Score::from_tenths(tenths).unwrap()));
            let made = ordered(density, GenerateSettings { scores, ..Default::default() });
            let is_in_range = |score: &str| {
                (range[0]..=range[1]).contains(&score.replace('.', "").parse().unwrap())
            };
            assert!(output(Task::Score, &made).lines().all(is_in_range));
            note(&made);
        }
    }
    assert_eq!(solutions.len(), 2 * 8 * 4);
}

#[test]
fn a_seed_gives_each_puzzle_an_order_and_equivalents_of_its_own() {
    let twice = format!("{SOLUTION}\n").repeat(2);
    let distinct = |text: &str| BTreeSet::from_iter(text.lines()).len();
    let minimal = output(Task::Minimize(Symmetry::None, Some(0)), &twice);
    assert_eq!((distinct(&minimal), output(Task::Solve, &minimal)), (2, twice));
    assert_eq!(output(Task::Minimize(Symmetry::None, None), &minimal), minimal);
    let copies = output(Task::Shuffle { seed: 1, copies: 3 }, &format!("{PUZZLE}\n{PUZZLE}\n"));
    assert_eq!((distinct(&copies), distinct(&output(Task::Canonical, &copies))), (6, 1));
}

#[test]
fn every_position_gets_one_line_and_other_sizes_are_refused() {
    let wrong = SOLUTION.replacen('1', "3", 1);
    let positions = format!("{SOLUTION}\n{wrong}\n{}\n", ".".repeat(81));
    assert_eq!(
        output(Task::Hint, &positions),
        "solved\nmistake at r1c1: r1c1=1\nseveral solutions\n"
    );
    for task in [Task::Hint, Task::Score, Task::Canonical, Task::Explain(Techniques::All)] {
        let refused = run(Problem::Sudoku, "1..4..1..1..4.2.\n", &with_task(task)).result;
        assert!(refused.unwrap_err().message().contains("plain 9×9"));
    }
}
