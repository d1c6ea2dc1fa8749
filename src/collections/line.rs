//! The lines that mean the same in any layout.

use super::item::Item;
use super::layout::Container;
use super::likeness::is_missing_value;
use super::record::Verdict;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LineKind {
    Empty,
    Comment,
    EndWord,
    Verdict(Verdict),
    Other,
}

/// In a table, a row with all the fields is no comment.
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
        text => Verdict::of(text).map_or(LineKind::Other, LineKind::Verdict),
    }
}
