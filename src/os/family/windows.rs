//! A family is a job object, which no process can leave.

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject};
use std::io;
use std::os::windows::io::AsRawHandle;
use windows_sys::Win32::Foundation::{HANDLE, WAIT_TIMEOUT};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, WaitForSingleObject};

fn handle(head: &dyn ChildWrapper) -> HANDLE {
    head.try_inner_child().expect("the wrappers end in a child").as_raw_handle()
}

pub(super) fn has_ended(head: &dyn ChildWrapper) -> bool {
    // SAFETY: the handle is open while `head` lives.
    unsafe { WaitForSingleObject(handle(head), 0) != WAIT_TIMEOUT }
}

pub(super) struct Watch;

impl Watch {
    pub fn prepare(command: &mut CommandWrap) -> io::Result<Self> {
        // Otherwise Ctrl-C would reach the command too, and look like its crash.
        command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(JobObject);
        Ok(Self)
    }

    pub fn peak_memory(&self, head: &dyn ChildWrapper) -> u64 {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        // SAFETY: the handle is open while `head` lives, and `counters` has the size that is named.
        unsafe {
            K32GetProcessMemoryInfo(handle(head), &mut counters, size_of_val(&counters) as u32)
        };
        counters.PeakWorkingSetSize as u64
    }
}
