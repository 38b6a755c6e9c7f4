//! Saved work: an append-only file of finished trial ranges, one line each behind a checksum.
//! Whatever damages it costs only the lines that it touches.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::job::Job;
use super::workspace::{Workspace, build_id};
use crate::game::Witness;
use crate::game::tally::Tally;
use crate::support::files::{self, FileError};
use crate::support::json;
use crate::support::rng::StreamKey;
use crate::support::text::counted;

#[derive(Clone, Serialize, Deserialize)]
pub struct Segment {
    pub from: u64,
    pub to: u64,
    /// The number of trials that it was played for. Work for different goals may overlap, and is never joined.
    pub goal: u64,
    pub seconds: f64,
    pub tally: Tally,
    /// For an external strategy, some of these games.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub witnesses: Vec<Witness>,
}

impl Segment {
    fn is_sound(&self) -> bool {
        let games = self.tally.histogram.total();
        games > 0
            && self.to.checked_sub(self.from) == Some(games)
            && self.tally.unfinished <= games
            && self.seconds >= 0.0
    }

    /// Joins neighbours, and sorts by start, the longer first.
    pub fn coalesce(segments: &mut Vec<Self>) {
        segments.sort_by_key(|segment| (segment.goal, segment.from));
        segments.dedup_by(|later, kept| {
            let joins = kept.goal == later.goal && kept.to == later.from;
            if joins {
                kept.tally.add(&later.tally);
                kept.witnesses.append(&mut later.witnesses);
                Witness::thin(&mut kept.witnesses);
                (kept.to, kept.seconds) = (later.to, kept.seconds + later.seconds);
            }
            joins
        });
        segments.sort_by_key(|segment| (segment.from, std::cmp::Reverse(segment.to)));
    }
}

/// All that decides a job's outcomes, but for the build, which is in the file's name.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Content {
    streams: String,
    script: String,
}

impl Content {
    fn of(job: &Job) -> Self {
        Self {
            streams: job.streams.hex(),
            script: Journal::script_of(job),
        }
    }
}

/// The cell's name is kept only to say why work is not reused.
#[derive(Serialize, Deserialize)]
struct Line(Content, String, Segment);

impl Line {
    fn append_to(&self, text: &mut String) {
        let body = json::compact(self);
        text.extend([&StreamKey::named(&body).hex(), " ", &body, "\n"]);
    }

    fn parse(line: &[u8]) -> Option<Self> {
        let (checksum, body) = std::str::from_utf8(line).ok()?.split_once(' ')?;
        (StreamKey::named(body).hex() == checksum).then(|| serde_json::from_str(body).ok())?
    }
}

/// Each job's name and segments.
type Saved = BTreeMap<Content, (String, Vec<Segment>)>;

pub struct Journal {
    path: PathBuf,
    /// What was there at the start.
    saved: Saved,
    was_damaged: bool,
    other_builds: Vec<PathBuf>,
}

/// The lines that are whole, and whether any was not.
fn parse(bytes: &[u8]) -> (Saved, bool) {
    let (mut saved, mut was_damaged) = (Saved::new(), false);
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\n").and_then(Line::parse) {
            Some(Line(content, name, segment)) if segment.is_sound() => {
                saved
                    .entry(content)
                    .or_insert((name, Vec::new()))
                    .1
                    .push(segment);
            }
            _ => was_damaged = true,
        }
    }
    saved
        .values_mut()
        .for_each(|(_, segments)| Segment::coalesce(segments));
    (saved, was_damaged)
}

fn rewrite(path: &Path, saved: &Saved) -> Result<(), FileError> {
    let mut text = String::new();
    for (content, (name, segments)) in saved {
        for segment in segments {
            Line(content.clone(), name.clone(), segment.clone()).append_to(&mut text);
        }
    }
    files::write_whole(path, text.as_bytes())
}

impl Journal {
    /// With `fresh`, it starts empty.
    pub fn open(workspace: &Workspace, fresh: bool) -> Result<Self, FileError> {
        let path = workspace.folder().join(format!("saved-{}.log", build_id()));
        let bytes = if fresh {
            Vec::new()
        } else {
            fs::read(&path).unwrap_or_default()
        };
        let (saved, was_damaged) = parse(&bytes);
        let lines = bytes.split_inclusive(|&byte| byte == b'\n').count();
        if fresh
            || saved
                .values()
                .map(|(_, segments)| segments.len())
                .sum::<usize>()
                < lines
        {
            rewrite(&path, &saved)?;
        }
        let is_journal = |other: &Path| other.extension().is_some_and(|ending| ending == "log");
        let other_builds = workspace
            .files()
            .filter(|other| *other != path && is_journal(other))
            .collect();
        Ok(Self {
            path,
            saved,
            was_damaged,
            other_builds,
        })
    }

    /// Names a job's program with its files; empty for a strategy of this build.
    pub(super) fn script_of(job: &Job) -> String {
        job.order
            .program
            .as_ref()
            .map(|program| program.fingerprint.clone())
            .unwrap_or_default()
    }

    /// A few games to replay before a job's saved work is trusted; none for a strategy of this build.
    pub(super) fn witnesses(&self, job: &Job) -> Vec<Witness> {
        let mut witnesses = self
            .saved(job)
            .iter()
            .flat_map(|segment| &segment.witnesses)
            .copied()
            .collect();
        Witness::thin(&mut witnesses);
        witnesses
    }

    /// Only before anything new is saved.
    pub(super) fn forget_scripts(&mut self, scripts: &HashSet<String>) -> Result<(), FileError> {
        self.saved
            .retain(|content, _| !scripts.contains(&content.script));
        rewrite(&self.path, &self.saved)
    }

    pub(super) fn saved(&self, job: &Job) -> &[Segment] {
        if self.saved.is_empty() {
            &[]
        } else {
            self.saved
                .get(&Content::of(job))
                .map_or(&[], |(_, segments)| segments)
        }
    }

    /// Why some of the saved work is of no use.
    pub(super) fn explain_misses(&self, jobs: &[Job]) -> Vec<String> {
        let mut notes = Vec::new();
        if self.was_damaged {
            notes.push(
                "part of the saved work was cut off or damaged, and is computed again".into(),
            );
        }
        if self.saved.is_empty() {
            let note = "the saved work is from another build of the program, whose code may differ; computing afresh";
            notes.extend((!self.other_builds.is_empty()).then(|| note.into()));
            return notes;
        }
        let mut earlier = HashMap::<&str, Vec<&str>>::new();
        self.saved.iter().for_each(|(content, (name, _))| {
            earlier.entry(name).or_default().push(&content.streams)
        });
        let mut changed = BTreeMap::<&str, Vec<String>>::new();
        for job in jobs.iter().filter(|job| self.saved(job).is_empty()) {
            if let Some(streams) = earlier.get(job.cell.name().as_str()) {
                let what = if streams.contains(&job.streams.hex().as_str()) {
                    "script"
                } else {
                    "parameters"
                };
                changed.entry(what).or_default().push(job.cell.name());
            }
        }
        let note = |(what, names): (&str, Vec<String>)| {
            format!(
                "the {what} changed for {}, such as {}; computing afresh",
                counted(names.len(), "cell"),
                names[0]
            )
        };
        notes
            .into_iter()
            .chain(changed.into_iter().map(note))
            .collect()
    }

    pub(super) fn save(&mut self, jobs: &[Job]) -> Result<(), FileError> {
        let mut text = String::new();
        for job in jobs {
            let unsaved = std::mem::take(&mut job.state().unsaved);
            unsaved.into_iter().for_each(|segment| {
                Line(Content::of(job), job.cell.name(), segment).append_to(&mut text)
            });
        }
        // It is not kept open, since Windows cannot replace an open file.
        let file = File::options().create(true).append(true).open(&self.path);
        file.and_then(|mut file| file.write_all(text.as_bytes()))
            .map_err(|error| FileError::writing(&self.path, &error))
    }

    /// Only after a complete run, so that starting the wrong build by mistake loses nothing.
    pub(super) fn discard_other_builds(&self) {
        self.other_builds
            .iter()
            .for_each(|path| drop(fs::remove_file(path)));
    }
}
