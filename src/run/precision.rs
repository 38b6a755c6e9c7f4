//! When a cell that asked for a precision may stop. It depends on the trials alone, never on timing.

use crate::stats::Histogram;

/// The counts at which to decide, within each decade. None is more than a third above the last.
const DECISIONS: [u64; 10] = [10, 12, 15, 20, 25, 30, 40, 50, 60, 80];
const FIRST_DECISION: u64 = 1000;

pub fn next_decision(played: u64) -> u64 {
    let mut counts = (0..15)
        .flat_map(|decade| DECISIONS.map(|count| count * FIRST_DECISION / 10 * 10u64.pow(decade)));
    counts.find(|&count| count > played).unwrap_or(u64::MAX)
}

pub fn is_reached(sample: &Histogram, half_width: f64, deterministic: bool) -> bool {
    let trials = sample.total();
    if trials == 0 || deterministic {
        return trials > 0;
    }
    // An outcome not seen in N games has a chance below 3/N. Go on until even one that is
    // 1,000 away would move the mean by less than the precision.
    let is_trusted = sample.shows_its_spread() || trials as f64 >= (3000.0 / half_width).max(1e5);
    is_trusted && sample.moments().mean_estimate().half_width() <= half_width
}

#[cfg(test)]
mod tests {
    use crate::testing::{play, registry};

    /// Prints, and holds to 95%, the share of intervals that contain the exact mean.
    fn measure_coverage(seeds: u32) {
        let studies = [
            "game = 'guess'\nn = 100\nprecision = 0.1\nstrategies = 'random'",
            "game = 'guess'\nn = 100\nsecret = { zipf = 3 }\nprecision = 0.02\nstrategies = 'tree'",
            "game = 'guess'\nn = 2\nsecret = { weights = [2000, 1] }\nprecision = 0.01\nstrategies = 'bisect'",
            "game = 'memory'\nn = 3\nprecision = 0.2\nstrategies = 'blind'",
        ];
        for study in studies {
            let cells = play(
                &format!("seeds = {{ from = 1, to = {seeds} }}\n[[study]]\n{study}"),
                &registry(),
            )
            .cells;
            let covers = cells.iter().map(|cell| {
                let mean = cell.tally.histogram.moments().mean_estimate();
                assert!(mean.half_width() > 0.0 && mean.half_width() <= cell.precision.unwrap());
                f64::from((mean.low..=mean.high).contains(&cell.exact_mean.unwrap()))
            });
            let coverage = covers.sum::<f64>() / f64::from(seeds);
            println!(
                "{coverage:.4} of {seeds} intervals cover for {}",
                study.replace('\n', ", ")
            );
            assert!(
                (coverage - 0.95).abs() < 3.5 * (0.95 * 0.05 / f64::from(seeds)).sqrt(),
                "{study}: {coverage}"
            );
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
