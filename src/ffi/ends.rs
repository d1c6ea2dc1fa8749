//! Each stream of a call: its `FILE *`, or the callbacks that stand in for that.

use super::callback_stream::{Callbacks, gridsolve_stream};
use super::file::{Extent, Input, Output};
use super::rows::non_null;
use super::status::*;
use crate::stream::{Result, Sink, Source};
use libc::FILE;
use std::sync::atomic::AtomicI32;

#[derive(Clone, Copy)]
pub(super) struct End {
    pub file: *mut FILE,
    pub stand_in: *const gridsolve_stream,
}

pub(super) enum Opened<'a, F> {
    File(F),
    Callbacks(Callbacks<'a>),
}

/// What a call does with a stream.
#[derive(Clone, Copy)]
pub(super) enum Use {
    Read,
    ReadIfGiven,
    Write,
    WriteIfGiven,
}

impl End {
    pub fn is_given(self) -> bool {
        !self.file.is_null() || !self.stand_in.is_null()
    }

    /// # Safety
    /// The caller's contract for both pointers.
    pub unsafe fn check(self, purpose: Use) -> Checked<()> {
        if !self.file.is_null() {
            return non_null(self.file);
        } else if matches!(purpose, Use::ReadIfGiven | Use::WriteIfGiven) && !self.is_given() {
            return Ok(());
        }
        non_null(self.stand_in)?;
        // SAFETY: the caller's contract, and the pointer is aligned.
        let callbacks = unsafe { Callbacks::new(&*self.stand_in) };
        let is_fit = match purpose {
            Use::Read | Use::ReadIfGiven => callbacks.can_read(),
            Use::Write | Use::WriteIfGiven => callbacks.can_write(),
        };
        is_fit.then_some(()).ok_or(Refusal(GRIDSOLVE_NULL_POINTER))
    }

    /// # Safety
    /// It is given and has passed [`End::check`], and the caller's contract holds during `'a`.
    unsafe fn open<'a, F>(self, open_file: impl FnOnce() -> Result<F>) -> Result<Opened<'a, F>> {
        match self.file.is_null() {
            // SAFETY: the caller vouches for it.
            true => Ok(Opened::Callbacks(unsafe { Callbacks::new(&*self.stand_in) })),
            false => open_file().map(Opened::File),
        }
    }

    /// # Safety
    /// As for `open`.
    pub unsafe fn input(
        self,
        extent: Extent,
        cancel: Option<&AtomicI32>,
    ) -> Result<Opened<'_, Input<'_>>> {
        // SAFETY: the caller vouches for it.
        unsafe { self.open(|| Input::new(self.file, extent, cancel)) }
    }

    /// # Safety
    /// As for `open`.
    pub unsafe fn output(self, cancel: Option<&AtomicI32>) -> Result<Opened<'_, Output<'_>>> {
        // SAFETY: the caller vouches for it.
        unsafe { self.open(|| Output::new(self.file, cancel)) }
    }
}

impl Opened<'_, Input<'_>> {
    pub fn source(&mut self) -> &mut dyn Source {
        match self {
            Self::File(file) => file,
            Self::Callbacks(callbacks) => callbacks,
        }
    }
}

impl Opened<'_, Output<'_>> {
    pub fn sink(&mut self) -> &mut dyn Sink {
        match self {
            Self::File(file) => file,
            Self::Callbacks(callbacks) => callbacks,
        }
    }
}
