//! The kinds of chain.

/// What a chain may use.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Links {
    /// It may go from one digit to another within a cell.
    pub(super) changes_digit: bool,
    /// It may end in a group of three or more candidates.
    pub(super) ends_in_large_group: bool,
    /// It may pass through such a group too, once all but one are false.
    pub(super) passes_large_groups: bool,
    /// In tenths, before its length counts.
    base_score: u8,
}

impl Links {
    pub const SINGLE_DIGIT: Self = Self {
        changes_digit: false,
        ends_in_large_group: false,
        passes_large_groups: false,
        base_score: 66,
    };
    pub const ALTERNATING: Self =
        Self { changes_digit: true, base_score: 70, ..Self::SINGLE_DIGIT };
    pub const NISHIO: Self = Self { changes_digit: false, base_score: 75, ..Self::NET };
    pub const FORCING: Self = Self { passes_large_groups: false, base_score: 80, ..Self::NET };
    pub const NET: Self = Self {
        changes_digit: true,
        ends_in_large_group: true,
        passes_large_groups: true,
        base_score: 85,
    };

    /// The score of a chain of so many facts, in tenths.
    pub(super) fn score(self, length: usize) -> u8 {
        /// A chain gains a tenth for each of these that its facts outnumber.
        const LENGTHS: [usize; 9] = [6, 8, 10, 14, 18, 26, 34, 50, 66];

        self.base_score + LENGTHS.iter().filter(|&&step| length > step).count() as u8
    }
}
