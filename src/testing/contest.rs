//! A game for two, from the file to the report.

use std::collections::BTreeMap;

use super::{plan, play, registry, rendered, try_plan};
use crate::analysis::ranking::Ranking;
use crate::analysis::{Analysis, attribute_shares};
use crate::results::Statistic;
use crate::{Lab, Stream, duel};

fn study(keys: &str) -> String {
    format!("[[study]]\ngame = 'duel'\n{keys}")
}

fn labels(keys: &str) -> Vec<String> {
    let cells = plan(&study(keys), &registry()).cells;
    cells
        .iter()
        .map(|cell| format!("{} {}", cell.label, cell.n()))
        .collect()
}

#[test]
fn an_opponent_is_swept_by_a_list_or_from_within() {
    let keys = "n = 4\nstrategies = 'greedy'\nopponent =";
    assert_eq!(
        labels(&format!("{keys} {{ name = 'greedy', capacity = 3 }}")),
        ["greedy 4"]
    );
    assert_eq!(
        labels(&format!(
            "{keys} ['TO_WIN', {{ name = 'greedy', capacity = [3, 4] }}, {{ name = 'greedy', recall = 0.5 }}, {{ name = 'blind', label = 'Bob' }}]"
        )),
        [
            "greedy(opponent=to-win) 4",
            "greedy(opponent=greedy(capacity=3)) 4",
            "greedy(opponent=greedy(capacity=4)) 4",
            "greedy(opponent=greedy(recall=0.5)) 4",
            "greedy(opponent=Bob) 4",
        ]
    );
}

#[test]
fn a_default_opponent_spelled_out_plays_the_same_games() {
    let setup = |opponent: &str| {
        let source = study(&format!("n = 4\nstrategies = 'greedy'\n{opponent}"));
        plan(&source, &registry()).cells[0].setup().clone()
    };
    let in_full =
        "opponent = { name = 'Optimal', label = 'Bob', capacity = 'unlimited', recall = 1.0 }";
    assert_eq!(setup(""), setup(in_full));
    assert_ne!(
        setup(""),
        setup("opponent = { name = 'optimal', recall = 0.9 }")
    );
}

#[test]
fn each_pairs_those_that_share_an_n() {
    assert_eq!(
        labels(
            "n = [2, 3]\nopponent = 'each'\nstrategies = ['greedy', 'optimal', { name = 'blind', n = 2 }]"
        ),
        [
            "greedy(opponent=optimal) 2",
            "greedy(opponent=optimal) 3",
            "greedy(opponent=blind) 2",
            "optimal(opponent=greedy) 2",
            "optimal(opponent=greedy) 3",
            "optimal(opponent=blind) 2",
            "blind(opponent=greedy) 2",
            "blind(opponent=optimal) 2",
        ]
    );
}

#[test]
fn a_wrong_opponent_is_refused_at_its_line() {
    for (opponent, expected) in [
        ("'gredy'", "`greedy`"),
        ("'perfect'", "a strategy of the game `memory`"),
        ("[]", "at least one strategy"),
        ("7", "a name or a table"),
        ("{ capacity = 7 }", "has no `name`"),
        ("{ name = 'blind', capacity = 7 }", "parameter of `greedy`"),
        ("{ name = 'greedy', trials = 7 }", "no `trials` of its own"),
        ("['greedy', 'each']", "without a list"),
        (
            "['greedy', 'greedy']",
            "two opponents have the label `greedy`",
        ),
        (
            "['greedy', { name = 'greedy', label = 'Bob', recall = 1 }]",
            "`greedy` and `Bob` are the same opponent",
        ),
        (
            "{ name = 'external', command = ['x'], params = { starts = [1, 2] } }",
            "`starts` is a key of the game",
        ),
        ("'each'", "nobody to play against"),
        (
            "{ name = 'greedy', capacity = { from = 1, to = 5000 }, recall = { from = 0, to = 1, step = 0.001 } }",
            "limit of 1,000,000",
        ),
    ] {
        let source = study(&format!(
            "opponent = {opponent}\nn = 4\nstrategies = 'greedy'"
        ));
        let error = try_plan(&source, &registry()).err().unwrap();
        assert!(
            error.contains(expected) && error.contains("x.toml:3:"),
            "{error}"
        );
    }
}

#[test]
fn two_entrants_of_one_label_are_refused_at_the_second() {
    for first in ["", "'blind', "] {
        let keys = format!("n = 4\nopponent = 'each'\nstrategies = [{first}'greedy',\n'greedy']");
        let error = try_plan(&study(&keys), &registry()).err().unwrap();
        assert!(
            error.contains("have the label `greedy`") && error.contains("x.toml:6:"),
            "{error}"
        );
    }
}

#[test]
fn only_a_game_for_two_has_wins() {
    let source = "study = { game = 'memory', n = 4, strategies = 'perfect' }\nfigure = { statistic = 'wins' }";
    assert!(
        try_plan(source, &registry())
            .err()
            .unwrap()
            .contains("only a game for two")
    );
}

#[test]
fn a_round_robin_ranks_by_the_mean_over_all_others() {
    let registry = registry();
    let keys =
        "n = 18\ntrials = 50\nopponent = 'each'\nstrategies = ['greedy', 'to-win', 'optimal']";
    let results = play(&study(keys), &registry);
    let analysis = Analysis::new(&results, &registry, &[]);
    let ranking = &Ranking::all(&analysis.studies[0])[0];
    let order = Vec::from_iter(ranking.entries.iter().map(|each| each.label()));
    assert_eq!(order, ["optimal", "to-win", "greedy"]);
    assert_eq!(ranking.possible_ranks().unwrap(), [1..=1, 2..=2, 3..=3]);

    // What one gains, another loses.
    let leads: f64 = ranking.entries.iter().map(|each| each.score.value).sum();
    assert!(leads.abs() < 1e-12);
    let own = results
        .cells
        .iter()
        .filter(|cell| cell.setup.strategy == "optimal");
    let expected = own.map(|cell| cell.exact_mean.unwrap()).sum::<f64>() / 2.0;
    assert!((ranking.entries[0].score.value - expected).abs() < 1e-12);

    let csv = rendered(&results, &registry, "ranking.csv");
    assert_eq!(csv.lines().count(), 4);
    assert!(
        csv.lines()
            .last()
            .unwrap()
            .starts_with("duel,18,3,greedy,-2.4")
    );
}

#[test]
fn both_seats_count_and_twins_add_no_precision() {
    let registry = registry();
    let keys = "n = 6\ntrials = 300\nstarts = 'player'\nopponent = 'each'
        strategies = [{ name = 'optimal', capacity = 4 }, { name = 'greedy', capacity = 5 }]";
    let twin = ", { name = 'greedy', label = 'twin', capacity = 5 }]";
    let alone = play(&study(keys), &registry);
    let [first, second] = [0, 1].map(|place| &alone.cells[place].tally.histogram);
    let [own, others] = [first, second].map(|games| games.moments().mean_estimate());
    let won = first.count_within(1, 6) + second.count_within(-6, -1);

    for results in [&alone, &play(&study(&keys.replace(']', twin)), &registry)] {
        let analysis = Analysis::new(results, &registry, &[]);
        let ranking = &Ranking::all(&analysis.studies[0])[0];
        let entrant = ranking
            .entries
            .iter()
            .find(|each| each.label() == "optimal")
            .unwrap();
        let se = own.se.unwrap().hypot(others.se.unwrap()) / 2.0;
        assert!((entrant.score.value - (own.value - others.value) / 2.0).abs() < 1e-12);
        assert!((entrant.score.se.unwrap() - se).abs() < 1e-12);
        assert!((ranking.share(entrant, Statistic::Wins).value - won as f64 / 600.0).abs() < 1e-12);
        let leads: f64 = ranking.entries.iter().map(|each| each.score.value).sum();
        assert!(leads.abs() < 1e-12);
    }

    // Between two, the gap is twice the lead, and so is its error.
    let analysis = Analysis::new(&alone, &registry, &[]);
    let ranking = &Ranking::all(&analysis.studies[0])[0];
    let doubled = 2.0 * ranking.entries[1].score.half_width();
    assert!((ranking.difference(1, 0).half_width() - doubled).abs() < 1e-12);
}

#[test]
fn a_share_in_per_cent_is_refused() {
    let source = |bound: &str| {
        let claim = "id = 'a', says = 'A.', strategy = 'greedy', statistic = 'wins'";
        let keys = study("n = 4\nstrategies = 'greedy'");
        format!("claim = {{ {claim}, at_most = {bound} }}\n{keys}")
    };
    assert!(try_plan(&source("'60%'"), &registry()).is_ok());
    for bound in ["60", "0.6, tolerance = 3"] {
        let error = try_plan(&source(bound), &registry()).err().unwrap();
        assert!(error.contains("a share from 0 to 1"), "{error}");
    }
}

/// By the law of total variance, from every single game.
#[test]
fn the_split_by_attributes_is_that_of_its_games() {
    let registry = registry();
    let keys = "n = 8\ntrials = 2000\nopponent = 'each'
        strategies = [{ name = 'greedy', capacity = [3, 9] }, { name = 'optimal', capacity = [3, 9] }]";
    let results = play(&study(keys), &registry);
    let between = |name_of: &dyn Fn(&str) -> String| {
        let mut sums = BTreeMap::<String, (f64, f64)>::new();
        for cell in &results.cells {
            let (sum, games) = sums.entry(name_of(&cell.label)).or_default();
            *sum += cell.tally.histogram.moments().mean * cell.trials as f64;
            *games += cell.trials as f64;
        }
        sums.values()
            .map(|(sum, games)| sum * sum / games)
            .sum::<f64>()
    };
    let games = results
        .cells
        .iter()
        .flat_map(|cell| cell.tally.histogram.pairs());
    let squares: f64 = games.map(|(lead, count)| lead * lead * count as f64).sum();
    let of_the_mean = between(&|_| String::new());
    let share = |sum_of_squares: f64| (sum_of_squares - of_the_mean) / (squares - of_the_mean);

    let analysis = Analysis::new(&results, &registry, &[]);
    let shares = &attribute_shares::of_study(&analysis.studies[0])[0].shares;
    for (found, expected) in [
        (shares.chance, 1.0 - share(between(&|label| label.into()))),
        (
            shares.factors[0],
            share(between(&|label| label.replace(char::is_alphabetic, ""))),
        ),
    ] {
        assert!(
            (found.value - expected).abs() < 1e-12,
            "{found:?}, {expected}"
        );
    }
    // Without the games of a player against itself, the two effects overlap by a sampling error.
    let of_tactics = share(between(&|label| label.replace(char::is_numeric, "")));
    assert!((shares.factors[1].value - of_tactics).abs() < shares.factors[1].half_width());
    let parts = [
        shares.chance,
        shares.factors[0],
        shares.factors[1],
        shares.interaction,
    ];
    assert!((parts.iter().map(|part| part.value).sum::<f64>() - 1.0).abs() < 1e-12);

    for (old, new) in [("[3, 9] }]", "[3, 8] }]"), ("2000", "99")] {
        let results = play(&study(&keys.replace(old, new)), &registry);
        assert!(
            attribute_shares::of_study(&Analysis::new(&results, &registry, &[]).studies[0])
                .is_empty()
        );
    }
}

#[test]
fn the_games_to_tell_do_tell() {
    let registry = registry();
    let keys =
        "n = [4, 8, 18, 26]\ntrials = 1\nopponent = ['greedy', 'to-win']\nstrategies = 'optimal'";
    let results = play(&study(keys), &registry);
    let analysis = Analysis::new(&results, &registry, &[]);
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
        assert!(
            (0.93..=0.97).contains(&is_ahead),
            "{} {n}: {is_ahead}",
            group.label()
        );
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
    let registry = Lab::new()
        .duel("stubborn", "", [], |_, _| Stubborn)
        .registry();
    let keys =
        "n = 2\ntrials = 900\nstarts = 'player'\nopponent = 'stubborn'\nstrategies = 'stubborn'";
    let results = play(&study(keys), &registry);
    let tally = &results.cells[0].tally;
    // One deal in three begins with a pair, and then the starter takes both.
    assert!((tally.unfinished as f64 - 600.0).abs() < 4.0 * (900.0f64 * 2.0 / 9.0).sqrt());
    assert_eq!(
        Vec::from_iter(tally.histogram.pairs()),
        [(0.0, tally.unfinished), (2.0, 900 - tally.unfinished)]
    );

    let analysis = Analysis::new(&results, &registry, &[]);
    let group = analysis.groups().next().unwrap();
    assert!(group.mean().sample().high < 1.0);
    assert_eq!(
        group.summary(Statistic::Unfinished).sample().value,
        group.summary(Statistic::Draws).sample().value
    );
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
    let lab = Lab::new().duel("passing", "", [], |_, _| Passing).duel(
        "unbuilt",
        "",
        [],
        |_, _| -> Passing { panic!("no parts") },
    );
    for (player, opponent, expected) in [
        (
            "passing",
            "greedy",
            "the strategy made an illegal move: it passed before",
        ),
        (
            "greedy",
            "passing",
            "the opponent made an illegal move: it passed before",
        ),
        ("unbuilt", "greedy", "the strategy panicked: no parts"),
        ("greedy", "unbuilt", "the opponent panicked: no parts"),
    ] {
        let source = study(&format!(
            "n = 4\nopponent = '{opponent}'\nstrategies = '{player}'"
        ));
        let error = lab
            .run(&crate::Experiment::text(source))
            .err()
            .unwrap()
            .to_string();
        assert!(error.contains(expected), "{error}");
    }
}
