//! Looks through the text that follows the end of an input, such as the word `end`, for puzzles.

use super::container::Splitter;
use super::item::Item;
use super::layout::{Container, Spelling};
use super::likeness::is_border;
use super::spelling::Speller;
use crate::stream::reader::Reader;
use crate::stream::{Position, Result};

/// Reads on until it finds the cells of a puzzle or of a row, and returns where they start.
#[cold]
pub(crate) fn find_cells_in_rest(
    reader: &mut Reader,
    spelling: Spelling,
) -> Result<Option<Position>> {
    let speller = Speller::new(spelling);
    let lines = &mut Splitter::new(Container::Lines, false, usize::MAX);
    let item = &mut Item::default();
    // A puzzle may have a line for each cell, so the lines that hold only cells are added up.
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
