//! Compares one output, called the candidate, with the right output line by line.
//!
//! A wrong symbol ends the comparison. Wrong whitespace is only noted, because a wrong symbol further
//! on would turn the presentation error into a wrong answer.

use super::line::{Objection, RightLine, is_blank};
use crate::stream::bytes::Bytes;
use crate::stream::message::{describe, excerpt};
use crate::stream::{Cause, Failure, Position, Result};
use std::fmt::{self, Display};

/// How far an output's whitespace may differ from the right output's. Each rule allows all that the
/// rules above it allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Whitespace {
    Exact,
    /// A line may end in CRLF, as it does on Windows, and the last line needs no line end.
    Strict,
    /// Any number of line ends may follow the last line.
    FreeEnd,
    /// Spaces and tabs may stand at the end of any line.
    LineEnds,
    /// Any whitespace may stand at the start, and wherever the right output has whitespace.
    Tokens,
}

/// Judges one cell of an answer that may be filled in many ways. The function gets the output's next
/// two bytes, and returns how many of them belong to the cell.
type CellJudge<'a> = dyn FnMut([u8; 2]) -> std::result::Result<usize, Objection> + 'a;

const LINE_END: &str = "the end of the line";
const EMPTY_LINE: &str = "an empty line";
const OUTPUT_END: &str = "the end of the output";

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

fn is_whitespace(byte: u8) -> bool {
    is_space(byte) || byte == b'\n'
}

pub(super) struct Candidate<'a> {
    bytes: Bytes<'a>,
    rule: Whitespace,
    /// The first wrong answer or failed read. It ends the comparison.
    pub(super) failure: Option<Failure>,
    /// The first presentation error.
    misplaced_whitespace: Option<Failure>,
    /// The first line that ends too soon or too late. If a later symbol is wrong, this line is the
    /// likely cause, and is reported instead.
    ragged_line: Option<Failure>,
    /// The number of line ends that the right output has had since its last symbol. The output must
    /// have them too before its next symbol.
    line_ends_due: u64,
    case: u64,
}

impl<'a> Candidate<'a> {
    pub(super) fn new(bytes: Bytes<'a>, rule: Whitespace) -> Self {
        Self {
            bytes,
            rule,
            failure: None,
            misplaced_whitespace: None,
            ragged_line: None,
            line_ends_due: 0,
            case: 1,
        }
    }

    /// Compares the output with the next line of the right output.
    pub(super) fn expect(&mut self, line: RightLine) -> Result<()> {
        if self.take_identical_line(line) {
            return Ok(());
        }
        let body = line.body();
        if body.is_empty() {
            return self.expect_blanks(line);
        }
        self.start_line(line)?;
        if !self.bytes.take_arrived(&line.text[body.clone()]) {
            for at in body.filter(|&at| !is_blank(line.text[at])) {
                self.take_symbol(line, at, None)?;
            }
        }
        self.end_line(line)
    }

    /// The fast path of [`expect`](Self::expect), for a line that ends in a symbol. It moves past the
    /// line and returns true if the same bytes and a line end are already in the buffer.
    #[inline]
    fn take_identical_line(&mut self, line: RightLine) -> bool {
        let line_ends = self.line_ends_due as usize;
        let is_identical = line.text.last().is_some_and(|&last| !is_blank(last))
            && self.bytes.arrived().get(line_ends + line.text.len()) == Some(&b'\n')
            && self.goes_on_with(line.text);
        if is_identical {
            self.bytes.skip_line_ends_and_text(line_ends, line.text.len());
            (self.line_ends_due, self.case) = (1, line.case);
        }
        is_identical
    }

    /// Compares the output with the last line of a right output that has no final line end.
    pub(super) fn expect_unfinished(&mut self, line: RightLine) -> Result<()> {
        self.expect(line)?;
        if self.rule == Whitespace::Exact {
            self.line_ends_due -= 1;
        }
        Ok(())
    }

    /// Compares the output with a line of the right output that has no symbols.
    fn expect_blanks(&mut self, line: RightLine) -> Result<()> {
        if line.text.is_empty() || self.rule >= Whitespace::LineEnds {
            self.line_ends_due += 1;
            return Ok(());
        }
        self.take_line_ends(self.line_ends_due)?;
        (self.line_ends_due, self.case) = (1, line.case);
        self.require_blanks(line, line.text)
    }

    /// Whether the buffered part of the output continues with the line ends that are due, and then with
    /// exactly these `lines`.
    pub(super) fn goes_on_with(&self, lines: &[u8]) -> bool {
        let split = self.bytes.arrived().split_at_checked(self.line_ends_due as usize);
        split.is_some_and(|(line_ends, rest)| {
            line_ends.iter().all(|&byte| byte == b'\n') && rest.starts_with(lines)
        })
    }

    /// Moves past `lines` that the output [goes on with](Self::goes_on_with). The line ends after
    /// their last symbol stay due, as they do after [`expect`](Self::expect).
    pub(super) fn skip_lines(&mut self, lines: &[u8], case: u64) {
        let len = lines.trim_ascii_end().len();
        if len > 0 {
            self.bytes.skip_arrived(self.line_ends_due as usize + len);
            self.line_ends_due = 0;
            self.case = case;
        }
        self.line_ends_due += (lines.len() - len) as u64;
    }

    /// Compares a line that is laid out like `pattern`, but may have any cells that `judge` accepts.
    /// `starts_cell` says whether a cell starts at an offset in the answer's part of the line.
    pub(super) fn expect_like(
        &mut self,
        pattern: RightLine,
        starts_cell: &dyn Fn(&[u8], usize) -> bool,
        judge: &mut CellJudge,
    ) -> Result<()> {
        let pattern = RightLine { is_pattern: true, ..pattern };
        self.start_line(pattern)?;
        let answer = &pattern.text[pattern.answer_start..];
        for at in pattern.body().filter(|&at| !is_blank(pattern.text[at])) {
            match at.checked_sub(pattern.answer_start) {
                None => self.take_symbol(pattern, at, None)?,
                Some(offset) if starts_cell(answer, offset) => {
                    self.take_symbol(pattern, at, Some(judge))?
                }
                Some(_) => {}
            }
        }
        self.end_line(pattern)
    }

    /// Moves on to the first symbol of a line.
    fn start_line(&mut self, line: RightLine) -> Result<()> {
        self.take_line_ends(self.line_ends_due)?;
        (self.line_ends_due, self.case) = (1, line.case);
        if self.rule < Whitespace::Tokens {
            let first = line.body().start;
            self.require_blanks(line, &line.text[..first])?;
            if self.is_at_whitespace()? {
                self.note_whitespace(Some(line), &line.describe_character(first))?;
            }
        }
        self.bytes.skip(is_whitespace).map(drop)
    }

    /// Moves past the symbol that the right output has at the offset `at` of its `line`. With a `judge`,
    /// it moves past any cell that the judge accepts.
    fn take_symbol(
        &mut self,
        line: RightLine,
        at: usize,
        judge: Option<&mut CellJudge>,
    ) -> Result<()> {
        self.take_gap(line, at)?;
        let taken = match (self.bytes.peek(0)?, judge) {
            (Some(found), Some(judge)) => judge([found, self.bytes.peek(1)?.unwrap_or(b'\n')]),
            (Some(found), None) if found == line.text[at] => Ok(1),
            (Some(_), None) => Err(Objection::Differs),
            (None, _) => Err(Objection::LineTooShort),
        };
        match taken {
            Ok(len) => (0..len).try_for_each(|_| self.bytes.take_if(|_| true).map(drop)),
            Err(objection) => {
                let wrong = self.wrong_answer(line, at, objection)?;
                Err(self.ragged_line.take().unwrap_or(wrong))
            }
        }
    }

    /// Moves past the whitespace between the symbol at the offset `at` and the symbol before it.
    fn take_gap(&mut self, line: RightLine, at: usize) -> Result<()> {
        let Some(previous) = line.text[..at].iter().rposition(|&byte| !is_blank(byte)) else {
            return Ok(());
        };
        let gap = &line.text[previous + 1..at];
        let matched = self.take_blanks(gap)?;
        let has_other = self.is_at_whitespace()?;
        let is_allowed =
            !gap.is_empty() && (matched > 0 || has_other) && self.rule == Whitespace::Tokens;
        if (matched < gap.len() || has_other) && !is_allowed {
            self.note_whitespace(Some(line), &line.describe_character(previous + 1 + matched))?;
            if matches!(self.bytes.skip(is_space)?, None | Some(b'\n')) {
                self.note_ragged_line(line, at, Objection::LineTooShort)?;
            }
        }
        self.bytes.skip(is_whitespace).map(drop)
    }

    /// Moves past as many of these `blanks` as the output has, and returns their number.
    fn take_blanks(&mut self, blanks: &[u8]) -> Result<usize> {
        for (matched, &blank) in blanks.iter().enumerate() {
            if !self.bytes.take_if(|byte| byte == blank)? {
                return Ok(matched);
            }
        }
        Ok(blanks.len())
    }

    fn require_blanks(&mut self, line: RightLine, blanks: &[u8]) -> Result<()> {
        match blanks.get(self.take_blanks(blanks)?) {
            Some(&missing) => self.note_whitespace(Some(line), &describe(Some(missing.into()))),
            None => Ok(()),
        }
    }

    /// Moves on from the last symbol of a line to the line's end, but not past it.
    fn end_line(&mut self, line: RightLine) -> Result<()> {
        let body_end = line.body().end;
        let has_no_gap = !self.is_at_whitespace()?;
        if self.rule < Whitespace::LineEnds {
            self.require_blanks(line, &line.text[body_end..])?;
        }
        if self.line_end()?.is_some() || self.bytes.peek(0)?.is_none() {
            return Ok(());
        }
        if self.rule < Whitespace::LineEnds {
            self.note_whitespace(Some(line), &LINE_END)?;
        }
        let goes_on = !matches!(self.bytes.skip(is_space)?, None | Some(b'\n'));
        if goes_on && (has_no_gap || self.rule < Whitespace::Tokens) {
            self.note_whitespace(Some(line), &LINE_END)?;
            self.note_ragged_line(line, body_end - 1, Objection::LineTooLong)?;
        }
        Ok(())
    }

    /// Returns the length of the line end at the cursor, if there is one.
    fn line_end(&mut self) -> Result<Option<usize>> {
        let has_cr = self.rule > Whitespace::Exact && self.bytes.peek(0)? == Some(b'\r');
        let len = 1 + usize::from(has_cr);
        Ok((self.bytes.peek(len - 1)? == Some(b'\n')).then_some(len))
    }

    fn take_line_end(&mut self) -> Result<bool> {
        if self.rule >= Whitespace::LineEnds {
            self.bytes.skip(is_space)?;
        }
        let Some(len) = self.line_end()? else { return Ok(false) };
        (0..len).try_fold(true, |_, _| self.bytes.take_if(|_| true))
    }

    fn take_line_ends(&mut self, count: u64) -> Result<()> {
        for taken in 0..count {
            if self.rule < Whitespace::Tokens && !self.take_line_end()? {
                return self.note_whitespace(None, &if taken == 0 { LINE_END } else { EMPTY_LINE });
            }
        }
        Ok(())
    }

    fn is_at_whitespace(&mut self) -> Result<bool> {
        Ok(self.bytes.peek(0)?.is_some_and(is_whitespace))
    }

    /// Notes a presentation error at the cursor, unless there is an earlier one. `expected` names what
    /// should stand here. `line` is the right output's line, if the cursor is inside one.
    fn note_whitespace(&mut self, line: Option<RightLine>, expected: &dyn Display) -> Result<()> {
        if self.misplaced_whitespace.is_some() {
            return Ok(());
        }
        let (case, position) = (self.case, self.bytes.position());
        let next = self.bytes.peek(0)?;
        let is_line_start = position.column == 1;
        let is_empty_line = is_line_start && self.line_end()?.is_some();
        let found: &dyn Display = match next {
            None => &OUTPUT_END,
            Some(_) if is_empty_line => &EMPTY_LINE,
            Some(byte) => &describe(Some(byte.into())),
        };
        let has_no_text = is_empty_line || (is_line_start && next.is_none());
        let found_line = self.bytes.line()?;
        let right_line = line
            .filter(|line| !line.is_pattern)
            .map(|line| excerpt(line.text, line.text.len().min(position.column as usize - 1)));
        let difference = fmt::from_fn(|f| match &right_line {
            Some(right) if has_no_text => write!(f, "expected {right}, found {found}"),
            Some(right) => {
                write!(f, "expected {right}, found {found_line} ({found} in place of {expected})")
            }
            None if has_no_text => write!(f, "expected {expected}, found {found}"),
            None if is_line_start && line.is_none() => {
                write!(f, "expected {expected}, found {found_line}")
            }
            None => write!(f, "expected {expected}, found {found}, in the line {found_line}"),
        });
        let message = format_args!("case {case}: {difference}");
        self.misplaced_whitespace = Some(Failure::new(Cause::Presentation, position, message));
        Ok(())
    }

    fn note_ragged_line(&mut self, line: RightLine, at: usize, objection: Objection) -> Result<()> {
        if self.ragged_line.is_none() {
            self.ragged_line = Some(self.wrong_answer(line, at, objection)?);
        }
        Ok(())
    }

    fn wrong_answer(
        &mut self,
        line: RightLine,
        at: usize,
        objection: Objection,
    ) -> Result<Failure> {
        let (position, has_ended) = (self.bytes.position(), self.bytes.peek(0)?.is_none());
        let found: &dyn Display =
            if has_ended && at == line.body().start { &OUTPUT_END } else { &self.bytes.line()? };
        Ok(Failure::new(Cause::WrongAnswer, position, line.complaint(at, objection, found)))
    }

    /// Like [`verdict`](Self::verdict), but a solution that has printed nothing gets a hint.
    pub(super) fn verdict_on_solution(mut self) -> Result<()> {
        let is_empty = self.failure.as_ref().is_some_and(|wrong| wrong.cause == Cause::WrongAnswer)
            && self.bytes.position() == Position { line: 1, column: 1 }
            && self.bytes.peek(0)?.is_none();
        match self.verdict() {
            Err(wrong) if is_empty => {
                let hint =
                    "nothing was printed; does the solution redirect its streams with freopen?";
                let message = format_args!("{} ({hint})", wrong.message());
                Err(Failure::new(wrong.cause, wrong.position(), message))
            }
            verdict => verdict,
        }
    }

    /// Compares what follows the last line, and returns the verdict on the whole output.
    pub(super) fn verdict(mut self) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)?;
        match self.rule {
            Whitespace::Strict if self.bytes.peek(0)?.is_none() => {}
            Whitespace::Exact | Whitespace::Strict => self.take_line_ends(self.line_ends_due)?,
            _ => while self.take_line_end()? {},
        }
        if self.is_at_whitespace()? {
            self.note_whitespace(None, &OUTPUT_END)?;
        }
        if self.bytes.skip(is_whitespace)?.is_some() {
            let (position, found) = (self.bytes.position(), self.bytes.line()?);
            let message = format_args!("after the last case: expected nothing, found {found}");
            let wrong = Failure::new(Cause::WrongAnswer, position, message);
            return Err(self.ragged_line.unwrap_or(wrong));
        }
        self.misplaced_whitespace.map_or(Ok(()), Err)
    }
}
