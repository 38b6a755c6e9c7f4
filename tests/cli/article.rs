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
    // What follows has the template among the files to reproduce it by.
    let page = || {
        sandbox
            .read("reports/x/report.html")
            .split_once("id=\"reproduce\"")
            .unwrap()
            .0
            .to_owned()
    };
    let standard = page();
    sandbox.ok("init x.toml --template");
    sandbox.ok("report reports/x --template template.html");
    assert_eq!(page(), standard);

    sandbox.write("x.toml", experiment("template = 'template.html'"));
    sandbox.write(
        "template.html",
        "<style>a{#b}</style>{{title}}|{{ body | safe }}|End",
    );
    sandbox.ok("run x.toml");
    let page = sandbox.read("reports/x/report.html");
    assert!(
        page.starts_with("<style>a{#b}</style>&lt;b&gt;{{ body }}|<div") && page.ends_with("|End")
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

const DOT: &str = "<svg xmlns='http://www.w3.org/2000/svg'><circle r='1'/></svg>";

#[test]
fn a_picture_is_embedded_copied_and_kept_with_the_results() {
    let sandbox = with_article("![A tree](pictures/der%20Baum.svg)");
    sandbox.refuses("run x.toml", &["text.md:1:1", "cannot be read"]);
    fs::create_dir(sandbox.path("pictures")).unwrap();
    sandbox.write("pictures/der Baum.svg", DOT);
    sandbox.ok("run x.toml");
    fs::remove_dir_all(sandbox.path("pictures")).unwrap();
    sandbox.ok("report reports/x --out again");
    assert_contains(
        &sandbox.read("again/report.html"),
        &["<img src=\"data:image/svg+xml;base64,", "alt=\"A tree\""],
    );
    assert_contains(
        &sandbox.read("again/article.md"),
        &["![A tree](figures/picture-1-der-baum.svg)"],
    );
    assert_eq!(sandbox.read("again/figures/picture-1-der-baum.svg"), DOT);
}

#[test]
fn only_pictures_under_the_articles_folder_are_published() {
    let sandbox = Sandbox::with(&experiment("article = 'post/text.md'"));
    fs::create_dir(sandbox.path("post")).unwrap();
    for name in ["private.svg", "post/.private.svg", "post/notes.txt"] {
        sandbox.write(name, DOT);
    }
    let mut cases = vec![
        ("../private.svg", "outside"),
        (".private.svg", "hidden"),
        ("notes.txt", "no file that browsers show"),
    ];
    #[cfg(unix)]
    std::os::unix::fs::symlink("../private.svg", sandbox.path("post/link.svg")).unwrap();
    cases.extend(cfg!(unix).then_some(("link.svg", "outside")));
    for (address, expected) in cases {
        sandbox.write("post/text.md", format!("![]({address})"));
        sandbox.refuses("run x.toml", &["text.md:1:1", expected]);
    }
}

const SEARCH: &str = "
[[tune]]
id = 'opening'
game = 'guess'
n = [7, 15]
budget = 2000
strategy = 'bisect'
search = { first = [1, 4, 7] }";

#[test]
fn run_makes_the_searches_that_an_article_names() {
    let text = "{{ value(tune='opening', n=7, param='first') }} gives {{ value(tune='opening', n=7, digits=3) }}.

{{ figure(id='opening-best') }}";
    let sandbox = with_article(text);
    sandbox.write("x.toml", experiment("article = 'text.md'") + SEARCH);
    sandbox.ok("run x.toml --threads 1");
    let article = sandbox.read("reports/x/article.md");
    assert_contains(&article, &["figures/opening-best.svg"]);
    // The middle of 7 numbers takes 17/7 attempts.
    let rest = article.split_once("4 gives ").unwrap().1;
    let (mean, half_width) = rest.split_once(".\n").unwrap().0.split_once('±').unwrap();
    let [mean, half_width] = [mean, half_width].map(|text| text.trim().parse::<f64>().unwrap());
    assert!((mean - 17.0 / 7.0).abs() < 2.0 * half_width && half_width < 0.2);
    for shard in ["1/2", "2/2"] {
        sandbox.ok(&format!("run x.toml --out shared --shard {shard}"));
    }
    sandbox.ok("merge shared --out merged");
    assert_eq!(sandbox.data("merged"), sandbox.data("reports/x"));
    sandbox.ok("report reports/x --out again");
    assert_eq!(
        sandbox.read("again/article.md"),
        sandbox.read("reports/x/article.md")
    );

    for (call, expected) in [
        ("tune='opening'", "`n` is needed"),
        ("tune='opening', n=7, param='frist'", "`first`"),
    ] {
        sandbox.write("text.md", format!("{{{{ value({call}) }}}}"));
        sandbox.refuses("run x.toml --dry-run", &["text.md:1", expected]);
    }
    sandbox.write("text.md", "No search.");
    sandbox.ok("run x.toml");
    assert!(
        sandbox
            .json("reports/x/results.json")
            .get("searches")
            .is_none()
    );
}

#[test]
fn a_search_that_fails_stops_neither_the_gate_nor_a_run_that_keeps_going() {
    let sandbox = with_article("{{ value(tune='opening', n=7) }}");
    let search = SEARCH.replace("'bisect'", "{ name = 'external', command = ['./absent'] }");
    sandbox.write("x.toml", experiment("article = 'text.md'") + &search);
    sandbox.ok("check x.toml --update-baseline");
    sandbox.refuses("run x.toml", &["--allow-commands"]);
    sandbox.refuses("run x.toml --allow-commands --keep-going", &["absent"]);
    assert_contains(
        &sandbox.read("reports/x/report.html"),
        &["“bisect” is best"],
    );
}

#[test]
fn a_text_that_report_has_put_in_is_named_without_its_folder() {
    let sandbox = Sandbox::with(&experiment(""));
    sandbox.ok("run x.toml");
    fs::create_dir(sandbox.path("private")).unwrap();
    sandbox.write("private/post.md", VALUE);
    sandbox.ok("report reports/x --article private/post.md");
    let page = sandbox.read("reports/x/report.html");
    assert!(page.contains("--article post.md") && !page.contains("private"));
}
