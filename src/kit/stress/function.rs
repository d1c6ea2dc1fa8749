//! A function as the solution under test.
//!
//! The function's results are printed in the judge's output format, so that they are checked, shrunk
//! and shown just as a program's output is. Each problem's own `function.rs` does that printing.

use super::solution::{Reply, Solution, Task};
use crate::kit::Fault;
use crate::kit::shrinker::Test;
use crate::os::with_exit_as_failure;
use crate::stream::Result;
use crate::stream::writer::Writer;
use std::sync::atomic::AtomicI32;

/// One test for a function.
pub(crate) struct Trial<'a> {
    pub test: &'a Test,
    /// Whether the margin around each case is filled with mines, ones or digits.
    pub is_margin_marked: bool,
    /// Takes the function's results, printed as the judge's output.
    pub writer: Writer<'a>,
}

/// Calls a function on each case of a trial. It stops at a fault that the printed output would not
/// show, such as a write outside the cells, and returns that fault.
pub(crate) type Caller<'a> = dyn FnMut(Trial) -> Result<Option<Fault>> + 'a;

/// A function that is called directly, in the current process.
pub(super) struct Function<'a, 'f> {
    pub caller: &'a mut Caller<'f>,
    pub cancel: Option<&'a AtomicI32>,
}

impl Function<'_, '_> {
    pub fn call(&mut self, Task { test, is_margin_marked, .. }: Task) -> Result<Reply> {
        let mut output = Vec::new();
        let writer = Writer::new(&mut output, self.cancel);
        let fault = (self.caller)(Trial { test, is_margin_marked, writer })?;
        Ok(Reply { output, fault, ..Reply::default() })
    }
}

impl Solution for Function<'_, '_> {
    fn reply(&mut self, task: Task) -> Result<Reply> {
        with_exit_as_failure(|| self.call(task))?
    }
}
