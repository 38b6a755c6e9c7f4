//! The CSV files for programs. They are in English whatever the report's language.

use std::collections::HashMap;

use super::writer::{Csv, number, text, text_or_number, with_interval};
use crate::analysis::claims::Judgement;
use crate::content::Language;
use crate::output::sentences::claims as words;
use crate::results::Results;
use crate::support::json;
use crate::support::words::Words;

const SUMMARY: &str = "study,game,strategy,label,n,seed,trials,unfinished,mean,se,sd,ci_low,ci_high,\
                       min,median,p95,max,exact_mean,params";
const MEASURES: &str = "study,label,n,seed,measure,trials,mean,se,ci_low,ci_high";
const CLAIMS: &str = "id,verdict,expect,claimed,measured,low,high,basis,source,says,why";

pub fn summary(results: &Results) -> String {
    let mut csv = Csv::new(SUMMARY.split(','));
    for cell in &results.cells {
        let histogram = &cell.tally.histogram;
        let moments = histogram.moments();
        let mean = moments.mean_estimate();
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
            histogram.min().to_string(),
            histogram.percentile(50).to_string(),
            histogram.percentile(95).to_string(),
            histogram.max().to_string(),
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
            let mean = cell.tally.measures[name].moments().mean_estimate();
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
