//! Helpers for the property tests, which compare the solvers with the simple implementations in
//! `tests/reference/` on random inputs.

#[path = "../tests/reference/mod.rs"]
pub(crate) mod reference;

use crate::random::Random;
use crate::simd::on_every_backend;
use proptest::prelude::any;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Returns a strategy that picks a number of columns, at least `least`. It mostly picks small
/// widths, because most of the widths at which a solver switches to other vector code are small.
pub(crate) fn widths(least: usize) -> impl Strategy<Value = usize> {
    proptest::prop_oneof![
        3 => least..20_usize,
        4 => least..140_usize,
        2 => least..600_usize,
        1 => 1000..1200_usize,
    ]
}

/// Checks `property` on `cases` generated values, once on each back end (set of vector
/// instructions) that this CPU has. Every run uses the same values.
///
/// After a failure, proptest shrinks only what `values` generated. The property makes the rest of
/// its input, such as the cells, from the `Random` that it is given.
pub(crate) fn for_all<S: Strategy>(cases: u32, values: S, property: impl Fn(S::Value, &mut Random))
where
    S::Value: Clone,
{
    // A run under an emulator only has to execute each kind of instruction. The first cases already
    // do that, so an eighth of the cases is enough.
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
