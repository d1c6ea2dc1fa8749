//! Prints the result of one test in a folder, as text or as JSON.

use crate::kit::stress::{Failed, Usage, write_end_of_errors};
use crate::stream::message::printable;
use crate::stream::writer::Writer;
use crate::stream::{Result, Sink};

pub(super) struct TestResult<'a> {
    pub name: &'a str,
    /// `None` if the test is accepted.
    pub failed: Option<&'a Failed>,
    pub usage: Usage,
}

impl TestResult<'_> {
    fn verdict(&self) -> String {
        self.failed.map_or("accepted".into(), |failed| failed.fault.verdict.to_string())
    }

    fn seconds(&self) -> f64 {
        self.usage.cpu_time.as_secs_f64()
    }

    fn megabytes(&self) -> f64 {
        self.usage.bytes as f64 / f64::from(1 << 20)
    }

    /// Writes one line, with the name padded to `name_width`. Below the line of a failed test comes the
    /// end of its standard error.
    pub fn write_as_text(&self, report: &mut dyn Sink, name_width: usize) -> Result<()> {
        let writer = &mut Writer::new(report, None);
        let reason =
            self.failed.map_or(String::new(), |failed| format!("  {}", &*failed.fault.reason));
        writer.put_line(format_args!(
            "{:name_width$}  {:18} {:6.3} s {:6.1} MB{reason}",
            printable(self.name).to_string(),
            self.verdict(),
            self.seconds(),
            self.megabytes(),
        ))?;
        if let Some(failed) = self.failed {
            write_end_of_errors(writer, &failed.errors)?;
        }
        writer.flush()
    }

    pub fn as_json(&self) -> String {
        let reason = self.failed.map(|failed| json_string(&failed.fault.reason));
        let errors =
            self.failed.map(|failed| json_string(&String::from_utf8_lossy(&failed.errors)));
        format!(
            "{{\"test\":{},\"verdict\":{},\"seconds\":{:.3},\"megabytes\":{:.1},\
             \"reason\":{},\"stderr\":{}}}\n",
            json_string(self.name),
            json_string(&self.verdict()),
            self.seconds(),
            self.megabytes(),
            reason.as_deref().unwrap_or("null"),
            errors.as_deref().unwrap_or("null"),
        )
    }
}

fn json_string(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        '\n' => "\\n".into(),
        _ if character.is_control() => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
