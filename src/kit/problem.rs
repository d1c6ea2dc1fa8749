//! The trait that a problem implements, so that every job of the kit works for it.

use super::cases::{BlankLines, CaseWords, Cases};
use super::checker::Checker;
use super::judge::{Grading, Terms};
use super::limits::Limits;
use super::recipe::{CaseSink, Recipe, RowSource, Suite};
use super::shrinker::{Scope, Test, Trials};
use crate::stream::reader::Reader;
use crate::stream::strict::Strict;
use crate::stream::warnings::Warnings;
use crate::stream::writer::Writer;
use crate::stream::{Result, Sink, Source};
use std::cell::RefCell;
use std::sync::atomic::AtomicI32;

/// One problem in one judge's format, with the user's settings.
///
/// To the kit, a case is a matrix of bytes. The problem decides what the bytes mean, except that a
/// cell other than 0 is something that shrinking may take away, such as a mine.
pub(crate) trait Problem {
    fn statement(&self) -> &Statement<'_>;

    /// Answers every case of an input. After a failure, the earlier answers are still written.
    fn answer(&self, run: Run) -> Result<()>;

    /// Computes the right output for `input`, and writes it to the `checker`.
    fn check(&self, input: &mut dyn Source, checker: &Checker, warnings: &Warnings) -> Result<()>;

    /// Makes the cases of one test. The `limits` are no wider than the statement's.
    fn deal(&self, limits: Limits, recipe: &Recipe, sink: &mut dyn CaseSink) -> Result<()>;

    /// Writes one case as the statement lays it out. `size` is its rows and columns.
    fn write_case(&self, writer: &mut Writer, size: [usize; 2], rows: &mut RowSource)
    -> Result<()>;

    /// Reads one case, and fails at the first byte that the statement does not allow.
    fn validate_case(&self, input: &mut Strict) -> Result<()>;

    /// Reads all cases into `test`, as forgivingly as [`answer`](Self::answer) reads them.
    fn read_test(&self, reader: &mut Reader, test: &mut Test, warnings: &Warnings) -> Result<()>;

    /// Offers the shrinker simpler forms of the cases in `scope`.
    fn simplify(&self, trials: &mut Trials, scope: Scope) -> Result<()>;

    /// Prints a description of the judge.
    #[cfg(any(test, feature = "cli"))]
    fn describe_judge(&self, writer: &mut Writer) -> Result<()>;

    /// Returns the suite from which tests are made if the user has not given `--suite`.
    fn usual_suite(&self) -> Suite {
        Suite::Full
    }

    /// Whether `input` is in a form that the problem reads but that is not a judge's format, such as a
    /// CSV file of Sudokus.
    #[cfg(any(test, feature = "cli"))]
    fn is_free_form(&self, _input: &[u8]) -> Result<bool> {
        Ok(false)
    }
}

/// What the kit must know about a problem's tests: the judge's terms, with the user's changes.
#[derive(Clone, Copy)]
pub(crate) struct Statement<'a> {
    pub words: &'static CaseWords,
    pub cases: Cases,
    pub blank_lines: BlankLines,
    /// A valid test may have no case at all.
    pub may_have_no_case: bool,
    /// A valid test may end without the terminator that `cases` asks for.
    pub may_lack_terminator: bool,
    pub limits: Limits,
    /// Whether a size in the limits is the side of a Sudoku's box. The case's side is then its square.
    pub are_sizes_of_boxes: bool,
    pub grading: Grading,
    pub prints_only_ascii: bool,
    pub cancel: Option<&'a AtomicI32>,
}

impl<'a> Statement<'a> {
    pub fn new(
        words: &'static CaseWords,
        terms: &Terms,
        limits: Limits,
        cancel: Option<&'a AtomicI32>,
    ) -> Self {
        Self {
            words,
            cases: terms.cases,
            blank_lines: terms.blank_lines,
            may_have_no_case: false,
            may_lack_terminator: false,
            limits,
            are_sizes_of_boxes: false,
            grading: terms.grading,
            prints_only_ascii: terms.prints_only_ascii,
            cancel,
        }
    }

    /// Returns the smallest number of rows, and of columns, that a case may have.
    pub(super) fn least_side(&self) -> usize {
        self.limits.min_size.pow(if self.are_sizes_of_boxes { 2 } else { 1 })
    }
}

/// The streams of one run that answers an input.
pub(crate) struct Run<'a, 'w> {
    pub input: &'a mut dyn Source,
    pub output: &'a mut dyn Sink,
    pub warnings: &'a Warnings<'w>,
    pub cancel: Option<&'a AtomicI32>,
}

impl Run<'_, '_> {
    /// Runs a problem that answers each case as soon as it has read it. The answers so far are flushed
    /// whenever the reader has to wait for input.
    pub fn answer_as_read(
        self,
        answer: impl FnOnce(&mut Reader, &RefCell<Writer>, &Warnings) -> Result<()>,
    ) -> Result<()> {
        let writer = RefCell::new(Writer::new(self.output, self.cancel));
        let flush = || writer.borrow_mut().flush();
        let mut reader = Reader::new(self.input, self.cancel).before_waiting(&flush);
        let result = answer(&mut reader, &writer, self.warnings);
        reader.leave(flush().and(result), self.warnings)
    }
}
