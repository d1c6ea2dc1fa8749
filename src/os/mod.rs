//! Everything that differs between operating systems: threads, waiting for streams, C's stdio,
//! signals and child processes.
//!
//! The rest of the crate calls the system only through this module and the standard library. There
//! are two kinds of child: `family` runs a command for the programs, and `fork` runs a function in a
//! copy of this process for the C harness.

mod all_streams;
mod exit_guard;
#[cfg(feature = "cli")]
pub(crate) mod family;
#[cfg(unix)]
pub(crate) mod fork;
#[cfg(unix)]
mod resources;
#[cfg(feature = "cli")]
pub(crate) mod signals;
pub(crate) mod stdio;
mod threads;

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub(crate) use exit_guard::with_exit_as_failure;
pub(crate) use system::{Descriptor, Untranslated, describe_error};
pub(crate) use threads::{StartHelper, lock, with_helpers, with_helpers_on_demand};

/// Whether a caller waits to read from a descriptor or to write to it.
#[derive(Clone, Copy)]
pub(crate) enum Direction {
    Read,
    Write,
}
