//! How `check` and `validate` hand their verdict to a contest system.
//!
//! Each system wants its own exit statuses and its own report file. HUSTOJ differs from testlib only
//! in the order of the arguments, so it needs no protocol of its own here.

use super::files::cannot_write;
use crate::stream::{Cause, Failure, Result};
use std::path::Path;

/// With this exit status, both protocols blame the test or the checker, and not the contestant.
pub(super) const JUDGE_FAILED: u8 = 3;

#[derive(Clone, Copy)]
pub(crate) enum Protocol<'a> {
    /// With testlib's flag `-appes`, the report is written as XML.
    Testlib { report: Option<&'a Path>, is_appes: bool },
    /// A checker gets a folder for its feedback, and a validator does not.
    Kattis { feedback: Option<&'a Path> },
}

/// One of testlib's four verdicts.
pub(super) struct TestlibVerdict {
    status: u8,
    /// Standard error must start with these words. Hydro and UOJ read them instead of the exit status.
    pub first_words: &'static str,
    /// The verdict's name in an XML report.
    outcome: &'static str,
}

impl TestlibVerdict {
    pub const FAIL: Self = Self { status: JUDGE_FAILED, first_words: "FAIL", outcome: "fail" };

    /// Returns the verdict for a failure with this `cause`, or for no failure.
    pub fn of(cause: Option<Cause>) -> Self {
        let (status, first_words, outcome) = match cause {
            None => (0, "ok", "accepted"),
            Some(Cause::WrongAnswer) => (1, "wrong answer", "wrong-answer"),
            Some(Cause::Presentation) => (2, "wrong output format", "presentation-error"),
            Some(_) => return Self::FAIL,
        };
        Self { status, first_words, outcome }
    }
}

impl Protocol<'_> {
    /// Writes the report, if there is one, and returns the exit status. A `fault` is a failure together
    /// with the line that describes it and names its file.
    pub fn deliver(self, fault: Option<(&Failure, &str)>) -> Result<u8> {
        let cause = fault.map(|(failure, _)| failure.cause);
        let write = |path: &Path, text| std::fs::write(path, text).map_err(cannot_write(path));
        match self {
            Self::Testlib { report, is_appes } => {
                let TestlibVerdict { status, outcome, .. } = TestlibVerdict::of(cause);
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

/// Writes testlib's XML report. It is all ASCII, because some systems read the report as windows-1251
/// whatever encoding it declares.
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
