//! The Minesweeper program. All of its code is in the library's `cli` module.

use gridsolve::cli;

fn main() -> std::process::ExitCode {
    cli::main::<cli::Minesweeper>()
}
