//! Single signs: symbols, delimiters and accents.

use katex::build_html::DomType as Class;
use katex::parser::parse_node::{AnyParseNode as Node, ParseNodeAccent};
use katex::stretchy::STRETCHY_CODE_POINT;
use katex::symbols::{Atom as Family, Mode};

use super::alphabets::Alphabet;
use super::atoms::{Atom, Token, element};
use super::look::Look;
use super::{KATEX, Refusal};
use crate::support::text::xml;

const UNSPACED: &str = r#"lspace="0" rspace="0""#;

pub fn character(name: &str, mode: Mode) -> String {
    let symbol = KATEX.symbols.get(mode, name);
    let known = symbol.and_then(|symbol| symbol.replace);
    known.map_or_else(|| name.into(), String::from)
}

pub fn symbol(node: &Node, look: Look) -> Atom {
    let name = node.text().unwrap_or_default();
    let text = character(name, node.mode());
    if let Node::Spacing(_) = node {
        return match name {
            r"\nobreak" | r"\allowbreak" => Atom::space(0.0),
            _ if node.mode() == Mode::Math => Atom::space(0.25),
            _ => Atom::token(Class::Mord, look.text_token(), "\u{a0}"),
        };
    }
    if node.mode() == Mode::Text {
        return Atom::token(Class::Mord, look.text_token(), text);
    }
    if let Node::Atom(atom) = node {
        let class = match atom.family {
            Family::Bin => Class::Mbin,
            Family::Close => Class::Mclose,
            Family::Inner => Class::Minner,
            Family::Open => Class::Mopen,
            Family::Punct => Class::Mpunct,
            Family::Rel => Class::Mrel,
        };
        return Atom::token(class, Token::Operator, text);
    }
    let is_variable = matches!(node, Node::MathOrd(_));
    let is_number = text.chars().all(|c| c.is_ascii_digit() || c == '.');
    let lettered =
        |alphabet: &Alphabet| String::from_iter(text.chars().map(|sign| alphabet.letter(sign)));
    let (token, text) = match look.alphabet.map(lettered) {
        other if is_number => (Token::Number, other.unwrap_or(text)),
        Some(other) if other != text => (Token::Variable, other),
        None if is_variable => (Token::Variable, text),
        _ => (Token::Upright, upright_bars(&text).into()),
    };
    Atom::token(Class::Mord, token, text)
}

/// The parser gives the signs for "divides" and "parallel", which are relations and do not grow.
fn upright_bars(sign: &str) -> &str {
    match sign {
        "∣" => "|",
        "∥" => "‖",
        _ => sign,
    }
}

/// `sizes` are further attributes.
pub fn delimiter(name: &str, sizes: &str) -> String {
    let sign = match name {
        "." => return element("mrow", ""),
        "<" | r"\lt" => "⟨".into(),
        ">" | r"\gt" => "⟩".into(),
        _ => xml(upright_bars(&character(name, Mode::Math))),
    };
    format!(r#"<mo {UNSPACED} stretchy="true" symmetric="true"{sizes}>{sign}</mo>"#)
}

pub fn between(left: &str, inside: &str, right: &str) -> String {
    let [left, right] = [left, right].map(|name| delimiter(name, ""));
    format!("<mrow>{left}{inside}{right}</mrow>")
}

pub fn stretchy(command: &str) -> Result<String, Refusal> {
    // Signs that both browsers widen, and of which our font has wide forms.
    let sign = match command.trim_start_matches('\\') {
        "widehat" => "\u{302}",
        "widetilde" => "~",
        "widecheck" => "ˇ",
        "overleftarrow" => "\u{20d6}",
        "overrightarrow" => "\u{20d7}",
        "overleftrightarrow" => "\u{20e1}",
        other => STRETCHY_CODE_POINT
            .get(other)
            // Chromium would leave it out.
            .filter(|_| other != "utilde")
            .ok_or_else(|| Refusal::cannot_set(command))?,
    };
    Ok(format!(r#"<mo {UNSPACED} stretchy="true">{sign}</mo>"#))
}

pub fn accent(accent: &ParseNodeAccent) -> Result<String, Refusal> {
    let command = accent.label.as_str();
    let sign = match command {
        _ if accent.is_stretchy == Some(true) => return stretchy(command),
        // Chromium sets the combining arrow beside its letter.
        r"\vec" => "→".into(),
        r"\hat" | r"\^" => "ˆ".into(),
        r"\tilde" | r"\~" => "˜".into(),
        r"\bar" | r"\=" => "¯".into(),
        r"\acute" | r"\'" => "´".into(),
        r"\grave" | r"\`" => "`".into(),
        _ if KATEX.symbols.contains(Mode::Math, command) => character(command, Mode::Math),
        _ => character(command, Mode::Text),
    };
    let class = (command == r"\vec").then_some(r#" class="vector""#);
    let tag = format!(r#"mo{} {UNSPACED} stretchy="false""#, class.unwrap_or(""));
    Ok(element(&tag, &xml(&sign)))
}
