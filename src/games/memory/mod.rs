//! Solitaire Memory: clear n pairs with as few mismatches as possible.

pub(super) mod deck;
pub(crate) mod exact;
mod exhibits;
pub(super) mod mind;
mod pool;
mod referee;
pub(super) mod retention;
mod rules;
mod solve_command;
mod solver;
mod strategies;
mod strategy;
pub(super) mod turn;

pub(crate) use rules::Memory;
pub(super) use strategy::GONE;
pub use strategy::{Card, Strategy, View};

use self::exhibits::Extra;
use crate::content::{Exhibit, Language, Noun, say};
#[cfg(test)]
use crate::game::SampleStudy;
use crate::game::params::Settings;
use crate::game::{Cap, Entry, Measure, Played, Rules, Solver, Terms, Widget};
use crate::stats::Resolution;
use crate::support::input::InputError;

impl Rules for Memory {
    const NAME: &str = "memory";
    const SUMMARY: &str = "Solitaire Memory: clear n pairs of face-down cards.";
    const MAX_N: u64 = exact::MAX_PAIRS;
    #[cfg(test)]
    const SAMPLE_STUDIES: &[SampleStudy] = &[SampleStudy {
        sizes: &[1, 2, 7, 20],
        keys: "",
        refused_by: &[],
    }];

    type Extra = Extra;
    /// It needs nothing but the rules.
    type Referee = Self;

    fn terms() -> Terms {
        let help = "The turns that find no pair.";
        Terms {
            outcome: Measure::cost("mismatches", Noun::new("mismatch", "mismatches"), 0, help),
            size: Noun::new("pair", "pairs"),
            is_logarithmic: false,
            measures: Vec::new(),
            conditions: Vec::new(),
            resolution: Resolution::default(),
        }
    }

    fn built_in_strategies() -> Vec<Entry<Self>> {
        strategies::built_in()
    }

    fn new(n: u64, _: &Settings) -> Result<Self, InputError> {
        Ok(Self { pairs: n as usize })
    }

    fn referee(&self) -> Self {
        *self
    }

    fn cap(&self) -> Option<Cap> {
        Some(Cap {
            feared: self.max_mismatches() as u64,
            is_tight: false,
        })
    }

    fn refine_means(figure: &mut Exhibit, cells: &[Played<Self>], language: &Language) {
        exhibits::add_asymptote(figure, cells, language);
    }

    fn exhibits(extras: &[Extra], cells: &[Played<Self>], language: &Language) -> Vec<Exhibit> {
        exhibits::all(extras, cells, language)
    }

    fn widget(language: &Language) -> Option<Widget> {
        Some(Widget {
            title: say!(language, "memory-widget"),
            substitute: say!(language, "memory-widget-substitute"),
            messages: "play-memory-",
            markup: include_str!("../../../templates/widgets/memory/markup.html"),
            scripts: &[
                include_str!("../../../templates/widgets/memory/faces.js"),
                include_str!("../../../templates/widgets/memory/game.js"),
                include_str!("../../../templates/widgets/memory/verdict.js"),
                include_str!("../../../templates/widgets/memory/main.js"),
            ],
            style: include_str!("../../../templates/widgets/memory/style.css"),
            data: exhibits::perfect_play_for_the_page(),
        })
    }

    fn solver() -> Option<&'static dyn Solver> {
        Some(&solver::MemorySolver)
    }
}
