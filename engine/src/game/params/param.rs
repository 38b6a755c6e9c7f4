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
    Count {
        allowed: RangeInclusive<u64>,
        word: Option<&'static str>,
    },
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
    /// A number within `allowed`.
    pub fn number(
        name: &'static str,
        default: f64,
        allowed: RangeInclusive<f64>,
        help: &'static str,
    ) -> Self {
        Self {
            name,
            other_spelling: None,
            help,
            default: json::number(default),
            kind: Kind::Number(allowed),
        }
    }

    /// A whole number within `allowed`.
    pub fn count(
        name: &'static str,
        default: u64,
        allowed: RangeInclusive<u64>,
        help: &'static str,
    ) -> Self {
        Self {
            name,
            other_spelling: None,
            help,
            default: json::integer(default),
            kind: Kind::Count {
                allowed,
                word: None,
            },
        }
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
        Self {
            name,
            other_spelling: None,
            help,
            default: choices.first().copied().into(),
            kind: Kind::Choice(choices),
        }
    }

    /// A whole number, or by default `word`.
    #[doc(hidden)]
    pub fn count_or(
        name: &'static str,
        word: &'static str,
        allowed: RangeInclusive<u64>,
        help: &'static str,
    ) -> Self {
        Self {
            name,
            other_spelling: None,
            help,
            default: word.into(),
            kind: Kind::Count {
                allowed,
                word: Some(word),
            },
        }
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
        Self {
            name,
            other_spelling: None,
            help,
            default: T::DEFAULT.stored(),
            kind: Kind::Custom(syntax),
        }
    }

    #[doc(hidden)]
    pub fn strategy(name: &'static str, default: &str, help: &'static str) -> Self {
        Self {
            name,
            other_spelling: None,
            help,
            default: default.into(),
            kind: Kind::Strategy,
        }
    }

    #[doc(hidden)]
    pub fn is_strategy(&self) -> bool {
        matches!(self.kind, Kind::Strategy)
    }

    #[doc(hidden)]
    pub fn also_spelled(self, other: &'static str) -> Self {
        Self {
            other_spelling: Some(other),
            ..self
        }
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
        matches!(self.kind, Kind::Count { .. })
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
        if given.is_swept {
            None
        } else {
            given.values.pop()
        }
    }

    #[doc(hidden)]
    pub fn read(&self, node: &Node) -> Result<Given<Setting>, InputError> {
        let (items, is_swept) = sweep(node, matches!(self.kind, Kind::Count { .. }))?;
        let mut given = Given {
            values: Vec::new(),
            is_swept,
        };
        for item in &items {
            let inner = self.read_item(item)?;
            given.values.extend(inner.values);
            given.is_swept |= inner.is_swept;
        }
        Ok(given)
    }

    fn read_item(&self, item: &Node) -> Result<Given<Setting>, InputError> {
        let stored = match &self.kind {
            Kind::Number(allowed) => json::number(item.number(allowed.clone())?),
            Kind::Count { allowed, word } => read_count(item, allowed, *word)?,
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
            Kind::Number(allowed) => match (allowed.start().is_finite(), allowed.end().is_finite())
            {
                (_, true) => format!("{} to {}", allowed.start(), allowed.end()),
                (true, false) => format!("a number from {}", allowed.start()),
                (false, false) => "a number".into(),
            },
            Kind::Count { allowed, .. } if *allowed.end() < LARGEST_NAMED_LIMIT => {
                format!(
                    "a whole number from {} to {}",
                    allowed.start(),
                    allowed.end()
                )
            }
            Kind::Count { allowed, .. } => format!("a whole number from {}", allowed.start()),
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
            Kind::Count { allowed, word } => {
                let mut forms = vec![
                    json!({ "type": "integer", "minimum": allowed.start() }),
                    formula,
                ];
                if let Some(word) = word {
                    forms.push(json!({ "const": word }));
                }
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
            Kind::Count { allowed, .. } => Some([*allowed.start() as f64, *allowed.end() as f64]),
            _ => None,
        }
    }

    /// In TOML: each of its words, or a few small numbers.
    #[doc(hidden)]
    pub fn samples(&self) -> Vec<String> {
        match &self.kind {
            Kind::Number(allowed) => {
                let numbers = [0.0, 0.5, 1.0, 3.0]
                    .into_iter()
                    .filter(|number| allowed.contains(number));
                numbers.map(|number| number.to_string()).collect()
            }
            Kind::Count { allowed, .. } => {
                let counts = [0, 1, 3]
                    .into_iter()
                    .filter(|count| allowed.contains(count));
                counts.map(|count| count.to_string()).collect()
            }
            Kind::Choice(choices) => choices.iter().map(|choice| format!("'{choice}'")).collect(),
            Kind::Custom(syntax) => syntax
                .samples
                .iter()
                .map(|sample| sample.to_string())
                .collect(),
            Kind::Strategy => Vec::new(),
        }
    }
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
    count.map_err(|error| {
        let help = format!("{}, or \"{word}\"", error.help);
        error.with_help(help)
    })
}
