//! Solves one 9×9 board at a time, by applying [`super::rules`] to all nine boxes at once.
//!
//! A board is nine vectors of 16 lanes (16-bit elements). Each lane holds the candidates of one
//! cell, one bit for each digit. Vector `3 * i + j` holds the cell at row `i`, column `j` of every
//! box:
//!
//! ```text
//!     lane   0  1  2  3 │ 4  5  6  7 │ 8  9 10 11 │ 12 13 14 15
//!     box    0  1  2  - │ 3  4  5  - │ 6  7  8  - │  -  -  -  -
//! ```
//!
//! Each group of four lanes, called a quad, holds one band: three boxes side by side. A shuffle
//! inside the quads therefore reaches the other boxes of a band. A shuffle of whole quads reaches
//! the other boxes of a stack: three boxes above each other. Unused lanes are zero.
//!
//! A triad is three cells of a box that share a row or a column. A board is *settled* when the
//! rules can remove no more candidates from it.

use super::ALL;
use super::both_branches::guess_side_by_side;
use super::rules::*;
use super::stall::StallCounter;
use crate::Error;
use crate::simd::*;
use crate::sudoku::options::{Meter, Outcome};
use crate::sudoku::sets::*;
use arrayvec::ArrayVec;

/// Every digit in the lanes that hold a box, and none in the unused lanes.
pub(super) const BOX_LANES: [u16; 16] =
    [ALL, ALL, ALL, 0, ALL, ALL, ALL, 0, ALL, ALL, ALL, 0, 0, 0, 0, 0];
/// The shuffle order that moves the next box of the band or stack into each box's lane.
pub(super) const NEXT: i32 = order([1, 2, 0, 3]);
/// The shuffle order that moves the previous box of the band or stack into each box's lane.
pub(super) const PREVIOUS: i32 = order([2, 0, 1, 3]);

/// For each cell, its position in a board: `16 * vector + lane`.
const SLOTS: [u8; 81] = {
    let mut slots = [0; 81];
    let mut cell = 0;
    while cell < 81 {
        let (row, col) = (cell / 9, cell % 9);
        slots[cell] = (16 * (row % 3 * 3 + col % 3) + row / 3 * 4 + col / 3) as u8;
        cell += 1;
    }
    slots
};

/// A board that holds each cell's number in place of its candidates. Unused lanes hold 0, like cell
/// 0. That does no harm, because a real board has no candidates in those lanes.
pub(super) const CELL_NUMBERS: NineBoard = {
    let mut numbers = [[0; 16]; 9];
    let mut cell = 0;
    while cell < 81 {
        numbers[SLOTS[cell] as usize / 16][SLOTS[cell] as usize % 16] = cell as u16;
        cell += 1;
    }
    NineBoard(numbers)
};

/// For each lane, the number of the top left cell of its box.
const CORNERS: [u16; 16] = CELL_NUMBERS.0[0];

/// A board that needs a guess when at most this many cells are unsolved tends to have several
/// solutions. The search then guesses in several cells at once, until it first backtracks or makes
/// an ordinary guess.
const FEW_OPEN_CELLS: u16 = 50;

/// The candidates of the 81 cells, laid out as the diagram at the top of this file shows.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(in crate::sudoku) struct NineBoard([[u16; 16]; 9]);

impl NineBoard {
    /// This board has no givens: all nine digits are candidates in every cell.
    pub const BLANK: Self = Self([BOX_LANES; 9]);

    /// Counts up to `limit` solutions with the search in this file, which does not allocate. Unlike
    /// [`Self::count`], it never hands a long count to the engines that search many boards at once.
    pub fn count_alone(&self, limit: u64, meter: &mut Meter) -> Outcome<Self> {
        let mut outcome = Outcome::default();
        if let Err(error) = dispatch!(simd => search(simd, self, limit, meter, &mut outcome)) {
            outcome.solution = Err(error);
        }
        outcome
    }

    #[inline(always)]
    pub(super) fn load<S: Vectors>(&self, simd: S) -> BoxCells<Sets<S>> {
        let mut cells = [splat(simd, 0); 9];
        for (cell, sets) in cells.iter_mut().zip(&self.0) {
            *cell = Sets::load_array_ref(simd, sets);
        }
        cells
    }

    #[inline(always)]
    pub(super) fn store<S: Vectors>(cells: &BoxCells<Sets<S>>) -> Self {
        let mut board = Self([[0; 16]; 9]);
        for (cell, sets) in cells.iter().zip(&mut board.0) {
            cell.store_array(sets);
        }
        board
    }

    /// Builds a board from the candidates of its cells, row by row.
    #[inline]
    pub fn from_sets(sets: impl IntoIterator<Item = u16>) -> Self {
        let mut board = Self::BLANK;
        for (cell, digits) in sets.into_iter().enumerate() {
            board.set(cell, digits);
        }
        board
    }

    /// Returns the candidates of each cell, row by row.
    pub fn sets(&self) -> impl Iterator<Item = u16> {
        (0..81).map(|cell| self.get(cell))
    }

    pub fn to_sets(self) -> [u16; 81] {
        std::array::from_fn(|cell| self.get(cell))
    }

    pub fn with(mut self, cell: usize, digits: u16) -> Self {
        self.set(cell, digits);
        self
    }

    #[inline(always)]
    pub fn get(&self, cell: usize) -> u16 {
        self.0.as_flattened()[usize::from(SLOTS[cell])]
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, digits: u16) {
        self.0.as_flattened_mut()[usize::from(SLOTS[cell])] = digits;
    }

    /// Removes candidates by applying the rules until nothing changes, without guessing. Returns
    /// false if that finds a contradiction.
    pub fn settle(&mut self) -> bool {
        dispatch!(simd => {
            let mut cells = self.load(simd);
            let alive = propagate(simd, &mut cells);
            *self = Self::store(&cells);
            alive
        })
    }

    /// Returns the first cell, row by row, that has more than one candidate.
    pub fn first_open_cell(&self) -> Option<usize> {
        let first = dispatch!(simd => {
            let mut first = splat(simd, u16::MAX);
            for (cell, numbers) in self.load(simd).into_iter().zip(CELL_NUMBERS.load(simd)) {
                first = first.min(numbers | where_empty(without_lowest(cell)));
            }
            first.reduce_min()
        });
        (first != u16::MAX).then_some(first.into())
    }
}

#[inline(always)]
fn along_band<V: Lanes, const ORDER: i32>([a, b, c]: Three<V>) -> Three<V> {
    [
        a.shuffle_in_triples::<ORDER>(),
        b.shuffle_in_triples::<ORDER>(),
        c.shuffle_in_triples::<ORDER>(),
    ]
}

#[inline(always)]
fn along_stack<V: Lanes, const ORDER: i32>([a, b, c]: Three<V>) -> Three<V> {
    [a.shuffle_quads::<ORDER>(), b.shuffle_quads::<ORDER>(), c.shuffle_quads::<ORDER>()]
}

/// Returns three sets of triads: `own`, then the triads of the next box, then those of the previous
/// box, all moved into each box's own lane. The neighbours' `across` triads come from the band, and
/// their `down` triads from the stack.
#[inline(always)]
pub(super) fn around<V: Lanes>(own: &Triads<V>) -> [Triads<V>; 3] {
    [
        *own,
        Triads {
            across: along_band::<V, NEXT>(own.across),
            down: along_stack::<V, NEXT>(own.down),
        },
        Triads {
            across: along_band::<V, PREVIOUS>(own.across),
            down: along_stack::<V, PREVIOUS>(own.down),
        },
    ]
}

/// The result of applying the rules once.
pub(super) struct Pass<V> {
    /// Nonzero in the lane of a box where a cell has no candidate, or a digit has no possible cell.
    pub contradictions: V,
    /// The sum of the triads with which the pass restricted the cells. Sets of candidates only
    /// shrink, so if the cells' new triads have the same sum, the board is settled.
    pub triad_sum: V,
}

/// Applies the rules once to `cells`. `own` must be the triads of those cells, from [`summarise`].
/// A vector of 32 lanes holds two boards.
#[inline(always)]
pub(super) fn apply_rules<V: Lanes>(
    simd: V::Backend,
    cells: &mut BoxCells<V>,
    own: &Triads<V>,
) -> Pass<V> {
    let all = V::repeat_sixteen(simd, &BOX_LANES);
    let triads = keep_matchable(&around(own));
    let digits_without_place = !(union(triads.across) & union(triads.down));
    let triad_sum = triads.sum();
    restrict(cells, &triads);
    let mut least = cells[0];
    for &cell in &cells[1..] {
        least = least.smaller(cell);
    }
    let empty_cells = (all & 1).reduced_by(least);
    Pass { contradictions: digits_without_place & all | empty_cells, triad_sum }
}

/// Applies the rules until nothing changes. Returns false if that finds a contradiction.
#[inline(always)]
fn propagate<S: Vectors>(simd: S, cells: &mut BoxCells<Sets<S>>) -> bool {
    let mut own = summarise(cells).0;
    loop {
        let pass = apply_rules(simd, cells, &own);
        if any(pass.contradictions) {
            return false;
        }
        own = summarise(cells).0;
        if own.sum().simd_eq(pass.triad_sum).all_true() {
            return true;
        }
    }
}

/// Finds the best cell with two candidates in each box. Returns the keys of those cells, of which
/// the largest is the best (see [`cell_of_key`]), and the [counts of solved cells](count_solved).
#[inline(always)]
pub(super) fn rank_pairs<V: Lanes>(simd: V::Backend, cells: &BoxCells<V>) -> (V, Triads<V>) {
    let mut pairs = *cells;
    let mut is_solved = *cells;
    for at in 0..9 {
        let own = count_candidates(cells[at]);
        (pairs[at], is_solved[at]) = (own.is_pair, own.is_solved);
    }
    let solved = count_solved(&is_solved);
    let corners = V::repeat_sixteen(simd, &CORNERS);
    let lines = line_keys(&around(&solved), [corners, corners.filled(0)]);
    (finish_key(best_pair(&pairs, &solved, &lines)), solved)
}

/// Returns the cell to guess in, or `None` if the board is solved.
#[inline(always)]
fn pick_cell<S: Vectors>(simd: S, cells: &BoxCells<Sets<S>>) -> Option<usize> {
    let (keys, solved) = rank_pairs(simd, cells);
    if let Some(cell) = cell_of_key(keys.reduce_max()) {
        return Some(cell);
    }
    let [top, middle, bottom] = solved.across;
    let is_solved = !any(top + middle + bottom + 9);
    if is_solved { None } else { narrowest_open_cell(NineBoard::store(cells).sets()) }
}

#[inline(always)]
fn count_open_cells<S: Vectors>(simd: S, cells: &BoxCells<Sets<S>>) -> u16 {
    let mut open = splat(simd, 9);
    for &cell in cells {
        open += where_empty(without_lowest(cell));
    }
    open.reduce_sum()
}

/// Chooses cells that have two candidates each and no candidate in common, so that a guess in one
/// of them has little effect on the rest. Writes their numbers to the start of `chosen`, and
/// returns how many there are.
#[inline(always)]
fn unrelated_pairs<S: Vectors>(simd: S, cells: &BoxCells<Sets<S>>, chosen: &mut [u8; 9]) -> usize {
    // Each box offers one cell with two candidates. The low five bits of its key are the cell's
    // number minus that of the box's top left cell, and the bits above them are its candidates.
    let mut keys = splat(simd, 0);
    for (at, &cell) in cells.iter().enumerate() {
        let is_pair = only_singles(without_lowest(cell));
        keys = keys.larger((cell << 5 | CELL_NUMBERS.0[at][0]).where_positive(is_pair));
    }
    let keys = keys.to_array();
    let mut len = 0;
    let mut used = 0;
    // Visit the boxes diagonal by diagonal, because boxes on a diagonal share no row or column.
    for lane in [0, 5, 10, 1, 6, 8, 2, 4, 9] {
        let digits = keys[lane] >> 5;
        let is_unrelated = (digits != 0) & (digits & used == 0);
        chosen[len] = (CORNERS[lane] + keys[lane] % 32) as u8;
        len += usize::from(is_unrelated);
        used |= if is_unrelated { digits } else { 0 };
    }
    len
}

/// Guesses that `cell` has its lowest candidate, and updates `cells` to match. Returns the other
/// branch: the board in which the cell keeps only its other candidates.
///
/// This works on whole vectors, because loading a vector just after a store to one of its lanes
/// would stall the CPU.
#[inline(always)]
fn branch<S: Vectors>(simd: S, cells: &mut BoxCells<Sets<S>>, cell: usize) -> NineBoard {
    let mut other = *cells;
    for (at, numbers) in CELL_NUMBERS.load(simd).into_iter().enumerate() {
        let chosen = numbers.where_equal(splat(simd, cell as u16));
        // `chosen` is -1 in the lane of `cell` and 0 elsewhere, and `x & (x - 1)` clears the lowest
        // bit of `x`. So only that cell loses its lowest candidate.
        other[at] &= cells[at] + chosen;
        cells[at] ^= other[at] & chosen;
    }
    NineBoard::store(&other)
}

/// The stack of branches that the search has yet to try. Each guess decides a cell, so there are at
/// most 81. The extra entry is for the current board, which is sometimes pushed too.
pub(super) type Untried = ArrayVec<NineBoard, 82>;

/// Removes the boards at the top of `untried` that the general engine proves to have no solution.
/// The search calls this when it has made many guesses without finding a solution.
#[cold]
fn drop_unsolvable(
    untried: &mut Untried,
    stall_counter: &mut StallCounter,
    meter: &mut Meter,
) -> Result<(), Error> {
    // `guess_side_by_side`, which only some CPUs use, settles boards before it pushes them.
    // Settling all boards here makes the following work the same on every CPU, so that a budget of
    // guesses is either enough on all CPUs or on none.
    untried.retain(NineBoard::settle);
    let mut boards = untried.iter().rev().map(|board| board.to_sets());
    let unsolvable = stall_counter.count_unsolvable(&mut boards, meter)?;
    untried.truncate(untried.len() - unsolvable);
    Ok(())
}

/// Searches depth first from `root`, and records up to `limit` solutions in `outcome`. Fails if the
/// budget in `meter` runs out or the search is cancelled.
#[inline(always)]
fn search<S: Vectors>(
    simd: S,
    root: &NineBoard,
    limit: u64,
    meter: &mut Meter,
    outcome: &mut Outcome<NineBoard>,
) -> Result<(), Error> {
    let mut untried = Untried::new();
    let mut cells = root.load(simd);
    let mut stall_counter = StallCounter::default();
    let mut may_guess_several = true;
    loop {
        if propagate(simd, &mut cells) {
            let open = if may_guess_several { count_open_cells(simd, &cells) } else { 81 };
            let mut chosen = [0; 9];
            if (1..=FEW_OPEN_CELLS).contains(&open)
                && let len @ 1.. = unrelated_pairs(simd, &cells, &mut chosen)
            {
                meter.spend_many(len as u64)?;
                for &cell in &chosen[..len] {
                    untried.push(branch(simd, &mut cells, cell.into()));
                }
                continue;
            }
            if open > 0
                && let Some(cell) = pick_cell(simd, &cells)
            {
                may_guess_several = false;
                let is_stalled = if simd.has_wide_lanes() {
                    guess_side_by_side(simd, cells, cell, &mut untried, &mut stall_counter, meter)?
                } else {
                    meter.spend()?;
                    untried.push(branch(simd, &mut cells, cell));
                    if !stall_counter.count_guess() {
                        continue;
                    }
                    untried.push(NineBoard::store(&cells));
                    true
                };
                if is_stalled {
                    drop_unsolvable(&mut untried, &mut stall_counter, meter)?;
                }
            } else {
                let board = NineBoard::store(&cells);
                outcome.record(|| board);
                stall_counter = StallCounter::default();
                if outcome.count == limit {
                    return Ok(());
                }
            }
        }
        may_guess_several = false;
        let Some(board) = untried.pop() else { return Ok(()) };
        cells = board.load(simd);
    }
}
