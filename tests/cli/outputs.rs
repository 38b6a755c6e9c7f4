//! The files that a run and the gate leave behind.

use std::fs;

use crate::sandbox::{Sandbox, assert_contains, guess, study};

fn small() -> String {
    guess("n = [4, 9, 20]\ntrials = 100", "'bisect'")
}

/// Every output but the saved work.
fn outputs(lab: &Sandbox) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    for folder in ["reports/x", "reports/x/figures", "reports/x/tables"] {
        for name in lab.list(folder) {
            if let Ok(bytes) = fs::read(lab.path(&name)) {
                files.push((name, bytes));
            }
        }
    }
    files
}

#[test]
fn a_folder_in_a_files_place_changes_no_output() {
    for name in [
        "report.html",
        "summary.csv",
        "tables/guess-results.md",
        "figures/guess-means.svg",
    ] {
        let lab = Sandbox::with(&small());
        lab.ok("run x.toml");
        let path = lab.path(&format!("reports/x/{name}"));
        fs::remove_file(&path).unwrap();
        fs::create_dir(&path).unwrap();
        let before = outputs(&lab);
        lab.refuses("run x.toml --trials 200", &[name, "is a folder"]);
        assert!(outputs(&lab) == before, "{name}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_subfolder_may_be_a_link_to_another_file_system() {
    let lab = Sandbox::with(&small());
    let elsewhere = tempfile::tempdir_in("/dev/shm").unwrap();
    fs::create_dir_all(lab.path("reports/x")).unwrap();
    std::os::unix::fs::symlink(elsewhere.path(), lab.path("reports/x/tables")).unwrap();
    for trials in ["100", "200"] {
        lab.ok(&format!("run x.toml --trials {trials}"));
        let rows = lab.csv("reports/x/tables/guess-results.csv");
        assert_eq!(rows[0]["Trials"], trials);
    }
    assert!(lab.path("reports/x/tables").is_symlink());
}

#[test]
fn a_removed_study_takes_its_files_along_even_in_a_fresh_clone() {
    let lab = Sandbox::with(&(small() + &study("memory", "n = [2, 3]\ntrials = 100", "'perfect'")));
    lab.ok("run x.toml");
    fs::remove_dir_all(lab.path("reports/x/.guesslab")).unwrap();
    lab.append("reports/x/.guesslab-outputs", "figures/../../../x.toml\n");
    let kept =
        ["memory-means.svg", "memory-mine.svg"].map(|name| format!("reports/x/figures/{name}"));
    for name in &kept {
        lab.write(name, "edited, or my own");
    }
    lab.write("x.toml", small());
    lab.ok("run x.toml");
    let names = outputs(&lab).into_iter().map(|(name, _)| name);
    let left = Vec::from_iter(names.filter(|name| name.contains("memory")));
    assert!(left == kept && lab.has("x.toml"), "{left:?}");
}

#[test]
fn csv_files_suit_their_readers() {
    let keys = "id = 'größen'\nn = [100, 1000, '2^21']\ntrials = 9";
    let sweep = guess(keys, "{ name = 'bisect', first = { from = 1, to = 9 } }");
    let lab = Sandbox::with(&sweep);
    lab.ok("run x.toml");
    let xs = lab.column("reports/x/figures/groessen-means.csv", "x");
    assert_eq!(xs[..3], ["100", "1000", "2097152"]);
    for (name, bytes) in outputs(&lab) {
        let is_for_spreadsheets = name.contains("/tables/") && name.ends_with(".csv");
        let has_byte_order_mark = bytes.starts_with("\u{feff}".as_bytes());
        assert_eq!(has_byte_order_mark, is_for_spreadsheets, "{name}");
    }
}

#[test]
fn an_exact_mean_of_capped_games_is_a_lower_bound() {
    // At 25 attempts, none of these 100 games of `random` is unfinished.
    for (cap, strategy, shown) in [(12, "blind", "≥ 11.934"), (25, "random", "≥ 11.986")] {
        let keys = format!("n = 1000\ntrials = 100\nmax_attempts = {cap}");
        let lab = Sandbox::with(&guess(&keys, &format!("'{strategy}'")));
        lab.ok("run x.toml");
        let expected = format!("| {shown} |");
        lab.assert_holds("reports/x/tables/guess-results.md", &[&expected]);
        lab.ok("diff reports/x reports/x --markdown -")
            .prints(&[&format!("(exact {shown}) |")]);
    }
}

#[test]
fn long_lists_that_many_cells_share_are_stored_once() {
    let weights = Vec::from_iter((0..1000).map(|x| 1 + x % 7));
    let keys = format!("n = 1000\ntrials = 20\nsecret = {{ weights = {weights:?} }}");
    let sweep = |keys: &str, to: u32| {
        let openings = format!("{{ name = 'bisect', first = {{ from = 1, to = {to} }} }}");
        guess(keys, &openings)
    };
    let lab = Sandbox::with(&sweep(&keys, 1000));
    lab.write("few.toml", sweep(&keys, 3));
    lab.write("plain.toml", sweep("n = 1000\ntrials = 20", 1000));
    for name in ["x", "few", "plain"] {
        lab.ok(&format!("run {name}.toml"));
    }
    for (shared, plain) in lab.data("reports/x").iter().zip(lab.data("reports/plain")) {
        assert!(shared.len() < plain.len() * 3 / 2);
    }
    // Sharing changes no game and no exact value, and a few cells stay complete in themselves.
    let [many, few] = ["x", "few"]
        .map(|name| lab.json(&format!("reports/{name}/results.json"))["cells"][2].clone());
    assert_eq!(many["histogram"], few["histogram"]);
    assert_eq!(many["exact_mean"], few["exact_mean"]);
    let stored = few["params"]["secret"]["weights"].as_array().unwrap();
    assert_eq!(stored.len(), 1000);
    let verdict = lab.ok("diff reports/few reports/x").stdout;
    assert!(!verdict.contains("changed secret"));
    lab.ok("report reports/x --out again");
    lab.assert_same("report.html", ["again", "reports/x"]);
    lab.assert_holds("again/figures/guess-distribution.csv", &[",exact,"]);
}

#[test]
fn no_two_paths_of_the_gate_may_name_one_file() {
    let lab = Sandbox::with(&small());
    let update = "check x.toml --update-baseline";
    let refused = |flags, expected| lab.refuses(&format!("{update} {flags}"), &[expected]);
    refused("--junit x.baseline.json", "is also the baseline");
    refused("--junit new/../g --markdown ./g", "is also the file for --");
    lab.refuses("init --python my_guesser.py", &["name of the script"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("x.baseline.json", lab.path("link")).unwrap();
        refused("--html link", "is also the baseline");
    }
    assert!(!lab.has("x.baseline.json") && !lab.has("g"));
    lab.ok(update);
    let baseline = lab.read("x.baseline.json");
    fs::hard_link(lab.path("x.baseline.json"), lab.path("twin")).unwrap();
    lab.refuses("check x.toml --markdown twin", &["is also the baseline"]);
    lab.write("y.toml", format!("## guesslab\n\n{}", small()));
    let command = "check y.toml --markdown y.toml";
    lab.refuses(command, &["is also the experiment file"]);
    assert!(lab.read("y.toml").ends_with(&small()));
    // With the arguments mixed up, the error must not be written over the experiment.
    let expected = "x.toml: was not written by guesslab";
    lab.refuses("check --junit x.toml x.baseline.json", &[expected]);
    assert_eq!(lab.read("x.baseline.json"), baseline);
    assert_eq!(lab.read("x.toml"), small());
}

#[test]
fn a_gate_that_breaks_down_leaves_no_earlier_pass() {
    let lab = Sandbox::with(&small());
    lab.write("broken.toml", "trails = 5");
    lab.ok("check x.toml --update-baseline");
    let files = "--junit g.xml --markdown=g.md --html g.html";
    for (command, cause) in [
        ("check broken.toml", "trails"),
        ("check x.toml --baseline absent.json", "no baseline"),
        ("check x.toml --threads 0", "threads"),
        ("diff x.toml x.toml", "not a guesslab results file"),
    ] {
        lab.ok(&format!("check x.toml {files}"));
        lab.exits(2, &format!("{command} {files}"));
        for text in ["g.xml", "g.md", "g.html"].map(|name| lab.read(name)) {
            assert_contains(&text, &["Failed without a verdict", cause]);
            assert!(!text.contains("Passed"));
        }
        let junit = lab.read("g.xml");
        let junit = roxmltree::Document::parse(&junit).unwrap();
        assert_eq!(junit.root_element().attribute("failures"), Some("1"));
    }
    lab.exits(2, "check broken.toml --markdown first.md");
    lab.assert_holds("first.md", &["Failed"]);
}

#[cfg(unix)]
#[test]
fn standard_output_is_added_to() {
    let lab = Sandbox::with(&small());
    lab.ok("check x.toml --update-baseline");
    for name in ["-", "/dev/stdout", "/dev/fd/1", "log"] {
        lab.write("log", "earlier\n");
        let check = format!("exec \"$0\" check x.toml -q --markdown {name} >> log");
        lab.shell(&check).exits(0);
        let log = lab.read("log");
        assert!(log.starts_with("earlier\n## guesslab"), "{name}: {log}");
        assert_eq!(log.matches("Passed.").count(), 2, "{name}: {log}");
    }
    assert!(!lab.has("-"));
}
