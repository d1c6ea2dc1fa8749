//! Generates puzzles. Each attempt makes a random full grid and removes givens (filled cells) from
//! it with a [`Draft`]. A puzzle is *minimal* if removing any given would allow a second solution.
//! Minimal puzzles are quick to make, so a requested difficulty or score is reached by making many
//! and discarding most.
//!
//! Every choice depends only on the seed and on facts about the puzzle, such as whether it is
//! unique and how hard it is. No choice depends on the order in which an engine searches. An engine
//! can therefore be tuned without changing the puzzle that a seed gives.

use super::draft::{Draft, Requirement};
use super::options::{Meter, Options};
use super::symmetry::Orbit;
use super::techniques::{Difficulty, Score, Sheet, has_difficulty, score_up_to, try_patterns};
use super::{Grid, Rules, Symmetry};
use crate::Error;
use crate::random::{Random, mix_seed};

/// The number of grids to try when the caller sets no budget. A limit is needed because some
/// requests can never be met, such as a 4×4 puzzle that needs the fish technique.
const ATTEMPTS: u64 = 5000;

/// The number of grids to try at 5×5, 6×6 and plain 9×9. The rarest scores at 9×9, and a 6×6 puzzle
/// that needs a fish, appear only about once in ten thousand grids.
const ATTEMPTS_FOR_RARE_PUZZLES: u64 = 100_000;

/// A score of 1.5. Few minimal puzzles score less, so a lower score is reached by putting givens
/// back into the puzzle.
const USUAL_LEAST_SCORE: Score = Score(15);

impl Rules<'_> {
    /// Generates a puzzle with exactly one solution. The same arguments give the same puzzle on
    /// every CPU and in later releases.
    ///
    /// Without a `difficulty`, the puzzle is minimal: removing any given would allow a second
    /// solution. With a symmetry, this is true of each set of symmetric givens. A puzzle larger
    /// than 16×16 is not minimal, but keeps enough givens to be solved by singles alone.
    ///
    /// With a `difficulty`, the puzzle has exactly that rating, and removing any given would make
    /// it harder or allow a second solution. Above 16×16, a [`Difficulty::Search`] puzzle is only
    /// just too hard for [`Difficulty::Fish`]. One seed gives a different solution grid for each
    /// difficulty.
    ///
    /// # Errors
    /// - [`Error::NoSolution`] if no grid obeys the rules.
    /// - [`Error::BudgetSpent`] if the budget ran out before such a puzzle was found. Without a
    ///   budget, the limit is 5,000 grids, or 100,000 at 5×5, 6×6 and plain 9×9.
    /// - [`Error::Cancelled`] or [`Error::NoMemory`].
    pub fn generate(
        &self,
        seed: u64,
        symmetry: Symmetry,
        difficulty: Option<Difficulty>,
        options: &Options,
    ) -> Result<Grid, Error> {
        let seed = difficulty.map_or(seed, |level| mix_seed(seed, level as u64));
        Demand { symmetry, difficulty, ..Demand::default() }.generate(self, seed, options)
    }

    /// Returns a random grid that obeys the rules and has no blanks.
    pub(crate) fn full_grid(&self, random: &mut Random, options: &Options) -> Result<Grid, Error> {
        Draft::full(self, random, &mut Meter::new(options)).map(|draft| draft.puzzle)
    }
}

/// The properties that a new puzzle must have, in addition to exactly one solution. The default
/// asks for a minimal puzzle.
#[derive(Clone, Copy, Default)]
pub(crate) struct Demand {
    pub symmetry: Symmetry,
    pub difficulty: Option<Difficulty>,
    /// The lowest and the highest score that the puzzle may have. Scores exist only for the plain
    /// 9×9 rules.
    pub scores: Option<[Score; 2]>,
    /// The number of givens wanted. The puzzle gets more if it cannot be reduced to this number.
    pub givens: Option<usize>,
}

/// Returns a copy of `puzzle` in which the cells of `orbit` (a set of symmetric cells) are filled
/// in from `solution`.
fn with_givens(puzzle: &Grid, orbit: &Orbit, solution: &Grid) -> Grid {
    let mut fuller = *puzzle;
    orbit.iter().for_each(|&cell| fuller.set(cell.into(), solution.cells()[usize::from(cell)]));
    fuller
}

/// Tries to turn a minimal 9×9 puzzle into one whose hardest technique is a fish. Returns `None` if
/// that fails.
///
/// Few minimal puzzles need a fish and nothing harder. Many more need a fish and then a harder
/// technique. Adding the givens of one of the `orbits` often removes the need for the harder
/// technique.
fn make_fish_puzzle(
    sheet: &mut Sheet,
    puzzle: &Grid,
    orbits: &[Orbit],
    solution: &Grid,
) -> Result<Option<Grid>, Error> {
    let (is_solved, Some(Difficulty::Fish)) = try_patterns(sheet, puzzle)? else { return Ok(None) };
    if is_solved {
        return Ok(Some(*puzzle));
    }
    for fuller in orbits.iter().map(|orbit| with_givens(puzzle, orbit, solution)) {
        if fuller != *puzzle && has_difficulty(&Rules::CLASSIC, sheet, &fuller, Difficulty::Fish)? {
            return Ok(Some(fuller));
        }
    }
    Ok(None)
}

impl Demand {
    /// Returns true if a difficulty or a range of scores is requested.
    pub fn is_graded(&self) -> bool {
        self.difficulty.is_some() || self.scores.is_some()
    }

    /// Generates a puzzle that has these properties. The errors are those of [`Rules::generate`].
    #[inline(never)]
    pub fn generate(&self, rules: &Rules, seed: u64, options: &Options) -> Result<Grid, Error> {
        let mut sheet = self.is_graded().then(|| Sheet::new(rules)).transpose()?;
        let random = &mut Random::new(seed);
        let meter = &mut Meter::new(options);
        let requirement = match rules.is_classic() {
            true => Requirement::Unique,
            false => Requirement::for_new_puzzle(rules, self.difficulty),
        };
        let has_rare_puzzles = rules.is_classic() || matches!(rules.side(), 5 | 6);
        let attempts = if has_rare_puzzles { ATTEMPTS_FOR_RARE_PUZZLES } else { ATTEMPTS };
        // Stopping at many givens nearly always leaves an easy puzzle. If a difficulty or score is
        // requested, first remove as many givens as possible. `restore_givens` then puts some back.
        let fewest_givens = self.givens.filter(|_| !self.is_graded()).unwrap_or(0);
        for _ in 0..options.budget.unwrap_or(attempts) {
            let mut draft = Draft::full(rules, random, meter)?;
            let solution = draft.puzzle;
            let mut orbits = self.symmetry.orbits(rules.side())?;
            random.shuffle(&mut orbits);
            draft.thin_out(&orbits, requirement, fewest_givens, meter)?;
            let Some(sheet) = &mut sheet else { return Ok(draft.puzzle) };
            match self.difficulty {
                Some(Difficulty::Fish) if rules.is_classic() => {
                    let Some(puzzle) = make_fish_puzzle(sheet, &draft.puzzle, &orbits, &solution)?
                    else {
                        continue;
                    };
                    draft = Draft::of(rules, &puzzle)?;
                    orbits.retain(|orbit| puzzle.cells()[usize::from(orbit[0])] != 0);
                    draft.thin_out(
                        &orbits,
                        Requirement::NoHarderThan(Difficulty::Fish),
                        0,
                        meter,
                    )?;
                }
                // In a large grid, givens were removed only while techniques up to fish could solve
                // the puzzle. Removing one more orbit makes it need search.
                Some(Difficulty::Search) if requirement != Requirement::Unique => {
                    draft.blank_one_more(&orbits, meter)?
                }
                _ => {}
            }
            let is_as_hard = &mut |puzzle: &Grid| {
                self.is_as_hard_as_asked(rules, sheet, [puzzle, &solution], meter)
            };
            if self.restore_givens(&mut draft.puzzle, &solution, random, is_as_hard)? {
                return Ok(draft.puzzle);
            }
        }
        Err(Error::BudgetSpent)
    }

    /// Returns true if `puzzle` has the requested difficulty and a score in the requested range.
    fn is_as_hard_as_asked(
        &self,
        rules: &Rules,
        sheet: &mut Sheet,
        [puzzle, solution]: [&Grid; 2],
        meter: &Meter,
    ) -> Result<bool, Error> {
        if let Some(wanted) = self.difficulty
            && !has_difficulty(rules, sheet, puzzle, wanted)?
        {
            return Ok(false);
        }
        let Some([low, high]) = self.scores else { return Ok(true) };
        Ok((low..=high).contains(&score_up_to(sheet, [puzzle, solution], high, meter)?))
    }

    /// Puts digits of `solution` back into `puzzle`, to reach the requested number of givens or a
    /// very low score. Once the puzzle has the requested difficulty and score, a digit that would
    /// change that is skipped. Returns true if the puzzle meets the whole demand in the end.
    #[inline(never)]
    fn restore_givens(
        &self,
        puzzle: &mut Grid,
        solution: &Grid,
        random: &mut Random,
        is_as_hard_as_asked: &mut dyn FnMut(&Grid) -> Result<bool, Error>,
    ) -> Result<bool, Error> {
        let mut is_met = is_as_hard_as_asked(puzzle)?;
        let needs_givens = self.scores.is_some_and(|[_, high]| high < USUAL_LEAST_SCORE);
        if !is_met && !needs_givens {
            return Ok(false);
        }
        let is_done = |puzzle: &Grid, is_met: bool| {
            self.givens.map_or(is_met, |givens| puzzle.given_count() >= givens)
        };
        let mut orbits = self.symmetry.orbits(puzzle.side())?;
        random.shuffle(&mut orbits);
        for orbit in &orbits {
            if is_done(puzzle, is_met) {
                break;
            }
            let fuller = with_givens(puzzle, orbit, solution);
            if fuller == *puzzle {
                continue;
            }
            let is_still_met = is_as_hard_as_asked(&fuller)?;
            if is_still_met || !is_met {
                (*puzzle, is_met) = (fuller, is_still_met);
            }
        }
        Ok(is_met && is_done(puzzle, is_met))
    }
}
