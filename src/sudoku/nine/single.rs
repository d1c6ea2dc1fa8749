//! One board at a time, with its nine boxes side by side in the lanes.
//!
//! Vector `3 * i + j` holds the cell at row `i`, column `j` of every box:
//!
//! ```text
//!     lane   0  1  2  3 │ 4  5  6  7 │ 8  9 10 11 │ 12 13 14 15
//!     box    0  1  2  - │ 3  4  5  - │ 6  7  8  - │  -  -  -  -
//! ```
//!
//! The other boxes of a band are a shuffle inside the quads away, those of a stack a shuffle of
//! the quads. Unused lanes are zero.

use super::ALL;
use super::both_branches::guess_side_by_side;
use super::doubt::Doubt;
use super::rules::*;
use crate::Error;
use crate::simd::*;
use crate::sudoku::options::{Meter, Outcome};
use crate::sudoku::sets::*;
use arrayvec::ArrayVec;

/// Every digit in the lanes that hold a box, and none in the unused lanes.
pub(super) const BOX_LANES: [u16; 16] =
    [ALL, ALL, ALL, 0, ALL, ALL, ALL, 0, ALL, ALL, ALL, 0, 0, 0, 0, 0];
/// These orders move a neighbouring box of the band or stack into each box's lane.
pub(super) const NEXT: i32 = order([1, 2, 0, 3]);
pub(super) const PREVIOUS: i32 = order([2, 0, 1, 3]);

/// Where each cell lies in the flattened vectors.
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

/// The cell in each lane of each vector. Unused lanes hold no digits, so their 0 does no harm.
pub(super) const CELL_NUMBERS: NineBoard = {
    let mut numbers = [[0; 16]; 9];
    let mut cell = 0;
    while cell < 81 {
        numbers[SLOTS[cell] as usize / 16][SLOTS[cell] as usize % 16] = cell as u16;
        cell += 1;
    }
    NineBoard(numbers)
};

/// The top left cell of the box in each lane.
const CORNERS: [u16; 16] = CELL_NUMBERS.0[0];

/// A board that gets stuck with at most so many open cells tends to have several solutions. Until
/// it backtracks, a search then guesses in several cells at once.
const ENDGAME: u16 = 50;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(in crate::sudoku) struct NineBoard([[u16; 16]; 9]);

impl NineBoard {
    /// This board has no givens: all nine digits are candidates in every cell.
    pub const BLANK: Self = Self([BOX_LANES; 9]);

    /// Counts without the lanes, and so without allocating.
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

    #[inline]
    pub fn from_sets(sets: impl IntoIterator<Item = u16>) -> Self {
        let mut board = Self::BLANK;
        for (cell, digits) in sets.into_iter().enumerate() {
            board.set(cell, digits);
        }
        board
    }

    /// The digits that each cell can still take, row by row.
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

    /// Removes digits that no solution has, without guessing. False on a contradiction.
    pub fn settle(&mut self) -> bool {
        dispatch!(simd => {
            let mut cells = self.load(simd);
            let alive = propagate(simd, &mut cells);
            *self = Self::store(&cells);
            alive
        })
    }

    /// The first cell, row by row, that has several digits left.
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

/// A box's triads, and those of the two other boxes in line, moved into its own lane.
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

/// What one pass of the rules has shown.
pub(super) struct Pass<V> {
    /// Nonzero in a box that has a cell without digits, or a digit without a place.
    pub contradictions: V,
    /// The sum of the triads that the pass went by. Sets only shrink, so if the triads of the cells
    /// have the same sum afterwards, nothing has changed.
    pub triad_sum: V,
}

/// Applies the rules once to the `cells`, whose triads are `own`. Each 16 lanes hold a board.
#[inline(always)]
pub(super) fn apply_rules<V: Lanes>(
    simd: V::Backend,
    cells: &mut BoxCells<V>,
    own: &Triads<V>,
) -> Pass<V> {
    let all = V::repeat_sixteen(simd, &BOX_LANES);
    let triads = keep_matchable(&around(own));
    let homeless_digits = !(union(triads.across) & union(triads.down));
    let triad_sum = triads.sum();
    restrict(cells, &triads);
    let mut least = cells[0];
    for &cell in &cells[1..] {
        least = least.smaller(cell);
    }
    let empty_cells = (all & 1).reduced_by(least);
    Pass { contradictions: homeless_digits & all | empty_cells, triad_sum }
}

/// Applies the rules until nothing changes. False on a contradiction.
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

/// The key of each box's best two-digit cell, and the [counts](count_solved) of its solved cells.
#[inline(always)]
pub(super) fn rank_pairs<V: Lanes>(simd: V::Backend, cells: &BoxCells<V>) -> (V, Triads<V>) {
    let (mut pairs, mut is_solved) = (*cells, *cells);
    for at in 0..9 {
        let own = survey(cells[at]);
        (pairs[at], is_solved[at]) = (own.is_pair, own.is_solved);
    }
    let (solved, corners) = (count_solved(&is_solved), V::repeat_sixteen(simd, &CORNERS));
    let lines = line_keys(&around(&solved), [corners, corners.filled(0)]);
    (finish_key(best_pair(&pairs, &solved, &lines)), solved)
}

/// The cell to guess in, or `None` if the board is solved.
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

/// Two-digit cells that have no digit in common, so that a guess in one says little about the
/// others. Returns how many it has put in `chosen`.
#[inline(always)]
fn unrelated_pairs<S: Vectors>(simd: S, cells: &BoxCells<Sets<S>>, chosen: &mut [u8; 9]) -> usize {
    // For each box, the digits of a pair, and five bits for its distance from the corner.
    let mut keys = splat(simd, 0);
    for (at, &cell) in cells.iter().enumerate() {
        let is_pair = only_singles(without_lowest(cell));
        keys = keys.larger((cell << 5 | CELL_NUMBERS.0[at][0]).where_positive(is_pair));
    }
    let (keys, mut len, mut used) = (keys.to_array(), 0, 0);
    // Along the diagonals, where boxes are not in line.
    for lane in [0, 5, 10, 1, 6, 8, 2, 4, 9] {
        let digits = keys[lane] >> 5;
        let is_unrelated = (digits != 0) & (digits & used == 0);
        chosen[len] = (CORNERS[lane] + keys[lane] % 32) as u8;
        len += usize::from(is_unrelated);
        used |= if is_unrelated { digits } else { 0 };
    }
    len
}

/// Leaves `cell` its lowest digit, and returns the board where it has the others.
///
/// This stays in the vectors: loading one just after a store to a single lane would stall.
#[inline(always)]
fn branch<S: Vectors>(simd: S, cells: &mut BoxCells<Sets<S>>, cell: usize) -> NineBoard {
    let mut other = *cells;
    for (at, numbers) in CELL_NUMBERS.load(simd).into_iter().enumerate() {
        let chosen = numbers.where_equal(splat(simd, cell as u16));
        // Adding all ones subtracts one, which clears the lowest digit of the chosen lane only.
        other[at] &= cells[at] + chosen;
        cells[at] ^= other[at] & chosen;
    }
    NineBoard::store(&other)
}

/// Each guess decides a cell, so no path has more than 81. The last is the board in hand.
pub(super) type Untried = ArrayVec<NineBoard, 82>;

#[cold]
fn drop_hopeless(untried: &mut Untried, doubt: &mut Doubt, meter: &mut Meter) -> Result<(), Error> {
    // A search side by side has settled its boards already. Settling them here makes the work that
    // follows, and so what a budget allows, the same on every CPU.
    untried.retain(NineBoard::settle);
    let boards = untried.iter().rev().map(|board| board.to_sets());
    let hopeless = doubt.count_hopeless(&mut { boards }, meter)?;
    untried.truncate(untried.len() - hopeless);
    Ok(())
}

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
    let mut doubt = Doubt::default();
    let mut is_bold = true;
    loop {
        if propagate(simd, &mut cells) {
            let open = if is_bold { count_open_cells(simd, &cells) } else { 81 };
            let mut chosen = [0; 9];
            if (1..=ENDGAME).contains(&open)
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
                is_bold = false;
                let is_in_doubt = if simd.has_wide_lanes() {
                    guess_side_by_side(simd, cells, cell, &mut untried, &mut doubt, meter)?
                } else {
                    meter.spend()?;
                    untried.push(branch(simd, &mut cells, cell));
                    if !doubt.grows() {
                        continue;
                    }
                    untried.push(NineBoard::store(&cells));
                    true
                };
                if is_in_doubt {
                    drop_hopeless(&mut untried, &mut doubt, meter)?;
                }
            } else {
                let board = NineBoard::store(&cells);
                outcome.record(|| board);
                doubt = Doubt::default();
                if outcome.count == limit {
                    return Ok(());
                }
            }
        }
        is_bold = false;
        let Some(board) = untried.pop() else { return Ok(()) };
        cells = board.load(simd);
    }
}
