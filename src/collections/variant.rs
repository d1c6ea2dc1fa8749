//! The rules that flags or options ask for.

use crate::stream::message::quote;
use crate::stream::{Failure, Result};
use crate::sudoku::grid::{MAX_CELLS, MAX_SIDE};
use crate::sudoku::symbols::Symbols;
use crate::sudoku::{BadRules, Rules};
use arrayvec::ArrayVec;
use std::fmt::{self, Display};

/// By default it leaves the size to the input, and adds nothing.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Variant<'a> {
    /// Rows and columns.
    pub box_shape: Option<[usize; 2]>,
    /// A character a cell. Whitespace does not count.
    pub regions: Option<&'a str>,
    pub has_diagonals: bool,
    pub extra_units: &'a [u16],
    /// Of the grid that the rules are for, where that is known apart from boxes or regions.
    pub side: Option<usize>,
    /// As [`parse_symbols`] takes them.
    pub symbols: Option<&'a str>,
}

/// What a variant says of a puzzle's text.
#[derive(Clone, Copy, Default)]
pub(crate) struct GivenSize {
    pub side: Option<usize>,
    pub symbols: Option<Symbols>,
}

/// Reads a list of symbols such as `ABCD`, `0-F`, `1-9a-g` or `1-16`. Returns the side too.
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

/// Says why a side cannot be read without flags.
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

    /// Whether it says more than how a puzzle is spelled.
    pub(super) fn gives_rules(&self) -> bool {
        !Self { side: None, symbols: None, ..*self }.is_plain()
    }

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

    /// The rules, with the usual boxes of `side` if the variant shows no side of its own.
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

fn regions(text: &str) -> Result<Rules<'static>> {
    let characters = || text.chars().filter(|character| !character.is_whitespace());
    let mut known = ArrayVec::<char, MAX_CELLS>::new();
    let mut names = ArrayVec::<u8, MAX_CELLS>::new();
    for character in characters().take(MAX_CELLS) {
        let index = known.iter().position(|&other| other == character).unwrap_or_else(|| {
            known.push(character);
            known.len() - 1
        });
        // So many regions are too small, whichever of them share a name here.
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
