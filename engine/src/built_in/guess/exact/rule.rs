//! Exact values of a guesser whose guess is a function of what it sees.
//!
//! Such a rule must guess inside the interval, at a place that depends only on the interval's
//! width and the attempt. No value here allows for the cap.

use std::collections::BTreeMap;

use super::tree::Tree;
use super::weights;
use crate::built_in::guess::strategy::Secret;
use crate::built_in::guess::{Answer, Guess, Setter, View};
use crate::game::ExactMove;
use crate::stats::Distribution;

type Rule<'a> = &'a dyn Fn(&View) -> u64;

pub fn distribution(rules: &Guess, rule: Rule) -> Distribution {
    if let Some(secret) = certain_secret(rules) {
        return Distribution::certain(views_against(secret, rules.n, rule).len() as i64);
    }
    let mut by_attempts = Vec::new();
    if rules.setter == Setter::Uniform {
        // In each interval, the guess is right for one secret.
        for (view, count) in all_intervals(rules.n, rule) {
            add(&mut by_attempts, view.attempts as usize + 1, count as f64);
        }
    } else {
        let weights = weights::of_each_number(rules);
        for view in all_views(rules.n, rule) {
            let weight = weights[rule(&view) as usize - 1];
            add(&mut by_attempts, view.attempts as usize + 1, weight);
        }
    }
    Distribution::from_dense(&by_attempts)
}

/// The mean of a game's total cost, if each guess costs `cost` of the view that it is made for.
pub fn mean_cost(rules: &Guess, rule: Rule, cost: impl Fn(&View) -> f64) -> f64 {
    if let Some(secret) = certain_secret(rules) {
        return views_against(secret, rules.n, rule).iter().map(cost).sum();
    }
    // A game passes through a view exactly if its secret lies in that interval.
    let mut total = 0.0;
    if rules.setter == Setter::Uniform {
        for (view, count) in all_intervals(rules.n, rule) {
            total += count as f64 * view.width() as f64 * cost(&view);
        }
        return total / rules.n as f64;
    }
    let weights = weights::of_each_number(rules);
    for view in all_views(rules.n, rule) {
        let within = &weights[view.low as usize - 1..view.high as usize];
        total += within.iter().sum::<f64>() * cost(&view);
    }
    total / weights.iter().sum::<f64>()
}

/// How the interval narrows in each move. `None` unless the secret is uniform.
pub fn moves(rules: &Guess, rule: Rule) -> Option<Vec<ExactMove>> {
    if rules.setter != Setter::Uniform {
        return None;
    }
    let mut moves = Vec::new();
    for (view, count) in all_intervals(rules.n, rule) {
        moves.resize(view.attempts as usize + 1, ExactMove::default());
        let sums = &mut moves[view.attempts as usize];
        let chance_of = |view: &View| count as f64 * view.width() as f64 / rules.n as f64;
        let width = view.width() as f64;
        sums.chance += chance_of(&view);
        sums.width += chance_of(&view) * width;
        sums.log_width += chance_of(&view) * libm::log(width);
        for next in next_views(view, rule) {
            let shrink = next.width() as f64 / width;
            sums.chance_wrong += chance_of(&next);
            sums.shrink += chance_of(&next) * shrink;
            sums.log_shrink += chance_of(&next) * libm::log(shrink);
        }
    }
    Some(moves)
}

/// For a mix of search trees, each with its share.
pub fn distribution_of_trees<'a>(
    rules: &Guess,
    mix: impl IntoIterator<Item = (f64, &'a Tree)>,
) -> Distribution {
    let weights = weights::of_each_number(rules);
    let mut by_attempts = Vec::new();
    for (share, tree) in mix {
        if let Some(secret) = certain_secret(rules) {
            let views = views_against(secret, rules.n, &|view| tree.guess(view.low, view.high));
            add(&mut by_attempts, views.len(), share);
        } else {
            for (&attempts, weight) in tree.attempts().iter().zip(&weights) {
                add(&mut by_attempts, attempts as usize, share * weight);
            }
        }
    }
    Distribution::from_dense(&by_attempts)
}

fn certain_secret(rules: &Guess) -> Option<Secret> {
    match rules.setter {
        Setter::Fixed(secret) => Some(Secret::Number(secret)),
        Setter::Adversary => Some(Secret::Evasive),
        _ => None,
    }
}

/// The view before each guess of that one game.
fn views_against(secret: Secret, n: u64, rule: Rule) -> Vec<View> {
    let mut view = View::opening(n);
    let mut views = vec![view];
    while let Some(answer) = secret.answer(&view, rule(&view)) {
        view = view.after(rule(&view), answer);
        views.push(view);
    }
    views
}

/// The views that a wrong guess can lead to.
fn next_views(view: View, rule: Rule) -> impl Iterator<Item = View> {
    let guess = rule(&view);
    let views = [Answer::Lower, Answer::Higher].map(|answer| view.after(guess, answer));
    views.into_iter().filter(|next| next.low <= next.high)
}

/// The whole search tree, view by view.
fn all_views(n: u64, rule: Rule) -> impl Iterator<Item = View> {
    let mut open = vec![View::opening(n)];
    std::iter::from_fn(move || {
        let view = open.pop()?;
        open.extend(next_views(view, rule));
        Some(view)
    })
}

/// The whole search tree, in a few entries for each attempt. Intervals of one width at one attempt
/// are searched alike, so one view stands for them all, and comes with their count.
fn all_intervals(n: u64, rule: Rule) -> Vec<(View, u64)> {
    let mut all = Vec::new();
    let mut level = vec![(View::opening(n), 1)];
    while !level.is_empty() {
        let mut by_width = BTreeMap::new();
        for &(view, count) in &level {
            for next in next_views(view, rule) {
                let (_, alike) = by_width.entry(next.width()).or_insert((next, 0));
                *alike += count;
            }
        }
        all.append(&mut level);
        level = by_width.into_values().collect();
    }
    all
}

fn add(by_attempts: &mut Vec<f64>, attempts: usize, weight: f64) {
    by_attempts.resize(by_attempts.len().max(attempts + 1), 0.0);
    by_attempts[attempts] += weight;
}
