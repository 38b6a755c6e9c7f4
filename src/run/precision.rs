//! When a cell that asked for a precision may stop. It depends on the trials alone, never on
//! timing.

use crate::experiment::Budget;
use crate::stats::distributions::normal_critical;
use crate::stats::{Histogram, TAIL};

/// The counts at which to decide, within each decade. None is more than a third above the last.
const DECISIONS: [u64; 10] = [1000, 1200, 1500, 2000, 2500, 3000, 4000, 5000, 6000, 8000];
const DECADES: u32 = 15;
/// An outcome not seen in N games has a chance below 3/N. A nearly constant sample of whole numbers
/// goes on until even one that is this far away would move the mean by less than the precision.
const FEARED_JUMP: f64 = 1000.0;
const LEAST_TRIALS_WITHOUT_SPREAD: f64 = 1e5;

pub fn next_decision(played: u64) -> u64 {
    let in_decade = |decade| DECISIONS.map(|count| count * 10u64.pow(decade));
    let mut counts = (0..DECADES).flat_map(in_decade);
    counts.find(|&count| count > played).unwrap_or(u64::MAX)
}

pub fn is_reached(sample: &Histogram, half_width: f64, is_deterministic: bool) -> bool {
    let trials = sample.total();
    if trials == 0 || is_deterministic {
        return is_deterministic && trials + sample.missing > 0;
    }
    let unit = if sample.is_whole() {
        1.0
    } else {
        sample.min().abs().max(sample.max().abs())
    };
    let enough_without_spread =
        (3.0 * FEARED_JUMP * (unit / half_width)).max(LEAST_TRIALS_WITHOUT_SPREAD);
    let is_trusted = sample.shows_its_spread() || trials as f64 >= enough_without_spread;
    is_trusted && sample.moments().mean_estimate().half_width() <= half_width
}

/// The trials that `budget` will come to, judging by the games so far.
pub fn trials_needed(budget: Budget, so_far: &Histogram) -> u64 {
    match budget {
        Budget::Trials(trials) => trials,
        Budget::Precision {
            half_width,
            max_trials,
        } => {
            let sd = so_far.moments().sample_sd().unwrap_or(0.0);
            let needed = (normal_critical(TAIL) * sd / half_width).powi(2) as u64;
            needed.max(DECISIONS[0]).min(max_trials)
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{play, registry};

    const STUDIES: [&str; 4] = [
        "game = 'guess'\nn = 100\nprecision = 0.1\nstrategies = 'random'",
        "game = 'guess'\nn = 100\nsecret = { zipf = 3 }\nprecision = 0.02\nstrategies = 'tree'",
        "game = 'guess'\nn = 2\nsecret = { weights = [2000, 1] }\nprecision = 0.01\n\
         strategies = 'bisect'",
        "game = 'memory'\nn = 3\nprecision = 0.2\nstrategies = 'blind'",
    ];

    /// Prints, and holds to 95%, the share of intervals that contain the exact mean.
    fn measure_coverage(seeds: u32) {
        for study in STUDIES {
            let source = format!("seeds = {{ from = 1, to = {seeds} }}\n[[study]]\n{study}");
            let mut covering = 0.0;
            for cell in play(&source, &registry()).cells {
                let mean = cell.tally.histogram.moments().mean_estimate();
                assert!(mean.half_width() > 0.0 && mean.half_width() <= cell.precision.unwrap());
                covering += f64::from((mean.low..=mean.high).contains(&cell.exact_mean.unwrap()));
            }
            let coverage = covering / f64::from(seeds);
            let study = study.replace('\n', ", ");
            println!("{coverage:.4} of {seeds} intervals cover for {study}");
            let se = (0.95 * 0.05 / f64::from(seeds)).sqrt();
            assert!((coverage - 0.95).abs() < 3.5 * se, "{study}: {coverage}");
        }
    }

    #[test]
    fn intervals_cover_the_exact_mean() {
        measure_coverage(300);
    }

    #[test]
    #[ignore = "a benchmark"]
    fn benchmark_coverage() {
        measure_coverage(10_000);
    }
}
