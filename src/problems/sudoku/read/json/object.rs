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

/// What an object's members have shown so far.
#[derive(Default)]
struct Members {
    count: usize,
    best: Option<Member>,
    /// Another puzzle, which gets no answer.
    rival: Option<Position>,
}

/// A member whose value is still to be read.
struct Heading {
    key: Key,
    origin: Origin,
    value_at: Position,
    /// Known once `--column` or an earlier record has chosen a key.
    is_chosen: Option<bool>,
    is_solution: bool,
}

impl Json<'_, '_, '_, '_, '_> {
    /// Reads the members after the `{`, and passes the object on if it is a record.
    #[inline(never)]
    pub(super) fn object(&mut self, start: Origin, is_listed: bool) -> Result<()> {
        let members = &mut Members::default();
        while self.has_next('}', members.count == 0)? {
            members.count += 1;
            let heading = &self.heading(members.count)?;
            // The lists in a record are its own: a game's history, say.
            let is_record = members.best.as_ref().is_some_and(|best| best.claim < Claim::HasBlanks);
            let value = &self.value(is_listed && !heading.is_solution && !is_record)?;
            if is_listed {
                self.add_member(members, heading, value)?;
            } else if self.has_blanks(value) == Some(true) {
                self.unlisted = Some(heading.value_at);
            }
        }
        self.finish_object(members, start)
    }

    #[inline(never)]
    fn heading(&mut self, number: usize) -> Result<Heading> {
        let origin = Origin { kept: Kept::Member(self.lexer.transcript.end()), ..self.origin() };
        let key = self.key()?;
        let is_chosen = match self.records.options.reading.column {
            Some(Column::Named(name)) => Some(key.0.eq_ignore_ascii_case(&Key::new(name).0)),
            Some(Column::Numbered(wanted)) => Some(number == wanted),
            None => self.key.map(|chosen| chosen == key),
        };
        let is_solution = is_chosen != Some(true) && names::means_solution(&key.0);
        self.lexer.peek()?;
        Ok(Heading { key, origin, value_at: self.lexer.reader.position(), is_chosen, is_solution })
    }

    #[inline(never)]
    fn add_member(
        &mut self,
        members: &mut Members,
        heading: &Heading,
        value: &Value,
    ) -> Result<()> {
        let unlisted = self.unlisted.take();
        if heading.is_solution {
            return Ok(());
        }
        members.rival = members.rival.or(unlisted);
        // Keys such as "17" or "day17" are ids, and each has a record of its own.
        let key = &heading.key.0;
        let may_be_id = heading.is_chosen.is_none() && members.best.is_none();
        let is_numbered = key.ends_with(|last: char| last.is_ascii_digit());
        if may_be_id
            && is_numbered
            && (matches!(value, Value::Record(_)) || key.parse::<u64>().is_ok())
        {
            return self.add_element(value, heading.origin);
        }
        let Some(member) = self.member(heading, value) else { return Ok(()) };
        match members.best.as_ref().map(|best| best.claim) {
            Some(Claim::HasBlanks) if member.claim == Claim::HasBlanks => {
                members.rival = Some(heading.value_at)
            }
            Some(claim) if claim <= member.claim => {}
            _ => (members.best, members.rival) = (Some(member), None),
        }
        Ok(())
    }

    #[inline(never)]
    fn finish_object(&mut self, members: &mut Members, start: Origin) -> Result<()> {
        let holds_records = self.levels.last().is_some_and(|level| level.has_records);
        let is_own = |best: &Member| !holds_records || matches!(best.content, Content::Puzzle(_));
        let Some(Member { key, content, .. }) = members.best.take().filter(is_own) else {
            return Ok(());
        };
        if let Some(position) = members.rival {
            let message = format_args!(
                "this puzzle gets no answer, since those under {key} do; see --column"
            );
            self.records.warnings.warn(&OTHER_PUZZLE, position, message);
        }
        self.key = Some(key);
        self.add_record(content, start)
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

    /// `None` for a member that cannot be the puzzle.
    fn member(&self, heading: &Heading, value: &Value) -> Option<Member> {
        let Heading { key, is_chosen, value_at: position, .. } = *heading;
        let rank = names::puzzle_rank(&key.0);
        let claim = match (is_chosen, value) {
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
            Value::Record(content) => content.try_clone(),
            _ => Content::Broken(Failure::text(
                position,
                format_args!("expected a puzzle under the key {key}"),
            )),
        };
        Some(Member { claim, key, content })
    }
}
