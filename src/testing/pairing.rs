//! Cells that share their randomness are still cells of their own.

use super::{plan, play, registry, rendered, single_games};

const STRATEGIES: &str = "strategies = ['bisect', 'random', { name = 'mcmc', n_iter = 20 }]";

/// For each strategy, the last guess of each game, which is the secret.
fn secrets(keys: &str) -> Vec<Vec<String>> {
    let source = format!("[[study]]\ngame = 'guess'\nn = 1000\n{keys}\n{STRATEGIES}");
    let mut secrets = Vec::new();
    for cell in &plan(&source, &registry()).cells {
        let games = single_games(cell, 30);
        let last_moves = games.iter().map(|game| game.moves.last().unwrap());
        secrets.push(
            last_moves
                .map(|line| line.split_once("guess ").unwrap().1.into())
                .collect(),
        );
    }
    secrets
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
fn paired_cells_are_not_merged_into_one_job() {
    let source = "[[study]]
        game = 'guess'
        n = 100
        paired = true
        strategies = ['bisect', 'random']";
    let cells = play(source, &registry()).cells;
    for (cell, exact) in cells.iter().zip([5.8, 7.4785]) {
        let mean = cell.tally.histogram.moments().mean_estimate();
        assert!(
            (mean.value - exact).abs() < 4.0 * mean.se.unwrap(),
            "{mean:?}"
        );
    }
}

#[test]
fn a_paired_study_shares_no_job_with_the_same_one_unpaired() {
    let study = |id: &str, is_paired: bool| {
        format!(
            "[[study]]\nid = '{id}'\ngame = 'guess'\nn = 100\npaired = {is_paired}\nstrategies = 'random'\n"
        )
    };
    let both = play(&(study("a", true) + &study("b", false)), &registry()).cells;
    assert_ne!(both[0].tally, both[1].tally);
    assert_eq!(
        both[0].tally,
        play(&study("a", true), &registry()).cells[0].tally
    );
}

#[test]
fn luck_makes_no_tie_of_exact_means_that_differ() {
    for seed in 0..12 {
        let source = format!(
            "[[study]]\ngame = 'guess'\nn = 100\ntrials = 50\nseed = {seed}\npaired = true
            strategies = [{{ name = 'bisect', first = 30, label = 'skew' }}, 'bisect', 'mcmc']"
        );
        let page = rendered(&play(&source, &registry()), &registry(), "report.html");
        assert!(
            !page.contains(" tie at ") && !page.contains("“skew” wins"),
            "{seed}"
        );
    }
}
