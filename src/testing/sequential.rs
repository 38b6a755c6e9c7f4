//! Tells an error rate of 5% from one of 7.5%, by Wald's sequential probability ratio test (1945).
//!
//! A rate far below the promise is settled in some hundred tries, and only a doubtful one takes thousands.

use crate::support::rng::StreamKey;

pub const PROMISED: f64 = 0.05;
const TOO_HIGH: f64 = 0.075;
/// The chance of passing a rate that is too high.
const MISS: f64 = 0.05;
/// The chance of failing a rate that keeps the promise. Thousands of rates are tested.
const FALSE_ALARM: f64 = 1e-5;

#[derive(Clone, Copy, Default)]
pub struct ErrorRate {
    errors: u32,
    tries: u32,
    /// Whether it keeps the promise, once the tries have shown that. Later ones do not change it.
    pub verdict: Option<bool>,
}

impl ErrorRate {
    pub fn count(&mut self, is_error: bool) {
        self.errors += u32::from(is_error);
        self.tries += 1;
        let log_ratio = f64::from(self.errors) * (TOO_HIGH / PROMISED).ln()
            + f64::from(self.tries - self.errors) * ((1.0 - TOO_HIGH) / (1.0 - PROMISED)).ln();
        if !(MISS.ln()..-FALSE_ALARM.ln()).contains(&log_ratio) {
            self.verdict.get_or_insert(log_ratio < 0.0);
        }
    }

    pub fn percent(&self) -> f64 {
        100.0 * f64::from(self.errors) / f64::from(self.tries)
    }
}

#[test]
fn it_fails_at_seven_and_a_half_per_cent_and_passes_at_five() {
    let passes = |rate: f64| {
        let passed = (0..400).filter(|&run| {
            let (mut rng, mut found) = (StreamKey::named("rates").trial(run), ErrorRate::default());
            while found.verdict.is_none() {
                found.count(rng.unit() < rate);
            }
            found.verdict == Some(true)
        });
        passed.count() as f64 / 400.0
    };
    assert_eq!(passes(PROMISED), 1.0);
    assert!(passes(TOO_HIGH) < MISS + 3.0 * (MISS * (1.0 - MISS) / 400.0).sqrt());
}
