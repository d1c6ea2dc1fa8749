//! Compares outputs with the right one while that is being written, for `check`.
//!
//! A difference in whitespace alone is a presentation error. Any other is a wrong answer.

use crate::Error;
use crate::stream::failure::{Position, describe};
use crate::stream::reader::{Reader, is_whitespace};
use crate::stream::{Cause, Failure, Result, Source};
use crate::sudoku::Grid;
use arrayvec::ArrayVec;
use std::cell::RefCell;
use std::{fmt, io};

/// How the right output divides into cases and cells.
#[derive(Clone, Copy)]
pub(super) enum Cases {
    /// A title that starts with `F`, then a row a line.
    Titled,
    OneALine,
    /// Grids of this side, or with `None` other text, from [`Checker::start_case`] on.
    Announced(Option<usize>),
}

/// The place in the right output.
#[derive(Clone, Copy)]
struct Place {
    cases: Cases,
    case: u64,
    line_in_case: u64,
    symbols_in_line: usize,
    symbols_in_case: usize,
}

impl Place {
    fn start_case(&mut self) {
        (self.case, self.line_in_case, self.symbols_in_case) = (self.case + 1, 0, 0);
    }

    fn before(&mut self, byte: u8) {
        match (self.cases, self.symbols_in_line, byte) {
            (Cases::Titled, 0, b'F') | (Cases::OneALine, 0, _) => self.start_case(),
            _ => {}
        }
    }

    fn after(&mut self, byte: u8) {
        if byte == b'\n' {
            (self.line_in_case, self.symbols_in_line) = (self.line_in_case + 1, 0);
        } else if byte != b' ' {
            self.symbols_in_line += 1;
            self.symbols_in_case += 1;
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "case {}", self.case)?;
        let (row, col) = match self.cases {
            Cases::Titled if self.line_in_case > 0 => (self.line_in_case, self.symbols_in_line),
            Cases::Announced(Some(side)) => {
                ((self.symbols_in_case / side % side + 1) as u64, self.symbols_in_case % side)
            }
            _ => return Ok(()),
        };
        write!(f, ", row {row}, column {}", col + 1)
    }
}

/// One output under comparison.
struct Candidate<'a> {
    reader: Reader<'a>,
    /// The first wrong answer or failed read. It ends the comparison.
    failure: Option<Failure>,
    misplaced_whitespace: Option<Failure>,
    /// In a case with several right answers: its digits so far, and where each stands.
    digits: ArrayVec<(u8, Position), 81>,
}

impl<'a> Candidate<'a> {
    fn new(source: &'a mut dyn Source) -> Self {
        Self {
            reader: Reader::new(source),
            failure: None,
            misplaced_whitespace: None,
            digits: ArrayVec::new(),
        }
    }

    fn mismatch(
        &mut self,
        cause: Cause,
        place: &dyn fmt::Display,
        expected: &str,
    ) -> Result<Failure> {
        let message =
            format!("{place}: expected {expected}, found {}", describe(self.reader.peek()?));
        Ok(Failure::new(cause, self.reader.position(), message))
    }

    fn note_whitespace(&mut self, place: &dyn fmt::Display, expected: Option<char>) -> Result<()> {
        if self.misplaced_whitespace.is_none() {
            self.misplaced_whitespace =
                Some(self.mismatch(Cause::Presentation, place, &describe(expected))?);
        }
        Ok(())
    }

    /// The next character that is not whitespace, where `expected` should be at once.
    fn next_symbol(
        &mut self,
        place: &dyn fmt::Display,
        expected: Option<char>,
    ) -> Result<Option<char>> {
        if self.reader.peek()?.is_some_and(is_whitespace) {
            self.note_whitespace(place, expected)?;
        }
        self.reader.skip(is_whitespace)
    }

    fn expect(&mut self, expected: char, place: &Place, open_puzzle: Option<&Grid>) -> Result<()> {
        if is_whitespace(expected) {
            if self.reader.take_if(|found| found == expected)?.is_none() {
                self.note_whitespace(&format_args!("case {}", place.case), Some(expected))?;
            }
            return Ok(());
        }
        match (self.next_symbol(place, Some(expected))?, open_puzzle) {
            (Some(digit @ '1'..='9'), Some(puzzle)) => {
                self.take_digit(digit as u8 - b'0', place, puzzle)?
            }
            (_, Some(_)) => {
                return Err(self.mismatch(Cause::WrongAnswer, place, "a digit from 1 to 9")?);
            }
            (found, None) if found == Some(expected) => {}
            (_, None) => {
                return Err(self.mismatch(Cause::WrongAnswer, place, &describe(Some(expected)))?);
            }
        }
        self.reader.advance();
        Ok(())
    }

    fn take_digit(&mut self, digit: u8, place: &Place, puzzle: &Grid) -> Result<()> {
        self.digits.push((digit, self.reader.position()));
        if !self.digits.is_full() {
            return Ok(());
        }
        let digits = self.digits.take();
        let (cell, fault) = match puzzle
            .verify(&Grid::from_digits(3, digits.iter().map(|digit| digit.0)))
        {
            Ok(()) => return Ok(()),
            Err(Error::WrongCell(cell)) => {
                (cell, format!("changes the given {}", puzzle.cells()[usize::from(cell)]))
            }
            Err(Error::Conflict(first, cell)) => {
                (cell, format!("also stands at row {}, column {}", first / 9 + 1, first % 9 + 1))
            }
            Err(error) => return Err(error.into()),
        };
        let (digit, position) = digits[usize::from(cell)];
        let place = Place { symbols_in_case: cell.into(), ..*place };
        Err(Failure::new(Cause::WrongAnswer, position, format!("{place}: {digit} {fault}")))
    }

    fn verdict(mut self) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)?;
        let place = &"after the last case";
        if self.next_symbol(place, None)?.is_some() {
            return Err(self.mismatch(Cause::WrongAnswer, place, "nothing")?);
        }
        self.misplaced_whitespace.map_or(Ok(()), Err)
    }
}

struct State<'a> {
    output: Candidate<'a>,
    answer: Option<Candidate<'a>>,
    place: Place,
    /// A 9×9 puzzle of which any solution will do.
    open_puzzle: Option<Grid>,
}

/// The sink for the right output.
pub(super) struct Checker<'a>(RefCell<State<'a>>);

impl<'a> Checker<'a> {
    pub fn new(output: &'a mut dyn Source, answer: Option<&'a mut dyn Source>) -> Self {
        let place = Place {
            cases: Cases::Announced(None),
            case: 0,
            line_in_case: 0,
            symbols_in_line: 0,
            symbols_in_case: 0,
        };
        let (output, answer) = (Candidate::new(output), answer.map(Candidate::new));
        Self(RefCell::new(State { output, answer, place, open_puzzle: None }))
    }

    pub fn count_cases(&self, cases: Cases) {
        self.0.borrow_mut().place.cases = cases;
    }

    pub fn start_case(&self, side: Option<usize>, open_puzzle: Option<Grid>) {
        let state = &mut *self.0.borrow_mut();
        state.place.start_case();
        (state.place.cases, state.open_puzzle) = (Cases::Announced(side), open_puzzle);
    }

    /// Whether more of the right output can change the verdict.
    pub fn is_undecided(&self) -> bool {
        let state = self.0.borrow();
        state.answer.as_ref().unwrap_or(&state.output).failure.is_none()
    }

    /// The setter's answer is held to its content only, and its fault comes first.
    pub fn verdict(self) -> Result<()> {
        let state = self.0.into_inner();
        match state.answer.map_or(Ok(()), Candidate::verdict) {
            Err(wrong) if wrong.cause == Cause::WrongAnswer => {
                Err(Failure::new(Cause::InvalidAnswer, wrong.position(), wrong.message()))
            }
            Err(failure) if failure.cause != Cause::Presentation => Err(failure),
            _ => state.output.verdict(),
        }
    }
}

impl io::Write for &Checker<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let State { output, answer, place, open_puzzle } = &mut *self.0.borrow_mut();
        for &byte in bytes {
            place.before(byte);
            for candidate in std::iter::once(&mut *output).chain(answer.as_mut()) {
                if candidate.failure.is_none() {
                    candidate.failure =
                        candidate.expect(byte.into(), place, open_puzzle.as_ref()).err();
                }
            }
            place.after(byte);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
