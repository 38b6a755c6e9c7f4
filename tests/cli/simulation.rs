//! `game = "external"`, played by shell scripts.

use crate::sandbox::{RUN_PROGRAMS, Sandbox, assert_mean, study};

/// It runs `answer` for each game, with `n`, `seed` and `bonus` set, and the start in `start`.
pub fn simulation(keys: &str, strategies: &str, answer: &str) -> Sandbox {
    let keys = format!("command = ['sh', 's.sh']\n{keys}");
    let lab = Sandbox::with(&study("external", &keys, strategies));
    let script = r#"number() { value=${start##*\"$1\":}; value=${value%%[!0-9]*}; }
        while read -r line; do case $line in
        *'"event":"start"'*) start=$line; number seed; seed=$value; number n; n=$value; number bonus; bonus=$value; echo ready;;
        *'"event":"play"'*) ANSWER;;
        esac; done"#;
    lab.write("s.sh", script.replace("ANSWER", answer));
    lab
}

/// A die with n sides and a bonus, in tenths, and a measure.
const TENTHS: &str =
    r#"echo "{\"outcome\": $((1 + seed % n + bonus))e-1, \"Cost\": $bonus, \"other\": [1]}""#;
const KEYS: &str = "n = [6, 20]\ntrials = 2000\noutcome = 'points'\nbetter = 'higher'\nresolution = 0.1\nmeasures = 'cost'";

#[test]
fn a_simulation_gets_all_that_a_built_in_game_does() {
    let keys = format!("{KEYS}\npaired = true");
    let lab = simulation(&keys, "{ name = 'die', bonus = [0, 2] }", TENTHS);
    let claim = "[[claim]]\nid = 'fair'\nsays = ''\nstrategy = 'die(bonus=0)'\nn = 6\nvalue = 0.35\ntolerance = 0.03\n\
                 [[claim]]\nid = 'top'\nsays = ''\nstrategy = 'die(bonus=2)'\nn = 6\nstatistic = 'p95'\nvalue = 0.8";
    lab.append("x.toml", claim);
    lab.refuses("run x.toml", &["sh s.sh", "--allow-commands"]);
    lab.ok(RUN_PROGRAMS)
        .prints(&["2 confirmed", "“die(bonus=2)” is best", "points"]);
    let rows = lab.csv("reports/x/summary.csv");
    for (row, exact) in rows.iter().zip([0.35, 1.05, 0.55, 1.25]) {
        assert_mean(row, exact);
    }
    assert_eq!(["min", "max"].map(|key| &rows[2][key]), ["0.3", "0.8"]);
    assert_eq!(lab.csv("reports/x/measures.csv")[2]["mean"], "2");
    let behind = &lab.csv("reports/x/ranking.csv")[1];
    assert!(
        (behind["difference"].parse::<f64>().unwrap() + 0.2).abs() < 1e-12 && behind["se"] == "0"
    );

    assert_eq!(lab.computed("--allow-commands --resume"), 0);
    lab.assert_shards_agree(2, "--allow-commands");
    lab.ok("report parts --out again");
    lab.assert_same("summary.csv", ["again", "parts"]);
    lab.ok("replay x.toml --allow-commands --label 'die(bonus=2)' --n 6 --trial 0")
        .prints(&["cost: 2\npoints: 0."]);

    // Bins of 0.1 must not pass for bins of 0.01, but the gate can compare the two.
    lab.ok("check x.toml --allow-commands --update-baseline");
    lab.edit("x.toml", "resolution = 0.1", "resolution = 0.01");
    assert_eq!(lab.computed("--allow-commands"), 8000);
    let verdict = lab.ok("check x.toml --allow-commands").stdout;
    assert!(!verdict.contains("improved"));
    lab.edit("s.sh", "1 + seed", "seed");
    lab.exits(1, "check x.toml --allow-commands")
        .prints(&["regressed"]);
}

#[test]
fn the_parameters_of_the_study_are_conditions_and_the_strategy_is_named() {
    let answer =
        r#"case $start in *'"strategy":"Größe, b"'*) echo $((bonus + 1));; *) echo $bonus;; esac"#;
    let keys = "n = 3\ntrials = 2\ndeterministic = true\nparams = { bonus = [10, 20] }\nversus = 'Größe, b'";
    let lab = simulation(keys, "'a', 'Größe, b'", answer);
    lab.ok(RUN_PROGRAMS);
    let column = |key| lab.column("reports/x/ranking.csv", key);
    assert_eq!(column("rank"), ["1", "2", "1", "2"]);
    assert_eq!(column("mean"), ["10", "11", "20", "21"]);
    assert_eq!(column("difference"), ["-1", "0", "-1", "0"]);
}

#[test]
fn a_bad_result_is_an_error_that_names_its_trial() {
    let fails = |keys: &str, answer: &str, problem: &str, way_out: &str| {
        let lab = simulation(&format!("n = 5\n{keys}"), "'a'", answer);
        let output = lab.exits(2, RUN_PROGRAMS);
        output.warns(&[problem, way_out]);
        output.warns(&["`a` at n = 5", "trial 0", "guesslab replay"]);
    };
    let allow = "allow_missing = true";
    fails("", "echo nan", "gave nan as its `outcome`", allow);
    fails("", "echo null", "gave null as its `outcome`", allow);
    fails(allow, "echo inf", "gave inf as its `outcome`", "finite");
    fails("", "echo 1e306", "±1e305", "a larger unit");
    fails("", "echo done", "\"done\"", "no number");
    fails("", "echo '{\"outcome\": NaN}'", "gave NaN as", allow);
    fails("", "echo '{outcome: 1}'", "no JSON", "{\"outcome\": 12");
    let crash = "echo oops >&2; exit 1";
    fails("", crash, "ended before it answered", "oops");
    fails("measures = 'swaps'", "echo 1", "gave no `swaps`", allow);
    let a_share = "within = [0, 1]";
    fails(a_share, "echo 2", "2 as its `outcome`", "`within`");
    let limited = "measures = { name = 'm', within = [0, inf] }";
    let below = r#"echo '{"outcome": 1, "m": -0.5}'"#;
    fails(limited, below, "-0.5 as its `m`", "`within`");
}

#[test]
fn a_wrong_key_is_refused_at_its_line() {
    let refused = |keys: &str, strategy: &str, expected: &str| {
        let lab = simulation(&format!("n = 5\n{keys}"), strategy, "echo 1");
        lab.refuses(RUN_PROGRAMS, &[expected, "x.toml:"]);
    };
    for (keys, expected) in [
        ("resolution = 0", "`resolution` must be"),
        ("better = 'more'", "`higher`"),
        ("within = [1, 0]", "the lower first"),
        ("better = 'lower'\ntarget = 0", "both `better` and `target`"),
        ("target = 2\nwithin = [0, 1]", "`target` must be"),
        ("measures = { name = 'm', beter = 'higher' }", "`better`"),
        (
            "measures = ['m', { name = 'M', target = 1 }]",
            "listed twice",
        ),
        ("measures = 'outcome'", "no measure"),
    ] {
        refused(keys, "'a'", expected);
    }
    let with_p = "{ name = 'a', p = 2 }";
    refused("params = { p = 1 }", with_p, "`p` is set twice");
    refused("", "{ name = 'a', seed = 2 }", "into params");
}

#[test]
fn a_simulation_is_tuned_within_a_limit() {
    let lab = simulation("", "'die'", TENTHS);
    let table = "[[tune]]\ngame = 'external'\ncommand = ['sh', 's.sh']\nn = 6\nbetter = 'higher'\nresolution = 0.1\n\
                 paired = true\nbudget = 2000\nlimit = { cost = 7.5 }\nstrategy = { name = 'die', Kind = 'x' }\n\
                 search = { bonus = { from = 0, to = 12 } }";
    lab.write("x.toml", table);
    lab.ok("tune x.toml --allow-commands")
        .prints(&["{ name = \"die\", params = { Kind = \"x\", bonus = 7 } }"]);
}
