//! On Unix, a session of its own marks a program's descendants.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdout, Command};
use std::sync::Mutex;

use rustix::process::{Pid, Signal};

use super::State;

pub struct Descendants(Pid);

pub fn spawn(mut command: Command) -> io::Result<(Child, Descendants)> {
    // macOS cannot make a pipe and mark it close-on-exec in one step. A program that another thread
    // started in between would hold it open for ever.
    static STARTING: Mutex<()> = Mutex::new(());
    let _alone = cfg!(target_vendor = "apple").then(|| STARTING.lock());
    // SAFETY: it makes only system calls, without locks or allocation, as is needed between fork
    // and exec.
    let child = unsafe { command.pre_exec(start_own_session) }.spawn()?;
    let leader = Pid::from_child(&child);
    Ok((child, Descendants(leader)))
}

/// Runs in the child. A program that lacks either protection can still play, so errors are ignored.
fn start_own_session() -> io::Result<()> {
    let _ = rustix::process::setsid();
    // This ends the program even if guesslab gets SIGKILL.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_parent_process_death_signal(Some(Signal::KILL));
    Ok(())
}

impl Descendants {
    /// The program must not have been waited for, so that its id is still its own.
    pub fn kill(&self) {
        let _ = rustix::process::kill_process_group(self.0, Signal::KILL);
        // Some wrappers, such as `timeout`, start a new group but stay in the session.
        let Ok(entries) = std::fs::read_dir("/proc") else {
            return;
        };
        for entry in entries.flatten() {
            if let Some(process) = process_id(&entry)
                && is_in_session(process, self.0)
            {
                let _ = rustix::process::kill_process(process, Signal::KILL);
            }
        }
    }
}

/// `None` for the entries of /proc that are no processes.
fn process_id(entry: &std::fs::DirEntry) -> Option<Pid> {
    let number = entry.file_name().to_str()?.parse().ok()?;
    Pid::from_raw(number)
}

/// rustix's `getsid` is unsound here: a kernel thread's session is 0, which it puts into a non-zero
/// type.
fn is_in_session(process: Pid, leader: Pid) -> bool {
    // SAFETY: the call takes and gives plain integers.
    let session = unsafe { libc::getsid(process.as_raw_pid()) };
    session == leader.as_raw_pid()
}

/// `child` is not waited for, so its id stays its own.
pub fn state(child: &mut Child) -> State {
    use rustix::process::{WaitId, WaitIdOptions, waitid};

    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    match waitid(WaitId::Pid(Pid::from_child(child)), options) {
        Ok(Some(end)) if end.exit_status() == Some(0) => State::Succeeded,
        Ok(Some(_)) => State::Failed,
        Ok(None) | Err(_) => State::Running,
    }
}

/// Waits a moment for something to read, or for the pipe to close.
pub fn becomes_readable(pipe: &ChildStdout) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    const MOMENT: Timespec = Timespec {
        tv_sec: 0,
        tv_nsec: 100_000_000,
    };
    let mut watched = [PollFd::new(pipe, PollFlags::IN)];
    poll(&mut watched, Some(&MOMENT)).is_ok_and(|ready| ready > 0)
}
