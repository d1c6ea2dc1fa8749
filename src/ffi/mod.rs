//! The C ABI: check the arguments, call Rust, map the result.
//!
//! The doc comments here become `include/gridsolve.h`, whose opening states what every caller
//! must ensure. "The caller's contract" in a safety comment refers to that text.

#![allow(non_camel_case_types)]

// Each of these is a section of the header. `packaging/header.rs` has their order.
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
