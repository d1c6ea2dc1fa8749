//! Generates Minesweeper tests. Each kind of case combines a shape of field with a pattern of
//! mines, chosen to expose common mistakes in solutions.

use super::problem::Minesweeper;
use crate::kit::limits::Limits;
use crate::kit::recipe::{CaseKind, CaseSink};
use crate::kit::{Recipe, Suite};
use crate::random::Random;
use crate::stream::Result;
use Mines::*;
use Side::*;

/// How to choose a field's number of rows or columns, within the limits of the test.
#[derive(Clone, Copy)]
enum Side {
    Least,
    /// A random length that is at most 4 more than the minimum.
    Short,
    Any,
    Greatest,
}

/// Where the mines of a field are placed.
#[derive(Clone, Copy)]
enum Mines {
    /// Each cell is a mine with this probability, in percent.
    Percent(usize),
    /// The field is tiled with 3×3 blocks whose centre is safe. The blocks go through all 256
    /// patterns of mines around the centre, if the field is large enough.
    Neighbourhoods,
    /// Every cell on an edge of the field is a mine, including the corners.
    Edges,
    /// Every cell that is not on an edge is a mine.
    Inside,
    Corners,
    /// One cell, chosen at random, is a mine.
    One,
    /// Every cell is a mine, except for one that is chosen at random.
    AllButOne,
}

#[derive(Clone, Copy)]
struct Kind {
    rows: Side,
    cols: Side,
    mines: Mines,
}

impl CaseKind for Kind {
    /// Returns the smallest suite that includes this kind. Randomly placed mines are in the
    /// ordinary suite, which resembles a judge's own tests. The designed patterns are not.
    fn suite(self) -> Suite {
        if matches!(self.mines, Percent(_)) { Suite::Ordinary } else { Suite::Quick }
    }

    fn name(self) -> [&'static str; 2] {
        let mines = match self.mines {
            Percent(0) => "no mines",
            Percent(100) => "only mines",
            Percent(_) => "random mines",
            Neighbourhoods => "every neighbourhood",
            Edges => "mines on the edges",
            Inside => "mines inside the edges",
            Corners => "mines in the corners",
            One => "one mine",
            AllButOne => "one safe cell",
        };
        [mines, ""]
    }
}

/// All kinds of case. The list mixes large fields with small ones, because a large field full of
/// mines leaves the most stale data behind in a solution that does not clear its arrays.
const KINDS: [Kind; 28] = [
    Kind { rows: Greatest, cols: Greatest, mines: Neighbourhoods },
    Kind { rows: Least, cols: Least, mines: Percent(0) },
    Kind { rows: Short, cols: Greatest, mines: Percent(30) },
    Kind { rows: Greatest, cols: Short, mines: Percent(30) },
    Kind { rows: Greatest, cols: Greatest, mines: Edges },
    Kind { rows: Short, cols: Short, mines: AllButOne },
    Kind { rows: Least, cols: Least, mines: Percent(100) },
    Kind { rows: Least, cols: Greatest, mines: Percent(50) },
    Kind { rows: Greatest, cols: Least, mines: Percent(50) },
    Kind { rows: Greatest, cols: Greatest, mines: Percent(100) },
    Kind { rows: Short, cols: Short, mines: Percent(0) },
    Kind { rows: Any, cols: Any, mines: Percent(15) },
    Kind { rows: Greatest, cols: Greatest, mines: Corners },
    Kind { rows: Short, cols: Short, mines: One },
    Kind { rows: Any, cols: Any, mines: Percent(85) },
    Kind { rows: Greatest, cols: Greatest, mines: Inside },
    Kind { rows: Short, cols: Short, mines: Percent(50) },
    Kind { rows: Least, cols: Any, mines: Corners },
    Kind { rows: Any, cols: Least, mines: Corners },
    Kind { rows: Greatest, cols: Greatest, mines: Percent(50) },
    Kind { rows: Short, cols: Short, mines: Edges },
    Kind { rows: Any, cols: Any, mines: Neighbourhoods },
    Kind { rows: Greatest, cols: Greatest, mines: Percent(0) },
    Kind { rows: Short, cols: Any, mines: AllButOne },
    Kind { rows: Any, cols: Short, mines: One },
    Kind { rows: Any, cols: Any, mines: Percent(100) },
    Kind { rows: Short, cols: Short, mines: Corners },
    Kind { rows: Any, cols: Any, mines: Percent(40) },
];

impl Minesweeper<'_> {
    /// Generates the fields of one test, and passes each field to `sink`.
    pub(super) fn deal_fields(
        &self,
        limits: Limits,
        recipe: &Recipe,
        sink: &mut dyn CaseSink,
    ) -> Result<()> {
        let kinds = recipe.choose(KINDS);
        let low = limits.min_size;
        let [most_rows, most_cols] = self.max_sides.map(|most| most.min(limits.max_size));
        let mut deck = recipe.deck(&kinds, kinds.len(), limits)?;
        sink.start(deck.draws_left)?;
        let random = &mut Random::new(recipe.seed);
        while let Some(kind @ Kind { rows, cols, mines }) = deck.draw(random) {
            let [rows, cols] =
                [(rows, most_rows), (cols, most_cols)].map(|(side, high)| match side {
                    Least => low,
                    Short => random.between(low, high.min(low + 4)),
                    Any => random.between(low, high),
                    Greatest => high,
                });
            let chosen = (random.below(rows), random.below(cols));
            let first_pattern = random.below(256);
            let mines = recipe.density.map_or(mines, Percent);
            sink.add(kind, [rows, cols], |row, col| {
                let on_edges = [row == 0 || row == rows - 1, col == 0 || col == cols - 1];
                u8::from(match mines {
                    Percent(percent) => random.chance(percent),
                    Neighbourhoods => {
                        let pattern = first_pattern + row / 3 % 256 * (cols / 3) + col / 3;
                        // The centre of a block is place 4. Each other place takes one of the 8 low
                        // bits of `pattern`.
                        let place = row % 3 * 3 + col % 3;
                        place != 4 && pattern >> (place - usize::from(place > 4)) & 1 == 1
                    }
                    Edges => on_edges != [false; 2],
                    Inside => on_edges == [false; 2],
                    Corners => on_edges == [true; 2],
                    One => (row, col) == chosen,
                    AllButOne => (row, col) != chosen,
                })
            })?;
        }
        Ok(())
    }
}
