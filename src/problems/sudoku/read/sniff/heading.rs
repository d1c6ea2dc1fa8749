//! Where a table's records start, and which row above them names the columns.

use super::candidates::Candidate;
use super::request::Request;
use super::trial::Naming;
use crate::problems::sudoku::read::container::Splitter;
use crate::problems::sudoku::read::item::Item;
use crate::problems::sudoku::read::layout::{Container, Header, Layout, Place};
use crate::problems::sudoku::read::likeness::{is_border, is_missing_value};
use crate::problems::sudoku::read::line::{Line, classify};
use crate::problems::sudoku::read::names::{count_up, means_puzzle};
use crate::problems::sudoku::read::outline::Outline;
use crate::problems::sudoku::read::spelling::Speller;
use crate::stream::Result;
use crate::stream::reader::Reader;

/// Fills in the layout's heading. The header is the row that names the puzzles, or else the first of
/// the fullest. All below it are records, and so is all from a row that is like one.
pub(super) fn find(
    reader: &mut Reader,
    request: &Request,
    candidate: &Candidate,
    layout: &mut Layout,
) -> Result<Naming> {
    let (splitter, item) =
        (&mut Splitter::new(layout.container, false, usize::MAX), &mut Item::default());
    let (speller, mut best, mut naming) =
        (Speller::new(layout.spelling), (false, 0), Naming::Nothing);
    layout.first_line = candidate.first_line;
    while reader.position().line < candidate.first_line && splitter.read(reader, item)? {
        if classify(item, layout.container) != Line::Other || is_border(item.text()) {
            continue;
        }
        let (width, line) = (item.fields.len(), item.start().line);
        let fields = (0..width).map(|index| item.field_text(index));
        let is_wide =
            matches!(layout.container, Container::Table { width: usual, .. } if usual == width);
        let is_given =
            |index: usize| request.names(item.as_written(item.fields[index].range.clone()));
        let has_name = fields.clone().any(means_puzzle) || (0..width).any(is_given);
        let is_numbering = count_up(fields.clone());
        let is_like_record = speller.is_like_puzzle(item.text())
            || (is_wide && fields.clone().any(is_missing_value))
            || (is_wide
                && candidate.id.has_number()
                && Outline::of(item.field_text(0)) == candidate.id);
        if is_like_record && !has_name && !is_numbering {
            layout.first_line = layout.first_line.min(line);
            break;
        }
        let filled = fields.filter(|field| !field.is_empty()).count();
        if is_wide && (has_name || is_numbering || 2 * filled > width) && (has_name, filled) > best
        {
            (best, layout.header, layout.first_line) =
                ((has_name, filled), Some(Header::of(item)), line + 1);
            naming = name_place(item, layout);
        }
    }
    Ok(naming)
}

fn name_place(header: &Item, layout: &mut Layout) -> Naming {
    match layout.place {
        Place::Field(index) => {
            layout.set_name(header.as_written(header.fields[index].range.clone()));
            Naming::of(header.field_text(index))
        }
        // The cells' names are alike, as `c0` to `c80` are.
        Place::Columns { first } => {
            let outlines = (first..first + layout.cells_an_item())
                .map(|index| Outline::of(header.field_text(index)));
            let mut pairs = outlines.clone().zip(outlines.skip(1));
            if pairs.all(|(one, next)| one == next) { Naming::Puzzles } else { Naming::Nothing }
        }
        _ => Naming::Nothing,
    }
}
