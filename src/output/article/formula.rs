//! LaTeX as MathML. The renderer escapes only `\text`, so the rest is escaped here.

use std::convert::Infallible;
use std::error::Error;
use std::thread;

use pulldown_latex::config::DisplayMode;
use pulldown_latex::event::{Content, Dimension, DimensionUnit};
use pulldown_latex::{Event, Parser, ParserError, RenderConfig, Storage};

use super::latex::{self, commands};
use crate::support::text::{grouped, xml};

/// The parser's time grows with the square of the length.
const LONGEST: usize = 5000;
/// The parser recurses for each `\hat` of `\hat\hat\hat…`. This is enough for the longest formula.
const STACK_BYTES: usize = 128 << 20;
/// These fit on any stack, and most formulas have no more.
const FEW_COMMANDS: usize = 3;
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
    if commands(tex).count() <= FEW_COMMANDS {
        return converted(tex, is_display);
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

fn converted(tex: &str, is_display: bool) -> Result<String, String> {
    let tex = latex::for_the_parser(tex);
    let storage = Storage::new();
    let events: Result<Vec<Event>, _> = Parser::new(&tex, &storage).collect();
    let events = events.map_err(|error| explain(&error, &tex))?;

    let words: Vec<String> = events.iter().map(mended_words).collect();
    let mended = events.into_iter().zip(&words).map(mended);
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

/// Of a text, or of a function, whose name `\operatorname` lets an author choose.
fn mended_words(event: &Event) -> String {
    match event {
        Event::Content(Content::Function(name)) => xml(name),
        Event::Content(Content::Text(text)) => latex::plain_text(text),
        _ => String::new(),
    }
}

fn mended<'a>((event, words): (Event<'a>, &'a String)) -> Event<'a> {
    match event {
        Event::Content(Content::Function(_)) => Event::Content(Content::Function(words)),
        Event::Content(Content::Text(_)) => Event::Content(Content::Text(words)),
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
        // The renderer gives the sign for "micro", which is not set in italics.
        .replace("\u{b5}</mi>", "\u{3bc}</mi>")
        .replace("<mo>/</mo>", "<mo lspace=\"0\" rspace=\"0\">/</mo>")
}

fn reason(error: &ParserError) -> String {
    error.source().map(ToString::to_string).unwrap_or_default()
}

fn explain(error: &ParserError, tex: &str) -> String {
    let reason = reason(error);
    match unknown_command(tex) {
        Some(command) if reason.starts_with(UNKNOWN_COMMAND) => {
            format!("this formula has `{command}`, which guesslab does not know")
        }
        _ if reason.ends_with("not allowed in current environment") => {
            "this formula has `&` or `\\\\` outside `\\begin{aligned} … \\end{aligned}` and the like".into()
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
        assert_eq!(leaves(r"95% \mu"), ["95", "%", "μ"]);
        assert_eq!(
            leaves(r"\mbox{für $n$ groß,~5\,\%}"),
            ["für\u{a0}", "n", "\u{a0}groß,\u{a0}5\u{a0}%"]
        );
        assert_eq!(
            leaves("\\begin{array}{c|c} a & b \\\\\n\\hline c & d \\end{array}"),
            ["a", "b", "c", "d"]
        );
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
            tex in r"(\{|\}|\{<b>\}|[_^&<>x1äπ ']|\\(frac|text|operatorname|not|big|strut|log|&|left|right|mbox|,)|\$|%|\{,\}|\\|\(){1,7}",
        ) {
            if let Ok(markup) = mathml(&tex, true) {
                let document = roxmltree::Document::parse(&markup).unwrap();
                let mut elements = document.descendants().filter(|node| node.is_element());
                prop_assert!(elements.all(|node| node.tag_name().name().starts_with('m')), "{}", markup);
            }
        }
    }
}
