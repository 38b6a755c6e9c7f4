//! Finds out whether a program's games follow from their seeds, and why not.

use super::flights::{Dealer, PlayMode};
use crate::game::{StrategyError, Streams};
use crate::programs::definition::Cause;
use crate::programs::flight::Played;
use crate::programs::process::Processes;
use crate::support::rng::StreamKey;

/// Enough to tell two series of coin tosses apart.
const GAMES_OF_A_DIAGNOSIS: u64 = 16;
const GAMES_OF_A_PROBE: u64 = 4;
const GAMES_IN_COMPANY: u64 = 12;

/// Whether a strategy plays otherwise with several games in flight, as one does that keeps its game
/// in global variables. The games are none of the cell's, whose secrets it must not learn.
pub fn needs_to_be_alone(dealer: &Dealer, processes: &mut Processes) -> bool {
    let name = dealer.participants[0].start(0, 0.into()).to_string();
    let games = Streams::Shared(StreamKey::named(&name)).trials(0..GAMES_IN_COMPANY);
    let programs = || dealer.participants.iter().map(|each| &each.program);
    if programs().any(|program| processes.age_of(program).is_none()) {
        // Only a running program can tell its protocol. The cell's own games will show any error.
        let _ = dealer.try_out(&games[..1], PlayMode::USUAL, processes);
    }
    if !programs().all(|program| processes.speaks_protocol_two(program)) {
        return false;
    }
    let one_by_one = PlayMode {
        is_one_by_one: true,
        ..PlayMode::USUAL
    };
    let mut play = |play_mode| dealer.try_out(&games, play_mode, processes).ok();
    let Some(alone) = play(one_by_one) else {
        return false;
    };
    // One that does not even repeat itself would only become slow.
    play(PlayMode::USUAL).as_ref() != Some(&alone) && play(one_by_one) == Some(alone)
}

/// For programs that have played one game in two ways. Each is examined only once.
pub fn diagnose(dealer: &Dealer, streams: Streams, processes: &Processes) -> Cause {
    let examine = || -> Result<Cause, StrategyError> {
        let games = streams.trials(0..GAMES_OF_A_DIAGNOSIS);
        let in_a_new_process =
            |play_mode| dealer.try_out(&games, play_mode, &mut processes.new_alike());
        let first = in_a_new_process(PlayMode::USUAL)?;
        if in_a_new_process(PlayMode::USUAL)? != first {
            return Ok(Cause::Unseeded);
        }
        if are_alike(&first) {
            return Ok(Cause::Unclear);
        }
        let reseeded = PlayMode {
            variations: [1; 2],
            ..PlayMode::USUAL
        };
        // A strategy that ignores its seed may just keep its state in the wrong place.
        if dealer.is_a_simulation() && in_a_new_process(reseeded)? == first {
            return Ok(Cause::OwnGenerator);
        }
        Ok(Cause::KeepsState)
    };
    let known = &dealer.participants[0].program.why_irreproducible;
    *known.get_or_init(|| examine().unwrap_or(Cause::Unclear))
}

/// Whether games with different seeds have the same moves and the same result, and leave Python's
/// generators in the same state.
pub fn ignores_its_seed(
    dealer: &Dealer,
    streams: Streams,
    processes: &mut Processes,
) -> Result<bool, StrategyError> {
    let probing = PlayMode {
        is_a_probe: true,
        ..PlayMode::USUAL
    };
    let games = streams.trials(0..GAMES_OF_A_PROBE);
    Ok(are_alike(&dealer.try_out(&games, probing, processes)?))
}

fn are_alike(games: &[Played]) -> bool {
    games.iter().all(|game| *game == games[0])
}
