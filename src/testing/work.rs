//! Outcomes against work: the frontier, its advice, and how work grows.

use super::{play, registry, rendered, try_plan};
use crate::analysis::claims::judge_all;
use crate::analysis::{Analysis, trade_off};

fn study(keys: &str, strategies: &str) -> String {
    format!("[[study]]\ngame = 'guess'\nmeasures = 'work'\n{keys}\nstrategies = [{strategies}]\n")
}

fn frontiers(source: &str) -> Vec<Vec<String>> {
    let registry = registry();
    let results = play(source, &registry);
    let analysis = Analysis::new(&results, &registry, &[]);
    let mut all = Vec::new();
    for each in trade_off::of_study(&analysis.studies[0]) {
        all.push(
            each.frontier
                .iter()
                .map(|offer| offer.outcome.label().into())
                .collect(),
        );
    }
    all
}

#[test]
fn the_frontier_has_each_sure_gain_and_nothing_else() {
    // `blind` is dearer and worse than `random`, and 500 steps reach the same target as 200 do.
    let chains = "{ name = 'mcmc', edge = 'reject', n_iter = [5, 200, 500] }";
    let all = frontiers(&study(
        "n = 20",
        &format!("'knuth', 'blind', 'random', {chains}"),
    ));
    assert_eq!(all, [["random", "knuth"]]);
    assert_eq!(
        frontiers(&study("n = 20", chains)),
        [["mcmc(n_iter=5)", "mcmc(n_iter=200)"]]
    );
}

#[test]
fn each_n_and_setter_has_a_frontier_and_unfinished_games_keep_a_strategy_off_it() {
    let keys = "n = [100, 30]\nsecret = ['uniform', 'adversary']\nmax_attempts = 7";
    let all = frontiers(&study(keys, "'blind', 'knuth'"));
    let alone = |setter| vec![format!("knuth(secret={setter})")];
    assert_eq!(
        all,
        ["uniform", "adversary", "uniform", "adversary"].map(alone)
    );
}

#[test]
fn the_page_says_what_to_take_for_which_budget() {
    let registry = registry();
    let page = |strategies| {
        rendered(
            &play(&study("n = 7", strategies), &registry),
            &registry,
            "report.html",
        )
    };
    // Bisection takes 17/7 attempts, and knuth's moves cost 49 + 6/7 · 9 + 4/7 steps.
    let advice = "to 2.4286 attempts for 57.286 steps of work (“knuth”).";
    assert!(page("'random', 'knuth'").contains(advice));
    let advice = "does not measurably pay: “bisect” gets by with 2.4286 steps of work a game";
    assert!(page("'random', 'knuth', 'bisect'").contains(advice));
}

#[test]
fn work_grows_with_the_square_for_knuth_and_not_at_all_for_a_move_of_random() {
    let claim = |label: &str, keys: &str| {
        let head = format!("[[claim]]\nid = '{label} {keys}'\nsays = ''\nstrategy = '{label}'");
        format!("{head}\nmeasure = 'work'\ngrowth = 'exponent'\n{keys}\nvalue = 0\n")
    };
    let source = [
        study("n = [255, 511, 1023]\ntrials = 30", "'knuth', 'random'"),
        claim("knuth", ""),
        claim("knuth", "per = \"attempt\""),
        claim("random", "per = \"attempts\""),
    ]
    .concat();
    let registry = registry();
    let results = play(&source, &registry);
    let analysis = Analysis::new(&results, &registry, &[]);
    let found: Vec<f64> = judge_all(&analysis)
        .iter()
        .map(|each| each.evidence.unwrap().measured.value)
        .collect();
    // With 2^k − 1 numbers, a game takes k − 1 + k/n attempts.
    let attempts = |k: f64| k - 1.0 + k / (k.exp2() - 1.0);
    let of_attempts = (attempts(10.0) / attempts(8.0)).ln() / (1023.0f64 / 255.0).ln();
    // Its j-th move is made in 2^j intervals of equal width.
    let work = |k: i32| {
        let width = |j: i32| 2f64.powi(k - j) - 1.0;
        (0..k)
            .map(|j| 2f64.powi(j) * width(j).powi(3) / width(0))
            .sum::<f64>()
    };
    let of_work = (work(10) / work(8)).ln() / (1023.0f64 / 255.0).ln();
    assert!(
        (found[0] - of_work).abs() < 1e-4 && (of_work - 2.0).abs() < 0.01,
        "{found:?}"
    );
    assert!(
        (found[1] - (found[0] - of_attempts)).abs() < 0.001,
        "{found:?}"
    );
    assert_eq!(found[2], 0.0);

    let table = rendered(&results, &registry, "tables/guess-work-growth.csv");
    let row: Vec<&str> = table.lines().nth(1).unwrap().split(',').collect();
    let [per_game, per_move] = [row[1], row[4]].map(|field| field.parse::<f64>().unwrap());
    assert!((per_game - found[0]).abs() + (per_move - found[1]).abs() < 1e-9);
}

#[test]
fn a_figure_can_have_a_measure_as_its_x() {
    let figure = "[[figure]]\nid = 'f'\nx = 'work'\nn = 7\n";
    let source = study("n = [7, 9]", "'bisect', 'knuth'") + figure;
    let registry = registry();
    let points = rendered(&play(&source, &registry), &registry, "figures/f.csv");
    assert!(points.starts_with("panel,series,kind,x,y,low,high,label,x_low,x_high,x_name,"));
    assert!(
        points.contains("7 numbers,knuth,value,57.28571428571"),
        "{points}"
    );
    assert!(points.contains("7 numbers,frontier,reference,2.42857"));
    assert_eq!(points.lines().count(), 4);
    let error = try_plan(&source.replace("measures = 'work'", ""), &registry)
        .err()
        .unwrap();
    assert!(error.contains("add \"work\" to its `measures`"), "{error}");
}

#[test]
fn a_fixed_cost_for_each_move_is_told_from_few_games() {
    let claim = "[[claim]]\nid = 'c'\nsays = ''\nstrategy = 'mcmc'\nmeasure = 'work'\nper = 'move'";
    let source =
        study("n = 64\ntrials = 100", "'mcmc'") + claim + "\nvalue = 500\ntolerance = '5%'";
    let registry = registry();
    let results = play(&source, &registry);
    let analysis = Analysis::new(&results, &registry, &[]);
    assert!(judge_all(&analysis)[0].is_as_expected());
}
