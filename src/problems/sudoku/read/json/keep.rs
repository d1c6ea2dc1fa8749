//! Has a JSON record written as one line, with its answer as one more member.

use super::Json;
use crate::problems::sudoku::read::names;
use crate::stream::{Failure, Position, Result};

/// What there is to write of a record.
#[derive(Clone, Copy)]
pub(super) enum Kept {
    /// An object, or a value to put inside one. It starts at this place in the lexer's transcript.
    Value(usize),
    /// A key and its value.
    Member(usize),
    Nothing,
}

/// How many keys of an object's `members` start with `name`.
fn count_namesakes(members: &str, name: &str) -> usize {
    let ends_key =
        |rest: &str| rest.split_once('"').is_some_and(|(_, after)| after.starts_with(':'));
    let is_key =
        |&(at, _): &(usize, &str)| members[..at].ends_with('"') && ends_key(&members[at..]);
    members.match_indices(name).filter(is_key).count()
}

impl Json<'_, '_, '_, '_, '_> {
    pub(super) fn keep(&mut self, kept: Kept, position: Position) -> Result<()> {
        let Some(name) = self.records.options.keep else { return Ok(()) };
        let too_long =
            || Failure::text(position, "the record is longer than --keep's limit of 1 MiB");
        let text_since = |start| self.lexer.transcript.since(start).ok_or_else(too_long);
        let (key, members) = match kept {
            Kept::Nothing => ("", ""),
            Kept::Member(start) => ("", text_since(start)?),
            Kept::Value(start) => {
                let value = text_since(start)?;
                let members = value.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
                members.map_or(("\"puzzle\":", value), |members| ("", members))
            }
        };
        let comma = if members.is_empty() { "" } else { "," };
        let name = names::unused(name, count_namesakes(members, name));
        self.records.keep(format_args!("{{{key}{members}{comma}\"{name}\":\""), "\"}")
    }
}
