//! Mastermind, in whole experiments.

use crate::built_in::mastermind::method::Method;
use crate::results::StoredCell;
use crate::support::words::Words;
use crate::testing::common::{assert_mean, assert_refused, first_cell, played, study};

fn cells(keys: &str) -> Vec<StoredCell> {
    played(&format!("[[study]]\ngame = 'mastermind'\n{keys}")).cells
}

/// The referee plays each secret once.
fn assert_total(pegs: u64, keys: &str, strategy: &str, total: i128) {
    let keys =
        format!("n = {pegs}\n{keys}\nsecret = 'each'\ntrials = 1\nstrategies = [{strategy}]");
    let cell = cells(&keys).remove(0);
    assert_eq!(cell.tally.histogram.sum(), (total as f64).into(), "{keys}");
    let exact = cell.exact_mean.unwrap() * cell.trials as f64;
    assert!((exact - total as f64).abs() < 1e-6, "{keys}");
}

#[test]
fn the_referee_counts_the_published_totals() {
    for (method, total) in [
        (Method::Knuth, 5801),
        (Method::Parts, 5668),
        (Method::Expected, 5696),
        (Method::Entropy, 5722),
        (Method::First, 7471),
        (Method::Optimal, 5625),
    ] {
        assert_total(4, "", &format!("'{}'", method.word()), total);
    }
    assert_total(3, "", "'optimal'", 854);
    assert_total(5, "colours = 3", "'optimal'", 816);
    assert_total(4, "colours = 7", "'optimal'", 11_228);
    let knuth = "{ name = 'knuth', opening = 11223 }";
    assert_total(5, "colours = 8", knuth, 183_775);
    let parts = "{ name = 'parts', opening = '11223' }";
    assert_total(5, "colors = 8", parts, 181_834);
}

#[test]
#[ignore = "takes a while"]
fn the_referee_counts_the_published_optimum_of_bulls_and_cows() {
    assert_total(4, "colours = 10\nrepeats = false", "'optimal'", 26_274);
}

#[test]
fn the_means_are_those_of_an_independent_program() {
    for (strategy, mean, se) in [
        ("'random'", 4.6418, 0.0099),
        ("{ name = 'mcmc', beta = 3 }", 6.2541, 0.0332),
        ("{ name = 'mcmc', n_iter = 100 }", 9.1169, 0.0682),
    ] {
        let cell = first_cell("mastermind", "n = 4\ntrials = 20_000", strategy);
        assert_mean(&cell.tally.histogram, mean, se);
    }
}

#[test]
fn work_counts_pairs_or_candidates() {
    // Of the two codes, 1 is guessed first. Then `knuth` has looked at 2 · 2 pairs, and then at 2 · 1.
    let keys = "n = 1\ncolours = 2\nsecret = 2\ntrials = 1\nmeasures = 'work'
        strategies = ['knuth', 'first', 'optimal', { name = 'parts', opening = 1 }]";
    let cells = cells(keys).into_iter();
    let work = cells.map(|cell| cell.tally.measures["work"].sum().over(1));
    assert_eq!(Vec::from_iter(work), [6.0, 3.0, 6.0, 4.0]);
}

#[test]
fn the_chain_plays_where_no_list_could_hold_the_codes() {
    let keys = "n = 10\ncolours = 12\ntrials = 6\nstrategies = [{ name = 'mcmc', beta = 3, n_iter = 3000 }]";
    assert_eq!(cells(keys)[0].tally.unfinished, 0);
    let largest = "n = 15\ncolours = 35\ntrials = 2\nmax_attempts = 30\nstrategies = 'mcmc'";
    assert_eq!(cells(largest)[0].tally.unfinished, 2);
}

#[test]
fn mistakes_and_limits_name_the_way_out() {
    let refused = |keys, strategy, expected| {
        assert_refused(&study("mastermind", keys, strategy), &[expected]);
    };
    for (keys, expected) in [
        ("n = 7\nrepeats = false", "need 7 colours"),
        ("n = 4\nsecret = 112", "has 3 pegs, not 4"),
        ("n = 4\nsecret = 1022", "the colours are 1 to 9"),
        ("n = 4\ncolours = 5\ncolors = 5", "keep one of them"),
    ] {
        refused(keys, "'first'", expected);
    }
    let opening = "{ name = 'knuth', opening = 1122 }";
    refused("n = 4\nrepeats = false", opening, "repeats a colour");
    refused("n = 15\ncolours = 35", "'random'", "limit of 1,048,576");
    refused("n = 5\ncolours = 8", "'optimal'", "for `optimal`");
    let too_long = "12 pegs are past the limit";
    refused("n = 12\ncolours = 2", "'optimal'", too_long);
    let every_code = "n = 15\ncolours = 35\nsecret = 'each'";
    refused(every_code, "'mcmc'", "limit of");
}
