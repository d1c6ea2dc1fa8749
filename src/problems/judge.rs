//! Finding a judge's dialect by its name.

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
    let nearest = names.min_by_key(|known| strsim::levenshtein(known, &name.to_ascii_lowercase()));
    Err(Failure::usage(format!(
        "unknown judge '{name}'; did you mean '{}'?",
        nearest.unwrap_or(&"")
    )))
}
