//! Linux can also follow the processes that leave the group, and measure each.

use super::unix::{ONLY_LOOK, make_group, reaped_cpu_time};
use libc::pid_t;
use process_wrap::std::{ChildWrapper, CommandWrap, PropagateThreadDeath};
use std::fs;
use std::io;
use std::mem::zeroed;
use std::time::Duration;

/// Dropping it kills every child that this process has gained since it was made.
pub(super) struct Watch {
    /// A shell may leave children to the program that replaces it.
    strangers: Vec<pid_t>,
    cpu_time_before: Duration,
    /// What a child holds while it is still a copy of this process.
    inherited_kibibytes: u64,
}

fn this_process() -> pid_t {
    std::process::id() as pid_t
}

fn children_of(process: pid_t) -> Vec<pid_t> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    lists.collect::<String>().split_whitespace().filter_map(|id| id.parse().ok()).collect()
}

fn kibibytes(process: pid_t, figure: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split_once(figure)?.1.split_whitespace().next()?.parse().ok()
}

/// The clock ticks that a process has run for, with the children that it has waited for.
fn cpu_ticks(process: pid_t) -> Option<u64> {
    let stat = fs::read(format!("/proc/{process}/stat")).ok()?;
    // The name, in brackets, may hold anything. Fields 14 to 17 are the times.
    let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
    after_name.split_whitespace().skip(11).take(4).map(|ticks| ticks.parse::<u64>().ok()).sum()
}

impl Watch {
    pub fn prepare(command: &mut CommandWrap) -> io::Result<Self> {
        make_group(command);
        command.wrap(PropagateThreadDeath::new(libc::SIGKILL)?);
        // Orphans then become our children, wherever they have gone.
        // SAFETY: this request takes no pointer.
        unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) };
        Ok(Self {
            strangers: children_of(this_process()),
            cpu_time_before: reaped_cpu_time(),
            inherited_kibibytes: kibibytes(this_process(), "RssAnon:").unwrap_or(0),
        })
    }

    fn children(&self) -> Vec<pid_t> {
        let mut children = children_of(this_process());
        children.retain(|child| !self.strangers.contains(child));
        children
    }

    /// Each parent comes before its children, so one that is reaped meanwhile is not counted twice.
    fn descendants(&self) -> impl Iterator<Item = pid_t> {
        let mut unseen = self.children();
        std::iter::from_fn(move || {
            unseen.pop().inspect(|&process| unseen.extend(children_of(process)))
        })
    }

    pub fn cpu_time(&self, _head: &dyn ChildWrapper) -> Duration {
        // SAFETY: the call takes no pointer.
        let ticks_a_second = unsafe { libc::sysconf(libc::_SC_CLK_TCK) } as u32;
        let unreaped = Duration::from_secs(self.descendants().filter_map(cpu_ticks).sum());
        reaped_cpu_time().saturating_sub(self.cpu_time_before) + unreaped / ticks_a_second
    }

    pub fn peak_memory(&self, head: &dyn ChildWrapper) -> u64 {
        let processes = std::iter::once(head.id() as pid_t).chain(self.descendants());
        let peak = processes.filter_map(|process| kibibytes(process, "VmHWM:")).max();
        // SAFETY: zeros are valid for both structs, which are all that the call writes. Only the
        // bare system call has the last argument.
        let at_end = unsafe {
            let (mut info, mut usage): (libc::siginfo_t, libc::rusage) = zeroed();
            libc::syscall(
                libc::SYS_waitid,
                libc::P_PID,
                head.id(),
                &mut info,
                ONLY_LOOK,
                &mut usage,
            );
            usage.ru_maxrss as u64
        };
        // That figure also covers the time before `exec`, when the child was a copy of us.
        let is_its_own = at_end > self.inherited_kibibytes + self.inherited_kibibytes / 8;
        1024 * peak.max(is_its_own.then_some(at_end)).unwrap_or(0)
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        // SAFETY: neither call takes a pointer but a null one. A child's id is ours until it is reaped.
        let kill = |child| unsafe {
            libc::kill(child, libc::SIGKILL) == 0
                && libc::waitpid(child, std::ptr::null_mut(), 0) > 0
        };
        // Each death hands us the next generation.
        while self.children().into_iter().filter(|&child| kill(child)).count() > 0 {}
    }
}
