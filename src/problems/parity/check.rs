//! Tells the checker where in the verdicts it is.

use crate::problems::checker::Place;

/// A case is a line.
pub(crate) fn locator() -> impl FnMut(u8) -> Place {
    let mut case = 1;
    move |byte| {
        let place = Place { case, cell: None };
        case += u64::from(byte == b'\n');
        place
    }
}
