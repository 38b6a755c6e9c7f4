//! What the tests in this folder share: short ways from an experiment's text to its outputs, and assertions.

use std::sync::LazyLock;

use super::bets::Bets;
use super::families::Families;
use super::{plan, play, play_plan, rendered, single_games, try_plan};
use crate::Lab;
use crate::analysis::Analysis;
use crate::analysis::claims::judge_all;
use crate::analysis::gate::{Gate, Outcome, Scope, Status};
use crate::experiment::Plan;
use crate::game::Registry;
use crate::output::Publication;
use crate::results::{Results, StoredCell, Verdict};
use crate::stats::Histogram;

/// The built-in games, and those that are made for tests.
static GAMES: LazyLock<Registry> =
    LazyLock::new(|| Lab::new().game(Bets).game(Families).registry());

/// Its id is `s`, and its keys begin on line 4.
pub fn study(game: &str, keys: &str, strategies: &str) -> String {
    format!("[[study]]\nid = 's'\ngame = '{game}'\n{keys}\nstrategies = [{strategies}]\n")
}

pub fn guess(keys: &str, strategies: &str) -> String {
    study("guess", keys, strategies)
}

pub fn claim(id: usize, strategy: &str, keys: &str) -> String {
    format!("[[claim]]\nid = {id}\nsays = ''\nstrategy = '{strategy}'\n{keys}\n")
}

pub fn planned(source: &str) -> Plan {
    plan(source, &GAMES)
}

pub fn played(source: &str) -> Results {
    play(source, &GAMES)
}

pub fn first_cell(game: &str, keys: &str, strategy: &str) -> StoredCell {
    played(&study(game, keys, strategy)).cells.remove(0)
}

pub fn analysed(results: &Results) -> Analysis<'_> {
    Analysis::new(results, &GAMES, &[])
}

pub fn published(results: &Results) -> Publication<Vec<(String, Vec<u8>)>> {
    Publication::render(&analysed(results))
}

/// The text of one file of the output folder.
pub fn output(results: &Results, name: &str) -> String {
    rendered(results, &GAMES, name)
}

pub fn page_of(source: &str) -> String {
    output(&played(source), "report.html")
}

pub fn column(table: &str, key: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let headers = reader.headers().unwrap();
    let place = headers.iter().position(|name| name == key).expect(key);
    Vec::from_iter(reader.records().map(|row| row.unwrap()[place].to_owned()))
}

pub fn verdicts(source: &str) -> Vec<Verdict> {
    let results = played(source);
    let analysis = analysed(&results);
    Vec::from_iter(judge_all(&analysis).iter().map(|each| each.verdict))
}

/// With the statuses of the game's outcome and of each measure.
pub fn gated(old: &Results, new: &Results) -> (Outcome, Vec<Status>) {
    let [old, new] = [old, new].map(analysed);
    let gate = Gate::new(&old, &new, Scope::Everything);
    (gate.outcome(), gate.rows().map(|row| row.status).collect())
}

#[track_caller]
pub fn assert_contains(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text:.3000}");
    }
}

#[track_caller]
pub fn assert_lacks(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(!text.contains(part), "`{part}` in:\n{text:.3000}");
    }
}

#[track_caller]
pub fn assert_refused(source: &str, parts: &[&str]) {
    let error = try_plan(source, &GAMES).err().expect(source);
    assert_contains(&error, parts);
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64, tolerance: f64) {
    let is_close = (found - expected).abs() < tolerance;
    assert!(is_close, "{found} is not {expected} ± {tolerance}");
}

/// Within four standard errors, of which `se` is the reference's part.
#[track_caller]
pub fn assert_mean(sample: &Histogram, reference: f64, se: f64) {
    let mean = sample.moments().mean_estimate();
    assert_close(mean.value, reference, 4.0 * mean.se.unwrap().hypot(se));
}

/// Gives the cells, after comparing each with the games that the referee plays one by one.
pub fn assert_batches_are_single_games(plan: &Plan, threads: usize) -> Vec<StoredCell> {
    let cells = play_plan(plan, threads).cells;
    for (planned, cell) in plan.cells.iter().zip(&cells) {
        let StoredCell { tally, setup, .. } = cell;
        let games = single_games(planned, cell.trials);
        let mut outcomes = games.iter().map(|game| game.ending.outcome);
        let histogram = Histogram::from_iter(outcomes.clone().map(|outcome| (outcome, 1)));
        assert_eq!(tally.histogram, histogram, "{setup:?}");
        assert!(!cell.deterministic || histogram.is_constant(), "{setup:?}");

        let unfinished = games.iter().filter(|game| !game.ending.finished);
        assert_eq!(tally.unfinished, unfinished.count() as u64, "{setup:?}");
        let worst = outcomes.position(|outcome| outcome == tally.worst_outcome());
        assert_eq!(tally.worst_trial, worst.map(|at| at as u64), "{setup:?}");
        for measure in &planned.study.recording.measures {
            let values = games.iter().map(|game| (game.measures[measure.index], 1));
            let histogram = Histogram::from_iter(values);
            assert_eq!(tally.measures[&measure.name], histogram, "{setup:?}");
        }
    }
    cells
}
