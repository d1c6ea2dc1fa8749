//! Makes Sudoku input.

mod backtracking;
mod jigsaw;
mod kinds;
mod maker;
mod orders;
mod specification;

pub(super) use backtracking::is_quick;

use super::judges::{COLLECTION, Dialect, Promise};
use super::statement::Statement;
use super::write::write_input;
use super::{GenerateSettings, StatementSettings};
use crate::Error;
use crate::pipeline::with_pipeline;
use crate::problems::limits::Limits;
use crate::problems::recipe::CaseSink;
use crate::problems::{Common, LimitChanges, Recipe, Suite};
use crate::random::Random;
use crate::stream::writer::Writer;
use crate::stream::{Cause, Failure, Position, Result};
use kinds::{Kind, SizedKind};
use maker::Maker;
use orders::{Order, Posed};
use specification::Specification;

/// The puzzles in a file that has no edge cases, unless another number is asked for.
const USUAL_CASES: usize = 10;

/// Far more tries than any kind of puzzle needs to come out quick for plain backtracking.
const MOST_TRIES: usize = 1000;

pub(crate) fn generate(
    settings: &GenerateSettings,
    common: Common,
    changes: LimitChanges,
    recipe: &Recipe,
    writer: &mut Writer,
) -> Result<()> {
    let GenerateSettings { variant, budget, format, .. } = *settings;
    let asked = &Specification::new(settings, common, recipe);
    let statement = &mut Statement::new(StatementSettings { variant, budget }, common, changes)?;
    if asked.is_graded() && changes.min_size.is_none() {
        // The small grids have nothing to offer but singles.
        statement.limits.min_size = statement.limits.max_size;
    }
    statement.refuse_what_it_lacks(settings, asked)?;
    if format.is_some() {
        let Dialect { style, box_size, .. } = statement.dialect;
        statement.dialect = Dialect { style: style.in_format(format), box_size, ..COLLECTION };
        statement.limits.max_cases = changes.max_cases.unwrap_or(Limits::ANY_NUMBER);
    }
    let Statement { dialect, limits, other_rules, .. } = &*statement;
    let has_edge_cases = asked.asks_nothing() && format.is_none() && other_rules.is_none();
    let kinds = recipe.choose(kinds::allowed(dialect, *limits, has_edge_cases));
    let usual = if has_edge_cases { kinds.len() } else { USUAL_CASES };
    let mut deck = recipe.deck(&kinds, usual, *limits)?;
    let cases = deck.draws_left;
    let random = &mut Random::new(asked.own_seed(recipe.seed));
    let mut orders = std::iter::from_fn(|| {
        let sized @ SizedKind { kind, box_size } = deck.draw(random)?;
        let takes_any = !statement.must_be_quick(recipe.suite) && !dialect.has_walls;
        Some(match kind {
            Kind::AsAsked if takes_any => Order::Seeded(statement.rules(box_size), random.bits()),
            _ => Order::Made(statement.make(sized, recipe.suite, random, asked)),
        })
    });
    with_pipeline(settings.threads, |pipeline| {
        let puzzles = orders::fill(pipeline, asked, &mut orders).zip(1..);
        let puzzles = puzzles.map(|(made, number)| made.map_err(|error| not_found(number, error)));
        write_input(writer, dialect, cases, puzzles)
    })
}

impl<'a> Statement<'a> {
    /// The cases of a stress test, which has edge cases under any rules.
    pub(in crate::problems) fn deal(
        &self,
        limits: Limits,
        recipe: &Recipe,
        sink: &mut impl CaseSink,
    ) -> Result<()> {
        let settings = &GenerateSettings { budget: self.settings.budget, ..Default::default() };
        let asked = &Specification::new(settings, self.common, recipe);
        let kinds = recipe.choose(kinds::allowed(&self.dialect, limits, true));
        let mut deck = recipe.deck(&kinds, kinds.len(), limits)?;
        let random = &mut Random::new(asked.own_seed(recipe.seed));
        for number in 1.. {
            let Some(kind) = deck.draw(random) else { break };
            let made = self.make(kind, recipe.suite, random, asked);
            let (puzzle, rules) = &made.map_err(|error| not_found(number, error))?;
            let (size, mut cells) = self.to_case(puzzle, rules);
            sink.add(kind, size, |_, _| cells.next().unwrap_or(0))?;
        }
        Ok(())
    }

    /// Whether plain backtracking must solve each puzzle in a moment.
    fn must_be_quick(&self, suite: Suite) -> bool {
        self.other_rules.is_none() && (suite == Suite::Ordinary || self.dialect.spares_backtracking)
    }

    fn make(
        &self,
        SizedKind { kind, box_size }: SizedKind,
        suite: Suite,
        random: &mut Random,
        asked: &Specification,
    ) -> Posed<'a> {
        let maker = &mut Maker { rules: self.rules(box_size), random, asked };
        if self.dialect.has_walls {
            return jigsaw::make(maker, kind);
        }
        for _ in 0..MOST_TRIES {
            let puzzle = maker.make(kind)?;
            if !self.must_be_quick(suite) || is_quick(&maker.rules, &puzzle) {
                return Ok((puzzle, maker.rules));
            }
        }
        Err(Error::BudgetSpent)
    }

    fn refuse_what_it_lacks(
        &self,
        settings: &GenerateSettings,
        asked: &Specification,
    ) -> Result<()> {
        let (has_format, smallest) = (settings.format.is_some(), self.rules(self.limits.min_size));
        let lack = if self.dialect.has_walls && (has_format || asked.is_graded()) {
            "this judge's puzzles have no difficulty, and no other format"
        } else if self.dialect.promise == Promise::LastBlanks
            && !has_format
            && !asked.asks_nothing()
        {
            "this judge's puzzles have no density, difficulty or symmetry"
        } else if settings.scores.is_some() && !smallest.is_classic() {
            "only plain 9×9 puzzles have a score"
        } else {
            return Ok(());
        };
        Err(Failure::usage(lack))
    }
}

fn not_found(number: u64, error: Error) -> Failure {
    let (cause, nowhere) = (Cause::Solver(error), Position::default());
    match error {
        Error::NoSolution => Failure::new(cause, nowhere, "no grid obeys these rules"),
        _ => Failure::new(
            cause,
            nowhere,
            format_args!("found no such puzzle for case {number}: {error}"),
        ),
    }
}
