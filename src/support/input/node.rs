//! A TOML value that remembers where it stood.

use std::ops::{Range, RangeInclusive};

use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::InputError;
use crate::support::text::{excerpt, grouped, shortest, suggest};

#[derive(Clone, Debug)]
pub struct Node {
    pub span: Range<usize>,
    /// The key it stands under, for messages.
    pub key: String,
    pub content: Content,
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

/// Reads `1000`, `1_000`, `1e3`, `2^10` and `2^63-1`.
pub fn parse_count(text: &str) -> Option<i128> {
    let text = text
        .replace(|c: char| c == '_' || c.is_whitespace(), "")
        .replace("**", "^");
    let Some((base, rest)) = text.split_once('^') else {
        return text.parse().ok().or_else(|| whole(text.parse().ok()?));
    };
    let (power, offset) = rest
        .find(['+', '-'])
        .map_or((rest, "0"), |at| rest.split_at(at));
    let power = i128::from(base.parse::<u64>().ok()?).saturating_pow(power.parse().ok()?);
    Some(power.saturating_add(offset.parse().ok()?))
}

/// Goes through the shortest decimal, so that `1e23` is ten to the 23.
fn whole(value: f64) -> Option<i128> {
    let is_exact = value.abs() < 1e15;
    (value.fract() == 0.0).then(|| {
        if is_exact {
            value as i128
        } else {
            value.to_string().parse().unwrap_or(value as i128)
        }
    })
}

impl Node {
    pub fn parse(source: &str) -> Result<Self, InputError> {
        let table = DeTable::parse(source).map_err(|error| syntax_error(source, &error))?;
        Ok(Self::convert(
            "",
            &Spanned::new(0..0, DeValue::Table(table.into_inner())),
        ))
    }

    fn convert(key: &str, value: &Spanned<DeValue>) -> Self {
        let content = match value.get_ref() {
            DeValue::String(text) => Content::Text(text.to_string()),
            DeValue::Integer(digits) => i128::from_str_radix(digits.as_str(), digits.radix())
                .map_or_else(|_| Content::Text(digits.as_str().into()), Content::Integer),
            // `9007199254740993.0` is a whole number that a float would round.
            DeValue::Float(digits) => match digits
                .as_str()
                .strip_suffix(".0")
                .and_then(|whole| whole.parse().ok())
            {
                Some(whole) => Content::Integer(whole),
                None => Content::Float(digits.as_str().parse().unwrap_or(f64::NAN)),
            },
            DeValue::Boolean(flag) => Content::Flag(*flag),
            DeValue::Datetime(date) => Content::Text(date.to_string()),
            DeValue::Array(items) => {
                Content::List(items.iter().map(|item| Self::convert(key, item)).collect())
            }
            DeValue::Table(table) => Content::Table(
                table
                    .iter()
                    .map(|(key, value)| (key.span(), Self::convert(key.get_ref(), value)))
                    .collect(),
            ),
        };
        Self {
            span: value.span(),
            key: key.into(),
            content,
        }
    }

    /// A stored value, to be checked as if it had been typed.
    pub fn from_json(key: &str, value: &Value) -> Self {
        let content = match value {
            Value::Null => Content::List(Vec::new()),
            Value::Bool(flag) => Content::Flag(*flag),
            Value::Number(number) => Content::Float(number.as_f64().unwrap_or(f64::NAN)),
            Value::String(text) => Content::Text(text.clone()),
            Value::Array(items) => Content::List(
                items
                    .iter()
                    .map(|item| Self::from_json(key, item))
                    .collect(),
            ),
            Value::Object(map) => Content::Table(
                map.iter()
                    .map(|(key, item)| (0..0, Self::from_json(key, item)))
                    .collect(),
            ),
        };
        Self {
            span: 0..0,
            key: key.into(),
            content,
        }
    }

    pub fn with(&self, content: Content) -> Self {
        Self {
            span: self.span.clone(),
            key: self.key.clone(),
            content,
        }
    }

    /// An error that quotes this value: "`key` must be {wanted}, not {value}".
    pub fn must_be(&self, wanted: &str, help: impl Into<String>) -> InputError {
        let found = match &self.content {
            Content::Text(text) => format!("\"{}\"", excerpt(text, 60)),
            Content::Integer(value) => value.to_string(),
            Content::Float(value) => shortest(*value).to_lowercase(),
            Content::Flag(flag) => flag.to_string(),
            Content::List(items) => (if items.is_empty() {
                "the empty list []"
            } else {
                "a list"
            })
            .into(),
            Content::Table(_) => "a table".into(),
        };
        InputError::at(
            &self.span,
            format!("`{}` must be {wanted}, not {found}", self.key),
            help,
        )
    }

    pub fn text(&self) -> Result<String, InputError> {
        match &self.content {
            Content::Text(text) => Ok(text.clone()),
            Content::Integer(value) => Ok(value.to_string()),
            Content::Float(value) => Err(self.must_be(
                "text",
                format!("put it in quotes: \"{}\"", shortest(*value)),
            )),
            Content::Flag(flag) => {
                Err(self.must_be("text", format!("put it in quotes: \"{flag}\"")))
            }
            Content::List(_) | Content::Table(_) => Err(self.must_be(
                "text",
                "write one text in quotes in its place; it cannot be swept or nested",
            )),
        }
    }

    /// Text that something else will be found by.
    pub fn name(&self) -> Result<String, InputError> {
        let name = self.text()?;
        if name.trim().is_empty() {
            Err(self.must_be("a name", "write at least one character"))
        } else {
            Ok(name)
        }
    }

    pub fn flag(&self) -> Result<bool, InputError> {
        match self.content {
            Content::Flag(flag) => Ok(flag),
            _ => Err(self.must_be("true or false", "write true or false, without quotes")),
        }
    }

    pub fn is_word(&self, word: &str) -> bool {
        matches!(&self.content, Content::Text(text) if canonical_name(text) == canonical_name(word))
    }

    pub fn is_percentage(&self) -> bool {
        matches!(&self.content, Content::Text(text) if text.ends_with('%'))
    }

    /// What belongs to the name that this value spells.
    pub fn pick<T: Clone>(&self, choices: &[(&str, T)]) -> Result<T, InputError> {
        match choices.iter().find(|(name, _)| self.is_word(name)) {
            Some((_, choice)) => Ok(choice.clone()),
            None if matches!(self.content, Content::List(_)) => Err(self.must_be(
                "one name",
                "write one name in quotes in its place; it cannot be swept",
            )),
            None => {
                let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
                Err(self.must_be(
                    "a known name",
                    suggest(&self.text().unwrap_or_default(), &names),
                ))
            }
        }
    }

    pub fn choice<'a>(&self, names: &[&'a str]) -> Result<&'a str, InputError> {
        self.pick(&names.iter().map(|name| (*name, *name)).collect::<Vec<_>>())
    }

    pub fn as_whole(&self) -> Option<i128> {
        match &self.content {
            Content::Integer(value) => Some(*value),
            Content::Float(value) => whole(*value),
            Content::Text(text) => parse_count(text),
            _ => None,
        }
    }

    pub fn count(&self, allowed: RangeInclusive<u64>) -> Result<u64, InputError> {
        let (least, most) = (*allowed.start(), *allowed.end());
        let examples = if least <= 100 && most >= 1024 {
            ", such as 100 or \"2^10\""
        } else {
            ""
        };
        let help = || {
            format!(
                "write a whole number from {least} to {}{examples}",
                grouped(most)
            )
        };
        match self.as_whole() {
            None => Err(self.must_be("a whole number", help())),
            Some(value) if value < least.into() => {
                Err(self.must_be(&format!("at least {least}"), help()))
            }
            Some(value) if value > most.into() => {
                Err(self.must_be(&format!("within the limit of {}", grouped(most)), help()))
            }
            Some(value) => Ok(value as u64),
        }
    }

    /// A finite number, which text may give as `"2^10"`, `"2/3"` or `"5%"`.
    pub fn as_number(&self) -> Option<f64> {
        let plain = |text: &str| {
            parse_count(text)
                .map(|count| count as f64)
                .or_else(|| text.trim().parse().ok())
        };
        let value = match &self.content {
            Content::Integer(value) => *value as f64,
            Content::Float(value) => *value,
            Content::Text(text) => match (text.split_once('/'), text.strip_suffix('%')) {
                (Some((above, below)), _) => plain(above)? / plain(below)?,
                (_, Some(percent)) => plain(percent)? / 100.0,
                _ => text.trim().parse().ok().or_else(|| plain(text))?,
            },
            _ => return None,
        };
        value.is_finite().then_some(value)
    }

    pub fn number(&self, allowed: RangeInclusive<f64>) -> Result<f64, InputError> {
        let wanted = || match (allowed.start().is_finite(), allowed.end().is_finite()) {
            (true, true) => format!("a number from {} to {}", allowed.start(), allowed.end()),
            (true, false) => format!("a finite number of at least {}", allowed.start()),
            _ => "a finite number".into(),
        };
        let example = if allowed.contains(&0.5) {
            ", such as 0.5"
        } else {
            ""
        };
        let comma = matches!(&self.content, Content::Text(text) if text.contains(','));
        let help = || {
            if comma {
                DECIMAL_COMMA.into()
            } else {
                format!("write {}{example}", wanted())
            }
        };
        self.as_number()
            .filter(|value| allowed.contains(value))
            .ok_or_else(|| self.must_be(&wanted(), help()))
    }

    pub fn any_number(&self) -> Result<f64, InputError> {
        self.number(f64::NEG_INFINITY..=f64::INFINITY)
    }

    /// The items of a list, or the value itself.
    pub fn items(&self) -> &[Node] {
        match &self.content {
            Content::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn entries(&self) -> Result<&[(Range<usize>, Node)], InputError> {
        match &self.content {
            Content::Table(entries) => Ok(entries),
            _ => Err(self.must_be("a table", format!("write {} = {{ key = value }}", self.key))),
        }
    }

    /// The value under `key`, if this is a table that has one.
    pub fn peek(&self, key: &str) -> Option<&Node> {
        let Content::Table(entries) = &self.content else {
            return None;
        };
        let key = canonical_name(key);
        entries
            .iter()
            .map(|(_, node)| node)
            .find(|node| canonical_name(&node.key) == key)
    }

    /// A table that has only `known` keys, each once. `owner` names it in messages.
    pub fn fields(&self, owner: &str, known: &[&str]) -> Result<Fields<'_>, InputError> {
        let mut seen = Vec::new();
        for (span, node) in self.entries()? {
            let key = canonical_name(&node.key);
            if !known.iter().any(|name| canonical_name(name) == key) {
                return Err(InputError::at(
                    span,
                    format!("{owner} has no key `{}`", node.key),
                    suggest(&key, known),
                ));
            }
            if seen.contains(&key) {
                return Err(InputError::at(
                    span,
                    format!("`{key}` is set twice in {owner}"),
                    "remove one of them",
                ));
            }
            seen.push(key);
        }
        Ok(Fields {
            table: self,
            owner: owner.into(),
        })
    }
}

/// A table whose keys have been checked.
pub struct Fields<'a> {
    table: &'a Node,
    owner: String,
}

impl<'a> Fields<'a> {
    pub fn get(&self, key: &str) -> Option<&'a Node> {
        self.table.peek(key)
    }

    /// The value under `key` as `read` reads it, if there is one.
    pub fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(&'a Node) -> Result<T, InputError>,
    ) -> Result<Option<T>, InputError> {
        self.get(key).map(read).transpose()
    }

    pub fn require(&self, key: &str, example: &str) -> Result<&'a Node, InputError> {
        let missing = || {
            InputError::at(
                &self.table.span,
                format!("{} needs `{key}`", self.owner),
                format!("add {key} = {example}"),
            )
        };
        self.get(key).ok_or_else(missing)
    }

    /// Refuses any of `keys`, which have no meaning in `context`.
    pub fn forbid(&self, keys: &[&str], context: &str) -> Result<(), InputError> {
        let found = keys.iter().find_map(|key| self.get(key));
        found.map_or(Ok(()), |node| {
            Err(InputError::at(
                &node.span,
                format!("`{}` has no place in {context}", node.key),
                "remove it",
            ))
        })
    }

    /// Places a refusal at the key that it blames, or else at the table.
    pub fn locate(&self, refusal: InputError) -> InputError {
        let blamed = self.get(refusal.key()).unwrap_or(self.table);
        refusal.placed_at(&blamed.span)
    }

    /// The one of `keys` that is set; an error if several are.
    pub fn one_of(
        &self,
        keys: &[&'static str],
    ) -> Result<Option<(&'static str, &'a Node)>, InputError> {
        let mut set = keys.iter().filter_map(|&key| Some((key, self.get(key)?)));
        match (set.next(), set.next()) {
            (Some((first, _)), Some((second, node))) => Err(InputError::at(
                &node.span,
                format!("{} has both `{first}` and `{second}`", self.owner),
                "keep one of them",
            )),
            (only, _) => Ok(only),
        }
    }
}

const DECIMAL_COMMA: &str =
    "this looks like a decimal comma: write a point, as in 0.5 (or 1_000 for thousands)";

fn syntax_error(source: &str, error: &toml::de::Error) -> InputError {
    let span = error.span().unwrap_or(0..0);
    let line_start = source
        .get(..span.start)
        .and_then(|before| before.rfind('\n'))
        .map_or(0, |at| at + 1);
    let line = source[line_start..].lines().next().unwrap_or("");
    // Outside a list, a comma between digits can only be part of a number.
    let decimal_comma = line.split('=').skip(1).any(|value| {
        let after_digits = value
            .trim_start()
            .trim_start_matches('-')
            .strip_prefix(|c: char| c.is_ascii_digit());
        let rest = after_digits.and_then(|rest| {
            rest.trim_start_matches(|c: char| c.is_ascii_digit())
                .strip_prefix(',')
        });
        rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    });
    let has_thousands_comma = source
        .split_at_checked(span.start)
        .is_some_and(|(before, rest)| before.ends_with(',') && rest.starts_with('0'));
    let help = match () {
        () if decimal_comma || has_thousands_comma => DECIMAL_COMMA,
        () if line.contains(['“', '”', '„', '‘', '’', '‚', '«', '»']) => {
            "use straight quotes (\") in place of typographic ones"
        }
        () if line.contains("```") => {
            "remove the Markdown fence (```), or give it a line of its own"
        }
        () if line.contains(|c: char| c.is_control() && c != '\t') => {
            "this line holds an invisible control character: type it anew"
        }
        () if !line.contains(['=', '[', ']', '{', '}', '"', '\'']) && line.trim().contains(' ') => {
            "this line looks like prose: remove it, or make it a comment with #"
        }
        () if error.message().contains("duplicate") => {
            "remove one of the two; write [[study]] to begin another study"
        }
        () if line.contains('\\') => "put text with backslashes in 'single quotes'",
        () => {
            "text and formulas such as \"n/4\" or \"2^10\" need quotes, lists need commas, and brackets must close"
        }
    };
    InputError::at(
        &span,
        format!("this is not valid TOML: {}", error.message()),
        help,
    )
}
