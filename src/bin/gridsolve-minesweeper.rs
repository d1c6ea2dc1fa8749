//! The Minesweeper program.

use gridsolve::cli::{self, Problem};

fn main() -> std::process::ExitCode {
    cli::main(Problem::Minesweeper)
}
