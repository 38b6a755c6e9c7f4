//! Undoes what a web page, a chat or a word processor does to an experiment file.
//!
//! Only characters outside strings and comments are changed, where TOML forbids them. So a valid file
//! stays as it is, and every line keeps its number.

const CURLY_DOUBLE: [char; 6] = ['“', '”', '„', '‟', '«', '»'];
const CURLY_SINGLE: [char; 4] = ['‘', '’', '‚', '‛'];
pub const INVISIBLE: [char; 8] = [
    '\u{ad}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}',
];
const DASHES: [char; 4] = ['−', '–', '‐', '‑'];

pub fn cleaned(source: &str) -> String {
    let mut clean = String::with_capacity(source.len());
    let (mut rest, mut is_line_start) = (source, true);
    while let Some(first) = rest.chars().next() {
        let mut taken = first.len_utf8();
        match first {
            '`' | '~' if is_line_start && (rest.starts_with("```") || rest.starts_with("~~~")) => {
                taken = line_length(rest)
            }
            '#' | '"' | '\'' => {
                taken = if first == '#' {
                    line_length(rest)
                } else {
                    string_length(rest)
                };
                clean.push_str(&rest[..taken]);
            }
            _ if CURLY_DOUBLE.contains(&first) => {
                taken = straighten(rest, &CURLY_DOUBLE, '"', &mut clean)
            }
            _ if CURLY_SINGLE.contains(&first) => {
                taken = straighten(rest, &CURLY_SINGLE, '\'', &mut clean)
            }
            _ if INVISIBLE.contains(&first) => {}
            _ if DASHES.contains(&first) => clean.push('-'),
            _ if first.is_whitespace() && !first.is_ascii() => clean.push(' '),
            _ => clean.push(first),
        }
        is_line_start = first == '\n'
            || (is_line_start && (first.is_whitespace() || INVISIBLE.contains(&first)));
        rest = &rest[taken..];
    }
    clean
}

fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

/// Of the TOML string that `text` begins with. One that never closes ends with its line, or the file.
fn string_length(text: &str) -> usize {
    let (bytes, quote) = (text.as_bytes(), text.as_bytes()[0]);
    let is_multiline = bytes.starts_with(&[quote; 3]);
    let delimiter = &bytes[..if is_multiline { 3 } else { 1 }];
    let mut at = delimiter.len();
    while at < bytes.len() && (is_multiline || bytes[at] != b'\n') {
        if bytes[at..].starts_with(delimiter) {
            // A multiline string may end with quotes of its own.
            let quotes = bytes[at..]
                .iter()
                .take_while(|&&byte| byte == quote)
                .count();
            return at + if is_multiline { quotes } else { 1 };
        }
        at += if bytes[at] == b'\\' && quote == b'"' {
            2
        } else {
            1
        };
    }
    at.min(bytes.len())
}

/// Writes the string that `text` begins with in `straight` quotes, and gives its length in `text`.
/// It closes at the first quote that ends no inner quotation and is followed by something that may follow a string.
fn straighten(text: &str, curly: &[char], straight: char, clean: &mut String) -> usize {
    let opening = text.chars().next().map_or(0, char::len_utf8);
    let mut is_in_inner_quotation = false;
    for (at, c) in text.char_indices().skip(1).take_while(|(_, c)| *c != '\n') {
        let end = at + c.len_utf8();
        if !curly.contains(&c) && c != straight {
            continue;
        }
        let next = text[end..]
            .chars()
            .find(|next| *next == '\n' || !next.is_whitespace());
        if is_in_inner_quotation {
            is_in_inner_quotation = false;
        } else if next.is_none_or(|next| "\n,]}#=".contains(next)) {
            clean.extend(
                [straight]
                    .into_iter()
                    .chain(text[opening..at].chars())
                    .chain([straight]),
            );
            return end;
        } else {
            // Within a word it is an apostrophe.
            is_in_inner_quotation = !text[..at].ends_with(char::is_alphanumeric);
        }
    }
    // The parser will name it.
    clean.push_str(&text[..line_length(text)]);
    line_length(text)
}

#[cfg(test)]
mod tests {
    use super::cleaned;

    #[test]
    fn a_pasted_file_becomes_the_clean_one() {
        let pasted = "```toml\nid\u{a0}=\u{202f}„Größe“ # “so”\nx = [‘it’s’, “a”,«b»]\u{200b}\ny = −1\n  ```\n";
        assert_eq!(
            cleaned(pasted),
            "\nid = \"Größe\" # “so”\nx = ['it’s', \"a\",\"b\"]\ny = -1\n  \n"
        );
        assert_eq!(
            cleaned("says = “It is “fast”, they say”"),
            "says = \"It is “fast”, they say\""
        );
    }

    #[test]
    fn strings_and_comments_stay_as_they_are() {
        let valid = "a = \"“x”\\\"\u{a0}–\" # „\nb = '\\' # ’\nc = \"\"\"\n```\n“\"\"\"\"\nd = '''\n~~~ ‘'''\ne = ''\nf = '“'";
        assert_eq!(cleaned(valid), valid);
    }
}
