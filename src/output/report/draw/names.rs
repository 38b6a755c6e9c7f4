//! Fits long names into a figure so that they can still be told apart, on paper too.
//!
//! What the names of a sweep have in common goes into a footnote: `[1] beta=3, n_iter=20`, with
//! `[1] A chain with a long name` below.

use unicode_width::UnicodeWidthChar;

use crate::support::lists::group_by;
use crate::support::text::excerpt;

/// A footnote is cut off here, since a label may be of any length.
const LONGEST_FOOTNOTE: usize = 400;

#[derive(Default)]
pub struct Footnotes(Vec<String>);

impl Footnotes {
    pub fn into_lines(self) -> Vec<String> {
        self.0
    }

    /// Gives its mark.
    fn add(&mut self, text: &str) -> String {
        let mark = format!("[{}]", self.0.len() + 1);
        let text = excerpt(text, LONGEST_FOOTNOTE);
        self.0.push(format!("{mark} {text}"));
        mark
    }

    /// Each of `names` in at most `most` characters.
    pub fn shorten(&mut self, names: &[&str], most: usize) -> Vec<String> {
        let fits = |name: &str| name.chars().count() <= most;
        let mut short: Vec<String> = names.iter().map(|name| excerpt(name, most)).collect();
        let families = group_by(0..names.len(), |&index| Label::of(names[index]).base);
        for (base, members) in families {
            if members.iter().all(|&index| fits(names[index])) {
                continue;
            }
            let labels = Vec::from_iter(members.iter().map(|&index| Label::of(names[index])));
            if let Some(family) = self.shorten_family(base, &labels, most) {
                for (index, name) in members.into_iter().zip(family) {
                    short[index] = name;
                }
                continue;
            }
            for index in members.into_iter().filter(|&index| !fits(names[index])) {
                let mark = self.add(names[index]);
                short[index] = excerpt(&format!("{mark} {}", names[index]), most);
            }
        }
        short
    }

    /// Without their base, or else without their keys as well. `None` if even that is too long.
    fn shorten_family(&mut self, base: &str, labels: &[Label], most: usize) -> Option<Vec<String>> {
        if labels.len() < 2 || labels.iter().any(|label| label.settings.is_empty()) {
            return None;
        }
        let room = most.saturating_sub("[99] ".len());
        let all_fit = |names: &[String]| names.iter().all(|name| name.chars().count() <= room);
        let mut names: Vec<String> = labels.iter().map(Label::settings_in_full).collect();
        let mut footnote = base.to_owned();
        if !all_fit(&names) {
            let keys = labels[0].keys();
            names = labels.iter().map(Label::values).collect();
            footnote = format!("{base}({keys})");
            if !all_fit(&names) || labels.iter().any(|label| label.keys() != keys) {
                return None;
            }
        }
        let mark = self.add(&footnote);
        Some(names.iter().map(|name| format!("{mark} {name}")).collect())
    }
}

/// A name such as `mcmc(beta=1, n_iter=20), n = 100`. Any other is all base.
struct Label<'a> {
    base: &'a str,
    /// Each like `beta=1`.
    settings: Vec<&'a str>,
    /// What follows the bracket.
    rest: &'a str,
}

impl<'a> Label<'a> {
    fn of(name: &'a str) -> Self {
        Self::with_settings(name).unwrap_or(Self {
            base: name,
            settings: Vec::new(),
            rest: "",
        })
    }

    fn with_settings(name: &'a str) -> Option<Self> {
        let is_of_a_key = |c: char| c.is_alphanumeric() || "_-".contains(c);
        let opens_settings = |&(at, _): &(usize, &str)| {
            let key = name[at + 1..].split_once('=');
            key.is_some_and(|(key, _)| key.chars().all(is_of_a_key))
        };
        let (opening, _) = name.match_indices('(').find(opens_settings)?;
        let (settings, rest) = name[opening + 1..].rsplit_once(')')?;
        Some(Self {
            base: &name[..opening],
            settings: settings.split(", ").collect(),
            rest,
        })
    }

    fn settings_in_full(&self) -> String {
        self.settings.join(", ") + self.rest
    }

    fn keys(&self) -> String {
        let keys = self.settings.iter().filter_map(|each| each.split_once('='));
        keys.map(|(key, _)| key).collect::<Vec<_>>().join(", ")
    }

    fn values(&self) -> String {
        let mut values = Vec::new();
        for &setting in &self.settings {
            values.push(setting.split_once('=').map_or(setting, |(_, value)| value));
        }
        values.join(", ") + self.rest
    }
}

/// The place of the first character that does not fit into `columns`. Some scripts take two each.
fn first_beyond(text: &str, columns: usize) -> Option<usize> {
    let mut used = 0;
    for (place, letter) in text.char_indices() {
        used += letter.width().unwrap_or(1);
        if used > columns && place > 0 {
            return Some(place);
        }
    }
    None
}

/// Breaks at spaces where it can.
pub fn wrapped(text: &str, longest: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = text;
    while let Some(limit) = first_beyond(rest, longest) {
        let space = rest[..limit].rfind(' ').filter(|&at| at > 0);
        let end = space.unwrap_or(limit);
        lines.push(rest[..end].to_owned());
        rest = rest[end..].trim_start();
    }
    lines.push(rest.into());
    lines
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn shortened(names: &[&str], most: usize) -> (Vec<String>, Vec<String>) {
        let mut footnotes = Footnotes::default();
        (footnotes.shorten(names, most), footnotes.into_lines())
    }

    #[test]
    fn the_common_part_is_said_once() {
        let names = [
            "bisect",
            "A (long) name(a=1, b=zipf(2))",
            "A (long) name(a=2, b=3)",
        ];
        assert_eq!(shortened(&names, 40).0, names);
        let (short, footnotes) = shortened(&names, 20);
        assert_eq!(short, ["bisect", "[1] a=1, b=zipf(2)", "[1] a=2, b=3"]);
        assert_eq!(footnotes, ["[1] A (long) name"]);
        let (short, footnotes) = shortened(&names, 15);
        assert_eq!(short, ["bisect", "[1] 1, zipf(2)", "[1] 2, 3"]);
        assert_eq!(footnotes, ["[1] A (long) name(a, b)"]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]
        #[test]
        fn different_names_stay_different_and_fit(
            names in prop::collection::btree_set("(größe|xxxxxxxxxxxx|\\(a=|, b=|1|2|\\)){1,8}", 1..12),
        ) {
            let names: Vec<&str> = names.iter().map(String::as_str).collect();
            let (short, _) = shortened(&names, 20);
            prop_assert!(short.iter().all(|name| name.chars().count() <= 20));
            prop_assert_eq!(group_by(&short, |&name| name).len(), names.len(), "{:?}", short);
        }
    }
}
