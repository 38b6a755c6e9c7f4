//! Whole searches, on problems whose true means are known for every setting.

use super::*;
use crate::game::Direction;
use crate::stats::Histogram;
use crate::stats::distributions::normal_tail;
use crate::support::rng::{Stream, StreamKey};

struct Line;

impl Axis for Line {
    fn is_ordered(&self) -> bool {
        true
    }

    fn count(&self) -> Option<u64> {
        None
    }

    fn snapped(&self, position: f64) -> f64 {
        (position * 300.0).round() / 300.0
    }
}

#[derive(Clone, Copy)]
struct Problem {
    /// The outcome, and the measure that may have a limit. `None` if the setting fails.
    play: fn(f64, &mut Stream) -> Option<[f64; 2]>,
    best_possible: Option<f64>,
    limit: Option<f64>,
    is_paired: bool,
}

struct Table {
    problem: Problem,
    seed: u64,
    settings: Vec<(f64, [Histogram; 2])>,
    spent: u64,
}

impl Simulator for Table {
    type Axis = Line;
    type Error = ();

    fn axes(&self) -> &[Line] {
        &[Line]
    }

    fn quantities(&self) -> Vec<Quantity> {
        let quantity = |limit| Quantity {
            better: Direction::Lower,
            best_possible: self.problem.best_possible,
            limit,
        };
        let limited = self.problem.limit.map(|limit| quantity(Some(limit)));
        [quantity(None)].into_iter().chain(limited).collect()
    }

    fn is_paired(&self) -> bool {
        self.problem.is_paired
    }

    fn enter(&mut self, place: &[f64]) -> Option<usize> {
        if self.settings.iter().all(|(x, _)| *x != place[0]) {
            self.settings.push((place[0], Default::default()));
        }
        self.settings.iter().position(|(x, _)| *x == place[0])
    }

    fn play(&mut self, orders: &[Order]) -> Result<Vec<Played>, ()> {
        let mut played = Vec::new();
        for Order { setting, trials } in orders {
            let own = if self.problem.is_paired { 0 } else { *setting };
            let streams = StreamKey::named(&format!("{} {own}", self.seed));
            let (x, histograms) = &mut self.settings[*setting];
            let play = |trial| (self.problem.play)(*x, &mut streams.trial(trial));
            let games: Option<Vec<_>> = trials.clone().map(play).collect();
            let quantities = 1 + usize::from(self.problem.limit.is_some());
            let mut samples = Vec::new();
            for (index, histogram) in histograms[..quantities].iter_mut().enumerate() {
                let Some(games) = &games else { break };
                histogram.add(&games.iter().map(|game| (game[index], 1)).collect());
                let (moments, is_exact) = (histogram.moments(), false);
                samples.push(Sample { moments, is_exact });
            }
            let games = games.map_or(1, |games| games.len() as u64);
            self.spent += games;
            played.push(Played { games, samples });
        }
        Ok(played)
    }
}

impl Problem {
    fn new(play: fn(f64, &mut Stream) -> Option<[f64; 2]>) -> Self {
        Self {
            play,
            best_possible: None,
            limit: None,
            is_paired: false,
        }
    }

    /// Gives the games that were played, and the winner's position.
    fn search(self, budget: u64, seed: u64) -> (Table, f64) {
        let mut table = Table {
            problem: self,
            seed,
            settings: Vec::new(),
            spent: 0,
        };
        let finding = search(&mut table, budget, StreamKey::named("search").trial(seed)).unwrap();
        let winner = table.settings[finding.ranking[0].setting].0;
        (table, winner)
    }

    /// For each seed. Each search must spend its budget, but for what hopeless settings leave of the last rounds.
    fn winners(self, budget: u64, seeds: u64) -> Vec<f64> {
        let winner = |seed| {
            let (Table { spent, .. }, winner) = self.search(budget, seed);
            assert!((budget * 4 / 5..=budget).contains(&spent), "{spent}");
            winner
        };
        (0..seeds).map(winner).collect()
    }
}

fn happens(chance: f64, rng: &mut Stream) -> f64 {
    f64::from(rng.unit() < chance)
}

/// With a mean of 0 and a standard deviation of 1.
fn noise(rng: &mut Stream) -> f64 {
    (rng.unit() - 0.5) * 12f64.sqrt()
}

fn assert_all(winners: Vec<f64>, is_good: impl Fn(f64) -> bool) {
    assert!(winners.iter().all(|&x| is_good(x)), "{winners:?}");
}

/// The true mean is 5 − 3c, but 99 games in 100 show 2c.
#[test]
fn insurance_against_a_rare_loss_is_bought_in_full() {
    let mut problem =
        Problem::new(|c, rng| Some([2.0 * c + 500.0 * happens(0.01, rng) * (1.0 - c), 0.0]));
    for (best_possible, is_paired) in [(None, false), (Some(0.0), false), (None, true)] {
        (problem.best_possible, problem.is_paired) = (best_possible, is_paired);
        assert_all(problem.winners(85_000, 5), |c| c > 0.98);
    }
}

/// The true mean is 2c − 5c, but 99 games in 100 show 2c.
#[test]
fn a_rare_gain_is_not_given_up() {
    let problem = Problem::new(|c, rng| Some([2.0 * c - 500.0 * happens(0.01, rng) * c, 0.0]));
    assert_all(problem.winners(85_000, 5), |c| c > 0.8);
}

#[test]
fn the_edge_of_a_cliff_or_of_failures_is_found() {
    let cliff =
        Problem::new(|x, rng| Some([if x < 0.73 { 10.0 - x } else { 20.0 } + noise(rng), 0.0]));
    let failing = Problem::new(|x, rng| (x < 0.73).then(|| [10.0 - x + noise(rng), 0.0]));
    for problem in [cliff, failing] {
        assert_all(problem.winners(50_000, 5), |x| (0.68..0.73).contains(&x));
    }
}

#[test]
fn a_limit_on_a_rare_error_is_kept_and_nearly_reached() {
    let mut problem =
        Problem::new(|x, rng| Some([x + noise(rng), happens(normal_tail(5.0 * x), rng)]));
    problem.limit = Some(0.01);
    for is_paired in [false, true] {
        problem.is_paired = is_paired;
        let winners = problem.winners(20_000, 30);
        let errors = Vec::from_iter(winners.iter().map(|x| normal_tail(5.0 * x)));
        // At 5%, 1.5 are expected, with a standard deviation of 1.2.
        let too_high = errors.iter().filter(|&&error| error > 0.01);
        assert!(too_high.count() <= 4, "{errors:?}");
        assert!(errors.iter().sum::<f64>() / 30.0 > 0.004, "{errors:?}");
    }
}

#[test]
fn shared_luck_cancels() {
    let mut problem = Problem::new(|x, rng| Some([(x - 0.3).powi(2) + 3.0 * noise(rng), 0.0]));
    problem.is_paired = true;
    assert_all(problem.winners(2000, 5), |x| (x - 0.3).abs() < 0.05);
}

#[test]
fn the_size_of_the_numbers_does_not_matter() {
    fn bowl(x: f64, rng: &mut Stream) -> f64 {
        (x - 0.3).powi(2) + 0.1 * noise(rng)
    }
    for problem in [
        Problem::new(|x, rng| Some([1e-200 * bowl(x, rng), 0.0])),
        Problem::new(|x, rng| Some([1e200 * bowl(x, rng), 0.0])),
        Problem::new(|x, rng| Some([1e9 + bowl(x, rng), 0.0])),
        Problem::new(|x, _| Some([(x - 0.3).powi(2), 0.0])),
    ] {
        assert_all(problem.winners(10_000, 2), |x| (x - 0.3).abs() < 0.05);
    }
    let flat = Problem::new(|_, _| Some([7.0, 0.0]));
    assert_eq!(flat.winners(1000, 2).len(), 2);
}

/// Above 0.6 the games are wild. That must not pass for the noise of the others.
#[test]
fn a_wild_region_does_not_drown_a_quiet_one() {
    let problem = Problem::new(|x, rng| {
        let wild = if x > 0.6 {
            0.2 / (1.0 - rng.unit()).powf(0.8)
        } else {
            0.0
        };
        Some([(x - 0.3).powi(2) + 0.1 * noise(rng) + wild, 0.0])
    });
    assert_all(problem.winners(30_000, 5), |x| (x - 0.3).abs() < 0.05);
}

#[test]
fn a_limit_that_nothing_keeps_gives_the_nearest_setting() {
    for mut problem in [
        Problem::new(|x, rng| Some([x, happens(0.8 - 0.4 * x, rng)])),
        Problem::new(|x, rng| Some([x, 10.0 - x + noise(rng)])),
    ] {
        problem.limit = Some(0.2);
        assert_all(problem.winners(2000, 5), |x| x > 0.8);
    }
}

#[test]
fn a_setting_that_no_unseen_game_could_save_gets_few() {
    let mut problem =
        Problem::new(|x, rng| Some([1.0 - 1000f64.powf(x) * (1.0 - rng.unit()).ln(), 0.0]));
    problem.best_possible = Some(1.0);
    let (table, _) = problem.search(100_000, 0);
    let poor = table.settings.iter().filter(|(x, _)| *x > 0.5);
    assert!((1..1000).contains(&poor.map(|(_, games)| games[0].total()).sum::<u64>()));
}
