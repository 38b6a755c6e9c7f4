//! `bayes` when it knows only that bad commits fail more often: one posterior over the secret and
//! the two rates together.

use super::prior::{ByPair, GRID, Results, dot};
use super::{NEGLIGIBLE, Stretch};
use crate::built_in::culprit::information::{entropy, most_telling_chance};
use crate::built_in::culprit::{Move, Strategy, Test, View};
use crate::support::rng::Stream;

/// What it learns about the rates counts this much, beside what it learns about the secret. With 0,
/// it can stall where no single test tells anything about the secret.
const CURIOSITY: f64 = 0.2;
/// With 1, [`UnknownRates::is_sure`] would prove the confidence, but the errors would stay at about
/// 0.4 of what is allowed. This uses most of that room; the tests measure it.
const LENIENCE: f64 = 2.2;
/// A stretch with less than this share of the risk has no say in the choice of a test.
const SLIGHT: f64 = 1e-5;

/// If all results look alike, the first commit may be bad and fail rarely, or the last one may be
/// the only bad one and the others fail falsely. It weighs these twins against each other for at
/// least so many tests; longer where one secret in n is a large part of the errors allowed.
const LEAST_PATIENCE: f64 = 50.0;
const MOST_PATIENCE: f64 = 2000.0;
const PATIENCE_FOR_ALL_ERRORS: f64 = 320.0;

#[derive(Clone)]
pub struct UnknownRates {
    /// The share of games in which it may be wrong.
    risk: f64,
    /// In rising order, from commit 1 to n.
    rows: Vec<Row>,
}

#[derive(Clone)]
struct Row {
    stretch: Stretch,
    /// The posterior of one of its commits together with each pair of rates. All rows have the
    /// same scale.
    joint: ByPair,
    /// The sum of those.
    weight: f64,
}

/// What is to be expected of a result, given the secret.
#[derive(Clone, Copy, Default)]
struct Forecast {
    failing: f64,
    /// The part of its entropy that tells nothing.
    noise: f64,
}

impl Row {
    fn learn(&mut self, results: &Results, failed: bool, scale: f64) {
        let chances = if failed {
            &results.failing
        } else {
            &results.passing
        };
        self.weight = scale * dot(&self.joint, chances);
        for (joint, chance) in self.joint.iter_mut().zip(chances) {
            let updated = *joint * chance * scale;
            *joint = if updated > NEGLIGIBLE { updated } else { 0.0 };
        }
    }

    fn forecast(&self, results: &Results) -> Forecast {
        let failing = dot(&self.joint, &results.failing) / self.weight;
        let given_the_rates = dot(&self.joint, &results.entropy) / self.weight;
        Forecast {
            failing,
            noise: CURIOSITY * given_the_rates + (1.0 - CURIOSITY) * entropy(failing),
        }
    }
}

impl UnknownRates {
    pub fn new(confidence: f64) -> Self {
        Self {
            risk: 1.0 - confidence,
            rows: Vec::new(),
        }
    }

    fn learn(&mut self, Test { commit, failed }: Test) {
        let scale = 1.0 / self.rows[self.likeliest()].weight;
        let place = self.rows.partition_point(|row| row.stretch.last < commit);
        if let Some(stretch) = self.rows[place].stretch.split_after(commit) {
            let later = Row {
                stretch,
                ..self.rows[place]
            };
            self.rows.insert(place + 1, later);
        }
        for row in self.rows.iter_mut().filter(|row| row.weight > 0.0) {
            if row.stretch.last <= commit {
                row.learn(&GRID.of_a_bad_commit, failed, scale);
            } else {
                row.learn(&GRID.of_a_good_commit, failed, scale);
            }
        }
    }

    /// The place of the first row with the likeliest commits.
    fn likeliest(&self) -> usize {
        let mut best = 0;
        for (place, row) in self.rows.iter().enumerate() {
            if row.weight > self.rows[best].weight {
                best = place;
            }
        }
        best
    }

    /// Whether to name the first commit of the row at `best`.
    ///
    /// A posterior keeps its word only on average over the prior. So the rivals must also be
    /// unlikely under whichever vouched pair of rates suits them best.
    fn is_sure(&self, best: usize, view: &View) -> bool {
        let twin = self.twin_to_pass_over(best, view);
        let mut rivals = Vec::with_capacity(self.rows.len());
        for (place, row) in self.rows.iter().enumerate() {
            let is_one_less = place == best || Some(place) == twin;
            rivals.push((row, row.stretch.count() - f64::from(is_one_less)));
        }
        let own = self.rows[best].weight;
        let of_rivals: f64 = rivals.iter().map(|(row, count)| row.weight * count).sum();
        if of_rivals > self.risk * (own + of_rivals) {
            return false;
        }
        let mut vouched = (0..GRID.prior.len()).filter(|&pair| GRID.is_vouched_for[pair]);
        !vouched.any(|pair| {
            let joints = rivals.iter().map(|(row, count)| row.joint[pair] * count);
            joints.sum::<f64>() / GRID.prior[pair] > LENIENCE * self.risk * own
        })
    }

    /// The place of the row at the other end, once patience has run out.
    fn twin_to_pass_over(&self, best: usize, view: &View) -> Option<usize> {
        let share_of_the_errors = 1.0 / (view.n as f64 * self.risk);
        let patience =
            (PATIENCE_FOR_ALL_ERRORS * share_of_the_errors).clamp(LEAST_PATIENCE, MOST_PATIENCE);
        if (view.history.len() as f64) < patience {
            return None;
        }
        match self.rows[best].stretch.first {
            1 => Some(self.rows.len() - 1),
            commit if commit == view.n => Some(0),
            _ => None,
        }
    }

    /// The information of a test is the entropy of its result less the mean noise. Within a stretch
    /// both the chance of failing and that noise are linear in the commit, so its best commit has a
    /// closed form.
    fn most_telling(&self, best: usize, n: u64) -> u64 {
        let least_that_counts = self.rows[best].weight * self.risk * SLIGHT;
        let mut possible = Vec::new();
        let mut total = 0.0;
        for row in &self.rows {
            let weight = row.weight * row.stretch.count();
            if weight > least_that_counts {
                let bad = row.forecast(&GRID.of_a_bad_commit);
                possible.push((row, bad, row.forecast(&GRID.of_a_good_commit)));
                total += weight;
            }
        }

        // For a commit before the stretch at hand, which at first is good whatever the secret.
        let mut before = Forecast::default();
        for (row, _, good) in &possible {
            let chance = row.weight * row.stretch.count() / total;
            before.failing += chance * good.failing;
            before.noise += chance * good.noise;
        }
        let mut most = f64::NEG_INFINITY;
        let mut chosen = 1;
        for (row, bad, good) in &possible {
            let Stretch { first, last } = row.stretch;
            let chance = row.weight / total;
            let rise = chance * (bad.failing - good.failing);
            let rise_of_noise = chance * (bad.noise - good.noise);
            if first < n {
                let slope = (bad.noise - good.noise) / (bad.failing - good.failing);
                let ideal = (most_telling_chance(slope) - before.failing) / rise;
                let commits = (ideal.round() as u64).clamp(1, last.min(n - 1) - first + 1);
                let failing = before.failing + commits as f64 * rise;
                let information = entropy(failing) - before.noise - commits as f64 * rise_of_noise;
                if information > most {
                    (most, chosen) = (information, first + commits - 1);
                }
            }
            before.failing += row.stretch.count() * rise;
            before.noise += row.stretch.count() * rise_of_noise;
        }
        chosen
    }
}

impl Strategy for UnknownRates {
    fn start(&mut self, n: u64, _: &mut Stream) {
        self.rows = vec![Row {
            stretch: Stretch { first: 1, last: n },
            joint: GRID.prior,
            weight: 1.0,
        }];
    }

    fn next_move(&mut self, view: &View, _: &mut Stream) -> Move {
        if let Some(&test) = view.history.last() {
            self.learn(test);
        }
        let best = self.likeliest();
        if self.is_sure(best, view) {
            Move::Name(self.rows[best].stretch.first)
        } else {
            Move::Test(self.most_telling(best, view.n))
        }
    }
}
