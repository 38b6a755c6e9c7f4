//! Values from independent programs: exact ones, and means of a plain step-by-step simulation.

use super::common::{analysed, assert_close, assert_mean, first_cell, played, study};
use crate::analysis::split;
use crate::built_in::guess::exact::optimal;
use crate::built_in::memory::exact::{blind, means, states};

fn assert_exact(n: u64, keys: &str, strategy: &str, expected: f64) {
    let cell = first_cell("guess", &format!("n = {n}\ntrials = 1\n{keys}"), strategy);
    assert_close(cell.exact_mean.unwrap(), expected, 1e-12);
}

#[test]
fn exact_values_of_guess() {
    for (n, worst, mean) in [
        (1, 1, 1.0),
        (2, 2, 1.5),
        (3, 2, 1.6666666666666667),
        (64, 7, 5.125),
        (100, 7, 5.8),
        (500, 9, 7.996),
        (1000, 10, 8.987),
        (1024, 11, 9.01171875),
        (2000, 11, 9.982),
    ] {
        assert_eq!((optimal::worst(n), optimal::mean(n)), (worst, mean));
        for strategy in ["'bisect'", "'knuth'", "'minimax'"] {
            assert_exact(n, "", strategy, mean);
            assert_exact(n, "secret = 'adversary'", strategy, worst as f64);
        }
    }
    for (n, mean) in [
        (1, 1.0),
        (2, 1.5),
        (100, 7.478502585632034),
        (1000, 11.98591266282179),
        (1024, 12.033017703291184),
        (1048576, 25.880347048294006),
    ] {
        assert_exact(n, "", "'random'", mean);
    }
    let weights = "secret = { weights = [34, 8, 50] }";
    assert_exact(3, weights, "'tree'", 1.5434782608695652);
    assert_exact(100, "secret = { zipf = 1 }", "'tree'", 4.674742206755602);
    assert_exact(1000, "", "'blind'", 500.5);
    // Each of the first 20 attempts is made unless an earlier one was right.
    assert_exact(1000, "max_attempts = 20", "'blind'", 20.0 - 190.0 / 1000.0);
}

#[test]
fn the_equilibrium_pair_plays_the_value_of_the_game() {
    let cell = first_cell("guess", "n = 100\nsecret = 'equilibrium'", "'equilibrium'");
    assert_close(cell.exact_mean.unwrap(), 296.0 / 51.0, 1e-9);
}

#[test]
fn exact_values_of_memory() {
    let values = [
        (1, 0, 0.0, "0", "1"),
        (1, 3, 0.6, "3/5", "4"),
        (2, 0, 0.6666666666666666, "2/3", "3"),
        (4, 0, 1.9238095238095239, "202/105", "25"),
        (8, 0, 4.392984792984793, "197882/45045", "7188"),
        (9, 9, 5.957866260529876, "", "76926267"),
        (16, 0, 9.305484783593874, "", "1609332928"),
        (17, 0, 9.91934209493315, "", "7792574517"),
        (100, 0, 60.858877139804, "", ""),
        (100, 100, 69.77739823847953, "", ""),
    ];
    for (n, m, mean, fraction, calls) in values {
        assert_close(means::mean(n, m), mean, 1e-12);
        if !fraction.is_empty() {
            assert_eq!(states::fraction(n, m).to_string(), fraction);
        }
        if !calls.is_empty() {
            assert_eq!(states::naive_calls(n, m)[n].to_string(), calls);
        }
    }
    let chances = &states::distributions(8, 0)[8];
    let deals = Vec::from_iter(chances.iter().map(|chance| (chance * 2_027_025.0).round()));
    let expected = [1, 168, 9156, 175_364, 930_580, 832_992, 78_510, 254];
    assert_eq!(deals, expected.map(f64::from));
    assert!((blind::relative_skill(8, means::perfect(8)).unwrap() - 0.9216).abs() < 5e-5);
}

/// The reference's mean, its standard deviation, and the standard error of that mean.
type Reference = [f64; 3];

fn assert_simulated(game: &str, n: u64, strategy: &str, [mean, sd, se]: Reference) {
    let cell = first_cell(game, &format!("n = {n}\ntrials = 20_000"), strategy);
    assert_mean(&cell.tally.histogram, mean, se);
    // The reference's sample is at least twice ours, which bounds its own error.
    let own_sd = cell.tally.histogram.moments().sd_estimate();
    assert_close(own_sd.value, sd, 4.0 * own_sd.se.unwrap() * 1.5f64.sqrt());
}

#[test]
fn simulated_forgetful_players() {
    let rows = [
        ("'best'", [4.39292, 0.71945, 0.00072]),
        ("'best', capacity = 0", [56.02021, 24.7792, 0.02478]),
        ("'both-at-once'", [7.46655, 0.7316, 0.00073]),
        ("'known-first'", [11.54528, 1.47872, 0.00148]),
        ("'any-first'", [6.25687, 1.4008, 0.0014]),
        ("'best', capacity = 1", [26.60712, 11.78508, 0.01179]),
        ("'best', capacity = 2", [15.34928, 6.93919, 0.00694]),
        ("'best', capacity = 3", [9.01084, 3.5659, 0.00357]),
        ("'best', capacity = 4", [6.35047, 2.13967, 0.00214]),
        ("'best', capacity = 7", [4.4588, 0.77774, 0.00078]),
        ("'known-first', capacity = 4", [17.13691, 5.40787, 0.00541]),
        ("'any-first', capacity = 4", [10.00315, 4.20096, 0.0042]),
        ("'both-at-once', capacity = 4", [11.53379, 3.38145, 0.00338]),
        ("'best', recall = 0.8", [8.24585, 2.32147, 0.00232]),
    ];
    for (keys, reference) in rows {
        let strategy = format!("{{ name = 'forgetful', tactic = {keys} }}");
        assert_simulated("memory", 8, &strategy, reference);
    }
}

#[test]
fn simulated_chains() {
    let width_scaled = ", sigma = 'width/4', edge = 'reject', start = 'previous'";
    let rows = [
        (100, "", [8.0229, 2.79722, 0.0028]),
        (1024, "", [13.12498, 3.81244, 0.00603]),
        (16384, "", [36.1159, 21.60667, 0.10803]),
        (100, ", beta = 1.0", [13.9486, 5.31246, 0.0097]),
        (100, ", n_iter = 20", [10.57944, 5.01876, 0.00502]),
        (100, ", edge = 'reject'", [7.48255, 2.67996, 0.00489]),
        (1048576, width_scaled, [25.94418, 5.11867, 0.0209]),
    ];
    for (n, keys, reference) in rows {
        assert_simulated("guess", n, &format!("{{ name = 'mcmc'{keys} }}"), reference);
    }
}

#[test]
fn the_split_of_a_beginner() {
    let players = "{ name = 'forgetful', capacity = 4, tactic = 'known-first' }, 'blind'";
    let results = played(&study("memory", "n = 8\ntrials = 100_000", players));
    let analysis = analysed(&results);
    let splits = split::splits(&analysis.studies[0]).unwrap();
    assert_eq!(results.cells.len(), 2);
    assert_eq!(splits.names[..], ["luck", "memory", "tactics"]);
    for (part, expected) in splits.rows[0].parts.iter().zip([4.393, 3.7746, 8.9694]) {
        // The reference's own error is about a third of ours.
        assert_close(part.value, expected, 4.2 * part.se.unwrap() + 1e-4);
    }
    for row in &splits.rows {
        let sum: f64 = row.parts.iter().map(|part| part.value).sum();
        assert!((sum - row.group.mean().shown().value).abs() < 1e-9);
    }
    assert_eq!(splits.rows[1].parts[2].value, 0.0);
}
