//! Users' text of any length, cut down for a message.

/// One line of at most `most` characters that cannot steer a terminal.
pub fn excerpt(text: &str, most: usize) -> String {
    let printable = |c| if is_unprintable(c) { ' ' } else { c };
    let mut chars = text.chars().map(printable);
    let mut line: String = chars.by_ref().take(most).collect();
    if chars.next().is_some() {
        line.pop();
        line.push('…');
    }
    line
}

/// An [`excerpt`] that is cut in the middle, since names mostly differ at their ends.
pub fn excerpt_with_end(text: &str, most: usize) -> String {
    let chars: Vec<char> = text.chars().collect();
    if chars.len() <= most {
        return excerpt(text, most);
    }
    let end: String = chars[chars.len() - most / 3..].iter().collect();
    excerpt(text, most - most / 3) + &excerpt(&end, most)
}

/// Characters that steer a terminal, or that XML forbids.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')
}
