//! Finds out why a program plays one game in two ways, and whether it heeds its seed at all.

use super::flights::{Dealer, Manner};
use crate::game::draws::Streams;
use crate::game::program::{Cause, Played, Processes, StrategyError};

/// Enough to tell two series of coin tosses apart.
const GAMES_OF_A_DIAGNOSIS: u64 = 16;
const GAMES_OF_A_PROBE: u64 = 4;

/// For programs that have played one game in two ways. Each is examined only once.
pub fn diagnose(dealer: &Dealer, streams: Streams, processes: &Processes) -> Cause {
    let examine = || -> Result<Cause, StrategyError> {
        let games = streams.trials(0..GAMES_OF_A_DIAGNOSIS);
        let in_a_new_process = |manner| dealer.try_out(&games, manner, &mut processes.new_alike());
        let first = in_a_new_process(Manner::USUAL)?;
        if in_a_new_process(Manner::USUAL)? != first {
            return Ok(Cause::Unseeded);
        }
        if are_alike(&first) {
            return Ok(Cause::Unclear);
        }
        let reseeded = Manner {
            variations: [1; 2],
            ..Manner::USUAL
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
    let probing = Manner {
        is_a_probe: true,
        ..Manner::USUAL
    };
    let games = streams.trials(0..GAMES_OF_A_PROBE);
    Ok(are_alike(&dealer.try_out(&games, probing, processes)?))
}

fn are_alike(games: &[Played]) -> bool {
    games.iter().all(|game| *game == games[0])
}
