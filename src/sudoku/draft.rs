//! A puzzle in the making: a random full grid, which then loses givens.

use super::board::Board;
use super::grid::{MAX_CELLS, MAX_SIDE};
use super::options::Meter;
use super::symmetry::Orbit;
use super::techniques::{Difficulty, difficulty_up_to};
use super::{Grid, Rules};
use crate::Error;
use crate::random::Random;
use arrayvec::ArrayVec;

/// Past this side, telling whether a given can go may take a search of minutes.
const LARGEST_MINIMAL_SIDE: usize = 16;

/// What a puzzle must stay while it loses givens.
#[derive(Clone, Copy)]
pub(super) enum Requirement {
    Unique,
    /// Only for rules that [can be rated](Rules::can_be_rated).
    NoHarderThan(Difficulty),
    SolvedBySingles,
}

impl Requirement {
    pub fn for_new_puzzle(rules: &Rules, ceiling: Option<Difficulty>) -> Self {
        match ceiling.filter(|&ceiling| ceiling < Difficulty::Search) {
            Some(ceiling) if rules.can_be_rated() => Self::NoHarderThan(ceiling),
            None if rules.side() <= LARGEST_MINIMAL_SIDE => Self::Unique,
            _ => Self::SolvedBySingles,
        }
    }
}

/// A puzzle with one solution, and a board that holds it.
pub(super) struct Draft<'a> {
    pub puzzle: Grid,
    rules: &'a Rules<'a>,
    board: Board,
}

impl<'a> Draft<'a> {
    pub fn of(rules: &'a Rules, puzzle: &Grid) -> Result<Self, Error> {
        let mut board = Board::new(rules)?;
        board.load(puzzle.sets());
        Ok(Self { puzzle: *puzzle, rules, board })
    }

    /// Fails unless `puzzle` has exactly one solution.
    pub fn of_unproved(rules: &'a Rules, puzzle: &Grid, meter: &mut Meter) -> Result<Self, Error> {
        rules.check_side(puzzle)?;
        let mut draft = Self::of(rules, puzzle)?;
        let solution = draft.board.solve_metered(2, false, meter).unique();
        draft
            .board
            .expect_near(&solution.map_err(|error| rules.explain_failure(puzzle, error))?)?;
        Ok(draft)
    }

    /// The first full grid when every cell ranks the digits in a random order of its own.
    pub fn full(rules: &'a Rules, random: &mut Random, meter: &mut Meter) -> Result<Self, Error> {
        let mut rankings = ArrayVec::<[u8; MAX_SIDE], MAX_CELLS>::new();
        for _ in 0..rules.cells() {
            let mut ranking = std::array::from_fn(|bit| bit as u8);
            random.shuffle(&mut ranking[..rules.side()]);
            rankings.push(ranking);
        }
        let first_of = |cell: usize, digits: u32| {
            rankings[cell].iter().map(|bit| 1 << bit).find(|set| digits & set != 0).unwrap_or(0)
        };
        let mut draft = Self::of(rules, &Grid::blank(rules.side()))?;
        draft.puzzle = draft.board.first_in_order(meter, &first_of)?;
        draft.board.load(draft.puzzle.sets()).expect_near(&draft.puzzle)?;
        Ok(draft)
    }

    /// Blanks each orbit in turn that can go, and that leaves at least `fewest_givens`.
    pub fn thin_out(
        &mut self,
        orbits: &[Orbit],
        requirement: Requirement,
        fewest_givens: usize,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let mut left = self.rules.cells();
        for orbit in orbits {
            if left >= fewest_givens + orbit.len() && self.blank(orbit, requirement, meter)? {
                left -= orbit.len();
            }
        }
        Ok(())
    }

    /// Blanks the cells of an orbit, unless the puzzle would then miss the `requirement`.
    pub fn blank(
        &mut self,
        orbit: &[u16],
        requirement: Requirement,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        meter.spend()?;
        let with_digit = |&cell: &u16| (usize::from(cell), self.puzzle.cells()[usize::from(cell)]);
        let before: ArrayVec<_, 4> = orbit.iter().map(with_digit).collect();
        before.iter().for_each(|&(cell, _)| self.set(cell, 0));
        let can_go = match requirement {
            Requirement::Unique => self.is_still_unique(&before, meter)?,
            Requirement::NoHarderThan(ceiling) => {
                difficulty_up_to(self.rules, &self.puzzle, ceiling) <= ceiling
            }
            Requirement::SolvedBySingles => self.board.is_solved_by_singles()?,
        };
        before.iter().for_each(|&(cell, digit)| self.set(cell, if can_go { 0 } else { digit }));
        Ok(can_go)
    }

    fn set(&mut self, cell: usize, digit: u8) {
        self.puzzle.set(cell, digit);
        self.board.set(cell, self.puzzle.set_of(digit));
    }

    /// A second solution must differ in a cell that was just `blanked`. Leaves those on the board
    /// in any state.
    fn is_still_unique(
        &mut self,
        blanked: &[(usize, u8)],
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        for &(cell, digit) in blanked {
            let given = self.puzzle.set_of(digit);
            self.board.set(cell, self.puzzle.set_of(0) & !given);
            if self.board.is_solvable(meter)? {
                return Ok(false);
            }
            self.board.set(cell, given);
        }
        Ok(true)
    }
}
