//! The saved games of users' code serve only with `--resume`.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::sandbox::{Sandbox, assert_contains, study, wait_until};

const TRIALS: u64 = 4000;
const RUN: &str = "run x.toml --allow-commands";

/// It loses 1,000 in so many games of a thousand as the file `rate` says.
/// While there is a file `stall`, it hangs after 1,500 games.
pub fn rare_losses() -> Sandbox {
    let keys = format!("command = ['sh', 's.sh']\nn = 1\ntrials = {TRIALS}");
    let lab = Sandbox::with(&study("external", &keys, "'a'"));
    lab.write(
        "s.sh",
        r#"read -r rate < rate
        while read -r line; do case $line in
        *'"event":"start"'*) seed=${line##*\"seed\":}; seed=${seed%%[!0-9]*}; echo ready;;
        *'"event":"play"'*)
            if [ -e stall ] && [ $((games += 1)) -gt 1500 ]; then : > stalled; sleep 100; fi
            echo $((seed % 1000 < rate ? 1000 : 0));;
        esac; done"#,
    );
    lab.write("rate", "1\n");
    lab
}

fn interrupt(lab: &Sandbox) -> String {
    lab.write("stall", "");
    let mut run = lab.command(&format!("{RUN} --threads 1"));
    let child = run
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    wait_until(|| lab.path("stalled").exists());
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    let stderr = child.wait_with_output().unwrap().stderr;
    for name in ["stall", "stalled"] {
        std::fs::remove_file(lab.path(name)).unwrap();
    }
    String::from_utf8(stderr).unwrap()
}

fn assert_is_as_played_afresh(lab: &Sandbox) {
    lab.ok(&format!("{RUN} --fresh --out afresh"));
    assert_eq!(lab.data("reports/x"), lab.data("afresh"));
}

#[test]
fn a_changed_data_file_shows_in_the_next_run() {
    let lab = rare_losses();
    assert!(!lab.ok(RUN).stderr.contains("--resume"));
    lab.write("rate", "20\n");
    assert_contains(&lab.ok(RUN).stderr, &["afresh", "--resume"]);
    let row = &lab.csv("reports/x/summary.csv")[0];
    let [mean, se] = ["mean", "se"].map(|key| row[key].parse::<f64>().unwrap());
    assert!((mean - 20.0).abs() < 4.0 * se, "{row:?}");
    assert_eq!(lab.computed("--allow-commands --resume"), 0);
    assert_is_as_played_afresh(&lab);
}

#[test]
fn an_interrupted_run_prints_the_command_that_resumes_it() {
    let lab = rare_losses();
    assert_contains(&interrupt(&lab), &[&format!("{RUN} --threads 1 --resume")]);
    assert!((1..TRIALS).contains(&lab.computed("--allow-commands --resume")));
    assert_is_as_played_afresh(&lab);
}

#[test]
fn forgetting_the_flag_loses_nothing() {
    let lab = rare_losses();
    lab.ok(RUN);
    interrupt(&lab);
    assert_eq!(lab.computed("--allow-commands --resume"), 0);
}

#[test]
fn resuming_takes_no_games_from_before_a_change() {
    let lab = rare_losses();
    lab.ok(RUN);
    lab.write("rate", "20\n");
    interrupt(&lab);
    assert!((1..TRIALS).contains(&lab.computed("--allow-commands --resume")));
    assert_is_as_played_afresh(&lab);
}

#[test]
fn resuming_takes_no_such_games_in_a_cell_that_the_stopped_run_had_not_reached() {
    let lab = rare_losses();
    lab.write(
        "x.toml",
        lab.read("x.toml").replace("'a'", "'safe', 'risky'"),
    );
    let only_risky = "case $line in *risky*) read -r rate < rate;; *) rate=1;; esac; echo ready";
    lab.write("s.sh", lab.read("s.sh").replace("echo ready", only_risky));
    lab.ok(RUN);
    lab.write("rate", "20\n");
    interrupt(&lab);
    lab.ok(&format!("{RUN} --resume"));
    assert_is_as_played_afresh(&lab);
}

#[test]
fn a_search_needs_the_flag_too() {
    let lab = rare_losses();
    let tune = "[[tune]]\ngame = 'external'\ncommand = ['sh', 's.sh']\nn = 1\nstrategy = 'a'\nbudget = 1000\n";
    lab.write("x.toml", format!("{tune}search = {{ x = [1, 2] }}"));
    lab.ok("tune x.toml --allow-commands");
    let again = lab.ok("tune x.toml --allow-commands").stderr;
    assert!(
        again.contains("--resume") && !again.contains("reused"),
        "{again}"
    );
    assert_contains(
        &lab.ok("tune x.toml --allow-commands --resume").stderr,
        &["reused"],
    );
}
