//! Tests that the bit-sliced counter agrees with the ordinary search, and that it can be cancelled.

use super::*;
use crate::random::Random;
use crate::sudoku::classic::Puzzle;
use crate::sudoku::{Options, Outcome, Rules, Symmetry, solve, solve_batch};
use crate::testing::for_all;
use std::sync::atomic::AtomicI32;

fn on_threads(threads: usize) -> Options<'static> {
    Options { threads, ..Options::default() }
}

fn count_alone(board: &NineBoard, limit: u64) -> u64 {
    board.count_alone(limit, &mut Meter::new(&on_threads(1))).count
}

/// Generates a minimal puzzle, and blanks its first `removed` givens. Removing any given from a
/// minimal puzzle gives it several solutions.
fn puzzle_with_fewer_givens(removed: usize, random: &mut Random) -> [u8; 81] {
    let made = Rules::CLASSIC.generate(random.bits(), Symmetry::None, None, &on_threads(1));
    let mut text: [u8; 81] = std::array::from_fn(|cell| b'0' + made.unwrap().cells()[cell]);
    text.iter_mut().filter(|cell| **cell != b'0').take(removed).for_each(|cell| *cell = b'0');
    text
}

#[test]
fn planes_count_like_the_plain_search() {
    for_all(20, (0..5_usize, 0..12_usize), |(removed, eliminations), random| {
        let mut board = Puzzle::of_text(&puzzle_with_fewer_givens(removed, random)).0;
        for cell in (0..eliminations).map(|_| random.below(81)).collect::<Vec<_>>() {
            let kept = board.get(cell) & !(1 << random.below(9));
            board.set(cell, if kept == 0 { board.get(cell) } else { kept });
        }
        let expected = count_alone(&board, 30_000);
        assert_eq!(count(&board, 30_000, &mut Meter::new(&on_threads(1))), (expected, Ok(())));
        if expected < 30_000 && board.settle() {
            let mut stack = Stack::default();
            stack.start(&board.to_sets()).unwrap();
            let rounds = std::iter::from_fn(|| stack.round().unwrap());
            assert_eq!(rounds.map(|progress| u64::from(progress.solutions)).sum::<u64>(), expected);
        }
    });
}

/// Blanks four rows and two columns of a full grid, so that the cells where they cross start with
/// many candidates.
#[test]
fn cells_of_every_width_are_counted() {
    for_all(2, 0..1, |_, random| {
        let mut text =
            solve(&puzzle_with_fewer_givens(0, random), 1, &on_threads(1)).solution.unwrap();
        text[..36].fill(b'.');
        (36..81).step_by(9).for_each(|cell| text[cell..cell + 2].fill(b'.'));
        let board = Puzzle::of_text(&text).0;
        let meter = &mut Meter::new(&on_threads(1));
        assert_eq!(count(&board, u64::MAX, meter), (count_alone(&board, u64::MAX), Ok(())));
    });
}

#[test]
fn threads_and_batches_come_to_the_same_exact_count() {
    for_all(1, 0..1, |_, random| {
        let is_long = |text: &[u8; 81]| {
            (200_000..600_000).contains(&solve(text, 600_000, &on_threads(1)).count)
        };
        let text =
            std::iter::repeat_with(|| puzzle_with_fewer_givens(6, random)).find(is_long).unwrap();
        let expected = count_alone(&Puzzle::of_text(&text).0, u64::MAX);
        assert_eq!(solve(&text, u64::MAX, &on_threads(3)).count, expected);
        assert_eq!(solve(&text, expected - 1, &on_threads(3)).count, expected - 1);
        let mut outcomes = [Outcome::default(); 8];
        solve_batch(&[text; 8], u64::MAX, &mut outcomes, &on_threads(1)).unwrap();
        assert!(outcomes.iter().all(|found| found.count == expected && found.solution.is_ok()));
    });
}

#[test]
fn cancelling_stops_every_thread() {
    let cancel = AtomicI32::new(0);
    let options = Options { cancel: Some(&cancel), ..on_threads(3) };
    std::thread::scope(|scope| {
        let count = scope.spawn(|| solve(&[b'.'; 81], u64::MAX, &options));
        std::thread::sleep(std::time::Duration::from_millis(100));
        cancel.store(1, Relaxed);
        assert_eq!(count.join().unwrap().solution, Err(Error::Cancelled));
    });
}
