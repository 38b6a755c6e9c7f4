//! From the parser's tree to atoms. The CSS classes are those of `templates/math.css`.

use katex::build_html::DomType as Class;
use katex::parser::parse_node::{
    AnyParseNode as Node, LapAlignment, ParseNodeEnclose, ParseNodeGenfrac, ParseNodeOp,
    ParseNodeSupSub,
};
use katex::spacing_data::MeasurementOwned;
use katex::stretchy::STRETCHY_CODE_POINT;
use katex::style::{DISPLAY, Style, TEXT};
use katex::symbols::{Atom as Family, Mode};

use super::alphabets::{self, Alphabet};
use super::atoms::{self, Atom, Body, Token, element, em};
use super::numbering::Numbering;
use super::{KATEX, Refusal};
use crate::support::text::xml;

/// The parser turns commands that reach outside a formula, such as `\href`, into text of this colour.
pub const COLOUR_OF_THE_UNTRUSTED: &str = "untrusted";
/// In nodes of the tree. Browsers flatten elements that are nested 512 deep, and a node takes up to four.
const DEEPEST: usize = 100;
/// From `\tiny` to `\Huge`.
const SIZES: [f64; 11] = [0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.2, 1.44, 1.728, 2.074, 2.488];
/// From `\big` to `\Bigg`, in em.
const DELIMITER_HEIGHTS: [f64; 4] = [1.2, 1.8, 2.4, 3.0];
const LONGEST_LENGTH: f64 = 100.0;

/// What a node inherits.
#[derive(Clone, Copy)]
pub struct Look {
    pub style: &'static Style,
    alphabet: Option<&'static Alphabet>,
    size: f64,
    /// Of text: its CSS classes for weight, slant and family.
    text: [&'static str; 3],
    depth: usize,
}

impl Look {
    fn in_style(self, style: &'static Style) -> Self {
        Self { style, ..self }
    }
}

pub struct Layout<'a> {
    pub numbering: &'a mut Numbering,
}

impl<'a> Layout<'a> {
    pub fn new(numbering: &'a mut Numbering) -> Self {
        numbering.forget_pending_labels();
        Self { numbering }
    }

    pub fn formula(&mut self, tree: &[Node], is_display: bool) -> Result<String, Refusal> {
        let style = if is_display { DISPLAY } else { TEXT };
        let look = Look {
            style,
            alphabet: None,
            size: 1.0,
            text: [""; 3],
            depth: 0,
        };
        let (body, tag) = match tree {
            [Node::Tag(tagged)] => (&tagged.body[..], Some(self.row(&tagged.tag, look)?)),
            _ => (tree, None),
        };
        let mut content = self.row(body, look)?;
        if !is_display {
            return Ok(element("math", &content));
        }
        if tag.is_some() || self.numbering.has_pending_labels() {
            let number = self.numbering.cell(tag)?;
            content = format!(
                "<mtable class=\"numbered\"><mtr><mtd></mtd><mtd>{content}</mtd>{number}</mtr></mtable>"
            );
        }
        Ok(element("math display=\"block\"", &content))
    }

    /// As one element.
    pub fn row(&mut self, nodes: &[Node], look: Look) -> Result<String, Refusal> {
        Ok(atoms::row(self.atoms(nodes, look)?, look.style.is_tight()))
    }

    pub fn one(&mut self, node: &Node, look: Look) -> Result<String, Refusal> {
        self.row(std::slice::from_ref(node), look)
    }

    fn atoms(&mut self, nodes: &[Node], look: Look) -> Result<Vec<Atom>, Refusal> {
        if look.depth > DEEPEST {
            return Err(Refusal::with_help(
                "is nested too deeply",
                "name a part of it in a formula of its own",
            ));
        }
        let look = Look {
            depth: look.depth + 1,
            ..look
        };
        let mut atoms = Vec::new();
        for node in nodes {
            if let Node::SupSub(scripts) = node {
                let whole = self.scripts(scripts, &mut atoms, look)?;
                atoms.push(whole);
                continue;
            }
            for atom in self.of_node(node, look)? {
                atoms::push(&mut atoms, atom);
            }
        }
        Ok(atoms)
    }

    /// Several atoms for what only changes the look of its content, whose spacing stays as it is.
    fn of_node(&mut self, node: &Node, mut look: Look) -> Result<Vec<Atom>, Refusal> {
        let (nodes, wrapper) = match node {
            Node::Color(coloured) => {
                if coloured.color == COLOUR_OF_THE_UNTRUSTED {
                    return Err(Refusal::with_help(
                        "has a link, a picture or HTML",
                        "write that in Markdown, outside the formula",
                    ));
                }
                if let Some(reference) = self.numbering.meet(&coloured.color) {
                    return Ok(Vec::from_iter(
                        (!reference.is_empty()).then(|| Atom::of(Class::Mord, reference)),
                    ));
                }
                (
                    &coloured.body[..],
                    format!("mstyle mathcolor=\"{}\"", xml(&coloured.color)),
                )
            }
            Node::Styling(styled) => {
                look.style = styled.style;
                look.alphabet = look.alphabet.filter(|_| !styled.reset_font);
                (&styled.body[..], styling(styled.style))
            }
            Node::Sizing(sized) => {
                let size = SIZES[sized.size.clamp(1, SIZES.len()) - 1];
                let wrapper = format!("mstyle mathsize=\"{}\"", em(size / look.size));
                look.size = size;
                (&sized.body[..], wrapper)
            }
            Node::Phantom(hidden) => (&hidden.body[..], "mphantom".into()),
            Node::Font(set) => {
                let unknown =
                    || Refusal::new(format!("has `\\{}`, which guesslab cannot set", set.font));
                look.alphabet = Some(alphabets::of_font(&set.font).ok_or_else(unknown)?);
                return self.atoms(std::slice::from_ref(&set.body), look);
            }
            Node::OrdGroup(group) if group.semisimple == Some(true) => {
                return self.atoms(&group.body, look);
            }
            Node::HtmlMathMl(either) => return self.atoms(&either.mathml, look),
            Node::MathChoice(choice) => {
                let by_style = [
                    &choice.display,
                    &choice.text,
                    &choice.script,
                    &choice.scriptscript,
                ];
                return self.atoms(by_style[look.style.size], look);
            }
            Node::Internal(_) => return Ok(Vec::new()),
            _ => return Ok(vec![self.atom(node, look)?]),
        };
        let atoms = self.atoms(nodes, look)?.into_iter();
        Ok(atoms.map(|atom| atom.within(&wrapper)).collect())
    }

    /// A single token stays one, so that `1{,}5` is one number and `\not{=}` one sign.
    fn group(&mut self, class: Class, nodes: &[Node], look: Look) -> Result<Atom, Refusal> {
        let atoms = self.atoms(nodes, look)?;
        if let [
            Atom {
                body: Body::Token(token, text),
                ..
            },
        ] = &atoms[..]
        {
            let token = match (class, token) {
                (Class::Mord, Token::Operator) if text == "," => Token::Number,
                (Class::Mbin | Class::Mrel, Token::Upright) => Token::Operator,
                _ => token.clone(),
            };
            return Ok(Atom::token(class, token, text));
        }
        Ok(Atom::of(class, atoms::row(atoms, look.style.is_tight())))
    }

    fn atom(&mut self, node: &Node, mut look: Look) -> Result<Atom, Refusal> {
        let markup = match node {
            Node::Atom(_) | Node::MathOrd(_) | Node::TextOrd(_) | Node::Spacing(_) => {
                return Ok(symbol(node, look));
            }
            Node::OrdGroup(group) => return self.group(Class::Mord, &group.body, look),
            Node::Hbox(boxed) => return self.group(Class::Mord, &boxed.body, look),
            Node::Mclass(classed) => return self.group(classed.mclass, &classed.body, look),
            Node::Pmb(bold) => {
                return Ok(self
                    .group(bold.mclass, &bold.body, look)?
                    .within("mrow class=\"bold\""));
            }
            Node::Text(text) => {
                set_text_font(&mut look.text, text.font.as_deref().unwrap_or_default());
                return self.group(Class::Mord, &text.body, look);
            }
            Node::Verb(verb) => {
                return Ok(Atom::token(
                    Class::Mord,
                    Token::Text("mono".into()),
                    verb.body.as_str().replace(' ', "\u{a0}"),
                ));
            }
            Node::Op(ParseNodeOp::Symbol {
                name, symbol: true, ..
            }) => {
                return Ok(Atom::token(
                    Class::Mop,
                    Token::Operator,
                    character(name, Mode::Math),
                ));
            }
            Node::Op(ParseNodeOp::Symbol { name, .. }) => {
                return Ok(Atom::token(
                    Class::Mop,
                    Token::Upright,
                    name.trim_start_matches('\\'),
                ));
            }
            Node::Op(ParseNodeOp::Body { body, .. }) => return self.group(Class::Mop, body, look),
            Node::OperatorName(name) => {
                look.alphabet = alphabets::of_font("mathrm");
                let mut atoms = Vec::new();
                for mut atom in self.atoms(&name.body, look)? {
                    // A hyphen in a name is no minus.
                    if let Body::Token(Token::Operator, sign) = &atom.body {
                        atom = Atom::token(Class::Mord, Token::Upright, sign.replace('−', "-"));
                    }
                    atoms::push(&mut atoms, atom);
                }
                return Ok(Atom::of(Class::Mop, atoms::row(atoms, true)));
            }
            Node::Kern(kern) => return Ok(Atom::space(length(&kern.dimension))),
            Node::Cr(_) => {
                return Ok(Atom {
                    class: None,
                    body: Body::LineBreak,
                });
            }
            Node::LeftRight(fenced) => {
                let inside = self.fenced_row(&fenced.body, look)?;
                return Ok(Atom::of(
                    Class::Minner,
                    between(&fenced.left, &inside, &fenced.right),
                ));
            }
            Node::Middle(middle) => {
                return Ok(Atom {
                    class: None,
                    body: Body::Markup(delimiter(&middle.delim, "")),
                });
            }
            Node::Delimsizing(big) => {
                let height = em(DELIMITER_HEIGHTS[usize::from(big.size.clamp(1, 4)) - 1]);
                let sizes = format!(" minsize=\"{height}\" maxsize=\"{height}\"");
                return Ok(Atom::of(big.mclass, delimiter(&big.delim, &sizes)));
            }
            Node::XArrow(arrow) => {
                let mut parts = stretchy(&arrow.label)?;
                for label in [&arrow.below, &arrow.body] {
                    let nodes = label.as_deref().map_or(&[][..], std::slice::from_ref);
                    parts += &element(
                        "mrow class=\"on-arrow\"",
                        &self.row(nodes, look.in_style(look.style.sup()))?,
                    );
                }
                return Ok(Atom::of(
                    Class::Mrel,
                    element("mpadded", &element("munderover", &parts)),
                ));
            }
            Node::Accent(accent) if accent.mode == Mode::Text => {
                return self.text_accent(&accent.label, &accent.base, look);
            }
            Node::Accent(accent) => {
                let sign = match accent.is_stretchy {
                    Some(true) => stretchy(&accent.label)?,
                    _ => narrow_accent(&accent.label),
                };
                element(
                    "mover accent=\"true\"",
                    &(self.one(&accent.base, look)? + &sign),
                )
            }
            Node::AccentUnder(accent) => element(
                "munder accentunder=\"true\"",
                &(self.one(&accent.base, look)? + &stretchy(&accent.label)?),
            ),
            Node::HorizBrace(brace) => {
                let base = self.one(&brace.base, look)? + &stretchy(&brace.label)?;
                element(if brace.is_over { "mover" } else { "munder" }, &base)
            }
            Node::Overline(lined) => {
                element("mrow class=\"overline\"", &self.one(&lined.body, look)?)
            }
            Node::Underline(lined) => {
                element("mrow class=\"underline\"", &self.one(&lined.body, look)?)
            }
            Node::Genfrac(fraction) => self.fraction(fraction, look)?,
            Node::Sqrt(root) => match &root.index {
                Some(index) => element(
                    "mroot",
                    &(self.one(&root.body, look)?
                        + &self.one(index, look.in_style(look.style.sup()))?),
                ),
                None => element("msqrt", &self.one(&root.body, look)?),
            },
            Node::Array(array) => self.table(array, look)?,
            Node::Enclose(enclosed) => {
                element(&enclosure(enclosed)?, &self.one(&enclosed.body, look)?)
            }
            Node::Hphantom(hidden) => element(
                "mpadded height=\"0\" depth=\"0\"",
                &element("mphantom", &self.one(&hidden.body, look)?),
            ),
            Node::Vphantom(hidden) => element(
                "mpadded width=\"0\"",
                &element("mphantom", &self.one(&hidden.body, look)?),
            ),
            Node::Smash(smashed) => {
                let height = if smashed.smash_height {
                    " height=\"0\""
                } else {
                    ""
                };
                let depth = if smashed.smash_depth {
                    " depth=\"0\""
                } else {
                    ""
                };
                element(
                    &format!("mpadded{height}{depth}"),
                    &self.one(&smashed.body, look)?,
                )
            }
            Node::Lap(lap) => {
                let shift = match lap.alignment {
                    LapAlignment::Left => -100,
                    LapAlignment::Center => -50,
                    LapAlignment::Right => 0,
                };
                let shifted = element(
                    &format!("mrow style=\"translate:{shift}%\""),
                    &self.one(&lap.body, look)?,
                );
                element("mpadded width=\"0\"", &shifted)
            }
            Node::Raisebox(raised) => element(
                &format!("mpadded voffset=\"{}\"", em(length(&raised.dy))),
                &self.one(&raised.body, look)?,
            ),
            Node::Vcenter(centred) => element(
                "mtable",
                &element("mtr", &element("mtd", &self.one(&centred.body, look)?)),
            ),
            Node::Rule(rule) => {
                let [width, height] =
                    [&rule.width, &rule.height].map(|side| em(length(side).max(0.0)));
                let bar = format!(
                    "<mspace class=\"rule\" width=\"{width}\" height=\"{height}\"></mspace>"
                );
                element(
                    &format!(
                        "mpadded voffset=\"{}\"",
                        em(rule.shift.as_ref().map_or(0.0, length))
                    ),
                    &bar,
                )
            }
            _ => {
                return Err(Refusal::new(
                    "has a part that guesslab cannot set, such as a diagram",
                ));
            }
        };
        Ok(Atom::of(Class::Mord, markup))
    }

    /// Without an element around it, since `\middle` grows only with its own row.
    fn fenced_row(&mut self, nodes: &[Node], look: Look) -> Result<String, Refusal> {
        let row = self.row(nodes, look)?;
        let inside = row
            .strip_prefix("<mrow>")
            .and_then(|rest| rest.strip_suffix("</mrow>"));
        Ok(inside.unwrap_or(&row).into())
    }

    /// The base of `10^9` is the whole number, so it takes its first digits from the atoms `before`.
    fn scripts(
        &mut self,
        scripts: &ParseNodeSupSub,
        before: &mut Vec<Atom>,
        look: Look,
    ) -> Result<Atom, Refusal> {
        let is_display = look.style.size == DISPLAY.size;
        let base = scripts.base.as_deref();
        let has_limits = match base {
            Some(Node::Op(op)) => op.limits() && (is_display || op.always_handle_sup_sub()),
            Some(Node::OperatorName(name)) => {
                name.always_handle_sup_sub && (is_display || name.limits)
            }
            Some(Node::HorizBrace(brace)) => brace.is_over == scripts.sup.is_some(),
            _ => false,
        };
        let mut atoms = self.atoms(base.map_or(&[], std::slice::from_ref), look)?;
        if let [
            Atom {
                body: Body::Token(Token::Number, digits),
                ..
            },
        ] = &mut atoms[..]
            && let Some(Atom {
                body: Body::Token(Token::Number, first),
                ..
            }) = before.last()
        {
            digits.insert_str(0, first);
            before.pop();
        }
        let class = atoms
            .last()
            .and_then(|atom| atom.class)
            .unwrap_or(Class::Mord);
        let mut parts = atoms::row(atoms, look.style.is_tight());
        for script in scripts.sub.iter().chain(&scripts.sup) {
            parts += &self.one(script, look.in_style(look.style.sup()))?;
        }
        let names = if has_limits {
            ["munder", "mover", "munderover"]
        } else {
            ["msub", "msup", "msubsup"]
        };
        let name = match (&scripts.sub, &scripts.sup) {
            (Some(_), None) => names[0],
            (None, _) => names[1],
            (Some(_), Some(_)) => names[2],
        };
        Ok(Atom::of(class, element(name, &parts)))
    }

    fn fraction(&mut self, fraction: &ParseNodeGenfrac, look: Look) -> Result<String, Refusal> {
        let style = fraction.size.unwrap_or(look.style);
        let inner = look.in_style(style.frac_num());
        let parts = self.one(&fraction.numer, inner)? + &self.one(&fraction.denom, inner)?;
        let thickness = match &fraction.bar_size {
            _ if !fraction.has_bar_line => " linethickness=\"0\"".into(),
            Some(size) => format!(" linethickness=\"{}\"", em(length(size))),
            None => String::new(),
        };
        let mut markup = element(&format!("mfrac{thickness}"), &parts);
        let [left, right] = [&fraction.left_delim, &fraction.right_delim].map(Option::as_deref);
        if left.or(right).is_some() {
            markup = between(left.unwrap_or("."), &markup, right.unwrap_or("."));
        }
        Ok(match fraction.size {
            Some(style) => element(&styling(style), &markup),
            None => markup,
        })
    }

    fn text_accent(&mut self, command: &str, base: &Node, look: Look) -> Result<Atom, Refusal> {
        let combining = katex::unicode::UNICODE_ACCENTS
            .entries()
            .find(|(_, accent)| accent.text == command);
        match (
            combining,
            self.group(Class::Mord, std::slice::from_ref(base), look)?
                .body,
        ) {
            (Some((&accent, _)), Body::Token(token, letter)) => Ok(Atom::token(
                Class::Mord,
                token,
                atoms::composed(&letter, accent),
            )),
            _ => Err(Refusal::new(format!(
                "has `{command}` on what guesslab cannot set it on"
            ))),
        }
    }
}

fn character(name: &str, mode: Mode) -> String {
    let known = KATEX
        .symbols
        .get(mode, name)
        .and_then(|symbol| symbol.replace);
    known.map_or_else(|| name.into(), String::from)
}

fn symbol(node: &Node, look: Look) -> Atom {
    let name = node.text().unwrap_or_default();
    let text = character(name, node.mode());
    if let Node::Spacing(_) = node {
        return match name {
            r"\nobreak" | r"\allowbreak" => Atom::space(0.0),
            _ if node.mode() == Mode::Math => Atom::space(0.25),
            _ => Atom::token(Class::Mord, text_token(look), "\u{a0}"),
        };
    }
    if node.mode() == Mode::Text {
        return Atom::token(Class::Mord, text_token(look), text);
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
    let is_number = text
        .chars()
        .all(|sign| sign.is_ascii_digit() || sign == '.');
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

fn text_token(look: Look) -> Token {
    let classes = Vec::from_iter(look.text.into_iter().filter(|class| !class.is_empty()));
    Token::Text(classes.join(" "))
}

fn set_text_font([weight, slant, family]: &mut [&'static str; 3], command: &str) {
    match command.trim_start_matches('\\') {
        "textbf" => *weight = "bold",
        "textmd" => *weight = "",
        "emph" if slant.is_empty() => *slant = "italic",
        "textit" => *slant = "italic",
        "emph" | "textup" => *slant = "",
        "textsf" => *family = "sans",
        "texttt" => *family = "mono",
        "textrm" | "textnormal" => *family = "",
        _ => {}
    }
}

fn styling(style: &Style) -> String {
    let is_display = style.size == DISPLAY.size;
    format!(
        "mstyle displaystyle=\"{is_display}\" scriptlevel=\"{}\"",
        style.size.saturating_sub(1)
    )
}

fn delimiter(name: &str, sizes: &str) -> String {
    let sign = match name {
        "." => return element("mrow", ""),
        "<" | r"\lt" => "⟨".into(),
        ">" | r"\gt" => "⟩".into(),
        _ => xml(upright_bars(&character(name, Mode::Math))),
    };
    element(
        &format!("mo lspace=\"0\" rspace=\"0\" stretchy=\"true\" symmetric=\"true\"{sizes}"),
        &sign,
    )
}

fn between(left: &str, inside: &str, right: &str) -> String {
    element(
        "mrow",
        &[delimiter(left, ""), inside.into(), delimiter(right, "")].concat(),
    )
}

fn stretchy(command: &str) -> Result<String, Refusal> {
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
            .ok_or_else(|| Refusal::new(format!("has `{command}`, which guesslab cannot set")))?,
    };
    Ok(element(
        "mo lspace=\"0\" rspace=\"0\" stretchy=\"true\"",
        sign,
    ))
}

fn narrow_accent(command: &str) -> String {
    let sign = match command {
        // Chromium sets the combining arrow beside its letter.
        r"\vec" => {
            return element(
                "mo class=\"vector\" lspace=\"0\" rspace=\"0\" stretchy=\"false\"",
                "→",
            );
        }
        r"\hat" | r"\^" => "ˆ".into(),
        r"\tilde" | r"\~" => "˜".into(),
        r"\bar" | r"\=" => "¯".into(),
        r"\acute" | r"\'" => "´".into(),
        r"\grave" | r"\`" => "`".into(),
        _ if KATEX.symbols.contains(Mode::Math, command) => character(command, Mode::Math),
        _ => character(command, Mode::Text),
    };
    element(
        "mo lspace=\"0\" rspace=\"0\" stretchy=\"false\"",
        &xml(&sign),
    )
}

/// The start tag of a frame or a stroke.
fn enclosure(enclosed: &ParseNodeEnclose) -> Result<String, Refusal> {
    let class = enclosed.label.trim_start_matches('\\');
    if ![
        "fbox",
        "colorbox",
        "fcolorbox",
        "cancel",
        "bcancel",
        "xcancel",
        "sout",
    ]
    .contains(&class)
    {
        return Err(Refusal::new(format!(
            "has `\\{class}`, which guesslab cannot set"
        )));
    }
    let colours = [
        ("background", &enclosed.background_color),
        ("border-color", &enclosed.border_color),
    ];
    let style = String::from_iter(
        colours
            .iter()
            .filter_map(|(name, colour)| Some(format!("{name}:{};", xml(colour.as_ref()?)))),
    );
    Ok(format!("mrow class=\"{class}\" style=\"{style}\""))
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
