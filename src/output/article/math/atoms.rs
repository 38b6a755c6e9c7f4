//! The pieces of a row, and the space between them, by the rules of The TeXbook, chapter 18.
//! Browsers would space operators by a dictionary of their own, which knows nothing of `\mathrel`.

use katex::build_html::DomType as Class;
use katex::spacing_data::MeasurementOwned;
use katex::unicode::unicode_symbols::UNICODE_SYMBOLS;

use crate::support::text::{rounded, xml};

const OPERATOR: &str = r#"mo lspace="0" rspace="0" stretchy="false" movablelimits="false""#;
/// What `\not` gives.
const STROKE: &str = "\u{338}";
/// In em.
const LONGEST_LENGTH: f64 = 100.0;

#[derive(Clone, PartialEq)]
pub enum Token {
    /// In italics, unless it is in an alphabet of its own.
    Variable,
    Upright,
    Number,
    Operator,
    /// With its CSS classes.
    Text(String),
}

pub enum Body {
    Token(Token, String),
    /// One element.
    Markup(String),
    LineBreak,
}

pub struct Atom {
    /// `None` for a space.
    pub class: Option<Class>,
    pub body: Body,
}

impl Atom {
    pub fn new(class: Option<Class>, body: Body) -> Self {
        Self { class, body }
    }

    pub fn token(class: Class, token: Token, text: impl Into<String>) -> Self {
        Self::new(Some(class), Body::Token(token, text.into()))
    }

    pub fn of(class: Class, markup: String) -> Self {
        Self::new(Some(class), Body::Markup(markup))
    }

    pub fn space(em: f64) -> Self {
        Self::new(None, Body::Markup(space(em)))
    }

    pub fn markup(&self) -> String {
        let (token, text) = match &self.body {
            Body::Token(token, text) => (token, xml(text)),
            Body::Markup(markup) => return markup.clone(),
            Body::LineBreak => return String::new(),
        };
        match token {
            Token::Variable => format!("<mi>{text}</mi>"),
            // Firefox puts a space around an upright name, unless it is alone in its row.
            Token::Upright => format!("<mpadded><mi mathvariant=\"normal\">{text}</mi></mpadded>"),
            Token::Number => format!("<mn>{text}</mn>"),
            Token::Operator => format!("<{OPERATOR}>{text}</mo>"),
            Token::Text(classes) if classes.is_empty() => format!("<mtext>{text}</mtext>"),
            Token::Text(classes) => format!("<mtext class=\"{classes}\">{text}</mtext>"),
        }
    }

    /// The same within an element, whose start tag `tag` is without its brackets.
    pub fn within(self, tag: &str) -> Self {
        match self.body {
            Body::LineBreak => self,
            _ => Self::new(self.class, Body::Markup(element(tag, &self.markup()))),
        }
    }
}

/// `tag` may have attributes.
pub fn element(tag: &str, content: &str) -> String {
    let name = tag.split(' ').next().unwrap_or(tag);
    format!("<{tag}>{content}</{name}>")
}

/// In em, at a font size of 10 points.
pub fn length(measurement: &MeasurementOwned) -> f64 {
    let unit = match measurement.unit.as_str() {
        "em" => 1.0,
        "mu" => 1.0 / 18.0,
        "ex" => 0.431,
        "mm" => 0.2845,
        "cm" => 2.845,
        "in" => 7.227,
        "pc" | "cc" | "nc" => 1.2,
        "sp" => 0.0,
        _ => 0.1,
    };
    (measurement.number * unit).clamp(-LONGEST_LENGTH, LONGEST_LENGTH)
}

pub fn em(length: f64) -> String {
    format!("{}em", rounded(length, 4))
}

fn space(length: f64) -> String {
    if length < 0.0 {
        return format!("<mspace style=\"margin-left:{}\"></mspace>", em(length));
    }
    format!("<mspace width=\"{}\"></mspace>", em(length))
}

/// `letter` and its combining `accent` as one character, where Unicode has that.
pub fn composed(letter: &str, accent: char) -> String {
    let parts = format!("{letter}{accent}");
    let whole = UNICODE_SYMBOLS
        .entries()
        .filter(|(_, known)| **known == parts)
        .map(|(&whole, _)| whole);
    whole.min().map_or(parts, String::from)
}

/// Digits become a number, and letters a name or a text.
pub fn push(atoms: &mut Vec<Atom>, new: Atom) {
    if let (Some(last), Body::Token(token, more)) = (atoms.last_mut(), &new.body)
        && let Body::Token(last_token, text) = &mut last.body
    {
        // `\not` stands before what it strikes out.
        if text == STROKE {
            let struck = Body::Token(token.clone(), format!("{more}{STROKE}"));
            *last = Atom::new(new.class, struck);
            return;
        }
        let are_ordinary = last.class == Some(Class::Mord) && new.class == last.class;
        if are_ordinary
            && last_token == token
            && !matches!(token, Token::Variable | Token::Operator)
            && more != STROKE
        {
            return text.push_str(more);
        }
    }
    atoms.push(new);
}

/// As one element. In a script, only operators such as `\log` keep their space.
pub fn row(atoms: Vec<Atom>, is_script: bool) -> String {
    let lines = atoms.split(|atom| matches!(atom.body, Body::LineBreak));
    let mut lines = Vec::from_iter(lines.filter(|line| !line.is_empty()));
    if lines.len() > 1 {
        let in_a_row = |line| format!("<mtr><mtd>{}</mtd></mtr>", spaced(line, is_script));
        let rows = String::from_iter(lines.into_iter().map(in_a_row));
        return element("mtable class=\"lines\"", &rows);
    }
    match lines.pop().unwrap_or_default() {
        [only] => only.markup(),
        line => element("mrow", &spaced(line, is_script)),
    }
}

fn spaced(atoms: &[Atom], is_script: bool) -> String {
    use Class::*;
    let mut markup = String::new();
    let mut before = None;
    for (place, atom) in atoms.iter().enumerate() {
        if let Some(mut class) = atom.class {
            let after = atoms[place + 1..].iter().find_map(|next| next.class);
            let lacks_an_operand =
                matches!(before, None | Some(Mbin | Mop | Mrel | Mopen | Mpunct))
                    || matches!(after, None | Some(Mrel | Mclose | Mpunct));
            if class == Mbin && lacks_an_operand {
                class = Mord;
            }
            let gap = before.map_or(0, |before| math_units_between(before, class, is_script));
            if gap > 0 {
                markup += &space(f64::from(gap) / 18.0);
            }
            before = Some(class);
        }
        markup += &atom.markup();
    }
    markup
}

fn math_units_between(left: Class, right: Class, is_script: bool) -> u8 {
    use Class::*;
    match (left, right) {
        (Mord | Mop | Mclose | Minner, Mop) | (Mop, Mord) => 3,
        _ if is_script => 0,
        (Mopen, _) | (Mrel, Mrel | Mclose | Mpunct) => 0,
        (Mpunct, _) => 3,
        (Mrel, _) | (_, Mrel) => 5,
        (Mbin, _) | (_, Mbin) => 4,
        (Minner, Mclose) => 0,
        (Minner, _) | (_, Minner) => 3,
        _ => 0,
    }
}
