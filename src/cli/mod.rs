//! The three programs: arguments in, exit status out. Not part of the public API.

mod arguments;
mod progress;

pub use crate::problems::Problem;

use crate::Error;
use crate::os::is_readable;
use crate::problems::Settings;
use crate::stream::{Cause, Failure, Position, Source};
use arguments::Request;
use progress::Progress;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

/// Runs a program with the arguments of this process.
pub fn main(problem: Problem) -> ExitCode {
    let matches = match arguments::parse(problem) {
        Ok(matches) => matches,
        Err(status) => return status,
    };
    let (request, settings) = arguments::interpret(problem, &matches);
    let progress = &Progress::default();
    let settings = &Settings { progress: Some(&progress.puzzles), ..settings };
    let result = progress
        .show_during(problem == Problem::Sudoku, || serve(problem, request, settings, progress));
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
    complain(&subject, failure.position(), label, failure.message());
    ExitCode::from(match (request, failure.cause) {
        (_, Cause::WrongAnswer) => 1,
        (_, Cause::Presentation) => 2,
        (Request::Check { .. }, _) | (_, Cause::InvalidInput) => 3,
        (_, Cause::Read | Cause::Write(_) | Cause::Solver(Error::NoMemory)) => 1,
        _ => 2,
    })
}

/// A failure, and the file that it is about. `None` is standard input.
type Blamed<'a> = (Option<&'a Path>, Failure);

fn serve<'a>(
    problem: Problem,
    request: Request<'a>,
    settings: &Settings,
    progress: &Progress,
) -> Result<(), Blamed<'a>> {
    let open = |path| Input::open(path, progress).map_err(|error| (path, Failure::read(error)));
    let output = || Output::new(progress).map_err(|error| (None, Failure::write(error)));
    match request {
        Request::Run(path) => {
            let mut warn = |warning: &crate::stream::Diagnostic| {
                progress.without_line(|| {
                    complain(&name_of(path), warning.position, "warning: ", &warning.message)
                });
            };
            problem
                .run(&mut open(path)?, &mut output()?, settings, &mut warn)
                .map_err(|failure| (path, failure))
        }
        Request::Generate => {
            problem.generate(&mut output()?, settings).map_err(|failure| (None, failure))
        }
        Request::Validate(path) => {
            problem.validate(&mut open(path)?, settings).map_err(|failure| (path, failure))
        }
        Request::Check { input, output, answer } => {
            let mut files =
                (open(input)?, open(output)?, answer.map(|_| open(answer)).transpose()?);
            let checked = problem.check(
                &mut files.0,
                &mut files.1,
                files.2.as_mut().map(|file| file as _),
                settings,
            );
            checked.map_err(|failure| match failure.cause {
                Cause::WrongAnswer | Cause::Presentation => (output, failure),
                Cause::InvalidAnswer => (answer, failure),
                Cause::Read if files.1.has_failed => (output, failure),
                Cause::Read if !files.0.has_failed => (answer, failure),
                _ => (input, failure),
            })
        }
        Request::Manual(kind) => output()?
            .write_all(&arguments::manual(problem, kind))
            .map_err(|error| (None, Failure::write(error))),
        Request::Reserved(word) => {
            let message = format!(
                "'{word}' is a subcommand of gridsolve-sudoku only; for a file of that name, write ./{word}"
            );
            Err((None, Failure::usage(message)))
        }
    }
}

fn name_of(path: Option<&Path>) -> String {
    path.map_or("<stdin>".into(), |path| path.display().to_string())
}

fn complain(subject: &str, position: Position, label: &str, message: &str) {
    let place = if position.line > 0 {
        format!(":{}:{}", position.line, position.column)
    } else {
        String::new()
    };
    // There is nowhere left to report that standard error failed.
    let _ = io::stderr().write_all(format!("{subject}{place}: {label}{message}\n").as_bytes());
}

/// A standard stream without Rust's buffer, which would hide what has arrived and split by lines.
#[cfg(not(windows))]
fn unbuffered(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn unbuffered(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

struct Input<'a> {
    file: File,
    is_regular: bool,
    has_failed: bool,
    progress: &'a Progress,
}

impl<'a> Input<'a> {
    fn open(path: Option<&Path>, progress: &'a Progress) -> io::Result<Self> {
        let file = path.map_or_else(|| unbuffered(io::stdin()), File::open)?;
        Ok(Self { is_regular: file.metadata()?.is_file(), file, has_failed: false, progress })
    }
}

impl Source for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.progress.waiting_for(|| self.file.read(buffer)).inspect_err(|_| self.has_failed = true)
    }

    fn is_ready(&mut self) -> bool {
        self.is_regular || is_readable(&self.file)
    }
}

struct Output<'a> {
    file: File,
    /// Set if the output shares a terminal with the progress line.
    progress: Option<&'a Progress>,
}

impl<'a> Output<'a> {
    fn new(progress: &'a Progress) -> io::Result<Self> {
        let file = unbuffered(io::stdout())?;
        Ok(Self { progress: io::IsTerminal::is_terminal(&file).then_some(progress), file })
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.progress {
            Some(progress) => progress.without_line(|| self.file.write(bytes)),
            None => self.file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
