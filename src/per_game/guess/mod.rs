//! Higher or lower in the report and on the command line.

pub mod chain;
mod figures;
pub(super) mod solve;

use super::{NamedSetup, Presentation, Widget, played};
use crate::built_in::guess::limits::MAX_N;
use crate::content::{Exhibit, Language, say};
use crate::support::input::InputError;
use crate::support::json;
use crate::support::words::{Words, words};

words! {
    enum Extra {
        OptimalPlay = "optimal-play",
        Chain = "chain",
        /// The runner and the report know this one themselves.
        ByMove = "by-move",
    }
}

pub struct Guess;

impl Presentation for Guess {
    fn extras(&self) -> Vec<&'static str> {
        Extra::all_words()
    }

    fn check_extras(&self, extras: &[String], cells: &[NamedSetup]) -> Result<(), InputError> {
        if Extra::from_words(extras).contains(&Extra::Chain) {
            chain::check_study(&played(cells))?;
        }
        Ok(())
    }

    fn exhibits(
        &self,
        extras: &[String],
        cells: &[NamedSetup],
        language: &Language,
    ) -> Vec<Exhibit> {
        let (extras, cells) = (Extra::from_words(extras), played(cells));
        let mut exhibits = Vec::new();
        if extras.contains(&Extra::OptimalPlay) {
            exhibits.push(figures::optimal_play(&cells, language));
        }
        if extras.contains(&Extra::Chain) {
            exhibits.extend(chain::exhibits_of_study(&cells, language));
        }
        exhibits.extend(figures::equilibrium_setters(&cells, language));
        exhibits
    }

    fn refine_means(&self, figure: &mut Exhibit, cells: &[NamedSetup], language: &Language) {
        if let Some(curves) = figure.first_curves() {
            let bound = figures::lower_bound(&played(cells), language);
            curves.series.extend(bound);
        }
    }

    fn widget(&self, language: &Language) -> Option<Widget> {
        Some(Widget {
            title: say!(language, "guess-widget"),
            substitute: say!(language, "guess-widget-substitute"),
            messages: "play-guess-",
            markup: include_str!("../../../templates/widgets/guess/markup.html"),
            scripts: &[
                include_str!("../../../templates/widgets/guess/optimal.js"),
                include_str!("../../../templates/widgets/guess/numbers.js"),
                include_str!("../../../templates/widgets/guess/tree.js"),
                include_str!("../../../templates/widgets/guess/main.js"),
            ],
            style: include_str!("../../../templates/widgets/guess/style.css"),
            data: serde_json::json!({ "max_n": json::integer(MAX_N) }),
        })
    }
}
