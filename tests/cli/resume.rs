//! The saved games of users' code serve only with `--resume`.

use rustix::process::Signal;

use crate::long_runs::signal;
use crate::sandbox::{Output, RUN_PROGRAMS, Sandbox, assert_mean, wait_until};
use crate::simulation::simulation;

const TRIALS: u64 = 4000;

/// It loses 1,000 in so many games of a thousand as the file `rate` says.
/// While there is a file `stall`, it hangs after 1,500 games.
pub fn rare_losses() -> Sandbox {
    let answer = "read -r rate < rate
        if [ -e stall ] && [ $((games += 1)) -gt 1500 ]; then : > stalled; sleep 100; fi
        echo $((seed % 1000 < rate ? 1000 : 0))";
    let lab = simulation(&format!("n = 1\ntrials = {TRIALS}"), "'a'", answer);
    lab.write("rate", "1\n");
    lab
}

fn interrupt(lab: &Sandbox) -> Output {
    lab.write("stall", "");
    let child = lab.spawn(&format!("{RUN_PROGRAMS} --threads 1"));
    wait_until(|| lab.has("stalled"));
    let output = signal(child, Signal::TERM);
    for name in ["stall", "stalled"] {
        std::fs::remove_file(lab.path(name)).unwrap();
    }
    output
}

fn assert_is_as_played_afresh(lab: &Sandbox) {
    lab.ok(&format!("{RUN_PROGRAMS} --fresh --out afresh"));
    assert_eq!(lab.data("reports/x"), lab.data("afresh"));
}

#[test]
fn a_changed_data_file_shows_in_the_next_run() {
    let lab = rare_losses();
    assert!(!lab.ok(RUN_PROGRAMS).stderr.contains("--resume"));
    lab.write("rate", "20\n");
    lab.ok(RUN_PROGRAMS).warns(&["afresh", "--resume"]);
    assert_mean(&lab.csv("reports/x/summary.csv")[0], 20.0);
    assert_eq!(lab.computed("--allow-commands --resume"), 0);
    assert_is_as_played_afresh(&lab);
}

#[test]
fn forgetting_the_flag_loses_nothing() {
    let lab = rare_losses();
    lab.ok(RUN_PROGRAMS);
    interrupt(&lab);
    assert_eq!(lab.computed("--allow-commands --resume"), 0);
}

#[test]
fn an_interrupted_run_names_the_flag_and_resumes_without_games_from_before_a_change() {
    let lab = rare_losses();
    lab.ok(RUN_PROGRAMS);
    lab.write("rate", "20\n");
    interrupt(&lab).warns(&[&format!("{RUN_PROGRAMS} --threads 1 --resume")]);
    assert!((1..TRIALS).contains(&lab.computed("--allow-commands --resume")));
    assert_is_as_played_afresh(&lab);
}

#[test]
fn resuming_takes_no_such_games_in_a_cell_that_the_stopped_run_had_not_reached() {
    let lab = rare_losses();
    lab.edit("x.toml", "'a'", "'safe', 'risky'");
    let only_risky = "case $start in *risky*) read -r rate < rate;; *) rate=1;; esac";
    lab.edit("s.sh", "read -r rate < rate", only_risky);
    lab.ok(RUN_PROGRAMS);
    lab.write("rate", "20\n");
    interrupt(&lab);
    lab.ok(&format!("{RUN_PROGRAMS} --resume"));
    assert_is_as_played_afresh(&lab);
}

#[test]
fn a_search_needs_the_flag_too() {
    let lab = rare_losses();
    let tune = "[[tune]]\ngame = 'external'\ncommand = ['sh', 's.sh']\nn = 1\nstrategy = 'a'\nbudget = 1000\n";
    lab.write("x.toml", format!("{tune}search = {{ x = [1, 2] }}"));
    lab.ok("tune x.toml --allow-commands");
    let again = lab.ok("tune x.toml --allow-commands").stderr;
    assert!(again.contains("--resume") && !again.contains("reused"));
    lab.ok("tune x.toml --allow-commands --resume")
        .warns(&["reused"]);
}
