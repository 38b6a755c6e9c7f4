//! `Lab::run`, and a game of one's own within it. Nothing in this process may call `Lab::main`,
//! which takes over signals.

mod catalogue;
mod layers;
mod saving;
mod strategies;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};

use guesslab::{
    Better, Cell, Description, Error, ErrorKind, Experiment, Game, Lab, Measure, Param, Trial,
    Verdict,
};
use rayon::prelude::*;

/// Rolls a die with n sides, and pays `stake`.
#[derive(Clone, Default)]
struct Dice {
    games: Arc<AtomicU64>,
    /// It is set in the game of this number.
    cancel: Option<(u64, Arc<AtomicBool>)>,
    data: &'static str,
}

impl Game for Dice {
    fn describe(&self) -> Description {
        Description::new("dice", "Roll a die.")
            .outcome("point", "points", Better::Higher)
            .outcomes_within(-9..=100)
            .param(Param::count("stake", 4, 0..=1000, "What a game costs."))
            .strategy("roll", "Rolls.", [])
            .strategy("fidget", "Draws numbers of its own first.", [])
            .strategy("panic", "Panics.", [])
            .strategy("typo", "Misspells a measure.", [])
            .measure(Measure::new("ones", "Rolls of a 1.").within(0..=1))
            .depends_on(self.data)
    }

    fn check(&self, cell: &Cell) -> Result<(), String> {
        if cell.n() == 1 {
            Err("a die needs two sides".into())
        } else {
            Ok(())
        }
    }

    fn play(&self, cell: &Cell, trial: &mut Trial) -> i64 {
        let game = self.games.fetch_add(1, SeqCst);
        if let Some((last_game, flag)) = &self.cancel
            && game == *last_game
        {
            flag.store(true, SeqCst);
        }
        match cell.strategy() {
            "fidget" => drop(trial.player_rng().below(10)),
            "panic" => panic!("out of dice"),
            "typo" => trial.add("once", 1),
            _ => {}
        }
        let roll = trial.rng().between(1, cell.n()) as i64;
        trial.add("ones", i64::from(roll == 1));
        roll - cell.params().count("stake") as i64
    }

    fn exact_mean(&self, cell: &Cell) -> Option<f64> {
        Some((cell.n() + 1) as f64 / 2.0 - cell.params().count("stake") as f64)
    }
}

fn dice(keys: &str) -> Experiment {
    Experiment::text(format!("[[study]]\ngame = 'dice'\n{keys}"))
}

fn lab() -> Lab {
    Lab::new().game(Dice::default())
}

#[track_caller]
fn assert_error(result: Result<impl std::fmt::Debug, Error>, kind: ErrorKind, expected: &[&str]) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    for part in expected {
        assert!(error.to_string().contains(part), "no `{part}` in: {error}");
    }
}

#[test]
fn results_hold_outcomes_measures_and_verdicts() {
    let experiment = dice(
        "n = 6\nstake = [0, 5]\nmeasures = 'ones'\nstrategies = 'roll'
         [[claim]]\nid = 'pays'\nsays = ''\nstrategy = 'roll(stake=5)'\nat_least = 0",
    );
    let results = lab().run(&experiment).unwrap();
    let [free, dear, ones, _] = &results.summaries()[..] else {
        panic!()
    };
    assert_eq!(dear.label, "roll(stake=5)");
    assert_eq!(dear.exact_mean, Some(-1.5));
    assert!(dear.histogram.iter().map(|pair| pair.0).eq(-4..=1));
    assert_eq!(ones.measure.as_deref(), Some("ones"));
    for (summary, mean) in [(free, 3.5), (dear, -1.5), (ones, 1.0 / 6.0)] {
        let width = summary.high - summary.low;
        assert!((summary.mean - mean).abs() < width, "{summary:?}");
    }
    assert_eq!(results.claims()[0].verdict, Verdict::Refuted);
}

#[test]
fn it_gives_the_bytes_of_the_command_line() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("x.toml");
    let source = "study = { game = 'guess', n = 50, measures = 'work', strategies = 'mcmc' }";
    std::fs::write(&file, source).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_guesslab"));
    command.args("run x.toml --seed=3 --trials=99 --out=cli --quiet".split(' '));
    assert!(command.current_dir(&folder).status().unwrap().success());

    let experiment = Experiment::file(&file).seed(3).trials(99).threads(3);
    let results = Lab::new().run(&experiment).unwrap();
    results.write(folder.path().join("library")).unwrap();
    let read = |name: String| std::fs::read_to_string(folder.path().join(name)).unwrap();
    for name in ["results.json", "summary.csv", "measures.csv"] {
        assert_eq!(read(format!("library/{name}")), read(format!("cli/{name}")));
    }
    assert_eq!(results.to_json(), read("cli/results.json".into()));
}

#[test]
fn faults_come_back_as_errors() {
    use ErrorKind::{Input, Strategy, System};
    let fails =
        |experiment, kind, parts: &[&str]| assert_error(lab().run(&experiment), kind, parts);
    let six = |keys: &str| dice(&format!("n = 6\nstrategies = {keys}"));
    fails(six("'rol'"), Input, &[":4:", "did you mean `roll`"]);
    let one_sided = dice("n = [2, 1]\nstrategies = 'roll'");
    fails(one_sided, Input, &[":4:", "two sides"]);
    fails(six("'panic'"), Strategy, &["out of dice", "trial 0"]);
    fails(six("'typo'"), Strategy, &["`once`"]);
    fails(six("'roll'\nstake = 50"), Strategy, &["outcomes_within"]);
    fails(dice("").threads(0), Input, &["0 threads"]);
    fails(Experiment::file("nowhere.toml"), System, &["nowhere.toml"]);

    let script = "strategies = { name = 'external', command = ['a'] }";
    let experiment = Experiment::text(format!("[[study]]\ngame = 'guess'\nn = 9\n{script}"));
    fails(experiment, Input, &["allow_commands"]);
}

#[test]
fn in_a_paired_study_a_players_own_draws_change_no_roll() {
    let are_alike = |is_paired: bool| {
        let keys = format!("n = 6\npaired = {is_paired}\nstrategies = ['roll', 'fidget']");
        let summaries = lab().run(&dice(&keys)).unwrap().summaries();
        summaries[0].histogram == summaries[1].histogram
    };
    assert!(are_alike(true) && !are_alike(false));
}

#[cfg(unix)]
#[test]
fn cancelling_ends_a_program_that_hangs() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("x.toml");
    let command = "['sh', '-c', 'touch started.log; exec sleep 1000']";
    let strategy = format!("{{ name = 'external', timeout = 1000, command = {command} }}");
    let source = format!("study = {{ game = 'guess', n = 9, strategies = {strategy} }}");
    std::fs::write(&file, source).unwrap();

    let flag = Arc::new(AtomicBool::new(false));
    let experiment = Experiment::file(file)
        .allow_commands()
        .cancel_on(Arc::clone(&flag));
    let running = std::thread::spawn(move || Lab::new().run(&experiment));
    while !folder.path().join("started.log").exists() && !running.is_finished() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    flag.store(true, SeqCst);
    assert_error(running.join().unwrap(), ErrorKind::Cancelled, &[]);
}

#[cfg(target_os = "linux")]
#[test]
fn it_catches_no_signal() {
    let caught_signals = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("SigCgt:"));
        // The C library has signals of its own from 32 up.
        u64::from_str_radix(line.unwrap().trim(), 16).unwrap() & 0x7FFF_FFFF
    };
    let before = caught_signals();
    lab().run(&dice("n = 6\nstrategies = 'roll'")).unwrap();
    assert_eq!(caught_signals(), before);
    let interrupt_or_terminate = 1 << (libc::SIGINT - 1) | 1 << (libc::SIGTERM - 1);
    assert_eq!(before & interrupt_or_terminate, 0);
}

/// A game with nothing but one parameter.
struct With(Param);

impl Game for With {
    fn describe(&self) -> Description {
        Description::new("with", "").strategy("s", "", [self.0.clone()])
    }

    fn play(&self, _: &Cell, _: &mut Trial) -> i64 {
        0
    }
}

#[test]
#[should_panic(expected = "cannot have a parameter called `trials`")]
fn a_parameter_cannot_take_the_name_of_a_key() {
    let _ = Lab::new().game(With(Param::count("trials", 1, 1..=9, "")));
}

#[test]
#[should_panic(expected = "is 41, but it must be a whole number from 0 to 40")]
fn a_parameter_must_allow_its_default() {
    let _ = Lab::new().game(With(Param::count("loaves", 41, 0..=40, "")));
}

/// The test harness would hide what is printed, so this runs another test as a process of its own.
#[test]
fn it_prints_nothing() {
    let output = std::process::Command::new(std::env::current_exe().unwrap())
        .args(["results_hold_outcomes", "--nocapture", "--format=terse"])
        .output()
        .unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    let of_the_harness = "\nrunning 1 test\n.\ntest result: ok";
    assert!(stdout.starts_with(of_the_harness), "{stdout}");
    assert_eq!(output.stderr, b"");
}

fn report_of(lab: Lab, experiment: &Experiment) -> String {
    let folder = tempfile::tempdir().unwrap();
    lab.run(experiment).unwrap().write(folder.path()).unwrap();
    std::fs::read_to_string(folder.path().join("report.html")).unwrap()
}

#[test]
fn strategies_are_ranked_for_each_value_of_a_games_parameter() {
    let experiment = dice("n = 6\nstake = [0, 5]\nstrategies = ['roll', 'fidget']");
    let page = report_of(lab(), &experiment);
    assert!(page.contains("“roll” and “fidget” do equally well with 6 items and stake = 0"));
    assert_eq!(page.matches(">tied<").count(), 4);
}

#[test]
fn declared_limits_decide_claims_about_extremes() {
    let keys = "n = 6\nmeasures = 'ones'\nstrategies = 'roll'
        [[claim]]\nid = 1\nsays = ''\nstrategy = 'roll'\nstatistic = 'max'";
    let judged = |more: &str| {
        let results = lab().run(&dice(&format!("{keys}\n{more}")));
        results.unwrap().claims()
    };
    assert_eq!(judged("at_most = 100")[0].verdict, Verdict::Confirmed);
    assert_eq!(judged("at_most = 99")[0].verdict, Verdict::Inconclusive);
    let of_ones = judged("measure = 'ones'\nvalue = 1");
    assert_eq!(of_ones[0].interval, Some((1.0, 1.0)));
}

/// A ticket costs 1, and one in n wins n. It claims the mean `exact`, which should be 0.
struct Lottery {
    exact: f64,
}

/// Work on rayon's threads within a game must not get in the runner's way.
fn count_in_parallel(n: u64) -> usize {
    (0..n as usize).into_par_iter().with_max_len(9).count()
}

impl Game for Lottery {
    fn describe(&self) -> Description {
        Description::new("lottery", "")
            .outcomes_within(-1..1_000_000)
            .strategy("buy", "", [])
            .measure(Measure::new("tickets", "").within(0..=1))
    }

    fn play(&self, cell: &Cell, trial: &mut Trial) -> i64 {
        let prize = cell.shared(|| count_in_parallel(cell.n()));
        trial.add("tickets", if cell.n() == 2 { 2 } else { 1 });
        if trial.rng().below(cell.n()) == 0 {
            *prize as i64 - 1
        } else {
            -1
        }
    }

    fn exact_mean(&self, cell: &Cell) -> Option<f64> {
        let tickets = count_in_parallel(cell.n());
        Some(self.exact * cell.n() as f64 / tickets as f64)
    }

    fn exact_mean_of(&self, _: &str, _: &Cell) -> Option<f64> {
        Some(1.0)
    }
}

fn lottery(sizes: &str) -> Experiment {
    let study = "[[study]]\ngame = 'lottery'\nmeasures = 'tickets'\nstrategies = 'buy'";
    Experiment::text(format!("{study}\nn = {sizes}")).threads(8)
}

#[test]
fn a_prize_that_was_never_drawn_is_no_miss_of_the_exact_mean() {
    let experiment = lottery("{ from = 999_990, to = 1_000_000 }");
    let page = |exact| report_of(Lab::new().game(Lottery { exact }), &experiment);
    assert!(page(0.0).contains("agrees with all 22 exact values"));
    assert!(page(5000.0).contains("exact values disagree in 11 of 22"));
}

#[test]
fn a_measure_beyond_its_limits_is_an_error() {
    let result = Lab::new().game(Lottery { exact: 0.0 }).run(&lottery("2"));
    assert_error(result, ErrorKind::Strategy, &["`tickets` at 2", "within"]);
}
