//! What each call asks for.

use std::collections::HashSet;
use std::ops::Range;

use super::scan::{Found, NAMES};
use super::tuned::{self, Tuned};
use crate::experiment::{Lookup, query};
use crate::game::Registry;
use crate::results::{Claim, Query, Search};
use crate::support::input::{Fields, InputError, Node};
use crate::support::text::suggest;
use crate::support::words::words;

/// A float has no more.
const MOST_DECIMALS: u64 = 15;

/// What a call can name.
pub struct Names<'a> {
    pub cells: Lookup<'a>,
    pub claims: &'a [Claim],
    pub searches: &'a [Search],
    /// Those that have a playable part.
    pub games: Vec<&'static str>,
    pub registry: &'a Registry,
}

pub enum Call {
    Value {
        query: Query,
        format: Format,
    },
    Tuned {
        tuned: Tuned,
        format: Format,
    },
    Exhibit(ExhibitCall),
    Ref {
        id: String,
    },
    /// By its place among the claims.
    Claim(usize),
    Findings,
    Play(&'static str),
    Live(LiveCall),
}

/// The cell that a live panel starts from.
pub struct LiveCall {
    pub study: String,
    pub label: Option<String>,
    pub n: Option<u64>,
}

/// How a number is written.
#[derive(Clone, Copy)]
pub struct Format {
    pub decimals: Option<usize>,
    pub is_percent: bool,
}

pub struct ExhibitCall {
    pub kind: ExhibitKind,
    pub id: String,
    pub title: Option<String>,
    pub caption: Option<String>,
}

words! {
    pub enum ExhibitKind {
        Figure = "figure",
        Table = "table",
    }
}

pub struct WrittenCall {
    pub call: Call,
    pub span: Range<usize>,
    /// Whether it stands between paragraphs, and not in a sentence.
    pub is_block: bool,
}

impl WrittenCall {
    pub(super) fn read(
        found: &Found,
        previous: Option<&Self>,
        text: &str,
        names: &Names,
    ) -> Result<Self, InputError> {
        let call = read(found, names)?;
        let is_block = match call {
            Call::Value { .. } | Call::Tuned { .. } | Call::Ref { .. } => false,
            Call::Claim(_) => stands_apart(&found.span, previous, text),
            Call::Exhibit(_) | Call::Findings | Call::Play(_) | Call::Live(_) => true,
        };
        Ok(Self {
            call,
            span: found.span.clone(),
            is_block,
        })
    }

    pub(super) fn is_value(&self) -> bool {
        matches!(self.call, Call::Value { .. } | Call::Tuned { .. })
    }

    pub(super) fn misplaced(&self) -> InputError {
        let help = if self.is_block {
            "give it a line of its own, outside lists, quotes and tables; \
             in a sentence, `ref` names a figure or a table"
        } else {
            "move it into a sentence: a formula takes only `value`, and an address no call"
        };
        InputError::at(&self.span, "this call cannot stand here", help)
    }
}

/// Whether it has a line to itself that does not continue a sentence.
fn stands_apart(span: &Range<usize>, previous: Option<&WrittenCall>, text: &str) -> bool {
    let after = text[span.end..].trim_start_matches([' ', '\t']);
    if !after.is_empty() && !after.starts_with('\n') {
        return false;
    }
    let unindented = text[..span.start].trim_end_matches(' ');
    let Some(before) = unindented.strip_suffix('\n') else {
        return unindented.is_empty();
    };
    let line_before = before.rsplit('\n').next().unwrap_or_default().trim();
    let follows_a_block =
        previous.is_some_and(|call| call.is_block && call.span.end == before.trim_end().len());
    follows_a_block || line_before.is_empty() || line_before.starts_with('#')
}

fn read(found: &Found, names: &Names) -> Result<Call, InputError> {
    let Ok(name) = found.name.choice(&NAMES) else {
        let written = found.name.text()?;
        let problem = format!("there is no call `{written}`");
        let help = suggest(&written, &NAMES);
        return Err(InputError::at(&found.name.span, problem, help));
    };
    let with_keys = |keys: &[&str]| found.arguments.fields(&format!("a call of `{name}`"), keys);
    let id = || id_of(&with_keys(&["id"])?);
    let exhibit_keys = ["id", "title", "caption"];
    match name {
        "value" if found.arguments.peek("tune").is_some() => {
            let fields = with_keys(&["tune", "n", "param", "measure", "digits", "percent"])?;
            let (tuned, format) = (tuned::read(&fields, names.searches)?, format(&fields)?);
            Ok(Call::Tuned { tuned, format })
        }
        "value" => {
            let mut keys = query::all_keys(names.registry);
            keys.extend(["claim", "tune", "digits", "percent"]);
            value(&with_keys(&keys)?, names)
        }
        "figure" => exhibit(ExhibitKind::Figure, &with_keys(&exhibit_keys)?),
        "table" => exhibit(ExhibitKind::Table, &with_keys(&exhibit_keys)?),
        "ref" => id()?.name().map(|id| Call::Ref { id }),
        "claim" => claim(id()?, names).map(Call::Claim),
        "play" => {
            let game = with_keys(&["game"])?.require("game", "\"memory\"")?;
            game.choice(&names.games).map(Call::Play)
        }
        "live" => live(&with_keys(&["study", "strategy", "n"])?, &names.cells)
            .map_err(|error| error.placed_at(&found.span)),
        _ => with_keys(&[]).map(|_| Call::Findings),
    }
}

fn id_of<'a>(fields: &Fields<'a>) -> Result<&'a Node, InputError> {
    fields.require("id", "\"…\"")
}

fn value(fields: &Fields, names: &Names) -> Result<Call, InputError> {
    let query = match fields.get("claim") {
        Some(id) => {
            let context = fields.about("a claim");
            fields.forbid(&query::all_keys(names.registry), &context)?;
            names.claims[claim(id, names)?].query.clone()
        }
        None => query::read(fields, &names.cells, names.registry)?,
    };
    format(fields).map(|format| Call::Value { query, format })
}

fn live(fields: &Fields, cells: &Lookup) -> Result<Call, InputError> {
    let mut cells = cells.clone();
    if let Some(id) = fields.read("study", Node::name)? {
        cells = cells.study(&id)?;
    }
    let label = fields.read("strategy", Node::name)?;
    if let Some(label) = &label {
        cells = cells.label(label)?;
    }
    cells.require_one_study("study")?;
    let n = fields.read("n", |node| node.count(1..=u64::MAX))?;
    if let Some(n) = n {
        cells = cells.size(n)?;
    }
    let first = cells.first();
    Ok(Call::Live(LiveCall {
        study: first.study.id.clone(),
        label: label.map(|_| first.label.into()),
        n,
    }))
}

fn format(fields: &Fields) -> Result<Format, InputError> {
    Ok(Format {
        decimals: fields.read("digits", |node| Ok(node.count(0..=MOST_DECIMALS)? as usize))?,
        is_percent: fields.read("percent", Node::flag)?.unwrap_or(false),
    })
}

fn exhibit(kind: ExhibitKind, fields: &Fields) -> Result<Call, InputError> {
    Ok(Call::Exhibit(ExhibitCall {
        kind,
        id: id_of(fields)?.name()?,
        title: fields.read("title", |node| node.name().and(plain_text(node)))?,
        caption: fields.read("caption", plain_text)?,
    }))
}

/// In double quotes, `\beta` is a backspace and "eta".
fn plain_text(node: &Node) -> Result<String, InputError> {
    let text = node.text()?;
    if text.contains(|c: char| c.is_control() && c != '\n') {
        let key = &node.key;
        let problem = format!("a backslash in this {key} is read as a control character");
        let help = "it is plain text, without formulas; for a backslash, use 'single quotes'";
        return Err(InputError::at(&node.span, problem, help));
    }
    Ok(text)
}

fn claim(id: &Node, names: &Names) -> Result<usize, InputError> {
    let written = id.name()?;
    let ids: Vec<&str> = names.claims.iter().map(|claim| claim.id.as_str()).collect();
    let exact = ids.iter().position(|known| *known == written);
    let found = exact.or_else(|| ids.iter().position(|known| id.is_word(known)));
    let problem = format!("there is no claim `{written}`");
    found.ok_or_else(|| InputError::at(&id.span, problem, suggest(&written, &ids)))
}

/// Their elements have ids, so a page can have each only once.
pub fn refuse_repeats(calls: &[WrittenCall]) -> Result<(), InputError> {
    let mut seen = HashSet::new();
    for WrittenCall { call, span, .. } in calls {
        let name = match *call {
            Call::Play(game) => game,
            Call::Findings => "findings",
            _ => continue,
        };
        if !seen.insert(name) {
            let problem = format!("`{name}` is in the article already");
            return Err(InputError::at(span, problem, "remove one of the two"));
        }
    }
    Ok(())
}
