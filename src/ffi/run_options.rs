//! Streams: options
//!
//! All stream functions take the same options. Each function reads only the fields that apply to it.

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

/// Receives a warning. The pointer is valid only until the callback returns.
pub type gridsolve_warning_callback =
    Option<unsafe extern "C" fn(warning: *const gridsolve_diagnostic, user: *mut c_void)>;

/// The options of the stream functions. Most fields do the same as a flag of the programs. A field that
/// is 0 or NULL has its default.
#[repr(C)]
pub struct gridsolve_run_options {
    /// Must be sizeof(gridsolve_run_options). The _INIT macro sets it.
    struct_size: usize,
    /// The name of a built-in judge, such as "poj2676". A text that contains '=' is instead read as the
    /// TOML description of a judge, and a mistake in it is a BAD_ARGUMENT with a line and a column.
    /// Default: what the program does without --judge.
    judge: *const c_char,
    /// Is called for the first warning of each kind. At the end it is called once more for each kind
    /// that came again, with the number of repeats.
    /// Default: warnings are dropped.
    on_warning: gridsolve_warning_callback,
    /// Is passed to on_warning.
    user: *mut c_void,
    /// A cancel flag. Once the flag is raised, the call soon returns GRIDSOLVE_CANCELLED. But a call that
    /// is waiting on a blocking FILE notices the flag only when data arrives, or when a signal comes
    /// whose handler was installed without SA_RESTART.
    cancel: *const gridsolve_cancel_flag,
    /// For Sudoku: the number of threads to use, including the calling thread, up to 48.
    /// Default: 1.
    threads: usize,
    /// For Sudoku: the most solutions to print or count for one puzzle. A puzzle that should have one
    /// solution but has several gets a warning, unless this is 1.
    /// Default: no limit.
    limit: u64,
    /// For Sudoku: the most guesses that the search may make for one puzzle.
    /// Default: no limit.
    budget: u64,
    /// The seed for generating, for stress tests, for shuffling and for minimising in a random order.
    pub(super) seed: u64,
    /// For generating: the number of cases in the test.
    /// Default: one case of each kind, as far as the judge allows. If other options ask for Sudokus with
    /// certain properties, such as a difficulty, the default is 10.
    pub(super) cases: u64,
    /// The smallest side of a case or, for Sudoku, of a box. This field, max_size and max_cases are the
    /// limits, which apply to generating, validating, shrinking and stress tests.
    /// Default: as in the problem statement.
    min_size: u32,
    /// The largest side of a case or, for Sudoku, of a box.
    /// Default: as in the problem statement.
    max_size: u32,
    /// For generating: the percentage of cells that are mines, ones or givens. For 0 percent, use
    /// GRIDSOLVE_DENSITY_NONE.
    /// Default: it varies from case to case.
    pub(super) density: i32,
    /// For generating and minimising Sudokus: a GRIDSOLVE_SYMMETRY_ constant.
    symmetry: i32,
    /// For generating Sudokus: a GRIDSOLVE_DIFFICULTY_ constant.
    difficulty: i32,
    /// For Sudoku: a GRIDSOLVE_TASK_ constant, which says what to print for each puzzle.
    task: i32,
    /// For Sudoku: a GRIDSOLVE_FORMAT_ constant, which says how to print a grid.
    format: i32,
    /// For Sudoku: set to 1 if the input holds pencil marks, which list the candidates of every cell.
    /// They may be written as --candidates prints them, or as a grid.
    pencil_marks: u32,
    /// For Sudoku: the table column or JSON key that holds the puzzles, by its name or by its number
    /// from 1. This is the flag --column.
    column: *const c_char,
    /// For Sudoku: a GRIDSOLVE_INPUT_ constant, which gives the form of the input if no judge is named.
    input: i32,
    /// For Sudoku: GRIDSOLVE_KEEP_RECORDS, GRIDSOLVE_KEEP_GOING, or both joined with |.
    keep: u32,
    /// For generating and stress tests: 2 for every kind of case that the statement allows, or 1 for only
    /// the ordinary kinds, which any accepted solution should pass.
    /// Default: 2, except that some Sudoku judges, including the default one, leave out the puzzles that
    /// defeat plain backtracking.
    pub(super) suite: i32,
    /// For gridsolve_check: a GRIDSOLVE_WHITESPACE_ constant.
    pub(super) whitespace: i32,
    /// Callbacks to read from if the function's argument `input` is NULL.
    input_stream: *const gridsolve_stream,
    /// Callbacks to write to if the argument `output` or `report` is NULL. gridsolve_check reads the
    /// output to judge from them.
    output_stream: *const gridsolve_stream,
    /// Callbacks to read from if the argument `answer` is NULL.
    answer_stream: *const gridsolve_stream,
    /// For Sudoku: other rules, as the flags --box, --regions, --diagonal and --units give them.
    /// Default: the usual rules for the size of the puzzles in the input.
    rules: *const gridsolve_sudoku_rules,
    /// For Sudoku: the symbols that stand for the digits, such as "0-F". This is the flag --symbols.
    /// Default: they are detected from the input.
    symbols: *const c_char,
    /// For hints: the cells of the original puzzle, before the player filled any, in the same symbols as
    /// the input. This is the flag --givens.
    givens: *const c_char,
    /// For rating and explaining: a GRIDSOLVE_TECHNIQUES_ constant.
    techniques: i32,
    /// For shuffling: the number of equivalent puzzles to print for each puzzle.
    /// Default: 1.
    copies: u32,
    /// For generating Sudokus: the lowest score that a puzzle may have, in tenths from 10 to 95.
    /// Default: no lower limit.
    min_score: u32,
    /// For generating Sudokus: the highest score that a puzzle may have, in tenths.
    /// Default: no upper limit.
    max_score: u32,
    /// The most cases in one test.
    /// Default: as in the problem statement.
    max_cases: u64,
    /// For stress tests: the number of tests to generate and run.
    /// Default: 100.
    pub(super) runs: u32,
    /// For Minesweeper: the character that stands for a mine in the input and the output, such as '#'.
    /// Default: as the judge has it.
    mine: i32,
    /// For rating, explaining and hints with pencil marks: the cells that are filled so far, written as
    /// a puzzle. This is the flag --entries.
    /// Default: a cell with one mark counts as filled.
    entries: *const c_char,
    /// For verifying: the table column or JSON key that holds the answers. This is the flag
    /// --answer-column.
    /// Default: one with a name such as "answer" or "response", or else the record's second grid.
    answer_column: *const c_char,
    /// For stress tests: set to 1 to run your function in a child process, under the judge's limits on
    /// time and memory. A crash, a call of exit, a hang or a C++ exception then becomes a verdict with a
    /// shrunk input. What the function writes to memory, also through `user`, does not reach your
    /// process. Windows has no fork, so there this option is a BAD_ARGUMENT.
    /// Default: the function runs in your process.
    isolate: u64,
}

/// Task: print each puzzle's solution.
pub const GRIDSOLVE_TASK_SOLVE: i32 = 0;
/// Task: print the number of each puzzle's solutions, as --count does.
pub const GRIDSOLVE_TASK_COUNT: i32 = 1;
/// Task: print the digits that each cell can still hold, as --candidates does.
pub const GRIDSOLVE_TASK_CANDIDATES: i32 = 2;
/// Task: print each puzzle's difficulty, as the rate subcommand does.
pub const GRIDSOLVE_TASK_RATE: i32 = 3;
/// Task: print the steps that solve each puzzle, one on each line, as the explain subcommand does.
pub const GRIDSOLVE_TASK_EXPLAIN: i32 = 4;
/// Task: print each puzzle without the givens that it does not need, as the minimize subcommand does.
pub const GRIDSOLVE_TASK_MINIMIZE: i32 = 5;
/// Task: print each puzzle's score, as rate --score does.
pub const GRIDSOLVE_TASK_SCORE: i32 = 6;
/// Task: print the next steps, or point out a mistake, as the hint subcommand does.
pub const GRIDSOLVE_TASK_HINT: i32 = 7;
/// Task: print each puzzle's canonical form, as the canonical subcommand does.
pub const GRIDSOLVE_TASK_CANONICAL: i32 = 8;
/// Task: print random puzzles that are equivalent to each puzzle, as the shuffle subcommand does.
pub const GRIDSOLVE_TASK_SHUFFLE: i32 = 9;
/// Task: remove needless givens in an order that the seed decides, as minimize --seed does.
pub const GRIDSOLVE_TASK_MINIMIZE_AT_RANDOM: i32 = 10;
/// Task: print whether the answer in each record is right, as the verify subcommand does. If any is not,
/// the call returns GRIDSOLVE_WRONG_ANSWER with the position of the first such answer.
pub const GRIDSOLVE_TASK_VERIFY: i32 = 11;

/// Format: the layout that the judge uses.
pub const GRIDSOLVE_FORMAT_DEFAULT: i32 = 0;
/// Format: each grid is one line.
pub const GRIDSOLVE_FORMAT_LINE: i32 = 1;
/// Format: each row is one line, with spaces between cells and a blank line between grids.
pub const GRIDSOLVE_FORMAT_GRID: i32 = 2;
/// Format: like GRIDSOLVE_FORMAT_GRID, with lines around the boxes.
pub const GRIDSOLVE_FORMAT_PRETTY: i32 = 3;

/// Input: the form is detected from the start of the input.
pub const GRIDSOLVE_INPUT_DETECT: i32 = 0;
/// Input: a count, and then that many grids of numbers.
pub const GRIDSOLVE_INPUT_COUNTED: i32 = 1;
/// Input: each puzzle is one line.
pub const GRIDSOLVE_INPUT_LINES: i32 = 2;
/// Input: each row of a puzzle is one line.
pub const GRIDSOLVE_INPUT_GRIDS: i32 = 3;
/// Input: CSV, TSV or a Markdown table.
pub const GRIDSOLVE_INPUT_TABLE: i32 = 4;
/// Input: JSON or JSON Lines.
pub const GRIDSOLVE_INPUT_JSON: i32 = 5;

/// Copy each record of the input to the output, and add its answer as one more column or field, as
/// --keep does.
pub const GRIDSOLVE_KEEP_RECORDS: u32 = 1;
/// Do not stop at a record that cannot be read or that exceeds the budget, but print "error" for it, as
/// --keep-going does. Each such failure is passed to on_warning. At the end, the call returns the status
/// and the position of the first failure.
pub const GRIDSOLVE_KEEP_GOING: u32 = 2;

growing_struct!(gridsolve_run_options: struct_size judge on_warning user cancel threads limit budget
    seed cases min_size max_size density symmetry difficulty task format pencil_marks column input keep
    suite whitespace input_stream output_stream answer_stream rules symbols givens techniques copies
    min_score max_score max_cases runs mine entries answer_column isolate);

pub(super) fn out_of_range(field: &str) -> Failure {
    Failure::usage(format_args!("the option {field} is out of range"))
}

// Each job reads only the fields that apply to it, so a bad value in another field is not an error.
impl gridsolve_run_options {
    /// Returns the settings that every job has: the judge, the mine and the cancel flag.
    ///
    /// # Safety
    /// Each pointer in the struct must be null or valid.
    pub(super) unsafe fn setup(&self) -> Result<Setup<'_>> {
        // A number that is not a character becomes U+FFFD, which is later refused as a mine.
        let character = |code| char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER);
        let mine = nonzero(self.mine).map(character);
        // SAFETY: this function requires that `cancel` and `judge` are null or valid.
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
    /// Each pointer in the struct must be null or valid.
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
            // SAFETY: this function requires that each text is null or a C string.
            unsafe { optional_text(if applies { text } else { std::ptr::null() }, field) }
        };
        let answer_column =
            text_if(task == Task::Verify, self.answer_column, "answer_column")?.map(Column::parse);
        Ok(Settings::for_run(RunSettings {
            task,
            format: if task.prints_grids() { self.format()? } else { None },
            // SAFETY: this function requires the same valid pointers.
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
    /// Each pointer in the struct must be null or valid.
    pub(super) unsafe fn sudoku_generate(&self) -> Result<Settings<'_>> {
        // SAFETY: this function requires the same valid pointers.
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
    /// Each pointer in the struct must be null or valid.
    pub(super) unsafe fn sudoku_statement(&self) -> Result<Settings<'_>> {
        let tests = TestSettings { budget: nonzero(self.budget), ..TestSettings::default() };
        // SAFETY: this function requires the same valid pointers.
        Ok(Settings::for_tests(unsafe { self.variant() }?, tests))
    }

    /// # Safety
    /// Each pointer in the struct must be null or valid.
    pub(super) unsafe fn sudoku_check(&self) -> Result<Settings<'_>> {
        Ok(Settings::for_run(RunSettings {
            // SAFETY: this function requires the same valid pointers.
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
    /// Each pointer in the struct must be null or valid.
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
            // SAFETY: this function requires that `column` is null or a C string.
            column: unsafe { optional_text(self.column, "column") }?.map(Column::parse),
            pencil_marks: flag(self.pencil_marks).map_err(|_| out_of_range("pencil_marks"))?,
            // SAFETY: this function requires the same valid pointers.
            variant: unsafe { self.variant() }?,
        })
    }

    /// # Safety
    /// Each pointer in the struct must be null or valid.
    unsafe fn variant(&self) -> Result<Variant<'_>> {
        // SAFETY: this function requires that `symbols` and `rules` are null or valid.
        unsafe {
            Ok(Variant {
                symbols: optional_text(self.symbols, "symbols")?,
                ..read_variant(self.rules, None)?
            })
        }
    }

    /// # Safety
    /// `on_warning` must be null or a valid function.
    pub(super) unsafe fn warn(&self, warning: &Diagnostic) {
        if let Some(on_warning) = self.on_warning {
            let warning = gridsolve_diagnostic::new(warning.position, &warning.message);
            // SAFETY: the diagnostic outlives the call.
            unsafe { on_warning(&warning, self.user) };
        }
    }
}

/// Reads the text of an option. `field` is the option's name, for a message.
///
/// # Safety
/// `text` must be null, or a C string that stays valid during `'a`.
pub(super) unsafe fn optional_text<'a>(
    text: *const c_char,
    field: &str,
) -> Result<Option<&'a str>> {
    // SAFETY: `text` is not null here, so it is a C string.
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_str());
    text.transpose().map_err(|_| Failure::usage(format_args!("the option {field} is not UTF-8")))
}
