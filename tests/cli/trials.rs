//! `guesslab trials` and `replay --json`.

use std::collections::{BTreeMap, HashMap};
use std::io::Read;

use serde_json::{Value, json};

use crate::sandbox::{Output, Sandbox, guess, mixed, study};

fn rows(lab: &Sandbox, flags: &str) -> Vec<HashMap<String, String>> {
    let printed = lab.ok(&format!("trials x.toml {flags}")).stdout;
    lab.write("trials.csv", printed);
    lab.csv("trials.csv")
}

#[test]
fn the_rows_are_the_games_of_the_run() {
    let to_a_precision = guess("id = '=p, \"q\"'\nn = 30\nprecision = 0.07", "'random'");
    let lab = Sandbox::with(&(mixed(300) + &to_a_precision));
    lab.ok("run x.toml");
    let all = rows(&lab, "--threads 3");
    assert_eq!(all, rows(&lab, "--threads 1"));
    let mut rest = &all[..];
    let results = lab.json("reports/x/results.json");
    for cell in results["cells"].as_array().unwrap() {
        let (own, others) = rest.split_at(cell["trials"].as_u64().unwrap() as usize);
        rest = others;
        let histogram = |column: &str| {
            let mut counts = BTreeMap::<i64, u64>::new();
            for row in own {
                *counts.entry(row[column].parse().unwrap()).or_default() += 1;
            }
            json!(Vec::from_iter(counts))
        };
        assert_eq!(histogram("outcome"), cell["histogram"]);
        if cell["study"] == "guess" {
            assert_eq!(histogram("work"), cell["measures"]["work"]);
        } else {
            assert_eq!(own[0]["work"], "");
        }
    }
    assert!(rest.is_empty());
    assert_eq!(all[all.len() - 1]["study"], "'=p, \"q\"");

    let flags = "--study guess --label mcmc --n 3 --seed 2 --trial 298-1000";
    let some = rows(&lab, flags);
    let trials = Vec::from_iter(some.iter().map(|row| &row["trial"]));
    assert_eq!(trials, ["298", "299", "298", "299"]);
    let command = "trials x.toml --study guess --trial 300";
    lab.refuses(command, &["does not reach trial 300", "--trials"]);
    lab.refuses("trials x.toml --trial 9-3", &["0-999"]);
}

#[test]
fn each_round_holds_every_secret_once_in_an_order_of_its_own() {
    let keys = "n = 50\ntrials = 101\nsecret = 'each'\npaired = true";
    let lab = Sandbox::with(&guess(keys, "'random', 'mcmc'"));
    let rows = rows(&lab, "");
    let secrets = Vec::from_iter(rows.iter().map(|row| row["secret"].parse::<u64>().unwrap()));
    assert_eq!(secrets[..150], secrets[150..]);
    assert!(secrets[..50] != secrets[50..100] && !secrets[..50].is_sorted());
    for round in secrets.chunks(50) {
        let mut sorted = round.to_vec();
        sorted.sort_unstable();
        assert_eq!(sorted, Vec::from_iter(1..=50));
    }
}

#[test]
fn json_has_the_moves_and_replay_gives_the_same() {
    let guess = guess("n = 10\nsecret = 7\nmeasures = 'work'", "'bisect'");
    let lab = Sandbox::with(&(guess + &study("memory", "n = 3", "'perfect'")));
    let lines = lab.ok("trials x.toml --json --trial 4").stdout;
    let [guess, memory] = lines.lines().collect::<Vec<_>>()[..] else {
        panic!("{lines}")
    };
    let replayed = lab.ok("replay x.toml --json --study guess --trial 4");
    assert_eq!(replayed.stdout.trim(), guess);
    let guess = replayed.json();
    let second_move = json!({ "low": 6, "high": 10, "guess": 8, "answer": "lower" });
    assert_eq!(guess["moves"][1], second_move);
    assert_eq!([&guess["secret"], &guess["outcome"]], [7, 4]);
    assert_eq!(guess["measures"]["work"], 4);

    let memory: Value = serde_json::from_str(memory).unwrap();
    let turns = memory["moves"].as_array().unwrap();
    assert_eq!(memory["outcome"], turns.len() - 3);
    for turn in turns {
        let card = turn["cards"][1].as_u64().unwrap() as usize;
        assert_eq!(turn["faces"][1], memory["secret"][card]);
    }
}

#[test]
fn it_streams_and_ends_when_nobody_reads() {
    let lab = Sandbox::with(&guess("n = 9\ntrials = 1e15", "'random'"));
    let mut child = lab.spawn("trials x.toml");
    let mut start = [0; 100_000];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    let header = "study,label,n,seed,trial,secret,outcome,finished";
    assert!(start.starts_with(format!("{header}\nguess,random,9,0,0,").as_bytes()));
    Output::of_child(child).exits(0);
}
