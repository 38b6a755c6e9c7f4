//! Higher or lower with wrong answers, in the report.

use std::collections::BTreeSet;

use super::{NamedSetup, Presentation, played};
use crate::built_in::guess::exact::optimal;
use crate::built_in::noisy;
use crate::content::{Exhibit, Language, Mark, Point, Series, say};

pub struct Noisy;

impl Presentation for Noisy {
    fn refine_means(&self, figure: &mut Exhibit, cells: &[NamedSetup], language: &Language) {
        let cells = played::<noisy::Noisy>(cells);
        if let Some(curves) = figure.first_curves()
            && cells.iter().all(|cell| cell.rules.hider.is_uniform())
        {
            let sizes: BTreeSet<u64> = cells.iter().map(|cell| cell.rules.n).collect();
            let best_mean = |n| Point::exact(n as f64, optimal::mean(n));
            let name = say!(language, "noisy-best-mean");
            let points = sizes.into_iter().map(best_mean);
            curves
                .series
                .push(Series::new(name, Mark::Reference, points));
        }
    }
}
