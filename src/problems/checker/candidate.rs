//! One output under comparison.

use super::line::{Line, Objection};
use crate::stream::bytes::Bytes;
use crate::stream::message::describe;
use crate::stream::{Cause, Failure, Result};
use std::fmt::Display;

/// How far an output's whitespace may depart from the right one's. Each allows more than the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Whitespace {
    Exact,
    /// A line may end in CRLF, as it does on Windows, and the last one need not end.
    Strict,
    /// Any number of line ends may follow the last line.
    FreeEnd,
    /// Blanks may end any line.
    LineEnds,
    /// Any whitespace may stand where some is due, and at the start.
    Tokens,
}

const LINE_END: &str = "the end of the line";
const OUTPUT_END: &str = "the end of the output";

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

fn is_whitespace(byte: u8) -> bool {
    is_space(byte) || byte == b'\n'
}

pub(crate) struct Candidate<'a> {
    bytes: Bytes<'a>,
    rule: Whitespace,
    /// The first wrong answer or failed read. It ends the comparison.
    pub(super) failure: Option<Failure>,
    misplaced_whitespace: Option<Failure>,
    /// The first line that ends too soon or too late. If the symbols then go wrong, it is to blame.
    ragged_line: Option<Failure>,
    /// The line ends that the right output has had since its last symbol.
    line_ends_due: u64,
    case: u64,
}

impl<'a> Candidate<'a> {
    pub(super) fn new(bytes: Bytes<'a>, rule: Whitespace) -> Self {
        let (failure, misplaced_whitespace, ragged_line) = Default::default();
        Self { bytes, rule, failure, misplaced_whitespace, ragged_line, line_ends_due: 0, case: 1 }
    }

    /// Takes the next line of the right output. `None` is an empty one.
    pub(super) fn expect(&mut self, line: Option<Line>) -> Result<()> {
        let Some(line) = line else {
            self.line_ends_due += 1;
            return Ok(());
        };
        self.start_line(line)?;
        if !self.bytes.take_arrived(line.text) {
            let offsets = (0..line.text.len()).filter(|&at| line.text[at] != b' ');
            self.take_symbols(line, offsets, |at, [found, _]| {
                if found == line.text[at] { Ok(1) } else { Err(Objection::Differs) }
            })?;
        }
        self.end_line(line)
    }

    /// Whether the output goes on with exactly these whole `lines`, as far as it has arrived.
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

    /// Takes a line that is laid out like `pattern`, whose symbols start at these `offsets`, with any
    /// symbols that `judge` lets pass. It gets an offset and the output's next two bytes, and returns
    /// how many of those the symbol has.
    pub fn expect_like(
        &mut self,
        pattern: Line,
        offsets: impl Iterator<Item = usize>,
        judge: impl FnMut(usize, [u8; 2]) -> std::result::Result<usize, Objection>,
    ) -> Result<()> {
        self.start_line(pattern)?;
        self.take_symbols(pattern, offsets, judge)?;
        self.end_line(pattern)
    }

    fn start_line(&mut self, line: Line) -> Result<()> {
        self.take_line_ends(self.line_ends_due)?;
        (self.line_ends_due, self.case) = (1, line.place.case);
        if self.rule < Whitespace::Tokens && self.is_at_whitespace()? {
            self.note_whitespace(describe(Some(line.text[0].into())))?;
        }
        self.bytes.skip(is_whitespace).map(drop)
    }

    fn take_symbols(
        &mut self,
        line: Line,
        offsets: impl Iterator<Item = usize>,
        mut judge: impl FnMut(usize, [u8; 2]) -> std::result::Result<usize, Objection>,
    ) -> Result<()> {
        for at in offsets {
            if at > 0 {
                self.take_gap(line, at)?;
            }
            let found = self.bytes.peek(0)?.ok_or(Objection::Differs);
            let next = self.bytes.peek(1)?.unwrap_or(b'\n');
            match found.and_then(|found| judge(at, [found, next])) {
                Ok(len) => (0..len).try_for_each(|_| self.bytes.take_if(|_| true).map(drop))?,
                Err(objection) => {
                    let wrong = self.wrong_answer(line, at, objection)?;
                    return Err(self.ragged_line.take().unwrap_or(wrong));
                }
            }
        }
        Ok(())
    }

    /// Moves past what stands before the symbol `at`, inside a line.
    fn take_gap(&mut self, line: Line, at: usize) -> Result<()> {
        let is_due = line.text[at - 1] == b' ';
        let lacks_space = is_due && !self.bytes.take_if(|byte| byte == b' ')?;
        let has_other = self.is_at_whitespace()?;
        let is_allowed = is_due && has_other && self.rule == Whitespace::Tokens;
        if (lacks_space || has_other) && !is_allowed {
            self.note_whitespace(describe(Some(line.text[at - usize::from(lacks_space)].into())))?;
            if matches!(self.bytes.skip(is_space)?, None | Some(b'\n')) {
                self.note_ragged_line(line, at)?;
            }
        }
        self.bytes.skip(is_whitespace).map(drop)
    }

    /// Moves on to the line's end, but not past it.
    fn end_line(&mut self, line: Line) -> Result<()> {
        if self.line_end()?.is_some() || self.bytes.peek(0)?.is_none() {
            return Ok(());
        }
        let is_glued = !self.is_at_whitespace()?;
        if self.rule < Whitespace::LineEnds {
            self.note_whitespace(LINE_END)?;
        }
        let goes_on = !matches!(self.bytes.skip(is_space)?, None | Some(b'\n'));
        if goes_on && (is_glued || self.rule < Whitespace::Tokens) {
            self.note_whitespace(LINE_END)?;
            self.note_ragged_line(line, line.text.len() - 1)?;
        }
        Ok(())
    }

    /// The length of the line end at the cursor.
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
                return self.note_whitespace(if taken == 0 { LINE_END } else { "an empty line" });
            }
        }
        Ok(())
    }

    fn is_at_whitespace(&mut self) -> Result<bool> {
        Ok(self.bytes.peek(0)?.is_some_and(is_whitespace))
    }

    fn note_whitespace(&mut self, expected: impl Display) -> Result<()> {
        if self.misplaced_whitespace.is_none() {
            let (case, position) = (self.case, self.bytes.position());
            let found: &dyn Display = match self.bytes.peek(0)? {
                None => &OUTPUT_END,
                Some(b'\n') if position.column == 1 => &"an empty line",
                Some(byte) => &describe(Some(byte.into())),
            };
            let message = format_args!("case {case}: expected {expected}, found {found}");
            self.misplaced_whitespace = Some(Failure::new(Cause::Presentation, position, message));
        }
        Ok(())
    }

    fn note_ragged_line(&mut self, line: Line, at: usize) -> Result<()> {
        if self.ragged_line.is_none() {
            self.ragged_line = Some(self.wrong_answer(line, at, Objection::Differs)?);
        }
        Ok(())
    }

    fn wrong_answer(&mut self, line: Line, at: usize, objection: Objection) -> Result<Failure> {
        let (position, has_ended) = (self.bytes.position(), self.bytes.peek(0)?.is_none());
        let found: &dyn Display =
            if has_ended && at == 0 { &OUTPUT_END } else { &self.bytes.line()? };
        Ok(Failure::new(Cause::WrongAnswer, position, line.complaint(at, objection, found)))
    }

    pub(super) fn verdict(mut self) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)?;
        match self.rule {
            Whitespace::Strict if self.bytes.peek(0)?.is_none() => {}
            Whitespace::Exact | Whitespace::Strict => self.take_line_ends(self.line_ends_due)?,
            _ => while self.take_line_end()? {},
        }
        if self.is_at_whitespace()? {
            self.note_whitespace(OUTPUT_END)?;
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
