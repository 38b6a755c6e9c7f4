//! Who wins, and by how much.

use super::quoted;
use crate::analysis::ranking::{Bar, Entry, Ranking, Standing};
use crate::analysis::{Condition, Group, StudyData};
use crate::content::{Language, say};
use crate::game::{Direction, rival};
use crate::results::Statistic;

const MOST_NAMED: usize = 3;
/// From this ratio on, a factor reads better than a percentage.
const LARGE_RATIO: f64 = 2.0;

pub fn sentences(ranking: &Ranking, language: &Language) -> Vec<String> {
    let words = Words {
        ranking,
        standings: ranking.standings(),
        language,
    };
    let leaders = ranking.leaders(&words.standings);
    let unfinished = words.with(Standing::Unfinished);
    let less_reliable = words.with(Standing::LessReliable);
    let mut sentences = vec![words.opening(&leaders)];
    // Where every strategy left games unfinished, no sentence is about any one of them.
    if !leaders.is_empty() || !less_reliable.is_empty() || ranking.entries.len() == 1 {
        sentences.extend(words.about_wins());
        sentences.extend(words.about_errors(&leaders));
    }
    sentences.extend(words.about_the_next());
    sentences.extend(words.about_unseen_games());
    sentences.extend(words.about_missing_values());
    if !unfinished.is_empty() && !leaders.is_empty() {
        sentences.push(say!(
            language,
            "ranking-unranked",
            strategies = words.names(&unfinished)
        ));
    }
    if !less_reliable.is_empty() {
        sentences.push(say!(
            language,
            "ranking-less-reliable",
            limit = matches!(ranking.bar, Bar::Limit(_)),
            strategies = words.names(&less_reliable),
            unit = language.plural(&ranking.study.measure().unit),
        ));
    }
    sentences
}

struct Words<'r, 'a> {
    ranking: &'r Ranking<'a>,
    standings: Vec<Standing>,
    language: &'r Language,
}

impl<'r, 'a> Words<'r, 'a> {
    fn with(&self, wanted: Standing) -> Vec<&'r Entry<'a>> {
        let all = self.ranking.entries.iter().zip(&self.standings);
        Vec::from_iter(all.filter_map(|(entry, &standing)| (standing == wanted).then_some(entry)))
    }

    /// `None` unless an entry is behind only if no extreme game has gone unseen. It says whether such a
    /// game lacks a limit.
    fn doubt(&self) -> Option<bool> {
        let doubts = self
            .standings
            .iter()
            .filter_map(|standing| match *standing {
                Standing::Trailing { lacks_a_limit } => Some(lacks_a_limit),
                _ => None,
            });
        doubts.max()
    }

    /// The sentence names the conditions once, for all.
    fn names(&self, entries: &[&Entry]) -> String {
        let name =
            |entry: &&Entry| quoted(&self.ranking.study.player_of(entry.group), self.language);
        self.language
            .short_list(&Vec::from_iter(entries.iter().map(name)), MOST_NAMED)
    }

    fn opening(&self, leaders: &[&Entry]) -> String {
        let (ranking, language) = (self.ranking, self.language);
        let best = ranking.best();
        let is_a_tie = Ranking::is_a_tie(leaders);
        let unfinished = self.with(Standing::Unfinished);
        let rivals = self
            .standings
            .iter()
            .filter(|&&each| each != Standing::LessReliable)
            .count();
        let (id, named) = match leaders.len() {
            1 if ranking.study.study.round_robin && self.doubt().is_none() => {
                ("round-robin-winner", leaders)
            }
            1 if ranking.study.study.round_robin => ("round-robin-leader", leaders),
            _ if ranking.study.study.round_robin && is_a_tie => ("round-robin-tie", leaders),
            _ if ranking.study.study.round_robin => ("round-robin-too-close", leaders),
            _ if ranking.entries.len() == 1 => ("ranking-alone", &[best][..]),
            0 if rivals < ranking.entries.len() => ("ranking-no-reliable-winner", &unfinished[..]),
            0 => ("ranking-no-winner", leaders),
            1 if rivals == 1 => ("ranking-alone", leaders),
            // "Wins" and "leads" would be read as being about its opponent.
            1 if best.group.is_lead() => ("ranking-best-reply", leaders),
            1 if matches!(best.group.better(), Direction::Target(_)) => {
                ("ranking-nearest", leaders)
            }
            1 if self.doubt().is_some() => ("ranking-leader", leaders),
            1 => ("ranking-winner", leaders),
            _ if is_a_tie => ("ranking-tie", leaders),
            _ => ("ranking-too-close", leaders),
        };
        say!(
            language,
            id,
            setting = self.setting(),
            entrants = ranking.entries.len(),
            strategies = self.names(named),
            mean = language.amount(&best.score, &ranking.study.measure().unit),
            exact = ranking.is_exact(best),
        )
    }

    /// As in `100 numbers, counting wasted guesses`.
    fn setting(&self) -> String {
        let (study, language) = (self.ranking.study, self.language);
        let mut setting = size_and_conditions_of(self.ranking, language);
        if let Some(label) = self.ranking.sweep {
            setting = say!(
                language,
                "size-and-sweep",
                size = setting,
                strategy = quoted(label, language)
            );
        }
        if !study.is_about_outcomes() {
            let unit = language.name_of(study.measure());
            setting = say!(language, "size-and-measure", size = setting, unit = unit);
        }
        match study.measure().better {
            Direction::Target(target) => say!(
                language,
                "size-and-target",
                size = setting,
                target = language.significant(target, 15)
            ),
            _ => setting,
        }
    }

    /// Of the best strategy against one opponent. `None` in a game for one.
    fn about_wins(&self) -> Option<String> {
        let best = self.ranking.best();
        let share = |result| self.language.share(&self.ranking.share(best, result));
        (best.group.is_lead() && best.pairings.is_empty()).then(|| {
            say!(
                self.language,
                "ranking-wins",
                strategy = self.names(&[best]),
                wins = share(Statistic::Wins),
                draws = share(Statistic::Draws),
                losses = share(Statistic::Losses),
            )
        })
    }

    /// Of the best strategy. `None` in a game without errors.
    fn about_errors(&self, leaders: &[&Entry]) -> Option<String> {
        let language = self.language;
        let share = self.ranking.best().group.share_of_errors()?;
        let has_rivals = !leaders.is_empty()
            && self
                .standings
                .get(1)
                .is_some_and(|&next| next != Standing::LessReliable);
        let (id, limit) = match self.ranking.bar {
            Bar::Limit(limit) if share.high <= limit => ("ranking-errors-within", limit),
            Bar::Limit(limit) => ("ranking-errors-near", limit),
            Bar::MissedLimit(limit) => ("ranking-errors-over", limit),
            Bar::Rivals if has_rivals => ("ranking-errors-among-rivals", 0.0),
            Bar::Rivals => ("ranking-errors", 0.0),
        };
        let named = if leaders.is_empty() {
            self.with(Standing::Unfinished).len()
        } else {
            leaders.len()
        };
        let errors = say!(
            language,
            "errors-of-the-best",
            leaders = named,
            share = language.share(&share)
        );
        Some(say!(
            language,
            id,
            errors = errors,
            limit = language.percent(limit)
        ))
    }

    /// `None` where a table has the gaps of several.
    fn about_the_next(&self) -> Option<String> {
        let is_behind = |place: &usize| {
            matches!(
                self.standings[*place],
                Standing::Behind | Standing::Trailing { .. }
            )
        };
        let behind = Vec::from_iter((0..self.standings.len()).filter(is_behind));
        let study = self.ranking.study;
        let has_a_table =
            study.study.round_robin || (study.is_about_outcomes() && behind.len() > 1);
        let gap = self.gap(*behind.first().filter(|_| !has_a_table)?);
        let others = behind.len() + self.with(Standing::LessReliable).len();
        Some(say!(
            self.language,
            "ranking-next",
            others = others,
            gap = gap
        ))
    }

    fn about_unseen_games(&self) -> Option<String> {
        let is_a_simulation = self.ranking.study.game().is_none();
        Some(match self.doubt()? {
            true => say!(self.language, "ranking-needs-limits", own = is_a_simulation),
            false => say!(self.language, "ranking-needs-trials"),
        })
    }

    /// A strategy may owe its mean to the games that it has no value for.
    fn about_missing_values(&self) -> Option<String> {
        let best = self.ranking.best();
        let share = self.language.share(&best.group.missing_share()?);
        Some(say!(
            self.language,
            "ranking-missing",
            strategy = self.names(&[best]),
            share = share
        ))
    }

    fn gap(&self, place: usize) -> String {
        let (ranking, language) = (self.ranking, self.language);
        let size = match ranking.behind_the_best(place) {
            gap if gap.half_width() == 0.0 => language.significant(gap.value, 3),
            gap if gap.low == gap.value => say!(
                language,
                "at-least",
                value = language.significant(gap.value, 3)
            ),
            gap => language.estimate(&gap),
        };
        let [best, own] = [ranking.best(), &ranking.entries[place]];
        let better = own.group.better();
        let ratio = own.score.value / best.score.value;
        let has_a_ratio = best.score.value.min(own.score.value) > 0.0
            && !own.group.is_lead()
            && !matches!(better, Direction::Target(_));
        let id = match ratio {
            _ if !has_a_ratio => "gap",
            LARGE_RATIO.. => "gap-with-factor",
            _ => "gap-with-share",
        };
        say!(
            language,
            id,
            better = better.word(),
            size = size,
            strategy = self.names(&[own]),
            factor = language.significant(ratio, 2),
            percent = language.significant(100.0 * (ratio - 1.0).abs(), 2),
        )
    }
}

/// A round robin has no one opponent.
pub fn size_and_conditions_of(ranking: &Ranking, language: &Language) -> String {
    let (study, group) = (ranking.study, ranking.best().group);
    let mut conditions = study.conditions_to_tell(group);
    conditions.retain(|condition| !study.study.round_robin || condition.key != rival::KEY);
    with_conditions(group, &conditions, study, language)
}

/// `100 numbers (against the setter “zipf(1)”)`.
pub fn size_and_conditions(group: &Group, study: &StudyData, language: &Language) -> String {
    with_conditions(group, &study.conditions_to_tell(group), study, language)
}

fn with_conditions(
    group: &Group,
    conditions: &[Condition],
    study: &StudyData,
    language: &Language,
) -> String {
    let mut setting = language.count_of(group.n(), &study.terms().size);
    for condition in conditions {
        let value = study.condition_of(group, condition.key);
        setting = match study.opponent() {
            Some(kind) if kind.key == condition.key => say!(
                language,
                "size-against-opponent",
                size = setting,
                kind = language.singular(&kind.noun),
                opponent = quoted(&value, language),
            ),
            _ => say!(
                language,
                "size-and-condition",
                size = setting,
                key = condition.key,
                value = value
            ),
        };
    }
    setting
}
