//! Articles and templates on the command line.

use std::fs;

use crate::sandbox::{Sandbox, assert_contains, guess};

const VALUE: &str = "{{ value(strategy='bisect') }}";

fn with_article(text: &str) -> Sandbox {
    let lab = Sandbox::with(&experiment("article = 'text.md'"));
    lab.write("text.md", text);
    lab
}

fn experiment(report: &str) -> String {
    let study = guess("n = 100", "'bisect', 'random'");
    format!("title = '<b>{{{{ body }}}}'\ntrials = 300\n{study}[report]\n{report}")
}

#[test]
fn editing_the_text_replays_nothing_and_the_results_keep_it() {
    let lab = with_article("First.");
    assert_eq!(lab.computed(""), 600);
    lab.write("text.md", format!("\u{feff}Größe\r\n{VALUE}\r\n"));
    assert_eq!(lab.computed(""), 0);
    lab.assert_holds("reports/x/article.md", &["Größe\n5.8\n"]);

    fs::remove_file(lab.path("text.md")).unwrap();
    lab.ok("report reports/x --out again");
    for name in ["article.md", "report.html"] {
        lab.assert_same(name, ["again", "reports/x"]);
    }
    lab.write("new.md", format!("New {VALUE}"));
    lab.ok("report reports/x --article new.md");
    lab.assert_holds("reports/x/article.md", &["New 5.8"]);
    lab.write("new.md", "{{ figure(id='guess-mean') }}");
    let command = "report reports/x --article new.md";
    lab.refuses(command, &["new.md:1", "`guess-means`"]);

    lab.write("x.toml", experiment(""));
    lab.ok("run x.toml");
    assert!(!lab.has("reports/x/article.md"));
}

#[test]
fn a_mistake_is_found_before_any_game_is_played() {
    let lab = with_article("Fine.\n\n{{ table(id='guess-result') }}");
    for command in [
        "run x.toml",
        "run x.toml --dry-run",
        "check x.toml --update-baseline",
    ] {
        let endless = format!("{command} --trials 1e15");
        lab.refuses(&endless, &["text.md:3:1", "did you mean `guess-results`"]);
    }
    assert!(!lab.has("reports"));
    lab.write("x.toml", experiment("article = 'txet.md'"));
    lab.refuses("run x.toml", &["x.toml:8", "txet.md cannot be read"]);
    lab.write("x.toml", experiment("article = '.'"));
    lab.refuses("run x.toml", &["not a text file"]);
}

#[test]
fn shards_give_the_same_article() {
    let lab = with_article("{{ value(strategy='random', simulated=true) }}");
    lab.ok("run x.toml");
    lab.assert_shards_agree(2, "");
    lab.assert_same("article.md", ["parts", "reports/x"]);
    lab.write("text.md", "Another.");
    lab.ok("run x.toml --shard 2/2 --out parts");
    lab.refuses("merge parts --out parts", &["article"]);
}

#[test]
fn an_authors_own_files_are_never_overwritten() {
    let lab = with_article("Text.");
    lab.write("article.md", "Mine.");
    lab.refuses("run x.toml --out .", &["not written by guesslab"]);
    let command = "check x.toml --update-baseline --html text.md";
    lab.refuses(command, &["text.md"]);
    lab.write("x.toml", experiment("article = 'article.md'"));
    lab.refuses("run x.toml --out .", &["your own text"]);
    lab.write("x.toml", experiment(""));
    lab.ok("run x.toml --out .");
    assert_eq!(lab.read("article.md"), "Mine.");
    assert_eq!(lab.read("text.md"), "Text.");
    lab.write("x.toml", experiment("template = 'report.html'"));
    lab.write("report.html", "{{ body }}");
    lab.refuses("run x.toml --out .", &["your own text"]);
}

#[test]
fn a_secret_is_not_published_as_an_article() {
    let lab = Sandbox::new();
    for (name, code) in [("../key", 2), (".env", 2), ("../text.md", 0), ("notes", 0)] {
        lab.write(&format!("in/{name}"), "Text.");
        lab.write("in/x.toml", experiment(&format!("article = '{name}'")));
        lab.exits(code, "run in/x.toml");
    }
}

#[test]
fn a_template_replaces_the_frame() {
    let lab = Sandbox::with(&experiment(""));
    lab.ok("run x.toml");
    // What follows has the template among the files to reproduce it by.
    let page = || {
        let page = lab.read("reports/x/report.html");
        page.split_once("id=\"reproduce\"").unwrap().0.to_owned()
    };
    let standard = page();
    lab.ok("init x.toml --template");
    lab.ok("report reports/x --template template.html");
    assert_eq!(page(), standard);

    lab.write("x.toml", experiment("template = 'template.html'"));
    let template = "<style>a{#b}</style>{{title}}|{{ body | safe }}|End";
    lab.write("template.html", template);
    lab.ok("run x.toml");
    let page = lab.read("reports/x/report.html");
    assert!(page.starts_with("<style>a{#b}</style>&lt;b&gt;{{ body }}|<div"));
    assert!(page.ends_with("|End"));
    for (mistake, expected) in [
        ("{{ bdoy }}", "did you mean `body`"),
        ("{% include 'x.toml' %}", "no loops"),
        ("{{ body }}{{body}}", "already"),
        ("{{ body", "no end"),
    ] {
        lab.write("template.html", format!("<p>\n{mistake}"));
        lab.refuses("run x.toml", &["template.html:2", expected]);
    }
}

#[test]
fn the_starters_run_without_a_warning() {
    let lab = Sandbox::new();
    lab.ok("init new/x.toml --article --template");
    let output = lab.ok("run new/x.toml --quiet");
    assert_eq!(output.stderr, "");
    lab.assert_holds("reports/x/article.md", &["9.01 attempts", "![Figure 1"]);
    lab.refuses("init new/y.toml --article", &["text.md", "exists already"]);
    assert!(!lab.has("new/y.toml"));
    lab.ok("init python/x.toml --article --python");
    lab.refuses("run python/x.toml", &["--allow-commands"]);
}

const DOT: &str = "<svg xmlns='http://www.w3.org/2000/svg'><circle r='1'/></svg>";

#[test]
fn a_picture_is_embedded_copied_and_kept_with_the_results() {
    let lab = with_article("![A tree](pictures/der%20Baum.svg)");
    lab.refuses("run x.toml", &["text.md:1:1", "cannot be read"]);
    lab.write("pictures/der Baum.svg", DOT);
    lab.ok("run x.toml");
    fs::remove_dir_all(lab.path("pictures")).unwrap();
    lab.ok("report reports/x --out again");
    let expected = ["<img src=\"data:image/svg+xml;base64,", "alt=\"A tree\""];
    lab.assert_holds("again/report.html", &expected);
    let expected = "![A tree](figures/picture-1-der-baum.svg)";
    lab.assert_holds("again/article.md", &[expected]);
    assert_eq!(lab.read("again/figures/picture-1-der-baum.svg"), DOT);
}

#[test]
fn only_pictures_under_the_articles_folder_are_published() {
    let lab = Sandbox::with(&experiment("article = 'post/text.md'"));
    for name in ["private.svg", "post/.private.svg", "post/notes.txt"] {
        lab.write(name, DOT);
    }
    let mut cases = vec![
        ("../private.svg", "outside"),
        (".private.svg", "hidden"),
        ("notes.txt", "no file that browsers show"),
    ];
    #[cfg(unix)]
    std::os::unix::fs::symlink("../private.svg", lab.path("post/link.svg")).unwrap();
    cases.extend(cfg!(unix).then_some(("link.svg", "outside")));
    for (address, expected) in cases {
        lab.write("post/text.md", format!("![]({address})"));
        lab.refuses("run x.toml", &["text.md:1:1", expected]);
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
    let lab = with_article(text);
    lab.write("x.toml", experiment("article = 'text.md'") + SEARCH);
    lab.ok("run x.toml --threads 1");
    let article = lab.read("reports/x/article.md");
    assert_contains(&article, &["figures/opening-best.svg"]);
    // The middle of 7 numbers takes 17/7 attempts.
    let rest = article.split_once("4 gives ").unwrap().1;
    let (mean, half_width) = rest.split_once(".\n").unwrap().0.split_once('±').unwrap();
    let [mean, half_width] = [mean, half_width].map(|text| text.trim().parse::<f64>().unwrap());
    assert!((mean - 17.0 / 7.0).abs() < 2.0 * half_width && half_width < 0.2);
    lab.assert_shards_agree(2, "");
    lab.ok("report reports/x --out again");
    lab.assert_same("article.md", ["again", "reports/x"]);

    for (call, expected) in [
        ("tune='opening'", "`n` is needed"),
        ("tune='opening', n=7, param='frist'", "`first`"),
    ] {
        lab.write("text.md", format!("{{{{ value({call}) }}}}"));
        lab.refuses("run x.toml --dry-run", &["text.md:1", expected]);
    }
    lab.write("text.md", "No search.");
    lab.ok("run x.toml");
    assert!(lab.json("reports/x/results.json").get("searches").is_none());
}

#[test]
fn a_search_that_fails_stops_neither_the_gate_nor_a_run_that_keeps_going() {
    let lab = with_article("{{ value(tune='opening', n=7) }}");
    let search = SEARCH.replace("'bisect'", "{ name = 'external', command = ['./absent'] }");
    lab.write("x.toml", experiment("article = 'text.md'") + &search);
    lab.ok("check x.toml --update-baseline");
    lab.refuses("run x.toml", &["--allow-commands"]);
    lab.refuses("run x.toml --allow-commands --keep-going", &["absent"]);
    lab.assert_holds("reports/x/report.html", &["“bisect” is best"]);
}

#[test]
fn a_text_that_report_has_put_in_is_named_without_its_folder() {
    let lab = Sandbox::with(&experiment(""));
    lab.ok("run x.toml");
    lab.write("private/post.md", VALUE);
    lab.ok("report reports/x --article private/post.md");
    let page = lab.read("reports/x/report.html");
    assert!(page.contains("--article post.md") && !page.contains("private"));
}
