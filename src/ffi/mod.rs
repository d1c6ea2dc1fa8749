//! The C ABI. Each exported function checks its arguments, calls the Rust code, and turns the
//! result into a status.
//!
//! The doc comments of the `pub` items become `include/gridsolve.h`, so they are written for C
//! programmers. That header starts with the conventions in `cbindgen.toml`. Those conventions and
//! each function's constraints say what a C caller must ensure, and the `unsafe` code here relies
//! on them. Some safety comments call this "the caller's contract".

#![allow(non_camel_case_types)]

// Each of these modules is a section of the header, in the order that `packaging/header.rs` lists.
// A module's `//!` comment is the title and the introduction of its section.
mod callback_stream;
mod cancel;
mod characters;
mod diagnostic;
mod library;
mod minesweeper;
mod parity;
mod row_pointers;
mod run_options;
mod status;
mod streams;
mod stress;
mod sudoku_generate;
mod sudoku_grid;
mod sudoku_options;
mod sudoku_rate;
mod sudoku_rules;
mod sudoku_step;
mod sudoku_text;
mod test_data;

// These modules are shared helpers, and add nothing to the header.
/// cbindgen:ignore
mod call;
/// cbindgen:ignore
mod caller_grid;
/// cbindgen:ignore
mod ends;
/// cbindgen:ignore
mod file;
/// cbindgen:ignore
mod options;
/// cbindgen:ignore
mod rows;
