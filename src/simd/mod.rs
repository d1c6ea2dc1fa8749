//! CPU detection and vector operations.
//!
//! Each kernel is written once, generic over [`Vectors`], and entered through [`dispatch!`].
//! Everything that a kernel calls must be `#[inline(always)]`, or it is compiled without the
//! back end's instructions.

mod shuffles;

pub(crate) use fearless_simd::prelude::*;
pub(crate) use fearless_simd::{i16x16, u8x16, u8x32, u16x8, u16x16};
pub(crate) use shuffles::{Vectors, order};

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Sse2(fearless_simd::x86::Sse2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::aarch64::Neon),
    #[cfg(any(test, not(target_arch = "x86_64")))]
    Scalar(fearless_simd::Fallback),
}

/// Runs `$body` with `$simd` bound to the current back end, compiled for its instructions.
macro_rules! dispatch {
    ($simd:ident => $body:expr) => {{
        use $crate::simd::{Backend, Simd};
        match Backend::current() {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2($simd) => Simd::vectorize(
                $simd,
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "x86_64")]
            Backend::Sse2($simd) => $crate::simd::apart(
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "aarch64")]
            Backend::Neon($simd) => Simd::vectorize(
                $simd,
                #[inline(always)]
                || $body,
            ),
            #[cfg(any(test, not(target_arch = "x86_64")))]
            Backend::Scalar($simd) => $crate::simd::apart(
                #[inline(always)]
                || $body,
            ),
        }
    }};
}
pub(crate) use dispatch;

/// Keeps a fallback kernel's code and stack frame out of the caller.
#[inline(never)]
pub(crate) fn apart<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}

const UNDECIDED: u8 = 0;
const PORTABLE: u8 = 1;
const FASTEST: u8 = 2;

/// A plain atomic and not a `Once`: a `fork` during the first call must not leave a lock held.
static CHOICE: AtomicU8 = AtomicU8::new(UNDECIDED);

#[cold]
fn choose() -> u8 {
    let forced = std::env::var_os("GRIDSOLVE_BACKEND").is_some_and(|name| name == "portable");
    let choice = if !forced && cpu_has_fastest() { FASTEST } else { PORTABLE };
    CHOICE.store(choice, Relaxed);
    choice
}

/// On x86-64: all of x86-64-v3, which is what `fearless_simd` compiles its AVX2 code for.
fn cpu_has_fastest() -> bool {
    #[cfg(target_arch = "x86_64")]
    {
        macro_rules! has {
            ($($feature:tt)*) => { $(is_x86_feature_detected!($feature))&&* };
        }
        has!("avx2" "bmi1" "bmi2" "cmpxchg16b" "f16c" "fma" "fxsr" "lzcnt" "movbe" "popcnt" "xsave")
    }
    #[cfg(not(target_arch = "x86_64"))]
    cfg!(all(target_arch = "aarch64", target_feature = "neon"))
}

impl Backend {
    #[inline(always)]
    pub fn current() -> Self {
        #[cfg(test)]
        if let Some(backend) = UNDER_TEST.get() {
            return backend;
        }
        let choice = match CHOICE.load(Relaxed) {
            UNDECIDED => choose(),
            choice => choice,
        };
        match choice {
            // SAFETY: FASTEST is only chosen after `cpu_has_fastest` found every feature.
            #[cfg(target_arch = "x86_64")]
            FASTEST => Self::Avx2(unsafe { fearless_simd::x86::Avx2::assume_supported() }),
            // SAFETY: FASTEST is only chosen when the target has NEON.
            #[cfg(target_arch = "aarch64")]
            FASTEST => Self::Neon(unsafe { fearless_simd::aarch64::Neon::assume_supported() }),
            _ => Self::portable(),
        }
    }

    #[inline(always)]
    fn portable() -> Self {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: SSE2 is part of x86-64.
        return Self::Sse2(unsafe { fearless_simd::x86::Sse2::assume_supported() });
        #[cfg(not(target_arch = "x86_64"))]
        Self::Scalar(fearless_simd::Fallback::new())
    }

    pub fn name(self) -> &'static std::ffi::CStr {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => c"avx2",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => c"neon",
            _ => c"portable",
        }
    }
}

#[cfg(test)]
thread_local! {
    static UNDER_TEST: std::cell::Cell<Option<Backend>> = const { std::cell::Cell::new(None) };
}

/// Runs `test` once on every back end that this CPU has.
#[cfg(test)]
pub(crate) fn on_every_backend(mut test: impl FnMut()) {
    UNDER_TEST.set(None);
    let scalar = Backend::Scalar(fearless_simd::Fallback::new());
    for backend in [Backend::current(), Backend::portable(), scalar] {
        UNDER_TEST.set(Some(backend));
        test();
    }
    UNDER_TEST.set(None);
}

/// The first 32 bytes of `bytes`.
#[inline(always)]
pub(crate) fn load32<S: Simd>(simd: S, bytes: &[u8]) -> u8x32<S> {
    u8x32::from_slice(simd, &bytes[..32])
}

/// Asks for the cache line at `address`. This is no read, so any address will do.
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

/// At most 32 bytes, and zeros after them.
#[inline(always)]
pub(crate) fn load_short<S: Simd>(simd: S, bytes: &[u8]) -> u8x32<S> {
    let mut padded = [0; 32];
    padded[..bytes.len()].copy_from_slice(bytes);
    u8x32::load_array(simd, padded)
}

/// All ones in the first `len` bytes, for a `len` of at most 32.
#[inline(always)]
pub(crate) fn first_bytes<S: Simd>(simd: S, len: usize) -> u8x32<S> {
    static RAMP: [[u8; 32]; 2] = [[0xff; 32], [0; 32]];
    load32(simd, &RAMP.as_flattened()[32 - len..])
}

/// The first 16 bytes of `bytes`.
#[inline(always)]
pub(crate) fn load16<S: Simd>(simd: S, bytes: &[u8]) -> u8x16<S> {
    u8x16::from_slice(simd, &bytes[..16])
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn bits(mask: impl Into<u32>) -> impl Iterator<Item = usize> + Clone {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        position
    })
}
