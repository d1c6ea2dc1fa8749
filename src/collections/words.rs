//! Splits text into the pieces that may be cells. [`words`] splits at separators only. [`runs`]
//! also splits at most other punctuation, so it can find a puzzle inside a link or an XML tag.

use super::item::OTHER_LETTER;
use crate::sudoku::symbols::BLANKS;
use std::ops::Range;

/// Returns a lookup table that is true for each byte in `parts`.
const fn set_of(parts: &[&[u8]]) -> [bool; 256] {
    let mut set = [false; 256];
    let mut part = 0;
    while part < parts.len() {
        let mut rest = parts[part];
        while let [byte, later @ ..] = rest {
            (set[*byte as usize], rest) = (true, later);
        }
        part += 1;
    }
    set
}

/// The characters that may separate cells.
static GAPS: [bool; 256] = set_of(&[b" \t\n|,;/[]{}()\"'`"]);

/// The characters of a *run*, which is a series of cells without separators. The set includes `+`,
/// which the program HoDoKu writes before a digit that the player has placed. Such a puzzle is then
/// rejected as a whole, instead of being split at each `+`.
static IN_RUN: [bool; 256] = set_of(&[
    BLANKS,
    b"123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+",
    &[OTHER_LETTER],
]);

#[inline]
fn split(
    bytes: &[u8],
    range: Range<usize>,
    is_in_word: impl Fn(u8) -> bool + Clone,
) -> impl Iterator<Item = Range<usize>> + Clone {
    let bytes = &bytes[..range.end];
    let mut at = range.start;
    std::iter::from_fn(move || {
        let start = at + bytes[at..].iter().position(|&byte| is_in_word(byte))?;
        at = start + bytes[start..].iter().take_while(|&&byte| is_in_word(byte)).count();
        Some(start..at)
    })
}

/// Returns the ranges of the words in `range`. Words are separated by whitespace, commas,
/// semicolons, slashes, bars, brackets and quotes.
#[inline]
pub(super) fn words(
    bytes: &[u8],
    range: Range<usize>,
) -> impl Iterator<Item = Range<usize>> + Clone {
    split(bytes, range, |byte| !is_gap(byte))
}

/// Returns the same ranges as [`words`], except for borders such as `---+---`. Those appear when a
/// whole drawn grid is in one text.
#[inline]
pub(super) fn words_between_borders(
    bytes: &[u8],
    range: Range<usize>,
) -> impl Iterator<Item = Range<usize>> + Clone {
    let is_border = |word: &[u8]| {
        word.iter().all(|byte| b"-+=".contains(byte)) && word.iter().any(|&byte| byte != b'-')
    };
    words(bytes, range).filter(move |word| !is_border(&bytes[word.clone()]))
}

#[inline]
pub(super) fn is_gap(byte: u8) -> bool {
    GAPS[usize::from(byte)]
}

#[inline]
fn is_in_run(byte: u8) -> bool {
    IN_RUN[usize::from(byte)]
}

/// Returns the ranges of the runs of letters, digits and blank characters in `range`. In a link
/// such as `/play?53..7`, the `?` is not a blank, so the run starts after it.
#[inline]
pub(crate) fn runs(
    bytes: &[u8],
    range: Range<usize>,
) -> impl Iterator<Item = Range<usize>> + Clone {
    split(bytes, range, is_in_run).map(|run| {
        let is_in_link = run.start > 0 && bytes[run.start - 1] == b'/';
        let name = is_in_link.then(|| bytes[run.clone()].iter().position(|&byte| byte == b'?'));
        run.start + name.flatten().map_or(0, |at| at + 1)..run.end
    })
}

/// Returns the [`runs`] that look like words of a human language: two or more ASCII letters and
/// nothing else.
pub(super) fn names(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    runs(text, 0..text.len())
        .filter(|run| run.len() > 1 && text[run.clone()].iter().all(u8::is_ascii_alphabetic))
}
