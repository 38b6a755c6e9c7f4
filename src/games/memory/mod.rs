//! Solitaire Memory: clear n pairs with as few mismatches as possible.

mod deck;
pub(crate) mod exact;
mod exhibits;
mod pool;
mod rules;
mod simulation;
pub(crate) mod skill;
mod strategies;

use std::sync::Arc;

pub use rules::{Card, Strategy, View};

use self::strategies::Entry;
use crate::content::exhibit::{Exhibit, Series};
use crate::game::params::Params;
use crate::game::program::Program;
use crate::game::{
    About, Answer, AnswerKind, Game, Limits, Listing, Question, Setup, Simulation, SlowWork, Split,
    Widget,
};
use crate::stats::Distribution;
use crate::support::input::InputError;
use crate::support::text::grouped;

static ABOUT: About = About {
    name: "memory",
    summary: "Solitaire Memory: clear n pairs of face-down cards.",
    outcome: "mismatches",
    size: "pairs",
    max_n: exact::MAX_PAIRS,
    logarithmic: false,
    opponent: None,
    extras: &exhibits::EXTRAS,
    quantities: &[
        "mean",
        "sd",
        "worst",
        "naive_calls",
        "cached_calls",
        "relative_skill",
    ],
};

pub(crate) struct Memory {
    entries: Vec<Entry>,
    /// A user's strategy has replaced a built-in one, so names no longer tell how a player plays.
    has_own_namesakes: bool,
}

impl Memory {
    pub fn new() -> Self {
        Self {
            entries: strategies::built_in(),
            has_own_namesakes: false,
        }
    }

    pub fn register<S: Strategy>(
        &mut self,
        listing: Listing,
        build: impl Fn(usize, &Params) -> S + Send + Sync + 'static,
    ) {
        self.has_own_namesakes |= self
            .entries
            .iter()
            .any(|entry| entry.listing.is_namesake_of(&listing));
        self.entries
            .retain(|entry| !entry.listing.is_namesake_of(&listing));
        self.entries.push(Entry::new(listing, move |pairs, params| {
            let template = build(pairs, params);
            simulation::simulation(
                pairs,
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

impl Game for Memory {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn strategies(&self) -> Vec<&Listing> {
        self.entries.iter().map(|entry| &entry.listing).collect()
    }

    fn complete(&self, setup: &mut Setup) -> Result<(), InputError> {
        let limit = self.entry(setup).max_pairs;
        if setup.n > limit {
            let problem = format!(
                "n = {} is past the limit of {} pairs for `{}`",
                setup.n,
                grouped(limit),
                setup.strategy
            );
            return Err(InputError::in_key(
                "n",
                problem,
                "its games take up to n² turns; give it a smaller `n` of its own",
            ));
        }
        Ok(())
    }

    fn prepare(&self, setup: &Setup, program: Option<&Arc<Program>>) -> Box<dyn Simulation> {
        let pairs = setup.n as usize;
        match program {
            Some(program) => Box::new(simulation::External {
                pairs,
                program: Arc::clone(program),
                params: setup.program_params(),
            }),
            None => (self.entry(setup).build)(pairs, &setup.params),
        }
    }

    fn limits(&self, setup: &Setup) -> Limits {
        Limits {
            least: 0,
            longest: Some(rules::max_mismatches(setup.n.min(exact::MAX_PAIRS))),
            has_tight_cap: false,
        }
    }

    fn exact_law(&self, setup: &Setup) -> Option<Distribution> {
        (self.entry(setup).law)(setup.n as usize, &setup.params)
    }

    fn exact_mean(&self, setup: &Setup) -> Option<f64> {
        (self.entry(setup).mean)(setup.n as usize, &setup.params)
    }

    fn slow_work(&self, setup: &Setup) -> Option<SlowWork> {
        let is_slow = setup.strategy == "perfect"
            && setup.n > exact::means::TIMED_PAIRS
            && !self.has_own_namesakes;
        is_slow.then(|| SlowWork {
            name: "perfect play's means".into(),
            seconds: exact::means::expected_seconds(setup.n),
            is_one_at_a_time: false,
            stand_in: setup.clone(),
        })
    }

    fn companions(&self, setup: &Setup) -> Vec<Setup> {
        // The other players' parts are exact, and may be slow to find.
        let split = if setup.strategy == strategies::forgetful::NAME {
            self.split(setup)
        } else {
            None
        };
        let parts = split.into_iter().flat_map(|split| split.parts);
        parts
            .flat_map(|part| part.terms)
            .map(|(_, companion)| companion)
            .collect()
    }

    fn split(&self, setup: &Setup) -> Option<Split> {
        (!self.has_own_namesakes).then(|| skill::split(self, setup))?
    }

    fn references(&self, setups: &[&Setup]) -> Vec<Series> {
        exhibits::asymptote(setups).into_iter().collect()
    }

    fn exhibits(&self, extras: &[String], setups: &[&Setup]) -> Vec<Exhibit> {
        exhibits::named(extras, setups)
    }

    fn check_question(&self, question: &Question) -> Result<AnswerKind, InputError> {
        exact::check(question).map(|_| AnswerKind::Value)
    }

    fn answer(&self, question: &Question) -> Result<Answer, InputError> {
        exact::answer(question).map(Answer::Value)
    }

    fn widget(&self) -> Option<Widget> {
        Some(Widget {
            title: "Memory",
            markup: include_str!("../../../templates/widgets/memory.html"),
            script: include_str!("../../../templates/widgets/memory.js"),
            style: include_str!("../../../templates/widgets/memory.css"),
            data: exhibits::perfect_play_for_the_page(),
        })
    }
}
