//! `game = "external"`, played by shell scripts.

use crate::sandbox::{Sandbox, assert_contains, study};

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
    let lab = simulation(
        &format!("{KEYS}\npaired = true"),
        "{ name = 'die', bonus = [0, 2] }",
        TENTHS,
    );
    let claim = "[[claim]]\nid = 'fair'\nsays = ''\nstrategy = 'die(bonus=0)'\nn = 6\nvalue = 0.35\ntolerance = 0.03\n\
                 [[claim]]\nid = 'top'\nsays = ''\nstrategy = 'die(bonus=2)'\nn = 6\nstatistic = 'p95'\nvalue = 0.8";
    lab.write("x.toml", lab.read("x.toml") + claim);
    lab.refuses("run x.toml", &["sh s.sh", "--allow-commands"]);
    let stdout = lab.ok("run x.toml --allow-commands").stdout;
    assert_contains(
        &stdout,
        &["2 confirmed", "“die(bonus=2)” is best", "points"],
    );
    let rows = lab.csv("reports/x/summary.csv");
    for (row, exact) in rows.iter().zip([0.35, 1.05, 0.55, 1.25]) {
        let [mean, se] = ["mean", "se"].map(|key| row[key].parse::<f64>().unwrap());
        assert!((mean - exact).abs() < 4.0 * se, "{row:?}");
    }
    assert_eq!(["min", "max"].map(|key| &rows[2][key]), ["0.3", "0.8"]);
    assert_eq!(lab.csv("reports/x/measures.csv")[2]["mean"], "2");
    let behind = &lab.csv("reports/x/ranking.csv")[1];
    assert!(
        (behind["difference"].parse::<f64>().unwrap() + 0.2).abs() < 1e-12 && behind["se"] == "0"
    );

    assert_eq!(lab.computed("--allow-commands --resume"), 0);
    for index in 1..=2 {
        lab.ok(&format!(
            "run x.toml --allow-commands --shard {index}/2 --out parts"
        ));
    }
    lab.ok("merge parts --out parts");
    assert_eq!(lab.data("parts"), lab.data("reports/x"));
    lab.ok("report parts --out again");
    assert_eq!(lab.read("again/summary.csv"), lab.read("parts/summary.csv"));
    assert_contains(
        &lab.ok("replay x.toml --allow-commands --label 'die(bonus=2)' --n 6 --trial 0")
            .stdout,
        &["cost: 2\npoints: 0."],
    );

    // Bins of 0.1 must not pass for bins of 0.01, but the gate can compare the two.
    lab.ok("check x.toml --allow-commands --update-baseline");
    lab.write(
        "x.toml",
        lab.read("x.toml")
            .replace("resolution = 0.1", "resolution = 0.01"),
    );
    assert_eq!(lab.computed("--allow-commands"), 8000);
    assert!(
        !lab.ok("check x.toml --allow-commands")
            .stdout
            .contains("improved")
    );
    lab.write("s.sh", lab.read("s.sh").replace("1 + seed", "seed"));
    assert_contains(
        &lab.exits(1, "check x.toml --allow-commands").stdout,
        &["regressed"],
    );
}

#[test]
fn the_parameters_of_the_study_are_conditions_and_the_strategy_is_named() {
    let answer =
        r#"case $start in *'"strategy":"Größe, b"'*) echo $((bonus + 1));; *) echo $bonus;; esac"#;
    let keys = "n = 3\ntrials = 2\ndeterministic = true\nparams = { bonus = [10, 20] }\nversus = 'Größe, b'";
    let lab = simulation(keys, "'a', 'Größe, b'", answer);
    lab.ok("run x.toml --allow-commands");
    let rows = lab.csv("reports/x/ranking.csv");
    let found = Vec::from_iter(
        rows.iter()
            .map(|row| ["rank", "mean", "difference"].map(|key| row[key].as_str())),
    );
    assert_eq!(
        found,
        [
            ["1", "10", "-1"],
            ["2", "11", "0"],
            ["1", "20", "-1"],
            ["2", "21", "0"]
        ]
    );
}

#[test]
fn a_bad_result_is_an_error_that_names_its_trial() {
    for (keys, answer, expected) in [
        (
            "",
            "echo nan",
            ["gave nan as its `outcome`", "allow_missing = true"],
        ),
        (
            "",
            "echo null",
            ["gave null as its `outcome`", "allow_missing = true"],
        ),
        (
            "allow_missing = true",
            "echo inf",
            ["gave inf as its `outcome`", "finite"],
        ),
        ("", "echo 1e306", ["±1e305", "a larger unit"]),
        ("", "echo done", ["\"done\"", "no number"]),
        (
            "",
            "echo '{\"outcome\": NaN}'",
            ["gave NaN as", "allow_missing = true"],
        ),
        ("", "echo '{outcome: 1}'", ["no JSON", "{\"outcome\": 12"]),
        (
            "",
            "echo oops >&2; exit 1",
            ["ended before it answered", "oops"],
        ),
        (
            "measures = 'swaps'",
            "echo 1",
            ["gave no `swaps`", "allow_missing = true"],
        ),
        (
            "within = [0, 1]",
            "echo 2",
            ["2 as its `outcome`", "`within`"],
        ),
        (
            "measures = { name = 'm', within = [0, inf] }",
            r#"echo '{"outcome": 1, "m": -0.5}'"#,
            ["-0.5 as its `m`", "`within`"],
        ),
    ] {
        let lab = simulation(&format!("n = 5\n{keys}"), "'a'", answer);
        let stderr = lab.exits(2, "run x.toml --allow-commands").stderr;
        assert_contains(&stderr, &expected);
        assert_contains(&stderr, &["`a` at n = 5", "trial 0", "guesslab replay"]);
    }
    for (keys, strategy, expected) in [
        ("resolution = 0", "'a'", "`resolution` must be"),
        ("better = 'more'", "'a'", "`higher`"),
        ("within = [1, 0]", "'a'", "the lower first"),
        (
            "better = 'lower'\ntarget = 0",
            "'a'",
            "both `better` and `target`",
        ),
        ("target = 2\nwithin = [0, 1]", "'a'", "`target` must be"),
        (
            "measures = { name = 'm', beter = 'higher' }",
            "'a'",
            "`better`",
        ),
        (
            "measures = ['m', { name = 'M', target = 1 }]",
            "'a'",
            "listed twice",
        ),
        ("measures = 'outcome'", "'a'", "no measure"),
        (
            "params = { p = 1 }",
            "{ name = 'a', p = 2 }",
            "`p` is set twice",
        ),
        ("", "{ name = 'a', seed = 2 }", "into params"),
    ] {
        simulation(&format!("n = 5\n{keys}"), strategy, "echo 1")
            .refuses("run x.toml --allow-commands", &[expected, "x.toml:"]);
    }
}

#[test]
fn a_simulation_is_tuned_within_a_limit() {
    let lab = simulation("", "'die'", TENTHS);
    let table = "[[tune]]\ngame = 'external'\ncommand = ['sh', 's.sh']\nn = 6\nbetter = 'higher'\nresolution = 0.1\n\
                 paired = true\nbudget = 2000\nlimit = { cost = 7.5 }\nstrategy = { name = 'die', Kind = 'x' }\n\
                 search = { bonus = { from = 0, to = 12 } }";
    lab.write("x.toml", table);
    let stdout = lab.ok("tune x.toml --allow-commands").stdout;
    assert_contains(
        &stdout,
        &["{ name = \"die\", params = { Kind = \"x\", bonus = 7 } }"],
    );
}
