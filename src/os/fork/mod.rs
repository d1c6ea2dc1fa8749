//! A forked copy of this process, in which untrusted code can crash or hang without harm.
//!
//! This file is the parent's side. [`inside`] is the child's side, and [`record`] is the memory that
//! the two share. Nothing here changes the parent's signal handlers or waits for its other children,
//! because the parent is a user's program that has called the library.

mod inside;
mod record;

pub(crate) use inside::{Inside, trap_exit_in_children};
pub(crate) use record::Ending;

use super::Descriptor;
use super::all_streams::flush_all;
use super::resources::has_child_ended;
use crate::Error;
use crate::memory::TryGrow;
use libc::{c_int, pid_t};
use record::SharedRecord;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read};
use std::os::fd::AsRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

/// The longest that [`Child::wait`] waits, so that the caller can watch its clock and cancel flag.
const LONGEST_WAIT_MS: c_int = 4;

/// Where a child's standard output and standard error go.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Printing {
    /// The child prints to the same places as its parent.
    AsParent,
    /// Standard output is thrown away, and [`Child::receive`] collects standard error.
    Captured,
}

/// A running child. Dropping it kills the child, with the processes that the child has started.
pub(crate) struct Child {
    id: pid_t,
    /// Once the child is reaped, the system may give its id to another process.
    is_reaped: bool,
    printing: Printing,
    record: SharedRecord,
    /// The pipes for the child's message and for its standard error, each until it is closed.
    pipes: [Option<PipeReader>; 2],
}

impl Child {
    /// Forks a child that runs `work` and then ends. The stack of the main thread may grow to at
    /// least `stack_bytes` there.
    pub fn start(
        printing: Printing,
        stack_bytes: u64,
        work: &mut dyn FnMut(&Inside),
    ) -> io::Result<Self> {
        let record = SharedRecord::new()?;
        let (message_reader, message) = new_pipe()?;
        let (errors_reader, errors) =
            (printing == Printing::Captured).then(new_pipe).transpose()?.unzip();
        let start = inside::Start {
            parent_id: std::process::id() as pid_t,
            record: &record,
            message: &message,
            errors: errors.as_ref(),
            stack_bytes,
        };
        // The child gets a copy of every stdio buffer, and would print its contents a second time.
        flush_all();
        // SAFETY: the child never returns from `run`. It takes no lock but those of the allocator
        // and of stdio, which the C library keeps usable across a fork.
        unsafe {
            match libc::fork() {
                -1 => Err(io::Error::last_os_error()),
                0 => inside::run(start, work),
                id => {
                    // The child does this too. Whichever comes first, the group exists in time.
                    libc::setpgid(id, id);
                    let pipes = [Some(message_reader), errors_reader];
                    Ok(Self { id, is_reaped: false, printing, record, pipes })
                }
            }
        }
    }

    /// Waits until the child has written something or has ended, or for a few milliseconds.
    pub fn wait(&mut self) {
        let mut requests = self.pipes.each_ref().map(|pipe| libc::pollfd {
            fd: pipe.as_ref().map_or(-1, AsRawFd::as_raw_fd),
            events: libc::POLLIN,
            revents: 0,
        });
        // SAFETY: the call is told the array's true length. It skips a negative descriptor.
        unsafe { libc::poll(requests.as_mut_ptr(), requests.len() as _, LONGEST_WAIT_MS) };
        for (pipe, request) in self.pipes.iter_mut().zip(requests) {
            // A pipe that is ready and empty has been closed.
            pipe.take_if(|pipe| request.revents != 0 && bytes_waiting(pipe) == 0);
        }
    }

    /// Appends what has arrived of the child's message and of its standard error. It never waits.
    pub fn receive(&self, message: &mut Vec<u8>, errors: &mut Vec<u8>) -> Result<(), Error> {
        for (pipe, bytes) in self.pipes.iter().zip([message, errors]) {
            let Some(mut pipe) = pipe.as_ref() else { continue };
            let old_len = bytes.len();
            bytes.grow_to(old_len + bytes_waiting(pipe), 0)?;
            if pipe.read_exact(&mut bytes[old_len..]).is_err() {
                bytes.truncate(old_len);
            }
        }
        Ok(())
    }

    /// Returns a number that identifies the [`Inside::call_within_limits`] that the child is running, or 0
    /// if it is running none.
    pub fn current_call(&self) -> u64 {
        self.record.current_call()
    }

    /// Whether the child may be waiting to print, because a reader such as `less` has stopped reading.
    pub fn is_output_stalled(&self) -> bool {
        let mut requests = [libc::STDOUT_FILENO, libc::STDERR_FILENO].map(|fd| libc::pollfd {
            fd,
            events: libc::POLLOUT,
            revents: 0,
        });
        // SAFETY: the call is told the array's true length.
        self.printing == Printing::AsParent
            && unsafe { libc::poll(requests.as_mut_ptr(), requests.len() as _, 0) } < 2
    }

    /// Returns the label of the child's latest call, or 0 before its first.
    pub fn latest_label(&self) -> u64 {
        self.record.label()
    }

    /// Whether the child has ended, or has noted why it is about to end.
    pub fn has_ended(&self) -> bool {
        self.record.ending().is_some() || has_child_ended(self.id as u32)
    }

    /// Kills whatever still runs, and returns why the child has stopped.
    pub fn end(mut self) -> Ending {
        let status = self.kill_and_reap();
        self.record.ending().or(status.map(Ending::Died)).unwrap_or(Ending::Unknown)
    }

    /// Returns the child's exit status, unless other code has taken it.
    fn kill_and_reap(&mut self) -> Option<ExitStatus> {
        if std::mem::replace(&mut self.is_reaped, true) {
            return None;
        }
        let mut status = 0;
        // SAFETY: the only pointer is to `status`. The child's id is used for a signal only while
        // the child runs, and a group keeps its id while it has a member.
        unsafe {
            libc::kill(-self.id, libc::SIGKILL);
            // A call may have moved the child out of its group.
            if !has_child_ended(self.id as u32) {
                libc::kill(self.id, libc::SIGKILL);
            }
            while libc::waitpid(self.id, &mut status, 0) < 0 {
                if io::Error::last_os_error().kind() != ErrorKind::Interrupted {
                    return None;
                }
            }
        }
        Some(ExitStatus::from_raw(status))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill_and_reap();
    }
}

/// Makes a pipe whose ends are not among the descriptors 0 to 2. If the caller has closed a standard
/// stream, a new pipe would take its number, and what the child prints would go into the pipe.
fn new_pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    Ok((reader.try_clone()?, writer.try_clone()?))
}

fn bytes_waiting(pipe: &PipeReader) -> usize {
    Descriptor::of_file(pipe).bytes_waiting()
}
