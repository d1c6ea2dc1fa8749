//! Measures and kills a command's family on Linux.
//!
//! Linux lets this process adopt every orphan among its descendants. So even a process that leaves
//! the command's group is still found through [`procfs`](super::procfs), measured and killed.

use super::procfs::{ProcessTree, cpu_ticks, kibibytes};
use super::unix::make_group;
use crate::os::resources::{ONLY_LOOK, reaped_cpu_time};
use libc::pid_t;
use process_wrap::std::{ChildWrapper, CommandWrap, PropagateThreadDeath};
use std::io;
use std::mem::zeroed;
use std::time::Duration;

/// Dropping a monitor kills every child that this process has gained since the monitor was made.
pub(super) struct Monitor {
    /// The children that this process had before the command started. A shell that replaces itself
    /// with this program can leave some.
    unrelated_children: Vec<pid_t>,
    cpu_time_before: Duration,
    /// The memory that a child holds between `fork` and `exec`, while it is a copy of this process.
    inherited_kibibytes: u64,
}

fn this_process() -> pid_t {
    std::process::id() as pid_t
}

impl Monitor {
    pub fn prepare(command: &mut CommandWrap) -> io::Result<Self> {
        make_group(command);
        command.wrap(PropagateThreadDeath::new(libc::SIGKILL)?);
        // SAFETY: this request takes no pointer.
        unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) };
        Ok(Self {
            unrelated_children: ProcessTree::now().children_of(this_process()),
            cpu_time_before: reaped_cpu_time(),
            inherited_kibibytes: kibibytes(this_process(), "RssAnon").unwrap_or(0),
        })
    }

    /// Returns the command's own process, and the orphans of its family.
    fn children(&self, tree: &ProcessTree) -> Vec<pid_t> {
        let mut children = tree.children_of(this_process());
        children.retain(|child| !self.unrelated_children.contains(child));
        children
    }

    /// Returns the whole family. A parent comes before its children, so the time of a child that is
    /// reaped meanwhile is not counted twice.
    fn descendants(&self) -> impl Iterator<Item = pid_t> {
        let tree = ProcessTree::now();
        let mut unseen = self.children(&tree);
        std::iter::from_fn(move || {
            unseen.pop().inspect(|&process| unseen.extend(tree.children_of(process)))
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
        let peak = processes.filter_map(|process| kibibytes(process, "VmHWM")).max();
        // Once the command has ended, only `waitid` still knows its peak.
        // SAFETY: zeros are valid for both structs, and the call writes nothing else. The C
        // library's `waitid` lacks the last argument, so this is the bare system call.
        let final_peak = unsafe {
            let mut info: libc::siginfo_t = zeroed();
            let mut usage: libc::rusage = zeroed();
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
        // That peak also covers the time before `exec`, so it counts only if it is clearly larger
        // than the memory that the command had from this process.
        let is_its_own = final_peak > self.inherited_kibibytes + self.inherited_kibibytes / 8;
        1024 * peak.max(is_its_own.then_some(final_peak)).unwrap_or(0)
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        // SAFETY: the only pointer is null. A child keeps its id until this process reaps it.
        let kill = |&child: &pid_t| unsafe {
            libc::kill(child, libc::SIGKILL) == 0
                && libc::waitpid(child, std::ptr::null_mut(), 0) > 0
        };
        // When a child dies, this process adopts its children, so the next round finds those.
        while self.children(&ProcessTree::now()).into_iter().filter(kill).count() > 0 {}
    }
}
