//! The inference, without a branch or a table.
//!
//! A triad is three cells of a box that share a row (`across`) or a column (`down`):
//!
//! ```text
//!     cells[0] cells[1] cells[2]   → across[0]
//!     cells[3] cells[4] cells[5]   → across[1]
//!     cells[6] cells[7] cells[8]   → across[2]
//!        ↓        ↓        ↓
//!     down[0]  down[1]  down[2]
//! ```
//!
//! Boxes see each other through their triads only. [`summarise`], [`keep_matchable`] and
//! [`restrict`] together apply naked singles, hidden singles and both kinds of locked candidates.

use crate::simd::*;
use crate::sudoku::sets::*;

pub(super) type BoxCells<S> = [Sets<S>; 9];
pub(super) type Three<S> = [Sets<S>; 3];

/// A value for each triad of a box.
#[derive(Clone, Copy)]
pub(super) struct Triads<S: Simd> {
    pub across: Three<S>,
    pub down: Three<S>,
}

impl<S: Simd> Triads<S> {
    #[inline(always)]
    pub fn sum(&self) -> Sets<S> {
        let [a, b, c] = add(self.across, self.down);
        a + b + c
    }
}

/// Folds the cells of each triad with an operator.
macro_rules! per_triad {
    ($c:expr, $op:tt) => {{
        let c = &$c;
        Triads {
            across: [c[0] $op c[1] $op c[2], c[3] $op c[4] $op c[5], c[6] $op c[7] $op c[8]],
            down: [c[0] $op c[3] $op c[6], c[1] $op c[4] $op c[7], c[2] $op c[5] $op c[8]],
        }
    }};
}

/// The digits that each triad can hold. A digit placed in one triad is out of the parallel two.
#[inline(always)]
pub(super) fn summarise<S: Simd>(cells: &BoxCells<S>) -> Triads<S> {
    let mut placed = *cells;
    for cell in &mut placed {
        *cell = only_singles(*cell);
    }
    let (possible, placed) = (per_triad!(cells, |), per_triad!(placed, |));
    Triads {
        across: not_placed_elsewhere(possible.across, placed.across),
        down: not_placed_elsewhere(possible.down, placed.down),
    }
}

#[inline(always)]
fn not_placed_elsewhere<S: Simd>(possible: Three<S>, [a, b, c]: Three<S>) -> Three<S> {
    [possible[0] & !(b | c), possible[1] & !(a | c), possible[2] & !(a | b)]
}

/// Three boxes in line give a digit one line each. So it stays in a triad of `own` only if the
/// other two boxes can share the other two lines between them.
#[inline(always)]
pub(super) fn keep_matchable<S: Simd>(own: Three<S>, a: Three<S>, b: Three<S>) -> Three<S> {
    [
        own[0] & ((a[1] & b[2]) | (a[2] & b[1])),
        own[1] & ((a[0] & b[2]) | (a[2] & b[0])),
        own[2] & ((a[0] & b[1]) | (a[1] & b[0])),
    ]
}

#[inline(always)]
pub(super) fn union<S: Simd>([a, b, c]: Three<S>) -> Sets<S> {
    a | b | c
}

#[inline(always)]
fn in_several<S: Simd>([a, b, c]: Three<S>) -> Sets<S> {
    (a & b) | (c & (a | b))
}

/// Keeps in each cell what both its triads allow. A digit with one triad left each way is placed
/// where the two cross.
#[inline(always)]
pub(super) fn restrict<S: Vectors>(cells: &mut BoxCells<S>, triads: &Triads<S>) {
    let pinned = !(in_several(triads.across) | in_several(triads.down));
    for (at, cell) in cells.iter_mut().enumerate() {
        let allowed = *cell & triads.across[at / 3] & triads.down[at % 3];
        *cell = allowed & !pinned.simd.where_positive(allowed & pinned, !pinned);
    }
}

/// What choosing a guess needs to know of a box.
#[derive(Clone, Copy)]
pub(super) struct Survey<S: Simd> {
    /// Nonzero for a cell with exactly two digits.
    pub pairs: BoxCells<S>,
    /// Minus the number of solved cells in each triad.
    pub solved: Triads<S>,
    /// Nonzero if a cell has three or more digits.
    pub wide: Sets<S>,
}

#[inline(always)]
pub(super) fn survey<S: Simd>(cells: &BoxCells<S>) -> Survey<S> {
    let (mut pairs, mut solved, mut wide) = (*cells, *cells, splat(cells[0].simd, 0));
    for at in 0..9 {
        let rest = without_lowest(cells[at]);
        solved[at] = where_empty(rest);
        pairs[at] = only_singles(rest);
        wide |= rest ^ pairs[at];
    }
    Survey { pairs, solved: per_triad!(solved, +), wide }
}

/// The cell that a key from [`best_pair`] names, once the corner of its box has been added.
#[inline(always)]
pub(super) fn cell_of_key(key: u16) -> Option<usize> {
    (key >> 7 != 0).then_some(usize::from(key & 0x7f))
}

#[inline(always)]
pub(super) fn add<S: Simd>(a: Three<S>, b: Three<S>) -> Three<S> {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

/// The key of the two-digit cell with the most unsolved peers, or zero if the box has none.
///
/// `outside` is the sum of [`Survey::solved`] over the other boxes in line. The cell in row `i`
/// and column `j` of the box is named `9 * i + j`.
#[inline(always)]
pub(super) fn best_pair<S: Vectors>(own: &Survey<S>, outside: &Triads<S>) -> Sets<S> {
    let [a, b, c] = own.solved.across;
    let open_peers = a + b + c + 21;
    let mut best = splat(a.simd, 0);
    for i in 0..3 {
        let row_key = ((open_peers + outside.across[i]) << 7) + 9 * i as u16;
        for j in 0..3 {
            let column_key = (outside.down[j] << 7) + j as u16;
            best = larger(best, a.simd.where_positive(own.pairs[3 * i + j], row_key + column_key));
        }
    }
    best
}

/// Without a two-digit cell: the first open cell with the fewest digits, if any is open.
pub(super) fn narrowest_open_cell(sets: impl Iterator<Item = u16>) -> Option<usize> {
    let mut narrowest = (u32::MAX, None);
    for (cell, digits) in sets.enumerate().filter(|&(_, digits)| has_several(digits)) {
        narrowest = narrowest.min((digits.count_ones(), Some(cell)));
        if narrowest.0 <= 3 {
            break;
        }
    }
    narrowest.1
}
