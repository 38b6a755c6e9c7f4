//! Saved work, signals and crashes.

use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::sandbox::{Output, Sandbox, guess, mixed, wait_until};

fn journal(lab: &Sandbox) -> Option<String> {
    let folder = "reports/x/.guesslab/run";
    let names = lab.has(folder).then(|| lab.list(folder))?;
    names.into_iter().find(|name| name.ends_with(".log"))
}

/// In a process group of its own, so that it is no foreground job of the terminal that the tests
/// may run in.
pub fn start(lab: &Sandbox, flags: &str) -> Child {
    let mut command = lab.command(&format!("run x.toml {flags}"));
    command.stdout(Stdio::null()).stderr(Stdio::piped());
    command.process_group(0).spawn().unwrap()
}

/// `child` must not have been waited for, so that its id is still its own.
pub fn send(child: &Child, signal: Signal) {
    // It may have ended already.
    let _ = kill_process(Pid::from_child(child), signal);
}

pub fn signal(child: Child, signal: Signal) -> Output {
    send(&child, signal);
    Output::of_child(child)
}

#[test]
fn only_what_is_new_is_computed() {
    let lab = Sandbox::with(&guess("n = 100", "'random'"));
    assert_eq!(lab.computed("--trials 1000"), 1000);
    assert_eq!(lab.computed(""), 9000);
    lab.ok("run x.toml --out whole");
    assert_eq!(lab.data("reports/x"), lab.data("whole"));
    assert_eq!(lab.computed("--trials 1000"), 0);

    let strategies = "{ name = 'random', label = 'renamed' }, { name = 'mcmc', trials = 70 }";
    lab.write("x.toml", guess("n = 100 # a comment", strategies));
    assert_eq!(lab.computed(""), 70);
    assert_eq!(lab.computed("--fresh"), 10_070);
    lab.edit("x.toml", "'mcmc'", "'mcmc', beta = 9");
    lab.ok("run x.toml")
        .warns(&["parameters changed for 1 cell", "computed 70"]);
    assert_eq!(lab.read("reports/x/.guesslab/.gitignore"), "*\n");
}

#[test]
fn cells_that_differ_only_in_trials_are_both_saved() {
    let strategies =
        "{ name = 'mcmc', trials = 70_000 }, { name = 'mcmc', label = 'more', trials = 1e5 }";
    let lab = Sandbox::with(&guess("n = 100", strategies));
    assert_eq!(lab.computed("--threads 2"), 170_000);
    assert_eq!(lab.computed(""), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn another_build_computes_afresh() {
    let lab = Sandbox::with(&guess("n = 100", "'random'"));
    lab.ok("run x.toml");
    // A shell makes the copy: a file that one of our threads has open for writing cannot be run.
    let script = "cp \"$0\" rebuilt && echo changed >> rebuilt && ./rebuilt run x.toml";
    lab.shell(script).warns(&["another build"]);
    assert_eq!(lab.json("reports/x/run.json")["reused_trials"], 0);
}

#[test]
fn damaged_saved_work_costs_only_its_lines() {
    let lab = Sandbox::with(&guess("n = [10, 20, 30, 40]\ntrials = 100", "'random'"));
    lab.ok("run x.toml --threads 1");
    let whole = lab.data("reports/x");
    let path = journal(&lab).unwrap();
    let saved = lab.read(&path);
    lab.write(&path, saved[..saved.len() - 9].replacen("[[", "[[1", 1));
    assert!((1..=200).contains(&lab.computed("")));
    assert_eq!((lab.data("reports/x"), lab.computed("")), (whole, 0));
}

#[test]
fn a_full_disk_leaves_the_last_outputs_whole() {
    let lab = Sandbox::with(&mixed(100));
    lab.ok("run x.toml");
    let before = (lab.data("reports/x"), lab.read("reports/x/report.html"));
    for blocks in [1, 60] {
        let script = format!("ulimit -f {blocks} && exec \"$0\" run x.toml --trials 200");
        lab.shell(&script).exits(2).warns(&["disk space"]);
        assert!(before == (lab.data("reports/x"), lab.read("reports/x/report.html")));
    }
    assert_eq!(lab.computed("--trials 200"), 0);
}

#[test]
fn a_signal_stops_even_an_endless_game_and_a_second_run_is_refused() {
    let endless = "'random', { name = 'mcmc', beta = 1, sigma = 1, n_iter = 1e12 }";
    for (number, code) in [(Signal::INT, 130), (Signal::TERM, 143)] {
        let lab = Sandbox::with(&guess("n = 1000", endless));
        let child = start(&lab, "--threads 2 --fresh");
        wait_until(|| journal(&lab).is_some_and(|path| lab.read(&path).contains("\"to\":10000")));
        lab.refuses("run x.toml", &["in use by another guesslab run"]);
        let stderr = signal(child, number).exits(code).stderr;
        let advice = "run: guesslab run x.toml --threads 2 --resume\n";
        assert!(stderr.ends_with(advice), "{stderr}");
        assert!(!lab.has("reports/x/results.json"));
        lab.write("x.toml", guess("n = 1000", "'random'"));
        assert_eq!(lab.computed(""), 0);
    }
}

#[test]
fn a_run_killed_twenty_times_gives_the_same_bytes() {
    // A cell with a precision rides along, since its stopping point must survive too.
    let precise = guess("id = 'precise'\nn = 1000\nprecision = 0.004", "'random'");
    let experiment = |trials| mixed(trials) + &precise;
    let lab = Sandbox::with(&experiment(20_000));
    lab.ok("run x.toml --out probe --threads 1");
    // Sized to this machine, so that one thread needs several checkpoints.
    let probe = lab.json("probe/run.json");
    let cells = probe["cells"].as_array().unwrap().iter();
    let sized = cells.filter(|cell| cell["study"] != "precise");
    let seconds: f64 = sized.map(|cell| cell["seconds"].as_f64().unwrap()).sum();
    lab.write("x.toml", experiment((20_000.0 * 9.0 / seconds) as u64));
    lab.ok("run x.toml --out whole");

    let mut state = 1u64;
    let mut killed = 0;
    let mut reused = 0;
    let mut finish = || {
        lab.ok("run x.toml");
        assert_eq!(lab.data("reports/x"), lab.data("whole"));
        let record = lab.json("reports/x/run.json");
        reused += record["reused_trials"].as_u64().unwrap();
        std::fs::remove_dir_all(lab.path("reports")).unwrap();
    };
    while killed < 20 {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        let child = start(&lab, "--threads 1");
        sleep(Duration::from_millis((state >> 33) % 1500));
        match signal(child, Signal::KILL).code {
            None => killed += 1,
            // It got to its end first, so the remaining kills need a new run.
            Some(_) => finish(),
        }
    }
    finish();
    assert!(reused > 0);
}

#[test]
fn a_precision_is_reached_or_the_shortfall_is_named() {
    let strategies = "'random', { name = 'blind', max_trials = 1234 }";
    let lab = Sandbox::with(&guess("n = 100\nprecision = 0.02", strategies));
    lab.ok("run x.toml --threads 1")
        .warns(&["`blind`", "max_trials = 1,234"]);
    lab.ok("run x.toml --threads 5 --out five");
    assert_eq!(lab.data("reports/x"), lab.data("five"));
    // The standard deviation is 2.68, so ±0.02 takes 69,000 trials, and the next decision is at
    // 80,000.
    assert_eq!(lab.column("five/summary.csv", "trials"), ["80000", "1234"]);
    assert_eq!(lab.computed(""), 0);
}
