//! What is wrong with an input, where, and the way out.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::support::text::excerpt;

/// A message may quote a user's text of any length.
const LONGEST_PROBLEM: usize = 500;
const LONGEST_HELP: usize = 1000;

pub type Result<T, E = InputError> = std::result::Result<T, E>;

/// Something in an experiment file or on a command line that cannot be done.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{problem}\nhelp: {help}")]
pub struct InputError {
    /// Code that never sees the file can only name the key to blame. Empty once it has been placed.
    key: &'static str,
    /// Bytes of the experiment file. Its start, until the error has been placed.
    span: Range<usize>,
    pub problem: String,
    pub help: String,
}

impl InputError {
    pub fn at(span: &Range<usize>, problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            key: "",
            span: span.clone(),
            problem: problem.into(),
            help: help.into(),
        }
    }

    pub fn in_key(key: &'static str, problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            key,
            ..Self::at(&(0..0), problem, help)
        }
    }

    pub fn placed_at(self, span: &Range<usize>) -> Self {
        Self::at(span, self.problem, self.help)
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        let help = help.into();
        Self { help, ..self }
    }

    /// `reword` is given the help so far.
    pub fn map_help(self, reword: impl FnOnce(&str) -> String) -> Self {
        let help = reword(&self.help);
        self.with_help(help)
    }

    pub fn key(&self) -> &'static str {
        self.key
    }

    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The message, with the faulty part of `source` underlined as far as its first line goes.
    pub fn render(&self, file: &str, source: &str) -> String {
        let span = self.span();
        let (before, rest) = source.split_at_checked(span.start).unwrap_or((source, ""));
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let rest_of_line = rest.split('\n').next().unwrap_or_default();
        let faulty = rest_of_line.get(..span.len()).unwrap_or(rest_of_line);
        let column = before.len() - line_start;

        let line = &source[line_start..before.len() + rest_of_line.len()];
        let snippet = Snippet::source(line)
            .path(file)
            .line_start(before.matches('\n').count() + 1)
            .annotation(AnnotationKind::Primary.span(column..column + faulty.len()));
        let message = Level::ERROR
            .no_name()
            .primary_title(excerpt(&self.problem, LONGEST_PROBLEM))
            .element(snippet);
        let underlined = Renderer::plain().render(&[message]);
        format!("{underlined}\nhelp: {}", excerpt(&self.help, LONGEST_HELP))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::InputError;

    #[test]
    fn the_fault_is_underlined_in_its_line() {
        let error = InputError::at(&(15..19), "too large", "take less");
        let expected =
            "too large\n --> x.toml:2:9\n  |\n2 | größe = 1000\n  |         ^^^^\nhelp: take less";
        let source = "a=1 \ngröße = 1000\nb = 2";
        assert_eq!(error.render("x.toml", source), expected);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]
        #[test]
        fn any_span_of_any_text_gives_a_short_message(
            source in "([a ß猫\t\u{1b}\u{301}]{0,9}\n?|猫{90}|a{200}|\u{301}{200}){0,6}",
            start in 0usize..600,
            length in 0usize..400,
        ) {
            let message = InputError::at(&(start..start + length), "bad", "mend").render("x", &source);
            prop_assert!(message.contains("--> x:") && message.len() < 4000, "{}", message);
        }
    }
}
