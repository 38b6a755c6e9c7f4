//! LaTeX as authors write it: numbers put into it, and what its parser must be told in other words.

use super::mask::{self, Piece};

const SYNONYMS: [(&str, &str); 6] = [
    ("mbox", "text"),
    ("textrm", "text"),
    ("bm", "boldsymbol"),
    ("mathscr", "mathcal"),
    ("mathds", "mathbb"),
    ("mathbbm", "mathbb"),
];
/// A number with a ± needs no brackets after one of the first and before one of the second.
const LOOSE_BEFORE: [&str; 10] = [
    "=", "<", ">", "&", "\\approx", "\\le", "\\leq", "\\ge", "\\geq", "\\quad",
];
const LOOSE_AFTER: [&str; 11] = [
    "=", "<", ">", "&", ".", ",", "\\\\", "\\text", "\\quad", "\\qquad", "\\end",
];

/// Each call in a masked formula, with its number as LaTeX. `spelled` gives that as words.
pub fn numbers(masked: &str, spelled: impl Fn(usize) -> String) -> Vec<(usize, String)> {
    let pieces = mask::pieces(masked);
    let mut numbers = Vec::new();
    for (place, piece) in pieces.iter().enumerate() {
        let Piece::Call(index) = *piece else {
            continue;
        };
        let is_loose_before = match &pieces[..place] {
            [.., Piece::Text(text)] => {
                let text = text.trim_end();
                text.is_empty() || LOOSE_BEFORE.iter().any(|sign| text.ends_with(sign))
            }
            before => before.is_empty(),
        };
        let is_loose_after = match &pieces[place + 1..] {
            [Piece::Text(text), ..] => {
                let text = text.trim_start();
                text.is_empty() || LOOSE_AFTER.iter().any(|sign| text.starts_with(sign))
            }
            after => after.is_empty(),
        };
        let stands_free = is_loose_before && is_loose_after;
        numbers.push((index, number(&spelled(index), stands_free)));
    }
    numbers
}

/// Without brackets, `2 · 9 ± 1` would double the value and not its uncertainty.
fn number(spelled: &str, stands_free: bool) -> String {
    let tex = if spelled.contains(|c: char| c.is_alphabetic() || c == '(') {
        format!("\\text{{{spelled}}}")
    } else {
        spelled.replace(',', "{,}")
    };
    if spelled.contains(' ') && !stands_free {
        format!("{{({tex})}}")
    } else {
        format!("{{{tex}}}")
    }
}

/// Without their backslashes.
pub fn commands(tex: &str) -> impl Iterator<Item = &str> {
    let lines = tex.split("\\\\");
    let after_backslashes = lines.flat_map(|line| line.split('\\').skip(1));
    after_backslashes.map(leading_letters)
}

fn leading_letters(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    &text[..text.len() - rest.len()]
}

/// The formula, with commands that the parser lacks replaced by ones that it knows.
pub fn for_the_parser(tex: &str) -> String {
    let mut plain = String::new();
    // Within `\text`, a `$` switches to mathematics and back.
    let mut is_in_dollars = false;
    let mut rest = tex;
    while let Some(sign) = rest.chars().next() {
        rest = &rest[sign.len_utf8()..];
        match sign {
            '\\' => {
                let letters = leading_letters(rest);
                let one_sign = rest.chars().next().map_or(0, char::len_utf8);
                let (command, after) = rest.split_at(letters.len().max(one_sign));
                let synonym = SYNONYMS.iter().find(|(written, _)| *written == command);
                plain.push('\\');
                plain += synonym.map_or(command, |(_, known)| known);
                rest = after;
            }
            // As a comment, it would silently swallow the rest of `95% of all`.
            '%' => plain += "\\%",
            '$' => {
                plain += if is_in_dollars { " \\text{" } else { "}" };
                is_in_dollars = !is_in_dollars;
            }
            '{' if is_decimal_comma(&plain, rest) => {
                plain.push(',');
                rest = &rest[",}".len()..];
            }
            _ => plain.push(sign),
        }
    }
    plain
}

/// As in `1{,}5`, after its opening brace. The parser takes `1,5` for one number anyway.
fn is_decimal_comma(before: &str, after: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let digits = after.strip_prefix(",}");
    before.ends_with(is_digit) && digits.is_some_and(|digits| digits.starts_with(is_digit))
}

/// The argument of `\text`, which the parser hands on as it was written.
pub fn plain_text(written: &str) -> String {
    let mut text = String::new();
    let mut signs = written.chars().peekable();
    while let Some(sign) = signs.next() {
        match sign {
            '~' => text.push('\u{a0}'),
            '{' | '}' => {}
            '\\' => match signs.next_if(char::is_ascii_punctuation) {
                Some(',' | ';' | ':') => text.push('\u{a0}'),
                Some(escaped) => text.push(escaped),
                None if signs.peek() == Some(&' ') => {}
                None => text.push(sign),
            },
            _ => text.push(sign),
        }
    }
    text
}
