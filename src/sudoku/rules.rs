//! Which cells of a Sudoku must hold different digits.

use super::grid::{MAX_CELLS, MAX_SIDE, side_of};
use std::fmt;

pub(crate) const MOST_EXTRA_UNITS: usize = 100;

/// The rows and columns of the boxes that a side has unless others are asked for.
const USUAL_BOXES: [[usize; 2]; 8] =
    [[2, 2], [2, 3], [2, 4], [3, 3], [2, 5], [3, 4], [4, 4], [5, 5]];

/// A side of up to 25, and the units that each hold every digit once: the rows, the columns, boxes
/// or regions, and any others.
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
    /// Rows and columns, if the regions were given as boxes.
    box_shape: Option<[usize; 2]>,
    /// Each cell's region. They are numbered in the order of their first cells.
    regions: [u8; MAX_CELLS],
    has_diagonals: bool,
    extra_units: &'a [u16],
}

/// Why some rules describe no Sudoku.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BadRules {
    /// The boxes or regions make no square with a side from 1 to 25.
    Side,
    /// The region of this cell has more cells than the side, or fewer.
    Region(usize),
    /// This extra unit, from 0, is cut short, or has a cell twice or one outside the square.
    Unit(usize),
    /// There are more than 100 extra units.
    TooManyUnits,
}

impl fmt::Display for BadRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Side => write!(f, "the rules make no square with a side from 1 to {MAX_SIDE}"),
            Self::Region(cell) => {
                write!(f, "the region of cell {cell} does not have as many cells as a row")
            }
            Self::Unit(unit) => {
                write!(f, "extra unit {unit} is not as many different cells as a row has")
            }
            Self::TooManyUnits => write!(f, "there are more than {MOST_EXTRA_UNITS} extra units"),
        }
    }
}

impl std::error::Error for BadRules {}

impl<'a> Rules<'a> {
    pub(super) const MOST_UNITS: usize = 3 * MAX_SIDE + 2 + MOST_EXTRA_UNITS;

    /// Plain 9×9, with boxes of 3×3.
    pub const CLASSIC: Self = Self::with_boxes([3, 3]);

    /// Boxes of so many rows and columns.
    ///
    /// # Errors
    /// [`BadRules::Side`].
    pub fn boxes(rows: usize, columns: usize) -> Result<Self, BadRules> {
        let fits = (1..=MAX_SIDE).contains(&rows.saturating_mul(columns));
        fits.then(|| Self::with_boxes([rows, columns])).ok_or(BadRules::Side)
    }

    /// The caller vouches for the shape.
    pub(crate) const fn with_boxes([rows, columns]: [usize; 2]) -> Self {
        let (side, mut regions, mut row) = (rows * columns, [0; MAX_CELLS], 0);
        while row < side {
            let (mut cell, mut region) = (row * side, row / rows * rows);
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

    /// The rules that books print for this side: boxes of 2×2, 2×3, 2×4, 3×3, 2×5, 3×4, 4×4 or
    /// 5×5. `None` for any other side.
    pub fn usual(side: usize) -> Option<Self> {
        Self::usual_boxes(side).map(Self::with_boxes)
    }

    /// The boxes that books print for this side, if it has any.
    pub(crate) fn usual_boxes(side: usize) -> Option<[usize; 2]> {
        USUAL_BOXES.into_iter().find(|[rows, columns]| rows * columns == side)
    }

    /// Regions of any shape, as in a jigsaw Sudoku. `names` has a byte for each cell, row by row,
    /// and equal bytes mean one region.
    ///
    /// # Errors
    /// [`BadRules::Side`], [`BadRules::Region`].
    pub fn regions(names: &[u8]) -> Result<Self, BadRules> {
        let side = side_of(names.len()).ok_or(BadRules::Side)?;
        let mut sizes = [0_u16; 256];
        names.iter().for_each(|&name| sizes[usize::from(name)] += 1);
        let (mut numbers, mut count, mut regions) = ([None; 256], 0, [0; MAX_CELLS]);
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

    /// These rules, and every digit once on each of the two long diagonals.
    #[must_use]
    pub fn with_diagonals(self) -> Self {
        Self { has_diagonals: true, ..self }
    }

    /// These rules with the extra units in `cells`, in place of any earlier ones. Each unit is
    /// [`side`](Self::side) cells, which count row by row from 0.
    ///
    /// # Errors
    /// [`BadRules::Unit`], [`BadRules::TooManyUnits`].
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

    /// The caller vouches for the units.
    pub(crate) fn with_sound_units(self, extra_units: &[u16]) -> Rules<'_> {
        let Self { side, box_shape, regions, has_diagonals, .. } = self;
        Rules { side, box_shape, regions, has_diagonals, extra_units }
    }

    /// The number of rows, of columns and of digits.
    pub fn side(&self) -> usize {
        self.side
    }

    pub(crate) fn cells(&self) -> usize {
        self.side * self.side
    }

    pub(crate) fn box_shape(&self) -> Option<[usize; 2]> {
        self.box_shape
    }

    /// Each cell's box or region, from 0.
    pub(crate) fn region_numbers(&self) -> &[u8] {
        &self.regions[..self.cells()]
    }

    pub(super) fn has_diagonals(&self) -> bool {
        self.has_diagonals
    }

    /// Plain 9×9, which has an engine of its own.
    #[inline]
    pub(crate) fn is_classic(&self) -> bool {
        self.box_shape == Some([3, 3]) && !self.has_diagonals && self.extra_units.is_empty()
    }

    /// Rows come first, then columns, regions, diagonals and extra units.
    pub(super) fn unit_count(&self) -> usize {
        3 * self.side + 2 * usize::from(self.has_diagonals) + self.extra_units.len() / self.side
    }

    /// A cell's row, column and region, as indices among all the units.
    pub(crate) fn units_of(&self, cell: usize) -> [usize; 3] {
        let side = self.side;
        [cell / side, side + cell % side, 2 * side + usize::from(self.regions[cell])]
    }

    pub(super) fn share_a_unit(&self, first: usize, second: usize) -> bool {
        let further_units_of = |cell: usize| {
            self.further_members().filter(move |member| member.0 == cell).map(|(_, unit)| unit)
        };
        std::iter::zip(self.units_of(first), self.units_of(second)).any(|(a, b)| a == b)
            || further_units_of(first).any(|unit| further_units_of(second).any(|its| its == unit))
    }

    /// The cells of the units after the regions, each with its unit.
    pub(super) fn further_members(&self) -> impl Iterator<Item = (usize, usize)> {
        let (side, diagonals) = (self.side, 2 * usize::from(self.has_diagonals));
        let on_diagonal = move |at: usize| match at.checked_sub(side) {
            None => at * (side + 1),
            Some(row) => (row + 1) * (side - 1),
        };
        let extra = self.extra_units.iter().map(|&cell| usize::from(cell));
        let cells = (0..diagonals * side).map(on_diagonal).chain(extra);
        cells.enumerate().map(move |(at, cell)| (cell, 3 * side + at / side))
    }

    /// Every cell of every unit, each with its unit.
    pub(super) fn members(&self) -> impl Iterator<Item = (usize, usize)> {
        let basic = (0..self.cells()).flat_map(|cell| self.units_of(cell).map(|unit| (cell, unit)));
        basic.chain(self.further_members())
    }
}
