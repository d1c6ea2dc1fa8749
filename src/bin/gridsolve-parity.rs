//! The Parity program.

use gridsolve::cli::{self, Problem};

fn main() -> std::process::ExitCode {
    cli::main(Problem::Parity)
}
