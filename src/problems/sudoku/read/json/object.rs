//! Which member of a JSON object is its puzzle.

use super::keep::Kept;
use super::{Json, Origin, Value};
use crate::problems::sudoku::Column;
use crate::problems::sudoku::read::names;
use crate::problems::sudoku::read::record::Content;
use crate::stream::message::quote;
use crate::stream::warnings::Warning;
use crate::stream::{Failure, Position, Result};
use arrayvec::ArrayString;
use std::fmt;

static OTHER_PUZZLE: Warning = Warning { plural: "keys with puzzles that get no answer" };

/// The start of a key, which is enough to tell it from the others.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Key(ArrayString<96>);

impl Key {
    fn new(name: &str) -> Self {
        Self(ArrayString::from(&name[..name.floor_char_boundary(96)]).unwrap_or_default())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        quote(&self.0).fmt(f)
    }
}

/// Why a member may be the puzzle, the best reason first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Claim {
    /// By `--column`, or in an earlier record.
    Chosen,
    Named(usize),
    HasBlanks,
    /// It has a puzzle's name, and is empty.
    Missing,
    Damaged,
    Full,
}

struct Member {
    claim: Claim,
    key: Key,
    content: Content,
}

impl Json<'_, '_, '_, '_, '_> {
    /// Reads the members after the `{`, and passes the object on if it is a record.
    pub(super) fn object(&mut self, start: Origin, is_listed: bool) -> Result<Value> {
        let (mut best, mut number) = (None::<Member>, 0);
        let mut rival: Option<Position> = None;
        while self.has_next('}', number == 0)? {
            number += 1;
            let origin =
                Origin { kept: Kept::Member(self.lexer.transcript.end()), ..self.origin() };
            let key = self.key()?;
            let is_chosen = match self.records.wishes.reading.column {
                Some(Column::Named(name)) => Some(key.0.eq_ignore_ascii_case(&Key::new(name).0)),
                Some(Column::Numbered(wanted)) => Some(number == wanted),
                None => self.key.map(|chosen| chosen == key),
            };
            let is_solution = is_chosen != Some(true) && names::means_solution(&key.0);
            // The lists in a record are its own: a game's history, say.
            let is_record = best.as_ref().is_some_and(|best| best.claim < Claim::HasBlanks);
            let position = self.lexer.peek().map(|_| self.origin().position)?;
            let value = self.value(is_listed && !is_solution && !is_record)?;
            if !is_listed && self.has_blanks(&value) == Some(true) {
                self.unlisted = Some(position);
            }
            if is_listed {
                rival = rival.or(self.unlisted.take().filter(|_| !is_solution));
            }
            if !is_listed || is_solution {
                continue;
            }
            // Keys such as "17" or "day17" are ids, and each has a record of its own.
            let is_id = is_chosen.is_none() && key.0.ends_with(|last: char| last.is_ascii_digit());
            match value {
                Value::Record(content) if is_id && best.is_none() => {
                    self.add_record(content, origin)?
                }
                _ if is_id && best.is_none() && key.0.parse::<u64>().is_ok() => {
                    self.add_element(value, origin)?
                }
                _ => {
                    let Some(member) = self.member(key, is_chosen, value, position) else {
                        continue;
                    };
                    match best.as_ref().map(|best| best.claim) {
                        Some(Claim::HasBlanks) if member.claim == Claim::HasBlanks => {
                            rival = Some(position)
                        }
                        Some(claim) if claim <= member.claim => {}
                        _ => (best, rival) = (Some(member), None),
                    }
                }
            }
        }
        let holds_records = self.levels.last().is_some_and(|level| level.has_records);
        let is_own = |best: &Member| !holds_records || matches!(best.content, Content::Puzzle(_));
        if let Some(Member { key, content, .. }) = best.filter(is_own) {
            if let Some(position) = rival {
                let message = format_args!(
                    "this puzzle gets no answer, since those under {key} do; see --column"
                );
                self.records.warnings.warn(&OTHER_PUZZLE, position, message);
            }
            self.key = Some(key);
            self.add_record(content, start)?;
        }
        Ok(Value::Other)
    }

    /// Reads a key and its colon.
    fn key(&mut self) -> Result<Key> {
        if self.lexer.peek()? != Some('"') {
            return Err(self.lexer.reader.expected("a key in double quotes"));
        }
        self.lexer.scalar()?;
        match self.lexer.take(':')? {
            true => Ok(Key::new(&self.lexer.text.written)),
            false => Err(self.lexer.reader.expected("':'")),
        }
    }

    /// `None` for a member that cannot be the puzzle. `is_chosen` is known once a key is.
    #[inline(never)]
    fn member(
        &self,
        key: Key,
        is_chosen: Option<bool>,
        value: Value,
        position: Position,
    ) -> Option<Member> {
        let rank = names::puzzle_rank(&key.0);
        let claim = match (is_chosen, &value) {
            (Some(false), _) | (_, Value::Records) => return None,
            (Some(true), _) => Claim::Chosen,
            (_, Value::Record(_)) if rank.is_some() => Claim::Named(rank?),
            (_, Value::Record(Content::Puzzle(cells))) if self.notation.has_blanks(cells) => {
                Claim::HasBlanks
            }
            (_, Value::Cell { is_empty: true, .. }) if rank.is_some() => Claim::Missing,
            (_, Value::Record(Content::Broken(_))) => Claim::Damaged,
            (_, Value::Record(Content::Puzzle(_))) => Claim::Full,
            _ => return None,
        };
        let content = match value {
            Value::Record(content) => content,
            _ => Content::Broken(Failure::text(
                position,
                format_args!("expected a puzzle under the key {key}"),
            )),
        };
        Some(Member { claim, key, content })
    }
}
