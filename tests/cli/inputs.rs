//! Awkward, wrong and degenerate inputs.

use crate::sandbox::{Sandbox, guess, study};

#[test]
fn encodings_and_line_ends_change_nothing() {
    let clean = format!("title = 'Größe'\n{}", guess("n = 9", "'random'"));
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
    let lab = Sandbox::with(&clean);
    lab.ok("run x.toml --out clean");
    for variant in [
        format!("\u{feff}{clean}").into_bytes(),
        clean.replace('\n', "\r\n").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        lab.write("x.toml", variant);
        lab.ok("run x.toml --fresh");
        assert_eq!(lab.data("reports/x"), lab.data("clean"));
    }
    lab.write("x.toml", clean.chars().map(|c| c as u8).collect::<Vec<_>>());
    lab.refuses("run x.toml", &["line 1", "Latin-1", "UTF-8"]);
}

#[test]
fn trouble_with_files_is_found_before_any_work() {
    let lab = Sandbox::with(&guess("n = 9\ntrials = 1e15", "'random'"));
    let expected = ["cannot be written", "--out"];
    lab.refuses("run x.toml --out x.toml/out", &expected);
    let command = "check x.toml --update-baseline --junit x.toml";
    lab.refuses(command, &["overwritten"]);
    lab.refuses("run missing.toml", &["missing.toml", "cannot be read"]);
    lab.refuses("run x.toml --threads 0", &["--threads"]);
    lab.write("large.toml", vec![b'#'; 33 << 20]);
    lab.refuses("run large.toml", &["limit of 32 MB"]);
    assert!(!lab.has("reports"));
}

#[test]
fn results_that_are_not_whole_are_refused() {
    let lab = Sandbox::with(&guess("n = 9\ntrials = 77", "'random'"));
    lab.ok("run x.toml");
    let whole = lab.read("reports/x/results.json");
    let miscounted = whole.replace("\"trials\":77", "\"trials\":78");
    let cases = [
        (whole[..whole.len() / 2].to_owned(), "cut short"),
        ("[1, 2]".into(), "not a guesslab results file"),
        ("{\"cells\": []}".into(), "not a guesslab results file"),
        (whole.replace("\"format\": 2", "\"format\": 3"), "newer"),
        (miscounted, "incomplete"),
    ];
    for (text, expected) in cases {
        lab.write("bad.json", text);
        for command in [
            "report bad.json",
            "diff bad.json reports/x/results.json",
            "check x.toml --baseline bad.json",
        ] {
            lab.refuses(command, &["bad.json", expected]);
        }
    }
}

fn assert_sound_figures(lab: &Sandbox) {
    let mut names = lab.list("reports/x/figures");
    names.extend(lab.list("reports/x/tables"));
    names.push("reports/x/summary.csv".into());
    names.retain(|name| !name.ends_with(".pdf") && !name.ends_with(".png"));
    assert!(names.iter().any(|name| name.ends_with(".svg")));
    for name in names {
        let text = lab.read(&name);
        for word in text.split(|c: char| !c.is_alphabetic()) {
            assert!(word != "NaN" && word != "inf", "{name}");
        }
        if name.ends_with(".svg") {
            let svg = roxmltree::Document::parse(&text).unwrap();
            let ticks = svg.descendants().filter(|node| node.has_attribute("dy"));
            assert!(ticks.count() >= 3, "{name} has no labels");
        }
    }
}

#[test]
fn degenerate_experiments_get_a_sound_report() {
    let on_log_axes =
        "[[figure]]\nscale = 'log'\n[[figure]]\nstatistic = 'distribution'\nscale = 'log2'";
    let largest = "n = ['2^63-2', '2^63-1']\ntrials = 50";
    let chains = "'random', { name = 'mcmc', beta = [0, 1], n_iter = [0, 1] }";
    let circling =
        "'clairvoyant', { name = 'forgetful', capacity = [0, 2], tactic = 'both-at-once' }";
    let experiments = [
        guess("n = 1", "'knuth', 'mcmc', 'equilibrium', 'tree'"),
        guess("n = [5, 6]\ntrials = 1", chains),
        guess("n = { from = 2, to = 8 }\ntrials = 2", "'bisect'"),
        guess(largest, "'bisect', 'random'"),
        guess("n = 9\nsecret = [1, 'adversary']", "'bisect', 'minimax'"),
        study("memory", "n = [1, 2, 50]", "'clairvoyant'"),
        study("memory", "n = [1, 2]\ntrials = 1", circling),
    ];
    for experiment in experiments {
        let lab = Sandbox::with(&(experiment + on_log_axes));
        assert!(!lab.ok("run x.toml").stdout.contains("NaN"));
        assert_sound_figures(&lab);
        lab.ok("diff reports/x reports/x --html diff.html --json");
    }
}

#[test]
fn unfinished_games_are_counted_and_shown() {
    let keys = "n = 1000\nmax_attempts = 20\ntrials = 200";
    let lab = Sandbox::with(&guess(keys, "{ name = 'mcmc', beta = 0 }, 'bisect'"));
    lab.ok("run x.toml")
        .prints(&["≥ ", "unfinished", "“bisect” is best"]);
    let row = &lab.csv("reports/x/summary.csv")[0];
    assert!(row["unfinished"].parse::<u32>().unwrap() > 180);
    assert_eq!([&row["max"], &row["trials"]], ["20", "200"]);
}

#[test]
fn a_large_sweep_becomes_heat_maps() {
    let sweep = "{ name = 'mcmc', beta = { from = 1, to = 8 }, n_iter = { from = 1, to = 5 } }";
    let lab = Sandbox::with(&guess("n = { from = 1, to = 30 }\ntrials = 10", sweep));
    lab.ok("run x.toml");
    assert_sound_figures(&lab);
    let page = lab.read("reports/x/report.html");
    for rest in page.split("class=\"legend\"").skip(1) {
        let legend = rest.split("</ul>").next().unwrap();
        assert!(legend.matches("<li").count() <= 9);
    }
    let mut lines = page.lines();
    let engine = lines.find(|line| line.contains("id=\"live-engine\""));
    assert!(page.len() - engine.map_or(0, str::len) < 3 << 20);
}

#[test]
fn a_billion_trials_give_a_right_interval_and_no_larger_report() {
    let lab = Sandbox::with(&guess("n = 2", "'bisect'"));
    lab.ok("run x.toml");
    let mut results = lab.json("reports/x/results.json");
    lab.write("small.json", results.to_string());
    results["cells"][0]["trials"] = 1_000_000_000.into();
    results["cells"][0]["histogram"] = serde_json::json!([[1, 500_000_000], [2, 500_000_000]]);
    lab.write("large.json", results.to_string());
    lab.ok("report small.json --out small");
    lab.ok("report large.json --out large");
    let high: f64 = lab.csv("large/summary.csv")[0]["ci_high"].parse().unwrap();
    assert!((high - 1.5 - 1.959964 * 0.5 / 1e9f64.sqrt()).abs() < 1e-10);
    assert!(lab.read("large/report.html").len() < lab.read("small/report.html").len() + 500);
}

#[test]
fn a_point_that_may_mark_thousands_is_refused() {
    for (keys, parameter) in [
        ("n = 9\ntrials = 10.000", ""),
        ("n = 9\ntrials = '10.000'", ""),
        ("n = [9, 10.000]", ""),
        ("n = { from = 1, to = 10.000, factor = 2 }", ""),
        ("n = 9\nseed = 10.000", ""),
        ("n = 9", ", n_iter = 10.000"),
    ] {
        let strategy = format!("{{ name = 'mcmc'{parameter} }}");
        let lab = Sandbox::with(&guess(keys, &strategy));
        let expected = ["ambiguous: 10.000", "x.toml:", "10_000 or 10"];
        lab.refuses("run x.toml", &expected);
    }
    let strategies = "{ name = 'mcmc', beta = 1.000, n_iter = 1000.000 }";
    let lab = Sandbox::with(&guess("n = 9.0\ntrials = 1000.0", strategies));
    lab.refuses("run x.toml --trials 10.000", &["10_000 or 10"]);
    assert_eq!(lab.ok("run x.toml --quiet").stderr, "");
    assert_eq!(lab.csv("reports/x/summary.csv")[0]["trials"], "1000");
}
