//! The jobs of the programs that need no folder and no other program: answering an input, judging an
//! input or an output, and describing a judge.

use super::arguments::{Check, Invocation, Run, SudokuCheck, SudokuValidate, Validate};
use super::complaint::{Blamed, place};
use super::files::{Input, Output, name_of};
use super::terminal::Terminal;
use crate::problems::sudoku::Settings;
use crate::problems::{ProblemEntry, Setup};
use crate::stream::writer::Writer;
use crate::stream::{Cause, Diagnostic, Failure, Position, Source};
use std::path::Path;

fn open<'a, 't>(path: Option<&'a Path>, terminal: &'t Terminal) -> Result<Input<'t>, Blamed<'a>> {
    Input::open(path, terminal).map_err(|failure| (path, failure))
}

pub(super) fn run<'a>(
    run: Result<Run<'a>, Failure>,
    terminal: &Terminal,
) -> Result<(), Blamed<'a>> {
    let Run { problem, setup, settings, path } = run.map_err(|failure| (None, failure))?;
    let warn = &mut |warning: &Diagnostic| {
        let place = place(&name_of(path), warning.position);
        terminal.say(format_args!("{place}: warning: {}\n", &*warning.message))
    };
    let input = &mut open(path, terminal)?;
    let done = problem.with(setup, &|| Ok(Settings::for_run(settings)), |problem| {
        problem.run(input, &mut Output::standard(terminal)?, warn)
    });
    done.map_err(|failure| (path, failure))
}

pub(super) fn describe_judge(
    setup: Setup,
    problem: &ProblemEntry,
    terminal: &Terminal,
) -> Result<(), Blamed<'static>> {
    let described = problem.with(setup, &|| Ok(Settings::default()), |problem| {
        let output = &mut Output::standard(terminal)?;
        let writer = &mut Writer::new(output, None);
        problem.describe_judge(writer).and_then(|()| writer.flush())
    });
    described.map_err(|failure| (None, failure))
}

pub(super) fn validate<'a>(
    request: &Invocation<'a, Validate, SudokuValidate>,
    terminal: &Terminal,
) -> Result<(), Blamed<'a>> {
    let path = request.flags.input.path();
    let input = &mut open(path, terminal)?;
    let setup = Setup { limits: request.flags.limits.given(), ..request.setup };
    let validated = request.with_problem(setup, SudokuValidate::settings, |problem| {
        problem.validate(input)?;
        request.flags.overview_file().map_or(Ok(()), |log| Output::create(log).map(drop))
    });
    validated.map_err(|failure| (path, failure))
}

pub(super) fn check<'a>(
    request: &Invocation<'a, Check, SudokuCheck>,
    terminal: &Terminal,
) -> Result<(), Blamed<'a>> {
    let [input, output, answer] = request.flags.files();
    let is_missing = output.is_some_and(|path| matches!(path.try_exists(), Ok(false)));
    let mut test = open(input, terminal)?;
    let mut judged = (!is_missing).then(|| open(output, terminal)).transpose()?;
    let mut reference = answer.map(|_| open(answer, terminal)).transpose()?;
    let checked = request.with_problem(request.setup, SudokuCheck::settings, |problem| {
        let reference = reference.as_mut().map(|file| file as _);
        let nothing: &mut dyn Source = &mut &b""[..];
        let judged = judged.as_mut().map_or(nothing, |file| file as _);
        problem.judge_output(request.flags.leniency()?, &mut test, judged, reference)
    });
    // A missing output file is the solution's fault, unless the test itself is faulty.
    let is_verdict =
        |failure: &Failure| matches!(failure.cause, Cause::WrongAnswer | Cause::Presentation);
    if is_missing && checked.as_ref().err().is_none_or(is_verdict) {
        let message = format_args!("there is no output file {}", name_of(output));
        return Err((output, Failure::new(Cause::Presentation, Position::default(), message)));
    }
    checked.map_err(|failure| match failure.cause {
        _ if is_verdict(&failure) => (output, failure),
        Cause::InvalidAnswer => (answer, failure),
        Cause::Read if judged.is_some_and(|file| file.has_failed) => (output, failure),
        Cause::Read if !test.has_failed => (answer, failure),
        _ => (input, failure),
    })
}
