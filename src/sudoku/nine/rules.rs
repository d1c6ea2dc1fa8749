//! The deductions of the 9×9 solver, and its choice of a cell to guess in. Both are computed with
//! vector arithmetic, without branches or lookup tables.
//!
//! Each lane (16-bit element) of a vector holds a set of digits, one bit for each digit. The
//! functions here work on one box in every lane. The caller decides which boxes those are.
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
//! Three boxes side by side form a band, and three boxes above each other form a stack. A box needs
//! to know only the triads of the other boxes in its band and stack, not their cells.
//! [`summarise`], [`keep_matchable`] and [`restrict`] together apply naked singles, hidden singles
//! and both kinds of locked candidates.

use crate::simd::*;
use crate::sudoku::sets::*;

/// The candidates of the nine cells of a box, row by row.
pub(super) type BoxCells<V> = [V; 9];
pub(super) type Three<V> = [V; 3];

/// A value for each triad of a box.
#[derive(Clone, Copy)]
pub(super) struct Triads<V: Lanes> {
    pub across: Three<V>,
    pub down: Three<V>,
}

impl<V: Lanes> Triads<V> {
    /// Adds up all six values. Sets of candidates only shrink, so an unchanged sum shows that no
    /// triad has changed.
    #[inline(always)]
    pub fn sum(&self) -> V {
        let [a, b, c] = add(self.across, self.down);
        a + b + c
    }
}

/// Combines the three cells of each triad with the operator `$op`, and returns the six results.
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

/// Returns the digits that each triad can still hold, and the digits that are already placed in the
/// box. A digit that is placed in one triad is removed from the two triads parallel to it.
#[inline(always)]
pub(super) fn summarise<V: Lanes>(cells: &BoxCells<V>) -> (Triads<V>, V) {
    let mut placed = *cells;
    for cell in &mut placed {
        *cell = only_singles(*cell);
    }
    let possible = per_triad!(cells, |);
    let placed = per_triad!(placed, |);
    let triads = Triads {
        across: not_placed_elsewhere(possible.across, placed.across),
        down: not_placed_elsewhere(possible.down, placed.down),
    };
    (triads, union(placed.across))
}

/// Removes from each of three parallel triads the digits that are placed in the other two.
#[inline(always)]
fn not_placed_elsewhere<V: Lanes>(possible: Three<V>, [a, b, c]: Three<V>) -> Three<V> {
    [possible[0] & !(b | c), possible[1] & !(a | c), possible[2] & !(a | b)]
}

/// Returns the triads of the box `own`, without the digits that its neighbours rule out.
///
/// The `across` triads of `a` and `b` are those of the two other boxes in the band, and their
/// `down` triads are those of the two other boxes in the stack. The three boxes of a band must each
/// have a digit in a different row. So a digit stays in a row of `own` only if `a` can have it in
/// one of the remaining rows and `b` in the other. The same holds for the columns of a stack.
#[inline(always)]
pub(super) fn keep_matchable<V: Lanes>([own, a, b]: &[Triads<V>; 3]) -> Triads<V> {
    Triads {
        across: matchable(own.across, a.across, b.across),
        down: matchable(own.down, a.down, b.down),
    }
}

/// Does the work of [`keep_matchable`] for one direction: either rows or columns.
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

/// Returns the digits that are in at least two of the three sets.
#[inline(always)]
fn in_several<V: Lanes>([a, b, c]: Three<V>) -> V {
    (a & b) | (c & (a | b))
}

/// Returns the digits that can still go in more than one row, or more than one column, of the box.
#[inline(always)]
pub(super) fn loose_digits<V: Lanes>(triads: &Triads<V>) -> V {
    in_several(triads.across) | in_several(triads.down)
}

/// Keeps in each cell only the digits that both of its triads allow. If a digit has just one row
/// and one column left in the box, the cell where they cross loses its other candidates.
#[inline(always)]
pub(super) fn restrict<V: Lanes>(cells: &mut BoxCells<V>, triads: &Triads<V>) {
    let loose = loose_digits(triads);
    for (at, cell) in cells.iter_mut().enumerate() {
        let allowed = *cell & triads.across[at / 3] & triads.down[at % 3];
        *cell = allowed & !loose.where_positive(allowed & !loose);
    }
}

/// Whether a cell has one, two or more candidates. The choice of a guess depends on this.
pub(super) struct CandidateCount<V> {
    /// All ones, which is -1 as a number, if the cell has at most one candidate. Otherwise zero.
    pub is_solved: V,
    /// All ones if the cell has exactly two candidates. Otherwise zero.
    pub is_pair: V,
    /// The cell's candidates without the lowest two.
    pub beyond_two: V,
}

#[inline(always)]
pub(super) fn count_candidates<V: Lanes>(cell: V) -> CandidateCount<V> {
    let rest = without_lowest(cell);
    let is_solved = where_empty(rest);
    let beyond_two = without_lowest(rest);
    // `beyond_two` equals `is_solved` only if both are zero, which means exactly two candidates.
    CandidateCount { is_solved, is_pair: beyond_two.where_equal(is_solved), beyond_two }
}

/// Returns the number of solved cells in each triad, negated: each solved cell adds -1.
#[inline(always)]
pub(super) fn count_solved<V: Lanes>(is_solved: &BoxCells<V>) -> Triads<V> {
    per_triad!(is_solved, +)
}

#[inline(always)]
pub(super) fn add<V: Lanes>(a: Three<V>, b: Three<V>) -> Three<V> {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

/// The position of the score in a key. A key is a number that ranks a cell as a place to guess. Its
/// low 7 bits hold the cell's number, from 0 to 80, and the bits above them hold the cell's score.
/// The largest key therefore names the best cell.
pub(super) const SCORE_SHIFT: u32 = 7;
/// The amount that one point of score adds to a key.
const POINT: u16 = 1 << SCORE_SHIFT;

/// The amount added to the key of a cell with two candidates. It is far larger than any score, so
/// such a cell always outranks the other cells.
const PAIR_BONUS: u16 = 0x4000;

/// Returns the cell number in `key`. Returns `None` if the key has no score, which means that no
/// cell was found.
#[inline(always)]
pub(super) fn cell_of_key(key: u16) -> Option<usize> {
    (key >= POINT).then_some(usize::from(key % POINT))
}

/// Returns the part of a cell's key that depends only on its row (in `across`), and the part that
/// depends only on its column (in `down`).
///
/// `own`, `a` and `b` are the results of [`count_solved`] for a box and its neighbours, arranged as
/// for [`keep_matchable`]. The two values of `corner` add up to the number of the box's top left
/// cell.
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

/// Returns the key of the best cell with two candidates in a box. Pass the result to [`finish_key`]
/// before reading it. `pairs` marks the cells with two candidates, `solved` comes from
/// [`count_solved`], and `lines` comes from [`line_keys`].
///
/// A cell scores one point for each unsolved cell of its row and column outside the box. It scores
/// two points for each unsolved cell of the box that is in neither its row nor its column. The
/// cells of its own two triads score nothing. This scoring takes a sixth fewer guesses than giving
/// the same weight to every cell of the row, column and box.
#[inline(always)]
pub(super) fn best_pair<V: Lanes>(pairs: &BoxCells<V>, solved: &Triads<V>, lines: &Triads<V>) -> V {
    let mut rows = lines.across;
    let mut columns = lines.down;
    for line in 0..3 {
        // A triad's cells must not count. Cancel them three times: once because the sum for the
        // line includes them, and twice because the sum for the box, added below, has double
        // weight.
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

/// Turns a result of [`best_pair`] into a key for [`cell_of_key`]. The key is zero in the lanes
/// where no cell has two candidates.
#[inline(always)]
pub(super) fn finish_key<V: Lanes>(best: V) -> V {
    best.larger(best.filled(PAIR_BONUS / 2)) - PAIR_BONUS / 2
}
