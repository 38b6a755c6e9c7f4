//! Some games in flight, step by step, with the program of each side that has one.

use std::hash::{DefaultHasher, Hasher};

use super::session::{Dealt, Session};
use super::wire::Message;
use crate::game::program::{Event, OpenGame, Step};
use crate::game::{Ending, Record, StrategyError};

#[derive(Clone, Copy)]
pub struct Played {
    pub ending: Ending<f64>,
    /// Of its moves, its measures and its ending.
    pub digest: u64,
}

/// By the digest, since a missing outcome is a NaN, which equals nothing.
impl PartialEq for Played {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

struct InFlight {
    game: Box<dyn OpenGame>,
    moves: DefaultHasher,
    ending: Option<Ending<f64>>,
}

/// The messages to one side, of one step of every game.
#[derive(Default)]
struct Wave {
    notices: Vec<Message>,
    questions: Vec<Message>,
}

/// Plays each game into the record at its place. An error has the last words of the program at
/// fault.
pub fn play(
    sessions: &mut [Session],
    dealt: Vec<Dealt>,
    records: &mut [Record],
) -> Result<Vec<Played>, StrategyError> {
    for session in sessions.iter_mut() {
        session.start(&dealt);
    }
    let mut games = Vec::from_iter(dealt.into_iter().map(|dealt| InFlight {
        game: dealt.game,
        moves: DefaultHasher::new(),
        ending: None,
    }));
    let mut open: Vec<usize> = (0..games.len()).collect();
    while !open.is_empty() {
        let mut waves = next_waves(sessions, &mut games, &open)?;
        for session in sessions.iter_mut() {
            let wave = std::mem::take(&mut waves[session.side().index()]);
            deliver(wave, session, &mut games, records).map_err(|error| session.explain(error))?;
        }
        open.retain(|&id| games[id].ending.is_none());
    }
    let mut played = Vec::new();
    for (mut game, record) in games.into_iter().zip(records) {
        let ending = game.ending.expect("every game has ended");
        game.moves.write_u8(ending.finished.into());
        for value in [ending.outcome].iter().chain(record.measures()) {
            game.moves.write_u64(value.to_bits());
        }
        let digest = game.moves.finish();
        played.push(Played { ending, digest });
    }
    Ok(played)
}

fn next_waves(
    sessions: &[Session],
    games: &mut [InFlight],
    open: &[usize],
) -> Result<[Wave; 2], StrategyError> {
    let mut waves = [Wave::default(), Wave::default()];
    for &id in open {
        let step = games[id].game.next(sessions[0].protocol());
        let wave = &mut waves[games[id].game.addressee().index()];
        match step {
            Step::Ask(event) => gather(&mut wave.questions, id, event, open.len()),
            Step::Tell(event) => gather(&mut wave.notices, id, event, open.len()),
            Step::End(ending) => {
                games[id].ending = Some(ending);
                for session in sessions {
                    let notices = &mut waves[session.side().index()].notices;
                    gather(notices, id, session.end_event(ending), open.len());
                }
            }
            Step::Fail(error) => return Err(error),
        }
    }
    Ok(waves)
}

fn gather(messages: &mut Vec<Message>, game: usize, event: Event, most_games: usize) {
    let known = messages.iter().position(|each| each.name == event.name);
    let place = known.unwrap_or_else(|| {
        messages.push(Message::like(&event, most_games));
        messages.len() - 1
    });
    messages[place].add(game, event);
}

fn deliver(
    wave: Wave,
    session: &mut Session,
    games: &mut [InFlight],
    records: &mut [Record],
) -> Result<(), StrategyError> {
    for mut notice in wave.notices {
        session.tell(&mut notice);
    }
    for mut question in wave.questions {
        let replies = session.ask(&mut question)?;
        for (&id, reply) in question.games.iter().zip(&replies) {
            let made = games[id].game.accept(reply, &mut records[id])?;
            games[id].moves.write_u64(made);
        }
    }
    Ok(())
}
