//! Parts that hold others and are spaced as a letter is: accents, fractions, roots, frames and phantoms.

use katex::parser::parse_node::{
    AnyParseNode as Node, LapAlignment, ParseNodeEnclose, ParseNodeGenfrac,
};

use super::Refusal;
use super::atoms::{element, em, length};
use super::layout::{Layout, styling};
use super::look::Look;
use super::signs::{self, between, stretchy};
use crate::support::text::xml;

const NO_WIDTH: &str = "mpadded width=\"0\"";

impl Layout<'_> {
    pub fn boxed(&mut self, node: &Node, look: Look) -> Result<String, Refusal> {
        let mut set = |part: &Node| self.one(part, look);
        let raised =
            |by: f64, content: &str| format!("<mpadded voffset=\"{}\">{content}</mpadded>", em(by));
        Ok(match node {
            Node::Accent(accent) => {
                let sign = signs::accent(accent)?;
                element("mover accent=\"true\"", &(set(&accent.base)? + &sign))
            }
            Node::AccentUnder(accent) => {
                let parts = set(&accent.base)? + &stretchy(&accent.label)?;
                element("munder accentunder=\"true\"", &parts)
            }
            Node::HorizBrace(brace) => {
                let parts = set(&brace.base)? + &stretchy(&brace.label)?;
                element(if brace.is_over { "mover" } else { "munder" }, &parts)
            }
            Node::Overline(lined) => element("mrow class=\"overline\"", &set(&lined.body)?),
            Node::Underline(lined) => element("mrow class=\"underline\"", &set(&lined.body)?),
            Node::Genfrac(fraction) => self.fraction(fraction, look)?,
            Node::Sqrt(root) => {
                let body = set(&root.body)?;
                match &root.index {
                    Some(index) => element("mroot", &(body + &self.one(index, look.in_script())?)),
                    None => element("msqrt", &body),
                }
            }
            Node::Array(array) => self.table(array, look)?,
            Node::Enclose(enclosed) => element(&enclosure(enclosed)?, &set(&enclosed.body)?),
            Node::Hphantom(hidden) => {
                let phantom = element("mphantom", &set(&hidden.body)?);
                element("mpadded height=\"0\" depth=\"0\"", &phantom)
            }
            Node::Vphantom(hidden) => element(NO_WIDTH, &element("mphantom", &set(&hidden.body)?)),
            Node::Smash(smashed) => {
                let mut tag = String::from("mpadded");
                tag.extend(smashed.smash_height.then_some(" height=\"0\""));
                tag.extend(smashed.smash_depth.then_some(" depth=\"0\""));
                element(&tag, &set(&smashed.body)?)
            }
            Node::Lap(lap) => {
                let shift = match lap.alignment {
                    LapAlignment::Left => -100,
                    LapAlignment::Center => -50,
                    LapAlignment::Right => 0,
                };
                let shifted = format!("mrow style=\"translate:{shift}%\"");
                element(NO_WIDTH, &element(&shifted, &set(&lap.body)?))
            }
            Node::Raisebox(lifted) => raised(length(&lifted.dy), &set(&lifted.body)?),
            Node::Vcenter(centred) => {
                let cell = element("mtd", &set(&centred.body)?);
                element("mtable", &element("mtr", &cell))
            }
            Node::Rule(rule) => {
                let [width, height] =
                    [&rule.width, &rule.height].map(|side| em(length(side).max(0.0)));
                let bar = format!("mspace class=\"rule\" width=\"{width}\" height=\"{height}\"");
                raised(rule.shift.as_ref().map_or(0.0, length), &element(&bar, ""))
            }
            _ => {
                let fault = "has a part that guesslab cannot set, such as a diagram";
                return Err(Refusal::new(fault));
            }
        })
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
}

/// The start tag of a frame or a stroke.
fn enclosure(enclosed: &ParseNodeEnclose) -> Result<String, Refusal> {
    let class = enclosed.label.trim_start_matches('\\');
    let is_a_frame = ["fbox", "colorbox", "fcolorbox"].contains(&class);
    let is_a_stroke = ["cancel", "bcancel", "xcancel", "sout"].contains(&class);
    if !is_a_frame && !is_a_stroke {
        return Err(Refusal::cannot_set(&format!("\\{class}")));
    }
    let coloured = |name, colour: &Option<String>| match colour {
        Some(colour) => format!("{name}:{};", xml(colour)),
        None => String::new(),
    };
    let style = coloured("background", &enclosed.background_color)
        + &coloured("border-color", &enclosed.border_color);
    Ok(format!("mrow class=\"{class}\" style=\"{style}\""))
}
