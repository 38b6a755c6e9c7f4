//! An author's text, from the calls in it to the page and to `article.md`.

mod shipped;
mod values;

use std::sync::LazyLock;

use proptest::prelude::*;
use pulldown_cmark::{Options, Parser};

use super::common::{analysed, assert_contains, assert_lacks, output, played, published};
use crate::results::{Results, TextFile};

static RESULTS: LazyLock<Results> = LazyLock::new(|| {
    let experiment = r#"
        title = "Ours"
        trials = 400
        [[study]]
        id = "s"
        game = "guess"
        n = [100, 1024]
        measures = "work"
        strategies = ["bisect", "random", { name = "mcmc", n_iter = 20, label = "<b>*ö*|$" }]
        [[study]]
        id = "capped"
        game = "guess"
        n = 100
        max_attempts = 5
        strategies = "blind"
        [[figure]]
        id = "Größe"
        study = "s"
        [[claim]]
        id = "ten"
        says = "<i>Ten</i> suffice."
        strategy = "bisect"
        n = 1024
        statistic = "max"
        at_most = 10
        expect = "refuted"
    "#;
    played(experiment)
});

fn with_text(text: &str, language: &str) -> Results {
    let mut results = RESULTS.clone();
    results.outline.report.language = Some(language.into());
    results.outline.report.article = Some(TextFile {
        name: "text.md".into(),
        text: text.into(),
        pictures: Default::default(),
        path: None,
    });
    results
}

fn proofread(text: &str) -> Result<Vec<String>, String> {
    let results = with_text(text, "en");
    crate::output::proofread(&analysed(&results), Vec::new()).map(|proof| proof.warnings)
}

/// Without the experiment's title in front.
fn markdown(text: &str, language: &str) -> String {
    proofread(text).unwrap();
    let file = output(&with_text(text, language), "article.md");
    file.trim_start_matches("# Ours\n\n").into()
}

/// What another program makes of `article.md`.
fn as_a_blog(text: &str, options: Options) -> String {
    let (markdown, mut blog) = (markdown(text, "en"), String::new());
    pulldown_cmark::html::push_html(&mut blog, Parser::new_ext(&markdown, options));
    blog
}

fn html(text: &str) -> String {
    proofread(text).unwrap();
    let page = output(&with_text(text, "en"), "report.html");
    let (_, rest) = page.split_once("<article>").unwrap();
    rest.split_once("</article>").unwrap().0.into()
}

#[test]
fn only_a_page_with_formulas_has_their_font_and_every_refusal_is_listed() {
    let has_the_font = |text| output(&with_text(text, "en"), "report.html").contains("@font-face");
    assert!(has_the_font("$x$") && !has_the_font("It costs $3-$4."));
    let error = proofread("$\\lcail x$\n\n$$\\begin{tikzcd} x \\end{tikzcd}$$\n\n{{ valeu() }}")
        .unwrap_err();
    assert_contains(&error, &["text.md:1:", "text.md:3:", "text.md:5:"]);
}

#[test]
fn exhibits_are_numbered_in_the_order_of_the_text() {
    let text = "See {{ ref(id='Größe') }} and {{ ref(id='claims') }}:
{{ figure(id='s-distribution', title='Mine', caption='*Own*') }}
{{ table(id='claims') }}
{{ figure(id='Größe') }}
The claim is {{ claim(id='ten') }}.

{{ claim(id='ten') }}";
    let page = html(text);
    assert_contains(&page, &["href=\"#figure-groesse\">Figure 2</a>"]);
    assert_contains(&page, &["href=\"#table-claims\">Table 1</a>:</p>"]);
    assert_contains(&page, &[">Figure 1: Mine</a>", "&lt;i&gt;Ten&lt;"]);
    assert_contains(&page, &["<figcaption>*Own*</figcaption>"]);
    assert_contains(&page, &["href=\"#claim-ten\">refuted</a>.</p>"]);
    assert_eq!(page.matches("<figure ").count(), 2);
    let links = "See [Abbildung 2](figures/groesse.svg) and [Tabelle 1](tables/claims.md):\n\n![Abbildung 1: Mine](figures/s-distribution.svg)";
    let verdicts = "\n\nThe claim is widerlegt.\n\n> **Widerlegt:** „&lt;i&gt;Ten";
    assert_contains(&markdown(text, "de"), &[links, "\\*Own\\*\n", verdicts]);
}

#[test]
fn calls_stand_in_formulas_but_not_in_code() {
    let call = "{{ value(strategy='bisect', n=100) }}";
    let text =
        format!("$x = \\frac{{{{f(a)}}}}{{{call}}}$ `{call}` \\{{{{ 1 }}}}\n\n```\n{call}\n```\n");
    let page = html(&text);
    let expected = ["<mn>5.8</mn>", &format!("<code>{call}</code> {{{{ 1 }}}}")];
    assert_contains(&page, &expected);
    assert_eq!(page.matches(call).count(), 2);
    assert_eq!(markdown(&text, "de"), text.replacen(call, "{5{,}8}", 1));
}

#[test]
fn a_formula_of_several_lines_stays_whole() {
    let text = "So\n$$\na\n+ b\n=\n\n- c<d\n$$\n\n```\n$$\n+ e\n$$\n```\n\n$$\nf\n$$\n";
    let page = html(text);
    assert_eq!(page.matches("<math").count(), 2);
    assert_lacks(&page, &["<li>", "<h2"]);
    let expected = text.replace("\na\n+ b\n=\n\n- c<d\n", " a + b =  - c< d ");
    assert_eq!(markdown(text, "en"), expected);
    assert_eq!(proofread(text).unwrap(), [""; 0]);
}

#[test]
fn what_will_surprise_its_author_gets_a_warning() {
    for (text, expected) in [
        (r"\(x^2\)", "not read as a formula"),
        (r"\[ x \]", "not read as a formula"),
        (r"A lone $\frac{1}{2}", "not read as a formula"),
        ("| $|x|$ |\n|---|", "a formula's bar"),
        ("<!-- Solution: 42 -->", "readers will see"),
        ("![Skizze](Bilder/Größe (1).png)", "between < and >"),
        ("A note.[^1]", "has no text"),
        ("{{ figure(id='s-means', caption='$x$') }}", "plain text"),
        (" \n", "empty"),
    ] {
        let warnings = proofread(text).unwrap();
        assert_eq!(warnings.len(), 1, "{text}: {warnings:?}");
        assert_contains(&warnings[0], &["text.md:1:", expected]);
    }
    let innocent = "It costs $5, or \\$ 6 \\[sic]: `\\(`.[^1]\n\n[^1]: Note.\n\nEnd";
    assert_eq!(proofread(innocent).unwrap(), [""; 0]);
    let page = html(innocent);
    assert!(page.find("End").unwrap() < page.find("Note.").unwrap());
}

#[test]
fn raw_html_and_scripts_in_links_stay_text() {
    let text = "<div onclick='x'>\n*a* `<u>` {{ claim(id='ten') }}\n{{ findings() }}\n</div>\n\n\
                b <img src=x> [c](javascript:alert(1)) <javascript:d> ![e](https://example.org/e.png)";
    let (page, blog) = (html(text), as_a_blog(text, Options::empty()));
    assert_eq!(proofread(text).unwrap().len(), 3);
    assert_contains(&page, &["<em>a</em> <code>&lt;u&gt;</code>"]);
    assert_contains(&page, &["&lt;img src=x&gt; c javascript:d"]);
    assert_contains(&page, &["<a href=\"https://example.org/e.png\">e</a>"]);
    assert_contains(&blog, &["<img src=\"https://example.org/e.png\""]);
    let markup = ["<div onclick", "<img src=x", "href=\"javascript", "<b>"];
    for shown in [page, blog] {
        assert_contains(&shown, &["&lt;div onclick", "<code>&lt;u&gt;</code>"]);
        assert_lacks(&shown, &markup);
    }
}

#[test]
fn an_own_title_and_front_matter_are_respected() {
    let text = "---\ntitle: Für das Blog\n---\n\n# Mine\n\n### Deep\n";
    let page = output(&with_text(text, "en"), "report.html");
    assert_contains(&page, &["<title>Mine</title>", "<h2 id=\"deep\">Deep</h2>"]);
    assert!(!page.contains("Blog"));
    assert_eq!(markdown(text, "en"), text);
    let no_front_matter = html("---\nNote: read this\n\nIt matters.\n\n---\n");
    assert_contains(&no_front_matter, &["It matters."]);
    let three_titles = html("# One\n# Two\n# Two");
    assert_contains(&three_titles, &["<h2 id=\"one\">", "href=\"#two-"]);
}

#[test]
fn a_mistake_names_its_line_and_the_way_out() {
    let refused = |mistake: &str, expected: &str| {
        let error = proofread(&format!("Größe\n\n{mistake}\n\nend")).unwrap_err();
        assert_contains(&error, &["text.md:3:", expected]);
    };
    for (mistake, expected) in [
        ("{{ valeu(n=1) }}", "did you mean `value`"),
        ("$x = {{ valeu(n=1) }}$", "did you mean `value`"),
        ("{{ value(claim='ten') | round }}", "digits"),
        ("{{ value(claim='ten }}", "has no end"),
        ("{{ figure('s-means') }}", "key=value"),
        ("{{ figure(id='s-maens') }}", "did you mean `s-means`"),
        ("{{ figure(id='../../etc/passwd') }}", "there is no figure"),
        ("{{ figure(id='s-results') }}", "call `table`"),
        (
            "{{ table(id='claims') }} {{ table(id='claims') }}",
            "line of its own",
        ),
        ("- {{ findings() }}", "line of its own"),
        ("{{ ref(id='ten') }}", "call `claim`"),
        (
            "{{ figure(id='s-means', caption=\"$\\beta$\") }}",
            "single quotes",
        ),
        ("$$a &= b$$", "aligned"),
        ("{{ findings }}", "with brackets"),
        ("{{ ref(id='s-means') }}", "give it a place"),
        ("{{ claim(id='tne') }}", "did you mean `ten`"),
        ("{{ play(game='memroy') }}", "did you mean `memory`"),
        ("{{ get_env(name='HOME') }}", "there is no call `get_env`"),
        ("[a](<{{ claim(id='ten') }}>)", "cannot stand here"),
        ("$\\lcail x$", "`\\lcail`"),
    ] {
        refused(mistake, expected);
    }
    for (arguments, expected) in [
        ("stratgy='random'", "did you mean `strategy`"),
        ("strategy='randmo', n=100", "did you mean `random`"),
        ("strategy='random', n=1000", "the file has 100 and 1024"),
        ("strategy='random'", "`n` is needed"),
        ("strategy='random', n=1,024", "decimal comma"),
        ("strategy=„random“", "straight quotes"),
        ("strategy=„mcmc(beta=1)“", "straight quotes"),
        ("strategy='random', n=100, simulated=True", "small letters"),
        ("claim='ten', n=100", "remove it"),
        ("strategy='random', n=1.000", "1_000"),
    ] {
        refused(&format!("{{{{ value({arguments}) }}}}"), expected);
    }
    for call in ["figure(id='s-means')", "play(game='guess')", "findings()"] {
        let error = proofread(&format!("{{{{ {call} }}}}\n").repeat(2)).unwrap_err();
        assert_contains(&error, &["text.md:2:", "already"]);
    }
}

#[test]
fn stored_results_open_whatever_their_text_asks_for() {
    let opens = |text, on_the_page, warning| {
        let results = with_text(text, "en");
        assert_contains(&output(&results, "report.html"), &[on_the_page]);
        assert_contains(&published(&results).warnings.concat(), &[warning]);
    };
    let (absent, unknown) = ("{{ figure(id='s-time') }}", "{{ from_a_later_version() }}");
    opens(absent, "[not in these results]", "no figure `s-time`");
    opens(unknown, "id=\"section-s\"", "standard page");
}

proptest! {
    #![proptest_config(super::seeded(400))]
    #[test]
    fn any_text_gives_an_error_with_its_place_or_an_inert_page(
        pieces in prop::collection::vec(prop::sample::select(&[
            "{{ value(claim='ten') }}", "{{ claim(id='ten') }}", "\n{{ findings() }}\n", "{{", "}}",
            "<x-bad>", "<div>", "<!--", "\n", "\n\n", "$", "$$", "+ ", "`", "# ", "> ", "- ", "---\n", "a: ö", "|",
            "[", "](", ")", "![", "[^1]", "\\", "*", "    ", "\u{fdd0}0\u{fdd1}", "&#xFDD0;", "\u{1}", "javascript:",
        ][..]), 0..12),
    ) {
        let text = pieces.concat();
        match proofread(&text) {
            Err(error) => prop_assert!(error.contains("text.md:"), "{}", error),
            Ok(_) => {
                for shown in [html(&text), as_a_blog(&text, Options::ENABLE_MATH)] {
                    assert_lacks(&shown, &["<x-bad", "href=\"javascript", "\u{fdd1}", "\u{1}", "\u{3}"]);
                }
            }
        }
    }
}
