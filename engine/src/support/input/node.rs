//! A TOML value that remembers where it stood.

use std::ops::Range;

use serde_json::Value;
use toml::Spanned;
use toml::de::{DeFloat, DeTable, DeValue};

use super::numbers::two_readings;
use super::syntax::{arguments_error, syntax_error};
use super::{InputError, Result};
use crate::support::text::{excerpt, shortest, suggest};

/// How much of a wrong text a message quotes.
const LONGEST_QUOTE: usize = 60;

#[derive(Clone, Debug)]
pub struct Node {
    pub span: Range<usize>,
    /// The key it stands under, for messages.
    pub key: String,
    pub content: Content,
    /// Whether it is a number written like `10.000`.
    pub may_be_thousands: bool,
}

#[derive(Clone, Debug)]
pub enum Content {
    Text(String),
    Integer(i128),
    Float(f64),
    Flag(bool),
    List(Vec<Node>),
    /// Each value with the span of its key.
    Table(Vec<(Range<usize>, Node)>),
}

/// Names are the same in any case, and with `-` for `_`.
pub fn canonical_name(name: &str) -> String {
    name.trim().to_lowercase().replace('-', "_")
}

/// Labels are also the same with any spaces, and with `3.0` for a swept `3`.
pub fn is_same_label(one: &str, other: &str) -> bool {
    const ENDS_OF_A_VALUE: [char; 5] = ['=', ',', ')', '[', ']'];
    let loose = |label: &str| {
        let squeezed = label.replace(char::is_whitespace, "");
        let pieces = squeezed.split_inclusive(ENDS_OF_A_VALUE).map(|piece| {
            let value = piece.trim_end_matches(ENDS_OF_A_VALUE);
            match value.parse() {
                Ok(number) if value.contains(['.', 'e', 'E']) => {
                    shortest(number) + &piece[value.len()..]
                }
                _ => piece.into(),
            }
        });
        canonical_name(&String::from_iter(pieces))
    };
    loose(one) == loose(other)
}

impl Node {
    pub fn parse(source: &str) -> Result<Self> {
        let table = DeTable::parse(source).map_err(|error| syntax_error(source, &error))?;
        let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        Ok(Self::from_toml("", &root))
    }

    /// The `key = value, …` between the brackets at the ends of `span`, as a table.
    pub fn parse_arguments(source: &str, span: Range<usize>) -> Result<Self> {
        let as_table = format!("{{{}}}", &source[span.start + 1..span.end - 1]);
        // A no-break space takes two bytes, so every place stays where it is.
        let with_plain_spaces = as_table.replace('\u{a0}', "  ");
        let parsed = DeValue::parse(&as_table).or_else(|_| DeValue::parse(&with_plain_spaces));
        let table = parsed.map_err(|error| {
            let place = error.span().unwrap_or(0..as_table.len());
            arguments_error(source, span.start + place.start..span.start + place.end)
        })?;
        let mut node = Self::from_toml("", &table);
        node.shift(span.start);
        Ok(node)
    }

    fn shift(&mut self, offset: usize) {
        let shifted = |span: &Range<usize>| span.start + offset..span.end + offset;
        self.span = shifted(&self.span);
        match &mut self.content {
            Content::List(items) => items.iter_mut().for_each(|item| item.shift(offset)),
            Content::Table(entries) => {
                for (key_span, value) in entries {
                    *key_span = shifted(key_span);
                    value.shift(offset);
                }
            }
            _ => {}
        }
    }

    fn from_toml(key: &str, value: &Spanned<DeValue>) -> Self {
        let content = match value.get_ref() {
            DeValue::String(text) => Content::Text(text.to_string()),
            DeValue::Integer(digits) => integer_content(digits.as_str(), digits.radix()),
            DeValue::Float(digits) => float_content(digits.as_str()),
            DeValue::Boolean(flag) => Content::Flag(*flag),
            DeValue::Datetime(date) => Content::Text(date.to_string()),
            DeValue::Array(items) => {
                let nodes = items.iter().map(|item| Self::from_toml(key, item));
                Content::List(nodes.collect())
            }
            DeValue::Table(table) => {
                let mut entries = Vec::new();
                for (key, value) in table {
                    entries.push((key.span(), Self::from_toml(key.get_ref(), value)));
                }
                Content::Table(entries)
            }
        };
        let digits = value.get_ref().as_float().map(DeFloat::as_str);
        Self {
            span: value.span(),
            key: key.into(),
            content,
            may_be_thousands: digits.and_then(two_readings).is_some(),
        }
    }

    /// A stored value, to be checked as if it had been typed.
    pub fn from_json(key: &str, value: &Value) -> Self {
        let content = match value {
            Value::Null => Content::List(Vec::new()),
            Value::Bool(flag) => Content::Flag(*flag),
            Value::Number(number) => Content::Float(number.as_f64().unwrap_or(f64::NAN)),
            Value::String(text) => Content::Text(text.clone()),
            Value::Array(items) => {
                let nodes = items.iter().map(|item| Self::from_json(key, item));
                Content::List(nodes.collect())
            }
            Value::Object(map) => {
                let entry = |(key, item): (&String, _)| (0..0, Self::from_json(key, item));
                Content::Table(map.iter().map(entry).collect())
            }
        };
        Self {
            span: 0..0,
            key: key.into(),
            content,
            may_be_thousands: false,
        }
    }

    pub fn with(&self, content: Content) -> Self {
        Self {
            span: self.span.clone(),
            key: self.key.clone(),
            content,
            may_be_thousands: false,
        }
    }

    pub fn error(&self, problem: impl Into<String>, help: impl Into<String>) -> InputError {
        InputError::at(&self.span, problem, help)
    }

    /// Places the error, if there is one, at this value.
    pub fn blame<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.placed_at(&self.span))
    }

    /// An error that quotes this value: "`key` must be {wanted}, not {value}".
    pub fn must_be(&self, wanted: &str, help: impl Into<String>) -> InputError {
        let found = match &self.content {
            Content::Text(text) => format!("\"{}\"", excerpt(text, LONGEST_QUOTE)),
            Content::Integer(value) => value.to_string(),
            Content::Float(value) => shortest(*value).to_lowercase(),
            Content::Flag(flag) => flag.to_string(),
            Content::List(items) if items.is_empty() => "the empty list []".into(),
            Content::List(_) => "a list".into(),
            Content::Table(_) => "a table".into(),
        };
        let problem = format!("`{}` must be {wanted}, not {found}", self.key);
        self.error(problem, help)
    }

    pub fn text(&self) -> Result<String> {
        let help = match &self.content {
            Content::Text(text) => return Ok(text.clone()),
            Content::Integer(value) => return Ok(value.to_string()),
            Content::Float(value) => format!("put it in quotes: \"{}\"", shortest(*value)),
            Content::Flag(flag) => format!("put it in quotes: \"{flag}\""),
            Content::List(_) | Content::Table(_) => {
                "write one text in quotes in its place; it cannot be swept or nested".into()
            }
        };
        Err(self.must_be("text", help))
    }

    /// Text that something else will be found by.
    pub fn name(&self) -> Result<String> {
        let name = self.text()?;
        if name.trim().is_empty() {
            return Err(self.must_be("a name", "write at least one character"));
        }
        Ok(name)
    }

    pub fn flag(&self) -> Result<bool> {
        match self.content {
            Content::Flag(flag) => Ok(flag),
            _ => Err(self.must_be("true or false", "write true or false, without quotes")),
        }
    }

    pub fn is_word(&self, word: &str) -> bool {
        matches!(&self.content, Content::Text(text) if canonical_name(text) == canonical_name(word))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.content, Content::List(_))
    }

    pub fn is_table(&self) -> bool {
        matches!(self.content, Content::Table(_))
    }

    pub fn is_percentage(&self) -> bool {
        matches!(&self.content, Content::Text(text) if text.ends_with('%'))
    }

    /// What belongs to the name that this value spells.
    pub fn pick<T: Clone>(&self, choices: &[(&str, T)]) -> Result<T> {
        if let Some((_, choice)) = choices.iter().find(|(name, _)| self.is_word(name)) {
            return Ok(choice.clone());
        }
        if self.is_list() {
            let help = "write one name in quotes in its place; it cannot be swept";
            return Err(self.must_be("one name", help));
        }
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        let help = suggest(&self.text().unwrap_or_default(), &names);
        Err(self.must_be("a known name", help))
    }

    pub fn choice<'a>(&self, names: &[&'a str]) -> Result<&'a str> {
        let choices: Vec<_> = names.iter().map(|&name| (name, name)).collect();
        self.pick(&choices)
    }

    /// The items of a list, or the value itself.
    pub fn items(&self) -> &[Node] {
        match &self.content {
            Content::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// Those of the value under `key`, if this is a table that has one.
    pub fn items_under(&self, key: &str) -> &[Node] {
        self.peek(key).map_or(&[], Node::items)
    }

    pub fn items_mut(&mut self) -> &mut [Node] {
        match self {
            Node {
                content: Content::List(items),
                ..
            } => items,
            _ => std::slice::from_mut(self),
        }
    }

    pub fn peek_mut(&mut self, key: &str) -> Option<&mut Node> {
        let Content::Table(entries) = &mut self.content else {
            return None;
        };
        let mut nodes = entries.iter_mut().map(|(_, node)| node);
        nodes.find(|node| canonical_name(&node.key) == canonical_name(key))
    }

    pub fn entries(&self) -> Result<&[(Range<usize>, Node)]> {
        match &self.content {
            Content::Table(entries) => Ok(entries),
            _ => Err(self.must_be("a table", format!("write {} = {{ key = value }}", self.key))),
        }
    }

    /// The values of a table. Anything else has none.
    pub fn values(&self) -> impl Iterator<Item = &Node> {
        let entries = match &self.content {
            Content::Table(entries) => &entries[..],
            _ => &[],
        };
        entries.iter().map(|(_, node)| node)
    }

    /// The value under `key`, if this is a table that has one.
    pub fn peek(&self, key: &str) -> Option<&Node> {
        let key = canonical_name(key);
        self.values().find(|node| canonical_name(&node.key) == key)
    }
}

fn integer_content(digits: &str, radix: u32) -> Content {
    match i128::from_str_radix(digits, radix) {
        Ok(value) => Content::Integer(value),
        Err(_) => Content::Text(digits.into()),
    }
}

fn float_content(digits: &str) -> Content {
    // `9007199254740993.0` is a whole number that a float would round.
    if let Some(whole) = digits.strip_suffix(".0")
        && let Ok(value) = whole.parse()
    {
        return Content::Integer(value);
    }
    Content::Float(digits.parse().unwrap_or(f64::NAN))
}
