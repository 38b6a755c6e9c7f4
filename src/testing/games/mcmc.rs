//! The chain in vector lanes, in whole experiments.

use crate::testing::common::{assert_batches_are_single_games, planned};

#[test]
fn games_in_lanes_are_the_referees() {
    // Some games outlast the lanes, some meet the cap before or after that, and one cell needs many cohorts.
    let source = "
        [[study]]
        game = 'guess'
        n = [1, 2, 30, 400]
        trials = 100
        measures = ['work', 'wasted']
        max_attempts = [5, 'auto']
        strategies = [
          { name = 'mcmc', beta = [0.3, 10], n_iter = [0, 3, 70], edge = ['clamp', 'reject'], start = ['uniform', 'previous'] },
        ]
        [[study]]
        id = 'handed-over'
        game = 'guess'
        n = [32767, 32768]
        trials = 20
        measures = ['work', 'wasted']
        max_attempts = [192, 193, 512, 513, 700]
        strategies = [{ name = 'mcmc', beta = [1, 3], n_iter = [9, 100], sigma = ['n/4', 'width/4'] }]
        [[study]]
        id = 'long'
        game = 'guess'
        n = 50
        trials = 30_000
        paired = true
        secret = { zipf = 1 }
        measures = ['work', 'wasted']
        strategies = [{ name = 'mcmc', n_iter = 2 }]";
    let cells = assert_batches_are_single_games(&planned(source), 2);
    assert!(cells.iter().any(|cell| cell.tally.histogram.max() >= 700.0));
}
