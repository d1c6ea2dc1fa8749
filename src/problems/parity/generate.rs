//! Generates tests for the parity problem.
//!
//! A *line* is a row or a column, and a line is *odd* if its sum is odd. The answer depends only on
//! the odd lines. The tests therefore cover every possible pair of counts of odd rows and odd
//! columns, from 0 to 4 each. Each pair occurs in a small matrix and in the largest matrix, once
//! with the first line odd and once with the last.

use super::problem::Parity;
use crate::kit::limits::Limits;
use crate::kit::recipe::{CaseKind, CaseSink};
use crate::kit::{Recipe, Suite};
use crate::memory::TryGrow;
use crate::random::Random;
use crate::stream::Result;
use Bits::*;
use RequiredLine::*;
use Side::*;
use arrayvec::ArrayVec;

/// How to choose the side of a matrix, within the limits of the test.
#[derive(Clone, Copy)]
enum Side {
    Least,
    /// A random side that is at most 3 more than the smallest side with room for the odd lines.
    Short,
    Any,
    Greatest,
}

/// Which row or column must be one of the odd lines. The other odd lines are chosen at random.
#[derive(Clone, Copy)]
enum RequiredLine {
    First,
    Last,
    Anywhere,
}

/// How to fill a matrix.
#[derive(Clone, Copy)]
enum Bits {
    /// A random matrix with these numbers of odd rows and odd columns. In both arrays, the first
    /// element is for rows and the second is for columns.
    Odd([usize; 2], [RequiredLine; 2]),
    /// Each cell is 1 with this probability, in percent.
    Ones(usize),
}

#[derive(Clone, Copy)]
struct Kind {
    side: Side,
    bits: Bits,
}

impl CaseKind for Kind {
    /// Returns the smallest suite that includes this kind. The ordinary suite resembles a judge's
    /// own tests. It has random matrices, and matrices whose lines were all even before up to two
    /// bits were flipped.
    fn suite(self) -> Suite {
        match self.bits {
            Odd([..=2, ..=2], _) | Ones(..100) => Suite::Ordinary,
            _ => Suite::Quick,
        }
    }

    fn name(self) -> [&'static str; 2] {
        let odd_rows = ["no odd row", "1 odd row", "2 odd rows", "3 odd rows", "4 odd rows"];
        let odd_cols =
            ["no odd column", "1 odd column", "2 odd columns", "3 odd columns", "4 odd columns"];
        match self.bits {
            Odd([rows, cols], _) => [odd_rows[rows], odd_cols[cols]],
            Ones(0) => ["all zeros", ""],
            Ones(100) => ["all ones", ""],
            Ones(_) => ["random bits", ""],
        }
    }
}

const MOST_ODD: usize = 4;

/// The pairs of a number of odd rows and a number of odd columns. The two numbers are always both
/// even or both odd, because each has the same parity as the sum of all cells.
#[rustfmt::skip]
const COUNTS: [[usize; 2]; 13] = [
    [1, 1], [0, 0], [1, 3], [0, 2], [3, 1], [2, 0], [2, 2], [3, 3], [0, 4], [4, 0], [2, 4], [4, 2], [4, 4],
];

/// The sizes of matrix and the positions of an odd line. Each entry is combined with every pair in
/// `COUNTS`.
const PLACEMENTS: [(Side, RequiredLine); 4] =
    [(Short, First), (Greatest, Last), (Short, Last), (Greatest, First)];

const OTHERS: [(Side, Bits); 11] = [
    (Least, Ones(0)),
    (Least, Ones(100)),
    (Greatest, Ones(100)),
    (Any, Ones(100)),
    (Any, Ones(0)),
    (Any, Ones(50)),
    (Greatest, Odd([1, 1], [First, Last])),
    (Greatest, Odd([1, 1], [Last, First])),
    (Short, Odd([1, 1], [Anywhere; 2])),
    (Any, Odd([1, 1], [Anywhere; 2])),
    (Any, Odd([0, 0], [Anywhere; 2])),
];

fn kinds() -> impl Iterator<Item = Kind> {
    let with_counts = |(side, required)| COUNTS.map(|counts| (side, Odd(counts, [required; 2])));
    let every = PLACEMENTS.into_iter().flat_map(with_counts).chain(OTHERS);
    every.map(|(side, bits)| Kind { side, bits })
}

impl Parity<'_> {
    /// Generates the matrices of one test, and passes each matrix to `sink`.
    pub(super) fn deal_matrices(
        &self,
        limits: Limits,
        recipe: &Recipe,
        sink: &mut dyn CaseSink,
    ) -> Result<()> {
        let kinds = recipe.choose(kinds());
        let low = limits.min_size;
        let high = limits.max_size;
        let usual = if self.judge.dialect.answers_first_only { 1 } else { kinds.len() };
        let mut deck = recipe.deck(&kinds, usual, limits)?;
        sink.start(deck.draws_left)?;
        let random = &mut Random::new(recipe.seed);
        while let Some(kind @ Kind { side, bits }) = deck.draw(random) {
            let needed = if let Odd([rows, cols], _) = bits { rows.max(cols) } else { 1 };
            let least = needed.clamp(low, high);
            let side = match side {
                Least => low,
                Short => random.between(least, high.min(least + 3)),
                Any => random.between(least, high),
                Greatest => high,
            };
            match bits {
                Ones(percent) => sink.add(kind, [side; 2], |_, _| {
                    random.chance(recipe.density.unwrap_or(percent)).into()
                }),
                Odd(counts, required) => {
                    let [rows, cols] =
                        [0, 1].map(|at| odd_lines(counts[at], required[at], side, random));
                    let flips: ArrayVec<_, MOST_ODD> = flips_for(&rows, &cols).collect();
                    let density = recipe.density.unwrap_or([50, 50, 5, 95][random.below(4)]);
                    sink.add(kind, [side; 2], flipped(random, side, density, &flips)?)
                }
            }?;
        }
        Ok(())
    }
}

/// Returns the fewest cells to flip in a matrix whose lines are all even, so that exactly the given
/// `rows` and `cols` become odd. The two lengths must be both even or both odd. If both lists are
/// sorted, the cells come in reading order.
pub(super) fn flips_for(rows: &[usize], cols: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    // When the shorter list runs out, its last line (or line 0) is used for all remaining flips.
    // The number of those flips is even, so they do not change that line's parity.
    let line = |lines: &[usize], index| lines.get(index).or(lines.last()).copied().unwrap_or(0);
    (0..rows.len().max(cols.len())).map(move |index| (line(rows, index), line(cols, index)))
}

/// Returns a function that produces the cells of a random matrix, and must be called in reading
/// order. All lines of the matrix are even before the cells in `flips` are inverted.
fn flipped(
    random: &mut Random,
    side: usize,
    density: usize,
    flips: &[(usize, usize)],
) -> Result<impl FnMut(usize, usize) -> u8> {
    let mut is_odd_row = false;
    let mut odd_columns = Vec::new();
    odd_columns.grow_to(side, false)?;
    Ok(move |row, col: usize| {
        let bit = match (row == side - 1, col == side - 1) {
            (true, _) => odd_columns[col],
            (_, true) => is_odd_row,
            _ => random.chance(density),
        };
        is_odd_row ^= bit;
        odd_columns[col] ^= bit;
        u8::from(bit ^ flips.contains(&(row, col)))
    })
}

/// Chooses `count` different rows or columns to be odd. If the matrix is too small for that many,
/// `count` is reduced in steps of 2, which keeps its parity.
fn odd_lines(
    count: usize,
    required: RequiredLine,
    side: usize,
    random: &mut Random,
) -> ArrayVec<usize, MOST_ODD> {
    let count = count - count.saturating_sub(side).next_multiple_of(2);
    let mut lines = ArrayVec::new();
    while lines.len() < count {
        let line = match required {
            First if lines.is_empty() => 0,
            Last if lines.is_empty() => side - 1,
            _ => random.below(side),
        };
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines
}
