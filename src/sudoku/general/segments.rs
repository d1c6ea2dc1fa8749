//! Removes impossible digits from a 16×16 grid with 4×4 boxes, whose sixteen boxes fill the lanes
//! of a vector exactly. It uses singles, locked candidates, and counting within segments. That
//! alone solves most of the 16×16 puzzles of online judges. `state.rs` runs it once before the
//! search, and `depth_first.rs` runs it after every guess.
//!
//! A segment is the part of a row or column inside one box. It holds exactly four digits, and
//! boxes affect each other only through their segments:
//!
//! ```text
//!       box A     box B     box C      Each digit appears once in the row and once in the box.
//!     ┌───────┬─────────┬───────┐      So a digit that neither B0 nor C0 can hold is required
//!     │  A0   │   B0    │  C0   │      in A0, and so is one that neither A1 nor A2 can hold.
//!     │  A1   │         │       │      A digit that any of those four requires is removed
//!     │  A2   │         │       │      from A0.
//!     └───────┴─────────┴───────┘
//! ```
//!
//! A pass works this out for the segments of rows and for those of columns, in all boxes at once,
//! and then narrows each cell's digits by the two segments that contain the cell.
//!
//! A *line* is a row or a column. A *band* is a row of four boxes, and a *stack* is a column of
//! four boxes.

use crate::simd::*;
use crate::sudoku::sets::*;

/// One vector for each of the four parallel segments of a box. Each lane belongs to one box.
type Four<S> = [Sets<S>; 4];

const SWAP_NEIGHBOURS: i32 = order([1, 0, 3, 2]);
const SWAP_PAIRS: i32 = order([2, 3, 0, 1]);

/// A board: a mask of possible digits for each cell, arranged as sixteen vectors. Vector
/// `4 * i + j` holds the cell at row `i`, column `j` of every box. Lane `4 * band + stack` of that
/// vector belongs to the box in that band and stack.
pub(super) type Boxes = [[u16; 16]; 16];

/// Converts masks that are listed row by row to [`Boxes`]. If `cells` is empty, all masks of the
/// result are zero.
pub(super) fn to_boxes(cells: &[u32]) -> Boxes {
    let mut boxes = [[0; 16]; 16];
    for (row, cells) in cells.as_chunks::<16>().0.iter().enumerate().take(16) {
        for (col, &digits) in cells.iter().enumerate() {
            boxes[row % 4 * 4 + col % 4][row / 4 * 4 + col / 4] = digits as u16;
        }
    }
    boxes
}

/// Returns the masks of `boxes`, listed row by row.
pub(super) fn from_boxes(boxes: &Boxes) -> [u16; 256] {
    let mut cells = [0; 256];
    for (row, cells) in cells.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        for (col, digits) in cells.iter_mut().enumerate() {
            *digits = boxes[row % 4 * 4 + col % 4][row / 4 * 4 + col / 4];
        }
    }
    cells
}

/// Returns two copies of the board: the first with `digit` removed from `cell`, and the second with
/// `digit` placed there. `digit` is a mask of one of the cell's digits, and `cell` is an index into
/// the flattened [`Boxes`].
#[inline(always)]
pub(super) fn branches(boxes: &Boxes, cell: usize, digit: u16) -> [Boxes; 2] {
    let mut branches = [*boxes; 2];
    branches[0].as_flattened_mut()[cell] ^= digit;
    branches[1].as_flattened_mut()[cell] = digit;
    branches
}

/// Returns, for each box, the union of the sets of the other three boxes in its band (if `ACROSS`
/// is true) or in its stack.
#[inline(always)]
fn in_other_boxes<S: Vectors, const ACROSS: bool>(simd: S, sets: Sets<S>) -> Sets<S> {
    if ACROSS {
        let neighbour = simd.shuffle_in_quads::<SWAP_NEIGHBOURS>(sets);
        neighbour | simd.shuffle_in_quads::<SWAP_PAIRS>(sets | neighbour)
    } else {
        let neighbour = simd.shuffle_quads::<SWAP_NEIGHBOURS>(sets);
        neighbour | simd.shuffle_quads::<SWAP_PAIRS>(sets | neighbour)
    }
}

/// Returns, for each of the four segments of a box, the union of the sets of the other three.
#[inline(always)]
fn in_other_three<S: Simd>([a, b, c, d]: Four<S>) -> Four<S> {
    [b | (c | d), a | (c | d), (a | b) | d, (a | b) | c]
}

/// The conclusions of one pass about the four row segments, or the four column segments, of every
/// box.
struct Segments<S: Simd> {
    /// The digits that the segment may still hold.
    allowed: Four<S>,
    /// The digits that the segment must hold, and that are possible in only one of its cells.
    pinned: Four<S>,
    /// A value that is nonzero if the segment's line or box cannot be completed.
    faults: Four<S>,
}

/// Works out which digits each segment may hold and must hold. It looks at the segments of rows if
/// `ACROSS` is true, and otherwise at the segments of columns.
#[inline(always)]
fn infer<S: Vectors, const ACROSS: bool>(simd: S, boxes: &Boxes) -> Segments<S> {
    let none = splat(simd, 0);
    let capacity = splat(simd, 4);
    // For each segment, the digits that are possible in at least one of its cells.
    let mut possible = [none; 4];
    // The digits that are possible in at least two cells of the segment.
    let mut several = [none; 4];
    // The digits that the segment must hold.
    let mut required = [none; 4];
    for line in 0..4 {
        for along in 0..4 {
            let at = if ACROSS { 4 * line + along } else { 4 * along + line };
            let cell = Sets::load_array_ref(simd, &boxes[at]);
            several[line] |= possible[line] & cell;
            possible[line] |= cell;
            required[line] |= only_singles(cell);
        }
    }
    let rest_of_box = in_other_three(possible);
    for line in 0..4 {
        // A digit is required in a segment if the rest of the box, or the rest of the line, has no
        // place for it. If a segment has only four possible digits, all four are required.
        let elsewhere = rest_of_box[line] & in_other_boxes::<S, ACROSS>(simd, possible[line]);
        let no_spare_digit = possible[line].count_ones().where_equal(capacity);
        required[line] |= !elsewhere | (possible[line] & no_spare_digit);
    }
    let taken_in_box = in_other_three(required);
    let mut found = Segments { allowed: [none; 4], pinned: [none; 4], faults: [none; 4] };
    for line in 0..4 {
        // A segment cannot hold a digit that another segment of its box or line requires. If it has
        // four required digits, it cannot hold any other digit.
        let taken = taken_in_box[line] | in_other_boxes::<S, ACROSS>(simd, required[line]);
        let demand = required[line].count_ones();
        let has_room = !demand.where_equal(capacity);
        found.allowed[line] = possible[line] & !taken & (required[line] | has_room);
        found.pinned[line] = required[line] & !several[line];
        // There is a contradiction if the segment requires a digit that it may not hold, or
        // requires more than four digits.
        found.faults[line] =
            (required[line] & !found.allowed[line]) | demand.saturating_sub(capacity);
    }
    found
}

/// Applies [`narrow_boxes`] to 256 masks that are listed row by row. Returns false if it finds a
/// contradiction.
pub(super) fn narrow(cells: &mut [u32]) -> bool {
    let mut boxes = to_boxes(cells);
    let is_alive = narrow_boxes(&mut boxes);
    cells.iter_mut().zip(from_boxes(&boxes)).for_each(|(cell, digits)| *cell = digits.into());
    is_alive
}

/// Removes impossible digits from the board, repeating the pass until nothing changes. Returns
/// false if it finds a contradiction.
#[inline(never)]
pub(super) fn narrow_boxes(boxes: &mut Boxes) -> bool {
    dispatch!(simd => narrow_with(simd, boxes))
}

#[inline(always)]
fn narrow_with<S: Vectors>(simd: S, boxes: &mut Boxes) -> bool {
    let none = splat(simd, 0);
    loop {
        let (across, down) = (infer::<S, true>(simd, boxes), infer::<S, false>(simd, boxes));
        let (mut changes, mut faults) = (none, none);
        for (at, sets) in boxes.iter_mut().enumerate() {
            let (row, col) = (at / 4, at % 4);
            let before = Sets::load_array_ref(simd, sets);
            let pinned = before & (across.pinned[row] | down.pinned[col]);
            let after = prefer(before, pinned) & across.allowed[row] & down.allowed[col];
            after.store_array(sets);
            changes |= before ^ after;
            // There is a contradiction if a cell is the only place for two required digits, or has
            // no digit left.
            faults |=
                without_lowest(pinned) | where_empty(after) | across.faults[row] | down.faults[col];
        }
        if any(faults) || !any(changes) {
            return !any(faults);
        }
    }
}
