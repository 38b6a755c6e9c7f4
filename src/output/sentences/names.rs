//! Strategies, sizes and conditions as a sentence names them.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use super::quoted;
use crate::analysis::findings::answer::{Factor, differences};
use crate::analysis::ranking::{Entry, Ranking};
use crate::analysis::{Group, StudyData};
use crate::content::{Language, say};
use crate::game::params::spelled;
use crate::game::{Noun, rival};
use crate::support::lists::group_by;
use crate::support::text::excerpt_with_end;

const MOST_NAMED: usize = 3;
const MOST_VALUES: usize = 5;
/// A label that has been said is cut to this many characters, if it has half as many again.
const SHORT_LABEL: usize = 24;

/// Names the strategies in the findings of one study.
pub struct Names<'a> {
    study: &'a StudyData<'a>,
    pub language: &'a Language,
    said: RefCell<HashSet<&'a str>>,
    has_named_the_setting: Cell<bool>,
}

impl<'a> Names<'a> {
    pub fn new(study: &'a StudyData<'a>, language: &'a Language) -> Self {
        Self {
            study,
            language,
            said: RefCell::default(),
            has_named_the_setting: Cell::default(),
        }
    }

    /// With a space in front, as in ` with 100 numbers`; or nothing. Only the `wanted` factors are named,
    /// and those that are the same throughout the study only once.
    pub fn at(&self, group: &Group<'a>, wanted: impl Fn(Factor) -> bool) -> String {
        let (study, language) = (self.study, self.language);
        let from = |other| differences(group, other, study);
        let varying = HashSet::<_>::from_iter(study.groups().flat_map(from));
        let is_known = self.has_named_the_setting.replace(true);
        let is_news = |factor: Factor| wanted(factor) && (!is_known || varying.contains(&factor));
        match setting(group, study, is_news, language) {
            setting if setting.is_empty() => setting,
            setting => format!(" {}", say!(language, "at-setting", setting)),
        }
    }

    /// Without quotes and swept values. A long one is said in full once.
    fn base(&self, group: &Group<'a>) -> String {
        let base = group.cell.base_label.as_str();
        let short = excerpt_with_end(base, SHORT_LABEL);
        let is_new = self.said.borrow_mut().insert(base);
        let is_long = 2 * base.chars().count() >= 3 * SHORT_LABEL;
        let variants = self.study.variants.iter();
        let mut others = variants.map(|variant| &variant.largest().cell.base_label);
        let is_cut_alike =
            |other: &String| other != base && excerpt_with_end(other, SHORT_LABEL) == short;
        if is_new || !is_long || others.any(is_cut_alike) {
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
        let label = settings.map_or(label.into(), |settings| self.base(group) + settings);
        quoted(&label, self.language)
    }

    /// Some entries of `ranking`; within a sweep, by their swept values alone.
    pub fn entries(&self, entries: &[&Entry<'a>], ranking: &Ranking) -> String {
        let groups = Vec::from_iter(entries.iter().map(|entry| entry.group));
        if ranking.sweep.is_some() {
            return self.within_a_sweep(&groups);
        }
        let are_some_of_all = groups.len() > 1 && groups.len() < ranking.entries.len();
        // Many settings of one strategy go by the first of them, since a count would not say which they are.
        if let [first, others @ ..] = &groups[..]
            && are_some_of_all
            && others
                .iter()
                .all(|other| other.cell.base_label == first.cell.base_label)
            && self.values(&groups).is_none()
        {
            let (first, more) = (self.player(first), others.len());
            return say!(self.language, "settings-like", first, more);
        }
        self.players(&groups)
    }

    /// Several settings of one strategy have its label once, as in `“learner” (seen = 100 and 300)`.
    fn players(&self, groups: &[&Group<'a>]) -> String {
        let families = group_by(groups.iter().copied(), |group| &group.cell.base_label);
        let mut families = families.values();
        let named = families.by_ref().take(MOST_NAMED);
        let mut names = Vec::from_iter(named.map(|family| self.settings(family)));
        names.extend(families.flatten().map(|_| String::new()));
        self.language.short_list(&names, MOST_NAMED)
    }

    /// Settings of a strategy that has just been named, as in `beta = 3`.
    fn within_a_sweep(&self, groups: &[&Group<'a>]) -> String {
        let setting = |group: &&Group<'a>| {
            let parameters = self.parameters(group);
            let values = parameters.map(|(key, value)| format!("{key} = {value}"));
            quoted(&Vec::from_iter(values).join(", "), self.language)
        };
        self.values(groups).unwrap_or_else(|| {
            let settings = Vec::from_iter(groups.iter().map(setting));
            self.language.short_list(&settings, MOST_NAMED)
        })
    }

    fn settings(&self, family: &[&Group<'a>]) -> String {
        if let [one] = family {
            return self.player(one);
        }
        let strategy = self.family(family[0]);
        match self.values(family) {
            Some(values) => format!("{strategy} ({values})"),
            None => say!(
                self.language,
                "settings-by-count",
                strategy,
                count = family.len()
            ),
        }
    }

    /// Those that are swept, with their values.
    fn parameters(&self, group: &Group<'a>) -> impl Iterator<Item = (&'a String, String)> {
        let swept = group.cell.swept.0.iter();
        swept
            .filter(|(key, _)| !self.study.terms().conditions.contains(key))
            .map(|(key, value)| (key, spelled(value)))
    }

    /// As in `seen = 100 and 300`, in the order of the file. `None` unless they are a few values of one parameter.
    fn values(&self, family: &[&Group<'a>]) -> Option<String> {
        let mut family = family.to_vec();
        family.sort_by_key(|group| {
            let mut variants = self.study.variants.iter();
            variants.position(|variant| variant.label() == group.label())
        });
        let parameters = family.iter().flat_map(|group| self.parameters(group));
        let (keys, values): (Vec<_>, Vec<_>) = parameters.unzip();
        let is_of_one = keys.len() == family.len() && keys.iter().all(|key| *key == keys[0]);
        (is_of_one && values.len() <= MOST_VALUES)
            .then(|| format!("{} = {}", keys[0], self.language.list(&values)))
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
    for condition in study.conditions_to_tell(group) {
        let key = condition.key;
        // A round robin has no one opponent.
        if !wanted(Factor::Condition(key)) || (study.study.round_robin && key == rival::KEY) {
            continue;
        }
        let value = study.condition_of(group, key);
        let own = format!("condition-{}", key.replace('_', "-"));
        parts.push(match study.opponent() {
            Some(kind) if kind.key == key => opponent(&kind.noun, &value, language),
            _ if study.game().is_some() && language.has(&own) => match value.parse::<f64>() {
                Ok(_) => say!(language, &own, value = language.number(value)),
                Err(_) => say!(language, &own, value),
            },
            _ => format!("{key} = {value}"),
        });
    }
    language.list(&parts)
}

/// `the setter “zipf(1)”`.
pub fn opponent(kind: &Noun, label: &str, language: &Language) -> String {
    let (kind, label) = (language.singular(kind), quoted(label, language));
    say!(language, "the-opponent", kind, opponent = label)
}

/// `what`, with the size if the study has one.
pub fn titled(what: &str, n: u64, study: &StudyData, language: &Language) -> String {
    say!(
        language,
        "title-with-size",
        what,
        size = language.count_of(n, &study.terms().size),
        sized = study.has_a_size()
    )
}
