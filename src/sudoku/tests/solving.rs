//! Tests of solving, counting and listing under the plain rules with square boxes, for single
//! puzzles and for batches. `variants.rs` tests the other rules.

use super::*;
use crate::sudoku::general::Engine;
use crate::testing::{for_all, reference};
use proptest::sample::select;
use std::sync::atomic::AtomicI32;

#[test]
fn every_box_size_counts_and_enumerates_like_the_reference() {
    for_all(160, select(&[1, 2, 2, 3, 3, 3, 3, 4]), |box_size, random| {
        let puzzle = any_puzzle(box_size, random);
        let mut expected = reference::solutions(box_size, puzzle.cells(), 1000, false);
        let outcome = rules_of(&puzzle).solve(&puzzle, 1000, PLAIN);
        assert_eq!(outcome.count, expected.len() as u64);
        match outcome.solution {
            Ok(solution) => assert_eq!(rules_of(&puzzle).verify(&puzzle, &solution), Ok(())),
            Err(error) => {
                assert_eq!(
                    error,
                    boxed(box_size).check_givens(&puzzle).err().unwrap_or(Error::NoSolution)
                )
            }
        }
        if expected.len() == 1000 {
            expected = reference::solutions(box_size, puzzle.cells(), 1000, true);
        }
        expected.sort();
        let mut listed = Vec::new();
        rules_of(&puzzle).enumerate(&puzzle, PLAIN, |solution| {
            listed.push(solution.cells().to_vec());
            if listed.len() < 1000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert_eq!(listed, expected);
        let smallest = rules_of(&puzzle).solve(&puzzle, 1, SMALLEST).solution.ok();
        assert_eq!(smallest.as_ref().map(Grid::cells), expected.first().map(Vec::as_slice));
    });
}

#[test]
fn a_batch_matches_the_reference() {
    for_all(
        24,
        (0..70_usize, select(&[1, 2, 3, 500]), 1..4_usize),
        |(len, limit, threads), random| {
            let grids: Vec<Grid> = (0..len).map(|_| any_puzzle(3, random)).collect();
            let mut puzzles: Vec<[u8; 81]> =
                grids.iter().map(|grid| text_of(grid.cells())).collect();
            puzzles.push([b'/'; 81]);
            let options = Options { threads, smallest: random.chance(50), ..*PLAIN };
            let mut outcomes = vec![Outcome::default(); len + 1];
            solve_batch(&puzzles, limit, &mut outcomes, &options).unwrap();
            assert_eq!(outcomes[len], Outcome::failed(Error::BadCell));
            for (grid, outcome) in grids.iter().zip(outcomes) {
                assert_eq!(
                    outcome.count,
                    reference::solutions(3, grid.cells(), limit as usize, false).len() as u64
                );
                match outcome.solution {
                    Ok(text) if !options.smallest => {
                        assert_eq!(
                            rules_of(grid).verify(grid, &Grid::from_text(&text).unwrap()),
                            Ok(())
                        )
                    }
                    found => assert_eq!(
                        found,
                        rules_of(grid)
                            .solve(grid, 1, SMALLEST)
                            .solution
                            .map(|grid| text_of(grid.cells()))
                    ),
                }
            }
        },
    );
}

/// When few guesses fail, the batch solver switches to a mode in which it infers less and guesses
/// sooner. These puzzles have extra blanks, so that the test reaches that mode.
#[test]
fn a_batch_of_puzzles_with_many_solutions_matches_the_reference() {
    for_all(6, select(&[1, 2, 8]), |limit, random| {
        let loosened = |_| {
            let mut puzzle = any_puzzle(3, random);
            (0..random.below(16)).for_each(|_| puzzle.set(random.below(81), 0));
            puzzle
        };
        let grids = Vec::from_iter((0..100).map(loosened));
        let puzzles = Vec::from_iter(grids.iter().map(|grid| text_of(grid.cells())));
        let mut outcomes = vec![Outcome::default(); puzzles.len()];
        solve_batch(&puzzles, limit, &mut outcomes, PLAIN).unwrap();
        for (grid, outcome) in grids.iter().zip(outcomes) {
            let expected = reference::solutions(3, grid.cells(), limit as usize, false);
            assert_eq!(outcome.count, expected.len() as u64);
            let found = outcome.solution.and_then(|text| Grid::from_text(&text));
            assert_eq!(
                found.is_ok_and(|full| rules_of(grid).verify(grid, &full).is_ok()),
                outcome.count > 0
            );
        }
    });
}

/// The order of the batch solver's steps decides which of several solutions it finds, and where a
/// budget runs out. Those results must not depend on the vector width or the instruction set.
#[test]
fn a_batch_is_the_same_at_both_widths_on_every_backend() {
    let random = &mut Random::new(32);
    let puzzles = Vec::from_iter((0..150).map(|index| {
        let mut puzzle = if index < 50 { thin_puzzle(3, random) } else { any_puzzle(3, random) };
        (0..index / 10).for_each(|_| puzzle.set(random.below(81), 0));
        text_of(puzzle.cells())
    }));
    for (limit, budget) in [(1, None), (2, None), (2, Some(3)), (300, None)] {
        let mut runs = Vec::new();
        crate::simd::on_every_backend(|| {
            runs.extend(crate::simd::at_both_widths(|| {
                let mut outcomes = vec![Outcome::default(); puzzles.len()];
                let options = Options { budget, threads: 1, ..*PLAIN };
                solve_batch(&puzzles, limit, &mut outcomes, &options).unwrap();
                outcomes
            }));
        });
        assert!(runs.iter().all(|run| *run == runs[0]), "limit {limit}, budget {budget:?}");
    }
}

/// With wide vectors, the search of one puzzle follows both branches of a guess at once. That must
/// change neither its result nor the number of guesses that it charges to the budget.
#[test]
fn a_single_search_finds_and_spends_the_same_at_both_widths_on_every_backend() {
    const BUDGET: usize = 50_000;
    let random = &mut Random::new(33);
    let mut boards = Vec::from_iter((0..120).map(|index| {
        let mut puzzle = if index < 60 { thin_puzzle(3, random) } else { any_puzzle(3, random) };
        (0..index % 6).for_each(|_| puzzle.set(random.below(81), 0));
        NineBoard::from_sets(puzzle.sets().map(|set| set as u16))
    }));
    // Remove digit 9 from the cells where five rows cross five columns. Those five rows then have
    // only four columns for their 9s, so there is no solution. The 9×9 engine may guess for a long
    // time before it asks the general engine for help.
    for _ in 0..4 {
        let (rows, cols) = (shuffled(9, random), shuffled(9, random));
        let mut board = NineBoard::BLANK;
        (0..25).for_each(|at| board.set(9 * rows[at / 5] + cols[at % 5], 0xff));
        boards.push(board);
    }

    let mut most_spent = 0;
    for (board, limit) in boards.iter().flat_map(|board| [(board, 1), (board, 2), (board, 40)]) {
        let mut runs = Vec::new();
        crate::simd::on_every_backend(|| {
            runs.extend(crate::simd::at_both_widths(|| {
                let meter = &mut Meter::new(&Options { budget: Some(BUDGET as u64), ..*PLAIN });
                let outcome = board.count_alone(limit, meter).map(NineBoard::to_sets);
                (outcome, BUDGET - std::iter::from_fn(|| meter.spend().ok()).count())
            }));
        });
        assert!(runs.iter().all(|run| *run == runs[0]), "limit {limit}");
        most_spent = most_spent.max(runs[0].1);
    }
    assert!(most_spent > 2048, "no search was long enough to ask the general engine");
}

#[test]
fn exactly_the_cell_characters_are_accepted() {
    crate::simd::on_every_backend(|| {
        let puzzles: Vec<[u8; 81]> = (0..=255)
            .map(|byte| {
                std::array::from_fn(|cell| if cell == usize::from(byte) % 81 { byte } else { b'.' })
            })
            .collect();
        let mut outcomes = vec![Outcome::default(); 256];
        solve_batch(&puzzles, 1, &mut outcomes, PLAIN).unwrap();
        for byte in 0..=255_u8 {
            let expected = (byte != b'.' && !byte.is_ascii_digit()).then_some(Error::BadCell);
            assert_eq!(outcomes[usize::from(byte)].solution.err(), expected);
            assert_eq!(solve(&puzzles[usize::from(byte)], 1, PLAIN).solution.err(), expected);
        }
    });
}

/// Compares the public count with the 9×9 engine's search of one board at a time, and with the
/// general engine.
///
/// The public count has a shortcut that only long counts reach: if it can show that both branches
/// of a guess have equally many solutions, it searches one branch and doubles the count.
#[test]
fn the_three_searches_agree_on_long_counts() {
    for_all(12, 1..4_usize, |removed, random| {
        let mut puzzle = thin_puzzle(3, random);
        let givens: Vec<usize> = (0..81).filter(|&cell| puzzle.cells()[cell] != 0).collect();
        givens[..removed].iter().for_each(|&cell| puzzle.set(cell, 0));
        let meter = &mut Meter::new(PLAIN);
        let alone = NineBoard::from_sets(puzzle.sets().map(|set| set as u16))
            .count_alone(20_000, meter)
            .count;
        assert_eq!(rules_of(&puzzle).solve(&puzzle, 20_000, PLAIN).count, alone);
        let mut engine = Engine::default();
        let sets = Vec::from_iter(puzzle.sets());
        engine.set_rules(&Rules::CLASSIC).unwrap();
        assert_eq!(engine.count(&sets, 20_000, meter).count, alone);
    });
}

#[test]
fn pencil_marks_match_the_reference() {
    for_all(100, (2..4_usize, 15..45_usize), |(box_size, percent), random| {
        let solution = random_solution(box_size, random);
        let mut masks: Vec<u16> = solution.sets().map(|digit| digit as u16).collect();
        for mask in &mut masks {
            *mask |= (0..solution.side())
                .map(|bit| u16::from(random.chance(percent)) << bit)
                .sum::<u16>();
        }
        masks[0] &= random.bits() as u16;
        let expected = reference::solutions_of_masks(box_size, &masks, 50, true);
        let outcome = boxed(box_size).solve_candidates(&masks, 50, SMALLEST);
        assert_eq!(outcome.count, expected.len() as u64);
        assert_eq!(
            outcome.solution.map(|grid| grid.cells().to_vec()),
            expected.first().cloned().ok_or(Error::NoSolution)
        );
    });
}

#[test]
fn the_empty_4x4_grid_has_288_solutions() {
    assert_eq!(boxed(2).solve(&Grid::blank(4), 1000, PLAIN).count, 288);
}

/// Some cells of the last row have one digit too few between them, so there is no solution. A
/// search that only guesses in other cells would practically never discover that.
#[test]
fn a_hidden_pigeonhole_is_refuted_in_few_guesses() {
    let options = &Options { budget: Some(50_000), ..*SMALLEST };
    for (box_size, cells) in
        [(3, &[0, 1, 3, 4, 6, 7][..]), (4, &[0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14])]
    {
        let side: usize = box_size * box_size;
        let mut masks = vec![u16::MAX >> (16 - side); side * side];
        cells.iter().for_each(|col| masks[side * (side - 1) + col] = (1 << (cells.len() - 1)) - 1);
        assert_eq!(
            boxed(box_size).solve_candidates(&masks, 1, options).solution,
            Err(Error::NoSolution)
        );
    }
}

/// The highest digit is removed from the cells where some rows cross some columns. The block is so
/// large that the digit cannot be placed once in every row and column. In some cases one cell of
/// the block keeps the digit, which may allow a solution.
#[test]
fn a_digit_excluded_from_a_block_takes_few_guesses() {
    let options = &Options { budget: Some(100_000), ..*SMALLEST };
    for_all(12, (3..5_usize, 0..2_usize), |(box_size, reopened), random| {
        let side = box_size * box_size;
        let mut masks = vec![u16::MAX >> (16 - side); side * side];
        let [rows, cols] = [(); 2].map(|()| shuffled(side, random));
        let height = random.between(side / 2 - 1, side / 2 + 1);
        let block = rows[..height]
            .iter()
            .flat_map(|row| cols[height - 1..].iter().map(move |col| row * side + col));
        block.skip(reopened).for_each(|cell| masks[cell] >>= 1);
        let found = boxed(box_size).solve_candidates(&masks, 1, options).solution;
        match found {
            Ok(grid) => {
                assert_eq!((reopened, boxed(box_size).verify(&grid, &grid)), (1, Ok(())));
                assert!(grid.sets().zip(&masks).all(|(digit, mask)| digit & u32::from(*mask) != 0));
            }
            Err(error) => assert_eq!(error, Error::NoSolution),
        }
    });
}

#[test]
fn givens_in_the_last_rows_do_not_slow_the_ordered_search() {
    let options = &Options { budget: Some(100_000), ..*SMALLEST };
    for_all(30, (3..5_usize, 1..30_usize), |(box_size, givens), random| {
        let solution = random_solution(box_size, random);
        let mut puzzle = Grid::blank(box_size * box_size);
        let cells = solution.cells().len();
        for _ in 0..givens {
            let cell = cells - 1 - random.below(cells / 3);
            puzzle.set(cell, solution.cells()[cell]);
        }
        let smallest = rules_of(&puzzle).solve(&puzzle, 1, options).solution.unwrap();
        assert!(rules_of(&puzzle).verify(&puzzle, &smallest).is_ok() && smallest <= solution);
    });
}

#[test]
fn a_stopped_search_says_why_and_how_far_it_got() {
    for box_size in [3, 4] {
        let empty = Grid::blank(box_size * box_size);
        let budget = &Options { budget: Some(5000), ..*PLAIN };
        for outcome in [
            rules_of(&empty).solve(&empty, u64::MAX, budget),
            rules_of(&empty).enumerate(&empty, budget, |_| ControlFlow::Continue(())),
        ] {
            assert_eq!(outcome.solution, Err(Error::BudgetSpent));
            assert!(outcome.count > 0);
        }
        let cancelled = Options { cancel: Some(&AtomicI32::new(1)), ..*PLAIN };
        assert_eq!(rules_of(&empty).solve(&empty, 1, &cancelled).solution, Err(Error::Cancelled));
    }
}
