//! What only the operating system can tell or do.

mod threads;
pub(crate) use threads::with_helpers;

#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub(crate) use unix::*;

#[cfg(not(unix))]
mod other;
#[cfg(not(unix))]
pub(crate) use other::*;
