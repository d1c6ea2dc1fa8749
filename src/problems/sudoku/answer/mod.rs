//! What is printed for a puzzle.

pub(super) mod queue;

use super::Puzzle;
use super::judges::{COLLECTION, Dialect};
use super::style::{Layout, Style};
use crate::Error;
use crate::problems::{GridFormat, Settings, Task};
use crate::stream::failure::Position;
use crate::stream::warnings::{Warning, Warnings};
use crate::stream::writer::Writer;
use crate::stream::{Cause, Failure, Result};
use crate::sudoku::{self, Grid, Options, Outcome};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::Ordering::Relaxed;

pub(super) struct Answers<'a, 'w> {
    pub writer: Writer<'a>,
    pub settings: &'a Settings<'a>,
    pub dialect: Dialect,
    /// Says whether to go on listing one puzzle's solutions.
    pub is_wanted: &'a dyn Fn() -> bool,
    warnings: &'a Warnings<'w>,
    answered: u64,
    has_written: bool,
}

pub(super) fn to_grid(puzzle: Puzzle) -> std::result::Result<Grid, Error> {
    match puzzle {
        Puzzle::Text(cells) => Grid::from_text(cells),
        Puzzle::Grid(grid) => Ok(*grid),
        Puzzle::Marks(_) => Err(Error::BadArgument),
    }
}

/// Says in words which two givens clash.
pub(super) fn describe_conflict(first: u8, second: u8, side: usize) -> String {
    let [first, second] = [first, second].map(|cell| {
        format!("row {}, column {}", usize::from(cell) / side + 1, usize::from(cell) % side + 1)
    });
    format!("the givens at {first} and at {second} clash")
}

impl<'a, 'w> Answers<'a, 'w> {
    pub fn new(writer: Writer<'a>, settings: &'a Settings<'a>, warnings: &'a Warnings<'w>) -> Self {
        Self {
            writer,
            settings,
            dialect: COLLECTION,
            is_wanted: &|| true,
            warnings,
            answered: 0,
            has_written: false,
        }
    }

    /// The limit and options of the search whose outcome [`Answers::write_solved`] takes.
    pub fn search(&self) -> (u64, Options<'a>) {
        let options = self.settings.search_options();
        match self.settings.task {
            Task::Count => (self.settings.limit.unwrap_or(u64::MAX), options),
            _ => (2, Options { smallest: !self.dialect.prints_every_solution, ..options }),
        }
    }

    pub fn solve(&self, puzzle: Puzzle) -> Result<Outcome<Grid>> {
        let (limit, options) = self.search();
        Ok(match puzzle {
            Puzzle::Marks(masks) => sudoku::solve_candidates(3, masks, limit, &options),
            _ => to_grid(puzzle)?.solve(limit, &options),
        })
    }

    pub fn answer(&mut self, puzzle: Puzzle, position: Position) -> Result<()> {
        if matches!(self.settings.task, Task::Solve | Task::Count) {
            let outcome = self.solve(puzzle)?;
            return self.write_solved(puzzle, position, &outcome);
        }
        self.count_puzzle();
        let grid = &to_grid(puzzle)?;
        match self.write_study(grid)? {
            Ok(()) => Ok(()),
            Err(Error::SeveralSolutions) => self.writer.put(b"several solutions\n"),
            Err(error) => {
                self.report(error, grid.side(), position, 0, true)?;
                self.writer.put(b"no solution\n")
            }
        }
    }

    #[inline]
    fn count_puzzle(&mut self) {
        self.answered += 1;
        self.settings.progress.inspect(|progress| progress.store(self.answered, Relaxed));
    }

    /// Starts a grid, or the line that stands for one.
    #[inline]
    fn start_block(&mut self, blank_line_between: bool) -> Result<()> {
        if std::mem::replace(&mut self.has_written, true) && blank_line_between {
            self.writer.put(b"\n")
        } else {
            Ok(())
        }
    }

    #[inline]
    fn start_grid(&mut self, format: Option<GridFormat>) -> Result<Style> {
        let style = self.dialect.style.in_format(format);
        self.start_block(style.blank_line_between)?;
        Ok(style)
    }

    fn write_grid(&mut self, grid: &Grid) -> Result<()> {
        self.start_grid(self.settings.format)?.write(&mut self.writer, grid)
    }

    /// The short way for the usual outcome, a count of one.
    #[inline]
    pub fn write_only_solution(&mut self, solution: &[u8; 81]) -> Result<()> {
        self.count_puzzle();
        if self.settings.task == Task::Count {
            return self.writer.put(b"1\n");
        }
        self.start_grid(self.settings.format)?.write_text(&mut self.writer, solution)
    }

    pub fn write_solved(
        &mut self,
        puzzle: Puzzle,
        position: Position,
        outcome: &Outcome<Grid>,
    ) -> Result<()> {
        self.count_puzzle();
        let is_count = self.settings.task == Task::Count;
        if let Err(error) = outcome.solution {
            let side = if let Puzzle::Grid(grid) = puzzle { grid.side() } else { 9 };
            self.report(
                error,
                side,
                position,
                outcome.count,
                is_count || self.dialect.no_solution.is_some(),
            )?;
        }
        match (&outcome.solution, self.dialect.no_solution) {
            _ if is_count => self.writer.put_field(outcome.count, b'\n'),
            (Ok(_), _) if outcome.count > 1 && self.dialect.prints_every_solution => {
                self.write_every_solution(&to_grid(puzzle)?, position)
            }
            (Ok(solution), _) => self.write_grid(solution),
            (Err(_), None) => Ok(()),
            (Err(_), Some(line)) => {
                self.start_grid(self.settings.format)?;
                self.writer.put(line.as_bytes()).and_then(|()| self.writer.put(b"\n"))
            }
        }
    }

    /// Warns of a puzzle without a solution, unless the output `shows_it`. Fails for a stopped search.
    fn report(
        &self,
        error: Error,
        side: usize,
        position: Position,
        found: u64,
        shows_it: bool,
    ) -> Result<()> {
        let number = self.answered;
        match error {
            Error::NoSolution if shows_it => {}
            Error::NoSolution => self
                .warnings
                .warn(Warning::NoSolution, position, || format!("puzzle {number} has no solution")),
            Error::Conflict(first, second) => {
                self.warnings.warn(Warning::Conflict, position, || {
                    format!(
                        "puzzle {number} has no solution: {}",
                        describe_conflict(first, second, side)
                    )
                })
            }
            _ => {
                return Err(Failure::new(
                    Cause::Solver(error),
                    position,
                    format!("puzzle {number}: {error}; solutions so far: {found}"),
                ));
            }
        }
        Ok(())
    }

    fn write_every_solution(&mut self, puzzle: &Grid, position: Position) -> Result<()> {
        let number = self.answered;
        self.warnings.warn(Warning::SeveralSolutions, position, || {
            format!("puzzle {number} has more than one solution; they are printed in order")
        });
        let (mut left, mut written) = (self.settings.limit.unwrap_or(u64::MAX), Ok(()));
        let outcome = puzzle.enumerate(&self.settings.search_options(), |solution| {
            (left, written) = (left - 1, self.write_grid(solution));
            if left > 0 && written.is_ok() && (self.is_wanted)() { Continue(()) } else { Break(()) }
        });
        written?;
        outcome
            .solution
            .map(drop)
            .or_else(|error| self.report(error, puzzle.side(), position, outcome.count, false))
    }

    /// The tasks other than solving and counting. The inner error is the puzzle's.
    fn write_study(&mut self, puzzle: &Grid) -> Result<std::result::Result<(), Error>> {
        let options = &self.settings.search_options();
        let format = self.settings.format.or(Some(GridFormat::Line));
        let mut written = Ok(());
        let studied = match self.settings.task {
            Task::Minimize => {
                let style = self.start_grid(format)?;
                let minimal = sudoku::minimize(puzzle, self.settings.symmetry, options);
                minimal.map(|minimal| written = style.write(&mut self.writer, &minimal))
            }
            Task::Candidates => {
                let style = self.start_grid(format)?;
                let masks = &mut [0; sudoku::grid::MAX_CELLS][..puzzle.cells().len()];
                puzzle.candidates(masks).map(|()| {
                    written = write_candidates(&mut self.writer, style, masks, puzzle.side())
                })
            }
            Task::Explain => {
                self.start_block(true)?;
                let rating = sudoku::explain(puzzle, options, |step| {
                    written = self.writer.put(format!("{step}\n").as_bytes());
                    if written.is_ok() { Continue(()) } else { Break(()) }
                });
                written.clone()?;
                rating.map(|rating| {
                    written = self.writer.put(format!("rating: {}\n", rating.name()).as_bytes())
                })
            }
            _ => sudoku::rate(puzzle, options)
                .map(|rating| written = self.writer.put(format!("{}\n", rating.name()).as_bytes())),
        };
        written.map(|()| studied)
    }
}

/// Each digit in its place or a `.`, for every cell: on one line, or a row a line.
fn write_candidates(writer: &mut Writer, style: Style, masks: &[u16], side: usize) -> Result<()> {
    let layout = if style.layout == Layout::OneLine { Layout::OneLine } else { Layout::Spaced };
    for (cell, mask) in masks.iter().enumerate() {
        for bit in 0..side as u8 {
            writer.put(&[if mask & 1 << bit != 0 { style.spell(bit + 1) } else { b'.' }])?;
        }
        writer.put(Style { layout, ..style }.after_cell(cell, side).as_bytes())?;
    }
    Ok(())
}
