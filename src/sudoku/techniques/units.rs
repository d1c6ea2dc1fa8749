//! Which cells each unit has, and which of them it shares with another.

use crate::Error;
use crate::memory::TryGrow;
use crate::simd::bits;
use crate::sudoku::Rules;
use crate::sudoku::grid::MAX_SIDE;
use std::ops::Range;

/// A unit that a cell lies in.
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

/// Enough of the rules to name a cell or a unit.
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

    /// A unit's kind, and its index among those of that kind.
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

/// Units are numbered as in [`Rules::unit_count`]. A position counts the cells of a unit from 0, and
/// `positions` is a mask of them.
pub(super) struct UnitTable {
    pub names: UnitNames,
    /// Rows, columns and boxes, and nothing else.
    pub are_plain: bool,
    cells: Vec<[u16; MAX_SIDE]>,
    /// Cell after cell: its row, its column, its region and any further units.
    memberships: Vec<Membership>,
    /// Where those of each cell start, and where the last one's end.
    membership_starts: Vec<u16>,
    /// For each unit and each other, the positions in the first of the cells that they share.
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

        // A counting sort by cell. Entry `cell + 1` is where the cell's next home goes.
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

    /// A bit for every digit, or for every position.
    pub fn full_mask(&self) -> u32 {
        (1 << self.side()) - 1
    }

    pub fn all(&self) -> Range<usize> {
        0..self.cells.len()
    }

    /// The rows, and then the columns.
    pub fn lines(&self) -> Range<usize> {
        0..2 * self.side()
    }

    /// Boxes, or whatever stands in their place.
    pub fn regions(&self) -> Range<usize> {
        2 * self.side()..3 * self.side()
    }

    /// Diagonals and extra units.
    pub fn further(&self) -> Range<usize> {
        3 * self.side()..self.cells.len()
    }

    /// The units of a cell, each with the cell's position there. Its row comes first.
    #[inline]
    pub fn units_of(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        let range = self.membership_starts[cell].into()..self.membership_starts[cell + 1].into();
        self.memberships[range].iter().map(|member| (member.unit.into(), member.position.into()))
    }

    /// The same for hot loops, with the three that every cell has unrolled.
    #[inline(always)]
    pub fn for_each_unit_of(&self, cell: usize, mut visit: impl FnMut(usize, usize)) {
        let range = self.membership_starts[cell].into()..self.membership_starts[cell + 1].into();
        let (usual, further) = self.memberships[range].split_at(3);
        let mut visit = |member: &Membership| visit(member.unit.into(), member.position.into());
        usual.iter().for_each(&mut visit);
        further.iter().for_each(visit);
    }

    /// One of the [`homes`](Self::homes): for an `index` of 0, 1 or 2, the row, column or region.
    #[inline]
    pub fn nth_unit_of(&self, cell: usize, index: usize) -> (usize, usize) {
        let member = self.memberships[usize::from(self.membership_starts[cell]) + index];
        (member.unit.into(), member.position.into())
    }

    #[inline]
    pub fn cell_at(&self, unit: usize, position: usize) -> usize {
        self.cells[unit][position].into()
    }

    #[inline]
    pub fn cells_at(&self, unit: usize, positions: u32) -> impl Iterator<Item = usize> + Clone {
        let cells = &self.cells[unit];
        bits(positions & self.full_mask()).map(|position| cells[position].into())
    }

    /// The positions in `unit` that lie in `other` too.
    #[inline]
    pub fn overlap(&self, unit: usize, other: usize) -> u32 {
        self.overlaps[unit * self.cells.len() + other]
    }

    /// The positions in `unit` of the peers of `cell`: the other cells that share a unit with it.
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

    /// A peer that shares several units with `cell` comes as many times.
    pub fn peers(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.units_of(cell).flat_map(|(unit, position)| self.cells_at(unit, !(1 << position)))
    }
}
