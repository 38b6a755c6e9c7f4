//! The keys that have a syntax of their own.

use serde_json::{Value, json};

use super::code::Code;
use crate::game::params::{CustomValue, Given};
use crate::support::input::{InputError, Node};

pub const COLOURS: &str = "colours";
pub const COLORS: &str = "colors";
pub const DEFAULT_COLOURS: u64 = 6;
pub const REPEATS: &str = "repeats";
pub const SECRET: &str = "secret";
pub const OPENING: &str = "opening";

pub const HOW_TO_WRITE_A_CODE: &str = "write a sign for each peg, as in 1122; the colours are 1 to 9, and then A to Z, so with ten colours write A for 0";

pub struct Repeats(pub bool);

impl CustomValue for Repeats {
    const DEFAULT: Self = Self(true);
    const ACCEPTED: &str = "true or false";

    fn read(node: &Node) -> Result<Given<Self>, InputError> {
        Ok(Given::one(Self(node.flag()?)))
    }

    fn stored(&self) -> Value {
        self.0.into()
    }

    fn schema() -> Value {
        json!({ "type": "boolean" })
    }
}

#[derive(Clone, Copy)]
pub enum Setter {
    Uniform,
    /// Each round holds every code once.
    Each,
    Fixed(Code),
}

impl CustomValue for Setter {
    const DEFAULT: Self = Self::Uniform;
    const ACCEPTED: &str = "\"uniform\", \"each\", or a code such as \"1122\"";

    fn read(node: &Node) -> Result<Given<Self>, InputError> {
        Ok(Given::one(if node.is_word("uniform") {
            Self::Uniform
        } else if node.is_word("each") {
            Self::Each
        } else {
            Self::Fixed(read_code(node, Self::ACCEPTED)?)
        }))
    }

    fn stored(&self) -> Value {
        match self {
            Self::Uniform => "uniform".into(),
            Self::Each => "each".into(),
            Self::Fixed(code) => code.to_string().into(),
        }
    }

    fn schema() -> Value {
        json!({ "type": ["string", "integer"] })
    }
}

/// `None` leaves the first guess to the strategy.
pub struct Opening(pub Option<Code>);

impl CustomValue for Opening {
    const DEFAULT: Self = Self(None);
    const ACCEPTED: &str = "\"auto\", or a code such as \"1122\"";

    fn read(node: &Node) -> Result<Given<Self>, InputError> {
        if node.is_word("auto") {
            return Ok(Given::one(Self(None)));
        }
        Ok(Given::one(Self(Some(read_code(node, Self::ACCEPTED)?))))
    }

    fn stored(&self) -> Value {
        self.0.map_or("auto".into(), |code| code.to_string().into())
    }

    fn schema() -> Value {
        Setter::schema()
    }
}

fn read_code(node: &Node, accepted: &str) -> Result<Code, InputError> {
    let code = node.text().ok().and_then(|text| Code::parse(text.trim()));
    code.ok_or_else(|| node.must_be(accepted, HOW_TO_WRITE_A_CODE))
}
