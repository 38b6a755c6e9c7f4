use super::*;
use crate::results::Verdict::{Confirmed, Inconclusive, Refuted};
use crate::testing::{play, registry};

fn judged(source: &str) -> Vec<Verdict> {
    let registry = registry();
    let results = play(source, &registry);
    let judgements = judge_all(&Analysis::new(&results, &registry, &[]));
    judgements.iter().map(|each| each.verdict).collect()
}

#[test]
fn verdicts_follow_the_intervals() {
    // The mean of `mcmc` at n = 100 is 8.02, with a standard deviation of 2.8.
    let confirmed = [
        "strategy = 'mcmc'\nvalue = 8\ntolerance = '5%'",
        "strategy = 'mcmc'\nvalue = 8.3\nsample = 100",
        "strategy = 'mcmc'\nstatistic = 'max'\nvalue = 17\nsample = 100",
        "strategy = 'mcmc'\nrelative_to = 'random'\nat_least = 1.02\nat_most = 1.12",
        "strategy = 'random'\nn = 100\nstatistic = 'max'\nvalue = 100",
        "strategy = 'random'\ngrowth = 'slope'\nvalue = '1.3569'\ntolerance = 0.001",
        "solve = 'guess'\nn = 100\nstatistic = 'first'\nvalue = 37",
        "solve = 'memory'\nn = 1\nknown = 3\nvalue = '3/5'",
    ];
    let refuted = [
        "strategy = 'mcmc'\nvalue = 8.3\ntolerance = 0.05",
        "strategy = 'mcmc'\nvalue = 9.3\nsample = 100",
        "strategy = 'mcmc'\nstatistic = 'max'\nvalue = 10\nsample = 100",
        "strategy = 'random'\nn = 100\nvalue = { solve = 'guess' }\ntolerance = '10%'",
        "solve = 'guess'\nn = 100\nstatistic = 'first'\nvalue = 36",
    ];
    let inconclusive = [
        "strategy = 'mcmc'\nstatistic = 'max'\nat_most = 500",
        "strategy = 'mcmc'\nstatistic = 'max'\nvalue = 40\nsample = 1000",
        "strategy = 'few'\nvalue = 50\nsample = 10",
        "strategy = 'huge'\nstatistic = 'max'\nat_most = 1e6",
        "strategy = 'few'\nvalue = 8\ntolerance = 0.01",
        "solve = 'memory'\nn = [1, 2]\ngrowth = 'exponent'\nvalue = 1",
    ];
    let mut cases = Vec::from(confirmed.map(|keys| (keys, Confirmed)));
    cases.extend(refuted.map(|keys| (keys, Refuted)));
    cases.extend(inconclusive.map(|keys| (keys, Inconclusive)));
    let mut source = "[[study]]
        game = 'guess'
        n = 100
        trials = 20_000
        strategies = [
            'mcmc',
            { name = 'mcmc', label = 'few', trials = 1 },
            { name = 'random', n = [100, 1000] },
            { name = 'random', label = 'huge', n = '2^21' },
        ]\n"
    .to_owned();
    for (id, (keys, _)) in cases.iter().enumerate() {
        source += &format!("[[claim]]\nid = {id}\nsays = ''\n{keys}\n");
    }
    for (verdict, (keys, expected)) in judged(&source).into_iter().zip(cases) {
        assert_eq!(verdict, expected, "{keys}");
    }
}

/// The verdicts on one claim about one strategy, for each of some seeds.
fn verdicts(seeds: u64, study: &str, claim: &str) -> Vec<Verdict> {
    let rest = format!("[[study]]\ngame = 'guess'\n{study}\n[[claim]]\nid = 'c'\nsays = ''");
    let verdict = |seed| judged(&format!("seed = {seed}\n{rest}\n{claim}"))[0];
    (0..seeds).map(verdict).collect()
}

#[test]
fn unfinished_games_confirm_no_upper_bound() {
    let study = "n = 100\nmax_attempts = 5\nstrategies = 'blind'";
    for statistic in ["mean", "median", "p95", "max"] {
        for how in ["", "sample = 100", "simulated = true"] {
            let claim =
                format!("strategy = 'blind'\nstatistic = '{statistic}'\nat_most = 5\n{how}");
            assert_eq!(verdicts(1, study, &claim), [Inconclusive], "{claim}");
        }
    }
    // The capped games still show what the full ones exceed.
    let claim = "strategy = 'blind'\nat_most = 4\nsample = 100";
    assert_eq!(verdicts(1, study, claim), [Refuted]);
    let certain = "n = 100\nmax_attempts = 5\nsecret = 'adversary'\nstrategies = 'bisect'";
    let claim = "strategy = 'bisect'\nvalue = 5\nsample = 9";
    assert_eq!(verdicts(1, certain, claim), [Inconclusive]);
}

#[test]
fn three_trials_cannot_judge_a_hundred_runs() {
    let claim = "strategy = 'mcmc'\nvalue = 6\nsample = 100";
    let study = "n = 100\nstrategies = 'mcmc'";
    assert_eq!(verdicts(1, study, claim), [Refuted]);
    let study = format!("{study}\ntrials = 3");
    assert_eq!(verdicts(100, &study, claim), [Inconclusive; 100]);
}

#[test]
fn a_constant_sample_allows_for_the_worst_game_that_is_possible() {
    // The mean is 1.0011: one game in 8,000 takes up to 11 attempts.
    let study = "n = 1000\nsecret = { zipf = 13 }\nstrategies = { name = 'bisect', first = 1 }";
    let at_most = |bound: f64| format!("strategy = 'bisect'\nsimulated = true\nat_most = {bound}");
    assert!(!verdicts(100, study, &at_most(1.0005)).contains(&Confirmed));
    assert_eq!(verdicts(10, study, &at_most(1.05)), [Confirmed; 10]);
}

#[test]
fn the_spread_of_a_coin_is_not_refuted() {
    let claim = "strategy = 'random'\nstatistic = 'sd'\nvalue = 0.5\nsimulated = true";
    let found = verdicts(200, "n = 2\nstrategies = 'random'", claim);
    assert!(found.iter().filter(|&&each| each == Refuted).count() <= 10);
}

#[test]
fn an_exact_verdict_is_the_same_for_every_seed() {
    // One game in 5,000 reaches the cap, so some seeds see one and some do not.
    let study = "n = 1000\nmax_attempts = 25\nstrategies = 'random'";
    let at_most = |bound: f64| format!("strategy = 'random'\nat_most = {bound}");
    assert_eq!(verdicts(30, study, &at_most(13.0)), [Confirmed; 30]);
    // This bound lies between the mean with the cap and the mean without.
    assert_eq!(verdicts(30, study, &at_most(11.9859)), [Inconclusive; 30]);
}

#[test]
fn a_samples_maximum_beyond_the_worst_case_is_refuted() {
    let claim = "strategy = 'bisect'\nstatistic = 'max'\nsample = 100\nvalue = 8";
    let found = verdicts(1, "n = 100\nstrategies = 'bisect'", claim);
    assert_eq!(found, [Refuted]);
}
