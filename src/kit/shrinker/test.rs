//! A test in memory, in a form that is the same for every problem: a list of matrices of bytes. The
//! shrinker edits this form, and a stress test passes it to a function.

use crate::kit::recipe::RowSource;
use crate::memory::TryGrow;
use crate::stream::{Failure, Position, Result};
use std::ops::Range;

/// The limits on a test that is read from a file. The shrinker holds two copies of it, and its text.
const MOST_CELLS: usize = 1 << 24;
const MOST_CASES: usize = 1 << 18;

/// One case, as a matrix. The cells that are not 0 are called its marks: mines, ones or givens.
#[derive(Clone, Copy)]
pub(crate) struct Case<'a> {
    /// The numbers of rows and of columns.
    pub size: [usize; 2],
    pub cells: &'a [u8],
    /// The index that this case had in the test that shrinking started from.
    pub origin: usize,
}

/// A kind of part that can be removed from a case.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Rows,
    Columns,
    /// A row together with the column of the same number.
    RowsAndColumns,
    Marks,
}

impl<'a> Case<'a> {
    pub fn row(self, row: usize) -> &'a [u8] {
        &self.cells[row * self.size[1]..][..self.size[1]]
    }

    pub fn get(self, row: usize, col: usize) -> u8 {
        self.cells[row * self.size[1] + col]
    }

    pub(super) fn count(self, part: Part) -> usize {
        match part {
            Part::Rows | Part::RowsAndColumns => self.size[0],
            Part::Columns => self.size[1],
            Part::Marks => self.cells.iter().filter(|&&cell| cell != 0).count(),
        }
    }

    /// Adds this case to `trial`, without the parts whose indices are in `gone`. At least one row and one
    /// column always stay.
    pub(super) fn without(self, part: Part, gone: Range<usize>, trial: &mut Test) -> Result<()> {
        let [rows, cols] = match part {
            Part::Rows => [true, false],
            Part::Columns => [false, true],
            Part::RowsAndColumns => [true, true],
            Part::Marks => {
                let mut marks = 0;
                return trial.push_case(self.size, |row, col| {
                    let (cell, is_gone) = (self.get(row, col), gone.contains(&marks));
                    marks += usize::from(cell != 0);
                    if is_gone { 0 } else { cell }
                });
            }
        };
        let lost = |applies, lines: usize| match applies {
            true => lines.min(gone.end).saturating_sub(gone.start).min(lines.saturating_sub(1)),
            false => 0,
        };
        let [lost_rows, lost_cols] = [lost(rows, self.size[0]), lost(cols, self.size[1])];
        let old = |line, lost| if line < gone.start { line } else { line + lost };
        trial.push_case([self.size[0] - lost_rows, self.size[1] - lost_cols], |row, col| {
            self.get(old(row, lost_rows), old(col, lost_cols))
        })
    }
}

#[derive(Clone, Copy)]
struct StoredCase {
    size: [usize; 2],
    /// The index of the case's first cell in [`Test::cells`].
    start: usize,
    origin: usize,
}

#[derive(Default)]
pub(crate) struct Test {
    cases: Vec<StoredCase>,
    cells: Vec<u8>,
}

impl Test {
    /// Starts a case that a reader has found at `position`. The reader then pushes each of its cells.
    pub fn start_case(&mut self, size: [usize; 2], position: Position) -> Result<()> {
        let cells = size[0].saturating_mul(size[1].max(1)).saturating_add(self.cells.len());
        if cells > MOST_CELLS || self.len() == MOST_CASES {
            let limit = format_args!("{MOST_CELLS} cells or {MOST_CASES} cases");
            return Err(Failure::text(
                position,
                format_args!("cannot hold a test of more than {limit}"),
            ));
        }
        self.push_entry(size, self.len())
    }

    fn push_entry(&mut self, size: [usize; 2], origin: usize) -> Result<()> {
        Ok(self.cases.try_push(StoredCase { size, start: self.cells.len(), origin })?)
    }

    pub(super) fn set_origin(&mut self, index: usize, origin: usize) {
        self.cases[index].origin = origin;
    }

    pub fn push_cell(&mut self, cell: u8) -> Result<()> {
        Ok(self.cells.try_push(cell)?)
    }

    /// Adds a case whose cells come from `cell`, which is called with each row and column in turn.
    pub fn push_case(
        &mut self,
        size: [usize; 2],
        mut cell: impl FnMut(usize, usize) -> u8,
    ) -> Result<()> {
        self.push_entry(size, self.len())?;
        (0..size[0])
            .try_for_each(|row| (0..size[1]).try_for_each(|col| self.push_cell(cell(row, col))))
    }

    pub(in crate::kit) fn push_rows(
        &mut self,
        size: [usize; 2],
        rows: &mut RowSource,
    ) -> Result<()> {
        self.push_entry(size, self.len())?;
        let start = self.cells.len();
        self.cells.grow_to(start + size[0] * size[1], 0)?;
        for (row, cells) in self.cells[start..].chunks_mut(size[1]).enumerate() {
            rows(row, cells);
        }
        Ok(())
    }

    pub(super) fn push_copy(&mut self, case: Case) -> Result<()> {
        self.push_entry(case.size, case.origin)?;
        Ok(self.cells.try_extend(case.cells)?)
    }

    pub(in crate::kit) fn try_clone(&self) -> Result<Self> {
        let mut copy = Self::default();
        copy.cases.try_extend(&self.cases)?;
        copy.cells.try_extend(&self.cells)?;
        Ok(copy)
    }

    #[cfg(unix)]
    pub(in crate::kit) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn clear(&mut self) {
        self.cases.clear();
        self.cells.clear();
    }

    pub fn len(&self) -> usize {
        self.cases.len()
    }

    pub(super) fn case(&self, index: usize) -> Case<'_> {
        let StoredCase { size, start, origin } = self.cases[index];
        Case { size, cells: &self.cells[start..][..size[0] * size[1]], origin }
    }

    pub fn cases(&self) -> impl Iterator<Item = Case<'_>> {
        (0..self.len()).map(|index| self.case(index))
    }

    /// Returns the numbers of cases, of rows and columns, and of marks. Every step of shrinking must make
    /// this array smaller in lexicographic order, which guarantees that shrinking ends.
    pub(super) fn measure(&self) -> [usize; 3] {
        let lines = self.cases().map(|case| case.size[0] + case.size[1]).sum();
        [self.len(), lines, self.cases().map(|case| case.count(Part::Marks)).sum()]
    }
}
