//! What the property tests share.

#[path = "../tests/reference/mod.rs"]
pub(crate) mod reference;

use crate::random::Random;
use crate::simd::on_every_backend;
use proptest::prelude::any;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Numbers of columns from `least` up. Most are small, where the kernels change their method most often.
pub(crate) fn widths(least: usize) -> impl Strategy<Value = usize> {
    proptest::prop_oneof![3 => least..20_usize, 4 => least..140_usize, 2 => least..600_usize, 1 => 1000..1200_usize]
}

/// Checks `property` on the same `cases` values at every run, on every back end. Proptest shrinks
/// the values; the bulk of an input comes from the `Random`.
pub(crate) fn for_all<S: Strategy>(cases: u32, values: S, property: impl Fn(S::Value, &mut Random))
where
    S::Value: Clone,
{
    // An emulator is there to meet the instructions, which the first cases do.
    let is_emulated = std::env::var("GRIDSOLVE_TEST_RUNNER").is_ok_and(|runner| !runner.is_empty());
    let config = Config {
        cases: if is_emulated { cases.div_ceil(8) } else { cases },
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Config::default()
    };
    let result =
        TestRunner::new(config).run(&(values, any::<u64>().no_shrink()), |(value, seed)| {
            on_every_backend(|| property(value.clone(), &mut Random::new(seed)));
            Ok(())
        });
    if let Err(failure) = result {
        panic!("{failure}");
    }
}
