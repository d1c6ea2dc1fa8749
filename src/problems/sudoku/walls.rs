//! Reads and writes the jigsaw puzzles of the judge HDU 4069.
//!
//! A jigsaw puzzle is a 9×9 grid with irregular regions in place of boxes. The judge writes each
//! cell as one number: the digit (0 for a blank), plus one bit for each side of the cell that has a
//! wall. The walls enclose the regions.

use crate::stream::writer::Writer;
use crate::stream::{Failure, Position, Result};
use crate::sudoku::{BadRules, Grid, Rules};
use arrayvec::ArrayVec;

/// The bits for a wall above, to the right, below and to the left. The wall opposite to index `i`
/// has index `(i + 2) % 4`.
const WALLS: [u8; 4] = [16, 32, 64, 128];
/// The bits of a cell's number that hold its digit.
const DIGIT_MASK: u8 = 15;

/// The words that follow "expected" in a message about a bad cell.
pub(super) const CELL_DESCRIPTION: &str =
    "a cell (a digit from 0 to 9, plus 16, 32, 64 and 128 for its walls)";

/// Returns the cells above, to the right of, below and to the left of `cell`. A side at the edge of
/// the grid gives `None`.
pub(super) fn neighbours(cell: usize) -> [Option<usize>; 4] {
    let (row, col) = (cell / 9, cell % 9);
    [
        (row > 0).then(|| cell - 9),
        (col < 8).then(|| cell + 1),
        (row < 8).then(|| cell + 9),
        (col > 0).then(|| cell - 1),
    ]
}

/// The cells that have been read so far. Each has its number and its position in the input.
#[derive(Default)]
pub(super) struct WalledCells(ArrayVec<(u8, Position), 81>);

impl WalledCells {
    /// Adds the next cell. Fails if the number is not a valid cell, or if its walls differ from
    /// those of the neighbours that were read before it.
    pub fn push(&mut self, number: i64, position: Position) -> Result<()> {
        let Some(cell) = u8::try_from(number).ok().filter(|cell| cell & DIGIT_MASK <= 9) else {
            return Err(Failure::text(
                position,
                format_args!("expected {CELL_DESCRIPTION}, found {number}"),
            ));
        };
        let [up, _, _, left] = neighbours(self.0.len());
        for (side, other, name) in [(0, up, "above"), (3, left, "to its left")] {
            let has_wall = |cell: u8, side: usize| cell & WALLS[side % 4] != 0;
            if other
                .is_some_and(|other| has_wall(self.0[other].0, side + 2) != has_wall(cell, side))
            {
                let message =
                    format_args!("this cell and the one {name} disagree on the wall between them");
                return Err(Failure::text(position, message));
            }
        }
        self.0.push((cell, position));
        Ok(())
    }

    /// Fails if a wall is missing on the edge of the grid. Only `validate` calls this: the
    /// statement requires these walls, but the regions can be found without them.
    pub fn require_outer_walls(&self) -> Result<()> {
        let is_open = |&(at, &(cell, _)): &(usize, &(u8, Position))| {
            neighbours(at)
                .iter()
                .zip(WALLS)
                .any(|(other, wall)| other.is_none() && cell & wall == 0)
        };
        let open = self.0.iter().enumerate().find(is_open);
        open.map_or(Ok(()), |(_, &(_, position))| {
            Err(Failure::text(position, "this cell has no wall on the edge of the grid"))
        })
    }

    /// Returns the puzzle, and rules with the regions that the walls enclose. Fails if a region
    /// does not have 9 cells. Call this only after all 81 cells have been pushed.
    pub fn puzzle(&self) -> Result<(Grid, Rules<'static>)> {
        // Find the regions by flood fill. A region's name is the index of its first cell.
        let mut names = [u8::MAX; 81];
        let mut reached = ArrayVec::<usize, 81>::new();
        for first in 0..81 {
            if names[first] == u8::MAX {
                names[first] = first as u8;
                reached.push(first);
            }
            while let Some(cell) = reached.pop() {
                for (other, wall) in neighbours(cell).into_iter().zip(WALLS) {
                    if let Some(other) =
                        other.filter(|&other| self.0[cell].0 & wall == 0 && names[other] == u8::MAX)
                    {
                        names[other] = first as u8;
                        reached.push(other);
                    }
                }
            }
        }
        let rules = Rules::regions(&names).map_err(|bad| {
            let cell = if let BadRules::Region(cell) = bad { cell } else { 0 };
            let size = names.iter().filter(|&&name| name == names[cell]).count();
            Failure::text(
                self.0[cell].1,
                format_args!("the walls give this cell a region of {size} cells, not 9"),
            )
        })?;
        Ok((Grid::from_digits(9, self.0.iter().map(|(cell, _)| cell & DIGIT_MASK)), rules))
    }
}

/// Writes a puzzle in the judge's format, with a wall between any two different regions and on the
/// edge of the grid.
pub(super) fn write(writer: &mut Writer, puzzle: &Grid, rules: &Rules) -> Result<()> {
    let regions = rules.region_numbers();
    puzzle.cells().iter().enumerate().try_for_each(|(cell, &digit)| {
        let sides = neighbours(cell).into_iter().zip(WALLS);
        let walls =
            sides.filter(|(other, _)| other.is_none_or(|other| regions[other] != regions[cell]));
        let number = walls.fold(digit, |number, (_, wall)| number + wall);
        writer.put_field(number.into(), if cell % 9 == 8 { b'\n' } else { b' ' })
    })
}
