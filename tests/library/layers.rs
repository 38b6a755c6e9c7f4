//! Imports run one way, only the command line prints, and the engine knows nothing of its machine.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// They cross all layers, and are no part of the program.
const FOR_TESTS: [&str; 6] = [
    "testing",
    "fuzzing",
    "tests",
    "tests.rs",
    "calibration",
    "calibration.rs",
];

/// The sources of the engine, and those of the rest.
fn roots() -> [PathBuf; 2] {
    ["engine/src", "src"].map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.retain(|path| !FOR_TESTS.iter().any(|name| path.ends_with(name)));
    paths
}

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap().to_str().unwrap().into()
}

/// The files at or under `place`, each with its code up to its tests and without its comments.
fn sources(place: &Path) -> Vec<(PathBuf, String)> {
    if place.is_dir() {
        return Vec::from_iter(entries(place).iter().flat_map(|path| sources(path)));
    }
    let text = fs::read_to_string(place).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = code.lines().filter(|line| !line.trim().starts_with("//"));
    vec![(place.into(), lines.collect())]
}

/// The folders of both crates, in the order in which their `lib.rs` declare them.
fn layers() -> Vec<PathBuf> {
    let mut layers = Vec::new();
    for root in roots() {
        let lib = fs::read_to_string(root.join("lib.rs")).unwrap();
        let mut own = entries(&root);
        own.retain(|path| path.is_dir());
        own.sort_by_key(|path| lib.find(&format!("mod {};", name_of(path))).unwrap());
        layers.extend(own);
    }
    layers
}

/// The first word of each path after `prefix`: `a` and `b` for `crate::{a::c, b}`.
fn named_after(code: &str, prefix: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for rest in code.split(prefix).skip(1) {
        let starts = match rest.strip_prefix('{') {
            Some(group) => starts_of_items(group),
            None => vec![rest],
        };
        for start in starts {
            let is_letter = |c: &char| c.is_alphanumeric() || *c == '_';
            names.insert(start.trim().chars().take_while(is_letter).collect());
        }
    }
    names
}

fn starts_of_items(group: &str) -> Vec<&str> {
    let mut starts = vec![group];
    let mut depth = 0;
    for (at, sign) in group.char_indices() {
        match sign {
            '{' => depth += 1,
            '}' if depth == 0 => break,
            '}' => depth -= 1,
            ',' if depth == 0 => starts.push(&group[at + 1..]),
            _ => {}
        }
    }
    starts
}

#[test]
fn imports_are_found() {
    let found = named_after("use crate::{a::{x, y}, b}; crate::c::z()", "crate::");
    assert_eq!(Vec::from_iter(found), ["a", "b", "c"]);
}

#[test]
fn a_layer_imports_only_earlier_ones() {
    let layers = layers();
    let names = Vec::from_iter(layers.iter().map(|layer| name_of(layer)));
    assert_eq!(layers.len(), 18);
    for (place, layer) in layers.iter().enumerate() {
        // `chain` is a command about one strategy of one game.
        let knows_the_games =
            ["built_in", "live", "per_game", "lab"].contains(&names[place].as_str());
        for (path, code) in sources(layer) {
            for name in named_after(&code, "crate::") {
                // A public name such as `crate::Lab` would hide which layer it comes from.
                let is_earlier = names[..=place].contains(&name) || name == "words";
                assert!(is_earlier, "{path:?} imports {name}");
                if name == "built_in" && !path.ends_with("cli/chain.rs") {
                    assert!(knows_the_games, "{path:?} names a game");
                }
            }
        }
    }
}

#[test]
fn the_engine_knows_no_flag_file_process_or_clock() {
    for (path, code) in sources(&roots()[0]) {
        for module in ["env", "fs", "path", "process", "time"] {
            let is_used = named_after(&code, "std::").contains(module);
            assert!(!is_used, "{path:?} uses std::{module}");
        }
    }
}

#[test]
fn only_the_command_line_prints_exits_or_handles_signals() {
    let calls = [
        "print!",
        "println!",
        "io::stdout",
        "io::stderr",
        "process::exit",
        "signal_hook",
        "set_hook",
    ];
    for layer in layers() {
        for (path, code) in sources(&layer) {
            let layer = name_of(&layer);
            let may_use_threads = layer == "run" || path.ends_with("parallel.rs");
            assert!(may_use_threads || !code.contains("rayon"), "{path:?}");
            let call = calls.iter().find(|&call| code.contains(call));
            assert!(layer == "cli" || call.is_none(), "{path:?} uses {call:?}");
        }
    }
}

/// The modules in `folder` that are left once those without imports are taken away, again and
/// again.
fn modules_in_a_cycle(folder: &Path) -> Vec<String> {
    let within = roots().map(|root| folder.strip_prefix(root).ok());
    let within = within.into_iter().flatten().next().unwrap();
    let within = Vec::from_iter(within.iter().map(|part| name_of(Path::new(part))));
    let full_path = format!("crate::{}::", within.join("::"));
    let mut imports = BTreeMap::<String, BTreeSet<String>>::new();
    for module in entries(folder) {
        let imported = imports.entry(name_of(&module)).or_default();
        for (path, code) in sources(&module) {
            imported.extend(named_after(&code, &full_path));
            if path == module || path == module.join("mod.rs") {
                imported.extend(named_after(&code, "super::"));
            }
        }
        imported.remove(&name_of(&module));
    }
    loop {
        let left: BTreeSet<String> = imports.keys().cloned().collect();
        imports.retain(|_, imported| !imported.is_disjoint(&left));
        if imports.len() == left.len() {
            return Vec::from_iter(left);
        }
    }
}

#[test]
fn neighbours_do_not_import_each_other() {
    let mut folders = layers();
    while let Some(folder) = folders.pop() {
        assert_eq!(modules_in_a_cycle(&folder), [""; 0], "in {folder:?}");
        folders.extend(entries(&folder).into_iter().filter(|path| path.is_dir()));
    }
}
