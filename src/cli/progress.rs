//! Says what is going on whenever that takes a while: on a terminal in one line that is redrawn,
//! and elsewhere in a note after a second and then once a minute.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, Once};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::terminal::say;
use crate::run::Event;
use crate::support::sync::lock;
use crate::support::text::{duration, grouped};

const TICK: Duration = Duration::from_millis(100);
/// Quicker work needs no display.
const BEFORE_THE_BAR: Duration = Duration::from_millis(300);
const BEFORE_THE_FIRST_NOTE: Duration = Duration::from_secs(1);
const BETWEEN_NOTES: Duration = Duration::from_secs(60);
/// A log needs no note about work that will be over in fewer seconds.
const NEARLY_DONE: f64 = 10.0;

static IS_QUIET: AtomicBool = AtomicBool::new(false);
static STATUS: Mutex<Option<Status>> = Mutex::new(None);

struct Status {
    /// When anything began, and when the present activity did.
    began: Instant,
    activity_began: Instant,
    activity: &'static str,
    detail: String,
    /// The share that is done and the seconds that are left, once they can be estimated.
    estimate: Option<(f64, f64)>,
    last_note: Option<Instant>,
    bar: Option<ProgressBar>,
}

pub fn set_quiet(is_quiet: bool) {
    IS_QUIET.store(is_quiet, Relaxed);
}

/// It lasts until the next one, or until [`end`].
pub fn doing(activity: &'static str) {
    update(activity, String::new(), None);
}

pub fn show(event: Event, threads: usize) {
    match event {
        Event::Warning(warning) => say("warning", warning),
        Event::Note(_) if IS_QUIET.load(Relaxed) => {}
        Event::Note(note) => say("note", note),
        Event::Progress {
            activity,
            done,
            total,
            seconds: None,
        } => {
            update(
                activity,
                format!(", {} of {} done", grouped(done), grouped(total)),
                None,
            );
        }
        Event::Progress {
            activity,
            seconds: Some((done, left)),
            ..
        } => {
            let seconds = (left / threads as f64).ceil().max(1.0);
            update(
                activity,
                format!(", about {} left", duration(seconds)),
                Some((done / (done + left), seconds)),
            );
        }
    }
}

pub fn end() {
    if let Some(Status { bar: Some(bar), .. }) = lock(&STATUS).take() {
        bar.finish_and_clear();
    }
}

/// Takes the line off the terminal while something else is written there.
pub fn out_of_the_way(write: impl FnOnce()) {
    let status = lock(&STATUS);
    match status.as_ref().and_then(|status| status.bar.as_ref()) {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

fn update(activity: &'static str, detail: String, estimate: Option<(f64, f64)>) {
    static TICKING: Once = Once::new();
    if IS_QUIET.load(Relaxed) {
        return;
    }
    // A thread of its own keeps going while a solver or a slow game holds all others.
    TICKING.call_once(|| drop(thread::Builder::new().spawn(keep_showing)));
    let (mut status, now) = (lock(&STATUS), Instant::now());
    let status = status.get_or_insert_with(|| Status {
        began: now,
        activity_began: now,
        activity,
        detail: String::new(),
        estimate: None,
        last_note: None,
        bar: None,
    });
    if status.activity != activity {
        (status.activity, status.activity_began, status.last_note) = (activity, now, None);
    }
    (status.detail, status.estimate) = (detail, estimate);
}

fn keep_showing() {
    let is_terminal = io::stderr().is_terminal()
        && std::env::var("TERM").map_or(cfg!(windows), |term| term != "dumb");
    loop {
        thread::sleep(TICK);
        let note = match lock(&STATUS).as_mut() {
            Some(status) if is_terminal => {
                status.draw();
                None
            }
            Some(status) => status.note_that_is_due(),
            None => None,
        };
        if let Some(note) = note {
            say("note", &note);
        }
    }
}

impl Status {
    fn draw(&mut self) {
        if self.began.elapsed() < BEFORE_THE_BAR {
            return;
        }
        let template = if self.estimate.is_some() {
            "[{wide_bar}] {percent:>3}%  {msg:<34}"
        } else {
            "{spinner} {msg}"
        };
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = self.bar.get_or_insert_with(|| ProgressBar::new(1000));
        bar.set_style(style.progress_chars("=> ").tick_chars("|/-\\ "));
        match self.estimate {
            Some((share, _)) => {
                bar.set_message(format!("{}{}", self.activity, self.detail));
                bar.set_position((1000.0 * share) as u64);
            }
            None => bar.set_message(format!(
                "{}{} ({} s)",
                self.activity,
                self.detail,
                self.began.elapsed().as_secs()
            )),
        }
        bar.tick();
    }

    fn note_that_is_due(&mut self) -> Option<String> {
        let is_due = match self.last_note {
            Some(last) => last.elapsed() >= BETWEEN_NOTES,
            None => self.activity_began.elapsed() >= BEFORE_THE_FIRST_NOTE,
        };
        if !is_due || self.estimate.is_some_and(|(_, left)| left < NEARLY_DONE) {
            return None;
        }
        self.last_note = Some(Instant::now());
        Some(format!("{}{}", self.activity, self.detail))
    }
}
