//! From the parser's tree to atoms. The CSS classes are those of `templates/math.css`.

use katex::build_html::DomType as Class;
use katex::parser::parse_node::{AnyParseNode as Node, ParseNodeOp, ParseNodeSupSub};
use katex::style::{DISPLAY, Style, TEXT};
use katex::symbols::Mode;

use super::Refusal;
use super::alphabets;
use super::atoms::{self, Atom, Body, Token, element, em, length};
use super::look::Look;
use super::numbering::Numbering;
use super::signs::{self, between, character, delimiter, stretchy};
use crate::support::text::xml;

/// The parser turns commands that reach outside a formula, such as `\href`, into text of this colour.
pub const COLOUR_OF_THE_UNTRUSTED: &str = "untrusted";
/// In nodes of the tree. Browsers flatten elements that are nested 512 deep, and a node takes up to four.
const DEEPEST: usize = 100;
/// From `\tiny` to `\Huge`.
const SIZES: [f64; 11] = [0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.2, 1.44, 1.728, 2.074, 2.488];
/// From `\big` to `\Bigg`, in em.
const DELIMITER_HEIGHTS: [f64; 4] = [1.2, 1.8, 2.4, 3.0];

pub struct Layout<'a> {
    pub numbering: &'a mut Numbering,
}

impl Layout<'_> {
    pub fn formula(&mut self, tree: &[Node], is_display: bool) -> Result<String, Refusal> {
        self.numbering.pending.clear();
        let look = Look {
            style: if is_display { DISPLAY } else { TEXT },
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
        if tag.is_some() || !self.numbering.pending.is_empty() {
            let number = self.numbering.cell(tag)?;
            let cells = format!("<mtd></mtd><mtd>{content}</mtd>{number}");
            content = element("mtable class=\"numbered\"", &element("mtr", &cells));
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

    fn atoms(&mut self, nodes: &[Node], mut look: Look) -> Result<Vec<Atom>, Refusal> {
        if look.depth > DEEPEST {
            let help = "name a part of it in a formula of its own";
            return Err(Refusal::with_help("is nested too deeply", help));
        }
        look.depth += 1;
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
            Node::Color(coloured) if coloured.color == COLOUR_OF_THE_UNTRUSTED => {
                let help = "write that in Markdown, outside the formula";
                return Err(Refusal::with_help("has a link, a picture or HTML", help));
            }
            Node::Color(coloured) => {
                if let Some(reference) = self.numbering.meet(&coloured.color) {
                    let atom = (!reference.is_empty()).then(|| Atom::of(Class::Mord, reference));
                    return Ok(Vec::from_iter(atom));
                }
                let wrapper = format!("mstyle mathcolor=\"{}\"", xml(&coloured.color));
                (&coloured.body[..], wrapper)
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
                let unknown = || Refusal::cannot_set(&format!("\\{}", set.font));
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
        if let [only] = &atoms[..]
            && let Body::Token(token, text) = &only.body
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
        Ok(match node {
            Node::Atom(_) | Node::MathOrd(_) | Node::TextOrd(_) | Node::Spacing(_) => {
                signs::symbol(node, look)
            }
            Node::OrdGroup(group) => self.group(Class::Mord, &group.body, look)?,
            Node::Hbox(boxed) => self.group(Class::Mord, &boxed.body, look)?,
            Node::Mclass(classed) => self.group(classed.mclass, &classed.body, look)?,
            Node::Pmb(bold) => {
                let group = self.group(bold.mclass, &bold.body, look)?;
                group.within("mrow class=\"bold\"")
            }
            Node::Text(text) => {
                look.set_text_font(text.font.as_deref().unwrap_or_default());
                self.group(Class::Mord, &text.body, look)?
            }
            Node::Verb(verb) => {
                let text = verb.body.as_str().replace(' ', "\u{a0}");
                Atom::token(Class::Mord, Token::Text("mono".into()), text)
            }
            Node::Op(ParseNodeOp::Symbol { name, symbol, .. }) => match symbol {
                true => Atom::token(Class::Mop, Token::Operator, character(name, Mode::Math)),
                false => Atom::token(Class::Mop, Token::Upright, name.trim_start_matches('\\')),
            },
            Node::Op(ParseNodeOp::Body { body, .. }) => self.group(Class::Mop, body, look)?,
            Node::OperatorName(name) => self.operator_name(&name.body, look)?,
            Node::Kern(kern) => Atom::space(length(&kern.dimension)),
            Node::Cr(_) => Atom::new(None, Body::LineBreak),
            Node::LeftRight(fenced) => {
                let row = self.row(&fenced.body, look)?;
                // `\middle` grows only with its own row, so it must share that of the delimiters.
                let opened = row.strip_prefix("<mrow>");
                let inside = opened.and_then(|rest| rest.strip_suffix("</mrow>"));
                let markup = between(&fenced.left, inside.unwrap_or(&row), &fenced.right);
                Atom::of(Class::Minner, markup)
            }
            Node::Middle(middle) => Atom::new(None, Body::Markup(delimiter(&middle.delim, ""))),
            Node::Delimsizing(big) => {
                let height = em(DELIMITER_HEIGHTS[usize::from(big.size.clamp(1, 4)) - 1]);
                let sizes = format!(" minsize=\"{height}\" maxsize=\"{height}\"");
                Atom::of(big.mclass, delimiter(&big.delim, &sizes))
            }
            Node::XArrow(arrow) => {
                let mut parts = stretchy(&arrow.label)?;
                for label in [&arrow.below, &arrow.body] {
                    let nodes = label.as_deref().map_or(&[][..], std::slice::from_ref);
                    let label = self.row(nodes, look.in_script())?;
                    parts += &element("mrow class=\"on-arrow\"", &label);
                }
                Atom::of(Class::Mrel, element("munderover", &parts)).within("mpadded")
            }
            Node::Accent(accent) if accent.mode == Mode::Text => {
                self.text_accent(&accent.label, &accent.base, look)?
            }
            _ => Atom::of(Class::Mord, self.boxed(node, look)?),
        })
    }

    fn operator_name(&mut self, name: &[Node], mut look: Look) -> Result<Atom, Refusal> {
        look.alphabet = alphabets::of_font("mathrm");
        let mut atoms = Vec::new();
        for mut atom in self.atoms(name, look)? {
            // A hyphen in a name is no minus.
            if let Body::Token(Token::Operator, sign) = &atom.body {
                atom = Atom::token(Class::Mord, Token::Upright, sign.replace('−', "-"));
            }
            atoms::push(&mut atoms, atom);
        }
        Ok(Atom::of(Class::Mop, atoms::row(atoms, true)))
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
        if let [only] = &mut atoms[..]
            && let Body::Token(Token::Number, digits) = &mut only.body
            && let Some(Body::Token(Token::Number, first)) = before.last().map(|atom| &atom.body)
        {
            digits.insert_str(0, first);
            before.pop();
        }
        let class = atoms.last().and_then(|atom| atom.class);
        let mut parts = atoms::row(atoms, look.style.is_tight());
        for script in scripts.sub.iter().chain(&scripts.sup) {
            parts += &self.one(script, look.in_script())?;
        }
        let (as_limits, as_scripts) = match (&scripts.sub, &scripts.sup) {
            (Some(_), None) => ("munder", "msub"),
            (None, _) => ("mover", "msup"),
            (Some(_), Some(_)) => ("munderover", "msubsup"),
        };
        let markup = element(if has_limits { as_limits } else { as_scripts }, &parts);
        Ok(Atom::of(class.unwrap_or(Class::Mord), markup))
    }

    fn text_accent(&mut self, command: &str, base: &Node, look: Look) -> Result<Atom, Refusal> {
        let mut accents = katex::unicode::UNICODE_ACCENTS.entries();
        let combining = accents.find(|(_, accent)| accent.text == command);
        let base = self.group(Class::Mord, std::slice::from_ref(base), look)?;
        let (Some((&accent, _)), Body::Token(token, letter)) = (combining, base.body) else {
            let fault = format!("has `{command}` on what guesslab cannot set it on");
            return Err(Refusal::new(fault));
        };
        let composed = atoms::composed(&letter, accent);
        Ok(Atom::token(Class::Mord, token, composed))
    }
}

/// The start tag that sets a style.
pub fn styling(style: &Style) -> String {
    let is_display = style.size == DISPLAY.size;
    let level = style.size.saturating_sub(1);
    format!("mstyle displaystyle=\"{is_display}\" scriptlevel=\"{level}\"")
}
