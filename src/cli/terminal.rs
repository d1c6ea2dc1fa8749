//! Standard error. It gets the programs' messages and, if it is a terminal, a progress line for long work.

use super::unbuffered::{is_console, unbuffered, write_all};
use crate::stream::{Result, Sink};
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use std::fmt::{self, Display};
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

const TICK: Duration = Duration::from_millis(250);

/// What the progress line shows. The thread that draws the line reads it.
#[derive(Default)]
struct Work {
    puzzles: AtomicU64,
    /// Whether the program is waiting for input.
    is_waiting: AtomicBool,
    /// If this is set, it is shown instead of the number of puzzles.
    status: Mutex<Option<String>>,
}

#[derive(Default)]
pub(crate) struct Terminal {
    work: Arc<Work>,
    progress: Option<ProgressBar>,
}

impl Terminal {
    /// Makes a terminal with a progress line. The number of puzzles appears after a second, but not
    /// while the program waits for input, which the user may be typing.
    pub fn with_progress() -> Self {
        let work = Arc::<Work>::default();
        let progress = io::stderr().is_terminal().then(|| {
            let work = Arc::clone(&work);
            let line = move |state: &ProgressState, line: &mut dyn fmt::Write| {
                let (puzzles, seconds) = (work.puzzles.load(Relaxed), state.elapsed().as_secs());
                if let Ok(Some(status)) = work.status.lock().as_deref() {
                    let _ = line.write_str(status);
                } else if seconds > 0 && !work.is_waiting.load(Relaxed) {
                    let _ = write!(line, "working: {puzzles} puzzles done in {seconds} s");
                }
            };
            let style = ProgressStyle::with_template("{line}").expect("the template is valid");
            let bar = ProgressBar::no_length().with_style(style.with_key("line", line));
            bar.enable_steady_tick(TICK);
            bar.with_finish(ProgressFinish::AndClear)
        });
        Self { work, progress }
    }

    /// Returns the counter of puzzles that the progress line shows.
    pub fn puzzles_done(&self) -> &AtomicU64 {
        &self.work.puzzles
    }

    pub fn show(&self, status: String) {
        if let Ok(mut shown) = self.work.status.lock() {
            *shown = Some(status);
        }
    }

    pub fn end_progress(&self) {
        self.progress.iter().for_each(ProgressBar::finish_and_clear);
    }

    /// Runs `read`, and hides the number of puzzles meanwhile.
    pub fn waiting_for<T>(&self, read: impl FnOnce() -> T) -> T {
        self.work.is_waiting.store(true, Relaxed);
        let result = read();
        self.work.is_waiting.store(false, Relaxed);
        result
    }

    /// Hides the progress line while `print` runs.
    pub fn without_progress<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.progress {
            Some(progress) => progress.suspend(print),
            None => print(),
        }
    }

    pub fn say(&self, text: impl Display) {
        let say = || match is_console(&io::stderr()) {
            true => io::stderr().write_all(text.to_string().as_bytes()),
            false => write_all(&unbuffered(io::stderr())?, text.to_string().as_bytes()),
        };
        // There is nowhere left to report that standard error failed.
        let _ = self.without_progress(say);
    }
}

/// Sends a report to standard error.
impl Sink for &Terminal {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.say(String::from_utf8_lossy(bytes));
        Ok(())
    }
}
