//! Guesses what a table column or a JSON key holds from its name: puzzles, solutions, or the rules
//! of a Sudoku variant. Also recognises numbered headers, and chooses the name for the column that
//! `--keep` adds.

use super::likeness::is_missing_value;
use std::fmt::{self, Display};

const PUZZLE_NAMES: [&str; 12] = [
    "puzzle", "puzzles", "quiz", "quizzes", "question", "grid", "board", "sudoku", "givens",
    "problem", "mission", "initial",
];

fn has_part(name: &[u8], part: &str) -> bool {
    name.windows(part.len()).any(|at| at.eq_ignore_ascii_case(part.as_bytes()))
}

/// Returns a mask with a bit for each letter in `text`, ignoring case. Other characters also set
/// some of these bits, so the mask can only prove that a letter is absent.
const fn letters_of(text: &[u8]) -> u32 {
    let mut letters = 0;
    let mut at = 0;
    while at < text.len() {
        letters |= 1 << (text[at] % 32);
        at += 1;
    }
    letters
}

/// A list of words to search for in the keys of every record. Most keys lack at least one letter of
/// each word. Comparing letter masks shows that much faster than a substring search does.
struct Keywords<const N: usize> {
    words: [&'static str; N],
    letters: [u32; N],
}

impl<const N: usize> Keywords<N> {
    const fn new(words: [&'static str; N]) -> Self {
        let mut letters = [0; N];
        let mut at = 0;
        while at < N {
            letters[at] = letters_of(words[at].as_bytes());
            at += 1;
        }
        Self { words, letters }
    }

    /// Returns true if `name` contains any of the words, ignoring case.
    #[inline]
    fn any_in(&self, name: &[u8]) -> bool {
        let missing = !letters_of(name);
        // This sum has no branches, so the compiler turns it into vector code.
        let candidates: u32 =
            self.letters.iter().map(|letters| u32::from(letters & missing == 0)).sum();
        candidates > 0 && self.words.iter().any(|word| has_part(name, word))
    }
}

/// Returns true if the whole `name` is one of the usual names for a puzzle. Letter case and
/// surrounding quotes are ignored.
pub(crate) fn means_puzzle(name: &[u8]) -> bool {
    let name = if let [b'"', quoted @ .., b'"'] = name { quoted } else { name };
    PUZZLE_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known.as_bytes()))
}

pub(super) fn means_solution(name: &[u8]) -> bool {
    ["solution", "solved", "answer"].iter().any(|part| has_part(name, part))
        && !has_part(name, "unsolved")
}

/// Returns true if `name` contains a word for a Sudoku variant, such as `killer`.
fn means_rules(name: &[u8]) -> bool {
    static KEYWORDS: Keywords<20> = Keywords::new([
        "cage",
        "killer",
        "thermo",
        "arrow",
        "kropki",
        "sandwich",
        "whisper",
        "renban",
        "palindrome",
        "inequalit",
        "knight",
        "consecutive",
        "diagonal",
        "jigsaw",
        "regions",
        "constraint",
        "irregular",
        "windoku",
        "antiking",
        "anti_king",
    ]);
    KEYWORDS.any_in(name)
}

/// The two kinds of column name or key under which a value can ask for a Sudoku variant.
#[derive(Clone, Copy)]
pub(super) enum RuleName {
    /// The name itself is a rule, as in `"cages": […]`. Any value asks for that rule, unless it is
    /// missing or negative, such as `false` or `[]`.
    OfRules,
    /// The value says what kind of puzzle the record holds, as in `"type": "killer"`.
    OfKind,
}

impl RuleName {
    #[inline]
    pub fn of(name: &[u8]) -> Option<Self> {
        static KINDS: Keywords<4> = Keywords::new(["type", "variant", "rule", "kind"]);

        match name {
            [] => None,
            _ if means_rules(name) => Some(Self::OfRules),
            _ => KINDS.any_in(name).then_some(Self::OfKind),
        }
    }

    pub fn asks_for_rules(self, value: &[u8]) -> bool {
        const NEGATIVE_VALUES: [&str; 10] =
            ["", "0", "0.0", "false", "no", "[]", "{}", "classic", "standard", "normal"];

        let value = value.trim_ascii();
        let is_negative = |word: &&str| value.eq_ignore_ascii_case(word.as_bytes());
        match self {
            Self::OfRules => !is_missing_value(value) && !NEGATIVE_VALUES.iter().any(is_negative),
            Self::OfKind => means_rules(value),
        }
    }
}

/// Returns true if the `names` number the columns, as `0,1,2`, `c1,c2,c3` and `A,B,C` do. The first
/// name may be empty. At least three quarters of the neighbouring pairs must count up by one.
pub(crate) fn count_up<'a>(names: impl Iterator<Item = &'a [u8]>) -> bool {
    let number_of = |name: &[u8]| match name {
        [] => Some(-1),
        _ if name.len() >= 16 => None,
        [letter] if letter.is_ascii_alphabetic() => Some(i64::from(*letter)),
        _ => str::from_utf8(name.rsplit(|byte| !byte.is_ascii_digit()).next()?)
            .ok()?
            .parse::<u32>()
            .ok()
            .map(i64::from),
    };
    let mut last = None;
    let mut pairs = 0;
    let mut steps = 0;
    for number in names.map(number_of) {
        pairs += usize::from(last.is_some());
        if let (Some(Some(last)), Some(number)) = (last, number) {
            steps += usize::from(number == last + 1 || (last, number) == (-1, 1));
        }
        last = Some(number);
    }
    steps > 0 && 4 * steps >= 3 * pairs
}

/// Returns `name` if it is not among the `taken` names. Otherwise returns `name_2`, or the same
/// with a higher number, so that the result is not taken.
pub(super) fn unused<'a>(name: &str, taken: impl Iterator<Item = &'a [u8]>) -> impl Display {
    let number_of = |other: &[u8]| match other.strip_prefix(name.as_bytes())? {
        [] => Some(1),
        [b'_', digits @ ..] => str::from_utf8(digits).ok()?.parse::<u32>().ok(),
        _ => None,
    };
    let mut is_taken = false;
    let mut highest = 0;
    for number in taken.filter_map(number_of) {
        is_taken |= number == 1;
        highest = number.max(highest);
    }
    fmt::from_fn(move |f| {
        if is_taken { write!(f, "{name}_{}", u64::from(highest) + 1) } else { f.write_str(name) }
    })
}
