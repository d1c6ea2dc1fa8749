//! Checks that the steps of every technique agree with the puzzle's solution, and compares each
//! technique with its simple version in `plain.rs`. `hints.rs` tests the hints.

mod hints;
mod plain;

use super::chains::{Links, shortest, shortest_among};
use super::*;
use crate::random::Random;
use crate::sudoku::arrangement::shuffle_with;
use crate::sudoku::options::Meter;
use crate::sudoku::techniques::has_difficulty;
use crate::sudoku::techniques::tests::sheet_of;
use crate::sudoku::tests::sample::Sample;
use crate::sudoku::{Difficulty, Grid, Options, Rules, Symmetry};
use plain::Plain;
use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;

const OPTIONS: &Options = &Options { smallest: false, threads: 0, budget: None, cancel: None };

/// Returns a minimal puzzle and its solution, or `None` if no grid obeys the rules.
fn puzzle_under(rules: &Rules, seed: u64) -> Option<(Grid, Grid)> {
    let puzzle = rules.generate(seed, Symmetry::None, None, OPTIONS).ok()?;
    Some((puzzle, rules.solve(&puzzle, 1, OPTIONS).solution.unwrap()))
}

fn puzzles(count: u64) -> impl Iterator<Item = (Grid, Grid)> {
    (0..count).map(|seed| puzzle_under(&Rules::CLASSIC, seed).unwrap())
}

/// Calls `visit` with the rules, the puzzle and the solution of up to `count` puzzles, each of
/// which has its own random rules. The rules are derived from each box shape in `shapes` in turn.
fn under_random_rules(
    count: usize,
    shapes: &[[usize; 2]],
    mut visit: impl FnMut(&Rules, &Grid, &Grid),
) {
    let random = &mut Random::new(25);
    for &shape in shapes.iter().cycle().take(count) {
        let sample = Sample::new(shape, random);
        let rules = &sample.rules();
        // Generating a new grid is slow if there are many extra units. This closure avoids that: it
        // makes the puzzle by removing digits from the full grid that the sample already has.
        let mut thinned = || {
            let mut order = Vec::from_iter(0..rules.cells() as u16);
            random.shuffle(&mut order);
            Some((
                rules.blank_spare_givens(&sample.full, &order, None, OPTIONS).unwrap(),
                sample.full,
            ))
        };
        let made = if sample.has_diagonals { puzzle_under(rules, 1) } else { thinned() };
        if let Some((puzzle, solution)) = &made {
            visit(rules, puzzle, solution);
        }
    }
}

fn next_step(sheet: &Sheet, solution: &Grid) -> Option<Step> {
    by_score::next_step(sheet, solution, &Meter::new(OPTIONS)).unwrap()
}

/// Returns true if the step changes something, and agrees with `solution`.
fn is_sound(step: &Step, solution: &Grid) -> bool {
    let keeps = solution.sets().zip(step.removed()).all(|(digit, gone)| digit & gone == 0);
    let removes = step.removed().iter().any(|&gone| gone != 0);
    keeps && step.placement().map_or(removes, |(cell, digit)| solution.cells()[cell] == digit)
}

/// Explains `game` with all the techniques, and checks each step while applying it to a separate
/// sheet. Returns the names of the steps that have their own name, and the highest score.
fn check_explanation(
    rules: &Rules,
    game: Game,
    solution: &Grid,
) -> (BTreeSet<&'static str>, Score) {
    let mut sheet = sheet_of(rules, game);
    let plain = Plain::new(rules);
    let mut names = BTreeSet::new();
    let mut hardest = Score::LOWEST;
    let score = rules.explain_fully(game, OPTIONS, |step| {
        assert!(is_sound(step, solution), "{step}");
        plain.assert_pattern_holds(step, &sheet);
        names.extend(step.name);
        hardest = hardest.max(step.score().unwrap());
        sheet.apply(step);
        Continue(())
    });
    assert_eq!((&sheet.grid, score), (solution, Ok(rules.is_classic().then_some(hardest))));
    (names, hardest)
}

#[test]
fn no_step_contradicts_the_solution_and_hardly_any_is_a_guess() {
    let mut names = BTreeSet::new();
    let mut guessed = 0;
    for (puzzle, solution) in puzzles(1500) {
        let (met, hardest) = check_explanation(&Rules::CLASSIC, (&puzzle).into(), &solution);
        assert_eq!(score(&puzzle, OPTIONS), Ok(hardest));
        names.extend(met);
        guessed += usize::from(hardest == Score::HIGHEST);
    }
    assert_eq!(names.len(), 20, "not every technique was met: {names:?}");
    assert!(guessed <= 15);
}

#[test]
fn no_step_contradicts_the_solution_under_random_rules() {
    let mut names = BTreeSet::new();
    let mut levels = BTreeSet::new();
    let mut check = |rules: &Rules, puzzle: &Grid, solution: &Grid| {
        names.extend(check_explanation(rules, puzzle.into(), solution).0);
        let rating = rules.explain(puzzle, OPTIONS, |step| {
            assert!(is_sound(step, solution), "{step}");
            Continue(())
        });
        assert_eq!(rating, rules.rate(puzzle, OPTIONS));
        levels.insert(rating.unwrap());
    };
    under_random_rules(1200, &[[2, 3], [1, 5], [2, 4], [1, 7], [3, 3], [2, 3]], &mut check);
    under_random_rules(6, &[[1, 1], [1, 2], [2, 2], [2, 5], [3, 6], [5, 5]], &mut check);
    assert_eq!((names.len(), levels.len()), (21, 5), "not every technique was met: {names:?}");
}

/// Returns pencil marks that have exactly one solution, and in which few cells have only one mark.
fn sparse_marks(rules: &Rules, solution: &Grid, random: &mut Random) -> Vec<u32> {
    let mut marks = Vec::from_iter(solution.sets());
    for _ in 0..rules.cells() * rules.side() {
        let cell = random.below(marks.len());
        let before = marks[cell];
        marks[cell] |= 1 << random.below(rules.side());
        if rules.solve_candidates(&marks, 2, OPTIONS).count > 1 {
            marks[cell] = before;
        }
    }
    marks
}

#[test]
fn pencil_marks_are_explained_soundly() {
    let random = &mut Random::new(3);
    under_random_rules(60, &[[2, 2], [2, 3], [1, 5]], |rules, _, solution| {
        let marks = &sparse_marks(rules, solution, random);
        let blank = &Grid::blank(rules.side());
        check_explanation(rules, Game::Marks(marks), solution);
        check_explanation(rules, Game::GridAndMarks(blank, marks), solution);
    });
}

/// Returns the technique and the score of each step that explains `game`. Equivalent puzzles should
/// agree in these, although their cells and digits differ.
fn outline(game: Game) -> Vec<(Technique, Option<Score>)> {
    let mut steps = Vec::new();
    let note = |step: &Step| {
        steps.push((step.technique(), step.score()));
        Continue(())
    };
    Rules::CLASSIC.explain_fully(game, OPTIONS, note).map(|_| steps).unwrap()
}

#[test]
fn equivalent_puzzles_take_the_same_steps() {
    let random = &mut Random::new(9);
    for (index, (puzzle, solution)) in puzzles(200).enumerate() {
        let other = shuffle_with(&puzzle, random).unwrap();
        assert_eq!(outline((&puzzle).into()), outline((&other).into()), "{puzzle}");
        if index < 10 {
            let marks = sparse_marks(&Rules::CLASSIC, &solution, random);
            let turned = Vec::from_iter(
                (0..81).map(|cell| marks[cell % 9 * 9 + cell / 9].reverse_bits() >> 23),
            );
            assert_eq!(outline(Game::Marks(&marks)), outline(Game::Marks(&turned)));
            check_explanation(
                &Rules::CLASSIC,
                Game::Marks(&turned),
                &Rules::CLASSIC.solve_candidates(&turned, 1, OPTIONS).solution.unwrap(),
            );
        }
    }
}

#[test]
fn a_step_names_the_unit_that_its_pattern_lies_in() {
    for (puzzle, _) in puzzles(100) {
        let check = |step: &Step| {
            let is_in_a_unit = |mark: &Mark| {
                step.units
                    .iter()
                    .any(|&unit| Rules::CLASSIC.units_of(mark.cell).contains(&unit.into()))
            };
            assert!(step.units.is_empty() || step.pattern().iter().all(is_in_a_unit), "{step}");
            assert!(
                step.units.is_empty()
                    || step.pattern().iter().all(|mark| step.digits() >> (mark.digit - 1) & 1 == 1),
                "{step}"
            );
            Continue(())
        };
        Rules::CLASSIC.explain_fully(&puzzle, OPTIONS, check).unwrap();
    }
}

#[test]
fn each_technique_is_found_where_a_plain_search_finds_it() {
    let mut met = [0; 10];
    let mut check = |rules: &Rules, puzzle: &Grid, solution: &Grid| {
        let mut sheet = sheet_of(rules, puzzle.into());
        let plain = Plain::new(rules);
        while let Some(step) = next_step(&sheet, solution) {
            let at = &sheet;
            if at.easiest_step(Difficulty::Singles).is_none() {
                assert_eq!(at.locked_candidates().is_some(), plain.has_locked_candidates(at));
            }
            if at.easiest_step(Difficulty::Subsets).is_none() {
                // The search must find the same chain with and without the sieve that picks its
                // starts. Skip grids with a crossover: the sieve would pick that shortest chain,
                // although a longer chain may score less. The solver takes a crossover before it
                // tries any chain.
                for links in [Links::SINGLE_DIGIT, Links::ALTERNATING]
                    .into_iter()
                    .filter(|_| !plain.has_crossover(at))
                {
                    let without_sieve = shortest_among(at, links, u32::MAX, false).unwrap();
                    let words = |step: Step| step.to_string();
                    assert_eq!(
                        shortest(at, links).map(Result::unwrap).map(words),
                        without_sieve.map(words)
                    );
                }
                // For the last two techniques, the real search also finds harder forms of the
                // pattern, which the simple version does not look for.
                let results = [
                    (shortest(at, Links::SINGLE_DIGIT), plain.has_chain(at, false, false, false)),
                    (shortest(at, Links::ALTERNATING), plain.has_chain(at, true, false, false)),
                    (shortest(at, Links::NISHIO), plain.has_chain(at, false, true, true)),
                    (shortest(at, Links::FORCING), plain.has_chain(at, true, true, false)),
                    (shortest(at, Links::NET), plain.has_chain(at, true, true, true)),
                    (wings::of_size(at, 3), plain.has_small_wing(at)),
                    (single_digit::crossover(at), plain.has_crossover(at)),
                    (single_digit::grouped_turbot_fish(at), plain.has_grouped_turbot_fish(at)),
                    (uniqueness::rectangle(at), plain.has_rectangle(at)),
                    (
                        uniqueness::bivalue_universal_grave(at),
                        plain.has_bivalue_universal_grave(at),
                    ),
                ];
                for (kind, (found, is_there)) in results.into_iter().enumerate() {
                    // Under variant rules, three cells can all see each other without being in one
                    // unit. The two searches for wings (kind 5) may then disagree.
                    let may_differ = (kind >= 8 && !is_there) || (kind == 5 && !rules.is_classic());
                    assert!(found.is_some() == is_there || may_differ, "kind {kind}");
                    assert!(
                        found.is_none_or(|step| is_sound(&step.unwrap(), solution)),
                        "kind {kind}"
                    );
                    met[kind] += usize::from(is_there);
                }
            }
            sheet.apply(&step);
        }
    };
    puzzles(150).for_each(|(puzzle, solution)| check(&Rules::CLASSIC, &puzzle, &solution));
    under_random_rules(200, &[[2, 3], [1, 7]], check);
    assert!(met.iter().all(|&times| times > 0), "{met:?}");
}

#[test]
fn the_quick_test_of_a_difficulty_agrees_with_the_rating() {
    let sheet = &mut Sheet::new(&Rules::CLASSIC).unwrap();
    for (puzzle, _) in puzzles(1500) {
        let rating = Rules::CLASSIC.rate(&puzzle, OPTIONS).unwrap();
        let has =
            |&level: &Difficulty| has_difficulty(&Rules::CLASSIC, sheet, &puzzle, level).unwrap();
        assert!(Difficulty::ALL.into_iter().filter(has).eq([rating]));
    }
}
