//! Measures in the files and formats that programs read.

use crate::sandbox::{Sandbox, guess};

fn chain(keys: &str, n_iter: u64) -> String {
    let strategy = format!("{{ name = 'mcmc', edge = 'reject', n_iter = {n_iter} }}");
    guess(&format!("n = 20\ntrials = 2000\n{keys}"), &strategy)
}

#[test]
fn the_csv_has_a_row_for_each_cell_and_measure() {
    let lab = Sandbox::with(&chain("seeds = [1, 2]\nmeasures = ['work', 'wasted']", 30));
    lab.ok("run x.toml");
    let header = "study,label,n,seed,measure,trials,mean,se,ci_low,ci_high,missing\n";
    assert!(lab.read("reports/x/measures.csv").starts_with(header));
    let rows = lab.csv("reports/x/measures.csv");
    let column = |key| lab.column("reports/x/measures.csv", key);
    assert_eq!(column("seed"), ["1", "1", "2", "2"]);
    assert_eq!(column("measure"), ["work", "wasted", "work", "wasted"]);
    let attempts = &lab.csv("reports/x/summary.csv")[0];
    for column in ["mean", "se", "ci_low", "ci_high"] {
        let [work, attempts] = [&rows[0], attempts].map(|row| row[column].parse::<f64>().unwrap());
        assert!((work - 30.0 * attempts).abs() < 1e-9, "{column}");
    }

    lab.write("x.toml", chain("", 30));
    lab.ok("run x.toml");
    assert_eq!(lab.read("reports/x/measures.csv"), header);
}

#[test]
fn saved_work_without_a_measure_is_not_taken_for_work_with_it() {
    let lab = Sandbox::with(&chain("", 30));
    assert_eq!(lab.computed(""), 2000);
    lab.write("x.toml", chain("measures = ['work', 'wasted']", 30));
    assert_eq!(lab.computed("--trials 700"), 700);
    lab.write("x.toml", chain("measures = ['wasted', 'work']", 30));
    assert_eq!(lab.computed("--threads 3"), 1300);
    lab.ok("run x.toml --threads 1 --out whole");
    assert!(lab.data("reports/x") == lab.data("whole"));
}

#[test]
fn every_format_of_the_gate_names_the_measure_that_failed() {
    let lab = Sandbox::with(&chain("measures = 'work'", 500));
    lab.ok("check x.toml --update-baseline");
    lab.write("x.toml", chain("measures = 'work'", 600));
    let check = "check x.toml --json --junit a.xml --markdown a.md --html a.html";
    let verdict = lab.exits(1, check).json();
    let cell = &verdict["cells"][0];
    assert_eq!(cell["status"], "regressed");
    assert_eq!(cell["failed"], serde_json::json!([]));
    assert_eq!(cell["measures"]["work"]["failed"][0], "mean");
    lab.assert_holds("a.xml", &["<failure", "work"]);
    for name in ["a.md", "a.html"] {
        lab.assert_holds(name, &["The measure “work” fails in 1 cell."]);
    }
}

#[cfg(unix)]
#[test]
fn a_program_may_report_its_work() {
    use crate::players::player;
    use crate::sandbox::RUN_PROGRAMS;

    let strategy = |work: &str| {
        format!("{{ name = 'external', label = '{work}', command = ['player', '{work}'] }}")
    };
    let keys = "n = 1\ntrials = 9\nmeasures = 'work'";
    let lab = Sandbox::with(&guess(keys, &[strategy("none"), strategy("12")].join(",")));
    let choice = r#"case $1 in none) echo 1;; *) echo "{\"move\": 1, \"work\": $1}";; esac"#;
    lab.write_program("bin/player", &player(choice));
    lab.ok(RUN_PROGRAMS);
    let rows = lab.csv("reports/x/measures.csv");
    assert_eq!([&rows[0]["mean"], &rows[1]["mean"]], ["1", "12"]);

    lab.write("x.toml", guess(keys, &strategy("-1")));
    lab.refuses(RUN_PROGRAMS, &["from 0 up", "guesslab replay"]);
}
