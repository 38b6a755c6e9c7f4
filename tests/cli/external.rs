//! External strategies, played by `tests/data/puppet.rs`.

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use crate::sandbox::{Output, RUN_PROGRAMS, Sandbox, assert_mean, guess, study, wait_until};

/// Built here, so that it is neither installed with guesslab nor missing from a partial build.
static PUPPET: LazyLock<PathBuf> = LazyLock::new(|| {
    // Tests that are compiled for another system find no compiler there.
    if let Some(built) = std::env::var_os("PUPPET") {
        return built.into();
    }
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"));
    let folder = folder.unwrap().keep();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/puppet.rs");
    let program = folder.join("puppet.exe");
    let compiler = std::env::var_os("RUSTC").unwrap_or("rustc".into());
    let flags = ["--edition=2024", "-Cstrip=symbols", source, "-o"];
    Output::of(Command::new(compiler).args(flags).arg(&program)).exits(0);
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
        let mut alone = std::fs::File::options();
        alone.read(true).share_mode(0);
        wait_until(|| alone.open(lab.path(&format!("pid-{id}"))).is_ok());
    }
    #[cfg(target_os = "linux")]
    for id in ids {
        wait_until(|| has_ended(&id));
    }
}

#[test]
fn nothing_runs_unasked() {
    let lab = Sandbox::with(&guess("n = 9", &puppet("random", "")));
    for command in [
        "run x.toml",
        "run x.toml --dry-run",
        "check x.toml --update-baseline",
        "replay x.toml --trial 0",
        "slurm x.toml --shards 2",
    ] {
        let expected = ["puppet.exe", " random script.txt", "--allow-commands"];
        lab.refuses(command, &expected);
    }
    assert_eq!(lab.list("."), ["./x.toml"]);
}

#[test]
fn a_program_is_as_good_as_a_built_in_strategy() {
    let guesser = puppet("random", ", params = { reach = [1, 0] }");
    let memory = study("memory", "n = 4\ntrials = 2000", &puppet("cards", ""));
    let lab = Sandbox::with(&(guess("n = 100\ntrials = 2000", &guesser) + &memory));
    let output = lab.ok("run x.toml --allow-commands --threads 1 --quiet");
    assert_eq!(output.stderr, "");
    // For each command, one process plays and one checks.
    assert_eq!(process_ids(&lab).len(), 2 * 2);
    assert_none_left(&lab);
    let rows = lab.csv("reports/x/summary.csv");
    assert_eq!(rows[1]["label"], "random(reach=0)");
    for (row, exact) in rows.iter().zip([7.478502585632034, 50.5, 202.0 / 105.0]) {
        assert_mean(row, exact);
    }

    lab.assert_shards_agree(2, "--allow-commands --threads 3");
    assert_eq!(lab.computed("--allow-commands --resume"), 0);
    lab.write("script.txt", "edited");
    lab.ok("run x.toml --allow-commands --resume")
        .warns(&["script changed for 3 cells"]);
    assert_eq!(lab.json("reports/x/run.json")["reused_trials"], 0);
}

#[test]
fn paths_start_at_the_experiment_file() {
    let lab = Sandbox::with(&guess("n = 9\ntrials = 5", &puppet("random", "")));
    std::fs::create_dir(lab.path("elsewhere")).unwrap();
    let mut run = lab.command("run ../x.toml --allow-commands -q");
    Output::of(run.current_dir(lab.path("elsewhere"))).exits(0);
    assert_none_left(&lab);
}

#[test]
fn every_failure_is_explained_and_keeps_the_other_work() {
    let crash = "ended before it answered (exit status: 101)";
    let unanswered = "sent     {\"event\":\"guess\"";
    for (game, mode, problem, detail) in [
        ("guess", "crash", crash, "last words"),
        ("guess", "crash-with-child", crash, "last words"),
        ("guess", "hang", "no answer within 2 s", "last words"),
        ("guess", "no-flush", "flush", unanswered),
        ("guess", "flood", "flooded its output", "received xxx"),
        ("guess", "chatter", "where `ready` was due", "received 1"),
        ("guess", "words", "illegal move", "received fifty"),
        ("guess", "zero", "illegal move: it guessed 0", "from 1 to 9"),
        ("memory", "zero", "card 0 is already face up", "received 0"),
    ] {
        let secret = if game == "guess" { "secret = 1" } else { "" };
        let keys = format!("n = 9\n{secret}");
        let is_silent = ["hang", "no-flush"].contains(&mode);
        let puppet = puppet(mode, if is_silent { ", timeout = 2" } else { "" });
        let lab = Sandbox::with(&study(game, &keys, &(puppet + ", 'blind'")));
        let output = lab.exits(2, "run x.toml --allow-commands --threads 1");
        output.warns(&[&format!("`{mode}` at n = 9"), "trial 0"]);
        output.warns(&[problem, detail, "last exchange"]);
        assert!(output.stderr.len() < 6000 && !lab.has("reports/x/results.json"));
        let last_line = output.stderr.lines().last().unwrap();
        let (_, replay) = last_line.split_once("guesslab ").unwrap();
        lab.refuses(replay, &[problem]);
        assert_none_left(&lab);
        lab.write("x.toml", study(game, &keys, "'blind'"));
        assert_eq!(lab.computed(""), 0);
    }
    let absent = guess("n = 9", "{ name = 'external', command = ['./absent'] }");
    let output = Sandbox::with(&absent).exits(2, RUN_PROGRAMS);
    output.warns(&["could not be started as `./absent`"]);
    output.warns(&["relative to the experiment file"]);
}

#[test]
fn a_program_that_ignores_its_seed_gets_a_warning() {
    let lab = Sandbox::with(&guess("n = 1000\ntrials = 20", &puppet("unseeded", "")));
    let warnings = lab.ok(RUN_PROGRAMS).stderr;
    assert_eq!(warnings.matches("came out differently").count(), 1);
}

#[cfg(windows)]
#[test]
fn a_batch_file_is_ended_with_the_program_that_it_has_started() {
    let strategy = "{ name = 'external', command = ['start.bat'], timeout = 2 }";
    let lab = Sandbox::with(&guess("n = 9", strategy));
    std::fs::copy(&*PUPPET, lab.path("puppet.exe")).unwrap();
    lab.write("start.bat", "@puppet.exe hang\r\n");
    let command = "run x.toml --allow-commands --threads 1";
    lab.refuses(command, &["no answer within 2 s"]);
    assert_none_left(&lab);
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_program_and_its_children() {
    use rustix::process::Signal;

    use crate::long_runs::{signal, start};

    let lab = Sandbox::with(&guess("n = 9", &puppet("hang", ", timeout = 1000")));
    let child = start(&lab, "--allow-commands --threads 1");
    wait_until(|| process_ids(&lab).len() == 2);
    assert_eq!(signal(child, Signal::TERM).code, Some(143));
    assert_none_left(&lab);
}
