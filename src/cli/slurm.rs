//! `guesslab slurm`: submits the scripts of `crate::batch`, and waits. Slurm does the scheduling.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::load::Source;
use super::terminal::{print_lines, say};
use super::{Context, Error, count_within, signals};
use crate::batch::Batch;
use crate::files::{self, FileError};
use crate::run::Workspace;
use crate::run::shard::{self, Shard, ShardFile};
use crate::text::{counted, shell_line};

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
    /// The highest array index that the cluster allows; beyond it, a task plays several shards
    #[arg(long, value_name = "INDEX", default_value_t = 1000, value_parser = count_within(1, 1_000_000))]
    max_array: u64,
    /// Further sbatch options, after `--`, such as: -- --mem=2G --account=lab
    #[arg(last = true, value_name = "SBATCH_OPTION")]
    options: Vec<String>,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Error> {
    let plan = args.source.plan(context)?;
    shard::refuse_precision(&plan)?;
    let out = std::path::absolute(args.out.clone().unwrap_or_else(|| args.source.default_out()))?;
    let _workspace = Workspace::claim(&out, "slurm")?;
    let batch = describe(args, out)?;
    files::ensure_writable(&batch.log_folder())?;

    let submits = args.submit || args.wait;
    let record = batch.folder().join("submitted");
    if let Ok(ids) = fs::read_to_string(&record) {
        let active: Vec<&str> = ids.split_whitespace().filter(|id| is_queued(id).unwrap_or(false)).collect();
        if !active.is_empty() {
            return Err(format!(
                "the last submission is still queued or running\nhelp: wait for it, or end it with: scancel {}",
                active.join(" ")
            )
            .into());
        }
    }
    let (experiment, count) = (shard::fingerprint(&plan), batch.shards);
    let path_of = |index| Shard { index, count }.file_in(&batch.shard_folder());
    let missing: Vec<u32> = (1..=count)
        .filter(|&index| !ShardFile::read(&path_of(index)).is_ok_and(|file| file.is_current(&experiment)))
        .collect();
    // Otherwise a merge after failed tasks would pass off the shards of an older experiment as this one's.
    missing.iter().for_each(|&index| drop(fs::remove_file(path_of(index))));
    let (array, merge) = (batch.folder().join("array.sbatch"), batch.folder().join("merge.sbatch"));
    files::write_whole(&array, batch.array_script(&missing).as_bytes())?;
    files::write_whole(&merge, batch.merge_script().as_bytes())?;
    print_lines([format!(
        "Wrote {} and {}; {} of {count} to play.",
        array.display(),
        merge.display(),
        counted(missing.len(), "shard")
    )])?;
    if !submits {
        let [array, merge] = [array, merge].map(|script| shell_line([script.to_string_lossy()]));
        return print_lines([
            "Add --submit, or submit them yourself:".into(),
            format!("  sbatch --dependency=afterany:$(sbatch --parsable {array}) {merge}"),
        ]);
    }

    let _ = fs::remove_file(batch.status_file());
    let array_id = (!missing.is_empty()).then(|| sbatch(&array, None)).transpose()?;
    files::write_whole(&record, array_id.clone().unwrap_or_default().as_bytes())?;
    let merge_id = sbatch(&merge, array_id.as_deref())?;
    let ids = array_id.iter().chain([&merge_id]).cloned().collect::<Vec<_>>().join(" ");
    files::write_whole(&record, ids.as_bytes())?;
    let array_line = array_id.map(|id| format!("Submitted the array job {id}."));
    print_lines(
        array_line
            .into_iter()
            .chain([format!("Submitted the merge job {merge_id}. Logs go to {}", batch.log_folder().display())]),
    )?;
    if args.wait {
        signals::watch(&format!("the jobs go on. To end them: scancel {ids}"));
        wait(&batch, &merge_id)?;
    }
    Ok(())
}

fn describe(args: &Args, out: PathBuf) -> Result<Batch, Error> {
    let named = [("partition", &args.partition), ("time", &args.time)];
    let options = named.into_iter().filter_map(|(name, value)| Some(format!("--{name}={}", value.as_ref()?)));
    let options: Vec<String> = options.chain(args.options.iter().cloned()).collect();
    if let Some(option) = options.iter().find(|option| option.contains(char::is_control)) {
        return Err(format!(
            "the sbatch option {option:?} holds a line break or another control character\nhelp: remove it"
        )
        .into());
    }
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
        name: source.file.file_stem().unwrap_or_default().to_string_lossy().into(),
        run_arguments,
        out,
        shards: args.shards as u32,
        tasks: args.shards.min(args.max_array) as u32,
        cpus: args.cpus.or(source.threads).unwrap_or(1),
        options,
    })
}

/// The job's id. With `after`, it starts when that job has ended, well or badly.
fn sbatch(script: &Path, after: Option<&str>) -> Result<String, Error> {
    let output = Command::new("sbatch")
        .arg("--parsable")
        .args(after.map(|id| format!("--dependency=afterany:{id}")))
        .arg(script)
        .output();
    let output = output.map_err(|error| {
        format!(
            "cannot run `sbatch`: {error}\nhelp: submit from a machine that has Slurm, such as the cluster's login node"
        )
    })?;
    let id: String = String::from_utf8_lossy(&output.stdout)
        .lines()
        .last()
        .unwrap_or("")
        .trim()
        .chars()
        .take_while(char::is_ascii_digit)
        .collect();
    if !output.status.success() || id.is_empty() {
        let problem = format!("sbatch refused it: {}", String::from_utf8_lossy(&output.stderr).trim());
        return Err(FileError::new(
            script,
            problem,
            "mend the partition, time, CPUs or other options, and submit again",
        )
        .into());
    }
    Ok(id)
}

/// An error if the controller did not answer.
fn is_queued(id: &str) -> Result<bool, String> {
    let output = Command::new("squeue")
        .args(["--noheader", "--format=%T", "--jobs", id])
        .output()
        .map_err(|error| error.to_string())?;
    match String::from_utf8_lossy(&output.stderr) {
        _ if output.status.success() => Ok(!output.stdout.trim_ascii().is_empty()),
        complaint if complaint.contains("Invalid job id") => Ok(false),
        complaint => Err(complaint.trim().into()),
    }
}

/// The merge job writes its exit code to a file, since a cluster may keep no accounts for `sacct`.
fn wait(batch: &Batch, merge_id: &str) -> Result<(), Error> {
    let (mut pause, mut unanswered) = (Duration::from_millis(250), 0);
    loop {
        match is_queued(merge_id) {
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
        fs::read_to_string(batch.status_file()).inspect_err(|_| std::thread::sleep(Duration::from_millis(500))).ok()
    };
    let status = (0..20).find_map(read_status);
    let log = fs::read_to_string(batch.log_folder().join(format!("merge-{merge_id}.log"))).unwrap_or_default();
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
