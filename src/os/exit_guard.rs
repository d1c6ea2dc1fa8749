//! Keeps a function under test from ending the process with status 0.
//!
//! Without isolation, a function that calls `exit(0)` ends the whole harness, and a script would take
//! that status for a pass. So a handler for `atexit` says what has happened, and changes the status
//! to 1. The handler does nothing while no function is being tested.

use super::all_streams::flush_all;
use crate::Error;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

const MESSAGE: &str = "gridsolve: the function under test has called exit, so the test has failed. \
    Set the option isolate to see the input.\n";

/// How many times the handler has been registered. Each call of `exit` uses up one registration, so there
/// must be one for each thread that could call `exit` at the same time.
static REGISTRATIONS: AtomicU32 = AtomicU32::new(0);

/// The low half counts the guarded calls that are running. The high half is the id of the process
/// that they run in, because a forked process gets a copy of the count but not the calls.
static GUARDED_CALLS: AtomicU64 = AtomicU64::new(0);

/// Runs `call`. If the process calls `exit` meanwhile, it ends with status 1.
pub(crate) fn with_exit_as_failure<T>(call: impl FnOnce() -> T) -> Result<T, Error> {
    /// Takes the call off the count, even after a panic.
    struct Guard;

    impl Drop for Guard {
        fn drop(&mut self) {
            change_count(|count| count.saturating_sub(1));
        }
    }

    let running_calls = change_count(|count| count + 1);
    let _guard = Guard;
    while REGISTRATIONS.load(Relaxed) < running_calls {
        // SAFETY: the C library runs the handler before this library is unloaded, and then forgets it.
        if unsafe { libc::atexit(on_exit) } != 0 {
            return Err(Error::NoMemory);
        }
        REGISTRATIONS.fetch_add(1, Relaxed);
    }
    Ok(call())
}

fn count_in_this_process(packed: u64) -> u32 {
    if (packed >> 32) as u32 == std::process::id() { packed as u32 } else { 0 }
}

/// Returns the new count.
fn change_count(change: fn(u32) -> u32) -> u32 {
    let process = u64::from(std::process::id()) << 32;
    let changed = |packed| Some(process | u64::from(change(count_in_this_process(packed))));
    let (Ok(before) | Err(before)) = GUARDED_CALLS.fetch_update(Relaxed, Relaxed, changed);
    change(count_in_this_process(before))
}

extern "C" fn on_exit() {
    if count_in_this_process(GUARDED_CALLS.load(Relaxed)) == 0 {
        return;
    }
    flush_all();
    // SAFETY: `MESSAGE` has the length that is named.
    unsafe { libc::write(2, MESSAGE.as_ptr().cast(), MESSAGE.len() as _) };
    end_with_status_1();
}

#[cfg(unix)]
fn end_with_status_1() {
    // SAFETY: the call takes no pointer.
    unsafe { libc::_exit(1) }
}

/// A DLL's handlers run when the process is already exiting. Only this call can still change the status.
#[cfg(windows)]
fn end_with_status_1() {
    use windows_sys::Win32::System::Threading::{GetCurrentProcess, TerminateProcess};

    // SAFETY: the handle of the current process is always valid.
    unsafe { TerminateProcess(GetCurrentProcess(), 1) };
}
