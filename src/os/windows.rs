//! Handles, the buffers of stdio, and error texts on Windows, with either the UCRT or msvcrt. `unix.rs`
//! has the same names, and `stdio.rs` uses whichever file is compiled.

use super::Direction;
use libc::{FILE, c_int};
use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::ptr::null_mut;
use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, GetFileType};
use windows_sys::Win32::System::Pipes::PeekNamedPipe;

unsafe extern "C" {
    #[link_name = "_errno"]
    pub(super) safe fn __errno_location() -> *mut c_int;
    #[link_name = "_fseeki64"]
    pub(super) fn fseeko(file: *mut FILE, offset: i64, origin: c_int) -> c_int;
    #[link_name = "_ftelli64"]
    pub(super) fn ftello(file: *mut FILE) -> i64;
    fn _lock_file(file: *mut FILE);
    fn _unlock_file(file: *mut FILE);
    fn _setmode(descriptor: c_int, mode: c_int) -> c_int;
}

/// Returns 0, because a Windows stream is never restricted to wide characters.
pub(super) unsafe fn fwide(_file: *mut FILE, _mode: c_int) -> c_int {
    0
}

/// Reads up to and including the next LF. Returns the number of bytes, and whether the stream ended or
/// failed first.
///
/// # Safety
/// The stream is open.
pub(super) unsafe fn read_line(
    file: *mut FILE,
    buffer: &mut [u8],
    _gives_up: impl Fn() -> bool,
) -> (usize, bool) {
    // The input may contain NULs, so `strlen` cannot find its end. The buffer is filled with LFs first,
    // and the first LF in it afterwards shows how much `fgets` has written.
    let mut line = [b'\n'; 512];
    let room = (buffer.len() + 1).min(line.len() - 1);
    // SAFETY: the stream is open, and `line` has more than that room.
    if unsafe { libc::fgets(line.as_mut_ptr().cast(), room as c_int, file) }.is_null() {
        return (0, true);
    }
    let first = line.iter().take_while(|&&byte| byte != b'\n').count();
    let len = if line.get(first + 1) == Some(&0) { first + 1 } else { first - 1 };
    buffer[..len].copy_from_slice(&line[..len]);
    (len, false)
}

/// Returns how many unread bytes the stream's buffer holds, or 0 if the C runtime hides that.
///
/// # Safety
/// The stream is open.
pub(super) unsafe fn bytes_buffered(file: *mut FILE) -> usize {
    // SAFETY: the stream is open, and locked while its fields are read.
    unsafe {
        _lock_file(file);
        let count = buffer_count(file);
        _unlock_file(file);
        count
    }
}

/// # Safety
/// The stream is open and locked.
#[cfg(target_env = "msvc")]
unsafe fn buffer_count(file: *mut FILE) -> usize {
    unsafe extern "C" {
        fn _get_stream_buffer_pointers(
            _: *mut FILE,
            base: *mut (),
            next: *mut (),
            count: *mut *mut c_int,
        ) -> c_int;
    }

    let mut count = null_mut();
    // SAFETY: the stream is open, and the call stores a pointer into it. The others may be null.
    unsafe {
        _get_stream_buffer_pointers(file, null_mut(), null_mut(), &mut count);
        count.as_ref().map_or(0, |&count| count.max(0) as usize)
    }
}

/// Returns 0 if MinGW has linked the UCRT, which hides the count.
///
/// # Safety
/// The stream is open and locked.
#[cfg(not(target_env = "msvc"))]
unsafe fn buffer_count(file: *mut FILE) -> usize {
    /// A `FILE` as msvcrt's header declares it.
    #[repr(C)]
    struct Iobuf(*mut u8, c_int, *mut u8, [c_int; 4], *mut u8);

    unsafe extern "C" {
        safe fn __acrt_iob_func(index: u32) -> *mut FILE;
    }

    let is_msvcrt = __acrt_iob_func(1).addr() - __acrt_iob_func(0).addr() == size_of::<Iobuf>();
    // SAFETY: the stream is open, and the distance of two standard streams has shown its layout.
    if is_msvcrt { unsafe { (*file.cast::<Iobuf>()).1.max(0) as usize } } else { 0 }
}

/// Returns 0, because on Windows only one byte can surely be pushed back.
pub(super) unsafe fn returnable_bytes(_file: *mut FILE) -> usize {
    0
}

pub(super) unsafe fn can_push_back_anything(_file: *mut FILE) -> bool {
    false
}

pub(super) unsafe fn step_back_in_buffer(_file: *mut FILE, _bytes: &[u8]) -> bool {
    false
}

/// A handle that is borrowed, and is never closed here. If it is invalid, the calls fail harmlessly.
#[derive(Clone, Copy)]
pub(crate) struct Descriptor(HANDLE);

impl Descriptor {
    /// # Safety
    /// The stream is open.
    pub(super) unsafe fn of_stream(file: *mut FILE) -> Self {
        // SAFETY: the stream is open. Without a console, a standard stream has no descriptor.
        Self(unsafe {
            match libc::fileno(file) {
                ..0 => INVALID_HANDLE_VALUE,
                descriptor => libc::get_osfhandle(descriptor) as HANDLE,
            }
        })
    }

    #[cfg(feature = "cli")]
    pub fn of_file(file: &std::fs::File) -> Self {
        Self(std::os::windows::io::AsRawHandle::as_raw_handle(file))
    }

    pub fn is_storage(self) -> bool {
        // SAFETY: the call takes no pointer.
        unsafe { GetFileType(self.0) == FILE_TYPE_DISK }
    }

    pub(super) fn is_nonblocking(self) -> bool {
        false
    }

    /// Returns half of the bytes that a pipe holds, because a text-mode stream turns CRLF into one byte.
    pub fn bytes_waiting(self) -> usize {
        let mut waiting = 0;
        // SAFETY: the call writes one number, or fails and leaves it.
        unsafe { PeekNamedPipe(self.0, null_mut(), 0, null_mut(), &mut waiting, null_mut()) };
        waiting as usize / 2
    }

    #[cfg(feature = "cli")]
    pub fn is_readable(self) -> bool {
        self.bytes_waiting() > 0
    }

    /// Returns true at once, because every read and write on Windows blocks until it is done.
    pub fn wait(self, _direction: Direction) -> bool {
        true
    }

    pub(super) fn write(self, _bytes: &[u8]) -> io::Result<usize> {
        Err(ErrorKind::Unsupported.into())
    }
}

/// Keeps a text-mode file in binary mode until this value is dropped. Only then can a reader seek back
/// over bytes that it has not used. In text mode, the C runtime miscounts lines that end in a lone LF.
pub(crate) struct Untranslated {
    file: *mut FILE,
    descriptor: c_int,
    old_mode: c_int,
    old_offset: i64,
}

impl Untranslated {
    /// Switches the stream to binary mode. Returns `None` if it was in that mode already.
    ///
    /// # Safety
    /// The stream is on a disk, and stays open while this value lives.
    pub(super) unsafe fn begin(file: *mut FILE) -> Option<Self> {
        // SAFETY: the stream is open, and so is its descriptor.
        unsafe {
            let descriptor = libc::fileno(file);
            let old_mode = _setmode(descriptor, libc::O_BINARY);
            let old_offset = libc::lseek64(descriptor, 0, libc::SEEK_CUR);
            (old_mode != libc::O_BINARY).then(|| Self { file, descriptor, old_mode, old_offset })
        }
    }

    /// False while the stream's buffer still holds translated bytes.
    pub fn has_taken_effect(&self) -> bool {
        // SAFETY: the descriptor is open.
        unsafe { libc::lseek64(self.descriptor, 0, libc::SEEK_CUR) != self.old_offset }
    }
}

impl Drop for Untranslated {
    fn drop(&mut self) {
        // SAFETY: the stream is open, and so is its descriptor.
        unsafe {
            if self.has_taken_effect() {
                // This empties the buffer of untranslated bytes.
                fseeko(self.file, 0, libc::SEEK_CUR);
            }
            _setmode(self.descriptor, self.old_mode);
        }
    }
}

/// Converts a C `errno`. Rust's `from_raw_os_error` would read the number as a Windows error code.
pub(super) fn error_of_errno(errno: c_int) -> io::Error {
    io::Error::from(match errno {
        libc::EINTR => ErrorKind::Interrupted,
        libc::EPIPE => ErrorKind::BrokenPipe,
        libc::ENOSPC => ErrorKind::StorageFull,
        libc::ENOMEM => ErrorKind::OutOfMemory,
        libc::EACCES | libc::EBADF => ErrorKind::PermissionDenied,
        _ => ErrorKind::Other,
    })
}

/// Returns the error itself. Displaying a Windows error code allocates memory, but only the programs get
/// such errors, and never the library.
pub(crate) fn describe_error(error: &io::Error) -> impl Display {
    error
}
