use proptest::prelude::*;

use super::*;

fn set(formulas: &[&str]) -> Vec<Result<String, Refusal>> {
    let source = |tex: &&str| Source {
        tex: (*tex).into(),
        is_display: true,
    };
    typeset(&Vec::from_iter(formulas.iter().map(source)))
}

/// Tokens with spaces between them, and the parts of scripts and the like in brackets.
fn outline(node: roxmltree::Node) -> String {
    let name = node.tag_name().name();
    let parts = Vec::from_iter(node.children().map(outline));
    let arity = match name {
        "msub" | "msup" | "munder" | "mover" | "mfrac" | "mroot" => 2,
        "msubsup" | "munderover" => 3,
        "" => return node.text().unwrap_or_default().replace('\u{a0}', "_"),
        "mtr" => return format!("[{}]", parts.join("|")),
        _ => return Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" "),
    };
    assert_eq!(parts.len(), arity, "{name}: {parts:?}");
    format!("{name}({})", parts.join(", "))
}

fn outlines(formulas: &[&str]) -> Vec<String> {
    let of_markup = |markup: String| {
        let document = roxmltree::Document::parse(&markup);
        document.map_or(markup.clone(), |document| outline(document.root_element()))
    };
    Vec::from_iter(set(formulas).into_iter().map(Result::unwrap).map(of_markup))
}

#[test]
fn formulas_have_the_parts_that_latex_gives_them() {
    for (tex, expected) in [
        (r"1{,}71 \log_2 n < 3", "1,71 msub(log, 2) n < 3"),
        (r"2.5 \cdot 10^9", "2.5 ⋅ msup(10, 9)"),
        (r"a\ b,~q", "a b , q"),
        (r"\operatorname*{arg\,max}_x f", "munder(arg max, x) f"),
        (r"\operatorname{\mathbb{E}} X \operatorname{<b>}", "𝔼 X <b>"),
        (
            r#"\text{f\"ur \textbf{alle} größer $n$}"#,
            "für_ alle _größer_ n",
        ),
        (
            r"\sum_{i=1} ^ {n} \int_0^1",
            "munderover(∑, i = 1, n) msubsup(∫, 0, 1)",
        ),
        (r"k'_t", "msubsup(k, t, ′)"),
        (r"a \mod b \boxed{x}", "a mod b x"),
        (r"a \\ b", "[a] [b]"),
        (r"{n \choose k} {a \over b}", "( mfrac(n, k) ) mfrac(a, b)"),
        (
            r"\mathbb{R1} \mathcal{AB} \mathbf{x} \boldsymbol{\beta\phi} \mathfrak{Z}",
            "ℝ 𝟙 𝒜 ℬ 𝐱 𝜷 𝝓 ℨ",
        ),
        (r"a \not\equiv b \neq c", "a ≡\u{338} b ≠ c"),
        (
            r"\begin{array}{c|c} a & b \\ \hline c & d \end{array}",
            "[a|b] [c|d]",
        ),
    ] {
        assert_eq!(outlines(&[tex]), [expected], "{tex}");
    }
}

#[test]
fn spaces_are_those_of_the_texbook() {
    let spaces = |tex: &str| {
        let markup = set(&[tex]).remove(0).unwrap();
        let widths = markup.split("<mspace width=\"").skip(1);
        let in_math_units = |rest: &str| {
            (18.0 * rest.split("em").next().unwrap().parse::<f64>().unwrap()).round() as u8
        };
        Vec::from_iter(widths.map(in_math_units))
    };
    assert_eq!(spaces("a + b = -c, d"), [4, 4, 5, 5, 3]);
    assert_eq!(spaces(r"2 \log n \sin(x)"), [3, 3, 3]);
    assert_eq!(spaces("x_{i+1} |a|/b"), [0; 0]);
}

#[test]
fn macros_hold_from_their_definition_on() {
    let formulas = [
        r"\newcommand{\R}{\mathbb{Q}} \newcommand\pair[2][0]{(#1, #2)} \DeclareMathOperator*{\best}{best}",
        r"\def\twice#1{#1#1} \let\root\sqrt \renewcommand{\sqrt}[1]{\root[3]{#1}}",
        r"\R \pair{a} \pair[1]b \best_x \twice\alpha x \sqrt{y}",
    ];
    let used = "ℚ ( 0 , a ) ( 1 , b ) munder(best, x) α α x mroot(y, 3)";
    assert_eq!(outlines(&formulas), ["", "", used]);
}

#[test]
fn equations_are_numbered_through_the_text() {
    let formulas = [
        r"\eqref{b:2} \ref{own}",
        r"\begin{equation} a \end{equation}",
        r"\begin{align} b &= 1 \label{b:2} \\ c &= 2 \nonumber \\ d &= 3 \tag{D} \label{own} \end{align}",
        r"e \label{e}",
        r"\begin{align*} f \end{align*}",
    ];
    let aligned = "[|b|= 1|(2)] [|c|= 2|] [|d|= 3|(D)]";
    let expected = ["(2) D", "[|a|(1)]", aligned, "[|e|(3)]", "[f]"];
    assert_eq!(outlines(&formulas), expected);
}

#[test]
fn what_cannot_be_set_is_named() {
    let calls_the_next = |(name, next)| format!(r"\def\m{name}#1{{\m{next}{{#1#1}}}}");
    let doubling = String::from_iter(('a'..='y').zip('b'..).map(calls_the_next)) + r"\ma x";
    let columns = r"\begin{alignat*} {4000000000}a&b\end{alignat*}";
    let braces = "{".repeat(LONGEST / 2) + &"}".repeat(LONGEST / 2);
    let nesting = r"\def\a{{{{{{{{{{{}}}}}}}}}}\rm\rm\rm\rm\rm\rm}\def\b{\a\a\a\a\a\a\a\a\a}";
    let nested_by_macros = nesting.to_owned() + &r"\b".repeat(40);
    for (tex, expected) in [
        (r"\frac{a}{b} \lcail x", r"`\lcail`"),
        (r"\href{https://example.org}{a}", "a link"),
        (r"\eqref{nowhere}", "`nowhere`"),
        (r"\def\a{\a} \a", "without end"),
        (&doubling, "without end"),
        (columns, "pairs of columns"),
        (r"\verbéaé", "plain sign"),
        (r"\message{a}", "cannot use"),
        (&"x".repeat(LONGEST + 1), "limit"),
        (&braces, "nested too deeply"),
        (&r"\rm".repeat(LONGEST / 3), "nested too deeply"),
        (&nested_by_macros, "nested too deeply"),
    ] {
        let problem = set(&[tex]).remove(0).unwrap_err().problem;
        assert!(problem.contains(expected), "{tex:.60}: {problem}");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(3000))]
    #[test]
    fn any_formula_gives_only_mathml(
        tex in r#"(\{|\}|\{<b>\}|[_^&<>x1äπ '"\#]|\\(frac|text|operatorname|not|big|label|log|&|left|right|mbox|,|def|a|tag|color|\\|hat|char)|\$|\{,\}|\\|\(){1,7}"#,
    ) {
        match set(&[&tex]).remove(0) {
            Ok(markup) if !markup.is_empty() => {
                let document = roxmltree::Document::parse(&markup).unwrap();
                outline(document.root_element());
                let mut elements = document.descendants().filter(|node| node.is_element());
                prop_assert!(elements.all(|node| node.tag_name().name().starts_with('m')), "{}", markup);
            }
            Ok(_) => {}
            // That is what a panic of the parser would give.
            Err(refusal) => prop_assert_ne!(refusal.problem, "this formula cannot be set"),
        }
    }
}
