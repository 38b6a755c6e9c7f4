use std::collections::HashMap;

use crate::sandbox::{Output, Sandbox, guess, mixed, study};

#[test]
fn the_starter_file_runs_and_is_never_overwritten() {
    let lab = Sandbox::new();
    lab.ok("init");
    lab.ok("run experiment.toml")
        .prints(&["bisect", "9.0117", "1 refuted", "report.html"]);
    let expected = ["<svg", "Findings", "guesslab run experiment.toml"];
    lab.assert_holds("reports/experiment/report.html", &expected);
    lab.write("experiment.toml", "mine");
    lab.refuses("init", &["exists already"]);
    assert_eq!(lab.read("experiment.toml"), "mine");
}

#[test]
fn threads_change_no_byte() {
    let lab = Sandbox::with(&mixed(3000));
    for threads in [1, 2, 7] {
        let run = format!("run x.toml --quiet --threads {threads} --out {threads}");
        assert_eq!(lab.ok(&run).stdout, "");
        assert_eq!(lab.data(&threads.to_string()), lab.data("1"));
    }
}

#[test]
fn a_cell_ignores_its_label_its_place_and_its_neighbours() {
    let lab = Sandbox::with(&guess("n = 50", "'random'"));
    let strategies = "'blind', { name = 'random', label = 'renamed' }";
    lab.write("y.toml", guess("id = 'other'\nn = [9, 50]", strategies));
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
    let lab = Sandbox::with(&guess("n = '2^63-1'\nseed = '2^64-1'", "'random'"));
    lab.ok("run x.toml --trials 11");
    let header = "study,game,strategy,label,n,seed,trials,unfinished,mean,se,sd,ci_low,ci_high,min,median,p95,max,exact_mean,params,missing,sd_se,rmse,rmse_se,missing_share,missing_se\n";
    assert!(lab.read("reports/x/summary.csv").starts_with(header));
    let row = &lab.csv("reports/x/summary.csv")[0];
    let cell = &lab.json("reports/x/results.json")["cells"][0];
    assert_eq!(cell["n"], "9223372036854775807");
    assert_eq!(cell["seed"], "18446744073709551615");
    let params = r#"{"max_attempts":1000000,"secret":"uniform"}"#;
    assert_eq!(row["params"], params);

    let pairs: Vec<(f64, usize)> = serde_json::from_value(cell["histogram"].clone()).unwrap();
    let games = Vec::from_iter(pairs.iter().flat_map(|&(game, count)| vec![game; count]));
    let mean = games.iter().sum::<f64>() / 11.0;
    let se = (games.iter().map(|game| (game - mean).powi(2)).sum::<f64>() / 110.0).sqrt();
    for (column, expected) in [
        ("mean", mean),
        ("se", se),
        ("ci_high", mean + 2.228138852 * se),
        ("median", games[5]),
        ("p95", games[10]),
    ] {
        let found: f64 = row[column].parse().unwrap();
        assert!((found - expected).abs() < 1e-7, "{column}");
    }
}

#[test]
fn report_renders_the_same_page_and_leaves_times_out_without_a_run_record() {
    let lab = Sandbox::with(&mixed(200));
    lab.ok("run x.toml");
    lab.ok("report reports/x/results.json --out again");
    lab.assert_same("report.html", ["again", "reports/x"]);
    lab.assert_holds("again/report.html", &["Time per game"]);
    lab.write("again/figures/mine.svg", "kept");
    lab.write("alone.json", lab.read("reports/x/results.json"));
    lab.ok("report alone.json --out again");
    assert!(!lab.read("again/report.html").contains("Time per game"));
    assert!(!lab.has("again/figures/guess-time.svg"));
    assert_eq!(lab.read("again/figures/mine.svg"), "kept");
}

#[test]
fn a_dry_run_lists_the_cells_and_writes_nothing() {
    let lab = Sandbox::with(&mixed(1_000_000_000));
    lab.ok("run x.toml --dry-run")
        .prints(&["mcmc(n_iter=50)", "20 cells", "Estimated time"]);
    assert!(!lab.has("reports"));
}

#[test]
fn the_reports_command_replays_the_worst_game() {
    let lab = Sandbox::with(&mixed(500));
    lab.ok("run x.toml");
    for (game, outcome) in [("guess", "Attempts"), ("memory", "Mismatches")] {
        for row in lab.csv(&format!("reports/x/tables/{game}-worst-games.csv")) {
            let replay = row["Command"].strip_prefix("guesslab ").unwrap();
            let shown = lab.ok(replay).stdout;
            let counts = |line: &&str| line.contains(". interval") || line.ends_with(": mismatch");
            let counted = shown.lines().filter(counts).count();
            assert_eq!(counted.to_string(), row[outcome], "{shown}");
        }
    }
    let command = "replay x.toml --study guess --label randon --n 3 --trial 0";
    lab.refuses(command, &["did you mean `random`"]);
}

#[test]
fn a_file_can_ask_for_its_own_figures() {
    let figures = "[[figure]]\nid = 'mine'\nseries = 'bisect'\nstatistic = 'max'\ncaption = 'See this.'\nreference = '1.71*log2(n)'\n\
                   [[figure]]\nseries = 'mcmc'\nx = 'n_iter'\nn = 64\nscale = 'log'";
    let strategies = "'bisect', { name = 'mcmc', n_iter = [5, 50] }";
    let lab = Sandbox::with(&(guess("n = [4, 64]\ntrials = 300", strategies) + figures));
    lab.ok("run x.toml");
    let points = |file: &str, kind: &str| {
        let mut rows = lab.csv(&format!("reports/x/figures/{file}.csv"));
        rows.retain(|row| row["kind"] == kind);
        let point = |row: &HashMap<String, String>| [row["x"].clone(), row["y"].clone()];
        Vec::from_iter(rows.iter().map(point))
    };
    assert_eq!(points("mine", "exact"), [["4", "3"], ["64", "7"]]);
    assert_eq!(points("mine", "reference").pop().unwrap(), ["64", "10.26"]);
    let xs = points("figure-2", "value").into_iter().map(|[x, _]| x);
    assert_eq!(Vec::from_iter(xs), ["5", "50"]);
    lab.assert_holds("reports/x/report.html", &["See this."]);
}

#[test]
fn list_schema_and_completions_come_from_the_program() {
    let lab = Sandbox::new();
    lab.ok("list")
        .prints(&["knuth", "n_iter = 500", "clairvoyant", "both-at-once"]);
    lab.ok("schema").prints(&["\"n_iter\"", "\"both-at-once\""]);
    for shell in ["bash", "zsh", "fish", "powershell"] {
        lab.ok(&format!("completions {shell}"))
            .prints(&["update-baseline"]);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Output::of(Sandbox::new().command("list").stdout(writer));
    assert_eq!(output.exits(0).stderr, "");
}

#[test]
fn findings_claim_no_more_than_the_data_show() {
    let keys = "n = 1000\nmax_attempts = 10\nsecret = 'adversary'";
    let chains = "{ name = 'mcmc', beta = [100, 101], n_iter = [500, 501] }";
    let source = guess(keys, "'random', 'bisect'") + &guess("id = 'flat'\nn = 9", chains);
    Sandbox::with(&source).ok("run x.toml").prints(&[
        "“bisect” is best",
        "“random” left games unfinished, and is not ranked",
        "no measurable difference between 4 settings of “mcmc”",
    ]);
}

#[test]
fn a_split_ignores_the_trials_of_its_neighbours() {
    let player = "{ name = 'forgetful', capacity = 4, tactic = 'known-first' }";
    let neighbours = "{ name = 'forgetful', label = 'a', capacity = 2, tactic = 'known-first', trials = 3 }, \
                      { name = 'forgetful', label = 'b', capacity = 4, trials = 3 }";
    let last_row = |strategies: &str| {
        let lab = Sandbox::with(&study("memory", "n = 8", strategies));
        lab.ok("run x.toml");
        let mut rows = lab.csv("reports/x/tables/memory-split-table.csv");
        rows.pop().unwrap()
    };
    let beside = last_row(&format!("{neighbours}, {player}"));
    assert_eq!(last_row(player), beside);
}

#[test]
fn two_games_that_agree_win_no_ranking() {
    let strategies = "'random', { name = 'mcmc', trials = 2 }";
    let lab = Sandbox::with(&guess("n = 100", strategies));
    lab.ok("run x.toml");
    let mut results = lab.json("reports/x/results.json");
    results["cells"][1]["histogram"] = serde_json::json!([[3, 2]]);
    lab.write("lucky.json", results.to_string());
    lab.ok("report lucky.json --out lucky")
        .prints(&["no measurable difference between “mcmc” and “random”"]);
}
