//! What all Unix systems have in common: a command's family is a process group.

use crate::os::resources::{has_child_ended, limit_stack};
use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};
use std::os::unix::process::CommandExt;
use std::process::Command;

/// Makes the command the leader of a new process group, and prepares this process to be its parent.
pub(super) fn make_group(command: &mut CommandWrap) {
    // SAFETY: the limit is read only during its call, and the other call takes no pointer.
    unsafe {
        // Shrinking crashes a solution many times, and each crash could leave a core file.
        libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
        // If this process was started with SIGCHLD ignored, the system would throw exit statuses away.
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
    }
    command.wrap(ProcessGroup::leader());
}

/// Lets the command's stack grow to `bytes`, as far as the hard limit allows.
pub(super) fn allow_stack(command: &mut Command, bytes: u64) {
    let set_limit = move || {
        limit_stack(bytes);
        Ok(())
    };
    // SAFETY: `limit_stack` is safe between `fork` and `exec`.
    unsafe { command.pre_exec(set_limit) };
}

pub(super) fn has_ended(head: &dyn ChildWrapper) -> bool {
    has_child_ended(head.id())
}
