use crate::sandbox::{Sandbox, assert_contains, guess, study};

fn with_steps(steps: u32) -> String {
    let strategies = format!("'bisect', {{ name = 'mcmc', n_iter = {steps} }}");
    guess("n = 100\ntrials = 1000", &strategies)
}

#[test]
fn only_update_writes_a_baseline_and_a_regression_fails_in_every_format() {
    let lab = Sandbox::with(&with_steps(200));
    let expected = ["x.baseline.json", "guesslab check x.toml --update-baseline"];
    lab.refuses("check x.toml", &expected);
    lab.ok("check x.toml --update-baseline");
    let baseline = lab.read("x.baseline.json");
    lab.ok("check x.toml --seed 5 --trials 3000")
        .prints(&["Passed"]);

    lab.write("x.toml", with_steps(20));
    let printed = lab.exits(1, "check x.toml").stdout;
    assert!(printed.lines().nth(1).unwrap().starts_with("regressed"));
    let files = "--junit out/gate.xml --markdown gate.md --html gate.html";
    let verdict = lab.exits(1, &format!("check x.toml --json {files}")).json();
    assert_eq!(verdict["outcome"], "failed");
    let changed = &verdict["cells"][0]["changed_parameters"];
    assert_eq!(changed[0], "n_iter: 200 -> 20");
    let expected = ["tests=\"2\" failures=\"1\"", "higher mean"];
    lab.assert_holds("out/gate.xml", &expected);
    lab.assert_holds("gate.md", &["Failed", "| regressed |"]);
    lab.assert_holds("gate.html", &["Outcomes, old and new"]);
    assert_eq!(lab.read("x.baseline.json"), baseline);
    assert!(!lab.has("reports"));

    lab.write("x.toml", with_steps(20) + "[check]\nmargin = 2");
    lab.ok("check x.toml");
    lab.write("x.toml", with_steps(200) + "[check]\ndetect = 0.001");
    lab.exits(3, "check x.toml").prints(&["use trials = "]);
    lab.write("x.toml", study("memory", "n = 2", "'perfect'"));
    lab.exits(1, "check x.toml").prints(&["no cell in common"]);
}

#[test]
fn an_unexpected_verdict_fails_check_but_not_run() {
    let claim = "[[claim]]\nid = 'six'\nsays = 'Six suffice.'\nsolve = 'guess'\nn = 64\nstatistic = 'worst'\nat_most = 6\n";
    let lab = Sandbox::with(&(guess("n = 4", "'bisect'") + claim));
    lab.ok("run x.toml").prints(&["Not as expected: six"]);
    assert_eq!(lab.csv("reports/x/claims.csv")[0]["verdict"], "refuted");
    assert!(!lab.read("reports/x/results.json").contains("refuted"));
    lab.ok("check x.toml --update-baseline");
    lab.exits(1, "check x.toml").prints(&["“six” is refuted"]);
    lab.append("x.toml", "expect = 'refuted'");
    lab.ok("check x.toml");
}

/// `tests/data/format-1.json` is frozen: every later version must read it whole. Never regenerate
/// it.
#[test]
fn format_1_still_opens() {
    let lab = Sandbox::new();
    lab.write("old.json", include_str!("../data/format-1.json"));
    lab.ok("report old.json --out out");
    let rows = lab.csv("out/summary.csv");
    assert_eq!(rows.len(), 15);
    assert_eq!(rows[0]["exact_mean"], "5.8");
    assert_eq!(rows[0]["trials"], "500");
    let verdicts = ["refuted", "confirmed", "confirmed", "confirmed", "refuted"];
    assert_eq!(lab.column("out/claims.csv", "verdict"), verdicts);
    let page = lab.read("out/report.html");
    assert_contains(&page, &["A frozen experiment", "the formula"]);
    assert_contains(&page, &["Luck, memory and tactics", "Optimal play"]);

    lab.write("x.toml", lab.json("old.json")["source"].as_str().unwrap());
    lab.ok("check x.toml --baseline old.json");
}

#[test]
fn cells_that_are_left_out_are_counted_truly() {
    let keys = "n = { from = 1100, to = 1399 }\nsecret = 'adversary'\ntrials = 1";
    let lab = Sandbox::with(&guess(keys, "{ name = 'bisect', first = 'middle' }"));
    lab.ok("check x.toml --update-baseline");
    lab.edit("x.toml", "'middle'", "1");
    let counts = ["300 regressed", "Not listed: 100 regressed"];
    lab.exits(1, "check x.toml --markdown gate.md")
        .prints(&counts);
    lab.assert_holds("gate.md", &counts);
}

#[test]
fn the_chart_tells_apart_studies_with_the_same_label() {
    let studies = ["a", "b"].map(|id| with_steps(200) + &format!("id = '{id}'\n"));
    let lab = Sandbox::with(&studies.concat());
    lab.ok("check x.toml --update-baseline");
    lab.edit("x.toml", "n_iter = 200", "n_iter = 20");
    lab.exits(1, "check x.toml --html gate.html");
    for study in ["a", "b"] {
        let bar = format!(">{study}: mcmc, n = 100 · ");
        let csv_row = format!(",\\\"{study}: mcmc, n = 100\\\",value");
        lab.assert_holds("gate.html", &[&bar, &csv_row]);
    }
}

#[test]
fn cells_stop_early_unless_a_claim_needs_them() {
    let strategies = "'random', { name = 'bisect', first = 'middle' }, 'knuth'";
    let claim = "[[claim]]\nid = 'few'\nsays = 'Few.'\nstrategy = 'knuth'\nn = 100\nat_most = 7\n";
    let check = "[check]\nstop_early = true\ndetect = 0.03";
    let lab = Sandbox::with(&(guess("n = 100\npaired = true", strategies) + claim + check));
    lab.ok("check x.toml --update-baseline");
    lab.edit("x.toml", "'middle'", "1");
    let check = |threads| lab.exits(1, &format!("check x.toml --json --threads {threads}"));
    let alone = check(1);
    assert_eq!(alone.stdout, check(3).stdout);
    let verdict = alone.json();
    for cell in verdict["cells"].as_array().unwrap() {
        let trials = cell["new"]["trials"].as_u64().unwrap();
        let (status, played) = match cell["label"].as_str().unwrap() {
            "bisect" => ("regressed", 16..=500),
            "random" => ("ok", 2048..=2048),
            _ => ("ok", 10_000..=10_000),
        };
        assert_eq!(cell["status"], status, "{cell}");
        assert!(played.contains(&trials), "{cell}");
    }
}

#[test]
fn for_bisect_only_a_regression_is_bad() {
    let lab = Sandbox::with(&with_steps(200));
    lab.exits(125, "check x.toml --for-bisect");
    lab.ok("check x.toml --update-baseline");
    lab.exits(125, "check x.toml --for-bisect --no-such-flag");
    for (code, experiment) in [
        (0, with_steps(200)),
        (1, with_steps(20)),
        (125, with_steps(200) + "[check]\ndetect = 0.0001"),
        (125, with_steps(200).replace("'bisect', ", "")),
        (125, "[[study".into()),
    ] {
        lab.write("x.toml", experiment);
        lab.exits(code, "check x.toml --for-bisect");
    }
}

#[test]
fn an_update_shows_old_against_new_and_an_improvement_has_its_own_p() {
    let lab = Sandbox::with(&with_steps(20));
    lab.ok("check x.toml --update-baseline");
    lab.write("x.toml", with_steps(200));
    let printed = lab.ok("check x.toml --junit gate.xml").stdout;
    let improved = printed.lines().find(|line| line.starts_with("improved"));
    assert_contains(improved.unwrap(), &["e-"]);
    assert_eq!(lab.read("gate.xml").matches(" time=\"").count(), 4);
    lab.ok("check x.toml --update-baseline --markdown gate.md")
        .prints(&["1 improved", "improved from", "Wrote the baseline"]);
    lab.assert_holds("gate.md", &["## guesslab: Baseline updated"]);

    let conflicted = format!("<<<<<<< HEAD\n{}", lab.read("x.baseline.json"));
    lab.write("x.baseline.json", conflicted);
    lab.ok("check x.toml --update-baseline")
        .warns(&["without a comparison"]);
}
