//! Generates puzzles on several threads.
//!
//! An [`Order`] is a request for one puzzle. The calling thread draws a seed for each puzzle in the
//! sequence of the output, so the output is the same for any number of threads.

use super::kinds::SizedKind;
use super::specification::Specification;
use crate::Error;
use crate::memory::TryGrow;
use crate::pipeline::{Pipeline, Work};
use crate::stream;
use crate::sudoku::{Grid, Rules};

/// A puzzle with its rules, or the reason why it could not be made.
pub(super) type PuzzleResult<'a> = Result<(Grid, Rules<'a>), Error>;

#[derive(Clone)]
#[expect(
    clippy::large_enum_variant,
    reason = "every order is replaced in place by the large variant"
)]
pub(super) enum Order<'a> {
    /// The puzzle is still to be generated, from these rules and this seed.
    Seeded(Rules<'a>, u64),
    /// The puzzle has been generated, or generating it has failed.
    Made(PuzzleResult<'a>),
}

/// A group of orders that one thread works on as a single job.
pub(super) struct Orders<'a> {
    asked: &'a Specification<'a>,
    orders: Vec<(SizedKind, Order<'a>)>,
}

impl Work for Orders<'_> {
    type ThreadState = ();

    fn run(&mut self, (): &mut ()) {
        for (_, order) in &mut self.orders {
            if let Order::Seeded(rules, seed) = *order {
                *order = Order::Made(self.asked.puzzle(&rules, seed).map(|made| (made, rules)));
            }
            if matches!(order, Order::Made(Err(_))) {
                break;
            }
        }
    }
}

/// Generates the puzzles for all the `orders`, and passes each to `on_puzzle` with its kind, in the
/// original sequence.
///
/// It stops as soon as `on_puzzle` fails. `on_puzzle` must fail when it is given an error, because
/// the orders after a failed one may be skipped.
pub(super) fn fill<'a>(
    mut pipeline: Pipeline<Orders<'a>>,
    asked: &'a Specification<'a>,
    orders: &mut dyn Iterator<Item = (SizedKind, Order<'a>)>,
    on_puzzle: &mut dyn FnMut(SizedKind, &PuzzleResult<'a>) -> stream::Result<()>,
) -> stream::Result<()> {
    let mut ordered = 0;
    let mut has_failed = false;
    loop {
        while !pipeline.is_full(32) && !has_failed {
            let mut job = Vec::new();
            let most = pipeline.share_of(ordered).clamp(1, 16);
            for order in &mut *orders {
                // Only small puzzles with no required difficulty are quick enough to share a job.
                let is_quick = pipeline.threads() > 1
                    && !asked.is_graded()
                    && matches!(&order.1, Order::Seeded(rules, _) if rules.side() <= 9);
                has_failed = matches!(order.1, Order::Made(Err(_)));
                job.try_push(order)?;
                if !is_quick || job.len() == most {
                    break;
                }
            }
            if job.is_empty() {
                break;
            }
            ordered = ordered.saturating_add(job.len());
            pipeline.push(Orders { asked, orders: job })?;
        }
        let Some(job) = pipeline.pop() else { return Ok(()) };
        for (kind, order) in &job.orders {
            if let Order::Made(posed) = order {
                on_puzzle(*kind, posed)?;
            }
        }
    }
}
