//! The `generate` subcommand, which writes one test to standard output, or a folder of tests with their
//! answers.

use super::arguments::{Generate, Invocation, SudokuGenerate};
use super::files::{Input, Output, name_of};
use super::staging::Staging;
use super::terminal::Terminal;
use crate::kit::{Problem, Recipe};
use crate::os::signals::{STOP_SIGNAL, deferring_stop};
use crate::problems::Setup;
use crate::stream::{Failure, Result};
use std::path::Path;

pub(super) fn generate(
    request: &Invocation<Generate, SudokuGenerate>,
    terminal: &Terminal,
) -> Result<()> {
    let recipe = &request.flags.recipe(terminal);
    let setup = Setup { limits: request.flags.limits.given(), ..request.setup };
    let Some(folder) = &request.flags.out else {
        return request.with_problem(setup, SudokuGenerate::settings, |problem| {
            problem.generate(recipe, &mut Output::standard(terminal)?)
        });
    };
    if setup.judge.is_some() && request.sudoku.is_some_and(SudokuGenerate::has_format) {
        return Err(Failure::usage("with --out, give either --judge or --format, but not both"));
    }
    let write = || {
        let setup = Setup { cancel: Some(&STOP_SIGNAL), ..setup };
        let written = request.with_problem(setup, SudokuGenerate::settings, |problem| {
            write_tests(problem, request.flags, recipe, folder, terminal)
        });
        terminal.end_progress();
        written
    };
    deferring_stop(write).map_err(Failure::usage)?
}

/// Makes all the tests, and moves them into `folder` only if none would overwrite a different file.
fn write_tests(
    problem: &dyn Problem,
    flags: &Generate,
    recipe: &Recipe,
    folder: &Path,
    terminal: &Terminal,
) -> Result<()> {
    let Generate { first, files, force, .. } = *flags;
    let last =
        first.checked_add(files - 1).ok_or_else(|| Failure::usage("--first is too large"))?;
    let digits = last.to_string().len().max(2);
    let suffixes = [".in", &flags.answer_suffix];
    let names = |number: u64| suffixes.map(|suffix| format!("{number:0digits$}{suffix}"));

    let staging = Staging::for_folder(folder)?;
    for number in first..=last {
        terminal.show(format!("test {number} of {last}"));
        let [input, answer] = &names(number).map(|name| staging.path(&name));
        let recipe = &Recipe { seed: recipe.seed.wrapping_add(number - 1), ..*recipe };
        problem.generate(recipe, &mut Output::create(input)?)?;
        problem.run(
            &mut Input::open(Some(input), terminal)?,
            &mut Output::create(answer)?,
            &mut |_| (),
        )?;
        for name in names(number) {
            if !force && staging.would_destroy(&name)? {
                return Err(Failure::usage(format_args!(
                    "{} holds something else, so nothing was written; see --force and --first",
                    name_of(Some(&folder.join(name)))
                )));
            }
        }
    }
    (first..=last).flat_map(names).try_for_each(|name| staging.publish(&name))
}
