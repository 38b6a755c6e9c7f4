//! A program that has changed is never reported with its old numbers.

use std::process::Stdio;

use crate::sandbox::{Sandbox, assert_contains, study, wait_until};

pub const BISECT: &str = "echo $(((low + high) / 2))";
pub const COUNT_UP: &str = "echo $low";

/// A shell script that runs `choice` for each guess, with `low`, `high` and `seed` set.
pub fn player(choice: &str) -> String {
    format!(
        "#!/bin/sh\n\
         number() {{ value=${{line##*\\\"$1\\\":}}; value=${{value%%[!0-9]*}}; }}\n\
         while read -r line; do case $line in\n\
         *'\"event\":\"start\"'*) number seed; seed=$value; echo ready;;\n\
         *'\"event\":\"guess\"'*) number low; low=$value; number high; high=$value; {choice};;\n\
         esac; done\n"
    )
}

/// Against the adversary, bisection takes 7 attempts and counting up takes 100.
pub fn against_the_adversary(keys: &str) -> String {
    study(
        "guess",
        "n = 100\nsecret = 'adversary'\ntrials = 3",
        &format!("{{ name = 'external', label = 'mine', {keys} }}"),
    )
}

fn mean_after_run(lab: &Sandbox) -> String {
    lab.ok("run x.toml --allow-commands --resume");
    lab.csv("reports/x/summary.csv")[0]["mean"].clone()
}

#[test]
fn a_change_to_a_file_that_is_named_is_played_again() {
    // The change is a comment, so only the hash can see it.
    for (command, file) in [
        ("['mybot', 'cfg.txt']", "bin/mybot"),
        ("['mybot', 'cfg.txt']", "cfg.txt"),
        ("['env', 'mybot']", "bin/mybot"),
        ("['sh', '-c', 'sh s.sh']", "s.sh"),
        ("['./wrapper']", "wrapper"),
        ("['./wrapper'], depends = 's.sh'", "s.sh"),
    ] {
        let lab = Sandbox::with(&against_the_adversary(&format!("command = {command}")));
        lab.write_program("bin/mybot", &player(BISECT));
        lab.write_program("wrapper", "#!/bin/sh\nexec sh s.sh");
        lab.write("s.sh", player(BISECT));
        lab.write("cfg.txt", "");
        assert_eq!(lab.computed("--allow-commands --resume"), 3, "{command}");
        assert_eq!(lab.computed("--allow-commands --resume"), 0, "{command}");
        lab.write(file, lab.read(file) + "\n# edited\n");
        assert_eq!(lab.computed("--allow-commands --resume"), 3, "{command}");
    }
}

/// Its moves come from a file that no command names.
fn with_hidden_habit() -> Sandbox {
    let lab = Sandbox::with(&against_the_adversary("command = ['sh', 's.sh']"));
    lab.write("s.sh", player(". ./habit"));
    lab.write("habit", BISECT);
    lab
}

#[test]
fn saved_games_are_replayed_before_they_are_trusted() {
    let lab = with_hidden_habit();
    assert_eq!(mean_after_run(&lab), "7");
    lab.write("habit", "exit 1");
    lab.refuses(
        "run x.toml --allow-commands --resume",
        &["ended before it answered"],
    );
    lab.write("habit", BISECT);
    assert_eq!(
        lab.computed("--allow-commands --resume"),
        0,
        "a program that is broken for a while keeps its work"
    );

    lab.write("habit", COUNT_UP);
    assert_contains(
        &lab.ok("run x.toml --allow-commands --resume --trials 5")
            .stderr,
        &["does not repeat its saved games"],
    );
    assert_eq!(lab.csv("reports/x/summary.csv")[0]["min"], "100");
    assert_eq!(mean_after_run(&lab), "100");
}

#[test]
fn shards_of_a_program_that_changed_are_not_merged() {
    let lab = with_hidden_habit();
    lab.ok("run x.toml --allow-commands --shard 1/2");
    lab.write("habit", COUNT_UP);
    lab.ok("run x.toml --allow-commands --shard 2/2");
    lab.refuses(
        "merge reports/x --out reports/x",
        &["`sh s.sh` playing differently", "run every shard again"],
    );
    lab.ok("run x.toml --allow-commands --shard 1/2");
    lab.ok("merge reports/x --out reports/x");
    assert_eq!(lab.csv("reports/x/summary.csv")[0]["mean"], "100");
}

#[test]
fn an_edit_during_a_run_is_noticed_even_if_it_is_undone() {
    for name in ["habit.sh", "habit.txt"] {
        let lab = Sandbox::with(&against_the_adversary(&format!(
            "command = ['sh', 's.sh', '{name}']"
        )));
        // It waits twice: for the edit, and after its first move for the edit to be undone.
        let wait_for =
            |file: &str| format!(": > before-{file}; until [ -e {file} ]; do sleep 0.01; done");
        lab.write(
            "s.sh",
            player(&format!(
                "{}; . ./$1; {}",
                wait_for("edited"),
                wait_for("restored")
            )),
        );
        lab.write(name, BISECT);
        let mut run = lab.command("run x.toml --allow-commands --threads 1");
        let child = run
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        for (stage, text) in [("edited", COUNT_UP), ("restored", BISECT)] {
            wait_until(|| lab.path(&format!("before-{stage}")).exists());
            lab.write(name, text);
            lab.write(stage, "");
        }
        let output = child.wait_with_output().unwrap();
        assert_contains(
            &String::from_utf8_lossy(&output.stderr),
            &[name, "changed while `mine` was playing"],
        );
        assert!(output.status.code() == Some(2) && !lab.path("reports/x/results.json").exists());
        assert_eq!(mean_after_run(&lab), "7");
    }
}

#[test]
fn a_program_may_write_to_a_file_that_its_command_names() {
    let lab = Sandbox::with(&against_the_adversary(
        "command = ['sh', 's.sh', 'notes.txt']",
    ));
    lab.write(
        "s.sh",
        player(&format!(
            "[ $((moves += 1)) -lt 20 ] || echo move >> $1; {BISECT}"
        )),
    );
    lab.write("notes.txt", "");
    let output = lab.ok("run x.toml --allow-commands --threads 1");
    assert_contains(
        &output.stderr,
        &["notes.txt", "taken for the program's own output"],
    );
    assert_eq!(lab.csv("reports/x/summary.csv")[0]["mean"], "7");
}

#[test]
fn a_log_and_another_shell_keep_no_shards_apart() {
    let lab = Sandbox::with(&against_the_adversary(
        "command = ['env', 'sh', '-c', './bot moves.log 2>> errors.txt']",
    ));
    lab.write_program(
        "bot",
        &player(&format!("echo move | tee -a $1 >&2; {BISECT}")),
    );
    lab.ok("run x.toml --allow-commands --shard 1/2");
    lab.write_program("bin/sh", "#!/bin/sh\nexec /bin/sh \"$@\"");
    lab.ok("run x.toml --allow-commands --shard 2/2");
    lab.ok("merge reports/x --out reports/x");
    assert_contains(
        &lab.ok("run x.toml --allow-commands --dry-run").stdout,
        &[": bot and what it runs from the PATH"],
    );
}
