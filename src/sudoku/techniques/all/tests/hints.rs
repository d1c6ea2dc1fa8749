//! Tests that hints can finish a game, that they contain only the steps needed, and that they find
//! a player's mistakes.
//!
//! A step's *premises* say which candidates must already be gone for the step to be valid.

use super::*;

/// Returns true if `sheet` still has a candidate that must be gone for `step` to be valid.
fn lacks_premise(step: &Step, sheet: &Sheet) -> bool {
    step.premises.iter().any(|premise| {
        let (positions, digits) = premise.absent();
        sheet.units.cells_at(premise.unit, positions).any(|cell| sheet.marks[cell] & digits != 0)
    })
}

/// Applies only these `steps` to `grid`, in order. Returns true if the premises of each step hold
/// when its turn comes.
fn is_complete<'a>(rules: &Rules, grid: &Grid, mut steps: impl Iterator<Item = &'a Step>) -> bool {
    let mut sheet = sheet_of(rules, grid.into());
    steps.all(|step| {
        let holds = !lacks_premise(step, &sheet);
        sheet.apply(step);
        holds
    })
}

#[test]
fn hints_alone_finish_a_game_and_each_step_is_needed() {
    let mut longest = 0;
    let mut dropped = 0;
    let mut play = |rules: &Rules, puzzle: &Grid, solution: &Grid| {
        let mut grid = *puzzle;
        let plain = Plain::new(rules);
        while let Some((last, earlier)) = rules.hint(&grid, None, OPTIONS).unwrap().split_last() {
            let steps = || earlier.iter().chain([last]);
            assert!(
                earlier.iter().all(|step| step.placement().is_none())
                    && is_complete(rules, &grid, steps())
            );
            let mut sheet = sheet_of(rules, (&grid).into());
            for (index, step) in steps().enumerate() {
                assert!(is_sound(step, solution), "{step}");
                plain.assert_pattern_holds(step, &sheet);
                sheet.apply(step);
                let others =
                    steps().enumerate().filter(|other| other.0 != index).map(|other| other.1);
                assert!(index == earlier.len() || !is_complete(rules, &grid, others), "{step}");
            }
            let first = next_step(&sheet_of(rules, (&grid).into()), solution).unwrap();
            dropped += usize::from(steps().all(|step| step.to_string() != first.to_string()));
            longest = longest.max(earlier.len());
            let (cell, digit) = last.placement().unwrap();
            grid.set(cell, digit);
        }
        assert_eq!(grid, *solution);
    };
    puzzles(150).for_each(|(puzzle, solution)| play(&Rules::CLASSIC, &puzzle, &solution));
    under_random_rules(60, &[[2, 3], [1, 7], [2, 4]], &mut play);
    assert!(longest > 3 && dropped > 20, "{longest} {dropped}");
}

/// Removes from an empty grid only the candidates that a step's premises exclude, and then assumes
/// the opposite of the step's conclusion. If the premises prove the step, there is no solution.
/// Uniqueness steps and guesses depend on more than their premises, so they are not checked.
#[test]
fn the_premises_of_a_step_prove_it() {
    let check = |rules: &Rules, puzzle: &Grid, solution: &Grid| {
        let mut sheet = sheet_of(rules, puzzle.into());
        while let Some(step) = next_step(&sheet, solution) {
            let mut marks = vec![sheet.units.full_mask(); rules.cells()];
            for premise in &step.premises {
                let (positions, digits) = premise.absent();
                sheet
                    .units
                    .cells_at(premise.unit, positions)
                    .for_each(|cell| marks[cell] &= !digits);
            }
            let removal = step.removed().iter().copied().enumerate().rfind(|&(_, gone)| gone != 0);
            let (cell, opposite) = step
                .placement()
                .map(|(cell, digit)| (cell, !(1 << (digit - 1))))
                .or(removal)
                .unwrap();
            marks[cell] &= opposite;
            let needs_more = matches!(
                step.technique(),
                Technique::UniqueRectangle | Technique::Bug | Technique::Search
            );
            assert!(needs_more || rules.solve_candidates(&marks, 1, OPTIONS).count == 0, "{step}");
            sheet.apply(&step);
        }
    };
    puzzles(150).for_each(|(puzzle, solution)| check(&Rules::CLASSIC, &puzzle, &solution));
    under_random_rules(200, &[[2, 3], [1, 5]], check);
}

#[test]
fn a_hint_names_the_cell_that_went_wrong() {
    let random = &mut Random::new(15);
    let mut check = |rules: &Rules, puzzle: &Grid, solution: &Grid| {
        let marks_of = |grid: &Grid| {
            let mut marks = vec![0; rules.cells()];
            rules.candidates(grid, &mut marks).map(|()| marks).unwrap()
        };
        let only_step = |game: Game, givens| {
            let [step] = rules.hint(game, givens, OPTIONS).unwrap().try_into().unwrap();
            step
        };
        let marks = marks_of(puzzle);
        assert!(is_sound(&only_step(Game::GridAndMarks(puzzle, &marks), None), solution));
        assert!(rules.hint(solution, None, OPTIONS).unwrap().is_empty());

        let open = Vec::from_iter((0..marks.len()).filter(|&cell| marks[cell].count_ones() > 1));
        let cell = open[random.below(open.len())];
        let mut damaged_marks = marks;
        let mut entered = *puzzle;
        damaged_marks[cell] ^= solution.set_of(solution.cells()[cell]);
        entered.set(cell, damaged_marks[cell].trailing_zeros() as u8 + 1);
        let after_entry = &marks_of(&entered);
        let names = |step: &Step| {
            step.technique() == Technique::Mistake
                && step.pattern().iter().any(|mark| mark.cell == cell)
        };
        for game in [
            Game::Marks(&damaged_marks),
            Game::GridAndMarks(puzzle, &damaged_marks),
            Game::Grid(&entered),
            Game::Marks(after_entry),
            Game::GridAndMarks(&entered, after_entry),
        ] {
            let step = only_step(game, None);
            let certain = only_step(game, Some(puzzle));
            assert!(names(&step), "{step}");
            assert!(step.placement().is_none() || is_sound(&step, solution), "{step}");
            assert!(names(&certain) && is_sound(&certain, solution), "{certain}");
        }
    };
    puzzles(60).for_each(|(puzzle, solution)| check(&Rules::CLASSIC, &puzzle, &solution));
    under_random_rules(30, &[[2, 3], [2, 4]], check);
}
