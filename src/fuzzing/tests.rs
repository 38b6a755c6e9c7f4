use proptest::prelude::*;

use super::*;
use crate::testing::{registry, seeded};

const EXPERIMENT: &str = include_str!("experiment.toml");
const ANSWERS: &str = "ready\n1\n2\n3\n4\n5\n6\n7\n8\n9\nready\n0\n1\n\"2\"\n3.0\n";
const SCRAPS: [&str; 14] = [
    "",
    "\n",
    "\0",
    ",",
    "\"",
    "'",
    "“",
    "\u{a0}",
    "[",
    "}",
    "\\",
    "ß",
    "\u{1b}[2J",
    "```",
];

/// A valid input for each reader, to start from.
fn sample(reader: &str) -> Vec<u8> {
    let (folder, registry) = (tempfile::tempdir().unwrap(), registry());
    match reader {
        "experiment" => EXPERIMENT.into(),
        "formula" => "-1.71 * log2(n + 1) ^ 2 / sqrt(abs(x − 3))".into(),
        "results" => json::lined(&play(&plan(EXPERIMENT, folder.path(), &registry), None).unwrap()),
        "saved-work" => play_with_saved_work(b"", folder.path(), &registry).1,
        _ => ANSWERS.into(),
    }
}

fn feed_mutations(reader: &str, cases: u32) {
    let sample = String::from_utf8(sample(reader)).unwrap();
    feed(reader, sample.as_bytes());
    let place = any::<prop::sample::Index>();
    let scrap = prop::sample::select(&SCRAPS[..]);
    proptest!(seeded(cases), |(seed: u64, at in place, cut in 0usize..4, scrap in scrap)| {
        feed(reader, with_another_value(&sample, seed).as_bytes());
        let (before, after) = sample.as_bytes().split_at(at.index(sample.len()));
        feed(reader, &[before, scrap.as_bytes(), &after[cut.min(after.len())..]].concat());
    });
}

#[test]
fn experiment_files() {
    feed_mutations("experiment", 100);
}

#[test]
fn formulas() {
    feed_mutations("formula", 200);
}

#[test]
fn results_files() {
    feed_mutations("results", 100);
}

#[test]
fn saved_work_files() {
    feed_mutations("saved-work", 60);
}

#[cfg(unix)]
#[test]
fn answers_of_a_program() {
    feed_mutations("answers", 60);
}

#[test]
#[ignore = "fuzz/run.sh calls it"]
fn write_samples() {
    let [reader, corpus] = ["READER", "CORPUS"].map(|name| std::env::var(name).unwrap());
    fs::write(Path::new(&corpus).join("sample"), sample(&reader)).unwrap();
}
