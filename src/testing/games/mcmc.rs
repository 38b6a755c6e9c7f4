//! The chain in vector lanes, in whole experiments.

use crate::stats::Histogram;
use crate::testing::{plan, play_plan, registry, single_games};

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
    let plan = plan(source, &registry());
    let results = play_plan(&plan, 2);
    let mut longest = 0.0f64;
    for (cell, stored) in plan.cells.iter().zip(&results.cells) {
        let games = single_games(cell, stored.trials);
        let counted = |value: fn(&crate::testing::SingleGame) -> f64| {
            Histogram::from_iter(games.iter().map(|game| (value(game), 1)))
        };
        let tally = &stored.tally;
        assert_eq!(
            tally.histogram,
            counted(|game| game.ending.outcome),
            "{}",
            cell.name()
        );
        assert_eq!(tally.measures["work"], counted(|game| game.measures[0]));
        assert_eq!(tally.measures["wasted"], counted(|game| game.measures[1]));
        let unfinished = games.iter().filter(|game| !game.ending.finished);
        assert_eq!(tally.unfinished, unfinished.count() as u64);
        longest = longest.max(tally.histogram.max());
    }
    assert!(longest >= 700.0);
}
