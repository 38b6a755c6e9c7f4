//! Ctrl-C and SIGTERM. Games never check for them: the runner saves what it has, and if a game is
//! too slow to end, the process exits without it.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, Once};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

use super::Error;
use crate::support::sync::lock;

/// Time for the runner to notice and to save.
const GRACE: Duration = Duration::from_millis(600);

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static FAREWELL: Mutex<Option<String>> = Mutex::new(None);
static WRITING: Mutex<()> = Mutex::new(());

/// From now on a signal sets the flag, and `farewell` tells the user how to go on.
pub fn watch(farewell: &str) -> &'static AtomicBool {
    static WATCHING: Once = Once::new();
    *lock(&FAREWELL) = Some(farewell.into());
    WATCHING.call_once(|| {
        for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
            // Without a handler the signal still ends the process, so a failure here costs little.
            let _ = signal_hook::flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize);
            let _ = signal_hook::flag::register(signal, Arc::clone(&STOP));
        }
        // A file size limit should be an error like a full disk, not a sudden death.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        thread::spawn(|| {
            while !STOP.load(SeqCst) {
                thread::sleep(Duration::from_millis(20));
            }
            crate::game::program::kill_all();
            thread::sleep(GRACE);
            let _not_while_writing = WRITING.lock();
            std::process::exit(conclude().unwrap_or(1).into());
        });
    });
    &STOP
}

/// The signal of a closed terminal, unless `nohup` has asked to ignore it.
fn hangup() -> Option<i32> {
    #[cfg(unix)]
    // SAFETY: with no new action, `sigaction` only reads the current one into a plain struct.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut current);
        (current.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
    }
    #[cfg(not(unix))]
    None
}

/// Holds off the exit, so that a set of files is replaced as a whole. After a signal, `work` is not begun.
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
    let signal = u8::try_from(SIGNAL.load(SeqCst))
        .ok()
        .filter(|&signal| signal > 0)?;
    super::progress::set_quiet(true);
    super::progress::end();
    // The lock is held to the end, so that the other thread cannot exit first.
    let mut farewell = lock(&FAREWELL);
    if let Some(farewell) = farewell.take() {
        super::terminal::say("interrupted", &farewell);
    }
    // A shell leaves its loop only if the command died of the signal, and not if it exited.
    if i32::from(signal) == SIGINT && is_at_a_terminal() {
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
    Some(128 + signal)
}

/// Even with all its streams redirected, a terminal's foreground job gets the Ctrl-C that is typed there.
#[cfg(unix)]
fn is_at_a_terminal() -> bool {
    use std::io::IsTerminal;
    use std::os::fd::AsRawFd;
    // SAFETY: both calls take or give plain integers, and the terminal stays open during them.
    let is_foreground = |terminal: std::fs::File| unsafe {
        libc::tcgetpgrp(terminal.as_raw_fd()) == libc::getpgrp()
    };
    std::io::stderr().is_terminal() || std::fs::File::open("/dev/tty").is_ok_and(is_foreground)
}

#[cfg(not(unix))]
fn is_at_a_terminal() -> bool {
    false
}
