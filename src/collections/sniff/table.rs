//! Finds the possible layouts (*candidates*) of a table, by looking for cells in each row of the
//! sample. A puzzle may be in one field, or have one column per cell, or take several rows.
//! `text.rs` calls this once for each delimiter that the sample contains.

use super::candidates::{Candidates, EmptyRows};
use super::trial::Sample;
use crate::collections::Column;
use crate::collections::container::Splitter;
use crate::collections::item::Item;
use crate::collections::layout::{Container, Extent, Header, Layout, PuzzlePlace};
use crate::collections::line::{LineKind, classify};
use crate::collections::names::{count_up, means_puzzle};
use crate::collections::steps::CellReader;
use crate::simd::bits;
use crate::stream::reader::Reader;
use crate::stream::{Failure, Result};

/// The limit on the columns that may be next to the cells and look like cells too, such as short
/// ids and ratings.
const MOST_EXTRA_COLUMNS: usize = 8;

/// What the rows so far have shown about the table's columns.
#[derive(Default)]
struct ColumnHints {
    /// The index of the column that `--column` selects.
    given: Option<usize>,
    /// The index of a column with a name such as `puzzle`.
    named: Option<usize>,
    /// A row that numbers the columns, such as `A,B,C`.
    numbers: Option<Header>,
}

/// Reads the sample as a table with this `delimiter`, and adds the layouts that fit its rows to
/// `candidates`.
pub(super) fn survey_table(
    reader: &mut Reader,
    candidates: &mut Candidates,
    delimiter: u8,
    sample: Sample,
) -> Result<()> {
    let request = candidates.request;
    let first_new = candidates.all.len();
    let splitter = &mut Splitter::new(Container::Table { delimiter, width: 0 }, false, sample.len);
    let item = &mut Item::default();
    let mut columns = ColumnHints::default();
    let mut empty_rows = EmptyRows::default();
    if let Some(Column::Numbered(number)) = request.reading.column {
        columns.given = number.checked_sub(1);
    }
    while Failure::in_text(splitter.read(reader, item))? == Ok(true) {
        let width = item.fields.len();
        let container = Container::Table { delimiter, width };
        let is_one_column = (delimiter == b'|' && item.text().starts_with(b"|"))
            || (delimiter == b','
                && (request.reading.column.is_some() || request.reading.form.is_some()));
        if classify(item, container) != LineKind::Other || (width == 1 && !is_one_column) {
            continue;
        }
        if item.fields.iter().all(|field| field.range.is_empty()) {
            empty_rows.above_first += usize::from(
                !candidates.all[first_new..].iter().any(|candidate| candidate.has_content),
            );
            empty_rows.total += 1;
        }
        note_row(candidates, item, container, &mut columns)?;
    }
    candidates.all[first_new..].iter_mut().for_each(|candidate| candidate.empty_rows = empty_rows);
    Ok(())
}

/// Adds the layouts that can read cells from the row `item`, and updates `columns`.
fn note_row(
    candidates: &mut Candidates,
    item: &Item,
    container: Container,
    columns: &mut ColumnHints,
) -> Result<()> {
    let request = candidates.request;
    let width = item.fields.len();
    let layout =
        |place, extent| request.layout(container, place, extent, request.default_spelling());
    let read = &|reader: &mut _, layout: &_| CellReader::read(reader, layout, item);
    let is_allowed = |index| request.reading.column.is_none() || columns.given == Some(index);
    if columns.numbers.is_none()
        && !candidates
            .all
            .iter()
            .any(|known| known.layout.container == container && known.has_content)
        && count_up((0..width).map(|index| item.field_text(index)))
    {
        columns.numbers = Some(Header::of(item));
    }
    for index in (0..width).filter(|&index| is_allowed(index)) {
        let [_, puzzle_sides] = candidates.sides_of(item, item.fields[index].range.clone());
        for side in bits(puzzle_sides) {
            let with_full_grid = candidates.try_side(
                &layout(PuzzlePlace::Field(index), Extent::Puzzle),
                side,
                item,
                read,
            )?;
            if let (Some(full), Some(named)) =
                (with_full_grid, columns.named.filter(|&named| named < width && is_allowed(named)))
            {
                candidates.add_named(&Layout { place: PuzzlePlace::Field(named), ..full }, item)?;
            }
        }
    }
    let is_short =
        |index: &usize| request.reading.pencil_marks || may_be_cell(item.field_text(*index));
    let mut start = 0;
    while start < width {
        let len = (start..width).take_while(is_short).count();
        for side in request.sides() {
            for (extent, count, grids) in [
                (Extent::Puzzle, side * side, 1),
                (Extent::Puzzle, side * side, 2),
                (Extent::Row(Default::default()), side, 1),
            ] {
                // A grid size that has no known rules is tried only if it fits the columns exactly.
                let most_extra = if request.reading.column.is_some() {
                    len
                } else if request.has_rules(side) {
                    MOST_EXTRA_COLUMNS
                } else {
                    0
                };
                let Some(extra) =
                    len.checked_sub(grids * count).filter(|&extra| extra <= most_extra)
                else {
                    continue;
                };
                let firsts = (0..grids)
                    .flat_map(|grid| (0..=extra).map(move |offset| start + grid * count + offset));
                for first in firsts.filter(|&first| is_allowed(first)) {
                    let header = columns.numbers.filter(|_| extent != Extent::Puzzle);
                    candidates.try_side(
                        &Layout { header, ..layout(PuzzlePlace::Columns { first }, extent) },
                        side,
                        item,
                        read,
                    )?;
                }
            }
        }
        start += len + 1;
    }
    if let Some(given) = columns
        .given
        .filter(|&given| given < width && !item.field_text(given).iter().all(|&byte| byte == b'-'))
    {
        candidates.add_named(&layout(PuzzlePlace::Field(given), Extent::Puzzle), item)?;
    }
    columns.named =
        columns.named.or((0..width).find(|&index| means_puzzle(item.field_text(index))));
    if columns.given.is_none() {
        columns.given = request.named_column(item);
    }
    Ok(())
}

/// Returns true if `field` is short enough to be one cell in any set of symbols, or looks like a
/// cell that was saved as floating point, such as `5.0`.
fn may_be_cell(field: &[u8]) -> bool {
    field.len() <= 2
        || matches!(
            field,
            [_, b'.', b'0', ..] | [_, _, b'.', ..] | [_, b'e' | b'E', b'+', b'0', b'0']
        )
}
