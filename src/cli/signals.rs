//! Ctrl-C and SIGTERM. Games never check for them: the runner saves what it has, and if a game is
//! too slow to end, the process exits without it.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, Once};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

use super::context::Error;
use super::progress::{self, Level, say};
use crate::support::sync::lock;

/// Time for the runner to notice and to save.
const GRACE: Duration = Duration::from_millis(600);
const BETWEEN_CHECKS: Duration = Duration::from_millis(20);
/// As in a shell, the exit code is this plus the signal's number.
const SIGNAL_EXIT_BASE: u8 = 128;

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static FAREWELL: Mutex<Option<String>> = Mutex::new(None);
static SCRATCH: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static WRITING: Mutex<()> = Mutex::new(());

/// From now on a signal sets the flag, and `farewell` tells the user how to go on.
pub fn watch(farewell: &str) -> Arc<AtomicBool> {
    *lock(&FAREWELL) = Some(farewell.into());
    start_watching();
    Arc::clone(&STOP)
}

/// Does what SIGTERM would.
pub fn terminate() {
    start_watching();
    SIGNAL.store(SIGTERM as usize, SeqCst);
    STOP.store(true, SeqCst);
}

fn start_watching() {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        install_handlers();
        thread::spawn(exit_after_a_signal);
    });
}

/// For a temporary folder, whose owner may get no chance to remove it after a signal.
pub fn remove_when_interrupted(folder: &Path) {
    lock(&SCRATCH).push(folder.into());
}

pub fn has_come() -> bool {
    STOP.load(SeqCst)
}

fn install_handlers() {
    stop_on(SIGINT);
    stop_on(SIGTERM);
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGXFSZ};

        // `nohup` asks to go on when the terminal is closed.
        if !is_ignored(SIGHUP) {
            stop_on(SIGHUP);
        }
        // A file size limit should be an error like a full disk, not a sudden death.
        let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
    }
}

fn stop_on(signal: i32) {
    // Without a handler the signal still ends the process, so an error here costs little.
    let _ = signal_hook::flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize);
    let _ = signal_hook::flag::register(signal, Arc::clone(&STOP));
}

/// Uses libc, since rustix has no stable `sigaction`.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: with no new action, `sigaction` only reads the current one into a plain struct.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current);
        current.sa_sigaction == libc::SIG_IGN
    }
}

fn exit_after_a_signal() {
    while !STOP.load(SeqCst) {
        thread::sleep(BETWEEN_CHECKS);
    }
    crate::programs::kill_all();
    thread::sleep(GRACE);
    let _not_while_writing = WRITING.lock();
    std::process::exit(conclude().unwrap_or(1).into());
}

/// Holds off the exit, so that a set of files is replaced as a whole. After a signal, `work` is not
/// begun.
pub fn undisturbed(work: impl FnOnce() -> Result<(), Error>) -> Result<(), Error> {
    let _writing = WRITING.lock();
    if STOP.load(SeqCst) {
        Err("interrupted".into())
    } else {
        work()
    }
}

/// If a signal came: says the farewell, once, and gives the exit code.
pub fn conclude() -> Option<u8> {
    let signal = u8::try_from(SIGNAL.load(SeqCst)).ok()?;
    if signal == 0 {
        return None;
    }
    progress::set_quiet(true);
    progress::end();
    // The lock is held to the end, so that the other thread cannot exit first.
    let mut farewell = lock(&FAREWELL);
    if let Some(farewell) = farewell.take() {
        say(Level::Interrupted, &farewell);
    }
    for folder in lock(&SCRATCH).drain(..) {
        let _ = std::fs::remove_dir_all(folder);
    }
    // A shell leaves its loop only if the command died of the signal, and not if it exited.
    if i32::from(signal) == SIGINT && is_at_a_terminal() {
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
    Some(SIGNAL_EXIT_BASE + signal)
}

/// Even with all its streams redirected, a terminal's foreground job gets the Ctrl-C that is typed
/// there.
#[cfg(unix)]
fn is_at_a_terminal() -> bool {
    use std::io::IsTerminal;

    std::io::stderr().is_terminal() || is_foreground_job()
}

/// A group whose leader is outside our PID namespace, as in some containers, has the number 0.
/// rustix's `tcgetpgrp` makes an error of that, and its `getpgrp` is unsound for it.
#[cfg(unix)]
fn is_foreground_job() -> bool {
    let Ok(terminal) = std::fs::File::open("/dev/tty") else {
        return false;
    };
    let foreground_group = match rustix::termios::tcgetpgrp(&terminal) {
        Ok(group) => group.as_raw_pid(),
        Err(rustix::io::Errno::OPNOTSUPP) => 0,
        Err(_) => return false,
    };
    // SAFETY: the call takes nothing, and gives a plain integer.
    let own_group = unsafe { libc::getpgrp() };
    foreground_group == own_group
}

#[cfg(not(unix))]
fn is_at_a_terminal() -> bool {
    false
}
