//! Tells the checker where in the fields it is.

use crate::problems::checker::Place;

/// A case is a title, which starts with `F`, and then a row a line.
pub(crate) fn locator() -> impl FnMut(u8) -> Place {
    let (mut case, mut row, mut col) = (0, 0, 1);
    move |byte| {
        if byte == b'F' {
            (case, row) = (case + 1, 0);
        }
        let place = Place { case, cell: (row > 0).then_some([row, col]) };
        (row, col) = if byte == b'\n' { (row + 1, 1) } else { (row, col + 1) };
        place
    }
}
