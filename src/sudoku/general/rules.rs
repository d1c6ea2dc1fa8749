//! The general engine's inference: singles, locked candidates, and counting within segments.
//!
//! A segment is the part of a row or column inside one box. It holds exactly `box_size` digits, and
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

use super::GeneralBoard;
use crate::simd::*;
use crate::sudoku::sets::*;

/// A vector for each of the four parallel segments of a box.
type Four<S> = [Sets<S>; 4];

const SWAP_NEIGHBOURS: i32 = order([1, 0, 3, 2]);
const SWAP_PAIRS: i32 = order([2, 3, 0, 1]);

/// For each vector of the board, the lanes whose cells took part in a contradiction.
pub(super) type Blame = [u16; 16];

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

/// Reasons about the segments of rows (`ACROSS`) or of columns. `all` has every digit where a
/// segment exists, and none in the padding of a smaller grid.
#[inline(always)]
fn infer<S: Vectors, const ACROSS: bool>(
    simd: S,
    board: &GeneralBoard,
    all: &Four<S>,
) -> Segments<S> {
    let none = splat(simd, 0);
    let capacity = splat(simd, board.box_size as u16);
    // The digits that some cell of a segment can take, that two or more can, and that it must hold.
    let (mut possible, mut several, mut required) = ([none; 4], [none; 4], [none; 4]);
    for line in 0..4 {
        for along in 0..4 {
            let at = if ACROSS { 4 * line + along } else { 4 * along + line };
            let cell = Sets::load_array_ref(simd, &board.vectors[at]);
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
        let no_spare_digit = where_equal(possible[line].count_ones(), capacity);
        required[line] |= (all[line] & !elsewhere) | (possible[line] & no_spare_digit);
    }
    let taken_in_box = in_other_three(required);
    let mut found = Segments { allowed: [none; 4], pinned: [none; 4], faults: [none; 4] };
    for line in 0..4 {
        // A digit that another segment of the box or line requires cannot stand here too. Nor can
        // any other digit, once the required ones fill every cell.
        let taken = taken_in_box[line] | in_other_boxes::<S, ACROSS>(simd, required[line]);
        let demand = required[line].count_ones();
        let has_room = !where_equal(demand, capacity);
        found.allowed[line] = possible[line] & !taken & (required[line] | has_room);
        found.pinned[line] = required[line] & !several[line];
        // The segment fails if it requires a digit that it may not hold, or more than it has cells.
        found.faults[line] =
            (required[line] & !found.allowed[line]) | demand.saturating_sub(capacity);
    }
    found
}

/// Applies the rules until nothing changes, or until they meet a contradiction.
pub(super) fn settle(board: &mut GeneralBoard) -> Result<(), Blame> {
    dispatch!(simd => propagate(simd, board))
}

#[inline(always)]
fn propagate<S: Vectors>(simd: S, board: &mut GeneralBoard) -> Result<(), Blame> {
    let (size, none) = (board.box_size, splat(simd, 0));
    let mut box_lanes = [0; 16];
    for (lane, all) in box_lanes.iter_mut().enumerate() {
        *all = if lane / 4 < size && lane % 4 < size { u16::MAX >> (16 - size * size) } else { 0 };
    }
    let mut all = [none; 4];
    for (line, all) in all.iter_mut().enumerate() {
        *all = if line < size { Sets::load_array(simd, box_lanes) } else { none };
    }
    loop {
        let (across, down) =
            (infer::<S, true>(simd, board, &all), infer::<S, false>(simd, board, &all));
        let (mut changes, mut any_fault) = (none, none);
        let mut faults = [none; 16];
        for (at, sets) in board.vectors.iter_mut().enumerate() {
            let (row, col) = (at / 4, at % 4);
            let before = Sets::load_array_ref(simd, sets);
            let pinned = before & (across.pinned[row] | down.pinned[col]);
            let after = prefer(before, pinned) & across.allowed[row] & down.allowed[col];
            after.store_array(sets);
            changes |= before ^ after;
            // A cell fails if two digits are pinned to it, or if it exists and has no digit left.
            faults[at] = without_lowest(pinned) | (where_empty(after) & all[row] & all[col]);
            any_fault |= faults[at] | across.faults[row] | down.faults[col];
        }
        if any(any_fault) {
            let mut blame = [0; 16];
            for (at, lanes) in blame.iter_mut().enumerate() {
                *lanes = !empty_lanes(faults[at] | across.faults[at / 4] | down.faults[at % 4]);
            }
            return Err(blame);
        }
        if !any(changes) {
            return Ok(());
        }
    }
}
