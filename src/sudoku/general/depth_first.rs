//! A depth-first search for the plain 16×16 grid, which `walks.rs` tries before the learning search
//! in `search.rs`. It learns nothing from contradictions, so it can keep the whole board in
//! vectors.
//!
//! It first uses simple guesses, which is enough for most puzzles. After a few dead ends, it starts
//! again and chooses its guesses with a [`Lookahead`]. If that also meets too many dead ends, it
//! gives up, and the learning search takes over.

use super::lookahead::Lookahead;
use super::segments::{Boxes, branches, from_boxes, narrow_boxes, to_boxes};
use crate::Error;
use crate::memory::TryGrow;
use crate::simd::*;
use crate::sudoku::Grid;
use crate::sudoku::options::{Meter, Outcome};
use crate::sudoku::sets::*;

/// The number of dead ends allowed with simple guesses.
const DEAD_ENDS_GUESSING: u64 = 8;
/// The number of dead ends allowed with simple guesses, if the caller has supplied a likely digit
/// for each cell.
const DEAD_ENDS_NEAR_A_SOLUTION: u64 = 64;

/// The number of dead ends allowed with lookahead. It is small in tests, so that they reach the
/// point of giving up.
const DEAD_ENDS_LOOKING_AHEAD: u64 = if cfg!(test) { 10 } else { 1000 };

/// Each solution that is found allows this many more dead ends, so that a count continues as long
/// as it keeps finding solutions.
const DEAD_ENDS_PER_SOLUTION: u64 = 4;

/// The buffers of the search, which are reused from one puzzle to the next.
#[derive(Default)]
pub(super) struct DepthFirst {
    /// A stack of the boards that remain to be searched. The last board is searched next.
    untried: Vec<Boxes>,
    lookahead: Lookahead,
}

/// A function that splits a board into branches, and pushes them onto the stack. It may omit a
/// branch that it finds to have no solution. The board is unsolved, and [`narrow_boxes`] has
/// already been applied to it.
type Split<'a> = &'a mut dyn FnMut(&Boxes, &mut Vec<Boxes>) -> Result<(), Error>;

impl DepthFirst {
    /// Counts solutions up to `limit`. Returns `None` if the search gives up.
    ///
    /// `sets` has a mask of possible digits for each cell. `likely` is either empty, or has a mask
    /// with the digit to try first for each cell.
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
        let most_dead_ends =
            if likely.is_empty() { DEAD_ENDS_GUESSING } else { DEAD_ENDS_NEAR_A_SOLUTION };
        let likely = &to_boxes(likely);
        let guessed = search(&root, untried, limit, most_dead_ends, &mut |boxes, untried| {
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

/// Searches depth first from `root`, for up to `limit` solutions. Returns `None` after more than
/// `most_dead_ends` dead ends, plus [`DEAD_ENDS_PER_SOLUTION`] for each solution found.
fn search(
    root: &Boxes,
    untried: &mut Vec<Boxes>,
    limit: u64,
    most_dead_ends: u64,
    split: Split,
) -> Option<Outcome<Grid>> {
    untried.clear();
    let mut outcome = Outcome::default();
    let mut boxes = *root;
    let mut dead_ends = 0;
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
        if dead_ends > most_dead_ends + DEAD_ENDS_PER_SOLUTION * outcome.count {
            return None;
        }
    }
}

fn is_solved(boxes: &Boxes) -> bool {
    boxes.as_flattened().iter().fold(0, |more, digits| more | digits & digits.wrapping_sub(1)) == 0
}

/// Returns the cell to guess in, and a mask with the digit to try there first.
///
/// The cell is an unsolved one with the fewest digits. Among such cells, one whose `likely` digit
/// is no longer possible is preferred. The digit is the likely one if that is possible, and
/// otherwise the lowest.
fn guess(boxes: &Boxes, likely: &Boxes) -> (usize, u16) {
    let cell = dispatch!(simd => {
        // Each cell gets a 16-bit key, and the smallest key wins. The low byte is the cell's index.
        // The high byte is twice the number of its digits, plus 1 if its likely digit is still
        // possible, minus 4. For a solved cell, the subtraction wraps around and gives a very large
        // key.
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
