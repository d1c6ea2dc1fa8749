//! One step of an explanation.

use super::premise::Premise;
use super::units::UnitNames;
use super::{Difficulty, Score};
use crate::Error;
use crate::memory::TryGrow;
use crate::sudoku::grid::MAX_CELLS;
use arrayvec::ArrayVec;

/// What a technique gives back: nothing if it does not apply, and an error if memory has run out.
pub(super) type Found = Option<Result<Step, Error>>;

/// What a step rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Technique {
    /// A cell has one candidate.
    NakedSingle,
    /// A digit has one place in a unit.
    HiddenSingle,
    /// In a box, or another unit that is no line, a digit lies in the cells that a second unit shares.
    Pointing,
    /// In a row or a column, a digit lies in the cells that a second unit shares.
    Claiming,
    /// Some cells of a unit have as many candidates between them.
    NakedSubset,
    /// Some digits have as many places in a unit between them.
    HiddenSubset,
    /// In some rows a digit lies in as many columns, or the other way round.
    Fish,
    /// No technique applies, so the solution's digit is placed.
    Search,
    /// An XY-wing, an XYZ-wing, or the like with four or five cells.
    Wing,
    /// Two digits must not be free to change places in a rectangle.
    UniqueRectangle,
    /// The bivalue universal grave: not every blank may be left with two candidates.
    Bug,
    /// A chain through the places of one digit.
    SingleDigitChain,
    /// A chain whose candidates are false and true in turn.
    AlternatingChain,
    /// Several chains with one outcome, or a net of them that ends in a contradiction.
    ForcingChain,
    /// From [`hint`](crate::sudoku::Rules::hint): a wrong entry or a wrongly removed mark. The pattern has each
    /// cell that may be to blame, with a digit that mends it. If that is certain, the step places it.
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

    /// The rating that it gives a puzzle, if that lies beyond fish.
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

/// What a candidate is in a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It belongs to a pattern that is no chain.
    Part,
    /// A chain takes it to be true.
    True,
    /// A chain takes it to be false.
    False,
}

/// A candidate in the pattern of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// The index of its cell.
    pub cell: usize,
    /// Its digit.
    pub digit: u8,
    /// What it is in the pattern.
    pub role: Role,
    /// The index of the earlier mark that it follows from. `None` where a chain starts, and for a part.
    pub cause: Option<usize>,
}

impl Mark {
    pub(super) fn new(cell: usize, bit: usize, role: Role, cause: Option<usize>) -> Self {
        Self { cell, digit: bit as u8 + 1, role, cause }
    }
}

/// What a net leaves without a candidate: a cell, or a unit and a digit.
#[derive(Clone, Copy, Debug)]
pub(super) enum DeadEnd {
    Cell(usize),
    Unit(usize, u8),
}

/// Places a digit or removes candidates. It displays as one line of text.
#[derive(Clone, Debug)]
pub struct Step {
    technique: Technique,
    /// Where the technique and the size do not tell it.
    pub(super) name: Option<&'static str>,
    pub(super) unit_names: UnitNames,
    pub(super) digits: u32,
    /// The units that its text names, all of one kind.
    pub(super) units: ArrayVec<u8, 4>,
    pub(super) score: Option<Score>,
    pub(super) premises: Vec<Premise>,
    pub(super) pattern: Vec<Mark>,
    pub(super) dead_end: Option<DeadEnd>,
    pub(super) placed: Option<(usize, u8)>,
    /// A mask for each cell, or none for a step that removes nothing.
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

    pub(super) fn removing(
        mut self,
        targets: &mut dyn Iterator<Item = (usize, u32)>,
    ) -> Result<Self, Error> {
        self.removed.refill(self.unit_names.side.pow(2), 0)?;
        targets.for_each(|(cell, digits)| self.removed[cell] |= digits);
        Ok(self)
    }

    /// Puts a pattern that is no chain in reading order.
    pub(super) fn sort_parts(&mut self) {
        if self.pattern.iter().all(|mark| mark.role == Role::Part) {
            self.pattern.sort_unstable_by_key(|mark| (mark.cell, mark.digit));
            self.pattern.dedup();
        }
    }

    /// What the step rests on.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The digits of the pattern: bit `d - 1` for digit `d`.
    pub fn digits(&self) -> u32 {
        self.digits
    }

    /// The cell and digit placed. The digit then leaves the candidates of the cell's peers.
    pub fn placement(&self) -> Option<(usize, u8)> {
        self.placed
    }

    /// For each cell, the candidates removed. All zero for a placement.
    pub fn removed(&self) -> &[u32] {
        static NOTHING: [u32; MAX_CELLS] = [0; MAX_CELLS];
        if self.removed.is_empty() {
            &NOTHING[..self.unit_names.side.pow(2)]
        } else {
            &self.removed
        }
    }

    /// `None` for a step of [`explain`](crate::sudoku::Rules::explain), and for a mistake.
    pub fn score(&self) -> Option<Score> {
        self.score
    }

    /// The candidates that the step rests on. Empty for a step of [`explain`](crate::sudoku::Rules::explain).
    pub fn pattern(&self) -> &[Mark] {
        &self.pattern
    }
}
