//! Makes Sudoku input.

mod backtracking;
mod jigsaw;
mod kinds;
mod maker;
mod orders;
mod specification;

use super::judges::{COLLECTION, Dialect, Framing, JUDGES, Promise};
use super::symbols::Symbols;
use super::write::write_input;
use super::{GenerateSettings, GridFormat, Variant};
use crate::Error;
use crate::pipeline::with_pipeline;
use crate::problems::recipe::Deck;
use crate::problems::{Common, Recipe, Suite, judge};
use crate::random::Random;
use crate::stream::writer::Writer;
use crate::stream::{Cause, Failure, Position, Result};
use crate::sudoku::Rules;
use kinds::{Kind, SizedKind};
use maker::Maker;
use orders::{Order, Posed};
use specification::Specification;

/// The puzzles in a file that has no edge cases, unless another number is asked for.
const USUAL_CASES: usize = 10;

/// Far more tries than any kind of puzzle needs to come out quick for plain backtracking.
const MOST_TRIES: usize = 1000;

const ONLY_CLASSIC_SCORES: &str = "only plain 9×9 puzzles have a score";

pub(crate) fn generate(
    settings: &GenerateSettings,
    common: Common,
    recipe: &Recipe,
    writer: &mut Writer,
) -> Result<()> {
    let asked = &Specification::new(settings, common, recipe);
    let random = &mut Random::new(asked.own_seed(recipe.seed));
    let mut write = |dialect: &Dialect, cases, orders: &mut dyn Iterator<Item = _>| {
        with_pipeline(settings.threads, |pipeline| {
            let puzzles = orders::fill(pipeline, asked, orders).zip(1..);
            let puzzles =
                puzzles.map(|(made, number)| made.map_err(|error| not_found(number, error)));
            write_input(writer, dialect, cases, puzzles)
        })
    };
    if !settings.variant.is_plain() {
        let (dialect, rules) = variant_collection(settings, common, recipe)?;
        let cases = recipe.case_count(USUAL_CASES, usize::MAX);
        return write(
            &dialect,
            cases,
            &mut (0..cases).map(|_| Order::Seeded(rules, random.bits())),
        );
    }
    let dialect = &plain_dialect(settings, common, asked)?;
    let has_edge_cases = asked.asks_nothing() && settings.format.is_none();
    let box_sizes = box_sizes(dialect, settings, recipe, asked)?;
    let kinds = recipe.choose(kinds::allowed(dialect, box_sizes, has_edge_cases));
    let usual = if has_edge_cases { kinds.len() } else { USUAL_CASES };
    let cases = recipe.bounded_case_count(usual, dialect.most_puzzles)?;
    let must_be_quick = recipe.suite == Suite::Ordinary || dialect.spares_backtracking;
    let mut deck = Deck::new(kinds, cases, recipe.seed);
    let mut orders = std::iter::from_fn(|| {
        let SizedKind { kind, box_size } = deck.draw(random)?;
        let rules = Rules::with_boxes([box_size; 2]);
        if kind == Kind::AsAsked && !must_be_quick && !dialect.has_walls {
            return Some(Order::Seeded(rules, random.bits()));
        }
        let maker = &mut Maker { rules, random, asked };
        Some(Order::Made(match dialect.has_walls {
            true => jigsaw::make(maker, kind),
            false => make_with_boxes(maker, kind, must_be_quick),
        }))
    });
    write(dialect, cases, &mut orders)
}

/// With `must_be_quick`, plain backtracking solves the puzzle in a moment.
fn make_with_boxes(maker: &mut Maker, kind: Kind, must_be_quick: bool) -> Posed<'static> {
    for _ in 0..MOST_TRIES {
        let puzzle = maker.make(kind)?;
        if !must_be_quick || backtracking::is_quick(&maker.rules, &puzzle) {
            return Ok((puzzle, maker.rules));
        }
    }
    Err(Error::BudgetSpent)
}

/// The judge's own, or with a format that of a collection of the judge's size.
fn plain_dialect(
    settings: &GenerateSettings,
    common: Common,
    asked: &Specification,
) -> Result<Dialect> {
    let dialect = judge::dialect(JUDGES, common.judge)?;
    if dialect.has_walls && (settings.format.is_some() || asked.is_graded()) {
        Err(Failure::usage("this judge's puzzles have no difficulty, and no other format"))
    } else if settings.format.is_some() {
        let style = dialect.style.in_format(settings.format);
        Ok(Dialect { style, box_size: dialect.box_size, ..COLLECTION })
    } else if dialect.promise == Promise::LastBlanks && !asked.asks_nothing() {
        Err(Failure::usage("this judge's puzzles have no density, difficulty or symmetry"))
    } else {
        Ok(dialect)
    }
}

fn box_sizes(
    dialect: &Dialect,
    settings: &GenerateSettings,
    recipe: &Recipe,
    asked: &Specification,
) -> Result<std::ops::RangeInclusive<usize>> {
    let smallest = if dialect.framing == Framing::Sized { 1 } else { dialect.box_size };
    let (low, high) = recipe.sizes(smallest..=dialect.box_size, dialect.box_size)?;
    // The small grids have nothing to offer but singles.
    let low = if asked.is_graded() && recipe.min_size.is_none() { high } else { low };
    if settings.scores.is_some() && (low, high) != (3, 3) {
        return Err(Failure::usage(ONLY_CLASSIC_SCORES));
    }
    Ok(low..=high)
}

/// Puzzles under other rules make a collection, by default one a line.
fn variant_collection<'a>(
    settings: &GenerateSettings<'a>,
    common: Common,
    recipe: &Recipe,
) -> Result<(Dialect, Rules<'a>)> {
    let given = settings.variant.given_size()?;
    let rules = settings.variant.rules(given.side.unwrap_or(9))?;
    if common.judge.is_some() {
        return Err(Failure::usage(Variant::NOT_FOR_JUDGES));
    }
    if recipe.min_size.or(recipe.max_size).is_some() {
        return Err(Failure::usage("a variant has one size, so it takes no least or greatest one"));
    }
    if settings.difficulty.is_some() && !rules.can_be_rated() {
        return Err(Failure::usage("only plain 4×4, 9×9 and 16×16 puzzles have a difficulty"));
    }
    if settings.scores.is_some() && !rules.is_classic() {
        return Err(Failure::usage(ONLY_CLASSIC_SCORES));
    }
    let mut dialect = COLLECTION;
    dialect.style = dialect.style.in_format(settings.format.or(Some(GridFormat::Line)));
    dialect.style.symbols = given.symbols.unwrap_or(Symbols::FROM_ONE);
    Ok((dialect, rules))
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

/// Slow puzzles wait until the end, so that a time limit does not hide a wrong answer. No kind is
/// slow at 4×4.
#[cfg(feature = "cli")]
pub(crate) fn warm_up(common: Common, full: Recipe) -> Result<Vec<Recipe>> {
    let ordinary = Recipe { suite: Suite::Ordinary, ..full };
    Ok(match judge::dialect(JUDGES, common.judge)?.framing {
        Framing::Sized => vec![Recipe { max_size: Some(2), ..full }, ordinary],
        _ => vec![Recipe { cases: Some(1), ..ordinary }, ordinary, ordinary],
    })
}
