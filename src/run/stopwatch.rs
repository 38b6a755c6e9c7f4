//! Times a batch. A thread that the system sets aside for a moment must not make its cell look
//! slow.

use std::time::Instant;

use crate::programs::awake_time;

/// What `work` gives, and the seconds that it took. An external strategy works while this thread
/// waits, so it gets the wall clock, less any suspension.
pub fn timed<T>(is_external: bool, work: impl FnOnce() -> T) -> (T, f64) {
    if is_external {
        let began = awake_time();
        return (work(), (awake_time() - began).as_secs_f64());
    }
    let (before, began) = (thread_seconds(), Instant::now());
    let result = work();
    let wall = began.elapsed().as_secs_f64();
    match (before, thread_seconds()) {
        // A coarse clock may not have moved at all.
        (Some(before), Some(now)) if now > before => (result, (now - before).min(wall)),
        _ => (result, wall),
    }
}

/// The processor time that this thread has used.
#[cfg(unix)]
fn thread_seconds() -> Option<f64> {
    use rustix::time::{ClockId, clock_gettime};

    let time = clock_gettime(ClockId::ThreadCPUTime);
    Some(time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9)
}

#[cfg(not(unix))]
fn thread_seconds() -> Option<f64> {
    None
}
