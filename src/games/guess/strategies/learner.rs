//! Has watched some of the setter's earlier secrets, and halves their weight instead of the interval.

use super::Entry;
use crate::game::Listing;
use crate::game::params::Param;
use crate::games::guess::exact::{optimal, rule};
use crate::games::guess::setter::{Secret, Setter};
use crate::games::guess::simulation::simulation;
use crate::games::guess::{Strategy, View};
use crate::stats::Distribution;
use crate::support::rng::Stream;

pub fn entry() -> Entry {
    let params = vec![Param::count(
        "seen",
        100,
        0..=10_000_000,
        "How many earlier secrets it has watched, anew for each game.",
    )];
    let summary =
        "Learns the setter's habits from earlier secrets, and guesses their weighted middle.";
    Entry {
        check: |rules, _| rules.setter.require_distribution("learner"),
        // Watching a fixed secret involves no draw.
        is_deterministic: |_| true,
        law: |rules, params| match (params.count("seen"), &rules.setter) {
            (0, _) => Some(rule::law(rules, |view| {
                optimal::middle(view.low, view.high)
            })),
            // One sighting outweighs all other numbers together.
            (_, Setter::Fixed(_)) => Some(Distribution::certain(1)),
            _ => None,
        },
        ..Entry::new(
            Listing {
                name: "learner",
                summary,
                params,
            },
            |rules, params| {
                simulation(
                    rules,
                    Learner {
                        setter: rules.setter.clone(),
                        seen: params.count("seen"),
                        secrets: Vec::new(),
                    },
                )
            },
        )
    }
}

#[derive(Clone)]
struct Learner {
    setter: Setter,
    seen: u64,
    /// Sorted.
    secrets: Vec<u64>,
}

impl Strategy for Learner {
    fn start(&mut self, n: u64, rng: &mut Stream) {
        self.secrets.clear();
        for _ in 0..self.seen {
            if let Secret::Number(secret) = self.setter.draw(n, rng) {
                self.secrets.push(secret);
            }
        }
        self.secrets.sort_unstable();
    }

    fn guess(&mut self, view: &View, _: &mut Stream) -> u64 {
        // n times the weight of 1..=x, which is a whole number and so compares exactly.
        let up_to = |x: u64| {
            u128::from(view.n) * self.secrets.partition_point(|&secret| secret <= x) as u128
                + u128::from(x)
        };
        let twice_half_way = up_to(view.low - 1) + up_to(view.high);
        let (mut low, mut high) = (view.low, view.high);
        while low < high {
            let x = optimal::middle(low, high);
            if 2 * up_to(x) >= twice_half_way {
                high = x
            } else {
                low = x + 1
            }
        }
        low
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
                setter: Setter::Uniform,
                seen: rng.below(6),
                secrets: Vec::new(),
            };
            learner.start(16, &mut rng);
            let low = rng.between(1, 16);
            let view = View {
                low,
                high: rng.between(low, 16),
                ..View::opening(16)
            };
            let weight = |x| {
                learner
                    .secrets
                    .iter()
                    .filter(|&&secret| secret == x)
                    .count() as f64
                    + 1.0 / 16.0
            };
            let running = |to| (low..=to).map(weight).sum::<f64>();
            let expected = (low..=view.high).find(|&x| running(x) >= running(view.high) / 2.0);
            assert_eq!(Some(learner.guess(&view, &mut rng)), expected);
        }
    }
}
