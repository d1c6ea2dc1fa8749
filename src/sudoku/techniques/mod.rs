//! Solving as a person does, to rate a puzzle and to explain it.

mod all;
mod patterns;
mod step;
#[cfg(test)]
mod tests;
mod wording;

pub(crate) use all::assess;
pub(super) use all::assess_up_to;
pub use all::{explain_fully, hint, score};
pub use step::{Difficulty, Mark, Role, Score, Step, Technique};

use super::grid::{Grid, MAX_CELLS};
use super::nine::NineBoard;
use super::options::{Meter, Options};
use super::sets::{digit_of, set_of};
use super::unique_solution;
use crate::Error;
use std::ops::ControlFlow;

/// Pencil marks. Units are numbered as in [`Grid::units_of`].
struct Sheet {
    grid: Grid,
    /// The candidates of each blank cell, and none for a filled one.
    marks: [u16; MAX_CELLS],
    units: [[u8; 16]; 48],
}

impl Sheet {
    /// The givens of `puzzle` must not clash.
    fn new(puzzle: &Grid) -> Self {
        let mut sheet = Self { grid: *puzzle, marks: [0; MAX_CELLS], units: [[0; 16]; 48] };
        let mut filled = [0; 48];
        for cell in 0..puzzle.cells().len() {
            sheet.marks[cell] = puzzle.all_digits();
            for unit in puzzle.units_of(cell) {
                sheet.units[unit][filled[unit]] = cell as u8;
                filled[unit] += 1;
            }
        }
        for (cell, &digit) in puzzle.cells().iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            sheet.place(cell, digit);
        }
        sheet
    }

    /// A 9×9 position that has a solution. A cell with one candidate counts as filled.
    fn with_marks(marks: &[u16; 81]) -> Self {
        let digits =
            marks.map(|digits| if digits.is_power_of_two() { digit_of(digits) } else { 0 });
        let mut sheet = Self::new(&Grid::from_digits(3, digits));
        sheet.marks.iter_mut().zip(marks).for_each(|(own, marks)| *own &= marks);
        sheet
    }

    fn cells_of(&self, unit: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        self.units[unit].into_iter().take(self.grid.side()).map(usize::from)
    }

    fn place(&mut self, cell: usize, digit: u8) {
        self.grid.set(cell, digit);
        self.marks[cell] = 0;
        for unit in self.grid.units_of(cell) {
            self.cells_of(unit).for_each(|peer| self.marks[peer] &= !set_of(digit));
        }
    }

    fn apply(&mut self, step: &Step) {
        match step.placement() {
            Some((cell, digit)) => self.place(cell, digit),
            None => {
                self.marks.iter_mut().zip(step.removed()).for_each(|(marks, gone)| *marks &= !gone)
            }
        }
    }

    /// The blank cell with the fewest candidates.
    fn narrowest_blank(&self) -> Option<usize> {
        let blanks = (0..self.grid.cells().len()).filter(|&cell| self.grid.cells()[cell] == 0);
        blanks.min_by_key(|&cell| self.marks[cell].count_ones())
    }
}

/// The rating of a puzzle that has a solution, or `Search` if `ceiling` does not suffice.
pub(super) fn difficulty_up_to(puzzle: &Grid, ceiling: Difficulty) -> Difficulty {
    let mut sheet = Sheet::new(puzzle);
    let mut hardest = Difficulty::Singles;
    while let Some(step) = sheet.easiest_step(ceiling) {
        hardest = hardest.max(step.technique().difficulty());
        sheet.apply(&step);
    }
    if sheet.narrowest_blank().is_some() { Difficulty::Search } else { hardest }
}

/// Whether techniques up to fish solve a 9×9 puzzle, and the hardest that they use past locked
/// candidates. The engine applies exactly those before, and far sooner.
pub(super) fn try_patterns(puzzle: &Grid) -> (bool, Option<Difficulty>) {
    let (mut board, mut hardest) = (NineBoard::from_sets(puzzle.sets()), None);
    while board.settle() && !board.sets().all(u16::is_power_of_two) {
        let sheet = Sheet::with_marks(&board.to_sets());
        let Some(step) = sheet.subset().or_else(|| sheet.fish()) else { return (false, hardest) };
        hardest = hardest.max(Some(step.technique().difficulty()));
        board =
            NineBoard::from_sets(board.sets().zip(step.removed()).map(|(set, gone)| set & !gone));
    }
    (true, hardest)
}

/// Whether a puzzle with one solution has this rating.
pub(super) fn has_difficulty(puzzle: &Grid, wanted: Difficulty) -> bool {
    if puzzle.box_size() != 3 || wanted < Difficulty::Subsets {
        return difficulty_up_to(puzzle, wanted) == wanted;
    }
    match try_patterns(puzzle) {
        (true, hardest) => hardest == Some(wanted),
        (false, _) => wanted == Difficulty::Search,
    }
}

/// Solves step by step, always with the easiest technique that applies, and returns the hardest
/// that was needed. If `on_step` breaks it is not called again, and the rating is still complete.
///
/// # Errors
/// Those of [`Grid::solve`], and [`Error::SeveralSolutions`].
pub fn explain(
    puzzle: &Grid,
    options: &Options,
    mut on_step: impl FnMut(&Step) -> ControlFlow<()>,
) -> Result<Difficulty, Error> {
    let meter = &mut Meter::new(options);
    let solution = unique_solution(puzzle, meter)?;
    let mut sheet = Sheet::new(puzzle);
    let (mut hardest, mut listening) = (Difficulty::Singles, true);
    while let Some(step) = sheet.easiest_step(Difficulty::Fish).or_else(|| {
        let cell = sheet.narrowest_blank()?;
        Some(Step::place(puzzle, Technique::Search, cell, solution.cells()[cell], None))
    }) {
        hardest = hardest.max(step.technique().difficulty());
        meter.check_cancel()?;
        listening = listening && on_step(&step).is_continue();
        sheet.apply(&step);
    }
    Ok(hardest)
}

/// The hardest technique that a person needs for this puzzle.
///
/// # Errors
/// Those of [`explain`].
pub fn rate(puzzle: &Grid, options: &Options) -> Result<Difficulty, Error> {
    unique_solution(puzzle, &mut Meter::new(options))?;
    Ok(difficulty_up_to(puzzle, Difficulty::Fish))
}
