//! Times a batch. A thread that the system sets aside for a moment must not make its cell look slow.

use std::time::{Duration, Instant};

use crate::game::program::awake_time;

pub enum Stopwatch {
    /// An external strategy works while this thread waits, so it gets the wall clock, less any suspension.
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
                let used = processor.and_then(|before| Some(thread_seconds()? - before));
                // A coarse clock may not have moved at all.
                used.filter(|&used| used > 0.0)
                    .map_or(wall, |used| used.min(wall))
            }
        }
    }
}

#[cfg(unix)]
fn thread_seconds() -> Option<f64> {
    // SAFETY: `timespec` is plain data, and the call only writes to it.
    let (status, time) = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        (
            libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time),
            time,
        )
    };
    (status == 0).then_some(time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9)
}

#[cfg(not(unix))]
fn thread_seconds() -> Option<f64> {
    None
}
