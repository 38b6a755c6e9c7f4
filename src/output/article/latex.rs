//! Numbers put into LaTeX.

use super::mask::{self, Piece};

/// A number with a ± needs no brackets after one of the first and before one of the second.
const LOOSE_BEFORE: [&str; 10] = [
    "=", "<", ">", "&", "\\approx", "\\le", "\\leq", "\\ge", "\\geq", "\\quad",
];
const LOOSE_AFTER: [&str; 11] = [
    "=", "<", ">", "&", ".", ",", "\\\\", "\\text", "\\quad", "\\qquad", "\\end",
];
/// A negative number needs no brackets after these either,
const OPENINGS: [char; 6] = ['(', '[', '{', ',', '^', '_'];
/// but it does before these, which bind more tightly than its sign.
const TIGHT_AFTER: [char; 3] = ['^', '!', '²'];

/// A masked formula with a number in place of each call. `spelled` gives that as words.
pub fn with_numbers(masked: &str, spelled: impl Fn(usize) -> String) -> String {
    let pieces = mask::pieces(masked);
    let text_at = |place: Option<usize>| match place.and_then(|place| pieces.get(place)) {
        Some(Piece::Text(text)) => text.trim(),
        Some(Piece::Call(_)) => "a number",
        None => "",
    };
    let mut tex = String::new();
    for (place, piece) in pieces.iter().enumerate() {
        tex += &match *piece {
            Piece::Text(text) => text.into(),
            Piece::Call(index) => {
                let [before, after] = [place.checked_sub(1), Some(place + 1)].map(text_at);
                number(&spelled(index), before, after)
            }
        };
    }
    tex
}

/// Without brackets, `2 · 9 ± 1` would double the value and not its uncertainty, and −3² would be −9.
fn number(spelled: &str, before: &str, after: &str) -> String {
    let is_loose_before =
        before.is_empty() || LOOSE_BEFORE.iter().any(|sign| before.ends_with(sign));
    let is_loose_after = after.is_empty() || LOOSE_AFTER.iter().any(|sign| after.starts_with(sign));
    let power_of_ten = spelled.split_once('e').filter(|(factor, exponent)| {
        factor.ends_with(|last: char| last.is_ascii_digit())
            && exponent.trim_start_matches('−').parse::<u16>().is_ok()
    });
    let as_math = |number: &str| number.replace(',', "{,}").replace('−', "-");
    let tex = match power_of_ten {
        Some((factor, exponent)) => as_math(&format!("{factor} \\cdot 10^{{{exponent}}}")),
        None if spelled.contains(|c: char| c.is_alphabetic() || c == '(') => {
            let inert = |sign: char| match "\\{}$#%&_^~".contains(sign) {
                true => format!("{{\\char{}}}", u32::from(sign)),
                false => sign.into(),
            };
            let text = String::from_iter(spelled.chars().map(inert));
            format!("\\text{{{text}}}")
        }
        None => as_math(spelled).replace('%', "\\%"),
    };
    let needs_brackets = if spelled.contains(' ') || power_of_ten.is_some() {
        !(is_loose_before && is_loose_after)
    } else {
        spelled.starts_with('−')
            && (after.starts_with(TIGHT_AFTER) || !(is_loose_before || before.ends_with(OPENINGS)))
    };
    if needs_brackets {
        format!("{{({tex})}}")
    } else {
        format!("{{{tex}}}")
    }
}
