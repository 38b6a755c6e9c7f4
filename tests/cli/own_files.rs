//! No command loses a file that guesslab did not write, that was edited since, or that is another
//! experiment's.

use std::fs;

use crate::sandbox::{Output, Sandbox, guess};

const MINE: &str = "<p id=\"figure-loss\">mine</p>";
/// A run with so many would never end, so a refusal must come before any game.
const ENDLESS: &str = "--trials 1e15";

fn experiment(n: u64) -> String {
    let tune = "[[tune]]\ngame = 'guess'\nn = 9\nstrategy = 'bisect'\nbudget = 1000\nsearch = { first = [1, 5] }\n";
    guess(&format!("n = [4, {n}]\ntrials = 50"), "'random'") + tune
}

#[test]
fn a_run_names_all_that_is_in_its_way_before_any_game() {
    let lab = Sandbox::with(&experiment(9));
    let mine = [
        "out/report.html",
        "out/summary.csv",
        "out/figures/guess-means.svg",
    ];
    for name in mine.iter().chain(&["out/figures/loss.svg"]) {
        lab.write(name, MINE);
    }
    lab.refuses(&format!("run x.toml --out out {ENDLESS}"), &mine);
    assert_eq!(lab.list("out").len(), 3);
    lab.ok("run x.toml --out out --force");
    lab.ok("run x.toml --out out");
    assert_eq!(lab.read("out/figures/loss.svg"), MINE);
}

#[test]
fn every_command_spares_the_users_files() {
    let lab = Sandbox::with(&experiment(9));
    // The command must leave the user's file alone and name it, until it is forced.
    let spares = |command: &str, file: &str| {
        lab.write(file, MINE);
        lab.refuses(command, &[file, "--force"]);
        assert_eq!(lab.read(file), MINE, "{command}");
        lab.ok(&format!("{command} --force"));
        assert_ne!(lab.read(file), MINE, "{command}");
        lab.ok(command);
    };
    spares("check x.toml --update-baseline", "x.baseline.json");
    spares("report x.baseline.json", "summary.csv");
    spares("run x.toml", "reports/x/results.json");
    spares("tune x.toml", "reports/x/tune.html");
    spares("chain --n 9 --out chain", "chain/chain.html");
    spares("slurm x.toml --shards 2", "reports/x/slurm/array.sbatch");
    lab.ok("run x.toml --shard 1/1 --out parts");
    spares("merge parts --out merged", "merged/tables/guess-results.md");
    spares("check x.toml --junit a.xml", "a.xml");
    spares("check x.toml --markdown README.md", "README.md");
    spares("check x.toml --html index.html", "index.html");
    spares("diff merged merged --html old.html", "old.html");
}

#[test]
fn an_edit_survives() {
    let lab = Sandbox::with(&(experiment(9) + "[report]\narticle = 'text.md'"));
    lab.write("text.md", "Text.");
    lab.ok("check x.toml --update-baseline");
    for (command, file) in [
        ("run x.toml", "reports/x/article.md"),
        ("run x.toml", "reports/x/figures/guess-means.svg"),
        ("report reports/x", "reports/x/article.md"),
        ("tune x.toml", "reports/x/tune.html"),
        ("check x.toml --markdown gate.md", "gate.md"),
    ] {
        lab.ok(command);
        let written = lab.read(file);
        lab.write(file, format!("{written}More."));
        lab.refuses(command, &[file, "has been edited"]);
        assert!(lab.read(file).ends_with("More."));
        // As git checks it out on Windows.
        lab.write(file, written.replace('\n', "\r\n"));
        lab.ok(command);
    }
    lab.write("reports/x/article.md", MINE);
    lab.write("x.toml", experiment(9));
    lab.ok("run x.toml");
    assert_eq!(lab.read("reports/x/article.md"), MINE);
}

#[test]
fn two_experiments_of_one_name_do_not_share_their_default_folder() {
    for command in ["run", "tune", "run --shard 1/2", "slurm --shards 2"] {
        let lab = Sandbox::new();
        lab.write("a/x.toml", experiment(9));
        lab.write("b/x.toml", experiment(10));
        lab.ok(&format!("{command} a/x.toml"));
        let expected = ["outputs of a", "--out", "--force"];
        lab.refuses(&format!("{command} b/x.toml"), &expected);
        lab.ok(&format!("{command} ./b/../a/x.toml"));
        lab.ok(&format!("{command} b/x.toml --force"));
        lab.ok(&format!("{command} b/x.toml"));
    }
}

#[test]
fn a_search_in_the_folder_of_another_experiment_does_not_expose_its_results() {
    let lab = Sandbox::new();
    lab.write("a/x.toml", experiment(9));
    lab.write("b/x.toml", experiment(10));
    lab.ok("run a/x.toml");
    lab.ok("tune b/x.toml --out reports/x");
    lab.refuses("run b/x.toml", &["outputs of a"]);
}

#[test]
fn a_folder_knows_its_experiment_after_a_move_and_in_a_clone() {
    let lab = Sandbox::new();
    lab.write("old/x.toml", experiment(9));
    lab.write("old/b/x.toml", experiment(10));
    let run = |folder: &str, arguments: &str, code| {
        let mut command = lab.command(&format!("run {arguments}"));
        Output::of(command.current_dir(lab.path(folder))).exits(code);
    };
    run("old", "x.toml", 0);
    fs::rename(lab.path("old"), lab.path("new")).unwrap();
    run("new", "b/x.toml", 2);
    run("new", "x.toml", 0);
    fs::remove_dir_all(lab.path("new/reports/x/.guesslab")).unwrap();
    run("new", "b/x.toml", 2);
    run("new", "x.toml", 0);
    run("new", "b/x.toml --out reports/x", 0);
    run("new", "x.toml", 2);
}

#[test]
fn the_report_of_one_baseline_does_not_replace_that_of_another() {
    let lab = Sandbox::with(&experiment(9));
    lab.write("y.toml", experiment(10));
    lab.ok("check x.toml --update-baseline");
    lab.ok("check y.toml --update-baseline");
    lab.ok("report x.baseline.json");
    lab.refuses("report y.baseline.json", &["outputs of x.baseline.json"]);
    lab.ok("report y.baseline.json --out .");
}

#[test]
fn a_run_that_was_killed_between_two_renames_is_mended() {
    let lab = Sandbox::with(&experiment(9));
    lab.ok("run x.toml");
    lab.ok("run x.toml --trials 60 --out later");
    lab.write("reports/x/summary.csv", lab.read("later/summary.csv"));
    lab.exits(2, "run x.toml").warns(&["summary.csv"]);
    let staged = "reports/x/.guesslab-staged/new-.guesslab-outputs";
    lab.write(staged, lab.read("later/.guesslab-outputs"));
    lab.ok("run x.toml");
}
