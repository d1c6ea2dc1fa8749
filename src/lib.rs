//! Fast solvers for three contest problems: [`minesweeper`] neighbour counts, [`sudoku`], and
//! [`parity`] matrices.
//!
//! This is the Rust API. The crate also builds `libgridsolve`, whose manual is
//! `include/gridsolve.h`, and a program for each problem.

mod character_set;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod collections;
mod error;
#[allow(unsafe_code)]
mod ffi;
mod kit;
#[allow(unsafe_code)]
mod matrix;
mod memory;
pub mod minesweeper;
#[allow(unsafe_code)]
mod os;
pub mod parity;
mod pipeline;
mod problems;
mod random;
#[allow(unsafe_code)]
mod simd;
mod stream;
pub mod sudoku;
#[cfg(test)]
mod testing;

pub use error::Error;
pub use matrix::Shape;

/// Returns the name of the vector instructions in use: `"avx512"`, `"avx2"`, `"neon"` or `"portable"`.
///
/// The environment variable `GRIDSOLVE_BACKEND` can limit the choice. The value `portable` forces the
/// portable code, and the value `avx2` rules out AVX-512.
pub fn backend() -> &'static str {
    simd::Backend::current().name().to_str().expect("the names are ASCII")
}
