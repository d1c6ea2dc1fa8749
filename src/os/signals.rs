//! The signals that the programs handle: those that ask a program to stop, and Ctrl-Z.
//!
//! Some work must clean up before the program ends, by killing a solution or removing unfinished
//! files. The library itself handles no signal.

use std::io;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// The signal that has asked this process to stop, or 0. It serves as a cancel flag.
pub(crate) static STOP_SIGNAL: AtomicI32 = AtomicI32::new(0);

/// The process group that Ctrl-Z suspends together with this process, or 0.
static SUSPENDED_GROUP: AtomicI32 = AtomicI32::new(0);

/// Runs `work`, during which a signal to stop only sets [`STOP_SIGNAL`]. If such a signal has come,
/// the process ends by that signal once `work` has returned.
pub(crate) fn deferring_stop<T>(work: impl FnOnce() -> T) -> io::Result<T> {
    catch_signals()?;
    let result = work();
    if let signal @ 1.. = STOP_SIGNAL.load(Relaxed) {
        stop_by(signal)?;
    }
    Ok(result)
}

/// While this value lives, Ctrl-Z also suspends another process group. The terminal sends its signal
/// only to the group of this process, and a solution runs in a group of its own.
pub(super) struct SuspendedTogether;

impl SuspendedTogether {
    pub fn with_group(group: u32) -> Self {
        SUSPENDED_GROUP.store(group as i32, Relaxed);
        Self
    }
}

impl Drop for SuspendedTogether {
    fn drop(&mut self) {
        SUSPENDED_GROUP.store(0, Relaxed);
    }
}

/// Installs the handlers. A signal that this process was told to ignore stays ignored, as `nohup`
/// expects.
#[cfg(unix)]
fn catch_signals() -> io::Result<()> {
    use signal_hook::low_level::register;

    let is_ignored = |signal| {
        // SAFETY: zeros are a valid `sigaction`, and without a new action the call changes nothing.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action.sa_sigaction == libc::SIG_IGN
        }
    };
    // SIGINT is always caught. A shell makes its background jobs ignore it, and `kill -INT` should
    // still reach such a job.
    let others = [libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT, libc::SIGXFSZ].into_iter();
    for signal in others.filter(|&signal| !is_ignored(signal)).chain([libc::SIGINT]) {
        // SAFETY: an atomic store is safe in a signal handler.
        unsafe { register(signal, move || STOP_SIGNAL.store(signal, Relaxed)) }?;
    }
    if !is_ignored(libc::SIGTSTP) {
        // SAFETY: `suspend` only loads an atomic and sends signals, which is safe in a handler.
        unsafe { register(libc::SIGTSTP, suspend) }?;
    }
    Ok(())
}

/// Suspends the solution's group and then this process. When this process is continued, so is the group.
#[cfg(unix)]
fn suspend() {
    let group = SUSPENDED_GROUP.load(Relaxed);
    let signal_group = |signal| {
        if group != 0 {
            // SAFETY: the call takes no pointer.
            unsafe { libc::kill(-group, signal) };
        }
    };
    signal_group(libc::SIGSTOP);
    // If this fails, the program only goes on running.
    let _ = stop_by(libc::SIGTSTP);
    signal_group(libc::SIGCONT);
}

#[cfg(unix)]
use signal_hook::low_level::emulate_default_handler as stop_by;

#[cfg(windows)]
fn catch_signals() -> io::Result<()> {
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
