//! Colour, only on a terminal and only if it is wanted.

use std::io::IsTerminal;

#[derive(Clone, Copy)]
pub enum Colour {
    Bold,
    Green,
    Red,
    Yellow,
}

impl Colour {
    /// For text that goes to `stream`.
    pub fn paint(self, text: &str, stream: &impl IsTerminal) -> String {
        let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let is_possible =
            std::env::var("TERM").is_ok_and(|term| term != "dumb") && stream.is_terminal();
        if is_refused || !is_possible {
            return text.into();
        }
        let code = match self {
            Self::Bold => "1",
            Self::Green => "32",
            Self::Red => "1;31",
            Self::Yellow => "1;33",
        };
        format!("\x1b[{code}m{text}\x1b[0m")
    }
}
