//! Making and validating Sudoku input.

use super::answers::describe_conflict;
use super::judges::{COLLECTION, Format, Framing, JUDGES, Promise};
use crate::Error;
use crate::random::{Deck, Random};
use crate::sudoku::generate::generate_with_givens;
use crate::sudoku::{self, Grid};
use crate::text::failure::Position;
use crate::text::strict::Strict;
use crate::text::writer::Writer;
use crate::text::{Cause, Failure, Result, Settings, judge};

pub(in crate::text) fn generate(writer: &mut Writer, settings: &Settings) -> Result<()> {
    let mut format = judge::find(JUDGES, settings.judge)?;
    if settings.format.is_some() {
        format = Format {
            style: format.style.in_format(settings.format),
            box_size: format.box_size,
            ..COLLECTION
        };
    }
    let cases = if format.framing == Framing::Single {
        settings.cases.unwrap_or(1)
    } else {
        settings.case_count()
    };
    if format.framing == Framing::Single && cases != 1 {
        return Err(Failure::usage("this judge's input is exactly one puzzle"));
    }
    if settings.density.is_some() && settings.difficulty.is_some() {
        return Err(Failure::usage("ask for a density or a difficulty, not both"));
    }
    let smallest = if format.framing == Framing::Sized { 1 } else { format.box_size };
    let (low, high) = settings.sizes(smallest..=format.box_size, format.box_size)?;
    // The small grids have nothing to offer but singles.
    let low = if settings.difficulty.is_some() && settings.min_size.is_none() { high } else { low };
    if format.framing == Framing::Counted {
        writer.put_field(cases, b'\n')?;
    }
    let (random, mut sizes) = (&mut Random::new(settings.seed), Deck::new(high - low + 1, cases));
    let mut number = 0;
    while let Some(box_size) = sizes.draw(random).map(|step| low + step) {
        number += 1;
        let puzzle = make_puzzle(box_size, random.bits(), settings).map_err(|error| {
            Failure::new(
                Cause::Solver(error),
                Position::default(),
                format!("found no such puzzle for case {number}: {error}"),
            )
        })?;
        if number > 1 && format.style.blank_line_between {
            writer.put(b"\n")?;
        }
        if format.framing == Framing::Sized {
            writer.put_field(box_size as u64, b'\n')?;
        }
        format.style.write(writer, &puzzle)?;
    }
    if format.framing == Framing::UntilEndWord { writer.put(b"end\n") } else { Ok(()) }
}

fn make_puzzle(
    box_size: usize,
    seed: u64,
    settings: &Settings,
) -> std::result::Result<Grid, Error> {
    let options = &settings.search_options();
    match settings.density {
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

pub(in crate::text) fn validate(input: &mut Strict, settings: &Settings) -> Result<()> {
    let format = &judge::find(JUDGES, settings.judge)?;
    let mut announced = match format.framing {
        Framing::Counted => input.number("the number of puzzles", 0..=i32::MAX as usize, "\n")?,
        _ => 1,
    };
    let mut is_first = true;
    loop {
        let goes_on = match format.framing {
            Framing::Counted | Framing::Single => announced > 0,
            Framing::UntilEndWord => input.peek()? != Some('e'),
            _ => is_first || input.peek()?.is_some(),
        };
        if !goes_on {
            input.literal(if format.framing == Framing::UntilEndWord { "end\n" } else { "" })?;
            return input.end();
        }
        input.literal(if !is_first && format.style.blank_line_between { "\n" } else { "" })?;
        validate_puzzle(input, format, settings)?;
        (announced, is_first) = (announced.saturating_sub(1), false);
    }
}

fn validate_puzzle(input: &mut Strict, format: &Format, settings: &Settings) -> Result<()> {
    let box_size = match format.framing {
        Framing::Sized => input.number("a box size", 1..=format.box_size, "\n")?,
        _ => format.box_size,
    };
    let (start, style, side) = (input.position(), format.style, box_size * box_size);
    let (mut grid, alphabet) = (Grid::from_digits(box_size, []), style.alphabet(side));
    for cell in 0..side * side {
        let character = input.one(&alphabet, |character| style.digit(character, side).is_some())?;
        grid.set(cell, style.digit(character, side).unwrap_or(0));
        input.literal(style.after_cell(cell, side))?;
    }
    if format.promise == Promise::Nothing {
        return Ok(());
    }
    let outcome = grid
        .solve(if format.promise == Promise::Unique { 2 } else { 1 }, &settings.search_options());
    let fault = match outcome.solution {
        Ok(_) if outcome.count == 1 => return Ok(()),
        Ok(_) => Error::SeveralSolutions.to_string(),
        Err(Error::NoSolution) => Error::NoSolution.to_string(),
        Err(Error::Conflict(first, second)) => describe_conflict(first, second, side),
        Err(error) => return Err(Failure::new(Cause::Solver(error), start, error.to_string())),
    };
    Err(Failure::text(start, fault))
}
