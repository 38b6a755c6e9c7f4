//! Signed outcomes of which higher is better, from the plan to the gate and the page.

use super::common::{
    assert_contains, claim, gated, output, page_of, planned, played, study, verdicts,
};
use super::{play_plan, single_games};
use crate::analysis::gate::{Outcome, Status};
use crate::experiment::{Budget, Plan, PlannedCell, PlannedStudy};
use crate::game::params::Lists;
use crate::results::Verdict::{Confirmed, Inconclusive, Refuted};
use crate::results::{Outline, Results, Study};

/// With 20 rounds their means are 4, -4 and -8.
const THREE_BETS: &str = "{ name = 'bet', label = 'poor', risk = 0.6 }, \
                          { name = 'bet', label = 'good', risk = 0.4 }, \
                          { name = 'bet', label = 'awful', risk = 0.7 }";

#[test]
fn the_worst_trial_is_the_first_with_the_lowest_outcome() {
    let plan = planned(&study("bets", "n = 20\ntrials = 3000", "'bet'"));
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
    let keys = "n = [10, 20]\nmeasures = ['wins', 'losses']";
    let page = page_of(&study("bets", keys, THREE_BETS));
    assert_contains(
        &page,
        &["“good” is best at every size", "Higher is better."],
    );
    // Each measure has its own direction.
    assert!(page.contains("Wins: “good” is highest"));
    assert!(page.contains("Losses: “good” is lowest"));
}

#[test]
fn claims_on_negative_means_get_their_verdicts() {
    let twice_poor = "relative_to = 'poor'\nvalue = 2\ntolerance = 0.2";
    let percentile = "statistic = 'p5'\nvalue = -12\ntolerance = 2";
    let losses = "measure = 'losses'\nvalue = 12\ntolerance = 0.2";
    let cases = [
        ("poor", "value = -4\ntolerance = '10%'", Confirmed),
        ("poor", "at_least = 0", Refuted),
        ("poor", "at_most = -3.5", Confirmed),
        ("awful", twice_poor, Confirmed),
        ("good", "relative_to = 'poor'\nat_least = 0", Refuted),
        // The mean of the base is zero, so a ratio might be anything.
        ("good", "relative_to = 'bet'\nat_least = 2", Inconclusive),
        ("poor", percentile, Confirmed),
        ("poor", "statistic = 'min'\nat_least = -10", Refuted),
        ("poor", "statistic = 'min'\nat_least = -20", Inconclusive),
        ("poor", losses, Confirmed),
    ];
    let strategies = format!("{THREE_BETS}, 'bet'");
    let mut source = study("bets", "n = 20\nmeasures = 'losses'", &strategies);
    for (id, (strategy, keys, _)) in cases.iter().enumerate() {
        source += &claim(id, strategy, keys);
    }
    assert_eq!(verdicts(&source), cases.map(|case| case.2));
}

fn with_risk(head: &str, risk: f64) -> Results {
    let strategy = format!("{{ name = 'bet', risk = {risk} }}");
    let study = study("bets", "n = 20\nmeasures = ['losses', 'wins']", &strategy);
    played(&format!("{head}\n{study}"))
}

#[test]
fn the_gate_fails_a_lower_mean_and_passes_a_higher_one_on_both_sides_of_zero() {
    for risk in [0.3, 0.5, 0.7] {
        let old = with_risk("seed = 1", risk);
        let against = |risk: f64| gated(&old, &with_risk("seed = 2", risk));
        assert_eq!(against(risk), (Outcome::Passed, vec![Status::Ok; 3]));
        let (worse, better) = (against(risk + 0.02), against(risk - 0.02));
        assert_eq!(worse, (Outcome::Failed, vec![Status::Regressed; 3]));
        assert_eq!(better, (Outcome::Passed, vec![Status::Improved; 3]));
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
    let file = planned(&study("bets", "n = 20\nseed = 3\ntrials = 500", "'bet'"));
    let game = &file.cells[0].study.game;
    let study = PlannedStudy::new(Study::default(), game);
    let cells = [3, 4].map(|seed| {
        let matchup = game.matchup_of(file.cells[0].setup()).unwrap();
        PlannedCell::new(&study, "mine", matchup, seed, Budget::Trials(500))
    });
    let code = Plan::new(Outline::default(), Lists::default(), cells.into());
    let [from_file, from_code] = [file, code].map(|plan| play_plan(&plan, 2).cells);
    assert_eq!(from_code[0].tally, from_file[0].tally);
    assert_ne!(from_code[1].tally, from_file[0].tally);
}

#[test]
fn games_that_all_end_alike_lead_but_decide_no_claim_without_a_limit() {
    let claim = claim(1, "bet(risk=0)", "at_least = 0");
    let page = page_of(&(study("bets", "n = 20", "{ name = 'bet', risk = [0, 0.5] }") + &claim));
    assert!(page.contains("“bet(risk=0)” is best in these games"));
    assert!(page.contains("could change the order"));
    assert_contains(&page, &["1 inconclusive", "no limit is known"]);
}

#[test]
fn a_ratio_to_a_negative_mean_comes_with_a_warning() {
    let is_warned_of = |base: &str| {
        let claim = claim(1, "awful", &format!("at_least = 1\nrelative_to = '{base}'"));
        page_of(&(study("bets", "n = 20", THREE_BETS) + &claim)).contains("The divisor is negative")
    };
    assert!(is_warned_of("poor") && !is_warned_of("good"));
}

#[test]
fn an_axis_with_only_negative_values_is_not_called_logarithmic() {
    let figure = "[[figure]]\nid = 'mine'\nseries = 'awful'\ny_scale = 'log'";
    let results = played(&(study("bets", "n = [10, 20]", THREE_BETS) + figure));
    assert!(!output(&results, "figures/mine.svg").contains("log scale"));
}
