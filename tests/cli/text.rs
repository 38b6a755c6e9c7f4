//! Users' text stays text.

use crate::sandbox::{Sandbox, assert_contains, study};

const LABEL: &str = "σ=N/4 \"Größe\", <b>&'";

#[test]
fn awkward_text_arrives_intact_and_inert() {
    let strategies = format!(
        "{{ name = 'bisect', label = {LABEL:?} }}, \
         {{ name = 'random', label = '=1+1' }}, \
         {{ name = 'blind', label = '[a|b_%]' }}"
    );
    let lab = Sandbox::with(&format!(
        "title = '</script> {{{{ 1 }}}}'\n{}",
        study("guess", "n = [4, 9]\ntrials = 50", &strategies)
    ));
    lab.ok("run x.toml");
    lab.ok("diff reports/x reports/x --junit gate.xml --markdown gate.md --html gate.html");

    assert_eq!(
        lab.json("reports/x/results.json")["cells"][2]["label"],
        "=1+1"
    );
    let rows = lab.csv("reports/x/summary.csv");
    assert_eq!(
        (rows[0]["label"].as_str(), rows[2]["label"].as_str()),
        (LABEL, "'=1+1")
    );
    assert!(
        lab.csv("reports/x/figures/guess-means.csv")
            .iter()
            .all(|row| !row["series"].starts_with('='))
    );
    for page in ["reports/x/report.html", "gate.html"].map(|name| lab.read(name)) {
        assert_contains(&page, &["script&gt; {{ 1 }}", "&lt;b&gt;&amp;"]);
        assert!(!page.contains("<b>&") && !page.contains("</script> {{"));
    }
    let svg = lab.read("reports/x/figures/guess-means.svg");
    assert!(
        roxmltree::Document::parse(&svg)
            .unwrap()
            .descendants()
            .any(|node| node.has_tag_name("text") && node.text() == Some(LABEL))
    );
    let junit = lab.read("gate.xml");
    assert!(
        roxmltree::Document::parse(&junit)
            .unwrap()
            .descendants()
            .any(|node| node.attribute("name") == Some(&format!("{LABEL}, n = 4")))
    );
    for markdown in ["reports/x/tables/guess-results.md", "gate.md"] {
        assert_contains(&lab.read(markdown), &["&lt;b&gt;&amp;'", r"\[a\|b\_%\]"]);
    }
    assert_contains(
        &lab.read("reports/x/tables/guess-results.tex"),
        &[r"$\sigma$=N/4", r"$<$b$>$\&'", r"{}[a$|$b\_\%]"],
    );
}

#[test]
fn ids_neither_escape_nor_collide() {
    let long = "x".repeat(80);
    let ids: [String; 8] = [
        "../../../x".into(),
        "a/b".into(),
        "a_b".into(),
        "A_B".into(),
        format!("{long}1"),
        format!("{long}2"),
        "猫".into(),
        "犬".into(),
    ];
    let mut experiment = String::new();
    for id in &ids {
        let keys = format!("id = '{id}'\nn = 5\ntrials = 9");
        experiment += &study("guess", &keys, "'bisect'");
    }
    let lab = Sandbox::with(&experiment);
    lab.ok("run x.toml");
    assert_eq!(lab.list("."), ["./reports", "./x.toml"]);
    assert_eq!(
        lab.list("reports/x/tables")
            .iter()
            .filter(|name| name.contains("results") && name.ends_with(".csv"))
            .count(),
        ids.len()
    );
}
