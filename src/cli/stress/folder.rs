//! `stress --tests`: runs the command on each test of a folder, and sums up the results.

use super::runner::Runner;
use super::save::save;
use super::test_result::TestResult;
use crate::Error;
use crate::cli::complaint::{BAD_USAGE, Complainer};
use crate::cli::files::name_of;
use crate::kit::Problem;
use crate::kit::stress::{Examiner, Failed};
use crate::stream::message::printable;
use crate::stream::writer::Writer;
use crate::stream::{Cause, Failure, Result, Sink};
use std::path::{Path, PathBuf};

/// Returns the exit status. An invalid test gets an error message, and the other tests still run.
pub(super) fn run(
    folder: &Path,
    examiner: &Examiner,
    runner: &mut Runner,
    report: &mut dyn Sink,
    complainer: &Complainer,
) -> Result<u8> {
    let Runner { flags, problem, terminal } = *runner;
    let tests = tests_in(folder)?;
    let width_of = |name: &str| printable(name).to_string().chars().count();
    let name_width = tests.iter().map(|(name, _)| width_of(name)).max().unwrap_or(0);
    let (mut accepted, mut invalid) = (0, 0);
    let mut first_failure = None;
    for (name, path) in &tests {
        terminal.show(format!("running {}", printable(name)));
        let (input, expected) = match read_test(problem, path) {
            Ok(test) => test,
            Err(stopped) if stopped.cause == Cause::Solver(Error::Cancelled) => {
                return Err(stopped);
            }
            Err(failure) => {
                complainer.complain(&(Some(path), failure.blame_input()));
                invalid += 1;
                continue;
            }
        };
        let reply = runner.run(&input, expected.len(), examiner.allowance)?;
        let usage = reply.usage;
        let failed = reply.judge(problem, examiner.whitespace, &input)?;
        let result = TestResult { name, failed: failed.as_ref(), usage };
        if flags.json {
            report.write(result.as_json().as_bytes())?;
        } else {
            result.write_as_text(report, name_width)?;
        }
        match failed {
            Some(failed) => _ = first_failure.get_or_insert((name, failed)),
            None => accepted += 1,
        }
    }

    let status = if invalid > 0 { BAD_USAGE } else { first_failure.is_some().into() };
    if let Some((name, failed)) = first_failure.filter(|_| flags.shrink) {
        // Under --json, standard output must hold nothing but JSON.
        let report: &mut dyn Sink = if flags.json { &mut { terminal } } else { &mut *report };
        shrink_and_save(name, failed, examiner, runner, report)?;
    }
    if !flags.json {
        report.write(summary(accepted, tests.len() - invalid, invalid).as_bytes())?;
    }
    Ok(status)
}

/// Returns each NAME with the path of its `NAME.in`, in the order of the names.
fn tests_in(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let shown = name_of(Some(folder));
    let paths =
        folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let paths: Vec<PathBuf> =
        paths.map_err(|error| Failure::usage(format_args!("cannot read {shown}: {error}")))?;
    let named = |path: PathBuf| {
        let is_input = path.extension()?.eq_ignore_ascii_case("in");
        let name = path.file_stem()?.to_string_lossy().into_owned();
        is_input.then_some((name, path))
    };
    let mut tests = Vec::from_iter(paths.into_iter().filter_map(named));
    tests.sort();
    if tests.is_empty() {
        return Err(Failure::usage(format_args!("{shown} has no file named NAME.in")));
    }
    Ok(tests)
}

/// Returns the input of a test as the command will get it, and the right output.
fn read_test(problem: &dyn Problem, path: &Path) -> Result<(Vec<u8>, Vec<u8>)> {
    let input = problem.tidied(std::fs::read(path).map_err(Failure::read)?)?;
    let expected = problem.right_output(&input)?;
    Ok((input, expected))
}

fn shrink_and_save(
    name: &str,
    mut failed: Failed,
    examiner: &Examiner,
    runner: &mut Runner,
    report: &mut dyn Sink,
) -> Result<()> {
    let test_name = format_args!("test {}", printable(name));
    examiner.shrink_and_report(runner, &test_name, &mut failed, &mut Writer::new(report, None))?;
    save(examiner.problem, &failed, runner.flags.save.as_deref(), report)
}

fn summary(accepted: usize, run: usize, invalid: usize) -> String {
    let left_out = match invalid {
        0 => String::new(),
        1 => "; 1 more test is invalid and was not run".into(),
        _ => format!("; {invalid} more tests are invalid and were not run"),
    };
    format!("{accepted} of {run} accepted{left_out}\n")
}
