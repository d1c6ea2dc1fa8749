//! Compares outputs with the right one while that is being written, for `check`.
//!
//! A difference in whitespace alone is a presentation error. Any other is a wrong answer.

use crate::stream::message::describe;
use crate::stream::reader::{Reader, is_whitespace};
use crate::stream::{Cause, Failure, Position, Result, Sink, Source};
use std::cell::RefCell;
use std::fmt::{self, Display};
use std::sync::atomic::AtomicI32;

/// Where a byte of the right output lies, in the problem's terms. All count from 1.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub case: u64,
    /// The row and the column.
    pub cell: Option<[usize; 2]>,
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "case {}", self.case)?;
        self.cell.map_or(Ok(()), |[row, col]| write!(f, ", row {row}, column {col}"))
    }
}

/// One output under comparison.
pub(crate) struct Candidate<'a> {
    reader: Reader<'a>,
    /// The first wrong answer or failed read. It ends the comparison.
    failure: Option<Failure>,
    misplaced_whitespace: Option<Failure>,
}

impl<'a> Candidate<'a> {
    fn new(source: &'a mut dyn Source, cancel: Option<&'a AtomicI32>) -> Self {
        Self { reader: Reader::new(source, cancel), failure: None, misplaced_whitespace: None }
    }

    fn mismatch(
        &mut self,
        cause: Cause,
        place: impl Display,
        what: impl Display,
    ) -> Result<Failure> {
        let found = describe(self.reader.peek()?);
        let message = format_args!("{place}: expected {what}, found {found}");
        Ok(Failure::new(cause, self.reader.position(), message))
    }

    fn note_whitespace(&mut self, place: impl Display, what: impl Display) -> Result<()> {
        if self.misplaced_whitespace.is_none() {
            self.misplaced_whitespace = Some(self.mismatch(Cause::Presentation, place, what)?);
        }
        Ok(())
    }

    /// The next character that is not whitespace, where `what` should be at once.
    fn next_symbol(&mut self, place: impl Display, what: impl Display) -> Result<Option<char>> {
        if self.reader.peek()?.is_some_and(is_whitespace) {
            self.note_whitespace(place, what)?;
        }
        self.reader.skip(is_whitespace)
    }

    /// Takes a symbol that `is_right`, and says where it stands.
    pub fn take_symbol(
        &mut self,
        place: Place,
        what: impl Display,
        is_right: impl FnOnce(char) -> bool,
    ) -> Result<(char, Position)> {
        let Some(symbol) = self.next_symbol(place, &what)?.filter(|&symbol| is_right(symbol))
        else {
            return Err(self.mismatch(Cause::WrongAnswer, place, what)?);
        };
        let position = self.reader.position();
        self.reader.advance();
        Ok((symbol, position))
    }

    pub fn expect(&mut self, expected: char, place: Place) -> Result<()> {
        let what = describe(Some(expected));
        if !is_whitespace(expected) {
            self.take_symbol(place, what, |found| found == expected)?;
        } else if self.reader.take_if(|found| found == expected)?.is_none() {
            self.note_whitespace(Place { cell: None, ..place }, what)?;
        }
        Ok(())
    }

    fn verdict(mut self) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)?;
        let place = "after the last case";
        if self.next_symbol(place, describe(None))?.is_some() {
            return Err(self.mismatch(Cause::WrongAnswer, place, "nothing")?);
        }
        self.misplaced_whitespace.map_or(Ok(()), Err)
    }
}

pub(crate) struct Checker<'a> {
    output: RefCell<Candidate<'a>>,
    answer: Option<RefCell<Candidate<'a>>>,
}

impl<'a> Checker<'a> {
    pub fn new(
        output: &'a mut dyn Source,
        answer: Option<&'a mut dyn Source>,
        cancel: Option<&'a AtomicI32>,
    ) -> Self {
        let candidate = |source| RefCell::new(Candidate::new(source, cancel));
        Self { output: candidate(output), answer: answer.map(candidate) }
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

    /// A sink for the right output. `locate` is shown each of its bytes in turn.
    pub fn expecting<L: FnMut(u8) -> Place>(&self, locate: L) -> RightOutput<'_, 'a, L> {
        RightOutput { checker: self, locate }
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
}

impl<L: FnMut(u8) -> Place> Sink for RightOutput<'_, '_, L> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        for &byte in bytes {
            let place = (self.locate)(byte);
            self.checker.examine(|candidate| candidate.expect(byte.into(), place));
        }
        Ok(())
    }
}
