//! The three programs as types, so that one parser can give each its own flags.

use crate::problems::Problem;

/// One of the three programs.
pub trait Program: Default {
    /// What it solves.
    const PROBLEM: Problem;
    /// The name of its file.
    const NAME: &str;
    /// The first line of its help.
    const ABOUT: &str;
}

/// `gridsolve-minesweeper`.
#[derive(Default)]
pub struct Minesweeper;

/// `gridsolve-sudoku`.
#[derive(Default)]
pub struct Sudoku;

/// `gridsolve-parity`.
#[derive(Default)]
pub struct Parity;

impl Program for Minesweeper {
    const PROBLEM: Problem = Problem::Minesweeper;
    const NAME: &str = "gridsolve-minesweeper";
    const ABOUT: &str = "Count the mines around every cell of Minesweeper fields";
}

impl Program for Sudoku {
    const PROBLEM: Problem = Problem::Sudoku;
    const NAME: &str = "gridsolve-sudoku";
    const ABOUT: &str = "Solve Sudoku puzzles, in a judge's format or as a collection";
}

impl Program for Parity {
    const PROBLEM: Problem = Problem::Parity;
    const NAME: &str = "gridsolve-parity";
    const ABOUT: &str = "Check parity matrices, and name the bit that repairs one";
}
