//! What the machine has to spare for programs. A lack of files or memory is no program's fault.

use std::io;
use std::process::ExitStatus;
use std::sync::LazyLock;

/// Three pipes, and one more for the moment in which it is started.
const FILES_OF_A_PROCESS: u64 = 4;
const FILES_OF_OUR_OWN: u64 = 32;
/// The last words of a program that the system has refused a file, a thread or memory.
const SIGNS_OF_A_SHORTAGE: [&str; 6] = [
    "Too many open files",
    "Cannot allocate memory",
    "MemoryError",
    "std::bad_alloc",
    "can't start new thread",
    "failed to map segment",
];

/// How many programs can run at once. The first call raises our limit on open files.
pub fn most_processes() -> usize {
    static FILES: LazyLock<u64> = LazyLock::new(raise_the_limit_on_files);
    (FILES.saturating_sub(FILES_OF_OUR_OWN) / FILES_OF_A_PROCESS) as usize
}

#[cfg(unix)]
fn raise_the_limit_on_files() -> u64 {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    // macOS refuses more, even where its hard limit is infinite.
    const ENOUGH: u64 = 10_240;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let present = current.unwrap_or(ENOUGH);
    let wanted = maximum.unwrap_or(ENOUGH).min(ENOUGH).max(present);
    let current = Some(wanted);
    setrlimit(Resource::Nofile, Rlimit { current, maximum }).map_or(present, |()| wanted)
}

#[cfg(not(unix))]
fn raise_the_limit_on_files() -> u64 {
    u32::MAX.into()
}

/// For an error in starting a program or one of its threads.
pub fn is_a_shortage(error: &io::Error) -> bool {
    #[cfg(unix)]
    if matches!(error.raw_os_error(), Some(libc::EMFILE | libc::ENFILE)) {
        return true;
    }
    matches!(
        error.kind(),
        io::ErrorKind::OutOfMemory | io::ErrorKind::WouldBlock
    )
}

pub fn tells_of_a_shortage(last_words: &str) -> bool {
    SIGNS_OF_A_SHORTAGE
        .iter()
        .any(|sign| last_words.contains(sign))
}

/// How many processes Linux has killed for lack of memory. `None` on other systems.
pub fn kills_for_memory() -> Option<u64> {
    let counters = std::fs::read_to_string("/proc/vmstat").ok()?;
    let mut lines = counters.lines();
    lines.find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}

/// `kills_before` is [`kills_for_memory`] from when the program was started.
pub fn was_killed_for_memory(status: ExitStatus, kills_before: Option<u64>) -> bool {
    // A shell reports its child's SIGKILL as this code.
    const KILLED: i32 = 137;
    status.code().is_none_or(|code| code == KILLED) && kills_for_memory() > kills_before
}
