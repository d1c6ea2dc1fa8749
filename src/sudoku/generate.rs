//! Making puzzles. Minimal ones are quick to make, so a rating or a score is met by making many
//! and throwing most away.
//!
//! Every choice comes from the seed and from facts about the puzzle (is it unique, how hard is
//! it), never from the order in which an engine searches. So tuning an engine changes no puzzle.

use super::draft::{Draft, Requirement};
use super::options::{Meter, Options};
use super::symmetry::Orbit;
use super::techniques::{Difficulty, Score, Sheet, has_difficulty, score_up_to, try_patterns};
use super::{Grid, Rules, Symmetry};
use crate::Error;
use crate::random::{Random, mix_seed};

/// How many grids are tried when the caller sets no budget. Some requests, such as a 4×4 puzzle that
/// needs a fish, can never be met.
const ATTEMPTS: u64 = 5000;

/// The rarest scores at 9×9, and a fish at 6×6, come once in some ten thousand grids.
const ATTEMPTS_FOR_RARITIES: u64 = 100_000;

/// Few minimal puzzles score less, so a lower score is reached by giving digits back.
const USUAL_LEAST_SCORE: Score = Score(15);

impl Rules<'_> {
    /// A puzzle with exactly one solution. The same arguments give the same puzzle on every CPU and
    /// in later releases.
    ///
    /// Without a `difficulty` it is minimal: no given (with a symmetry, no set of matching givens)
    /// can go. Past 16×16 it keeps the givens that singles need to solve it.
    ///
    /// With a `difficulty` it has exactly that rating, and no given can go without making it harder
    /// or ambiguous. Past 16×16, a puzzle that needs search is only just too hard for a fish. Each
    /// difficulty has a solution grid of its own.
    ///
    /// # Errors
    /// [`Error::NoSolution`] if no grid obeys the rules. [`Error::BudgetSpent`] when the budget or,
    /// without one, 5,000 grids (100,000 at 5×5, 6×6 and plain 9×9) gave no such puzzle.
    /// [`Error::Cancelled`], [`Error::NoMemory`].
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

    /// A random grid without blanks.
    pub(crate) fn full_grid(&self, random: &mut Random, options: &Options) -> Result<Grid, Error> {
        Draft::full(self, random, &mut Meter::new(options)).map(|draft| draft.puzzle)
    }
}

/// What is asked of a new puzzle, besides exactly one solution. By default it is minimal.
#[derive(Clone, Copy, Default)]
pub(crate) struct Demand {
    pub symmetry: Symmetry,
    pub difficulty: Option<Difficulty>,
    /// The lowest and the highest. Only for the classic rules.
    pub scores: Option<[Score; 2]>,
    /// So many, or as few more as the puzzle needs.
    pub givens: Option<usize>,
}

fn with_givens(puzzle: &Grid, orbit: &Orbit, solution: &Grid) -> Grid {
    let mut fuller = *puzzle;
    orbit.iter().for_each(|&cell| fuller.set(cell.into(), solution.cells()[usize::from(cell)]));
    fuller
}

/// Few minimal 9×9 puzzles need a fish and nothing harder. Far more get stuck after one, and another
/// given often mends that.
fn as_fish(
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
    /// Whether it says how hard the puzzle is to be.
    pub fn is_graded(&self) -> bool {
        self.difficulty.is_some() || self.scores.is_some()
    }

    #[inline(never)]
    pub fn generate(&self, rules: &Rules, seed: u64, options: &Options) -> Result<Grid, Error> {
        let mut sheet = self.is_graded().then(|| Sheet::new(rules)).transpose()?;
        let (random, meter) = (&mut Random::new(seed), &mut Meter::new(options));
        let requirement = match rules.is_classic() {
            true => Requirement::Unique,
            false => Requirement::for_new_puzzle(rules, self.difficulty),
        };
        let has_rarities = rules.is_classic() || matches!(rules.side(), 5 | 6);
        let attempts = if has_rarities { ATTEMPTS_FOR_RARITIES } else { ATTEMPTS };
        // A puzzle with many givens is nearly always easy, so a hard one gets them back afterwards.
        let fewest_givens = self.givens.filter(|_| !self.is_graded()).unwrap_or(0);
        for _ in 0..options.budget.unwrap_or(attempts) {
            let mut draft = Draft::full(rules, random, meter)?;
            let (solution, mut orbits) = (draft.puzzle, self.symmetry.orbits(rules.side())?);
            random.shuffle(&mut orbits);
            draft.thin_out(&orbits, requirement, fewest_givens, meter)?;
            let Some(sheet) = &mut sheet else { return Ok(draft.puzzle) };
            match self.difficulty {
                Some(Difficulty::Fish) if rules.is_classic() => {
                    let Some(puzzle) = as_fish(sheet, &draft.puzzle, &orbits, &solution)? else {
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
                Some(Difficulty::Search) if requirement != Requirement::Unique => {
                    draft.blank_one_more(&orbits, meter)?
                }
                _ => {}
            }
            let is_as_hard = &mut |puzzle: &Grid| {
                self.is_as_hard_as_asked(rules, sheet, [puzzle, &solution], meter)
            };
            if self.fill_up(&mut draft.puzzle, &solution, random, is_as_hard)? {
                return Ok(draft.puzzle);
            }
        }
        Err(Error::BudgetSpent)
    }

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

    /// Gives back digits of the `solution`, as far as the puzzle stays as hard as it should be.
    /// Returns whether it then meets the demand.
    #[inline(never)]
    fn fill_up(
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
