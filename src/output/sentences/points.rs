//! One sentence for each fact about a study.

use super::names::Names;
use super::{EXACT_DIGITS, TARGET_DIGITS, answer, contest, remarks};
use crate::analysis::findings::answer::Factor;
use crate::analysis::findings::{Breakaway, Fact, Finding, Influence, Likeness, Rate};
use crate::analysis::target::{LeastRmse, Misses};
use crate::analysis::trade_off::{Offer, TradeOff};
use crate::analysis::{Group, StudyData};
use crate::content::{Language, say};
use crate::experiment::DEFAULT_UNIT;
use crate::game::Noun;
use crate::stats::Estimate;
use crate::support::text::rounded;

pub fn sentence<'a>(finding: &Finding<'a>, names: &Names<'a>) -> String {
    let (study, language) = (finding.study, names.language);
    let words = Words {
        study,
        names,
        language,
    };
    let sentence = match &finding.fact {
        Fact::Answer(found) => answer::sentence(found, names),
        Fact::Remark(remark, table) => remarks::sentence(*remark, table, names),
        Fact::Steady(rates) => words.steady(rates),
        Fact::Powers(rates) => say!(language, "growth-power", rates = words.rates(rates, None)),
        Fact::Breakaway(found) => words.breakaway(found),
        Fact::Likeness(found) => words.likeness(found),
        Fact::Target(misses) => return words.misses(misses),
        Fact::LeastRmse(found) => words.least_rmse(found),
        Fact::Attributes(found) => contest::attribute_shares(found, language),
        Fact::Influence(found) => words.influence(found),
        Fact::Unavoidable(causes) => say!(
            language,
            "causes-unavoidable",
            at = words.at(causes.group),
            cause = language.word(causes.unavoidable),
            cost = words.amount(&causes.cost),
        ),
        Fact::ShareOfCause(cause, shares) => {
            let shares = shares
                .iter()
                .map(|(group, share)| (language.share(share), *group));
            say!(
                language,
                "causes-shares",
                cause = language.word(cause),
                unit = language.plural(&study.measure().unit),
                shares = words.values_for(shares)
            )
        }
        Fact::Cost(dearest) => say!(
            language,
            "causes-cost",
            cause = language.word(dearest.cause),
            cost = words.amount(&dearest.cost),
            player = names.label(dearest.group),
        ),
        Fact::Budget(found) => words.budget(found),
    };
    if study.is_about_outcomes() {
        return sentence;
    }
    say!(
        language,
        "finding-of-measure",
        measure = language.name_of(study.measure()),
        sentence
    )
}

struct Words<'w, 'a> {
    study: &'a StudyData<'a>,
    names: &'w Names<'a>,
    language: &'a Language,
}

impl<'a> Words<'_, 'a> {
    fn at(&self, group: &Group<'a>) -> String {
        self.names.at(group, |_| true)
    }

    fn amount(&self, value: &Estimate) -> String {
        self.language.amount(value, &self.study.measure().unit)
    }

    /// As in `doubling of n`.
    fn step(&self) -> String {
        let terms = self.study.terms();
        if terms.is_logarithmic {
            say!(self.language, "growth-doubling")
        } else if terms.size == Noun::plain_n() {
            say!(self.language, "growth-step-of-n")
        } else {
            let unit = self.language.singular(&terms.size);
            say!(self.language, "growth-step", unit)
        }
    }

    fn rate(&self, mut value: Estimate, unit: Option<&Noun>) -> String {
        if value.half_width() == 0.0 {
            value = Estimate::exact(rounded(value.value, EXACT_DIGITS));
        }
        match unit {
            Some(unit) => self.language.amount(&value, unit),
            None => self.language.estimate(&value),
        }
    }

    /// The first of them with the `unit`.
    fn rates(&self, rates: &[Rate<'a>], mut unit: Option<&Noun>) -> String {
        let spelled = |rate: &Rate<'a>| (self.rate(rate.value, unit.take()), rate.group);
        self.values_for(rates.iter().map(spelled))
    }

    /// As in `1 for “a” and 2 for “b”`.
    fn values_for(&self, values: impl Iterator<Item = (String, &'a Group<'a>)>) -> String {
        let (language, names) = (self.language, self.names);
        let phrases = values.map(|(value, group)| {
            let strategy = names.label(group);
            say!(language, "value-for", value, strategy)
        });
        language.list(&Vec::from_iter(phrases))
    }

    fn steady(&self, rates: &[Rate<'a>]) -> String {
        say!(
            self.language,
            "growth-steady",
            step = self.step(),
            rising = rates.iter().all(|rate| rate.value.value > 0.0),
            rates = self.rates(rates, Some(&self.study.measure().unit)),
        )
    }

    fn breakaway(&self, found: &Breakaway<'a>) -> String {
        say!(
            self.language,
            "growth-breakaway",
            strategy = self.names.label(found.largest),
            n = found.n,
            step = self.step(),
            before = self.rate(found.rise_before, None),
            after = self.rate(found.last_rise, Some(&self.study.measure().unit)),
            largest = found.largest.n(),
        )
    }

    fn likeness(&self, likeness: &Likeness<'a>) -> String {
        let [first, second] = likeness.groups.map(|group| self.names.label(group));
        // Up to the next whole percent, so that it stays true.
        let share = likeness.within.map(|share| (100.0 * share).ceil() / 100.0);
        let share = share.map(|share| self.language.percent(share));
        say!(
            self.language,
            "likeness",
            first,
            second,
            sizes = likeness.sizes,
            exact = share.is_none(),
            share = share.unwrap_or_default(),
        )
    }

    fn misses(&self, misses: &Misses<'a>) -> String {
        let (language, measure) = (self.language, self.study.measure());
        let quantity = if measure.unit.many == DEFAULT_UNIT && self.study.is_about_outcomes() {
            say!(language, "unnamed-outcome")
        } else {
            language.name_of(measure)
        };
        let target = language.significant(misses.target, TARGET_DIGITS);
        let (named, more) = if misses.sure.is_empty() {
            (&misses.seeming, 0)
        } else {
            (&misses.sure, misses.seeming.len())
        };
        let Some(furthest) = named.first() else {
            return say!(
                language,
                "target-met",
                quantity,
                target,
                cases = misses.cases
            );
        };
        say!(
            language,
            "target-missed",
            quantity,
            target,
            cases = misses.cases,
            misses = named.len(),
            sure = !misses.sure.is_empty(),
            more,
            has_more = more > 0,
            strategy = self.names.player(furthest),
            at = self.at(furthest),
            mean = language.estimate(&furthest.mean().shown()),
        )
    }

    fn least_rmse(&self, found: &LeastRmse<'a>) -> String {
        let [first, second] = found.leaders.map(|(group, _)| self.names.player(group));
        let [least, next] = found.leaders.map(|(_, rmse)| self.language.estimate(&rmse));
        say!(
            self.language,
            "least-rmse",
            at = self.at(found.leaders[0].0),
            sure = found.is_sure,
            first,
            second,
            least,
            next,
        )
    }

    fn influence(&self, influence: &Influence<'a>) -> String {
        let is_the_size = |factor: Factor| factor == Factor::Size;
        say!(
            self.language,
            "influence",
            strategy = self.names.family(influence.group),
            at = self.names.at(influence.group, is_the_size),
            parameter = influence.parameter,
            low = self.language.estimate(&influence.means[0]),
            high = self.amount(&influence.means[1]),
        )
    }

    fn budget(&self, trade_off: &TradeOff<'a>) -> String {
        let language = self.language;
        let at = self.at(trade_off.first());
        let amount = |group: &Group| language.amount(&group.mean().shown(), &group.measure().unit);
        let offer = |id: &str, offer: &Offer<'a>| {
            say!(
                language,
                id,
                strategy = self.names.player(offer.outcome),
                outcome = amount(offer.outcome),
                work = amount(offer.cost),
                at = &at
            )
        };
        match &trade_off.frontier[..] {
            [cheapest, .., dearest] => say!(
                language,
                "budget-decides",
                at = &at,
                cheapest = offer("budget-offer", cheapest),
                dearest = offer("budget-offer", dearest),
            ),
            all => offer("budget-any", &all[0]),
        }
    }
}
