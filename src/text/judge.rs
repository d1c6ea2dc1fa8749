//! Finding a judge's format by its name.

use super::{Failure, Result};

/// A format, and the judges that use it. The first of a problem's list is its default.
pub(super) struct Judge<F> {
    pub names: &'static [&'static str],
    #[cfg_attr(
        not(any(test, feature = "cli")),
        expect(dead_code, reason = "only --help shows it")
    )]
    pub about: &'static str,
    pub format: F,
}

#[cfg(any(test, feature = "cli"))]
pub(super) fn list<F>(judges: &[Judge<F>]) -> Vec<(&'static str, &'static str)> {
    judges.iter().flat_map(|judge| judge.names.iter().map(|&name| (name, judge.about))).collect()
}

pub(super) fn find<F: Copy>(judges: &[Judge<F>], name: Option<&str>) -> Result<F> {
    let Some(name) = name else { return Ok(judges[0].format) };
    if let Some(judge) = judges.iter().find(|judge| judge.names.contains(&name)) {
        return Ok(judge.format);
    }
    let names = judges.iter().flat_map(|judge| judge.names);
    let nearest = names.min_by_key(|known| strsim::levenshtein(known, &name.to_ascii_lowercase()));
    Err(Failure::usage(format!(
        "unknown judge '{name}'; did you mean '{}'?",
        nearest.unwrap_or(&"")
    )))
}
