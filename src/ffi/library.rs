//! About the linked library
//!
//! These functions describe the library that your program runs with, which may be newer than this
//! header.

use crate::simd::Backend;
use std::ffi::c_char;

/// Returns the library's version as a static string, in the same form as GRIDSOLVE_VERSION.
///
/// Complexity: O(1).
#[unsafe(no_mangle)]
pub extern "C" fn gridsolve_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Returns the name of the vector instructions in use, as a static string: "avx512", "avx2", "neon"
/// or "portable". The environment variable GRIDSOLVE_BACKEND is read once, when the library first
/// needs it. Set it to "portable" to force that back end, or to "avx2" to turn AVX-512 off.
///
/// Complexity: O(1).
#[unsafe(no_mangle)]
pub extern "C" fn gridsolve_backend() -> *const c_char {
    Backend::current().name().as_ptr()
}
