//! Chooses the back end: the set of vector instructions that `dispatch!` runs code with.
//!
//! The choice is made on first use and then kept. It is the best back end that the CPU supports,
//! unless the environment variable `GRIDSOLVE_BACKEND` asks for a lower one.

use std::ffi::CStr;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// A set of vector instructions. Each variant holds a `fearless_simd` token, which may be created
/// only on a CPU that has those instructions.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::x86::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Sse2(fearless_simd::x86::Sse2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::aarch64::Neon),
    #[cfg(any(all(test, feature = "scalar-tests"), not(target_arch = "x86_64")))]
    Scalar(fearless_simd::Fallback),
}

// A tier is a number that ranks a back end. A CPU that supports one tier supports all lower tiers.
const UNDECIDED: u8 = 0;
const PORTABLE: u8 = 1;
const AVX2_OR_NEON: u8 = 2;
#[cfg(target_arch = "x86_64")]
const AVX512: u8 = 3;

/// The chosen tier. This is a plain atomic instead of a `Once`, because a `fork` during the first
/// call must not leave a lock held in the child process.
static TIER: AtomicU8 = AtomicU8::new(UNDECIDED);

/// Chooses the tier, stores it in [`TIER`] and returns it. It calls `getenv` directly, because
/// `std::env::var` allocates and would abort the process if memory has run out.
#[cold]
fn choose_tier() -> u8 {
    // SAFETY: `getenv` returns null or a C string that stays valid until the environment is
    // changed, and the string is used only in this function. Code that changes the environment must
    // itself make sure that no other thread is reading it.
    let forced = unsafe {
        let value = libc::getenv(c"GRIDSOLVE_BACKEND".as_ptr());
        (!value.is_null()).then(|| CStr::from_ptr(value).to_bytes())
    };
    let tier = match forced {
        Some(b"portable") => PORTABLE,
        Some(b"avx2") => best_tier().min(AVX2_OR_NEON),
        _ => best_tier(),
    };
    TIER.store(tier, Relaxed);
    tier
}

/// Returns the highest tier that this CPU supports. The two lists name every feature that
/// `fearless_simd` enables for its back ends: x86-64-v3 for AVX2, and those of Ice Lake for
/// AVX-512.
#[cfg(target_arch = "x86_64")]
fn best_tier() -> u8 {
    macro_rules! has {
        ($($feature:tt)*) => { $(is_x86_feature_detected!($feature))&&* };
    }
    let v3 = has!(
        "avx2" "bmi1" "bmi2" "cmpxchg16b" "f16c" "fma" "fxsr" "lzcnt" "movbe" "popcnt" "xsave"
    );
    let ice_lake = has!(
        "avx512f" "avx512bitalg" "avx512bw" "avx512cd" "avx512dq" "avx512ifma" "avx512vbmi"
        "avx512vbmi2" "avx512vl" "avx512vnni" "avx512vpopcntdq" "adx" "aes" "gfni" "pclmulqdq"
        "rdrand" "rdseed" "sha" "vaes" "vpclmulqdq" "xsavec" "xsaveopt" "xsaves"
    );
    match (v3, ice_lake) {
        (true, true) => AVX512,
        (true, false) => AVX2_OR_NEON,
        (false, _) => PORTABLE,
    }
}

/// Returns true on AMD Zen 5, the only CPU on which 512-bit vectors were measured to be faster than
/// 256-bit ones. Zen 4 runs each 512-bit instruction as two halves.
#[cfg(target_arch = "x86_64")]
#[inline]
pub(super) fn is_zen_5() -> bool {
    use std::arch::x86_64::__cpuid;

    /// The cached result: 0 for not yet known, 1 for no and 2 for yes. It is cached because the
    /// `cpuid` instruction is slow in a virtual machine.
    static ANSWER: AtomicU8 = AtomicU8::new(0);

    if ANSWER.load(Relaxed) == 0 {
        let is_amd = __cpuid(0).ebx == u32::from_le_bytes(*b"Auth");
        let version = __cpuid(1).eax;
        let family = (version >> 8 & 0xf) + (version >> 20 & 0xff);
        ANSWER.store(1 + u8::from(is_amd && family == 0x1a), Relaxed);
    }
    ANSWER.load(Relaxed) == 2
}

/// Returns whether a test has forced 32-lane vectors on or off for this thread. Returns `None` if
/// the choice is left to the CPU, which is always the case outside tests.
#[inline(always)]
pub(super) fn wide_lanes_under_test() -> Option<bool> {
    #[cfg(test)]
    return WIDE_UNDER_TEST.get();
    #[cfg(not(test))]
    None
}

#[cfg(not(target_arch = "x86_64"))]
fn best_tier() -> u8 {
    if cfg!(all(target_arch = "aarch64", target_feature = "neon")) {
        AVX2_OR_NEON
    } else {
        PORTABLE
    }
}

impl Backend {
    /// Returns the back end to use, and chooses it if this is the first call.
    #[inline(always)]
    pub fn current() -> Self {
        #[cfg(test)]
        if let Some(backend) = UNDER_TEST.get() {
            return backend;
        }
        let tier = match TIER.load(Relaxed) {
            UNDECIDED => choose_tier(),
            tier => tier,
        };
        // SAFETY: `tier` comes from `choose_tier`, which never returns more than `best_tier()`.
        unsafe { Self::of_tier(tier) }
    }

    /// Returns the back end of `tier`.
    ///
    /// # Safety
    /// `tier` must not be higher than the result of [`best_tier`].
    #[inline(always)]
    unsafe fn of_tier(tier: u8) -> Self {
        match tier {
            // SAFETY: `best_tier` allows this tier only if the CPU has every feature that it needs.
            #[cfg(target_arch = "x86_64")]
            AVX512 => Self::Avx512(unsafe { fearless_simd::x86::Avx512::assume_supported() }),
            // SAFETY: `best_tier` allows this tier only if the CPU has every feature that it needs.
            #[cfg(target_arch = "x86_64")]
            AVX2_OR_NEON => Self::Avx2(unsafe { fearless_simd::x86::Avx2::assume_supported() }),
            // SAFETY: SSE2 is part of x86-64.
            #[cfg(target_arch = "x86_64")]
            _ => Self::Sse2(unsafe { fearless_simd::x86::Sse2::assume_supported() }),
            // SAFETY: `best_tier` allows this tier only if the compilation target has NEON.
            #[cfg(target_arch = "aarch64")]
            AVX2_OR_NEON => Self::Neon(unsafe { fearless_simd::aarch64::Neon::assume_supported() }),
            #[cfg(not(target_arch = "x86_64"))]
            _ => Self::Scalar(fearless_simd::Fallback::new()),
        }
    }

    pub fn name(self) -> &'static CStr {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => c"avx512",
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
    static WIDE_UNDER_TEST: std::cell::Cell<Option<bool>> = const { std::cell::Cell::new(None) };
}

/// Runs `work` twice on this thread, and returns both results. The first run uses vectors of 16
/// lanes. The second uses vectors of 32 lanes if the back end allows them.
#[cfg(test)]
pub(crate) fn at_both_widths<T>(mut work: impl FnMut() -> T) -> [T; 2] {
    let results = [false, true].map(|is_wide| {
        WIDE_UNDER_TEST.set(Some(is_wide));
        work()
    });
    WIDE_UNDER_TEST.set(None);
    results
}

/// Wraps `work` so that any thread that runs it uses the back end that a test has selected on the
/// calling thread.
#[cfg(test)]
pub(crate) fn on_this_backend(work: &(dyn Fn() + Sync)) -> impl Fn() + Sync {
    let backend = UNDER_TEST.get();
    move || {
        UNDER_TEST.set(backend);
        work();
    }
}

/// Runs `test` once on every back end that this CPU supports. With the feature `scalar-tests`, it
/// runs `test` only on the scalar back end, which is the one for CPUs without vectors.
#[cfg(test)]
pub(crate) fn on_every_backend(mut test: impl FnMut()) {
    #[cfg(not(feature = "scalar-tests"))]
    // SAFETY: no tier in the range is higher than `best_tier()`.
    let backends = (PORTABLE..=best_tier()).map(|tier| unsafe { Backend::of_tier(tier) });
    #[cfg(feature = "scalar-tests")]
    let backends = [Backend::Scalar(fearless_simd::Fallback::new())];
    for backend in backends {
        UNDER_TEST.set(Some(backend));
        test();
    }
    UNDER_TEST.set(None);
}

#[cfg(all(test, target_arch = "x86_64", not(feature = "scalar-tests")))]
#[test]
fn the_back_ends_are_those_that_fearless_simd_detects() {
    let level = fearless_simd::Level::new();
    let mut expected = vec![c"portable"];
    expected.extend(level.as_avx2().map(|_| c"avx2"));
    expected.extend(level.as_avx512().map(|_| c"avx512"));
    let mut names = Vec::new();
    on_every_backend(|| names.push(Backend::current().name()));
    assert_eq!(names, expected);
    if std::env::var_os("GRIDSOLVE_BACKEND").is_none() {
        assert_eq!(Backend::current().name(), expected[expected.len() - 1], "the best one runs");
    }
}
