//! Bytes in and out, positions, warnings and failures. Nothing here knows a problem.

pub(crate) mod failure;
pub(crate) mod numbers;
pub(crate) mod reader;
pub(crate) mod strict;
pub(crate) mod warnings;
pub(crate) mod writer;

pub(crate) use failure::{Cause, Diagnostic, Failure, Position, Result};
pub(crate) use reader::Source;
