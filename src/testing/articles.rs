//! An author's text, from the calls in it to the page and to `article.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use proptest::prelude::*;

use super::{play, play_plan, registry, rendered};
use crate::analysis::Analysis;
use crate::experiment::ExperimentFile;
use crate::output::{self, Publication};
use crate::results::{Overrides, Results, RunRecord, TextFile};
use crate::run::Finished;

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
    play(experiment, &registry())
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
    output::proofread(
        &Analysis::new(&with_text(text, "en"), &registry(), &[]),
        Vec::new(),
    )
    .map(|proof| proof.warnings)
}

/// Without the experiment's title in front.
fn markdown(text: &str, language: &str) -> String {
    proofread(text).unwrap();
    let file = rendered(&with_text(text, language), &registry(), "article.md");
    file.trim_start_matches("# Ours\n\n").into()
}

fn html(text: &str) -> String {
    proofread(text).unwrap();
    let page = rendered(&with_text(text, "en"), &registry(), "report.html");
    let (_, rest) = page.split_once("<article>").unwrap();
    rest.split_once("</article>").unwrap().0.into()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text:.3000}");
    }
}

#[test]
fn values_are_those_of_closed_forms() {
    // 2·(n + 1)/n · H(n) − 3, the mean depth in a random search tree.
    let harmonic: f64 = (1..=1024).map(|k| 1.0 / f64::from(k)).sum();
    let random = format!("{:.6}", 2.0 * 1025.0 / 1024.0 * harmonic - 3.0);
    for (arguments, english, german) in [
        (
            "strategy='random', n='2^10', digits=6",
            &*random,
            &*random.replace('.', ","),
        ),
        ("Strategy = \"BISECT\",\n n = 100,", "5.8", "5,8"),
        ("strategy='bisect', n=100, digits=0", "6", "6"),
        ("claim='ten'", "11", "11"),
        (
            "solve='guess',\u{a0}n=2000, statistic='first'",
            "977 to 1,024",
            "977 bis 1.024",
        ),
        ("solve='memory', n=2", "0.66667", "0,66667"),
        (
            "solve='memory', n=16, statistic='naive_calls'",
            "1,609,332,928",
            "1.609.332.928",
        ),
        (
            "solve='guess', n=100, statistic='first'",
            "37 to 64",
            "37 bis 64",
        ),
        (
            "solve='guess', n=[127, 1023], statistic='worst', growth='slope', digits=2",
            "1.00",
            "1,00",
        ),
        (
            "strategy='bisect', n=100, measure='work', digits=1",
            "5.8",
            "5,8",
        ),
        ("strategy='blind', digits=1", "≥ 4.9", "≥ 4,9"),
        // Halving finds 8 numbers in 21 attempts, which makes 2.625.
        ("solve='guess', n=8, digits=2", "2.63", "2,63"),
        (
            "strategy='bisect', n=100, above=6, percent=true",
            "37%",
            "37\u{a0}%",
        ),
    ] {
        let text = format!("{{{{ value({arguments}) }}}}");
        assert_eq!(
            [markdown(&text, "en"), markdown(&text, "de")],
            [english, german]
        );
    }
}

#[test]
fn a_count_beyond_floats_has_all_its_digits() {
    // The four cases of the recurrence, each a call if it can happen. The last pair needs only the first.
    fn calls(n: u32, m: u32, known: &mut BTreeMap<(u32, u32), u128>) -> u128 {
        if let Some(&count) = known.get(&(n, m)).or((n == 0).then_some(&1)) {
            return count;
        }
        let cases = [
            (m > 0, 0, -1),
            (n > 1, 1, 0),
            (n > 1 && m > 0, 1, 0),
            (n > 1, 2, 2),
        ];
        let mut count = 1;
        for (_, gone, more) in cases.into_iter().filter(|case| case.0) {
            count += calls(n - gone, m.saturating_add_signed(more), known);
        }
        known.insert((n, m), count);
        count
    }
    assert_eq!(calls(17, 0, &mut BTreeMap::new()), 7_792_574_517);
    for n in [30, 45] {
        let text = markdown(
            &format!("{{{{ value(solve='memory', n={n}, statistic='naive_calls') }}}}"),
            "en",
        );
        assert_eq!(
            text.replace(',', ""),
            calls(n, 0, &mut BTreeMap::new()).to_string()
        );
    }
}

#[test]
fn a_negative_value_is_squared_as_a_whole() {
    let call = "{{ value(solve='duel', n=3, digits=1) }}";
    let value = markdown(call, "en");
    assert_eq!(value, "−0.2");
    assert_eq!(
        markdown(&format!("${call}^2$, $x = {call}$"), "en"),
        "${(-0.2)}^2$, $x = {-0.2}$"
    );
}

#[test]
fn only_a_page_with_formulas_has_their_font_and_every_refusal_is_listed() {
    let has_the_font =
        |text| rendered(&with_text(text, "en"), &registry(), "report.html").contains("@font-face");
    assert!(has_the_font("$x$") && !has_the_font("It costs $3-$4."));
    let error = proofread("$\\lcail x$\n\n$$\\begin{tikzcd} x \\end{tikzcd}$$\n\n{{ valeu() }}")
        .unwrap_err();
    assert_has(&error, &["text.md:1:", "text.md:3:", "text.md:5:"]);
}

#[test]
fn a_simulated_value_has_the_interval_of_the_table_and_never_one_of_zero() {
    let call = "{{ value(strategy='random', n=100, simulated=true) }}";
    let value = markdown(call, "en");
    let table = rendered(&RESULTS, &registry(), "tables/s-results.md");
    assert!(
        value.contains(" ± ") && table.contains(&format!("| {value} |")),
        "{value}"
    );
    assert!(markdown(&call.replace(')', ", digits=0)"), "en").ends_with(" ± 1"));
}

#[test]
fn a_sample_never_passes_for_exact_and_a_bound_still_holds_when_rounded() {
    let experiment = "[[study]]\ngame = 'guess'\nn = 1000\nstrategies = [\
        { name = 'mcmc', trials = 1 }, { name = 'mcmc', label = 'three', trials = 3 }]\n\
        [[study]]\nid = 'alike'\ngame = 'guess'\nn = 1000\ntrials = 200\nsecret = { zipf = 30 }\n\
        strategies = [{ name = 'bisect', first = 1 }]\n\
        [[study]]\nid = 'capped'\ngame = 'guess'\nn = 100\nmax_attempts = 5\nstrategies = ['blind', 'random']";
    let mut results = play(experiment, &registry());
    let text = "{{ value(strategy='mcmc') }}|{{ value(strategy='bisect', simulated=true) }}|\
        {{ value(strategy='three', statistic='median') }}|{{ value(strategy='blind', digits=0) }}\n\
        {{ table(id='capped-ranking') }}";
    results.outline.report = with_text(text, "en").outline.report;
    let markdown = rendered(&results, &registry(), "article.md");
    let values: Vec<&str> = markdown.lines().nth(2).unwrap().split('|').collect();
    assert!(
        values[..3]
            .iter()
            .all(|value| value.ends_with(')') && !value.contains('≥')),
        "{values:?}"
    );
    assert_eq!(values[3], "≥ 4");
    assert_has(&markdown, &["| blind | 100 | ≥ 4.9 | unfinished games |"]);
    let ranking = rendered(&results, &registry(), "tables/guess-ranking.md");
    let single_game = ranking.lines().find(|row| row.starts_with("| mcmc |"));
    assert!(single_game.unwrap().contains(" to "), "{ranking}");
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
    assert_has(
        &page,
        &[
            "href=\"#figure-groesse\">Figure 2</a>",
            "href=\"#table-claims\">Table 1</a>:</p>",
            ">Figure 1: Mine</a>",
            "<figcaption>*Own*</figcaption>",
            "href=\"#claim-ten\">refuted</a>.</p>",
            "&lt;i&gt;Ten&lt;",
        ],
    );
    assert_eq!(page.matches("<figure ").count(), 2);
    assert_has(
        &markdown(text, "de"),
        &[
            "See [Abbildung 2](figures/groesse.svg) and [Tabelle 1](tables/claims.md):\n\n![Abbildung 1: Mine](figures/s-distribution.svg)",
            "\\*Own\\*\n",
            "\n\nThe claim is widerlegt.\n\n> **Widerlegt:** „&lt;i&gt;Ten",
        ],
    );
}

#[test]
fn calls_stand_in_formulas_but_not_in_code() {
    let call = "{{ value(strategy='bisect', n=100) }}";
    let text =
        format!("$x = \\frac{{{{f(a)}}}}{{{call}}}$ `{call}` \\{{{{ 1 }}}}\n\n```\n{call}\n```\n");
    let page = html(&text);
    assert_has(
        &page,
        &["<mn>5.8</mn>", &format!("<code>{call}</code> {{{{ 1 }}}}")],
    );
    assert_eq!(page.matches(call).count(), 2);
    assert_eq!(markdown(&text, "de"), text.replacen(call, "{5{,}8}", 1));
}

#[test]
fn a_number_with_an_interval_gets_brackets_where_it_is_calculated_with() {
    let call = "{{ value(strategy='random', n=100, simulated=true, digits=0) }}";
    let text = format!("$x = {call}$, $2 \\cdot {call}$, ${call}^2$");
    let expected = "$x = {N ± 1}$, $2 \\cdot {(N ± 1)}$, ${(N ± 1)}^2$";
    assert_eq!(markdown(&text, "en").replace(['7', '8'], "N"), expected);
    assert_eq!(html(&text).matches(">(</mo>").count(), 2);
}

#[test]
fn a_formula_of_several_lines_stays_whole() {
    let text = "So\n$$\na\n+ b\n=\n\n- c<d\n$$\n\n```\n$$\n+ e\n$$\n```\n\n$$\nf\n$$\n";
    let page = html(text);
    assert_eq!(page.matches("<math").count(), 2);
    assert!(!page.contains("<li>") && !page.contains("<h2"), "{page}");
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
        assert_has(&warnings[0], &["text.md:1:", expected]);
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
    let page = html(text);
    assert_has(
        &page,
        &[
            "&lt;div onclick",
            "<em>a</em> <code>&lt;u&gt;</code>",
            "&lt;img src=x&gt; c javascript:d",
        ],
    );
    assert_has(&page, &["<a href=\"https://example.org/e.png\">e</a>"]);
    assert_eq!(proofread(text).unwrap().len(), 3);

    let mut blog = String::new();
    pulldown_cmark::html::push_html(
        &mut blog,
        pulldown_cmark::Parser::new(&markdown(text, "en")),
    );
    assert_has(
        &blog,
        &[
            "&lt;div onclick",
            "<code>&lt;u&gt;</code>",
            "<img src=\"https://example.org/e.png\"",
        ],
    );
    for output in [page, blog] {
        for markup in ["<div onclick", "<img src=x", "href=\"javascript", "<b>"] {
            assert!(!output.contains(markup), "{markup} in {output}");
        }
    }
}

#[test]
fn an_own_title_and_front_matter_are_respected() {
    let text = "---\ntitle: Für das Blog\n---\n\n# Mine\n\n### Deep\n";
    let page = rendered(&with_text(text, "en"), &registry(), "report.html");
    assert_has(&page, &["<title>Mine</title>", "<h2 id=\"deep\">Deep</h2>"]);
    assert!(!page.contains("Blog"));
    assert_eq!(markdown(text, "en"), text);
    assert_has(
        &html("---\nNote: read this\n\nIt matters.\n\n---\n"),
        &["It matters."],
    );
    assert_has(
        &html("# One\n# Two\n# Two"),
        &["<h2 id=\"one\">", "href=\"#two-"],
    );
}

#[test]
fn a_mistake_names_its_line_and_the_way_out() {
    for (mistake, expected) in [
        ("{{ valeu(n=1) }}", "did you mean `value`"),
        ("$x = {{ valeu(n=1) }}$", "did you mean `value`"),
        ("{{ value(stratgy='random') }}", "did you mean `strategy`"),
        (
            "{{ value(strategy='randmo', n=100) }}",
            "did you mean `random`",
        ),
        (
            "{{ value(strategy='random', n=1000) }}",
            "the file has 100 and 1024",
        ),
        ("{{ value(strategy='random') }}", "`n` is needed"),
        ("{{ value(strategy='random', n=1,024) }}", "decimal comma"),
        ("{{ value(strategy=„random“) }}", "straight quotes"),
        ("{{ value(strategy=„mcmc(beta=1)“) }}", "straight quotes"),
        (
            "{{ value(strategy='random', n=100, simulated=True) }}",
            "small letters",
        ),
        ("{{ value(claim='ten', n=100) }}", "remove it"),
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
        ("{{ value(strategy='random', n=1.000) }}", "1_000"),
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
        let error = proofread(&format!("Größe\n\n{mistake}\n\nend")).unwrap_err();
        assert_has(&error, &["text.md:3:", expected]);
    }
    for call in ["figure(id='s-means')", "play(game='guess')", "findings()"] {
        let error = proofread(&format!("{{{{ {call} }}}}\n").repeat(2)).unwrap_err();
        assert_has(&error, &["text.md:2:", "already"]);
    }
}

#[test]
fn stored_results_open_whatever_their_text_asks_for() {
    for (text, on_the_page, warning) in [
        (
            "{{ figure(id='s-time') }}",
            "[not in these results]",
            "no figure `s-time`",
        ),
        (
            "{{ from_a_later_version() }}",
            "id=\"section-s\"",
            "standard page",
        ),
    ] {
        let results = with_text(text, "en");
        assert_has(
            &rendered(&results, &registry(), "report.html"),
            &[on_the_page],
        );
        let publication = Publication::render(&Analysis::new(&results, &registry(), &[]));
        assert_has(&publication.warnings.concat(), &[warning]);
    }
}

fn shipped(name: &str) -> crate::experiment::Plan {
    shipped_file(name).plan(&registry()).unwrap()
}

fn shipped_file(name: &str) -> ExperimentFile {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("experiments/{name}.toml"));
    let overrides = Overrides {
        trials: Some(30),
        ..Overrides::default()
    };
    ExperimentFile::read(&path, overrides).unwrap()
}

#[test]
fn made_up_games_give_the_exhibits_of_real_ones() {
    let names = |results: &Results, run: &RunRecord| -> BTreeSet<String> {
        let publication = Publication::render(&Analysis::new(results, &registry(), &run.cells));
        publication
            .files
            .iter()
            .map(|(name, _)| name.clone())
            .collect()
    };
    for name in [
        "articles",
        "compare",
        "luck-skill-memory",
        "mcmc-tuning",
        "opponents",
    ] {
        let plan = shipped(name);
        let made_up = Finished::made_up(&plan);
        let real = crate::run::play(&plan, &Default::default()).unwrap();
        let expected = names(&made_up.results, &made_up.record);
        let given = names(&real.results, &real.record);
        assert!(given.is_subset(&expected), "{name}");
        // Real games may all end alike, and then have no variance to share out.
        let mut missing = expected.difference(&given);
        assert!(missing.all(|file| file.contains("-variance.")), "{name}");
    }
}

#[test]
fn every_claim_of_the_shipped_articles_leads_to_its_evidence() {
    for name in [
        "articles",
        "duel",
        "mastermind",
        "mcmc-tuning",
        "unreliable",
    ] {
        let (file, mut plan) = (shipped_file(name), shipped(name));
        output::rehearse(&mut plan, &file, &registry()).unwrap();
        let page = rendered(
            &Finished::made_up(&plan).results,
            &registry(),
            "report.html",
        );
        let cards = Vec::from_iter(page.split("class=\"claim ").skip(1));
        assert!(!cards.is_empty(), "{name}");
        for card in cards {
            let (card, _) = card.split_once("</aside>").unwrap();
            assert!(
                ["<a href=", "<table", "guesslab solve"]
                    .iter()
                    .any(|way| card.contains(way)),
                "{card}"
            );
        }
    }
}

#[test]
fn the_two_shipped_articles_have_the_same_games_calls_and_every_claim() {
    let [english, german] = ["articles", "articles-de"].map(|name| {
        let results = play_plan(&shipped(name), 2);
        let text = results.outline.report.article.clone().unwrap().text;
        for claim in &results.outline.claims {
            assert_has(&text, &[&format!("claim(id=\"{}\")", claim.id)]);
        }
        let verdicts = rendered(&results, &registry(), "claims.csv");
        let mut numbers = Vec::new();
        for row in csv::Reader::from_reader(verdicts.as_bytes()).records() {
            numbers.extend(row.unwrap().iter().take(8).map(String::from));
        }
        let tallies: Vec<_> = results.cells.into_iter().map(|cell| cell.tally).collect();
        let calls = text
            .split("{{ ")
            .skip(1)
            .map(|call| call.split('(').next().map(String::from));
        (tallies, numbers, Vec::from_iter(calls))
    });
    assert_eq!(english, german);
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
                let mut blog = String::new();
                let markdown = markdown(&text, "en");
                let options = pulldown_cmark::Options::ENABLE_MATH;
                pulldown_cmark::html::push_html(&mut blog, pulldown_cmark::Parser::new_ext(&markdown, options));
                for output in [html(&text), blog] {
                    for bad in ["<x-bad", "href=\"javascript", "\u{fdd1}", "\u{1}", "\u{3}"] {
                        prop_assert!(!output.contains(bad), "{:?} gives {:?}", text, output);
                    }
                }
            }
        }
    }
}
