//! No command loses a file that guesslab did not write, that was edited since, or that is another
//! experiment's.

use std::fs;

use crate::sandbox::{Sandbox, assert_contains, study};

const MINE: &str = "<p id=\"figure-loss\">mine</p>";
/// A run with so many would never end, so a refusal must come before any game.
const ENDLESS: &str = "--trials 1e15";

fn experiment(n: u64) -> String {
    let tune = "[[tune]]\ngame = 'guess'\nn = 9\nstrategy = 'bisect'\nbudget = 1000\nsearch = { first = [1, 5] }\n";
    study("guess", &format!("n = [4, {n}]\ntrials = 50"), "'random'") + tune
}

fn write_in_folders(lab: &Sandbox, name: &str, content: &str) {
    fs::create_dir_all(lab.path(name).parent().unwrap()).unwrap();
    lab.write(name, content);
}

/// `command` must leave the user's `file` alone and name it, until it is forced.
#[track_caller]
fn assert_spares(lab: &Sandbox, command: &str, file: &str) {
    write_in_folders(lab, file, MINE);
    lab.refuses(command, &[file, "--force"]);
    assert_eq!(lab.read(file), MINE, "{command}");
    lab.ok(&format!("{command} --force"));
    assert_ne!(lab.read(file), MINE, "{command}");
    lab.ok(command);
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
        write_in_folders(&lab, name, MINE);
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
    assert_spares(&lab, "check x.toml --update-baseline", "x.baseline.json");
    assert_spares(&lab, "report x.baseline.json", "summary.csv");
    assert_spares(&lab, "run x.toml", "reports/x/results.json");
    assert_spares(&lab, "tune x.toml", "reports/x/tune.html");
    assert_spares(&lab, "chain --n 9 --out chain", "chain/chain.html");
    assert_spares(
        &lab,
        "slurm x.toml --shards 2",
        "reports/x/slurm/array.sbatch",
    );
    lab.ok("run x.toml --shard 1/1 --out parts");
    assert_spares(
        &lab,
        "merge parts --out merged",
        "merged/tables/guess-results.md",
    );
    for (flag, file) in [
        ("junit", "a.xml"),
        ("markdown", "README.md"),
        ("html", "index.html"),
    ] {
        assert_spares(&lab, &format!("check x.toml --{flag} {file}"), file);
    }
    assert_spares(&lab, "diff merged merged --html old.html", "old.html");
}

#[test]
fn an_edit_survives() {
    let lab = Sandbox::with(&format!(
        "report = {{ article = 'text.md' }}\n{}",
        experiment(9)
    ));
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
        write_in_folders(&lab, "a/x.toml", &experiment(9));
        write_in_folders(&lab, "b/x.toml", &experiment(10));
        lab.ok(&format!("{command} a/x.toml"));
        lab.refuses(
            &format!("{command} b/x.toml"),
            &["outputs of a", "--out", "--force"],
        );
        lab.ok(&format!("{command} ./b/../a/x.toml"));
        lab.ok(&format!("{command} b/x.toml --force"));
        lab.ok(&format!("{command} b/x.toml"));
    }
}

#[test]
fn a_search_in_the_folder_of_another_experiment_does_not_expose_its_results() {
    let lab = Sandbox::new();
    write_in_folders(&lab, "a/x.toml", &experiment(9));
    write_in_folders(&lab, "b/x.toml", &experiment(10));
    lab.ok("run a/x.toml");
    lab.ok("tune b/x.toml --out reports/x");
    lab.refuses("run b/x.toml", &["outputs of a"]);
}

#[test]
fn a_folder_knows_its_experiment_after_a_move_and_in_a_clone() {
    let lab = Sandbox::new();
    write_in_folders(&lab, "old/x.toml", &experiment(9));
    write_in_folders(&lab, "old/b/x.toml", &experiment(10));
    let run = |folder: &str, arguments: &str| {
        let mut command = lab.command(&format!("run {arguments}"));
        command
            .current_dir(lab.path(folder))
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!(run("old", "x.toml"), Some(0));
    fs::rename(lab.path("old"), lab.path("new")).unwrap();
    assert_eq!(
        [run("new", "b/x.toml"), run("new", "x.toml")],
        [Some(2), Some(0)]
    );
    fs::remove_dir_all(lab.path("new/reports/x/.guesslab")).unwrap();
    assert_eq!(
        [run("new", "b/x.toml"), run("new", "x.toml")],
        [Some(2), Some(0)]
    );
    assert_eq!(run("new", "b/x.toml --out reports/x"), Some(0));
    assert_eq!(run("new", "x.toml"), Some(2));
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
    assert_contains(&lab.exits(2, "run x.toml").stderr, &["summary.csv"]);
    let staged = "reports/x/.guesslab-staged/new-.guesslab-outputs";
    write_in_folders(&lab, staged, &lab.read("later/.guesslab-outputs"));
    lab.ok("run x.toml");
}
