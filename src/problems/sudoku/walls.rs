//! HDU 4069's way to draw regions: each cell of a 9×9 grid is its digit plus a bit for each wall.

use crate::stream::writer::Writer;
use crate::stream::{Failure, Position, Result};
use crate::sudoku::{BadRules, Grid, Rules};
use arrayvec::ArrayVec;

/// Up, right, down and left. The opposite side is two on.
const WALLS: [u8; 4] = [16, 32, 64, 128];
const DIGIT: u8 = 15;

pub(super) const WHAT: &str = "a cell (a digit from 0 to 9, plus 16, 32, 64 and 128 for its walls)";

pub(super) fn neighbours(cell: usize) -> [Option<usize>; 4] {
    let (row, col) = (cell / 9, cell % 9);
    [
        (row > 0).then(|| cell - 9),
        (col < 8).then(|| cell + 1),
        (row < 8).then(|| cell + 9),
        (col > 0).then(|| cell - 1),
    ]
}

/// The cells of a puzzle as they are read, each with its place in the text.
#[derive(Default)]
pub(super) struct Walled(ArrayVec<(u8, Position), 81>);

impl Walled {
    pub fn push(&mut self, number: i64, position: Position) -> Result<()> {
        let Some(cell) = u8::try_from(number).ok().filter(|cell| cell & DIGIT <= 9) else {
            return Err(Failure::text(position, format_args!("expected {WHAT}, found {number}")));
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

    /// Reading needs no walls around the grid, but the statement has them.
    pub fn require_outer_walls(&self) -> Result<()> {
        let is_open = |&(at, &(cell, _)): &(usize, &(u8, Position))| {
            neighbours(at)
                .iter()
                .zip(WALLS)
                .any(|(other, wall)| other.is_none() && cell & wall == 0)
        };
        let open = self.0.iter().enumerate().find(is_open);
        open.map_or(Ok(()), |(_, &(_, position))| {
            Err(Failure::text(position, "this cell lacks its outer wall"))
        })
    }

    /// All 81 cells must be there.
    pub fn puzzle(&self) -> Result<(Grid, Rules<'static>)> {
        // Each cell is named after the first of its region.
        let (mut names, mut reached) = ([u8::MAX; 81], ArrayVec::<usize, 81>::new());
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
        Ok((Grid::from_digits(9, self.0.iter().map(|(cell, _)| cell & DIGIT)), rules))
    }
}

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
