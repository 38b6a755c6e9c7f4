//! Finds the formulas in a text. Markdown's parser would take prices for formulas, and would cut a
//! formula at a line that looks like a list or at a bar in a table.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Tag};

use super::mask;

/// These are formulas without dollars too, where they begin a line.
const ENVIRONMENTS: [&str; 5] = ["equation", "align", "alignat", "gather", "eqnarray"];
const DEFINITIONS: [&str; 5] = [
    r"\newcommand",
    r"\renewcommand",
    r"\providecommand",
    r"\DeclareMathOperator",
    r"\def\",
];
const REFERENCES: [&str; 2] = [r"\eqref{", r"\ref{"];

pub struct Formula {
    /// With its dollars.
    pub span: Range<usize>,
    /// With the marks of its calls, and without comments and the `>` of a quote.
    pub tex: String,
    pub is_display: bool,
}

/// In the order of the text.
pub fn find(text: &str) -> Vec<Formula> {
    let mut formulas = Vec::new();
    let mut closed = closed_stretches(text).into_iter().peekable();
    let mut place = 0;
    while let Some(distance) = text[place..].find(['$', '\\', '`', '~']) {
        place += distance;
        let is_past = |(stretch, _): &(Range<usize>, bool)| stretch.end <= place;
        while closed.next_if(is_past).is_some() {}
        let mut next = place + 1;
        let found = match closed.peek() {
            Some((stretch, is_a_formula)) if stretch.contains(&place) => {
                next = stretch.end;
                is_a_formula.then(|| fenced(text, stretch)).flatten()
            }
            _ if text[place..].starts_with("$$") => {
                next += 1;
                displayed(text, place)
            }
            _ if text[place..].starts_with('$') => in_a_sentence(text, place),
            _ if text[place..].starts_with('\\') => {
                next += usize::from(text[next..].starts_with(['$', '\\']));
                without_dollars(text, place)
            }
            _ => None,
        };
        place = found.as_ref().map_or(next, |formula| formula.span.end);
        formulas.extend(found);
    }
    formulas
}

/// Code and addresses, in which no formula begins; and whether each is a block fenced as `math`.
fn closed_stretches(text: &str) -> Vec<(Range<usize>, bool)> {
    let mut events = mask::events(text);
    let mut stretches = Vec::new();
    for (event, span) in events.by_ref() {
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                let is_math = matches!(kind, CodeBlockKind::Fenced(info) if &*info == "math");
                stretches.push((span, is_math));
            }
            Event::Code(_) => stretches.push((span, false)),
            Event::Start(Tag::Link {
                link_type: LinkType::Autolink,
                ..
            }) => stretches.push((span, false)),
            Event::Start(Tag::Link { .. } | Tag::Image { .. }) => {
                let address = text[span.clone()].rfind("](");
                stretches.extend(address.map(|distance| (span.start + distance..span.end, false)));
            }
            _ => {}
        }
    }
    let definitions = events.reference_definitions().iter();
    stretches.extend(definitions.map(|(_, link)| (link.span.clone(), false)));
    stretches.sort_by_key(|(stretch, _)| stretch.start);
    stretches
}

fn new(text: &str, span: Range<usize>, tex: &str, is_display: bool) -> Formula {
    let before = line_before(text, span.start).chars();
    let quotes = before.take_while(|sign| " >".contains(*sign));
    let depth = quotes.filter(|&sign| sign == '>').count();
    let mut lines = Vec::new();
    let mut written = tex.split('\n').peekable();
    while let Some(mut line) = written.next() {
        for _ in 0..if lines.is_empty() { 0 } else { depth } {
            line = line.trim_start().strip_prefix('>').unwrap_or(line);
        }
        lines.push(with_percent_signs(line, written.peek().is_some()));
    }
    Formula {
        span,
        tex: mask::unmasked(&lines.join("\n")),
        is_display,
    }
}

/// As a comment, a `%` would silently swallow the rest of `95% of all`. So it is one only where a line
/// break ends it, and no number comes before it.
fn with_percent_signs(line: &str, is_ended: bool) -> String {
    let mut tex = String::new();
    for (place, sign) in line.char_indices() {
        if sign == '%' && !is_escaped(line, place) {
            let mut before = line[..place].trim_end_matches("\\,");
            if line[place + 1..].trim().is_empty() {
                before = before.trim_end();
            }
            let follows_a_number = before.ends_with(is_digit) || before.ends_with(mask::CLOSING);
            if is_ended && !follows_a_number {
                break;
            }
            tex.push('\\');
        }
        tex.push(sign);
    }
    tex
}

fn line_before(text: &str, place: usize) -> &str {
    text[..place].rsplit('\n').next().unwrap_or_default()
}

fn begins_its_line(text: &str, place: usize) -> bool {
    line_before(text, place)
        .trim_start_matches([' ', '\t', '>'])
        .is_empty()
}

pub fn is_digit(sign: char) -> bool {
    sign.is_ascii_digit()
}

fn is_escaped(text: &str, place: usize) -> bool {
    (place - text[..place].trim_end_matches('\\').len()) % 2 == 1
}

fn has_an_empty_line(tex: &str) -> bool {
    let lines = Vec::from_iter(tex.split('\n'));
    matches!(&lines[..], [_, inner @ .., _] if inner.iter().any(|line| line.trim_matches([' ', '\t', '>']).is_empty()))
}

fn fenced(text: &str, block: &Range<usize>) -> Option<Formula> {
    let whole = text[block.clone()].trim_end();
    let (_, rest) = whole.split_once('\n')?;
    let (tex, _) = rest.rsplit_once('\n')?;
    let span = block.start..block.start + whole.len();
    Some(new(text, span, &format!("\n{tex}\n"), true))
}

/// Only one that begins its line may have an empty line.
fn displayed(text: &str, start: usize) -> Option<Formula> {
    let rest = &text[start + 2..];
    let mut ends = rest.match_indices("$$");
    let (length, _) = ends.find(|&(place, _)| !is_escaped(rest, place))?;
    let tex = &rest[..length];
    let is_whole = (begins_its_line(text, start) || !has_an_empty_line(tex)) && !tex.contains('`');
    (is_whole && !tex.trim().is_empty()).then(|| new(text, start..start + length + 4, tex, true))
}

fn in_a_sentence(text: &str, start: usize) -> Option<Formula> {
    let rest = &text[start + 1..];
    let length = length_up_to_a_dollar(rest)?;
    let (tex, after) = (&rest[..length], &rest[length + 1..]);
    let span = start..start + length + 2;
    // GitHub's way to keep Markdown out of a formula.
    if let Some(tex) = tex.strip_prefix('`').and_then(|tex| tex.strip_suffix('`')) {
        return (!tex.contains('`')).then(|| new(text, span, tex, false));
    }
    let begins_a_block = |line: &str| {
        let line = line.trim_start();
        line.starts_with(['#', '|']) || line.starts_with("- ") || line.starts_with("* ")
    };
    let leaves_its_paragraph =
        has_an_empty_line(tex) || tex.split('\n').skip(1).any(begins_a_block);
    (!leaves_its_paragraph && !tex.contains('`') && !may_be_prices(&text[..start], tex, after))
        .then(|| new(text, span, tex, false))
}

/// The dollars of `\text{if $n$ is odd}` do not count. If the braces never close, the first one does.
fn length_up_to_a_dollar(text: &str) -> Option<usize> {
    let paragraph = text.split("\n\n").next().unwrap_or_default();
    let mut depth = 0;
    let mut first = None;
    for (place, sign) in paragraph.match_indices(['{', '}', '$']) {
        match sign {
            _ if is_escaped(text, place) => {}
            "{" => depth += 1,
            "}" => depth -= 1,
            _ if depth <= 0 => return Some(place),
            _ => first = first.or(Some(place)),
        }
    }
    first
}

/// As in `$3-$4` and `5 $ or 6 $`. With a space inside a dollar or a digit outside, it takes LaTeX's
/// own signs or single letters to make a formula.
fn may_be_prices(before: &str, tex: &str, after: &str) -> bool {
    let begins_with_a_number = tex.trim_start().starts_with(is_digit);
    let mut runs_of_letters = tex.split(|sign: char| !sign.is_alphabetic());
    let has_a_word = runs_of_letters.any(|letters| letters.chars().count() > 1);
    let precedes_a_number = after.trim_start().starts_with(is_digit);
    if begins_with_a_number && has_a_word && !tex.contains('\\') && precedes_a_number {
        return true;
    }
    let is_prose = tex.contains(' ')
        && has_a_word
        && !tex.contains(['\\', '^', '_', '=', '<', '>', '+', '-', '[']);
    if is_prose && begins_with_a_number && tex.ends_with(is_digit) {
        return true;
    }
    let is_padded = tex.trim() != tex;
    let ends_a_price = before.ends_with(is_digit)
        || (before.trim_end().ends_with(is_digit) && tex.starts_with([',', '.', ';', ')']));
    if !is_padded && !ends_a_price && !after.starts_with(is_digit) {
        return false;
    }
    let is_algebra = tex.contains(char::is_alphabetic)
        && !has_a_word
        && !begins_with_a_number
        && !before.trim_end().ends_with(is_digit);
    let is_latex =
        tex.contains(['\\', '^', '_']) || (tex.contains(['=', '<', '>']) && !begins_with_a_number);
    (begins_with_a_number && after.starts_with(is_digit)) || !(is_latex || is_algebra)
}

/// An environment, a definition, or a reference to an equation.
fn without_dollars(text: &str, start: usize) -> Option<Formula> {
    let rest = &text[start..];
    let mut is_display = false;
    let length = if REFERENCES.iter().any(|command| rest.starts_with(command)) {
        rest.lines().next()?.find('}')? + 1
    } else if !begins_its_line(text, start) {
        return None;
    } else if DEFINITIONS.iter().any(|command| rest.starts_with(command)) {
        rest.lines().next()?.trim_end().len()
    } else {
        let (name, _) = rest.strip_prefix(r"\begin{")?.split_once('}')?;
        is_display = ENVIRONMENTS.contains(&name.trim_end_matches('*'));
        let end = format!("\\end{{{name}}}");
        rest.find(&end).filter(|_| is_display)? + end.len()
    };
    let span = start..start + length;
    Some(new(text, span, &rest[..length], is_display))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_told_from_prices_and_code() {
        for (text, expected) in [
            ("It costs $3-$4, 5 $ or 6 $, 7$-8$, and $9 = $10", &[][..]),
            (r"\$a$ `$b$` <https://example.org/$c$> [d](/$e$)", &[]),
            (
                r"$a$$b$, $ x = 1 $, $\pm$5, 10$^3$, $2x$ and $`y`$",
                &["a", "b", " x = 1 ", r"\pm", "^3", "2x", "y"],
            ),
            (
                r"$\text{if $n$ is odd}$ by \eqref{a}",
                &[r"\text{if $n$ is odd}", r"\eqref{a}"],
            ),
            ("> $$\n> a\n> > b\n> $$", &["\n a\n > b\n "]),
            ("$$\n95% a % note\n$$ $b % c$", &["\n95\\% a \n", r"b \% c"]),
            (
                "```math\na\n```\n\n\\begin{align*}\nb\n\\end{align*}",
                &["\na\n", "\\begin{align*}\nb\n\\end{align*}"],
            ),
            (
                "US$5 for my_file and US$ 7, $$\np = 5 %\n$$",
                &["\np = 5 \\%\n"],
            ),
            ("Hier $5, dort 7$. Sie ist $250 (in den USA 400$).", &[]),
            ("$t$ and $ t+1$", &["t", " t+1"]),
            ("- $a\n- b$", &[]),
        ] {
            let found = Vec::from_iter(find(text).into_iter().map(|formula| formula.tex));
            assert_eq!(found, expected, "{text}");
        }
    }
}
