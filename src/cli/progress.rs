//! A line on a terminal's standard error that shows long work going on.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const TICK: Duration = Duration::from_millis(250);
const TICKS_A_SECOND: u64 = 4;
const ERASE_LINE: &str = "\r\x1b[K";

#[derive(Default)]
pub(super) struct Progress {
    pub puzzles: AtomicU64,
    is_waiting: AtomicBool,
    line: Mutex<Line>,
}

#[derive(Default)]
struct Line {
    is_shown: bool,
    /// Ticks of work since the terminal last showed anything else.
    quiet_ticks: u64,
}

impl Progress {
    fn line(&self) -> MutexGuard<'_, Line> {
        self.line.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn show_during<T>(&self, is_wanted: bool, work: impl FnOnce() -> T) -> T {
        if !is_wanted || !io::stderr().is_terminal() {
            return work();
        }
        let result = std::thread::scope(|scope| {
            let (_working, finished) = channel::<()>();
            // Without the thread there is only no progress line.
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                let mut ticks = 0;
                while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if !self.is_waiting.load(Relaxed) {
                        ticks += 1;
                        self.tick(ticks / TICKS_A_SECOND);
                    }
                }
            });
            work()
        });
        self.without_line(|| result)
    }

    fn tick(&self, seconds: u64) {
        let mut line = self.line();
        line.quiet_ticks += 1;
        if line.quiet_ticks >= TICKS_A_SECOND {
            let puzzles = self.puzzles.load(Relaxed);
            line.is_shown =
                write!(io::stderr(), "{ERASE_LINE}working: {puzzles} puzzles done in {seconds} s")
                    .is_ok();
        }
    }

    /// Time spent waiting for input is not work.
    pub fn waiting_for<T>(&self, read: impl FnOnce() -> T) -> T {
        self.is_waiting.store(true, Relaxed);
        let result = read();
        self.is_waiting.store(false, Relaxed);
        result
    }

    /// Takes the line away for something else to be printed.
    pub fn without_line<T>(&self, print: impl FnOnce() -> T) -> T {
        let mut line = self.line();
        if std::mem::take(&mut *line).is_shown {
            let _ = io::stderr().write_all(ERASE_LINE.as_bytes());
        }
        print()
    }
}
