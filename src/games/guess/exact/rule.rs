//! The exact law of a guesser whose guess is a function of what it sees.

use std::collections::BTreeMap;

use crate::games::guess::rules::{Answer, Rules, View};
use crate::games::guess::setter::Setter;
use crate::stats::Distribution;

/// `rule` must guess inside the interval, at a place that depends only on its width and the attempt.
pub fn law(rules: &Rules, rule: impl Fn(&View) -> u64) -> Distribution {
    if let Some(secret) = rules.setter.certain() {
        let mut view = View::opening(rules.n);
        while let Some(answer) = secret.answer(&view, rule(&view)) {
            view = view.after(rule(&view), answer);
        }
        return Distribution::certain(view.attempts + 1);
    }
    let branches = |view: View| {
        let guess = rule(&view);
        [Answer::Lower, Answer::Higher]
            .map(|answer| view.after(guess, answer))
            .into_iter()
            .filter(|next| next.low <= next.high)
    };
    let mut by_attempts = vec![0.0];
    if let Setter::Uniform = rules.setter {
        // Intervals of one width are searched alike, so a level needs one of each, and a count.
        let mut level = BTreeMap::from([(rules.n, (View::opening(rules.n), 1u64))]);
        while !level.is_empty() {
            by_attempts.push(level.values().map(|(_, count)| count).sum::<u64>() as f64);
            for (view, count) in std::mem::take(&mut level).into_values() {
                branches(view)
                    .for_each(|next| level.entry(next.width()).or_insert((next, 0)).1 += count);
            }
        }
    } else {
        let weights = rules.setter.weights(rules.n);
        let mut open = vec![View::opening(rules.n)];
        while let Some(view) = open.pop() {
            add(
                &mut by_attempts,
                view.attempts as usize + 1,
                weights[rule(&view) as usize - 1],
            );
            open.extend(branches(view));
        }
    }
    Distribution::from_dense(&by_attempts)
}

/// The law of a weighted mix of search trees.
pub fn law_of_trees<'a>(
    rules: &Rules,
    mix: impl IntoIterator<Item = (f64, &'a super::tree::Tree)>,
) -> Distribution {
    let weights = rules.setter.weights(rules.n);
    let mut by_attempts = Vec::new();
    for (share, tree) in mix {
        if rules.setter.certain().is_some() {
            add(
                &mut by_attempts,
                law(rules, |view| tree.guess(view.low, view.high)).best() as usize,
                share,
            );
            continue;
        }
        for (&attempts, weight) in tree.attempts().iter().zip(&weights) {
            add(&mut by_attempts, attempts as usize, share * weight);
        }
    }
    Distribution::from_dense(&by_attempts)
}

fn add(by_attempts: &mut Vec<f64>, attempts: usize, weight: f64) {
    by_attempts.resize(by_attempts.len().max(attempts + 1), 0.0);
    by_attempts[attempts] += weight;
}
