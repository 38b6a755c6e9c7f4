//! `guesslab slurm`: writes batch scripts, submits them, and waits. Slurm does the scheduling.

mod options;
mod record;
mod scheduler;
mod scripts;
mod waiting;

use std::fs;
use std::path::{Path, PathBuf};

use self::record::Record;
use self::scheduler::Job;
use self::scripts::{Scripts, quoted};
use super::context::{Context, Result};
use super::destination::Destination;
use super::report::warned;
use super::signals;
use super::source::Source;
use super::terminal::print_lines;
use crate::experiment::{Plan, PlannedCell};
use crate::output::{self, export};
use crate::results;
use crate::run::shard::{self, ShardFile, Submission};
use crate::run::{Attempt, Shard, Workspace, owner};
use crate::support::arguments::count_within;
use crate::support::files::{Comment, FileError};
use crate::support::text::{counted, shell_line};
use crate::support::{files, json};

const MEND_THE_OPTIONS: &str = "mend the partition, time, CPUs or other options, and submit again";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// How many parts to split the work into
    #[arg(long, value_name = "K", value_parser = count_within(1, 1_000_000))]
    shards: u64,
    #[command(flatten)]
    destination: Destination,
    /// Use the saved games of your own code even if the last submission was merged
    #[arg(long)]
    resume: bool,
    /// Submit the jobs for the shards that are still missing
    #[arg(long)]
    submit: bool,
    /// Submit, wait for the merge, and fail if it does
    #[arg(long)]
    wait: bool,
    /// Write the outputs although strategies fail, and list those as disqualified
    #[arg(long)]
    keep_going: bool,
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

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let plan = args.source.plan(context)?;
    shard::refuse_precision(&plan)?;
    let mut submission = Submission::of(&plan);
    let scripts = describe(args, &submission)?;
    let array_file = scripts.folder().join("array.sbatch");
    let merge_file = scripts.folder().join("merge.sbatch");
    if !scripts.is_forced {
        output::check_ahead(&scripts.out, &plan, &context.registry)?;
        files::ensure_signed(&array_file)?;
        files::ensure_signed(&merge_file)?;
    }
    let _workspace = warned(Workspace::claim(&scripts.out, "slurm")?);
    export::folder::check(&scripts.out, &plan.outline.report)?;
    files::ensure_writable(&scripts.log_folder())?;

    let submits = args.submit || args.wait;
    let mut array = record::array_that_lacks_its_merge(&scripts)?;
    if args.destination.out.is_none() {
        owner::record(&scripts.out, &args.source.file)?;
    }
    write_script(&merge_file, &scripts.merge_script())?;
    if let Some(Job { id, .. }) = &array {
        print_lines([format!(
            "The array job {id} is still queued or running, and lacks only its merge."
        )])?;
        if !submits {
            return print_lines(["Add --submit to submit that."]);
        }
    } else {
        let unfinished = attempt_to_resume(&scripts, args.resume);
        let missing = clear_stale_shards(&plan, &scripts, unfinished.is_some());
        submission.attempt = unfinished.unwrap_or(submission.attempt);
        let attempt = json::compact(&submission.attempt);
        files::write_whole(&attempt_file(&scripts), attempt.as_bytes())?;
        let submission = json::pretty(&submission);
        files::write_whole(&scripts.submission_file(), submission.as_bytes())?;
        write_script(&array_file, &scripts.array_script(&missing))?;
        let written = format!("{} and {}", array_file.display(), merge_file.display());
        let shards = format!("{} of {}", counted(missing.len(), "shard"), scripts.shards);
        print_lines([format!("Wrote {written}; {shards} to play.")])?;
        if !submits {
            return print_how_to_submit([&array_file, &merge_file], &scripts.options);
        }
        if !missing.is_empty() {
            let job = Job::submit(&array_file, &scripts.options, None, MEND_THE_OPTIONS)?;
            print_lines([format!("Submitted the array job {}.", job.id)])?;
            array = Some(job);
        }
    }

    let mut record = Record::new(&scripts, array);
    let merge = submit_merge(&scripts, &merge_file, &mut record)?;
    if args.wait {
        let cancel = record.cancel_command();
        signals::watch(&format!("the jobs go on. To end them: {cancel}"));
        waiting::wait(&scripts, &merge)?;
    }
    Ok(())
}

fn write_script(path: &Path, script: &str) -> Result<(), FileError> {
    files::write_whole(path, files::signed(script, Comment::Shell).as_bytes())
}

fn print_how_to_submit(array_and_merge: [&Path; 2], options: &[String]) -> Result<()> {
    let sbatch = shell_line([&["sbatch".into()], options].concat());
    let [array, merge] = array_and_merge.map(quoted);
    let array_id = format!("$({sbatch} --parsable {array} | cut -d';' -f1)");
    print_lines([
        "Add --submit, or submit them yourself:".into(),
        format!("  {sbatch} --dependency=afterany:{array_id} {merge}"),
    ])
}

fn attempt_file(scripts: &Scripts) -> PathBuf {
    scripts.shard_folder().join("attempt")
}

/// The attempt of the last submission, unless that has been merged: what a program reads may have changed
/// since, and that may be why it is submitted again.
fn attempt_to_resume(scripts: &Scripts, is_vouched_for: bool) -> Option<Attempt> {
    let modified = |path: &Path| path.metadata().and_then(|about| about.modified()).ok();
    let file = attempt_file(scripts);
    let is_merged = modified(&scripts.out.join(results::FILE_NAME)) > modified(&file);
    let attempt = serde_json::from_slice(&fs::read(file).ok()?).ok();
    attempt.filter(|_| is_vouched_for || !is_merged)
}

/// Removes the shards that a merge must not take for current ones, and gives all that are to be
/// played.
fn clear_stale_shards(plan: &Plan, scripts: &Scripts, is_resumed: bool) -> Vec<u32> {
    let (count, folder) = (scripts.shards, scripts.shard_folder());
    let path = |index| Shard { index, count }.file_in(&folder);
    let is_current = |file: ShardFile| file.is_current(&scripts.experiment);
    let mut missing = Vec::from_iter(1..=count);
    missing.retain(|&index| !ShardFile::read(&path(index)).is_ok_and(is_current));
    // Only a task can tell, by replaying saved games, whether a program still plays as it did.
    if (missing.is_empty() || !is_resumed) && plan.cells.iter().any(PlannedCell::has_users_code) {
        missing = Vec::from_iter(1..=count);
    }
    for &index in &missing {
        let _ = fs::remove_file(path(index));
    }
    missing
}

fn submit_merge(scripts: &Scripts, file: &Path, record: &mut Record) -> Result<Job> {
    let _ = fs::remove_file(scripts.status_file());
    let _ = fs::remove_file(scripts.summary_file());
    record.write(scripts)?;
    let help = match &record.array {
        Some(array) => format!(
            "the array job {} goes on. Mend the cause and submit again, \
             which adds only the merge; or end it with: {}",
            array.id,
            record.cancel_command()
        ),
        None => MEND_THE_OPTIONS.into(),
    };
    let merge = Job::submit(file, &scripts.options, record.array.as_ref(), &help)?;
    record.merge = Some(merge.clone());
    record.write(scripts)?;
    let (id, logs) = (&merge.id, scripts.log_folder().display().to_string());
    print_lines([format!("Submitted the merge job {id}. Logs go to {logs}")])?;
    Ok(merge)
}

fn describe(args: &Args, submission: &Submission) -> Result<Scripts> {
    let source = &args.source;
    let out = args.destination.folder(&source.file)?;
    let tasks = args.shards.min(args.max_array);
    let (options, max_running) = options::read(&sbatch_options(args), tasks)?;
    let name = source.file.file_stem().unwrap_or_default();
    Ok(Scripts {
        program: std::env::current_exe()?,
        working_folder: std::env::current_dir()?,
        name: name.to_string_lossy().into(),
        run_arguments: run_arguments(args),
        out: std::path::absolute(out)?,
        is_forced: args.destination.force.is_given,
        shards: args.shards as u32,
        experiment: submission.experiment.clone(),
        tasks: tasks as u32,
        max_running: args.max_running.or(max_running),
        cpus: args.cpus.or(source.threads.threads).unwrap_or(1),
        options,
    })
}

fn sbatch_options(args: &Args) -> Vec<String> {
    let partition = args.partition.as_ref();
    let mut options = Vec::from_iter(partition.map(|name| format!("--partition={name}")));
    options.extend(args.time.iter().map(|time| format!("--time={time}")));
    options.extend_from_slice(&args.options);
    options
}

fn run_arguments(args: &Args) -> Vec<String> {
    let source = &args.source;
    let mut words = vec![source.name()];
    words.extend(source.seed.map(|seed| format!("--seed={seed}")));
    words.extend(source.trials.map(|trials| format!("--trials={trials}")));
    words.extend(source.allow_commands.then(|| "--allow-commands".into()));
    words.extend(args.keep_going.then(|| "--keep-going".into()));
    words
}
