//! Every sentence of a report comes whole from a catalogue in `languages/`, in Fluent's syntax.
//! The code only supplies the facts: `say!(language, "table-size", rows = 12)`.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::types::FluentNumber;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use fluent_syntax::ast::Entry;
use serde_json::{Map, Value};

use super::notation::Notation;
use super::script_messages;
use super::table::Column;
use crate::game::{Measure, Noun};
use crate::support::text::slug;

/// Each language's code and catalogue, from `build.rs`.
const CATALOGUES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/catalogues.rs"));
const ENGLISH: &str = "en";
/// Fluent's numbers are floats.
const LARGEST_EXACT_COUNT: u64 = 1 << 53;

pub struct Language {
    catalogue: FluentBundle<Arc<FluentResource>>,
    /// The catalogue can look messages up, but not list them.
    messages: Arc<FluentResource>,
    pub(super) notation: Notation,
    code: &'static str,
}

/// A fact in a sentence.
pub enum Argument {
    /// It is put in as it is, and never read as a message.
    Text(String),
    /// It can also choose between singular and plural.
    Count(u64),
}

/// The message `id`, with a value for each of its variables. As in a struct, `name` is short for
/// `name = name`.
macro_rules! say {
    (@value $name:ident) => { $name };
    (@value $name:ident = $value:expr) => { $value };
    ($language:expr, $id:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $language.message($id, vec![$(
            (stringify!($name), $crate::content::Argument::from(say!(@value $name $(= $value)?)))
        ),*])
    };
}

pub(crate) use say;

impl Language {
    pub fn english() -> &'static Self {
        Self::with_code(ENGLISH).expect("languages/en.ftl is part of the program")
    }

    pub fn codes() -> Vec<&'static str> {
        CATALOGUES.iter().map(|&(code, _)| code).collect()
    }

    pub fn with_code(code: &str) -> Option<&'static Self> {
        static LOADED: [OnceLock<Language>; CATALOGUES.len()] = [const { OnceLock::new() }; _];
        let place = CATALOGUES.iter().position(|&(known, _)| known == code)?;
        let (code, source) = CATALOGUES[place];
        Some(LOADED[place].get_or_init(|| Self::new(code, source)))
    }

    pub fn is_english(&self) -> bool {
        self.code == ENGLISH
    }

    /// Between the fields of a table for spreadsheets.
    pub fn delimiter(&self) -> u8 {
        self.notation.delimiter
    }

    fn new(code: &'static str, source: &str) -> Self {
        const TESTED: &str = "the catalogues are part of the program, and its tests read them";
        let mut catalogue = FluentBundle::new_concurrent(vec![code.parse().expect(TESTED)]);
        // The invisible marks for right-to-left text would end up in CSV files and terminals.
        catalogue.set_use_isolating(false);
        catalogue.set_transform(Some(join_lines));
        // It cannot know the language, so `message` has a count bring its own spelling.
        catalogue.set_formatter(Some(|value, _| match value {
            FluentValue::Number(number) => number.options.currency.clone(),
            _ => None,
        }));
        catalogue.add_function("CAPITAL", capital).expect(TESTED);
        let messages = Arc::new(FluentResource::try_new(source.into()).expect(TESTED));
        catalogue.add_resource(Arc::clone(&messages)).expect(TESTED);
        let mut language = Self {
            catalogue,
            messages,
            notation: Notation::default(),
            code,
        };
        language.notation = Notation {
            decimal: say!(language, "sign-decimal"),
            thousands: say!(language, "sign-thousands"),
            delimiter: say!(language, "script-delimiter").as_bytes()[0],
        };
        language
    }

    /// The messages whose names begin with `prefix`, for the page's scripts to fill in.
    pub fn for_scripts(&self, prefix: &str) -> Map<String, Value> {
        let mut found = Map::new();
        for entry in self.messages.entries() {
            if let Entry::Message(message) = entry
                && message.id.name.starts_with(prefix)
            {
                let pieces = message.value.as_ref().and_then(script_messages::pieces);
                debug_assert!(pieces.is_some(), "scripts cannot use `{}`", message.id.name);
                found.insert(message.id.name.into(), pieces.into());
            }
        }
        found
    }

    /// Use [`say`] instead.
    pub fn message(&self, id: &str, arguments: Vec<(&'static str, Argument)>) -> String {
        let message = self.catalogue.get_message(id);
        let Some(pattern) = message.and_then(|message| message.value()) else {
            debug_assert!(false, "the catalogue has no message `{id}`");
            return id.into();
        };
        let mut values = FluentArgs::new();
        for (name, argument) in arguments {
            match argument {
                Argument::Text(text) => values.set(name, text),
                Argument::Count(count) if count > LARGEST_EXACT_COUNT => {
                    values.set(name, self.grouped(count))
                }
                Argument::Count(count) => {
                    // The only option with room for text.
                    let mut number = FluentNumber::from(count);
                    number.options.currency = Some(self.grouped(count));
                    values.set(name, number);
                }
            }
        }
        let mut errors = Vec::new();
        let catalogue = &self.catalogue;
        let text = catalogue.format_pattern(pattern, Some(&values), &mut errors);
        debug_assert!(errors.is_empty(), "in the message `{id}`: {errors:?}");
        text.into_owned()
    }

    pub fn has(&self, id: &str) -> bool {
        self.catalogue.has_message(id)
    }

    /// The message `id`, which has no variables, if it `applies`.
    pub fn say_if(&self, applies: bool, id: &str) -> Option<String> {
        applies.then(|| say!(self, id))
    }

    /// A word that experiment files or results spell as `word`, such as a verdict or a statistic.
    pub fn word(&self, word: &str) -> String {
        let id = format!("word-{}", word.replace('_', "-"));
        // Results of a later version may have words that this one lacks.
        self.say_if(self.has(&id), &id).unwrap_or(word.into())
    }

    /// Table columns by their keys. The heading of "Fitted from n" is `column-fitted-from-n`.
    pub fn columns(&self, keys: &[&str]) -> Vec<Column> {
        keys.iter().map(|key| self.column(key)).collect()
    }

    pub fn column(&self, key: &str) -> Column {
        Column {
            key: key.into(),
            heading: self.message(&format!("column-{}", slug(key)), Vec::new()),
        }
    }

    pub fn singular(&self, noun: &Noun) -> String {
        self.noun(noun, 1)
    }

    pub fn plural(&self, noun: &Noun) -> String {
        self.noun(noun, 2)
    }

    /// What a title or an axis calls an outcome or a measure.
    pub fn name_of(&self, measure: &Measure) -> String {
        let title = measure.title.clone();
        title.unwrap_or_else(|| self.plural(&measure.unit))
    }

    /// `mean attempts`.
    pub fn mean_of(&self, measure: &Measure) -> String {
        let (statistic, unit) = (self.word("mean"), self.name_of(measure));
        say!(self, "axis-statistic", statistic, unit)
    }

    /// What a table or a sentence calls a measure. A user's own keeps its name.
    pub fn short_name_of(&self, measure: &Measure, is_built_in: bool) -> String {
        let id = format!("measure-name-{}", measure.name);
        let translated = self.say_if(is_built_in && self.has(&id), &id);
        translated.unwrap_or_else(|| measure.name.clone())
    }

    fn noun(&self, noun: &Noun, count: u64) -> String {
        let id = format!("noun-{}", noun.many.replace(' ', "-"));
        if self.has(&id) {
            say!(self, &id, count)
        } else if count == 1 {
            noun.one.clone()
        } else {
            noun.many.clone()
        }
    }

    /// `8 pairs`.
    pub fn count_of(&self, count: u64, noun: &Noun) -> String {
        if *noun == Noun::plain_n() {
            return say!(self, "series-size", n = count);
        }
        let noun = self.noun(noun, count);
        say!(self, "amount", number = count, noun)
    }

    /// `a, b and c`.
    pub fn list(&self, items: &[String]) -> String {
        match items {
            [] => String::new(),
            [only] => only.clone(),
            [others @ .., last] => say!(self, "list", others = others.join(", "), last),
        }
    }

    /// The first `most` items, then how many more there are.
    pub fn short_list(&self, items: &[String], most: usize) -> String {
        if items.len() <= most {
            return self.list(items);
        }
        let first = items[..most].join(", ");
        say!(self, "list-cut", first, more = items.len() - most)
    }
}

/// A catalogue may break a long sentence anywhere.
fn join_lines(text: &str) -> Cow<'_, str> {
    if text.contains('\n') {
        text.replace('\n', " ").into()
    } else {
        text.into()
    }
}

fn capital<'a>(arguments: &[FluentValue<'a>], _: &FluentArgs) -> FluentValue<'a> {
    let [FluentValue::String(text)] = arguments else {
        return FluentValue::Error;
    };
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect::<String>().into()
}

impl From<String> for Argument {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&String> for Argument {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<u64> for Argument {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl From<usize> for Argument {
    fn from(count: usize) -> Self {
        Self::Count(count as u64)
    }
}

/// `yes` or `no`, to choose between two sentences.
impl From<bool> for Argument {
    fn from(holds: bool) -> Self {
        Self::Text(if holds { "yes" } else { "no" }.into())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    #[test]
    fn counts_are_grouped_exactly_and_choose_their_noun() {
        let english = Language::english();
        let pairs = Noun::new("pair", "pairs");
        for (count, text) in [
            (1, "1 pair"),
            (1 << 53, "9,007,199,254,740,992 pairs"),
            (u64::MAX, "18,446,744,073,709,551,615 pairs"),
        ] {
            assert_eq!(english.count_of(count, &pairs), text);
        }
        assert_eq!(english.count_of(1, &Noun::new("die", "dice")), "1 die");
    }

    #[test]
    fn users_text_is_never_read_as_a_message() {
        let items = ["{ $last }\n".to_owned(), "{ list }".to_owned()];
        assert_eq!(Language::english().list(&items), "{ $last }\n and { list }");
    }

    #[test]
    fn german_has_its_own_plurals_and_signs() {
        let german = Language::with_code("de").unwrap();
        let pairs = Noun::new("pair", "pairs");
        assert_eq!(german.count_of(1, &pairs), "1 Paar");
        assert_eq!(german.count_of(1000, &pairs), "1.000 Paare");
        assert_eq!(german.significant(8.987, 5), "8,987");
    }

    /// Each message with its variables, and the words that it chooses by.
    fn outline(language: &Language) -> BTreeMap<&str, BTreeSet<String>> {
        let mut outline = BTreeMap::new();
        for entry in language.messages.entries() {
            if let Entry::Message(message) = entry {
                let tree = format!("{:?}", message.value);
                let names = tree.split("name: \"").skip(1);
                let mut names: BTreeSet<String> = names
                    .filter_map(|rest| Some(rest.split_once('"')?.0.into()))
                    .collect();
                // Languages differ in their plurals, and in what they write with a capital.
                names.retain(|name| {
                    !["zero", "one", "two", "few", "many", "other", "CAPITAL"].contains(&&**name)
                });
                outline.insert(message.id.name, names);
            }
        }
        outline
    }

    #[test]
    fn every_catalogue_has_every_message_with_the_same_facts() {
        let english = outline(Language::english());
        let margin = &english["answer-margin"];
        assert!(margin.contains("higher") && margin.contains("strategy"));
        for code in Language::codes() {
            let language = Language::with_code(code).unwrap();
            assert_eq!(say!(language, "language-code"), code);
            let own = outline(language);
            for id in english.keys().chain(own.keys()) {
                assert_eq!(own.get(id), english.get(id), "`{id}` in {code}.ftl");
            }
            // Scripts know only part of Fluent, which this checks.
            let count = |prefix| language.for_scripts(prefix).len();
            assert!(count("play-") + count("script-") > 70);
        }
    }
}
