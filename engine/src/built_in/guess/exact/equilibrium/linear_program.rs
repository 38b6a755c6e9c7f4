//! The folded game with the guesser restricted to given trees, as a linear program.

use std::rc::Rc;

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::folded::Reply;

/// Maximises the value that the setter gets against each of `replies`; the duals of those
/// constraints are the guesser's mix. Returns the weights of the setter and of the mix, unchecked and
/// not normalised, or `None` if the solver fails.
pub fn solve(replies: &[Rc<Reply>]) -> Option<(Vec<f64>, Vec<f64>)> {
    let pairs = replies.first()?.attempts.len();
    // Subtracting a constant from all payoffs changes no strategy, and this one leaves many zeros.
    let usual_attempts = median(&replies[0].attempts);

    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let value = problem.add_var(1.0, (f64::NEG_INFINITY, f64::INFINITY));
    let setter: Vec<_> = (0..pairs)
        .map(|_| problem.add_var(0.0, (0.0, f64::INFINITY)))
        .collect();
    // Weights near 1, not 1 / pairs, make the solver's absolute tolerances matter less.
    let total = setter.iter().map(|&weight| (weight, 1.0));
    problem.add_constraint(total, ComparisonOp::Eq, pairs as f64);
    let mut constraints = Vec::new();
    for reply in replies {
        // value ≤ Σ weight · (attempts − usual attempts)
        let savings = reply.attempts.iter().map(|each| usual_attempts - each);
        let mut terms: Vec<_> = setter.iter().copied().zip(savings).collect();
        terms.retain(|&(_, saving)| saving != 0.0);
        terms.push((value, 1.0));
        constraints.push(problem.add_constraint(terms, ComparisonOp::Le, 0.0));
    }

    let solved = problem.solve().ok()?.into_solution().ok()?;
    let setter = setter.iter().map(|&weight| solved.var_value(weight));
    let mix = constraints.into_iter().map(|each| solved.dual(each));
    Some((setter.collect(), mix.collect::<Option<_>>()?))
}

fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}
