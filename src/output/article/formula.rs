//! LaTeX as MathML. The renderer escapes only `\text`, so the rest is escaped here.

use std::convert::Infallible;
use std::error::Error;
use std::thread;

use pulldown_latex::config::DisplayMode;
use pulldown_latex::event::{Content, Dimension, DimensionUnit};
use pulldown_latex::{Event, Parser, ParserError, RenderConfig, Storage};

use crate::support::text::{grouped, xml};

/// The parser's time grows with the square of the length.
const LONGEST: usize = 5000;
/// The parser recurses for each `\hat` of `\hat\hat\hat…`. This is enough for the longest formula.
const STACK_BYTES: usize = 128 << 20;
/// The parser mishandles these, and a macro would end with its formula anyway.
const REFUSED: [&str; 9] = [
    "char",
    "let",
    "futurelet",
    "def",
    "gdef",
    "edef",
    "newcommand",
    "renewcommand",
    "providecommand",
];
const UNKNOWN_COMMAND: &str = "unknown primitive";

/// A number, with any ± or interval, as a part of a formula.
pub fn number(spelled: &str) -> String {
    if spelled.contains(|c: char| c.is_alphabetic() || c == '(') {
        format!("\\text{{{spelled}}}")
    } else {
        format!("{{{}}}", spelled.replace(',', "{,}"))
    }
}

/// The error says what is wrong.
pub fn mathml(tex: &str, is_display: bool) -> Result<String, String> {
    if tex.len() > LONGEST {
        return Err(format!(
            "this formula is longer than the limit of {} bytes",
            grouped(LONGEST)
        ));
    }
    if let Some(command) = commands(tex).find(|command| REFUSED.contains(command)) {
        return Err(format!("a formula cannot use `\\{command}`"));
    }
    thread::scope(|scope| {
        let with_room = thread::Builder::new().stack_size(STACK_BYTES);
        match with_room.spawn_scoped(scope, || converted(tex, is_display)) {
            Ok(work) => work
                .join()
                .unwrap_or(Err("this formula cannot be set".into())),
            Err(error) => Err(format!("this formula cannot be set: {error}")),
        }
    })
}

/// Without their backslashes.
fn commands(tex: &str) -> impl Iterator<Item = &str> {
    let after_backslashes = tex.split("\\\\").flat_map(|line| line.split('\\').skip(1));
    after_backslashes.filter_map(|rest| rest.split(|c: char| !c.is_ascii_alphabetic()).next())
}

fn converted(tex: &str, is_display: bool) -> Result<String, String> {
    let tex = with_plain_commas(tex);
    let storage = Storage::new();
    let events: Result<Vec<Event>, _> = Parser::new(&tex, &storage).collect();
    let events = events.map_err(|error| explain(&error, &tex))?;

    let names: Vec<String> = events.iter().map(escaped_name).collect();
    let mended = events.into_iter().zip(&names).map(mended);
    let config = RenderConfig {
        display_mode: if is_display {
            DisplayMode::Block
        } else {
            DisplayMode::Inline
        },
        ..RenderConfig::default()
    };
    let mut markup = String::new();
    pulldown_latex::push_mathml(&mut markup, mended.map(Ok::<_, Infallible>), config)
        .map_err(|error| format!("this formula cannot be set: {error}"))?;
    Ok(well_spaced(&well_formed(&markup)))
}

/// `1{,}5` is how LaTeX is told of a decimal comma. This parser takes `1,5` for one number anyway.
fn with_plain_commas(tex: &str) -> String {
    let mut parts = tex.split("{,}");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_digit = |c: char| c.is_ascii_digit();
        let is_decimal = plain.ends_with(is_digit) && part.starts_with(is_digit);
        plain += if is_decimal { "," } else { "{,}" };
        plain += part;
    }
    plain
}

/// Of a function, which `\operatorname` lets an author choose.
fn escaped_name(event: &Event) -> String {
    match event {
        Event::Content(Content::Function(name)) => xml(name),
        _ => String::new(),
    }
}

fn mended<'a>((event, name): (Event<'a>, &'a String)) -> Event<'a> {
    match event {
        Event::Content(Content::Function(_)) => Event::Content(Content::Function(name)),
        // Without a width, the renderer would leave out the start of the tag.
        Event::Space {
            width: None,
            height,
            depth,
        } => Event::Space {
            width: Some(Dimension::new(0.0, DimensionUnit::Em)),
            height,
            depth,
        },
        other => other,
    }
}

/// A lone `<` or `&` is all that its element holds, but for a stroke through it.
fn well_formed(markup: &str) -> String {
    markup
        .replace("<</", "&lt;</")
        .replace("<\u{338}", "&lt;\u{338}")
        .replace("&</", "&amp;</")
        .replace("&\u{338}", "&amp;\u{338}")
        .replace("&nbsp;", "\u{a0}")
        .replace("\"minsize", "\" minsize")
}

/// The renderer puts the space before `\log_2` inside the element that takes `log` and `2` alone, so
/// it becomes a margin. And browsers would space `1/2` like a sum.
fn well_spaced(markup: &str) -> String {
    markup
        .replace("<mspace width=\"0.1667em\" /><mi", "<mi data-spaced=\"\"")
        .replace("<mo>/</mo>", "<mo lspace=\"0\" rspace=\"0\">/</mo>")
}

fn reason(error: &ParserError) -> String {
    error.source().map(ToString::to_string).unwrap_or_default()
}

fn explain(error: &ParserError, tex: &str) -> String {
    let reason = reason(error);
    match unknown_command(tex) {
        Some(command) if reason.starts_with(UNKNOWN_COMMAND) => {
            format!("this formula has the unknown command `{command}`")
        }
        _ => format!("this formula cannot be read: {reason}"),
    }
}

/// The parser does not name it.
fn unknown_command(tex: &str) -> Option<String> {
    for letters in commands(tex) {
        let command = format!("\\{letters}");
        let storage = Storage::new();
        if let Some(Err(error)) = Parser::new(&command, &storage).next()
            && reason(&error).starts_with(UNKNOWN_COMMAND)
        {
            return Some(command);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// The text of each element without others in it.
    fn leaves(tex: &str) -> Vec<String> {
        let markup = mathml(tex, false).unwrap();
        let document = roxmltree::Document::parse(&markup).unwrap();
        for node in document.descendants() {
            if ["msub", "msup", "mfrac"].contains(&node.tag_name().name()) {
                assert_eq!(node.children().count(), 2, "{markup}");
            }
        }
        let texts = document.descendants().filter(|node| node.is_text());
        let texts = texts.filter_map(|node| node.text().map(String::from));
        texts.filter(|text| text != "\u{2061}").collect()
    }

    #[test]
    fn ordinary_formulas_keep_their_parts() {
        assert_eq!(
            leaves(r"1{,}71 \log_2 n < 3"),
            ["1,71", "log", "2", "n", "<", "3"]
        );
        assert_eq!(leaves(r"a \sin^2 x_\max"), ["a", "sin", "2", "x", "max"]);
        assert_eq!(leaves(r"\operatorname{<b>&}"), ["<b>&"]);
        assert_eq!(leaves(&number("8,02 ± 0,05")), ["8,02", "±", "0,05"]);
        assert_eq!(leaves(&number("8 (7 to 9)")), ["8 (7 to 9)"]);
    }

    #[test]
    fn what_the_parser_cannot_take_is_named() {
        let problem = |tex: &str| mathml(tex, false).unwrap_err();
        assert!(problem(r"\frac{a}{b} \lcail x").contains(r"`\lcail`"));
        assert!(problem(r"\char 猫").contains(r"`\char`"));
        assert!(problem(&"x".repeat(LONGEST + 1)).contains("limit"));
        assert!(problem(&r"\frac".repeat(LONGEST / 5)).contains("cannot be read"));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(3000))]
        #[test]
        fn any_formula_gives_only_mathml(
            tex in r"(\{|\}|\{<b>\}|[_^&<>x1äπ ']|\\(frac|text|operatorname|not|big|strut|log|&|left|right)|\(){1,7}",
        ) {
            if let Ok(markup) = mathml(&tex, true) {
                let document = roxmltree::Document::parse(&markup).unwrap();
                let mut elements = document.descendants().filter(|node| node.is_element());
                prop_assert!(elements.all(|node| node.tag_name().name().starts_with('m')), "{}", markup);
            }
        }
    }
}
