//! The three programs: arguments in, exit status out. Not part of the public API.

mod arguments;
mod files;
mod generate;
mod manual;
mod protocol;
mod request;
mod stress;
mod terminal;

pub use crate::problems::Problem;

use crate::Error;
use crate::stream::{Cause, Diagnostic, Failure, Position, Sink};
use files::{Input, Output, name_of};
use protocol::JUDGE_FAILED;
use request::{Action, Request};
use std::io;
use std::path::Path;
use std::process::ExitCode;
use terminal::Terminal;

/// Runs a program with the arguments of this process.
pub fn main(problem: Problem) -> ExitCode {
    let parsed = arguments::parse(problem);
    let request = parsed.as_ref().map(|matches| Request::new(problem, matches));
    let is_stress =
        request.as_ref().is_ok_and(|request| matches!(request.action(), Action::Stress));
    let terminal = &match problem == Problem::Sudoku || is_stress {
        true => Terminal::with_progress(),
        false => Terminal::default(),
    };
    let result = match &request {
        Ok(request) => serve(request, terminal),
        Err(usage) if usage.use_stderr() => {
            terminal.say(usage.render());
            // To a judge, a checker's 2 would blame the contestant.
            let mut words = std::env::args_os().take_while(|word| word != "stress");
            let is_check = words.any(|word| word == "check");
            return ExitCode::from(if is_check { JUDGE_FAILED } else { 2 });
        }
        Err(help) => print(help.render().to_string().as_bytes(), terminal),
    };
    let complain = |(path, failure): Blamed| {
        let line = complaint(problem, path, &failure);
        terminal.say(format_args!("{line}\n"));
        (failure, line)
    };
    let result = match result {
        Err((_, failure)) if failure.cause == Cause::Write(io::ErrorKind::BrokenPipe) => Ok(0),
        result => result.map_err(complain),
    };
    ExitCode::from(match (request.ok().and_then(|request| request.protocol()), result) {
        (Some(protocol), result) => {
            let fault = result.as_ref().err().map(|(failure, line)| (failure, line.as_str()));
            let status = protocol.deliver(fault);
            status.map_err(|failure| complain((None, failure))).unwrap_or(JUDGE_FAILED)
        }
        (None, Ok(status)) => status,
        (None, Err((failure, _))) => match failure.cause {
            _ if is_stress => 2,
            Cause::InvalidInput => 3,
            Cause::Read | Cause::Write(_) | Cause::Solver(Error::NoMemory) => 1,
            _ => 2,
        },
    })
}

/// A failure, and the file that it is about. `None` is standard input.
type Blamed<'a> = (Option<&'a Path>, Failure);

/// Returns the exit status.
fn serve<'a>(request: &Request<'a>, terminal: &Terminal) -> Result<u8, Blamed<'a>> {
    let (problem, common) = (request.problem, request.common());
    let about = |path| move |failure| (path, failure);
    let open = |path| Input::open(path, terminal).map_err(about(path));
    match request.action() {
        Action::Run(path) => {
            let job = problem.job(|| Ok(request.sudoku_run(terminal)));
            let warn = &mut |warning: &Diagnostic| {
                let place = place(&name_of(path), warning.position);
                terminal.say(format_args!("{place}: warning: {}\n", &*warning.message))
            };
            let input = &mut open(path)?;
            let output = &mut Output::standard(terminal).map_err(about(None))?;
            job.and_then(|job| job.run(common, input, output, warn)).map_err(about(path))
        }
        Action::Generate => generate::generate(request, terminal).map_err(about(None)),
        Action::Stress => {
            let has_passed = request.stress(terminal).and_then(|stress| stress.run(terminal));
            return has_passed.map(|has_passed| u8::from(!has_passed)).map_err(about(None));
        }
        Action::Validate(path) => {
            let (job, input) = (problem.job(|| Ok(request.sudoku_validate())), &mut open(path)?);
            job.and_then(|job| job.validate(common, input)).map_err(about(path))
        }
        Action::Check { input, output, answer } => {
            let (mut test, mut judged) = (open(input)?, open(output)?);
            let mut reference = answer.map(|_| open(answer)).transpose()?;
            let checked = problem.job(|| Ok(request.sudoku_check())).and_then(|job| {
                let reference = reference.as_mut().map(|file| file as _);
                job.check(common, request.whitespace()?, &mut test, &mut judged, reference)
            });
            checked.map_err(|failure| match failure.cause {
                Cause::WrongAnswer | Cause::Presentation => (output, failure),
                Cause::InvalidAnswer => (answer, failure),
                Cause::Read if judged.has_failed => (output, failure),
                Cause::Read if !test.has_failed => (answer, failure),
                _ => (input, failure),
            })
        }
        Action::Manual(shell) => return print(&manual::manual(problem, shell), terminal),
        Action::Reserved(word) => {
            let hint = format!("for a file of that name, write ./{word}");
            let message = format!("'{word}' is a subcommand of gridsolve-sudoku only; {hint}");
            Err((None, Failure::usage(message)))
        }
    }
    .map(|()| 0)
}

fn print(text: &[u8], terminal: &Terminal) -> Result<u8, Blamed<'static>> {
    let printed = Output::standard(terminal).and_then(|mut output| output.write(text));
    printed.map(|()| 0).map_err(|failure| (None, failure))
}

fn place(subject: &str, Position { line, column }: Position) -> String {
    if line > 0 { format!("{subject}:{line}:{column}") } else { subject.into() }
}

fn complaint(problem: Problem, path: Option<&Path>, failure: &Failure) -> String {
    let label = match failure.cause {
        Cause::WrongAnswer => "wrong answer: ",
        Cause::Presentation => "presentation error: ",
        Cause::InvalidAnswer => "the answer file is wrong: ",
        _ => "",
    };
    let is_about_file = failure.cause == Cause::Read || failure.position().line > 0;
    let subject =
        if is_about_file { name_of(path) } else { arguments::program_name(problem).into() };
    format!("{}: {label}{}", place(&subject, failure.position()), failure.message())
}
