//! What the name of a column or a JSON key says about its values.

use super::likeness::is_missing_value;
use std::fmt::{self, Display};

const PUZZLE_NAMES: [&str; 12] = [
    "puzzle", "puzzles", "quiz", "quizzes", "question", "grid", "board", "sudoku", "givens",
    "problem", "mission", "initial",
];

fn has_part(name: &[u8], part: &str) -> bool {
    name.windows(part.len()).any(|at| at.eq_ignore_ascii_case(part.as_bytes()))
}

/// A bit for each letter that a text has, in either case. Other characters share those bits.
const fn letters_of(text: &[u8]) -> u32 {
    let mut letters = 0;
    let mut at = 0;
    while at < text.len() {
        letters |= 1 << (text[at] % 32);
        at += 1;
    }
    letters
}

/// Words to look for in the keys of every record. Most keys lack some letter of each word, which is
/// much quicker to find out than that they lack the word.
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

    #[inline]
    fn any_in(&self, name: &[u8]) -> bool {
        let missing = !letters_of(name);
        // This sum has no branches, so the compiler uses vectors for it.
        let candidates: u32 =
            self.letters.iter().map(|letters| u32::from(letters & missing == 0)).sum();
        candidates > 0 && self.words.iter().any(|word| has_part(name, word))
    }
}

pub(crate) fn means_puzzle(name: &[u8]) -> bool {
    let name = if let [b'"', quoted @ .., b'"'] = name { quoted } else { name };
    PUZZLE_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known.as_bytes()))
}

pub(super) fn means_solution(name: &[u8]) -> bool {
    ["solution", "solved", "answer"].iter().any(|part| has_part(name, part))
        && !has_part(name, "unsolved")
}

/// Whether the text names the rules of a variant.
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

/// How the values under a name may ask for the rules of a variant.
#[derive(Clone, Copy)]
pub(super) enum RuleName {
    /// The name is that of rules, as in `"cages": […]`, so any value but a denial asks for them.
    OfRules,
    /// The values say what kind of puzzle a record holds, as in `"type": "killer"`.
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

/// Whether the `names` count up, as `0,1,2`, `c1,c2,c3` and `A,B,C` do. An empty corner may lead.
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

/// `name`, or else `name_2` or a higher number, so that it is not among the `taken` ones.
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
