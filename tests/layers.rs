//! Imports run one way, and only the command line prints.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(place: &Path) -> Vec<PathBuf> {
    match fs::read_dir(place) {
        Ok(entries) => entries
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![place.with_extension("rs")],
    }
}

/// Each layer of `lib.rs` in order, with its files' code up to their tests.
fn layers() -> Vec<(String, Vec<(PathBuf, String)>)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = fs::read_to_string(root.join("lib.rs")).unwrap();
    let names = lib
        .lines()
        .filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'))
        .filter(|name| *name != "testing");
    let code = |path: PathBuf| {
        let is_test = path.strip_prefix(&root).unwrap().iter().any(|part| {
            ["tests", "tests.rs", "calibration.rs"]
                .iter()
                .any(|name| part == *name)
        });
        let text = fs::read_to_string(&path).unwrap();
        (!is_test).then(|| {
            (
                path,
                text.split("#[cfg(test)]\nmod tests {")
                    .next()
                    .unwrap()
                    .to_owned(),
            )
        })
    };
    names
        .map(|name| {
            (
                name.to_owned(),
                sources(&root.join(name))
                    .into_iter()
                    .filter_map(code)
                    .collect(),
            )
        })
        .collect()
}

fn imports(code: &str, module: &str) -> bool {
    code.split("crate::").skip(1).any(|rest| {
        let path = rest
            .strip_prefix('{')
            .map_or(rest.split("::").next(), |group| group.split(';').next())
            .unwrap();
        let words = path.split(|c: char| !c.is_alphanumeric() && c != '_');
        words
            .take(if rest.starts_with('{') { usize::MAX } else { 1 })
            .any(|word| word == module)
    })
}

#[test]
fn a_layer_imports_only_earlier_ones() {
    let layers = layers();
    assert!(
        layers.len() > 15
            && imports("use crate::{a, b};", "b")
            && !imports("use crate::a::b;", "b")
    );
    for (place, (layer, files)) in layers.iter().enumerate() {
        let mut forbidden: Vec<&str> = layers[place + 1..]
            .iter()
            .map(|(name, _)| name.as_str())
            .collect();
        if !["games", "cli", "lab"].contains(&layer.as_str()) {
            forbidden.push("games");
        }
        for (path, code) in files {
            forbidden
                .iter()
                .for_each(|module| assert!(!imports(code, module), "{path:?} imports {module}"));
            assert!(
                layer == "run" || !code.contains("rayon"),
                "{path:?} uses rayon"
            );
            assert!(
                layer == "cli"
                    || !["println!", "process::exit"]
                        .iter()
                        .any(|call| code.contains(call)),
                "{path:?} prints or exits"
            );
        }
    }
}
