//! A puzzle's rules as the tables that the engine works from.
//!
//! A *candidate* is a digit in a cell. A *group* is candidates of which exactly one is true: the
//! digits of a cell, or the places of a digit in a unit. Both are numbered so that the digit is in
//! the low bits:
//!
//! ```text
//!     candidate = cell << shift | digit        group = unit << shift | digit,  and then the cells
//! ```

use crate::Error;
use crate::memory::TryGrow;
use crate::simd::bits;
use crate::sudoku::Rules;

/// Rounded up, so that any `u8` is below it.
pub(super) const MOST_UNITS: usize = Rules::MOST_UNITS.next_power_of_two();

/// Where a cell stands in one of its units.
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    /// The unit's group for the first digit.
    pub groups: u16,
    pub unit: u8,
    pub position: u8,
}

#[derive(Clone, Copy, Default)]
pub(super) struct CellLinks {
    /// Row, column and region.
    basic: [Link; 3],
    /// Its range of [`Layout::further`].
    further: [u16; 2],
}

/// Two units that share several cells.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    /// Each unit's group for the first digit.
    pub groups: [u16; 2],
    /// For each unit, the positions of the cells that are not shared.
    pub outside: [u32; 2],
}

#[derive(Default)]
pub(super) struct Layout {
    pub side: usize,
    pub shift: u32,
    pub has_boxes: bool,
    pub has_4x4_boxes: bool,
    /// The group of the first cell.
    pub cell_groups: usize,
    pub links: Vec<CellLinks>,
    further: Vec<Link>,
    /// The cell at `unit << shift | position`.
    pub members: Vec<u16>,
    pub crossings: Vec<Crossing>,
}

impl Layout {
    pub fn compile(&mut self, rules: &Rules) -> Result<(), Error> {
        let side = rules.side();
        let shift = side.next_power_of_two().trailing_zeros();
        (self.side, self.shift, self.cell_groups) = (side, shift, rules.unit_count() << shift);
        self.has_boxes = rules.box_shape().is_some();
        self.has_4x4_boxes = rules.box_shape() == Some([4, 4]);
        self.links.refill(side * side, CellLinks::default())?;
        self.members.refill(self.cell_groups, 0)?;
        let (mut filled, regions) = ([0; 32], rules.region_numbers());
        for (row, col) in (0..side).flat_map(|row| (0..side).map(move |col| (row, col))) {
            let (cell, region) = (row * side + col, usize::from(regions[row * side + col]));
            self.links[cell].basic =
                [(row, col), (side + col, row), (2 * side + region, filled[region])]
                    .map(|(unit, position)| self.link(cell, unit, position));
            filled[region] += 1;
        }
        self.link_further_units(rules)?;
        self.crossings.clear();
        Ok(())
    }

    fn link(&mut self, cell: usize, unit: usize, position: usize) -> Link {
        self.members[unit << self.shift | position] = cell as u16;
        Link { groups: (unit << self.shift) as u16, unit: unit as u8, position: position as u8 }
    }

    fn link_further_units(&mut self, rules: &Rules) -> Result<(), Error> {
        if rules.further_members().next().is_none() {
            return Ok(());
        }
        rules.further_members().for_each(|(cell, _)| self.links[cell].further[1] += 1);
        let mut total = 0;
        for links in &mut self.links {
            (links.further, total) = ([total; 2], total + links.further[1]);
        }
        self.further.refill(total.into(), Link::default())?;
        for (at, (cell, unit)) in rules.further_members().enumerate() {
            let (link, end) =
                (self.link(cell, unit, at % self.side), &mut self.links[cell].further[1]);
            self.further[usize::from(*end)] = link;
            *end += 1;
        }
        Ok(())
    }

    /// Only a puzzle that singles do not solve needs them.
    pub fn find_crossings(&mut self) -> Result<(), Error> {
        let all = self.all();
        // Rows and columns share only single cells with each other.
        for unit in 2 * self.side..self.units() {
            let (mut shared, mut met) = ([[0_u32; 2]; MOST_UNITS], [0_u32; MOST_UNITS / 32]);
            for position in 0..self.side {
                self.for_each_link(self.members[unit << self.shift | position].into(), |link| {
                    let other = usize::from(link.unit);
                    met[other / 32] |= u32::from(shared[other][0] != 0) << (other % 32);
                    shared[other][0] |= 1 << position;
                    shared[other][1] |= 1 << link.position;
                });
            }
            let others = met
                .iter()
                .enumerate()
                .flat_map(|(at, &word)| bits(word).map(move |bit| 32 * at + bit));
            for other in others.filter(|&other| other < unit) {
                let groups = [unit, other].map(|unit| (unit << self.shift) as u16);
                self.crossings.try_push(Crossing {
                    groups,
                    outside: shared[other].map(|inside| all & !inside),
                })?;
            }
        }
        Ok(())
    }

    /// Every digit, or every position.
    #[inline(always)]
    pub fn all(&self) -> u32 {
        (1 << self.side) - 1
    }

    /// Past 16×16, a search spends its time on finding a solution rather than on refuting, and a nearly
    /// full grid takes long to find again.
    pub fn is_large(&self) -> bool {
        self.side > 16
    }

    pub fn is_plain_16(&self) -> bool {
        self.has_4x4_boxes && self.units() == 48
    }

    pub fn units(&self) -> usize {
        self.cell_groups >> self.shift
    }

    /// From 0.
    pub fn region_of(&self, cell: usize) -> usize {
        usize::from(self.links[cell].basic[2].unit) - 2 * self.side
    }

    /// With padding, so that the cells can be read sixteen at a time.
    pub fn padded_cells(&self) -> usize {
        self.links.len().next_multiple_of(16)
    }

    pub fn groups(&self) -> usize {
        self.cell_groups + self.padded_cells()
    }

    pub fn candidates(&self) -> usize {
        self.links.len() << self.shift
    }

    /// A candidate's cell, or a group's unit, and the digit.
    #[inline(always)]
    pub fn split(&self, number: usize) -> (usize, usize) {
        (number >> self.shift, number & ((1 << self.shift) - 1))
    }

    #[inline(always)]
    pub fn for_each_link(&self, cell: usize, mut visit: impl FnMut(Link)) {
        let CellLinks { basic: [row, col, region], further: [start, end] } = self.links[cell];
        visit(row);
        visit(col);
        visit(region);
        for at in start..end {
            visit(self.further[usize::from(at)]);
        }
    }

    /// Visits each group of a candidate, with the candidate's bit in it.
    #[inline(always)]
    pub fn for_each_group(&self, cell: usize, digit: usize, mut visit: impl FnMut(usize, u32)) {
        visit(self.cell_groups + cell, 1 << digit);
        self.for_each_link(
            cell,
            #[inline(always)]
            |link| visit(usize::from(link.groups) + digit, 1 << link.position),
        );
    }

    /// The candidate at a position of a group.
    #[inline(always)]
    pub fn candidate(&self, group: usize, position: usize) -> usize {
        match group.checked_sub(self.cell_groups) {
            Some(cell) => cell << self.shift | position,
            None => {
                let digit = self.split(group).1;
                usize::from(self.members[group - digit + position]) << self.shift | digit
            }
        }
    }
}
