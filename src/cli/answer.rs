//! Answering an input, and judging one or its output.

use super::arguments::{Budget, Check, Invocation, Run, SudokuCheck, Validate};
use super::complaint::{Blamed, place};
use super::files::{Input, Output, name_of};
use super::terminal::Terminal;
use crate::problems::sudoku::ValidateSettings;
use crate::stream::{Cause, Diagnostic, Failure};
use std::path::Path;

fn open<'a, 't>(path: Option<&'a Path>, terminal: &'t Terminal) -> Result<Input<'t>, Blamed<'a>> {
    Input::open(path, terminal).map_err(|failure| (path, failure))
}

pub(super) fn run<'a>(
    run: Result<Run<'a>, Failure>,
    terminal: &Terminal,
) -> Result<(), Blamed<'a>> {
    let Run { job, common, path } = run.map_err(|failure| (None, failure))?;
    let warn = &mut |warning: &Diagnostic| {
        let place = place(&name_of(path), warning.position);
        terminal.say(format_args!("{place}: warning: {}\n", &*warning.message))
    };
    let input = &mut open(path, terminal)?;
    let done =
        Output::standard(terminal).and_then(|mut output| job.run(common, input, &mut output, warn));
    done.map_err(|failure| (path, failure))
}

pub(super) fn validate<'a>(
    request: &Invocation<'a, Validate, Budget>,
    terminal: &Terminal,
) -> Result<(), Blamed<'a>> {
    let path = request.flags.input.path();
    let input = &mut open(path, terminal)?;
    let job = request.job(|flags| Ok(ValidateSettings { budget: flags.budget }));
    job.and_then(|job| job.validate(request.common, input)).map_err(|failure| (path, failure))
}

pub(super) fn check<'a>(
    request: &Invocation<'a, Check, SudokuCheck>,
    terminal: &Terminal,
) -> Result<(), Blamed<'a>> {
    let [input, output, answer] = request.flags.files();
    let (mut test, mut judged) = (open(input, terminal)?, open(output, terminal)?);
    let mut reference = answer.map(|_| open(answer, terminal)).transpose()?;
    let checked = request.job(|flags| Ok(flags.settings())).and_then(|job| {
        let reference = reference.as_mut().map(|file| file as _);
        job.check(request.common, request.flags.whitespace()?, &mut test, &mut judged, reference)
    });
    checked.map_err(|failure| match failure.cause {
        Cause::WrongAnswer | Cause::Presentation => (output, failure),
        Cause::InvalidAnswer => (answer, failure),
        Cause::Read if judged.has_failed => (output, failure),
        Cause::Read if !test.has_failed => (answer, failure),
        _ => (input, failure),
    })
}
