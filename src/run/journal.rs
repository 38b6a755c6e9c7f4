//! Saved work: an append-only file of finished trial ranges, one line each behind a checksum.
//! Whatever damages it costs only the lines that it touches.
//!
//! The work of users' code belongs to an [`Attempt`]. A run that is not resumed begins a new one, and
//! keeps the earlier ones aside until it is complete.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::error::Result;
use super::job::{Identity, Job};
use super::options::{Attempt, Reuse, RunOptions};
use super::segment::Segment;
use super::workspace::{Workspace, build_id};
use crate::programs::GameDigest;
use crate::support::files::{self, FileError};
use crate::support::json;
use crate::support::lists::group_by;
use crate::support::rng::StreamKey;
use crate::support::sync::lock;
use crate::support::text::counted;

const DAMAGED: &str = "part of the saved work was cut off or damaged, and is computed again";
const OTHER_BUILD: &str =
    "the saved work is from another build of the program, whose code may differ; computing afresh";

#[derive(Serialize, Deserialize)]
struct Line {
    job: Identity,
    /// Kept only to say why work is not reused.
    cell: String,
    attempt: Attempt,
    segment: Segment,
}

impl Line {
    fn text(job: &Identity, cell: &str, attempt: Attempt, segment: Segment) -> String {
        let body = json::compact(&Self {
            job: job.clone(),
            cell: cell.into(),
            attempt,
            segment,
        });
        format!("{} {body}\n", checksum(&body))
    }

    fn parse(line: &[u8]) -> Option<Self> {
        let line = std::str::from_utf8(line).ok()?.strip_suffix('\n')?;
        let (stated, body) = line.split_once(' ')?;
        if checksum(body) != stated {
            return None;
        }
        let line: Self = serde_json::from_str(body).ok()?;
        let is_there = |name| line.segment.tally.measures.contains_key(name);
        let has_its_measures = line.job.measures.iter().all(is_there);
        (has_its_measures && line.segment.is_sound()).then_some(line)
    }
}

fn checksum(body: &str) -> String {
    StreamKey::named(body).hex()
}

#[derive(Default)]
struct SavedJob {
    cell: String,
    segments: Vec<Segment>,
}

type Work = BTreeMap<Identity, SavedJob>;

#[derive(Default)]
pub struct Journal {
    /// It has the build in its name.
    path: PathBuf,
    attempt: Attempt,
    /// What was there at the start, and may be used.
    saved: Work,
    set_aside: BTreeMap<Attempt, Work>,
    is_resumed: bool,
    was_damaged: bool,
    other_builds: Vec<PathBuf>,
    /// Held by the thread that adds to the file.
    appending: Mutex<()>,
}

impl Journal {
    /// `None` for a run that saves nothing.
    pub fn of(options: &RunOptions) -> Result<Option<Self>, FileError> {
        let open = |workspace| Self::open(workspace, options.reuse);
        options.saving_in.map(open).transpose()
    }

    fn open(workspace: &Workspace, reuse: Reuse) -> Result<Self, FileError> {
        let path = workspace.folder().join(format!("saved-{}.log", build_id()));
        let is_journal = |other: &Path| other.extension().is_some_and(|ending| ending == "log");
        let mut other_builds = Vec::from_iter(workspace.files());
        other_builds.retain(|other| *other != path && is_journal(other));
        let mut journal = Self {
            path,
            other_builds,
            is_resumed: reuse == Reuse::All,
            ..Self::default()
        };
        if reuse != Reuse::Nothing {
            journal.read();
        }
        let latest = journal.set_aside.keys().next_back().copied();
        journal.attempt = match (reuse, latest) {
            (Reuse::Attempt(attempt), _) | (Reuse::All, Some(attempt)) => attempt,
            _ => Attempt::after(latest.unwrap_or_default()),
        };
        let own = journal.set_aside.remove(&journal.attempt);
        journal.saved.extend(own.unwrap_or_default());
        journal.rewrite()?;
        Ok(journal)
    }

    /// Reads the file. The work of built-in strategies may be used, and that of users' code is set aside.
    fn read(&mut self) {
        let bytes = fs::read(&self.path).unwrap_or_default();
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            let Some(line) = Line::parse(line) else {
                self.was_damaged = true;
                continue;
            };
            let work = if line.job.has_users_code {
                self.set_aside.entry(line.attempt).or_default()
            } else {
                &mut self.saved
            };
            let saved = work.entry(line.job).or_default();
            saved.cell = line.cell;
            saved.segments.push(line.segment);
        }
        for work in self.set_aside.values_mut().chain([&mut self.saved]) {
            for saved in work.values_mut() {
                Segment::coalesce(&mut saved.segments);
            }
        }
    }

    /// For a resumed run, lets these jobs use the work of earlier attempts too. The user may have
    /// forgotten `--resume` in the latest attempt, or have begun it because a data file has changed. So
    /// that work must agree with the latest attempt's, and pass `is_confirmed`.
    pub fn take_up_earlier_attempts(
        &mut self,
        jobs: &[Job],
        is_confirmed: impl Fn(&[(&Job, &[Segment])]) -> Result<bool>,
    ) -> Result<()> {
        let attempts = Vec::from_iter(self.set_aside.keys().copied().filter(|_| self.is_resumed));
        for attempt in attempts.into_iter().rev() {
            let earlier = &self.set_aside[&attempt];
            let segments = |job: &Job| Some(&earlier.get(&job.identity)?.segments[..]);
            let work = Vec::from_iter(jobs.iter().filter_map(|job| Some((job, segments(job)?))));
            if contradict(&self.saved, earlier) || !is_confirmed(&work)? {
                self.set_aside.retain(|&other, _| other > attempt);
                return Ok(());
            }
            for (job, segments) in work {
                job.state().unsaved.extend_from_slice(segments);
                let saved = self.saved.entry(job.identity.clone()).or_default();
                saved.segments.extend_from_slice(segments);
                Segment::coalesce(&mut saved.segments);
            }
            self.save(jobs)?;
        }
        Ok(())
    }

    /// Drops whatever has been saved since the file was read.
    fn rewrite(&self) -> Result<(), FileError> {
        let mut text = String::new();
        for (&attempt, work) in self.set_aside.iter().chain([(&self.attempt, &self.saved)]) {
            for (job, saved) in work {
                for segment in &saved.segments {
                    text += &Line::text(job, &saved.cell, attempt, segment.clone());
                }
            }
        }
        files::write_whole(&self.path, text.as_bytes())
    }

    pub fn saved(&self, job: &Job) -> &[Segment] {
        let saved = self.saved.get(&job.identity);
        saved.map_or(&[], |saved| &saved.segments)
    }

    /// A few games to replay before a job's saved work is trusted; none for a strategy of this
    /// build.
    pub fn game_digests(&self, job: &Job) -> Vec<GameDigest> {
        let mut game_digests = Vec::new();
        for segment in self.saved(job) {
            game_digests.extend(&segment.game_digests);
        }
        GameDigest::thin(&mut game_digests);
        game_digests
    }

    /// By their [`Identity::files`].
    pub fn forget_programs(&mut self, programs: &HashSet<&str>) -> Result<(), FileError> {
        let is_forgotten = |job: &Identity| programs.contains(job.files.as_str());
        self.saved.retain(|job, _| !is_forgotten(job));
        self.remove_lines(|line| is_forgotten(&line.job))
    }

    fn remove_lines(&self, is_unwanted: impl Fn(&Line) -> bool) -> Result<(), FileError> {
        let bytes = fs::read(&self.path).map_err(|error| FileError::reading(&self.path, &error))?;
        let mut lines = Vec::from_iter(bytes.split_inclusive(|&byte| byte == b'\n'));
        lines.retain(|line| Line::parse(line).is_some_and(|line| !is_unwanted(&line)));
        files::write_whole(&self.path, &lines.concat())
    }

    /// A note if `--resume` would have spared some of these jobs' games.
    pub fn offer_to_resume(&self, jobs: &[Job]) -> Option<String> {
        let has_work = |job: &&Job| {
            let mut attempts = self.set_aside.values();
            self.saved(job).is_empty() && attempts.any(|work| work.contains_key(&job.identity))
        };
        let job = jobs.iter().find(has_work).filter(|_| !self.is_resumed)?;
        Some(format!(
            "playing your code afresh, since it may read something that has changed. There are saved \
             games, such as those of {}; if nothing has changed, stop and add --resume (in Python, \
             resume=True) to use them",
            job.cell.name()
        ))
    }

    /// Why some of the saved work is of no use.
    pub fn explain_misses(&self, jobs: &[Job]) -> Vec<String> {
        let mut notes = Vec::new();
        if self.was_damaged {
            notes.push(DAMAGED.into());
        }
        if self.saved.is_empty() && self.set_aside.is_empty() {
            if !self.other_builds.is_empty() {
                notes.push(OTHER_BUILD.into());
            }
            return notes;
        }
        let earlier_by_cell = group_by(self.saved.keys(), |&job| &self.saved[job].cell);
        let mut cells_by_change = BTreeMap::<&str, Vec<String>>::new();
        for job in jobs.iter().filter(|job| self.saved(job).is_empty()) {
            let name = job.cell.name().to_string();
            if let Some(earlier) = earlier_by_cell.get(&name) {
                let what = what_changed(job, earlier);
                cells_by_change.entry(what).or_default().push(name);
            }
        }
        for (what, cells) in cells_by_change {
            let (count, first) = (counted(cells.len(), "cell"), &cells[0]);
            let note = format!("the {what} changed for {count}, such as {first}; computing afresh");
            notes.push(note);
        }
        notes
    }

    pub fn save(&self, jobs: &[Job]) -> Result<(), FileError> {
        let mut text = String::new();
        for job in jobs {
            let unsaved = std::mem::take(&mut job.state().unsaved);
            for segment in unsaved {
                let cell = job.cell.name().to_string();
                text += &Line::text(&job.identity, &cell, self.attempt, segment);
            }
        }
        let _alone = lock(&self.appending);
        // It is not kept open, since Windows cannot replace an open file.
        files::append(&self.path, text.as_bytes())
            .map_err(|error| FileError::writing(&self.path, &error))
    }

    /// Only after a complete run, so that the wrong build or a forgotten `--resume` loses nothing.
    pub fn discard_earlier_work(&self) -> Result<(), FileError> {
        for path in &self.other_builds {
            let _ = fs::remove_file(path);
        }
        if self.set_aside.is_empty() {
            return Ok(());
        }
        self.remove_lines(|line| line.job.has_users_code && line.attempt != self.attempt)
    }
}

fn contradict(one: &Work, other: &Work) -> bool {
    one.iter().any(|(job, ours)| {
        let mut theirs = other.get(job).into_iter().flat_map(|saved| &saved.segments);
        theirs.any(|theirs| ours.segments.iter().any(|ours| ours.contradicts(theirs)))
    })
}

fn what_changed(job: &Job, earlier: &[&Identity]) -> &'static str {
    let now = &job.identity;
    let same_setup = Vec::from_iter(earlier.iter().filter(|then| then.setup == now.setup));
    if same_setup.is_empty() {
        "parameters"
    } else if same_setup.iter().all(|then| then.terms != now.terms) {
        "`better`, `target`, `resolution`, `within` or `allow_missing`"
    } else if same_setup.iter().any(|then| then.files == now.files) {
        "`measures`, `extras` or `paired`"
    } else if job.cell.has_programs() {
        "script"
    } else {
        "game's data"
    }
}
