//! Recognises JSON by its first tokens.

use super::DEEPEST;
use crate::stream::Result;
use crate::stream::reader::{Reader, is_blank, is_whitespace};

/// Whether the line at the cursor opens JSON, rather than a printed array or an `.sdk` section. A list
/// of numbers that `follows_words` is a printed grid under its title.
pub(crate) fn starts_here(reader: &mut Reader, follows_words: bool) -> Result<bool> {
    reader.look_ahead(|reader| {
        let mut last = reader.skip(is_blank)?;
        for depth in 0..=2 * DEEPEST {
            let Some(opening @ ('[' | '{')) = last else { return Ok(false) };
            reader.advance();
            last = reader.skip(is_whitespace)?;
            match (opening, last) {
                (_, Some('"')) | ('{', Some('}')) | ('[', Some(']')) => return Ok(true),
                ('{', _) => return Ok(false),
                (_, Some('0'..='9' | 'n')) => {
                    return Ok(!follows_words
                        && lists_json_cells(reader)?
                        && (depth > 0 || !ends_after_nine(reader)?));
                }
                _ => {}
            }
        }
        Ok(true)
    })
}

/// numpy leaves out the commas, or the zero of `5.0`.
fn lists_json_cells(reader: &mut Reader) -> Result<bool> {
    let mut last = None;
    while let Some(character) =
        reader.take_if(|found| found.is_ascii_digit() || "nul.".contains(found))?
    {
        last = Some(character);
    }
    Ok(last != Some('.') && reader.skip(is_whitespace)? == Some(','))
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
