//! Tests of the general engine, which solves every Sudoku other than the plain 9×9. Most tests make
//! random rules with [`Sample`], and compare the results with a reference solver that uses Knuth's
//! dancing links.

use super::sample::Sample;
use super::*;
use crate::testing::for_all;
use crate::testing::reference::dancing_links as plain;
use proptest::sample::select;

/// The box shapes to test, as `[rows, columns]`, sorted by the size of the grid.
const SHAPES: [[usize; 2]; 14] = [
    [1, 1],
    [1, 2],
    [3, 1],
    [2, 2],
    [1, 5],
    [2, 3],
    [7, 1],
    [4, 2],
    [3, 3],
    [2, 5],
    [3, 4],
    [4, 4],
    [3, 6],
    [5, 5],
];

#[test]
fn random_rules_count_and_enumerate_like_the_reference() {
    const LIMIT: usize = 60;
    for_all(100, select(&SHAPES), |shape, random| {
        let sample = Sample::new(shape, random);
        let (rules, puzzle) = (sample.rules(), sample.puzzle(random));
        let expected = sample.solutions(&plain::masks(puzzle.cells()), LIMIT);
        let outcome = rules.solve(&puzzle, LIMIT as u64, PLAIN);
        assert_eq!(outcome.count, expected.len() as u64);
        let verified = outcome.solution.map(|solution| rules.verify(&puzzle, &solution));
        let why_not = rules.check_givens(&puzzle).err().unwrap_or(Error::NoSolution);
        assert_eq!(verified, if expected.is_empty() { Err(why_not) } else { Ok(Ok(())) });
        let mut listed = Vec::new();
        rules.enumerate(&puzzle, PLAIN, |solution| {
            assert_eq!(rules.verify(&puzzle, solution), Ok(()));
            listed.push(solution.cells().to_vec());
            if listed.len() < LIMIT { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert!(listed.len() == expected.len() && listed.is_sorted_by(|a, b| a < b));
        assert!(listed.iter().zip(&expected).all(|(ours, theirs)| ours <= theirs));
        let smallest = rules.solve(&puzzle, 1, SMALLEST).solution.ok();
        assert_eq!(smallest.as_ref().map(Grid::cells), listed.first().map(Vec::as_slice));
    });
}

/// These puzzles give each cell a random set of possible digits. They need many guesses for each
/// solution, so the engine learns from contradictions, and uses what it learnt, between one
/// solution and the next.
#[test]
fn random_pencil_marks_count_like_the_reference() {
    for_all(30, select(&SHAPES[4..11]), |shape, random| {
        let sample = Sample::new(shape, random);
        let side = sample.full.side();
        let mut mask = |digit| {
            (0..side).fold(digit, |mask, bit| mask | u32::from(random.below(side) < 3) << bit)
        };
        let masks = Vec::from_iter(sample.full.sets().map(&mut mask));
        let expected = sample.solutions(&masks, 200);
        let outcome = sample.rules().solve_candidates(&masks, 200, SMALLEST);
        assert_eq!(outcome.count, expected.len() as u64);
        if expected.len() < 200 {
            assert_eq!(
                outcome.solution.ok().map(|found| found.cells().to_vec()),
                expected.first().cloned()
            );
        }
    });
}

/// The engine takes a shortcut when a puzzle does not distinguish between some digits. In these
/// puzzles, at most the three lowest digits appear as givens. Any other restriction on a cell
/// treats all digits above 2 alike.
#[test]
fn interchangeable_digits_count_like_the_reference() {
    const LIMIT: usize = 3000;
    for_all(40, select(&SHAPES[2..7]), |shape, random| {
        let sample = Sample::new(shape, random);
        let side = sample.full.side();
        let kept = random.below(4);
        let all = (1 << side) - 1;
        let has_marks = random.chance(50);
        let mut mask = |digit: u32| match (digit < 1 << kept, random.chance(70)) {
            (true, true) => digit,
            (_, true) if has_marks => digit | all & !3,
            _ => all,
        };
        let masks = Vec::from_iter(sample.full.sets().map(&mut mask));
        let expected = sample.solutions(&masks, LIMIT);
        let outcome = sample.rules().solve_candidates(&masks, LIMIT as u64, PLAIN);
        assert_eq!(outcome.count, expected.len() as u64);
        if let Ok(found) = outcome.solution {
            assert_eq!(sample.rules().verify(&Grid::blank(side), &found), Ok(()));
            assert!(found.sets().zip(&masks).all(|(digit, mask)| digit & mask != 0));
        }
    });
}

#[test]
fn generated_variants_are_unique_and_minimal() {
    for_all(24, select(&SHAPES[..9]), |shape, random| {
        let sample = Sample { has_diagonals: false, ..Sample::new(shape, random) };
        let puzzle = sample.rules().generate(random.bits(), Symmetry::None, None, PLAIN).unwrap();
        let count = |puzzle: &Grid| sample.solutions(&plain::masks(puzzle.cells()), 2).len();
        assert_eq!(count(&puzzle), 1);
        assert_eq!(sample.rules().minimize(&puzzle, Symmetry::None, PLAIN), Ok(puzzle));
        for cell in (0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] != 0) {
            let mut thinner = puzzle;
            thinner.set(cell, 0);
            assert_eq!(count(&thinner), 2);
        }
    });
}

#[test]
fn a_generated_25x25_puzzle_needs_no_guess() {
    let rules = Rules::boxes(5, 5).unwrap();
    let puzzle = rules.generate(1, Symmetry::Rotate180, None, PLAIN).unwrap();
    assert_eq!(rules.solve(&puzzle, 2, &Options { budget: Some(0), ..*PLAIN }).count, 1);
    assert!(puzzle.cells().iter().filter(|&&digit| digit == 0).count() > 280);
}

#[test]
fn known_counts_are_right() {
    let count = |rules: Rules, givens: u8| {
        rules.solve(&Grid::from_digits(rules.side(), 1..=givens), u64::MAX, PLAIN).count
    };
    assert_eq!(count(Rules::boxes(2, 3).unwrap(), 6), 28_200_960 / 720);
    assert_eq!(count(Rules::boxes(2, 3).unwrap(), 2), 28_200_960 / 30);
    assert_eq!(count(Rules::boxes(2, 3).unwrap(), 0), 28_200_960);
    assert_eq!(count(Rules::boxes(2, 3).unwrap().with_diagonals(), 0), 8640);
    // With boxes that are whole rows, the solutions are Latin squares.
    assert_eq!(count(Rules::boxes(1, 5).unwrap(), 5), 161_280 / 120);
    assert_eq!(count(Rules::boxes(1, 3).unwrap().with_diagonals(), 0), 0);
}

#[test]
fn bad_rules_say_what_is_wrong() {
    assert_eq!(Rules::boxes(2, 13), Err(BadRules::Side));
    assert_eq!(Rules::boxes(0, 3), Err(BadRules::Side));
    assert_eq!(Rules::regions(b"aabbc"), Err(BadRules::Side));
    assert_eq!(Rules::regions(b"aaabbbbcc"), Err(BadRules::Region(3)));
    let rules = Rules::boxes(2, 2).unwrap();
    for bad in [&[0, 1, 2, 3, 4, 5, 6][..], &[0, 1, 2, 3, 4, 5, 6, 16], &[0, 1, 2, 3, 4, 5, 6, 4]] {
        assert_eq!(rules.with_units(bad), Err(BadRules::Unit(1)));
    }
    assert_eq!(rules.with_units(&[0, 1, 2, 3].repeat(101)), Err(BadRules::TooManyUnits));
    assert_eq!(rules.solve(&Grid::blank(5), 1, PLAIN).solution, Err(Error::BadArgument));
}

#[test]
fn errors_name_cells_past_the_256th() {
    let rules = Rules::boxes(5, 5).unwrap().with_diagonals();
    let mut puzzle = Grid::blank(25);
    [260, 624].into_iter().for_each(|cell| puzzle.set(cell, 25));
    assert_eq!(rules.check_givens(&puzzle), Err(Error::Conflict(260, 624)));
    assert_eq!(rules.solve(&puzzle, 1, PLAIN).solution, Err(Error::Conflict(260, 624)));
    assert_eq!(rules.minimize(&puzzle, Symmetry::None, PLAIN), Err(Error::Conflict(260, 624)));
    assert_eq!([260, 624].map(|cell| rules.twin_of(&puzzle, cell)), [Some(624), Some(260)]);
    let mut filled = Grid::from_digits(25, [25; 625]);
    filled.set(624, 1);
    assert_eq!(rules.verify(&puzzle, &filled), Err(Error::WrongCell(624)));
}

/// With these regions, no digit can be placed in the fourth cell of the seventh row. A search that
/// only guesses is slow to discover that.
#[test]
fn regions_that_no_grid_obeys_are_refuted_in_few_guesses() {
    let names =
        b"aaabbbbbcadabbccccadabecccfadabeffcfddddeffffddgeeiiifggggeiiiighhheeeiiggghhhhhh";
    let options = Options { budget: Some(1000), ..*PLAIN };
    let outcome = Rules::regions(names).unwrap().solve(&Grid::blank(9), 1, &options);
    assert_eq!(outcome.solution, Err(Error::NoSolution));
}

#[test]
fn the_depth_first_search_finds_a_16x16_solvable_when_the_reference_does() {
    let rules = Rules::boxes(4, 4).unwrap();
    let units = plain::units(rules.region_numbers());
    for_all(16, 130..155_usize, |blanks, random| {
        let full = rules.full_grid(random, PLAIN).unwrap();
        let mut masks = Vec::from_iter(full.sets());
        let order = shuffled(256, random);
        order[..blanks].iter().for_each(|&cell| masks[cell] = 0xffff);
        let mut board = Board::new(&rules).unwrap();
        board.expect_near(&full).unwrap();
        for &cell in &order[..3] {
            masks[cell] ^= full.set_of(full.cells()[cell]);
            let found = board.load(masks.iter().copied()).is_solvable(&mut Meter::new(PLAIN));
            assert_eq!(found, Ok(!plain::solutions(&units, &masks, 1).is_empty()));
            masks[cell] = 0xffff;
        }
    });
}

/// Rules made from 4×4 boxes use a special depth-first search, but the same rules listed as regions
/// do not, so each checks the other. These puzzles are hard enough to need that search's lookahead.
/// Some are so hard that it gives up and passes them to the learning search.
#[test]
fn hard_16x16_puzzles_count_as_they_do_under_regions() {
    let boxes = Rules::boxes(4, 4).unwrap();
    let regions = Rules::regions(boxes.region_numbers()).unwrap();
    for_all(12, 0..3_usize, |more_blanks, random| {
        let mut puzzle = boxes.generate(random.bits(), Symmetry::None, None, PLAIN).unwrap();
        let order = shuffled(256, random);
        let givens = Vec::from_iter(order.iter().filter(|&&cell| puzzle.cells()[cell] != 0));
        givens[..more_blanks].iter().for_each(|&&cell| puzzle.set(cell, 0));
        let mut masks = Vec::from_iter(puzzle.sets());
        for _ in 0..4 {
            let outcome = boxes.solve_candidates(&masks, 300, PLAIN);
            assert_eq!(outcome.count, regions.solve_candidates(&masks, 300, PLAIN).count);
            let Ok(solution) = outcome.solution else { break };
            assert_eq!(boxes.verify(&puzzle, &solution), Ok(()));
            assert!(solution.sets().zip(&masks).all(|(digit, mask)| digit & mask != 0));
            let cell = *order.iter().find(|&&cell| masks[cell] == 0xffff).unwrap();
            masks[cell] ^= solution.set_of(solution.cells()[cell]);
        }
    });
}
