//! The CSV files for programs. They are in English whatever the report's language.

use std::collections::HashMap;
use std::io::{self, Write};

use super::writer::{Csv, number, text, text_or_number, with_interval};
use crate::analysis::Analysis;
use crate::analysis::claims::Judgement;
use crate::analysis::ranking::Ranking;
use crate::content::Language;
use crate::output::sentences::claims as words;
use crate::results::{Results, Statistic, StoredCell};
use crate::stats::{Estimate, Histogram};
use crate::support::json;
use crate::support::words::Words;

const SUMMARY: &str = "study,game,strategy,label,n,seed,trials,unfinished,mean,se,sd,ci_low,ci_high,\
                       min,median,p95,max,exact_mean,params,missing,\
                       sd_se,rmse,rmse_se,missing_share,missing_se";
const MEASURES: &str = "study,label,n,seed,measure,trials,mean,se,ci_low,ci_high,missing";
const RANKING: &str = "study,n,rank,label,mean,against,difference,se,ci_low,ci_high,paired,\
                       wins,draws,losses";
const FAILURES: &str = "study,label,n,trial,reason,at_fault";
const CLAIMS: &str = "id,verdict,expect,claimed,measured,low,high,basis,source,says,why";

pub fn summary(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = Csv::new(out, SUMMARY.split(','));
    for cell in &results.cells {
        let histogram = &cell.tally.histogram;
        let moments = histogram.moments();
        let mean = mean(cell, histogram);
        let rmse = mean.map(|_| moments.rmse_estimate(cell.tally.better.origin()));
        let missing = histogram.missing as f64 / cell.trials as f64;
        let if_any = |value: f64| number(mean.map(|_| value));
        let [value, se, low, high] = mean_in_fields(mean);
        csv.add([
            text(&cell.study),
            text(&cell.setup.game),
            text(&cell.setup.strategy),
            text(&cell.label),
            cell.setup.n.to_string(),
            cell.seed.to_string(),
            cell.trials.to_string(),
            cell.tally.unfinished.to_string(),
            value,
            se,
            number(moments.sample_sd()),
            low,
            high,
            if_any(histogram.min()),
            if_any(histogram.percentile(50)),
            if_any(histogram.percentile(95)),
            if_any(histogram.max()),
            number(cell.exact_mean),
            json::compact(&cell.setup.params),
            histogram.missing.to_string(),
            number(moments.sample_sd().and(moments.sd_estimate().se)),
            number(rmse.map(|rmse| rmse.value)),
            number(rmse.and_then(|rmse| rmse.se)),
            number(missing),
            number((missing * (1.0 - missing) / cell.trials as f64).sqrt()),
        ]);
    }
    csv.finish()
}

pub fn measures(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let studies = results.outline.studies.iter();
    let by_study = HashMap::<_, _>::from_iter(studies.map(|study| (&study.id, &study.measures)));
    let mut csv = Csv::new(out, MEASURES.split(','));
    for cell in &results.cells {
        for name in by_study[&cell.study] {
            let histogram = &cell.tally.measures[name];
            let [value, se, low, high] = mean_in_fields(mean(cell, histogram));
            csv.add([
                text(&cell.study),
                text(&cell.label),
                cell.setup.n.to_string(),
                cell.seed.to_string(),
                text(name),
                cell.trials.to_string(),
                value,
                se,
                low,
                high,
                histogram.missing.to_string(),
            ]);
        }
    }
    csv.finish()
}

/// `None` if no game has a value.
fn mean(cell: &StoredCell, values: &Histogram) -> Option<Estimate> {
    let moments = values.moments();
    (moments.count > 0.0).then(|| match cell.exhaustive {
        true => Estimate::exact(moments.mean),
        false => moments.mean_estimate(),
    })
}

/// The value, its standard error, and the ends of its interval.
fn mean_in_fields(mean: Option<Estimate>) -> [String; 4] {
    let fields = mean.map(|mean| [Some(mean.value), mean.se, Some(mean.low), Some(mean.high)]);
    fields.unwrap_or_default().map(number)
}

pub fn ranking(analysis: &Analysis, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = Csv::new(out, RANKING.split(','));
    for data in &analysis.studies {
        for ranking in Ranking::all(data) {
            let reference = ranking.versus().unwrap_or(0);
            for (place, entry) in ranking.entries.iter().enumerate() {
                let [difference, se, low, high] =
                    mean_in_fields(Some(ranking.difference(place, reference)));
                let share = |result| data.is_lead().then(|| ranking.share(entry, result).value);
                let [wins, draws, losses] = Statistic::RESULTS.map(share).map(number);
                csv.add([
                    text(&data.study.id),
                    entry.group.n().to_string(),
                    entry.rank.to_string(),
                    text(&entry.label()),
                    number(entry.score.value),
                    text(&ranking.entries[reference].label()),
                    difference,
                    se,
                    low,
                    high,
                    data.study.paired.to_string(),
                    wins,
                    draws,
                    losses,
                ]);
            }
        }
    }
    csv.finish()
}

pub fn failures(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = Csv::new(out, FAILURES.split(','));
    for failure in &results.failures {
        let trial = failure.trial.map(|trial| trial.to_string());
        csv.add([
            text(&failure.study),
            text(&failure.label),
            failure.n.to_string(),
            trial.unwrap_or_default(),
            text(&failure.reason_for_the_label()),
            text(failure.disqualified()),
        ]);
    }
    csv.finish()
}

pub fn claims(judgements: &[Judgement], out: &mut dyn Write) -> io::Result<()> {
    let english = Language::english();
    let mut csv = Csv::new(out, CLAIMS.split(','));
    for judgement in judgements {
        let (claim, evidence) = (judgement.claim, judgement.evidence);
        let interval = evidence.map(|evidence| with_interval(&evidence.measured));
        let [measured, low, high] = interval.unwrap_or_default();
        let basis = evidence.map(|evidence| words::basis(evidence.basis, english));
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
