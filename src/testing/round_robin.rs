//! The ranking of a round robin, and the split of its variance.

use std::collections::BTreeMap;

use super::common::{analysed, assert_close, output, played};
use super::opponents::duel;
use crate::analysis::attribute_shares;
use crate::analysis::ranking::Ranking;
use crate::results::Statistic;

#[test]
fn a_round_robin_ranks_by_the_mean_over_all_others() {
    let keys =
        "n = 18\ntrials = 50\nopponent = 'each'\nstrategies = ['greedy', 'to-win', 'optimal']";
    let results = played(&duel(keys));
    let analysis = analysed(&results);
    let ranking = &Ranking::all(&analysis.studies[0])[0];
    let order = Vec::from_iter(ranking.entries.iter().map(|each| each.label()));
    assert_eq!(order, ["optimal", "to-win", "greedy"]);
    assert_eq!(ranking.possible_ranks().unwrap(), [1..=1, 2..=2, 3..=3]);

    // What one gains, another loses.
    let leads: f64 = ranking.entries.iter().map(|each| each.score.value).sum();
    assert!(leads.abs() < 1e-12);
    let cells = results.cells.iter();
    let own = cells.filter(|cell| cell.setup.strategy == "optimal");
    let expected = own.map(|cell| cell.exact_mean.unwrap()).sum::<f64>() / 2.0;
    assert_close(ranking.entries[0].score.value, expected, 1e-12);

    let csv = output(&results, "ranking.csv");
    let rows = Vec::from_iter(csv.lines());
    assert!(rows.len() == 4 && rows[3].starts_with("duel,18,3,greedy,-2.4"));
}

#[test]
fn both_seats_count_and_twins_add_no_precision() {
    let keys = "n = 6\ntrials = 300\nstarts = 'player'\nopponent = 'each'
        strategies = [{ name = 'optimal', capacity = 4 }, { name = 'greedy', capacity = 5 }]";
    let twin = ", { name = 'greedy', label = 'twin', capacity = 5 }]";
    let alone = played(&duel(keys));
    let [first, second] = [0, 1].map(|place| &alone.cells[place].tally.histogram);
    let [own, others] = [first, second].map(|games| games.moments().mean_estimate());
    let won = first.count_within(1, 6) + second.count_within(-6, -1);

    for results in [&alone, &played(&duel(&keys.replace(']', twin)))] {
        let analysis = analysed(results);
        let ranking = &Ranking::all(&analysis.studies[0])[0];
        let mut entries = ranking.entries.iter();
        let entrant = entries.find(|each| each.label() == "optimal").unwrap();
        let se = own.se.unwrap().hypot(others.se.unwrap()) / 2.0;
        assert!((entrant.score.value - (own.value - others.value) / 2.0).abs() < 1e-12);
        assert!((entrant.score.se.unwrap() - se).abs() < 1e-12);
        assert!((ranking.share(entrant, Statistic::Wins).value - won as f64 / 600.0).abs() < 1e-12);
        let leads: f64 = ranking.entries.iter().map(|each| each.score.value).sum();
        assert!(leads.abs() < 1e-12);
    }

    // Between two, the gap is twice the lead, and so is its error.
    let analysis = analysed(&alone);
    let ranking = &Ranking::all(&analysis.studies[0])[0];
    let doubled = 2.0 * ranking.entries[1].score.half_width();
    assert!((ranking.difference(1, 0).half_width() - doubled).abs() < 1e-12);
}

/// By the law of total variance, from every single game.
#[test]
fn the_split_by_attributes_is_that_of_its_games() {
    let keys = "n = 8\ntrials = 2000\nopponent = 'each'
        strategies = [{ name = 'greedy', capacity = [3, 9] }, { name = 'optimal', capacity = [3, 9] }]";
    let results = played(&duel(keys));
    let between = |name_of: &dyn Fn(&str) -> String| {
        let mut sums = BTreeMap::<String, (f64, f64)>::new();
        for cell in &results.cells {
            let (sum, games) = sums.entry(name_of(&cell.label)).or_default();
            *sum += cell.tally.histogram.moments().mean * cell.trials as f64;
            *games += cell.trials as f64;
        }
        let squares = sums.values().map(|(sum, games)| sum * sum / games);
        squares.sum::<f64>()
    };
    let cells = results.cells.iter();
    let games = cells.flat_map(|cell| cell.tally.histogram.pairs());
    let squares: f64 = games.map(|(lead, count)| lead * lead * count as f64).sum();
    let of_the_mean = between(&|_| String::new());
    let share = |sum_of_squares: f64| (sum_of_squares - of_the_mean) / (squares - of_the_mean);

    let analysis = analysed(&results);
    let shares = &attribute_shares::of_study(&analysis.studies[0])[0].shares;
    let of_cells = share(between(&|label| label.into()));
    assert_close(shares.chance.value, 1.0 - of_cells, 1e-12);
    let (memory, tactics) = (shares.factors[0], shares.factors[1]);
    let of_memory = share(between(&|label| label.replace(char::is_alphabetic, "")));
    assert_close(memory.value, of_memory, 1e-12);
    // Without the games of a player against itself, the two effects overlap by a sampling error.
    let of_tactics = share(between(&|label| label.replace(char::is_numeric, "")));
    assert_close(tactics.value, of_tactics, tactics.half_width());
    let parts = [shares.chance, memory, tactics, shares.interaction];
    assert_close(parts.iter().map(|part| part.value).sum(), 1.0, 1e-12);

    for (old, new) in [("[3, 9] }]", "[3, 8] }]"), ("2000", "99")] {
        let results = played(&duel(&keys.replace(old, new)));
        assert!(attribute_shares::of_study(&analysed(&results).studies[0]).is_empty());
    }
}
