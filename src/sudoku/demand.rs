//! Puzzles made to order: of a rating or a score, and perhaps with a number of givens as well.
//!
//! Minimal puzzles are quick to make, so most are made only to be looked at and thrown away.

use super::draft::{Bar, Draft, Orbit};
use super::generate::DEFAULT_ATTEMPTS;
use super::options::{Meter, Options};
use super::techniques::{Difficulty, Score, assess_up_to, has_difficulty, try_patterns};
use super::{Rules, Square, Symmetry};
use crate::Error;
use crate::random::Random;

/// The rarest scores of a minimal 9×9 puzzle come once in some ten thousand.
const ATTEMPTS_AT_9X9: u64 = 100_000;

/// Few minimal puzzles score less.
const USUAL_LEAST: Score = Score(15);

#[derive(Clone, Copy)]
pub(crate) struct Demand {
    pub symmetry: Symmetry,
    pub difficulty: Option<Difficulty>,
    /// The lowest and the highest. Only for the classic rules.
    pub scores: Option<[Score; 2]>,
    pub givens: Option<usize>,
}

fn with_givens(puzzle: &Square, orbit: &Orbit, solution: &Square) -> Square {
    let mut fuller = *puzzle;
    orbit.iter().for_each(|&cell| fuller.set(cell.into(), solution.cells()[usize::from(cell)]));
    fuller
}

/// Few minimal puzzles need a fish and nothing harder. Far more get stuck after one, and another
/// given often mends that.
fn as_fish(puzzle: &Square, orbits: &[Orbit], solution: &Square) -> Option<Square> {
    let (is_solved, Some(Difficulty::Fish)) = try_patterns(&puzzle.to_grid()) else { return None };
    let mut fuller = orbits.iter().map(|orbit| with_givens(puzzle, orbit, solution));
    let will_do =
        |other: &Square| other != puzzle && has_difficulty(&other.to_grid(), Difficulty::Fish);
    if is_solved { Some(*puzzle) } else { fuller.find(will_do) }
}

impl Demand {
    fn is_met_by(&self, puzzle: &Square, meter: &Meter) -> Result<bool, Error> {
        let puzzle = &puzzle.to_grid();
        if self.difficulty.is_some_and(|wanted| !has_difficulty(puzzle, wanted)) {
            return Ok(false);
        }
        let Some([low, high]) = self.scores else { return Ok(true) };
        Ok((low..=high).contains(&assess_up_to(puzzle, high, meter)?.score))
    }

    /// Gives back digits of the `solution`, as far as the puzzle stays as hard as it should be.
    #[inline(never)]
    fn fill_up(
        &self,
        puzzle: &mut Square,
        solution: &Square,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<bool, Error> {
        let mut is_met = self.is_met_by(puzzle, meter)?;
        let needs_givens = self.scores.is_some_and(|[_, high]| high < USUAL_LEAST);
        if !is_met && !needs_givens {
            return Ok(false);
        }
        let is_done = |puzzle: &Square, is_met: bool| match self.givens {
            Some(givens) => puzzle.cells().iter().filter(|&&digit| digit != 0).count() >= givens,
            None => is_met,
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
            let is_still_met = self.is_met_by(&fuller, meter)?;
            if is_still_met || !is_met {
                (*puzzle, is_met) = (fuller, is_still_met);
            }
        }
        Ok(is_met && is_done(puzzle, is_met))
    }

    /// For the rules of a [`Grid`](super::Grid).
    #[inline(never)]
    pub fn generate(&self, rules: &Rules, seed: u64, options: &Options) -> Result<Square, Error> {
        let (random, meter) = (&mut Random::new(seed), &mut Meter::new(options));
        let (attempts, bar) = match rules.is_classic() {
            true => (ATTEMPTS_AT_9X9, Bar::Unique),
            false => (DEFAULT_ATTEMPTS, Bar::for_new_puzzle(rules, self.difficulty)),
        };
        for _ in 0..options.budget.unwrap_or(attempts) {
            let mut draft = Draft::full(rules, random, meter)?;
            let (solution, mut orbits) = (draft.puzzle, self.symmetry.orbits(rules.side())?);
            random.shuffle(&mut orbits);
            draft.thin_out(&orbits, bar, meter)?;
            if rules.is_classic() && self.difficulty == Some(Difficulty::Fish) {
                let Some(puzzle) = as_fish(&draft.puzzle, &orbits, &solution) else { continue };
                draft = Draft::of(rules, &puzzle)?;
                orbits.retain(|orbit| puzzle.cells()[usize::from(orbit[0])] != 0);
                draft.thin_out(&orbits, Bar::NoHarderThan(Difficulty::Fish), meter)?;
            }
            if self.fill_up(&mut draft.puzzle, &solution, random, meter)? {
                return Ok(draft.puzzle);
            }
        }
        Err(Error::BudgetSpent)
    }
}
