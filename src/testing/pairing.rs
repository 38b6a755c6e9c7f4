//! Cells that share their randomness are still cells of their own.

use super::common::{assert_lacks, guess, page_of, planned, played};
use super::{SingleGame, single_games};

/// For each strategy, the last guess of each game, which is the secret.
fn secrets(keys: &str) -> Vec<Vec<String>> {
    let strategies = "'bisect', 'random', { name = 'mcmc', n_iter = 20 }";
    let plan = planned(&guess(&format!("n = 1000\n{keys}"), strategies));
    let secret = |game: &SingleGame| {
        let (_, last_guess) = game.moves.last().unwrap().split_once("guess ").unwrap();
        last_guess.to_owned()
    };
    let of_cell = |cell| single_games(cell, 30).iter().map(secret).collect();
    plan.cells.iter().map(of_cell).collect()
}

#[test]
fn only_a_paired_study_gives_all_strategies_the_same_secrets() {
    let paired = secrets("paired = true");
    assert_eq!(paired[0], paired[1]);
    assert_eq!(paired[0], paired[2]);
    assert_eq!(paired, secrets("paired = true\nmax_attempts = 99_999"));
    assert_ne!(paired[0][0], paired[0][1]);
    assert_ne!(paired[0], secrets("paired = true\nseed = 1")[0]);
    let apart = secrets("");
    assert_ne!(apart[0], apart[1]);
    assert_eq!(apart, secrets("paired = false"));
}

#[test]
fn a_paired_study_shares_no_job_with_the_same_one_unpaired() {
    let apart = guess("n = 100", "'random'");
    let paired = apart.replace("'s'", "'t'") + "paired = true\n";
    let both = played(&format!("{paired}{apart}")).cells;
    assert_ne!(both[0].tally, both[1].tally);
    assert_eq!(both[0].tally, played(&paired).cells[0].tally);
}

#[test]
fn luck_makes_no_tie_of_exact_means_that_differ() {
    let strategies = "{ name = 'bisect', first = 30, label = 'skew' }, 'bisect', 'mcmc'";
    for seed in 0..12 {
        let keys = format!("n = 100\ntrials = 50\nseed = {seed}\npaired = true");
        let page = page_of(&guess(&keys, strategies));
        assert_lacks(&page, &[" tie at ", "“skew” wins"]);
    }
}
