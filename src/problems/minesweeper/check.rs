//! Tells the checker where in the fields it is.

use crate::problems::checker::{CellSpan, Place};

/// A case is a title, if the judge has one, and then a row a line.
pub(crate) fn locator() -> impl FnMut(&[u8]) -> Place {
    let (mut titles, mut cells) = (0, 0);
    move |line| {
        if line.starts_with(b"Field") {
            (titles, cells) = (titles + 1, 0);
            return Place { case: titles, cells: None };
        }
        let row = CellSpan { first: cells, width: line.len() };
        cells += line.len();
        Place { case: titles.max(1), cells: Some(row) }
    }
}
