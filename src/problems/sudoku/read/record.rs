//! What the readers pass on: one record for each answer that is due.

use super::ReadOptions;
use super::cells::{CellValues, Notation};
use crate::Error;
use crate::memory::try_append;
use crate::stream::message::printable;
use crate::stream::warnings::{Warning, Warnings};
use crate::stream::{Cause, Failure, Position, Result};
use crate::sudoku::{Grid, Rules};
use std::fmt::Display;

static UNDECODABLE: Warning = Warning { plural: "kept records with bytes that are not text" };

#[derive(Clone, Copy)]
pub(crate) enum Puzzle<'a> {
    /// 9×9, as the characters that the batch engine takes.
    Text(&'a [u8; 81]),
    Grid(&'a Grid),
    Marks(&'a [u16; 81]),
}

impl Puzzle<'_> {
    pub fn to_grid(self) -> std::result::Result<Grid, Error> {
        match self {
            Self::Text(cells) => Grid::from_text(cells),
            Self::Grid(square) => Ok(*square),
            Self::Marks(_) => Err(Error::BadArgument),
        }
    }
}

/// A line that we print in place of a grid. Read back, it is printed again.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    NoSolution,
    SeveralSolutions,
    Error,
}

impl Verdict {
    pub fn words(self) -> &'static str {
        match self {
            Self::NoSolution => "no solution",
            Self::SeveralSolutions => "several solutions",
            Self::Error => "error",
        }
    }

    /// UVa 989's output has capitals.
    pub(super) fn of(text: &[u8]) -> Option<Self> {
        let is_meant = |verdict: &Self| text.eq_ignore_ascii_case(verdict.words().as_bytes());
        [Self::NoSolution, Self::SeveralSolutions, Self::Error].into_iter().find(is_meant)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Entry<'a> {
    Puzzle(Puzzle<'a>),
    Verdict(Verdict),
    /// A record that cannot be read, in a run that keeps going.
    Bad(&'a Failure),
    /// A table's header, which is kept and gets no answer.
    Heading,
}

#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub entry: Entry<'a>,
    pub rules: &'a Rules<'a>,
    pub position: Position,
    /// What to print before and after the answer. Both are empty unless records are kept.
    pub around: (&'a [u8], &'static str),
}

pub(crate) type OnRecord<'a> = dyn FnMut(&Record) -> Result<()> + 'a;

/// A record's content, as a collection's reader finds it.
pub(crate) enum Content {
    Puzzle(CellValues),
    Verdict(Verdict),
    Broken(Failure),
}

impl Content {
    /// Unlike `clone`, this does not abort without memory.
    pub fn try_clone(&self) -> Self {
        match self {
            Self::Puzzle(cells) => Self::Puzzle(*cells),
            Self::Verdict(verdict) => Self::Verdict(*verdict),
            Self::Broken(fault) => {
                Self::Broken(Failure::new(fault.cause, fault.position(), fault.message()))
            }
        }
    }
}

/// Takes the records that a reader finds, and passes each on to be answered.
pub(crate) struct Records<'a, 'w, 'r> {
    pub options: &'a ReadOptions<'a>,
    pub warnings: &'a Warnings<'w>,
    /// Those of the next puzzle.
    pub rules: Rules<'a>,
    on_record: &'a mut OnRecord<'r>,
    /// The text to print before and after the next answer.
    around: (Vec<u8>, &'static str),
    is_empty: bool,
}

impl<'a, 'w, 'r> Records<'a, 'w, 'r> {
    pub fn new(
        options: &'a ReadOptions,
        rules: Rules<'a>,
        warnings: &'a Warnings<'w>,
        on_record: &'a mut OnRecord<'r>,
    ) -> Self {
        Self { options, rules, warnings, on_record, around: (Vec::new(), ""), is_empty: true }
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// Adds to what stands around the next answer, if records are kept.
    pub fn keep(&mut self, before: impl Display, after: &'static str) -> Result<()> {
        if self.options.keep.is_some() {
            try_append(&mut self.around.0, before)?;
            self.around.1 = after;
        }
        Ok(())
    }

    #[inline]
    pub fn pass_on(&mut self, entry: Entry, position: Position) -> Result<()> {
        let (before, after) = (&mut self.around.0, self.around.1);
        if !before.is_empty() && before.windows(3).any(|bytes| bytes == "\u{fffd}".as_bytes()) {
            let message = "bytes that are not UTF-8 are kept as U+FFFD";
            self.warnings.warn(&UNDECODABLE, position, message);
        }
        self.is_empty &= matches!(entry, Entry::Heading);
        let passed = (self.on_record)(&Record {
            entry,
            rules: &self.rules,
            position,
            around: (before, after),
        });
        before.clear();
        self.around.1 = "";
        passed
    }

    /// For a title that has lost its record, if there is one.
    pub fn add_lost(&mut self, fault: Option<Failure>) -> Result<()> {
        let Some(fault) = fault else { return Ok(()) };
        let position = fault.position();
        self.keep("\t", "")?;
        self.add(Content::Broken(fault), position)
    }

    /// Has a grid kept as one line: its title, if it has one, and its cells.
    pub fn keep_grid(&mut self, title: &str, cells: impl Display) -> Result<()> {
        let title = title.trim().trim_end_matches([',', ';']);
        let gap = if title.is_empty() { "" } else { "\t" };
        self.keep(format_args!("{}{gap}{cells}\t", printable(title)), "")
    }

    /// Fails for a broken record, unless the run keeps going.
    pub fn add(&mut self, content: Content, position: Position) -> Result<()> {
        match content {
            Content::Puzzle(masks) if self.options.notation == Notation::Marks => {
                self.pass_on(Entry::Puzzle(Puzzle::Marks(&masks)), position)
            }
            Content::Puzzle(digits) => {
                let text = digits.map(|digit| b'0' + digit as u8);
                self.pass_on(Entry::Puzzle(Puzzle::Text(&text)), position)
            }
            Content::Verdict(verdict) => self.pass_on(Entry::Verdict(verdict), position),
            Content::Broken(failure)
                if self.options.keeps_going && failure.cause == Cause::Text =>
            {
                self.pass_on(Entry::Bad(&failure), position)
            }
            Content::Broken(failure) => Err(failure),
        }
    }
}
