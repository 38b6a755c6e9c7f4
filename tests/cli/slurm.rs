//! `slurm`, with stand-ins for `sbatch` and `squeue`, and with bash for the nodes.

use crate::sandbox::{Sandbox, assert_contains, study};
use crate::stale::{BISECT, COUNT_UP, against_the_adversary, player};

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

fn cluster(experiment: &str) -> Sandbox {
    with_slurm(Sandbox::with(experiment))
}

fn with_slurm(lab: Sandbox) -> Sandbox {
    lab.write_program("bin/sbatch", SBATCH);
    lab.write_program("bin/squeue", SQUEUE);
    lab
}

fn plain_cluster() -> Sandbox {
    cluster(&study("guess", "n = 100\ntrials = 50", "'bisect'"))
}

/// The exit code of one task, or of the merge.
fn on_a_node(lab: &Sandbox, script: &str, task: u32) -> i32 {
    let mut bash = std::process::Command::new("bash");
    bash.arg(lab.path(&format!("reports/x/slurm/{script}.sbatch")))
        .env("SLURM_ARRAY_TASK_ID", task.to_string());
    bash.output().unwrap().status.code().unwrap()
}

const SUBMIT: &str = "slurm x.toml --shards 2 --submit --allow-commands";

#[test]
fn the_tasks_play_the_experiment_as_it_was_submitted() {
    let lab = plain_cluster();
    lab.ok("run x.toml --out expected");
    lab.ok(SUBMIT);
    lab.write("x.toml", lab.read("x.toml").replace("n = 100", "n = 7"));
    assert_eq!(on_a_node(&lab, "array", 1), 0);
    assert_eq!(on_a_node(&lab, "array", 2), 0);
    assert_eq!(on_a_node(&lab, "merge", 0), 0);
    assert_eq!(lab.data("reports/x"), lab.data("expected"));
}

#[test]
fn a_program_that_changes_while_tasks_wait_fails_them() {
    let lab = cluster(&against_the_adversary("command = ['sh', 's.sh']"));
    lab.write("s.sh", player(BISECT));
    lab.ok(SUBMIT);
    lab.write("s.sh", player(COUNT_UP));
    assert_eq!(on_a_node(&lab, "array", 1), 2);
    lab.ok(SUBMIT);
    assert_eq!(
        (on_a_node(&lab, "array", 1), on_a_node(&lab, "array", 2)),
        (0, 0)
    );
    assert_contains(&lab.ok(SUBMIT).stdout, &["2 shards of 2 to play"]);
}

#[test]
fn jobs_on_another_cluster_are_looked_for_there() {
    let lab = plain_cluster();
    let submit = format!("{SUBMIT} -- --clusters=other");
    lab.ok(&submit);
    assert_contains(
        &lab.read("submissions"),
        &["--dependency=afterany:1 --clusters=other"],
    );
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
    let filtered = lab
        .command(SUBMIT)
        .env("SQUEUE_PARTITION", "another")
        .output()
        .unwrap();
    assert_contains(
        &String::from_utf8_lossy(&filtered.stderr),
        &["still queued"],
    );
    lab.write("down", "");
    lab.refuses(
        SUBMIT,
        &["cannot find out", "Unable to contact", "slurm/submitted"],
    );
    assert_eq!(lab.read("submissions").lines().count(), 2);
}

#[test]
fn waiting_ends_with_the_merge_whatever_squeue_is_told_to_show() {
    let lab = plain_cluster();
    lab.write("queue", "PENDING\n");
    let mut waiting = lab.command("slurm x.toml --shards 1 --wait -- --output=elsewhere");
    let mut waiting = waiting
        .env("SQUEUE_STATES", "all")
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    crate::sandbox::wait_until(|| {
        lab.path("submissions").exists() && lab.read("submissions").lines().count() == 2
    });
    assert_eq!(
        (on_a_node(&lab, "array", 1), on_a_node(&lab, "merge", 0)),
        (0, 0)
    );
    lab.write("queue", "");
    crate::sandbox::wait_until(|| waiting.try_wait().unwrap().is_some());
    let output = waiting.wait_with_output().unwrap();
    assert!(output.status.success());
    assert_contains(
        &String::from_utf8_lossy(&output.stdout),
        &["bisect", "Report: "],
    );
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
            text.lines()
                .filter(|line| line.starts_with("#SBATCH") && line.contains("%2"))
                .collect::<String>()
        });
        assert_eq!(arrays, ["#SBATCH --array=1-8%2", ""], "{limit}");
    }
    lab.refuses(
        "slurm x.toml --shards 8 -- --array=1-4",
        &["--max-running", "1-8"],
    );
}

#[test]
fn a_refused_merge_is_submitted_again_on_its_own() {
    let lab = plain_cluster();
    lab.write("refused", "merge.sbatch\n");
    lab.write("queue", "RUNNING\n");
    lab.refuses(
        SUBMIT,
        &[
            "too many jobs",
            "submit again, which adds only the merge",
            "scancel 1",
        ],
    );
    lab.write("refused", "");
    lab.ok(SUBMIT);
    let submissions = lab.read("submissions");
    assert!(
        submissions.lines().count() == 2 && submissions.contains("afterany:1"),
        "{submissions}"
    );
    lab.refuses(SUBMIT, &["still queued"]);
}

/// There they beat the `SBATCH_*` variables, which beat the script's own lines.
#[test]
fn the_users_options_are_on_the_command_line_of_sbatch() {
    let lab = plain_cluster();
    let options = "--partition short --time 5 -- --account=lab";
    let expected = ["--partition=short", "--time=5", "--account=lab"];
    assert_contains(
        &lab.ok(&format!("slurm x.toml --shards 2 {options}")).stdout,
        &expected,
    );
    lab.ok(&format!("{SUBMIT} {options}"));
    assert_eq!(
        lab.read("submissions").matches(&expected.join(" ")).count(),
        2
    );
}

#[test]
fn a_resubmission_resumes_until_the_merge_and_never_takes_older_games() {
    let lab = with_slurm(crate::resume::rare_losses());
    let computed = |flags: &str| {
        lab.ok(&format!("{SUBMIT} {flags}"));
        for (script, task) in [("array", 1), ("array", 2), ("merge", 0)] {
            assert_eq!(on_a_node(&lab, script, task), 0);
        }
        lab.json("reports/x/run.json")["computed_trials"].clone()
    };
    assert_eq!(computed(""), 4000);
    assert_eq!(computed("--resume"), 0);

    // Only one task of this submission runs, so the other has games of the old rate in store.
    lab.write("rate", "2\n");
    lab.ok(SUBMIT);
    assert_eq!(on_a_node(&lab, "array", 1), 0);
    assert_eq!(computed(""), 2000);
    lab.ok("run x.toml --allow-commands --out local");
    assert_eq!(lab.data("reports/x"), lab.data("local"));
}
