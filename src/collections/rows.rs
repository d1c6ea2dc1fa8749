//! Tracks the rows of the grid that is being read, and the empty lines and borders between them.
//! `steps/grids.rs` uses this to notice a missing row. Otherwise the first row of the next grid
//! would silently take its place.
//!
//! A *band* is a group of rows between two empty lines or borders, normally one box high. The
//! *side* is the number of rows in a whole grid.

use crate::stream::Position;

#[derive(Default)]
pub(super) struct GridProgress {
    /// The number of rows read so far.
    pub count: usize,
    pub start: Position,
    /// True if the rest of this grid is skipped, normally because an error in it was already
    /// reported.
    pub is_broken: bool,
    /// True if some row has a field that is not empty. Rows with only empty fields may be just
    /// padding in a spreadsheet.
    pub has_content: bool,
    /// True if the header that numbers the columns was already skipped. A second row with the same
    /// text is then the grid's first row.
    pub has_header: bool,
    /// Bit `i` is set if row `i` has an empty line above it.
    gaps: u32,
    /// Bit `i` is set if row `i` has a border above it.
    borders: u32,
    /// Bit `i` is set if a box edge, such as a `|`, is drawn before column `i`.
    pub divisions: u32,
}

/// Returns the index of the lowest bit that is set in `places`, or `None` if no bit is set.
fn first(places: u32) -> Option<usize> {
    (places != 0).then(|| places.trailing_zeros() as usize)
}

impl GridProgress {
    /// Records an empty line (if `is_gap`) or a border above the next row. Returns false if a
    /// divider here cannot split the grid into bands of equal height.
    pub fn divide(&mut self, is_gap: bool, side: usize) -> bool {
        let places = if is_gap { &mut self.gaps } else { &mut self.borders };
        *places |= 1 << self.count;
        first(*places)
            .is_none_or(|band| side.is_multiple_of(band) && self.count.is_multiple_of(band))
    }

    pub fn is_first_gap(&self) -> bool {
        self.gaps == 0
    }

    /// Returns true if earlier bands were separated by empty lines, but the next row starts a band
    /// without one.
    pub fn lacks_gap(&self) -> bool {
        first(self.gaps).is_some_and(|band| {
            !self.is_broken && self.count.is_multiple_of(band) && self.gaps >> self.count & 1 == 0
        })
    }

    /// Returns the height and the width of the boxes that are drawn in a complete grid. Each is
    /// `None` unless the dividers in that direction are evenly spaced.
    pub fn drawn_boxes(&self, side: usize) -> [Option<usize>; 2] {
        let size = |places: u32| {
            let every =
                |step: usize| (step..side).step_by(step).fold(0, |every, place| every | 1 << place);
            first(places)
                .filter(|&step| step > 1 && side.is_multiple_of(step) && places == every(step))
        };
        [size(self.borders).or(size(self.gaps)), size(self.divisions)]
    }
}
