//! What users wrote for a release, and stored with it, keeps working.
//!
//! The folders `tests/data/06e9ef0/` and `eeb7717/` were made with or for those commits. Never edit or
//! regenerate them: if a test here fails, the program is wrong.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::{Duration, SystemTime};

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::sandbox::Sandbox;

/// The output folders in `eeb7717/`.
const STORED: [&str; 6] = ["real", "paired", "duel", "failed", "article", "notebook"];

/// Included, not declared, so that no formatter rewrites it.
#[allow(dead_code, clippy::all, reason = "frozen code")]
mod program {
    include!("../data/06e9ef0/strategies.rs");
}

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/data/06e9ef0")
        .join(name)
}

/// Runs among the frozen files, insists on exit code 0, and gives stdout.
fn guesslab(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_guesslab"))
        .args(arguments)
        .current_dir(frozen(""))
        .output()
        .unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{arguments:?}\n{stdout}\n{stderr}");
    stdout
}

fn json(path: &Path) -> Value {
    serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

fn header(path: &Path) -> String {
    fs::read_to_string(path)
        .unwrap()
        .lines()
        .next()
        .unwrap()
        .to_owned()
}

fn rows(path: &Path) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_path(path)
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

/// Every key of `old` is in `new`, with a value of the same kind. Lists of tables must be in the same order.
fn assert_keeps_keys(old: &Value, new: &Value, place: &str) {
    assert_eq!(
        std::mem::discriminant(old),
        std::mem::discriminant(new),
        "{place}"
    );
    if let Value::Object(keys) = old {
        for (key, value) in keys {
            let kept = new
                .get(key)
                .unwrap_or_else(|| panic!("{place}/{key} is gone"));
            assert_keeps_keys(value, kept, &format!("{place}/{key}"));
        }
    } else if old[0].is_object() {
        for (index, item) in old.as_array().unwrap().iter().enumerate() {
            assert_keeps_keys(item, &new[index], &format!("{place}/{index}"));
        }
    }
}

fn files_under(place: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(place) else {
        return vec![place.into()];
    };
    let mut paths = Vec::from_iter(entries.flat_map(|entry| files_under(&entry.unwrap().path())));
    paths.retain(|path| path.extension().is_none_or(|ending| ending != "pyc"));
    paths.sort();
    paths
}

#[test]
fn the_frozen_files_are_unchanged() {
    let digests = ["", "../eeb7717"].map(|folder| {
        let mut hasher = Sha256::new();
        for path in files_under(&frozen(folder)) {
            hasher.update(fs::read(path).unwrap());
        }
        String::from_iter(hasher.finalize().iter().map(|byte| format!("{byte:02x}")))
    });
    assert_eq!(
        digests,
        [
            "13520e84214130916746fa20d8c0dfa41df02762b1315cd9dc7a4c96c29062ce",
            "119773ba8ebc1f2a98970ec3f7a82fa8d392651aca9a5306bd29e25eec112d43"
        ]
    );
}

fn copy_of_eeb7717() -> Sandbox {
    let (lab, folder) = (Sandbox::new(), frozen("../eeb7717"));
    for path in files_under(&folder) {
        let copy = lab.path(path.strip_prefix(&folder).unwrap().to_str().unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(path, copy).unwrap();
    }
    lab
}

/// Numbers may differ in their last bits.
fn are_alike(one: &str, other: &str) -> bool {
    match [one, other].map(str::parse::<f64>) {
        [Ok(a), Ok(b)] if a.is_finite() => (a - b).abs() <= 1e-12 * a.abs().max(1.0),
        _ => one == other,
    }
}

#[test]
fn every_kind_of_stored_results_gives_its_tables_again() {
    let lab = copy_of_eeb7717();
    for name in STORED {
        lab.ok(&format!("report {name} --out again"));
        for table in ["summary", "measures", "ranking", "claims", "failures"] {
            let [old, new] =
                [name, "again"].map(|folder| lab.csv(&format!("{folder}/{table}.csv")));
            assert_eq!(old.len(), new.len(), "{name}: {table}");
            // The intervals of verdicts and of differences may improve.
            let is_kept = |column: &str| match table {
                "ranking" => ["study", "n"].contains(&column),
                // Its limit of 1,000 minutes now counts in full, which leaves its claim open.
                "claims" if name == "real" => !["low", "high", "verdict"].contains(&column),
                "claims" => !["low", "high"].contains(&column),
                _ => true,
            };
            for (old, new) in old.iter().zip(&new) {
                assert!(
                    old.iter()
                        .all(|(column, value)| !is_kept(column) || are_alike(&new[column], value)),
                    "{old:?}\n{new:?}"
                );
            }
        }
    }
    lab.ok("diff paired.baseline.json paired");
}

#[test]
fn a_stored_output_folder_serves_on_and_keeps_an_article_that_may_be_edited() {
    let lab = copy_of_eeb7717();
    lab.write("article/article.md", "Edited.");
    lab.refuses("run article.toml --out article", &["article/article.md"]);
    fs::remove_file(lab.path("article/article.md")).unwrap();
    let summary = fs::File::options()
        .append(true)
        .open(lab.path("article/summary.csv"));
    summary
        .unwrap()
        .set_modified(SystemTime::now() + Duration::from_secs(60))
        .unwrap();
    lab.refuses("run article.toml --out article", &["article/summary.csv"]);
    fs::remove_file(lab.path("article/summary.csv")).unwrap();
    lab.ok("run article.toml --out article --seed 1");

    let lab = copy_of_eeb7717();
    lab.ok("report article --out elsewhere");
    lab.ok("report article --force");
    lab.ok("run article.toml --out article");
}

#[test]
fn stored_results_give_the_same_numbers_and_verdicts() {
    let out = tempfile::tempdir().unwrap();
    guesslab(&[
        "report",
        "results.json",
        "--out",
        out.path().to_str().unwrap(),
    ]);
    let verdict_columns = "id,verdict,expect,claimed,source,says,why";
    for (file, columns) in [
        ("summary.csv", header(&frozen("summary.csv"))),
        ("claims.csv", verdict_columns.into()),
    ] {
        assert!(header(&out.path().join(file)).starts_with(&header(&frozen(file))));
        let (old, new) = (rows(&frozen(file)), rows(&out.path().join(file)));
        assert_eq!(old.len(), new.len());
        for (old, new) in old.iter().zip(&new) {
            for column in columns.split(',') {
                match (old[column].parse::<f64>(), new[column].parse::<f64>()) {
                    (Ok(old), Ok(new)) => assert!(
                        (old - new).abs() <= 1e-9 * old.abs(),
                        "{column}: {old}, {new}"
                    ),
                    _ => assert_eq!(old[column], new[column], "{old:?}"),
                }
            }
        }
    }
    let page = fs::read_to_string(out.path().join("report.html")).unwrap();
    let page = page.split("[[study]]").next().unwrap();
    for text in [
        "Three ways to search.",
        "A title of its own",
        "A caption of its own.",
        "the formula",
        "Optimal play",
    ] {
        assert!(page.contains(text), "{text}");
    }
    // The last of these needs the times in `run.json`.
    for figure in ["all-keys", "figure-2", "spread", "cost"] {
        assert!(
            out.path().join(format!("figures/{figure}.svg")).is_file(),
            "{figure}"
        );
    }
}

#[test]
fn the_experiment_file_gives_the_same_cells_and_keys() {
    let out = tempfile::tempdir().unwrap();
    guesslab(&[
        "run",
        "experiment.toml",
        "--out",
        out.path().to_str().unwrap(),
    ]);
    for file in ["results.json", "run.json"] {
        assert_keeps_keys(&json(&frozen(file)), &json(&out.path().join(file)), file);
    }
    let (old, new) = (
        rows(&frozen("summary.csv")),
        rows(&out.path().join("summary.csv")),
    );
    assert_eq!(old.len(), new.len());
    for (old, new) in old.iter().zip(&new) {
        for column in ["study", "game", "strategy", "label", "n", "seed", "params"] {
            assert_eq!(old[column], new[column]);
        }
    }
}

#[test]
fn the_gate_passes_against_the_stored_baseline_and_keeps_its_keys() {
    let by_cell = |mut verdict: Value| {
        let cells = verdict["cells"].as_array_mut().unwrap();
        cells.sort_by_key(|cell| ["study", "label", "n"].map(|key| cell[key].to_string()));
        verdict
    };
    let verdict = serde_json::from_str(&guesslab(&["check", "experiment.toml", "--json"])).unwrap();
    assert_keeps_keys(
        &by_cell(json(&frozen("check.json"))),
        &by_cell(verdict),
        "check",
    );
    guesslab(&["diff", "experiment.baseline.json", "results.json"]);
}

#[test]
#[ignore = "needs python3"]
fn a_protocol_1_script_plays_as_it_did() {
    assert!(guesslab(&["check", "script.toml", "--allow-commands"]).contains("5 ok"));
}

#[test]
fn a_rust_strategy_plays_as_it_did() {
    let out = tempfile::tempdir().unwrap();
    let (file, verdict) = (frozen("rust.toml"), out.path().join("gate.md"));
    let arguments = [
        "mine",
        "check",
        file.to_str().unwrap(),
        "--quiet",
        "--markdown",
        verdict.to_str().unwrap(),
    ];
    assert_eq!(
        program::main_with(arguments.map(String::from).to_vec()),
        ExitCode::SUCCESS
    );
    assert!(fs::read_to_string(verdict).unwrap().contains("8 ok"));
}
