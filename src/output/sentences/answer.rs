//! Who is best, by how much, and on what that depends; and the remarks on it.

use std::ops::Range;

use super::EXACT_DIGITS;
use super::names::Names;
use crate::analysis::findings::Remark;
use crate::analysis::findings::answer::{Answer, Factor, Scope, Table, differences};
use crate::analysis::ranking::{Bar, Entry, Ranking, Standing};
use crate::analysis::{Group, StudyData};
use crate::content::{Language, say};
use crate::game::Direction;
use crate::results::Statistic;
use crate::stats::Estimate;
use crate::support::text::rounded;

const TELLING_SHARES: Range<f64> = 0.0001..1.0;

pub fn sentence<'a>(answer: &Answer<'a>, names: &Names<'a>) -> String {
    let language = names.language;
    let words = Words {
        table: &answer.table,
        names,
    };
    let ranking = &answer.table.ranking;
    let family = ranking.sweep.map(|_| names.family(ranking.best().group));
    let sentence = match &answer.scope {
        Scope::AloneFrom(first) => words.alone(Some(first)),
        _ if ranking.entries.len() == 1 => words.alone(None),
        _ if answer.table.leaders().is_empty() => words.no_winner(),
        Scope::Depends(factors, other) => words.depends(factors, other),
        scope => words.leaders(scope),
    };
    match family {
        Some(strategy) => say!(
            language,
            "answer-of-sweep",
            strategy = strategy,
            answer = sentence
        ),
        None => sentence,
    }
}

struct Words<'w, 'a> {
    table: &'w Table<'a>,
    names: &'w Names<'a>,
}

impl<'a> Words<'_, 'a> {
    fn study(&self) -> &'a StudyData<'a> {
        self.table.ranking.study
    }

    fn language(&self) -> &'a Language {
        self.names.language
    }

    fn best(&self) -> &Entry<'a> {
        self.table.ranking.best()
    }

    fn at(&self, wanted: impl Fn(Factor) -> bool) -> String {
        self.names.at(self.best().group, wanted)
    }

    /// Within a sweep, by their swept values alone.
    fn list(&self, entries: &[&Entry<'a>]) -> String {
        let groups = Vec::from_iter(entries.iter().map(|entry| entry.group));
        match self.table.ranking.sweep {
            Some(_) => self.names.within_a_sweep(&groups),
            None if groups.len() < self.table.ranking.entries.len() => {
                self.names.chosen_players(&groups)
            }
            None => self.names.players(&groups),
        }
    }

    fn amount(&self, mean: &Estimate) -> String {
        self.language().amount(mean, &self.study().measure().unit)
    }

    fn alone(&self, first: Option<&Group<'a>>) -> String {
        let (study, language, best) = (self.study(), self.language(), self.best());
        let strategy = self.list(&[best]);
        let Some(first) = first else {
            return say!(
                language,
                "answer-alone",
                strategy = strategy,
                mean = self.amount(&best.score),
                at = self.at(|_| true)
            );
        };
        let factors = differences(first, best.group, study);
        say!(
            language,
            "answer-alone-from",
            strategy = strategy,
            first = self.amount(&first.mean().shown()),
            first_at = self.names.at(first, |_| true),
            last = language.estimate(&best.score),
            last_at = self.at(|factor| factors.contains(&factor)),
        )
    }

    fn no_winner(&self) -> String {
        let all_unfinished = self.table.with(Standing::LessReliable).is_empty();
        say!(
            self.language(),
            "answer-no-winner",
            at = self.at(|_| true),
            all = all_unfinished
        )
    }

    /// As in `best`, or `nearest to the target of 0.95`.
    fn superlative(&self) -> String {
        let better = self.study().measure().better;
        let target = self.language().significant(better.origin(), 15);
        say!(
            self.language(),
            "answer-superlative",
            better = better.word(),
            outcome = self.study().is_about_outcomes(),
            target = target
        )
    }

    /// With a space in front, where not all strategies are judged by their means.
    fn among(&self) -> String {
        let (ranking, language) = (&self.table.ranking, self.language());
        let phrase = match ranking.bar {
            _ if self.study().study.round_robin => say!(
                language,
                "among-round-robin",
                entrants = ranking.entries.len()
            ),
            _ if self.table.with(Standing::LessReliable).is_empty() => return String::new(),
            Bar::Limit(_) => say!(language, "among-within-limit"),
            Bar::Rivals | Bar::MissedLimit(_) => say!(language, "among-most-reliable"),
        };
        format!(" {phrase}")
    }

    fn leaders(&self, scope: &Scope) -> String {
        let (language, leaders) = (self.language(), self.table.leaders());
        let is_level = leaders.len() == self.table.ranking.entries.len();
        let are_equal = leaders.len() == 1 || Ranking::is_a_tie(&leaders);
        let strategies = self.list(&leaders);
        let here = self.at(|_| true);
        // Where the claim holds, what else is known of the leaders, and where the numbers are from.
        let (claim_at, elsewhere, numbers_at) = match (scope, is_level, are_equal) {
            (Scope::Everywhere(factors), true, false) => {
                (self.across("any", factors), String::new(), here)
            }
            (Scope::Everywhere(factors), false, true) => {
                (self.across("every", factors), String::new(), here)
            }
            (Scope::Unbeaten, false, true) => {
                (here, say!(language, "answer-unbeaten"), String::new())
            }
            _ => (here, String::new(), String::new()),
        };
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
            strategies = strategies,
            several = leaders.len() > 1,
            superlative = self.superlative(),
            at = self.among() + &claim_at
        );
        let margin = self
            .table
            .runner_up()
            .map(|place| self.margin(place, are_equal));
        say!(
            language,
            "answer",
            claim = claim,
            elsewhere = elsewhere,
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
        let language = self.language();
        let are_two = matches!(entries, [first, second] if first.group.cell.base_label != second.group.cell.base_label);
        let mut scores = Vec::from_iter(entries.iter().map(|entry| entry.score));
        if !are_two {
            scores.sort_by(|a, b| a.value.total_cmp(&b.value));
        }
        let (low, high) = (scores[0], scores[scores.len() - 1]);
        if low.value == high.value {
            return self.amount(if low.half_width() > high.half_width() {
                &low
            } else {
                &high
            });
        }
        say!(
            language,
            "answer-means",
            low = language.estimate(&low),
            high = self.amount(&high),
            two = are_two
        )
    }

    /// With a space in front, as in ` at every size`. `which` is "every" or "any".
    fn across(&self, which: &str, factors: &[Factor]) -> String {
        let is_the_opponent = |key: &str| self.study().opponent().filter(|kind| kind.key == key);
        let (over, kind) = match factors {
            [Factor::Size] => ("size", None),
            [Factor::Condition(key)] if is_the_opponent(key).is_some() => {
                ("opponent", is_the_opponent(key))
            }
            _ => ("case", None),
        };
        let kind = kind.map(|kind| self.language().singular(&kind.noun));
        let phrase = say!(
            self.language(),
            &format!("across-{which}"),
            over = over,
            kind = kind.unwrap_or_default()
        );
        format!(" {phrase}")
    }

    fn gap(&self, place: usize) -> String {
        let language = self.language();
        match self.table.ranking.behind_the_best(place) {
            gap if gap.half_width() == 0.0 => language.significant(gap.value, EXACT_DIGITS),
            gap if gap.low == gap.value || gap.is_lower_bound() => {
                say!(
                    language,
                    "at-least",
                    value = language.significant(gap.low, EXACT_DIGITS)
                )
            }
            gap => language.estimate(&gap),
        }
    }

    /// As in `, 3.02 (25%) less than “random”`. Without one leading mean, or a gap that shows, it gives the
    /// mean of the entry at `place`.
    fn margin(&self, place: usize, has_one_mean: bool) -> String {
        let language = self.language();
        let (best, next) = (self.best(), &self.table.ranking.entries[place]);
        let strategy = self.list(&[next]);
        if !has_one_mean || !self.gap_shows(place) {
            return say!(
                language,
                "answer-against",
                mean = language.estimate(&next.score),
                strategy = strategy
            );
        }
        let better = self.study().measure().better;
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
            size = size,
            better = better.word(),
            strategy = strategy
        )
    }

    /// The entry may be behind by another interval than the one shown, or behind another leader.
    fn gap_shows(&self, place: usize) -> bool {
        self.table.ranking.behind_the_best(place).low > 0.0
    }

    fn depends(&self, factors: &[Factor], other: &Table<'a>) -> String {
        let language = self.language();
        let shared = self.at(|factor| !factors.contains(&factor));
        let side = |table: &Table<'a>| {
            let (words, leaders) = (
                Words {
                    table,
                    names: self.names,
                },
                table.leaders(),
            );
            let gap = table
                .runner_up()
                .filter(|&place| words.gap_shows(place))
                .map(|place| {
                    say!(
                        language,
                        "amount",
                        number = words.gap(place),
                        noun = language.plural(&self.study().measure().unit)
                    )
                });
            say!(
                language,
                "answer-side",
                strategies = words.list(&leaders),
                several = leaders.len() > 1,
                at = words.at(|factor| factors.contains(&factor)),
                measured = gap.is_some(),
                gap = gap.unwrap_or_default(),
            )
        };
        say!(
            language,
            "answer-depends",
            superlative = self.superlative(),
            at = shared,
            factors = language.list(&Vec::from_iter(
                factors.iter().map(|&factor| self.on(factor))
            )),
            first = side(self.table),
            second = side(other),
        )
    }

    /// As in `on the setter`.
    fn on(&self, factor: Factor) -> String {
        let language = self.language();
        let Factor::Condition(key) = factor else {
            return say!(language, "on-size");
        };
        let own = format!("on-{}", key.replace('_', "-"));
        match self.study().opponent() {
            Some(kind) if kind.key == key => say!(
                language,
                "on-opponent",
                kind = language.singular(&kind.noun)
            ),
            _ if self.study().game().is_some() && language.has(&own) => say!(language, &own),
            _ => say!(language, "on-parameter", key = key),
        }
    }
}

pub fn remark<'a>(remark: Remark, table: &Table<'a>, names: &Names<'a>) -> String {
    let words = Words { table, names };
    let (ranking, language, best) = (&table.ranking, names.language, table.ranking.best());
    let at = words.at(|_| true);
    let share = |share: Option<Estimate>| {
        share
            .map(|share| language.share(&share))
            .unwrap_or_default()
    };
    let those = |standing| {
        let entries = table.with(standing);
        (words.list(&entries), entries.len() > 1)
    };
    match remark {
        Remark::UnseenGame if table.doubt() == Some(true) => say!(
            language,
            "remark-needs-limits",
            own = ranking.study.game().is_none()
        ),
        Remark::UnseenGame => say!(language, "remark-needs-trials"),
        Remark::MissingValues => {
            say!(
                language,
                "remark-missing",
                strategy = words.list(&[best]),
                share = share(best.group.missing_share()),
                at = at
            )
        }
        Remark::Unranked => {
            let (strategies, several) = those(Standing::Unfinished);
            say!(
                language,
                "remark-unranked",
                strategies = strategies,
                several = several,
                at = at
            )
        }
        Remark::Errors => {
            let errors = best.group.share_of_errors();
            let (bar, limit) = match ranking.bar {
                Bar::Limit(limit) if errors.is_some_and(|errors| errors.high <= limit) => {
                    ("within", limit)
                }
                Bar::Limit(limit) => ("near", limit),
                Bar::MissedLimit(limit) => ("over", limit),
                Bar::Rivals => ("none", 0.0),
            };
            say!(
                language,
                "remark-errors",
                strategy = words.list(&[best]),
                share = share(errors),
                at = at,
                bar = bar,
                limit = language.percent(limit)
            )
        }
        Remark::LessReliable => {
            let (strategies, several) = those(Standing::LessReliable);
            say!(
                language,
                "remark-less-reliable",
                strategies = strategies,
                several = several,
                at = at,
                limit = matches!(ranking.bar, Bar::Limit(_))
            )
        }
        Remark::Wins => {
            let [wins, draws, losses] =
                Statistic::RESULTS.map(|result| share(Some(ranking.share(best, result))));
            say!(
                language,
                "remark-wins",
                strategy = words.list(&[best]),
                wins = wins,
                draws = draws,
                losses = losses
            )
        }
    }
}
