//! The time, the memory and the stack of processes on Unix.
//!
//! Both kinds of child use these calls: a command in `family`, and a copy of this process in `fork`.
//! They are all safe in a signal handler, and between `fork` and `exec`.

use libc::c_int;
use std::mem::zeroed;
use std::time::Duration;

/// What a process, or a set of processes, has used.
pub(super) struct Resources {
    pub cpu_time: Duration,
    /// The most memory that was resident at one time.
    pub peak_bytes: u64,
}

/// Returns what all threads of this process have used so far.
pub(super) fn own_usage() -> Resources {
    usage_of(libc::RUSAGE_SELF)
}

/// Returns the CPU time of the children that this process has waited for. That includes the children
/// that those have waited for.
#[cfg(feature = "cli")]
pub(super) fn reaped_cpu_time() -> Duration {
    usage_of(libc::RUSAGE_CHILDREN).cpu_time
}

fn usage_of(processes: c_int) -> Resources {
    // SAFETY: zeros are a valid `rusage`, and the call writes nothing else.
    let usage = unsafe {
        let mut usage: libc::rusage = zeroed();
        libc::getrusage(processes, &mut usage);
        usage
    };
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let bytes_per_unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Resources {
        cpu_time: duration(usage.ru_utime) + duration(usage.ru_stime),
        peak_bytes: usage.ru_maxrss as u64 * bytes_per_unit,
    }
}

/// Sets the limit on this process's stack to `bytes`, or to the hard limit if that is lower.
#[cfg(feature = "cli")]
pub(super) fn limit_stack(bytes: u64) {
    change_stack_limit(|_| bytes);
}

/// Raises the limit on this process's stack to `bytes`, as far as the hard limit allows.
pub(super) fn allow_more_stack(bytes: u64) {
    change_stack_limit(|current| current.max(bytes));
}

fn change_stack_limit(new_limit: impl FnOnce(u64) -> u64) {
    // SAFETY: zeros are a valid `rlimit`, and each call uses it only while it runs.
    unsafe {
        let mut limit: libc::rlimit = zeroed();
        if libc::getrlimit(libc::RLIMIT_STACK, &mut limit) == 0 {
            let wanted = libc::rlim_t::try_from(new_limit(limit.rlim_cur as _));
            limit.rlim_cur = wanted.unwrap_or(libc::rlim_t::MAX).min(limit.rlim_max);
            libc::setrlimit(libc::RLIMIT_STACK, &limit);
        }
    }
}

/// With these flags, `waitid` neither waits nor reaps. The child stays a zombie, so its id cannot go
/// to another process before its group is killed.
pub(super) const ONLY_LOOK: c_int = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;

/// Whether the child with this `id` has ended. That includes a child that other code has reaped.
pub(super) fn has_child_ended(id: u32) -> bool {
    // SAFETY: zeros are a valid `siginfo_t`, and the call writes nothing else.
    unsafe {
        let mut info: libc::siginfo_t = zeroed();
        libc::waitid(libc::P_PID, id as _, &mut info, ONLY_LOOK) != 0 || info.si_signo != 0
    }
}
