//! Finding a judge's dialect by its name.

use crate::stream::message::quote;
use crate::stream::{Failure, Result};

/// A problem's input and output in one wording, and the judges that use it. The first of a problem's list is its default.
pub(crate) struct Judge<D> {
    pub names: &'static [&'static str],
    #[cfg_attr(
        not(any(test, feature = "cli")),
        expect(dead_code, reason = "only --help shows it")
    )]
    pub about: &'static str,
    pub dialect: D,
}

#[cfg(any(test, feature = "cli"))]
pub(super) fn list<D>(judges: &[Judge<D>]) -> Vec<(&'static str, &'static str)> {
    judges.iter().flat_map(|judge| judge.names.iter().map(|&name| (name, judge.about))).collect()
}

pub(super) fn find<D: Copy>(judges: &[Judge<D>], name: Option<&str>) -> Result<D> {
    let Some(name) = name else { return Ok(judges[0].dialect) };
    if let Some(judge) = judges.iter().find(|judge| judge.names.contains(&name)) {
        return Ok(judge.dialect);
    }
    let names = judges.iter().flat_map(|judge| judge.names);
    let nearest = names.min_by_key(|known| edit_distance(known, name)).unwrap_or(&"");
    Err(Failure::usage(format_args!("unknown judge {}; did you mean '{nearest}'?", quote(name))))
}

/// Levenshtein's distance between the starts of two names, ignoring case. The crates for it abort
/// without memory.
fn edit_distance(known: &str, typed: &str) -> usize {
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
