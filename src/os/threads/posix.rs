//! Starts and joins one helper thread on Unix, through pthreads.

use super::{HELPER_STACK, Shared};
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr::{from_ref, null_mut};

pub(super) struct Thread(libc::pthread_t);

extern "C" fn do_work(shared: *mut c_void) -> *mut c_void {
    // SAFETY: `start` passes a `Shared` that outlives the thread.
    unsafe { &*shared.cast::<Shared>() }.do_work();
    null_mut()
}

/// Runs `work` with signals blocked. A thread that `work` starts inherits the block, so a signal that is
/// meant to interrupt the caller's read is never delivered to a helper.
fn with_signals_blocked<R>(work: impl FnOnce() -> R) -> R {
    let (mut blocked, mut before) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: each set is read only after the call that fills it, which cannot fail.
    unsafe {
        libc::sigfillset(blocked.as_mut_ptr());
        for fault in [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE] {
            libc::sigdelset(blocked.as_mut_ptr(), fault);
        }
        libc::pthread_sigmask(libc::SIG_BLOCK, blocked.as_ptr(), before.as_mut_ptr());
        let result = work();
        libc::pthread_sigmask(libc::SIG_SETMASK, before.as_ptr(), null_mut());
        result
    }
}

/// Some systems take only whole pages as the size of a stack.
const LARGEST_PAGE: usize = 64 << 10;

/// Returns how many bytes of a new thread's stack glibc uses for the program's thread-local data.
///
/// # Safety
/// The `attributes` are initialised.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
unsafe fn stack_overhead(attributes: *const libc::pthread_attr_t) -> usize {
    type LeastStack = unsafe extern "C" fn(*const libc::pthread_attr_t) -> usize;

    unsafe extern "C" fn add_module(
        module: *mut libc::dl_phdr_info,
        _: usize,
        sum: *mut c_void,
    ) -> i32 {
        // SAFETY: glibc describes a loaded module, and `sum` is the variable below.
        unsafe {
            let headers =
                std::slice::from_raw_parts((*module).dlpi_phdr, (*module).dlpi_phnum.into());
            for data in headers.iter().filter(|header| header.p_type == libc::PT_TLS) {
                *sum.cast::<usize>() += (data.p_memsz + data.p_align) as usize;
            }
        }
        0
    }

    // SAFETY: the symbol has had this type since glibc 2.15, and `sum` outlives the walk.
    unsafe {
        let symbol = libc::dlsym(libc::RTLD_DEFAULT, c"__pthread_get_minstack".as_ptr());
        if let Some(least_stack) = std::mem::transmute::<*mut c_void, Option<LeastStack>>(symbol) {
            return least_stack(attributes);
        }
        // A static program has no symbols to look up, so add up the thread-local data of all modules.
        // This is only the second choice, because it needs the dynamic loader's lock, which another
        // thread may have held at the moment of a `fork`.
        let mut sum = 0_usize;
        libc::dl_iterate_phdr(Some(add_module), (&raw mut sum).cast());
        sum
    }
}

/// Returns 0, because other C libraries keep thread-local data outside the stack.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
unsafe fn stack_overhead(_attributes: *const libc::pthread_attr_t) -> usize {
    0
}

impl Thread {
    /// # Safety
    /// `shared` lives until the thread is joined.
    pub unsafe fn start(shared: &Shared) -> Option<Self> {
        let (mut attributes, mut thread) = (MaybeUninit::uninit(), MaybeUninit::uninit());
        let (attributes, shared) = (attributes.as_mut_ptr(), from_ref(shared).cast_mut().cast());
        // SAFETY: each value is used only after the call that fills it has succeeded.
        unsafe {
            if libc::pthread_attr_init(attributes) != 0 {
                return None;
            }
            let size = (HELPER_STACK + stack_overhead(attributes)).next_multiple_of(LARGEST_PAGE);
            libc::pthread_attr_setstacksize(attributes, size);
            let status = with_signals_blocked(|| {
                libc::pthread_create(thread.as_mut_ptr(), attributes, do_work, shared)
            });
            libc::pthread_attr_destroy(attributes);
            (status == 0).then(|| Self(thread.assume_init()))
        }
    }

    pub fn join(self) {
        // SAFETY: the thread has been neither joined nor detached.
        unsafe { libc::pthread_join(self.0, null_mut()) };
    }
}
