//! What a line of a collection is, by the rules of the file's form.

use super::cells::{Notation, is_blank};
use super::record::{Content, Verdict};
use super::table::{Fields, Table};
use super::text::Text;
use super::titles::Stem;
use super::{grids, lines};
use crate::stream::reader::Reader;
use crate::stream::{Failure, Result};
use crate::sudoku::{Grid, Rules};

pub(crate) enum Line {
    Blank,
    /// A comment, markup, or what a game saves beside its puzzle.
    Remark,
    /// A comment with a puzzle in the table's column.
    CommentedOut,
    Rule,
    /// A title, a caption or a header.
    Words,
    /// Nothing but separators: a row of blanks, or a spreadsheet's spacer.
    EmptyRow,
    Row(Row),
    /// A whole record or, if it is broken, perhaps one row of it.
    Record(Content),
    /// A table's header, which is kept with the records.
    Header,
    EndWord,
}

impl Line {
    pub fn broken(failure: Failure) -> Self {
        Self::Record(Content::Broken(failure))
    }

    /// Fails if memory ran out while the line was examined.
    #[inline]
    pub fn checked(self) -> Result<Self> {
        match self {
            Self::Record(Content::Broken(failure)) if !failure.is_about_text() => Err(failure),
            line => Ok(line),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub cells: [u16; 9],
    /// How it writes a blank, and its width. The rows of one grid agree in both.
    pub look: (Option<u8>, usize),
    /// It is nine dashes or the like, and so a row only among rows that look the same.
    pub may_be_rule: bool,
}

impl Row {
    /// Whether it is surely a row, given the others of its grid.
    pub fn is_certain_among<'a>(&self, mut rows: impl Iterator<Item = &'a Self>) -> bool {
        !self.may_be_rule || rows.any(|other| !other.may_be_rule && other.look == self.look)
    }

    pub fn new(cells: [u16; 9], line: &[u8]) -> Self {
        let blank = line.iter().copied().find(|&byte| is_blank(byte));
        let is_one_kind =
            || line.iter().all(|&byte| Some(byte) == blank || b" \t|,;\"'[]".contains(&byte));
        let may_be_rule = matches!(blank, Some(b'-' | b'_' | b'*')) && is_one_kind();
        Self { cells, look: (blank, line.trim_ascii().len()), may_be_rule }
    }
}

/// The rules of one file, and what its earlier lines have shown.
#[derive(Clone)]
pub(crate) struct Syntax {
    pub notation: Notation,
    pub table: Option<Table>,
    /// `lines` was asked for by name. Otherwise whole grids may stand among the lines.
    pub refuses_rows: bool,
    /// The puzzles so far have come with their solutions.
    pub has_solutions: bool,
    /// What stood before the last puzzle on its line.
    id: Stem,
    /// The last puzzle's first blank.
    blank: Option<u8>,
    /// The rows of a saved game that are still to be passed over.
    saved_rows: usize,
    /// No puzzle so far has stood outside a tag.
    may_be_xml: bool,
}

impl Syntax {
    pub fn new(notation: Notation) -> Self {
        let (table, id, blank) = (None, Stem::default(), None);
        Self {
            notation,
            table,
            refuses_rows: false,
            has_solutions: false,
            id,
            blank,
            saved_rows: 0,
            may_be_xml: true,
        }
    }

    /// Reads the next line, or the lines of a table's next record, into `text`.
    pub fn read(
        &mut self,
        reader: &mut Reader,
        text: &mut Text,
        fields: &mut Fields,
    ) -> Result<Option<Line>> {
        if !text.read_line(reader)? {
            return Ok(None);
        }
        if let Some(table) = &self.table
            && let Some(line) = table.line(reader, text, fields, self)?
        {
            return line.checked().map(Some);
        }
        self.plain_line(text).checked().map(Some)
    }

    /// Whether a line of 81 cells needs no closer look.
    pub fn takes_bare_puzzles(&self) -> bool {
        !self.has_solutions && self.saved_rows == 0
    }

    /// A fast path has taken a record, which has no id and no unusual blank.
    #[inline]
    pub fn note_plain_record(&mut self) {
        self.id.clear();
        (self.blank, self.may_be_xml) = (None, false);
    }

    /// A line of the forms `lines` and `grids`.
    pub fn plain_line(&mut self, text: &Text) -> Line {
        let line = text.bytes.trim_ascii();
        if let Some(known) = any_form(line, self.notation, text) {
            return known;
        }
        if line.starts_with(b"[") && line.get(1).is_some_and(u8::is_ascii_alphabetic) {
            self.saved_rows = if grids::opens_saved_section(line) { 9 } else { 0 };
        } else if self.saved_rows > 0 && !grids::is_rule(line) {
            // The whole grid may stand on one line.
            let is_whole = matches!(lines::find(text, text.whole(), self.notation), Ok(Some(_)));
            self.saved_rows = if is_whole { 0 } else { self.saved_rows - 1 };
            return Line::Remark;
        }
        if self.saved_rows > 0 || grids::is_saved_move(line) {
            return Line::Remark;
        }
        // 81 dashes are the empty puzzle only where a dash is the blank.
        if line.len() >= 81 && grids::is_rule(line) && self.blank != Some(line[0]) {
            return Line::Rule;
        }
        if let Some(content) = self.puzzle_in(text) {
            return Line::Record(content);
        }
        let is_tag = self.may_be_xml && line.starts_with(b"<") && line.ends_with(b">");
        match grids::line(text, self.notation) {
            _ if is_tag && !line.windows(6).any(|word| word == b" data=") => Line::Remark,
            Line::Words if is_tag || Stem::of(line).starts_like(&self.id) => Line::broken(
                text.fault(0, "expected a puzzle, as the other records have, found none"),
            ),
            Line::Row(_) if self.refuses_rows => {
                Line::broken(self.notation.wrong_length(text, 0, 9))
            }
            line => line,
        }
    }

    fn puzzle_in(&mut self, text: &Text) -> Option<Content> {
        let found = match lines::find(text, text.whole(), self.notation) {
            Ok(found) => found?,
            Err(failure) => return Some(Content::Broken(failure)),
        };
        self.id = Stem::of(&text.bytes[..found.offset]);
        self.blank = text.bytes[found.offset..].iter().copied().find(|&byte| is_blank(byte));
        self.may_be_xml &= text.bytes.iter().any(|byte| b"<=".contains(byte));
        self.has_solutions |= found.has_solution;
        Some(self.unless_only_a_solution(text, found))
    }

    /// Where puzzles come with their solutions, a solved grid alone has lost its puzzle.
    pub fn unless_only_a_solution(&self, text: &Text, found: lines::Found) -> Content {
        let grid = || Grid::from_digits(9, found.cells.map(|digit| digit as u8));
        let is_alone = || {
            lines::find(text, found.offset + 81..text.bytes.len(), self.notation)
                .is_ok_and(|more| more.is_none())
        };
        let is_solved =
            || !found.cells.contains(&0) && Rules::CLASSIC.check_givens(&grid()).is_ok();
        if self.has_solutions && self.notation == Notation::Digits && is_solved() && is_alone() {
            return Content::Broken(
                text.fault(found.offset, "expected a puzzle, found only a solution"),
            );
        }
        Content::Puzzle(found.cells)
    }
}

/// The lines that mean the same in every form.
pub(super) fn any_form(line: &[u8], notation: Notation, text: &Text) -> Option<Line> {
    // `#12` before a puzzle is its id.
    let digits = line.iter().skip(1).take_while(|byte| byte.is_ascii_digit()).count();
    let is_numbered_puzzle = || {
        (1..lines::LONGER_THAN_A_LABEL).contains(&digits)
            && line.get(1 + digits).is_some_and(|&byte| !lines::is_in_word(byte))
            && !matches!(lines::find(text, text.whole(), notation), Ok(None))
    };
    Some(match line {
        [] => Line::Blank,
        b"end" => Line::EndWord,
        [b'`', b'`', b'`', ..] | [b's', b'e', b'p', b'=', _] => Line::Remark,
        _ if grids::starts_comment(line) && !is_numbered_puzzle() => Line::Remark,
        _ => Line::Record(Content::Verdict(Verdict::of(line)?)),
    })
}
