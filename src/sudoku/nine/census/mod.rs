//! Counts the solutions of a board that has many, in 256 search states at a time.
//!
//! A plane is one bit for each state. A block of states has a plane for each candidate that the
//! board still has, so what is already decided costs nothing:
//!
//! ```text
//!                       state 0   state 1      state 255
//!     r1c2 may be 4        1         0     …       0
//!     r1c2 may be 7        1         0     …       1       a filled cell has no bit left
//!     r1c5 may be 4        0         1     …       1
//! ```
//!
//! The board is first cut into pieces with few enough candidates. Threads take a piece each.

mod plane;
mod round;
mod stack;
#[cfg(test)]
mod tests;

use super::NineBoard;
use crate::Error;
use crate::memory::TryGrow;
use crate::os::{lock, with_helpers};
use crate::sudoku::options::Meter;
use crate::sudoku::sets::narrowest_open_cell;
use crate::sudoku::sets::{has_several, lowest};
use stack::Stack;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

/// A board with fewer solutions than this is counted at once, and makes no piece.
const FEW: u64 = 8;

/// The bounds of a piece's candidates, and of its rounds. Few candidates make a round cheap, but a
/// piece of few rounds spends them on filling and draining its blocks.
const SIZES: [u32; 2] = [170, 290];
const GOOD_ROUNDS: [u64; 2] = [150, 1000];
const SIZE_STEP: u32 = 10;

/// Threads start only after the first piece, so with them it is smaller.
const FIRST_SIZE: u32 = 230;
const FIRST_SIZE_WITH_THREADS: u32 = 200;

/// A piece may take so many rounds, and one more for each few solutions. Past that, the weak rule
/// of the planes is missing something, and the piece goes to the full rules.
const FREE_ROUNDS: u64 = 256;
const SOLUTIONS_A_ROUND: u64 = 4;

/// Starting a thread takes a small part of the time that so many solutions do.
const SOLUTIONS_BEFORE_THREADS: u64 = 50_000;

/// A thread adds to the total whenever it has found so many.
const SOLUTIONS_A_REPORT: u64 = 1 << 12;

/// Counts up to `limit`. Returns the count so far, and what stopped it, if anything did.
pub(super) fn count(root: &NineBoard, limit: u64, meter: &mut Meter) -> (u64, Result<(), Error>) {
    let helpers = meter.helpers();
    let (alone_up_to, piece_size) = match helpers {
        0 => (limit, FIRST_SIZE),
        _ => (SOLUTIONS_BEFORE_THREADS, FIRST_SIZE_WITH_THREADS),
    };
    let census =
        Census { limit, total: 0.into(), piece_size: piece_size.into(), uncut: Mutex::default() };
    let started = lock(&census.uncut).try_push(*root);
    let mut done = started.and_then(|()| census.count_pieces(alone_up_to, meter));
    if done.is_ok() && census.total() < limit && !lock(&census.uncut).is_empty() {
        let failure = Mutex::new(Ok(()));
        with_helpers(helpers, &|| {
            if let Err(error) = census.count_pieces(limit, &mut { *meter }) {
                *lock(&failure) = Err(error);
                lock(&census.uncut).clear();
            }
        });
        done = *lock(&failure);
    }
    (census.total().min(limit), done)
}

struct Census {
    limit: u64,
    total: AtomicU64,
    piece_size: AtomicU32,
    /// The boards that no thread has taken.
    uncut: Mutex<Vec<NineBoard>>,
}

impl Census {
    fn total(&self) -> u64 {
        self.total.load(Relaxed)
    }

    /// Takes pieces while the total is below `enough`.
    fn count_pieces(&self, enough: u64, meter: &mut Meter) -> Result<(), Error> {
        let stack = &mut Stack::default();
        while self.total() < enough.min(self.limit)
            && let Some(piece) = self.next_piece(meter)?
        {
            self.count_piece(&piece, stack, meter)?;
        }
        Ok(())
    }

    fn next_piece(&self, meter: &mut Meter) -> Result<Option<NineBoard>, Error> {
        let mut uncut = lock(&self.uncut);
        while self.total() < self.limit
            && let Some(mut board) = uncut.pop()
        {
            let few = board.count_alone(FEW, meter);
            few.any()?;
            if few.count < FEW {
                self.total.fetch_add(few.count, Relaxed);
                continue;
            }
            board.settle();
            let open = board.sets().filter(|&digits| has_several(digits));
            if open.map(u16::count_ones).sum::<u32>() <= self.piece_size.load(Relaxed) {
                return Ok(Some(board));
            }
            meter.spend()?;
            let pair = board.sets().position(|digits| digits.count_ones() == 2);
            let cell =
                pair.or_else(|| narrowest_open_cell(board.sets())).expect("it is not solved");
            let digits = board.get(cell);
            uncut.try_push(board.with(cell, digits ^ lowest(digits)))?;
            uncut.try_push(board.with(cell, lowest(digits)))?;
        }
        Ok(None)
    }

    fn count_piece(
        &self,
        piece: &NineBoard,
        stack: &mut Stack,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let (mut found, mut reported, mut rounds) = (0, 0, 0);
        let mut search = || {
            stack.start(&piece.to_sets())?;
            while self.total() + (found - reported) < self.limit
                && let Some(progress) = stack.round()?
            {
                meter.spend_many(progress.guesses.into())?;
                (found, rounds) = (found + u64::from(progress.solutions), rounds + 1);
                if found - reported >= SOLUTIONS_A_REPORT {
                    self.total.fetch_add(found - reported, Relaxed);
                    reported = found;
                }
                if rounds > FREE_ROUNDS + found / SOLUTIONS_A_ROUND {
                    let wanted = self.limit.saturating_sub(self.total()).saturating_add(reported);
                    let all = piece.count_on_lanes(wanted.max(1), meter);
                    found = found.max(all.count);
                    return all.any().map(drop);
                }
            }
            Ok(())
        };
        let done = search();
        self.total.fetch_add(found - reported, Relaxed);
        self.resize_pieces(rounds);
        done
    }

    fn resize_pieces(&self, rounds: u64) {
        let size = match self.piece_size.load(Relaxed) {
            size if rounds < GOOD_ROUNDS[0] => size + SIZE_STEP,
            size if rounds > GOOD_ROUNDS[1] => size - SIZE_STEP,
            size => size,
        };
        self.piece_size.store(size.clamp(SIZES[0], SIZES[1]), Relaxed);
    }
}
