//! On Windows, a job object holds a program's descendants.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, ChildStdout, Command};
use std::ptr::null;

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use super::State;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// The standard library does not give away the thread that `ResumeThread` would need.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

pub struct Descendants(OwnedHandle);

pub fn spawn(mut command: Command) -> io::Result<(Child, Descendants)> {
    let job = new_job()?;
    // Suspended, it starts no child before it is in the job. In its own group, it gets no Ctrl-C.
    let mut child = command
        .creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP)
        .spawn()?;
    // SAFETY: both handles are open. A program that is not admitted to the job can still play.
    let status = unsafe {
        AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle());
        NtResumeProcess(child.as_raw_handle())
    };
    if status < 0 {
        let _ = child.kill();
        return Err(io::Error::other(format!(
            "Windows did not resume it ({status:#x})"
        )));
    }
    Ok((child, Descendants(job)))
}

/// Its processes end when its handle is closed, and so even if guesslab is killed.
fn new_job() -> io::Result<OwnedHandle> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    // SAFETY: the handle is new and checked, and the limits are given with their own size.
    unsafe {
        let job = CreateJobObjectW(null(), null());
        if job.is_null() {
            return Err(io::Error::last_os_error());
        }
        SetInformationJobObject(
            job,
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            size_of_val(&limits) as u32,
        );
        Ok(OwnedHandle::from_raw_handle(job))
    }
}

impl Descendants {
    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }
}

pub fn state(child: &mut Child) -> State {
    match child.try_wait() {
        Ok(Some(end)) if end.success() => State::Succeeded,
        Ok(Some(_)) => State::Failed,
        Ok(None) | Err(_) => State::Running,
    }
}

/// Windows cannot wait for such a pipe with a time limit. So the read blocks, until the watchdog ends the job.
pub fn becomes_readable(_: &ChildStdout) -> bool {
    true
}
