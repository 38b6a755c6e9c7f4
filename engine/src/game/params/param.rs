//! A parameter's declaration, and the reading of its values.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::setting::Setting;
use crate::support::input::{Content, Fields, InputError, Node, sweep};
use crate::support::json;
use crate::support::text::listed;
use crate::support::words::Words;

/// A count with this default may also be written `inf`.
const UNLIMITED: &str = "unlimited";
/// A higher limit only guards the arithmetic, and is not worth a mention.
const LARGEST_NAMED_LIMIT: u64 = 1_000_000_000;

/// A parameter that experiment files can set and sweep.
#[derive(Clone, Debug)]
pub struct Param {
    #[doc(hidden)]
    pub name: &'static str,
    /// Means the same in an experiment file.
    other_spelling: Option<&'static str>,
    #[doc(hidden)]
    pub help: &'static str,
    #[doc(hidden)]
    pub default: Value,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Number(RangeInclusive<f64>),
    /// The word may stand in place of the count.
    Count(RangeInclusive<u64>, Option<&'static str>),
    Choice(Vec<&'static str>),
    Custom(Syntax),
    /// Only the reader of a study knows the strategies, and so only that can check one.
    Strategy,
}

/// The values that a file gives a parameter.
pub struct Given<T> {
    pub values: Vec<T>,
    /// Whether they were written as a list or a range, and so appear in labels.
    pub is_swept: bool,
}

impl<T> Given<T> {
    pub fn one(value: T) -> Self {
        Self {
            values: vec![value],
            is_swept: false,
        }
    }
}

/// A value with a syntax of its own, such as `"n/4"`.
pub trait CustomValue: Sized + Send + Sync + 'static {
    const DEFAULT: Self;
    /// The accepted values, in words.
    const ACCEPTED: &'static str;
    /// In TOML, for the contract tests.
    const SAMPLES: &'static [&'static str] = &[];

    /// Gives several values if a sweep is nested inside.
    fn read(node: &Node) -> Result<Given<Self>, InputError>;

    /// Its one spelling, which `read` must accept.
    fn stored(&self) -> Value;

    fn schema() -> Value;
}

/// A [`CustomValue`] without its type.
#[derive(Clone, Debug)]
struct Syntax {
    accepted: &'static str,
    samples: &'static [&'static str],
    default: fn() -> Setting,
    read: fn(&Node) -> Result<Given<Setting>, InputError>,
    schema: fn() -> Value,
}

fn custom_setting<T: CustomValue>(value: T) -> Setting {
    Setting::with_parsed(value.stored(), value)
}

fn read_custom<T: CustomValue>(node: &Node) -> Result<Given<Setting>, InputError> {
    let given = T::read(node)?;
    Ok(Given {
        values: given.values.into_iter().map(custom_setting).collect(),
        is_swept: given.is_swept,
    })
}

impl Param {
    fn new(name: &'static str, default: impl Into<Value>, kind: Kind, help: &'static str) -> Self {
        Self {
            name,
            other_spelling: None,
            help,
            default: default.into(),
            kind,
        }
    }

    /// A number within `allowed`.
    pub fn number(
        name: &'static str,
        default: f64,
        allowed: RangeInclusive<f64>,
        help: &'static str,
    ) -> Self {
        Self::new(name, json::number(default), Kind::Number(allowed), help)
    }

    /// A whole number within `allowed`.
    pub fn count(
        name: &'static str,
        default: u64,
        allowed: RangeInclusive<u64>,
        help: &'static str,
    ) -> Self {
        let kind = Kind::Count(allowed, None);
        Self::new(name, json::integer(default), kind, help)
    }

    /// One of some words. The first is the default.
    pub fn choice(
        name: &'static str,
        choices: &'static [&'static str],
        help: &'static str,
    ) -> Self {
        Self::choice_among(name, choices.to_vec(), help)
    }

    #[doc(hidden)]
    pub fn word<T: Words>(name: &'static str, help: &'static str) -> Self {
        Self::choice_among(name, T::all_words(), help)
    }

    fn choice_among(name: &'static str, choices: Vec<&'static str>, help: &'static str) -> Self {
        Self::new(name, choices.first().copied(), Kind::Choice(choices), help)
    }

    /// A whole number, or by default `word`.
    #[doc(hidden)]
    pub fn count_or(
        name: &'static str,
        word: &'static str,
        allowed: RangeInclusive<u64>,
        help: &'static str,
    ) -> Self {
        Self::new(name, word, Kind::Count(allowed, Some(word)), help)
    }

    #[doc(hidden)]
    pub fn custom<T: CustomValue>(name: &'static str, help: &'static str) -> Self {
        let syntax = Syntax {
            accepted: T::ACCEPTED,
            samples: T::SAMPLES,
            default: || custom_setting(T::DEFAULT),
            read: read_custom::<T>,
            schema: T::schema,
        };
        Self::new(name, T::DEFAULT.stored(), Kind::Custom(syntax), help)
    }

    #[doc(hidden)]
    pub fn strategy(name: &'static str, default: &str, help: &'static str) -> Self {
        Self::new(name, default, Kind::Strategy, help)
    }

    #[doc(hidden)]
    pub fn is_strategy(&self) -> bool {
        matches!(self.kind, Kind::Strategy)
    }

    #[doc(hidden)]
    pub fn also_spelled(mut self, other: &'static str) -> Self {
        self.other_spelling = Some(other);
        self
    }

    #[doc(hidden)]
    pub fn spellings(&self) -> Vec<&'static str> {
        Vec::from_iter([self.name].into_iter().chain(self.other_spelling))
    }

    /// Its value in a table, under any of its spellings.
    #[doc(hidden)]
    pub fn find_in<'n>(&self, fields: &Fields<'n>) -> Result<Option<&'n Node>, InputError> {
        Ok(fields.one_of(&self.spellings())?.map(|(_, node)| node))
    }

    #[doc(hidden)]
    pub fn default_setting(&self) -> Setting {
        match &self.kind {
            Kind::Custom(syntax) => (syntax.default)(),
            _ => Setting::plain(self.default.clone()),
        }
    }

    #[doc(hidden)]
    pub fn is_count(&self) -> bool {
        matches!(self.kind, Kind::Count(..))
    }

    #[doc(hidden)]
    pub fn accepts_its_default(&self) -> bool {
        self.read(&Node::from_json(self.name, &self.default))
            .is_ok()
    }

    /// A stored value as a file would give it, if a file could.
    pub(super) fn read_stored(&self, value: &Value) -> Option<Setting> {
        if *value == self.default {
            return Some(self.default_setting());
        }
        if self.is_strategy() {
            return Some(Setting::plain(value.clone()));
        }
        let mut given = self.read(&Node::from_json(self.name, value)).ok()?;
        given.values.pop().filter(|_| !given.is_swept)
    }

    #[doc(hidden)]
    pub fn read(&self, node: &Node) -> Result<Given<Setting>, InputError> {
        let (items, mut is_swept) = sweep(node, self.is_count())?;
        let mut values = Vec::new();
        for item in &items {
            let inner = self.read_item(item)?;
            values.extend(inner.values);
            is_swept |= inner.is_swept;
        }
        Ok(Given { values, is_swept })
    }

    fn read_item(&self, item: &Node) -> Result<Given<Setting>, InputError> {
        let stored = match &self.kind {
            Kind::Number(allowed) => json::number(item.number(allowed.clone())?),
            Kind::Count(allowed, word) => read_count(item, allowed, *word)?,
            Kind::Choice(choices) => item.choice(choices)?.into(),
            Kind::Custom(syntax) => return (syntax.read)(item),
            Kind::Strategy => item.name()?.into(),
        };
        Ok(Given::one(Setting::plain(stored)))
    }

    /// The accepted values, in words.
    #[doc(hidden)]
    pub fn accepted(&self) -> String {
        match &self.kind {
            Kind::Number(allowed) => match allowed.clone().into_inner() {
                (least, most) if most.is_finite() => format!("{least} to {most}"),
                (least, _) if least.is_finite() => format!("a number from {least}"),
                _ => "a number".into(),
            },
            Kind::Count(allowed, _) => match allowed.clone().into_inner() {
                (least, most @ ..LARGEST_NAMED_LIMIT) => {
                    format!("a whole number from {least} to {most}")
                }
                (least, _) => format!("a whole number from {least}"),
            },
            Kind::Choice(choices) => {
                listed(choices.iter().map(|choice| format!("\"{choice}\"")), "or")
            }
            Kind::Custom(syntax) => syntax.accepted.into(),
            Kind::Strategy => "a strategy's name or table, or \"each\"".into(),
        }
    }

    /// The JSON Schema of a single value.
    #[doc(hidden)]
    pub fn schema(&self) -> Value {
        let formula = json!({ "$ref": "#/$defs/formula" });
        match &self.kind {
            Kind::Number(allowed) => {
                let mut number = json!({ "type": "number" });
                for (key, bound) in [("minimum", allowed.start()), ("maximum", allowed.end())] {
                    if bound.is_finite() {
                        number[key] = json::number(*bound);
                    }
                }
                json!({ "anyOf": [number, formula] })
            }
            Kind::Count(allowed, word) => {
                let count = json!({ "type": "integer", "minimum": allowed.start() });
                let mut forms = vec![count, formula];
                forms.extend(word.map(|word| json!({ "const": word })));
                json!({ "anyOf": forms })
            }
            Kind::Choice(choices) => json!({ "enum": choices }),
            Kind::Custom(syntax) => (syntax.schema)(),
            Kind::Strategy => json!({ "type": ["string", "object"] }),
        }
    }

    /// All its values, if they are words.
    #[doc(hidden)]
    pub fn choices(&self) -> &[&'static str] {
        match &self.kind {
            Kind::Choice(choices) => choices,
            _ => &[],
        }
    }

    /// The lowest and the highest value, if it is a number or a count.
    #[doc(hidden)]
    pub fn range(&self) -> Option<[f64; 2]> {
        match &self.kind {
            Kind::Number(allowed) => Some([*allowed.start(), *allowed.end()]),
            Kind::Count(allowed, _) => Some([*allowed.start() as f64, *allowed.end() as f64]),
            _ => None,
        }
    }

    /// In TOML: each of its words, or a few small numbers.
    #[doc(hidden)]
    pub fn samples(&self) -> Vec<String> {
        match &self.kind {
            Kind::Number(allowed) => samples_within(&[0.0, 0.5, 1.0, 3.0], allowed),
            Kind::Count(allowed, _) => samples_within(&[0, 1, 3], allowed),
            Kind::Choice(choices) => choices.iter().map(|choice| format!("'{choice}'")).collect(),
            Kind::Custom(syntax) => syntax.samples.iter().map(ToString::to_string).collect(),
            Kind::Strategy => Vec::new(),
        }
    }
}

fn samples_within<T: PartialOrd + ToString>(all: &[T], allowed: &RangeInclusive<T>) -> Vec<String> {
    let samples = all.iter().filter(|sample| allowed.contains(sample));
    samples.map(T::to_string).collect()
}

fn read_count(
    node: &Node,
    allowed: &RangeInclusive<u64>,
    word: Option<&str>,
) -> Result<Value, InputError> {
    let count = node.count(allowed.clone()).map(json::integer);
    let Some(word) = word else { return count };
    let is_infinite = matches!(node.content, Content::Float(f64::INFINITY)) || node.is_word("inf");
    if node.is_word(word) || (is_infinite && word == UNLIMITED) {
        return Ok(word.into());
    }
    count.map_err(|error| error.map_help(|help| format!("{help}, or \"{word}\"")))
}
