use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_contains};

fn solve(question: &str) -> Value {
    let lab = Sandbox::new();
    lab.ok(&format!("solve {question} --json")).json()
}

#[track_caller]
fn assert_refused(question: &str, expected: &[&str]) {
    Sandbox::new().refuses(&format!("solve {question}"), expected);
}

#[test]
fn guess() {
    let whole =
        json!({ "n": 100, "interval": [1, 100], "worst": 7, "mean": 5.8, "first": [37, 64] });
    assert_eq!(solve("guess --n 100"), whole);
    let after = solve("guess --n 1000 --after 500:lower,250:lower,125:higher");
    assert_eq!(after["interval"], json!([126, 249]));
    assert_eq!(after["first"], json!([186, 189]));
    let middle = "4611686018427387904";
    assert_eq!(solve("guess --n 2^63-1")["first"], json!([middle, middle]));
    let question = "guess --n 1000 --after 500:lower,600:higher";
    assert_refused(question, &["`600:higher` contradicts `500:lower`"]);
}

#[test]
fn the_equilibrium_is_proven_or_called_a_bracket() {
    for (budget, is_solved) in [("", true), ("--budget 1", false)] {
        let answer = solve(&format!("guess --n 127 --equilibrium {budget}"));
        let lower = answer["lower"].as_f64().unwrap();
        let upper = answer["upper"].as_f64().unwrap();
        assert!(lower <= 6.0890841852 && 6.0890841850 <= upper);
        assert_eq!(upper - lower <= 1e-9, is_solved);
        assert_eq!(answer["solved"] == true, is_solved);
    }
    let unsolved = Sandbox::new().ok("solve guess --n 127 --equilibrium --budget 1");
    unsolved.prints(&["bracket"]);
}

#[test]
fn memory() {
    let answer = solve("memory --n 8 --mismatches 23");
    assert_eq!(answer["fraction"], "197882/45045");
    assert_eq!(answer["naive_calls"], "7188");
    assert_eq!(answer["avoidable_at_least"], 16);
    assert_eq!(answer["p_perfect_as_bad"], json!(0.0));
    // Capacity 1 averages 26.6, and capacity 3 makes 9.0 ± 3.6.
    assert!(answer["capacity"][0].as_u64() <= Some(1));
    assert!((1..3).contains(&answer["capacity"][1].as_u64().unwrap()));
    let answer = solve("memory --n 8 --mismatches 7");
    let chance = answer["p_perfect_as_bad"].as_f64().unwrap();
    assert!((chance - 254.0 / 2_027_025.0).abs() < 1e-15);
    assert!(solve("memory --n 8 --mean-only")["distribution"].is_null());
    let table = Sandbox::new().ok("solve memory --n 2 --table").stdout;
    assert!(table.starts_with("n,m,mean\n0,0,0\n"), "{table}");
    assert_contains(&table, &["\n2,0,0.66666666666666"]);
    assert_eq!(table.lines().count(), 10);
}

#[test]
fn limits_are_named() {
    assert_refused("guess --n 1e6 --equilibrium", &["limit of 2,000"]);
    assert_refused("memory --n 1e9", &["limit of 200,000"]);
    assert_refused("memory --n 1e5 --table", &["limit of 4,000"]);
    let partial = Sandbox::new().ok("solve memory --n 2001 --json");
    partial.prints(&["\"distribution\":null", "\"fraction\":null"]);
    partial.warns(&["limit of 2,000", "limit of 1,000"]);
}

#[test]
fn culprit() {
    let answer = solve("culprit --n 1000 --repro 30% --confidence 0.99 --threads 1");
    let respelled = solve("culprit --n 1e3 --repro 0.3 --confidence 0.99");
    assert_eq!(answer, respelled);
    let number = |pointer: &str| answer.pointer(pointer).unwrap().as_f64().unwrap();
    // An independent simulation has 105.287 ± 0.023 tests for `retry`, and 61.75 ± 0.21 for `bayes`.
    assert_eq!(answer["retry"]["times"], 18);
    assert!((number("/retry/mean") - 105.2873).abs() < 4.0 * 0.0233);
    assert!((number("/bayes/mean") - 61.7477).abs() < 4.0 * number("/bayes/se").hypot(0.2058));
    assert!(number("/retry/wrong") < 0.01 && number("/bayes/wrong_low") < 0.01);
    assert!((55.0..number("/bayes/mean")).contains(&number("/lower_bound")));

    let lab = Sandbox::new();
    let hopeless = lab.ok("solve culprit --n 128 --repro 0.8 --false-fail 0.2");
    hopeless.prints(&["no `times` is enough", "bayes:"]);
    let endless = lab.ok("solve culprit --n 2^40 --repro 1e-9");
    endless.warns(&["`bayes` is not played"]);
    assert_refused("culprit --n 9 --repro 0,3", &["decimal comma"]);
    let question = "culprit --n 9 --repro 0.1 --false-fail 0.1";
    assert_refused(question, &["is not below"]);
}

#[test]
fn mastermind() {
    let classic = solve("mastermind --n 4");
    assert_eq!(classic["guess"], "1122");
    assert_eq!(classic["total"], 5801);
    assert_eq!(classic["distribution"], json!([1, 6, 62, 533, 694]));
    let later = solve("mastermind --n 4 --colors 6 --after 1122:1/0,1344:0/1 --after 3526:1/2");
    assert_eq!(later["candidates"], 7);
    assert_eq!(later["guess"], "1462");
    let optimal = solve("mastermind --n 3 --strategy OPTIMAL --threads 3");
    assert_eq!(optimal["total"], 854);

    let refused =
        |flags: &str, expected: &[&str]| assert_refused(&format!("mastermind {flags}"), expected);
    let contradiction = ["`1111:0/0` and `1666:4/0` contradict each other"];
    refused("--n 4 --after 1111:0/0,2345:0/1,1666:4/0", &contradiction);
    refused("--n 10 --colours 12", &["limit of 1,048,576", "mcmc"]);
    refused("--n 4 --colours 9 --strategy optimal", &["limit of 8"]);
    refused("--n 4 --no-repeats --opening 1122", &["repeats a colour"]);
}

#[test]
fn duel() {
    let expected = json!({
        "n": 2, "known": 0, "ahead": 0, "lead": -2.0 / 3.0, "fraction": "-2/3", "move": 2,
        "score": 1.0 / 3.0, "move_to_win": 2,
    });
    assert_eq!(solve("duel --n 2"), expected);
    let behind = solve("duel --n 10 --known 9 --ahead -2");
    assert_eq!([&behind["move"], &behind["move_to_win"]], [0, 2]);
    let large = solve("duel --n 1000 --known 2");
    assert!(large["move"] == 1 && large["fraction"].is_null());

    let advice = Sandbox::new().ok("solve duel --n 6 --known 1");
    advice.prints(&["the 1-move", "2/1155"]);
    assert_refused("duel --n 3 --known 4", &["4 known cards", "3 pairs"]);
    assert_refused("duel --n 10001", &["10,000"]);
}
