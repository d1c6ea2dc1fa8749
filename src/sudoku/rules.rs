//! [`Rules`], which say which cells of a Sudoku must hold different digits. This file builds and
//! describes the rules. The methods that solve, verify and generate are in the neighbouring files.
//!
//! The *side* is the number of rows. A *unit* is a set of `side` cells that must hold every digit
//! once. A *region* is a box, or the irregular shape that replaces a box in a jigsaw Sudoku. Cells
//! are numbered row by row from 0.

use super::grid::{MAX_CELLS, MAX_SIDE, side_of};
use std::fmt;

pub(crate) const MOST_EXTRA_UNITS: usize = 100;

/// The default box shapes, as `[rows, columns]`. Each is the default for the side `rows * columns`.
const USUAL_BOXES: [[usize; 2]; 8] =
    [[2, 2], [2, 3], [2, 4], [3, 3], [2, 5], [3, 4], [4, 4], [5, 5]];

/// The size of a Sudoku, up to 25×25, and its *units*: the sets of cells that must each hold every
/// digit once. The units are the rows, the columns, the boxes or irregular regions, and optionally
/// the diagonals and extra units.
///
/// ```
/// use gridsolve::sudoku::{Grid, Options, Rules};
///
/// let rules = Rules::boxes(2, 2)?.with_diagonals();
/// let outcome = rules.solve(&Grid::new(&[0; 16])?, 1000, &Options::default());
/// assert_eq!(outcome.count, 48);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules<'a> {
    side: usize,
    /// The number of rows and of columns in a box, or `None` if the regions were listed cell by
    /// cell.
    box_shape: Option<[usize; 2]>,
    /// The region number of each cell. Regions are numbered from 0, in the order of their first
    /// cells.
    regions: [u8; MAX_CELLS],
    has_diagonals: bool,
    /// The cells of all extra units, one unit after another.
    extra_units: &'a [u16],
}

/// The reason why a set of rules is not valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BadRules {
    /// The boxes or regions do not form a square grid with a side from 1 to 25.
    Side,
    /// The region that contains this cell does not have exactly as many cells as a row.
    Region(usize),
    /// The extra unit with this index, counting from 0, has too few cells, lists a cell twice, or
    /// lists a cell outside the grid.
    Unit(usize),
    /// There are more than 100 extra units.
    TooManyUnits,
}

impl fmt::Display for BadRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Side => {
                write!(f, "the rules must describe a square grid with a side from 1 to {MAX_SIDE}")
            }
            Self::Region(cell) => {
                write!(f, "the region of cell {cell} does not have as many cells as a row")
            }
            Self::Unit(unit) => {
                write!(
                    f,
                    "extra unit {unit} must list as many different cells of the grid as a row has"
                )
            }
            Self::TooManyUnits => write!(f, "there are more than {MOST_EXTRA_UNITS} extra units"),
        }
    }
}

impl std::error::Error for BadRules {}

impl<'a> Rules<'a> {
    /// The largest possible number of units: rows, columns, regions, two diagonals and the extra
    /// units.
    pub(super) const MOST_UNITS: usize = 3 * MAX_SIDE + 2 + MOST_EXTRA_UNITS;

    /// The rules of the plain 9×9 Sudoku, with boxes of 3×3.
    pub const CLASSIC: Self = Self::with_boxes([3, 3]);

    /// Returns the rules for a grid whose boxes have this many rows and columns. The side of the
    /// grid is `rows * columns`.
    ///
    /// # Errors
    /// [`BadRules::Side`] unless the side is from 1 to 25.
    pub fn boxes(rows: usize, columns: usize) -> Result<Self, BadRules> {
        let fits = (1..=MAX_SIDE).contains(&rows.saturating_mul(columns));
        fits.then(|| Self::with_boxes([rows, columns])).ok_or(BadRules::Side)
    }

    /// Works like [`boxes`](Self::boxes), but without the check. The caller must make sure that
    /// `rows * columns` is from 1 to 25.
    pub(crate) const fn with_boxes([rows, columns]: [usize; 2]) -> Self {
        let side = rows * columns;
        let mut regions = [0; MAX_CELLS];
        let mut row = 0;
        while row < side {
            let mut cell = row * side;
            let mut region = row / rows * rows;
            while cell < (row + 1) * side {
                let end = cell + columns;
                while cell < end {
                    regions[cell] = region as u8;
                    cell += 1;
                }
                region += 1;
            }
            row += 1;
        }
        let box_shape = Some([rows, columns]);
        Self { side, box_shape, regions, has_diagonals: false, extra_units: &[] }
    }

    /// Returns the rules that puzzle books use for this side: boxes of 2×2, 2×3, 2×4, 3×3, 2×5,
    /// 3×4, 4×4 or 5×5. Returns `None` for any other side.
    pub fn usual(side: usize) -> Option<Self> {
        Self::usual_boxes(side).map(Self::with_boxes)
    }

    /// Returns the rows and columns of the boxes that puzzle books use for this side, if the side
    /// has usual boxes.
    pub(crate) fn usual_boxes(side: usize) -> Option<[usize; 2]> {
        USUAL_BOXES.into_iter().find(|[rows, columns]| rows * columns == side)
    }

    /// Returns the rules for regions of any shape, as in a jigsaw Sudoku. `names` has one byte for
    /// each cell, row by row. Cells with the same byte belong to the same region.
    ///
    /// # Errors
    /// - [`BadRules::Side`] unless the cells form a square with a side from 1 to 25.
    /// - [`BadRules::Region`] if a region does not have exactly as many cells as a row.
    pub fn regions(names: &[u8]) -> Result<Self, BadRules> {
        let side = side_of(names.len()).ok_or(BadRules::Side)?;
        let mut sizes = [0_u16; 256];
        names.iter().for_each(|&name| sizes[usize::from(name)] += 1);
        let mut numbers = [None; 256];
        let mut count = 0;
        let mut regions = [0; MAX_CELLS];
        for (cell, name) in names.iter().map(|&name| usize::from(name)).enumerate() {
            if usize::from(sizes[name]) != side {
                return Err(BadRules::Region(cell));
            }
            regions[cell] = *numbers[name].get_or_insert_with(|| {
                count += 1;
                count - 1
            });
        }
        Ok(Self { side, box_shape: None, regions, has_diagonals: false, extra_units: &[] })
    }

    /// Adds the rule that each of the two long diagonals holds every digit once.
    #[must_use]
    pub fn with_diagonals(self) -> Self {
        Self { has_diagonals: true, ..self }
    }

    /// Returns these rules with the extra units listed in `cells`, which replace any earlier extra
    /// units. Each unit is [`side`](Self::side) consecutive entries of `cells`. Cells are numbered
    /// row by row from 0.
    ///
    /// # Errors
    /// - [`BadRules::Unit`] if a unit is too short, repeats a cell or has a cell outside the grid.
    /// - [`BadRules::TooManyUnits`] if there are more than 100 units.
    pub fn with_units(self, cells: &'a [u16]) -> Result<Self, BadRules> {
        if cells.len() > MOST_EXTRA_UNITS * self.side {
            return Err(BadRules::TooManyUnits);
        }
        let is_bad = |unit: &[u16]| {
            let is_new = |at: usize| !unit[..at].contains(&unit[at]);
            unit.len() < self.side
                || !(0..self.side).all(|at| usize::from(unit[at]) < self.cells() && is_new(at))
        };
        match cells.chunks(self.side).position(is_bad) {
            Some(unit) => Err(BadRules::Unit(unit)),
            None => Ok(Self { extra_units: cells, ..self }),
        }
    }

    /// Works like [`with_units`](Self::with_units), but without the checks. The caller must pass
    /// valid units.
    pub(crate) fn with_sound_units(self, extra_units: &[u16]) -> Rules<'_> {
        let Self { side, box_shape, regions, has_diagonals, .. } = self;
        Rules { side, box_shape, regions, has_diagonals, extra_units }
    }

    /// Returns the number of rows, which is also the number of columns and of digits.
    pub fn side(&self) -> usize {
        self.side
    }

    /// Returns the number of cells in the grid.
    pub(crate) fn cells(&self) -> usize {
        self.side * self.side
    }

    pub(crate) fn box_shape(&self) -> Option<[usize; 2]> {
        self.box_shape
    }

    /// Returns the number of each cell's box or region, counting from 0.
    pub(crate) fn region_numbers(&self) -> &[u8] {
        &self.regions[..self.cells()]
    }

    pub(super) fn has_diagonals(&self) -> bool {
        self.has_diagonals
    }

    /// Returns true for the plain 9×9 rules, which have their own, faster engine.
    #[inline]
    pub(crate) fn is_classic(&self) -> bool {
        self.box_shape == Some([3, 3]) && !self.has_diagonals && self.extra_units.is_empty()
    }

    /// Returns the number of units. Units are numbered in this order: rows, columns, regions,
    /// diagonals, extra units.
    pub(super) fn unit_count(&self) -> usize {
        3 * self.side + 2 * usize::from(self.has_diagonals) + self.extra_units.len() / self.side
    }

    /// Returns the unit numbers of the row, the column and the region of `cell`.
    pub(crate) fn units_of(&self, cell: usize) -> [usize; 3] {
        let side = self.side;
        [cell / side, side + cell % side, 2 * side + usize::from(self.regions[cell])]
    }

    pub(super) fn share_a_unit(&self, first: usize, second: usize) -> bool {
        let further_units_of = |cell: usize| {
            self.further_members().filter(move |member| member.0 == cell).map(|(_, unit)| unit)
        };
        std::iter::zip(self.units_of(first), self.units_of(second)).any(|(a, b)| a == b)
            || further_units_of(first)
                .any(|unit| further_units_of(second).any(|other| other == unit))
    }

    /// Returns a `(cell, unit)` pair for each cell of the *further* units, which are the diagonals
    /// and the extra units.
    pub(super) fn further_members(&self) -> impl Iterator<Item = (usize, usize)> {
        let side = self.side;
        let diagonals = 2 * usize::from(self.has_diagonals);
        let on_diagonal = move |at: usize| match at.checked_sub(side) {
            None => at * (side + 1),
            Some(row) => (row + 1) * (side - 1),
        };
        let extra = self.extra_units.iter().map(|&cell| usize::from(cell));
        let cells = (0..diagonals * side).map(on_diagonal).chain(extra);
        cells.enumerate().map(move |(at, cell)| (cell, 3 * side + at / side))
    }

    /// Returns a `(cell, unit)` pair for each cell of every unit. The pairs for rows, columns and
    /// regions come first, ordered by cell.
    pub(super) fn members(&self) -> impl Iterator<Item = (usize, usize)> {
        let basic = (0..self.cells()).flat_map(|cell| self.units_of(cell).map(|unit| (cell, unit)));
        basic.chain(self.further_members())
    }
}
