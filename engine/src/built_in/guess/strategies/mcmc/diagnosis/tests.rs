//! The exact law against values from a plain transition matrix, and the simulated law against that.

use super::super::player::params;
use super::{Diagnosis, Situation, exact, simulated};
use crate::built_in::guess::exact::Interval;
use crate::game::params::Settings;
use crate::stats::Estimate;
use crate::support::input::Node;

const NARROW: &str = "1000:higher,1500:lower,1200:higher,1203:lower";

fn situation(n: u64, keys: &str, after: &str) -> Situation {
    let table = Node::parse(&keys.replace(", ", "\n")).unwrap();
    let mut given = Settings::default();
    for param in params() {
        let setting = match table.peek(param.name) {
            Some(node) => param.read(node).unwrap().values.remove(0),
            None => param.default_setting(),
        };
        given.set(param.name, setting);
    }
    Situation::read(n, &given, after).unwrap()
}

#[test]
fn the_exact_law_has_the_values_of_an_independent_program() {
    let (warm, wide) = ("beta = 1, n_iter = 20", "50:lower,25:higher");
    for (n, keys, after, expected) in [
        (100, "", "", [1.0, 0.2599807489, 0.8329577527]),
        (100, "edge = 'reject'", "", [1.0, 0.0, 0.7735986541]),
        (100, warm, wide, [0.3832512829, 0.1981176817, 0.7240612549]),
        (2000, "", NARROW, [0.5294701521, 0.4593723137, 0.2642049091]),
    ] {
        let situation = situation(n, keys, after);
        let law = exact::law(&situation);
        let found = [law.chance_of(situation.interval), law.tv(), law.move_rate];
        for (found, expected) in found.iter().zip(expected) {
            assert!((found.value - expected).abs() < 1e-9, "{keys}: {found:?}");
        }
    }
}

#[test]
fn a_rejecting_chain_tends_to_its_target() {
    let keys = "edge = 'reject', beta = 2, n_iter = 100_000, sigma = 'width/2', start = 'previous'";
    let situation = situation(60, keys, "40:lower,10:higher,30:lower");
    let law = exact::law(&situation);
    assert!(law.distances[0].1.value > 0.3 && law.tv().value < 1e-9);
    // 19 numbers fit, 20 contradict one answer, and 21 two.
    let expected = 19.0 / (19.0 + 20.0 * libm::exp(-2.0) + 21.0 * libm::exp(-4.0));
    assert!((law.chance_of(situation.interval).value - expected).abs() < 1e-9);
}

#[test]
fn simulated_intervals_hold_the_exact_values() {
    let holds =
        |estimate: Estimate, exact: Estimate| (estimate.low..=estimate.high).contains(&exact.value);
    let creeping = "n_iter = 20, sigma = 1, start = 'previous'";
    let scaled = "n_iter = 8, sigma = 'width/2', start = 'previous'";
    let warm = "n_iter = 8, beta = 1";
    let mut misses = 0;
    for (n, keys, after) in [
        (300, "n_iter = 12", ""),
        (4096, creeping, "2000:higher"),
        (300, "n_iter = 12, edge = 'reject'", ""),
        (300, warm, "100:higher,250:lower,104:lower"),
        (300, scaled, "100:higher,120:lower"),
    ] {
        let situation = situation(n, keys, after);
        let exact = exact::law(&situation);
        for seed in 0..10 {
            let law = simulated::law(&situation, seed, 2);
            assert!(holds(law.tv(), exact.tv()), "{keys}: {:?}", law.tv());
            assert!(law.tv().half_width() < 0.012);
            let some = Interval { low: 90, high: 110 };
            misses += u32::from(!holds(law.chance_of(some), exact.chance_of(some)));
            misses += u32::from(!holds(law.move_rate, exact.move_rate));
        }
    }
    // Of 100 intervals, up to 5 should miss, give or take 2.
    assert!(misses <= 13, "{misses}");
}

/// On two numbers the chain changes sides with a fixed chance p, so the correlation is (1 − 2p)^lag.
#[test]
fn the_autocorrelation_of_a_short_chain_is_that_of_its_closed_form() {
    let diagnosis = Diagnosis::new(situation(2, "sigma = 0.8, n_iter = 50", ""), 0, 2);
    let factor = 1.0 - 2.0 * crate::stats::distributions::normal_tail(1.0 / 0.8);
    let found = &diagnosis.mixing.autocorrelations;
    assert!(found.len() > 10);
    for &(lag, estimate) in found {
        let error = (estimate.value - factor.powi(lag as i32)).abs();
        let allowed = 4.0 * estimate.se.unwrap() + 1e-12;
        assert!(error <= allowed, "{lag}: {estimate:?}");
    }
}
