//! Has watched some of the setter's earlier secrets, and halves their weight instead of the
//! interval.

use super::bisect::Bisect;
use crate::built_in::guess::measures::{WASTED, WORK};
use crate::built_in::guess::secrets::Secrets;
use crate::built_in::guess::strategy::Secret;
use crate::built_in::guess::{Guess, Setter, Strategy, View};
use crate::game::params::Param;
use crate::game::{Entry, ExactMeasure, ForOne, Listing, Native, Player, Simulation};
use crate::stats::Distribution;
use crate::support::lists::first_where;
use crate::support::rng::Stream;

const SUMMARY: &str =
    "Learns the setter's habits from earlier secrets, and guesses their weighted middle.";

pub fn entry() -> Entry<Guess> {
    let help = "How many earlier secrets it has watched, anew for each game.";
    let seen = Param::count("seen", 100, 0..=10_000_000, help);
    let listing = Listing::new("learner", SUMMARY, [seen]);
    Entry::new(listing, |rules: &Guess, settings| {
        rules.setter.require_distribution("learner")?;
        let seen = settings.count("seen");
        Ok(Learning { seen })
    })
}

struct Learning {
    seen: u64,
}

impl Player<Guess> for Learning {
    fn simulation(&self, rules: &Guess) -> Box<dyn Simulation> {
        let referee = rules.referee();
        let learner = Learner {
            setter: referee.secrets.clone(),
            seen: self.seen,
            secrets: Vec::new(),
        };
        Native::boxed(referee, learner)
    }

    /// Where the setter draws nothing, watching it involves no draw either.
    fn is_deterministic(&self) -> bool {
        true
    }

    fn exact_distribution(&self, rules: &Guess) -> Option<Distribution> {
        match rules.setter {
            _ if self.seen == 0 => Bisect::default().exact_distribution(rules),
            // One sighting outweighs all other numbers together.
            Setter::Fixed(_) => Some(Distribution::certain(1)),
            _ => None,
        }
    }

    fn exact_measure(&self, rules: &Guess, measure: usize) -> ExactMeasure {
        match measure {
            WORK if self.seen == 0 => ExactMeasure::EqualsOutcome,
            WORK if matches!(rules.setter, Setter::Fixed(_)) => {
                ExactMeasure::Mean(self.seen as f64 + 1.0)
            }
            WASTED => ExactMeasure::AlwaysZero,
            _ => ExactMeasure::Unknown,
        }
    }
}

#[derive(Clone)]
struct Learner {
    setter: Secrets,
    seen: u64,
    /// Sorted.
    secrets: Vec<u64>,
}

impl Learner {
    /// n times the weight of 1..=`number`, which is a whole number and so compares exactly.
    fn weight_up_to(&self, number: u64, n: u64) -> u128 {
        let sightings = self.secrets.partition_point(|&secret| secret <= number);
        u128::from(n) * sightings as u128 + u128::from(number)
    }
}

impl Strategy for Learner {
    fn start(&mut self, _: u64, rng: &mut Stream) {
        self.secrets.clear();
        for _ in 0..self.seen {
            if let Secret::Number(secret) = self.setter.sample(rng) {
                self.secrets.push(secret);
            }
        }
        self.secrets.sort_unstable();
    }

    fn guess(&mut self, view: &View, _: &mut Stream) -> u64 {
        let View { n, low, high, .. } = *view;
        let twice_half_way = self.weight_up_to(low - 1, n) + self.weight_up_to(high, n);
        first_where(low, high, |x| 2 * self.weight_up_to(x, n) >= twice_half_way)
    }

    /// Each secret that it has watched is one more step of its first guess.
    fn work_of_last_guess(&self, view: &View) -> u64 {
        if view.attempts == 0 { self.seen + 1 } else { 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::rng::StreamKey;

    #[test]
    fn it_guesses_where_the_running_weight_reaches_half() {
        let mut rng = StreamKey::named("learner").trial(0);
        for _ in 0..500 {
            // With n = 16, the weights count + 1/16 are exact as floats.
            let mut learner = Learner {
                setter: Secrets::Uniform { n: 16 },
                seen: rng.below(6),
                secrets: Vec::new(),
            };
            learner.start(16, &mut rng);
            let mut view = View::opening(16);
            view.low = rng.between(1, 16);
            view.high = rng.between(view.low, 16);
            let View { low, high, .. } = view;
            let sightings = |x| learner.secrets.iter().filter(|&&seen| seen == x).count();
            let weight = |x| sightings(x) as f64 + 1.0 / 16.0;
            let running = |to| (low..=to).map(weight).sum::<f64>();
            let expected = (low..=high).find(|&x| running(x) >= running(high) / 2.0);
            assert_eq!(Some(learner.guess(&view, &mut rng)), expected);
        }
    }
}
