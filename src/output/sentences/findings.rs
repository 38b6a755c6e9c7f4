//! A paragraph for each finding.

use indexmap::IndexSet;

use super::{contest, growth, quoted, quoted_study, ranking, trade_off};
use crate::analysis::claims::Judgement;
use crate::analysis::findings::{Agreement, Causes, Finding, Findings, Influence, Standout};
use crate::analysis::target::{LeastRmse, Misses};
use crate::analysis::{Analysis, Group};
use crate::content::{Language, say};
use crate::experiment::DEFAULT_UNIT;
use crate::results::{Failure, StoredCell, Verdict};
use crate::support::text::excerpt;
use crate::support::words::Words;

/// From fewer intervals, the share that holds the exact value says nothing.
const ENOUGH_INTERVALS: usize = 20;
const MOST_NAMED_CLAIMS: usize = 5;
const MOST_NAMED_FAILURES: usize = 5;
const MOST_NAMED_MISSES: usize = 3;

/// As [`Findings`].
pub struct WordedFindings {
    pub doubts: Vec<String>,
    pub verdicts: Option<String>,
    pub by_study: Vec<WordedStudy>,
    pub checks: Vec<String>,
}

pub struct WordedStudy {
    pub line: String,
    pub further: Vec<String>,
}

pub fn findings(findings: &Findings, analysis: &Analysis, language: &Language) -> WordedFindings {
    let writer = Writer {
        language,
        has_several_studies: analysis.studies.len() > 1,
    };
    let mut by_study = Vec::new();
    for own in &findings.by_study {
        by_study.push(WordedStudy {
            line: writer.paragraphs(&own.line).join(" "),
            further: writer.paragraphs(&own.further),
        });
    }
    WordedFindings {
        doubts: writer.paragraphs(&findings.doubts),
        verdicts: writer.paragraphs(findings.verdicts.as_slice()).pop(),
        by_study,
        checks: writer.paragraphs(&findings.checks),
    }
}

struct Writer<'a> {
    language: &'a Language,
    has_several_studies: bool,
}

impl Writer<'_> {
    fn paragraphs(&self, findings: &[Finding]) -> Vec<String> {
        findings
            .iter()
            .map(|finding| self.sentences(finding).join(" "))
            .collect()
    }

    fn sentences(&self, finding: &Finding) -> Vec<String> {
        match finding {
            Finding::Ranking(ranking) => ranking::sentences(ranking, self.language),
            Finding::Target(misses) => vec![self.misses(misses)],
            Finding::LeastRmse(found) => vec![self.least_rmse(found)],
            Finding::Attributes(found) => contest::attribute_shares(found, self.language),
            Finding::Influence(influence) => vec![self.influence(influence)],
            Finding::Causes(causes) => self.causes(causes),
            Finding::Growth(found) => growth::sentences(found, self.language),
            Finding::Likeness(found) => vec![growth::likeness(found, self.language)],
            Finding::Budget(found, study) => trade_off::sentences(found, study, self.language),
            Finding::Verdicts(judgements) => self.verdicts(judgements),
            Finding::Unfinished { groups, worst } => vec![say!(
                self.language,
                "finding-unfinished",
                cases = *groups,
                lead = worst.is_lead(),
                share = self.language.percent(worst.unfinished_share()),
                worst = self.name(worst),
            )],
            Finding::Missing { groups, worst } => vec![say!(
                self.language,
                "finding-missing",
                cases = *groups,
                share = self
                    .language
                    .percent(worst.histogram.missing as f64 / worst.trials as f64),
                worst = self.name(worst),
            )],
            Finding::Valueless(all) => {
                let names =
                    Vec::from_iter(all.iter().map(|each| self.name_of(each.cell, each.measure)));
                let names = self.language.short_list(&names, MOST_NAMED_FAILURES);
                vec![say!(self.language, "finding-valueless", names = names)]
            }
            Finding::Agreement(agreement) => self.agreement(agreement),
            Finding::Disqualified(failures) => vec![self.disqualified(failures)],
            Finding::Repeating(groups) => {
                vec![say!(
                    self.language,
                    "finding-repeating",
                    strategies = self.labels(groups)
                )]
            }
            Finding::Irreproducible(groups) => {
                vec![say!(
                    self.language,
                    "finding-irreproducible",
                    strategies = self.labels(groups)
                )]
            }
        }
    }

    fn misses(&self, misses: &Misses) -> String {
        let language = self.language;
        let measure = misses.study.measure();
        let is_unnamed = measure.unit.many == DEFAULT_UNIT;
        let quantity = if is_unnamed {
            say!(language, "unnamed-outcome")
        } else {
            language.name_of(measure)
        };
        let target = language.significant(misses.target, 15);
        let Some(furthest) = misses.sure.first() else {
            return say!(
                language,
                "target-met",
                quantity = quantity,
                target = target,
                cases = misses.cases
            );
        };
        say!(
            language,
            "target-missed",
            quantity = quantity,
            target = target,
            cases = misses.cases,
            misses = misses.sure.len(),
            cell = say!(
                language,
                "cell",
                strategy = quoted(furthest.label(), language),
                n = furthest.n()
            ),
            mean = language.estimate(&furthest.mean().shown()),
        )
    }

    fn least_rmse(&self, found: &LeastRmse) -> String {
        let language = self.language;
        let [first, second] = found
            .leaders
            .map(|(group, _)| quoted(&found.study.player_of(group), language));
        let [least, next] = found.leaders.map(|(_, rmse)| language.estimate(&rmse));
        say!(
            language,
            "least-rmse",
            setting = ranking::size_and_conditions(found.leaders[0].0, found.study, language),
            sure = found.is_sure,
            first = first,
            second = second,
            least = least,
            next = next,
        )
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

    /// With its n, and its study if there is a choice.
    fn name_of(&self, cell: &StoredCell, measure: Option<&str>) -> String {
        let (language, n) = (self.language, cell.setup.n);
        let mut label = quoted(&cell.label, language);
        if let Some(measure) = measure {
            label = say!(language, "measure-of", measure = measure, strategy = label);
        }
        if self.has_several_studies {
            let study = quoted_study(&cell.study, language);
            say!(
                language,
                "cell-in-study",
                strategy = label,
                n = n,
                study = study
            )
        } else {
            say!(language, "cell", strategy = label, n = n)
        }
    }

    fn influence(&self, influence: &Influence) -> String {
        let language = self.language;
        let strategy = quoted(influence.label, language);
        let size = language.count_of(influence.n, &influence.study.terms().size);
        match &influence.standout {
            Standout::Nothing => say!(language, "influence-none", strategy = strategy, size = size),
            Standout::EitherOf(first, second) => say!(
                language,
                "influence-unclear",
                strategy = strategy,
                size = size,
                first = first.name,
                first_share = language.share(&first.share),
                second = second.name,
                second_share = language.share(&second.share),
            ),
            Standout::One { parameter, chance } => say!(
                language,
                "influence-clear",
                strategy = strategy,
                size = size,
                parameter = parameter.name,
                share = language.share(&parameter.share),
                chance = language.share(chance),
            ),
        }
    }

    fn causes(&self, causes: &Causes) -> Vec<String> {
        let language = self.language;
        let unit = &causes.study.measure().unit;
        let mut sentences = vec![say!(
            language,
            "causes-unavoidable",
            size = language.count_of(causes.n, &causes.study.terms().size),
            cause = language.word(causes.unavoidable),
            cost = language.amount(&causes.unavoidable_cost, unit),
        )];
        match causes.shares[..] {
            [] => {}
            [(group, share)] => sentences.push(say!(
                language,
                "causes-share",
                unit = language.plural(unit),
                share = language.share(&share),
                player = quoted(group.label(), language),
            )),
            [(best, best_share), .., (worst, worst_share)] => sentences.push(say!(
                language,
                "causes-shares",
                unit = language.plural(unit),
                best_share = language.share(&best_share),
                best = quoted(best.label(), language),
                worst_share = language.share(&worst_share),
                worst = quoted(worst.label(), language),
            )),
        }
        for dearest in &causes.dearest {
            sentences.push(say!(
                language,
                "causes-dearest",
                players = causes.players,
                cause = language.word(dearest.cause),
                cost = language.amount(&dearest.cost, unit),
                player = quoted(dearest.group.label(), language),
            ));
        }
        sentences.push(say!(language, causes.caveat));
        sentences
    }

    fn verdicts(&self, judgements: &[Judgement]) -> Vec<String> {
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
        let mut sentences = vec![say!(
            language,
            "finding-verdicts",
            claims = judgements.len(),
            counts = language.list(&counts)
        )];
        let unexpected = judgements.iter().filter(|one| !one.is_as_expected());
        let ids: Vec<String> = unexpected.map(|one| excerpt(&one.claim.id, 80)).collect();
        if !ids.is_empty() {
            sentences.push(say!(
                language,
                "finding-unexpected",
                ids = language.short_list(&ids, MOST_NAMED_CLAIMS)
            ));
        }
        sentences
    }

    fn agreement(&self, agreement: &Agreement) -> Vec<String> {
        let language = self.language;
        if !agreement.misses.is_empty() {
            let names: Vec<String> = agreement
                .misses
                .iter()
                .map(|group| self.name(group))
                .collect();
            return vec![say!(
                language,
                "finding-disagreement",
                misses = names.len(),
                comparisons = agreement.comparisons,
                examples = language.short_list(&names, MOST_NAMED_MISSES),
            )];
        }
        let mut sentences = vec![say!(
            language,
            "finding-agreement",
            comparisons = agreement.comparisons
        )];
        if agreement.intervals >= ENOUGH_INTERVALS {
            sentences.push(say!(
                language,
                "finding-coverage",
                holding = agreement.intervals_that_hold,
                intervals = agreement.intervals,
            ));
        }
        sentences
    }
}
