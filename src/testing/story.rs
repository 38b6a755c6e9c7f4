//! What the findings say, and what the page shows first.

use super::common::{
    assert_contains, assert_lacks, assert_refused, guess, output, page_of, played, published, study,
};

fn headlines(game: &str, keys: &str, strategies: &str) -> String {
    let results = played(&study(game, keys, strategies));
    published(&results).headlines.join("\n")
}

const DOUBLINGS: &str = "n = { from = 2, to = '2^20', factor = 2 }\ntrials = 100";

#[test]
fn growth_is_that_of_the_closed_forms() {
    // 2 ln 2 for `random`, and 2 − 2 ln 2 for perfect Memory.
    let said = headlines("guess", DOUBLINGS, "'random', 'bisect'");
    let expected = "each doubling of n adds 1 attempt for “bisect” and 1.39 for “random”";
    assert_contains(&said, &[expected]);
    let keys = "n = { from = 1, to = 60 }\ntrials = 9";
    let said = headlines("memory", keys, "'perfect', 'blind'");
    assert!(said.contains("each further pair adds 0.614 mismatches for “perfect”"));
    assert_contains(&said, &["k = 2.02 for “blind”"]);
    assert!(!said.contains("breaks away"));
    let said = headlines("bets", "n = [10, 20, 40]", "{ name = 'bet', risk = 0.75 }");
    assert_contains(&said, &["each further round changes the mean by -0."]);
}

#[test]
fn the_articles_chain_breaks_away_and_a_tuned_one_keeps_with_random() {
    let keys = "n = { from = 2, to = '2^14', factor = 2 }\ntrials = 4000";
    let tuned = "{ name = 'mcmc', label = 'tuned', sigma = 'width/4', edge = 'reject', start = 'previous' }";
    let said = headlines("guess", keys, &format!("'random', 'mcmc', {tuned}"));
    assert_contains(&said, &["“mcmc” breaks away above n = "]);
    assert_contains(&said, &["“tuned” keeps within"]);
    assert_contains(&said, &["of “random” at all 14 sizes"]);
    assert_eq!(said.matches("breaks").count(), 1);
    assert_eq!(said.matches("keeps").count(), 1);
}

#[test]
fn little_data_or_a_cap_tells_no_story() {
    let chains = "'mcmc', { name = 'mcmc', label = 'b', beta = 9 }";
    for (keys, strategies) in [
        ("n = [64, 128, 256, 512]\ntrials = 3", chains),
        ("n = [1000, 1001, 1002]", "'bisect'"),
        ("n = [8, 64, 512]\nmax_attempts = 4", "'random'"),
    ] {
        let said = headlines("guess", keys, strategies);
        assert_lacks(&said, &["At large n", "breaks", "keeps"]);
    }
}

#[test]
fn equal_exact_means_are_said_to_be_equal() {
    let keys = "n = [5, 50, 500]\ntrials = 9";
    let said = headlines("guess", keys, "'knuth', 'random', 'bisect'");
    let expected = "“knuth” and “bisect” have exactly the same mean at all 3 sizes";
    assert_contains(&said, &[expected]);
}

#[test]
fn a_sweep_beside_a_better_strategy_has_its_own_winner() {
    let strategies = "'bisect', { name = 'mcmc', n_iter = [2, 99, 5] }";
    let said = headlines("guess", "n = 64", strategies);
    assert_contains(&said, &["“bisect” is best"]);
    assert!(said.contains("Among the settings of “mcmc”: n_iter = 99 is best"));
}

#[test]
fn the_ranking_table_has_the_exact_gaps() {
    let results = played(&guess("n = [2, 3]\ntrials = 9", "'blind', 'bisect'"));
    // Of three numbers, `blind` needs 2 attempts and `bisect` 5/3.
    let table = output(&results, "tables/s-ranking.md");
    let expected = "| bisect | 3 | 1.6667 | best |\n| blind | 3 | 2 | 0.33333 |";
    assert_contains(&table, &[expected]);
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
    let with = |keys| guess("n = [8, 16]\ntrials = 9", "'bisect', 'random'") + keys;
    let standard = "s-means s-ranking | s-distribution s-results s-worst-games";
    assert_eq!(layout(&page_of(&with(""))), standard);
    let chosen = with("show = ['Results', 'distribution']");
    assert_eq!(layout(&page_of(&chosen)), "s-results s-distribution");
    assert_eq!(layout(&page_of(&with("show = []"))), "");
    let expected = ["x.toml:7:", "did you mean `means`"];
    assert_refused(&with("show = 'mean'"), &expected);
}

#[test]
fn an_authors_figure_takes_the_place_of_the_same_standard_one() {
    let keys = "n = [8, 16]\ntrials = 9\nmeasures = 'work'";
    let source = guess(keys, "'bisect', 'random'") + "[[figure]]\nid = 's-ranking'\n";
    let with = |keys: &str| layout(&page_of(&format!("{source}{keys}")));
    let without_means = "s-ranking s-ranking-2 s-frontier s-budgets s-work-means |";
    assert!(with("reference = 'n'\ny_label = 'y'").starts_with(without_means));
    // Their work equals their attempts, and is another thing all the same.
    let without_work = "s-ranking s-means s-ranking-2 s-frontier s-budgets |";
    assert!(with("measure = 'work'").starts_with(without_work));
    let with_both = "s-ranking s-means s-ranking-2 s-frontier s-budgets s-work-means |";
    assert!(with("series = 'bisect'").starts_with(with_both));
}

#[test]
fn perfect_play_is_shown_with_its_distance_from_the_asymptote() {
    let results = played(&study("memory", "n = [2, 3]\ntrials = 9", "'perfect'"));
    assert_contains(&output(&results, "figures/s-means.svg"), &["<title>F(n,0)"]);
    // 2/3 − (4 − 4 ln 2 + 7/8 − 2 ln 2).
    let text = output(&results, "figures/s-means.csv");
    assert_contains(&text, &["asymptote\",exact,2,-0.04945"]);
}

#[test]
fn one_stair_of_a_worst_case_is_no_breakaway() {
    for sizes in [
        "{ from = 1, to = 64 }",
        "[10, 100, 1000, 1024]",
        "{ from = 10, to = 130, step = 10 }",
    ] {
        let keys = format!("n = {sizes}\nsecret = 'adversary'");
        let said = headlines("guess", &keys, "'bisect'");
        assert_lacks(&said, &["breaks away"]);
    }
}

#[test]
fn an_exact_loser_does_not_tie_just_because_the_best_is_uncertain() {
    // For this secret `knuth` takes 5 attempts and `first` 7, and `random` about 4.7.
    let keys = "n = 4\nsecret = 6354\ntrials = 20";
    let report = page_of(&study("mastermind", keys, "'random', 'knuth', 'first'"));
    assert!(report.contains("too close to tell which of “random” and “knuth” is best"));
}

#[test]
fn no_rise_is_called_the_steepest() {
    let keys = "n = [16, 64, 256]\ntrials = 9";
    let said = headlines("guess", keys, "'bisect', 'knuth'");
    assert_contains(&said, &["“bisect” and “knuth” do equally well"]);
    assert_lacks(&said, &["most", "best"]);
}

#[test]
fn a_winner_that_depends_on_a_condition_is_told_so() {
    // Halving takes 6 attempts for 1 and one for 50, and `random` H(100) = 5.19 for 1.
    let keys = "n = 100\nsecret = [1, 37, 50]";
    let said = headlines("guess", keys, "'bisect', 'random'");
    let expected = "depends on the setter: “random” leads by 0.813 attempts with the setter “1”, but “bisect” leads by";
    assert_contains(&said, &[expected]);
}

#[test]
fn a_sweep_in_which_nothing_matters_has_one_message() {
    // With two numbers, every chain needs 1.5 attempts.
    let strategies = "{ name = 'mcmc', beta = [20, 25, 30], n_iter = [300, 400, 500] }";
    let page = page_of(&guess("n = 2", strategies));
    assert_contains(&page, &["There is no measurable difference between"]);
    assert_lacks(&page, &["matter", " is best", "class=\"marked"]);
}

#[test]
fn a_long_label_is_said_once() {
    let label = "Die Kette aus dem ersten Artikel, mit allen ihren Fehlern";
    let keys = "n = { from = 2, to = '2^14', factor = 2 }\ntrials = 2000";
    let strategies = format!("'random', {{ name = 'mcmc', label = '{label}' }}");
    let said = headlines("guess", keys, &strategies);
    assert_eq!(said.matches(label).count(), 1, "{said}");
    assert_eq!(said.matches("“Die Kette").count(), 2, "{said}");
}

#[test]
fn a_share_at_its_limit_has_no_false_precision() {
    let source = "study = { game = 'duel', n = 18, opponent = { name = 'greedy', capacity = 0 }, trials = 300, strategies = 'greedy' }";
    assert_contains(&page_of(source), &["wins 100% (98.7 to 100) of its games"]);
}

#[test]
fn an_answer_speaks_only_of_sizes_at_which_its_strategies_have_met() {
    let said = |strategies| headlines("guess", "n = [10, 100, 1000]\ntrials = 300", strategies);
    let latecomer = "'random', 'blind', { name = 'mcmc', n_iter = [1, 2], n = 10 }, { name = 'bisect', n = 100 }";
    assert_contains(&said(latecomer), &["“bisect” is best with 100 numbers"]);
    let leaver = said("'random', { name = 'bisect', n = [10, 100] }");
    assert_contains(&leaver, &["“bisect” is best with 100 numbers, and never"]);
}
