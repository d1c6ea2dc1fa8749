//! Compares the searches for subsets and fish with a brute-force search, and checks that `rate`
//! agrees with `explain`.

use super::*;
use crate::random::Random;
use crate::sudoku::Symmetry;
use crate::sudoku::{Grid, Options, Rules};
use std::array::from_fn;
use std::collections::BTreeSet;

pub(super) fn sheet_of(rules: &Rules, game: Game) -> Sheet {
    let mut sheet = Sheet::new(rules).unwrap();
    sheet.load(game);
    sheet
}

/// A candidate: its cell, and its digit minus 1.
type Mark = (usize, usize);

/// A technique, and 81 candidates arranged as nine lines of nine places. A solution uses exactly
/// one candidate in each line and exactly one in each place. So if N lines have candidates in only
/// N places, the other lines lose their candidates in those places.
type Table = (Technique, [[Mark; 9]; 9]);

fn subset_tables() -> Vec<Table> {
    let of_unit = |unit: usize| {
        let cell = |at: usize| match (unit / 9, unit % 9) {
            (0, row) => 9 * row + at,
            (1, col) => 9 * at + col,
            (_, square) => square / 3 * 27 + square % 3 * 3 + at / 3 * 9 + at % 3,
        };
        [
            (Technique::NakedSubset, from_fn(|at| from_fn(|digit| (cell(at), digit)))),
            (Technique::HiddenSubset, from_fn(|digit| from_fn(|at| (cell(at), digit)))),
        ]
    };
    (0..27).flat_map(of_unit).collect()
}

fn fish_tables() -> Vec<Table> {
    let table = |digit, [line, place]: [usize; 2]| {
        (Technique::Fish, from_fn(|a| from_fn(|b| (a * line + b * place, digit))))
    };
    (0..9).flat_map(|digit| [table(digit, [9, 1]), table(digit, [1, 9])]).collect()
}

/// Finds, by brute force, every pattern that removes a candidate. Returns each pattern's technique,
/// its size, and the candidates that it removes.
fn try_every_choice(sheet: &Sheet, tables: &[Table]) -> Vec<(Technique, u32, BTreeSet<Mark>)> {
    let is_marked = |&(cell, digit): &Mark| sheet.marks[cell] >> digit & 1 == 1;
    let mut patterns = Vec::new();
    for (technique, table) in tables {
        for choice in (0..512_u32).filter(|choice| (2..=4).contains(&choice.count_ones())) {
            let lines =
                |is_chosen| (0..9).filter(move |line| (choice >> line & 1 == 1) == is_chosen);
            let taken =
                (0..9).filter(|&place| lines(true).any(|line| is_marked(&table[line][place])));
            if taken.clone().count() == lines(true).count() {
                let others =
                    taken.flat_map(|place| lines(false).map(move |line| table[line][place]));
                patterns.push((
                    *technique,
                    choice.count_ones(),
                    others.filter(is_marked).collect(),
                ));
            }
        }
    }
    patterns.retain(|(_, _, removed): &(_, _, BTreeSet<Mark>)| !removed.is_empty());
    patterns
}

/// Returns random pencil marks that still allow a solution. Three randomly chosen tables have
/// candidates removed so that they are likely to contain a pattern.
fn random_sheet(tables: &[Table], random: &mut Random) -> Sheet {
    let options = &Options::default();
    let puzzle = Rules::CLASSIC.generate(random.bits(), Symmetry::None, None, options).unwrap();
    let solution =
        Vec::from_iter(Rules::CLASSIC.solve(&puzzle, 1, options).solution.unwrap().sets());
    let mut sheet = sheet_of(&Rules::CLASSIC, (&Grid::blank(9)).into());
    let percent = random.between(55, 95);
    for (cell, &digit) in solution.iter().enumerate() {
        let kept =
            (0..9).fold(digit, |marks, bit| marks | u32::from(random.chance(percent)) << bit);
        sheet.remove(cell, !kept);
    }
    for _ in 0..3 {
        let mut table = tables[random.below(tables.len())].1;
        random.shuffle(&mut table);
        let lines = &table[..random.between(2, 4)];
        for place in 0..9 {
            let marks = lines.iter().map(|line| line[place]);
            if marks.clone().all(|(cell, digit)| solution[cell] != 1 << digit) {
                marks.for_each(|(cell, digit)| sheet.remove(cell, 1 << digit));
            }
        }
    }
    sheet
}

#[test]
fn the_smallest_subset_or_fish_is_found_wherever_there_is_one() {
    let random = &mut Random::new(2026);
    let mut seen = BTreeSet::new();
    let subset: fn(&Sheet) -> Found = Sheet::subset;
    for (search, tables) in [(subset, subset_tables()), (Sheet::fish, fish_tables())] {
        for _ in 0..60 {
            let mut sheet = random_sheet(&tables, random);
            while let Some(step) = search(&sheet).map(Result::unwrap) {
                let patterns = try_every_choice(&sheet, &tables);
                let size = patterns.iter().map(|pattern| pattern.1).min().unwrap();
                let marks = (0..81).flat_map(|cell| (0..9).map(move |digit| (cell, digit)));
                let removed = marks.filter(|&(cell, digit)| step.removed()[cell] >> digit & 1 == 1);
                assert!(patterns.contains(&(step.technique(), size, removed.collect())), "{step}");
                seen.insert((step.technique() as u8, size));
                sheet.apply(&step);
            }
            assert_eq!(try_every_choice(&sheet, &tables), []);
        }
    }
    assert_eq!(seen.len(), 9, "not every kind and size was met: {seen:?}");
}

/// Returns the rating from `explain`, which takes none of the shortcuts that `rate` takes.
fn rating_by_steps(rules: &Rules, game: Game) -> Result<Difficulty, crate::Error> {
    rules.explain(game, &Options::default(), |_| std::ops::ControlFlow::Continue(()))
}

#[test]
fn a_game_is_rated_as_its_steps_rate_it() {
    let options = &Options::default();
    let all_rules = [Rules::CLASSIC, Rules::with_boxes([2, 3]), Rules::with_boxes([2, 4])];
    crate::testing::for_all(300, (0..6_usize, 0..4), |(choice, edits), random| {
        let rules = all_rules.get(choice).unwrap_or(&Rules::CLASSIC);
        let mut puzzle = rules.generate(random.bits(), Symmetry::None, None, options).unwrap();
        let solution = rules.solve(&puzzle, 1, options).solution.unwrap();
        // Each edit sets a cell to its correct digit, to blank, or to a random digit that is most
        // likely wrong.
        for _ in 0..edits {
            let cell = random.below(rules.cells());
            let any_digit = random.between(1, rules.side()) as u8;
            puzzle.set(cell, [solution.cells()[cell], 0, any_digit][random.below(3)]);
        }
        let mut marks = Vec::from_iter(puzzle.sets());
        let cell = random.below(marks.len());
        marks[cell] &= random.bits() as u32;
        for game in [Game::Grid(&puzzle), Game::Marks(&marks), Game::GridAndMarks(&puzzle, &marks)]
        {
            assert_eq!(rules.rate(game, options), rating_by_steps(rules, game), "{game:?}");
        }
    });
}
