//! Whole experiments of each built-in game. The tests of its parts are in the engine.

mod chain;
mod culprit;
mod duel;
mod mastermind;
mod mcmc;
mod noisy;

/// Three values of `secret`, each with its weights of the numbers from 1 to `n`.
fn setters(n: u64) -> [(String, Vec<f64>); 3] {
    let rising = Vec::from_iter((1..=n).map(|x| (x % 4) as f64));
    let last = Vec::from_iter((1..=n).map(|x| f64::from(x == n)));
    [
        ("'uniform'".to_owned(), vec![1.0; n as usize]),
        (format!("{{ weights = {rising:?} }}"), rising),
        (n.to_string(), last),
    ]
}
