//! The programs that one worker keeps running between games.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::Process;
use crate::game::program::{Program, StrategyError};

/// A file with a thousand commands must not keep a thousand programs.
const MOST_RUNNING: usize = 8;

/// One worker's programs. Each serves all cells that have its command.
#[derive(Default)]
pub struct Processes {
    /// The one that was used last comes first.
    running: Vec<Process>,
    stop: Arc<AtomicBool>,
    /// Mixed into each game's seed. Only a test of determinism sets it.
    pub seed_variation: u64,
}

impl Processes {
    /// Once `stop` is set, these programs are killed within a tick, and a worker that waits for
    /// one of them gets an error. The programs of other runs go on.
    pub fn stopping_on(stop: Arc<AtomicBool>) -> Self {
        Self {
            stop,
            ..Self::default()
        }
    }

    pub(in crate::game::program) fn get(
        &mut self,
        program: &Arc<Program>,
    ) -> Result<&mut Process, StrategyError> {
        self.running.retain(|process| !process.is_broken);
        let position = self
            .running
            .iter()
            .position(|process| process.program == *program);
        let process = match position {
            Some(at) => self.running.remove(at),
            None => Process::start(program, Arc::clone(&self.stop))?,
        };
        self.running.insert(0, process);
        self.running.truncate(MOST_RUNNING);
        Ok(&mut self.running[0])
    }

    /// The time spent on starting programs since the last call.
    pub fn take_start_up(&mut self) -> Duration {
        let mut total = Duration::ZERO;
        for process in &mut self.running {
            total += std::mem::take(&mut process.start_up);
        }
        total
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::path::Path;
    use std::sync::atomic::Ordering::Relaxed;
    use std::thread;
    use std::time::Instant;

    use super::*;

    const TIMEOUT: Duration = Duration::from_secs(60);

    fn program(command: &[&str]) -> Arc<Program> {
        let command = command.iter().map(|&word| word.into()).collect();
        Arc::new(Program::new(command, &[], Path::new("."), TIMEOUT, false))
    }

    #[test]
    fn the_stop_flag_frees_a_waiting_worker_and_spares_other_programs() {
        let mut other_run = Processes::default();
        let echoing = other_run.get(&program(&["cat"])).unwrap();

        let stop = Arc::new(AtomicBool::new(false));
        let mut stopped_run = Processes::stopping_on(Arc::clone(&stop));
        let hanging = stopped_run.get(&program(&["sleep", "100"])).unwrap();

        let began = Instant::now();
        let delay = Duration::from_millis(200);
        thread::spawn(move || {
            thread::sleep(delay);
            stop.store(true, Relaxed);
        });
        let error = hanging.ask("anyone there?").unwrap_err();

        let waited = began.elapsed();
        assert!(delay <= waited && waited < TIMEOUT / 10, "{waited:?}");
        assert!(error.to_string().contains("ended before it answered"));
        assert_eq!(echoing.ask("still here").unwrap(), "still here");
    }
}
