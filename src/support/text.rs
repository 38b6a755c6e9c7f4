//! Makes users' text safe for terminals, markup, file names and shells.

pub use guesslab_engine::support::text::*;

const LONGEST_SLUG: usize = 60;
/// Windows keeps these names for devices, also with a digit behind them.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// Text that is inert in HTML and XML, attributes included.
pub fn xml(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            '\'' => out.push_str("&#39;"),
            '\n' | '\t' => out.push(c),
            _ if is_unprintable(c) => out.push(' '),
            _ => out.push(c),
        }
    }
    out
}

/// A short name of letters, digits and hyphens, safe as a file name and as an anchor.
pub fn slug(text: &str) -> String {
    let lower = in_latin_letters(&text.to_lowercase()).to_lowercase();
    let parts = lower.split(|c: char| !c.is_ascii_alphanumeric());
    let words: Vec<&str> = parts.filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").chars().take(LONGEST_SLUG).collect();
    let stem = slug.trim_end_matches(|c: char| c.is_ascii_digit());
    if stem.is_empty() || DEVICES.contains(&stem) {
        format!("x{slug}")
    } else {
        slug
    }
}

/// Umlauts as German spells them out, and other letters and digits as their nearest ASCII.
fn in_latin_letters(lowercase: &str) -> String {
    let mut latin = String::new();
    for c in lowercase.chars() {
        match c {
            'ä' => latin.push_str("ae"),
            'ö' => latin.push_str("oe"),
            'ü' => latin.push_str("ue"),
            // macOS writes an umlaut as its vowel and these dots.
            '\u{308}' => latin.push('e'),
            '\u{300}'..='\u{36f}' => {}
            _ if c.is_alphanumeric() => latin.push_str(deunicode::deunicode_char(c).unwrap_or("-")),
            _ => latin.push(c),
        }
    }
    latin
}

/// One word for a POSIX shell.
pub fn shell_word(word: &str) -> String {
    let word = word.replace('\0', "");
    shlex::try_quote(&word).unwrap_or_default().into()
}

/// Words as one command line for a POSIX shell.
pub fn shell_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoted = words.into_iter().map(|word| shell_word(word.as_ref()));
    Vec::from_iter(quoted).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_of_files_can_be_read() {
        for (name, readable) in [
            ("größen", "groessen"),
            ("gro\u{308}ßen", "groessen"),
            ("Übung 2", "uebung-2"),
            ("café", "cafe"),
            ("Размер", "razmer"),
            ("a·b", "a-b"),
        ] {
            assert_eq!(slug(name), readable);
        }
    }

    #[test]
    fn a_long_name_keeps_its_end() {
        assert_eq!(
            [12, 30].map(|most| excerpt_with_end("größer und länger, n = 9", most)),
            ["größer … = 9", "größer und länger, n = 9"]
        );
    }
}
