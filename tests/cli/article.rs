//! Articles and templates on the command line.

use std::fs;

use crate::sandbox::{Sandbox, assert_contains, study};

const VALUE: &str = "{{ value(strategy='bisect') }}";

fn with_article(text: &str) -> Sandbox {
    let sandbox = Sandbox::with(&experiment("article = 'text.md'"));
    sandbox.write("text.md", text);
    sandbox
}

fn experiment(report: &str) -> String {
    let study = study("guess", "n = 100", "'bisect', 'random'");
    format!("title = '<b>{{{{ body }}}}'\ntrials = 300\n{study}[report]\n{report}")
}

#[test]
fn editing_the_text_replays_nothing_and_the_results_keep_it() {
    let sandbox = with_article("First.");
    assert_eq!(sandbox.computed(""), 600);
    sandbox.write("text.md", format!("\u{feff}Größe\r\n{VALUE}\r\n"));
    assert_eq!(sandbox.computed(""), 0);
    assert_contains(&sandbox.read("reports/x/article.md"), &["Größe\n5.8\n"]);

    fs::remove_file(sandbox.path("text.md")).unwrap();
    sandbox.ok("report reports/x --out again");
    for name in ["article.md", "report.html"] {
        assert_eq!(
            sandbox.read(&format!("again/{name}")),
            sandbox.read(&format!("reports/x/{name}"))
        );
    }
    sandbox.write("new.md", format!("New {VALUE}"));
    sandbox.ok("report reports/x --article new.md");
    assert_contains(&sandbox.read("reports/x/article.md"), &["New 5.8"]);
    sandbox.write("new.md", "{{ figure(id='guess-mean') }}");
    sandbox.refuses(
        "report reports/x --article new.md",
        &["new.md:1", "`guess-means`"],
    );

    sandbox.write("x.toml", experiment(""));
    sandbox.ok("run x.toml");
    assert!(!sandbox.path("reports/x/article.md").exists());
}

#[test]
fn a_mistake_is_found_before_any_game_is_played() {
    let sandbox = with_article("Fine.\n\n{{ table(id='guess-result') }}");
    for command in [
        "run x.toml",
        "run x.toml --dry-run",
        "check x.toml --update-baseline",
    ] {
        let endless = format!("{command} --trials 1e15");
        sandbox.refuses(&endless, &["text.md:3:1", "did you mean `guess-results`"]);
    }
    assert!(!sandbox.path("reports").exists());
    sandbox.write("x.toml", experiment("article = 'txet.md'"));
    sandbox.refuses("run x.toml", &["x.toml:8", "txet.md cannot be read"]);
    sandbox.write("x.toml", experiment("article = '.'"));
    sandbox.refuses("run x.toml", &["not a text file"]);
}

#[test]
fn shards_give_the_same_article() {
    let sandbox = with_article("{{ value(strategy='random', simulated=true) }}");
    sandbox.ok("run x.toml --out whole");
    sandbox.ok("run x.toml --shard 1/2 --out parts");
    sandbox.ok("run x.toml --shard 2/2 --out parts");
    sandbox.ok("merge parts --out parts");
    assert_eq!(sandbox.data("parts"), sandbox.data("whole"));
    assert_eq!(
        sandbox.read("parts/article.md"),
        sandbox.read("whole/article.md")
    );
    sandbox.write("text.md", "Another.");
    sandbox.ok("run x.toml --shard 2/2 --out parts");
    sandbox.refuses("merge parts --out parts", &["article"]);
}

#[test]
fn an_authors_own_files_are_never_overwritten() {
    let sandbox = with_article("Text.");
    sandbox.write("article.md", "Mine.");
    sandbox.refuses("run x.toml --out .", &["not written by guesslab"]);
    sandbox.refuses(
        "check x.toml --update-baseline --html text.md",
        &["text.md"],
    );
    sandbox.write("x.toml", experiment("article = 'article.md'"));
    sandbox.refuses("run x.toml --out .", &["your own text"]);
    sandbox.write("x.toml", experiment(""));
    sandbox.ok("run x.toml --out .");
    assert_eq!(
        [sandbox.read("article.md"), sandbox.read("text.md")],
        ["Mine.", "Text."]
    );
    sandbox.write("x.toml", experiment("template = 'report.html'"));
    sandbox.write("report.html", "{{ body }}");
    sandbox.refuses("run x.toml --out .", &["your own text"]);
}

#[test]
fn a_secret_is_not_published_as_an_article() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("in")).unwrap();
    for (name, code) in [("../key", 2), (".env", 2), ("../text.md", 0), ("notes", 0)] {
        sandbox.write(&format!("in/{name}"), "Text.");
        sandbox.write("in/x.toml", experiment(&format!("article = '{name}'")));
        sandbox.exits(code, "run in/x.toml");
    }
}

#[test]
fn a_template_replaces_the_frame() {
    let sandbox = Sandbox::with(&experiment(""));
    sandbox.ok("run x.toml");
    let standard = sandbox.read("reports/x/report.html");
    sandbox.ok("init x.toml --template");
    sandbox.ok("report reports/x --template template.html");
    assert_eq!(sandbox.read("reports/x/report.html"), standard);

    sandbox.write("x.toml", experiment("template = 'template.html'"));
    sandbox.write(
        "template.html",
        "<style>a{#b}</style>{{title}}|{{ body | safe }}|End",
    );
    sandbox.ok("run x.toml");
    let page = sandbox.read("reports/x/report.html");
    assert!(
        page.starts_with("<style>a{#b}</style>&lt;b&gt;{{ body }}|<section")
            && page.ends_with("|End")
    );
    for (mistake, expected) in [
        ("{{ bdoy }}", "did you mean `body`"),
        ("{% include 'x.toml' %}", "no loops"),
        ("{{ body }}{{body}}", "already"),
        ("{{ body", "no end"),
    ] {
        sandbox.write("template.html", format!("<p>\n{mistake}"));
        sandbox.refuses("run x.toml", &["template.html:2", expected]);
    }
}

#[test]
fn the_starters_run_without_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.ok("init new/x.toml --article --template");
    let output = sandbox.ok("run new/x.toml --quiet");
    assert_eq!(output.stderr, "");
    assert_contains(
        &sandbox.read("reports/x/article.md"),
        &["9.01 attempts", "![Figure 1"],
    );
    sandbox.refuses("init new/y.toml --article", &["text.md", "exists already"]);
    assert!(!sandbox.path("new/y.toml").exists());
    sandbox.ok("init python/x.toml --article --python");
    sandbox.refuses("run python/x.toml", &["--allow-commands"]);
}
