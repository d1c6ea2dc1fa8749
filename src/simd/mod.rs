//! CPU detection and SIMD vector operations, built on the `fearless_simd` crate.
//!
//! A *back end* is an instruction set, such as AVX2 or NEON. A *kernel* is a function that does its
//! work with vectors. Each kernel is written once, generic over [`Vectors`], and is called through
//! [`dispatch!`], which compiles it for every back end and picks one at run time. Everything that a
//! kernel calls must be `#[inline(always)]`, or it is compiled without the back end's instructions.

#![cfg_attr(all(test, feature = "scalar-tests"), allow(dead_code))]

mod backend;
mod lanes;
mod pairs;
mod shuffles;

pub(crate) use backend::Backend;
#[cfg(test)]
pub(crate) use backend::{at_both_widths, on_every_backend, on_this_backend};
pub(crate) use fearless_simd::prelude::*;
pub(crate) use fearless_simd::{
    i16x8, i32x4, mask8x32, u8x16, u8x32, u8x64, u16x8, u16x16, u16x32, u32x16, u64x2, u64x4,
};
pub(crate) use lanes::{Lanes, transpose_blocks};
pub(crate) use pairs::{
    ByteLanes, Pair, Pieces16, Pieces32, ShortPieces, where_byte_is, with_pair,
};
pub(crate) use shuffles::{Vectors, order};

/// Runs `$body` on the scalar back end. Tests with the feature `scalar-tests` use only that back
/// end, so this version of the macro saves compiling the others.
#[cfg(all(test, feature = "scalar-tests"))]
macro_rules! dispatch {
    ($simd:ident => $body:expr) => {{
        let $simd = fearless_simd::Fallback::new();
        $crate::simd::out_of_line(
            #[inline(always)]
            || $body,
        )
    }};
}

/// Runs `$body` with `$simd` bound to the back end that was chosen for this CPU. The body is
/// compiled once for each back end, with that back end's instructions enabled.
#[cfg(not(all(test, feature = "scalar-tests")))]
macro_rules! dispatch {
    ($simd:ident => $body:expr) => {{
        use $crate::simd::Backend;
        match Backend::current() {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512($simd) => $crate::simd::in_aligned_frame(
                $simd,
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2($simd) => $crate::simd::in_aligned_frame(
                $simd,
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "x86_64")]
            Backend::Sse2($simd) => $crate::simd::out_of_line(
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "aarch64")]
            Backend::Neon($simd) => $crate::simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $body,
            ),
            #[cfg(not(target_arch = "x86_64"))]
            Backend::Scalar($simd) => $crate::simd::out_of_line(
                #[inline(always)]
                || $body,
            ),
        }
    }};
}
pub(crate) use dispatch;

/// Calls `kernel` without inlining it. This keeps the code and the stack frame of the SSE2 and
/// scalar kernels, which most CPUs never run, out of the function that dispatches.
#[inline(never)]
pub(crate) fn out_of_line<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}

/// Makes the compiler align the caller's stack frame to 32 bytes, by putting an aligned variable in it.
#[cfg(any(unix, target_arch = "x86_64"))]
#[inline(always)]
pub(crate) fn align_stack_frame() {
    #[repr(align(32))]
    struct Aligned(#[expect(dead_code, reason = "only its address matters")] u8);
    std::hint::black_box(&mut Aligned(0));
}

/// Runs an AVX2 or AVX-512 kernel in a stack frame that is aligned to 32 bytes. Without that, a
/// vector that the compiler spills to the stack may straddle two memory pages. The kernel would
/// then be slow on every call that is made at the same stack depth.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn in_aligned_frame<S: Simd, R>(simd: S, kernel: impl FnOnce() -> R) -> R {
    simd.vectorize(
        #[inline(always)]
        || {
            align_stack_frame();
            kernel()
        },
    )
}

/// Returns true if the back end's native vectors have at least 32 bytes. On narrower back ends, a
/// kernel that keeps many wide vectors in registers would gain nothing, and would be very slow to
/// compile.
pub(crate) const fn has_32_byte_vectors<S: Simd>() -> bool {
    <S::u8s as SimdBase<S>>::LEN >= 32
}

/// Loads the first 32 bytes of `bytes`.
#[inline(always)]
pub(crate) fn load32<S: Simd>(simd: S, bytes: &[u8]) -> u8x32<S> {
    u8x32::from_slice(simd, &bytes[..32])
}

/// Asks the CPU to start loading the cache line at `address`. A prefetch is only a hint and never
/// faults, so the address need not be valid. This does nothing except on x86-64.
#[inline(always)]
pub(crate) fn prefetch(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch never faults.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Returns a mask whose first `len` bytes are `0xff` and whose other bytes are zero. `len` must be
/// at most 32.
#[inline(always)]
pub(crate) fn first_bytes<S: Simd>(simd: S, len: usize) -> u8x32<S> {
    load32(simd, ones_then_zeros(len))
}

/// Returns a slice of `len` bytes of `0xff`, followed by 64 zero bytes. `len` must be at most 64.
#[inline(always)]
pub(crate) fn ones_then_zeros(len: usize) -> &'static [u8] {
    static RAMP: [[u8; 64]; 2] = [[0xff; 64], [0; 64]];
    &RAMP.as_flattened()[64 - len..]
}

/// Loads the first 16 bytes of `bytes`.
#[inline(always)]
pub(crate) fn load16<S: Simd>(simd: S, bytes: &[u8]) -> u8x16<S> {
    u8x16::from_slice(simd, &bytes[..16])
}

/// Returns the positions of the set bits of `mask`, lowest first.
#[inline(always)]
pub(crate) fn bits(mask: impl Into<u32>) -> impl Iterator<Item = usize> + Clone {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        position
    })
}
