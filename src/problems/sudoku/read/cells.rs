//! How cells are spelled, in every form of collection.

use super::text::{ByteSet, Text};
use crate::problems::sudoku::variant::unusual_side;
use crate::stream::{Failure, Result};
use crate::sudoku::Rules;
use std::fmt;
use std::ops::Range;

pub(super) const MIDDLE_DOT: u8 = 0xb7;

const ALL_MARKS: u16 = 0x1ff;

/// Digits with 0 for a blank, or masks: see [`Notation`].
pub(super) type CellValues = [u16; 81];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Notation {
    Digits,
    /// A cell is the digits that it may take.
    Marks,
}

pub(super) const BLANKS: &[u8] = &[b'.', b'0', b'?', b'_', b'-', b'*', b'x', b'X', MIDDLE_DOT];
pub(super) const DIGITS: &[u8] = b"123456789";

#[inline]
pub(super) fn is_blank(byte: u8) -> bool {
    const { &ByteSet::of(&[BLANKS]) }.has(byte)
}

#[inline]
pub(super) fn is_cell(byte: u8) -> bool {
    const { &ByteSet::of(&[BLANKS, DIGITS]) }.has(byte)
}

#[inline]
pub(super) fn digit_of(cell: u8) -> u16 {
    let digit = cell.wrapping_sub(b'0');
    (digit * u8::from(digit <= 9)).into()
}

pub(super) fn count_cells(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| is_cell(byte)).count()
}

/// What programs save for a value that they lack, and spreadsheets for a failed formula.
pub(super) fn is_missing_value(word: &[u8]) -> bool {
    let words =
        ["nan", "na", "n/a", "#n/a", "<na>", "null", "none", "inf", "infinity", "undefined"];
    let is_in_formula_error = |byte: &u8| byte.is_ascii_uppercase() || b"/0".contains(byte);
    matches!(word, [b'#', name @ .., b'!' | b'?'] if name.iter().all(is_in_formula_error))
        || words.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
}

/// Tables with empty cells are often saved as floating point: `5.`, `5.0` or `5.00e+00`.
fn without_zero_fraction(word: &[u8]) -> &[u8] {
    let mantissa = word.strip_suffix(b"e+00").or(word.strip_suffix(b"E+00")).unwrap_or(word);
    match mantissa {
        [b'0'..=b'9'] => mantissa,
        [b'0'..=b'9', b'.', zeros @ ..] if zeros.iter().all(|&zero| zero == b'0') => &word[..1],
        _ => word,
    }
}

impl Notation {
    /// The characters of a puzzle that is written as one run.
    pub fn run_length(self) -> usize {
        if self == Self::Marks { 729 } else { 81 }
    }

    pub fn blank(self) -> u16 {
        if self == Self::Marks { ALL_MARKS } else { 0 }
    }

    pub fn has_blanks(self, cells: &CellValues) -> bool {
        match self {
            Self::Digits => cells.contains(&0),
            Self::Marks => cells.iter().any(|mask| !mask.is_power_of_two()),
        }
    }

    pub fn alphabet(self) -> &'static str {
        match self {
            Self::Digits => "a cell (1 to 9, or a blank such as . or 0)",
            Self::Marks => "a cell's candidates (digits from 1 to 9, each once)",
        }
    }

    /// The cell that a whole word or field spells. An empty one is a blank.
    #[inline]
    pub fn cell(self, word: &[u8]) -> Option<u16> {
        match (self, word) {
            (Self::Digits, &[byte]) => is_cell(byte).then_some(digit_of(byte)),
            _ => self.any_cell(word),
        }
    }

    fn any_cell(self, word: &[u8]) -> Option<u16> {
        match (self, without_zero_fraction(word)) {
            (_, []) => Some(self.blank()),
            (_, &[byte]) if is_blank(byte) => Some(self.blank()),
            (Self::Digits, &[byte]) => byte.is_ascii_digit().then(|| digit_of(byte)),
            (Self::Digits, _) => None,
            (Self::Marks, marks) => marks.iter().try_fold(0, |mask, &mark| {
                let bit = 1 << digit_of(mark) >> 1;
                (is_cell(mark) && mask & bit == 0 && marks.len() <= 9).then_some(mask | bit)
            }),
        }
    }

    /// The puzzle that the characters in `range` spell as one run.
    pub fn run(self, text: &Text, range: Range<usize>) -> Result<CellValues> {
        let (run, start) = (&text.bytes[range.clone()], range.start);
        if count_cells(run) < run.len() {
            let offset = run.iter().take_while(|&&byte| is_cell(byte)).count();
            return Err(text.expected(start + offset, self.alphabet()));
        }
        if run.len() != self.run_length() {
            return Err(self.wrong_length(
                text,
                start + run.len().min(self.run_length()),
                run.len(),
            ));
        }
        if let Ok(run) = <[u8; 81]>::try_from(run) {
            return Ok(run.map(digit_of));
        }
        let mut masks = [0; 81];
        for (offset, &mark) in run.iter().enumerate().filter(|&(_, &mark)| !is_blank(mark)) {
            let bit = offset % 9;
            if usize::from(digit_of(mark)) != bit + 1 {
                let what = format_args!("{} or . (each digit has its place)", bit + 1);
                return Err(text.expected(start + offset, what));
            }
            masks[offset / 9] |= 1 << bit;
        }
        Ok(masks)
    }

    pub fn write_run(self, f: &mut fmt::Formatter, cells: &CellValues) -> fmt::Result {
        let mut write =
            |digit: u16| if digit == 0 { f.write_str(".") } else { write!(f, "{digit}") };
        cells.iter().try_for_each(|&cell| match self {
            Self::Digits => write(cell),
            Self::Marks => (0..9).try_for_each(|bit| write((cell >> bit & 1) * (bit + 1))),
        })
    }

    pub fn wrong_length(self, text: &Text, offset: usize, found: usize) -> Failure {
        let puzzle = if self == Self::Marks { "729 marks" } else { "81" };
        let side = Some(found.isqrt()).filter(|side| side * side == found && *side > 3);
        let cause = fmt::from_fn(|f| match side {
            _ if self == Self::Marks => Ok(()),
            _ if matches!(found, 4 | 6 | 12 | 16 | 25) => {
                f.write_str("; this input is read as 9×9")
            }
            Some(27) => f.write_str("; pencil marks need --pencil-marks"),
            Some(side) if Rules::usual_boxes(side).is_none() => {
                write!(f, "; {}", unusual_side(side))
            }
            Some(side) => write!(f, "; this input is read as 9×9, not {side}×{side}"),
            None => Ok(()),
        });
        let message =
            format_args!("expected a row of 9 cells or a puzzle of {puzzle}, found {found}{cause}");
        text.fault(offset, message)
    }
}
