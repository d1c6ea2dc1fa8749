//! The checker, which compares a solution's output with the right output.
//!
//! A problem writes the right output to the [`Checker`] piece by piece, so neither output is ever held
//! whole. `right_output` cuts those pieces into lines, and `candidate` compares one output with them.
//! If the problem setter has supplied an answer file, that file is compared in the same way.
//!
//! A difference in whitespace alone is a presentation error, unless the whitespace rule allows it. Any
//! other difference is a wrong answer.

mod candidate;
mod line;
mod right_output;

pub(crate) use candidate::Whitespace;
pub(crate) use line::Objection;
pub(crate) use right_output::{AnswerShape, with_answer_marks, with_case_marks};

use crate::stream::bytes::Bytes;
use crate::stream::{Cause, Failure, Result, Sink, Source};
use candidate::Candidate;
use line::RightLine;
use right_output::RightOutput;
use std::cell::RefCell;
use std::sync::atomic::AtomicI32;

/// The departures from the right output that a contest system accepts.
#[derive(Clone, Copy, Default)]
pub(crate) struct Leniency {
    /// `None` stands for the judge's own rule.
    pub whitespace: Option<Whitespace>,
    /// A UTF-8 byte order mark may start the output, unless the rule is exact.
    pub skips_byte_order_mark: bool,
    /// An answer file that has only whitespace is treated as if there were no answer file.
    pub takes_empty_answer: bool,
}

/// `&Checker` is a [`Sink`], to which a problem writes the right output.
pub(crate) struct Checker<'a> {
    right: RefCell<RightOutput>,
    output: RefCell<Candidate<'a>>,
    answer: Option<RefCell<Candidate<'a>>>,
}

impl<'a> Checker<'a> {
    pub(super) fn new(
        output: &'a mut dyn Source,
        answer: Option<&'a mut dyn Source>,
        leniency: Leniency,
        judges_rule: Whitespace,
        cancel: Option<&'a AtomicI32>,
    ) -> Result<Self> {
        let rule = leniency.whitespace.unwrap_or(judges_rule);
        let mut output = Bytes::new(output, cancel);
        if leniency.skips_byte_order_mark && rule != Whitespace::Exact {
            output.skip_byte_order_mark()?;
        }
        let mut answer = answer.map(|answer| Bytes::new(answer, cancel));
        if let Some(bytes) = &mut answer {
            bytes.skip_byte_order_mark()?;
            if leniency.takes_empty_answer
                && bytes.skip(|byte| byte.is_ascii_whitespace())?.is_none()
            {
                answer = None;
            }
        }
        let candidate = |bytes, rule| RefCell::new(Candidate::new(bytes, rule));
        Ok(Self {
            right: RefCell::new(RightOutput::new()),
            output: candidate(output, rule),
            answer: answer.map(|answer| candidate(answer, Whitespace::Tokens)),
        })
    }

    /// Runs one `step` of the comparison on each output that is right so far.
    fn examine(&self, mut step: impl FnMut(&mut Candidate) -> Result<()>) {
        for candidate in std::iter::once(&self.output).chain(&self.answer) {
            let candidate = &mut *candidate.borrow_mut();
            if candidate.failure.is_none() {
                candidate.failure = step(candidate).err();
            }
        }
    }

    /// Says how the answers from now on are laid out, so that a message can name a wrong cell.
    pub fn expect_shape(&self, shape: AnswerShape) {
        self.right.borrow_mut().shape = shape;
    }

    /// Says that the right output has no marks at all, so that all of it counts as answers.
    pub fn expect_no_marks(&self) {
        self.right.borrow_mut().take_all_as_answers();
    }

    /// Says that the next case begins, for a problem whose output has no [case marks](with_case_marks).
    pub fn start_case(&self) {
        self.right.borrow_mut().start_case();
    }

    /// Compares a piece of the right output in one step, if it consists of whole lines and every output
    /// that is right so far continues with the same bytes. Otherwise it returns false, and the caller
    /// must write the piece to the checker as usual. The piece must have no case marks.
    pub fn take_if_identical(&self, piece: &[u8], has_answer_marks: bool) -> Result<bool> {
        let right = &mut *self.right.borrow_mut();
        let case = right.case();
        let Some(lines) = right.as_whole_lines(piece, has_answer_marks)? else { return Ok(false) };
        let mut are_identical = true;
        self.examine(|candidate| {
            are_identical &= candidate.goes_on_with(lines);
            Ok(())
        });
        if are_identical {
            self.examine(|candidate| {
                candidate.skip_lines(lines, case);
                Ok(())
            });
        }
        Ok(are_identical)
    }

    /// Compares an answer that is laid out like the lines of `pattern`, but may have other cells.
    /// `starts_cell` says whether a cell starts at an offset in a line. `new_judge` makes, for each
    /// output, a function that judges the cells one by one.
    pub fn expect_like<Judge: FnMut([u8; 2]) -> std::result::Result<usize, Objection>>(
        &self,
        pattern: &[u8],
        starts_cell: impl Fn(&[u8], usize) -> bool,
        new_judge: impl Fn() -> Judge,
    ) -> Result<()> {
        let candidates = [Some(&self.output), self.answer.as_ref()];
        let mut judges = candidates.map(|candidate| candidate.map(|own| (own, new_judge())));
        self.right.borrow_mut().add(pattern, |line| {
            for (candidate, judge) in judges.iter_mut().flatten() {
                let candidate = &mut *candidate.borrow_mut();
                if candidate.failure.is_none() {
                    candidate.failure = candidate.expect_like(line, &starts_cell, judge).err();
                }
            }
        })
    }

    /// Whether more of the right output can change the verdict.
    pub fn is_undecided(&self) -> bool {
        self.answer.as_ref().unwrap_or(&self.output).borrow().failure.is_none()
    }

    fn expect(&self, line: RightLine) {
        self.examine(|candidate| candidate.expect(line));
    }

    /// Finishes the comparison. Whitespace in the answer file is ignored. If both files are wrong, the
    /// mistake in the answer file is the one that is reported.
    pub(super) fn verdict(self) -> Result<()> {
        if let Some(line) = self.right.borrow_mut().unfinished_line() {
            self.examine(|candidate| candidate.expect_unfinished(line));
        }
        match self.answer.map_or(Ok(()), |answer| answer.into_inner().verdict()) {
            Err(wrong) if wrong.cause == Cause::WrongAnswer => {
                Err(Failure::new(Cause::InvalidAnswer, wrong.position(), wrong.message()))
            }
            Err(failure) if failure.cause != Cause::Presentation => Err(failure),
            _ => self.output.into_inner().verdict_on_solution(),
        }
    }
}

impl Sink for &Checker<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.right.borrow_mut().add(bytes, |line| self.expect(line))
    }
}
