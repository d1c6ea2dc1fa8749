//! Signals that ask a program to stop, for work that must clean up first.

use std::io;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// The signal that has asked this process to stop, or 0. It serves as a cancel flag.
pub(crate) static STOP_SIGNAL: AtomicI32 = AtomicI32::new(0);

/// During `work`, a signal to stop only sets [`STOP_SIGNAL`]. Once `work` has returned, the process
/// ends by that signal.
pub(crate) fn deferring_stop<T>(work: impl FnOnce() -> T) -> io::Result<T> {
    catch_stop_signals()?;
    let result = work();
    if let signal @ 1.. = STOP_SIGNAL.load(Relaxed) {
        stop_by(signal)?;
    }
    Ok(result)
}

/// Those that this process was told to ignore stay so.
#[cfg(unix)]
fn catch_stop_signals() -> io::Result<()> {
    let is_ignored = |signal| {
        // SAFETY: zeros are a valid `sigaction`, and without a new one the call only reads.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action.sa_sigaction == libc::SIG_IGN
        }
    };
    // A shell has its background jobs ignore SIGINT, so `kill -INT` would not reach one otherwise.
    let others = [libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT, libc::SIGXFSZ].into_iter();
    for signal in others.filter(|&signal| !is_ignored(signal)).chain([libc::SIGINT]) {
        // SAFETY: an atomic store is safe in a signal handler.
        unsafe {
            signal_hook::low_level::register(signal, move || STOP_SIGNAL.store(signal, Relaxed))
        }?;
    }
    Ok(())
}

#[cfg(unix)]
use signal_hook::low_level::emulate_default_handler as stop_by;

#[cfg(windows)]
fn catch_stop_signals() -> io::Result<()> {
    use windows_sys::Win32::Foundation::TRUE;
    use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;

    extern "system" fn note(_event: u32) -> i32 {
        STOP_SIGNAL.store(libc::SIGINT, Relaxed);
        TRUE
    }

    // SAFETY: the handler lives as long as the process.
    let is_set = unsafe { SetConsoleCtrlHandler(Some(note), TRUE) } != 0;
    if is_set { Ok(()) } else { Err(io::Error::last_os_error()) }
}

#[cfg(windows)]
fn stop_by(_signal: i32) -> io::Result<()> {
    std::process::exit(windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT)
}
