//! A look at the rows that come next, for a line whose meaning depends on them.

use super::record::Content;
use super::syntax::{Line, Row, Syntax};
use super::table::Fields;
use super::text::Text;
use crate::stream::Result;
use crate::stream::reader::Reader;
use arrayvec::ArrayVec;

pub(super) const MOST_ROWS: usize = 100;

/// The lines between rows that do not end a look.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Passing {
    Nothing,
    Rules,
    AnyGap,
}

#[derive(Clone, Copy)]
enum Seen {
    Row(Row),
    Empty,
    /// It is taken for a row, so that one fault does not upset the count.
    Broken,
}

impl Seen {
    fn row(&self) -> Option<&Row> {
        if let Self::Row(row) = self { Some(row) } else { None }
    }
}

pub(super) struct Ahead {
    rows: ArrayVec<Seen, MOST_ROWS>,
    /// The rows may go on.
    pub is_cut_short: bool,
}

impl Ahead {
    /// Up to `most` rows, as far as the next gap that the look is not `passing`.
    pub fn look(
        reader: &mut Reader,
        syntax: &Syntax,
        most: usize,
        passing: Passing,
    ) -> Result<Self> {
        let (mut syntax, mut text, mut fields) =
            (syntax.clone(), Text::default(), Fields::default());
        let mut rows = ArrayVec::<_, MOST_ROWS>::new();
        reader.look_ahead(|reader| {
            while rows.len() < most {
                match syntax.read(reader, &mut text, &mut fields)? {
                    Some(Line::Row(row)) => rows.push(Seen::Row(row)),
                    Some(Line::EmptyRow) => rows.push(Seen::Empty),
                    Some(Line::Rule) if passing != Passing::Nothing => {}
                    Some(Line::Blank | Line::Remark) if passing == Passing::AnyGap => {}
                    Some(Line::Record(Content::Broken(_))) => rows.push(Seen::Broken),
                    _ => break,
                }
            }
            Ok(())
        })?;
        let is_border = |seen: &Seen| {
            seen.row().is_some_and(|row| !row.is_certain_among(rows.iter().filter_map(Seen::row)))
        };
        let until_gap =
            rows.iter().take_while(|seen| passing != Passing::Nothing || !is_border(seen));
        let is_cut_short = until_gap.clone().count() == most;
        Ok(Self {
            rows: until_gap.filter(|seen| !is_border(seen)).copied().collect(),
            is_cut_short,
        })
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn has_readable_row(&self) -> bool {
        self.rows.iter().any(|seen| !matches!(seen, Seen::Broken))
    }

    pub fn is_whole_grids(&self) -> bool {
        !self.is_cut_short && self.has_readable_row() && self.len().is_multiple_of(9)
    }

    pub fn are_empty(&self) -> impl Iterator<Item = bool> {
        self.rows.iter().map(|seen| matches!(seen, Seen::Empty))
    }

    /// With 0 for what cannot be read.
    pub fn cells(&self) -> impl Iterator<Item = u16> {
        self.rows.iter().flat_map(|seen| seen.row().map_or([0; 9], |row| row.cells))
    }
}
