//! Solitaire Memory in the report and on the command line.

mod figures;
mod review;
pub(super) mod solve;

use self::figures::Extra;
use super::{NamedSetup, Presentation, Widget, played};
use crate::content::{Exhibit, Language, say};
use crate::support::words::Words;

pub struct Memory;

impl Presentation for Memory {
    fn extras(&self) -> Vec<&'static str> {
        Extra::all_words()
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
        figures::add_asymptote(figure, &played(cells), language);
    }

    fn widget(&self, language: &Language) -> Option<Widget> {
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
            data: figures::perfect_play_for_the_page(),
        })
    }
}
