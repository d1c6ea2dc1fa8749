//! One step of an explanation or a hint: its technique, its pattern, and its effect on the grid.
//!
//! The techniques build steps, `sheet.rs` applies them, and `wording.rs` prints them. A *unit* is a
//! row, a column, a box or another set of cells that must all hold different digits. A *candidate*
//! is a digit that a cell can still take.

use super::premise::Premise;
use super::units::UnitNames;
use super::{Difficulty, Score};
use crate::Error;
use crate::memory::TryGrow;
use crate::sudoku::grid::MAX_CELLS;
use arrayvec::ArrayVec;

/// The result of trying a technique: `None` if the technique does not apply, and otherwise a step,
/// or an error if memory ran out.
pub(super) type Found = Option<Result<Step, Error>>;

/// The solving technique that a step uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Technique {
    /// A cell has only one candidate left.
    NakedSingle,
    /// A digit can go in only one cell of a unit.
    HiddenSingle,
    /// All the places for a digit in a box are also in a second unit, so the digit is removed from
    /// the rest of the second unit. Any unit other than a row or a column can take the role of the
    /// box.
    Pointing,
    /// All the places for a digit in a row or a column are also in a second unit, so the digit is
    /// removed from the rest of the second unit.
    Claiming,
    /// N cells of a unit have only N different candidates in total, so those digits are removed
    /// from the unit's other cells.
    NakedSubset,
    /// N digits can go in only N cells of a unit, so the other candidates of those cells are
    /// removed.
    HiddenSubset,
    /// In N rows, a digit can go in only N columns, so it is removed from the rest of those
    /// columns. The same works with rows and columns exchanged.
    Fish,
    /// No technique applies, so the step places a digit that is taken from the solution.
    Search,
    /// An XY-wing, an XYZ-wing, or a similar pattern of four or five cells.
    Wing,
    /// The four corners of a rectangle cannot be left with just the same two candidates. The two
    /// digits could then be swapped, and the puzzle would have a second solution.
    UniqueRectangle,
    /// The bivalue universal grave (BUG). A puzzle with one solution cannot be left with two
    /// candidates in every blank cell and two places for every missing digit in every unit.
    Bug,
    /// A chain of implications between candidates of a single digit.
    SingleDigitChain,
    /// A chain of implications whose candidates are alternately false and true.
    AlternatingChain,
    /// Several chains that all lead to the same conclusion, or a branching chain (a net) that ends
    /// in a contradiction.
    ForcingChain,
    /// The player has entered a wrong digit or removed a correct pencil mark. Only
    /// [`hint`](crate::sudoku::Rules::hint) returns this. The pattern lists each cell that may be
    /// the wrong one, with a digit that would correct it. If the cell and its digit are certain,
    /// the step places that digit.
    Mistake,
}

impl Technique {
    pub(super) fn difficulty(self) -> Difficulty {
        match self {
            Self::NakedSingle | Self::HiddenSingle => Difficulty::Singles,
            Self::Pointing | Self::Claiming => Difficulty::LockedCandidates,
            Self::NakedSubset | Self::HiddenSubset => Difficulty::Subsets,
            Self::Fish => Difficulty::Fish,
            _ => Difficulty::Search,
        }
    }

    /// Returns the rating of a puzzle whose hardest step uses this technique. Returns `None` for
    /// the basic techniques (singles up to fish) and for a mistake.
    pub(super) fn family(self) -> Option<&'static str> {
        Some(match self {
            Self::Wing => "wings",
            Self::UniqueRectangle | Self::Bug => "uniqueness",
            Self::SingleDigitChain => "single-digit-chains",
            Self::AlternatingChain => "alternating-chains",
            Self::ForcingChain => "forcing-chains",
            Self::Search => Difficulty::Search.name(),
            _ => return None,
        })
    }
}

/// The role of a candidate in a step's pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The candidate is part of a pattern that is not a chain.
    Part,
    /// At this point of a chain, the candidate is assumed or deduced to be true.
    True,
    /// At this point of a chain, the candidate is assumed or deduced to be false.
    False,
}

/// A candidate in the pattern of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// The index of the candidate's cell, counted row by row from 0.
    pub cell: usize,
    /// The candidate's digit, from 1.
    pub digit: u8,
    /// The candidate's role in the pattern.
    pub role: Role,
    /// The index in the pattern of the earlier mark that implies this mark. It is `None` at the
    /// start of a chain, and for a [`Role::Part`].
    pub cause: Option<usize>,
}

impl Mark {
    pub(super) fn new(cell: usize, bit: usize, role: Role, cause: Option<usize>) -> Self {
        Self { cell, digit: bit as u8 + 1, role, cause }
    }
}

/// The contradiction at the end of a branching chain.
#[derive(Clone, Copy, Debug)]
pub(super) enum DeadEnd {
    /// This cell has no candidate left.
    Cell(usize),
    /// This unit has no place left for this digit.
    Unit(usize, u8),
}

/// One solving step, which places a digit or removes candidates. It displays as one line of text.
#[derive(Clone, Debug)]
pub struct Step {
    technique: Technique,
    /// The name to print, such as "skyscraper". If this is `None`, the name follows from the
    /// technique and the size of the pattern.
    pub(super) name: Option<&'static str>,
    pub(super) unit_names: UnitNames,
    pub(super) digits: u32,
    /// The units that the step's text mentions. They are all of one kind, such as all rows.
    pub(super) units: ArrayVec<u8, 4>,
    pub(super) score: Option<Score>,
    /// The conditions on the candidates that make the step valid.
    pub(super) premises: Vec<Premise>,
    pub(super) pattern: Vec<Mark>,
    pub(super) dead_end: Option<DeadEnd>,
    pub(super) placed: Option<(usize, u8)>,
    /// For each cell, the mask of the digits that the step removes. The vector is empty if the step
    /// removes nothing.
    pub(super) removed: Vec<u32>,
}

impl Step {
    pub(super) fn new(unit_names: UnitNames, technique: Technique, digits: u32) -> Self {
        Self {
            technique,
            name: None,
            unit_names,
            digits,
            units: ArrayVec::new(),
            score: None,
            premises: Vec::new(),
            pattern: Vec::new(),
            dead_end: None,
            placed: None,
            removed: Vec::new(),
        }
    }

    pub(super) fn named(mut self, name: &'static str) -> Self {
        self.name = Some(name);
        self
    }

    pub(super) fn scored(mut self, tenths: u8) -> Self {
        self.score = Some(Score(tenths));
        self
    }

    pub(super) fn in_units(mut self, units: impl IntoIterator<Item = usize>) -> Self {
        self.units.extend(units.into_iter().map(|unit| unit as u8));
        self
    }

    pub(super) fn placing(mut self, cell: usize, bit: usize) -> Self {
        self.placed = Some((cell, bit as u8 + 1));
        self
    }

    pub(super) fn with_premises(
        mut self,
        premises: impl IntoIterator<Item = Premise>,
    ) -> Result<Self, Error> {
        premises.into_iter().try_for_each(|premise| self.premises.try_push(premise))?;
        Ok(self)
    }

    /// Adds removals to the step. Each target is a cell and a mask of the digits to remove there.
    pub(super) fn removing(
        mut self,
        targets: &mut dyn Iterator<Item = (usize, u32)>,
    ) -> Result<Self, Error> {
        self.removed.refill(self.unit_names.side.pow(2), 0)?;
        targets.for_each(|(cell, digits)| self.removed[cell] |= digits);
        Ok(self)
    }

    /// Sorts the pattern by cell and digit, and removes duplicates. A chain keeps its own order.
    pub(super) fn sort_parts(&mut self) {
        if self.pattern.iter().all(|mark| mark.role == Role::Part) {
            self.pattern.sort_unstable_by_key(|mark| (mark.cell, mark.digit));
            self.pattern.dedup();
        }
    }

    /// Returns the technique that the step uses.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// Returns the digits of the pattern as a mask, with bit `d - 1` set for digit `d`.
    pub fn digits(&self) -> u32 {
        self.digits
    }

    /// Returns the cell and the digit that the step places, if it places one. Placing a digit also
    /// removes it from the candidates of every cell that shares a unit with that cell.
    pub fn placement(&self) -> Option<(usize, u8)> {
        self.placed
    }

    /// Returns, for each cell, the mask of the candidates that the step removes. All the masks are
    /// zero if the step places a digit.
    pub fn removed(&self) -> &[u32] {
        static NOTHING: [u32; MAX_CELLS] = [0; MAX_CELLS];
        if self.removed.is_empty() {
            &NOTHING[..self.unit_names.side.pow(2)]
        } else {
            &self.removed
        }
    }

    /// Returns how hard the step is. Returns `None` for a mistake, and for the steps that come from
    /// [`explain`](crate::sudoku::Rules::explain).
    pub fn score(&self) -> Option<Score> {
        self.score
    }

    /// Returns the candidates that the step's reasoning uses. The slice is empty for the steps that
    /// come from [`explain`](crate::sudoku::Rules::explain).
    pub fn pattern(&self) -> &[Mark] {
        &self.pattern
    }
}
