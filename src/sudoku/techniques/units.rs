//! Lookup tables for the units of a Sudoku, which the solving techniques use instead of arithmetic
//! on rows and columns.
//!
//! A *unit* is a set of cells that must all hold different digits: a row, a column, a region (a box
//! or a jigsaw piece), a diagonal or an extra unit. Two different cells are *peers*, and *see* each
//! other, if they share a unit.

use crate::Error;
use crate::memory::TryGrow;
use crate::simd::bits;
use crate::sudoku::Rules;
use crate::sudoku::grid::MAX_SIDE;
use std::ops::Range;

/// A unit that contains a certain cell, and the cell's position in that unit.
#[derive(Clone, Copy, Default)]
struct Membership {
    unit: u8,
    position: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum UnitKind {
    Row,
    Column,
    Box,
    Region,
    Diagonal,
    Extra,
}

/// The parts of the rules that are needed to print the name of a cell or a unit.
#[derive(Clone, Copy, Debug)]
pub(super) struct UnitNames {
    pub side: usize,
    has_boxes: bool,
    has_diagonals: bool,
}

impl UnitNames {
    pub fn of(rules: &Rules) -> Self {
        let side = rules.side();
        let has_diagonals = rules.has_diagonals();
        Self { side, has_boxes: rules.box_shape().is_some(), has_diagonals }
    }

    /// Returns the kind of `unit`, and its index among the units of that kind.
    pub fn name(self, unit: usize) -> (UnitKind, usize) {
        let side = self.side;
        let diagonals = 2 * usize::from(self.has_diagonals);
        let region = if self.has_boxes { UnitKind::Box } else { UnitKind::Region };
        match unit.checked_sub(3 * side) {
            None => ([UnitKind::Row, UnitKind::Column, region][unit / side], unit % side),
            Some(further) if further < diagonals => (UnitKind::Diagonal, further),
            Some(further) => (UnitKind::Extra, further - diagonals),
        }
    }
}

/// The cells of each unit, the units of each cell, and the cells that any two units share.
///
/// Units are numbered in this order: rows, columns, regions, diagonals, extra units. A `position`
/// is the index of a cell within a unit, from 0. A value named `positions` is a bit mask of them.
pub(super) struct UnitTable {
    pub names: UnitNames,
    /// True if the only units are rows, columns and rectangular boxes.
    pub are_plain: bool,
    /// The cell at each position of each unit.
    cells: Vec<[u16; MAX_SIDE]>,
    /// The units of all the cells, one cell after another. Each cell lists its row, its column, its
    /// region, and then any diagonals and extra units.
    memberships: Vec<Membership>,
    /// For each cell, the index in `memberships` at which its units start. One more entry marks the
    /// end of the last cell's units.
    membership_starts: Vec<u16>,
    /// For each pair of units, a mask of the positions in the first unit whose cells are also in
    /// the second unit.
    overlaps: Vec<u32>,
}

impl UnitTable {
    pub fn new(rules: &Rules) -> Result<Self, Error> {
        let count = rules.unit_count();
        let names = UnitNames::of(rules);
        let are_plain = names.has_boxes && count == 3 * names.side;
        let mut units = Self {
            names,
            are_plain,
            cells: Vec::new(),
            memberships: Vec::new(),
            membership_starts: Vec::new(),
            overlaps: Vec::new(),
        };
        units.cells.refill(count, [0; MAX_SIDE])?;
        units.memberships.refill(count * names.side, Membership::default())?;
        units.overlaps.refill(count * count, 0)?;

        // Group the memberships by cell with a counting sort. While they are being filled in,
        // `starts[cell + 1]` is the index at which the next membership of `cell` goes.
        let starts = &mut units.membership_starts;
        starts.refill(rules.cells() + 1, 3)?;
        rules.further_members().for_each(|(cell, _)| starts[cell + 1] += 1);
        starts[0] = 0;
        starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        let mut lengths = [0; Rules::MOST_UNITS];
        rules.members().for_each(|(cell, unit)| {
            let next = &mut starts[cell + 1];
            let position = lengths[unit];
            units.memberships[usize::from(*next)] = Membership { unit: unit as u8, position };
            units.cells[unit][usize::from(position)] = cell as u16;
            *next += 1;
            lengths[unit] = position + 1;
        });

        for ends in units.membership_starts.windows(2) {
            let memberships = &units.memberships[ends[0].into()..ends[1].into()];
            for member in memberships {
                let overlaps = &mut units.overlaps[usize::from(member.unit) * count..];
                for other in memberships {
                    overlaps[usize::from(other.unit)] |= 1 << member.position;
                }
            }
        }
        Ok(units)
    }

    pub fn side(&self) -> usize {
        self.names.side
    }

    /// Returns a mask with one bit set for every digit. It is also the mask of all positions.
    pub fn full_mask(&self) -> u32 {
        (1 << self.side()) - 1
    }

    /// Returns the indices of all the units.
    pub fn all(&self) -> Range<usize> {
        0..self.cells.len()
    }

    /// Returns the indices of the rows, followed by those of the columns.
    pub fn lines(&self) -> Range<usize> {
        0..2 * self.side()
    }

    /// Returns the indices of the boxes, or of the irregular regions in a jigsaw Sudoku.
    pub fn regions(&self) -> Range<usize> {
        2 * self.side()..3 * self.side()
    }

    /// Returns the indices of the diagonals and the extra units.
    pub fn further(&self) -> Range<usize> {
        3 * self.side()..self.cells.len()
    }

    /// Returns each unit that contains `cell`, together with the cell's position in that unit. The
    /// first three are the cell's row, column and region.
    #[inline]
    pub fn units_of(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        let range = self.membership_starts[cell].into()..self.membership_starts[cell + 1].into();
        self.memberships[range].iter().map(|member| (member.unit.into(), member.position.into()))
    }

    /// Calls `visit` with each unit and position that [`Self::units_of`] returns. This form is
    /// faster in hot loops, because the compiler unrolls the three units that every cell has.
    #[inline(always)]
    pub fn for_each_unit_of(&self, cell: usize, mut visit: impl FnMut(usize, usize)) {
        let range = self.membership_starts[cell].into()..self.membership_starts[cell + 1].into();
        let (usual, further) = self.memberships[range].split_at(3);
        let mut visit = |member: &Membership| visit(member.unit.into(), member.position.into());
        usual.iter().for_each(&mut visit);
        further.iter().for_each(visit);
    }

    /// Returns one item of [`Self::units_of`]. An `index` of 0 gives the cell's row, 1 its column,
    /// and 2 its region.
    #[inline]
    pub fn nth_unit_of(&self, cell: usize, index: usize) -> (usize, usize) {
        let member = self.memberships[usize::from(self.membership_starts[cell]) + index];
        (member.unit.into(), member.position.into())
    }

    #[inline]
    pub fn cell_at(&self, unit: usize, position: usize) -> usize {
        self.cells[unit][position].into()
    }

    /// Returns the cells at these `positions` of `unit`. Bits past the last position are ignored,
    /// so the caller may pass an inverted mask.
    #[inline]
    pub fn cells_at(&self, unit: usize, positions: u32) -> impl Iterator<Item = usize> + Clone {
        let cells = &self.cells[unit];
        bits(positions & self.full_mask()).map(|position| cells[position].into())
    }

    /// Returns the positions in `unit` whose cells are also in the unit `other`.
    #[inline]
    pub fn overlap(&self, unit: usize, other: usize) -> u32 {
        self.overlaps[unit * self.cells.len() + other]
    }

    /// Returns the positions in `unit` whose cells are peers of `cell`.
    #[inline(always)]
    pub fn seen_from(&self, cell: usize, unit: usize) -> u32 {
        let mut seen = 0;
        let mut own = 0;
        let overlaps = &self.overlaps[unit * self.cells.len()..];
        self.for_each_unit_of(cell, |own_unit, position| {
            seen |= overlaps[own_unit];
            own |= u32::from(own_unit == unit) << position;
        });
        seen & !own
    }

    pub fn are_peers(&self, cell: usize, other: usize) -> bool {
        let (row, column) = self.nth_unit_of(other, 0);
        self.seen_from(cell, row) >> column & 1 == 1
    }

    /// Returns the peers of `cell`. A peer that shares several units with `cell` is returned once
    /// for each of those units.
    pub fn peers(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.units_of(cell).flat_map(|(unit, position)| self.cells_at(unit, !(1 << position)))
    }
}
