//! Cuts the right output into lines, and keeps track of which case and which cells each line shows.
//!
//! A judge's titles can be any text, so the bytes alone do not show where a case or an answer starts.
//! When a problem prints for the checker, it therefore adds marks to the judge's texts. The marks are
//! control characters, which no text of a judge may contain.

use super::line::{CellSpan, RightLine, is_blank};
use crate::kit::around::Around;
use crate::memory::TryGrow;
use crate::stream::Result;

const CASE_START: &str = "\x01";
const ANSWER_START: &str = "\x02";
const ANSWER_END: &str = "\x03";

/// Returns `around` with a mark at the start of each case, and at both ends of each answer.
pub(crate) fn with_case_marks(around: &Around) -> Around {
    Around {
        title: around.title.between_marks(CASE_START, ANSWER_START),
        between: around.between,
        after: around.after.between_marks(ANSWER_END, ""),
    }
}

/// Returns `around` with a mark at both ends of each answer. Returns `None` if `around` has only line
/// ends, since every other line then belongs to an answer.
pub(crate) fn with_answer_marks(around: &Around) -> Option<Around> {
    let texts = [&around.title, &around.between, &around.after];
    texts.iter().any(|text| text.as_bytes().iter().any(|&byte| byte != b'\n')).then(|| Around {
        title: around.title.between_marks("", ANSWER_START),
        between: around.between,
        after: around.after.between_marks(ANSWER_END, ""),
    })
}

/// Returns the offset of the first byte that is not greater than `\n`: a mark, a tab or a line end.
#[inline]
fn find_mark_or_line_end(bytes: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);

    let (words, rest) = bytes.as_chunks::<8>();
    for (index, &word) in words.iter().enumerate() {
        // The subtraction sets the high bit of each small byte. Its borrow can spoil only later bytes.
        let word = u64::from_le_bytes(word);
        let small = word.wrapping_sub(ONES * u64::from(b'\n' + 1)) & !word & (ONES << 7);
        if small != 0 {
            return Some(8 * index + small.trailing_zeros() as usize / 8);
        }
    }
    Some(8 * words.len() + rest.iter().position(|&byte| byte <= b'\n')?)
}

/// How the characters of an answer map to cells, so that a message can name a row and a column.
#[derive(Clone, Copy)]
pub(crate) enum AnswerShape {
    /// The answer has no cells, or its cells take more than one character each.
    Words,
    /// Each line is a row, with a character for each cell.
    RowPerLine,
    /// The answer is one or more square grids of this side, with a character for each cell.
    Squares(usize),
}

pub(super) struct RightOutput {
    pub shape: AnswerShape,
    /// The part of the next line that has been written so far, without marks.
    line: Vec<u8>,
    /// The offset in `line` at which the answer starts. It is `None` outside an answer.
    answer_start: Option<usize>,
    /// The number of the current case, from 1.
    case: u64,
    /// The number of the current case's cells in earlier lines.
    cells: usize,
    /// Working space for [`as_whole_lines`](Self::as_whole_lines).
    unmarked: Vec<u8>,
}

impl RightOutput {
    pub fn new() -> Self {
        Self {
            shape: AnswerShape::Words,
            line: Vec::new(),
            answer_start: None,
            case: 0,
            cells: 0,
            unmarked: Vec::new(),
        }
    }

    /// Says that the output has no marks, so that all of it counts as answers.
    pub fn take_all_as_answers(&mut self) {
        self.answer_start = Some(0);
    }

    pub fn case(&self) -> u64 {
        self.case.max(1)
    }

    pub fn start_case(&mut self) {
        self.case += 1;
        self.cells = 0;
    }

    /// Takes more of the right output, and passes on each line that it completes.
    #[inline]
    pub fn add(&mut self, mut bytes: &[u8], mut on_line: impl FnMut(RightLine)) -> Result<()> {
        while let Some(at) = find_mark_or_line_end(bytes) {
            let last = bytes[at];
            if at > 0 {
                self.line.try_extend(&bytes[..at])?;
            }
            bytes = &bytes[at + 1..];
            match last {
                b'\n' => {
                    on_line(self.finished_line());
                    self.line.clear();
                }
                _ if [last] == CASE_START.as_bytes() => self.start_case(),
                _ if [last] == ANSWER_START.as_bytes() => self.answer_start = Some(self.line.len()),
                _ if [last] == ANSWER_END.as_bytes() => self.answer_start = None,
                _ => self.line.try_push(last)?,
            }
        }
        Ok(self.line.try_extend(bytes)?)
    }

    #[inline]
    fn finished_line(&mut self) -> RightLine<'_> {
        let answer_start = self.answer_start;
        self.answer_start = answer_start.map(|_| 0);
        let answer = answer_start.map_or(&[][..], |start| &self.line[start..]);
        let (count, cells) = match self.shape {
            _ if answer.is_empty() => (0, None),
            AnswerShape::Words => (0, None),
            AnswerShape::RowPerLine => {
                (answer.len(), Some(CellSpan { first: self.cells, width: answer.len() }))
            }
            AnswerShape::Squares(width) => {
                let count = answer.iter().filter(|&&byte| !is_blank(byte)).count();
                (count, Some(CellSpan { first: self.cells % (width * width), width }))
            }
        };
        self.cells += count;
        let answer_start = answer_start.unwrap_or(self.line.len());
        RightLine { text: &self.line, case: self.case(), answer_start, cells, is_pattern: false }
    }

    /// Returns the last line of the right output, if that line has no line end.
    pub fn unfinished_line(&mut self) -> Option<RightLine<'_>> {
        (!self.line.is_empty()).then(|| self.finished_line())
    }

    /// Returns `piece` without its marks, if it starts at the start of a line and ends with a line end.
    /// With `has_answer_marks`, the piece has at most one answer.
    pub fn as_whole_lines<'a>(
        &'a mut self,
        mut piece: &'a [u8],
        has_answer_marks: bool,
    ) -> Result<Option<&'a [u8]>> {
        if has_answer_marks {
            let start = piece.iter().position(|&byte| [byte] == ANSWER_START.as_bytes());
            let end = piece.iter().rposition(|&byte| [byte] == ANSWER_END.as_bytes());
            let (Some(start), Some(end)) = (start, end) else { return Ok(None) };
            self.unmarked.clear();
            for part in [&piece[..start], &piece[start + 1..end], &piece[end + 1..]] {
                self.unmarked.try_extend(part)?;
            }
            piece = &self.unmarked;
        }
        // Blanks at the end of the last line would have to be compared under the judge's rule.
        let last_symbol = piece.iter().rfind(|&&byte| byte != b'\n');
        let is_whole = self.line.is_empty()
            && piece.ends_with(b"\n")
            && !last_symbol.is_some_and(|&byte| is_blank(byte));
        Ok(is_whole.then_some(piece))
    }
}

#[test]
fn the_first_small_byte_is_found_where_a_loop_finds_it() {
    crate::testing::for_all(500, 0..40_usize, |len, random| {
        let any_byte =
            |_| if random.chance(10) { random.below(14) } else { random.below(256) } as u8;
        let bytes = Vec::from_iter((0..len).map(any_byte));
        assert_eq!(find_mark_or_line_end(&bytes), bytes.iter().position(|&byte| byte <= b'\n'));
    });
}
