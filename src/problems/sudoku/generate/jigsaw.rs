//! Generates jigsaw puzzles: 9×9 puzzles that have irregular, connected regions in place of boxes.
//!
//! It starts from an ordinary full grid, and changes the boxes into random regions for which that
//! grid is still a solution.

use super::kinds::Kind::{self, *};
use super::maker::{Maker, blanked};
use super::orders::PuzzleResult;
use crate::problems::sudoku::walls::neighbours;
use crate::random::Random;
use crate::sudoku::{Difficulty, Grid, Rules};
use arrayvec::ArrayVec;

/// The number of attempts to swap two cells between regions. After this many, the regions no longer
/// look like the original boxes.
const SWAPS: usize = 3000;

/// Makes a jigsaw puzzle of the given kind. `maker` must start with the plain 9×9 rules, and its
/// rules are replaced by the new regions.
pub(super) fn make<'r>(maker: &mut Maker<'_, 'r>, kind: Kind) -> PuzzleResult<'r> {
    let full = maker.full_grid()?;
    maker.rules = random_regions(&full, maker.random);
    let rules = maker.rules;
    if kind == AsAsked {
        return Ok((maker.make(kind)?, rules));
    }
    let order = maker.in_random_order(&full);
    let cells: [usize; 81] = std::array::from_fn(|at| order[at].into());
    let chosen = cells[0];
    let mut puzzle = match kind {
        Full => full,
        Empty => Grid::blank(9),
        FewGivens => blanked(&full, |cell| !cells[..7].contains(&cell)),
        DigitMissing => blanked(&full, |cell| full.cells()[cell] == full.cells()[chosen]),
        BoxBlank => blanked(&full, |cell| rules.units_of(cell)[2] == rules.units_of(chosen)[2]),
        _ => maker.without_spare_givens(
            &full,
            &order,
            (kind == Easy).then_some(Difficulty::Singles),
        )?,
    };
    // The unsolvable kinds get one wrong given. These flags say whether it must clash with another
    // given in its row, in its column and in its region.
    let wanted_clashes = match kind {
        Ambiguous => {
            let given = cells.into_iter().find(|&cell| puzzle.cells()[cell] != 0);
            puzzle.set(given.unwrap_or(0), 0);
            return Ok((puzzle, rules));
        }
        WrongGiven => [false; 3],
        RowClash => [true, false, false],
        ColumnClash => [false, true, false],
        BoxClash => [false, false, true],
        _ => return Ok((puzzle, rules)),
    };
    let clashes = |cell: usize, digit: u8| {
        let shares =
            |kind: usize, other: usize| rules.units_of(other)[kind] == rules.units_of(cell)[kind];
        [0, 1, 2]
            .map(|kind| (0..81).any(|other| puzzle.cells()[other] == digit && shares(kind, other)))
    };
    let blanks = cells.into_iter().filter(|&cell| puzzle.cells()[cell] == 0);
    let wrong =
        blanks.flat_map(|cell| (1..=9).map(move |digit| (cell, digit))).find(|&(cell, digit)| {
            digit != full.cells()[cell] && clashes(cell, digit) == wanted_clashes
        });
    if let Some((cell, digit)) = wrong {
        puzzle.set(cell, digit);
    }
    Ok((puzzle, rules))
}

/// Returns rules with random connected regions, under which `full` is still a solution.
///
/// It repeatedly swaps the regions of two cells that hold the same digit, so each region keeps one
/// of each digit. A swap that disconnects a region is undone.
fn random_regions(full: &Grid, random: &mut Random) -> Rules<'static> {
    let mut names: [u8; 81] = std::array::from_fn(|cell| Rules::CLASSIC.region_numbers()[cell]);
    for _ in 0..SWAPS {
        let first = random.below(81);
        let Some(beside) =
            neighbours(first)[random.below(4)].filter(|&cell| names[cell] != names[first])
        else {
            continue;
        };
        let is_partner = |&cell: &usize| {
            names[cell] == names[beside] && full.cells()[cell] == full.cells()[first]
        };
        let second = (0..81).find(is_partner).unwrap_or(first);
        names.swap(first, second);
        if !is_connected(&names, second) || !is_connected(&names, first) {
            names.swap(first, second);
        }
    }
    Rules::regions(&names).expect("swaps keep the sizes of the regions")
}

/// Returns true if all nine cells in the region of `start` are connected. `names` holds each cell's
/// region.
fn is_connected(names: &[u8; 81], start: usize) -> bool {
    let mut reached = ArrayVec::<usize, 9>::from_iter([start]);
    let mut done = 0;
    while let Some(&cell) = reached.get(done) {
        for other in neighbours(cell).into_iter().flatten() {
            if names[other] == names[start] && !reached.contains(&other) {
                reached.push(other);
            }
        }
        done += 1;
    }
    reached.is_full()
}
