//! The kinds of chain that `search.rs` can look for, and their scores.
//!
//! A chain is a sequence of *facts*, each of which says that a candidate is true or that it is
//! false. It moves through *groups*: the candidates of one cell, or of one digit in one unit (such
//! as a row). Exactly one candidate of a group is true. A group is *large* if it has three or more.

/// A kind of chain, described by the deductions that the chain may use.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Links {
    /// True if the chain may go from one digit to another within a cell.
    pub(super) changes_digit: bool,
    /// True if the final contradiction may be that all the candidates of a large group are false.
    /// Otherwise that group must have exactly two candidates.
    pub(super) ends_in_large_group: bool,
    /// True if the chain may deduce that a candidate of a large group is true because all the
    /// group's other candidates are false.
    pub(super) passes_large_groups: bool,
    /// The score of a short chain of this kind, in tenths. Longer chains score more.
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

    /// Returns the score, in tenths, of a chain that has `length` facts.
    pub(super) fn score(self, length: usize) -> u8 {
        /// A chain's score rises by one tenth for each of these lengths that the chain exceeds.
        const LENGTHS: [usize; 9] = [6, 8, 10, 14, 18, 26, 34, 50, 66];

        self.base_score + LENGTHS.iter().filter(|&&step| length > step).count() as u8
    }
}
