//! Every technique against the solution, and against a search that follows its definition.

use super::assess::next_step;
use super::chains::Links;
use super::places::Places;
use super::*;
use crate::random::Random;
use crate::simd::bits;
use crate::sudoku::{Difficulty, Grid, Options, Rules, Symmetry};
use std::collections::BTreeSet;

/// A cell, and a digit from 0.
type Candidate = (usize, usize);

fn puzzles(count: u64) -> impl Iterator<Item = (Grid, Grid)> {
    (0..count).map(|seed| {
        let puzzle =
            Rules::CLASSIC.generate(seed, Symmetry::None, None, &Options::default()).unwrap();
        (puzzle, Rules::CLASSIC.solve(&puzzle, 1, &Options::default()).solution.unwrap())
    })
}

fn sees(a: usize, b: usize) -> bool {
    a != b && (a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3))
}

fn are_rivals(a: Candidate, b: Candidate) -> bool {
    if a.1 == b.1 { sees(a.0, b.0) } else { a.0 == b.0 }
}

fn candidates(sheet: &Sheet) -> Vec<Candidate> {
    (0..81).flat_map(|cell| bits(sheet.marks[cell]).map(move |digit| (cell, digit))).collect()
}

/// The candidates of each digit in each unit, and of each cell if it counts.
fn groups(sheet: &Sheet, with_cells: bool) -> Vec<Vec<Candidate>> {
    let mut groups = vec![Vec::new(); 27 * 9 + 81];
    for (cell, digit) in candidates(sheet) {
        let of_units = sheet.units_of(cell).map(|unit| 9 * unit + digit);
        for group in of_units.into_iter().chain(with_cells.then_some(27 * 9 + cell)) {
            groups[group].push((cell, digit));
        }
    }
    groups.retain(|group| !group.is_empty());
    groups
}

fn is_sound(step: &Step, solution: &Grid) -> bool {
    let keeps =
        solution.to_marks().into_iter().zip(step.removed()).all(|(digit, gone)| digit & gone == 0);
    let removes = step.removed().iter().any(|&gone| gone != 0);
    keeps && step.placement().map_or(removes, |(cell, digit)| solution.cells()[cell] == digit)
}

/// Each mark is a candidate, and follows from the marks before it.
fn assert_pattern_holds(step: &Step, sheet: &Sheet) {
    let marks = step.pattern();
    let candidate = |mark: &Mark| (mark.cell, usize::from(mark.digit - 1));
    assert!(!marks.is_empty(), "{step}");
    for (index, mark) in marks.iter().enumerate() {
        assert!(sheet.marks[mark.cell] >> (mark.digit - 1) & 1 == 1, "{step}");
        let Some(cause) = mark.cause.map(|cause| &marks[..index][cause]) else { continue };
        assert!(cause.role != mark.role && are_rivals(candidate(cause), candidate(mark)), "{step}");
        let is_out = |other: &Candidate| {
            marks[..index]
                .iter()
                .any(|known| known.role == Role::False && candidate(known) == *other)
        };
        let is_last = |group: &Vec<Candidate>| {
            group
                .iter()
                .filter(|other| **other == candidate(mark) || !is_out(other))
                .eq([&candidate(mark)])
        };
        assert!(mark.role == Role::False || groups(sheet, true).iter().any(is_last), "{step}");
    }
}

#[test]
fn no_step_contradicts_the_solution_and_hardly_any_is_a_guess() {
    let (mut names, mut guessed) = (BTreeSet::new(), 0);
    for (puzzle, solution) in puzzles(1500) {
        let (mut sheet, mut hardest) = (Sheet::new(&Rules::CLASSIC, &puzzle), Score::LOWEST);
        while let Some(step) = next_step(&sheet, &solution).unwrap() {
            assert!(is_sound(&step, &solution), "{step}");
            assert_pattern_holds(&step, &sheet);
            names.extend(step.name);
            hardest = hardest.max(step.score().unwrap());
            sheet.apply(&step);
        }
        assert_eq!(sheet.grid, solution);
        assert_eq!(score(&puzzle, &Options::default()), Ok(hardest));
        guessed += usize::from(hardest == Score::HIGHEST);
    }
    assert_eq!(names.len(), 20, "not every technique was met: {names:?}");
    assert!(guessed <= 15);
}

/// Whether supposing some candidate true or false empties a group, by repeating two rules.
fn has_chain(sheet: &Sheet, changes_digit: bool, ends_wide: bool, branches: bool) -> bool {
    let (all, groups) = (candidates(sheet), groups(sheet, changes_digit));
    let is_refuted = |supposed: Candidate, is_true: bool| {
        let mut truth = [[None; 9]; 81];
        truth[supposed.0][supposed.1] = Some(is_true);
        let mut before = None;
        while before.replace(truth) != Some(truth) {
            for group in &groups {
                let state = |&(cell, digit): &Candidate| truth[cell][digit];
                let trues = group.iter().filter(|member| state(member) == Some(true)).count();
                let open = group.iter().filter(|member| state(member).is_none()).count();
                let is_pair = group.len() == 2;
                if trues > 1 || (trues + open == 0 && (is_pair || ends_wide)) {
                    return true;
                }
                if trues == 1 || (open == 1 && (is_pair || branches)) {
                    group.iter().for_each(|&(cell, digit)| {
                        _ = truth[cell][digit].get_or_insert(trues == 0)
                    });
                }
            }
        }
        false
    };
    all.iter().any(|&candidate| is_refuted(candidate, true) || is_refuted(candidate, false))
}

/// A pivot, and two pairs that it sees, with three digits in all.
fn has_small_wing(sheet: &Sheet) -> bool {
    let marks = &sheet.marks;
    (0..81).filter(|&pivot| marks[pivot].count_ones() >= 2).any(|pivot| {
        let tips = || (0..81).filter(move |&tip| sees(tip, pivot) && marks[tip].count_ones() == 2);
        tips().flat_map(|a| tips().map(move |b| (a, b))).any(|(a, b)| {
            let (shared, all) = (marks[a] & marks[b], marks[a] | marks[b]);
            let is_victim = |cell: usize| {
                marks[cell] & shared != 0
                    && [a, b, pivot]
                        .iter()
                        .all(|&part| marks[part] & shared == 0 || sees(part, cell))
            };
            shared.is_power_of_two() && marks[pivot] | shared == all && (0..81).any(is_victim)
        })
    })
}

/// Three corners have just the two digits, and the fourth has more.
fn has_plain_rectangle(sheet: &Sheet) -> bool {
    (0..81 * 81).map(|both| (both / 81, both % 81)).any(|(a, b)| {
        let [pair, second, third, fourth] =
            [a, a / 9 * 9 + b % 9, b / 9 * 9 + a % 9, b].map(|cell| sheet.marks[cell]);
        let has_two_boxes = (a / 27 == b / 27) != (a % 9 / 3 == b % 9 / 3);
        has_two_boxes
            && pair.count_ones() == 2
            && [second, third] == [pair; 2]
            && fourth & pair == pair
            && fourth != pair
    })
}

/// Without one candidate, every group has two.
fn has_plain_grave(sheet: &Sheet) -> bool {
    let groups = groups(sheet, true);
    let is_spare = |spare| {
        groups.iter().all(|group| group.iter().filter(|&&other| other != spare).count() == 2)
    };
    candidates(sheet).into_iter().any(is_spare)
}

#[test]
fn each_technique_is_found_where_a_plain_search_finds_it() {
    let mut met = [0; 8];
    for (puzzle, solution) in puzzles(250) {
        let mut sheet = Sheet::new(&Rules::CLASSIC, &puzzle);
        while let Some(step) = next_step(&sheet, &solution).unwrap() {
            if sheet.easiest_step(Difficulty::Subsets).is_none() {
                let at = &Places::of(&sheet);
                let chain = |links| ladder::chain(at, links);
                for links in [Links::SINGLE_DIGIT, Links::ALTERNATING] {
                    let unsifted = chains::shortest_from(at, links, &sieve::ANYWHERE);
                    let words = |step: Step| step.to_string();
                    assert_eq!(
                        chain(links).map(|found| words(found.step)),
                        unsifted.map(|(step, _)| words(step))
                    );
                }
                // The last two also find harder types than the plain searches do.
                let results = [
                    (chain(Links::SINGLE_DIGIT), has_chain(&sheet, false, false, false)),
                    (chain(Links::ALTERNATING), has_chain(&sheet, true, false, false)),
                    (chain(Links::NISHIO), has_chain(&sheet, false, true, true)),
                    (chain(Links::FORCING), has_chain(&sheet, true, true, false)),
                    (chain(Links::NET), has_chain(&sheet, true, true, true)),
                    (wings::of_size(at, 3), has_small_wing(&sheet)),
                    (uniqueness::rectangle(at), has_plain_rectangle(&sheet)),
                    (uniqueness::grave(at), has_plain_grave(&sheet)),
                ];
                for (kind, (found, is_there)) in results.into_iter().enumerate() {
                    assert!(found.is_some() == is_there || (kind >= 6 && !is_there), "kind {kind}");
                    assert!(
                        found.is_none_or(|found| is_sound(&found.step, &solution)),
                        "kind {kind}"
                    );
                    met[kind] += usize::from(is_there);
                }
            }
            sheet.apply(&step);
        }
    }
    assert!(met.iter().all(|&times| times > 0), "{met:?}");
}

#[test]
fn a_hint_is_the_next_step_or_names_the_cell_that_went_wrong() {
    let (random, options) = (&mut Random::new(15), &Options::default());
    let names = |step: &Step, cell| {
        step.technique() == Technique::Mistake
            && step.pattern().iter().any(|mark| mark.cell == cell)
    };
    for (puzzle, solution) in puzzles(60) {
        let marks_of = |grid: &Grid| {
            let sheet = Sheet::new(&Rules::CLASSIC, grid);
            std::array::from_fn(|cell| {
                if grid.cells()[cell] == 0 { sheet.marks[cell] } else { grid.to_marks()[cell] }
            })
        };
        let marks = marks_of(&puzzle);
        let first = next_step(&Sheet::new(&Rules::CLASSIC, &puzzle), &solution)
            .unwrap()
            .unwrap()
            .to_string();
        assert_eq!(hint(&puzzle.to_marks(), None, options).unwrap().unwrap().to_string(), first);
        assert!(is_sound(&hint(&marks, None, options).unwrap().unwrap(), &solution));
        assert!(hint(&solution.to_marks(), None, options).unwrap().is_none());

        let open = Vec::from_iter((0..81).filter(|&cell| marks[cell].count_ones() > 1));
        let cell = open[random.below(open.len())];
        let (mut struck, mut entered) = (marks, puzzle);
        struck[cell] ^= solution.to_marks()[cell];
        entered.set(cell, struck[cell].trailing_zeros() as u8 + 1);
        for position in [struck, entered.to_marks(), marks_of(&entered)] {
            let step = hint(&position, None, options).unwrap().unwrap();
            assert!(names(&step, cell), "{step}");
            assert!(step.placement().is_none() || is_sound(&step, &solution), "{step}");
            let certain = hint(&position, Some(&puzzle), options).unwrap().unwrap();
            assert!(names(&certain, cell) && is_sound(&certain, &solution), "{certain}");
        }
    }
}

#[test]
fn the_quick_test_of_a_difficulty_agrees_with_the_rating() {
    for (puzzle, _) in puzzles(1500) {
        let rating = Rules::CLASSIC.rate(&puzzle, &Options::default()).unwrap();
        let passed = Difficulty::ALL
            .into_iter()
            .filter(|&level| super::super::has_difficulty(&Rules::CLASSIC, &puzzle, level));
        assert!(passed.eq([rating]));
    }
}
