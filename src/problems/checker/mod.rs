//! Compares outputs with the right one while that is being written, for `check`.
//!
//! A difference in whitespace alone is a presentation error, unless the rule allows it. Any other is
//! a wrong answer.

mod candidate;
mod line;

pub(crate) use candidate::{Candidate, Whitespace};
pub(crate) use line::{CellSpan, Line, Objection, Place};

use crate::memory::TryGrow;
use crate::stream::bytes::Bytes;
use crate::stream::{Cause, Failure, Result, Sink, Source};
use std::cell::RefCell;
use std::sync::atomic::AtomicI32;

/// What a contest system lets pass.
#[derive(Clone, Copy, Default)]
pub(crate) struct Leniency {
    /// By default the judge's rule.
    pub whitespace: Option<Whitespace>,
    /// A UTF-8 byte order mark may start the output, unless the rule is exact.
    pub skips_byte_order_mark: bool,
    /// An answer of nothing but whitespace counts as none.
    pub takes_empty_answer: bool,
}

pub(crate) struct Checker<'a> {
    output: RefCell<Candidate<'a>>,
    answer: Option<RefCell<Candidate<'a>>>,
}

impl<'a> Checker<'a> {
    pub fn new(
        output: &'a mut dyn Source,
        answer: Option<&'a mut dyn Source>,
        leniency: Leniency,
        judges_rule: Whitespace,
        cancel: Option<&'a AtomicI32>,
    ) -> Result<Self> {
        let rule = leniency.whitespace.unwrap_or(judges_rule);
        let mut output = Bytes::new(output, cancel);
        let mut answer = answer.map(|answer| Bytes::new(answer, cancel));
        if leniency.skips_byte_order_mark && rule != Whitespace::Exact {
            output.skip_byte_order_mark()?;
        }
        if let Some(bytes) = answer.as_mut().filter(|_| leniency.takes_empty_answer)
            && bytes.skip(|byte| byte.is_ascii_whitespace())?.is_none()
        {
            answer = None;
        }
        let candidate = |bytes, rule| RefCell::new(Candidate::new(bytes, rule));
        Ok(Self {
            output: candidate(output, rule),
            answer: answer.map(|answer| candidate(answer, Whitespace::Tokens)),
        })
    }

    /// Takes one `step` in each output that is right so far.
    pub fn examine(&self, mut step: impl FnMut(&mut Candidate) -> Result<()>) {
        for candidate in std::iter::once(&self.output).chain(&self.answer) {
            let candidate = &mut *candidate.borrow_mut();
            if candidate.failure.is_none() {
                candidate.failure = step(candidate).err();
            }
        }
    }

    /// Takes whole `lines` of the right output at once, if every output that is right so far goes
    /// on with the same bytes. Otherwise it returns false, and the caller must write the lines to
    /// the sink from [`expecting`](Self::expecting).
    pub fn take_identical_lines(&self, lines: &[u8], case: u64) -> bool {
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
        are_identical
    }

    /// A sink for the right output. `locate` is shown each of its lines that is not empty.
    pub fn expecting<L: FnMut(&[u8]) -> Place>(&self, locate: L) -> RightOutput<'_, 'a, L> {
        RightOutput { checker: self, locate, line: Vec::new() }
    }

    /// Whether more of the right output can change the verdict.
    pub fn is_undecided(&self) -> bool {
        self.answer.as_ref().unwrap_or(&self.output).borrow().failure.is_none()
    }

    /// The setter's answer is held to its content only, and its fault comes first.
    pub fn verdict(self) -> Result<()> {
        match self.answer.map_or(Ok(()), |answer| answer.into_inner().verdict()) {
            Err(wrong) if wrong.cause == Cause::WrongAnswer => {
                Err(Failure::new(Cause::InvalidAnswer, wrong.position(), wrong.message()))
            }
            Err(failure) if failure.cause != Cause::Presentation => Err(failure),
            _ => self.output.into_inner().verdict(),
        }
    }
}

pub(crate) struct RightOutput<'c, 'a, L> {
    checker: &'c Checker<'a>,
    locate: L,
    /// What has been written of the next line.
    line: Vec<u8>,
}

impl<L: FnMut(&[u8]) -> Place> Sink for RightOutput<'_, '_, L> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.try_extend(piece)?;
            let Some(text) = self.line.strip_suffix(b"\n") else { continue };
            let line = (!text.is_empty()).then(|| Line { text, place: (self.locate)(text) });
            self.checker.examine(|candidate| candidate.expect(line));
            self.line.clear();
        }
        Ok(())
    }
}
