//! Tables as Markdown and as LaTeX, with users' text kept inert.

use crate::exhibit::{Datum, Table};

pub fn markdown_text(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '~' | '$' | '#' => out.extend(['\\', c]),
            c => out.push(if c.is_control() { ' ' } else { c }),
        }
    }
    out
}

pub fn markdown(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let header = line(table.columns.iter().map(|name| markdown_text(name)).collect());
    let rule = line(
        (0..table.columns.len()).map(|column| (if table.is_numeric(column) { "--:" } else { "---" }).into()).collect(),
    );
    let rows = table.rows.iter().map(|row| line(row.iter().map(|datum| markdown_text(&datum.shown())).collect()));
    [header, rule].into_iter().chain(rows).collect()
}

/// A plain `tabular`, which needs no package.
pub fn latex(table: &Table) -> String {
    let is_prose = |column: usize| {
        table.rows.iter().any(|row| matches!(&row[column], Datum::Text(text) | Datum::Code(text) if text.len() > 60))
    };
    let alignment = |column| {
        if table.is_numeric(column) {
            "r"
        } else if is_prose(column) {
            "p{0.25\\linewidth}"
        } else {
            "l"
        }
    };
    // The empty group keeps a row that starts with `[` or `*` from being read as an option of the `\\` above.
    let line = |cells: Vec<String>| format!("{{}}{} \\\\\n", cells.join(" & "));
    let header = line(table.columns.iter().map(|name| latex_text(name)).collect());
    let rows: String =
        table.rows.iter().map(|row| line(row.iter().map(|datum| latex_text(&datum.shown())).collect())).collect();
    let columns: String = (0..table.columns.len()).map(alignment).collect();
    format!("\\begin{{tabular}}{{{columns}}}\n\\hline\n{header}\\hline\n{rows}\\hline\n\\end{{tabular}}\n")
}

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
fn latex_text(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" .,()=/".contains(&byte)) {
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
