use crate::sandbox::{Sandbox, assert_contains, study};

fn with_steps(steps: u32) -> String {
    study(
        "guess",
        "n = 100\ntrials = 1000",
        &format!("'bisect', {{ name = 'mcmc', n_iter = {steps} }}"),
    )
}

#[test]
fn only_update_writes_a_baseline_and_a_regression_fails_in_every_format() {
    let lab = Sandbox::with(&with_steps(200));
    lab.refuses(
        "check x.toml",
        &["x.baseline.json", "guesslab check x.toml --update-baseline"],
    );
    lab.ok("check x.toml --update-baseline");
    let baseline = lab.read("x.baseline.json");
    assert_contains(
        &lab.ok("check x.toml --seed 5 --trials 3000").stdout,
        &["Passed"],
    );

    lab.write("x.toml", with_steps(20));
    let printed = lab.exits(1, "check x.toml").stdout;
    assert!(printed.lines().nth(1).unwrap().starts_with("regressed"));
    let output = lab.exits(
        1,
        "check x.toml --json --junit out/gate.xml --markdown gate.md --html gate.html",
    );
    let verdict: serde_json::Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(verdict["outcome"], "failed");
    assert_eq!(
        verdict["cells"][0]["changed_parameters"][0],
        "n_iter: 200 -> 20"
    );
    assert_contains(
        &lab.read("out/gate.xml"),
        &["tests=\"2\" failures=\"1\"", "higher mean"],
    );
    assert_contains(&lab.read("gate.md"), &["Failed", "| regressed |"]);
    assert_contains(&lab.read("gate.html"), &["Outcomes, old and new"]);
    assert_eq!(lab.read("x.baseline.json"), baseline);
    assert!(!lab.path("reports").exists());

    lab.write("x.toml", with_steps(20) + "[check]\nmargin = 2");
    lab.ok("check x.toml");
    lab.write("x.toml", with_steps(200) + "[check]\ndetect = 0.001");
    assert_contains(&lab.exits(3, "check x.toml").stdout, &["use trials = "]);
    lab.write("x.toml", study("memory", "n = 2", "'perfect'"));
    assert_contains(&lab.exits(1, "check x.toml").stdout, &["no cell in common"]);
}

#[test]
fn an_unexpected_verdict_fails_check_but_not_run() {
    let claim = "[[claim]]\nid = 'six'\nsays = 'Six suffice.'\nsolve = 'guess'\nn = 64\nstatistic = 'worst'\nat_most = 6\n";
    let lab = Sandbox::with(&(study("guess", "n = 4", "'bisect'") + claim));
    assert_contains(&lab.ok("run x.toml").stdout, &["Not as expected: six"]);
    assert_eq!(lab.csv("reports/x/claims.csv")[0]["verdict"], "refuted");
    assert!(!lab.read("reports/x/results.json").contains("refuted"));
    lab.ok("check x.toml --update-baseline");
    assert_contains(&lab.exits(1, "check x.toml").stdout, &["“six” is refuted"]);
    lab.write("x.toml", lab.read("x.toml") + "expect = 'refuted'");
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
    let verdicts: Vec<_> = lab
        .csv("out/claims.csv")
        .into_iter()
        .map(|row| row["verdict"].clone())
        .collect();
    assert_eq!(
        verdicts,
        ["refuted", "confirmed", "confirmed", "confirmed", "refuted"]
    );
    assert_contains(
        &lab.read("out/report.html"),
        &[
            "A frozen experiment",
            "the formula",
            "Luck, memory and tactics",
            "Optimal play",
        ],
    );

    lab.write("x.toml", lab.json("old.json")["source"].as_str().unwrap());
    lab.ok("check x.toml --baseline old.json");
}

#[test]
fn cells_that_are_left_out_are_counted_truly() {
    let with_opening = |first: &str| {
        let keys = "n = { from = 1100, to = 1399 }\nsecret = 'adversary'\ntrials = 1";
        study(
            "guess",
            keys,
            &format!("{{ name = 'bisect', first = {first} }}"),
        )
    };
    let lab = Sandbox::with(&with_opening("'middle'"));
    lab.ok("check x.toml --update-baseline");
    lab.write("x.toml", with_opening("1"));
    let printed = lab.exits(1, "check x.toml --markdown gate.md").stdout;
    for text in [printed, lab.read("gate.md")] {
        assert_contains(&text, &["300 regressed", "Not listed: 100 regressed"]);
    }
}

#[test]
fn the_chart_tells_apart_studies_with_the_same_label() {
    let twice = |steps: u32| {
        ["a", "b"]
            .map(|id| with_steps(steps) + &format!("id = '{id}'\n"))
            .concat()
    };
    let lab = Sandbox::with(&twice(200));
    lab.ok("check x.toml --update-baseline");
    lab.write("x.toml", twice(20));
    lab.exits(1, "check x.toml --html gate.html");
    for study in ["a", "b"] {
        let bar = format!(">{study}: mcmc, n = 100 · ");
        let csv_row = format!(",\\\"{study}: mcmc, n = 100\\\",value");
        assert_contains(&lab.read("gate.html"), &[&bar, &csv_row]);
    }
}

#[test]
fn cells_stop_early_unless_a_claim_needs_them() {
    let with_first = |first: &str| {
        let strategies = format!("'random', {{ name = 'bisect', first = {first} }}, 'knuth'");
        let claim =
            "[[claim]]\nid = 'few'\nsays = 'Few.'\nstrategy = 'knuth'\nn = 100\nat_most = 7\n";
        let check = "[check]\nstop_early = true\ndetect = 0.03";
        study("guess", "n = 100\npaired = true", &strategies) + claim + check
    };
    let lab = Sandbox::with(&with_first("'middle'"));
    lab.ok("check x.toml --update-baseline");
    lab.write("x.toml", with_first("1"));
    let [alone, together] = [1, 3].map(|threads| {
        lab.exits(1, &format!("check x.toml --json --threads {threads}"))
            .stdout
    });
    assert_eq!(alone, together);
    let verdict: serde_json::Value = serde_json::from_str(&alone).unwrap();
    for cell in verdict["cells"].as_array().unwrap() {
        let trials = cell["new"]["trials"].as_u64().unwrap();
        let (status, played) = match cell["label"].as_str().unwrap() {
            "bisect" => ("regressed", 16..=500),
            "random" => ("ok", 2048..=2048),
            _ => ("ok", 10_000..=10_000),
        };
        assert!(
            cell["status"] == status && played.contains(&trials),
            "{cell}"
        );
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
    assert_contains(
        &lab.ok("check x.toml --update-baseline --markdown gate.md")
            .stdout,
        &["1 improved", "improved from", "Wrote the baseline"],
    );
    assert_contains(&lab.read("gate.md"), &["## guesslab: Baseline updated"]);

    lab.write(
        "x.baseline.json",
        format!("<<<<<<< HEAD\n{}", lab.read("x.baseline.json")),
    );
    assert_contains(
        &lab.ok("check x.toml --update-baseline").stderr,
        &["without a comparison"],
    );
}
