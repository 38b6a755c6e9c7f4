//! The parameter `sigma`, as an experiment file gives it.

use serde_json::{Value, json};

use super::settings::Sigma;
use crate::game::params::{CustomValue, Given};
use crate::support::input::{Content, InputError, Node};
use crate::support::json;
use crate::support::text::shortest;

/// Beyond these, the chain's arithmetic would overflow, and nothing changes any more.
const LARGEST_SIGMA: f64 = 1e300;
const SMALLEST_DIVISOR: f64 = 1e-280;

#[derive(Clone, Copy)]
pub enum Spread {
    Absolute(f64),
    SizeOver(f64),
    WidthOver(f64),
}

impl Spread {
    pub fn at_size(self, n: u64) -> Sigma {
        match self {
            Self::Absolute(sigma) => Sigma::Fixed(sigma.min(LARGEST_SIGMA)),
            Self::SizeOver(divisor) => Sigma::Fixed((n as f64 / divisor).min(LARGEST_SIGMA)),
            Self::WidthOver(divisor) => Sigma::WidthOver(divisor.max(SMALLEST_DIVISOR)),
        }
    }
}

fn positive_number(node: &Node) -> Option<f64> {
    node.as_number().filter(|&value| value > 0.0)
}

/// `"n/4"`, `"width/4"`, or one of the two words alone.
fn read_fraction(node: &Node) -> Option<Spread> {
    let text = node.text().ok()?.to_lowercase();
    let text = text.replace(char::is_whitespace, "");
    let (base, divisor) = text.split_once('/').unwrap_or((&text, "1"));
    let divisor = positive_number(&node.with(Content::Text(divisor.into())))?;
    match base {
        "n" => Some(Spread::SizeOver(divisor)),
        "width" => Some(Spread::WidthOver(divisor)),
        _ => None,
    }
}

impl CustomValue for Spread {
    const DEFAULT: Self = Self::SizeOver(4.0);
    const ACCEPTED: &str = "a positive number, \"n/K\" or \"width/K\"";
    const SAMPLES: &[&str] = &["0.5", "3", "'n/2'", "'width/4'"];

    fn read(node: &Node) -> Result<Given<Self>, InputError> {
        let help = "write sigma = 25, \"n/4\" or \"width/4\"; \
                    K must be above 0, with a point as the decimal sign";
        let absolute = positive_number(node).map(Self::Absolute);
        match absolute.or_else(|| read_fraction(node)) {
            Some(spread) => Ok(Given::one(spread)),
            None => Err(node.must_be(Self::ACCEPTED, help)),
        }
    }

    fn stored(&self) -> Value {
        match *self {
            Self::Absolute(sigma) => json::number(sigma),
            Self::SizeOver(divisor) => format!("n/{}", shortest(divisor)).into(),
            Self::WidthOver(divisor) => format!("width/{}", shortest(divisor)).into(),
        }
    }

    fn schema() -> Value {
        json!({ "anyOf": [
            { "type": "number", "exclusiveMinimum": 0 },
            { "type": "string", "pattern": "^([nN]|width) *(/.+)?$" },
        ] })
    }
}
