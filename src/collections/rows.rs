//! Keeps count of a grid's rows, and of the gaps and borders between them, so that a lost row cannot
//! pull the next grid up into its place.

use crate::stream::Position;

#[derive(Default)]
pub(super) struct GridProgress {
    pub count: usize,
    pub start: Position,
    /// A fault was reported, so the rest of this grid is passed over.
    pub is_broken: bool,
    /// Some row has more than empty fields. Otherwise they may be only padding.
    pub has_content: bool,
    /// The row that numbers the columns is passed, so another like it is the grid's first.
    pub has_header: bool,
    /// A bit for each row that has an empty line above it, and for each that has a border.
    gaps: u32,
    borders: u32,
    /// A bit for each column that has a bar before it.
    pub divisions: u32,
}

/// The lowest of some places, if there are any.
fn first(places: u32) -> Option<usize> {
    (places != 0).then(|| places.trailing_zeros() as usize)
}

impl GridProgress {
    /// Notes an empty line or a border. False unless it parts the grid into bands of one height.
    pub fn divide(&mut self, is_gap: bool, side: usize) -> bool {
        let places = if is_gap { &mut self.gaps } else { &mut self.borders };
        *places |= 1 << self.count;
        first(*places)
            .is_none_or(|band| side.is_multiple_of(band) && self.count.is_multiple_of(band))
    }

    pub fn is_first_gap(&self) -> bool {
        self.gaps == 0
    }

    /// Whether earlier bands had an empty line between them, and the next row lacks its own.
    pub fn lacks_gap(&self) -> bool {
        first(self.gaps).is_some_and(|band| {
            !self.is_broken && self.count.is_multiple_of(band) && self.gaps >> self.count & 1 == 0
        })
    }

    /// The rows and the columns of the boxes, as far as a whole grid draws them.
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
