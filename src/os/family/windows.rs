//! Measures a command's family on Windows. The family is a job object, which no process can leave.

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, JobObjectChild};
use std::any::Any;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle};
use std::process::Command;
use std::time::Duration;
use windows_sys::Win32::Foundation::{HANDLE, WAIT_TIMEOUT};
use windows_sys::Win32::System::JobObjects::{
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JobObjectBasicAccountingInformation,
    QueryInformationJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, WaitForSingleObject};

fn handle(head: &dyn ChildWrapper) -> HANDLE {
    head.try_inner_child().expect("the wrappers end in a child").as_raw_handle()
}

pub(super) fn has_ended(head: &dyn ChildWrapper) -> bool {
    // SAFETY: the handle is open while `head` lives.
    unsafe { WaitForSingleObject(handle(head), 0) != WAIT_TIMEOUT }
}

/// Does nothing, because on Windows the size of a program's stack is fixed when it is linked.
pub(super) fn allow_stack(_command: &mut Command, _bytes: u64) {}

pub(super) struct Monitor;

impl Monitor {
    pub fn prepare(command: &mut CommandWrap) -> io::Result<Self> {
        // Without a group of its own, the command would get Ctrl-C too, and would seem to crash.
        command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(JobObject);
        Ok(Self)
    }

    pub fn cpu_time(&self, head: &dyn ChildWrapper) -> Duration {
        let mut wrappers = std::iter::successors(Some(head), |wrapper| Some(wrapper.inner()));
        let in_job =
            wrappers.find_map(|wrapper| (wrapper as &dyn Any).downcast_ref::<JobObjectChild>());
        let job = in_job.expect("`prepare` asked for a job").job_handle().as_handle();
        let mut account = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: the handle is open while `head` lives, and `account` has the size that is named.
        unsafe {
            QueryInformationJobObject(
                job.as_raw_handle(),
                JobObjectBasicAccountingInformation,
                (&raw mut account).cast(),
                size_of_val(&account) as u32,
                std::ptr::null_mut(),
            )
        };
        Duration::from_nanos(100 * (account.TotalUserTime + account.TotalKernelTime) as u64)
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
