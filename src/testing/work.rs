//! Outcomes against work: the frontier, its advice, and how work grows.

use super::common::{
    analysed, assert_close, assert_contains, assert_refused, claim, output, page_of, played,
    verdicts,
};
use crate::analysis::claims::judge_all;
use crate::analysis::trade_off;
use crate::results::Verdict;

fn with_work(keys: &str, strategies: &str) -> String {
    format!("[[study]]\ngame = 'guess'\nmeasures = 'work'\n{keys}\nstrategies = [{strategies}]\n")
}

fn frontiers(source: &str) -> Vec<Vec<String>> {
    let results = played(source);
    let analysis = analysed(&results);
    let mut all = Vec::new();
    for each in trade_off::of_study(&analysis.studies[0]) {
        let offers = each.frontier.iter();
        all.push(offers.map(|offer| offer.outcome.label().into()).collect());
    }
    all
}

#[test]
fn the_frontier_has_each_sure_gain_and_nothing_else() {
    // `blind` is dearer and worse than `random`, and 500 steps reach the same target as 200 do.
    let chains = "{ name = 'mcmc', edge = 'reject', n_iter = [5, 200, 500] }";
    let everyone = with_work("n = 20", &format!("'knuth', 'blind', 'random', {chains}"));
    assert_eq!(frontiers(&everyone), [["random", "knuth"]]);
    let of_chains = frontiers(&with_work("n = 20", chains));
    assert_eq!(of_chains, [["mcmc(n_iter=5)", "mcmc(n_iter=200)"]]);
}

#[test]
fn each_n_and_setter_has_a_frontier_and_unfinished_games_keep_a_strategy_off_it() {
    let keys = "n = [100, 30]\nsecret = ['uniform', 'adversary']\nmax_attempts = 7";
    let all = frontiers(&with_work(keys, "'blind', 'knuth'"));
    let alone = |setter| vec![format!("knuth(secret={setter})")];
    let setters = ["uniform", "adversary", "uniform", "adversary"];
    assert_eq!(all, setters.map(alone));
}

#[test]
fn the_page_says_what_to_take_for_which_budget() {
    let page = |strategies| page_of(&with_work("n = 7", strategies));
    // Bisection takes 17/7 attempts, and knuth's moves cost 49 + 6/7 · 9 + 4/7 steps.
    let advice = "to 2.4286 attempts for 57.286 steps of work (“knuth”).";
    assert!(page("'random', 'knuth'").contains(advice));
    let advice = "does not measurably pay: “bisect” gets by with 2.4286 steps of work a game";
    assert!(page("'random', 'knuth', 'bisect'").contains(advice));
}

#[test]
fn work_grows_with_the_square_for_knuth_and_not_at_all_for_a_move_of_random() {
    let growth = "measure = 'work'\ngrowth = 'exponent'\nvalue = 0\n";
    let source = with_work("n = [255, 511, 1023]\ntrials = 30", "'knuth', 'random'")
        + &claim(1, "knuth", growth)
        + &claim(2, "knuth", &format!("{growth}per = 'attempt'"))
        + &claim(3, "random", &format!("{growth}per = 'attempts'"));
    let results = played(&source);
    let analysis = analysed(&results);
    let judged = judge_all(&analysis);
    let found = [0, 1, 2].map(|at| judged[at].evidence.unwrap().measured.value);
    // With 2^k − 1 numbers, a game takes k − 1 + k/n attempts.
    let attempts = |k: f64| k - 1.0 + k / (k.exp2() - 1.0);
    let of_attempts = (attempts(10.0) / attempts(8.0)).ln() / (1023.0f64 / 255.0).ln();
    // Its j-th move is made in 2^j intervals of equal width.
    let work = |k: i32| {
        let width = |j: i32| 2f64.powi(k - j) - 1.0;
        let of_move = |j| 2f64.powi(j) * width(j).powi(3) / width(0);
        (0..k).map(of_move).sum::<f64>()
    };
    let of_work = (work(10) / work(8)).ln() / (1023.0f64 / 255.0).ln();
    assert_close(found[0], of_work, 1e-4);
    assert_close(of_work, 2.0, 0.01);
    assert_close(found[1], found[0] - of_attempts, 0.001);
    assert_eq!(found[2], 0.0);

    let table = output(&results, "tables/guess-work-growth.csv");
    let row: Vec<&str> = table.lines().nth(1).unwrap().split(',').collect();
    let [per_game, per_move] = [row[1], row[4]].map(|field| field.parse::<f64>().unwrap());
    assert!((per_game - found[0]).abs() + (per_move - found[1]).abs() < 1e-9);
}

#[test]
fn a_figure_can_have_a_measure_as_its_x() {
    let figure = "[[figure]]\nid = 'f'\nx = 'work'\nn = 7\n";
    let source = with_work("n = [7, 9]", "'bisect', 'knuth'") + figure;
    let points = output(&played(&source), "figures/f.csv");
    assert!(points.starts_with("panel,series,kind,x,y,low,high,label,x_low,x_high,x_name,"));
    assert_contains(&points, &["7 numbers,knuth,value,57.28571428571"]);
    assert!(points.contains("7 numbers,frontier,reference,2.42857"));
    assert_eq!(points.lines().count(), 4);
    let unmeasured = source.replace("measures = 'work'", "");
    assert_refused(&unmeasured, &["add \"work\" to its `measures`"]);
}

#[test]
fn a_fixed_cost_for_each_move_is_told_from_few_games() {
    let keys = "measure = 'work'\nper = 'move'\nvalue = 500\ntolerance = '5%'";
    let source = with_work("n = 64\ntrials = 100", "'mcmc'") + &claim(1, "mcmc", keys);
    assert_eq!(verdicts(&source), [Verdict::Confirmed]);
}
