//! Streams: options

use super::callback_stream::gridsolve_stream;
use super::cancel::{cancel_flag, gridsolve_cancel_flag};
use super::diagnostic::gridsolve_diagnostic;
use super::ends::Endpoint;
use super::options::{flag, growing_struct, nonzero};
use super::sudoku_generate::read_symmetry;
use super::sudoku_rate::{read_difficulty, read_techniques};
use super::sudoku_rules::{gridsolve_sudoku_rules, read_variant};
use crate::collections::{Column, Form, Reading, Variant};
use crate::kit::{GivenLimits, JudgeChoice};
use crate::problems::Setup;
use crate::problems::sudoku::{GridFormat, RunSettings, Settings, Task, TestSettings};
use crate::stream::{Diagnostic, Failure, Result};
use crate::sudoku::{Demand, Score, Symmetry};
use libc::FILE;
use std::ffi::{CStr, c_char, c_void};

/// Gets a warning, valid during the call.
pub type gridsolve_warning_callback =
    Option<unsafe extern "C" fn(warning: *const gridsolve_diagnostic, user: *mut c_void)>;

/// What the programs' flags set.
#[repr(C)]
pub struct gridsolve_run_options {
    /// sizeof(gridsolve_run_options).
    struct_size: usize,
    /// The name of a built-in judge or, if it has an '=', the TOML text of a description. A mistake in
    /// a description is a BAD_ARGUMENT with its line and column. Default: as the program without --judge.
    judge: *const c_char,
    /// Gets the first warning of each kind, and at the end one that sums up its repeats.
    /// Default: warnings are dropped.
    on_warning: gridsolve_warning_callback,
    /// Passed to on_warning.
    user: *mut c_void,
    /// Once it is raised, the call ends soon with GRIDSOLVE_CANCELLED. While stdio waits on a blocking
    /// stream, that takes data, or a signal whose handler was installed without SA_RESTART.
    cancel: *const gridsolve_cancel_flag,
    /// Sudoku: the threads to use, the caller's included, up to 48. Default: the caller's only.
    threads: usize,
    /// Sudoku: the most solutions to print or count for one puzzle. Default: all. Unless it is
    /// 1, a puzzle that should be unique and gets one of several solutions gets a warning too.
    limit: u64,
    /// Sudoku: the most guesses for one puzzle. Default: no bound.
    budget: u64,
    /// Generating, stress tests, shuffling and minimising at random: the seed.
    pub(super) seed: u64,
    /// Generating: the number of cases. Default: one of each kind, as far as the judge allows, or 10
    /// Sudokus that are made to order.
    pub(super) cases: u64,
    /// Limits: the least side, or box size. Default: the statement's. Generating, validating, shrinking
    /// and stress tests keep to the limits.
    min_size: u32,
    /// Limits: the greatest side, or box size. Default: the statement's.
    max_size: u32,
    /// Generating: the percentage of mines, ones or givens, or GRIDSOLVE_DENSITY_NONE.
    pub(super) density: i32,
    /// Generating and minimising Sudoku: a GRIDSOLVE_SYMMETRY_ constant.
    symmetry: i32,
    /// Generating Sudoku: a GRIDSOLVE_DIFFICULTY_ constant.
    difficulty: i32,
    /// Sudoku: a GRIDSOLVE_TASK_ constant, for what to print of each puzzle.
    task: i32,
    /// Sudoku: a GRIDSOLVE_FORMAT_ constant.
    format: i32,
    /// Sudoku: 1 if the input holds pencil marks: as --candidates prints them, or grids of candidates.
    pencil_marks: u32,
    /// Sudoku: the column or key of the puzzles, by its name or its number from 1, as --column.
    column: *const c_char,
    /// Sudoku: a GRIDSOLVE_INPUT_ constant, for the form of input without a judge.
    input: i32,
    /// Sudoku: any of GRIDSOLVE_KEEP_RECORDS and GRIDSOLVE_KEEP_GOING.
    keep: u32,
    /// Generating and stress tests: 2 for every kind of case that the statement allows, or 1 for only
    /// the ordinary kinds, which any accepted solution passes. Default: 2, except that some Sudoku
    /// judges, the default one among them, leave out the puzzles that defeat plain backtracking.
    pub(super) suite: i32,
    /// Checking: a GRIDSOLVE_WHITESPACE_ constant.
    pub(super) whitespace: i32,
    /// Is used if the argument input is NULL.
    input_stream: *const gridsolve_stream,
    /// Is used if the argument output, or report, is NULL. gridsolve_check reads it.
    output_stream: *const gridsolve_stream,
    /// Is used if the argument answer is NULL.
    answer_stream: *const gridsolve_stream,
    /// Sudoku: the rules, as --box, --regions, --diagonal and --units give them. Default: plain, in the size
    /// of the input.
    rules: *const gridsolve_sudoku_rules,
    /// Sudoku: the digits' symbols, as --symbols, such as "0-F". Default: as the input shows.
    symbols: *const c_char,
    /// Hints: the puzzle as it was set, as --givens: its cells, spelled as in the input.
    givens: *const c_char,
    /// Rating and explaining: a GRIDSOLVE_TECHNIQUES_ constant.
    techniques: i32,
    /// Shuffling: the equivalents of each puzzle. Default: 1.
    copies: u32,
    /// Generating Sudoku: the lowest score in tenths, from 10 to 95. Default: any.
    min_score: u32,
    /// Generating Sudoku: the highest score in tenths. Default: any.
    max_score: u32,
    /// Limits: the most cases in one test. Default: the statement's.
    max_cases: u64,
    /// Stress tests: the number of tests. Default: 100.
    pub(super) runs: u32,
    /// Minesweeper: the character for a mine, as it is read and printed, such as '#'. Default: the judge's.
    mine: i32,
    /// Rating, explaining and hints with pencil marks: the grid as it stands, as --entries.
    /// Default: a cell with one mark is filled.
    entries: *const c_char,
    /// Verifying: the column or key of the answers, as --answer-column. Default: the one with a name
    /// such as answer or response, or else the record's other grid.
    answer_column: *const c_char,
    /// Stress tests: 1 runs your function in a child process, under the judge's limits on time and
    /// memory. A crash, an exit, a hang or a C++ exception then becomes a verdict with a shrunk input.
    /// What the function writes through user does not reach your process. Windows has no fork, so
    /// there this is a BAD_ARGUMENT. Default: the function runs in your process.
    isolate: u64,
}

/// Task: print each puzzle's solution.
pub const GRIDSOLVE_TASK_SOLVE: i32 = 0;
/// Task: print its number of solutions, as --count does.
pub const GRIDSOLVE_TASK_COUNT: i32 = 1;
/// Task: print the candidates of its cells, as --candidates does.
pub const GRIDSOLVE_TASK_CANDIDATES: i32 = 2;
/// Task: print its difficulty, as the rate subcommand does.
pub const GRIDSOLVE_TASK_RATE: i32 = 3;
/// Task: print a step a line, as the explain subcommand does.
pub const GRIDSOLVE_TASK_EXPLAIN: i32 = 4;
/// Task: print the puzzle without its spare givens, as the minimize subcommand does.
pub const GRIDSOLVE_TASK_MINIMIZE: i32 = 5;
/// Task: print its score, as rate --score does.
pub const GRIDSOLVE_TASK_SCORE: i32 = 6;
/// Task: print the next steps or the mistake, as the hint subcommand does.
pub const GRIDSOLVE_TASK_HINT: i32 = 7;
/// Task: print its smallest equivalent, as the canonical subcommand does.
pub const GRIDSOLVE_TASK_CANONICAL: i32 = 8;
/// Task: print random equivalents, as the shuffle subcommand does.
pub const GRIDSOLVE_TASK_SHUFFLE: i32 = 9;
/// Task: minimize in an order that the seed decides, as minimize --seed does.
pub const GRIDSOLVE_TASK_MINIMIZE_AT_RANDOM: i32 = 10;
/// Task: print whether the answer in its record is right, as the verify subcommand does. Unless all
/// are, the call ends with GRIDSOLVE_WRONG_ANSWER and the place of the first that is not.
pub const GRIDSOLVE_TASK_VERIFY: i32 = 11;

/// Format: the layout of the judge.
pub const GRIDSOLVE_FORMAT_DEFAULT: i32 = 0;
/// Format: a grid a line.
pub const GRIDSOLVE_FORMAT_LINE: i32 = 1;
/// Format: a row a line, with spaces between cells and a blank line between grids.
pub const GRIDSOLVE_FORMAT_GRID: i32 = 2;
/// Format: as GRIDSOLVE_FORMAT_GRID, with lines around the boxes.
pub const GRIDSOLVE_FORMAT_PRETTY: i32 = 3;

/// Input: whichever form the start of the input shows.
pub const GRIDSOLVE_INPUT_DETECT: i32 = 0;
/// Input: a count, and then that many grids of numbers.
pub const GRIDSOLVE_INPUT_COUNTED: i32 = 1;
/// Input: a puzzle a line.
pub const GRIDSOLVE_INPUT_LINES: i32 = 2;
/// Input: a row a line.
pub const GRIDSOLVE_INPUT_GRIDS: i32 = 3;
/// Input: CSV, TSV or a Markdown table.
pub const GRIDSOLVE_INPUT_TABLE: i32 = 4;
/// Input: JSON or JSON Lines.
pub const GRIDSOLVE_INPUT_JSON: i32 = 5;

/// Write each record with its answer as one more column or field, as --keep does.
pub const GRIDSOLVE_KEEP_RECORDS: u32 = 1;
/// Print "error" for a bad record or a spent budget and go on, as --keep-going does. Each is passed
/// to on_warning, and the call ends with the status and place of the first.
pub const GRIDSOLVE_KEEP_GOING: u32 = 2;

growing_struct!(gridsolve_run_options: struct_size judge on_warning user cancel threads limit budget
    seed cases min_size max_size density symmetry difficulty task format pencil_marks column input keep
    suite whitespace input_stream output_stream answer_stream rules symbols givens techniques copies
    min_score max_score max_cases runs mine entries answer_column isolate);

pub(super) fn out_of_range(field: &str) -> Failure {
    Failure::usage(format_args!("the option {field} is out of range"))
}

/// Each job reads, and so checks, only the fields that apply to it.
impl gridsolve_run_options {
    /// # Safety
    /// The caller's contract for the pointers in the struct.
    pub(super) unsafe fn setup(&self) -> Result<Setup<'_>> {
        // What is no character is refused like any other that cannot be a mine.
        let character = |code| char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER);
        let mine = nonzero(self.mine).map(character);
        // SAFETY: the caller vouches for both.
        unsafe {
            let cancel = cancel_flag(self.cancel).map_err(|_| out_of_range("cancel"))?;
            let judge = optional_text(self.judge, "judge")?.map(|text| match text.contains('=') {
                true => JudgeChoice::Description(text),
                false => JudgeChoice::Name(text),
            });
            Ok(Setup { judge, mine, limits: GivenLimits::NONE, cancel })
        }
    }

    pub(super) fn limits(&self) -> GivenLimits {
        GivenLimits {
            min_size: nonzero(self.min_size as usize),
            max_size: nonzero(self.max_size as usize),
            max_cases: nonzero(self.max_cases),
        }
    }

    pub(super) fn is_isolated(&self) -> Result<bool> {
        let value = u32::try_from(self.isolate).unwrap_or(u32::MAX);
        flag(value).map_err(|_| out_of_range("isolate"))
    }

    /// Returns the input, the output and the answer.
    pub(super) fn ends(&self, files: [*mut FILE; 3]) -> [Endpoint; 3] {
        let callbacks = [self.input_stream, self.output_stream, self.answer_stream];
        std::array::from_fn(|index| Endpoint { file: files[index], callbacks: callbacks[index] })
    }

    /// # Safety
    /// As for `setup`.
    pub(super) unsafe fn sudoku_run(&self) -> Result<Settings<'_>> {
        let techniques =
            || read_techniques(self.techniques.into()).map_err(|_| out_of_range("techniques"));
        let task = match self.task {
            GRIDSOLVE_TASK_SOLVE => Task::Solve,
            GRIDSOLVE_TASK_COUNT => Task::Count,
            GRIDSOLVE_TASK_CANDIDATES => Task::Candidates,
            GRIDSOLVE_TASK_RATE => Task::Rate(techniques()?),
            GRIDSOLVE_TASK_EXPLAIN => Task::Explain(techniques()?),
            GRIDSOLVE_TASK_MINIMIZE => Task::Minimize(self.symmetry()?, None),
            GRIDSOLVE_TASK_SCORE => Task::Score,
            GRIDSOLVE_TASK_HINT => Task::Hint,
            GRIDSOLVE_TASK_CANONICAL => Task::Canonical,
            GRIDSOLVE_TASK_SHUFFLE => {
                Task::Shuffle { seed: self.seed, copies: self.copies.max(1).into() }
            }
            GRIDSOLVE_TASK_MINIMIZE_AT_RANDOM => Task::Minimize(self.symmetry()?, Some(self.seed)),
            GRIDSOLVE_TASK_VERIFY => Task::Verify,
            _ => return Err(out_of_range("task")),
        };
        if self.keep & !(GRIDSOLVE_KEEP_RECORDS | GRIDSOLVE_KEEP_GOING) != 0 {
            return Err(out_of_range("keep"));
        }
        let text_if = |applies: bool, text, field| {
            // SAFETY: the caller vouches for each text.
            unsafe { optional_text(if applies { text } else { std::ptr::null() }, field) }
        };
        let answer_column =
            text_if(task == Task::Verify, self.answer_column, "answer_column")?.map(Column::parse);
        Ok(Settings::for_run(RunSettings {
            task,
            format: if task.prints_grids() { self.format()? } else { None },
            // SAFETY: the same contract.
            reading: unsafe { self.reading() }?,
            answer_column,
            limit: nonzero(self.limit),
            budget: nonzero(self.budget),
            keep: self.keep & GRIDSOLVE_KEEP_RECORDS != 0,
            keep_going: self.keep & GRIDSOLVE_KEEP_GOING != 0,
            threads: self.threads,
            progress: None,
            givens: text_if(task == Task::Hint, self.givens, "givens")?,
            entries: text_if(task.takes_steps(), self.entries, "entries")?,
        }))
    }

    /// # Safety
    /// As for `setup`.
    pub(super) unsafe fn sudoku_generate(&self) -> Result<Settings<'_>> {
        // SAFETY: the same contract.
        let variant = unsafe { self.variant() }?;
        let format = self.format()?;
        let demand = Demand {
            symmetry: self.symmetry()?,
            difficulty: read_difficulty(self.difficulty).map_err(|_| out_of_range("difficulty"))?,
            scores: self.scores()?,
            givens: None,
        };
        let (budget, threads) = (nonzero(self.budget), self.threads);
        Ok(Settings::for_tests(variant, TestSettings { format, demand, budget, threads }))
    }

    /// # Safety
    /// As for `setup`.
    pub(super) unsafe fn sudoku_statement(&self) -> Result<Settings<'_>> {
        let tests = TestSettings { budget: nonzero(self.budget), ..TestSettings::default() };
        // SAFETY: the same contract.
        Ok(Settings::for_tests(unsafe { self.variant() }?, tests))
    }

    /// # Safety
    /// As for `setup`.
    pub(super) unsafe fn sudoku_check(&self) -> Result<Settings<'_>> {
        Ok(Settings::for_run(RunSettings {
            // SAFETY: the same contract.
            reading: unsafe { self.reading() }?,
            limit: nonzero(self.limit),
            budget: nonzero(self.budget),
            ..RunSettings::default()
        }))
    }

    fn format(&self) -> Result<Option<GridFormat>> {
        Ok(match self.format {
            GRIDSOLVE_FORMAT_DEFAULT => None,
            GRIDSOLVE_FORMAT_LINE => Some(GridFormat::Line),
            GRIDSOLVE_FORMAT_GRID => Some(GridFormat::Grid),
            GRIDSOLVE_FORMAT_PRETTY => Some(GridFormat::Pretty),
            _ => return Err(out_of_range("format")),
        })
    }

    fn scores(&self) -> Result<Option<[Score; 2]>> {
        let score =
            |tenths, by_default| nonzero(tenths).map_or(Some(by_default), Score::from_tenths);
        match [score(self.min_score, Score::LOWEST), score(self.max_score, Score::HIGHEST)] {
            _ if self.min_score | self.max_score == 0 => Ok(None),
            [Some(low), Some(high)] if low <= high => Ok(Some([low, high])),
            [None, _] => Err(out_of_range("min_score")),
            _ => Err(out_of_range("max_score")),
        }
    }

    fn symmetry(&self) -> Result<Symmetry> {
        read_symmetry(self.symmetry).map_err(|_| out_of_range("symmetry"))
    }

    /// # Safety
    /// As for `setup`.
    unsafe fn reading(&self) -> Result<Reading<'_>> {
        Ok(Reading {
            form: match self.input {
                GRIDSOLVE_INPUT_DETECT => None,
                GRIDSOLVE_INPUT_COUNTED => Some(Form::Counted),
                GRIDSOLVE_INPUT_LINES => Some(Form::Lines),
                GRIDSOLVE_INPUT_GRIDS => Some(Form::Grids),
                GRIDSOLVE_INPUT_TABLE => Some(Form::Table),
                GRIDSOLVE_INPUT_JSON => Some(Form::Json),
                _ => return Err(out_of_range("input")),
            },
            // SAFETY: the caller vouches for it.
            column: unsafe { optional_text(self.column, "column") }?.map(Column::parse),
            pencil_marks: flag(self.pencil_marks).map_err(|_| out_of_range("pencil_marks"))?,
            // SAFETY: the same contract.
            variant: unsafe { self.variant() }?,
        })
    }

    /// # Safety
    /// As for `setup`.
    unsafe fn variant(&self) -> Result<Variant<'_>> {
        // SAFETY: the caller vouches for both.
        unsafe {
            Ok(Variant {
                symbols: optional_text(self.symbols, "symbols")?,
                ..read_variant(self.rules, None)?
            })
        }
    }

    /// # Safety
    /// The caller's contract for the callback.
    pub(super) unsafe fn warn(&self, warning: &Diagnostic) {
        if let Some(on_warning) = self.on_warning {
            let warning = gridsolve_diagnostic::new(warning.position, &warning.message);
            // SAFETY: the diagnostic outlives the call.
            unsafe { on_warning(&warning, self.user) };
        }
    }
}

/// # Safety
/// `text` is null, or a C string during `'a`.
pub(super) unsafe fn optional_text<'a>(
    text: *const c_char,
    field: &str,
) -> Result<Option<&'a str>> {
    // SAFETY: it is not null, so it is a C string.
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_str());
    text.transpose().map_err(|_| Failure::usage(format_args!("the option {field} is not UTF-8")))
}
