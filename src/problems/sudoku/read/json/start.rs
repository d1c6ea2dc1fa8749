//! Recognises JSON by its first tokens.

use super::DEEPEST;
use crate::stream::Result;
use crate::stream::reader::{Reader, is_space, is_whitespace};

/// Whether the line at the cursor opens JSON, rather than a printed array or an `.sdk` section. A
/// list of cells that `follows_words` is a printed grid under its title.
pub(crate) fn starts_here(reader: &mut Reader, follows_words: bool) -> Result<bool> {
    reader.look_ahead(|reader| {
        let mut next = reader.skip(is_space)?;
        for depth in 0..=DEEPEST {
            let Some(opening @ ('[' | '{')) = next else { return Ok(false) };
            reader.advance();
            next = reader.skip(is_whitespace)?;
            let has_json_cell = match (opening, next) {
                ('{', _) => return Ok(matches!(next, Some('"' | '}'))),
                (_, Some(']')) => return Ok(true),
                (_, Some('"')) if !take_quoted_cell(reader)? => return Ok(true),
                (_, Some('"')) => true,
                (_, Some('0'..='9' | 'n')) => take_bare_cell(reader)?,
                _ => continue,
            };
            // numpy leaves out the commas.
            let is_json = has_json_cell && reader.skip(is_whitespace)? == Some(',');
            return Ok(is_json && !follows_words && (depth > 0 || !ends_after_nine(reader)?));
        }
        Ok(true)
    })
}

/// False for a string of more than one character.
fn take_quoted_cell(reader: &mut Reader) -> Result<bool> {
    reader.advance();
    reader.take_if(|found| found != '"')?;
    Ok(reader.take_if(|found| found == '"')?.is_some())
}

/// False for numpy's `5.`.
fn take_bare_cell(reader: &mut Reader) -> Result<bool> {
    let mut last = None;
    while let Some(character) = reader.take_if(|found| "0123456789nul.".contains(found))? {
        last = Some(character);
    }
    Ok(last != Some('.'))
}

/// Whether the list, of which one value is read, is a row as Python prints one on each line.
fn ends_after_nine(reader: &mut Reader) -> Result<bool> {
    let mut commas = 0;
    while commas < 9
        && let Some(character) = reader.take_if(|found| found != ']' && found != '\n')?
    {
        commas += usize::from(character == ',');
    }
    Ok(commas == 8 && reader.peek()? == Some(']'))
}
