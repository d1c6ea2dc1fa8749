//! Detects a stalled 9×9 search, and asks the general engine for help.
//!
//! A board can contain a contradiction that the 9×9 engine would have to find again under every
//! guess. The general engine, which solves Sudoku under any rules, learns from contradictions and
//! avoids that repetition. But it is far slower on all other boards. So it is called only after
//! many guesses without a solution, and may use only a small fraction of that number of guesses.

use crate::Error;
use crate::sudoku::Rules;
use crate::sudoku::general::Engine;
use crate::sudoku::options::Meter;

/// The general engine is first called after this many guesses without a solution. It is called
/// again each time that number has doubled.
const GUESSES_BEFORE_CHECK: u32 = 2048;

/// The general engine may always make this many guesses in one call.
const LEAST_GUESSES: u32 = 128;
/// The general engine may make one more guess for every this many guesses of the stalled search.
const GUESSES_PER_EXTRA_GUESS: u32 = 256;

/// The number of guesses charged for loading one board into the general engine.
const COST_OF_A_BOARD: u64 = 2;

/// The number of guesses since a search last found a solution, or since the general engine last
/// finished a check of its boards.
#[derive(Clone, Copy, Default)]
pub(super) struct StallCounter(u32);

impl StallCounter {
    /// Counts one guess. Returns true if the caller should call [`Self::count_unsolvable`] next.
    #[inline(always)]
    pub fn count_guess(&mut self) -> bool {
        self.0 = self.0.wrapping_add(1);
        self.0 >= GUESSES_BEFORE_CHECK && self.0.is_power_of_two()
    }

    /// Checks `boards` in order with the general engine, and returns how many at the start were
    /// proved to have no solution. Each board is given as the candidates of its 81 cells.
    ///
    /// The check stops at the first board that has a solution, or when its allowance of guesses
    /// runs out. The counter is reset unless the allowance ran out. The guesses are charged to
    /// `meter`, the puzzle's budget.
    #[cold]
    #[inline(never)]
    pub fn count_unsolvable(
        &mut self,
        boards: &mut dyn Iterator<Item = [u16; 81]>,
        meter: &mut Meter,
    ) -> Result<usize, Error> {
        let mut engine = Engine::default();
        let mut unsolvable = 0;
        engine.set_rules(&Rules::CLASSIC)?;
        engine.expects_shortage = true;
        let has_finished =
            meter.lend((LEAST_GUESSES + self.0 / GUESSES_PER_EXTRA_GUESS).into(), |meter| {
                for sets in boards {
                    meter.spend_many(COST_OF_A_BOARD)?;
                    if engine.count(&sets.map(u32::from), 1, meter).any()?.is_some() {
                        break;
                    }
                    unsolvable += 1;
                }
                Ok(())
            })?;
        if has_finished {
            *self = Self::default();
        }
        Ok(unsolvable)
    }
}
