//! Turns the user's flags or C options (`--box`, `--regions`, `--symbols` and others) into the
//! [`Rules`] and the symbols of a Sudoku variant. A grid's *side* is the number of cells in a row.

use crate::stream::message::quote;
use crate::stream::{Failure, Result};
use crate::sudoku::grid::{MAX_CELLS, MAX_SIDE};
use crate::sudoku::symbols::Symbols;
use crate::sudoku::{BadRules, Rules};
use arrayvec::ArrayVec;
use std::fmt::{self, Display};

/// The rules and symbols that the user asked for. The default value means ordinary Sudoku, with the
/// size taken from the input.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Variant<'a> {
    /// The number of rows and the number of columns in a box.
    pub box_shape: Option<[usize; 2]>,
    /// Irregular regions, written with one character per cell. Cells with the same character form a
    /// region. Whitespace is ignored.
    pub regions: Option<&'a str>,
    pub has_diagonals: bool,
    /// The cell indexes of further groups of cells that must each hold every digit once.
    pub extra_units: &'a [u16],
    /// The side of the grid, if it was given separately from the boxes or regions.
    pub side: Option<usize>,
    /// The digits' symbols, in the notation that [`parse_symbols`] reads.
    pub symbols: Option<&'a str>,
}

/// The side and the symbols that a [`Variant`] fixes. A field that is `None` is guessed from the
/// input.
#[derive(Clone, Copy, Default)]
pub(crate) struct GivenSize {
    pub side: Option<usize>,
    pub symbols: Option<Symbols>,
}

/// Parses a list of symbols such as `ABCD`, `0-F`, `1-9a-g` or `1-16`. Returns the symbols and
/// their number, which is the grid's side.
pub(crate) fn parse_symbols(text: &str) -> Result<(Symbols, usize)> {
    Symbols::parse(text).ok_or_else(|| {
        Failure::usage(format_args!(
            "expected up to {MAX_SIDE} different symbols, such as ABCD, 0-F, A-P or 1-16, \
             found {}",
            quote(text)
        ))
    })
}

/// Reads the rows and columns of a box from a text such as `2x3`.
pub(crate) fn parse_box_shape(text: &str) -> Option<[usize; 2]> {
    let (rows, columns) = text.split_once(['x', 'X', '×'])?;
    Some([rows.parse().ok()?, columns.parse().ok()?])
}

/// Returns a message that says why a grid with this `side` cannot be read: it is too large, or it
/// has no standard box shape.
pub(super) fn unusual_side(side: usize) -> impl Display {
    fmt::from_fn(move |f| match side {
        ..=MAX_SIDE => {
            write!(f, "{side}×{side} has no usual boxes, so it needs --box or --regions")
        }
        _ => write!(f, "{side}×{side} is past the limit of {MAX_SIDE}×{MAX_SIDE}"),
    })
}

impl<'a> Variant<'a> {
    pub fn is_plain(&self) -> bool {
        *self == Self::default()
    }

    /// Returns true if the variant sets boxes, regions, diagonals or extra units. The side and the
    /// symbols alone do not count as rules.
    pub(super) fn gives_rules(&self) -> bool {
        !Self { side: None, symbols: None, ..*self }.is_plain()
    }

    /// Returns the side and the symbols that the variant fixes. Fails if its options contradict
    /// each other.
    pub fn given_size(&self) -> Result<GivenSize> {
        let has_side = self.side.is_some()
            || self.box_shape.is_some()
            || self.regions.is_some()
            || !self.extra_units.is_empty();
        let side = if has_side { Some(self.rules(9)?.side()) } else { None };
        let Some((symbols, count)) = self.symbols.map(parse_symbols).transpose()? else {
            return Ok(GivenSize { side, symbols: None });
        };
        if let Some(side) = side.filter(|&side| side != count) {
            return Err(Failure::usage(format_args!(
                "{side}×{side} needs {side} symbols, not {count}"
            )));
        }
        self.rules(count).map(|_| GivenSize { side: Some(count), symbols: Some(symbols) })
    }

    /// Builds the rules. If the variant does not fix the grid's size, uses the standard boxes for
    /// `side`.
    pub fn rules(&self, side: usize) -> Result<Rules<'a>> {
        let side = self.side.unwrap_or(side);
        let rules = match (self.box_shape, self.regions) {
            (Some(_), Some(_)) => {
                return Err(Failure::rules("give either boxes or regions, not both"));
            }
            (None, Some(names)) => regions(names)?,
            (shape, None) => {
                let [rows, columns] = shape
                    .or(Rules::usual_boxes(side))
                    .or((side == 1).then_some([1, 1]))
                    .ok_or_else(|| Failure::rules(unusual_side(side)))?;
                Rules::boxes(rows, columns).map_err(|_| {
                    Failure::rules(format_args!(
                        "a box must have 1 to {MAX_SIDE} cells, so it cannot be {rows}×{columns}"
                    ))
                })?
            }
        };
        if self.side.is_some() && rules.side() != side {
            let other = rules.side();
            return Err(Failure::rules(format_args!(
                "the boxes or regions are for a {other}×{other} grid, not {side}×{side}"
            )));
        }
        let rules = if self.has_diagonals { rules.with_diagonals() } else { rules };
        rules.with_units(self.extra_units).map_err(Failure::rules)
    }
}

/// Builds rules from a text with one character per cell, in which equal characters mean the same
/// region.
fn regions(text: &str) -> Result<Rules<'static>> {
    let characters = || text.chars().filter(|character| !character.is_whitespace());
    let mut known = ArrayVec::<char, MAX_CELLS>::new();
    let mut names = ArrayVec::<u8, MAX_CELLS>::new();
    for character in characters().take(MAX_CELLS) {
        let index = known.iter().position(|&other| other == character).unwrap_or_else(|| {
            known.push(character);
            known.len() - 1
        });
        // An index above 255 does not fit in a byte. Merging those regions is harmless: with so
        // many regions, some are too small, so the text is rejected anyway.
        names.push(index.min(255) as u8);
    }
    let count = characters().count();
    let side = names.len().isqrt();
    match Rules::regions(&names) {
        Ok(rules) if count == names.len() => Ok(rules),
        Err(BadRules::Region(cell)) if count == names.len() => {
            let size = names.iter().filter(|&&name| name == names[cell]).count();
            let row = cell / side + 1;
            let col = cell % side + 1;
            Err(Failure::rules(format_args!(
                "the region at row {row}, column {col} has {size} cells, not {side}"
            )))
        }
        _ => Err(Failure::rules(format_args!(
            "the regions have {count} characters; expected one for each cell of a square grid, \
             up to {MAX_SIDE}×{MAX_SIDE}"
        ))),
    }
}
