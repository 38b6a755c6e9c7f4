//! Progress and Ctrl-C, at a terminal and away from one.

use std::fs::File;
use std::io::Read;
use std::os::fd::FromRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::ptr::null_mut;

use rustix::process::Signal;

use crate::long_runs::{send, start};
use crate::sandbox::{Sandbox, assert_contains, guess, study, wait_until};

const ENDLESS: &str = "{ name = 'mcmc', beta = 1, sigma = 1, n_iter = 1e12 }";

/// The screen, and the end that a program writes to.
fn terminal() -> (File, File) {
    let mut screen = 0;
    let mut device = 0;
    // SAFETY: `openpty` fills in two descriptors, which nobody else owns.
    unsafe {
        let status = libc::openpty(&mut screen, &mut device, null_mut(), null_mut(), null_mut());
        assert_eq!(status, 0);
        (File::from_raw_fd(screen), File::from_raw_fd(device))
    }
}

fn read_until(stream: &mut impl Read, wanted: &str) -> String {
    let mut seen = Vec::new();
    let mut buffer = [0; 1000];
    while !String::from_utf8_lossy(&seen).contains(wanted) {
        let read = stream.read(&mut buffer).unwrap();
        let text = String::from_utf8_lossy(&seen);
        assert!(read > 0 && seen.len() < 100_000, "no `{wanted}` in {text}");
        seen.extend(&buffer[..read]);
    }
    String::from_utf8_lossy(&seen).into()
}

fn interrupt(mut child: Child) -> std::process::ExitStatus {
    send(&child, Signal::INT);
    wait_until(|| child.try_wait().unwrap().is_some());
    child.wait().unwrap()
}

#[test]
fn at_a_terminal_there_is_no_estimate_until_there_is_one_and_ctrl_c_reaches_the_shell() {
    let lab = Sandbox::with(&guess("n = 1000", &format!("'bisect', {ENDLESS}")));
    let (mut screen, device) = terminal();
    let mut run = lab.command("run x.toml --threads 2");
    run.env("TERM", "xterm").stdout(Stdio::null());
    let child = run.stderr(device).spawn().unwrap();
    assert!(!read_until(&mut screen, "playing cells, 1 of 2 done").contains("left"));
    assert_eq!(interrupt(child).signal(), Some(Signal::INT.as_raw()));
    read_until(&mut screen, "finished work is saved");
}

#[test]
fn a_log_hears_of_slow_solvers_while_they_run() {
    let equilibria = guess("n = { from = 1, to = 1000 }", "'equilibrium'");
    let memory = study("memory", "n = 200_000\ntrials = 1", "'perfect'");
    for (experiment, activity) in [
        (equilibria, "note: playing cells"),
        (memory, "note: computing exact values"),
    ] {
        let lab = Sandbox::with(&experiment);
        let mut child = start(&lab, "--threads 1");
        read_until(child.stderr.as_mut().unwrap(), activity);
        assert_eq!(interrupt(child).code(), Some(130));
    }
}

/// Solving all of this would take an hour.
#[test]
fn a_dry_run_estimates_what_is_too_slow_to_try() {
    let keys = "n = { from = 1, to = 1000 }\nsecret = 'equilibrium'";
    let guess = guess(keys, "'equilibrium'");
    let memory = study("memory", "n = 200_000\ntrials = 1", "'perfect'");
    let claim = "[[claim]]\nid = 'c'\nsays = ''\nsolve = 'guess'\nn = 20\n\
                 statistic = 'equilibrium'\nat_most = 9";
    let lab = Sandbox::with(&format!("{guess}{memory}{claim}"));
    let printed = lab.ok("run x.toml --dry-run --threads 1").stdout;
    let estimate = printed.lines().last().unwrap();
    assert_contains(estimate, &["1,001 cells"]);
    assert_contains(&printed, &["Estimated memory: about "]);
    let is_long = estimate.contains(" min on") || estimate.contains(" h on");
    assert!(is_long, "{estimate}");
}
