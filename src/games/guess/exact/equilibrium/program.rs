//! The folded game with the guesser restricted to given trees, as a linear program.

use std::rc::Rc;

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::folded::Reply;

/// The solver's weights for both sides, unchecked and not normalised.
pub struct Answer {
    pub setter: Vec<f64>,
    pub mix: Vec<f64>,
}

/// Maximises the value that the setter gets against each of `replies`; the duals of those
/// constraints are the guesser's mix. Returns `None` if the solver fails.
pub fn solve(replies: &[Rc<Reply>]) -> Option<Answer> {
    let pairs = replies.first()?.attempts.len();
    // Subtracting a constant from all payoffs changes no strategy, and this one leaves many zeros.
    let usual_attempts = median(&replies[0].attempts);

    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let value = problem.add_var(1.0, (f64::NEG_INFINITY, f64::INFINITY));
    let setter: Vec<_> = (0..pairs)
        .map(|_| problem.add_var(0.0, (0.0, f64::INFINITY)))
        .collect();
    // Weights near 1, not 1 / pairs, make the solver's absolute tolerances matter less.
    problem.add_constraint(
        setter.iter().map(|&weight| (weight, 1.0)),
        ComparisonOp::Eq,
        pairs as f64,
    );
    let constraints: Vec<_> = replies
        .iter()
        .map(|reply| {
            let terms = setter
                .iter()
                .zip(&reply.attempts)
                .map(|(&weight, attempts)| (weight, usual_attempts - attempts))
                .filter(|&(_, coefficient)| coefficient != 0.0);
            problem.add_constraint(terms.chain([(value, 1.0)]), ComparisonOp::Le, 0.0)
        })
        .collect();

    let solution = problem.solve().ok()?.into_solution().ok()?;
    Some(Answer {
        setter: setter
            .iter()
            .map(|&weight| solution.var_value(weight))
            .collect(),
        mix: constraints
            .iter()
            .map(|&constraint| solution.dual(constraint))
            .collect::<Option<_>>()?,
    })
}

fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}
