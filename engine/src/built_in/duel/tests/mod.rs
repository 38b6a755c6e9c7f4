mod brute_force;

use num_traits::ToPrimitive;

use super::exact::{MAX_PAIRS, Position, lead, score};
use super::model::Model;
use super::outcomes::of_full_memories;
use super::quick::QuickDuel;
use super::referee::{Contestant, DuelReferee};
use super::rules::{Duel, Starts};
use super::tactic::Tactic::{Greedy, Optimal, ToWin};
use super::tactic::closed_rule;
use crate::built_in::memory::retention::Retention;
use crate::game::{Batch, Recording, Simulation, Streams};
use crate::stats::Moments;
use crate::support::rng::StreamKey;

fn start(pairs: usize) -> Position {
    Position { pairs, known: 0 }
}

fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-12, "{found}, not {expected}");
}

#[test]
fn known_values_are_met() {
    // The starter's lead and score.
    for (pairs, lead, score) in [
        (2, -2.0 / 3.0, 1.0 / 3.0),
        (3, -0.2, 7.0 / 15.0),
        (4, -4.0 / 35.0, 0.49523809523809526),
        (8, -0.03345987345987346, 0.497334270667604),
        (18, -0.014468356196189584, 0.49921626442714034),
        (26, -0.009701966635040396, 0.4995721207411567),
    ] {
        assert_close(lead::best(start(pairs)).lead, lead);
        assert_close(score::best(start(pairs), 0).0.to_f64().unwrap(), score);
    }
    let over_greedy = |pairs| of_full_memories(pairs, [Optimal, Greedy], Starts::Coin).mean();
    assert_close(over_greedy(2), 0.0);
    assert_close(over_greedy(3), 0.0);
    assert_close(over_greedy(4), 2.0 / 3.0);
    assert_close(over_greedy(8), 1.131285504618838);
    assert_close(over_greedy(18), 2.6580293532248693);
    assert_close(over_greedy(26), 3.688955794932228);
}

#[test]
fn the_recurrence_gives_the_closed_rule_in_every_position() {
    let mut row = lead::next_row(&[]);
    for pairs in 1..=MAX_PAIRS as usize {
        row = lead::next_row(&row);
        for (known, best) in row.iter().enumerate() {
            let position = Position { pairs, known };
            assert_eq!(best.choice, closed_rule(position), "{position:?}");
        }
    }
}

/// Backward in floats, backward in whole numbers, and forward through the players' own choices.
#[test]
fn three_ways_agree_at_100_pairs() {
    let fraction = lead::fraction(start(100)).to_f64().unwrap();
    assert_close(lead::best(start(100)).lead, fraction);
    let optimal = of_full_memories(100, [Optimal; 2], Starts::Player);
    assert_close(optimal.mean(), fraction);

    let to_win = of_full_memories(100, [ToWin; 2], Starts::Player);
    let forward = to_win.within(1, 100) + to_win.within(0, 0) / 2.0;
    assert_close(score::best(start(100), 0).0.to_f64().unwrap(), forward);
}

fn moments_of(simulation: &dyn Simulation, name: &str) -> Moments {
    let batch = Batch {
        streams: Streams::Shared(StreamKey::named(name)),
        trials: 0..30_000,
        recording: &Recording::default(),
        in_spans: false,
    };
    let tally = simulation.play(&batch).unwrap();
    tally.histogram.moments()
}

#[test]
fn bit_sets_play_as_the_referee_does() {
    let model = |(tactic, capacity, recall)| Model {
        tactic,
        retention: Retention { capacity, recall },
    };
    for (pairs, player, opponent) in [
        (3, (Optimal, Some(2), 1.0), (Greedy, Some(0), 1.0)),
        (6, (ToWin, Some(5), 1.0), (Optimal, Some(4), 1.0)),
        (8, (Optimal, None, 0.9), (Greedy, None, 0.85)),
        (8, (Greedy, Some(5), 0.9), (ToWin, Some(3), 1.0)),
        (32, (Optimal, Some(20), 0.99), (Optimal, Some(63), 0.97)),
    ] {
        let (models, starts) = ([player, opponent].map(model), Starts::Player);
        let rules = Duel { pairs, starts };
        let referee = DuelReferee::new(&rules, models.map(|model| Some(Contestant::Model(model))));
        let plain = moments_of(&referee, "plain");
        let quick = moments_of(&QuickDuel::new(&rules, models), "quick");
        for statistic in [Moments::mean_estimate, Moments::sd_estimate] {
            let [plain, quick] = [&plain, &quick].map(statistic);
            // Twice the half-width is about four standard errors.
            let allowed = 2.0 * plain.half_width().hypot(quick.half_width());
            let gap = (plain.value - quick.value).abs();
            assert!(gap < allowed, "{pairs}: {plain:?}, {quick:?}");
        }
    }
}
