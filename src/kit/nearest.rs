//! Finds the word that a user has most likely meant, for a message about an unknown one.

/// Returns the known word that is most like the one that was typed.
pub(crate) fn nearest<'a>(known: impl Iterator<Item = &'a str>, typed: &str) -> &'a str {
    known.min_by_key(|known| edit_distance(known, typed)).unwrap_or_default()
}

/// Returns the Levenshtein distance between the first 32 bytes of two words, ignoring the case of
/// `typed`. The crates that compute it allocate memory, and abort if that fails.
pub(crate) fn edit_distance(known: &str, typed: &str) -> usize {
    const LONGEST: usize = 32;

    let mut row: [usize; LONGEST + 1] = std::array::from_fn(|len| len);
    for typed in typed.bytes().take(LONGEST) {
        let mut diagonal = row[0];
        row[0] += 1;
        for (at, known) in known.bytes().take(LONGEST).enumerate() {
            let replaced = diagonal + usize::from(known != typed.to_ascii_lowercase());
            diagonal = row[at + 1];
            row[at + 1] = replaced.min(row[at] + 1).min(diagonal + 1);
        }
    }
    row[known.len().min(LONGEST)]
}
