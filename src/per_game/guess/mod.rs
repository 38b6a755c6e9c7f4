//! Higher or lower in the report and on the command line.

pub mod chain;
mod figures;
mod solve;

use self::figures::Extra;
use super::{NamedSetup, Presentation, SolveCommand, Widget, as_arguments, played};
use crate::built_in::guess::limits::MAX_N;
use crate::content::{Exhibit, Language, say};
use crate::game::{Progress, Question};
use crate::support::arguments::parsed;
use crate::support::input::InputError;
use crate::support::json;
use crate::support::words::Words;

pub struct Guess;

impl Presentation for Guess {
    fn extras(&self) -> Vec<&'static str> {
        Extra::all_words()
    }

    fn check_extras(&self, extras: &[String], cells: &[NamedSetup]) -> Result<(), InputError> {
        figures::check(&Extra::from_words(extras), &played(cells))
    }

    fn exhibits(
        &self,
        extras: &[String],
        cells: &[NamedSetup],
        language: &Language,
    ) -> Vec<Exhibit> {
        figures::all(&Extra::from_words(extras), &played(cells), language)
    }

    fn refine_means(&self, figure: &mut Exhibit, cells: &[NamedSetup], language: &Language) {
        if let Some(curves) = figure.first_curves() {
            curves
                .series
                .extend(figures::lower_bound(&played(cells), language));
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

impl SolveCommand for Guess {
    fn describe(&self, command: clap::Command) -> clap::Command {
        <solve::Args as clap::Args>::augment_args(command).about("Optimal play in higher or lower")
    }

    fn answer(
        &self,
        arguments: &clap::ArgMatches,
        note: &dyn Fn(&str),
        _: Progress,
    ) -> Result<String, InputError> {
        solve::answer(&parsed(arguments), note)
    }

    fn arguments_for(&self, question: &Question) -> Option<Vec<String>> {
        let mut arguments = as_arguments(question);
        match question.quantity.as_str() {
            "recurrence" => return None,
            "equilibrium" => arguments.push("--equilibrium".into()),
            _ => {}
        }
        Some(arguments)
    }
}
