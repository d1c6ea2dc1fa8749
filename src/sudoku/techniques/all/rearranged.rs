//! Makes sure that equivalent 9×9 puzzles get the same score. Two puzzles are equivalent if they
//! differ only by reordering rows and columns, transposing, or renaming the digits.
//!
//! When two steps have the same score, the solver takes the one that it finds first, and that
//! choice can destroy a pattern that would have helped later. `assess.rs` therefore finds the steps
//! in a standard arrangement, which is the same for all equivalent puzzles. It then maps each step
//! back to the cells and digits of the original puzzle.

use super::{Game, Step};
use crate::Error;
use crate::simd::bits;
use crate::sudoku::arrangement::{Arrangement, for_smallest_arrangements};
use crate::sudoku::techniques::step::DeadEnd;
use crate::sudoku::{Grid, Rules};

/// A game in the standard arrangement.
pub(super) struct Rearranged {
    /// The mapping between the cells and digits of the original game and those of this one.
    pub arrangement: Arrangement,
    entries: Grid,
    marks: [u32; 81],
}

impl Rearranged {
    /// Puts `game` into the standard arrangement. The filled cells decide that arrangement. A game
    /// with pencil marks may have no filled cells, so for such a game `solution` decides instead.
    pub fn new(game: Game, solution: &Grid) -> Result<Self, Error> {
        let entries = game.entries();
        let mut best = None::<(Grid, Self)>;
        let guide = if game.marks().is_some() { solution } else { &entries };
        for_smallest_arrangements(guide, &mut |arrangement| {
            let marks = arrangement.sources.map(|source| {
                let digits = bits(game.set_at(source.into()));
                digits.fold(0, |marks, bit| marks | 1 << (arrangement.labels[bit + 1] - 1))
            });
            let guide = arrangement.of(guide);
            let entries = arrangement.of(&entries);
            let is_smaller = |(least, other): &(Grid, Self)| {
                (&guide, &entries, &marks) < (least, &other.entries, &other.marks)
            };
            if best.as_ref().is_none_or(is_smaller) {
                best = Some((guide, Self { arrangement: *arrangement, entries, marks }));
            }
        })?;
        best.map(|(_, rearranged)| rearranged).ok_or(Error::BadArgument)
    }

    pub fn game(&self) -> Game<'_> {
        Game::GridAndMarks(&self.entries, &self.marks)
    }

    /// Converts the cells, digits and units of `step` from the standard arrangement to those of the
    /// original game. The step's premises are discarded.
    pub fn map_back(&self, step: &mut Step) {
        let Arrangement { sources, labels } = &self.arrangement;
        let mut old_digits = [0; 10];
        (0..).zip(labels).for_each(|(digit, &label)| old_digits[usize::from(label)] = digit);
        let cell = |cell: usize| usize::from(sources[cell]);
        let digit = |digit: u8| old_digits[usize::from(digit)];
        let mask =
            |digits: u32| bits(digits).fold(0, |mask, bit| mask | 1 << (old_digits[bit + 1] - 1));
        // To map a unit (a row, column or box), map its first and last cell, and take the original
        // unit that contains both.
        let unit = |unit: usize| {
            let mut cells = (0..81).filter(|&at| Rules::CLASSIC.units_of(at).contains(&unit));
            let [first, last] = [cells.next(), cells.next_back()]
                .map(|at| Rules::CLASSIC.units_of(cell(at.unwrap_or(0))));
            first.into_iter().find(|unit| last.contains(unit)).unwrap_or(unit)
        };

        step.digits = mask(step.digits);
        step.placed = step.placed.map(|(at, placed)| (cell(at), digit(placed)));
        step.units.iter_mut().for_each(|index| *index = unit((*index).into()) as u8);
        step.units.sort_unstable();
        step.premises.clear();
        for mark in &mut step.pattern {
            mark.cell = cell(mark.cell);
            mark.digit = digit(mark.digit);
        }
        step.sort_parts();
        step.dead_end = step.dead_end.map(|dead_end| match dead_end {
            DeadEnd::Cell(at) => DeadEnd::Cell(cell(at)),
            DeadEnd::Unit(index, lacking) => DeadEnd::Unit(unit(index), digit(lacking)),
        });
        if let Ok(removed) = <[u32; 81]>::try_from(&step.removed[..]) {
            removed.iter().enumerate().for_each(|(at, &gone)| step.removed[cell(at)] = mask(gone));
        }
    }
}
