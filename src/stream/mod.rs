//! Text input and output for all three problems: buffered readers and a buffered writer, positions
//! in a text, warnings and failures.
//!
//! Nothing here is specific to one problem. `kit/`, `collections/` and `problems/` are built on
//! this module.

pub(crate) mod bytes;
mod failure;
pub(crate) mod line_lengths;
pub(crate) mod message;
pub(crate) mod numbers;
pub(crate) mod reader;
mod source_and_sink;
pub(crate) mod strict;
pub(crate) mod warnings;
pub(crate) mod writer;

pub(crate) use failure::{Cause, Diagnostic, Failure, Position, Result};
pub(crate) use source_and_sink::{Sink, Source};
