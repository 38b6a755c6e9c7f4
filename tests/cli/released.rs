//! What users wrote for a release, and stored with it, keeps working.
//!
//! The folders `tests/data/06e9ef0/` and `eeb7717/` were made with or for those commits. Never edit or
//! regenerate them: if a test here fails, the program is wrong.

use std::fs;
use std::mem::discriminant;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, SystemTime};

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::sandbox::{Sandbox, assert_contains};

/// The output folders in `eeb7717/`.
const STORED: [&str; 6] = ["real", "paired", "duel", "failed", "article", "notebook"];

/// Included, not declared, so that no formatter rewrites it.
#[allow(dead_code, clippy::all, reason = "frozen code")]
mod program {
    include!("../data/06e9ef0/strategies.rs");
}

fn frozen(release: &str) -> PathBuf {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
    data.join(release)
}

/// Every key of `old` is in `new`, with a value of the same kind. Lists of tables must be in the same order.
fn assert_keeps_keys(old: &Value, new: &Value, place: &str) {
    assert_eq!(discriminant(old), discriminant(new), "{place}");
    if let Value::Object(keys) = old {
        for (key, value) in keys {
            let place = format!("{place}/{key}");
            let kept = new.get(key).unwrap_or_else(|| panic!("{place} is gone"));
            assert_keeps_keys(value, kept, &place);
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
    let digests = ["06e9ef0", "eeb7717"].map(|folder| {
        let mut hasher = Sha256::new();
        for path in files_under(&frozen(folder)) {
            hasher.update(fs::read(path).unwrap());
        }
        String::from_iter(hasher.finalize().iter().map(|byte| format!("{byte:02x}")))
    });
    let pinned = [
        "13520e84214130916746fa20d8c0dfa41df02762b1315cd9dc7a4c96c29062ce",
        "119773ba8ebc1f2a98970ec3f7a82fa8d392651aca9a5306bd29e25eec112d43",
    ];
    assert_eq!(digests, pinned);
}

fn copy_of(release: &str) -> Sandbox {
    let (lab, folder) = (Sandbox::new(), frozen(release));
    for path in files_under(&folder) {
        let name = path.strip_prefix(&folder).unwrap().to_str().unwrap();
        lab.write(name, fs::read(&path).unwrap());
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
    let lab = copy_of("eeb7717");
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
                for (column, value) in old.iter().filter(|(column, _)| is_kept(column)) {
                    assert!(are_alike(&new[column], value), "{old:?}\n{new:?}");
                }
            }
        }
    }
    lab.ok("diff paired.baseline.json paired");
}

#[test]
fn a_stored_output_folder_serves_on_and_keeps_an_article_that_may_be_edited() {
    let lab = copy_of("eeb7717");
    lab.write("article/article.md", "Edited.");
    lab.refuses("run article.toml --out article", &["article/article.md"]);
    fs::remove_file(lab.path("article/article.md")).unwrap();
    let path = lab.path("article/summary.csv");
    let summary = fs::File::options().append(true).open(path);
    let later = SystemTime::now() + Duration::from_secs(60);
    summary.unwrap().set_modified(later).unwrap();
    lab.refuses("run article.toml --out article", &["article/summary.csv"]);
    fs::remove_file(lab.path("article/summary.csv")).unwrap();
    lab.ok("run article.toml --out article --seed 1");

    let lab = copy_of("eeb7717");
    lab.ok("report article --out elsewhere");
    lab.ok("report article --force");
    lab.ok("run article.toml --out article");
}

#[test]
fn stored_results_give_the_same_numbers_and_verdicts() {
    let lab = copy_of("06e9ef0");
    lab.ok("report results.json --out out");
    let header = |file: &str| lab.read(file).lines().next().unwrap().to_owned();
    let verdict_columns = "id,verdict,expect,claimed,source,says,why";
    for (file, columns) in [
        ("summary.csv", header("summary.csv")),
        ("claims.csv", verdict_columns.into()),
    ] {
        let renewed = format!("out/{file}");
        assert!(header(&renewed).starts_with(&header(file)));
        let (old, new) = (lab.csv(file), lab.csv(&renewed));
        assert_eq!(old.len(), new.len());
        for (old, new) in old.iter().zip(&new) {
            for column in columns.split(',') {
                let is_kept = match [old, new].map(|row| row[column].parse::<f64>()) {
                    [Ok(old), Ok(new)] => (old - new).abs() <= 1e-9 * old.abs(),
                    _ => old[column] == new[column],
                };
                assert!(is_kept, "{column}: {old:?}\n{new:?}");
            }
        }
    }
    let page = lab.read("out/report.html");
    let page = page.split("[[study]]").next().unwrap();
    assert_contains(page, &["Three ways to search.", "A title of its own"]);
    let expected = ["A caption of its own.", "the formula", "Optimal play"];
    assert_contains(page, &expected);
    // The last of these needs the times in `run.json`.
    for figure in ["all-keys", "figure-2", "spread", "cost"] {
        let path = lab.path(&format!("out/figures/{figure}.svg"));
        assert!(path.is_file(), "{figure}");
    }
}

#[test]
fn the_experiment_file_gives_the_same_cells_and_keys() {
    let lab = copy_of("06e9ef0");
    lab.ok("run experiment.toml --out out");
    for file in ["results.json", "run.json"] {
        assert_keeps_keys(&lab.json(file), &lab.json(&format!("out/{file}")), file);
    }
    for key in ["study", "game", "strategy", "label", "n", "seed", "params"] {
        let old = lab.column("summary.csv", key);
        assert_eq!(old, lab.column("out/summary.csv", key));
    }
}

#[test]
fn the_gate_passes_against_the_stored_baseline_and_keeps_its_keys() {
    let by_cell = |mut verdict: Value| {
        let cells = verdict["cells"].as_array_mut().unwrap();
        cells.sort_by_key(|cell| ["study", "label", "n"].map(|key| cell[key].to_string()));
        verdict
    };
    let lab = copy_of("06e9ef0");
    let verdict = by_cell(lab.ok("check experiment.toml --json").json());
    assert_keeps_keys(&by_cell(lab.json("check.json")), &verdict, "check");
    lab.ok("diff experiment.baseline.json results.json");
}

#[test]
#[ignore = "needs python3"]
fn a_protocol_1_script_plays_as_it_did() {
    let lab = copy_of("06e9ef0");
    lab.ok("check script.toml --allow-commands")
        .prints(&["5 ok"]);
}

#[test]
fn a_rust_strategy_plays_as_it_did() {
    let lab = copy_of("06e9ef0");
    let [file, verdict] = ["rust.toml", "gate.md"].map(|name| lab.path(name).display().to_string());
    let arguments = ["mine", "check", &file, "--quiet", "--markdown", &verdict];
    let code = program::main_with(arguments.map(String::from).to_vec());
    assert_eq!(code, ExitCode::SUCCESS);
    lab.assert_holds("gate.md", &["8 ok"]);
}
