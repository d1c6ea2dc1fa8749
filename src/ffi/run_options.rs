//! The options of the stream functions.

use super::diagnostic::gridsolve_diagnostic;
use super::options::*;
use super::status::*;
use crate::problems::{GridFormat, Settings, Task};
use crate::stream::Diagnostic;
use std::ffi::{CStr, c_char, c_void};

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

/// Format: the layout of the judge.
pub const GRIDSOLVE_FORMAT_DEFAULT: i32 = 0;
/// Format: a grid a line.
pub const GRIDSOLVE_FORMAT_LINE: i32 = 1;
/// Format: a row a line, with spaces between cells and a blank line between grids.
pub const GRIDSOLVE_FORMAT_GRID: i32 = 2;
/// Format: as GRIDSOLVE_FORMAT_GRID, with lines around the boxes.
pub const GRIDSOLVE_FORMAT_PRETTY: i32 = 3;

/// A density of 0 percent, since a zero field means the default.
pub const GRIDSOLVE_DENSITY_NONE: i32 = -1;

/// Gets a warning, valid during the call.
pub type gridsolve_warning_callback =
    Option<unsafe extern "C" fn(warning: *const gridsolve_diagnostic, user: *mut c_void)>;

/// What the programs' flags set. A field that does not apply to a call is ignored.
#[repr(C)]
pub struct gridsolve_run_options {
    /// sizeof(gridsolve_run_options).
    struct_size: usize,
    /// A name that --judge takes. Default: as the program without that flag.
    judge: *const c_char,
    /// Gets the first warning of each kind, and at the end one that sums up its repeats.
    on_warning: gridsolve_warning_callback,
    /// Passed to on_warning.
    user: *mut c_void,
    /// Once nonzero, the call ends with GRIDSOLVE_CANCELLED at its next guess or read.
    cancel: *const gridsolve_cancel_flag,
    /// Sudoku: the threads to use, the caller's included, up to 48. Default: the caller's only.
    threads: usize,
    /// Sudoku: the most solutions to print or count for one puzzle. Default: all.
    limit: u64,
    /// Sudoku: the most guesses for one puzzle. Default: no bound.
    budget: u64,
    /// Generating: the seed.
    seed: u64,
    /// Generating: the number of cases. Default: 10, or 1 where the judge has only one.
    cases: u64,
    /// Generating: the least side, or box size. Default: the statement's.
    min_size: u32,
    /// Generating: the greatest side, or box size. Default: the statement's.
    max_size: u32,
    /// Generating: the percentage of mines, ones or givens, or GRIDSOLVE_DENSITY_NONE.
    density: i32,
    /// Generating and minimising Sudoku: a GRIDSOLVE_SYMMETRY_ constant.
    symmetry: i32,
    /// Generating Sudoku: a GRIDSOLVE_DIFFICULTY_ constant.
    difficulty: i32,
    /// Sudoku: a GRIDSOLVE_TASK_ constant, for what to print of each puzzle.
    task: i32,
    /// Sudoku: a GRIDSOLVE_FORMAT_ constant.
    format: i32,
    /// Sudoku: 1 if the input is lines of 729 pencil marks.
    pencil_marks: u32,
}

impl gridsolve_run_options {
    /// # Safety
    /// The caller's contract for the pointers in the struct.
    pub(super) unsafe fn settings(&self) -> Checked<Settings<'_>> {
        let bad_argument = Refusal(GRIDSOLVE_BAD_ARGUMENT);
        // SAFETY: a judge that is not null is a C string.
        let judge = (!self.judge.is_null()).then(|| unsafe { CStr::from_ptr(self.judge) }.to_str());
        Ok(Settings {
            judge: judge.transpose().map_err(|_| bad_argument)?,
            // SAFETY: the flag outlives the call.
            cancel: unsafe { cancel_flag(self.cancel) }?,
            task: match self.task {
                GRIDSOLVE_TASK_SOLVE => Task::Solve,
                GRIDSOLVE_TASK_COUNT => Task::Count,
                GRIDSOLVE_TASK_CANDIDATES => Task::Candidates,
                GRIDSOLVE_TASK_RATE => Task::Rate,
                GRIDSOLVE_TASK_EXPLAIN => Task::Explain,
                GRIDSOLVE_TASK_MINIMIZE => Task::Minimize,
                _ => return Err(bad_argument),
            },
            format: match self.format {
                GRIDSOLVE_FORMAT_DEFAULT => None,
                GRIDSOLVE_FORMAT_LINE => Some(GridFormat::Line),
                GRIDSOLVE_FORMAT_GRID => Some(GridFormat::Grid),
                GRIDSOLVE_FORMAT_PRETTY => Some(GridFormat::Pretty),
                _ => return Err(bad_argument),
            },
            pencil_marks: flag(self.pencil_marks)?,
            limit: nonzero(self.limit),
            budget: nonzero(self.budget),
            threads: self.threads.max(1),
            progress: None,
            seed: self.seed,
            cases: nonzero(self.cases),
            min_size: nonzero(self.min_size as usize),
            max_size: nonzero(self.max_size as usize),
            density: match self.density {
                GRIDSOLVE_DENSITY_NONE => Some(0),
                percent @ 0..=100 => nonzero(percent as usize),
                _ => return Err(bad_argument),
            },
            symmetry: symmetry(self.symmetry)?,
            difficulty: difficulty(self.difficulty)?,
        })
    }

    /// # Safety
    /// The caller's contract for the callback.
    pub(super) unsafe fn warn(&self, warning: &Diagnostic) {
        if let Some(on_warning) = self.on_warning {
            // SAFETY: the diagnostic outlives the call.
            unsafe {
                on_warning(
                    &gridsolve_diagnostic::new(warning.position, &warning.message),
                    self.user,
                )
            };
        }
    }
}
