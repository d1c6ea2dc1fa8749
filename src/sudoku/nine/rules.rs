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

pub(super) type BoxCells<V> = [V; 9];
pub(super) type Three<V> = [V; 3];

/// A value for each triad of a box.
#[derive(Clone, Copy)]
pub(super) struct Triads<V: Lanes> {
    pub across: Three<V>,
    pub down: Three<V>,
}

impl<V: Lanes> Triads<V> {
    #[inline(always)]
    pub fn sum(&self) -> V {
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
pub(super) use per_triad;

/// The digits that each triad can hold, and those that are placed in the box. A digit placed in one
/// triad is out of the parallel two.
#[inline(always)]
pub(super) fn summarise<V: Lanes>(cells: &BoxCells<V>) -> (Triads<V>, V) {
    let mut placed = *cells;
    for cell in &mut placed {
        *cell = only_singles(*cell);
    }
    let (possible, placed) = (per_triad!(cells, |), per_triad!(placed, |));
    let triads = Triads {
        across: not_placed_elsewhere(possible.across, placed.across),
        down: not_placed_elsewhere(possible.down, placed.down),
    };
    (triads, union(placed.across))
}

#[inline(always)]
fn not_placed_elsewhere<V: Lanes>(possible: Three<V>, [a, b, c]: Three<V>) -> Three<V> {
    [possible[0] & !(b | c), possible[1] & !(a | c), possible[2] & !(a | b)]
}

/// Three boxes in line give a digit one line each. So it stays in a triad of `own` only if the
/// other two boxes can share the other two lines between them.
#[inline(always)]
pub(super) fn keep_matchable<V: Lanes>([own, a, b]: &[Triads<V>; 3]) -> Triads<V> {
    Triads {
        across: matchable(own.across, a.across, b.across),
        down: matchable(own.down, a.down, b.down),
    }
}

#[inline(always)]
fn matchable<V: Lanes>(own: Three<V>, a: Three<V>, b: Three<V>) -> Three<V> {
    [
        own[0] & ((a[1] & b[2]) | (a[2] & b[1])),
        own[1] & ((a[0] & b[2]) | (a[2] & b[0])),
        own[2] & ((a[0] & b[1]) | (a[1] & b[0])),
    ]
}

#[inline(always)]
pub(super) fn union<V: Lanes>([a, b, c]: Three<V>) -> V {
    a | b | c
}

#[inline(always)]
fn in_several<V: Lanes>([a, b, c]: Three<V>) -> V {
    (a & b) | (c & (a | b))
}

/// The digits that have several triads left one way or the other.
#[inline(always)]
pub(super) fn loose_digits<V: Lanes>(triads: &Triads<V>) -> V {
    in_several(triads.across) | in_several(triads.down)
}

/// Keeps in each cell what both its triads allow. A digit with one triad left each way is placed
/// where the two cross.
#[inline(always)]
pub(super) fn restrict<V: Lanes>(cells: &mut BoxCells<V>, triads: &Triads<V>) {
    let loose = loose_digits(triads);
    for (at, cell) in cells.iter_mut().enumerate() {
        let allowed = *cell & triads.across[at / 3] & triads.down[at % 3];
        *cell = allowed & !loose.where_positive(allowed & !loose);
    }
}

/// What choosing a guess needs to know of a cell.
pub(super) struct Survey<V> {
    /// All ones, which is -1, if it has one digit.
    pub is_solved: V,
    /// All ones if it has two.
    pub is_pair: V,
    /// The digits after its first two.
    pub beyond_two: V,
}

#[inline(always)]
pub(super) fn survey<V: Lanes>(cell: V) -> Survey<V> {
    let rest = without_lowest(cell);
    let (is_solved, beyond_two) = (where_empty(rest), without_lowest(rest));
    // The two are equal only if both are zero.
    Survey { is_solved, is_pair: beyond_two.where_equal(is_solved), beyond_two }
}

/// Minus the number of solved cells in each triad.
#[inline(always)]
pub(super) fn count_solved<V: Lanes>(is_solved: &BoxCells<V>) -> Triads<V> {
    per_triad!(is_solved, +)
}

#[inline(always)]
pub(super) fn add<V: Lanes>(a: Three<V>, b: Three<V>) -> Three<V> {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

/// A key ranks a cell to guess in. It has the cell's number in its low bits, and a score above them.
pub(super) const SCORE_SHIFT: u32 = 7;
const POINT: u16 = 1 << SCORE_SHIFT;

/// Part of the key of a two-digit cell, and more than any score takes away or adds.
const PAIR_BONUS: u16 = 0x4000;

/// The cell that a key names, unless it stands for none.
#[inline(always)]
pub(super) fn cell_of_key(key: u16) -> Option<usize> {
    (key >= POINT).then_some(usize::from(key % POINT))
}

/// The parts of a key that depend only on a cell's row and on its column. They come from
/// [`count_solved`] of a box and of those in line with it, and from the box's top left `corner`.
#[inline(always)]
pub(super) fn line_keys<V: Lanes>([own, a, b]: &[Triads<V>; 3], corner: [V; 2]) -> Triads<V> {
    let mut keys = Triads {
        across: add(own.across, add(a.across, b.across)),
        down: add(own.down, add(a.down, b.down)),
    };
    for line in 0..3 {
        keys.across[line] = (keys.across[line] << SCORE_SHIFT) + corner[0] + 9 * line as u16;
        keys.down[line] = (keys.down[line] << SCORE_SHIFT) + corner[1] + (PAIR_BONUS + line as u16);
    }
    keys
}

/// The key of the best two-digit cell of a box, which must still go through [`finish_key`].
///
/// A cell scores a point for each open cell of its row and column outside the box, and two for each
/// open cell of the box that is in neither. Those of its own two triads count for nothing: that takes a
/// sixth fewer guesses than counting every peer alike.
#[inline(always)]
pub(super) fn best_pair<V: Lanes>(pairs: &BoxCells<V>, solved: &Triads<V>, lines: &Triads<V>) -> V {
    let (mut rows, mut columns) = (lines.across, lines.down);
    for line in 0..3 {
        // Once for the line's sum, and twice for the box's.
        rows[line] = rows[line] - solved.across[line] * (3 * POINT);
        columns[line] = columns[line] - solved.down[line] * (3 * POINT);
    }
    for i in 0..3 {
        let [a, b, c] = [
            columns[0] & pairs[3 * i],
            columns[1] & pairs[3 * i + 1],
            columns[2] & pairs[3 * i + 2],
        ];
        rows[i] += a.larger(b).larger(c);
    }
    let [a, b, c] = solved.across;
    rows[0].larger(rows[1]).larger(rows[2]) + ((a + b + c) << (SCORE_SHIFT + 1))
}

/// Leaves zero where no two-digit cell was found.
#[inline(always)]
pub(super) fn finish_key<V: Lanes>(best: V) -> V {
    best.larger(best.filled(PAIR_BONUS / 2)) - PAIR_BONUS / 2
}
