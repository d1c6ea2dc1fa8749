//! Searches the text after the last record for puzzles, for example the text after a line `end`.
//! The caller reports such puzzles, because they would get no answer.

use super::container::Splitter;
use super::item::Item;
use super::layout::{Container, Spelling};
use super::likeness::is_border;
use super::spelling::Speller;
use crate::stream::reader::Reader;
use crate::stream::{Position, Result};

/// Reads the rest of the input until a line looks like a puzzle, or until enough cells for a row
/// have been seen. Returns the position of that line, or `None` if the input ends first.
#[cold]
pub(crate) fn find_cells_in_rest(
    reader: &mut Reader,
    spelling: Spelling,
) -> Result<Option<Position>> {
    let speller = Speller::new(spelling);
    let lines = &mut Splitter::new(Container::Lines, false, usize::MAX);
    let item = &mut Item::default();
    // A puzzle may be written with one cell per line, so add up the cells of all the lines that
    // hold nothing else.
    let mut loose_cells = 0;
    while lines.read(reader, item)? {
        let text = item.text();
        let likeness = speller.likeness(text);
        if likeness.other_words == 0 && !is_border(text) {
            loose_cells += likeness.cells;
        }
        if loose_cells >= spelling.side.max(2)
            || (!is_border(text) && speller.is_like_puzzle(text))
            || speller.may_hold_puzzle(text)
        {
            return Ok(Some(item.start()));
        }
    }
    Ok(None)
}
