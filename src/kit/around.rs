//! The text that a judge prints around each answer, such as `Field #2:` or a blank line.
//!
//! ```text
//!     title  answer  after  between  title  answer  after
//! ```

use super::text::{LONGEST_TEXT, Template, Text, copy_padded};
use crate::stream::Result;
use crate::stream::writer::{MOST_DIGITS, Writer, write_number};
use std::ops::Range;

/// The three texts in the diagram above. Each may be empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Around {
    /// The text before each answer, in which `{case}` stands for the number of the case.
    pub title: Text,
    pub between: Text,
    pub after: Text,
}

impl Around {
    pub const NOTHING: Self = Self::new("", "", "");
    pub const BLANK_LINE_BETWEEN: Self = Self::new("", "\n", "");

    pub const fn new(title: &str, between: &str, after: &str) -> Self {
        Self { title: Text::new(title), between: Text::new(between), after: Text::new(after) }
    }

    pub fn is_empty(&self) -> bool {
        self.title.is_empty() && self.between.is_empty() && self.after.is_empty()
    }
}

const CASE: &str = "{case}";

/// The text before an answer is called its opening. An opening of up to this many bytes is printed by
/// one copy of a fixed size.
const SHORT: usize = 32;

/// The most bytes in an opening: the longest `between`, and a title that is nothing but `{case}` again
/// and again, each time filled with the longest number.
const LONGEST_OPENING: usize = LONGEST_TEXT + (LONGEST_TEXT / CASE.len() + 1) * MOST_DIGITS;

/// Prints the text of an [`Around`] for one answer after another.
///
/// It keeps the opening of the next answer, which is `between` and the title, ready to copy. The number
/// in the title is counted up in place, because with tiny cases the title is much of the work.
pub(crate) struct Frame<'a> {
    around: &'a Around,
    title: Template<'a>,
    opening: [u8; LONGEST_OPENING + SHORT],
    opening_len: usize,
    /// How many bytes at the start of `opening` are not printed. The first answer has no `between` before
    /// it, so this starts as the length of `between`, and then becomes 0.
    left_out: u8,
    /// How many bytes of output an opening and a closing may overwrite together, padding included.
    room: usize,
    /// Where the case's number stands in `opening`, if it stands there exactly once. Otherwise
    /// this is `0..0`.
    digits: Range<usize>,
    /// The number of the case that `opening` is for.
    case: u64,
}

impl<'a> Frame<'a> {
    /// Makes a frame whose title is that of case 1.
    pub fn new(around: &'a Around) -> Self {
        let between = around.between.as_bytes();
        let mut frame = Self {
            around,
            title: Template::new(&around.title, &[CASE]),
            opening: [0; _],
            opening_len: 0,
            left_out: between.len() as u8,
            room: 0,
            digits: 0..0,
            case: 1,
        };
        frame.opening[..between.len()].copy_from_slice(between);
        frame.fill_in_title();
        frame
    }

    #[cold]
    fn fill_in_title(&mut self) {
        let mut number = [0; MOST_DIGITS];
        let len = write_number(self.case, &mut number);
        let number = &number[..len];
        let mut end = self.around.between.len();
        for (piece, placeholder) in self.title.pieces() {
            self.opening[end..][..piece.len()].copy_from_slice(piece);
            end += piece.len();
            if placeholder.is_some() {
                self.digits = end..end + number.len();
                self.opening[self.digits.clone()].copy_from_slice(number);
                end = self.digits.end;
            }
        }
        self.opening_len = end;
        self.room = end + SHORT + self.around.after.room();
        if self.title.placeholder_count() > 1 {
            self.digits = 0..0;
        }
    }

    /// Moves on to the next case.
    #[inline(always)]
    pub fn count_up(&mut self) {
        self.case += 1;
        match self.opening.get_mut(self.digits.end.wrapping_sub(1)) {
            Some(last_digit @ ..b'9') => *last_digit += 1,
            _ if self.title.placeholder_count() == 0 => {}
            _ => self.carry(),
        }
    }

    /// Updates the title when counting up changes more than its last digit, as from 19 to 20.
    #[inline(never)]
    fn carry(&mut self) {
        for digit in self.opening[self.digits.clone()].iter_mut().rev() {
            if *digit != b'9' {
                *digit += 1;
                return;
            }
            *digit = b'0';
        }
        self.fill_in_title();
    }

    /// Moves to the case of this number, which counts from 1.
    #[inline]
    pub fn move_to(&mut self, case: u64) {
        if case == self.case + 1 {
            self.count_up();
        } else if case != self.case {
            self.case = case;
            self.fill_in_title();
        }
    }

    /// Notes that an answer has been printed, so that `between` comes before the next one.
    #[inline(always)]
    pub fn note_answer(&mut self) {
        self.left_out = 0;
    }

    /// Prepares `answers` that a helper thread has printed, each with `between` before it, for this
    /// frame's output. If they are the first answers there, it removes the first `between`.
    pub fn adopt<'t>(&mut self, answers: &'t [u8]) -> &'t [u8] {
        if answers.is_empty() {
            return answers;
        }
        &answers[std::mem::take(&mut self.left_out).into()..]
    }

    /// Returns the number of bytes that a caller must reserve, on top of the answer itself, before calling
    /// [`write_opening`](Self::write_opening) and [`write_closing`](Self::write_closing).
    #[inline(always)]
    pub fn room(&self) -> usize {
        self.room
    }

    /// Copies what stands before the current case's answer to `output`, and returns its length.
    #[inline(always)]
    pub fn write_opening(&self, output: &mut [u8]) -> usize {
        let left_out = usize::from(self.left_out);
        copy_padded::<SHORT>(&self.opening[left_out..], self.opening_len - left_out, output)
    }

    /// Copies what stands after every answer to `output`, and returns its length.
    #[inline(always)]
    pub fn write_closing(&self, output: &mut [u8]) -> usize {
        self.around.after.write(output)
    }

    /// Prints what stands before the current case's answer.
    #[inline(always)]
    pub fn open(&mut self, writer: &mut Writer) -> Result<()> {
        let len = self.write_opening(writer.reserve(self.room)?);
        writer.commit(len);
        self.note_answer();
        Ok(())
    }

    /// Prints what stands after every answer.
    #[inline(always)]
    pub fn close(&self, writer: &mut Writer) -> Result<()> {
        self.around.after.put(writer)
    }
}

#[test]
fn a_frame_prints_what_formatting_each_title_afresh_prints() {
    let pieces =
        ["{case}", "Case #", ":", "\n", "{", "}", "{row}", "%s", "é", "0123456789 0123456789"];
    crate::testing::for_all(200, 0..5_usize, |most_pieces, random| {
        let [title, between, after] = [(); 3].map(|()| {
            let count = random.between(0, most_pieces);
            String::from_iter((0..count).map(|_| pieces[random.below(pieces.len())]))
        });
        let around = Around::new(&title, &between, &after);
        let (mut frame, mut printed, mut expected) =
            (Frame::new(&around), Vec::new(), String::new());
        let writer = &mut Writer::new(&mut printed, None);
        let first = [1, 95, 999_990, u64::MAX - 30][random.below(4)];
        for case in first..first + 20 {
            frame.move_to(case);
            frame.open(writer).and(writer.put(b"|")).and(frame.close(writer)).unwrap();
            let gap = if case == first { "" } else { &between };
            expected += &format!("{gap}{}|{after}", title.replace(CASE, &case.to_string()));
        }
        writer.flush().unwrap();
        assert_eq!(str::from_utf8(&printed), Ok(&*expected));
    });
}
