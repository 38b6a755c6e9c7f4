//! Numbers and lists as people read them.

/// `1234567` as `1,234,567`.
pub fn grouped(value: impl ToString) -> String {
    let digits = value.to_string();
    if digits.len() <= 3 {
        return digits;
    }
    let mut out = String::with_capacity(2 * digits.len());
    for (i, digit) in digits.chars().enumerate() {
        if i > 0 && (digits.len() - i).is_multiple_of(3) {
            out.push(',');
        }
        out.push(digit);
    }
    out
}

/// `1 cell`, `2,000 cells`.
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = grouped(count);
    let ending = match noun {
        _ if count == "1" => "",
        _ if noun.ends_with("ch") || noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// A number that is already spelled, with a noun given in the plural: `1 pair`, `2.5 pairs`.
pub fn amount(number: &str, plural: &str) -> String {
    let ending = if plural.ends_with("ches") { "es" } else { "s" };
    format!(
        "{number} {}",
        plural
            .strip_suffix(ending)
            .filter(|_| number == "1")
            .unwrap_or(plural)
    )
}

/// The shortest spelling that reads back as the same number.
pub fn shortest(value: f64) -> String {
    if value.fract() == 0.0 && value.abs() < 1e15 {
        (value as i64).to_string()
    } else if (1e-7..1e16).contains(&value.abs()) {
        format!("{value}")
    } else {
        format!("{value:e}")
    }
}

/// `value` rounded to `digits` significant digits.
pub fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// `digits` significant digits without trailing zeros, but never less than the whole part.
pub fn significant(value: f64, digits: usize) -> String {
    if value.is_infinite() {
        (if value < 0.0 { "-∞" } else { "∞" }).into()
    } else if (1e4..1e15).contains(&value) && value >= 10f64.powi(digits as i32 - 1) {
        grouped(value.round() as u64)
    } else {
        shortest(rounded(value, digits))
    }
}

/// `value` to the decimal place of the second digit of its `uncertainty`.
pub fn to_precision(value: f64, uncertainty: f64) -> String {
    if !(uncertainty > 0.0 && uncertainty.is_finite() && value.is_finite()) {
        return significant(value, 6);
    }
    let decimals = (1.0 - libm::log10(uncertainty).floor()).clamp(0.0, 9.0) as usize;
    let text = format!("{value:.decimals$}");
    match text.strip_prefix('-') {
        Some(size) if size.chars().all(|c| c == '0' || c == '.') => size.into(),
        _ => text,
    }
}

/// `8.023 ± 0.055`.
pub fn plus_minus(value: f64, half_width: f64) -> String {
    let value = to_precision(value, half_width);
    if half_width > 0.0 && half_width.is_finite() {
        format!("{value} ± {}", to_precision(half_width, half_width))
    } else {
        value
    }
}

/// A share as a percentage with three digits.
pub fn percent(share: f64) -> String {
    format!("{}%", significant(100.0 * share, 3))
}

/// A time span in the unit that suits it.
pub fn duration(seconds: f64) -> String {
    let units = [
        (86_400.0, "days"),
        (3600.0, "h"),
        (60.0, "min"),
        (1.0, "s"),
        (1e-3, "ms"),
        (1e-6, "µs"),
    ];
    let (size, unit) = units
        .into_iter()
        .find(|(size, _)| seconds >= *size)
        .unwrap_or((1e-9, "ns"));
    format!("{} {unit}", significant(seconds / size, 3))
}

/// `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl AsRef<str>>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().into()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// The first `most` items, then how many more there are.
pub fn listed_briefly(items: &[impl AsRef<str>], most: usize) -> String {
    let more = (items.len() > most).then(|| format!("{} more", grouped(items.len() - most)));
    listed(
        items
            .iter()
            .take(most)
            .map(|item| item.as_ref().to_owned())
            .chain(more),
        "and",
    )
}

/// One line of at most `most` characters that cannot steer a terminal.
pub fn excerpt(text: &str, most: usize) -> String {
    let mut chars = text
        .chars()
        .map(|c| if is_unprintable(c) { ' ' } else { c });
    let mut line: String = chars.by_ref().take(most).collect();
    if chars.next().is_some() {
        line.pop();
        line.push('…');
    }
    line
}

/// The same, but cut in the middle, since names mostly differ at their ends.
pub fn excerpt_with_end(text: &str, most: usize) -> String {
    let chars: Vec<char> = text.chars().collect();
    if chars.len() <= most {
        return excerpt(text, most);
    }
    let end: String = chars[chars.len() - most / 3..].iter().collect();
    excerpt(text, most - most / 3) + &excerpt(&end, most)
}

/// The way out of a name that is not among the `valid` ones.
pub fn suggest(wrong: &str, valid: &[impl AsRef<str>]) -> String {
    let wrong = excerpt(wrong, 200).to_lowercase();
    let nearest = valid
        .iter()
        .map(|name| {
            (
                strsim::damerau_levenshtein(&wrong, &name.as_ref().to_lowercase()),
                name.as_ref(),
            )
        })
        .min()
        .filter(|(distance, name)| *distance <= name.len().div_ceil(3));
    let quoted: Vec<String> = valid
        .iter()
        .map(|name| format!("`{}`", name.as_ref()))
        .collect();
    let choices = listed_briefly(&quoted, 30);
    match nearest {
        Some((_, name)) => format!("did you mean `{name}`? The choices are {choices}"),
        None if valid.is_empty() => "there is nothing to choose from here: remove it".into(),
        None => format!("the choices are {choices}"),
    }
}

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
            c => out.push(if is_unprintable(c) && !matches!(c, '\n' | '\t') {
                ' '
            } else {
                c
            }),
        }
    }
    out
}

/// Characters that steer a terminal, or that XML forbids.
fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')
}

/// A short name of letters, digits and hyphens, safe as a file name and as an anchor.
pub fn slug(text: &str) -> String {
    let lower = in_latin_letters(&text.to_lowercase()).to_lowercase();
    let words: Vec<&str> = lower
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let slug: String = words.join("-").chars().take(60).collect();
    let device = slug.trim_end_matches(|c: char| c.is_ascii_digit());
    // Windows keeps these names for devices.
    if ["", "con", "prn", "aux", "nul", "com", "lpt"].contains(&device) {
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
            c if c.is_alphanumeric() => latin.push_str(deunicode::deunicode_char(c).unwrap_or("-")),
            c => latin.push(c),
        }
    }
    latin
}

/// One word for a POSIX shell.
pub fn shell_word(word: &str) -> String {
    let word = word.replace('\0', "");
    shlex::try_quote(&word)
        .map(String::from)
        .unwrap_or_default()
}

/// Words as one command line for a POSIX shell.
pub fn shell_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    words
        .into_iter()
        .map(|word| shell_word(word.as_ref()))
        .collect::<Vec<_>>()
        .join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!(grouped(1_234_567), "1,234,567");
        assert_eq!(counted(2, "mismatch"), "2 mismatches");
        assert_eq!(plus_minus(8.02291, 0.0549), "8.023 ± 0.055");
        assert_eq!(to_precision(-0.00001, 0.1), "0.00");
        assert_eq!(significant(524_288.4, 4), "524,288");
        assert_eq!(shortest(1e300), "1e300");
        assert_eq!(duration(0.00251), "2.51 ms");
    }

    #[test]
    fn names_of_files_can_be_read() {
        let names = [
            "größen",
            "gro\u{308}ßen",
            "Übung 2",
            "café",
            "Размер",
            "a·b",
        ]
        .map(slug);
        assert_eq!(
            names,
            ["groessen", "groessen", "uebung-2", "cafe", "razmer", "a-b"]
        );
    }

    #[test]
    fn a_long_name_keeps_its_end() {
        assert_eq!(
            [12, 30].map(|most| excerpt_with_end("größer und länger, n = 9", most)),
            ["größer … = 9", "größer und länger, n = 9"]
        );
    }

    #[test]
    fn only_near_names_are_suggested() {
        assert!(suggest("sigam", &["beta", "sigma"]).starts_with("did you mean `sigma`"));
        assert!(suggest("colour", &["beta", "sigma"]).starts_with("the choices"));
    }
}
