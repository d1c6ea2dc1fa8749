//! A family is a process group.

#[cfg(target_os = "linux")]
pub(super) use super::linux::Watch;
use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};
use std::ffi::c_int;
#[cfg(not(target_os = "linux"))]
use std::io;
use std::mem::zeroed;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

pub(super) fn make_group(command: &mut CommandWrap) {
    // Shrinking crashes a solution many times, and each could leave a core file.
    // SAFETY: the limit is read during the call only.
    unsafe { libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 }) };
    command.wrap(ProcessGroup::leader());
}

/// As far as the hard limit allows.
pub(super) fn allow_stack(command: &mut Command, bytes: u64) {
    // SAFETY: both calls are safe between fork and exec, and use `limit` only while they run.
    unsafe {
        command.pre_exec(move || {
            let mut limit: libc::rlimit = zeroed();
            if libc::getrlimit(libc::RLIMIT_STACK, &mut limit) == 0 {
                limit.rlim_cur = libc::rlim_t::try_from(bytes).unwrap_or(!0).min(limit.rlim_max);
                libc::setrlimit(libc::RLIMIT_STACK, &limit);
            }
            Ok(())
        })
    };
}

/// The CPU time of every child that this process has waited for, with the children that they did.
pub(super) fn reaped_cpu_time() -> Duration {
    // SAFETY: zeros are a valid `rusage`, which is all that the call writes.
    let usage = unsafe {
        let mut usage: libc::rusage = zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    duration(usage.ru_utime) + duration(usage.ru_stime)
}

/// The process stays a zombie, so that its id cannot go to another before the group is killed.
pub(super) const ONLY_LOOK: c_int = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;

pub(super) fn has_ended(head: &dyn ChildWrapper) -> bool {
    // SAFETY: zeros are a valid `siginfo_t`, which is all that the call writes.
    unsafe {
        let mut info: libc::siginfo_t = zeroed();
        libc::waitid(libc::P_PID, head.id() as _, &mut info, ONLY_LOOK) != 0 || info.si_signo != 0
    }
}

#[cfg(not(target_os = "linux"))]
pub(super) struct Watch {
    cpu_time_before: Duration,
}

#[cfg(not(target_os = "linux"))]
impl Watch {
    pub fn prepare(command: &mut CommandWrap) -> io::Result<Self> {
        make_group(command);
        Ok(Self { cpu_time_before: reaped_cpu_time() })
    }

    pub fn cpu_time(&self, _head: &dyn ChildWrapper) -> Duration {
        reaped_cpu_time().saturating_sub(self.cpu_time_before)
    }

    #[cfg(target_os = "macos")]
    pub fn peak_memory(&self, head: &dyn ChildWrapper) -> u64 {
        // SAFETY: zeros are a valid value, and the flavour names this very struct.
        unsafe {
            let mut usage: libc::rusage_info_v4 = zeroed();
            libc::proc_pid_rusage(head.id() as _, libc::RUSAGE_INFO_V4, (&raw mut usage).cast());
            usage.ri_lifetime_max_phys_footprint
        }
    }

    #[cfg(not(target_os = "macos"))]
    pub fn peak_memory(&self, _head: &dyn ChildWrapper) -> u64 {
        0
    }
}
