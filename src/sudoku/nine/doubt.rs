//! A board can hide a contradiction that this engine would meet again under every guess. The
//! general engine learns where it lies, but is far slower on any other board. So it is asked only
//! when a search has long been fruitless, and for a bounded share of that work.

use crate::Error;
use crate::sudoku::Rules;
use crate::sudoku::general::Engine;
use crate::sudoku::options::Meter;

const PATIENCE: u32 = 2048;

/// The general engine gets so many guesses, and one more for each `SHARE` fruitless ones.
const LEAST_GUESSES: u32 = 128;
const SHARE: u32 = 256;

/// What taking up a board costs, in guesses.
const COST_OF_A_BOARD: u64 = 2;

/// The guesses since a search last got somewhere.
#[derive(Clone, Copy, Default)]
pub(super) struct Doubt(u32);

impl Doubt {
    /// Counts a guess. True if it is time for [`Doubt::count_hopeless`].
    #[inline(always)]
    pub fn grows(&mut self) -> bool {
        self.0 = self.0.wrapping_add(1);
        self.0 >= PATIENCE && self.0.is_power_of_two()
    }

    /// How many of the first `boards` are shown to have no solution.
    #[cold]
    #[inline(never)]
    pub fn count_hopeless(
        &mut self,
        boards: &mut dyn Iterator<Item = [u16; 81]>,
        meter: &mut Meter,
    ) -> Result<usize, Error> {
        let (mut engine, mut hopeless) = (Engine::default(), 0);
        engine.set_rules(&Rules::CLASSIC)?;
        engine.expects_shortage = true;
        let is_settled = meter.lend((LEAST_GUESSES + self.0 / SHARE).into(), |meter| {
            for sets in boards {
                meter.spend_many(COST_OF_A_BOARD)?;
                if engine.count(&sets.map(u32::from), 1, meter).any()?.is_some() {
                    break;
                }
                hopeless += 1;
            }
            Ok(())
        })?;
        if is_settled {
            *self = Self::default();
        }
        Ok(hopeless)
    }
}
