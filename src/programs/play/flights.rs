//! Plays games with a program, as many at once as it takes, and finds the one at fault.

use crate::game::{Draws, ProgramReferee, Record, Side, StrategyError};
use crate::programs::flight::{self, Played};
use crate::programs::participant::Participant;
use crate::programs::process::{Processes, Seat};
use crate::programs::session::{Dealt, Session};

#[derive(Clone, Copy)]
pub struct PlayMode {
    /// Whether each game gets a new process.
    pub is_isolated: bool,
    /// Whether each game ends before the next begins.
    pub is_one_by_one: bool,
    /// For each side, mixed into each game's seed. Only a test of determinism sets it.
    pub variations: [u64; 2],
    /// As [`Dealt::is_a_probe`].
    pub is_a_probe: bool,
}

impl PlayMode {
    pub const USUAL: Self = Self {
        is_isolated: false,
        is_one_by_one: false,
        variations: [0; 2],
        is_a_probe: false,
    };

    pub fn reseeding(mut self, side: Side, variation: u64) -> Self {
        self.variations[side.index()] = variation;
        self
    }
}

pub struct Dealer {
    pub referee: Box<dyn ProgramReferee>,
    /// One or two.
    pub participants: Vec<Participant>,
    pub matchup: u64,
}

impl Dealer {
    /// Whether its program is the game itself, and no player.
    pub fn is_a_simulation(&self) -> bool {
        self.participants[0].is_the_game()
    }

    /// Each game into the record at its place. An error names the first game that fails, however
    /// many were in flight.
    pub fn play(
        &self,
        draws: &[Draws],
        records: &mut [Record],
        play_mode: PlayMode,
        processes: &mut Processes,
    ) -> Result<Vec<Played>, StrategyError> {
        let mut played = Vec::new();
        while played.len() < draws.len() {
            let next = played.len();
            if play_mode.is_isolated {
                self.retire(processes);
            }
            let is_alone = play_mode.is_isolated || play_mode.is_one_by_one;
            let end = if is_alone { next + 1 } else { draws.len() };
            let (games, records) = (&draws[next..end], &mut records[next..end]);
            let flight = self.fly(games, records, play_mode, processes);
            played.extend(flight.map_err(|error| error.in_trial(draws[next].trial()))?);
        }
        Ok(played)
    }

    /// Plays games that do not count.
    pub fn try_out(
        &self,
        draws: &[Draws],
        play_mode: PlayMode,
        processes: &mut Processes,
    ) -> Result<Vec<Played>, StrategyError> {
        let mut records = Vec::from_iter(draws.iter().map(|_| Record::default()));
        self.play(draws, &mut records, play_mode, processes)
    }

    /// Plays the first of `draws`, and as many more as the program has room for.
    fn fly(
        &self,
        draws: &[Draws],
        records: &mut [Record],
        play_mode: PlayMode,
        processes: &mut Processes,
    ) -> Result<Vec<Played>, StrategyError> {
        let seat = Seat {
            chance: draws[0].family(),
            matchup: self.matchup,
            has_secrets: !self.is_a_simulation(),
        };
        let mut dealt = vec![self.deal(&draws[0], &mut records[0], play_mode)];
        let mut sessions = match Session::open_all(processes, &self.participants, seat, &dealt[0]) {
            Ok(sessions) => sessions,
            Err(error) => {
                self.retire(processes);
                return Err(error);
            }
        };
        let rooms = sessions.iter().map(Session::room);
        let count = rooms.fold(draws.len(), usize::min);
        for place in 1..count {
            dealt.push(self.deal(&draws[place], &mut records[place], play_mode));
        }
        let error = match flight::play(&mut sessions, dealt, records) {
            Ok(played) => return Ok(played),
            Err(error) => error,
        };
        // A program that is not at fault has been left in the middle of a game.
        self.retire(processes);
        if error.0.wants_a_restart {
            records.iter_mut().for_each(Record::clear);
            return self.fly(draws, records, play_mode, processes);
        }
        if count == 1 || error.0.is_a_shortage || processes.is_stopped() {
            return Err(error);
        }

        records[..count].iter_mut().for_each(Record::clear);
        let one_by_one = PlayMode {
            is_one_by_one: true,
            ..play_mode
        };
        let played = self.play(&draws[..count], records, one_by_one, processes)?;
        // The time limit is for one answer, and there was time enough for each.
        if error.0.has_timed_out {
            Ok(played)
        } else {
            Err(only_in_company(error))
        }
    }

    fn deal(&self, draws: &Draws, record: &mut Record, play_mode: PlayMode) -> Dealt {
        let mut draws = draws.clone();
        let game = self.referee.deal(&mut draws, record);
        let seed_with = |variation: u64| {
            let mixed = draws.player().bits() ^ variation.wrapping_mul(0x9E37_79B9_7F4A_7C15);
            // Small enough for any JSON reader, and too little to rebuild the stream of the secret.
            mixed >> 11
        };
        Dealt {
            game,
            seeds: play_mode.variations.map(seed_with),
            trial: draws.trial(),
            is_a_probe: play_mode.is_a_probe,
        }
    }

    fn retire(&self, processes: &mut Processes) {
        for participant in &self.participants {
            processes.retire(&participant.program);
        }
    }
}

fn only_in_company(mut error: StrategyError) -> StrategyError {
    error.0.problem += ", with this game and others in flight; alone, each of them went well";
    error.0.help = "games take turns in one process, so keep each game's state apart: in Python, \
                    in an instance of a class, and not in a global variable"
        .into();
    error
}
