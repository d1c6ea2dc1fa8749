//! Makes a puzzle of any [`Kind`], usually by blanking or changing the cells of a random full grid.
//!
//! Jigsaw puzzles are made in `jigsaw.rs`, which uses some of the methods here.

use super::backtracking::slower_than;
use super::kinds::Kind;
use super::specification::Specification;
use crate::Error;
use crate::problems::sudoku::validate::last_blanks_suffice;
use crate::random::Random;
use crate::sudoku::grid::MAX_CELLS;
use crate::sudoku::{Difficulty, Grid, Rules};
use arrayvec::ArrayVec;

/// The effort spent on a slow puzzle. We take the slowest of this many random puzzles, and then try
/// this many small changes to make it slower.
const TRIES: usize = 200;

type GridResult = Result<Grid, Error>;

/// The indexes of a grid's cells, in the order in which to try them.
type CellOrder = ArrayVec<u16, MAX_CELLS>;

/// Makes puzzles for one set of rules.
pub(super) struct Maker<'a, 'r> {
    pub rules: Rules<'r>,
    pub random: &'a mut Random,
    /// The user's options for the puzzles.
    pub asked: &'a Specification<'a>,
}

/// Returns a new grid in which each cell is `digit(index, old_digit)`.
#[inline(never)]
fn mapped(grid: &Grid, digit: &mut dyn FnMut(usize, u8) -> u8) -> Grid {
    let cells = grid.cells().iter().enumerate();
    Grid::from_digits(grid.side(), cells.map(|(cell, &old)| digit(cell, old)))
}

/// Returns a copy of `grid` with a blank in each cell whose index passes `is_blank`.
pub(super) fn blanked(grid: &Grid, is_blank: impl Fn(usize) -> bool) -> Grid {
    mapped(grid, &mut |cell, digit| if is_blank(cell) { 0 } else { digit })
}

#[inline(never)]
fn in_reading_order(grid: &Grid) -> CellOrder {
    (0..grid.cells().len()).map(|cell| cell as u16).collect()
}

impl Maker<'_, '_> {
    /// Makes one puzzle of the given kind.
    ///
    /// The kinds with clashing givens need boxes of at least 2×2. The slow kinds need the plain 9×9
    /// rules.
    pub fn make(&mut self, kind: Kind) -> GridResult {
        if kind == Kind::AsAsked {
            return self.asked.puzzle(&self.rules, self.random.bits());
        }
        let full = &self.full_grid()?;
        let (side, cells) = (full.side(), full.cells());
        let [box_rows, box_cols] = self.rules.box_shape().unwrap_or([1, 1]);
        let band_len = side * box_rows;
        let chosen = self.random.below(cells.len());
        let rules = &self.rules;
        let in_unit_of_chosen =
            |unit: usize| move |cell| rules.units_of(cell)[unit] == rules.units_of(chosen)[unit];
        // `corner` is the top left cell of the box that contains `chosen`. The cells to its right
        // and below it are in the same box.
        let corner = chosen / band_len * band_len + chosen % side / box_cols * box_cols;
        Ok(match kind {
            Kind::AsAsked | Kind::Full => *full,
            Kind::Empty => blanked(full, |_| true),
            Kind::FirstCellBlank => blanked(full, |cell| cell == 0),
            Kind::LastCellBlank => blanked(full, |cell| cell == cells.len() - 1),
            Kind::RowBlank => blanked(full, in_unit_of_chosen(0)),
            Kind::ColumnBlank => blanked(full, in_unit_of_chosen(1)),
            Kind::BoxBlank => blanked(full, in_unit_of_chosen(2)),
            Kind::DigitMissing => blanked(full, |cell| cells[cell] == cells[chosen]),
            Kind::LastBlanks => self.blank_while(*full, cells.len(), last_blanks_suffice),
            Kind::Easy => self.thinned(*full, Some(Difficulty::Singles))?,
            Kind::Minimal => self.minimal(*full)?,
            Kind::SlowForwards => self.slow()?,
            Kind::SlowBackwards => Grid::from_digits(9, self.slow()?.cells().iter().rev().copied()),
            Kind::FewGivens => {
                let givens = self.random.between(1, side);
                self.blank_while(*full, cells.len() - givens, |_, _| true)
            }
            Kind::Ambiguous => {
                let minimal = self.minimal(*full)?;
                self.blank_while(minimal, 1, |_, _| true)
            }
            Kind::RowClash => self.clashing(full, [corner, corner + side], 1),
            Kind::ColumnClash => self.clashing(full, [corner, corner + 1], 1),
            Kind::BoxClash => {
                // Swap the first row with a row from another band (row of boxes), which keeps all
                // rows and columns valid. That row must bring a different digit into the first box.
                let is_new = |digit| !cells[..box_cols].contains(digit);
                let mut others = (band_len..cells.len()).step_by(side);
                let other = others.find(|&start| cells[start..][..box_cols].iter().any(is_new));
                self.clashing(full, [0, other.unwrap_or(0)], side)
            }
            Kind::BareClash => {
                let twin = [corner + 1, corner + side, corner + side + 1][self.random.below(3)];
                mapped(full, &mut |cell, _| {
                    if cell == corner || cell == twin { cells[chosen] } else { 0 }
                })
            }
            Kind::NoCandidate => {
                // Keep only the rest of the chosen cell's row. Then put the one digit that this row
                // lacks in another cell of the same column.
                let mut puzzle =
                    blanked(full, |cell| cell == chosen || cell / side != chosen / side);
                puzzle.set((chosen + band_len) % cells.len(), cells[chosen]);
                puzzle
            }
            Kind::WrongGiven => self.with_wrong_given(full)?,
        })
    }

    /// Returns the indexes of all the cells, shuffled.
    pub fn in_random_order(&mut self, grid: &Grid) -> CellOrder {
        let mut cells = in_reading_order(grid);
        self.random.shuffle(&mut cells);
        cells
    }

    /// Tries the givens in a random order, and blanks up to `most` of them. A given is blanked only
    /// if the resulting puzzle passes `is_acceptable`.
    fn blank_while(
        &mut self,
        mut puzzle: Grid,
        mut most: usize,
        is_acceptable: fn(&Rules, &Grid) -> bool,
    ) -> Grid {
        for gone in self.in_random_order(&puzzle) {
            let thinner = blanked(&puzzle, |cell| cell == usize::from(gone));
            if most > 0 && thinner != puzzle && is_acceptable(&self.rules, &thinner) {
                puzzle = thinner;
                most -= 1;
            }
        }
        puzzle
    }

    /// Calls [`without_spare_givens`](Self::without_spare_givens) with the cells in a random order.
    fn thinned(&mut self, puzzle: Grid, ceiling: Option<Difficulty>) -> GridResult {
        let order = self.in_random_order(&puzzle);
        self.without_spare_givens(&puzzle, &order, ceiling)
    }

    /// Tries the cells in `order`, and blanks each one if the puzzle still has exactly one solution
    /// and is no harder than `ceiling`.
    pub fn without_spare_givens(
        &self,
        puzzle: &Grid,
        order: &[u16],
        ceiling: Option<Difficulty>,
    ) -> GridResult {
        self.rules.blank_spare_givens(puzzle, order, ceiling, &self.asked.options)
    }

    pub fn full_grid(&mut self) -> GridResult {
        self.rules.full_grid(self.random, &self.asked.options)
    }

    /// Blanks as many givens as possible while the solution stays unique.
    ///
    /// Grids larger than 9×9 are kept easy enough for the technique of locked candidates. A truly
    /// minimal 16×16 puzzle can take minutes with dancing links (Algorithm X), and the judges
    /// accept programs that use that algorithm.
    fn minimal(&mut self, full: Grid) -> GridResult {
        self.thinned(full, (full.side() > 9).then_some(Difficulty::LockedCandidates))
    }

    /// Makes givens clash by swapping the `len` cells from `first` with the `len` cells from
    /// `second`.
    ///
    /// It may then blank a few cells that are not part of a clash. A solver that never checks the
    /// givens can fill those cells, and so wrongly reports a solution.
    fn clashing(&mut self, full: &Grid, [first, second]: [usize; 2], len: usize) -> Grid {
        let mut swapped = *full;
        for offset in 0..len {
            swapped.set(first + offset, full.cells()[second + offset]);
            swapped.set(second + offset, full.cells()[first + offset]);
        }
        let order = self.in_random_order(full).into_iter().map(usize::from);
        let harmless = order.filter(|&cell| self.rules.twin_of(&swapped, cell).is_none());
        let mut puzzle = swapped;
        harmless
            .take(self.random.below(3) * full.side().isqrt())
            .for_each(|cell| puzzle.set(cell, 0));
        puzzle
    }

    /// Makes a minimal puzzle, and adds one given that differs from the solution but clashes with
    /// no other given. If there is no such given, it returns the minimal puzzle unchanged.
    fn with_wrong_given(&mut self, full: &Grid) -> GridResult {
        let minimal = self.minimal(*full)?;
        let order = self.in_random_order(full).into_iter().map(usize::from);
        let mut wrong_ones = order.filter(|&cell| minimal.cells()[cell] == 0).flat_map(|cell| {
            let digits = (1..=full.side() as u8).filter(move |&digit| digit != full.cells()[cell]);
            digits.map(move |digit| {
                mapped(&minimal, &mut |at, old| if at == cell { digit } else { old })
            })
        });
        Ok(wrong_ones.find(|puzzle| self.rules.check_givens(puzzle).is_ok()).unwrap_or(minimal))
    }

    /// Makes a 9×9 puzzle that is slow for backtracking in reading order.
    ///
    /// Backtracking notices a wrong guess only when the givens contradict it, so we keep the givens
    /// as near the bottom as possible. We also renumber the digits so that the solution's first row
    /// is `987654321`. Backtracking then tries the right digits last.
    fn slow(&mut self) -> GridResult {
        let blank = Grid::blank(9);
        let mut slowest = blank;
        let mut solution = blank;
        let mut record = 0;
        for attempt in 0..2 * TRIES {
            let mut full = solution;
            let mut puzzle = slowest;
            let mut order = in_reading_order(&blank);
            if attempt < TRIES {
                full = self.full_grid()?;
                puzzle = full;
            } else {
                // Add a few givens below the first row. That may allow us to remove givens that are
                // nearer the top.
                for _ in 0..self.random.between(1, 4) {
                    let cell = self.random.between(9, 80);
                    puzzle.set(cell, full.cells()[cell]);
                }
                let where_blank_is = |blank| {
                    (0..81).filter(move |&cell| (slowest.cells()[usize::from(cell)] == 0) == blank)
                };
                order = where_blank_is(false).chain(where_blank_is(true)).collect();
            }
            puzzle = self.without_spare_givens(&puzzle, &order, None)?;
            if puzzle != slowest
                && let Some(slowness) = slower_than(record, &puzzle, self.random)
            {
                slowest = puzzle;
                solution = full;
                record = slowness;
            }
        }
        let column_of = |digit| solution.cells()[..9].iter().position(|&other| other == digit);
        Ok(mapped(&slowest, &mut |_, digit| column_of(digit).map_or(0, |col| 9 - col as u8)))
    }
}
