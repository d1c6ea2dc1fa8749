//! The three programs as types. One generic parser then gives each program its own flags and help.

use crate::problems::{self, ProblemEntry};

/// One of the three programs.
pub trait Program: Default + 'static {
    /// The problem that the program solves.
    const PROBLEM: &'static ProblemEntry;
    /// The name of the executable.
    const NAME: &str;
    /// The first line of the help.
    const ABOUT: &str;
    /// The paragraph of the help that describes the input when no judge is named.
    const DEFAULT_INPUT: &str;
    /// The first examples in the help: what each is for, and its command.
    const EXAMPLES: &[(&str, &str)];
    /// A judge other than the default, for the examples that name one.
    const EXAMPLE_JUDGE: &str;
    /// Whether answering an input can take long enough to need a progress line.
    const SHOWS_PROGRESS: bool = false;
}

/// The program `gridsolve-minesweeper`.
#[derive(Default)]
pub struct Minesweeper;

/// The program `gridsolve-sudoku`.
#[derive(Default)]
pub struct Sudoku;

/// The program `gridsolve-parity`.
#[derive(Default)]
pub struct Parity;

impl Program for Minesweeper {
    const PROBLEM: &'static ProblemEntry = &problems::minesweeper::ENTRY;
    const NAME: &str = "gridsolve-minesweeper";
    const ABOUT: &str = "Count the mines around every cell of Minesweeper fields";
    const DEFAULT_INPUT: &str = "\
        By default, each field of the input starts with a line that gives its numbers of rows and\n\
        columns. The rows follow, with * for a mine and . for a safe cell. The line 0 0 ends the input.";
    const EXAMPLES: &[(&str, &str)] =
        &[("Answer one field of 2 rows and 3 columns", r"printf '2 3\n*..\n..*\n0 0\n' | PROGRAM")];
    const EXAMPLE_JUDGE: &str = "uva10189";
}

impl Program for Sudoku {
    const PROBLEM: &'static ProblemEntry = &problems::sudoku::ENTRY;
    const NAME: &str = "gridsolve-sudoku";
    const ABOUT: &str = "Solve Sudoku puzzles, in a judge's format or as a collection";
    const DEFAULT_INPUT: &str = "\
        By default, the input is the number of puzzles, and then 9 rows of 9 numbers for each puzzle,\n\
        with 0 for a blank. Every solution of each puzzle is printed. An input without that count is read\n\
        as a collection: one puzzle on each line with . or 0 for a blank, or grids, CSV or JSON.";
    const EXAMPLES: &[(&str, &str)] = &[
        ("Solve a 4×4 puzzle", "echo 1..4..1..1..4.2. | PROGRAM --format pretty"),
        ("Count the solutions of each puzzle in a collection", "PROGRAM --count puzzles.txt"),
    ];
    const EXAMPLE_JUDGE: &str = "poj2676";
    const SHOWS_PROGRESS: bool = true;
}

impl Program for Parity {
    const PROBLEM: &'static ProblemEntry = &problems::parity::ENTRY;
    const NAME: &str = "gridsolve-parity";
    const ABOUT: &str = "Check that every row and column of a bit matrix has an even sum, and \
        name the one bit that repairs it";
    const DEFAULT_INPUT: &str = "\
        By default, each matrix of the input starts with a line that gives its size n. Then come n rows\n\
        of n bits, 0 or 1, with spaces between them. The size 0 ends the input.";
    const EXAMPLES: &[(&str, &str)] =
        &[("Check one matrix of size 2", r"printf '2\n1 1\n0 1\n0\n' | PROGRAM")];
    const EXAMPLE_JUDGE: &str = "uva541";
}
