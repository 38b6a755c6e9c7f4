//! Saved work: an append-only file of finished trial ranges, one line each behind a checksum.
//! Whatever damages it costs only the lines that it touches.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::job::{Identity, Job};
use super::options::RunOptions;
use super::segment::Segment;
use super::workspace::{Workspace, build_id};
use crate::game::Witness;
use crate::support::files::{self, FileError};
use crate::support::json;
use crate::support::rng::StreamKey;
use crate::support::text::counted;

const DAMAGED: &str = "part of the saved work was cut off or damaged, and is computed again";
const OTHER_BUILD: &str =
    "the saved work is from another build of the program, whose code may differ; computing afresh";

#[derive(Serialize, Deserialize)]
struct Line {
    job: Identity,
    /// Kept only to say why work is not reused.
    cell: String,
    segment: Segment,
}

impl Line {
    fn append_to(&self, text: &mut String) {
        let body = json::compact(self);
        text.extend([&checksum(&body), " ", &body, "\n"]);
    }

    fn parse(line: &[u8]) -> Option<Self> {
        let line = std::str::from_utf8(line).ok()?.strip_suffix('\n')?;
        let (stated, body) = line.split_once(' ')?;
        if checksum(body) != stated {
            return None;
        }
        let line: Self = serde_json::from_str(body).ok()?;
        let has_its_measures = line
            .job
            .measures
            .iter()
            .all(|name| line.segment.tally.measures.contains_key(name));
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

pub struct Journal {
    /// It has the build in its name.
    path: PathBuf,
    /// What was there at the start.
    saved: BTreeMap<Identity, SavedJob>,
    was_damaged: bool,
    other_builds: Vec<PathBuf>,
}

impl Journal {
    /// `None` for a run that saves nothing.
    pub fn of(options: &RunOptions) -> Result<Option<Self>, FileError> {
        let open = |workspace| Self::open(workspace, options.is_fresh);
        options.saving_in.map(open).transpose()
    }

    /// With `is_fresh`, it starts empty.
    fn open(workspace: &Workspace, is_fresh: bool) -> Result<Self, FileError> {
        let path = workspace.folder().join(format!("saved-{}.log", build_id()));
        let is_journal = |other: &Path| other.extension().is_some_and(|ending| ending == "log");
        let other_builds = workspace
            .files()
            .filter(|other| *other != path && is_journal(other))
            .collect();
        let bytes = if is_fresh {
            Vec::new()
        } else {
            fs::read(&path).unwrap_or_default()
        };
        let mut journal = Self {
            path,
            saved: BTreeMap::new(),
            was_damaged: false,
            other_builds,
        };

        let lines: Vec<&[u8]> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
        for line in &lines {
            match Line::parse(line) {
                Some(Line { job, cell, segment }) => {
                    let saved = journal.saved.entry(job).or_default();
                    saved.cell = cell;
                    saved.segments.push(segment);
                }
                None => journal.was_damaged = true,
            }
        }
        let mut lines_needed = 0;
        for saved in journal.saved.values_mut() {
            Segment::coalesce(&mut saved.segments);
            lines_needed += saved.segments.len();
        }
        if is_fresh || lines_needed < lines.len() {
            journal.rewrite()?;
        }
        Ok(journal)
    }

    fn rewrite(&self) -> Result<(), FileError> {
        let mut text = String::new();
        for (job, saved) in &self.saved {
            for segment in &saved.segments {
                Line {
                    job: job.clone(),
                    cell: saved.cell.clone(),
                    segment: segment.clone(),
                }
                .append_to(&mut text);
            }
        }
        files::write_whole(&self.path, text.as_bytes())
    }

    pub fn saved(&self, job: &Job) -> &[Segment] {
        self.saved
            .get(&job.identity)
            .map_or(&[], |saved| &saved.segments)
    }

    /// A few games to replay before a job's saved work is trusted; none for a strategy of this
    /// build.
    pub fn witnesses(&self, job: &Job) -> Vec<Witness> {
        let mut witnesses = Vec::new();
        for segment in self.saved(job) {
            witnesses.extend(&segment.witnesses);
        }
        Witness::thin(&mut witnesses);
        witnesses
    }

    /// By their [`Identity::files`], and only before anything new is saved.
    pub fn forget_programs(&mut self, programs: &HashSet<&str>) -> Result<(), FileError> {
        self.saved
            .retain(|job, _| !programs.contains(job.files.as_str()));
        self.rewrite()
    }

    /// Why some of the saved work is of no use.
    pub fn explain_misses(&self, jobs: &[Job]) -> Vec<String> {
        let mut notes = Vec::new();
        if self.was_damaged {
            notes.push(DAMAGED.into());
        }
        if self.saved.is_empty() {
            if !self.other_builds.is_empty() {
                notes.push(OTHER_BUILD.into());
            }
            return notes;
        }
        let mut earlier_by_cell = HashMap::<&str, Vec<&Identity>>::new();
        for (identity, saved) in &self.saved {
            earlier_by_cell
                .entry(&saved.cell)
                .or_default()
                .push(identity);
        }
        let mut cells_by_change = BTreeMap::<&str, Vec<String>>::new();
        for job in jobs.iter().filter(|job| self.saved(job).is_empty()) {
            let name = job.cell.name().to_string();
            if let Some(earlier) = earlier_by_cell.get(name.as_str()) {
                cells_by_change
                    .entry(what_changed(job, earlier))
                    .or_default()
                    .push(name);
            }
        }
        for (what, cells) in cells_by_change {
            let count = counted(cells.len(), "cell");
            notes.push(format!(
                "the {what} changed for {count}, such as {}; computing afresh",
                cells[0]
            ));
        }
        notes
    }

    pub fn save(&mut self, jobs: &[Job]) -> Result<(), FileError> {
        let mut text = String::new();
        for job in jobs {
            let unsaved = std::mem::take(&mut job.state().unsaved);
            for segment in unsaved {
                Line {
                    job: job.identity.clone(),
                    cell: job.cell.name().to_string(),
                    segment,
                }
                .append_to(&mut text);
            }
        }
        // It is not kept open, since Windows cannot replace an open file.
        let file = File::options().create(true).append(true).open(&self.path);
        let written = file.and_then(|mut file| file.write_all(text.as_bytes()));
        written.map_err(|error| FileError::writing(&self.path, &error))
    }

    /// Only after a complete run, so that starting the wrong build by mistake loses nothing.
    pub fn discard_other_builds(&self) {
        for path in &self.other_builds {
            let _ = fs::remove_file(path);
        }
    }
}

fn what_changed(job: &Job, earlier: &[&Identity]) -> &'static str {
    let now = &job.identity;
    let same_setup: Vec<_> = earlier
        .iter()
        .filter(|then| then.setup == now.setup)
        .collect();
    if same_setup.is_empty() {
        "parameters"
    } else if same_setup.iter().all(|then| then.terms != now.terms) {
        "`better`, `resolution` or `within`"
    } else if same_setup.iter().any(|then| then.files == now.files) {
        "`measures`, `extras` or `paired`"
    } else if job.cell.has_programs() {
        "script"
    } else {
        "game's data"
    }
}
