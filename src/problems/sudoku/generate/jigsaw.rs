//! Makes 9×9 puzzles with connected regions of their own.

use super::kinds::Kind::{self, *};
use super::maker::{Maker, blanked};
use super::orders::Posed;
use crate::problems::sudoku::walls::neighbours;
use crate::random::Random;
use crate::sudoku::{Difficulty, Grid, Rules};
use arrayvec::ArrayVec;

/// The tries at swapping two cells. After so many, little is left of the boxes.
const SWAPS: usize = 3000;

/// Gives the `maker`, which starts with plain 9×9 rules, new regions and makes a puzzle for them.
pub(super) fn make<'r>(maker: &mut Maker<'_, 'r>, kind: Kind) -> Posed<'r> {
    let full = maker.full_grid()?;
    maker.rules = reshaped(&full, maker.random);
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

/// Two cells with the same digit can swap regions, and `full` is still a solution.
fn reshaped(full: &Grid, random: &mut Random) -> Rules<'static> {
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

/// Whether all nine cells of its region can be reached from `start`.
fn is_connected(names: &[u8; 81], start: usize) -> bool {
    let (mut reached, mut done) = (ArrayVec::<usize, 9>::from_iter([start]), 0);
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
