//! The code that runs inside a forked child.
//!
//! The child watches its own limits. A timer interrupts it every few milliseconds of CPU time, and
//! the handler compares the CPU time and the peak memory with the limits of the current call. Memory
//! cannot be filled without using CPU time, so one timer serves both limits. A call that only waits
//! uses no CPU time, so the parent also times each call by the clock.
//!
//! The statics of this file are written only in a child, which has its own copy of them.

use super::record::{Ending, Record};
use crate::Error;
use crate::os::all_streams::{discard_all, flush_all};
use crate::os::resources::{allow_more_stack, own_usage};
use crate::simd::align_stack_frame;
use libc::{c_int, pid_t};
use std::io::{PipeWriter, Write};
use std::mem::zeroed;
use std::os::fd::AsRawFd;
use std::os::unix::process::ExitStatusExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitStatus;
use std::ptr::{from_ref, null_mut};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicPtr, AtomicU64};
use std::time::Duration;

const CRASH_SIGNALS: [c_int; 7] = [
    libc::SIGSEGV,
    libc::SIGBUS,
    libc::SIGILL,
    libc::SIGFPE,
    libc::SIGABRT,
    libc::SIGTRAP,
    libc::SIGSYS,
];

/// No system has more signals than this. Asking about one that does not exist does no harm.
const LAST_SIGNAL: c_int = 128;

/// The CPU time between two checks of the limits.
const CHECK_INTERVAL: libc::timeval = libc::timeval { tv_sec: 0, tv_usec: 4000 };

/// The stack on which signal handlers run, so that they still work after the function under test has
/// overflowed its own stack. AddressSanitizer ends a program whose signal stack is not aligned.
#[repr(align(64))]
struct HandlerStack([u8; HANDLER_STACK_SIZE]);

static mut HANDLER_STACK: HandlerStack = HandlerStack([0; _]);
const HANDLER_STACK_SIZE: usize = 128 << 10;

static RECORD: AtomicPtr<Record> = AtomicPtr::new(null_mut());
static CHILD_ID: AtomicI32 = AtomicI32::new(0);
static PARENT_ID: AtomicI32 = AtomicI32::new(0);

/// The current call may run until the child has used this many microseconds of CPU time in all.
static CPU_TIME_DEADLINE: AtomicU64 = AtomicU64::new(u64::MAX);
/// The current call may raise the child's peak memory to this many bytes.
static MOST_PEAK_BYTES: AtomicU64 = AtomicU64::new(u64::MAX);

/// What the work of a child can do: make calls under limits, and send a message to the parent.
pub(crate) struct Inside<'a> {
    record: &'a Record,
    message: &'a PipeWriter,
    /// The memory that the child had from its parent, which does not count against a limit.
    inherited_bytes: u64,
}

impl Inside<'_> {
    /// Runs `call`, and ends the child if the call takes more than `cpu_time`, if the child has gained
    /// more memory than `bytes`, or if an exception leaves the call. The parent can read the `label`.
    pub fn call_within_limits<T>(
        &self,
        label: u64,
        cpu_time: Duration,
        bytes: u64,
        call: impl FnOnce() -> T,
    ) -> T {
        /// Is dropped only while the stack unwinds.
        struct ExceptionTrap;

        impl Drop for ExceptionTrap {
            fn drop(&mut self) {
                if !std::thread::panicking() {
                    end_child(Ending::Threw);
                }
            }
        }

        let before = own_usage();
        let deadline = before.cpu_time.saturating_add(cpu_time).as_micros();
        CPU_TIME_DEADLINE.store(deadline.try_into().unwrap_or(u64::MAX), Relaxed);
        MOST_PEAK_BYTES.store(before.peak_bytes.saturating_add(bytes), Relaxed);
        self.record.begin_call(label);
        let trap = ExceptionTrap;
        let result = call();
        std::mem::forget(trap);
        check_limits();
        flush_all();
        if own_usage().peak_bytes > self.inherited_bytes.saturating_add(bytes) {
            end_child(Ending::MemoryAddedUp);
        }
        self.record.end_call();
        CPU_TIME_DEADLINE.store(u64::MAX, Relaxed);
        MOST_PEAK_BYTES.store(u64::MAX, Relaxed);
        result
    }

    /// Adds `bytes` to the message for the parent. If a call has closed the pipe, the child ends.
    pub fn send(&self, bytes: &[u8]) {
        if { self.message }.write_all(bytes).is_err() {
            end_child(Ending::Unknown);
        }
    }
}

/// What a child needs to know at its start.
pub(super) struct Start<'a> {
    pub parent_id: pid_t,
    pub record: &'a Record,
    pub message: &'a PipeWriter,
    /// If this is set, standard error goes here and standard output is thrown away.
    pub errors: Option<&'a PipeWriter>,
    pub stack_bytes: u64,
}

/// Sets the child up, runs `work`, and ends the child. It never returns to the caller's code.
///
/// # Safety
/// This process is a child that has just been forked.
pub(super) unsafe fn run(start: Start, work: &mut dyn FnMut(&Inside)) -> ! {
    RECORD.store(from_ref(start.record).cast_mut(), Relaxed);
    CHILD_ID.store(std::process::id() as pid_t, Relaxed);
    PARENT_ID.store(start.parent_id, Relaxed);
    // SAFETY: a new child has one thread, so nothing else uses its signals or its descriptors. No
    // call here takes a pointer, except to a function that lives as long as the process.
    unsafe {
        libc::setpgid(0, 0);
        #[cfg(target_os = "linux")]
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
        end_if_orphaned();
        replace_signal_handlers();
        if let Some(errors) = start.errors {
            redirect_output(errors);
        }
    }
    discard_all();
    allow_more_stack(start.stack_bytes);
    start_timer();
    let inherited_bytes = own_usage().peak_bytes;
    let inside = Inside { record: start.record, message: start.message, inherited_bytes };
    match catch_unwind(AssertUnwindSafe(|| work(&inside))) {
        Ok(()) => end_child(Ending::Finished),
        Err(_) => std::process::abort(),
    }
}

/// Removes the handlers that the child has from its parent, and catches crashes and the timer. A test
/// framework's handler would otherwise go on to run the remaining tests in the child.
///
/// # Safety
/// The process has only one thread.
unsafe fn replace_signal_handlers() {
    // SAFETY: zeros are valid for all three structs, and each call uses its struct only while it
    // runs. Nothing but signal handlers uses `HANDLER_STACK`.
    unsafe {
        let mut stack: libc::stack_t = zeroed();
        stack.ss_sp = (&raw mut HANDLER_STACK.0).cast();
        stack.ss_size = HANDLER_STACK_SIZE;
        libc::sigaltstack(&stack, null_mut());

        let mut action: libc::sigaction = zeroed();
        for signal in 1..=LAST_SIGNAL {
            let exists = libc::sigaction(signal, null_mut(), &mut action) == 0;
            if exists && ![libc::SIG_IGN, libc::SIG_DFL].contains(&action.sa_sigaction) {
                libc::signal(signal, libc::SIG_DFL);
            }
        }
        action.sa_flags = libc::SA_ONSTACK | libc::SA_RESTART;
        action.sa_sigaction = on_signal as extern "C" fn(c_int) as usize;
        libc::sigfillset(&mut action.sa_mask);
        let mut caught: libc::sigset_t = zeroed();
        libc::sigemptyset(&mut caught);
        for signal in CRASH_SIGNALS.into_iter().chain([libc::SIGPROF]) {
            libc::sigaction(signal, &action, null_mut());
            libc::sigaddset(&mut caught, signal);
        }
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &caught, null_mut());
    }
}

/// # Safety
/// No other code holds standard output or standard error as a descriptor of its own.
unsafe fn redirect_output(errors: &PipeWriter) {
    // SAFETY: the path is a C string. If it cannot be opened, `dup2` fails and changes nothing.
    unsafe {
        libc::dup2(errors.as_raw_fd(), libc::STDERR_FILENO);
        libc::dup2(libc::open(c"/dev/null".as_ptr(), libc::O_WRONLY), libc::STDOUT_FILENO);
    }
}

fn start_timer() {
    let timer = libc::itimerval { it_interval: CHECK_INTERVAL, it_value: CHECK_INTERVAL };
    // SAFETY: the call reads `timer` only while it runs.
    unsafe { libc::setitimer(libc::ITIMER_PROF, &timer, null_mut()) };
}

/// Whether this process is the child itself. A process that a call has forked has the same handlers.
fn is_the_child() -> bool {
    std::process::id() as pid_t == CHILD_ID.load(Relaxed)
}

extern "C" fn on_signal(signal: c_int) {
    // The emulator qemu 7 starts x86-64 signal handlers with a misaligned stack pointer. This handler
    // would then crash, and a right function would get the verdict `crashed`.
    align_stack_frame();
    if !is_the_child() {
        // SAFETY: both calls take no pointer, and are safe in a signal handler.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    } else if signal == libc::SIGPROF {
        end_if_orphaned();
        check_limits();
    } else {
        end_child(Ending::Died(ExitStatus::from_raw(signal)));
    }
}

/// Makes a call of `exit` end a child at once. Call this in the parent, before each series of children.
///
/// The `atexit` handler that was registered last runs first, so the caller's own handlers never run in a
/// child. A child cannot register the handler itself, because another thread may have held the lock of
/// `atexit` at the moment of the `fork`. In the parent, the handler does nothing.
pub(crate) fn trap_exit_in_children() -> Result<(), Error> {
    // SAFETY: the C library runs the handler before this library is unloaded, and then forgets it.
    if unsafe { libc::atexit(on_exit) } == 0 { Ok(()) } else { Err(Error::NoMemory) }
}

extern "C" fn on_exit() {
    if is_the_child() {
        flush_all();
        end_child(Ending::CalledExit);
    }
}

fn check_limits() {
    let usage = own_usage();
    if usage.peak_bytes > MOST_PEAK_BYTES.load(Relaxed) {
        end_child(Ending::OutOfMemory);
    }
    if usage.cpu_time.as_micros() > CPU_TIME_DEADLINE.load(Relaxed).into() {
        end_child(Ending::OutOfTime);
    }
}

/// Ends the child if its parent has died. Only Linux can be asked to do that by itself.
fn end_if_orphaned() {
    if std::os::unix::process::parent_id() as pid_t != PARENT_ID.load(Relaxed) {
        end_child(Ending::Unknown);
    }
}

/// Notes the `ending` for the parent, and ends the child without running any of the caller's code.
/// This is safe to call in a signal handler.
fn end_child(ending: Ending) -> ! {
    // SAFETY: `run` has stored the record's address, and the child never unmaps it.
    unsafe {
        (*RECORD.load(Relaxed)).note(ending);
        libc::_exit(i32::from(ending != Ending::Finished))
    }
}
