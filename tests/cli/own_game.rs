//! The command line with a user's game in it, run within this process.

use std::process::ExitCode;

use guesslab::{Better, Cell, Description, Game, Lab, Measure, Param, Trial};

use crate::sandbox::{Output, Sandbox, assert_contains};

/// A walk of n steps, each forward with the chance `forward`, which its exact mean takes at its
/// word.
struct Walk {
    fault: f64,
}

impl Game for Walk {
    fn describe(&self) -> Description {
        let forward = Param::number("forward", 0.5, 0.0..=1.0, "The chance of a step forward.");
        Description::new("walk", "Take n steps.")
            .outcome("metre", "metres", Better::Higher)
            .size("step", "steps")
            .strategy("drift", "Drifts.", [forward])
            .measure(Measure::new("stumbles", "Steps back."))
    }

    fn play(&self, cell: &Cell, trial: &mut Trial) -> i64 {
        let forward = cell.params().number("forward") - self.fault;
        let steps = 0..cell.n();
        let stumbles = steps.filter(|_| trial.rng().unit() >= forward).count() as i64;
        trial.add("stumbles", stumbles);
        cell.n() as i64 - 2 * stumbles
    }

    fn exact_mean(&self, cell: &Cell) -> Option<f64> {
        Some(cell.n() as f64 * (2.0 * cell.params().number("forward") - 1.0))
    }
}

const EXPERIMENT: &str = "[[study]]
    game = 'walk'
    n = [10, 30]
    measures = 'stumbles'
    strategies = { name = 'drift', forward = [0.3, 0.4] }";

/// A word that begins with `./` is a path in the sandbox.
fn walk(lab: &Sandbox, fault: f64, line: &str) -> ExitCode {
    let mut words = vec!["walk".into()];
    for word in line.split(' ') {
        let path = word.strip_prefix("./").map(|name| lab.path(name));
        words.push(path.unwrap_or(word.into()));
    }
    Lab::new().game(Walk { fault }).main_with(words)
}

#[test]
fn it_gets_shards_the_gate_and_a_report_that_any_guesslab_can_renew() {
    let lab = Sandbox::with(EXPERIMENT);
    for line in [
        "run ./x.toml --quiet --out ./whole",
        "run ./x.toml --quiet --out ./parts --shard 1/2",
        "run ./x.toml --quiet --out ./parts --shard 2/2",
        "merge ./parts --quiet --out ./parts",
        "check ./x.toml --quiet --update-baseline",
        "check ./x.toml --quiet --seed 5",
    ] {
        assert_eq!(walk(&lab, 0.0, line), ExitCode::SUCCESS, "{line}");
    }
    assert!(lab.data("parts") == lab.data("whole"));
    let verdict = lab.ok("diff whole parts --json").stdout;
    assert_contains(&verdict, &["\"paired\": true"]);
    let failed = walk(&lab, 0.02, "check ./x.toml --quiet --markdown ./gate.md");
    assert_eq!(failed, ExitCode::from(1));
    let expected = ["lower mean", "misses the exact value", "stumbles"];
    lab.assert_holds("gate.md", &expected);

    lab.refuses("run x.toml", &["must be a known name"]);
    lab.ok("report whole --out again");
    lab.ok("diff whole parts");
    lab.assert_same("report.html", ["again", "whole"]);
    let page = lab.read("again/report.html");
    assert!(page.contains("with 30 steps it averages -6 metres"));
    assert!(page.contains("The simulation agrees"));
}

#[test]
fn the_gate_points_out_a_change_of_direction() {
    let lab = Sandbox::with(EXPERIMENT);
    walk(&lab, 0.0, "run ./x.toml --quiet --out ./new");
    let new = lab.read("new/results.json");
    lab.write("old.json", new.replace("\"higher\"", "\"lower\""));
    lab.ok("diff old.json new")
        .prints(&["changed better: lower -> higher", "distance from zero"]);
}

#[test]
fn a_game_that_is_compiled_in_is_not_compared_with_itself() {
    let lab = Sandbox::with(EXPERIMENT);
    for line in [
        "init",
        "add x.toml",
        "-c user.name=Test -c user.email=test@example.org commit -m First",
    ] {
        let mut git = std::process::Command::new("git");
        Output::of(git.args(line.split(' ')).current_dir(lab.path(""))).exits(0);
    }
    let check = "check ./x.toml --against HEAD --markdown ./gate.md";
    assert_eq!(walk(&lab, 0.02, check), ExitCode::from(2));
    let expected = ["is compiled into this program", "compare with a baseline"];
    lab.assert_holds("gate.md", &expected);
}
