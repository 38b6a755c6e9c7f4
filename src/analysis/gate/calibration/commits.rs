//! Simulations and built-in cells, each with a commit that changes only how random numbers are consumed.

use crate::Stream;
use crate::stats::Moments;
use crate::stats::distributions::normal_critical;
use crate::support::rng::StreamKey;
use crate::testing::{play, registry};

/// One trial before the commit, and after it.
type Play = Box<dyn Fn(&mut Stream) -> [f64; 2] + Sync>;

pub struct Commit {
    pub name: &'static str,
    play: Play,
    pub before: Moments,
    pub correlation: f64,
    are_whole: bool,
    /// What a rare regression adds to a game.
    jump: f64,
}

#[derive(Clone, Copy)]
pub enum Regression {
    /// Every game is worse by this share. Among whole numbers, some games are worse by 1.
    Even(f64),
    /// The mean is worse by this share, since a few games are worse by two standard deviations, or have a loss.
    Rare(f64),
}

pub const CLEAN: Regression = Regression::Even(0.0);

impl Commit {
    fn new(name: &'static str, play: impl Fn(&mut Stream) -> [f64; 2] + Sync + 'static) -> Self {
        let mut rng = StreamKey::named(name).trial(u64::MAX);
        let games = Vec::from_iter((0..50_000).map(|_| play(&mut rng)));
        let moments =
            |of: fn(&[f64; 2]) -> f64| Moments::of(games.iter().map(|game| (of(game), 1.0)));
        let before = moments(|game| game[0]);
        let are_whole = games.iter().all(|game| game[0].fract() == 0.0);
        let jump = 2.0 * before.sd;
        Self {
            name,
            before,
            jump: if are_whole { jump.ceil() } else { jump },
            correlation: 1.0 - (moments(|game| game[1] - game[0]).sd / before.sd).powi(2) / 2.0,
            are_whole,
            play: Box::new(play),
        }
    }

    /// In that `share` of the games, it draws one number more, so that they go another way.
    fn redrawing(
        name: &'static str,
        share: f64,
        game: impl Fn(&mut Stream) -> f64 + Sync + 'static,
    ) -> Self {
        Self::new(name, move |rng| {
            let old = game(rng);
            [old, if rng.unit() < share { game(rng) } else { old }]
        })
    }

    /// The old games and the new ones. With more `trials`, the first stay the same.
    pub fn games(&self, seed: u64, trials: u64, regression: Regression) -> [Vec<f64>; 2] {
        let mut rng = StreamKey::named(self.name).trial(seed);
        let (mean, jump) = (self.before.mean, self.jump);
        let trial = |_| {
            let [old, new] = (self.play)(&mut rng);
            let chance = rng.unit();
            let worsening = match regression {
                Regression::Even(share) if self.are_whole => (share * mean + chance).floor(),
                Regression::Even(share) => share * new,
                Regression::Rare(share) => jump * (share * mean / jump + chance).floor(),
            };
            (old, new + worsening)
        };
        <(Vec<f64>, Vec<f64>)>::into((0..trials).map(trial).unzip())
    }
}

fn normal(rng: &mut Stream) -> f64 {
    normal_critical(rng.unit().clamp(1e-12, 1.0 - 1e-12))
}

fn exponential(rng: &mut Stream) -> f64 {
    -libm::log(1.0 - rng.unit())
}

/// The mean time in a queue, from each customer's service and the gap to the next.
fn queue(customers: &[[f64; 2]]) -> f64 {
    let (mut wait, mut total) = (0.0f64, 0.0);
    for [service, gap] in customers {
        total += wait + 0.6 * service;
        wait = (wait + 0.6 * service - gap).max(0.0);
    }
    total / customers.len() as f64
}

/// Draws from the outcomes that the cell has really had.
fn built_in(game: &str, n: u64, strategy: &str) -> impl Fn(&mut Stream) -> f64 + Sync + use<> {
    let study = format!("game = '{game}'\nn = {n}\nstrategies = '{strategy}'");
    let results = play(&format!("trials = 50_000\n[[study]]\n{study}"), &registry());
    let each = |(value, count): (f64, u64)| std::iter::repeat_n(value, count as usize);
    let outcomes = Vec::from_iter(results.cells[0].tally.histogram.pairs().flat_map(each));
    move |rng| outcomes[rng.below(outcomes.len() as u64) as usize]
}

/// From opposed games, by way of independent ones, to identical ones.
pub fn all() -> Vec<Commit> {
    let lognormal = |sigma: f64| move |rng: &mut Stream| libm::exp(sigma * normal(rng));
    let coin = |rng: &mut Stream| f64::from(rng.unit() < 0.5);
    let bisect = built_in("guess", 1000, "bisect");
    let perfect = built_in("memory", 8, "perfect");
    let [random, mcmc] = ["random", "mcmc"].map(|strategy| built_in("guess", 100, strategy));
    let narrow = lognormal(0.15);
    vec![
        Commit::new("normal, `u` becomes `1 - u`", |rng| {
            let noise = normal(rng);
            [10.0 + noise, 10.0 - noise]
        }),
        Commit::redrawing("lognormal (σ = 0.15), all games redrawn", 1.0, narrow),
        Commit::redrawing("`bisect` at n = 1,000, all redrawn", 1.0, bisect),
        Commit::redrawing("`perfect` at 8 pairs, 80% redrawn", 0.8, perfect),
        Commit::redrawing("`random` at n = 100, 30% redrawn", 0.3, random),
        Commit::new("sum of 10 exponentials, one draw later", |rng| {
            let draws: [f64; 11] = std::array::from_fn(|_| exponential(rng));
            [draws[..10].iter().sum(), draws[1..].iter().sum()]
        }),
        Commit::new("queue of 20, one customer later", |rng| {
            let customers: [[f64; 2]; 21] =
                std::array::from_fn(|_| [exponential(rng), exponential(rng)]);
            [queue(&customers[..20]), queue(&customers[1..])]
        }),
        Commit::redrawing("`mcmc` at n = 100, 5% redrawn", 0.05, mcmc),
        Commit::redrawing("lognormal (σ = 1), 2% redrawn", 0.02, lognormal(1.0)),
        Commit::redrawing("a coin, 1% redrawn", 0.01, coin),
        Commit {
            jump: 100.0,
            ..Commit::new("a loss in 1 of 100, the rest redrawn", |rng| {
                let loss = 100.0 * f64::from(rng.unit() < 0.01);
                [(); 2].map(|()| 10.0 + normal(rng) + loss)
            })
        },
        Commit::redrawing("lognormal (σ = 0.3), identical", 0.0, lognormal(0.3)),
    ]
}
