//! Helper threads that end before the call that started them.

#[cfg(unix)]
mod posix;
#[cfg(unix)]
use posix::run;

/// Twice what a call needs, and far less than the default, which counts against memory limits.
const HELPER_STACK: usize = 256 << 10;

/// Runs `work` on the calling thread and on up to `helpers` more, and waits for them all. A helper
/// that cannot be started is done without.
pub(crate) fn with_helpers(helpers: usize, work: &(dyn Fn() + Sync)) {
    #[cfg(test)]
    let work = &crate::simd::on_this_backend(work);
    run(helpers, work);
}

#[cfg(not(unix))]
fn run(helpers: usize, work: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        let start =
            |_| std::thread::Builder::new().stack_size(HELPER_STACK).spawn_scoped(scope, work);
        (0..helpers).map_while(|helper| start(helper).ok()).for_each(drop);
        work();
    });
}

#[test]
fn helpers_use_the_back_end_under_test() {
    use crate::simd::{Backend, on_every_backend};
    on_every_backend(|| {
        let current = || std::mem::discriminant(&Backend::current());
        let seen = std::sync::Mutex::new(Vec::new());
        with_helpers(2, &|| seen.lock().unwrap().push(current()));
        assert_eq!(seen.into_inner().unwrap(), [current(); 3]);
    });
}
