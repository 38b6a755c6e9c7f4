//! Many scripts in one study: fairly compared, and disqualified if they fail.

use std::collections::HashMap;

use crate::players::{BISECT, BY_SEED, COUNT_UP, player};
use crate::sandbox::{RUN_PROGRAMS, Sandbox, assert_contains, guess};

const ENTRIES: &str = "{ name = 'external', files = 'entries/*.sh', command = ['sh', '{file}'] }";

fn tournament(keys: &str, entries: &[(&str, &str)]) -> Sandbox {
    let lab = Sandbox::with(&guess(keys, ENTRIES));
    for (name, choice) in entries {
        lab.write(&format!("entries/{name}.sh"), player(choice));
    }
    lab
}

fn ranking(lab: &Sandbox) -> HashMap<String, HashMap<String, String>> {
    let rows = lab.csv("reports/x/ranking.csv").into_iter();
    rows.map(|row| (row["label"].clone(), row)).collect()
}

#[track_caller]
fn assert_same_as_the_whole_run(lab: &Sandbox, out: &str) {
    for name in ["results.json", "ranking.csv", "failures.csv"] {
        lab.assert_same(name, [out, "reports/x"]);
    }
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
    let lab = tournament(keys, &entries);
    lab.edit("x.toml", ENTRIES, &format!("{ENTRIES}, 'bisect'"));
    assert_eq!(lab.computed("--allow-commands"), 4 * 300);
    let rows = ranking(&lab);
    let columns = ["rank", "mean", "against", "difference", "se", "paired"];
    let row = |label: &str| columns.map(|key| &rows[label][key]);
    // The depths of a balanced tree of 20 sum to 74.
    assert_eq!(row("cy"), ["1", "3.7", "bisect", "0", "0", "true"]);
    assert_eq!(row("ada"), row("bo"));
    assert_eq!([&rows["bisect"]["rank"], &rows["bo"]["rank"]], ["1", "3"]);
    lab.assert_holds("reports/x/tables/guess-leaderboard.csv", &["3–4,tied"]);

    lab.write("entries/di.sh", player(COUNT_UP));
    assert_eq!(lab.computed("--allow-commands --resume --threads 3"), 300);
    assert_eq!(ranking(&lab)["di"]["mean"], "10.5");
    assert_eq!(ranking(&lab)["ada"], rows["ada"]);
    lab.assert_shards_agree(3, "--allow-commands");
    assert_same_as_the_whole_run(&lab, "parts");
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
    let lab = tournament("n = [5, 50, 60]\ntrials = 400\npaired = true", &entries);
    lab.edit("x.toml", "files", "timeout = 2, files");

    let output = lab.exits(2, RUN_PROGRAMS);
    output.warns(&["3 strategies failed", "--keep-going"]);
    output.warns(&["`crash` at n = 50", "`zero` at n = 50", "`slow` at n = 5 "]);
    assert!(!lab.has("reports/x/report.html"));

    let run = "run x.toml --allow-commands --keep-going";
    lab.exits(2, run);
    let failures = lab.csv("reports/x/failures.csv");
    let labels = Vec::from_iter(failures.iter().map(|row| &row["label"]));
    assert_eq!(labels, ["crash", "slow", "zero"]);
    assert_eq!(failures[0]["trial"], failures[2]["trial"]);
    assert_contains(&failures[0]["reason"], &["exit status: 3", "<b>=oops</b>"]);
    assert_eq!(Vec::from_iter(ranking(&lab).keys()), ["fine"]);
    let page = lab.read("reports/x/report.html");
    assert_contains(&page, &["disqualified at n = 50", "it guessed 0"]);
    assert_contains(&page, &["no answer within 2 s"]);
    assert!(!page.contains("<b>=oops"));

    // It is the first trial that fails.
    let trial: u64 = failures[0]["trial"].parse().unwrap();
    let list = "trials x.toml --allow-commands --label crash --n 50 --trial";
    lab.ok(&format!("{list} 0-{}", trial - 1));
    lab.refuses(&format!("{list} {trial}"), &["oops"]);

    lab.exits(2, &format!("{run} --threads 7 --out many"));
    for index in 1..=2 {
        lab.exits(2, &format!("{run} --shard {index}/2 --out parts"));
    }
    lab.refuses("merge parts --out parts", &["failures.csv"]);
    assert_same_as_the_whole_run(&lab, "many");
    assert_same_as_the_whole_run(&lab, "parts");
    lab.ok("report parts --out again");
    lab.assert_same("failures.csv", ["again", "parts"]);
}

#[test]
fn a_report_is_written_even_if_all_fail_and_a_mended_entry_comes_back() {
    let lab = tournament("n = 9\ntrials = 9", &[("only", "echo 0")]);
    let claim = "[[claim]]\nid = 'a'\nsays = 'b'\nstrategy = 'only'\nat_most = 9\n[[figure]]\nseries = 'only'";
    lab.append("x.toml", claim);
    lab.exits(2, "run x.toml --allow-commands --keep-going");
    lab.assert_holds("reports/x/report.html", &["“only” failed", "it guessed 0"]);
    let verdicts = lab.column("reports/x/claims.csv", "verdict");
    assert_eq!(verdicts, ["inconclusive"]);
    lab.write("entries/only.sh", player(BISECT));
    lab.ok("run x.toml --allow-commands --keep-going");
    assert!(lab.csv("reports/x/failures.csv").is_empty());
}

#[test]
fn a_hundred_entries_do_not_keep_a_hundred_processes() {
    let lab = tournament("n = [5, 9]\ntrials = 20", &[]);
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
    let counts = counts.lines().map(|line| line.trim().parse::<u32>());
    let most = counts.map(Result::unwrap).max();
    assert!((2..=18).contains(&most.unwrap()), "{most:?}");
}

#[test]
fn remembering_earlier_games_gains_nothing() {
    // It counts up, but passes over the secrets that it has seen in this round.
    let counter = r#"case $line in *'"last":null'*) seen="$seen $pick"; [ $((games += 1)) -gt 10 ] && seen= games=1;; esac
        pick=$low; while [ $pick -lt $high ] && case "$seen " in *" $pick "*) true;; *) false;; esac; do pick=$((pick + 1)); done
        echo $pick"#;
    let entries = [("counter", counter), ("fair", COUNT_UP)];
    let lab = tournament("n = 10\nsecret = 'each'\ntrials = 30", &entries);
    let stderr = lab.ok(RUN_PROGRAMS).stderr;
    assert_contains(&stderr, &["`counter` at n = 10", "which secrets are left"]);
    assert!(!stderr.contains("`fair`"));
    assert_eq!(ranking(&lab)["counter"]["mean"], "5.5");

    // It notes each seed's secret, which a paired cell has too.
    let by_heart = r#"eval "pick=\${of_$seed:-0}"; [ $pick -lt $low ] && pick=$low; eval "of_$seed=$pick"; echo $pick"#;
    let keys = "n = 10\npaired = true\ntrials = 50";
    let lab = tournament(keys, &[("learner", by_heart)]);
    lab.edit("x.toml", "files", "params = { turn = [1, 2] }, files");
    lab.ok("run x.toml --allow-commands --threads 1");
    let rows = ranking(&lab);
    let [first, second] = [1, 2].map(|turn| &rows[&format!("learner(turn={turn})")]["mean"]);
    assert_eq!(first, second);
}

#[test]
fn what_shows_only_in_later_or_rarer_games_is_found_too() {
    let late = format!("if [ $((asked += 1)) -gt 300 ]; then {COUNT_UP}; else {BISECT}; fi");
    let erratic = "echo $((low + ($$ + (asked += 1)) % (high - low + 1)))";
    let keys = "n = 20\nsecret = 'each'\ntrials = 2000";
    let lab = tournament(keys, &[("late", &late), ("erratic", erratic)]);
    let output = lab.exits(2, RUN_PROGRAMS);
    output.warns(&["`late` at n = 20", "after many others"]);
    output.warns(&["`erratic` at n = 20", "nothing checks"]);

    let rare = format!("if [ $low -gt 90 ]; then {BY_SEED}; else {BISECT}; fi");
    let lab = tournament("n = 100\nsecret = 'each'\ntrials = 1", &[("rare", &rare)]);
    lab.edit("x.toml", "files", "deterministic = true, files");
    for seed in 0..4 {
        let command = format!("run x.toml --allow-commands --seed {seed}");
        lab.refuses(&command, &["declared deterministic"]);
    }

    lab.write("entries/rare.sh", "while echo loading; do sleep 0.1; done");
    lab.edit("x.toml", "deterministic = true", "timeout = 1");
    lab.refuses(RUN_PROGRAMS, &["wrote \"loading\" where `ready` was due"]);
}

#[test]
fn mistakes_in_the_keys_name_the_way_out() {
    let lab = tournament("n = 9", &[("ada", BISECT)]);
    let good = lab.read("x.toml");
    let refused = |old: &str, new: &str, expected: [&str; 2]| {
        lab.write("x.toml", good.replace(old, new));
        lab.refuses(RUN_PROGRAMS, &expected);
    };
    let no_match = ["no file matches `entires/*.sh`", "x.toml:4"];
    refused("entries/*", "entires/*", no_match);
    refused("*.sh", "***.sh", ["no pattern", "`*` stands for"]);
    refused("{file}", "ada.sh", ["has no {file}", "write command"]);
    let no_place = ["`label` has no place", "remove it"];
    refused("files", "label = 'x', files", no_place);
    let no_label = ["no label `adda`", "`ada`"];
    refused("n = 9", "n = 9\nversus = 'adda'", no_label);
    let each_of_many = "n = '2^62'\nsecret = 'each'";
    refused("n = 9", each_of_many, ["limit", "smaller n"]);
}
