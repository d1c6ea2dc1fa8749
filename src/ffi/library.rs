//! About the linked library

use crate::simd::Backend;
use std::ffi::c_char;

/// The version of the linked library, as a static string like GRIDSOLVE_VERSION. O(1).
#[unsafe(no_mangle)]
pub extern "C" fn gridsolve_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The vector instructions in use, as a static string: "avx512", "avx2", "neon" or "portable".
/// GRIDSOLVE_BACKEND=portable in the environment, at the first call, forces the last, and
/// GRIDSOLVE_BACKEND=avx2 rules out the first. O(1).
#[unsafe(no_mangle)]
pub extern "C" fn gridsolve_backend() -> *const c_char {
    Backend::current().name().as_ptr()
}
