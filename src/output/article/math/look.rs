//! What a node of a formula inherits from those around it.

use katex::style::Style;

use super::alphabets::Alphabet;
use super::atoms::Token;

#[derive(Clone, Copy)]
pub struct Look {
    pub style: &'static Style,
    pub alphabet: Option<&'static Alphabet>,
    pub size: f64,
    /// Of text: its CSS classes for weight, slant and family.
    pub text: [&'static str; 3],
    pub depth: usize,
}

impl Look {
    pub fn in_style(self, style: &'static Style) -> Self {
        Self { style, ..self }
    }

    pub fn in_script(self) -> Self {
        self.in_style(self.style.sup())
    }

    pub fn text_token(self) -> Token {
        let classes = Vec::from_iter(self.text.into_iter().filter(|class| !class.is_empty()));
        Token::Text(classes.join(" "))
    }

    pub fn set_text_font(&mut self, command: &str) {
        let [weight, slant, family] = &mut self.text;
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
}
