//! Counts the solutions of a 9×9 board that has very many, by bit slicing: each bit position of a
//! 256-bit vector belongs to a different search state (a partly filled board).
//!
//! Such a vector is called a *plane*. A *block* holds up to 256 states, with one plane for each
//! candidate that the starting board still has. Cells that are already decided therefore cost
//! nothing:
//!
//! ```text
//!                       state 0   state 1      state 255
//!     r1c2 may be 4        1         0     …       0
//!     r1c2 may be 7        1         0     …       1       a filled cell has no bit left
//!     r1c5 may be 4        0         1     …       1
//! ```
//!
//! A *round* advances all the states of one block by one guess ([`round`]), and [`stack`] holds the
//! blocks that are waiting. This file first splits the board, by guessing, into *pieces*: boards
//! with few enough candidates to keep a block small. Each thread counts one piece at a time.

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
use crate::sudoku::sets::{has_several, lowest, narrowest_open_cell};
use stack::Stack;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

/// A board with fewer solutions than this is counted by the ordinary search, and never becomes a
/// piece.
const FEW_SOLUTIONS: u64 = 8;

/// The lower and upper bound of the piece size, which is the most candidates that a piece may have
/// in its unsolved cells.
const SIZES: [u32; 2] = [170, 290];
/// The range of rounds that a piece should take. The piece size is adjusted to stay in this range.
/// Fewer candidates make each round cheaper, but a piece that takes few rounds runs most of them on
/// blocks that are far from full.
const GOOD_ROUNDS: [u64; 2] = [150, 1000];
/// The amount by which the piece size changes after a piece that was outside [`GOOD_ROUNDS`].
const SIZE_STEP: u32 = 10;

/// The piece size at the start of a count on one thread.
const FIRST_SIZE: u32 = 230;
/// The piece size at the start of a count on several threads. It is smaller, because the other
/// threads cannot start before the first piece is finished.
const FIRST_SIZE_WITH_THREADS: u32 = 200;

/// A piece may take this many rounds, plus one for every [`SOLUTIONS_PER_EXTRA_ROUND`] solutions
/// that it yields. If it takes more, naked singles, the only deduction that a round makes, are too
/// weak for it. The piece is then counted again by [`NineBoard::count_on_lanes`], which deduces
/// more.
const FREE_ROUNDS: u64 = 256;
const SOLUTIONS_PER_EXTRA_ROUND: u64 = 4;

/// More threads are started only after this many solutions. Starting a thread takes a small
/// fraction of the time needed to count that many.
const SOLUTIONS_BEFORE_THREADS: u64 = 50_000;

/// A thread adds its solutions to the shared total each time it has found this many more.
const SOLUTIONS_PER_REPORT: u64 = 1 << 12;

/// Counts up to `limit` solutions of `root`. Returns the number found, and the error that stopped
/// the count early, if there was one.
pub(super) fn count(root: &NineBoard, limit: u64, meter: &mut Meter) -> (u64, Result<(), Error>) {
    let helpers = meter.helpers();
    let (alone_up_to, piece_size) = match helpers {
        0 => (limit, FIRST_SIZE),
        _ => (SOLUTIONS_BEFORE_THREADS, FIRST_SIZE_WITH_THREADS),
    };
    let shared = SharedCount {
        limit,
        total: 0.into(),
        piece_size: piece_size.into(),
        uncut: Mutex::default(),
    };
    let started = lock(&shared.uncut).try_push(*root);
    let mut done = started.and_then(|()| shared.count_pieces(alone_up_to, meter));
    if done.is_ok() && shared.total() < limit && !lock(&shared.uncut).is_empty() {
        let failure = Mutex::new(Ok(()));
        with_helpers(helpers, &|| {
            let mut own_meter = *meter;
            if let Err(error) = shared.count_pieces(limit, &mut own_meter) {
                *lock(&failure) = Err(error);
                lock(&shared.uncut).clear();
            }
        });
        done = *lock(&failure);
    }
    (shared.total().min(limit), done)
}

/// The state of one count, which all its threads share.
struct SharedCount {
    limit: u64,
    total: AtomicU64,
    /// The most candidates that the next piece may have in its unsolved cells.
    piece_size: AtomicU32,
    /// The branches that are still to be split into pieces and counted.
    uncut: Mutex<Vec<NineBoard>>,
}

impl SharedCount {
    fn total(&self) -> u64 {
        self.total.load(Relaxed)
    }

    /// Counts one piece after another, until the total reaches `enough` or no piece is left.
    fn count_pieces(&self, enough: u64, meter: &mut Meter) -> Result<(), Error> {
        let stack = &mut Stack::default();
        while self.total() < enough.min(self.limit)
            && let Some(piece) = self.next_piece(meter)?
        {
            self.count_piece(&piece, stack, meter)?;
        }
        Ok(())
    }

    /// Splits boards from `uncut` until one is small enough to be a piece, and returns that one.
    /// Returns `None` if no board is left or the total has reached the limit.
    fn next_piece(&self, meter: &mut Meter) -> Result<Option<NineBoard>, Error> {
        let mut uncut = lock(&self.uncut);
        while self.total() < self.limit
            && let Some(mut board) = uncut.pop()
        {
            let few = board.count_alone(FEW_SOLUTIONS, meter);
            few.any()?;
            if few.count < FEW_SOLUTIONS {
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
            let cell = pair
                .or_else(|| narrowest_open_cell(board.sets()))
                .expect("a board with several solutions has an open cell");
            let digits = board.get(cell);
            uncut.try_push(board.with(cell, digits ^ lowest(digits)))?;
            uncut.try_push(board.with(cell, lowest(digits)))?;
        }
        Ok(None)
    }

    /// Counts the solutions of `piece`, and adds them to the total.
    fn count_piece(
        &self,
        piece: &NineBoard,
        stack: &mut Stack,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let mut found = 0;
        let mut reported = 0;
        let mut rounds = 0;
        let mut search = || {
            stack.start(&piece.to_sets())?;
            while self.total() + (found - reported) < self.limit
                && let Some(progress) = stack.round()?
            {
                meter.spend_many(progress.guesses.into())?;
                found += u64::from(progress.solutions);
                rounds += 1;
                if found - reported >= SOLUTIONS_PER_REPORT {
                    self.total.fetch_add(found - reported, Relaxed);
                    reported = found;
                }
                if rounds > FREE_ROUNDS + found / SOLUTIONS_PER_EXTRA_ROUND {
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

    /// Adjusts the size of later pieces, given the number of `rounds` that the last piece took.
    fn resize_pieces(&self, rounds: u64) {
        let size = match self.piece_size.load(Relaxed) {
            size if rounds < GOOD_ROUNDS[0] => size + SIZE_STEP,
            size if rounds > GOOD_ROUNDS[1] => size - SIZE_STEP,
            size => size,
        };
        self.piece_size.store(size.clamp(SIZES[0], SIZES[1]), Relaxed);
    }
}
