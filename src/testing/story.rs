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
        for word in ["At large n", "breaks", "keeps"] {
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
            "“bisect” is best",
            "Among the settings of “mcmc”: n_iter = 99 is best",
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
        "s-means s-ranking | s-distribution s-results s-worst-games"
    );
    assert_eq!(
        layout(&page(&with("show = ['Results', 'distribution']"))),
        "s-results s-distribution"
    );
    assert_eq!(layout(&page(&with("show = []"))), "");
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
    assert!(report.contains("too close to tell which of “random” and “knuth” is best"));
}

#[test]
fn no_rise_is_called_the_steepest() {
    let said = headlines(&study(
        "guess",
        "n = [16, 64, 256]\ntrials = 9",
        "'bisect', 'knuth'",
    ));
    assert_says(&said, &["“bisect” and “knuth” do equally well"]);
    assert!(!said.contains("most") && !said.contains("best"), "{said}");
}

#[test]
fn a_winner_that_depends_on_a_condition_is_told_so() {
    // Halving takes 6 attempts for 1 and one for 50, and `random` H(100) = 5.19 for 1.
    let said = headlines(&study(
        "guess",
        "n = 100\nsecret = [1, 37, 50]",
        "'bisect', 'random'",
    ));
    assert_says(
        &said,
        &[
            "depends on the setter: “random” leads by 0.813 attempts with the setter “1”, but “bisect” leads by",
        ],
    );
}

#[test]
fn a_sweep_in_which_nothing_matters_has_one_message() {
    // With two numbers, every chain needs 1.5 attempts.
    let source = study(
        "guess",
        "n = 2",
        "{ name = 'mcmc', beta = [20, 25, 30], n_iter = [300, 400, 500] }",
    );
    let page = page(&source);
    assert_says(&page, &["There is no measurable difference between"]);
    assert!(
        !page.contains("matter") && !page.contains(" is best") && !page.contains("class=\"marked")
    );
}

#[test]
fn a_long_label_is_said_once() {
    let label = "Die Kette aus dem ersten Artikel, mit allen ihren Fehlern";
    let keys = "n = { from = 2, to = '2^14', factor = 2 }\ntrials = 2000";
    let said = headlines(&study(
        "guess",
        keys,
        &format!("'random', {{ name = 'mcmc', label = '{label}' }}"),
    ));
    assert_eq!(
        [
            said.matches(label).count(),
            said.matches("“Die Kette").count()
        ],
        [1, 2],
        "{said}"
    );
}

#[test]
fn a_share_at_its_limit_has_no_false_precision() {
    let source = "study = { game = 'duel', n = 18, opponent = { name = 'greedy', capacity = 0 }, trials = 300, strategies = 'greedy' }";
    assert_says(&page(source), &["wins 100% (98.7 to 100) of its games"]);
}

#[test]
fn an_answer_speaks_only_of_sizes_at_which_its_strategies_have_met() {
    let said = |strategies| {
        headlines(&study(
            "guess",
            "n = [10, 100, 1000]\ntrials = 300",
            strategies,
        ))
    };
    let latecomer = said(
        "'random', 'blind', { name = 'mcmc', n_iter = [1, 2], n = 10 }, { name = 'bisect', n = 100 }",
    );
    assert_says(&latecomer, &["“bisect” is best with 100 numbers"]);
    assert_says(
        &said("'random', { name = 'bisect', n = [10, 100] }"),
        &["“bisect” is best with 100 numbers, and never"],
    );
}
