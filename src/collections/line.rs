//! Recognises the lines that mean the same in every file layout: empty lines, comments, the word
//! `end`, and status lines such as `no solution`.

use super::item::Item;
use super::layout::Container;
use super::likeness::is_missing_value;
use super::record::StatusLine;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LineKind {
    Empty,
    /// A comment after `#` or `//`, a Markdown code fence, or Excel's `sep=` line.
    Comment,
    /// The word `end`, which ends the list of puzzles.
    EndWord,
    StatusLine(StatusLine),
    /// Any other line. It may hold a puzzle, a row of a grid, or a title.
    Other,
}

/// Returns the kind of a line or table row. A table row that has the full number of fields is data,
/// even if it starts with `#` or `//`.
pub(super) fn classify(item: &Item, container: Container) -> LineKind {
    let has_all_fields = match container {
        Container::Table { width, .. } => width >= 2 && width == item.fields.len(),
        _ => false,
    };
    match item.text() {
        [b'`', b'`', b'`', ..] | [b's', b'e', b'p', b'='] | [b's', b'e', b'p', b'=', _] => {
            LineKind::Comment
        }
        _ if has_all_fields => LineKind::Other,
        [] => LineKind::Empty,
        [b'#', b'0'..=b'9', ..] => LineKind::Other,
        text @ ([b'#', ..] | [b'/', b'/', ..]) if !is_missing_value(text) => LineKind::Comment,
        b"end" => LineKind::EndWord,
        text => StatusLine::of(text).map_or(LineKind::Other, LineKind::StatusLine),
    }
}
