//! Makes Sudoku input.

mod backtracking;
mod jigsaw;
mod kinds;
mod maker;
mod orders;

use super::judges::{COLLECTION, Dialect, Framing, JUDGES, Promise};
use super::symbols::Symbols;
use super::write::write_input;
use super::{GenerateSettings, GridFormat, Variant, search_options};
use crate::Error;
use crate::pipeline::with_pipeline;
use crate::problems::{Common, Recipe, Suite, judge};
use crate::random::{Deck, Random};
use crate::stream::writer::Writer;
use crate::stream::{Cause, Failure, Position, Result};
use crate::sudoku::{Grid, Rules, Square, Symmetry};
use kinds::Kind;
use maker::Maker;
use orders::{Order, Posed, Wishes};

/// Far more tries than any kind of puzzle needs to come out easy for plain backtracking.
const MOST_TRIES: usize = 1000;

const ONLY_CLASSIC_SCORES: &str = "only plain 9×9 puzzles have a score";

pub(crate) fn generate(
    settings: &GenerateSettings,
    common: Common,
    recipe: &Recipe,
    writer: &mut Writer,
) -> Result<()> {
    let mut dialect = judge::dialect(JUDGES, common.judge)?;
    if recipe.suite == Suite::First && recipe.density.is_some() && settings.difficulty.is_some() {
        return Err(Failure::usage("ask for a density or a difficulty, not both, or use suite 2"));
    }
    if recipe.suite == Suite::First && settings.scores.is_some() {
        return Err(Failure::usage("a score takes suite 2"));
    }
    if !settings.variant.is_plain() {
        return generate_variant(settings, common, recipe, writer);
    }
    if dialect.has_walls && (settings.format.is_some() || settings.is_graded()) {
        return Err(Failure::usage("this judge's puzzles have no difficulty, and no other format"));
    }
    if settings.format.is_some() {
        dialect = Dialect {
            style: dialect.style.in_format(settings.format),
            box_size: dialect.box_size,
            ..COLLECTION
        };
    }
    let has_wishes =
        recipe.density.is_some() || settings.is_graded() || settings.symmetry != Symmetry::None;
    if has_wishes && dialect.promise == Promise::LastBlanks {
        return Err(Failure::usage("this judge's puzzles have no density, difficulty or symmetry"));
    }
    let smallest = if dialect.framing == Framing::Sized { 1 } else { dialect.box_size };
    let (low, high) = recipe.sizes(smallest..=dialect.box_size, dialect.box_size)?;
    // The small grids have nothing to offer but singles.
    let low = if settings.is_graded() && recipe.min_size.is_none() { high } else { low };
    if settings.scores.is_some() && (low, high) != (3, 3) {
        return Err(Failure::usage(ONLY_CLASSIC_SCORES));
    }

    let is_gentle = recipe.is_gentle || dialect.spares_backtracking;
    // Suite 1 has none for the judges that it was released with.
    let has_edge_cases = (recipe.suite != Suite::First || dialect.has_walls)
        && !has_wishes
        && settings.format.is_none();
    let kinds = match has_edge_cases {
        true if dialect.has_walls => jigsaw::kinds(is_gentle),
        true => kinds::allowed(dialect.promise, low..=high, is_gentle),
        false => kinds::ordinary(dialect.promise, low..=high),
    };
    let cases = recipe
        .bounded_case_count(if has_edge_cases { kinds.len() } else { 10 }, dialect.most_puzzles)?;
    let (mut deck, seed) = match recipe.suite {
        Suite::First => (Deck::new(kinds.len(), cases), recipe.seed),
        Suite::Second => {
            (Deck::in_turn(kinds.len(), cases, recipe.seed), own_seed(recipe, settings))
        }
    };
    let options = search_options(common, settings.budget);
    let wishes = &Wishes { settings, recipe, options };
    let mut maker = Maker { random: Random::new(seed), options: &options };
    let mut orders = std::iter::from_fn(|| {
        Some(match kinds[deck.draw(&mut maker.random)?] {
            (kind, _) if dialect.has_walls => Order::Made(jigsaw::make(&mut maker, kind, wishes)),
            (None, box_size) if !is_gentle => {
                Order::Seeded(Rules::with_boxes([box_size; 2]), maker.random.bits())
            }
            kind => Order::Made(boxed(&mut maker, kind, is_gentle, wishes)),
        })
    });
    write_orders(writer, &dialect, cases, wishes, &mut orders)
}

fn write_orders<'a>(
    writer: &mut Writer,
    dialect: &Dialect,
    cases: u64,
    wishes: &'a Wishes<'a>,
    orders: &mut dyn Iterator<Item = Order<'a>>,
) -> Result<()> {
    with_pipeline(wishes.settings.threads, |pipeline| {
        let puzzles = orders::fill(pipeline, wishes, orders).zip(1..);
        let puzzles = puzzles.map(|(made, number)| made.map_err(|error| not_found(number, error)));
        write_input(writer, dialect, cases, puzzles)
    })
}

/// A puzzle with square boxes. A gentle one is quick for plain backtracking.
fn boxed(
    maker: &mut Maker,
    (kind, box_size): (Option<Kind>, usize),
    is_gentle: bool,
    wishes: &Wishes,
) -> Posed<'static> {
    let rules = Rules::with_boxes([box_size; 2]);
    let mut tries = (0..MOST_TRIES).map(|_| match kind {
        Some(kind) => maker.make(kind, box_size),
        None => wishes.puzzle(&rules, maker.random.bits()).map(Square::to_grid),
    });
    let will_do = |puzzle: &Grid| !is_gentle || backtracking::is_quick(puzzle);
    let puzzle = tries.find(|made| made.as_ref().map_or(true, will_do));
    Ok((Square::from(&puzzle.unwrap_or(Err(Error::BudgetSpent))?), rules))
}

/// A collection of puzzles with one solution each, by default one a line.
fn generate_variant(
    settings: &GenerateSettings,
    common: Common,
    recipe: &Recipe,
    writer: &mut Writer,
) -> Result<()> {
    let given = settings.variant.given_size()?;
    let rules = settings.variant.rules(given.side.unwrap_or(9))?;
    if common.judge.is_some() {
        return Err(Failure::usage(Variant::NOT_FOR_JUDGES));
    }
    if recipe.min_size.or(recipe.max_size).is_some() {
        return Err(Failure::usage("a variant has one size, so it takes no least or greatest one"));
    }
    if settings.difficulty.is_some() && rules.grid_box_size().is_none() {
        return Err(Failure::usage("only plain 4×4, 9×9 and 16×16 puzzles have a difficulty"));
    }
    if settings.scores.is_some() && !rules.is_classic() {
        return Err(Failure::usage(ONLY_CLASSIC_SCORES));
    }
    let mut dialect = COLLECTION;
    dialect.style = dialect.style.in_format(settings.format.or(Some(GridFormat::Line)));
    dialect.style.symbols = given.symbols.unwrap_or(Symbols::FROM_ONE);
    let seed = if recipe.suite == Suite::First { recipe.seed } else { own_seed(recipe, settings) };
    let options = search_options(common, settings.budget);
    let wishes = &Wishes { settings, recipe, options };
    let (mut random, cases) = (Random::new(seed), recipe.case_count(10, 10));
    let mut orders = (0..cases).map(|_| Order::Seeded(rules, random.bits()));
    write_orders(writer, &dialect, cases, wishes, &mut orders)
}

fn not_found(number: u64, error: Error) -> Failure {
    if error == Error::NoSolution {
        return Failure::new(
            Cause::Solver(error),
            Position::default(),
            "no grid obeys these rules",
        );
    }
    let message = format_args!("found no such puzzle for case {number}: {error}");
    Failure::new(Cause::Solver(error), Position::default(), message)
}

/// Mixes the wishes into the seed, so that the chapters of a book have no solution in common.
fn own_seed(recipe: &Recipe, settings: &GenerateSettings) -> u64 {
    let wishes = [
        recipe.density.map_or(0, |percent| percent + 1),
        settings.difficulty.map_or(0, |difficulty| difficulty as usize + 1),
        settings.symmetry as usize,
    ];
    let scores = settings.scores.into_iter().flatten().map(|score| score.tenths().into());
    wishes
        .into_iter()
        .chain(scores)
        .fold(recipe.seed, |seed, wish| Random::new(seed).bits() ^ wish as u64)
}

/// Slow puzzles wait until the end, so that a time limit does not hide a wrong answer.
#[cfg(feature = "cli")]
pub(crate) fn warm_up(common: Common, full: Recipe) -> Result<Vec<Recipe>> {
    let gentle = Recipe { is_gentle: true, ..full };
    Ok(match judge::dialect(JUDGES, common.judge)?.framing {
        Framing::Sized => vec![Recipe { max_size: Some(2), ..gentle }, gentle],
        _ => vec![Recipe { cases: Some(1), ..gentle }, gentle, gentle],
    })
}
