//! Checks and opens the streams that a C caller passes to a function.
//!
//! Each stream is either a `FILE *` (see `file.rs`) or a set of callbacks (see
//! `callback_stream.rs`). Once it is open, the rest of the crate sees only a [`Source`] or a
//! [`Sink`].

use super::callback_stream::{Callbacks, gridsolve_stream};
use super::file::{Extent, FileSink, FileSource};
use super::rows::non_null;
use super::status::*;
use crate::stream::{Result, Sink, Source};
use libc::FILE;
use std::sync::atomic::AtomicI32;

/// One stream argument of a call: a `FILE *`, or the callbacks that are used if the `FILE *` is
/// null. Both pointers may be null.
#[derive(Clone, Copy)]
pub(super) struct Endpoint {
    pub file: *mut FILE,
    pub callbacks: *const gridsolve_stream,
}

/// A stream that is ready for use. `F` is [`FileSource`] or [`FileSink`].
pub(super) enum Opened<'a, F> {
    File(F),
    Callbacks(Callbacks<'a>),
}

/// Whether a call reads or writes a stream. With `IfGiven`, the caller may leave the stream out.
#[derive(Clone, Copy)]
pub(super) enum Use {
    Read,
    ReadIfGiven,
    Write,
    WriteIfGiven,
}

impl Endpoint {
    pub fn is_given(self) -> bool {
        !self.file.is_null() || !self.callbacks.is_null()
    }

    /// Fails if a required stream is missing, if a pointer is misaligned, or if the callback that
    /// `purpose` needs is null.
    ///
    /// # Safety
    /// Each of the two pointers must be null or valid.
    pub unsafe fn check(self, purpose: Use) -> Checked<()> {
        if !self.file.is_null() {
            return non_null(self.file);
        } else if matches!(purpose, Use::ReadIfGiven | Use::WriteIfGiven) && !self.is_given() {
            return Ok(());
        }
        non_null(self.callbacks)?;
        // SAFETY: this function requires a valid pointer, and `non_null` has checked its alignment.
        let callbacks = unsafe { Callbacks::new(&*self.callbacks) };
        let has_callback = match purpose {
            Use::Read | Use::ReadIfGiven => callbacks.can_read(),
            Use::Write | Use::WriteIfGiven => callbacks.can_write(),
        };
        has_callback.then_some(()).ok_or(Refusal(GRIDSOLVE_NULL_POINTER))
    }

    /// Opens the `FILE *` with `open_file`, or uses the callbacks if the `FILE *` is null.
    ///
    /// # Safety
    /// The stream must be given, must have passed [`Self::check`], and must stay valid during `'a`.
    unsafe fn open<'a, F>(self, open_file: impl FnOnce() -> Result<F>) -> Result<Opened<'a, F>> {
        match self.file.is_null() {
            // SAFETY: a given stream without a file has callbacks, and `check` has accepted them.
            true => Ok(Opened::Callbacks(unsafe { Callbacks::new(&*self.callbacks) })),
            false => open_file().map(Opened::File),
        }
    }

    /// Opens the stream for reading.
    ///
    /// # Safety
    /// The requirements of [`Self::open`] apply.
    pub unsafe fn input(
        self,
        extent: Extent,
        cancel: Option<&AtomicI32>,
    ) -> Result<Opened<'_, FileSource<'_>>> {
        // SAFETY: this function has the requirements of `open`, so the file stays open.
        unsafe { self.open(|| FileSource::new(self.file, extent, cancel)) }
    }

    /// Opens the stream for writing.
    ///
    /// # Safety
    /// The requirements of [`Self::open`] apply.
    pub unsafe fn output(self, cancel: Option<&AtomicI32>) -> Result<Opened<'_, FileSink<'_>>> {
        // SAFETY: this function has the requirements of `open`, so the file stays open.
        unsafe { self.open(|| FileSink::new(self.file, cancel)) }
    }
}

impl Opened<'_, FileSource<'_>> {
    pub fn source(&mut self) -> &mut dyn Source {
        match self {
            Self::File(file) => file,
            Self::Callbacks(callbacks) => callbacks,
        }
    }
}

impl Opened<'_, FileSink<'_>> {
    pub fn sink(&mut self) -> &mut dyn Sink {
        match self {
            Self::File(file) => file,
            Self::Callbacks(callbacks) => callbacks,
        }
    }
}
