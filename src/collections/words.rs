//! Cutting text into the words that may be cells.

use super::item::OTHER_LETTER;
use crate::sudoku::symbols::BLANKS;
use std::ops::Range;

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

/// What may stand between cells.
static GAPS: [bool; 256] = set_of(&[b" \t\n|,;/[]{}()\"'`"]);

/// A puzzle that is written as one run ends at any other character. With `+`, which HoDoKu puts
/// before a placed digit, such a run is refused and not cut up.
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

/// What stands between spaces, separators, bars, brackets and quotes.
#[inline]
pub(super) fn words(
    bytes: &[u8],
    range: Range<usize>,
) -> impl Iterator<Item = Range<usize>> + Clone {
    split(bytes, range, |byte| !is_gap(byte))
}

/// The [`words`] but for the borders of a grid that is written as one text, such as `---+---`.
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

/// The runs of letters, digits and blanks. In a link, the `?` after a name is no blank.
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

/// The [`runs`] that are words of a language.
pub(super) fn names(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    runs(text, 0..text.len())
        .filter(|run| run.len() > 1 && text[run.clone()].iter().all(u8::is_ascii_alphabetic))
}
