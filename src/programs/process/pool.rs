//! The programs that one worker keeps running between games.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::{Age, Process};
use crate::game::StrategyError;
use crate::game::program::Protocol;
use crate::programs::definition::Program;
use crate::programs::participant::Participant;
use crate::programs::resources;
use crate::support::rng::StreamKey;

/// A file with a thousand commands must not keep a thousand programs.
const MOST_RUNNING: usize = 8;

/// The cell for which a program is wanted.
#[derive(Clone, Copy, PartialEq)]
pub struct Seat {
    /// Paired cells have the same.
    pub chance: StreamKey,
    pub matchup: u64,
    /// Whether the game hides anything from the program.
    pub has_secrets: bool,
}

/// One worker's programs. Each serves all cells that have its command, but none gets the same games
/// for two cells: it would know their secrets by their seeds.
#[derive(Default)]
pub struct Processes {
    /// The one that was used last comes first.
    running: Vec<Process>,
    stop: Arc<AtomicBool>,
    /// How many workers share the machine's open files.
    workers: usize,
    /// Lifts that rule, for a search that would otherwise start a program hundreds of times.
    pub is_trusting: bool,
}

impl Processes {
    /// Once `stop` is set, these programs are killed within a tick, and a worker that waits for
    /// one of them gets an error. The programs of other runs go on.
    pub fn new(stop: Arc<AtomicBool>, workers: usize) -> Self {
        Self {
            stop,
            workers,
            ..Self::default()
        }
    }

    /// Without any program, and stopped together with these.
    pub fn new_alike(&self) -> Self {
        Self::new(Arc::clone(&self.stop), self.workers)
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    pub fn speaks_protocol_two(&self, program: &Arc<Program>) -> bool {
        let mut running = self.running.iter();
        running.any(|each| each.program == *program && each.protocol == Some(Protocol::Two))
    }

    pub fn age_of(&mut self, program: &Arc<Program>) -> Option<&mut Age> {
        let mut running = self.running.iter_mut();
        Some(&mut running.find(|each| each.program == *program)?.age)
    }

    /// Ends its processes, if it has any, and gives the end of their stderr.
    pub fn retire(&mut self, program: &Arc<Program>) -> String {
        let own = self.running.extract_if(.., |each| each.program == *program);
        own.map(Process::last_words).collect()
    }

    /// A process for each of `participants`, in their order.
    pub(in crate::programs) fn get(
        &mut self,
        participants: &[Participant],
        seat: Seat,
    ) -> Result<&mut [Process], StrategyError> {
        // One that is started joins these for a moment, and a check may start one more.
        let share = resources::most_processes() / self.workers.max(1);
        let most_running = share
            .saturating_sub(2)
            .clamp(participants.len(), MOST_RUNNING);
        for participant in participants.iter().rev() {
            self.bring_to_the_front(participant, seat)
                .map_err(|error| error.of(participant.side))?;
        }
        self.running.truncate(most_running);
        Ok(&mut self.running[..participants.len()])
    }

    fn bring_to_the_front(
        &mut self,
        participant: &Participant,
        seat: Seat,
    ) -> Result<(), StrategyError> {
        let is_guarded = seat.has_secrets && !self.is_trusting;
        let is_its_own = |process: &Process| {
            process.program == participant.program && process.side == participant.side
        };
        let knows_too_much = |process: &Process| {
            let met_for = process.met.get(&seat.chance);
            is_guarded
                && is_its_own(process)
                && met_for.is_some_and(|&matchup| matchup != seat.matchup)
        };
        self.running
            .retain(|process| !process.is_broken && !knows_too_much(process));
        let mut process = match self.running.iter().position(is_its_own) {
            Some(at) => self.running.remove(at),
            None => Process::start(participant, Arc::clone(&self.stop))?,
        };
        process.met.insert(seat.chance, seat.matchup);
        self.running.insert(0, process);
        Ok(())
    }

    /// The time spent on starting programs since the last call.
    pub fn take_start_up(&mut self) -> Duration {
        let running = self.running.iter_mut();
        running.map(|each| std::mem::take(&mut each.start_up)).sum()
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::path::Path;
    use std::thread;
    use std::time::Instant;

    use super::*;
    use crate::game::Side;

    const TIMEOUT: Duration = Duration::from_secs(60);

    fn program(command: &[&str]) -> [Participant; 1] {
        let command = Vec::from_iter(command.iter().map(|&word| word.to_owned()));
        let here = Path::new(".");
        let program = Program::new(command.clone(), command, &[], here, TIMEOUT, false);
        [Participant {
            side: Side::Player,
            trials_per_answer: 1,
            program: Arc::new(program),
            start: serde_json::Value::Null,
        }]
    }

    #[test]
    fn the_stop_flag_frees_a_waiting_worker_and_spares_other_programs() {
        let seat = Seat {
            chance: StreamKey::named(""),
            matchup: 0,
            has_secrets: true,
        };
        let mut other_run = Processes::default();
        let echoing = &mut other_run.get(&program(&["cat"]), seat).unwrap()[0];

        let stop = Arc::new(AtomicBool::new(false));
        let mut stopped_run = Processes::new(Arc::clone(&stop), 1);
        let hanging = &mut stopped_run.get(&program(&["sleep", "100"]), seat).unwrap()[0];

        let began = Instant::now();
        let delay = Duration::from_millis(200);
        thread::spawn(move || {
            thread::sleep(delay);
            stop.store(true, Relaxed);
        });
        let error = hanging.ask("anyone there?", 1).unwrap_err();

        let waited = began.elapsed();
        assert!(delay <= waited && waited < TIMEOUT / 10, "{waited:?}");
        assert!(error.to_string().contains("ended before it answered"));
        assert_eq!(echoing.ask("still here", 1).unwrap(), "still here");
    }
}
