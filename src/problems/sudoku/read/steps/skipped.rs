//! Nothing like a puzzle is passed over in silence.

use super::{Steps, Taken};
use crate::problems::sudoku::read::item::FieldKind;
use crate::problems::sudoku::read::names::asks_for_rules;
use crate::stream::warnings::Warning;
use crate::stream::{Failure, Position, Result};
use std::fmt::Display;
use std::ops::Range;

static SECOND_PUZZLE: Warning = Warning { plural: "texts like a second puzzle" };
static STRAY_WORDS: Warning = Warning { plural: "places with stray words" };
static OTHER_RULES: Warning = Warning { plural: "records with rules of their own" };

pub(super) fn out_of_place(position: Position) -> Failure {
    Failure::text(
        position,
        "this may be a puzzle, but it has not the size, shape or place of the others",
    )
}

impl Steps<'_, '_> {
    /// For an item that is no record, where records stand.
    pub(super) fn pass_over(&self) -> Taken {
        match self.cell_reader.speller.may_hold_puzzle(&self.item.bytes) {
            true => Err(out_of_place(self.item.start())),
            false => Ok(None),
        }
    }

    /// Goes through all of a record's text but its cells.
    pub(super) fn look_beside(&mut self) -> Result<()> {
        let (picked, span) = (&self.cell_reader.picked, self.cell_reader.span.clone());
        let (fields, mut index) = (picked.fields.clone(), 0);
        if picked.pieces.len() == 1 {
            let text = self
                .item
                .fields
                .get(fields.start)
                .map_or(0..self.item.bytes.len(), |field| field.range.clone());
            self.look_at(text.start..span.start)?;
            self.look_at(span.end..text.end)?;
        }
        while let Some(field) = self.item.fields.get(index) {
            let (text, next) = (field.range.clone(), field.next);
            let holds_cells =
                field.kind != FieldKind::Text && (index..next).contains(&fields.start);
            index = match index == fields.start {
                true => fields.end,
                false if holds_cells => index + 1,
                false => {
                    self.look_for_rules(index);
                    if !self.layout.is_place_given {
                        self.look_at(text)?;
                    }
                    next
                }
            };
        }
        Ok(())
    }

    /// A full grid beside something like a puzzle is its solution, and must not be answered for it.
    #[inline]
    fn look_at(&mut self, range: Range<usize>) -> Result<()> {
        let (text, reader) = (&self.item.bytes[range.clone()], &mut self.cell_reader);
        if text.is_empty()
            || self.layout.has_answers
            || !reader.speller.is_suspect(text, !self.layout.is_rows() && reader.cells.is_full())
        {
            return Ok(());
        }
        let position = self.item.position(range.start);
        if !self.layout.is_rows() && reader.cells.is_full() {
            reader.read_all_of(&self.item, range)?;
            return Err(out_of_place(position));
        }
        self.warnings.warn(
            &SECOND_PUZZLE,
            position,
            "this may be a second puzzle, which gets no answer; see --column",
        );
        Ok(())
    }

    pub(super) fn look_for_rules(&self, field: usize) {
        let key = self.item.key(field);
        if !key.is_empty() && asks_for_rules(key, self.item.field_text(field)) {
            let position = self.item.position(self.item.fields[field].range.start);
            self.warn_of_rules(
                position,
                format_args!("'{}'", key[..key.len().min(32)].escape_ascii()),
            );
        }
    }

    pub(super) fn warn_of_rules(&self, position: Position, name: impl Display) {
        let message = format_args!(
            "{name} may give rules, which are not applied; only flags such as --diagonal and --regions are"
        );
        self.warnings.warn(&OTHER_RULES, position, message);
    }

    #[cold]
    pub(super) fn warn_of_words(&self, position: Position) {
        self.warnings.warn(
            &STRAY_WORDS,
            position,
            "these words are neither a puzzle nor a title like the others, and get no answer",
        );
    }
}
