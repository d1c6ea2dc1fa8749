//! Tests of generating and minimizing puzzles, and of rating and explaining the generated puzzles.

use super::*;
use crate::testing::{for_all, reference};
use proptest::sample::select;

fn is_unique(puzzle: &Grid) -> bool {
    reference::solutions(puzzle.side().isqrt(), puzzle.cells(), 2, false).len() == 1
}

#[test]
fn generated_puzzles_are_unique_symmetric_and_minimal() {
    type Image = fn(usize, usize, usize) -> (usize, usize);
    const SYMMETRIES: [(Symmetry, Image); 5] = [
        (Symmetry::None, |row, col, _| (row, col)),
        (Symmetry::Rotate90, |row, col, last| (last - col, row)),
        (Symmetry::Rotate180, |row, col, last| (last - row, last - col)),
        (Symmetry::Mirror, |row, col, last| (row, last - col)),
        (Symmetry::Diagonal, |row, col, _| (col, row)),
    ];
    for_all(30, (1..4_usize, select(&SYMMETRIES)), |(box_size, (symmetry, image)), random| {
        let puzzle = boxed(box_size).generate(random.bits(), symmetry, None, PLAIN).unwrap();
        assert!(is_unique(&puzzle));
        assert_eq!(rules_of(&puzzle).minimize(&puzzle, symmetry, PLAIN), Ok(puzzle));
        let side = puzzle.side();
        for cell in (0..side * side).filter(|&cell| puzzle.cells()[cell] != 0) {
            let mut thinner = puzzle;
            let mut at = (cell / side, cell % side);
            for _ in 0..4 {
                assert_ne!(puzzle.cells()[at.0 * side + at.1], 0);
                thinner.set(at.0 * side + at.1, 0);
                at = image(at.0, at.1, side - 1);
            }
            assert!(!is_unique(&thinner));
        }
    });
}

#[test]
fn minimizing_keeps_the_solution() {
    for_all(10, 2..5_usize, |box_size, random| {
        let solution = random_solution(box_size, random);
        let minimal = rules_of(&solution).minimize(&solution, Symmetry::None, PLAIN).unwrap();
        assert_eq!(
            rules_of(&minimal).solve(&minimal, 2, PLAIN),
            Outcome { count: 1, solution: Ok(solution) }
        );
        assert!(
            minimal.cells().iter().filter(|&&digit| digit == 0).count() > minimal.cells().len() / 2
        );
    });
    assert_eq!(
        Rules::CLASSIC.minimize(&Grid::blank(9), Symmetry::None, PLAIN),
        Err(Error::SeveralSolutions)
    );
}

#[test]
fn a_difficulty_is_met_exactly_or_refused() {
    for difficulty in Difficulty::ALL {
        let puzzle = boxed(3).generate(7, Symmetry::Rotate180, Some(difficulty), PLAIN).unwrap();
        assert!(is_unique(&puzzle));
        assert_eq!(rules_of(&puzzle).rate(&puzzle, PLAIN), Ok(difficulty));
    }
    assert_eq!(
        boxed(2).generate(7, Symmetry::None, Some(Difficulty::Fish), PLAIN),
        Err(Error::BudgetSpent)
    );
}

#[test]
fn each_difficulty_has_a_solution_of_its_own() {
    let levels = [Difficulty::Singles, Difficulty::LockedCandidates, Difficulty::Search].map(Some);
    let solution = |seed, difficulty| {
        let puzzle = Rules::CLASSIC.generate(seed, Symmetry::None, difficulty, PLAIN).unwrap();
        Rules::CLASSIC.solve(&puzzle, 1, PLAIN).solution.unwrap()
    };
    let of_seed = |seed| levels.into_iter().chain([None]).map(move |level| solution(seed, level));
    assert_eq!(std::collections::HashSet::<Grid>::from_iter((0..30).flat_map(of_seed)).len(), 120);
}

#[test]
fn any_rules_have_every_difficulty_that_their_size_allows() {
    use Difficulty::*;
    let jigsaw = Rules::regions(b"aaabbbaacbbdacccbdeccdddeeefdfeeffff").unwrap();
    for (rules, levels) in [
        (jigsaw, &[Singles, LockedCandidates, Subsets, Search][..]),
        (Rules::CLASSIC.with_diagonals(), &Difficulty::ALL),
        (Rules::boxes(3, 6).unwrap(), &[LockedCandidates, Search]),
    ] {
        for &level in levels {
            let puzzle = rules.generate(1, Symmetry::Rotate180, Some(level), PLAIN).unwrap();
            assert_eq!(rules.rate(&puzzle, PLAIN), Ok(level));
        }
    }
}

#[test]
fn no_step_removes_the_solution_and_the_steps_fill_the_grid() {
    let seen = std::cell::RefCell::new(Vec::new());
    for_all(200, select(&[2, 3, 3, 3, 3, 3, 3, 3, 3, 4]), |box_size, random| {
        let puzzle = thin_puzzle(box_size, random);
        let mut filled = puzzle;
        let solution = rules_of(&puzzle).solve(&puzzle, 1, PLAIN).solution.unwrap();
        let rating = rules_of(&puzzle).explain(&puzzle, PLAIN, |step| {
            assert!(
                step.removed()
                    .iter()
                    .zip(solution.sets())
                    .all(|(removed, digit)| removed & digit == 0),
                "{step}"
            );
            assert_eq!(
                step.placement().is_none(),
                step.removed().iter().any(|&removed| removed != 0)
            );
            step.placement().inspect(|&(cell, digit)| filled.set(cell, digit));
            if !seen.borrow().contains(&step.technique()) {
                seen.borrow_mut().push(step.technique());
            }
            ControlFlow::Continue(())
        });
        assert_eq!((filled, rating), (solution, rules_of(&puzzle).rate(&puzzle, PLAIN)));
    });
    assert_eq!(seen.borrow().len(), 8, "not every technique was exercised");
}

/// Without guessing, the 9×9 engine applies exactly two techniques: singles and locked candidates.
/// It must therefore need no guess for exactly the puzzles that are rated no harder than those.
#[test]
fn the_ratings_agree_with_what_the_engine_solves_without_guessing() {
    for_all(200, 3..4_usize, |box_size, random| {
        let puzzle = thin_puzzle(box_size, random);
        let needs_no_guess = rules_of(&puzzle)
            .solve(&puzzle, 2, &Options { budget: Some(0), ..*PLAIN })
            .solution
            .is_ok();
        assert_eq!(
            needs_no_guess,
            rules_of(&puzzle).rate(&puzzle, PLAIN).unwrap() <= Difficulty::LockedCandidates
        );
    });
}
