//! Saves a failure as `fail.in`, `fail.ans` and `fail.out`.

use crate::cli::files::{cannot_write, name_of};
use crate::cli::staging::Staging;
use crate::kit::Problem;
use crate::kit::stress::Failed;
use crate::stream::{Result, Sink};
use std::path::Path;

/// Saves the three files in `folder`, or in the current folder, and says so in the `report`. The files
/// of an earlier failure are renamed, and never overwritten.
pub(super) fn save(
    problem: &dyn Problem,
    failed: &Failed,
    folder: Option<&Path>,
    report: &mut dyn Sink,
) -> Result<()> {
    let expected = &problem.right_output(&failed.input)?;
    let files = [("in", &failed.input), ("ans", expected), ("out", &failed.output)];
    let place = folder.map_or(String::new(), |folder| format!(" in {}", name_of(Some(folder))));
    let folder = folder.unwrap_or(Path::new(""));
    let staging = Staging::for_folder(folder)?;
    for (end, bytes) in files {
        let name = format!("fail.{end}");
        std::fs::write(staging.path(&name), bytes).map_err(cannot_write(&folder.join(name)))?;
    }

    let path = |stem: &str, end: &str| folder.join(format!("{stem}.{end}"));
    let existing = |stem: &str| -> Vec<&str> {
        files
            .iter()
            .map(|file| file.0)
            .filter(|end| path(stem, end).symlink_metadata().is_ok())
            .collect()
    };
    if let earlier @ [_, ..] = &existing("fail")[..] {
        let mut stems = (1_u64..).map(|number| format!("fail-{number}"));
        let aside = stems.find(|stem| existing(stem).is_empty()).expect("a folder is finite");
        for end in earlier {
            std::fs::rename(path("fail", end), path(&aside, end))
                .map_err(cannot_write(&path(&aside, end)))?;
        }
        report.write(format!("moved the earlier files to {aside}.*\n").as_bytes())?;
    }
    files.iter().try_for_each(|(end, _)| staging.publish(&format!("fail.{end}")))?;
    report.write(format!("saved fail.in, fail.ans and fail.out{place}\n").as_bytes())
}
