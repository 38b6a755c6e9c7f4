//! Higher or lower: find a secret in `1..=n` in as few attempts as possible.

pub(crate) mod exact;
mod exhibits;
mod rules;
mod setter;
mod simulation;
mod slow_work;
mod strategies;

use std::sync::Arc;

pub use rules::{Answer, Strategy, View};

use self::rules::Rules;
use self::setter::Setter;
use self::strategies::Entry;
use crate::content::exhibit::{Exhibit, Series};
use crate::game::params::{Param, Params};
use crate::game::program::Program;
use crate::game::{
    self, About, Game, Limits, Listing, Question, Setup, Simulation, SlowWork, Widget,
};
use crate::stats::Distribution;
use crate::support::input::InputError;
use crate::support::json;

pub(crate) const MAX_N: u64 = i64::MAX as u64;
const CAP: &str = "max_attempts";
const CAP_PER_NUMBER: u64 = 10;

static ABOUT: About = About {
    name: "guess",
    summary: "Higher or lower: find a secret in 1..=n.",
    outcome: "attempts",
    size: "numbers",
    max_n: MAX_N,
    logarithmic: true,
    opponent: Some((setter::KEY, "setter")),
    extras: &["optimal-play"],
    quantities: &[
        "worst",
        "mean",
        "first",
        "low",
        "high",
        "recurrence",
        "equilibrium",
    ],
};

pub(crate) struct Guess {
    entries: Vec<Entry>,
    /// A user's strategy has replaced a built-in one, so names no longer tell how a guesser plays.
    has_own_namesakes: bool,
}

impl Guess {
    pub fn new() -> Self {
        Self {
            entries: strategies::built_in(),
            has_own_namesakes: false,
        }
    }

    pub fn register<S: Strategy>(
        &mut self,
        listing: Listing,
        build: impl Fn(u64, &Params) -> S + Send + Sync + 'static,
    ) {
        self.has_own_namesakes |= self
            .entries
            .iter()
            .any(|entry| entry.listing.is_namesake_of(&listing));
        self.entries
            .retain(|entry| !entry.listing.is_namesake_of(&listing));
        self.entries.push(Entry::new(listing, move |rules, params| {
            let template = build(rules.n, params);
            simulation::simulation(
                rules,
                simulation::Fresh {
                    playing: template.clone(),
                    template,
                },
            )
        }));
    }

    fn entry(&self, setup: &Setup) -> &Entry {
        self.entries
            .iter()
            .find(|entry| entry.listing.name == setup.strategy)
            .expect("strategies are checked when they are read")
    }
}

fn try_rules(setup: &Setup) -> Result<Rules, InputError> {
    Ok(Rules {
        n: setup.n,
        max_attempts: setup
            .params
            .count_if_given(CAP)
            .unwrap_or(setup.n.saturating_mul(CAP_PER_NUMBER).min(1_000_000)),
        setter: Setter::new(setup.params.value(setter::KEY), &setup.lists, setup.n)?,
    })
}

fn rules(setup: &Setup) -> Rules {
    try_rules(setup).expect("setups are completed before they are used")
}

impl Game for Guess {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn strategies(&self) -> Vec<&Listing> {
        self.entries.iter().map(|entry| &entry.listing).collect()
    }

    fn params(&self) -> Vec<Param> {
        let help =
            "A game stops here and counts as unfinished. \"auto\" is 10·n, but at most 1,000,000.";
        vec![
            setter::param(),
            Param::count_or(CAP, "auto", 1..=MAX_N, help),
        ]
    }

    fn complete(&self, setup: &mut Setup) -> Result<(), InputError> {
        let rules = try_rules(setup)?;
        setup.params.set(CAP, json::integer(rules.max_attempts));
        (self.entry(setup).check)(&rules, &setup.params)
    }

    fn prepare(&self, setup: &Setup, program: Option<&Arc<Program>>) -> Box<dyn Simulation> {
        let rules = rules(setup);
        rules.setter.prepare();
        match program {
            Some(program) => Box::new(simulation::External {
                rules,
                program: Arc::clone(program),
                params: setup.program_params(),
            }),
            None => (self.entry(setup).build)(&rules, &setup.params),
        }
    }

    fn is_deterministic(&self, setup: &Setup) -> bool {
        self.has_no_chance(setup) && (self.entry(setup).is_deterministic)(&setup.params)
    }

    fn has_no_chance(&self, setup: &Setup) -> bool {
        rules(setup).setter.certain().is_some()
    }

    fn limits(&self, setup: &Setup) -> Limits {
        let cap = setup.params.count_if_given(CAP).unwrap_or(0);
        // A low cap says nothing about how long a game would have gone on.
        let longest = cap.max(setup.n.saturating_mul(CAP_PER_NUMBER));
        // No strategy with an exact value guesses a number twice.
        Limits {
            least: 1,
            longest: Some(longest),
            has_tight_cap: cap < setup.n,
        }
    }

    fn exact_law(&self, setup: &Setup) -> Option<Distribution> {
        let rules = rules(setup);
        Some((self.entry(setup).law)(&rules, &setup.params)?.capped(rules.max_attempts))
    }

    fn exact_mean(&self, setup: &Setup) -> Option<f64> {
        (self.entry(setup).mean)(&rules(setup), &setup.params)
            .or_else(|| Some(self.exact_law(setup)?.mean()))
    }

    fn slow_work(&self, setup: &Setup) -> Option<SlowWork> {
        if self.has_own_namesakes {
            None
        } else {
            slow_work::of(setup)
        }
    }

    fn references(&self, setups: &[&Setup]) -> Vec<Series> {
        exhibits::lower_bound(setups).into_iter().collect()
    }

    fn exhibits(&self, extras: &[String], setups: &[&Setup]) -> Vec<Exhibit> {
        let optimal_play = (!extras.is_empty()).then(|| exhibits::optimal_play(setups));
        optimal_play
            .into_iter()
            .chain(exhibits::equilibrium_setters(setups))
            .collect()
    }

    fn check_question(&self, question: &Question) -> Result<game::AnswerKind, InputError> {
        exact::check(question)?;
        Ok(if question.quantity == "first" {
            game::AnswerKind::AnyOf
        } else {
            game::AnswerKind::Value
        })
    }

    fn answer(&self, question: &Question) -> Result<game::Answer, InputError> {
        exact::answer(question)
    }

    fn widget(&self) -> Option<Widget> {
        Some(Widget {
            title: "Higher or lower",
            markup: include_str!("../../../templates/widgets/guess.html"),
            script: include_str!("../../../templates/widgets/guess.js"),
            style: include_str!("../../../templates/widgets/guess.css"),
            data: serde_json::json!({ "max_n": json::integer(MAX_N) }),
        })
    }
}
