//! JSON conventions: an integer above 2^53 is a string, since JavaScript would round it.

use std::io::{self, Write};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

const LARGEST_SAFE: u64 = 1 << 53;

pub fn integer(value: u64) -> Value {
    if value > LARGEST_SAFE {
        value.to_string().into()
    } else {
        value.into()
    }
}

/// A whole number is written as one, so that `10` and `10.0` are the same value.
pub fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() <= LARGEST_SAFE as f64 {
        (value as i64).into()
    } else {
        value.into()
    }
}

/// A float that is stored as [`number`] spells it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        number(self.0).serialize(serializer)
    }
}

pub fn as_integer(value: &Value) -> Option<u64> {
    match value {
        Value::String(digits) => digits.parse().ok(),
        _ => value.as_u64(),
    }
}

/// For `#[serde(with = "json::large_count")]` on a `u64`.
pub mod large_count {
    use super::*;

    pub fn serialize<S: Serializer>(value: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        integer(*value).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        let value = Value::deserialize(deserializer)?;
        as_integer(&value)
            .ok_or_else(|| de::Error::custom(format!("expected a whole number, found {value}")))
    }
}

/// A `u64` inside a list or an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LargeCount(#[serde(with = "large_count")] pub u64);

/// Compact JSON. Our types have text keys only, which is all that serialising can fail on.
pub fn compact(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("keys are text")
}

/// Indented JSON that ends its last line.
pub fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("keys are text") + "\n"
}

/// JSON with a line for each top-level key and each item of its lists: small, and good for diffs.
pub fn lined(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_lined(value, &mut bytes).expect("keys are text");
    bytes
}

/// Writes [`lined`] JSON without holding it in memory.
pub fn write_lined(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let mut serializer = serde_json::Serializer::with_formatter(&mut *out, Lined::default());
    value.serialize(&mut serializer)?;
    out.write_all(b"\n")
}

#[derive(Default)]
struct Lined {
    depth: usize,
}

impl Lined {
    fn open<W: ?Sized + Write>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.depth += 1;
        out.write_all(bracket)
    }

    fn close<W: ?Sized + Write>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.depth -= 1;
        if self.depth == 0 {
            out.write_all(b"\n")?;
        }
        out.write_all(bracket)
    }

    fn separate<W: ?Sized + Write>(out: &mut W, first: bool, new_line: bool) -> io::Result<()> {
        if !first {
            out.write_all(b",")?;
        }
        if new_line {
            out.write_all(b"\n")?;
        }
        Ok(())
    }
}

impl serde_json::ser::Formatter for Lined {
    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"[")
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"]")
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"{")
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"}")
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        Self::separate(out, first, self.depth == 2)
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        Self::separate(out, first, self.depth == 1)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(if self.depth == 1 { b": " } else { b":" })
    }
}
