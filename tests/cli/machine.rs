//! What programs get from the machine, and what happens if it has too little.

use std::process::{Command, Output};

use crate::sandbox::{Sandbox, assert_contains, study};
use crate::stale::{BISECT, against_the_adversary, player};

fn with_limit(lab: &Sandbox, limit: &str, flags: &str) -> Output {
    let line =
        format!("ulimit {limit} && exec \"$0\" run x.toml --allow-commands --keep-going {flags}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &line, env!("CARGO_BIN_EXE_guesslab")]);
    shell.current_dir(lab.path(".")).output().unwrap()
}

fn script(text: &str) -> Sandbox {
    let lab = Sandbox::with(&against_the_adversary("command = ['sh', 's.sh']"));
    lab.write("s.sh", text);
    lab
}

#[test]
fn forty_entries_play_with_few_open_files_and_none_is_blamed_for_too_few() {
    let entries = "{ name = 'external', files = '*.sh', command = ['sh', '{file}'] }";
    let lab = Sandbox::with(&study("guess", "n = [4, 5, 6]\ntrials = 6", entries));
    for number in 0..40 {
        lab.write(&format!("{number}.sh"), player(BISECT));
    }
    let starved = with_limit(&lab, "-n 10", "--threads 12");
    assert_contains(
        &String::from_utf8_lossy(&starved.stderr),
        &["ran short", "--threads"],
    );
    assert!(starved.status.code() == Some(2) && !lab.path("reports/x/failures.csv").exists());
    for limit in ["-Sn 256", "-n 256"] {
        let output = with_limit(&lab, limit, "--threads 12");
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        assert_eq!(lab.csv("reports/x/summary.csv").len(), 120);
    }
}

#[test]
fn a_lack_of_memory_disqualifies_nobody() {
    let lab = script("echo MemoryError >&2; exit 1");
    lab.refuses(
        "run x.toml --allow-commands --keep-going",
        &["ran short", "`mine`", "MemoryError"],
    );
    assert!(!lab.path("reports/x/failures.csv").exists());
}

#[test]
fn a_script_that_is_slow_to_exit_is_known_by_its_status() {
    let lab = script("read -r line; echo broken >&2; exec >&- 2>&-; sleep 1; exit 3");
    lab.refuses(
        "run x.toml --allow-commands",
        &["(exit status: 3)", "broken"],
    );
}

#[test]
fn a_script_may_take_a_moment_to_write_its_own_files() {
    let lab = script(&(player(BISECT) + "sleep 1; echo done >> notes"));
    lab.ok("run x.toml --allow-commands --threads 1");
    assert_eq!(lab.read("notes"), "done\ndone\n");
}

#[test]
fn numerical_libraries_get_one_thread_unless_the_user_says_otherwise() {
    let names = [
        "OMP_NUM_THREADS",
        "OPENBLAS_NUM_THREADS",
        "MKL_NUM_THREADS",
        "PYTHONHASHSEED",
    ];
    let lab = script(&player(&format!(
        "echo ${} > seen; {BISECT}",
        names.join(" $")
    )));
    for (given, seen) in [
        (None, "1 1 1 0\n"),
        (Some(names[0]), "4 4 4 0\n"),
        (Some(names[2]), "1 1 4 0\n"),
        (Some(names[3]), "1 1 1 4\n"),
    ] {
        let mut run = lab.command("run x.toml --allow-commands --threads 1");
        for name in names {
            run.env_remove(name);
        }
        assert!(
            run.envs(given.zip(Some("4")))
                .output()
                .unwrap()
                .status
                .success()
        );
        assert_eq!(lab.read("seen"), seen);
    }
}
