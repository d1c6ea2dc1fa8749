//! The three programs, from their arguments to their exit status. This is not part of the public API.
//!
//! `arguments` parses the command line. `answer`, `generate` and `stress` run the kit's jobs on a
//! problem, and `complaint` reports the result.

mod answer;
mod arguments;
mod complaint;
mod files;
mod generate;
mod manual;
mod program;
mod protocol;
mod staging;
mod stress;
mod terminal;
mod unbuffered;

pub use program::{Minesweeper, Parity, Program, Sudoku};

use crate::stream::Sink;
use arguments::{Action, Arguments, Unparsed};
use clap::CommandFactory;
use complaint::{BAD_USAGE, Blamed, Complainer};
use files::Output;
use protocol::{JUDGE_FAILED, TestlibVerdict};
use std::process::ExitCode;
use terminal::Terminal;

/// Runs a program with the arguments of this process.
pub fn main<P: Program>() -> ExitCode {
    let parsed = Arguments::<P>::from_words(std::env::args_os().collect());
    let is_stress = matches!(parsed, Ok(Arguments { action: Some(Action::Stress(_)), .. }));
    let terminal = &match P::SHOWS_PROGRESS || is_stress {
        true => Terminal::with_progress(),
        false => Terminal::default(),
    };
    let complainer = &Complainer { program: P::NAME, terminal };
    ExitCode::from(match &parsed {
        Ok(arguments) => serve(arguments, complainer),
        // A contest system would take a checker's status 2 for the contestant's presentation error.
        Err(Unparsed { error, is_for_check: true }) if error.use_stderr() => {
            terminal.say(format_args!("{} {}", TestlibVerdict::FAIL.first_words, error.render()));
            JUDGE_FAILED
        }
        Err(Unparsed { error, .. }) if error.use_stderr() => {
            terminal.say(error.render());
            BAD_USAGE
        }
        Err(Unparsed { error: help, .. }) => {
            complainer.conclude(print(help.render().to_string().as_bytes(), terminal), None)
        }
    })
}

/// Does what the arguments ask for, and returns the exit status.
fn serve<P: Program>(arguments: &Arguments<P>, complainer: &Complainer) -> u8 {
    let terminal = complainer.terminal;
    let (result, protocol) = match (&arguments.action, arguments.manual) {
        (None, Some(kind)) => {
            (print(&manual::manual(Arguments::<P>::command(), kind), terminal), None)
        }
        (None, None) if arguments.describe_judge => {
            (answer::describe_judge(arguments.solve.invocation().setup, P::PROBLEM, terminal), None)
        }
        (None, None) => {
            let run = arguments.solve.invocation().run(|flags| flags.settings(terminal));
            (answer::run(Ok(run), terminal), None)
        }
        (Some(Action::Study(study)), _) => {
            (study.0.iter().try_for_each(|study| answer::run(study.run(terminal), terminal)), None)
        }
        (Some(Action::Generate(flags)), _) => (
            generate::generate(&flags.invocation(), terminal).map_err(|failure| (None, failure)),
            None,
        ),
        (Some(Action::Validate(flags)), _) => {
            (answer::validate(&flags.invocation(), terminal), flags.shared.protocol())
        }
        (Some(Action::Check(flags)), _) => {
            (answer::check(&flags.invocation(), terminal), Some(flags.shared.protocol()))
        }
        (Some(Action::Stress(flags)), _) => return stress::stress(&flags.invocation(), complainer),
    };
    complainer.conclude(result, protocol)
}

fn print(text: &[u8], terminal: &Terminal) -> Result<(), Blamed<'static>> {
    let printed = Output::standard(terminal).and_then(|mut output| output.write(text));
    printed.map_err(|failure| (None, failure))
}
