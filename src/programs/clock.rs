//! A clock that stands still while guesslab is suspended, so that Ctrl-Z costs a program none of
//! its time.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::support::sync::lock;

/// The clock must be read this often while it matters. Each running program's watchdog does so.
pub const TICK: Duration = Duration::from_millis(50);
/// Of a longer gap between two readings, the rest was a suspension.
const LONGEST_GAP: Duration = Duration::from_millis(250);

/// The time spent awake since the first reading.
pub fn awake_time() -> Duration {
    static LAST_READING: Mutex<Option<(Instant, Duration)>> = Mutex::new(None);
    let mut last_reading = lock(&LAST_READING);
    let now = Instant::now();
    let (then, awake_then) = last_reading.unwrap_or((now, Duration::ZERO));
    let awake = awake_then + (now - then).min(LONGEST_GAP);
    *last_reading = Some((now, awake));
    awake
}
