//! Signed outcomes of which higher is better, from the plan to the gate and the page.

use std::sync::Arc;

use super::{bets, plan, play, play_plan, rendered, single_games};
use crate::analysis::Analysis;
use crate::analysis::claims::judge_all;
use crate::analysis::gate::{Gate, Outcome, Scope, Status};
use crate::experiment::{Budget, Plan, PlannedCell, PlannedStudy};
use crate::game::params::Lists;
use crate::results::{Outline, Results, Study, Verdict};

fn study(keys: &str, strategies: &str) -> String {
    format!("[[study]]\nid = 's'\ngame = 'bets'\n{keys}\nstrategies = [{strategies}]\n")
}

/// With 20 rounds their means are 4, -4 and -8.
const THREE_BETS: &str = "{ name = 'bet', label = 'poor', risk = 0.6 }, \
                          { name = 'bet', label = 'good', risk = 0.4 }, \
                          { name = 'bet', label = 'awful', risk = 0.7 }";

#[test]
fn the_worst_trial_is_the_first_with_the_lowest_outcome() {
    let plan = plan(&study("n = 20\ntrials = 3000", "'bet'"), &bets::registry());
    let games = single_games(&plan.cells[0], 3000);
    let outcomes = Vec::from_iter(games.iter().map(|game| game.ending.outcome as i64));
    let lowest = outcomes.iter().min().unwrap();
    let first = outcomes.iter().position(|outcome| outcome == lowest);
    assert!(*lowest < -10);
    for threads in [1, 5] {
        let tally = &play_plan(&plan, threads).cells[0].tally;
        assert_eq!(tally.worst_trial, first.map(|trial| trial as u64));
    }
}

#[test]
fn the_highest_mean_wins_and_the_page_says_which_way_is_better() {
    let registry = bets::registry();
    let results = play(
        &study("n = [10, 20]\nmeasures = ['wins', 'losses']", THREE_BETS),
        &registry,
    );
    let page = rendered(&results, &registry, "report.html");
    assert!(page.contains("“good” is best at every size"));
    assert!(page.contains("Higher is better."));
}

#[test]
fn claims_on_negative_means_get_their_verdicts() {
    let cases = [
        (
            "strategy = 'poor'\nvalue = -4\ntolerance = '10%'",
            Verdict::Confirmed,
        ),
        ("strategy = 'poor'\nat_least = 0", Verdict::Refuted),
        ("strategy = 'poor'\nat_most = -3.5", Verdict::Confirmed),
        (
            "strategy = 'awful'\nrelative_to = 'poor'\nvalue = 2\ntolerance = 0.2",
            Verdict::Confirmed,
        ),
        (
            "strategy = 'good'\nrelative_to = 'poor'\nat_least = 0",
            Verdict::Refuted,
        ),
        // The mean of the base is zero, so a ratio might be anything.
        (
            "strategy = 'good'\nrelative_to = 'bet'\nat_least = 2",
            Verdict::Inconclusive,
        ),
        (
            "strategy = 'poor'\nstatistic = 'p5'\nvalue = -12\ntolerance = 2",
            Verdict::Confirmed,
        ),
        (
            "strategy = 'poor'\nstatistic = 'min'\nat_least = -10",
            Verdict::Refuted,
        ),
        (
            "strategy = 'poor'\nstatistic = 'min'\nat_least = -20",
            Verdict::Inconclusive,
        ),
        (
            "strategy = 'poor'\nmeasure = 'losses'\nvalue = 12\ntolerance = 0.2",
            Verdict::Confirmed,
        ),
    ];
    let mut source = study(
        "n = 20\nmeasures = 'losses'",
        &format!("{THREE_BETS}, 'bet'"),
    );
    for (id, (keys, _)) in cases.iter().enumerate() {
        source += &format!("[[claim]]\nid = {id}\nsays = ''\n{keys}\n");
    }
    let registry = bets::registry();
    let results = play(&source, &registry);
    let analysis = Analysis::new(&results, &registry, &[]);
    for (judgement, (keys, expected)) in judge_all(&analysis).iter().zip(cases) {
        assert_eq!(judgement.verdict, expected, "{keys}");
    }
}

fn with_risk(head: &str, risk: f64) -> Results {
    let strategy = format!("{{ name = 'bet', risk = {risk} }}");
    let study = study("n = 20\nmeasures = ['losses', 'wins']", &strategy);
    play(&format!("{head}\n{study}"), &bets::registry())
}

/// With the statuses of the outcome, the losses and the wins.
fn gated(old: &Results, new: &Results) -> (Outcome, Vec<Status>) {
    let registry = bets::registry();
    let old = Analysis::new(old, &registry, &[]);
    let new = Analysis::new(new, &registry, &[]);
    let gate = Gate::new(&old, &new, Scope::Everything);
    (gate.outcome(), gate.rows().map(|row| row.status).collect())
}

#[test]
fn the_gate_fails_a_lower_mean_and_passes_a_higher_one_on_both_sides_of_zero() {
    for risk in [0.3, 0.5, 0.7] {
        let old = with_risk("seed = 1", risk);
        let against = |risk: f64| gated(&old, &with_risk("seed = 2", risk));
        assert_eq!(against(risk), (Outcome::Passed, vec![Status::Ok; 3]));
        assert_eq!(
            against(risk + 0.02),
            (Outcome::Failed, vec![Status::Regressed; 3])
        );
        assert_eq!(
            against(risk - 0.02),
            (Outcome::Passed, vec![Status::Improved; 3])
        );
    }
}

#[test]
fn a_margin_tolerates_a_share_of_a_negative_mean() {
    // The mean falls from -8 to -8.8, and to -12.
    let old = with_risk("seed = 1", 0.7);
    let lenient = "seed = 2\ncheck = { margin = '30%' }";
    assert_eq!(gated(&old, &with_risk(lenient, 0.72)).0, Outcome::Passed);
    assert_eq!(gated(&old, &with_risk(lenient, 0.8)).0, Outcome::Failed);
}

#[test]
fn a_plan_that_code_builds_plays_the_games_of_the_file() {
    let registry = bets::registry();
    let from_file = play(&study("n = 20\nseed = 3\ntrials = 500", "'bet'"), &registry);
    let game = registry.games().last().unwrap();
    let matchup = game.matchup_of(&from_file.cells[0].setup).unwrap();

    let study = PlannedStudy::new(Study::default(), game);
    let cells = [3, 4].map(|seed| {
        PlannedCell::new(
            &study,
            "mine",
            Arc::clone(&matchup),
            seed,
            Budget::Trials(500),
        )
    });
    let from_code = play_plan(
        &Plan::new(Outline::default(), Lists::default(), cells.into()),
        2,
    );
    assert_eq!(from_code.cells[0].tally, from_file.cells[0].tally);
    assert_ne!(from_code.cells[1].tally, from_file.cells[0].tally);
}

fn page_of(source: &str) -> String {
    let registry = bets::registry();
    rendered(&play(source, &registry), &registry, "report.html")
}

#[test]
fn each_measure_is_ranked_in_its_own_direction() {
    let page = page_of(&study("n = 20\nmeasures = ['wins', 'losses']", THREE_BETS));
    assert!(page.contains("Wins: “good” is highest"));
    assert!(page.contains("Losses: “good” is lowest"));
}

#[test]
fn games_that_all_end_alike_lead_but_decide_no_claim_without_a_limit() {
    let claim = "[[claim]]\nid = 1\nsays = ''\nstrategy = 'bet(risk=0)'\nat_least = 0";
    let page = page_of(&(study("n = 20", "{ name = 'bet', risk = [0, 0.5] }") + claim));
    assert!(page.contains("“bet(risk=0)” is best in these games"));
    assert!(page.contains("could change the order"));
    assert!(page.contains("1 inconclusive") && page.contains("no limit is known"));
}

#[test]
fn a_ratio_to_a_negative_mean_comes_with_a_warning() {
    let is_warned_of = |base: &str| {
        let claim = "[[claim]]\nid = 1\nsays = ''\nstrategy = 'awful'\nat_least = 1";
        let source = format!(
            "{}{claim}\nrelative_to = '{base}'",
            study("n = 20", THREE_BETS)
        );
        page_of(&source).contains("The divisor is negative")
    };
    assert!(is_warned_of("poor") && !is_warned_of("good"));
}

#[test]
fn an_axis_with_only_negative_values_is_not_called_logarithmic() {
    let figure = "[[figure]]\nid = 'mine'\nseries = 'awful'\ny_scale = 'log'";
    let registry = bets::registry();
    let results = play(&(study("n = [10, 20]", THREE_BETS) + figure), &registry);
    assert!(!rendered(&results, &registry, "figures/mine.svg").contains("log scale"));
}
