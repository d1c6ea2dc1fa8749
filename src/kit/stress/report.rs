//! Prints the report of a failure. The report has a bounded number of lines, and nothing in it can
//! control a terminal.

use super::solution::Failed;
use crate::kit::Problem;
use crate::kit::recipe::Label;
use crate::stream::Result;
use crate::stream::message::harmless;
use crate::stream::writer::Writer;
use std::fmt::{self, Display};

const MOST_KINDS: usize = 4;
const MOST_LINES: usize = 40;
const MOST_ERROR_LINES: usize = 20;
const LONGEST_LINE: usize = 200;

/// Says at once which test has failed, because shrinking it may take a while.
pub(super) fn write_first_line(
    report: &mut Writer,
    test_name: &dyn Display,
    failed: &Failed,
) -> Result<()> {
    let (verdict, bytes) = (failed.fault.verdict, failed.input.len());
    report.put_line(format_args!("{test_name}: {verdict}, on {bytes} bytes of input"))?;
    report.flush()
}

/// Names the `kinds` that the remaining cases had when they were generated. `ordinary_runs` is the
/// number of runs that had only ordinary kinds and have passed.
pub(super) fn write_kinds(report: &mut Writer, kinds: &[Label], ordinary_runs: u64) -> Result<()> {
    let is_new = |&(index, kind): &(usize, &Label)| !kinds[..index].contains(kind);
    let mut different = kinds.iter().enumerate().filter(is_new).map(|(_, kind)| kind);
    for kind in different.by_ref().take(MOST_KINDS) {
        let suite = if kind.is_ordinary { "" } else { "; only in suite 2" };
        report.put_line(format_args!("kind: {kind} (prior to shrinking{suite})"))?;
    }
    if let more @ 1.. = different.count() {
        report.put_line(format_args!("and {more} more kinds"))?;
    }
    if kinds.iter().all(|kind| kind.is_ordinary) {
        return Ok(());
    }
    match ordinary_runs {
        0 => Ok(()),
        1 => report.put_line("the first run had only ordinary kinds, and passed"),
        _ => report.put_line(format_args!(
            "the first {ordinary_runs} runs had only ordinary kinds, and passed"
        )),
    }
}

/// Shows the input, the right output and the solution's output. The verdict is the last line.
pub(super) fn write_failure(
    report: &mut Writer,
    problem: &dyn Problem,
    failed: &Failed,
    hint: Option<&str>,
) -> Result<()> {
    let expected = &problem.right_output(&failed.input)?;
    for (title, text) in [("input", &failed.input), ("expected", expected), ("got", &failed.output)]
    {
        report.put_line(format_args!("{title}:"))?;
        lines(text).take(MOST_LINES).try_for_each(|line| write_line(report, line))?;
        match lines(text).count() {
            0 => report.put_line("    (nothing)")?,
            1..=MOST_LINES => {}
            count => report.put_line(format_args!("    ({} more lines)", count - MOST_LINES))?,
        }
    }
    if !failed.errors.is_empty() {
        report.put_line("the end of standard error:")?;
        write_end_of_errors(report, &failed.errors)?;
    }
    if let Some(hint) = hint {
        report.put_line(format_args!("hint: {hint}"))?;
    }
    report.put_line(&failed.fault)
}

/// Shows the last lines of a solution's standard error, indented.
pub(crate) fn write_end_of_errors(report: &mut Writer, errors: &[u8]) -> Result<()> {
    let earlier_lines = lines(errors).count().saturating_sub(MOST_ERROR_LINES);
    lines(errors).skip(earlier_lines).try_for_each(|line| write_line(report, line))
}

/// Returns the lines of `text` without their LF or CRLF.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line))
}

fn write_line(report: &mut Writer, line: &[u8]) -> Result<()> {
    let (start, rest) = line.split_at(line.len().min(LONGEST_LINE));
    let shown = fmt::from_fn(|f| {
        start.utf8_chunks().try_for_each(|chunk| {
            write!(f, "{}{}", harmless(chunk.valid()), chunk.invalid().escape_ascii())
        })
    });
    let indent = if line.is_empty() { "" } else { "    " };
    report.put_line(format_args!("{indent}{shown}{}", if rest.is_empty() { "" } else { "..." }))
}
