//! A family is a process group.

#[cfg(target_os = "linux")]
pub(super) use super::linux::Watch;
use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};
use std::ffi::c_int;
#[cfg(not(target_os = "linux"))]
use std::io;
use std::mem::zeroed;

pub(super) fn make_group(command: &mut CommandWrap) {
    // Shrinking crashes a solution many times, and each could leave a core file.
    // SAFETY: the limit is read during the call only.
    unsafe { libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 }) };
    command.wrap(ProcessGroup::leader());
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
pub(super) struct Watch;

#[cfg(not(target_os = "linux"))]
impl Watch {
    pub fn prepare(command: &mut CommandWrap) -> io::Result<Self> {
        make_group(command);
        Ok(Self)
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
