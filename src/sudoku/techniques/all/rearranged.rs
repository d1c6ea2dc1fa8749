//! Makes the score of a plain 9×9 puzzle independent of its looks.
//!
//! Of two steps with one score the first in reading order is taken, and that choice can spoil a later
//! pattern. So the steps are found in one arrangement that all equivalent puzzles share, and are then
//! turned back.

use super::{Game, Step};
use crate::Error;
use crate::simd::bits;
use crate::sudoku::arrangement::{Arrangement, for_smallest_arrangements};
use crate::sudoku::techniques::step::DeadEnd;
use crate::sudoku::{Grid, Rules};

/// A game in the arrangement that its equivalents share.
pub(super) struct Rearranged {
    pub arrangement: Arrangement,
    entries: Grid,
    marks: [u32; 81],
}

impl Rearranged {
    /// Only a game with marks needs its `solution`, since it may have no entry to go by.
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

    /// Makes a step in this arrangement one of the game as it was given.
    pub fn map_back(&self, step: &mut Step) {
        let Arrangement { sources, labels } = &self.arrangement;
        let mut old_digits = [0; 10];
        (0..).zip(labels).for_each(|(digit, &label)| old_digits[usize::from(label)] = digit);
        let cell = |cell: usize| usize::from(sources[cell]);
        let digit = |digit: u8| old_digits[usize::from(digit)];
        let mask =
            |digits: u32| bits(digits).fold(0, |mask, bit| mask | 1 << (old_digits[bit + 1] - 1));
        // A unit is the one that holds its first and its last cell.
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
