//! What programs get from the machine, and what happens if it has too little.

use crate::players::{BISECT, player, scripted};
use crate::sandbox::{Output, RUN_PROGRAMS, Sandbox, guess};

#[test]
fn forty_entries_play_with_few_open_files_and_none_is_blamed_for_too_few() {
    let entries = "{ name = 'external', files = '*.sh', command = ['sh', '{file}'] }";
    let lab = Sandbox::with(&guess("n = [4, 5, 6]\ntrials = 6", entries));
    for number in 0..40 {
        lab.write(&format!("{number}.sh"), player(BISECT));
    }
    let run = "run x.toml --allow-commands --keep-going --threads 12";
    let with_limit = |limit| lab.shell(&format!("ulimit {limit} && exec \"$0\" {run}"));
    with_limit("-n 10")
        .exits(2)
        .warns(&["ran short", "--threads"]);
    assert!(!lab.has("reports/x/failures.csv"));
    for limit in ["-Sn 256", "-n 256"] {
        with_limit(limit).exits(0);
        assert_eq!(lab.csv("reports/x/summary.csv").len(), 120);
    }
}

#[test]
fn a_lack_of_memory_disqualifies_nobody() {
    let lab = scripted("", "echo MemoryError >&2; exit 1");
    let command = "run x.toml --allow-commands --keep-going";
    lab.refuses(command, &["ran short", "`mine`", "MemoryError"]);
    assert!(!lab.has("reports/x/failures.csv"));
}

#[test]
fn a_script_that_is_slow_to_exit_is_known_by_its_status() {
    let script = "read -r line; echo broken >&2; exec >&- 2>&-; sleep 1; exit 3";
    let lab = scripted("", script);
    lab.refuses(RUN_PROGRAMS, &["(exit status: 3)", "broken"]);
}

#[test]
fn a_script_may_take_a_moment_to_write_its_own_files() {
    let lab = scripted("", &(player(BISECT) + "sleep 1; echo done >> notes"));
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
    let choice = format!("echo ${} > seen; {BISECT}", names.join(" $"));
    let lab = scripted("", &player(&choice));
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
        Output::of(run.envs(given.zip(Some("4")))).exits(0);
        assert_eq!(lab.read("seen"), seen);
    }
}
