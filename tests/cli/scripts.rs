//! Scripts that are declared deterministic, that leave early, or that are suspended.

use std::process::Stdio;
use std::time::Duration;

use rustix::process::Signal;

use crate::long_runs::send;
use crate::sandbox::{Sandbox, assert_contains, wait_until};
use crate::stale::{BISECT, COUNT_UP, against_the_adversary, player};

const DECLARED: &str = "command = ['sh', 's.sh'], deterministic = true";

#[test]
fn three_trials_catch_a_worse_script_if_it_is_declared_deterministic() {
    let lab = Sandbox::with(&against_the_adversary("command = ['sh', 's.sh']"));
    lab.write("s.sh", player(BISECT));
    let blind_spot =
        "1 cell could miss even a doubling of the mean: “mine” at n = 100 (study “guess”)";
    assert_contains(
        &lab.ok("check x.toml --allow-commands --update-baseline")
            .stderr,
        &[blind_spot],
    );
    lab.write("s.sh", player(COUNT_UP));
    let all_formats = "--junit g.xml --markdown g.md --html g.html";
    let printed = ["", "--quiet", "--json"].map(|flag| {
        lab.ok(&format!(
            "check x.toml --allow-commands {all_formats} {flag}"
        ))
        .stdout
    });
    for text in printed
        .into_iter()
        .chain(["g.xml", "g.md", "g.html"].map(|name| lab.read(name)))
    {
        assert_contains(&text, &[blind_spot, "deterministic = true"]);
    }

    // The baseline is older than the declaration.
    lab.write("x.toml", against_the_adversary(DECLARED));
    assert_contains(
        &lab.exits(1, "check x.toml --allow-commands").stdout,
        &["higher mean; deterministic"],
    );
    lab.write("s.sh", player(BISECT));
    lab.ok("check x.toml --allow-commands --update-baseline");
    assert!(
        !lab.ok("check x.toml --allow-commands")
            .stdout
            .contains("doubling")
    );
    lab.write("s.sh", player(COUNT_UP));
    lab.exits(1, "check x.toml --allow-commands --trials 1");
}

#[test]
fn a_false_declaration_is_refused() {
    let by_seed = "echo $((low + seed % (high - low + 1)))";
    for secret in ["adversary", "uniform"] {
        let lab = Sandbox::with(&against_the_adversary(DECLARED).replace("adversary", secret));
        lab.write("s.sh", player(by_seed));
        lab.refuses(
            "run x.toml --allow-commands --trials 1",
            &["declared deterministic", "only its `seed`"],
        );
    }
    // This one changes its mind only after the games that are played twice.
    let lab = Sandbox::with(&against_the_adversary(DECLARED));
    lab.write(
        "s.sh",
        player(&format!(
            "if [ $((moves += 1)) -le 280 ]; then {BISECT}; else {COUNT_UP}; fi"
        )),
    );
    lab.refuses(
        "run x.toml --allow-commands --trials 40 --threads 1",
        &["ended with 7 and with 100"],
    );
}

#[test]
fn a_script_that_leaves_a_child_behind_is_reported_by_its_exit_status() {
    for status in [0, 3] {
        let lab = Sandbox::with(&against_the_adversary(
            "command = ['sh', 's.sh'], timeout = 1e6",
        ));
        lab.write("s.sh", player(&format!("sleep 200 & exit {status}")));
        let mut child = lab
            .command("run x.toml --allow-commands")
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        wait_until(|| child.try_wait().unwrap().is_some());
        let stderr = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
        assert_contains(
            &stderr,
            &[&format!("ended before it answered (exit status: {status})")],
        );
    }
}

#[test]
fn a_launcher_may_leave_the_answering_to_its_child() {
    let lab = Sandbox::with(&against_the_adversary(
        "command = ['sh', '-c', 'exec 3<&0; sh s.sh <&3 &']",
    ));
    lab.write(
        "s.sh",
        player(&format!(
            "[ $((moves += 1)) -gt 1 ] || sleep 0.15; {BISECT}"
        )),
    );
    lab.ok("run x.toml --allow-commands");
}

#[test]
fn a_suspension_costs_a_script_none_of_its_time() {
    let lab = Sandbox::with(&against_the_adversary(
        "command = ['sh', 's.sh'], timeout = 3",
    ));
    lab.write(
        "s.sh",
        player(&format!(
            ": > asked; until [ -e resumed ]; do sleep 0.01; done; {BISECT}"
        )),
    );
    let child = lab
        .command("run x.toml --allow-commands --threads 1 -q")
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    wait_until(|| lab.path("asked").exists());
    for (signal, pause) in [(Signal::STOP, 3500), (Signal::CONT, 200)] {
        send(&child, signal);
        std::thread::sleep(Duration::from_millis(pause));
    }
    lab.write("resumed", "");
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
}
