//! Narrowing for 4×4 boxes, which fill the vectors exactly. It solves most judges' 16×16
//! puzzles outright, by singles, locked candidates, and counting within segments.
//!
//! A segment is the part of a row or column inside one box. It holds exactly four digits, and
//! boxes affect each other only through their segments:
//!
//! ```text
//!       box A     box B     box C      Each digit stands once in the row and once in the box.
//!     ┌───────┬─────────┬───────┐      So a digit that neither B0 nor C0 can hold is required
//!     │  A0   │   B0    │  C0   │      in A0, and so is one that neither A1 nor A2 can hold.
//!     │  A1   │         │       │      A digit that any of those four requires is barred
//!     │  A2   │         │       │      from A0.
//!     └───────┴─────────┴───────┘
//! ```
//!
//! A pass works this out for the segments of rows and for those of columns, in all boxes at once,
//! and then narrows each cell by the two segments that cross in it.

use crate::simd::*;
use crate::sudoku::sets::*;

/// A vector for each of the four parallel segments of a box.
type Four<S> = [Sets<S>; 4];

const SWAP_NEIGHBOURS: i32 = order([1, 0, 3, 2]);
const SWAP_PAIRS: i32 = order([2, 3, 0, 1]);

/// Vector `4 * i + j` holds the cell at row `i`, column `j` of every box, and lane
/// `4 * band + stack` picks the box.
pub(super) type Boxes = [[u16; 16]; 16];

pub(super) fn to_boxes(cells: &[u32]) -> Boxes {
    let mut boxes = [[0; 16]; 16];
    for (row, cells) in cells.as_chunks::<16>().0.iter().enumerate().take(16) {
        for (col, &digits) in cells.iter().enumerate() {
            boxes[row % 4 * 4 + col % 4][row / 4 * 4 + col / 4] = digits as u16;
        }
    }
    boxes
}

/// The cells row by row.
pub(super) fn from_boxes(boxes: &Boxes) -> [u16; 256] {
    let mut cells = [0; 256];
    for (row, cells) in cells.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        for (col, digits) in cells.iter_mut().enumerate() {
            *digits = boxes[row % 4 * 4 + col % 4][row / 4 * 4 + col / 4];
        }
    }
    cells
}

/// The board without a `digit` in a `cell`, and the board with it there. Cells count in their order here.
#[inline(always)]
pub(super) fn branches(boxes: &Boxes, cell: usize, digit: u16) -> [Boxes; 2] {
    let mut branches = [*boxes; 2];
    branches[0].as_flattened_mut()[cell] ^= digit;
    branches[1].as_flattened_mut()[cell] = digit;
    branches
}

/// The union over the other boxes of the band (`ACROSS`) or stack.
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

/// For each of the four, the union of the other three.
#[inline(always)]
fn in_other_three<S: Simd>([a, b, c, d]: Four<S>) -> Four<S> {
    [b | (c | d), a | (c | d), (a | b) | d, (a | b) | c]
}

/// What one direction of a pass found out, for each of a box's four segments.
struct Segments<S: Simd> {
    /// Digits that the segment may still hold.
    allowed: Four<S>,
    /// Digits that the segment must hold, and that only one of its cells can.
    pinned: Four<S>,
    /// Nonzero where the segment's line or box cannot be completed.
    faults: Four<S>,
}

/// Reasons about the segments of rows (`ACROSS`) or of columns.
#[inline(always)]
fn infer<S: Vectors, const ACROSS: bool>(simd: S, boxes: &Boxes) -> Segments<S> {
    let (none, capacity) = (splat(simd, 0), splat(simd, 4));
    // The digits that some cell of a segment can take, that two or more can, and that it must hold.
    let (mut possible, mut several, mut required) = ([none; 4], [none; 4], [none; 4]);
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
        // A digit is required if the rest of the box or the rest of the line has no place for it.
        // All are, if the segment has only as many digits as cells.
        let elsewhere = rest_of_box[line] & in_other_boxes::<S, ACROSS>(simd, possible[line]);
        let no_spare_digit = possible[line].count_ones().where_equal(capacity);
        required[line] |= !elsewhere | (possible[line] & no_spare_digit);
    }
    let taken_in_box = in_other_three(required);
    let mut found = Segments { allowed: [none; 4], pinned: [none; 4], faults: [none; 4] };
    for line in 0..4 {
        // A digit that another segment of the box or line requires cannot stand here too. Nor can
        // any other digit, once the required ones fill every cell.
        let taken = taken_in_box[line] | in_other_boxes::<S, ACROSS>(simd, required[line]);
        let demand = required[line].count_ones();
        let has_room = !demand.where_equal(capacity);
        found.allowed[line] = possible[line] & !taken & (required[line] | has_room);
        found.pinned[line] = required[line] & !several[line];
        // The segment fails if it requires a digit that it may not hold, or more than it has cells.
        found.faults[line] =
            (required[line] & !found.allowed[line]) | demand.saturating_sub(capacity);
    }
    found
}

/// [`narrow_boxes`] for 256 cells, row by row.
pub(super) fn narrow(cells: &mut [u32]) -> bool {
    let mut boxes = to_boxes(cells);
    let is_alive = narrow_boxes(&mut boxes);
    cells.iter_mut().zip(from_boxes(&boxes)).for_each(|(cell, digits)| *cell = digits.into());
    is_alive
}

/// Applies the rules until nothing changes. False on a contradiction.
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
            // A cell fails if two digits are pinned to it, or if it has no digit left.
            faults |=
                without_lowest(pinned) | where_empty(after) | across.faults[row] | down.faults[col];
        }
        if any(faults) || !any(changes) {
            return !any(faults);
        }
    }
}
