use super::*;
use crate::testing::{play, registry};

#[test]
fn verdicts_follow_the_intervals() {
    use Verdict::{Confirmed, Inconclusive, Refuted};
    // The mean of `mcmc` at n = 100 is 8.02, with a standard deviation of 2.8.
    let cases = [
        ("strategy = 'mcmc'\nvalue = 8\ntolerance = '5%'", Confirmed),
        ("strategy = 'mcmc'\nvalue = 8.3\ntolerance = 0.05", Refuted),
        ("strategy = 'mcmc'\nvalue = 8.3\nsample = 100", Confirmed),
        ("strategy = 'mcmc'\nvalue = 9.3\nsample = 100", Refuted),
        (
            "strategy = 'mcmc'\nstatistic = 'max'\nvalue = 17\nsample = 100",
            Confirmed,
        ),
        (
            "strategy = 'mcmc'\nstatistic = 'max'\nvalue = 10\nsample = 100",
            Refuted,
        ),
        (
            "strategy = 'mcmc'\nstatistic = 'max'\nat_most = 500",
            Inconclusive,
        ),
        (
            "strategy = 'mcmc'\nrelative_to = 'random'\nat_least = 1.02\nat_most = 1.12",
            Confirmed,
        ),
        (
            "strategy = 'mcmc'\nstatistic = 'max'\nvalue = 40\nsample = 1000",
            Inconclusive,
        ),
        ("strategy = 'few'\nvalue = 50\nsample = 10", Inconclusive),
        (
            "strategy = 'huge'\nstatistic = 'max'\nat_most = 1e6",
            Inconclusive,
        ),
        (
            "strategy = 'few'\nvalue = 8\ntolerance = 0.01",
            Inconclusive,
        ),
        (
            "strategy = 'random'\nn = 100\nstatistic = 'max'\nvalue = 100",
            Confirmed,
        ),
        (
            "strategy = 'random'\ngrowth = 'slope'\nvalue = '1.3569'\ntolerance = 0.001",
            Confirmed,
        ),
        (
            "strategy = 'random'\nn = 100\nvalue = { solve = 'guess' }\ntolerance = '10%'",
            Refuted,
        ),
        (
            "solve = 'guess'\nn = 100\nstatistic = 'first'\nvalue = 37",
            Confirmed,
        ),
        (
            "solve = 'guess'\nn = 100\nstatistic = 'first'\nvalue = 36",
            Refuted,
        ),
        (
            "solve = 'memory'\nn = 1\nknown = 3\nvalue = '3/5'",
            Confirmed,
        ),
        (
            "solve = 'memory'\nn = [1, 2]\ngrowth = 'exponent'\nvalue = 1",
            Inconclusive,
        ),
    ];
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
    let registry = registry();
    let results = play(&source, &registry);
    for (judgement, (keys, expected)) in judge_all(&Analysis::new(&results, &registry, &[]))
        .iter()
        .zip(cases)
    {
        assert_eq!(judgement.verdict, expected, "{keys}");
    }
}

/// The verdicts on one claim about one strategy, for each of some seeds.
fn verdicts(seeds: u64, study: &str, claim: &str) -> Vec<Verdict> {
    let registry = registry();
    let verdict = |seed: u64| {
        let source = format!(
            "seed = {seed}\n[[study]]\ngame = 'guess'\n{study}\n\
             [[claim]]\nid = 'c'\nsays = ''\n{claim}"
        );
        let results = play(&source, &registry);
        judge_all(&Analysis::new(&results, &registry, &[]))[0].verdict
    };
    (0..seeds).map(verdict).collect()
}

#[test]
fn unfinished_games_confirm_no_upper_bound() {
    let study = "n = 100\nmax_attempts = 5\nstrategies = 'blind'";
    for statistic in ["mean", "median", "p95", "max"] {
        for how in ["", "sample = 100", "simulated = true"] {
            let claim =
                format!("strategy = 'blind'\nstatistic = '{statistic}'\nat_most = 5\n{how}");
            assert_eq!(
                verdicts(1, study, &claim),
                [Verdict::Inconclusive],
                "{claim}"
            );
        }
    }
    // The capped games still show what the full ones exceed.
    assert_eq!(
        verdicts(1, study, "strategy = 'blind'\nat_most = 4\nsample = 100"),
        [Verdict::Refuted]
    );
    let certain = "n = 100\nmax_attempts = 5\nsecret = 'adversary'\nstrategies = 'bisect'";
    assert_eq!(
        verdicts(1, certain, "strategy = 'bisect'\nvalue = 5\nsample = 9"),
        [Verdict::Inconclusive]
    );
}

#[test]
fn three_trials_cannot_judge_a_hundred_runs() {
    let claim = "strategy = 'mcmc'\nvalue = 6\nsample = 100";
    assert_eq!(
        verdicts(100, "n = 100\ntrials = 3\nstrategies = 'mcmc'", claim),
        [Verdict::Inconclusive; 100]
    );
    assert_eq!(
        verdicts(1, "n = 100\nstrategies = 'mcmc'", claim),
        [Verdict::Refuted]
    );
}

#[test]
fn a_constant_sample_allows_for_the_worst_game_that_is_possible() {
    // The mean is 1.0011: one game in 8,000 takes up to 11 attempts.
    let study = "n = 1000\nsecret = { zipf = 13 }\nstrategies = { name = 'bisect', first = 1 }";
    let at_most = |bound: f64| format!("strategy = 'bisect'\nsimulated = true\nat_most = {bound}");
    assert!(!verdicts(100, study, &at_most(1.0005)).contains(&Verdict::Confirmed));
    assert_eq!(
        verdicts(10, study, &at_most(1.05)),
        [Verdict::Confirmed; 10]
    );
}

#[test]
fn the_spread_of_a_coin_is_not_refuted() {
    let claim = "strategy = 'random'\nstatistic = 'sd'\nvalue = 0.5\nsimulated = true";
    let found = verdicts(200, "n = 2\nstrategies = 'random'", claim);
    assert!(
        found
            .iter()
            .filter(|&&verdict| verdict == Verdict::Refuted)
            .count()
            <= 10
    );
}

#[test]
fn an_exact_verdict_is_the_same_for_every_seed() {
    // One game in 5,000 reaches the cap, so some seeds see one and some do not.
    let study = "n = 1000\nmax_attempts = 25\nstrategies = 'random'";
    assert_eq!(
        verdicts(30, study, "strategy = 'random'\nat_most = 13"),
        [Verdict::Confirmed; 30]
    );
    // This bound lies between the mean with the cap and the mean without.
    assert_eq!(
        verdicts(30, study, "strategy = 'random'\nat_most = 11.9859"),
        [Verdict::Inconclusive; 30]
    );
}

#[test]
fn a_samples_maximum_beyond_the_worst_case_is_refuted() {
    let claim = "strategy = 'bisect'\nstatistic = 'max'\nsample = 100\nvalue = 8";
    assert_eq!(
        verdicts(1, "n = 100\nstrategies = 'bisect'", claim),
        [Verdict::Refuted]
    );
}
