//! A puzzle in the making: a random full grid, which then loses givens.

use super::board::Board;
use super::grid::{MAX_CELLS, MAX_SIDE};
use super::options::Meter;
use super::symmetry::Orbit;
use super::techniques::{Difficulty, Sheet};
use super::{Grid, Rules};
use crate::Error;
use crate::random::Random;
use arrayvec::ArrayVec;

/// Past this side, telling whether a given can go may take a search of minutes.
const LARGEST_MINIMAL_SIDE: usize = 16;

/// What a puzzle must stay while it loses givens.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Requirement {
    Unique,
    NoHarderThan(Difficulty),
}

impl Requirement {
    pub fn for_new_puzzle(rules: &Rules, ceiling: Option<Difficulty>) -> Self {
        match ceiling {
            None | Some(Difficulty::Search) if rules.side() <= LARGEST_MINIMAL_SIDE => Self::Unique,
            _ => Self::NoHarderThan(ceiling.unwrap_or(Difficulty::Singles).min(Difficulty::Fish)),
        }
    }
}

/// A puzzle with one solution, and a board that holds it.
pub(super) struct Draft<'a> {
    pub puzzle: Grid,
    rules: &'a Rules<'a>,
    board: Board,
    /// Made when a requirement first needs it.
    sheet: Option<Sheet>,
}

impl<'a> Draft<'a> {
    pub fn of(rules: &'a Rules, puzzle: &Grid) -> Result<Self, Error> {
        let mut board = Board::new(rules)?;
        board.load_grid(puzzle);
        Ok(Self { puzzle: *puzzle, rules, board, sheet: None })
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
        draft.board.load_grid(&draft.puzzle).expect_near(&draft.puzzle)?;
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
            Requirement::NoHarderThan(ceiling) => self.is_no_harder_than(ceiling)?,
        };
        before.iter().for_each(|&(cell, digit)| self.set(cell, if can_go { 0 } else { digit }));
        Ok(can_go)
    }

    fn set(&mut self, cell: usize, digit: u8) {
        self.puzzle.set(cell, digit);
        self.board.set(cell, self.puzzle.set_of(digit));
    }

    fn is_no_harder_than(&mut self, ceiling: Difficulty) -> Result<bool, Error> {
        // The general engine tells far sooner than a sheet whether singles suffice.
        if !self.rules.is_classic() {
            let is_solved = self.board.is_solved_by_singles();
            if is_solved || ceiling == Difficulty::Singles {
                return Ok(is_solved);
            }
        }
        let sheet = match &mut self.sheet {
            Some(sheet) => sheet,
            none => none.insert(Sheet::new(self.rules)?),
        };
        Ok(sheet.load((&self.puzzle).into()).difficulty_up_to(ceiling)? <= ceiling)
    }

    /// Blanks the first of the `orbits` that still has givens, and that the one solution does not need.
    pub fn blank_one_more(&mut self, orbits: &[Orbit], meter: &mut Meter) -> Result<(), Error> {
        for orbit in orbits {
            if self.puzzle.cells()[usize::from(orbit[0])] != 0
                && self.blank(orbit, Requirement::Unique, meter)?
            {
                break;
            }
        }
        Ok(())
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
