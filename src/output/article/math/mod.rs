//! LaTeX as MathML Core, which every current browser sets.
//!
//! `katex-rs` parses, so the language is KaTeX's. Its own MathML is not used: it drops alphabets and
//! tags, and relies on attributes that Chromium ignores. What `layout` cannot set is refused.

mod alphabets;
mod atoms;
mod boxes;
mod layout;
mod look;
mod macros;
mod numbering;
mod signs;
mod tables;
#[cfg(test)]
mod tests;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;
use std::thread;

use katex::types::{ParseErrorKind, StrictMode, StrictSetting};
use katex::{KatexContext, Settings};

use self::layout::Layout;
use self::macros::Macros;
use self::numbering::Numbering;
use crate::support::text::{excerpt, grouped};

/// In bytes.
const LONGEST: usize = 5000;
/// The parser recurses for each `\rm` of `\rm\rm\rm…`. This is enough for the longest formula.
const STACK_BYTES: usize = 512 << 20;
const WHAT_WORKS: &str =
    "docs/reference/articles.md says which part of LaTeX works; for a dollar sign, write \\$";

static KATEX: LazyLock<KatexContext> = LazyLock::new(KatexContext::default);

pub struct Source {
    pub tex: String,
    pub is_display: bool,
}

/// Why a formula cannot be set.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub problem: String,
    pub help: &'static str,
}

impl Refusal {
    /// `fault` completes "this formula …".
    fn new(fault: impl AsRef<str>) -> Self {
        Self::with_help(fault, WHAT_WORKS)
    }

    fn cannot_set(command: &str) -> Self {
        Self::new(format!("has `{command}`, which guesslab cannot set"))
    }

    fn with_help(fault: impl AsRef<str>, help: &'static str) -> Self {
        let problem = format!("this formula {}", fault.as_ref());
        Self { problem, help }
    }
}

/// The formulas of one text, in its order, since macros and equation numbers carry over. A formula
/// that only defines macros gives an empty string.
pub fn typeset(formulas: &[Source]) -> Vec<Result<String, Refusal>> {
    if formulas.is_empty() {
        return Vec::new();
    }
    let with_room = thread::Builder::new().stack_size(STACK_BYTES);
    let set = thread::scope(|scope| {
        let setter = with_room.spawn_scoped(scope, || set_all(formulas)).ok()?;
        setter.join().ok()
    });
    set.unwrap_or_else(|| vec![Err(Refusal::new("cannot be set")); formulas.len()])
}

fn set_all(formulas: &[Source]) -> Vec<Result<String, Refusal>> {
    let mut macros = Macros::default();
    let mut numbering = Numbering::default();
    let set = Vec::from_iter(formulas.iter().map(|each| {
        let set = AssertUnwindSafe(|| set_one(each, &mut macros, &mut numbering));
        catch_unwind(set).unwrap_or_else(|_| Err(Refusal::new("cannot be set")))
    }));
    // A reference may come before its equation.
    let with_references = |markup: Result<String, _>| numbering.with_references(&markup?);
    set.into_iter().map(with_references).collect()
}

fn set_one(
    source: &Source,
    macros: &mut Macros,
    numbering: &mut Numbering,
) -> Result<String, Refusal> {
    if source.tex.len() > LONGEST {
        let fault = format!("is longer than the limit of {} bytes", grouped(LONGEST));
        return Err(Refusal::with_help(fault, "split it"));
    }
    let tex = macros.expand(&source.tex, numbering)?;
    if tex.trim().is_empty() {
        return Ok(String::new());
    }
    refuse_what_the_parser_cannot_take(&tex)?;
    let settings = Settings {
        display_mode: source.is_display,
        strict: StrictSetting::Mode(StrictMode::Ignore),
        error_color: layout::COLOUR_OF_THE_UNTRUSTED.into(),
        max_expand: 3000,
        ..Settings::default()
    };
    let tree = katex::parse(&KATEX, &tex, &settings).map_err(|error| explain(&error.kind))?;
    Layout { numbering }.formula(&tree, source.is_display)
}

/// It would make as many columns as `alignat` asks for, and cut a `\verb` within a character.
fn refuse_what_the_parser_cannot_take(tex: &str) -> Result<(), Refusal> {
    let dense = String::from_iter(tex.split_whitespace()).replace(['*', '{'], "");
    let after = |start| dense.split(start).skip(1);
    let mut counts = after("alignat}")
        .chain(after("alignedat}"))
        .map(|rest| rest.bytes().take_while(u8::is_ascii_digit).count());
    if counts.any(|digits| digits > 2) {
        return Err(Refusal::new("has more than 99 pairs of columns"));
    }
    if after(r"\verb").any(|rest| !rest.starts_with(|sign: char| sign.is_ascii())) {
        return Err(Refusal::new("needs a plain sign such as | after `\\verb`"));
    }
    Ok(())
}

fn explain(error: &ParseErrorKind) -> Refusal {
    let reason = error.to_string();
    let unknown = |name: &str| format!("`{}`, which guesslab does not know", excerpt(name, 40));
    match error {
        ParseErrorKind::UndefinedControlSequence { name } => Refusal::with_help(
            format!("has {}", unknown(name)),
            "check its spelling, or define it in an earlier formula, as in $\\newcommand{\\E}{\\mathbb{E}}$",
        ),
        ParseErrorKind::NoSuchEnvironment { name } => Refusal::with_help(
            format!("has the environment {}", unknown(name)),
            "use align, gather, equation, aligned, cases, array or a matrix",
        ),
        ParseErrorKind::DisplayModeOnly { env } => Refusal::with_help(
            format!("has the environment `{env}` within a sentence"),
            "put it between $$ and $$",
        ),
        _ if reason.contains("'&'") => Refusal::with_help(
            "has `&` outside an environment",
            "put its lines between \\begin{aligned} and \\end{aligned}; for the sign itself, write \\&",
        ),
        _ => Refusal::new(format!("cannot be read: {reason}")),
    }
}
