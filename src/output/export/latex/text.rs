//! Users' text as LaTeX sets it: inert, and with a known width.

const GREEK: [&str; 25] = [
    "alpha",
    "beta",
    "gamma",
    "delta",
    "varepsilon",
    "zeta",
    "eta",
    "theta",
    "iota",
    "kappa",
    "lambda",
    "mu",
    "nu",
    "xi",
    "mathit{o}",
    "pi",
    "rho",
    "varsigma",
    "sigma",
    "tau",
    "upsilon",
    "varphi",
    "chi",
    "psi",
    "omega",
];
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
    if text
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b" .,()=/".contains(&byte))
    {
        return text.into();
    }
    let one = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '"' => "\\texttt{\\char34}".into(),
        '-' => "-{}".into(),
        '`' => "{}`{}".into(),
        '„' => ",,".into(),
        'α'..='ω' => format!("$\\{}$", GREEK[c as usize - 'α' as usize]),
        '₀'..='₉' => format!("$_{}$", c as u32 - '₀' as u32),
        c if c.is_control() => " ".into(),
        c => match MATH.iter().find(|(symbol, _)| *symbol == c) {
            Some((_, command)) => format!("${command}$"),
            None if c.is_ascii()
                || "“”‘’–—…°§ŁłŠšŽžČčŘřŒœ".contains(c)
                || (('À'..='ÿ').contains(&c) && !"ÐÞðþ".contains(c)) =>
            {
                c.into()
            }
            None => format!("[U+{:04X}]", c as u32),
        },
    };
    text.chars().map(one).collect()
}

/// In ems of Computer Modern, and never too little.
pub fn width(text: &str) -> f64 {
    let one = |c: char| match c {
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
        c if c.is_control() => 0.34,
        c => match escaped(c.encode_utf8(&mut [0; 4])) {
            code_point if code_point.starts_with("[U+") => 0.75 * code_point.len() as f64,
            _ => 1.2,
        },
    };
    text.chars().map(one).sum()
}
