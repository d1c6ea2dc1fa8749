//! What the marks of a collection mean, as `--symbols` says or as its first puzzle shows.

use super::marks::{MARKS, Mark, Marks, NUMBER};
use crate::problems::sudoku::read::cells::BLANKS;
use crate::problems::sudoku::symbols::Symbols;
use crate::sudoku::grid::MAX_SIDE;

const NO_CELL: u8 = u8::MAX;

fn number_mark(number: usize) -> Mark {
    (if number < 10 { usize::from(b'0') } else { NUMBER.into() } + number) as Mark
}

/// Each mark's digit, with 0 for a blank.
#[derive(Clone)]
pub(super) struct Alphabet([u8; MARKS]);

impl Alphabet {
    /// Letters count in either case, unless the other is a symbol too.
    pub fn new(symbols: Symbols, side: usize) -> Self {
        let mut digits = [NO_CELL; MARKS];
        BLANKS.iter().for_each(|&blank| digits[usize::from(blank)] = 0);
        let numbered = (1..).zip(0..side.min(MAX_SIDE));
        match symbols {
            Symbols::Numbers { first } => numbered.for_each(|(digit, at)| {
                digits[usize::from(number_mark(usize::from(first) + at))] = digit
            }),
            Symbols::Characters(characters) => {
                for spell in [u8::to_ascii_lowercase, u8::to_ascii_uppercase, u8::clone] {
                    numbered.clone().for_each(|(digit, at)| {
                        digits[usize::from(spell(&characters[at]))] = digit
                    });
                }
            }
        }
        Self(digits)
    }

    pub fn refuse_zero(&mut self) {
        self.0[usize::from(b'0')] = NO_CELL;
    }

    #[inline]
    pub fn digit(&self, mark: Mark) -> Option<u8> {
        Some(self.0[usize::from(mark)]).filter(|&digit| digit != NO_CELL)
    }
}

/// How often each mark stands in a puzzle.
pub(super) struct Survey {
    times: [u16; MARKS],
    is_separated: bool,
    pub is_one_run: bool,
}

impl Survey {
    pub fn of(marks: &Marks) -> Self {
        let &Marks { is_separated, is_one_run, .. } = marks;
        let mut survey = Self { times: [0; MARKS], is_separated, is_one_run };
        survey.add(marks.iter());
        survey
    }

    pub fn add(&mut self, marks: impl Iterator<Item = Mark>) {
        marks.for_each(|mark| self.times[usize::from(mark)] += 1);
    }

    fn count(&self, is_meant: impl Fn(Mark) -> bool) -> usize {
        (0..)
            .zip(self.times)
            .filter(|&(mark, times)| times > 0 && is_meant(mark))
            .map(|(_, times)| usize::from(times))
            .sum()
    }

    /// Counts characters. An `x` is left out, since it may be a blank.
    fn characters(&self, is_meant: fn(&u8) -> bool) -> usize {
        self.count(|mark| {
            u8::try_from(mark)
                .is_ok_and(|byte| is_meant(&byte) && !byte.eq_ignore_ascii_case(&b'x'))
        })
    }

    pub fn givens(&self) -> usize {
        self.characters(|byte| matches!(byte, b'1'..=b'9')) + self.past_nine()
    }

    /// The letters, and the numbers of two digits.
    pub fn past_nine(&self) -> usize {
        self.characters(u8::is_ascii_alphabetic) + self.count(|mark| mark >= NUMBER)
    }

    pub fn misfits(&self, symbols: Symbols, side: usize) -> usize {
        let alphabet = Alphabet::new(symbols, side);
        self.count(|mark| alphabet.digit(mark).is_none())
    }

    /// The likeliest symbols. Also says whether counting from 0 would fit just as well.
    pub fn symbols(&self, side: usize) -> (Symbols, bool) {
        let letters = self.characters(u8::is_ascii_alphabetic);
        let [from_one, from_zero] =
            match side > 9 && self.is_separated && 2 * letters <= self.past_nine() {
                true => [1, 0].map(|first| Symbols::Numbers { first }),
                false => [Symbols::FROM_ONE, Symbols::FROM_ZERO],
            };
        let zeros = usize::from(self.times[usize::from(b'0')]);
        let has_other_blanks = self.characters(|byte| *byte != b'0' && BLANKS.contains(byte)) > 0;
        let misfits = |symbols| self.misfits(symbols, side);
        let may_start_at_zero = side > 9 && misfits(from_zero) == misfits(from_one);
        let symbols = if misfits(Symbols::LETTERS) < misfits(from_one) {
            Symbols::LETTERS
        } else if may_start_at_zero
            && (zeros == side || (has_other_blanks && (1..side).contains(&zeros)))
        {
            from_zero
        } else {
            from_one
        };
        let is_in_doubt = symbols == Symbols::FROM_ONE
            && may_start_at_zero
            && side == 16
            && zeros == 0
            && self.givens() > 0;
        let is_lower_case = 2 * self.characters(u8::is_ascii_lowercase) > letters;
        (if is_lower_case { symbols.in_lower_case() } else { symbols }, is_in_doubt)
    }
}
