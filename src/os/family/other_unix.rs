//! Measures a command's family on macOS, and on other Unix systems that are not Linux.
//!
//! These systems give the CPU time only of processes that have ended and been waited for.

use super::unix::make_group;
use crate::os::resources::reaped_cpu_time;
use process_wrap::std::{ChildWrapper, CommandWrap};
use std::io;
use std::time::Duration;

pub(super) struct Monitor {
    cpu_time_before: Duration,
}

impl Monitor {
    pub fn prepare(command: &mut CommandWrap) -> io::Result<Self> {
        make_group(command);
        Ok(Self { cpu_time_before: reaped_cpu_time() })
    }

    pub fn cpu_time(&self, _head: &dyn ChildWrapper) -> Duration {
        reaped_cpu_time().saturating_sub(self.cpu_time_before)
    }

    #[cfg(target_os = "macos")]
    pub fn peak_memory(&self, head: &dyn ChildWrapper) -> u64 {
        // SAFETY: zeros are a valid value, and `RUSAGE_INFO_V4` asks for exactly this struct.
        unsafe {
            let mut usage: libc::rusage_info_v4 = std::mem::zeroed();
            libc::proc_pid_rusage(head.id() as _, libc::RUSAGE_INFO_V4, (&raw mut usage).cast());
            usage.ri_lifetime_max_phys_footprint
        }
    }

    /// Returns 0, because memory is not measured on this system.
    #[cfg(not(target_os = "macos"))]
    pub fn peak_memory(&self, _head: &dyn ChildWrapper) -> u64 {
        0
    }
}
