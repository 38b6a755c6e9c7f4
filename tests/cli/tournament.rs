//! Many scripts in one study: fairly compared, and disqualified if they fail.

use std::collections::HashMap;

use crate::sandbox::{Sandbox, assert_contains, study};
use crate::stale::{BISECT, COUNT_UP, player};

const ENTRIES: &str = "{ name = 'external', files = 'entries/*.sh', command = ['sh', '{file}'] }";
const BY_SEED: &str = "echo $((low + seed % (high - low + 1)))";

fn tournament(keys: &str, others: &str, entries: &[(&str, &str)]) -> Sandbox {
    let lab = Sandbox::with(&study("guess", keys, &format!("{ENTRIES}{others}")));
    std::fs::create_dir(lab.path("entries")).unwrap();
    for (name, choice) in entries {
        lab.write(&format!("entries/{name}.sh"), player(choice));
    }
    lab
}

fn ranking(lab: &Sandbox) -> HashMap<String, HashMap<String, String>> {
    let rows = lab.csv("reports/x/ranking.csv").into_iter();
    rows.map(|row| (row["label"].clone(), row)).collect()
}

fn files(lab: &Sandbox, out: &str) -> [String; 3] {
    ["results.json", "ranking.csv", "failures.csv"].map(|name| lab.read(&format!("{out}/{name}")))
}

#[test]
fn identical_scripts_tie_and_a_newcomer_replays_nobody() {
    let keys = "n = 20\ntrials = 290\npaired = true\nsecret = 'each'\nversus = 'Bisect'";
    let entries = [
        ("ada", BY_SEED),
        ("bo", BY_SEED),
        ("cy", BISECT),
        (".hidden", "exit"),
    ];
    let lab = tournament(keys, ", 'bisect'", &entries);
    assert_eq!(lab.computed("--allow-commands"), 4 * 300);
    let rows = ranking(&lab);
    let columns = ["rank", "mean", "against", "difference", "se", "paired"];
    // The depths of a balanced tree of 20 sum to 74.
    assert_eq!(
        columns.map(|key| &rows["cy"][key]),
        ["1", "3.7", "bisect", "0", "0", "true"]
    );
    assert_eq!(
        columns.map(|key| &rows["ada"][key]),
        columns.map(|key| &rows["bo"][key])
    );
    assert_eq!(
        (rows["bisect"]["rank"].as_str(), rows["bo"]["rank"].as_str()),
        ("1", "3")
    );
    assert_contains(
        &lab.read("reports/x/tables/guess-leaderboard.csv"),
        &["3–4,tied"],
    );

    lab.write("entries/di.sh", player(COUNT_UP));
    assert_eq!(lab.computed("--allow-commands --resume --threads 3"), 300);
    assert_eq!(ranking(&lab)["di"]["mean"], "10.5");
    assert_eq!(ranking(&lab)["ada"], rows["ada"]);
    for index in 1..=3 {
        lab.ok(&format!(
            "run x.toml --allow-commands --shard {index}/3 --out parts"
        ));
    }
    lab.ok("merge parts --out parts");
    assert_eq!(files(&lab, "parts"), files(&lab, "reports/x"));
}

#[test]
fn every_failure_is_named_the_same_way_however_the_work_is_split() {
    let rarely = |wrong: &str| {
        format!("if [ $((seed % 40)) = 0 ] && [ $high -gt 9 ]; then {wrong}; else {BISECT}; fi")
    };
    let crash = rarely("echo '<b>=oops</b>' >&2; exit 3");
    let entries = [
        ("crash", &*crash),
        ("fine", BISECT),
        ("zero", &rarely("echo 0")),
        ("slow", "sleep 60"),
    ];
    let lab = tournament("n = [5, 50, 60]\ntrials = 400\npaired = true", "", &entries);
    lab.write(
        "x.toml",
        lab.read("x.toml").replace("files", "timeout = 2, files"),
    );

    let stderr = lab.exits(2, "run x.toml --allow-commands").stderr;
    let named = [
        "3 strategies failed",
        "`crash` at n = 50",
        "`zero` at n = 50",
        "`slow` at n = 5 ",
        "--keep-going",
    ];
    assert_contains(&stderr, &named);
    assert!(!lab.path("reports/x/report.html").exists());

    lab.exits(2, "run x.toml --allow-commands --keep-going");
    let failures = lab.csv("reports/x/failures.csv");
    let labels = Vec::from_iter(failures.iter().map(|row| &row["label"]));
    assert_eq!(labels, ["crash", "slow", "zero"]);
    assert_eq!(failures[0]["trial"], failures[2]["trial"]);
    assert_contains(&failures[0]["reason"], &["exit status: 3", "<b>=oops</b>"]);
    assert_eq!(Vec::from_iter(ranking(&lab).keys()), ["fine"]);
    let page = lab.read("reports/x/report.html");
    assert_contains(
        &page,
        &[
            "disqualified at n = 50",
            "it guessed 0",
            "no answer within 2 s",
        ],
    );
    assert!(!page.contains("<b>=oops"));

    // It is the first trial that fails.
    let trial: u64 = failures[0]["trial"].parse().unwrap();
    let list = "trials x.toml --allow-commands --label crash --n 50 --trial";
    lab.ok(&format!("{list} 0-{}", trial - 1));
    lab.refuses(&format!("{list} {trial}"), &["oops"]);

    lab.exits(
        2,
        "run x.toml --allow-commands --keep-going --threads 7 --out many",
    );
    for index in 1..=2 {
        lab.exits(
            2,
            &format!("run x.toml --allow-commands --keep-going --shard {index}/2 --out parts"),
        );
    }
    lab.refuses("merge parts --out parts", &["failures.csv"]);
    for out in ["many", "parts"] {
        assert_eq!(files(&lab, out), files(&lab, "reports/x"));
    }
    lab.ok("report parts --out again");
    assert_eq!(
        lab.read("again/failures.csv"),
        lab.read("parts/failures.csv")
    );
}

#[test]
fn a_report_is_written_even_if_all_fail_and_a_mended_entry_comes_back() {
    let lab = tournament("n = 9\ntrials = 9", "", &[("only", "echo 0")]);
    let claim = "[[claim]]\nid = 'a'\nsays = 'b'\nstrategy = 'only'\nat_most = 9\n[[figure]]\nseries = 'only'";
    lab.write("x.toml", lab.read("x.toml") + claim);
    lab.exits(2, "run x.toml --allow-commands --keep-going");
    assert_contains(
        &lab.read("reports/x/report.html"),
        &["“only” failed", "it guessed 0"],
    );
    assert_eq!(
        lab.csv("reports/x/claims.csv")[0]["verdict"],
        "inconclusive"
    );
    lab.write("entries/only.sh", player(BISECT));
    lab.ok("run x.toml --allow-commands --keep-going");
    assert!(lab.csv("reports/x/failures.csv").is_empty());
}

#[test]
fn a_hundred_entries_do_not_keep_a_hundred_processes() {
    let lab = tournament("n = [5, 9]\ntrials = 20", "", &[]);
    let counted = format!(
        "touch alive/$$; ls alive | wc -l >> counts.log\n{}rm alive/$$",
        player(BISECT)
    );
    std::fs::create_dir(lab.path("alive")).unwrap();
    for number in 0..100 {
        lab.write(&format!("entries/{number}.sh"), &counted);
    }
    lab.ok("run x.toml --allow-commands --threads 2");
    assert_eq!(ranking(&lab).len(), 100);
    let counts = lab.read("counts.log");
    let most = counts
        .lines()
        .map(|line| line.trim().parse::<u32>().unwrap())
        .max();
    assert!((2..=18).contains(&most.unwrap()), "{most:?}");
}

#[test]
fn remembering_earlier_games_gains_nothing() {
    // It counts up, but passes over the secrets that it has seen in this round.
    let counter = r#"case $line in *'"last":null'*) seen="$seen $pick"; [ $((games += 1)) -gt 10 ] && seen= games=1;; esac
        pick=$low; while [ $pick -lt $high ] && case "$seen " in *" $pick "*) true;; *) false;; esac; do pick=$((pick + 1)); done
        echo $pick"#;
    let lab = tournament(
        "n = 10\nsecret = 'each'\ntrials = 30",
        "",
        &[("counter", counter), ("fair", COUNT_UP)],
    );
    let stderr = lab.ok("run x.toml --allow-commands").stderr;
    assert_contains(&stderr, &["`counter` at n = 10", "which secrets are left"]);
    assert!(!stderr.contains("`fair`"));
    assert_eq!(ranking(&lab)["counter"]["mean"], "5.5");

    // It notes each seed's secret, which a paired cell has too.
    let by_heart = r#"eval "pick=\${of_$seed:-0}"; [ $pick -lt $low ] && pick=$low; eval "of_$seed=$pick"; echo $pick"#;
    let lab = tournament(
        "n = 10\npaired = true\ntrials = 50",
        "",
        &[("learner", by_heart)],
    );
    lab.write(
        "x.toml",
        lab.read("x.toml")
            .replace("files", "params = { turn = [1, 2] }, files"),
    );
    lab.ok("run x.toml --allow-commands --threads 1");
    let rows = ranking(&lab);
    assert_eq!(
        rows["learner(turn=1)"]["mean"],
        rows["learner(turn=2)"]["mean"]
    );
}

#[test]
fn what_shows_only_in_later_or_rarer_games_is_found_too() {
    let late = format!("if [ $((asked += 1)) -gt 300 ]; then {COUNT_UP}; else {BISECT}; fi");
    let erratic = "echo $((low + ($$ + (asked += 1)) % (high - low + 1)))";
    let lab = tournament(
        "n = 20\nsecret = 'each'\ntrials = 2000",
        "",
        &[("late", &late), ("erratic", erratic)],
    );
    let stderr = lab.exits(2, "run x.toml --allow-commands").stderr;
    assert_contains(
        &stderr,
        &[
            "`late` at n = 20",
            "after many others",
            "`erratic` at n = 20",
            "nothing checks",
        ],
    );

    let rare = format!("if [ $low -gt 90 ]; then {BY_SEED}; else {BISECT}; fi");
    let lab = tournament(
        "n = 100\nsecret = 'each'\ntrials = 1",
        "",
        &[("rare", &rare)],
    );
    lab.write(
        "x.toml",
        lab.read("x.toml")
            .replace("files", "deterministic = true, files"),
    );
    for seed in 0..4 {
        lab.refuses(
            &format!("run x.toml --allow-commands --seed {seed}"),
            &["declared deterministic"],
        );
    }

    lab.write("entries/rare.sh", "while echo loading; do sleep 0.1; done");
    lab.write(
        "x.toml",
        lab.read("x.toml")
            .replace("deterministic = true", "timeout = 1"),
    );
    lab.refuses(
        "run x.toml --allow-commands",
        &["wrote \"loading\" where `ready` was due"],
    );
}

#[test]
fn mistakes_in_the_keys_name_the_way_out() {
    let lab = tournament("n = 9", "", &[("ada", BISECT)]);
    let good = lab.read("x.toml");
    for (old, new, expected) in [
        (
            "entries/*",
            "entires/*",
            ["no file matches `entires/*.sh`", "x.toml:4"],
        ),
        ("*.sh", "***.sh", ["no pattern", "`*` stands for"]),
        ("{file}", "ada.sh", ["has no {file}", "write command"]),
        (
            "files",
            "label = 'x', files",
            ["`label` has no place", "remove it"],
        ),
        (
            "n = 9",
            "n = 9\nversus = 'adda'",
            ["no label `adda`", "`ada`"],
        ),
        (
            "n = 9",
            "n = '2^62'\nsecret = 'each'",
            ["limit", "smaller n"],
        ),
    ] {
        lab.write("x.toml", good.replace(old, new));
        lab.refuses("run x.toml --allow-commands", &expected);
    }
}
