//! The time and the memory that a solution may use on one test, and the verdicts for using more.
//!
//! A command and an isolated function have the same limits, and get their verdicts from here.

#![cfg_attr(not(unix), allow(dead_code, reason = "only the programs have limits here"))]

use crate::kit::{Fault, Verdict};
use std::fmt::{self, Display};
use std::time::{Duration, Instant};

/// The most stack that a solution gets. glibc gives every new thread a stack as large as the limit,
/// and starting a thread fails if the system cannot promise that much memory.
const LARGEST_STACK: u64 = 1 << 30;

#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub cpu_time: Duration,
    pub megabytes: u64,
    /// The flag or key that changes `cpu_time`, for a verdict to name.
    pub time_setting: &'static str,
    /// The flag or key that changes `megabytes`.
    pub memory_setting: &'static str,
}

/// What a solution has used on one test.
#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    pub cpu_time: Duration,
    pub clock_time: Duration,
    pub bytes: u64,
}

impl Allowance {
    pub fn bytes(&self) -> u64 {
        self.megabytes.saturating_mul(1 << 20)
    }

    /// Returns how far the solution's stack may grow. Judges let the stack take all of the memory.
    pub fn stack_bytes(&self) -> u64 {
        self.bytes().min(LARGEST_STACK)
    }

    /// Returns the fault of a solution whose `usage` is over a limit.
    pub fn fault_for(&self, usage: Usage) -> Option<Fault> {
        // A solution that waits uses no CPU time, but its run must still end. This limit is generous,
        // because a busy machine also makes a solution wait.
        let most_clock_time =
            self.cpu_time.saturating_mul(2).saturating_add(Duration::from_secs(1));
        if usage.bytes > self.bytes() {
            Some(self.memory_fault())
        } else if usage.cpu_time > self.cpu_time {
            Some(self.cpu_time_fault())
        } else if usage.clock_time > most_clock_time {
            let reason = format_args!("still running after {} s", seconds(most_clock_time));
            Some(over_limit(Verdict::TimeLimit, &reason, self.time_setting))
        } else {
            None
        }
    }

    pub fn memory_fault(&self) -> Fault {
        let reason = format_args!("more than {} MB in use", self.megabytes);
        over_limit(Verdict::MemoryLimit, &reason, self.memory_setting)
    }

    pub fn cpu_time_fault(&self) -> Fault {
        let reason = format_args!("more than {} s of CPU time", seconds(self.cpu_time));
        over_limit(Verdict::TimeLimit, &reason, self.time_setting)
    }
}

fn over_limit(verdict: Verdict, reason: &dyn Display, setting: &str) -> Fault {
    Fault::new(verdict, format_args!("{reason} ({setting} changes the limit)"))
}

/// Writes a time as a decimal number of seconds. Rust's code for printing floats would add to the size
/// of the library.
fn seconds(time: Duration) -> impl Display {
    fmt::from_fn(move |f| {
        let (mut fraction, mut digits) = (time.subsec_nanos(), 9);
        if fraction == 0 {
            return write!(f, "{}", time.as_secs());
        }
        while fraction % 10 == 0 {
            fraction /= 10;
            digits -= 1;
        }
        write!(f, "{}.{fraction:0digits$}", time.as_secs())
    })
}

/// Measures a solution's time by the clock, without the time that Ctrl-Z has kept it suspended.
pub(crate) struct Stopwatch {
    last_reading: Instant,
    total: Duration,
}

impl Stopwatch {
    /// The watch is read every few milliseconds, so a longer gap means that the process was suspended.
    const LONGEST_GAP: Duration = Duration::from_millis(250);

    pub fn start() -> Self {
        Self { last_reading: Instant::now(), total: Duration::ZERO }
    }

    pub fn read(&mut self) -> Duration {
        let previous = std::mem::replace(&mut self.last_reading, Instant::now());
        self.total += (self.last_reading - previous).min(Self::LONGEST_GAP);
        self.total
    }
}

#[test]
fn seconds_have_no_needless_digits() {
    let written = [3000, 250, 1005].map(|time| seconds(Duration::from_millis(time)).to_string());
    assert_eq!(written, ["3", "0.25", "1.005"]);
}
