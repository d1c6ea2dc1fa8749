//! Defines [`Specification`], which holds the user's options for generated puzzles: their density,
//! difficulty, score and symmetry.

use crate::Error;
use crate::random::mix_seed;
use crate::sudoku::{Demand, Grid, Options, Rules, Symmetry};

pub(super) struct Specification<'a> {
    /// The difficulty, score and symmetry. `demand.givens` is not used here, because the number of
    /// givens depends on the size of each grid.
    demand: Demand,
    /// The percentage of the cells that should be givens.
    density: Option<usize>,
    /// The solver's options, such as its budget.
    pub options: Options<'a>,
}

impl<'a> Specification<'a> {
    pub fn new(demand: Demand, density: Option<usize>, options: Options<'a>) -> Self {
        Self { demand, density, options }
    }

    /// Returns true if the user asked for a difficulty or a score.
    pub fn is_graded(&self) -> bool {
        self.demand.is_graded()
    }

    /// Returns true if the user asked for no density, difficulty, score or symmetry.
    pub fn asks_nothing(&self) -> bool {
        self.density.is_none() && !self.is_graded() && self.demand.symmetry == Symmetry::None
    }

    /// Returns `seed` mixed with the options. The same seed then gives different solutions for
    /// different options, so that the easy and the hard chapters of a puzzle book do not share any.
    pub fn mixed_seed(&self, seed: u64) -> u64 {
        let choices = [
            self.density.map_or(0, |percent| percent as u64 + 1),
            self.demand.difficulty.map_or(0, |difficulty| difficulty as u64 + 1),
            self.demand.symmetry as u64,
        ];
        let scores = self.demand.scores.into_iter().flatten().map(|score| score.tenths().into());
        choices.into_iter().chain(scores).fold(seed, mix_seed)
    }

    /// Generates a puzzle that fits the options and has exactly one solution.
    pub fn puzzle(&self, rules: &Rules, seed: u64) -> Result<Grid, Error> {
        let givens = self.density.map(|percent| rules.cells() * percent / 100);
        Demand { givens, ..self.demand }.generate(rules, seed, &self.options)
    }
}
