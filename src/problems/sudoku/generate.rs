//! Makes Sudoku input.

use super::judges::{COLLECTION, Dialect, Framing, JUDGES};
use super::{GenerateSettings, search_options};
use crate::Error;
use crate::problems::{Common, Recipe, judge};
use crate::random::{Deck, Random};
use crate::stream::Position;
use crate::stream::writer::Writer;
use crate::stream::{Cause, Failure, Result};
use crate::sudoku::generate::generate_with_givens;
use crate::sudoku::{self, Grid, Options};

pub(crate) fn generate(
    settings: &GenerateSettings,
    common: Common,
    recipe: &Recipe,
    writer: &mut Writer,
) -> Result<()> {
    let mut dialect = judge::find(JUDGES, common.judge)?;
    if settings.format.is_some() {
        dialect = Dialect {
            style: dialect.style.in_format(settings.format),
            box_size: dialect.box_size,
            ..COLLECTION
        };
    }
    let cases = recipe.case_count(dialect.framing == Framing::Single);
    if dialect.framing == Framing::Single && cases != 1 {
        return Err(Failure::usage("this judge's input is exactly one puzzle"));
    }
    if recipe.density.is_some() && settings.difficulty.is_some() {
        return Err(Failure::usage("ask for a density or a difficulty, not both"));
    }
    let smallest = if dialect.framing == Framing::Sized { 1 } else { dialect.box_size };
    let (low, high) = recipe.sizes(smallest..=dialect.box_size, dialect.box_size)?;
    // The small grids have nothing to offer but singles.
    let low = if settings.difficulty.is_some() && recipe.min_size.is_none() { high } else { low };
    if dialect.framing == Framing::Counted {
        writer.put_field(cases, b'\n')?;
    }
    let (random, mut sizes) = (&mut Random::new(recipe.seed), Deck::new(high - low + 1, cases));
    let (options, mut number) = (&search_options(common, settings.budget), 0);
    while let Some(box_size) = sizes.draw(random).map(|step| low + step) {
        number += 1;
        let puzzle = make_puzzle(box_size, random.bits(), recipe.density, settings, options)
            .map_err(|error| {
                Failure::new(
                    Cause::Solver(error),
                    Position::default(),
                    format_args!("found no such puzzle for case {number}: {error}"),
                )
            })?;
        if number > 1 && dialect.style.blank_line_between {
            writer.put(b"\n")?;
        }
        if dialect.framing == Framing::Sized {
            writer.put_field(box_size as u64, b'\n')?;
        }
        dialect.style.write(writer, &puzzle)?;
    }
    if dialect.framing == Framing::UntilEndWord { writer.put(b"end\n") } else { Ok(()) }
}

fn make_puzzle(
    box_size: usize,
    seed: u64,
    density: Option<usize>,
    settings: &GenerateSettings,
    options: &Options,
) -> std::result::Result<Grid, Error> {
    match density {
        Some(percent) => generate_with_givens(
            box_size,
            seed,
            box_size.pow(4) * percent / 100,
            settings.symmetry,
            options,
        ),
        None => sudoku::generate(box_size, seed, settings.symmetry, settings.difficulty, options),
    }
}
