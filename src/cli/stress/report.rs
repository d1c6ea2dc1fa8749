//! Shows a failure, and saves its files.

use super::trial::{Failed, Verdict};
use crate::cli::files::{cannot_write, name_of};
use crate::cli::staging::Staging;
use crate::stream::Result;
use crate::stream::message::harmless;
use std::path::Path;

const MOST_LINES: usize = 40;
const MOST_ERROR_LINES: usize = 20;
const LONGEST_LINE: usize = 200;

/// The lines of a program's text, made safe for a terminal.
fn lines(text: &[u8]) -> Vec<String> {
    let shown = |line: &str| {
        let end = line.floor_char_boundary(LONGEST_LINE);
        format!("    {}{}\n", harmless(&line[..end]), if end < line.len() { "..." } else { "" })
    };
    String::from_utf8_lossy(text).lines().map(shown).collect()
}

fn section(title: &str, text: &[u8]) -> String {
    let mut lines = text.split_inclusive(|&byte| byte == b'\n');
    let start: Vec<u8> = lines.by_ref().take(MOST_LINES).flatten().copied().collect();
    let rest = match lines.count() {
        0 if text.is_empty() => "    (nothing)\n".into(),
        0 => String::new(),
        more => format!("    ({more} more lines)\n"),
    };
    format!("{title}:\n{}{rest}", self::lines(&start).concat())
}

pub(super) fn describe(failed: &Failed) -> String {
    let parts = [("input", &failed.input), ("expected", &failed.expected), ("got", &failed.output)];
    let mut text: String = parts.iter().map(|(title, text)| section(title, text)).collect();
    if matches!(failed.verdict, Verdict::Crashed(_)) && !failed.errors.is_empty() {
        let errors = lines(&failed.errors);
        text += "the end of standard error:\n";
        text += &errors[errors.len().saturating_sub(MOST_ERROR_LINES)..].concat();
    }
    text + &format!("{}: {}\n", failed.verdict, failed.reason)
}

/// Returns lines that say what was saved. The files of an earlier failure move aside.
pub(super) fn save(failed: &Failed, folder: Option<&Path>) -> Result<String> {
    let files = [("in", &failed.input), ("ans", &failed.expected), ("out", &failed.output)];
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
    let mut said = String::new();
    if let earlier @ [_, ..] = &existing("fail")[..] {
        let mut stems = (1_u64..).map(|number| format!("fail-{number}"));
        let aside = stems.find(|stem| existing(stem).is_empty()).expect("a folder is finite");
        for end in earlier {
            std::fs::rename(path("fail", end), path(&aside, end))
                .map_err(cannot_write(&path(&aside, end)))?;
        }
        said = format!("moved the earlier files to {aside}.*\n");
    }
    files.iter().try_for_each(|(end, _)| staging.publish(&format!("fail.{end}")))?;
    Ok(said + &format!("saved fail.in, fail.ans and fail.out{place}\n"))
}
