//! Times a batch. A thread that the system sets aside for a moment must not make its cell look
//! slow.

use std::time::{Duration, Instant};

use crate::programs::awake_time;

pub enum Stopwatch {
    /// An external strategy works while this thread waits, so it gets the wall clock, less any
    /// suspension.
    External(Duration),
    Native {
        wall: Instant,
        processor: Option<f64>,
    },
}

impl Stopwatch {
    pub fn start(is_external: bool) -> Self {
        if is_external {
            Self::External(awake_time())
        } else {
            Self::Native {
                processor: thread_seconds(),
                wall: Instant::now(),
            }
        }
    }

    pub fn seconds(&self) -> f64 {
        match self {
            Self::External(began) => (awake_time() - *began).as_secs_f64(),
            Self::Native { wall, processor } => {
                let wall = wall.elapsed().as_secs_f64();
                match (processor, thread_seconds()) {
                    // A coarse clock may not have moved at all.
                    (Some(before), Some(now)) if now > *before => (now - before).min(wall),
                    _ => wall,
                }
            }
        }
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
