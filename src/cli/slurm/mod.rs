//! `guesslab slurm`: writes batch scripts, submits them, and waits. Slurm does the scheduling.

mod options;
mod scheduler;
mod scripts;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use self::scheduler::{Job, cancel_command};
use self::scripts::Batch;
use super::load::Source;
use super::terminal::{print_lines, say};
use super::{Context, Error, claim, count_within, signals};
use crate::experiment::Plan;
use crate::run::shard::{self, Shard, ShardFile, Submission};
use crate::support::files::{self, FileError};
use crate::support::json;
use crate::support::text::{counted, shell_word};

const MEND_THE_OPTIONS: &str = "mend the partition, time, CPUs or other options, and submit again";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// How many parts to split the work into
    #[arg(long, value_name = "K", value_parser = count_within(1, 1_000_000))]
    shards: u64,
    /// Where to write; every node must see it [default: reports/FILE_STEM]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Submit the jobs for the shards that are still missing
    #[arg(long)]
    submit: bool,
    /// Submit, wait for the merge, and fail if it does
    #[arg(long)]
    wait: bool,
    /// The partition to run in
    #[arg(long, value_name = "NAME")]
    partition: Option<String>,
    /// Each task's time limit, in Slurm's format, such as 2:00:00
    #[arg(long, value_name = "LIMIT")]
    time: Option<String>,
    /// CPUs for each task [default: --threads, or else 1]
    #[arg(long, visible_alias = "cpus-per-task", value_name = "K", value_parser = count_within(1, 1024))]
    cpus: Option<u64>,
    /// The most tasks that may run at once [default: as many as the cluster allows]
    #[arg(long, value_name = "K", value_parser = count_within(1, 1_000_000))]
    max_running: Option<u64>,
    /// The highest array index that the cluster allows; beyond it, a task plays several shards
    #[arg(long, value_name = "INDEX", default_value_t = 1000, value_parser = count_within(1, 1_000_000))]
    max_array: u64,
    /// Further sbatch options, after `--`, such as: -- --mem=2G --account=lab
    #[arg(last = true, value_name = "SBATCH_OPTION")]
    options: Vec<String>,
}

/// The jobs of the last submission.
#[derive(Default, Serialize, Deserialize)]
struct Record {
    experiment: String,
    shards: u32,
    array: Option<Job>,
    merge: Option<Job>,
}

impl Record {
    fn path(batch: &Batch) -> PathBuf {
        batch.folder().join("submitted")
    }

    fn read(batch: &Batch) -> Self {
        let text = fs::read_to_string(Self::path(batch)).unwrap_or_default();
        serde_json::from_str(&text).unwrap_or_else(|_| {
            // The first release wrote the ids alone.
            let mut jobs = text.split_whitespace().filter_map(Job::parse);
            Self {
                array: jobs.next(),
                merge: jobs.next(),
                ..Self::default()
            }
        })
    }

    fn write(&self, batch: &Batch) -> Result<(), FileError> {
        files::write_whole(&Self::path(batch), json::pretty(self).as_bytes())
    }

    fn cancel_command(&self) -> String {
        cancel_command(&self.array.iter().chain(&self.merge).collect::<Vec<_>>())
    }
}

pub fn run(args: &Args, context: &Context) -> Result<(), Error> {
    let plan = args.source.plan(context)?;
    shard::refuse_precision(&plan)?;
    let out = std::path::absolute(
        args.out
            .clone()
            .unwrap_or_else(|| args.source.default_out()),
    )?;
    let submission = Submission::of(&plan);
    let batch = describe(args, out, &submission)?;
    let _workspace = claim(&batch.out, "slurm")?;
    crate::output::export::folder::check(&batch.out)?;
    files::ensure_writable(&batch.log_folder())?;

    let (array_script, merge_script) = (
        batch.folder().join("array.sbatch"),
        batch.folder().join("merge.sbatch"),
    );
    let submits = args.submit || args.wait;
    let mut array = array_that_lacks_its_merge(&batch)?;
    files::write_whole(&merge_script, batch.merge_script().as_bytes())?;
    if let Some(job) = &array {
        print_lines([format!(
            "The array job {} is still queued or running, and lacks only its merge.",
            job.id
        )])?;
        if !submits {
            return print_lines(["Add --submit to submit that."]);
        }
    } else {
        let missing = clear_stale_shards(&plan, &batch);
        files::write_whole(
            &batch.submission_file(),
            json::pretty(&submission).as_bytes(),
        )?;
        files::write_whole(&array_script, batch.array_script(&missing).as_bytes())?;
        let (array_name, merge_name) = (array_script.display(), merge_script.display());
        let to_play = counted(missing.len(), "shard");
        print_lines([format!(
            "Wrote {array_name} and {merge_name}; {to_play} of {} to play.",
            batch.shards
        )])?;
        if !submits {
            let [array, merge] =
                [array_script, merge_script].map(|script| shell_word(&script.to_string_lossy()));
            return print_lines([
                "Add --submit, or submit them yourself:".into(),
                format!(
                    "  sbatch --dependency=afterany:$(sbatch --parsable {array} | cut -d';' -f1) {merge}"
                ),
            ]);
        }
        if !missing.is_empty() {
            let job = array.insert(Job::submit(&array_script, None, MEND_THE_OPTIONS)?);
            print_lines([format!("Submitted the array job {}.", job.id)])?;
        }
    }

    let (merge, record) = submit_merge(&batch, &merge_script, array)?;
    if args.wait {
        signals::watch(&format!(
            "the jobs go on. To end them: {}",
            record.cancel_command()
        ));
        wait(&batch, &merge)?;
    }
    Ok(())
}

/// An error if the last submission is still at work in any other way, or if Slurm cannot say.
fn array_that_lacks_its_merge(batch: &Batch) -> Result<Option<Job>, Error> {
    let record = Record::read(batch);
    let is_active = |job: &Option<Job>| {
        job.as_ref().map_or(Ok(false), Job::is_active).map_err(|complaint| {
            format!(
                "cannot find out whether the last submission is still running: {complaint}\n\
                 help: try again when squeue answers; if you know that its jobs have ended, remove {}",
                Record::path(batch).display()
            )
        })
    };
    let is_same_work = record.experiment == batch.experiment && record.shards == batch.shards;
    match (is_active(&record.array)?, is_active(&record.merge)?) {
        (false, false) => Ok(None),
        (true, false) if is_same_work => Ok(record.array),
        _ => Err(format!(
            "the last submission is still queued or running\nhelp: wait for it, or end it with: {}",
            record.cancel_command()
        )
        .into()),
    }
}

/// Removes the shards that a merge must not take for current ones, and gives all that are to be played.
fn clear_stale_shards(plan: &Plan, batch: &Batch) -> Vec<u32> {
    let path_of = |index| {
        Shard {
            index,
            count: batch.shards,
        }
        .file_in(&batch.shard_folder())
    };
    let is_current = |index| {
        ShardFile::read(&path_of(index)).is_ok_and(|file| file.is_current(&batch.experiment))
    };
    let mut missing: Vec<u32> = (1..=batch.shards)
        .filter(|&index| !is_current(index))
        .collect();
    // Only a task can tell, by replaying saved games, whether a program still plays as it did.
    if missing.is_empty() && plan.programs().next().is_some() {
        missing.extend(1..=batch.shards);
    }
    for &index in &missing {
        let _ = fs::remove_file(path_of(index));
    }
    missing
}

fn submit_merge(batch: &Batch, script: &Path, array: Option<Job>) -> Result<(Job, Record), Error> {
    let _ = fs::remove_file(batch.status_file());
    let mut record = Record {
        experiment: batch.experiment.clone(),
        shards: batch.shards,
        array,
        merge: None,
    };
    record.write(batch)?;
    let help = match &record.array {
        Some(array) => format!(
            "the array job {} goes on. Mend the cause and submit again, which adds only the merge; or end it with: {}",
            array.id,
            record.cancel_command()
        ),
        None => MEND_THE_OPTIONS.into(),
    };
    let merge = Job::submit(script, record.array.as_ref(), &help)?;
    record.merge = Some(merge.clone());
    record.write(batch)?;
    print_lines([format!(
        "Submitted the merge job {}. Logs go to {}",
        merge.id,
        batch.log_folder().display()
    )])?;
    Ok((merge, record))
}

fn describe(args: &Args, out: PathBuf, submission: &Submission) -> Result<Batch, Error> {
    let named = [("partition", &args.partition), ("time", &args.time)];
    let given = named
        .into_iter()
        .filter_map(|(name, value)| Some(format!("--{name}={}", value.as_ref()?)));
    let tasks = args.shards.min(args.max_array);
    let options = options::read(
        &given
            .chain(args.options.iter().cloned())
            .collect::<Vec<_>>(),
        tasks,
    )?;
    let source = &args.source;
    let mut run_arguments = vec![source.name()];
    run_arguments.extend(
        [("--seed", source.seed), ("--trials", source.trials)]
            .into_iter()
            .filter_map(|(flag, value)| Some(format!("{flag}={}", value?))),
    );
    run_arguments.extend(source.allow_commands.then(|| "--allow-commands".into()));
    Ok(Batch {
        program: std::env::current_exe()?,
        working_folder: std::env::current_dir()?,
        name: source
            .file
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        run_arguments,
        out,
        shards: args.shards as u32,
        experiment: submission.experiment.clone(),
        tasks: tasks as u32,
        max_running: args.max_running.or(options.max_running),
        cpus: args.cpus.or(source.threads).unwrap_or(1),
        options: options.words,
    })
}

/// The merge job writes its exit code to a file, since a cluster may keep no accounts for `sacct`.
fn wait(batch: &Batch, merge: &Job) -> Result<(), Error> {
    let (mut pause, mut unanswered) = (Duration::from_millis(250), 0);
    loop {
        match merge.is_active() {
            Ok(false) => break,
            Ok(true) => unanswered = 0,
            Err(complaint) if unanswered >= 20 => {
                return Err(format!(
                    "squeue does not answer: {complaint}\nhelp: the jobs may still run; look in {}",
                    batch.out.display()
                )
                .into());
            }
            Err(_) => unanswered += 1,
        }
        std::thread::sleep(pause);
        pause = pause.mul_f64(1.1).min(Duration::from_secs(30));
    }
    // A network file system may take a moment to show the file.
    let read_status = |_| {
        fs::read_to_string(batch.status_file())
            .inspect_err(|_| std::thread::sleep(Duration::from_millis(500)))
            .ok()
    };
    let status = (0..20).find_map(read_status);
    let log = fs::read_to_string(batch.log_folder().join(format!("merge-{}.log", merge.id)))
        .unwrap_or_default();
    if status.is_some_and(|status| status.trim() == "0") {
        return print_lines(log.lines());
    }
    say("note", &format!("the merge job's log:\n{log}"));
    Err(format!(
        "the jobs did not finish the run\nhelp: see the logs in {}, then submit again; only what is missing will run",
        batch.log_folder().display()
    )
    .into())
}
