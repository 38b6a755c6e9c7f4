//! What the findings say, and what the page shows first.

use super::{bets, play, registry, rendered, try_plan};
use crate::analysis::Analysis;
use crate::output::Publication;

fn study(game: &str, keys: &str, strategies: &str) -> String {
    format!("[[study]]\nid = 's'\ngame = '{game}'\n{keys}\nstrategies = [{strategies}]\n")
}

fn headlines(source: &str) -> String {
    let registry = bets::registry();
    let results = play(source, &registry);
    Publication::render(&Analysis::new(&results, &registry, &[]))
        .headlines
        .join("\n")
}

fn page(source: &str) -> String {
    rendered(&play(source, &registry()), &registry(), "report.html")
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in: {text:.3000}");
    }
}

const DOUBLINGS: &str = "n = { from = 2, to = '2^20', factor = 2 }\ntrials = 100";

#[test]
fn growth_is_that_of_the_closed_forms() {
    // 2 ln 2 for `random`, and 2 − 2 ln 2 for perfect Memory.
    let said = headlines(&study("guess", DOUBLINGS, "'random', 'bisect'"));
    assert_says(
        &said,
        &["each doubling of n adds 1 attempt for “bisect” and 1.39 for “random”"],
    );
    let said = headlines(&study(
        "memory",
        "n = { from = 1, to = 60 }\ntrials = 9",
        "'perfect', 'blind'",
    ));
    assert_says(
        &said,
        &[
            "each further pair adds 0.614 mismatches for “perfect”",
            "k = 2.02 for “blind”",
        ],
    );
    assert!(!said.contains("breaks away"));
    let said = headlines(&study(
        "bets",
        "n = [10, 20, 40]",
        "{ name = 'bet', risk = 0.75 }",
    ));
    assert_says(&said, &["each further round changes the mean by -0."]);
}

#[test]
fn the_articles_chain_breaks_away_and_a_tuned_one_keeps_with_random() {
    let keys = "n = { from = 2, to = '2^14', factor = 2 }\ntrials = 4000";
    let tuned = "{ name = 'mcmc', label = 'tuned', sigma = 'width/4', edge = 'reject', start = 'previous' }";
    let said = headlines(&study("guess", keys, &format!("'random', 'mcmc', {tuned}")));
    assert_says(
        &said,
        &[
            "“mcmc” breaks away above n = ",
            "“tuned” keeps within",
            "of “random” at all 14 sizes",
        ],
    );
    assert_eq!(
        [
            said.matches("breaks").count(),
            said.matches("keeps").count()
        ],
        [1, 1]
    );
}

#[test]
fn little_data_or_a_cap_tells_no_story() {
    for (keys, strategies) in [
        (
            "n = [64, 128, 256, 512]\ntrials = 3",
            "'mcmc', { name = 'mcmc', label = 'b', beta = 9 }",
        ),
        ("n = [1000, 1001, 1002]", "'bisect'"),
        ("n = [8, 64, 512]\nmax_attempts = 4", "'random'"),
    ] {
        let said = headlines(&study("guess", keys, strategies));
        for word in ["largest sizes", "breaks", "keeps"] {
            assert!(!said.contains(word), "{said}");
        }
    }
}

#[test]
fn equal_exact_means_are_said_to_be_equal() {
    let said = headlines(&study(
        "guess",
        "n = [5, 50, 500]\ntrials = 9",
        "'knuth', 'random', 'bisect'",
    ));
    assert_says(
        &said,
        &["“knuth” and “bisect” have exactly the same mean at all 3 sizes"],
    );
}

#[test]
fn a_sweep_beside_a_better_strategy_has_its_own_winner() {
    let said = headlines(&study(
        "guess",
        "n = 64",
        "'bisect', { name = 'mcmc', n_iter = [2, 99, 5] }",
    ));
    assert_says(
        &said,
        &[
            "“bisect” wins",
            "among the settings of “mcmc”, “mcmc(n_iter=99)” wins",
        ],
    );
}

#[test]
fn the_ranking_table_has_the_exact_gaps() {
    let results = play(
        &study("guess", "n = [2, 3]\ntrials = 9", "'blind', 'bisect'"),
        &registry(),
    );
    // Of three numbers, `blind` needs 2 attempts and `bisect` 5/3.
    let table = rendered(&results, &registry(), "tables/s-ranking.md");
    assert_says(
        &table,
        &["| bisect | 3 | 1.6667 | best |\n| blind | 3 | 2 | 0.33333 |"],
    );
}

/// The ids of its figures and tables, with `|` before those that are folded.
fn layout(page: &str) -> String {
    let mut ids = Vec::new();
    for tag in page.split('<') {
        if tag.starts_with("details class=\"more\"") {
            ids.push("|");
        } else if let Some((_, rest)) = tag.split_once(" data-name=\"") {
            ids.extend(rest.split('"').next());
        }
    }
    ids.join(" ")
}

#[test]
fn the_page_folds_what_was_not_asked_and_honours_show() {
    let with = |keys: &str| {
        study(
            "guess",
            &format!("n = [8, 16]\ntrials = 9\n{keys}"),
            "'bisect', 'random'",
        )
    };
    assert_eq!(
        layout(&page(&with(""))),
        "s-means s-ranking | s-distribution s-results s-worst-games |"
    );
    assert_eq!(
        layout(&page(&with("show = ['Results', 'distribution']"))),
        "s-results s-distribution |"
    );
    assert_eq!(layout(&page(&with("show = []"))), "|");
    let error = try_plan(&with("show = 'mean'"), &registry()).err().unwrap();
    assert_says(&error, &["x.toml:6:", "did you mean `means`"]);
}

#[test]
fn an_authors_figure_takes_the_place_of_the_same_standard_one() {
    let source = study(
        "guess",
        "n = [8, 16]\ntrials = 9\nmeasures = 'work'",
        "'bisect', 'random'",
    );
    let with = |keys: &str| {
        layout(&page(&format!(
            "{source}[[figure]]\nid = 's-ranking'\n{keys}"
        )))
    };
    assert!(
        with("reference = 'n'\ny_label = 'y'")
            .starts_with("s-ranking s-ranking-2 s-frontier s-budgets s-work-means |")
    );
    // Their work equals their attempts, and is another thing all the same.
    assert!(
        with("measure = 'work'")
            .starts_with("s-ranking s-means s-ranking-2 s-frontier s-budgets |")
    );
    assert!(
        with("series = 'bisect'")
            .starts_with("s-ranking s-means s-ranking-2 s-frontier s-budgets s-work-means |")
    );
}

#[test]
fn perfect_play_is_shown_with_its_distance_from_the_asymptote() {
    let results = play(
        &study("memory", "n = [2, 3]\ntrials = 9", "'perfect'"),
        &registry(),
    );
    assert_says(
        &rendered(&results, &registry(), "figures/s-means.svg"),
        &["<title>F(n,0)"],
    );
    // 2/3 − (4 − 4 ln 2 + 7/8 − 2 ln 2).
    assert_says(
        &rendered(&results, &registry(), "figures/s-means.csv"),
        &["asymptote\",exact,2,-0.04945"],
    );
}

#[test]
fn one_stair_of_a_worst_case_is_no_breakaway() {
    for sizes in [
        "{ from = 1, to = 64 }",
        "[10, 100, 1000, 1024]",
        "{ from = 10, to = 130, step = 10 }",
    ] {
        let keys = format!("n = {sizes}\nsecret = 'adversary'");
        let said = headlines(&study("guess", &keys, "'bisect'"));
        assert!(!said.contains("breaks away"), "{said}");
    }
}

#[test]
fn an_exact_loser_does_not_tie_just_because_the_best_is_uncertain() {
    // For this secret `knuth` takes 5 attempts and `first` 7, and `random` about 4.7.
    let source = "[[study]]\ngame = 'mastermind'\nn = 4\nsecret = 6354\ntrials = 20
        strategies = ['random', 'knuth', 'first']";
    let report = rendered(&play(source, &registry()), &registry(), "report.html");
    assert!(report.contains("“random” and “knuth” cannot be told apart"));
}
