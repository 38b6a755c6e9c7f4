//! `slurm`, with stand-ins for `sbatch` and `squeue`, and with bash for the nodes.

use std::process::Stdio;

use crate::players::{BISECT, COUNT_UP, player, scripted};
use crate::sandbox::{Output, Sandbox, guess, mixed, wait_until};

/// Numbers jobs from 1, and refuses a script whose name is in the file `refused`.
const SBATCH: &str = r#"#!/bin/sh
for script; do :; done
if grep -qsx "${script##*/}" refused; then echo "sbatch: error: too many jobs" >&2; exit 1; fi
echo "$*" >> submissions
cluster=$(sed -n 's/^#SBATCH --clusters=/;/p' "$script")
echo "$(($(wc -l < submissions)))$cluster"
"#;

/// Like the real one, it knows only the jobs of the cluster that it is asked about, and obeys
/// `SQUEUE_STATES`.
const SQUEUE: &str = r#"#!/bin/sh
if [ -e down ]; then echo "slurm_load_jobs error: Unable to contact slurm controller" >&2; exit 1; fi
case "$*" in *--clusters=other*) echo "CLUSTER: other"; queue=other-queue;; *) queue=queue;; esac
if [ ! -e $queue ]; then echo "slurm_load_jobs error: Invalid job id specified" >&2; exit 1; fi
if [ "$SQUEUE_STATES" = all ]; then echo COMPLETED; fi
if [ -z "$SQUEUE_PARTITION" ]; then cat $queue; fi
"#;

fn with_slurm(lab: Sandbox) -> Sandbox {
    lab.write_program("bin/sbatch", SBATCH);
    lab.write_program("bin/squeue", SQUEUE);
    lab
}

fn plain_cluster() -> Sandbox {
    with_slurm(Sandbox::with(&guess("n = 100\ntrials = 50", "'bisect'")))
}

/// One task, or the merge.
fn on_a_node(lab: &Sandbox, script: &str, task: u32) -> Output {
    let script = lab.path(&format!("reports/x/slurm/{script}.sbatch"));
    let mut bash = std::process::Command::new("bash");
    bash.env("SLURM_ARRAY_TASK_ID", task.to_string());
    Output::of(bash.arg(script))
}

const SUBMIT: &str = "slurm x.toml --shards 2 --submit --allow-commands";

#[test]
fn the_tasks_play_the_experiment_as_it_was_submitted() {
    let lab = plain_cluster();
    lab.ok("run x.toml --out expected");
    lab.ok(SUBMIT);
    lab.edit("x.toml", "n = 100", "n = 7");
    on_a_node(&lab, "array", 1).exits(0);
    on_a_node(&lab, "array", 2).exits(0);
    on_a_node(&lab, "merge", 0).exits(0);
    assert_eq!(lab.data("reports/x"), lab.data("expected"));
}

#[test]
fn a_program_that_changes_while_tasks_wait_fails_them() {
    let lab = with_slurm(scripted("", &player(BISECT)));
    lab.ok(SUBMIT);
    lab.write("s.sh", player(COUNT_UP));
    on_a_node(&lab, "array", 1).exits(2);
    lab.ok(SUBMIT);
    on_a_node(&lab, "array", 1).exits(0);
    on_a_node(&lab, "array", 2).exits(0);
    lab.ok(SUBMIT).prints(&["2 shards of 2 to play"]);
}

#[test]
fn jobs_on_another_cluster_are_looked_for_there() {
    let lab = plain_cluster();
    let submit = format!("{SUBMIT} -- --clusters=other");
    lab.ok(&submit);
    lab.assert_holds("submissions", &["--dependency=afterany:1 --clusters=other"]);
    lab.write("other-queue", "PENDING\n");
    lab.refuses(&submit, &["still queued", "scancel '--clusters=other' 1 2"]);
    lab.write("other-queue", "");
    lab.ok(&submit);
}

#[test]
fn nothing_is_submitted_twice_because_squeue_is_silent() {
    let lab = plain_cluster();
    lab.ok(SUBMIT);
    lab.write("queue", "RUNNING\n");
    Output::of(lab.command(SUBMIT).env("SQUEUE_PARTITION", "another")).warns(&["still queued"]);
    lab.write("down", "");
    let expected = ["cannot find out", "Unable to contact", "slurm/submitted"];
    lab.refuses(SUBMIT, &expected);
    assert_eq!(lab.read("submissions").lines().count(), 2);
}

#[test]
fn waiting_ends_with_the_merge_whatever_squeue_is_told_to_show() {
    let lab = plain_cluster();
    lab.write("queue", "PENDING\n");
    let mut waiting = lab.command("slurm x.toml --shards 1 --wait -- --output=elsewhere");
    waiting.env("SQUEUE_STATES", "all").stdout(Stdio::piped());
    let waiting = waiting.spawn().unwrap();
    wait_until(|| lab.has("submissions") && lab.read("submissions").lines().count() == 2);
    on_a_node(&lab, "array", 1).exits(0);
    on_a_node(&lab, "merge", 0).exits(0);
    lab.write("queue", "");
    Output::of_child(waiting)
        .exits(0)
        .prints(&["bisect", "Report: "]);
}

#[test]
fn the_number_of_running_tasks_can_be_limited() {
    let lab = plain_cluster();
    for limit in [
        "--max-running 2",
        "-- --array=1-8%2",
        "-- --array 1-8%2",
        "-- -a1-8%2",
        "-- -a %2 --mem=1G",
    ] {
        lab.ok(&format!("slurm x.toml --shards 8 {limit}"));
        let arrays = ["array", "merge"].map(|script| {
            let text = lab.read(&format!("reports/x/slurm/{script}.sbatch"));
            let is_limit = |line: &&str| line.starts_with("#SBATCH") && line.contains("%2");
            String::from_iter(text.lines().filter(is_limit))
        });
        assert_eq!(arrays, ["#SBATCH --array=1-8%2", ""], "{limit}");
    }
    let command = "slurm x.toml --shards 8 -- --array=1-4";
    lab.refuses(command, &["--max-running", "1-8"]);
}

#[test]
fn a_refused_merge_is_submitted_again_on_its_own() {
    let lab = plain_cluster();
    lab.write("refused", "merge.sbatch\n");
    lab.write("queue", "RUNNING\n");
    let advice = "submit again, which adds only the merge";
    lab.refuses(SUBMIT, &["too many jobs", advice, "scancel 1"]);
    lab.write("refused", "");
    lab.ok(SUBMIT);
    assert_eq!(lab.read("submissions").lines().count(), 2);
    lab.assert_holds("submissions", &["afterany:1"]);
    lab.refuses(SUBMIT, &["still queued"]);
}

/// There they beat the `SBATCH_*` variables, which beat the script's own lines.
#[test]
fn the_users_options_are_on_the_command_line_of_sbatch() {
    let lab = plain_cluster();
    let options = "--partition short --time 5 -- --account=lab";
    let expected = ["--partition=short", "--time=5", "--account=lab"];
    lab.ok(&format!("slurm x.toml --shards 2 {options}"))
        .prints(&expected);
    lab.ok(&format!("{SUBMIT} {options}"));
    let submissions = lab.read("submissions");
    assert_eq!(submissions.matches(&expected.join(" ")).count(), 2);
}

#[test]
fn a_resubmission_resumes_until_the_merge_and_never_takes_older_games() {
    let lab = with_slurm(crate::resume::rare_losses());
    let computed = |flags: &str| {
        lab.ok(&format!("{SUBMIT} {flags}"));
        for (script, task) in [("array", 1), ("array", 2), ("merge", 0)] {
            on_a_node(&lab, script, task).exits(0);
        }
        lab.json("reports/x/run.json")["computed_trials"].clone()
    };
    assert_eq!(computed(""), 4000);
    assert_eq!(computed("--resume"), 0);

    // Only one task of this submission runs, so the other has games of the old rate in store.
    lab.write("rate", "2\n");
    lab.ok(SUBMIT);
    on_a_node(&lab, "array", 1).exits(0);
    assert_eq!(computed(""), 2000);
    lab.ok("run x.toml --allow-commands --out local");
    assert_eq!(lab.data("reports/x"), lab.data("local"));
}

#[test]
fn the_batch_scripts_do_the_run_when_bash_plays_slurm() {
    let lab = Sandbox::with(&mixed(100));
    let file = "it's $(touch hacked).toml";
    let out = "o\"ut `touch hacked` 100%";
    lab.write(file, lab.read("x.toml"));
    let [quoted_file, quoted_out] = [file, out].map(|word| shlex::try_quote(word).unwrap());
    let slurm = format!(
        "slurm {quoted_file} --shards 5 --max-array 3 --out {quoted_out} \
         --seed 4 --time 1:00 -- --comment 'a b'"
    );
    let array = format!("{out}/slurm/array.sbatch");
    let merge = format!("{out}/slurm/merge.sbatch");
    let bash = |script: &str, task: u32| {
        let mut command = std::process::Command::new("bash");
        command.env("SLURM_ARRAY_TASK_ID", task.to_string());
        command.envs([("SLURM_ARRAY_JOB_ID", "1"), ("SLURM_JOB_ID", "2")]);
        Output::of(command.arg(lab.path(script)).current_dir(lab.path(out)))
    };
    lab.ok(&slurm);
    lab.assert_holds(&array, &["#SBATCH --array=1-3\n"]);
    lab.assert_holds(&array, &["#SBATCH --time=1:00\n"]);
    lab.assert_holds(&array, &["#SBATCH --comment \"a b\"\n"]);
    bash(&array, 2).exits(0);
    bash(&merge, 0).exits(2);
    lab.ok(&slurm);
    lab.assert_holds(&array, &["#SBATCH --array=1,3\n"]);
    bash(&array, 1).exits(0);
    bash(&array, 3).exits(0);
    bash(&merge, 0).exits(0);
    lab.ok("run x.toml --seed 4");
    assert!(lab.data(out) == lab.data("reports/x") && !lab.has("hacked"));
}
