//! A program that has changed is never reported with its old numbers.

use crate::players::{BISECT, COUNT_UP, against_the_adversary, player, scripted};
use crate::sandbox::{Output, Sandbox, wait_until};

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
        lab.append(file, "\n# edited\n");
        assert_eq!(lab.computed("--allow-commands --resume"), 3, "{command}");
    }
}

/// Its moves come from a file that no command names.
fn with_hidden_habit() -> Sandbox {
    let lab = scripted("", &player(". ./habit"));
    lab.write("habit", BISECT);
    lab
}

#[test]
fn saved_games_are_replayed_before_they_are_trusted() {
    let lab = with_hidden_habit();
    assert_eq!(mean_after_run(&lab), "7");
    lab.write("habit", "exit 1");
    let command = "run x.toml --allow-commands --resume";
    lab.refuses(command, &["ended before it answered"]);
    lab.write("habit", BISECT);
    // A program that is broken for a while keeps its work.
    assert_eq!(lab.computed("--allow-commands --resume"), 0);

    lab.write("habit", COUNT_UP);
    lab.ok("run x.toml --allow-commands --resume --trials 5")
        .warns(&["does not repeat its saved games"]);
    assert_eq!(lab.csv("reports/x/summary.csv")[0]["min"], "100");
    assert_eq!(mean_after_run(&lab), "100");
}

#[test]
fn shards_of_a_program_that_changed_are_not_merged() {
    let lab = with_hidden_habit();
    lab.ok("run x.toml --allow-commands --shard 1/2");
    lab.write("habit", COUNT_UP);
    lab.ok("run x.toml --allow-commands --shard 2/2");
    let expected = ["`sh s.sh` playing differently", "run every shard again"];
    lab.refuses("merge reports/x --out reports/x", &expected);
    lab.ok("run x.toml --allow-commands --shard 1/2");
    lab.ok("merge reports/x --out reports/x");
    assert_eq!(lab.csv("reports/x/summary.csv")[0]["mean"], "100");
}

#[test]
fn an_edit_during_a_run_is_noticed_even_if_it_is_undone() {
    // It waits twice: for the edit, and after its first move for the edit to be undone.
    let [edited, restored] = ["edited", "restored"]
        .map(|file| format!(": > before-{file}; until [ -e {file} ]; do sleep 0.01; done"));
    for name in ["habit.sh", "habit.txt"] {
        let lab = scripted("", &player(&format!("{edited}; . ./$1; {restored}")));
        lab.edit("x.toml", "'s.sh'", &format!("'s.sh', '{name}'"));
        lab.write(name, BISECT);
        let child = lab.spawn("run x.toml --allow-commands --threads 1");
        for (stage, text) in [("edited", COUNT_UP), ("restored", BISECT)] {
            wait_until(|| lab.has(&format!("before-{stage}")));
            lab.write(name, text);
            lab.write(stage, "");
        }
        let output = Output::of_child(child).exits(2);
        output.warns(&[name, "changed while `mine` was playing"]);
        assert!(!lab.has("reports/x/results.json"));
        assert_eq!(mean_after_run(&lab), "7");
    }
}

#[test]
fn a_program_may_write_to_a_file_that_its_command_names() {
    let choice = format!("[ $((moves += 1)) -lt 20 ] || echo move >> $1; {BISECT}");
    let lab = scripted("", &player(&choice));
    lab.edit("x.toml", "'s.sh'", "'s.sh', 'notes.txt'");
    lab.write("notes.txt", "");
    lab.ok("run x.toml --allow-commands --threads 1")
        .warns(&["notes.txt", "taken for the program's own output"]);
    assert_eq!(lab.csv("reports/x/summary.csv")[0]["mean"], "7");
}

#[test]
fn a_log_and_another_shell_keep_no_shards_apart() {
    let command = "command = ['env', 'sh', '-c', './bot moves.log 2>> errors.txt']";
    let lab = Sandbox::with(&against_the_adversary(command));
    let bot = player(&format!("echo move | tee -a $1 >&2; {BISECT}"));
    lab.write_program("bot", &bot);
    lab.ok("run x.toml --allow-commands --shard 1/2");
    lab.write_program("bin/sh", "#!/bin/sh\nexec /bin/sh \"$@\"");
    lab.ok("run x.toml --allow-commands --shard 2/2");
    lab.ok("merge reports/x --out reports/x");
    lab.ok("run x.toml --allow-commands --dry-run")
        .prints(&[": bot and what it runs from the PATH"]);
}
