//! Undoes what a web page, a chat or a word processor does to an experiment file.
//!
//! Only characters outside strings and comments are changed, where TOML forbids them. So a valid
//! file stays as it is, and every line keeps its number.

const CURLY_DOUBLE: [char; 6] = ['“', '”', '„', '‟', '«', '»'];
const CURLY_SINGLE: [char; 4] = ['‘', '’', '‚', '‛'];
pub const INVISIBLE: [char; 8] = [
    '\u{ad}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}',
];
const DASHES: [char; 4] = ['−', '–', '‐', '‑'];

pub fn cleaned(source: &str) -> String {
    let mut clean = String::with_capacity(source.len());
    let mut rest = source;
    let mut is_line_start = true;
    while let Some(first) = rest.chars().next() {
        let taken = if is_line_start && is_markdown_fence(rest) {
            line_length(rest)
        } else {
            clean_next(first, rest, &mut clean)
        };
        let is_blank = first.is_whitespace() || INVISIBLE.contains(&first);
        is_line_start = first == '\n' || (is_line_start && is_blank);
        rest = &rest[taken..];
    }
    clean
}

fn is_markdown_fence(text: &str) -> bool {
    text.starts_with("```") || text.starts_with("~~~")
}

/// Writes the comment, string or character that begins with `first`, and gives its length in
/// `text`.
fn clean_next(first: char, text: &str, clean: &mut String) -> usize {
    match first {
        '#' => copy(&text[..line_length(text)], clean),
        '"' | '\'' => copy(&text[..string_length(text)], clean),
        _ if CURLY_DOUBLE.contains(&first) => straighten(text, &CURLY_DOUBLE, '"', clean),
        _ if CURLY_SINGLE.contains(&first) => straighten(text, &CURLY_SINGLE, '\'', clean),
        _ => {
            if !INVISIBLE.contains(&first) {
                clean.push(plain_form(first));
            }
            first.len_utf8()
        }
    }
}

/// Writes `text` as it is, and gives its length.
fn copy(text: &str, clean: &mut String) -> usize {
    clean.push_str(text);
    text.len()
}

fn plain_form(c: char) -> char {
    if DASHES.contains(&c) {
        '-'
    } else if c.is_whitespace() && !c.is_ascii() {
        ' '
    } else {
        c
    }
}

fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

/// Of the TOML string that `text` begins with. One that never closes ends with its line, or the
/// file.
fn string_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let quote = bytes[0];
    let is_multiline = bytes.starts_with(&[quote; 3]);
    let delimiter = &bytes[..if is_multiline { 3 } else { 1 }];
    let mut at = delimiter.len();
    while at < bytes.len() && (is_multiline || bytes[at] != b'\n') {
        if bytes[at..].starts_with(delimiter) {
            // A multiline string may end with quotes of its own.
            let quotes = bytes[at..].iter().take_while(|&&byte| byte == quote);
            return at + if is_multiline { quotes.count() } else { 1 };
        }
        let is_escape = bytes[at] == b'\\' && quote == b'"';
        at += if is_escape { 2 } else { 1 };
    }
    at.min(bytes.len())
}

/// Writes the string that `text` begins with in `straight` quotes, and gives its length in `text`.
/// It closes at the first quote that ends no inner quotation and is followed by something that may
/// follow a string.
fn straighten(text: &str, curly: &[char], straight: char, clean: &mut String) -> usize {
    let line = &text[..line_length(text)];
    let opening = line.chars().next().map_or(0, char::len_utf8);
    let mut is_in_inner_quotation = false;
    for (at, c) in line.char_indices().skip(1) {
        if !curly.contains(&c) && c != straight {
            continue;
        }
        let end = at + c.len_utf8();
        if is_in_inner_quotation {
            is_in_inner_quotation = false;
        } else if may_follow_a_string(&line[end..]) {
            clean.push(straight);
            clean.push_str(&line[opening..at]);
            clean.push(straight);
            return end;
        } else {
            // Within a word it is an apostrophe.
            is_in_inner_quotation = !line[..at].ends_with(char::is_alphanumeric);
        }
    }
    // The parser will name it.
    copy(line, clean)
}

fn may_follow_a_string(rest_of_line: &str) -> bool {
    let rest = rest_of_line.trim_start();
    rest.is_empty() || rest.starts_with([',', ']', '}', '#', '='])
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
