//! Prints a solving [`Step`] as one line of text, such as `pointing 6 in box 8: r7c7-6 r7c9-6`.
//!
//! The line names the technique and its pattern, and then gives the moves after a colon. `r3c5=7`
//! places a 7 in row 3, column 5, and `r3c5-7` removes the candidate 7 from that cell.

use super::step::{DeadEnd, Role, Step, Technique};
use super::units::UnitKind;
use crate::simd::bits;
use crate::sudoku::symbols::Symbols;
use std::fmt::{self, Display, Formatter};

impl Display for UnitKind {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
            Self::Region => "region",
            Self::Diagonal => "diagonal",
            Self::Extra => "unit",
        })
    }
}

/// Formats the digits in the mask `set` as `symbols`, separated by commas.
fn list(set: u32, symbols: Symbols) -> impl Display {
    fmt::from_fn(move |f| {
        let comma = |index| if index > 0 { "," } else { "" };
        bits(set).enumerate().try_for_each(|(index, bit)| {
            write!(f, "{}{}", comma(index), symbols.spell(bit as u8 + 1))
        })
    })
}

impl Step {
    fn cell_name(&self, cell: usize) -> impl Display {
        let side = self.unit_names.side;
        fmt::from_fn(move |f| write!(f, "r{}c{}", cell / side + 1, cell % side + 1))
    }

    /// Returns the name to print for a step that has no `name` of its own.
    fn usual_name(&self) -> &'static str {
        let by_size = |names: [&'static str; 3], size: u32| names[size as usize - 2];
        let digits = self.digits.count_ones();
        match self.technique() {
            Technique::NakedSingle => "naked single",
            Technique::HiddenSingle => "hidden single",
            Technique::Pointing => "pointing",
            Technique::Claiming => "claiming",
            Technique::NakedSubset => by_size(["naked pair", "naked triple", "naked quad"], digits),
            Technique::HiddenSubset => {
                by_size(["hidden pair", "hidden triple", "hidden quad"], digits)
            }
            Technique::Fish => {
                by_size(["x-wing", "swordfish", "jellyfish"], self.units.len() as u32)
            }
            Technique::Mistake => "mistake",
            _ => "search",
        }
    }

    /// Writes a pattern that is not a chain: each cell with its candidates, or only the cells for a
    /// mistake. A pattern of one candidate is left out, because the move already shows it.
    fn write_parts(&self, f: &mut Formatter, symbols: Symbols) -> fmt::Result {
        let is_mistake = self.technique() == Technique::Mistake;
        match (&self.pattern[..], is_mistake) {
            ([] | [_], false) => return Ok(()),
            ([_, _, ..], true) => f.write_str(" at one of")?,
            _ => f.write_str(" at")?,
        }
        for marks in self.pattern.chunk_by(|a, b| a.cell == b.cell) {
            write!(f, " {}", self.cell_name(marks[0].cell))?;
            if !is_mistake {
                let digits = marks.iter().fold(0, |set, mark| set | 1 << (mark.digit - 1));
                write!(f, "({})", list(digits, symbols))?;
            }
        }
        Ok(())
    }

    /// Writes each chain of the pattern as "if ... then ...", followed by the contradiction if the
    /// step has one.
    fn write_chains(&self, f: &mut Formatter, symbols: Symbols) -> fmt::Result {
        for (index, mark) in self.pattern.iter().enumerate() {
            let cell = self.cell_name(mark.cell);
            let digit = symbols.spell(mark.digit);
            let sign = if mark.role == Role::True { '=' } else { '-' };
            match mark.cause {
                None if index == 0 => write!(f, ", if {cell}{sign}{digit} then")?,
                None => write!(f, "; if {cell}{sign}{digit} then")?,
                Some(_) => write!(f, " {cell}{sign}{digit}")?,
            }
        }
        match self.dead_end {
            Some(DeadEnd::Cell(cell)) => {
                write!(f, ", which leaves {} no digit", self.cell_name(cell))
            }
            Some(DeadEnd::Unit(unit, digit)) => {
                let (kind, index) = self.unit_names.name(unit);
                write!(f, ", which leaves {kind} {} no {}", index + 1, symbols.spell(digit))
            }
            None => Ok(()),
        }
    }

    /// Formats the step as one line of text, and uses `symbols` to write the digits.
    pub(crate) fn in_symbols(&self, symbols: Symbols) -> impl Display {
        fmt::from_fn(move |f| self.write(f, symbols))
    }

    fn write(&self, f: &mut Formatter, symbols: Symbols) -> fmt::Result {
        f.write_str(self.name.unwrap_or_else(|| self.usual_name()))?;
        if !self.units.is_empty() {
            if self.technique() != Technique::HiddenSingle {
                write!(f, " {}", list(self.digits, symbols))?;
            }
            let plural = if self.units.len() == 1 { "" } else { "s" };
            for (at, &unit) in self.units.iter().enumerate() {
                let (kind, index) = self.unit_names.name(unit.into());
                if at == 0 {
                    write!(f, " in {kind}{plural} {}", index + 1)?;
                } else {
                    write!(f, ",{}", index + 1)?;
                }
            }
        }
        match self.pattern.first().map(|mark| mark.role) {
            Some(Role::True | Role::False) => self.write_chains(f, symbols)?,
            _ => self.write_parts(f, symbols)?,
        }
        if let Some((cell, digit)) = self.placement() {
            return write!(f, ": {}={}", self.cell_name(cell), symbols.spell(digit));
        }
        let removals = self.removed().iter().enumerate().filter(|&(_, &digits)| digits != 0);
        removals.enumerate().try_for_each(|(index, (cell, &digits))| {
            let colon = if index == 0 { ":" } else { "" };
            write!(f, "{colon} {}-{}", self.cell_name(cell), list(digits, symbols))
        })
    }
}

/// Writes each digit as a number from 1, the same number that [`Step::placement`] returns.
impl Display for Step {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.write(f, Symbols::NUMBERS)
    }
}
