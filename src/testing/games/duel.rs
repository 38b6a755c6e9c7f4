//! Memory for two, in whole experiments.

use crate::testing::{play, registry};

#[test]
fn forgetful_players_meet_the_values_of_an_independent_program() {
    for (keys, mean, se) in [
        (
            "n = 8\nopponent = 'greedy'\nstrategies = { name = 'greedy', capacity = 4 }",
            -2.8899,
            0.0161,
        ),
        (
            "n = 12\nopponent = { name = 'greedy', capacity = 7 }\nstrategies = { name = 'optimal', capacity = 7 }",
            0.9661,
            0.0218,
        ),
    ] {
        let source = format!("[[study]]\ngame = 'duel'\ntrials = 200_000\n{keys}");
        let moments = play(&source, &registry()).cells[0]
            .tally
            .histogram
            .moments();
        let own_se = moments.mean_estimate().se.unwrap();
        assert!(
            (moments.mean - mean).abs() < 4.0 * own_se.hypot(se),
            "{keys}: {}",
            moments.mean
        );
    }
}
