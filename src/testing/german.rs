//! A report in another language.

use std::collections::BTreeMap;

use super::common::{analysed, assert_contains, assert_refused, played, published};
use crate::analysis::gate::{Gate, Scope};
use crate::content::Language;
use crate::output::report;

/// It has most kinds of figure, table and finding.
const EXPERIMENT: &str = "
    trials = 1200
    [[study]]
    id = 's'
    game = 'guess'
    n = [10, 100, 1000, 10_000]
    measures = ['work', 'wasted']
    extras = 'optimal-play'
    strategies = ['bisect', 'random', { name = 'mcmc', n = 100, beta = [0.5, 9], n_iter = [3, 30] }]
    [[study]]
    id = 't'
    game = 'guess'
    n = 20
    secret = ['uniform', 'equilibrium']
    max_attempts = 9
    paired = true
    strategies = ['bisect', 'blind']
    [[study]]
    id = 'u'
    game = 'memory'
    n = [2, 4, 8]
    extras = ['perfect-play', 'known-cards', 'call-counts', 'relative-skill']
    strategies = ['perfect', { name = 'forgetful', capacity = 3 }]
    [[claim]]
    id = 1
    says = 'x'
    solve = 'guess'
    n = 1000
    value = 7.3
    tolerance = '0.5%'
    [[claim]]
    id = 2
    says = 'y'
    study = 's'
    strategy = 'random'
    growth = 'slope'
    simulated = true
    value = 1.37";

fn source(language: &str) -> String {
    format!("report = {{ language = '{language}' }}\n{EXPERIMENT}")
}

fn files(language: &str) -> BTreeMap<String, String> {
    let files = published(&played(&source(language))).files.into_iter();
    BTreeMap::from_iter(files.map(|(name, bytes)| (name, String::from_utf8_lossy(&bytes).into())))
}

/// What a reader can see of it, tooltips included.
pub fn visible(markup: &str) -> String {
    let mut text = String::new();
    for element in markup.split('<') {
        let tags = ["script", "style", "code"];
        let is_code = tags.iter().any(|tag| element.starts_with(tag));
        if let Some((_, content)) = element.split_once('>').filter(|_| !is_code) {
            text += content;
            text.push(' ');
        }
    }
    text
}

#[track_caller]
fn assert_german(page: &str) {
    let (page, _scripts) = page.split_once("</main>").unwrap();
    let text = visible(page);
    let english = [
        "the", "of", "with", "and", "is", "to", "mean", "exact", "attempts", "games",
    ];
    for word in text.split(|sign: char| !sign.is_alphabetic()) {
        let is_english = english.contains(&word.to_lowercase().as_str());
        assert!(!is_english, "`{word}` in: {text:.9000}");
    }
    // A point may only stand before three digits, or in a parameter's value as it was typed.
    let text = text.replace("0.5", "");
    for number in text.split(|sign: char| !sign.is_ascii_digit() && sign != '.') {
        let mut groups = number.trim_matches('.').split('.').skip(1);
        let is_german = groups.all(|group| group.len() == 3) && !number.starts_with("0.0");
        assert!(is_german, "{number}");
    }
}

#[test]
fn the_whole_page_is_german() {
    let page = &files("de")["report.html"];
    assert_german(page);
    assert_contains(page, &["<html lang=\"de\">", "1,02 Versuche bei „bisect“"]);
    assert_contains(page, &["8,987 (exakt)", "7,3 ± 0,5\u{a0}%", "n = 1.000"]);
}

#[test]
fn the_gates_page_is_german() {
    let old = played(&source("de"));
    let new = played(&source("de").replace("'bisect'", "{ name = 'bisect', first = 1 }"));
    let [old, new] = [&old, &new].map(analysed);
    let gate = Gate::new(&old, &new, Scope::Everything);
    let german = Language::with_code("de").unwrap();
    let page = report::html(&report::of_gate(&gate, "", german));
    assert_german(&page);
    assert!(page.contains("Nicht bestanden"));
}

#[test]
fn spreadsheets_get_semicolons_and_programs_get_the_same_bytes() {
    let german = files("DE");
    let english = files("en");
    assert!(german.keys().eq(english.keys()));
    for (name, text) in &english {
        if name.ends_with(".csv") && !name.starts_with("tables/") {
            assert_eq!(*text, german[name], "{name}");
        }
    }
    let table = &german["tables/s-optimal-play.csv"];
    assert!(table.starts_with("\u{feff}n;Mitte;"), "{table}");
    assert_contains(table, &["\n1000;500;489;512;10;8,987\n"]);
    let table = &german["tables/s-results.csv"];
    assert_contains(table, &[";Mittelwert;Mittelwert unten;Mittelwert oben;"]);
    assert!(german.values().all(|text| !text.contains("[U+")));
}

#[test]
fn an_unknown_language_lists_the_known_ones() {
    assert_refused(&source("fr"), &["x.toml:1:", "`de`"]);
}
