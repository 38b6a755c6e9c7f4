use crate::sandbox::{Sandbox, assert_contains, mixed, study};

#[test]
fn the_starter_file_runs_and_is_never_overwritten() {
    let lab = Sandbox::new();
    lab.ok("init");
    assert_contains(
        &lab.ok("run experiment.toml").stdout,
        &["bisect", "9.0117", "1 refuted", "report.html"],
    );
    assert_contains(
        &lab.read("reports/experiment/report.html"),
        &["<svg", "Findings", "guesslab run experiment.toml"],
    );
    lab.write("experiment.toml", "mine");
    lab.refuses("init", &["exists already"]);
    assert_eq!(lab.read("experiment.toml"), "mine");
}

#[test]
fn threads_change_no_byte() {
    let lab = Sandbox::with(&mixed(3000));
    for threads in [1, 2, 7] {
        assert_eq!(
            lab.ok(&format!(
                "run x.toml --quiet --threads {threads} --out {threads}"
            ))
            .stdout,
            ""
        );
        assert_eq!(lab.data(&threads.to_string()), lab.data("1"));
    }
}

#[test]
fn a_cell_ignores_its_label_its_place_and_its_neighbours() {
    let lab = Sandbox::with(&study("guess", "n = 50", "'random'"));
    lab.write(
        "y.toml",
        study(
            "guess",
            "id = 'other'\nn = [9, 50]",
            "'blind', { name = 'random', label = 'renamed' }",
        ),
    );
    lab.ok("run x.toml");
    lab.ok("run y.toml");
    let histogram = |file: &str, cell: usize| {
        lab.json(&format!("reports/{file}/results.json"))["cells"][cell]["histogram"].clone()
    };
    assert_eq!(histogram("x", 0), histogram("y", 3));
    lab.ok("run x.toml --seed 1");
    assert_ne!(histogram("x", 0), histogram("y", 3));
}

#[test]
fn the_summary_has_the_promised_columns_and_follows_from_the_histogram() {
    let lab = Sandbox::with(&study("guess", "n = '2^63-1'\nseed = '2^64-1'", "'random'"));
    lab.ok("run x.toml --trials 11");
    let header = "study,game,strategy,label,n,seed,trials,unfinished,mean,se,sd,ci_low,ci_high,min,median,p95,max,exact_mean,params,missing,sd_se,rmse,rmse_se,missing_share,missing_se\n";
    assert!(lab.read("reports/x/summary.csv").starts_with(header));
    let row = &lab.csv("reports/x/summary.csv")[0];
    let cell = &lab.json("reports/x/results.json")["cells"][0];
    assert_eq!(
        (cell["n"].as_str(), cell["seed"].as_str()),
        (Some("9223372036854775807"), Some("18446744073709551615"))
    );
    assert_eq!(
        row["params"],
        r#"{"max_attempts":1000000,"secret":"uniform"}"#
    );

    let pairs: Vec<(f64, usize)> = serde_json::from_value(cell["histogram"].clone()).unwrap();
    let games: Vec<f64> = pairs
        .into_iter()
        .flat_map(|(outcome, count)| vec![outcome; count])
        .collect();
    let mean = games.iter().sum::<f64>() / 11.0;
    let se = (games.iter().map(|game| (game - mean).powi(2)).sum::<f64>() / 110.0).sqrt();
    for (column, expected) in [
        ("mean", mean),
        ("se", se),
        ("ci_high", mean + 2.228138852 * se),
        ("median", games[5]),
        ("p95", games[10]),
    ] {
        assert!(
            (row[column].parse::<f64>().unwrap() - expected).abs() < 1e-7,
            "{column}"
        );
    }
}

#[test]
fn report_renders_the_same_page_and_leaves_times_out_without_a_run_record() {
    let lab = Sandbox::with(&mixed(200));
    lab.ok("run x.toml");
    lab.ok("report reports/x/results.json --out again");
    assert_eq!(
        lab.read("again/report.html"),
        lab.read("reports/x/report.html")
    );
    assert_contains(&lab.read("again/report.html"), &["Time per game"]);
    lab.write("again/figures/mine.svg", "kept");
    lab.write("alone.json", lab.read("reports/x/results.json"));
    lab.ok("report alone.json --out again");
    assert!(
        !lab.read("again/report.html").contains("Time per game")
            && !lab.path("again/figures/guess-time.svg").exists()
    );
    assert_eq!(lab.read("again/figures/mine.svg"), "kept");
}

#[test]
fn a_dry_run_lists_the_cells_and_writes_nothing() {
    let lab = Sandbox::with(&mixed(1_000_000_000));
    assert_contains(
        &lab.ok("run x.toml --dry-run").stdout,
        &["mcmc(n_iter=50)", "20 cells", "Estimated time"],
    );
    assert!(!lab.path("reports").exists());
}

#[test]
fn the_reports_command_replays_the_worst_game() {
    let lab = Sandbox::with(&mixed(500));
    lab.ok("run x.toml");
    for (game, outcome) in [("guess", "Attempts"), ("memory", "Mismatches")] {
        for row in lab.csv(&format!("reports/x/tables/{game}-worst-games.csv")) {
            let shown = lab
                .ok(row["Command"].strip_prefix("guesslab ").unwrap())
                .stdout;
            let counted = shown
                .lines()
                .filter(|line| line.contains(". interval") || line.ends_with(": mismatch"))
                .count();
            assert_eq!(counted.to_string(), row[outcome], "{shown}");
        }
    }
    lab.refuses(
        "replay x.toml --study guess --label randon --n 3 --trial 0",
        &["did you mean `random`"],
    );
}

#[test]
fn a_file_can_ask_for_its_own_figures() {
    let figures = "[[figure]]\nid = 'mine'\nseries = 'bisect'\nstatistic = 'max'\ncaption = 'See this.'\nreference = '1.71*log2(n)'\n\
                   [[figure]]\nseries = 'mcmc'\nx = 'n_iter'\nn = 64\nscale = 'log'";
    let lab = Sandbox::with(
        &(study(
            "guess",
            "n = [4, 64]\ntrials = 300",
            "'bisect', { name = 'mcmc', n_iter = [5, 50] }",
        ) + figures),
    );
    lab.ok("run x.toml");
    let points = |file: &str, kind: &str| -> Vec<[String; 2]> {
        let rows = lab
            .csv(&format!("reports/x/figures/{file}.csv"))
            .into_iter()
            .filter(|row| row["kind"] == kind);
        rows.map(|row| [row["x"].clone(), row["y"].clone()])
            .collect()
    };
    assert_eq!(points("mine", "exact"), [["4", "3"], ["64", "7"]]);
    assert_eq!(
        points("mine", "reference").last().unwrap(),
        &["64", "10.26"]
    );
    assert_eq!(
        points("figure-2", "value")
            .iter()
            .map(|[x, _]| x)
            .collect::<Vec<_>>(),
        ["5", "50"]
    );
    assert_contains(&lab.read("reports/x/report.html"), &["See this."]);
}

#[test]
fn list_schema_and_completions_come_from_the_program() {
    let lab = Sandbox::new();
    assert_contains(
        &lab.ok("list").stdout,
        &["knuth", "n_iter = 500", "clairvoyant", "both-at-once"],
    );
    assert_contains(
        &lab.ok("schema").stdout,
        &["\"n_iter\"", "\"both-at-once\""],
    );
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_contains(
            &lab.ok(&format!("completions {shell}")).stdout,
            &["update-baseline"],
        );
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Sandbox::new()
        .command("list")
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn findings_claim_no_more_than_the_data_show() {
    let capped = study(
        "guess",
        "n = 1000\nmax_attempts = 10\nsecret = 'adversary'",
        "'random', 'bisect'",
    );
    let flat = study(
        "guess",
        "id = 'flat'\nn = 9",
        "{ name = 'mcmc', beta = [100, 101], n_iter = [500, 501] }",
    );
    let expected = [
        "“bisect” is best",
        "“random” left games unfinished, and is not ranked",
        "no measurable difference between 4 settings of “mcmc”",
    ];
    assert_contains(
        &Sandbox::with(&(capped + &flat)).ok("run x.toml").stdout,
        &expected,
    );
}

#[test]
fn a_split_ignores_the_trials_of_its_neighbours() {
    let player = "{ name = 'forgetful', capacity = 4, tactic = 'known-first' }";
    let neighbours = "{ name = 'forgetful', label = 'a', capacity = 2, tactic = 'known-first', trials = 3 }, \
                      { name = 'forgetful', label = 'b', capacity = 4, trials = 3 }";
    let [alone, beside] =
        [player.to_owned(), format!("{neighbours}, {player}")].map(|strategies| {
            let lab = Sandbox::with(&study("memory", "n = 8", &strategies));
            lab.ok("run x.toml");
            lab.csv("reports/x/tables/memory-split-table.csv")
                .pop()
                .unwrap()
        });
    assert_eq!(alone, beside);
}

#[test]
fn two_games_that_agree_win_no_ranking() {
    let strategies = "'random', { name = 'mcmc', trials = 2 }";
    let lab = Sandbox::with(&study("guess", "n = 100", strategies));
    lab.ok("run x.toml");
    let mut results = lab.json("reports/x/results.json");
    results["cells"][1]["histogram"] = serde_json::json!([[3, 2]]);
    lab.write("lucky.json", results.to_string());
    assert_contains(
        &lab.ok("report lucky.json --out lucky").stdout,
        &["no measurable difference between “mcmc” and “random”"],
    );
}
