//! What is said of a report as a whole: its verdicts, and how far it can be trusted.

use indexmap::IndexSet;

use super::{quoted, quoted_study};
use crate::analysis::claims::Judgement;
use crate::analysis::findings::{Agreement, Check};
use crate::analysis::{Analysis, Group};
use crate::content::{Language, say};
use crate::results::{Failure, StoredCell, Verdict};
use crate::support::text::excerpt;
use crate::support::words::Words;

const MOST_NAMED_CLAIMS: usize = 5;
const MOST_NAMED_FAILURES: usize = 5;
const MOST_NAMED_MISSES: usize = 3;

pub struct Checks<'a> {
    pub analysis: &'a Analysis<'a>,
    pub language: &'a Language,
}

impl Checks<'_> {
    pub fn paragraph(&self, check: &Check) -> String {
        let language = self.language;
        match check {
            Check::Unfinished { groups, worst } => say!(
                language,
                "finding-unfinished",
                cases = *groups,
                lead = worst.is_lead(),
                share = language.percent(worst.unfinished_share()),
                worst = self.name(worst),
            ),
            Check::Missing { groups, worst } => say!(
                language,
                "finding-missing",
                cases = *groups,
                share = language.percent(worst.histogram.missing as f64 / worst.trials as f64),
                worst = self.name(worst),
            ),
            Check::Valueless(all) => {
                let names =
                    Vec::from_iter(all.iter().map(|each| self.name_of(each.cell, each.measure)));
                say!(
                    language,
                    "finding-valueless",
                    names = language.short_list(&names, MOST_NAMED_FAILURES)
                )
            }
            Check::Agreement(agreement) => self.agreement(agreement),
            Check::Disqualified(failures) => self.disqualified(failures),
            Check::Repeating(groups) => say!(
                language,
                "finding-repeating",
                strategies = self.labels(groups)
            ),
            Check::Irreproducible(groups) => say!(
                language,
                "finding-irreproducible",
                strategies = self.labels(groups)
            ),
        }
    }

    fn labels(&self, groups: &[&Group]) -> String {
        let labels = groups
            .iter()
            .map(|group| quoted(group.label(), self.language));
        let labels = Vec::from_iter(IndexSet::<String>::from_iter(labels));
        self.language.short_list(&labels, MOST_NAMED_FAILURES)
    }

    fn disqualified(&self, failures: &[Failure]) -> String {
        let labels: IndexSet<String> = failures
            .iter()
            .map(|failure| quoted(failure.disqualified(), self.language))
            .collect();
        say!(
            self.language,
            "finding-disqualified",
            count = labels.len(),
            strategies = self
                .language
                .short_list(&Vec::from_iter(labels), MOST_NAMED_FAILURES),
        )
    }

    fn name(&self, group: &Group) -> String {
        self.name_of(group.cell, group.measure_name())
    }

    /// With its n if that means anything, and its study if there is a choice.
    fn name_of(&self, cell: &StoredCell, measure: Option<&str>) -> String {
        let language = self.language;
        let mut name = quoted(&cell.label, language);
        let study = self.analysis.study(&cell.study, None);
        if let Some(measure) = measure {
            let measure = study.map_or(measure.into(), |study| {
                super::measure_name(measure, study, language)
            });
            name = say!(language, "measure-of", measure = measure, strategy = name);
        }
        if study.map_or(cell.setup.n != 1, |study| study.has_a_size()) {
            name = say!(language, "cell", strategy = name, n = cell.setup.n);
        }
        if self.analysis.studies.len() > 1 {
            name = say!(
                language,
                "label-of-study",
                label = name,
                study = quoted_study(&cell.study, language)
            );
        }
        name
    }

    pub fn verdicts(&self, judgements: &[Judgement]) -> String {
        let language = self.language;
        let mut counts = Vec::new();
        for &(word, verdict) in Verdict::WORDS {
            let count = judgements
                .iter()
                .filter(|one| one.verdict == verdict)
                .count();
            if count > 0 {
                counts.push(say!(
                    language,
                    "amount",
                    number = count,
                    noun = language.word(word)
                ));
            }
        }
        let mut sentences = vec![language.list(&counts) + "."];
        let unexpected = judgements.iter().filter(|one| !one.is_as_expected());
        let ids: Vec<String> = unexpected.map(|one| excerpt(&one.claim.id, 80)).collect();
        if !ids.is_empty() {
            sentences.push(say!(
                language,
                "finding-unexpected",
                ids = language.short_list(&ids, MOST_NAMED_CLAIMS)
            ));
        }
        sentences.join(" ")
    }

    fn agreement(&self, agreement: &Agreement) -> String {
        let language = self.language;
        if agreement.misses.is_empty() {
            return say!(
                language,
                "finding-agreement",
                comparisons = agreement.comparisons
            );
        }
        let names = Vec::from_iter(agreement.misses.iter().map(|group| self.name(group)));
        say!(
            language,
            "finding-disagreement",
            misses = names.len(),
            comparisons = agreement.comparisons,
            examples = language.short_list(&names, MOST_NAMED_MISSES),
        )
    }
}
