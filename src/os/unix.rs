//! File descriptors, the buffers of stdio, and error texts on Unix. `windows.rs` has the same names, and
//! `stdio.rs` uses whichever file is compiled.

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

/// Reads up to and including the next LF or CR. Returns the number of bytes, and whether the stream
/// ended or failed first.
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

/// Returns 0. Only on Windows is the size of stdio's buffer needed to know how much input has arrived.
pub(super) unsafe fn bytes_buffered(_file: *mut FILE) -> usize {
    0
}

/// The first fields of glibc's `FILE`. Their layout cannot change, because glibc's `getc_unlocked` macro
/// compiles accesses to them into every program.
#[repr(C)]
struct GlibcFile {
    flags: c_int,
    next: *const u8,
    end: *const u8,
    start: *const u8,
}

/// Locks the stream, and runs `work` on its fields. Returns `None` if the C library is not glibc.
///
/// # Safety
/// The stream is open.
unsafe fn with_glibc_file<T>(file: *mut FILE, work: impl FnOnce(&mut GlibcFile) -> T) -> Option<T> {
    // SAFETY: the stream is open and glibc's, and the lock keeps other threads from these fields.
    cfg!(all(target_os = "linux", target_env = "gnu"))
        .then(|| unsafe { while_locked(file, || work(&mut *file.cast())) })
}

/// Returns how many unread bytes the stream's buffer holds, or 0 if [`step_back_in_buffer`] does not
/// work with this C library.
///
/// # Safety
/// The stream is open.
pub(super) unsafe fn returnable_bytes(file: *mut FILE) -> usize {
    let unread = |file: &mut GlibcFile| file.end.addr().saturating_sub(file.next.addr());
    // SAFETY: the stream is open.
    unsafe { with_glibc_file(file, unread) }.unwrap_or(0)
}

/// Whether it is harmless to read too far and push the rest back. That holds for a buffered glibc stream,
/// which reads ahead anyway, and whose `ungetc` takes any number of bytes.
///
/// # Safety
/// The stream is open.
pub(super) unsafe fn can_push_back_anything(file: *mut FILE) -> bool {
    const UNBUFFERED: c_int = 2;
    // SAFETY: the stream is open.
    unsafe { with_glibc_file(file, |file| file.flags & UNBUFFERED == 0) }.unwrap_or(false)
}

/// Moves the stream's position back over `bytes` and returns true, if those were the last bytes taken
/// from its buffer.
///
/// # Safety
/// The stream is open.
pub(super) unsafe fn step_back_in_buffer(file: *mut FILE, bytes: &[u8]) -> bool {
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

/// A file descriptor that is borrowed, and is never closed here. A stream in memory has the descriptor
/// -1, and then the system calls fail harmlessly.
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

    /// Waits until a read or a write would not block, and returns true. It returns false after a signal,
    /// or after a short time.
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

/// This type has no values, because Unix streams never translate line ends.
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

/// Describes an error in the same words as its own `Display`, but without allocating memory.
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

    /// Runs `work` on a new thread while this thread holds the stream's lock and reads one more byte.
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
    fn looking_into_a_stream_waits_for_its_lock() {
        assert_eq!(after_another_reader(returnable_bytes), 1);
        // SAFETY: the stream is open.
        assert!(after_another_reader(|file| unsafe { step_back_in_buffer(file, b"ab") }));
    }
}
