//! What is said of a report as a whole: its verdicts, and how far it can be trusted.

use indexmap::IndexSet;

use super::{count_of_word, measure_name, of_study, quoted};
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
        let labels = |groups: &[&Group]| {
            let labels = self.distinct(groups.iter().map(|group| group.label()));
            language.short_list(&labels, MOST_NAMED_FAILURES)
        };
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
                let names = all.iter().map(|each| self.name_of(each.cell, each.measure));
                let names = language.short_list(&Vec::from_iter(names), MOST_NAMED_FAILURES);
                say!(language, "finding-valueless", names)
            }
            Check::Agreement(agreement) => self.agreement(agreement),
            Check::Disqualified(failures) => {
                let labels = self.distinct(failures.iter().map(Failure::disqualified));
                say!(
                    language,
                    "finding-disqualified",
                    count = labels.len(),
                    strategies = language.short_list(&labels, MOST_NAMED_FAILURES),
                )
            }
            Check::Repeating(groups) => {
                say!(language, "finding-repeating", strategies = labels(groups))
            }
            Check::Irreproducible(groups) => {
                let strategies = labels(groups);
                say!(language, "finding-irreproducible", strategies)
            }
        }
    }

    /// In quotes, and each once.
    fn distinct<'l>(&self, labels: impl Iterator<Item = &'l str>) -> Vec<String> {
        let labels = labels.map(|label| quoted(label, self.language));
        Vec::from_iter(IndexSet::<String>::from_iter(labels))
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
            let measure = measure_name(measure, study, language);
            name = say!(language, "measure-of", measure, strategy = name);
        }
        if study.map_or(cell.setup.n != 1, |study| study.has_a_size()) {
            name = say!(language, "cell", strategy = name, n = cell.setup.n);
        }
        if self.analysis.studies.len() > 1 {
            name = of_study(name, &cell.study, language);
        }
        name
    }

    pub fn verdicts(&self, judgements: &[Judgement]) -> String {
        let language = self.language;
        let mut counts = Vec::new();
        for &(word, verdict) in Verdict::WORDS {
            let alike = judgements.iter().filter(|one| one.verdict == verdict);
            if let count @ 1.. = alike.count() {
                counts.push(count_of_word(count, word, language));
            }
        }
        let counts = language.list(&counts);
        let unexpected = judgements.iter().filter(|one| !one.is_as_expected());
        let ids: Vec<String> = unexpected.map(|one| excerpt(&one.claim.id, 80)).collect();
        if ids.is_empty() {
            return counts + ".";
        }
        let ids = language.short_list(&ids, MOST_NAMED_CLAIMS);
        let unexpected = say!(language, "finding-unexpected", ids);
        format!("{counts}. {unexpected}")
    }

    fn agreement(&self, agreement: &Agreement) -> String {
        let (language, comparisons) = (self.language, agreement.comparisons);
        if agreement.misses.is_empty() {
            return say!(language, "finding-agreement", comparisons);
        }
        let names = Vec::from_iter(agreement.misses.iter().map(|group| self.name(group)));
        say!(
            language,
            "finding-disagreement",
            misses = names.len(),
            comparisons,
            examples = language.short_list(&names, MOST_NAMED_MISSES),
        )
    }
}
