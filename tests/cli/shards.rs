use crate::sandbox::{Sandbox, guess, mixed};

#[test]
fn any_number_of_shards_gives_the_same_bytes() {
    // With 3 trials, most of 7 shards have nothing to play in a cell.
    for trials in [3, 2000] {
        let lab = Sandbox::with(&mixed(trials));
        lab.ok("run x.toml --out whole");
        lab.ok("run x.toml --shard 1/1 --out one");
        lab.ok("merge one --out one");
        for index in 1..=7 {
            let folder = format!("part{}", index % 2);
            lab.ok(&format!("run x.toml --shard {index}/7 --out {folder}"));
        }
        lab.ok("merge part0 part1 part0 --out seven");
        assert!(lab.data("one") == lab.data("whole") && lab.data("seven") == lab.data("whole"));
    }
}

#[test]
fn one_heavy_cell_spreads_over_all_shards() {
    let lab = Sandbox::with(&guess("n = 9\ntrials = 900", "'random'"));
    for index in 1..=3 {
        lab.ok(&format!("run x.toml --shard {index}/3"));
        let shard = lab.json(&format!("reports/x/shard-{index}-of-3.json"));
        assert_eq!(shard["run"]["computed_trials"], 300);
    }
}

#[test]
fn parts_never_pass_for_the_whole() {
    let lab = Sandbox::with(&mixed(50));
    lab.ok("run x.toml --shard 1/3 --out a");
    lab.ok("run x.toml --shard 3/3 --out a");
    lab.refuses("merge a --out out", &["missing 1 shard: 2/3"]);
    let expected = "not a guesslab results file";
    lab.refuses("report a/shard-1-of-3.json", &[expected]);
    lab.ok("run x.toml --shard 2/3 --out b --seed 9");
    lab.refuses("merge a b --out out", &["another experiment"]);
    lab.ok("run x.toml --shard 2/3 --out b");
    lab.edit("b/shard-2-of-3.json", "\"build\": \"", "\"build\": \"0");
    lab.refuses("merge a b --out out", &["another build"]);
    lab.refuses("run x.toml --shard 0/3", &["from 1 to K"]);
    assert!(!lab.has("out") && !lab.has("a/results.json"));
    lab.write("x.toml", guess("n = 9\nprecision = 0.1", "'random'"));
    lab.refuses("run x.toml --shard 1/2", &["`precision` cannot be split"]);
}
