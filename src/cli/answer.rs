//! Answering an input, and judging one or its output.

use super::arguments::{Check, Invocation, Run, SudokuCheck, SudokuValidate, Validate};
use super::complaint::{Blamed, place};
use super::files::{Input, Output, name_of};
use super::terminal::Terminal;
use crate::problems::Statement;
use crate::stream::{Cause, Diagnostic, Failure, Position, Source};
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
    request: &Invocation<'a, Validate, SudokuValidate>,
    terminal: &Terminal,
) -> Result<(), Blamed<'a>> {
    let path = request.flags.input.path();
    let input = &mut open(path, terminal)?;
    let validated = request.job(|flags| Ok(flags.settings())).and_then(|job| {
        Statement::new(job, request.common, request.flags.limits.changes())?.validate(input)?;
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
    let checked = request.job(|flags| Ok(flags.settings())).and_then(|job| {
        let reference = reference.as_mut().map(|file| file as _);
        let nothing: &mut dyn Source = &mut &b""[..];
        let judged = judged.as_mut().map_or(nothing, |file| file as _);
        job.check(request.common, request.flags.leniency()?, &mut test, judged, reference)
    });
    // The solution made no file, so it is to blame, unless the test is.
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
