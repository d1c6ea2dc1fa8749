//! The three programs: arguments in, exit status out. Not part of the public API.

mod arguments;
mod files;
mod manual;
mod request;
mod terminal;

pub use crate::problems::Problem;

use crate::Error;
use crate::stream::message::printable;
use crate::stream::{Cause, Diagnostic, Failure, Position, Sink};
use files::{Input, Output};
use request::{Action, Request};
use std::io;
use std::path::Path;
use std::process::ExitCode;
use terminal::Terminal;

/// Runs a program with the arguments of this process.
pub fn main(problem: Problem) -> ExitCode {
    // Building the parser would be much of a drop-in run on a small input.
    let parsed = match std::env::args_os().nth(1) {
        None => Ok(clap::ArgMatches::default()),
        Some(_) => arguments::command(problem).try_get_matches(),
    };
    let terminal = &match problem {
        Problem::Sudoku => Terminal::with_progress(),
        _ => Terminal::default(),
    };
    // To a judge, a checker's 1 or 2 would blame the contestant.
    let is_check = match &parsed {
        Ok(matches) => matches.subcommand_name() == Some("check"),
        Err(_) => std::env::args_os().any(|word| word == "check"),
    };
    let result = match &parsed {
        Ok(matches) => serve(Request::new(problem, matches), terminal),
        Err(usage) if usage.use_stderr() => {
            terminal.say(usage.render());
            return ExitCode::from(if is_check { 3 } else { 2 });
        }
        Err(help) => print(help.render().to_string().as_bytes(), terminal),
    };
    let Err((path, failure)) = result else { return ExitCode::SUCCESS };
    if failure.cause == Cause::Write(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let label = match failure.cause {
        Cause::WrongAnswer => "wrong answer: ",
        Cause::Presentation => "presentation error: ",
        Cause::InvalidAnswer => "the answer file is wrong: ",
        _ => "",
    };
    let is_about_file = failure.cause == Cause::Read || failure.position().line > 0;
    let subject =
        if is_about_file { name_of(path) } else { arguments::program_name(problem).into() };
    complain(terminal, &subject, failure.position(), label, failure.message());
    ExitCode::from(match failure.cause {
        Cause::WrongAnswer => 1,
        Cause::Presentation => 2,
        Cause::InvalidInput => 3,
        _ if is_check => 3,
        Cause::Read | Cause::Write(_) | Cause::Solver(Error::NoMemory) => 1,
        _ => 2,
    })
}

/// A failure, and the file that it is about. `None` is standard input.
type Blamed<'a> = (Option<&'a Path>, Failure);

fn serve<'a>(request: Request<'a>, terminal: &Terminal) -> Result<(), Blamed<'a>> {
    let (problem, common) = (request.problem, request.common());
    let about = |path| move |failure| (path, failure);
    let open = |path| Input::open(path, terminal).map_err(about(path));
    let output = || Output::standard(terminal).map_err(about(None));
    match request.action() {
        Action::Run(path) => {
            let job = problem.job(|| Ok(request.sudoku_run(terminal.puzzles_done())));
            let warn = &mut |warning: &Diagnostic| {
                complain(terminal, &name_of(path), warning.position, "warning: ", &warning.message)
            };
            let (input, output) = (&mut open(path)?, &mut output()?);
            job.and_then(|job| job.run(common, input, output, warn)).map_err(about(path))
        }
        Action::Generate => {
            let (job, output) = (problem.job(|| Ok(request.sudoku_generate())), &mut output()?);
            job.and_then(|job| job.generate(common, &request.recipe(), output)).map_err(about(None))
        }
        Action::Validate(path) => {
            let (job, input) = (problem.job(|| Ok(request.sudoku_validate())), &mut open(path)?);
            job.and_then(|job| job.validate(common, input)).map_err(about(path))
        }
        Action::Check { input, output, answer } => {
            let (mut test, mut judged) = (open(input)?, open(output)?);
            let mut reference = answer.map(|_| open(answer)).transpose()?;
            let checked = problem.job(|| Ok(request.sudoku_check())).and_then(|job| {
                job.check(common, &mut test, &mut judged, reference.as_mut().map(|file| file as _))
            });
            checked.map_err(|failure| match failure.cause {
                Cause::WrongAnswer | Cause::Presentation => (output, failure),
                Cause::InvalidAnswer => (answer, failure),
                Cause::Read if judged.has_failed => (output, failure),
                Cause::Read if !test.has_failed => (answer, failure),
                _ => (input, failure),
            })
        }
        Action::Manual(shell) => print(&manual::manual(problem, shell), terminal),
        Action::Reserved(word) => {
            let message = format!(
                "'{word}' is a subcommand of gridsolve-sudoku only; for a file of that name, write ./{word}"
            );
            Err((None, Failure::usage(message)))
        }
    }
}

fn print(text: &[u8], terminal: &Terminal) -> Result<(), Blamed<'static>> {
    let printed = Output::standard(terminal).and_then(|mut output| output.write(text));
    printed.map_err(|failure| (None, failure))
}

fn name_of(path: Option<&Path>) -> String {
    path.map_or("<stdin>".into(), |path| printable(&path.to_string_lossy()).to_string())
}

fn complain(terminal: &Terminal, subject: &str, position: Position, label: &str, message: &str) {
    let Position { line, column } = position;
    let place = if line > 0 { format!(":{line}:{column}") } else { String::new() };
    terminal.say(format_args!("{subject}{place}: {label}{message}\n"));
}
