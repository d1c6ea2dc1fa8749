//! A solution under test, and how its reply to one input is judged.

use super::allowance::{Allowance, Usage};
use crate::kit::shrinker::Test;
use crate::kit::{Fault, Leniency, Problem, Verdict, Whitespace};
use crate::memory::TryGrow;
use crate::stream::{Cause, Result};

/// A reply keeps this many bytes from the end of the solution's standard error.
#[cfg_attr(not(unix), allow(dead_code, reason = "only a command has standard error here"))]
pub(crate) const KEPT_ERRORS: usize = 4 << 10;

/// One input for a solution. A command takes its `text`, and a function takes the cases of its `test`.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub text: &'a [u8],
    pub(super) test: &'a Test,
    /// The index of the run that made this input, or that made the input it was shrunk from.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only a forked child reports its run"))]
    pub(super) run: u64,
    /// Whether a function gets its cells inside a margin of mines, ones or digits.
    pub(super) is_margin_marked: bool,
    pub allowance: Allowance,
}

/// What a solution has made of one input.
#[derive(Default)]
pub(crate) struct Reply {
    pub output: Vec<u8>,
    /// The end of standard error.
    pub errors: Vec<u8>,
    /// A fault that is known without comparing the output, such as a crash.
    pub fault: Option<Fault>,
    pub usage: Usage,
}

/// What a stress test is about to do, for a line that shows progress.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the programs show progress"))]
pub(crate) enum Progress {
    /// The run with this number, which counts from 1, is next.
    Run(u64),
    /// A step of shrinking is next. The smallest failing input so far has this many bytes.
    Shrinking(usize),
    Done,
}

/// A command or a function that is being tested.
pub(crate) trait Solution {
    /// Runs the solution on one input. If this returns [`Error::Cancelled`](crate::Error::Cancelled)
    /// during shrinking, the smallest failure so far is still reported.
    fn reply(&mut self, task: Task) -> Result<Reply>;

    fn show_progress(&mut self, _next: Progress) {}
}

/// An input that a solution has failed, with its reply.
pub(crate) struct Failed {
    pub fault: Fault,
    pub input: Vec<u8>,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    pub usage: Usage,
}

impl Reply {
    /// Returns `None` if this reply to `input` is accepted. Without a `whitespace` rule, the judge's
    /// own rule applies.
    pub fn judge(
        self,
        problem: &dyn Problem,
        whitespace: Option<Whitespace>,
        input: &[u8],
    ) -> Result<Option<Failed>> {
        let Self { output, errors, fault, usage } = self;
        let fault = match fault {
            Some(fault) => fault,
            None => {
                let leniency = Leniency { whitespace, ..Leniency::default() };
                let judged = problem.judge_output(leniency, &mut { input }, &mut &*output, None);
                let Err(failure) = judged else { return Ok(None) };
                match failure.cause {
                    Cause::WrongAnswer => Fault::new(Verdict::WrongAnswer, failure.message()),
                    Cause::Presentation => Fault::new(Verdict::Presentation, failure.message()),
                    _ => return Err(failure),
                }
            }
        };
        let mut input_copy = Vec::new();
        input_copy.try_extend(input)?;
        Ok(Some(Failed { fault, input: input_copy, output, errors, usage }))
    }
}
