//! Generates the puzzles of a Sudoku test, for `generate` and `stress`.
//!
//! `kinds.rs` lists the kinds of puzzle, such as a full grid or a minimal puzzle. `maker.rs` and
//! `jigsaw.rs` make a puzzle of a given kind. `specification.rs` holds the user's options for the
//! puzzles, and `orders.rs` spreads the work over threads. `backtracking.rs` measures how slow a
//! puzzle is for a simple solver.

mod backtracking;
mod jigsaw;
mod kinds;
mod maker;
mod orders;
mod specification;

pub(super) use backtracking::is_quick;

use super::dialect::Promise;
use super::problem::Sudoku;
use crate::Error;
use crate::kit::limits::Limits;
use crate::kit::recipe::{CaseKind, CaseSink};
use crate::kit::{Recipe, Suite};
use crate::pipeline::with_pipeline;
use crate::random::Random;
use crate::stream::{Cause, Failure, Position, Result};
use kinds::{Kind, SizedKind};
use maker::Maker;
use orders::{Order, PuzzleResult};
use specification::Specification;

/// The default number of puzzles in a test that has no edge cases. A test with edge cases has one
/// puzzle of each kind by default.
const USUAL_CASES: usize = 10;

/// The most attempts to make a puzzle that plain backtracking solves quickly. Every kind of puzzle
/// needs far fewer.
const MOST_TRIES: usize = 1000;

impl<'a> Sudoku<'a> {
    /// Makes the puzzles of one test as `recipe` describes, and adds them to `sink` in order.
    pub(super) fn deal_puzzles(
        &self,
        limits: Limits,
        recipe: &Recipe,
        sink: &mut dyn CaseSink,
    ) -> Result<()> {
        let settings = &self.settings.tests;
        let asked = &Specification::new(settings.demand, recipe.density, self.test_options());
        self.refuse_unsupported_options(asked)?;
        let has_edge_cases = asked.asks_nothing()
            && settings.format.is_none()
            && (!self.is_variant || recipe.is_for_stress);
        let kinds = recipe.choose(self.allowed_kinds(limits, has_edge_cases));
        let usual = if has_edge_cases { kinds.len() } else { USUAL_CASES };
        let mut deck = recipe.deck(&kinds, usual, limits)?;
        sink.start(deck.draws_left)?;

        let must_be_quick = self.must_be_quick(recipe.suite);
        let random = &mut Random::new(asked.mixed_seed(recipe.seed));
        let mut orders = std::iter::from_fn(|| {
            let sized @ SizedKind { kind, box_size } = deck.draw(random)?;
            let order = match kind {
                Kind::AsAsked if !must_be_quick && !self.judge.dialect.has_walls => {
                    Order::Seeded(self.rules_of_size(box_size), random.bits())
                }
                _ => Order::Made(self.make(sized, must_be_quick, random, asked)),
            };
            Some((sized, order))
        });
        with_pipeline(settings.threads, |pipeline| {
            let mut number = 0;
            orders::fill(pipeline, asked, &mut orders, &mut |kind, made| {
                number += 1;
                let (puzzle, rules) = made.as_ref().map_err(|&error| not_found(number, error))?;
                let (size, mut cells) = self.to_case(puzzle, rules);
                sink.add(kind, size, |_, _| cells.next().unwrap_or(0))
            })
        })
    }

    /// Returns true if the full set of kinds (`--suite 2`) includes puzzles that are built to be
    /// slow for plain backtracking.
    pub(super) fn has_slow_kinds(&self) -> bool {
        let kinds = self.allowed_kinds(self.statement.limits, true);
        kinds.iter().any(|kind| kind.suite() == Suite::Full)
    }

    /// Returns true if every puzzle of the test must be quick to solve by plain backtracking.
    fn must_be_quick(&self, suite: Option<Suite>) -> bool {
        let allows_plain_backtracking = self.test_judge().dialect.allows_plain_backtracking;
        !self.is_variant && (suite == Some(Suite::Ordinary) || allows_plain_backtracking)
    }

    /// Makes one puzzle of the given kind and size on the current thread. If `must_be_quick` is
    /// true, it tries again until plain backtracking solves the puzzle quickly. Jigsaw puzzles are
    /// not tested for that.
    fn make(
        &self,
        SizedKind { kind, box_size }: SizedKind,
        must_be_quick: bool,
        random: &mut Random,
        asked: &Specification,
    ) -> PuzzleResult<'a> {
        let maker = &mut Maker { rules: self.rules_of_size(box_size), random, asked };
        if self.judge.dialect.has_walls {
            return jigsaw::make(maker, kind);
        }
        for _ in 0..MOST_TRIES {
            let puzzle = maker.make(kind)?;
            if !must_be_quick || is_quick(&maker.rules, &puzzle) {
                return Ok((puzzle, maker.rules));
            }
        }
        Err(Error::BudgetSpent)
    }

    /// Fails with a usage error if the options ask for something that this judge's puzzles, or
    /// these rules, cannot have.
    fn refuse_unsupported_options(&self, asked: &Specification) -> Result<()> {
        let dialect = &self.judge.dialect;
        let settings = &self.settings.tests;
        let has_format = settings.format.is_some();
        let smallest = self.rules_of_size(self.statement.limits.min_size);
        let reason = if dialect.has_walls && (has_format || settings.demand.is_graded()) {
            "you cannot choose a difficulty, a score or a format for this judge's jigsaw puzzles"
        } else if dialect.promise == Promise::LastBlanks && !has_format && !asked.asks_nothing() {
            "you cannot choose a density, a difficulty or a symmetry for this judge's puzzles"
        } else if settings.demand.scores.is_some() && !smallest.is_classic() {
            "only plain 9×9 puzzles have a score"
        } else {
            return Ok(());
        };
        Err(Failure::usage(reason))
    }
}

/// Returns the failure for the case with this `number`, whose puzzle could not be made.
fn not_found(number: u64, error: Error) -> Failure {
    let cause = Cause::Solver(error);
    let nowhere = Position::default();
    match error {
        Error::NoSolution => Failure::new(cause, nowhere, "no grid obeys these rules"),
        _ => Failure::new(
            cause,
            nowhere,
            format_args!("found no puzzle that fits the options for case {number}: {error}"),
        ),
    }
}
