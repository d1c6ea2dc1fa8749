//! Turns [`Rules`] into the lookup tables that the rest of the general engine uses.
//!
//! A *unit* is a set of cells that must hold every digit once, such as a row. A *candidate* is one
//! digit in one cell. A *group* is a set of candidates of which exactly one is true. There is a
//! group for the digits of each cell, and a group for the places of each digit in each unit. A
//! candidate's *position* in a group is its digit in the first case, and the index of its cell
//! within the unit in the second.
//!
//! Digits count from 0 here. Candidates and groups are numbered like this:
//!
//! ```text
//!     candidate                  = cell << shift | digit
//!     group of a digit in a unit = unit << shift | digit
//!     group of a cell            = cell_groups + cell
//! ```

use crate::Error;
use crate::memory::TryGrow;
use crate::simd::bits;
use crate::sudoku::Rules;

/// The length of arrays that are indexed by unit. It is rounded up to 256, so that a `u8` index
/// needs no bounds check.
pub(super) const MOST_UNITS: usize = Rules::MOST_UNITS.next_power_of_two();

/// The membership of a cell in one unit.
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    /// The number of the unit's group for digit 0. Add a digit to get the group for that digit.
    pub groups: u16,
    pub unit: u8,
    /// The index of the cell within the unit.
    pub position: u8,
}

/// The links of one cell to all the units that contain it.
#[derive(Clone, Copy, Default)]
pub(super) struct CellLinks {
    /// The links to the cell's row, column and region.
    basic: [Link; 3],
    /// The start and the end of the cell's other links in [`Layout::further`].
    further: [u16; 2],
}

/// Two units that share at least two cells, such as a box and a row through it.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    /// For each of the two units, the number of its group for digit 0.
    pub groups: [u16; 2],
    /// For each of the two units, a mask of the positions of the cells that are not shared.
    pub outside: [u32; 2],
}

/// The tables for one set of rules.
#[derive(Default)]
pub(super) struct Layout {
    pub side: usize,
    /// The number of low bits that hold the digit in the number of a candidate or a group.
    pub shift: u32,
    /// True if the regions were given as rectangular boxes.
    pub has_boxes: bool,
    pub has_4x4_boxes: bool,
    /// The number of the group of cell 0. All groups of units have lower numbers.
    pub cell_groups: usize,
    /// For each cell, its links to its units.
    pub links: Vec<CellLinks>,
    /// The links to diagonals and extra units, sorted by cell.
    further: Vec<Link>,
    /// The cells of all units, indexed by `unit << shift | position`.
    pub members: Vec<u16>,
    /// All crossings. The list is empty until [`Layout::find_crossings`] is called.
    pub crossings: Vec<Crossing>,
}

impl Layout {
    /// Fills the tables for `rules`, except for the crossings.
    pub fn compile(&mut self, rules: &Rules) -> Result<(), Error> {
        let side = rules.side();
        let shift = side.next_power_of_two().trailing_zeros();
        self.side = side;
        self.shift = shift;
        self.cell_groups = rules.unit_count() << shift;
        self.has_boxes = rules.box_shape().is_some();
        self.has_4x4_boxes = rules.box_shape() == Some([4, 4]);
        self.links.refill(side * side, CellLinks::default())?;
        self.members.refill(self.cell_groups, 0)?;
        // The number of cells that each region has received so far.
        let mut filled = [0; 32];
        let regions = rules.region_numbers();
        for (row, col) in (0..side).flat_map(|row| (0..side).map(move |col| (row, col))) {
            let cell = row * side + col;
            let region = usize::from(regions[cell]);
            self.links[cell].basic =
                [(row, col), (side + col, row), (2 * side + region, filled[region])]
                    .map(|(unit, position)| self.link(cell, unit, position));
            filled[region] += 1;
        }
        self.link_further_units(rules)?;
        self.crossings.clear();
        Ok(())
    }

    /// Records `cell` as the member of `unit` at `position`, and returns the link for that
    /// membership.
    fn link(&mut self, cell: usize, unit: usize, position: usize) -> Link {
        self.members[unit << self.shift | position] = cell as u16;
        Link { groups: (unit << self.shift) as u16, unit: unit as u8, position: position as u8 }
    }

    /// Links the cells to the diagonals and extra units. This is a counting sort by cell: it counts
    /// each cell's links, gives each cell a range of `self.further`, and then fills the ranges.
    fn link_further_units(&mut self, rules: &Rules) -> Result<(), Error> {
        if rules.further_members().next().is_none() {
            return Ok(());
        }
        rules.further_members().for_each(|(cell, _)| self.links[cell].further[1] += 1);
        let mut total = 0;
        for links in &mut self.links {
            let count = links.further[1];
            links.further = [total; 2];
            total += count;
        }
        self.further.refill(total.into(), Link::default())?;
        for (at, (cell, unit)) in rules.further_members().enumerate() {
            let link = self.link(cell, unit, at % self.side);
            let end = &mut self.links[cell].further[1];
            self.further[usize::from(*end)] = link;
            *end += 1;
        }
        Ok(())
    }

    /// Fills `self.crossings`. This is separate from [`Layout::compile`] because a puzzle that is
    /// solved by filling in forced cells does not need the crossings.
    pub fn find_crossings(&mut self) -> Result<(), Error> {
        let all = self.all();
        // Start after the rows and columns, because no two of those share more than one cell. Each
        // unit is compared with all units that have a lower number.
        for unit in 2 * self.side..self.units() {
            // For each other unit, the positions of the shared cells in `unit` and in that unit.
            let mut shared = [[0_u32; 2]; MOST_UNITS];
            // A bit for each unit that shares at least two cells with `unit`.
            let mut overlapping = [0_u32; MOST_UNITS / 32];
            for position in 0..self.side {
                self.for_each_link(self.members[unit << self.shift | position].into(), |link| {
                    let other = usize::from(link.unit);
                    overlapping[other / 32] |= u32::from(shared[other][0] != 0) << (other % 32);
                    shared[other][0] |= 1 << position;
                    shared[other][1] |= 1 << link.position;
                });
            }
            let others = overlapping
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

    /// Returns the mask that has a bit for every digit, which is also the mask of every position.
    #[inline(always)]
    pub fn all(&self) -> u32 {
        (1 << self.side) - 1
    }

    /// Returns true if the grid is larger than 16×16. The search is tuned differently for such a
    /// grid. There, most of the time goes into finding a solution rather than into proving that a
    /// branch has none, and a nearly full grid takes long to reach again after a restart.
    pub fn is_large(&self) -> bool {
        self.side > 16
    }

    /// Returns true for a 16×16 grid with 4×4 boxes and no diagonals or extra units.
    pub fn is_plain_16(&self) -> bool {
        self.has_4x4_boxes && self.units() == 48
    }

    /// Returns the number of units.
    pub fn units(&self) -> usize {
        self.cell_groups >> self.shift
    }

    /// Returns the number of the region that contains `cell`. The first region is 0.
    pub fn region_of(&self, cell: usize) -> usize {
        usize::from(self.links[cell].basic[2].unit) - 2 * self.side
    }

    /// Returns the number of cells, rounded up so that vector code can read sixteen cells at a
    /// time.
    pub fn padded_cells(&self) -> usize {
        self.links.len().next_multiple_of(16)
    }

    /// Returns the length of an array that is indexed by group, including padding.
    pub fn groups(&self) -> usize {
        self.cell_groups + self.padded_cells()
    }

    /// Returns the length of an array that is indexed by candidate.
    pub fn candidates(&self) -> usize {
        self.links.len() << self.shift
    }

    /// Splits the number of a candidate into `(cell, digit)`, or the number of a unit's group into
    /// `(unit, digit)`.
    #[inline(always)]
    pub fn split(&self, number: usize) -> (usize, usize) {
        (number >> self.shift, number & ((1 << self.shift) - 1))
    }

    /// Calls `visit` for each unit that contains `cell`.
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

    /// Calls `visit` for each group that contains the candidate `digit` in `cell`. The arguments
    /// are the group's number and a mask with the bit of the candidate's position in that group.
    #[inline(always)]
    pub fn for_each_group(&self, cell: usize, digit: usize, mut visit: impl FnMut(usize, u32)) {
        visit(self.cell_groups + cell, 1 << digit);
        self.for_each_link(
            cell,
            #[inline(always)]
            |link| visit(usize::from(link.groups) + digit, 1 << link.position),
        );
    }

    /// Returns the number of the candidate at `position` in `group`.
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
