//! Descriptors, stdio and errors on Unix.

use super::Direction;
use libc::{FILE, c_int};
pub(super) use libc::{fseeko, ftello};
use std::ffi::CStr;
use std::fmt::{self, Display};
use std::io;
use std::mem::MaybeUninit;

unsafe extern "C" {
    fn flockfile(file: *mut FILE);
    fn funlockfile(file: *mut FILE);
    fn getc_unlocked(file: *mut FILE) -> c_int;
    pub(super) fn fwide(file: *mut FILE, mode: c_int) -> c_int;

    #[cfg_attr(any(target_vendor = "apple", target_os = "freebsd"), link_name = "__error")]
    #[cfg_attr(
        any(target_os = "android", target_os = "netbsd", target_os = "openbsd"),
        link_name = "__errno"
    )]
    #[cfg_attr(any(target_os = "illumos", target_os = "solaris"), link_name = "___errno")]
    pub(super) safe fn __errno_location() -> *mut c_int;
}

/// Runs `work` while no other thread can use the stream.
///
/// # Safety
/// The stream is open.
#[inline]
unsafe fn while_locked<T>(file: *mut FILE, work: impl FnOnce() -> T) -> T {
    // SAFETY: the stream is open, and this thread gives back the lock that it took.
    unsafe {
        flockfile(file);
        let result = work();
        funlockfile(file);
        result
    }
}

/// Reads through the next LF or CR, and says whether the stream has stopped instead.
///
/// # Safety
/// The stream is open.
#[inline]
pub(super) unsafe fn read_line(
    file: *mut FILE,
    buffer: &mut [u8],
    gives_up: impl Fn() -> bool,
) -> (usize, bool) {
    let read = || {
        for (at, place) in buffer.iter_mut().enumerate() {
            // SAFETY: the stream is open and locked.
            let Ok(byte) = u8::try_from(unsafe { getc_unlocked(file) }) else { return (at, true) };
            *place = byte;
            if byte == b'\n' || byte == b'\r' || gives_up() {
                return (at + 1, false);
            }
        }
        (buffer.len(), false)
    };
    // SAFETY: the stream is open.
    unsafe { while_locked(file, read) }
}

/// Only Windows needs this to tell what has arrived.
pub(super) unsafe fn bytes_buffered(_file: *mut FILE) -> usize {
    0
}

/// The start of glibc's `FILE`, which its `getc_unlocked` macro reads and moves in every program.
#[repr(C)]
struct GlibcFile {
    flags: c_int,
    next: *const u8,
    end: *const u8,
    start: *const u8,
}

/// Runs `work` on the locked stream. `None` with another C library.
///
/// # Safety
/// The stream is open.
unsafe fn with_glibc_file<T>(file: *mut FILE, work: impl FnOnce(&mut GlibcFile) -> T) -> Option<T> {
    // SAFETY: the stream is open and glibc's, and the lock keeps other threads from these fields.
    cfg!(all(target_os = "linux", target_env = "gnu"))
        .then(|| unsafe { while_locked(file, || work(&mut *file.cast())) })
}

/// How much the stream has read ahead, if [`return_loan`] can give that back.
///
/// # Safety
/// The stream is open.
pub(super) unsafe fn bytes_on_loan(file: *mut FILE) -> usize {
    let unread = |file: &mut GlibcFile| file.end.addr().saturating_sub(file.next.addr());
    // SAFETY: the stream is open.
    unsafe { with_glibc_file(file, unread) }.unwrap_or(0)
}

/// Whether the stream reads ahead anyway, and `ungetc` takes any number of bytes.
///
/// # Safety
/// The stream is open.
pub(super) unsafe fn can_be_overread(file: *mut FILE) -> bool {
    const UNBUFFERED: c_int = 2;
    // SAFETY: the stream is open.
    unsafe { with_glibc_file(file, |file| file.flags & UNBUFFERED == 0) }.unwrap_or(false)
}

/// Steps back over `bytes`, if they are the last that were taken from the stream's buffer.
///
/// # Safety
/// The stream is open.
pub(super) unsafe fn return_loan(file: *mut FILE, bytes: &[u8]) -> bool {
    let step_back = |file: &mut GlibcFile| {
        let first = file.next.wrapping_sub(bytes.len());
        let is_in_buffer =
            (1..=file.next.addr().saturating_sub(file.start.addr())).contains(&bytes.len());
        // SAFETY: the buffer holds input from `start` to `next`.
        let are_last =
            is_in_buffer && unsafe { std::slice::from_raw_parts(first, bytes.len()) } == bytes;
        if are_last {
            file.next = first;
        }
        are_last
    };
    // SAFETY: the stream is open.
    unsafe { with_glibc_file(file, step_back) }.unwrap_or(false)
}

/// How long a wait lasts at most, so that the caller can look at its cancel flag.
const LONGEST_WAIT_MS: c_int = 50;

/// A descriptor that someone else owns. The calls on it fail harmlessly if it is negative.
#[derive(Clone, Copy)]
pub(crate) struct Descriptor(c_int);

impl Descriptor {
    /// # Safety
    /// The stream is open.
    pub(super) unsafe fn of_stream(file: *mut FILE) -> Self {
        // SAFETY: the stream is open.
        Self(unsafe { libc::fileno(file) })
    }

    pub fn of_file(file: &impl std::os::fd::AsRawFd) -> Self {
        Self(file.as_raw_fd())
    }

    /// Whether this is a regular file, or stands for a stream in memory.
    pub fn is_storage(self) -> bool {
        let mut status = MaybeUninit::uninit();
        // SAFETY: `status` is read only after `fstat` has filled it.
        self.0 < 0
            || unsafe {
                libc::fstat(self.0, status.as_mut_ptr()) == 0
                    && status.assume_init().st_mode & libc::S_IFMT == libc::S_IFREG
            }
    }

    pub(super) fn is_nonblocking(self) -> bool {
        // SAFETY: F_GETFL takes no pointer.
        let flags = unsafe { libc::fcntl(self.0, libc::F_GETFL) };
        flags > 0 && flags & libc::O_NONBLOCK != 0
    }

    pub fn bytes_waiting(self) -> usize {
        let mut waiting: c_int = 0;
        // SAFETY: FIONREAD writes one int, or fails and leaves it.
        unsafe { libc::ioctl(self.0, libc::FIONREAD, &mut waiting) };
        usize::try_from(waiting).unwrap_or(0)
    }

    /// Whether a read returns at once.
    #[cfg(feature = "cli")]
    pub fn is_readable(self) -> bool {
        self.poll(Direction::Read, 0)
    }

    /// True once a transfer would go ahead. False after a signal, or after a short while.
    pub fn wait(self, direction: Direction) -> bool {
        self.poll(direction, LONGEST_WAIT_MS)
    }

    fn poll(self, direction: Direction, milliseconds: c_int) -> bool {
        let events = match direction {
            Direction::Read => libc::POLLIN,
            Direction::Write => libc::POLLOUT,
        };
        let mut request = libc::pollfd { fd: self.0, events, revents: 0 };
        // SAFETY: `request` is the one entry that is announced.
        unsafe { libc::poll(&mut request, 1, milliseconds) > 0 }
    }

    pub(super) fn write(self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: `bytes` has the length that is named.
        let written = unsafe { libc::write(self.0, bytes.as_ptr().cast(), bytes.len()) };
        usize::try_from(written).map_err(|_| io::Error::last_os_error())
    }
}

/// No stream translates line ends here.
pub(crate) enum Untranslated {}

impl Untranslated {
    pub(super) unsafe fn begin(_file: *mut FILE) -> Option<Self> {
        None
    }

    pub fn has_taken_effect(&self) -> bool {
        match *self {}
    }
}

pub(super) fn error_of_errno(errno: c_int) -> io::Error {
    io::Error::from_raw_os_error(errno)
}

/// Like the error's own `Display`, which allocates.
pub(crate) fn describe_error(error: &io::Error) -> impl Display {
    fmt::from_fn(move |f| {
        let Some(code) = error.raw_os_error() else { return error.fmt(f) };
        let mut text = [0_u8; 128];
        // SAFETY: `text` has the room that is named.
        unsafe { libc::strerror_r(code, text.as_mut_ptr().cast(), text.len()) };
        let text = CStr::from_bytes_until_nul(&text).unwrap_or_default().to_str();
        write!(f, "{} (os error {code})", text.unwrap_or_default())
    })
}

#[cfg(all(test, target_os = "linux", target_env = "gnu"))]
mod tests {
    use super::*;
    use std::sync::atomic::AtomicPtr;
    use std::sync::atomic::Ordering::Relaxed;

    /// Another thread reads a byte under the lock, and only then lets `work` have the stream.
    fn after_another_reader<T: Send>(work: unsafe fn(*mut FILE) -> T) -> T {
        let mut text = *b"abc";
        // SAFETY: the stream and its text outlive both threads' use of them.
        unsafe {
            let file = libc::fmemopen(text.as_mut_ptr().cast(), text.len(), c"r".as_ptr());
            let shared = AtomicPtr::new(file);
            libc::fgetc(file);
            let result = std::thread::scope(|scope| {
                let waiting = while_locked(file, || {
                    let waiting = scope.spawn(|| work(shared.load(Relaxed)));
                    std::thread::sleep(std::time::Duration::from_millis(50));
                    getc_unlocked(file);
                    waiting
                });
                waiting.join().unwrap()
            });
            libc::fclose(file);
            result
        }
    }

    #[test]
    fn a_loan_waits_for_the_lock_of_its_stream() {
        assert_eq!(after_another_reader(bytes_on_loan), 1);
        // SAFETY: the stream is open.
        assert!(after_another_reader(|file| unsafe { return_loan(file, b"ab") }));
    }
}
