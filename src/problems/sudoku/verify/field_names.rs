//! Guesses from the name of a table column or JSON key what it holds: the answers to be graded,
//! reference solutions, or other facts about a record. `place.rs` uses this to find the answers.

use crate::collections::Column;

/// A name with one of these words suggests that the field holds the answers to be graded.
const ANSWER_WORDS: &[&str] = &["answer", "response", "reply", "output", "attempt", "prediction"];

/// A name with one of these words, such as `expected_output`, means that the field holds the
/// reference solutions.
const REFERENCE_WORDS: &[&str] = &[
    "solution",
    "solved",
    "expected",
    "correct",
    "reference",
    "truth",
    "true",
    "gold",
    "target",
    "label",
];

/// A name that ends in one of these words, such as `response_time`, means that the field only
/// describes the record.
const DESCRIPTION_WORDS: &[&str] = &[
    "id",
    "index",
    "name",
    "title",
    "author",
    "student",
    "user",
    "model",
    "role",
    "source",
    "date",
    "time",
    "difficulty",
    "level",
    "rating",
    "score",
    "size",
    "type",
    "format",
    "count",
    "length",
    "token",
    "clue",
    "verdict",
    "note",
    "comment",
];

/// Splits a name such as `model_answer` or `modelAnswer` into its words.
fn words(name: &[u8]) -> impl Iterator<Item = &[u8]> {
    let parts = name.split(|byte| !byte.is_ascii_alphabetic());
    parts.flat_map(|part| part.chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase())))
}

/// Returns true if `word` is in `known`, ignoring letter case and a final `s`.
fn is_among(word: &[u8], known: &[&str]) -> bool {
    let singular = if let [stem @ .., b's' | b'S'] = word { stem } else { word };
    let is_it =
        |known: &[u8]| word.eq_ignore_ascii_case(known) || singular.eq_ignore_ascii_case(known);
    known.iter().map(|known| known.as_bytes()).any(is_it)
}

pub(super) fn means_reference(name: &[u8]) -> bool {
    words(name).any(|word| is_among(word, REFERENCE_WORDS))
}

pub(super) fn means_description(name: &[u8]) -> bool {
    words(name).last().is_some_and(|word| is_among(word, DESCRIPTION_WORDS))
}

/// Returns true if the name suggests answers, and not reference solutions or a description.
pub(super) fn means_answer(name: &[u8]) -> bool {
    words(name).any(|word| is_among(word, ANSWER_WORDS))
        && !means_reference(name)
        && !means_description(name)
}

/// Returns true if the column or key with this `name` and `number` holds the answers.
/// `answer_column` is the value of `--answer-column`. If it is `None`, the name alone decides.
pub(crate) fn is_answer_field(answer_column: Option<Column>, name: &[u8], number: usize) -> bool {
    answer_column.map_or_else(|| means_answer(name), |column| column.is(name, number))
}
