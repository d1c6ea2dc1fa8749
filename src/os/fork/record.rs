//! The page of memory that a forked child shares with its parent.
//!
//! The child notes here which call it is in and why it has stopped. The parent can still read the
//! page after the child has crashed. It does not rely on the child's exit status alone, because a
//! program that ignores `SIGCHLD`, or that reaps all of its children, never gets that status.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::ptr::null_mut;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicI32, AtomicU64};

/// Why a child has stopped.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ending {
    /// The child has done its work and sent its whole message.
    Finished,
    OutOfTime,
    /// One call has taken more memory than its limit.
    OutOfMemory,
    /// The memory of all the calls so far is over the limit, though the last call alone added less.
    MemoryAddedUp,
    CalledExit,
    /// A C++ exception has left the call.
    Threw,
    /// A signal, or a call such as `_exit`, has ended the child.
    Died(ExitStatus),
    /// The child left no note, and other code has taken its exit status.
    Unknown,
}

/// The endings that are stored as -1, -2 and so on. A positive code is the number of a signal.
const CODED_ENDINGS: [Ending; 6] = [
    Ending::Finished,
    Ending::OutOfTime,
    Ending::OutOfMemory,
    Ending::MemoryAddedUp,
    Ending::CalledExit,
    Ending::Threw,
];

/// All fields are atomic integers, so the parent is safe whatever a broken child writes to the page.
pub(super) struct Record {
    /// Counts up at the start and at the end of each call, so it is odd during a call.
    calls_begun_and_ended: AtomicU64,
    /// The number that the child gave its latest call.
    label: AtomicU64,
    /// The code of an [`Ending`], or 0 while the child runs.
    ending: AtomicI32,
}

impl Record {
    pub fn begin_call(&self, label: u64) {
        self.label.store(label, Relaxed);
        self.calls_begun_and_ended.fetch_add(1, Relaxed);
    }

    pub fn end_call(&self) {
        self.calls_begun_and_ended.fetch_add(1, Relaxed);
    }

    /// Returns a number that identifies the call that the child is in, or 0 if it is between two calls.
    ///
    /// The result is not an `Option`, because the parent compares two results. Optimised code compares
    /// the unused number inside a `None` too, and valgrind reports that as a use of uninitialised memory.
    pub fn current_call(&self) -> u64 {
        let count = self.calls_begun_and_ended.load(Relaxed);
        if count % 2 == 1 { count } else { 0 }
    }

    pub fn label(&self) -> u64 {
        self.label.load(Relaxed)
    }

    /// This is safe to call in a signal handler.
    pub fn note(&self, ending: Ending) {
        let code = match (ending, CODED_ENDINGS.iter().position(|&coded| coded == ending)) {
            (_, Some(index)) => -1 - index as i32,
            (Ending::Died(status), _) => status.signal().unwrap_or(0),
            _ => 0,
        };
        self.ending.store(code, Release);
    }

    pub fn ending(&self) -> Option<Ending> {
        match self.ending.load(Acquire) {
            0 => None,
            signal @ 1.. => Some(Ending::Died(ExitStatus::from_raw(signal))),
            code => CODED_ENDINGS.get((-1 - code) as usize).copied(),
        }
    }
}

/// Owns the mapping that holds a [`Record`].
pub(super) struct SharedRecord(*mut Record);

impl SharedRecord {
    pub fn new() -> io::Result<Self> {
        let access = libc::PROT_READ | libc::PROT_WRITE;
        let flags = libc::MAP_SHARED | libc::MAP_ANONYMOUS;
        // SAFETY: the system chooses the address, so no existing memory is replaced.
        match unsafe { libc::mmap(null_mut(), size_of::<Record>(), access, flags, -1, 0) } {
            libc::MAP_FAILED => Err(io::Error::last_os_error()),
            page => Ok(Self(page.cast())),
        }
    }
}

impl std::ops::Deref for SharedRecord {
    type Target = Record;

    fn deref(&self) -> &Record {
        // SAFETY: the page is mapped while `self` lives, and any bytes are a valid `Record`.
        unsafe { &*self.0 }
    }
}

impl Drop for SharedRecord {
    fn drop(&mut self) {
        // SAFETY: `new` mapped this range, and no reference to it outlives `self`.
        unsafe { libc::munmap(self.0.cast(), size_of::<Record>()) };
    }
}
