//! Users' text stays text.

use crate::sandbox::{Sandbox, assert_contains, guess};

const LABEL: &str = "σ=N/4 \"Größe\", <b>&'";

#[test]
fn awkward_text_arrives_intact_and_inert() {
    let strategies = format!(
        "{{ name = 'bisect', label = {LABEL:?} }}, \
         {{ name = 'random', label = '=1+1' }}, \
         {{ name = 'blind', label = '[a|b_%]' }}"
    );
    let study = guess("n = [4, 9]\ntrials = 50", &strategies);
    let lab = Sandbox::with(&format!("title = '</script> {{{{ 1 }}}}'\n{study}"));
    lab.ok("run x.toml");
    lab.ok("diff reports/x reports/x --junit gate.xml --markdown gate.md --html gate.html");

    let results = lab.json("reports/x/results.json");
    assert_eq!(results["cells"][2]["label"], "=1+1");
    let labels = lab.column("reports/x/summary.csv", "label");
    assert_eq!([&labels[0], &labels[2]], [LABEL, "'=1+1"]);
    let series = lab.column("reports/x/figures/guess-means.csv", "series");
    assert!(series.iter().all(|name| !name.starts_with('=')));
    for page in ["reports/x/report.html", "gate.html"].map(|name| lab.read(name)) {
        assert_contains(&page, &["script&gt; {{ 1 }}", "&lt;b&gt;&amp;"]);
        assert!(!page.contains("<b>&") && !page.contains("</script> {{"));
    }
    let texts = ["reports/x/figures/guess-means.svg", "gate.xml"].map(|name| lab.read(name));
    let [svg, junit] = [&texts[0], &texts[1]].map(|text| roxmltree::Document::parse(text).unwrap());
    let mut labels = svg.descendants().filter(|node| node.has_tag_name("text"));
    assert!(labels.any(|node| node.text() == Some(LABEL)));
    let mut names = junit.descendants().flat_map(|node| node.attribute("name"));
    assert!(names.any(|name| name == format!("{LABEL}, n = 4")));
    for markdown in ["reports/x/tables/guess-results.md", "gate.md"] {
        lab.assert_holds(markdown, &["&lt;b&gt;&amp;'", r"\[a\|b\_%\]"]);
    }
    let expected = [r"$\sigma$=N/4", r"$<$b$>$\&'", r"{}[a$|$b\_\%]"];
    lab.assert_holds("reports/x/tables/guess-results.tex", &expected);
}

#[test]
fn ids_neither_escape_nor_collide() {
    let [long, twin] = [1, 2].map(|end| format!("{}{end}", "x".repeat(80)));
    let ids = ["../../../x", "a/b", "a_b", "A_B", &long, &twin, "猫", "犬"];
    let studies = ids.map(|id| guess(&format!("id = '{id}'\nn = 5\ntrials = 9"), "'bisect'"));
    let lab = Sandbox::with(&studies.concat());
    lab.ok("run x.toml");
    assert_eq!(lab.list("."), ["./reports", "./x.toml"]);
    let mut tables = lab.list("reports/x/tables");
    tables.retain(|name| name.contains("results") && name.ends_with(".csv"));
    assert_eq!(tables.len(), ids.len());
}
