//! Higher or lower with wrong answers, in the report.

use super::{NamedSetup, Presentation, played, reference};
use crate::built_in::guess::exact::optimal;
use crate::built_in::noisy;
use crate::content::{Exhibit, Language, say};

pub struct Noisy;

impl Presentation for Noisy {
    fn refine_means(&self, figure: &mut Exhibit, cells: &[NamedSetup], language: &Language) {
        let cells = played::<noisy::Noisy>(cells);
        if let Some(curves) = figure.first_curves()
            && cells.iter().all(|cell| cell.rules.hider.is_uniform())
        {
            let sizes = cells.iter().map(|cell| cell.rules.n).collect();
            let name = say!(language, "noisy-best-mean");
            curves.series.push(reference(name, sizes, optimal::mean));
        }
    }
}
