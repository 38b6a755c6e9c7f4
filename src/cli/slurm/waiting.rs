//! `--wait`: following the merge job to its end.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use super::scheduler::Job;
use super::scripts::Scripts;
use crate::cli::context::Result;
use crate::cli::progress::note;
use crate::cli::terminal::print_lines;

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
const MOST_UNANSWERED: u32 = 20;
/// A network file system may take a moment to show a file.
const LOOKS_FOR_THE_STATUS: u32 = 20;
const BETWEEN_LOOKS: Duration = Duration::from_millis(500);

pub fn wait(scripts: &Scripts, merge: &Job) -> Result<()> {
    wait_for_the_end(scripts, merge)?;
    let has_succeeded = has_succeeded(scripts);
    let own_log = scripts.log_folder().join(format!("merge-{}.log", merge.id));
    let log = fs::read_to_string(scripts.summary_file())
        .or_else(|_| fs::read_to_string(own_log))
        .unwrap_or_default();
    if has_succeeded {
        return print_lines(log.lines());
    }
    note(format!("the merge job's log:\n{log}"));
    let message = format!(
        "the jobs did not finish the run\n\
         help: see the logs in {}, then submit again; only what is missing will run",
        scripts.log_folder().display()
    );
    Err(message.into())
}

fn wait_for_the_end(scripts: &Scripts, merge: &Job) -> Result<(), String> {
    let mut pause = FIRST_PAUSE;
    let mut unanswered = 0;
    loop {
        match merge.is_active() {
            Ok(false) => return Ok(()),
            Ok(true) => unanswered = 0,
            Err(_) if unanswered < MOST_UNANSWERED => unanswered += 1,
            Err(complaint) => {
                return Err(format!(
                    "squeue does not answer: {complaint}\nhelp: the jobs may still run; look in {}",
                    scripts.out.display()
                ));
            }
        }
        sleep(pause);
        pause = pause.mul_f64(1.1).min(LONGEST_PAUSE);
    }
}

/// The merge job writes its exit code to a file, since a cluster may keep no accounts for `sacct`.
fn has_succeeded(scripts: &Scripts) -> bool {
    for _ in 0..LOOKS_FOR_THE_STATUS {
        match fs::read_to_string(scripts.status_file()) {
            Ok(status) => return status.trim() == "0",
            Err(_) => sleep(BETWEEN_LOOKS),
        }
    }
    false
}
