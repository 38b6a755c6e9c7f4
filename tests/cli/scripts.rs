//! Scripts that are declared deterministic, that leave early, or that are suspended.

use std::time::Duration;

use rustix::process::Signal;

use crate::long_runs::send;
use crate::players::{BISECT, BY_SEED, COUNT_UP, player, scripted};
use crate::sandbox::{Output, RUN_PROGRAMS, wait_until};

const DECLARED: &str = ", deterministic = true";

#[test]
fn three_trials_catch_a_worse_script_if_it_is_declared_deterministic() {
    let lab = scripted("", &player(BISECT));
    let check = |flags: &str| format!("check x.toml --allow-commands {flags}");
    let blind_spot =
        "1 cell could miss even a doubling of the mean: “mine” at n = 100 (study “guess”)";
    lab.ok(&check("--update-baseline")).warns(&[blind_spot]);
    lab.write("s.sh", player(COUNT_UP));
    let advice = [blind_spot, "deterministic = true"];
    for flag in ["", "--quiet", "--json"] {
        let flags = format!("--junit g.xml --markdown g.md --html g.html {flag}");
        lab.ok(&check(&flags)).prints(&advice);
    }
    for name in ["g.xml", "g.md", "g.html"] {
        lab.assert_holds(name, &advice);
    }

    // The baseline is older than the declaration.
    lab.edit("x.toml", "'s.sh']", &format!("'s.sh']{DECLARED}"));
    lab.exits(1, &check(""))
        .prints(&["higher mean; deterministic"]);
    lab.write("s.sh", player(BISECT));
    lab.ok(&check("--update-baseline"));
    assert!(!lab.ok(&check("")).stdout.contains("doubling"));
    lab.write("s.sh", player(COUNT_UP));
    lab.exits(1, &check("--trials 1"));
}

#[test]
fn a_false_declaration_is_refused() {
    for secret in ["adversary", "uniform"] {
        let lab = scripted(DECLARED, &player(BY_SEED));
        lab.edit("x.toml", "adversary", secret);
        let expected = ["declared deterministic", "only its `seed`"];
        lab.refuses("run x.toml --allow-commands --trials 1", &expected);
    }
    // This one changes its mind only after the games that are played twice.
    let fickle = format!("if [ $((moves += 1)) -le 280 ]; then {BISECT}; else {COUNT_UP}; fi");
    let run = "run x.toml --allow-commands --trials 40 --threads 1";
    scripted(DECLARED, &player(&fickle)).refuses(run, &["ended with 7 and with 100"]);
}

#[test]
fn a_script_that_leaves_a_child_behind_is_reported_by_its_exit_status() {
    for status in [0, 3] {
        let script = player(&format!("sleep 200 & exit {status}"));
        let lab = scripted(", timeout = 1e6", &script);
        let output = Output::of_child(lab.spawn(RUN_PROGRAMS));
        output.warns(&[&format!("ended before it answered (exit status: {status})")]);
    }
}

#[test]
fn a_launcher_may_leave_the_answering_to_its_child() {
    let choice = format!("[ $((moves += 1)) -gt 1 ] || sleep 0.15; {BISECT}");
    let lab = scripted("", &player(&choice));
    lab.edit("x.toml", "'s.sh'", "'-c', 'exec 3<&0; sh s.sh <&3 &'");
    lab.ok(RUN_PROGRAMS);
}

#[test]
fn a_suspension_costs_a_script_none_of_its_time() {
    let choice = format!(": > asked; until [ -e resumed ]; do sleep 0.01; done; {BISECT}");
    let lab = scripted(", timeout = 3", &player(&choice));
    let child = lab.spawn("run x.toml --allow-commands --threads 1 -q");
    wait_until(|| lab.has("asked"));
    for (signal, pause) in [(Signal::STOP, 3500), (Signal::CONT, 200)] {
        send(&child, signal);
        std::thread::sleep(Duration::from_millis(pause));
    }
    lab.write("resumed", "");
    Output::of_child(child).exits(0);
}
