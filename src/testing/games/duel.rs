//! Memory for two, in whole experiments.

use crate::analysis::Analysis;
use crate::results::Statistic;
use crate::testing::common::{analysed, assert_contains, assert_mean, first_cell, played, study};
use crate::testing::{play, rendered};
use crate::{Experiment, Lab, Stream, duel};

#[test]
fn forgetful_players_meet_the_values_of_an_independent_program() {
    let keys = "n = 8\ntrials = 200_000\nopponent = 'greedy'";
    let greedy = first_cell("duel", keys, "{ name = 'greedy', capacity = 4 }");
    assert_mean(&greedy.tally.histogram, -2.8899, 0.0161);
    let keys = "n = 12\ntrials = 200_000\nopponent = { name = 'greedy', capacity = 7 }";
    let optimal = first_cell("duel", keys, "{ name = 'optimal', capacity = 7 }");
    assert_mean(&optimal.tally.histogram, 0.9661, 0.0218);
}

#[test]
fn the_games_to_tell_do_tell() {
    let keys = "n = [4, 8, 18, 26]\ntrials = 1\nopponent = ['greedy', 'to-win']";
    let results = played(&study("duel", keys, "'optimal'"));
    let analysis = analysed(&results);
    let mut checked = 0;
    for group in analysis.groups() {
        let Some(games) = group.summary(Statistic::GamesToTell).exact() else {
            continue;
        };
        let (n, distribution) = (group.n() as i64, group.distribution().unwrap());
        let one_game = Vec::from_iter((-n..=n).map(|lead| distribution.within(lead, lead)));
        let mut totals = vec![1.0];
        for _ in 0..games.value as usize {
            let mut next = vec![0.0; totals.len() + one_game.len() - 1];
            for (total, chance) in totals.iter().enumerate() {
                for (lead, of_the_lead) in one_game.iter().enumerate() {
                    next[total + lead] += chance * of_the_lead;
                }
            }
            totals = next;
        }
        let is_ahead: f64 = totals[totals.len() / 2 + 1..].iter().sum();
        assert!((0.93..=0.97).contains(&is_ahead), "{n}: {is_ahead}");
        checked += 1;
    }
    assert!(checked >= 7, "{checked}");
}

/// Turns the first two cards on the table, whatever they are.
#[derive(Clone)]
struct Stubborn;

impl duel::Strategy for Stubborn {
    fn first(&mut self, view: &duel::View, _: &mut Stream) -> duel::Move {
        duel::Move::Turn(view.table.on_table().next().unwrap())
    }

    fn second(&mut self, view: &duel::View, _: duel::Card, _: &mut Stream) -> usize {
        view.table.on_table().nth(1).unwrap()
    }
}

#[test]
fn an_unfinished_game_counts_with_its_lead_and_is_no_bound() {
    let lab = Lab::new().duel("stubborn", "", [], |_, _| Stubborn);
    let registry = lab.registry();
    let keys = "n = 2\ntrials = 900\nstarts = 'player'\nopponent = 'stubborn'";
    let results = play(&study("duel", keys, "'stubborn'"), &registry);
    let tally = &results.cells[0].tally;
    // One deal in three begins with a pair, and then the starter takes both.
    assert!((tally.unfinished as f64 - 600.0).abs() < 4.0 * (900.0f64 * 2.0 / 9.0).sqrt());
    let leads = [(0.0, tally.unfinished), (2.0, 900 - tally.unfinished)];
    assert_eq!(Vec::from_iter(tally.histogram.pairs()), leads);

    let analysis = Analysis::new(&results, &registry, &[]);
    let group = analysis.groups().next().unwrap();
    assert!(group.mean().sample().high < 1.0);
    let share = |statistic| group.summary(statistic).sample().value;
    assert_eq!(share(Statistic::Unfinished), share(Statistic::Draws));
    let page = rendered(&results, &registry, "report.html");
    assert!(page.contains("They count with the lead that they had then."));
}

#[derive(Clone)]
struct Passing;

impl duel::Strategy for Passing {
    fn first(&mut self, _: &duel::View, _: &mut Stream) -> duel::Move {
        duel::Move::Pass
    }

    fn second(&mut self, _: &duel::View, _: duel::Card, _: &mut Stream) -> usize {
        unreachable!()
    }
}

#[test]
fn a_fault_in_rust_is_laid_to_its_side() {
    let lab = Lab::new().duel("passing", "", [], |_, _| Passing);
    let lab = lab.duel("unbuilt", "", [], |_, _| -> Passing { panic!("no parts") });
    let error = |player: &str, opponent: &str| {
        let source = study("duel", &format!("n = 4\nopponent = {opponent}"), player);
        lab.run(&Experiment::text(source)).unwrap_err().to_string()
    };
    for (faulty, fault) in [
        ("'passing'", "made an illegal move: it passed before"),
        ("'unbuilt'", "panicked: no parts"),
    ] {
        let expected = format!("the strategy {fault}");
        assert_contains(&error(faulty, "'greedy'"), &[&expected]);
        let expected = format!("the opponent {fault}");
        assert_contains(&error("'greedy'", faulty), &[&expected]);
    }
}
