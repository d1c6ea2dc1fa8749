//! Removes givens from a puzzle while keeping its solution unique. `generate.rs` starts this from a
//! random full grid, and `minimize.rs` starts it from the caller's puzzle.
//!
//! A *given* is a cell that is filled in the puzzle. Givens are removed one *orbit* at a time. An
//! orbit is a set of cells that the puzzle's symmetry maps onto each other.

use super::board::Board;
use super::grid::{MAX_CELLS, MAX_SIDE};
use super::options::Meter;
use super::symmetry::Orbit;
use super::techniques::{Difficulty, Sheet};
use super::{Grid, Rules};
use crate::Error;
use crate::random::Random;
use arrayvec::ArrayVec;

/// The largest side at which a new puzzle loses every given that its unique solution does not need.
/// In a larger grid, deciding whether one given can be removed may take minutes of search.
const LARGEST_MINIMAL_SIDE: usize = 16;

/// The condition that a puzzle must still meet after a given is removed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Requirement {
    /// The puzzle has exactly one solution.
    Unique,
    /// Human techniques up to this difficulty solve the puzzle, which also proves that its solution
    /// is unique.
    NoHarderThan(Difficulty),
}

impl Requirement {
    /// Returns the requirement for a new puzzle that may be at most as hard as `ceiling`.
    ///
    /// If the ceiling is absent or allows search, the puzzle only has to stay unique. That is too
    /// slow to check above [`LARGEST_MINIMAL_SIDE`]. There, the limit is singles if there is no
    /// ceiling, and fish if the ceiling allows search.
    pub fn for_new_puzzle(rules: &Rules, ceiling: Option<Difficulty>) -> Self {
        match ceiling {
            None | Some(Difficulty::Search) if rules.side() <= LARGEST_MINIMAL_SIDE => Self::Unique,
            _ => Self::NoHarderThan(ceiling.unwrap_or(Difficulty::Singles).min(Difficulty::Fish)),
        }
    }
}

/// A puzzle with exactly one solution, from which givens are being removed.
pub(super) struct Draft<'a> {
    pub puzzle: Grid,
    rules: &'a Rules<'a>,
    /// A copy of `puzzle` in the form that the search engines use.
    board: Board,
    /// The pencil marks for rating the puzzle. They are allocated when a requirement first needs a
    /// rating.
    sheet: Option<Sheet>,
}

impl<'a> Draft<'a> {
    /// Starts from a `puzzle` that the caller knows to have exactly one solution.
    pub fn of(rules: &'a Rules, puzzle: &Grid) -> Result<Self, Error> {
        let mut board = Board::new(rules)?;
        board.load_grid(puzzle);
        Ok(Self { puzzle: *puzzle, rules, board, sheet: None })
    }

    /// Starts from any `puzzle`, and fails unless the puzzle has exactly one solution.
    pub fn of_unproved(rules: &'a Rules, puzzle: &Grid, meter: &mut Meter) -> Result<Self, Error> {
        rules.check_side(puzzle)?;
        let mut draft = Self::of(rules, puzzle)?;
        let solution = draft.board.solve_metered(2, false, meter).unique();
        let solution = solution.map_err(|error| rules.explain_failure(puzzle, error))?;
        draft.board.expect_near(&solution)?;
        Ok(draft)
    }

    /// Starts from a random full grid. Each cell gets its own random order of the digits, and the
    /// grid is the first solution that a search finds when it tries the digits in those orders.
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

    /// Tries to blank each of the `orbits` in turn. An orbit stays if the puzzle would fail the
    /// `requirement` without it, or would have fewer than `fewest_givens` givens.
    ///
    /// The count of givens assumes that the grid is full at the start. For any other puzzle, pass 0
    /// as `fewest_givens`.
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

    /// Blanks the cells of `orbit`, unless the puzzle would then fail the `requirement`. Returns
    /// true if the cells were blanked.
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

    /// Writes `digit`, or 0 for a blank, to both the puzzle and the board.
    fn set(&mut self, cell: usize, digit: u8) {
        self.puzzle.set(cell, digit);
        self.board.set(cell, self.puzzle.set_of(digit));
    }

    /// Returns true if human techniques up to `ceiling` solve the puzzle.
    fn is_no_harder_than(&mut self, ceiling: Difficulty) -> Result<bool, Error> {
        // The general engine decides much faster than a `Sheet` whether singles alone solve the
        // puzzle.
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

    /// Blanks the first of the `orbits` that still has givens and that can be removed without
    /// allowing a second solution. Does nothing if there is no such orbit.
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

    /// Returns true if the puzzle still has only one solution. `blanked` lists the cells that were
    /// just blanked, each with its old digit.
    ///
    /// A second solution would have to differ from the first in one of those cells, so this
    /// searches for another digit in each of them. It leaves those cells of the board changed, and
    /// the caller must set them again.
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
