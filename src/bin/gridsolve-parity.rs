//! The Parity program.

use gridsolve::cli;

fn main() -> std::process::ExitCode {
    cli::main::<cli::Parity>()
}
