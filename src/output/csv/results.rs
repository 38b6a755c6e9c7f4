//! The CSV files for programs. They are in English whatever the report's language.

use std::collections::HashMap;

use super::writer::{Csv, number, text, text_or_number, with_interval};
use crate::analysis::claims::Judgement;
use crate::analysis::{Analysis, StudyData, leaderboard, round_robin};
use crate::content::Language;
use crate::output::sentences::claims as words;
use crate::results::{Results, Statistic, StoredCell};
use crate::stats::{Estimate, Moments};
use crate::support::json;
use crate::support::words::Words;

const SUMMARY: &str = "study,game,strategy,label,n,seed,trials,unfinished,mean,se,sd,ci_low,ci_high,\
                       min,median,p95,max,exact_mean,params";
const MEASURES: &str = "study,label,n,seed,measure,trials,mean,se,ci_low,ci_high";
const RANKING: &str = "study,n,rank,label,mean,against,difference,se,ci_low,ci_high,paired,\
                       wins,draws,losses";
const FAILURES: &str = "study,label,n,trial,reason,at_fault";
const CLAIMS: &str = "id,verdict,expect,claimed,measured,low,high,basis,source,says,why";

pub fn summary(results: &Results) -> String {
    let mut csv = Csv::new(SUMMARY.split(','));
    for cell in &results.cells {
        let histogram = &cell.tally.histogram;
        let moments = histogram.moments();
        let mean = mean(cell, moments);
        let in_units = |steps| number(histogram.value(steps));
        csv.add([
            text(&cell.study),
            text(&cell.setup.game),
            text(&cell.setup.strategy),
            text(&cell.label),
            cell.setup.n.to_string(),
            cell.seed.to_string(),
            cell.trials.to_string(),
            cell.tally.unfinished.to_string(),
            number(mean.value),
            number(mean.se),
            number(moments.variance().map(f64::sqrt)),
            number(mean.low),
            number(mean.high),
            in_units(histogram.min()),
            in_units(histogram.percentile(50)),
            in_units(histogram.percentile(95)),
            in_units(histogram.max()),
            number(cell.exact_mean),
            json::compact(&cell.setup.params),
        ]);
    }
    csv.finish()
}

pub fn measures(results: &Results) -> String {
    let by_study: HashMap<_, _> = results
        .outline
        .studies
        .iter()
        .map(|study| (&study.id, &study.measures))
        .collect();
    let mut csv = Csv::new(MEASURES.split(','));
    for cell in &results.cells {
        for name in by_study[&cell.study] {
            let mean = mean(cell, cell.tally.measures[name].moments());
            csv.add([
                text(&cell.study),
                text(&cell.label),
                cell.setup.n.to_string(),
                cell.seed.to_string(),
                text(name),
                cell.trials.to_string(),
                number(mean.value),
                number(mean.se),
                number(mean.low),
                number(mean.high),
            ]);
        }
    }
    csv.finish()
}

fn mean(cell: &StoredCell, moments: Moments) -> Estimate {
    if cell.exhaustive {
        Estimate::exact(moments.mean)
    } else {
        moments.mean_estimate()
    }
}

/// A row of the ranking.
struct Place {
    n: u64,
    rank: usize,
    label: String,
    mean: f64,
    against: String,
    difference: Estimate,
    /// In a game for two, those of its wins, draws and losses.
    shares: [Option<f64>; 3],
}

fn places(data: &StudyData) -> Vec<Place> {
    let mut places = Vec::new();
    for ranking in round_robin::of_study(data) {
        for (place, entrant) in ranking.entrants.iter().enumerate() {
            places.push(Place {
                n: ranking.sample().n(),
                rank: entrant.rank,
                label: ranking.full_label(place),
                mean: entrant.mean.value,
                against: ranking.full_label(ranking.against),
                difference: ranking.difference(place),
                shares: Statistic::RESULTS.map(|result| Some(ranking.share(entrant, result).value)),
            });
        }
    }
    let is_lead = data.is_lead();
    for board in leaderboard::of_study(data) {
        for row in &board.rows {
            places.push(Place {
                n: row.group.n(),
                rank: row.rank,
                label: row.group.label().into(),
                mean: row.group.moments.mean,
                against: board.against.label().into(),
                difference: row.difference,
                shares: Statistic::RESULTS
                    .map(|result| is_lead.then(|| row.group.simulated(result).value)),
            });
        }
    }
    places
}

pub fn ranking(analysis: &Analysis) -> String {
    let mut csv = Csv::new(RANKING.split(','));
    for data in &analysis.studies {
        for place in places(data) {
            let [wins, draws, losses] = place.shares.map(number);
            csv.add([
                text(&data.study.id),
                place.n.to_string(),
                place.rank.to_string(),
                text(&place.label),
                number(place.mean),
                text(&place.against),
                number(place.difference.value),
                number(place.difference.se),
                number(place.difference.low),
                number(place.difference.high),
                data.study.paired.to_string(),
                wins,
                draws,
                losses,
            ]);
        }
    }
    csv.finish()
}

pub fn failures(results: &Results) -> String {
    let mut csv = Csv::new(FAILURES.split(','));
    for failure in &results.failures {
        csv.add([
            text(&failure.study),
            text(&failure.label),
            failure.n.to_string(),
            failure
                .trial
                .map(|trial| trial.to_string())
                .unwrap_or_default(),
            text(&failure.reason_for_the_label()),
            text(failure.disqualified()),
        ]);
    }
    csv.finish()
}

pub fn claims(judgements: &[Judgement]) -> String {
    let english = Language::english();
    let mut csv = Csv::new(CLAIMS.split(','));
    for judgement in judgements {
        let claim = judgement.claim;
        let [measured, low, high] = judgement
            .evidence
            .map(|evidence| with_interval(&evidence.measured))
            .unwrap_or_default();
        let basis = judgement
            .evidence
            .map(|evidence| words::basis(evidence.basis, english));
        csv.add([
            text(&claim.id),
            judgement.verdict.word().into(),
            claim.expect.word().into(),
            text_or_number(&words::claimed(judgement, english)),
            measured,
            low,
            high,
            basis.unwrap_or_default(),
            text(&claim.source),
            text(&claim.says),
            text(&claim.why),
        ]);
    }
    csv.finish()
}
