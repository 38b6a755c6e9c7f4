//! `bayes` when it is told both rates.

use super::{NEGLIGIBLE, Stretch};
use crate::built_in::culprit::information::Channel;
use crate::built_in::culprit::rules::Rates;
use crate::built_in::culprit::{Move, Strategy, Test, View};
use crate::support::rng::Stream;

/// Probabilities, and informations, that are this close count as equal.
const ROUNDING: f64 = 1e-13;

#[derive(Clone)]
pub struct KnownRates {
    channel: Channel,
    confidence: f64,
    /// In rising order, without those that are ruled out. Each has the chance of each of its commits.
    posterior: Vec<(Stretch, f64)>,
}

/// A commit to test, and the chance that it is bad.
#[derive(Clone, Copy)]
struct Candidate {
    commit: u64,
    bad: f64,
}

impl KnownRates {
    pub fn new(rates: Rates, confidence: f64) -> Self {
        Self {
            channel: Channel::new(rates),
            confidence,
            posterior: Vec::new(),
        }
    }

    fn learn(&mut self, Test { commit, failed }: Test) {
        let posterior = &mut self.posterior;
        let place = posterior.partition_point(|(stretch, _)| stretch.last < commit);
        if let Some(later) = posterior[place].0.split_after(commit) {
            posterior.insert(place + 1, (later, posterior[place].1));
        }
        let mut total = 0.0;
        for (stretch, chance) in posterior.iter_mut() {
            *chance *= self.channel.rates.of(failed, stretch.last <= commit);
            total += *chance * stretch.count();
        }
        posterior.retain_mut(|(_, chance)| {
            *chance /= total;
            *chance > NEGLIGIBLE
        });
    }

    /// The lowest such commit, with its chance.
    fn likeliest(&self) -> (u64, f64) {
        let mut best = (1, 0.0);
        for &(stretch, chance) in &self.posterior {
            if chance > best.1 * (1.0 + ROUNDING) {
                best = (stretch.first, chance);
            }
        }
        best
    }

    /// The information rises with the chance that the commit is bad up to the channel's best share,
    /// and then falls. So only the two commits around that share compete.
    fn most_telling(&self) -> u64 {
        let (below, above) = self.around(self.channel.best_share);
        let Some(below) = below else {
            return above.commit;
        };
        let [low, high] = [below, above].map(|each| self.channel.information(each.bad));
        let is_surely_bad = above.commit == self.posterior[self.posterior.len() - 1].0.last;
        // Where both are tiny, calling them equal could repeat a test that tells nothing.
        let slack = ROUNDING.min(low / 1000.0);
        if is_surely_bad || high <= low + slack {
            below.commit
        } else {
            above.commit
        }
    }

    /// The last possible commit that is bad with at most this chance, and the next one.
    fn around(&self, share: f64) -> (Option<Candidate>, Candidate) {
        let mut below = None;
        let mut before = 0.0;
        for &(stretch, chance) in &self.posterior {
            let after = before + chance * stretch.count();
            if after > share {
                let within = (((share - before) / chance) as u64).min(stretch.last - stretch.first);
                let at = |commits: u64| Candidate {
                    commit: stretch.first + commits - 1,
                    bad: before + chance * commits as f64,
                };
                let below = if within > 0 { Some(at(within)) } else { below };
                return (below, at(within + 1));
            }
            let commit = stretch.last;
            below = Some(Candidate { commit, bad: after });
            before = after;
        }
        unreachable!("the chances add up to 1, and the share is below 2/3")
    }
}

impl Strategy for KnownRates {
    fn start(&mut self, n: u64, _: &mut Stream) {
        let all = Stretch { first: 1, last: n };
        self.posterior.clear();
        self.posterior.push((all, 1.0 / all.count()));
    }

    fn next_move(&mut self, view: &View, _: &mut Stream) -> Move {
        if let Some(&test) = view.history.last() {
            self.learn(test);
        }
        let (likeliest, chance) = self.likeliest();
        if chance >= self.confidence - ROUNDING {
            Move::Name(likeliest)
        } else {
            Move::Test(self.most_telling())
        }
    }
}
