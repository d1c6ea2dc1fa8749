//! Makes parity input: every small count of odd rows with every small count of odd columns, at each
//! end of small matrices and of the largest.

use super::judges::{JUDGES, STATEMENT_MAX};
use super::write::{flips_for, write_end, write_flipped, write_matrix};
use crate::problems::recipe::{CaseKind, Deck};
use crate::problems::{Common, Recipe, judge};
use crate::random::Random;
use crate::stream::Result;
use crate::stream::numbers::MAX_WIDTH;
use crate::stream::writer::Writer;
use Bits::*;
use Reach::*;
use Side::*;
use arrayvec::ArrayVec;

#[derive(Clone, Copy)]
enum Side {
    Least,
    /// At most 3 more than its odd lines need.
    Short,
    Any,
    Greatest,
}

/// A line that is sure to be among the odd ones.
#[derive(Clone, Copy)]
enum Reach {
    First,
    Last,
    Anywhere,
}

#[derive(Clone, Copy)]
enum Bits {
    /// So many odd rows and odd columns, in a random matrix.
    Odd([usize; 2], [Reach; 2]),
    /// Each cell is 1 by this chance in 100.
    Ones(usize),
}

#[derive(Clone, Copy)]
struct Kind {
    side: Side,
    bits: Bits,
}

impl CaseKind for Kind {
    /// A random matrix, or one with the parity property and up to two flipped bits.
    fn is_ordinary(self) -> bool {
        match self.bits {
            Odd([rows, cols], _) => rows.max(cols) <= 2,
            Ones(percent) => percent < 100,
        }
    }
}

const MOST_ODD: usize = 4;

/// The sum of all cells makes the two counts both even or both odd.
#[rustfmt::skip]
const COUNTS: [[usize; 2]; 13] = [
    [1, 1], [0, 0], [1, 3], [0, 2], [3, 1], [2, 0], [2, 2], [3, 3], [0, 4], [4, 0], [2, 4], [4, 2], [4, 4],
];

/// Each goes with each of the counts.
const PLACES: [(Side, Reach); 4] =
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
    let with_counts = |(side, reach)| COUNTS.map(|counts| (side, Odd(counts, [reach; 2])));
    let every = PLACES.into_iter().flat_map(with_counts).chain(OTHERS);
    every.map(|(side, bits)| Kind { side, bits })
}

pub(crate) fn generate(common: Common, recipe: &Recipe, writer: &mut Writer) -> Result<()> {
    let is_single = judge::dialect(JUDGES, common.judge)?.is_single;
    let (low, high) = recipe.sizes(1..=STATEMENT_MAX, MAX_WIDTH)?;
    let kinds = recipe.choose(kinds());
    // The listing that answers one matrix ignores any others, so they may be asked for.
    let cases = recipe.case_count(kinds.len(), if is_single { 1 } else { usize::MAX });
    let (mut deck, random) = (Deck::new(kinds, cases, recipe.seed), &mut Random::new(recipe.seed));
    while let Some(Kind { side, bits }) = deck.draw(random) {
        let needed = if let Odd([rows, cols], _) = bits { rows.max(cols) } else { 1 };
        let least = needed.clamp(low, high);
        let side = match side {
            Least => low,
            Short => random.between(least, high.min(least + 3)),
            Any => random.between(least, high),
            Greatest => high,
        };
        match bits {
            Ones(percent) => {
                write_matrix(writer, side, |_, _| random.chance(recipe.density.unwrap_or(percent)))
            }
            Odd(counts, reaches) => {
                let [rows, cols] =
                    [0, 1].map(|at| odd_lines(counts[at], reaches[at], side, random));
                let flips: ArrayVec<_, MOST_ODD> = flips_for(&rows, &cols).collect();
                let density = recipe.density.unwrap_or([50, 50, 5, 95][random.below(4)]);
                write_flipped(writer, random, side, density, &flips)
            }
        }?;
    }
    write_end(writer)
}

/// Where the matrix is too small for `count` lines, they are fewer by twos.
fn odd_lines(
    count: usize,
    reach: Reach,
    side: usize,
    random: &mut Random,
) -> ArrayVec<usize, MOST_ODD> {
    let count = count - count.saturating_sub(side).next_multiple_of(2);
    let mut lines = ArrayVec::new();
    while lines.len() < count {
        let line = match reach {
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

#[cfg(feature = "cli")]
pub(crate) fn warm_up(common: Common, full: Recipe) -> Result<Vec<Recipe>> {
    Ok(full.growing_sizes(judge::dialect(JUDGES, common.judge)?.is_single))
}
