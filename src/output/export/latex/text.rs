//! Users' text as LaTeX sets it: inert, and with a known width.

/// The commands for α to ω.
const GREEK: &str = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi \
                     mathit{o} pi rho varsigma sigma tau upsilon varphi chi psi omega";
const MATH: [(char, &str); 27] = [
    ('<', "<"),
    ('>', ">"),
    ('|', "|"),
    ('±', "\\pm"),
    ('≥', "\\geq"),
    ('≤', "\\leq"),
    ('≈', "\\approx"),
    ('≠', "\\neq"),
    ('∞', "\\infty"),
    ('×', "\\times"),
    ('÷', "\\div"),
    ('·', "\\cdot"),
    ('−', "-"),
    ('µ', "\\mu"),
    ('∝', "\\propto"),
    ('→', "\\rightarrow"),
    ('⌈', "\\lceil"),
    ('⌉', "\\rceil"),
    ('⌊', "\\lfloor"),
    ('⌋', "\\rfloor"),
    ('²', "^2"),
    ('³', "^3"),
    ('Δ', "\\Delta"),
    ('Σ', "\\Sigma"),
    ('Ω', "\\Omega"),
    ('Θ', "\\Theta"),
    ('√', "\\surd"),
];

/// What pdfLaTeX has no glyph for is spelled as its code point, so that the table still compiles.
pub fn escaped(text: &str) -> String {
    let mut code = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_ascii_alphanumeric() || " .,()=/".contains(c) {
            code.push(c);
        } else {
            code += &escaped_char(c);
        }
    }
    code
}

fn escaped_char(c: char) -> String {
    if let Some((_, command)) = MATH.iter().find(|(symbol, _)| *symbol == c) {
        return format!("${command}$");
    }
    match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '"' => "\\texttt{\\char34}".into(),
        '-' => "-{}".into(),
        '`' => "{}`{}".into(),
        '\u{a0}' => "~".into(),
        '„' => ",,".into(),
        'α'..='ω' => {
            let name = GREEK.split(' ').nth(c as usize - 'α' as usize);
            format!("$\\{}$", name.expect("each letter has a command"))
        }
        '₀'..='₉' => format!("$_{}$", c as u32 - '₀' as u32),
        _ if c.is_control() => " ".into(),
        _ if has_glyph(c) => c.into(),
        _ => format!("[U+{:04X}]", c as u32),
    }
}

fn has_glyph(c: char) -> bool {
    let is_latin_1_letter = ('À'..='ÿ').contains(&c) && !"ÐÞðþ".contains(c);
    c.is_ascii() || is_latin_1_letter || "“”‘’–—…°§ŁłŠšŽžČčŘřŒœ".contains(c)
}

/// In ems of Computer Modern, and never too little.
pub fn width(text: &str) -> f64 {
    text.chars().map(char_width).sum()
}

fn char_width(c: char) -> f64 {
    match c {
        'i' | 'l' | '.' | ',' | ':' | ';' | '\'' | '!' | '[' | ']' => 0.28,
        ' ' | 'j' | 'f' | '-' => 0.34,
        'r' | 's' | 't' | '(' | ')' | 'I' => 0.4,
        'c' | 'e' | 'z' => 0.45,
        '0'..='9' | 'a' | 'g' | 'o' | '/' => 0.5,
        'm' | '%' | '#' => 0.84,
        'M' | 'W' => 1.03,
        'w' | 'A'..='Z' => 0.79,
        'a'..='z' | 'ä' | 'ö' | 'ü' | 'ß' | '"' => 0.56,
        '=' | '+' | '±' | '≥' | '≤' | '<' | '>' => 0.8,
        _ if c.is_control() => 0.34,
        _ => match escaped_char(c) {
            code_point if code_point.starts_with("[U+") => 0.75 * code_point.len() as f64,
            _ => 1.2,
        },
    }
}
