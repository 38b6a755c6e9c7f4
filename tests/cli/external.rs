//! External strategies, played by `tests/data/puppet.rs`.

use std::path::PathBuf;
use std::sync::LazyLock;

use crate::sandbox::{Sandbox, assert_contains, study};

/// Built here, so that it is neither installed with guesslab nor missing from a partial build.
static PUPPET: LazyLock<PathBuf> = LazyLock::new(|| {
    // Tests that are compiled for another system find no compiler there.
    if let Some(built) = std::env::var_os("PUPPET") {
        return built.into();
    }
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))
        .unwrap()
        .keep();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/puppet.rs");
    let program = folder.join("puppet.exe");
    let compiler = std::env::var_os("RUSTC").unwrap_or("rustc".into());
    let status = std::process::Command::new(compiler)
        .args(["--edition=2024", "-Cstrip=symbols", source, "-o"])
        .arg(&program)
        .status()
        .unwrap();
    assert!(status.success());
    program
});

fn puppet(mode: &str, keys: &str) -> String {
    format!(
        "{{ name = 'external', label = '{mode}', command = ['{}', '{mode}', 'script.txt']{keys} }}",
        PUPPET.display()
    )
}

/// Each puppet, and each child of one, leaves a file named after its process id.
fn process_ids(lab: &Sandbox) -> Vec<String> {
    let names = lab.list(".");
    let ids = names.iter().filter_map(|name| name.strip_prefix("./pid-"));
    ids.map(String::from).collect()
}

#[cfg(target_os = "linux")]
fn has_ended(id: &str) -> bool {
    match std::fs::read_to_string(format!("/proc/{id}/stat")) {
        // A zombie has ended, and only waits to be collected.
        Ok(stat) => stat.contains(") Z "),
        Err(_) => true,
    }
}

fn assert_none_left(lab: &Sandbox) {
    let ids = process_ids(lab);
    assert!(!ids.is_empty());
    // A puppet's file is open for as long as it lives, and cannot be had alone until then.
    #[cfg(windows)]
    for id in ids {
        use std::os::windows::fs::OpenOptionsExt;
        let alone = || {
            std::fs::File::options()
                .read(true)
                .share_mode(0)
                .open(lab.path(&format!("pid-{id}")))
        };
        crate::sandbox::wait_until(|| alone().is_ok());
    }
    #[cfg(target_os = "linux")]
    for id in ids {
        crate::sandbox::wait_until(|| has_ended(&id));
    }
}

#[test]
fn nothing_runs_unasked() {
    let lab = Sandbox::with(&study("guess", "n = 9", &puppet("random", "")));
    for command in [
        "run x.toml",
        "run x.toml --dry-run",
        "check x.toml --update-baseline",
        "replay x.toml --trial 0",
        "slurm x.toml --shards 2",
    ] {
        lab.refuses(
            command,
            &["puppet.exe", " random script.txt", "--allow-commands"],
        );
    }
    assert_eq!(lab.list("."), ["./x.toml"]);
}

#[test]
fn a_program_is_as_good_as_a_built_in_strategy() {
    let guess = study(
        "guess",
        "n = 100\ntrials = 2000",
        &puppet("random", ", params = { reach = [1, 0] }"),
    );
    let lab =
        Sandbox::with(&(guess + &study("memory", "n = 4\ntrials = 2000", &puppet("cards", ""))));
    assert_eq!(
        lab.ok("run x.toml --allow-commands --threads 1 --quiet")
            .stderr,
        ""
    );
    assert_eq!(
        process_ids(&lab).len(),
        2 * 2,
        "for each command, one process plays and one checks"
    );
    assert_none_left(&lab);
    let rows = lab.csv("reports/x/summary.csv");
    assert_eq!(rows[1]["label"], "random(reach=0)");
    for (row, exact) in rows.iter().zip([7.478502585632034, 50.5, 202.0 / 105.0]) {
        let [mean, se] = ["mean", "se"].map(|column| row[column].parse::<f64>().unwrap());
        assert!((mean - exact).abs() < 4.0 * se, "{row:?}");
    }

    for index in 1..=2 {
        lab.ok(&format!(
            "run x.toml --allow-commands --threads 3 --shard {index}/2 --out parts"
        ));
    }
    lab.ok("merge parts --out parts");
    assert_eq!(lab.data("parts"), lab.data("reports/x"));
    assert_eq!(lab.computed("--allow-commands --resume"), 0);
    lab.write("script.txt", "edited");
    assert_contains(
        &lab.ok("run x.toml --allow-commands --resume").stderr,
        &["script changed for 3 cells"],
    );
    assert_eq!(lab.json("reports/x/run.json")["reused_trials"], 0);
}

#[test]
fn paths_start_at_the_experiment_file() {
    let lab = Sandbox::with(&study("guess", "n = 9\ntrials = 5", &puppet("random", "")));
    std::fs::create_dir(lab.path("elsewhere")).unwrap();
    assert!(
        lab.command("run ../x.toml --allow-commands -q")
            .current_dir(lab.path("elsewhere"))
            .status()
            .unwrap()
            .success()
    );
    assert_none_left(&lab);
}

#[test]
fn every_failure_is_explained_and_keeps_the_other_work() {
    let cases = [
        (
            "guess",
            "crash",
            "ended before it answered (exit status: 101)",
            "last words",
        ),
        ("guess", "hang", "no answer within 2 s", "last words"),
        (
            "guess",
            "no-flush",
            "flush",
            "sent     {\"event\":\"guess\"",
        ),
        ("guess", "flood", "flooded its output", "received xxx"),
        ("guess", "chatter", "where `ready` was due", "received 1"),
        ("guess", "words", "illegal move", "received fifty"),
        ("guess", "zero", "illegal move: it guessed 0", "from 1 to 9"),
        ("memory", "zero", "card 0 is already face up", "received 0"),
    ];
    for (game, mode, problem, detail) in cases {
        let keys = if game == "guess" {
            "n = 9\nsecret = 1"
        } else {
            "n = 9"
        };
        let timeout = if ["hang", "no-flush"].contains(&mode) {
            ", timeout = 2"
        } else {
            ""
        };
        let lab = Sandbox::with(&study(game, keys, &(puppet(mode, timeout) + ", 'blind'")));
        let stderr = lab
            .exits(2, "run x.toml --allow-commands --threads 1")
            .stderr;
        assert_contains(
            &stderr,
            &[
                &format!("`{mode}` at n = 9"),
                "trial 0",
                problem,
                detail,
                "last exchange",
            ],
        );
        assert!(stderr.len() < 6000 && !lab.path("reports/x/results.json").exists());
        let last_line = stderr.lines().last().unwrap();
        let (_, replay) = last_line.split_once("guesslab ").unwrap();
        lab.refuses(replay, &[problem]);
        assert_none_left(&lab);
        lab.write("x.toml", study(game, keys, "'blind'"));
        assert_eq!(lab.computed(""), 0);
    }
    let lab = Sandbox::with(&study(
        "guess",
        "n = 9",
        "{ name = 'external', command = ['./absent'] }",
    ));
    lab.refuses(
        "run x.toml --allow-commands",
        &[
            "could not be started as `./absent`",
            "relative to the experiment file",
        ],
    );
}

#[test]
fn a_program_that_ignores_its_seed_gets_a_warning() {
    let lab = Sandbox::with(&study(
        "guess",
        "n = 1000\ntrials = 20",
        &puppet("unseeded", ""),
    ));
    assert_eq!(
        lab.ok("run x.toml --allow-commands")
            .stderr
            .matches("came out differently")
            .count(),
        1
    );
}

#[cfg(windows)]
#[test]
fn a_batch_file_is_ended_with_the_program_that_it_has_started() {
    let strategy = "{ name = 'external', command = ['start.bat'], timeout = 2 }";
    let lab = Sandbox::with(&study("guess", "n = 9", strategy));
    std::fs::copy(&*PUPPET, lab.path("puppet.exe")).unwrap();
    lab.write("start.bat", "@puppet.exe hang\r\n");
    lab.refuses(
        "run x.toml --allow-commands --threads 1",
        &["no answer within 2 s"],
    );
    assert_none_left(&lab);
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_program_and_its_children() {
    use rustix::process::Signal;

    use crate::long_runs::{signal, start};
    use crate::sandbox::wait_until;

    let lab = Sandbox::with(&study(
        "guess",
        "n = 9",
        &puppet("hang", ", timeout = 1000"),
    ));
    let child = start(&lab, "--allow-commands --threads 1");
    wait_until(|| process_ids(&lab).len() == 2);
    assert_eq!(signal(child, Signal::TERM).0, Some(143));
    assert_none_left(&lab);
}
