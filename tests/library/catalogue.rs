//! The code and the English catalogue name the same messages.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

const CATALOGUE: &str = include_str!("../../languages/en.ftl");
/// The code builds the names of these from a word, a noun, a measure, a statistic or a key.
const BUILT_FROM_WORDS: [&str; 12] = [
    "about-",
    "word-",
    "noun-",
    "measure-",
    "column-",
    "the-",
    "on-",
    "condition-",
    "solved-",
    "across-",
    "subject-",
    "statement-",
];

fn code_under(place: &Path) -> String {
    match fs::read_dir(place) {
        Ok(entries) => entries
            .map(|entry| code_under(&entry.unwrap().path()))
            .collect(),
        Err(_) => String::from_utf8_lossy(&fs::read(place).unwrap()).into(),
    }
}

fn code(folder: &str) -> String {
    code_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))
}

fn messages() -> BTreeSet<&'static str> {
    let names = CATALOGUE.lines().filter_map(|line| line.split(' ').next());
    BTreeSet::from_iter(names.filter(|name| name.starts_with(char::is_alphabetic)))
}

#[test]
fn every_message_that_is_said_exists() {
    let messages = messages();
    let mut said = 0;
    for call in code("src").split("say!(").skip(1) {
        let (_language, rest) = call.split_once(',').unwrap();
        if let Some(quoted) = rest.trim_start().strip_prefix('"') {
            let (id, _) = quoted.split_once('"').unwrap();
            assert!(messages.contains(id), "the catalogue lacks `{id}`");
            said += 1;
        }
    }
    assert!(said > 100, "{said}");
}

#[test]
fn every_message_that_a_script_says_exists() {
    let messages = messages();
    let templates = code("templates");
    let is_id = |text: &&str| {
        ["play-", "live-", "script-"]
            .iter()
            .any(|start| text.starts_with(start))
            && !text.contains(['{', ' '])
            && !["live-worker", "live-engine"].contains(text)
    };
    let said = Vec::from_iter(templates.split('"').filter(is_id));
    for id in &said {
        assert!(messages.contains(id), "the catalogue lacks `{id}`");
    }
    assert!(said.len() > 70, "{said:?}");
}

#[test]
fn every_message_is_used() {
    let code = code("src") + &code("templates");
    for id in messages() {
        let is_used = code.contains(&format!("\"{id}\""))
            || CATALOGUE.contains(&format!("{{ {id} }}"))
            || BUILT_FROM_WORDS.iter().any(|start| id.starts_with(start));
        assert!(is_used, "nothing says `{id}`");
    }
}
