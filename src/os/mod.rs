//! Threads, readiness, stdio, signals and child processes, for each operating system.

#[cfg(feature = "cli")]
pub(crate) mod family;
#[cfg(feature = "cli")]
pub(crate) mod signals;
pub(crate) mod stdio;
mod threads;

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub(crate) use system::{Descriptor, Untranslated, describe_error};
pub(crate) use threads::{StartHelper, lock, with_helpers, with_helpers_on_demand};

/// What a descriptor is waited on for.
#[derive(Clone, Copy)]
pub(crate) enum Direction {
    Read,
    Write,
}
