//! Says what is going on whenever that takes a while: on a terminal in one line that is redrawn,
//! and elsewhere in a note after a second and then once a minute.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, Once};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::colour::Colour;
use crate::run::{Event, TimeLeft};
use crate::support::sync::lock;
use crate::support::text::{duration, excerpt, grouped};

const TICK: Duration = Duration::from_millis(100);
/// Quicker work needs no display.
const BEFORE_THE_BAR: Duration = Duration::from_millis(300);
const BEFORE_THE_FIRST_NOTE: Duration = Duration::from_secs(1);
const BETWEEN_NOTES: Duration = Duration::from_secs(60);
/// A log needs no note about work that will be over in fewer seconds.
const NEARLY_DONE: f64 = 10.0;
const BAR_STEPS: u64 = 1000;

static IS_QUIET: AtomicBool = AtomicBool::new(false);
static SPEAKS_JSON: AtomicBool = AtomicBool::new(false);
static STATUS: Mutex<Option<Status>> = Mutex::new(None);

#[derive(Clone, Copy)]
pub enum Level {
    Error,
    Warning,
    Note,
    Interrupted,
}

struct Status {
    /// When anything began, and when the present activity did.
    began: Instant,
    activity_began: Instant,
    activity: &'static str,
    detail: String,
    time_left: Option<TimeLeft>,
    last_note: Option<Instant>,
    bar: Option<ProgressBar>,
}

pub fn set_quiet(is_quiet: bool) {
    IS_QUIET.store(is_quiet, Relaxed);
}

pub fn is_quiet() -> bool {
    IS_QUIET.load(Relaxed)
}

/// For the Python module, which shows progress and messages in its own way.
pub fn speak_json() {
    SPEAKS_JSON.store(true, Relaxed);
}

fn write_json(message: &Value) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// It lasts until the next one, or until [`end`].
pub fn doing(activity: &'static str) {
    update(activity, String::new(), None);
}

pub fn doing_in_detail(activity: &'static str, detail: String) {
    update(activity, format!(", {detail}"), None);
}

pub fn show(event: Event) {
    match event {
        Event::Warning(warning) => warn(warning),
        Event::Note(_) if is_quiet() => {}
        Event::Note(text) => note(text),
        Event::Progress(progress) => {
            let (done, total) = (grouped(progress.done), grouped(progress.total));
            let detail = match progress.time_left {
                Some(left) => format!(", about {} left", duration(left.seconds)),
                None => format!(", {done} of {total} done"),
            };
            update(progress.activity, detail, progress.time_left);
        }
    }
}

pub fn warn(message: impl AsRef<str>) {
    say(Level::Warning, message.as_ref());
}

pub fn note(message: impl AsRef<str>) {
    say(Level::Note, message.as_ref());
}

pub fn end() {
    if let Some(Status { bar: Some(bar), .. }) = lock(&STATUS).take() {
        bar.finish_and_clear();
    }
}

/// Writes a message to stderr, and takes the progress line off the terminal meanwhile.
pub fn say(level: Level, message: &str) {
    let (word, colour) = match level {
        Level::Error => ("error", Colour::Red),
        Level::Warning => ("warning", Colour::Yellow),
        Level::Note => ("note", Colour::Bold),
        Level::Interrupted => ("interrupted", Colour::Bold),
    };
    let lines = Vec::from_iter(message.lines().map(|line| excerpt(line, usize::MAX)));
    let message = lines.join("\n");
    if SPEAKS_JSON.load(Relaxed) {
        return write_json(&json!({ "kind": word, "text": message }));
    }
    let text = format!("{}: {message}\n", colour.paint(word, &io::stderr()));
    let write = || drop(io::stderr().write_all(text.as_bytes()));
    match &*lock(&STATUS) {
        Some(Status { bar: Some(bar), .. }) => bar.suspend(write),
        _ => write(),
    }
}

fn update(activity: &'static str, detail: String, time_left: Option<TimeLeft>) {
    static TICKING: Once = Once::new();
    if is_quiet() {
        return;
    }
    // A thread of its own keeps going while a solver or a slow game holds all others.
    TICKING.call_once(|| drop(thread::Builder::new().spawn(keep_showing)));
    let mut status = lock(&STATUS);
    let now = Instant::now();
    let status = status.get_or_insert_with(|| Status {
        began: now,
        activity_began: now,
        activity,
        detail: String::new(),
        time_left: None,
        last_note: None,
        bar: None,
    });
    if status.activity != activity {
        status.activity = activity;
        status.activity_began = now;
        status.last_note = None;
    }
    status.detail = detail;
    status.time_left = time_left;
}

fn keep_showing() {
    let understands_escapes = std::env::var("TERM").map_or(cfg!(windows), |term| term != "dumb");
    let can_redraw = io::stderr().is_terminal() && understands_escapes;
    loop {
        thread::sleep(TICK);
        let mut due = None;
        match lock(&STATUS).as_mut() {
            Some(status) if SPEAKS_JSON.load(Relaxed) => status.tell_the_caller(),
            Some(status) if can_redraw => status.draw(),
            Some(status) => due = status.note_that_is_due(),
            None => {}
        }
        if let Some(message) = due {
            note(message);
        }
    }
}

impl Status {
    fn message(&self) -> String {
        format!("{}{}", self.activity, self.detail)
    }

    fn tell_the_caller(&self) {
        if self.began.elapsed() >= BEFORE_THE_BAR {
            let share = self.time_left.map(|left| left.share_done);
            write_json(&json!({ "kind": "progress", "text": self.message(), "share": share }));
        }
    }

    fn draw(&mut self) {
        if self.began.elapsed() < BEFORE_THE_BAR {
            return;
        }
        let mut message = self.message();
        let bar = self.bar.get_or_insert_with(|| ProgressBar::new(BAR_STEPS));
        let template = match self.time_left {
            Some(_) => "[{wide_bar}] {percent:>3}%  {msg:<34}",
            None => "{spinner} {msg}",
        };
        let style = ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar());
        bar.set_style(style.progress_chars("=> ").tick_chars("|/-\\ "));
        if self.time_left.is_none() {
            message += &format!(" ({} s)", self.began.elapsed().as_secs());
        }
        bar.set_message(message);
        if let Some(left) = self.time_left {
            bar.set_position((BAR_STEPS as f64 * left.share_done) as u64);
        }
        bar.tick();
    }

    fn note_that_is_due(&mut self) -> Option<String> {
        let is_due = match self.last_note {
            Some(last) => last.elapsed() >= BETWEEN_NOTES,
            None => self.activity_began.elapsed() >= BEFORE_THE_FIRST_NOTE,
        };
        let seconds_left = self.time_left.map(|left| left.seconds);
        let is_nearly_done = seconds_left.is_some_and(|seconds| seconds < NEARLY_DONE);
        if !is_due || is_nearly_done {
            return None;
        }
        self.last_note = Some(Instant::now());
        Some(self.message())
    }
}
