//! Reads a grid that a C or C++ caller passes as one character for each cell.
//!
//! The characters mean the same as in a file of puzzles. The functions also return the grid's
//! [`Alphabet`], so that the caller can write the solution in the same characters.

use crate::collections::parse_symbols;
use crate::matrix::Matrix;
use crate::problems::characters::{bad_character, blank_of_numerals};
use crate::stream::{Cause, Failure, Position, Result};
use crate::sudoku::Grid;
use crate::sudoku::grid::MAX_SIDE;
use crate::sudoku::symbols::{NO_CELL, Symbols};
use crate::{Error, Shape};

/// The characters that a grid is written in. Index 0 holds the blank, and index `d` holds the
/// symbol of digit `d`.
pub(crate) type Alphabet = [u8; 1 + MAX_SIDE];

/// Reads a 9×9 grid that has only `1` to `9` and one kind of blank, either `.` or `0`. Returns its
/// digits and its alphabet, or `None` for any other text.
///
/// This is a fast path. It gives the same result as [`read_characters`] with no symbols given.
#[inline]
pub(crate) fn read_numerals(text: &[u8; 81]) -> Option<([u8; 81], [u8; 10])> {
    let cells = Matrix::in_slice(text, Shape::dense(1, 81)).ok()?;
    let mut alphabet = *b".123456789";
    alphabet[0] = blank_of_numerals(&cells)?;
    Some((text.map(|cell| cell.saturating_sub(b'0')), alphabet))
}

/// Reads the grid in `text`, which must be a square with a side of up to 25.
///
/// `given` lists the symbols of the digits, in the syntax of `--symbols`. If it is `None`, the
/// symbols are guessed from the text.
pub(crate) fn read_characters(text: &[u8], given: Option<&str>) -> Result<(Grid, Alphabet)> {
    let side = text.len().isqrt();
    let (grid, symbols) = match given.map(parse_symbols).transpose()? {
        None => guess_symbols(text, side)?,
        Some((symbols @ Symbols::Characters(_), count)) if count == side => (
            read_with_symbols(text, side, symbols)
                .map_err(|cell| bad_cell(text, side, cell, symbols))?,
            symbols,
        ),
        Some(_) => {
            return Err(Failure::usage(format_args!(
                "{side}×{side} needs {side} symbols of one character each"
            )));
        }
    };
    let first_blank = grid.cells().iter().position(|&digit| digit == 0);
    let blank = first_blank.map_or(b'.', |cell| text[cell]);
    let mut alphabet = [blank; _];
    alphabet[1..].copy_from_slice(&symbols.characters());
    Ok((grid, alphabet))
}

/// Converts each character to its digit. The error is the index of the first character that is
/// neither one of the `symbols` nor a blank.
fn read_with_symbols(
    text: &[u8],
    side: usize,
    symbols: Symbols,
) -> std::result::Result<Grid, usize> {
    let table = symbols.table(side);
    let grid = Grid::from_digits(side, text.iter().map(|&character| table[usize::from(character)]));
    match grid.cells().contains(&NO_CELL) {
        true => Err(grid.cells().iter().take_while(|&&digit| digit != NO_CELL).count()),
        false => Ok(grid),
    }
}

/// Tries the usual sets of symbols in turn, and reads the grid with the first set that fits.
fn guess_symbols(text: &[u8], side: usize) -> Result<(Grid, Symbols)> {
    // The judges with 16×16 grids write `A` to `P`, and `-` for a blank. Such a grid may happen to
    // have no letter after `G`, and would then also fit the symbols `1` to `G`. So a large grid
    // with dashes and no digits is always read as letters.
    let is_in_judges_style =
        side > 9 && text.contains(&b'-') && !text.iter().any(u8::is_ascii_digit);
    let guesses =
        if is_in_judges_style { &[Symbols::LETTERS] } else { Symbols::guesses(side, false) };
    // If no set fits, the message is about the set that read the most cells before it failed.
    let mut furthest = None;
    let mut is_zero_ambiguous = false;
    for &symbols in guesses.iter().filter(|symbols| matches!(symbols, Symbols::Characters(_))) {
        let grid = match read_with_symbols(text, side, symbols) {
            Ok(grid) => grid,
            Err(cell) => {
                furthest = furthest.filter(|&(other, _)| other >= cell).or(Some((cell, symbols)));
                continue;
            }
        };
        let blanks = text.iter().zip(grid.cells()).filter(|&(_, &digit)| digit == 0);
        let zeros = blanks.clone().filter(|&(&character, _)| character == b'0').count();
        if symbols.may_mistake_zeros(grid.cells(), zeros, blanks.count()) {
            is_zero_ambiguous = true;
            continue;
        }
        let givens = text.iter().zip(grid.cells()).filter(|&(_, &digit)| digit != 0);
        // The answer uses lower case if most of the letters among the givens do.
        let case = |(character, _): (&u8, _)| {
            i32::from(character.is_ascii_lowercase()) - i32::from(character.is_ascii_uppercase())
        };
        let is_lower_case = symbols.characters()[side - 1].is_ascii_alphabetic()
            && givens.map(case).sum::<i32>() > 0;
        return Ok((grid, if is_lower_case { symbols.in_lower_case() } else { symbols }));
    }
    Err(match furthest.filter(|_| !is_zero_ambiguous) {
        Some((cell, symbols)) => bad_cell(text, side, cell, symbols),
        None => {
            let message = format_args!(
                "cannot tell whether 0 is a digit or a blank; give the symbols 0-{} or 1-{side}",
                side - 1
            );
            Failure::new(Cause::Solver(Error::BadCell), Position::default(), message)
        }
    })
}

/// Returns the failure for the character at index `cell`, which is not a symbol or a blank.
#[cold]
fn bad_cell(text: &[u8], side: usize, cell: usize, symbols: Symbols) -> Failure {
    let expected = format_args!("a cell ({}, or a blank such as .)", symbols.range(side));
    bad_character([cell / side, cell % side], expected, text[cell])
}

#[test]
fn read_numerals_agrees_with_read_characters() {
    crate::testing::for_all(300, 0..=100_usize, |density, random| {
        let blank = b".0"[random.below(2)];
        let mut text: [u8; 81] = std::array::from_fn(|_| match random.chance(density) {
            true => b'0' + random.between(1, 9) as u8,
            false => blank,
        });
        let (grid, alphabet) = read_characters(&text, None).unwrap();
        let (digits, short_alphabet) = read_numerals(&text).unwrap();
        assert_eq!((&digits[..], &short_alphabet[..]), (grid.cells(), &alphabet[..10]));

        let place = random.below(80);
        let damage: &[u8] = [&b".0"[..], b"?", b"/", b":", b"A", b"\0"][random.below(6)];
        text[place..][..damage.len()].copy_from_slice(damage);
        assert_eq!(read_numerals(&text), None);
    });
}
