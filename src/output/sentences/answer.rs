//! Who is best, by how much, and on what that depends.

use std::ops::Range;

use super::names::Names;
use super::{EXACT_DIGITS, TARGET_DIGITS};
use crate::analysis::findings::answer::{Answer, Factor, Scope, Table, differences};
use crate::analysis::ranking::{Bar, Entry, Ranking, Standing};
use crate::analysis::{Group, StudyData};
use crate::content::{Language, say};
use crate::game::Direction;
use crate::stats::Estimate;
use crate::support::text::rounded;

const TELLING_SHARES: Range<f64> = 0.0001..1.0;

pub fn sentence<'a>(answer: &Answer<'a>, names: &Names<'a>) -> String {
    let (language, ranking) = (names.language, &answer.table.ranking);
    let words = Words::new(&answer.table, names);
    let family = ranking.sweep.map(|_| names.family(ranking.best().group));
    let text = match &answer.scope {
        Scope::AloneFrom(first) => words.alone_from(first),
        _ if ranking.entries.len() == 1 => words.alone(),
        _ if answer.table.leaders().is_empty() => words.no_winner(),
        Scope::Depends(factors, other) => words.depends(factors, other),
        scope => words.leaders(scope),
    };
    match family {
        Some(name) => say!(language, "answer-of-sweep", strategy = name, answer = text),
        None => text,
    }
}

struct Words<'w, 'a> {
    table: &'w Table<'a>,
    names: &'w Names<'a>,
    study: &'a StudyData<'a>,
    language: &'a Language,
}

impl<'w, 'a> Words<'w, 'a> {
    fn new(table: &'w Table<'a>, names: &'w Names<'a>) -> Self {
        Self {
            table,
            names,
            study: table.ranking.study,
            language: names.language,
        }
    }

    fn best(&self) -> &Entry<'a> {
        self.table.ranking.best()
    }

    fn at(&self, wanted: impl Fn(Factor) -> bool) -> String {
        self.names.at(self.best().group, wanted)
    }

    fn list(&self, entries: &[&Entry<'a>]) -> String {
        self.names.entries(entries, &self.table.ranking)
    }

    fn amount(&self, mean: &Estimate) -> String {
        self.language.amount(mean, &self.study.measure().unit)
    }

    fn alone(&self) -> String {
        say!(
            self.language,
            "answer-alone",
            strategy = self.list(&[self.best()]),
            mean = self.amount(&self.best().score),
            at = self.at(|_| true)
        )
    }

    fn alone_from(&self, first: &Group<'a>) -> String {
        let factors = differences(first, self.best().group, self.study);
        say!(
            self.language,
            "answer-alone-from",
            strategy = self.list(&[self.best()]),
            first = self.amount(&first.mean().shown()),
            first_at = self.names.at(first, |_| true),
            last = self.language.estimate(&self.best().score),
            last_at = self.at(|factor| factors.contains(&factor)),
        )
    }

    fn no_winner(&self) -> String {
        let at = self.at(|_| true);
        let all = self.table.with(Standing::LessReliable).is_empty();
        say!(self.language, "answer-no-winner", at, all)
    }

    /// As in `best`, or `nearest to the target of 0.95`.
    fn superlative(&self) -> String {
        let better = self.study.measure().better;
        say!(
            self.language,
            "answer-superlative",
            better = better.word(),
            outcome = self.study.is_about_outcomes(),
            target = self.language.significant(better.origin(), TARGET_DIGITS)
        )
    }

    /// With a space in front, where not all strategies are judged by their means.
    fn among(&self) -> String {
        let (ranking, language) = (&self.table.ranking, self.language);
        let entrants = ranking.entries.len();
        let phrase = match ranking.bar {
            _ if self.study.study.round_robin => {
                say!(language, "among-round-robin", entrants)
            }
            _ if self.table.with(Standing::LessReliable).is_empty() => return String::new(),
            Bar::Limit(_) => say!(language, "among-within-limit"),
            Bar::Rivals | Bar::MissedLimit(_) => say!(language, "among-most-reliable"),
        };
        format!(" {phrase}")
    }

    fn leaders(&self, scope: &Scope) -> String {
        let (language, leaders) = (self.language, self.table.leaders());
        let is_level = leaders.len() == self.table.ranking.entries.len();
        let are_equal = leaders.len() == 1 || Ranking::is_a_tie(&leaders);
        let strategies = self.list(&leaders);
        let here = self.at(|_| true);
        // Where the claim holds, and where the numbers are from if it holds elsewhere too.
        let (claim_at, numbers_at) = match (scope, is_level, are_equal) {
            (Scope::Everywhere(factors), true, false) => (self.across("any", factors), here),
            (Scope::Everywhere(factors), false, true) => (self.across("every", factors), here),
            _ => (here, String::new()),
        };
        let is_unbeaten = matches!(scope, Scope::Unbeaten) && !is_level && are_equal;
        let elsewhere = is_unbeaten.then(|| say!(language, "answer-unbeaten"));
        let id = match (is_level, are_equal) {
            (true, true) => "answer-equal",
            (true, false) => "answer-level",
            (false, true) if self.table.doubt().is_some() => "answer-ahead",
            (false, true) => "answer-best",
            (false, false) => "answer-close",
        };
        let claim = say!(
            language,
            id,
            strategies,
            several = leaders.len() > 1,
            superlative = self.superlative(),
            at = self.among() + &claim_at
        );
        let runner_up = self.table.runner_up();
        let margin = runner_up.map(|place| self.margin(place, are_equal));
        say!(
            language,
            "answer",
            claim,
            elsewhere = elsewhere.unwrap_or_default(),
            at = numbers_at.trim_start(),
            placed = !numbers_at.is_empty(),
            several = leaders.len() > 1,
            mean = if are_equal {
                self.amount(&self.best().score)
            } else {
                self.means(&leaders)
            },
            margin = margin.unwrap_or_default(),
        )
    }

    /// Those of two strategies in the order of their names, and else their range.
    fn means(&self, entries: &[&Entry]) -> String {
        let are_two = matches!(entries, [first, second] if first.group.cell.base_label != second.group.cell.base_label);
        let mut scores = Vec::from_iter(entries.iter().map(|entry| entry.score));
        if !are_two {
            scores.sort_by(|a, b| a.value.total_cmp(&b.value));
        }
        let (low, high) = (scores[0], scores[scores.len() - 1]);
        if low.value == high.value {
            let is_low_wider = low.half_width() > high.half_width();
            return self.amount(if is_low_wider { &low } else { &high });
        }
        say!(
            self.language,
            "answer-means",
            low = self.language.estimate(&low),
            high = self.amount(&high),
            two = are_two
        )
    }

    /// With a space in front, as in ` at every size`. `which` is "every" or "any".
    fn across(&self, which: &str, factors: &[Factor]) -> String {
        let (over, kind) = match (factors, self.study.opponent()) {
            ([Factor::Size], _) => ("size", String::new()),
            ([Factor::Condition(key)], Some(kind)) if kind.key == *key => {
                ("opponent", self.language.singular(&kind.noun))
            }
            _ => ("case", String::new()),
        };
        let id = format!("across-{which}");
        format!(" {}", say!(self.language, &id, over, kind))
    }

    fn gap(&self, place: usize) -> String {
        let exact = |value| self.language.significant(value, EXACT_DIGITS);
        match self.table.ranking.behind_the_best(place) {
            gap if gap.half_width() == 0.0 => exact(gap.value),
            gap if gap.low == gap.value || gap.is_lower_bound() => {
                say!(self.language, "at-least", value = exact(gap.low))
            }
            gap => self.language.estimate(&gap),
        }
    }

    /// As in `, 3.02 (25%) less than “random”`. Without one leading mean, or a gap that shows, it gives the
    /// mean of the entry at `place`.
    fn margin(&self, place: usize, has_one_mean: bool) -> String {
        let language = self.language;
        let (best, next) = (self.best(), &self.table.ranking.entries[place]);
        let strategy = self.list(&[next]);
        if !has_one_mean || !self.gap_shows(place) {
            let mean = language.estimate(&next.score);
            return say!(language, "answer-against", mean, strategy);
        }
        let better = self.study.measure().better;
        let mut size = self.gap(place);
        let share = rounded((best.score.value / next.score.value - 1.0).abs(), 2);
        let has_a_ratio = best.score.value.min(next.score.value) > 0.0
            && !next.group.is_lead()
            && next.group.unfinished == 0
            && !matches!(better, Direction::Target(_));
        if has_a_ratio && TELLING_SHARES.contains(&share) && !size.contains('(') {
            size = format!("{size} ({})", language.percent(share));
        }
        say!(
            language,
            "answer-margin",
            size,
            better = better.word(),
            strategy
        )
    }

    /// The entry may be behind by another interval than the one shown, or behind another leader.
    fn gap_shows(&self, place: usize) -> bool {
        self.table.ranking.behind_the_best(place).low > 0.0
    }

    fn depends(&self, factors: &[Factor], other: &Table<'a>) -> String {
        let on = Vec::from_iter(factors.iter().map(|&factor| self.on(factor)));
        say!(
            self.language,
            "answer-depends",
            superlative = self.superlative(),
            at = self.at(|factor| !factors.contains(&factor)),
            factors = self.language.list(&on),
            first = self.side(factors),
            second = Words::new(other, self.names).side(factors),
        )
    }

    /// Who leads here, where the lead depends on `factors`.
    fn side(&self, factors: &[Factor]) -> String {
        let (language, leaders) = (self.language, self.table.leaders());
        let runner_up = self.table.runner_up().filter(|&next| self.gap_shows(next));
        let unit = language.plural(&self.study.measure().unit);
        let gap =
            runner_up.map(|next| say!(language, "amount", number = self.gap(next), noun = unit));
        say!(
            language,
            "answer-side",
            strategies = self.list(&leaders),
            several = leaders.len() > 1,
            at = self.at(|factor| factors.contains(&factor)),
            measured = gap.is_some(),
            gap = gap.unwrap_or_default(),
        )
    }

    /// As in `on the setter`.
    fn on(&self, factor: Factor) -> String {
        let language = self.language;
        let Factor::Condition(key) = factor else {
            return say!(language, "on-size");
        };
        let own = format!("on-{}", key.replace('_', "-"));
        match self.study.opponent() {
            Some(kind) if kind.key == key => {
                let kind = language.singular(&kind.noun);
                say!(language, "on-opponent", kind)
            }
            _ if self.study.game().is_some() && language.has(&own) => say!(language, &own),
            _ => say!(language, "on-parameter", key),
        }
    }
}
