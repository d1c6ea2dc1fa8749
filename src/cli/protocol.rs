//! How `check` and `validate` hand their verdict to a contest system.

use super::files::cannot_write;
use crate::stream::{Cause, Failure, Result};
use std::path::Path;

/// Both systems take this as the fault of the test or the checker, not the contestant's.
pub(super) const JUDGE_FAILED: u8 = 3;

#[derive(Clone, Copy)]
pub(crate) enum Protocol<'a> {
    /// The report is XML if `is_appes`.
    Testlib { report: Option<&'a Path>, is_appes: bool },
    /// Only a checker has a folder for feedback.
    Kattis { feedback: Option<&'a Path> },
}

impl Protocol<'_> {
    /// Writes the report, if there is one, and returns the exit status. A `fault` comes with its
    /// line for standard error.
    pub fn deliver(self, fault: Option<(&Failure, &str)>) -> Result<u8> {
        let cause = fault.map(|(failure, _)| failure.cause);
        let write = |path: &Path, text| std::fs::write(path, text).map_err(cannot_write(path));
        match self {
            Self::Testlib { report, is_appes } => {
                let (status, outcome) = match cause {
                    None => (0, "accepted"),
                    Some(Cause::WrongAnswer) => (1, "wrong-answer"),
                    Some(Cause::Presentation) => (2, "presentation-error"),
                    Some(_) => (JUDGE_FAILED, "fail"),
                };
                let message = match fault {
                    None => "ok",
                    Some((_, line)) if status == JUDGE_FAILED => line,
                    Some((failure, _)) => failure.message(),
                };
                let text = if is_appes { xml(outcome, message) } else { format!("{message}\n") };
                report.map_or(Ok(()), |report| write(report, text)).map(|()| status)
            }
            Self::Kattis { feedback } => {
                if let Some((folder, (_, line))) = feedback.zip(fault) {
                    write(&folder.join("judgemessage.txt"), format!("{line}\n"))?;
                }
                Ok(match cause {
                    None => 42,
                    Some(Cause::WrongAnswer | Cause::Presentation) => 43,
                    Some(Cause::InvalidInput) if feedback.is_none() => 43,
                    Some(_) => JUDGE_FAILED,
                })
            }
        }
    }
}

/// All in ASCII, since some readers take the report for windows-1251 whatever it declares.
fn xml(outcome: &str, message: &str) -> String {
    let escape = |character: char| match character {
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => "?".into(),
        '<' | '>' | '&' | '"' | '\u{7f}'.. => format!("&#{};", u32::from(character)),
        _ => character.to_string(),
    };
    let text: String = message.chars().map(escape).collect();
    format!(
        r#"<?xml version="1.0" encoding="utf-8"?><result outcome = "{outcome}">{text}</result>"#
    ) + "\n"
}
