//! Strategies, sizes and conditions as a sentence names them.

use std::cell::RefCell;
use std::collections::HashSet;

use super::quoted;
use crate::analysis::findings::answer::Factor;
use crate::analysis::ranking::Ranking;
use crate::analysis::{Group, StudyData};
use crate::content::{Language, say};
use crate::game::params::spelled;
use crate::game::rival;
use crate::support::lists::group_by;
use crate::support::text::excerpt_with_end;

const MOST_NAMED: usize = 3;
/// A label that has been said is cut to this many characters, if it has half as many again.
const SHORT_LABEL: usize = 24;

/// Names the strategies in the findings of one study.
pub struct Names<'a> {
    study: &'a StudyData<'a>,
    pub language: &'a Language,
    said: RefCell<HashSet<&'a str>>,
}

impl<'a> Names<'a> {
    pub fn new(study: &'a StudyData<'a>, language: &'a Language) -> Self {
        Self {
            study,
            language,
            said: RefCell::default(),
        }
    }

    /// Without quotes and swept values. A long one is said in full once.
    fn base(&self, group: &Group<'a>) -> String {
        let base = group.cell.base_label.as_str();
        let short = excerpt_with_end(base, SHORT_LABEL);
        let mut others = self
            .study
            .variants
            .iter()
            .map(|variant| &variant.largest().cell.base_label);
        let is_new = self.said.borrow_mut().insert(base);
        if is_new
            || 2 * base.chars().count() < 3 * SHORT_LABEL
            || others.any(|other| other != base && excerpt_with_end(other, SHORT_LABEL) == short)
        {
            base.into()
        } else {
            short
        }
    }

    /// Of a whole sweep.
    pub fn family(&self, group: &Group<'a>) -> String {
        quoted(&self.base(group), self.language)
    }

    /// With its swept conditions, for a sentence that does not name them.
    pub fn label(&self, group: &Group<'a>) -> String {
        self.shortened(group.label(), group)
    }

    pub fn player(&self, group: &Group<'a>) -> String {
        self.shortened(&self.study.player_of(group), group)
    }

    fn shortened(&self, label: &str, group: &Group<'a>) -> String {
        let settings = label.strip_prefix(&group.cell.base_label);
        quoted(
            &settings.map_or(label.into(), |settings| self.base(group) + settings),
            self.language,
        )
    }

    /// Several settings of one strategy have its label once, as in `“learner” (seen = 100 and 300)`.
    pub fn players(&self, groups: &[&Group<'a>]) -> String {
        let families = group_by(groups.iter().copied(), |group| &group.cell.base_label);
        let mut names = Vec::from_iter(
            families
                .values()
                .take(MOST_NAMED)
                .map(|family| self.settings(family)),
        );
        names.resize(
            names.len()
                + families
                    .values()
                    .skip(MOST_NAMED)
                    .map(Vec::len)
                    .sum::<usize>(),
            String::new(),
        );
        self.language.short_list(&names, MOST_NAMED)
    }

    /// Settings of a strategy that has just been named, as in `beta = 3`.
    pub fn within_a_sweep(&self, groups: &[&Group<'a>]) -> String {
        let values = |group: &&Group<'a>| {
            let swept = group
                .cell
                .swept
                .0
                .iter()
                .filter(|(key, _)| !self.study.terms().conditions.contains(key));
            Vec::from_iter(swept.map(|(key, value)| format!("{key} = {}", spelled(value))))
                .join(", ")
        };
        let names = Vec::from_iter(
            groups
                .iter()
                .map(|group| quoted(&values(group), self.language)),
        );
        self.language.short_list(&names, MOST_NAMED)
    }

    fn settings(&self, family: &[&Group<'a>]) -> String {
        let language = self.language;
        let [first, _, ..] = family else {
            return self.player(family[0]);
        };
        let is_a_parameter = |key: &&String| !self.study.terms().conditions.contains(key);
        let keys = Vec::from_iter(first.cell.swept.0.keys().filter(is_a_parameter));
        let values = |key: &str| {
            Option::<Vec<String>>::from_iter(
                family
                    .iter()
                    .map(|group| group.cell.swept.0.get(key).map(spelled)),
            )
        };
        let strategy = self.family(first);
        if let [key] = keys[..]
            && family.len() <= MOST_NAMED
            && let Some(values) = values(key)
        {
            return say!(
                language,
                "settings-by-value",
                strategy = strategy,
                key = key,
                values = language.list(&values)
            );
        }
        say!(
            language,
            "settings-by-count",
            strategy = strategy,
            count = family.len()
        )
    }
}

/// With a space in front, as in ` with 100 numbers`; or nothing. Only the `wanted` factors are named.
pub fn at(
    group: &Group,
    study: &StudyData,
    wanted: impl Fn(Factor) -> bool,
    language: &Language,
) -> String {
    match setting(group, study, wanted, language) {
        setting if setting.is_empty() => setting,
        setting => format!(" {}", say!(language, "at-setting", setting = setting)),
    }
}

/// `100 numbers and the setter “zipf(1)”`. It may be empty.
pub fn size_and_conditions(group: &Group, study: &StudyData, language: &Language) -> String {
    setting(group, study, |_| true, language)
}

pub fn size_and_conditions_of(ranking: &Ranking, language: &Language) -> String {
    size_and_conditions(ranking.best().group, ranking.study, language)
}

fn setting(
    group: &Group,
    study: &StudyData,
    wanted: impl Fn(Factor) -> bool,
    language: &Language,
) -> String {
    let mut parts = Vec::new();
    if study.has_a_size() && wanted(Factor::Size) {
        parts.push(language.count_of(group.n(), &study.terms().size));
    }
    for key in study
        .conditions_to_tell(group)
        .iter()
        .map(|condition| condition.key)
    {
        // A round robin has no one opponent.
        if !wanted(Factor::Condition(key)) || (study.study.round_robin && key == rival::KEY) {
            continue;
        }
        let value = study.condition_of(group, key);
        let own = format!("condition-{}", key.replace('_', "-"));
        parts.push(match study.opponent() {
            Some(kind) if kind.key == key => {
                opponent(&language.singular(&kind.noun), &value, language)
            }
            _ if study.game().is_some() && language.has(&own) => {
                let is_a_number = value.parse::<f64>().is_ok();
                say!(
                    language,
                    &own,
                    value = if is_a_number {
                        language.number(value)
                    } else {
                        value
                    }
                )
            }
            _ => format!("{key} = {value}"),
        });
    }
    language.list(&parts)
}

/// `the setter “zipf(1)”`.
pub fn opponent(kind: &str, label: &str, language: &Language) -> String {
    say!(
        language,
        "the-opponent",
        kind = kind,
        opponent = quoted(label, language)
    )
}

/// `what`, with the size if the study has one.
pub fn titled(what: &str, n: u64, study: &StudyData, language: &Language) -> String {
    let size = language.count_of(n, &study.terms().size);
    say!(
        language,
        "title-with-size",
        what = what,
        size = size,
        sized = study.has_a_size()
    )
}
