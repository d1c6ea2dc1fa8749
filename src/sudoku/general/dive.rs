//! A search of a plain 16×16 that learns nothing, and so can stay in vectors.
//!
//! It first just guesses, which settles most puzzles. After some dead ends it starts again and
//! [looks ahead](Lookahead). If that takes long too, it leaves the puzzle to the search that learns.

use super::lookahead::Lookahead;
use super::segments::{Boxes, branches, from_boxes, narrow_boxes, to_boxes};
use crate::Error;
use crate::memory::TryGrow;
use crate::simd::*;
use crate::sudoku::Grid;
use crate::sudoku::options::{Meter, Outcome};
use crate::sudoku::sets::*;

/// The dead ends that guessing may meet: without a likely solution, and with one to lead it.
const DEAD_ENDS_GUESSING: u64 = 8;
const DEAD_ENDS_NEAR_A_SOLUTION: u64 = 64;

const DEAD_ENDS_LOOKING_AHEAD: u64 = if cfg!(test) { 10 } else { 1000 };

/// A count may go on for as long as it meets no more dead ends than this for each solution.
const DEAD_ENDS_PER_SOLUTION: u64 = 4;

#[derive(Default)]
pub(super) struct Dive {
    /// The branches that are still to be searched. The next is the last.
    untried: Vec<Boxes>,
    lookahead: Lookahead,
}

/// Puts the branches of a narrowed, unsolved board on a stack, less any that it finds dead.
type Split<'a> = &'a mut dyn FnMut(&Boxes, &mut Vec<Boxes>) -> Result<(), Error>;

impl Dive {
    /// Counts solutions up to `limit`. `None` if it gives up. `likely` has a digit for each cell, or
    /// is empty.
    pub fn count(
        &mut self,
        sets: &[u32],
        likely: &[u32],
        limit: u64,
        meter: &mut Meter,
    ) -> Option<Outcome<Grid>> {
        let mut root = to_boxes(sets);
        if !narrow_boxes(&mut root) {
            return Some(Outcome::default());
        }
        let Self { untried, lookahead } = self;
        let patience =
            if likely.is_empty() { DEAD_ENDS_GUESSING } else { DEAD_ENDS_NEAR_A_SOLUTION };
        let likely = &to_boxes(likely);
        let guessed = search(&root, untried, limit, patience, &mut |boxes, untried| {
            meter.spend()?;
            let (cell, digit) = guess(boxes, likely);
            untried.try_extend(&branches(boxes, cell, digit))
        });
        match guessed {
            None if Lookahead::suits(&root) => {
                lookahead.forget();
                search(&root, untried, limit, DEAD_ENDS_LOOKING_AHEAD, &mut |boxes, untried| {
                    lookahead.split(*boxes, untried, meter)
                })
            }
            guessed => guessed,
        }
    }
}

/// Searches depth first, up to `limit` solutions. `None` after too many dead ends.
fn search(
    root: &Boxes,
    untried: &mut Vec<Boxes>,
    limit: u64,
    patience: u64,
    split: Split,
) -> Option<Outcome<Grid>> {
    untried.clear();
    let (mut outcome, mut boxes, mut dead_ends) = (Outcome::default(), *root, 0);
    loop {
        let waiting = untried.len();
        if narrow_boxes(&mut boxes) {
            if is_solved(&boxes) {
                outcome.record(|| Grid::from_digits(16, from_boxes(&boxes).map(digit_of)));
            } else if let Err(error) = split(&boxes, untried) {
                return Some(Outcome { solution: Err(error), ..outcome });
            }
        }
        dead_ends += u64::from(untried.len() == waiting);
        match untried.pop() {
            Some(next) if outcome.count < limit => boxes = next,
            _ => return Some(outcome),
        }
        if dead_ends > patience + DEAD_ENDS_PER_SOLUTION * outcome.count {
            return None;
        }
    }
}

fn is_solved(boxes: &Boxes) -> bool {
    boxes.as_flattened().iter().fold(0, |more, digits| more | digits & digits.wrapping_sub(1)) == 0
}

/// An open cell with the fewest digits and, among those, one that has lost its likely digit. And the
/// digit to try there first.
fn guess(boxes: &Boxes, likely: &Boxes) -> (usize, u16) {
    let cell = dispatch!(simd => {
        // A key is twice the digits, one more with the likely one, and then the cell. Taking 4 from
        // the first part wraps those of the solved cells round to the top.
        let mut numbers = Sets::from_fn(simd, |lane| lane as u16) - (4 << 8);
        let mut best = splat(simd, u16::MAX);
        for (cells, likely) in boxes.iter().zip(likely) {
            let cells = Sets::load_array_ref(simd, cells);
            let has_likely = !where_empty(cells & Sets::load_array_ref(simd, likely)) & 1 << 8;
            best = best.min((cells.count_ones() << 9 | has_likely) + numbers);
            numbers += 16;
        }
        usize::from(best.as_slice().iter().fold(u16::MAX, |best, &key| best.min(key)) as u8)
    });
    let (digits, likely) = (boxes.as_flattened()[cell], likely.as_flattened()[cell]);
    (cell, if digits & likely == 0 { lowest(digits) } else { likely })
}
