//! The folded game with the guesser restricted to given trees, as a linear program.

use std::rc::Rc;

use microlp::{ComparisonOp, OptimizationDirection, Problem, Variable};

use super::folded::Reply;

/// The solver's weights for both sides, unchecked and not normalised.
pub struct Solution {
    pub setter: Vec<f64>,
    pub mix: Vec<f64>,
}

/// Maximises the value that the setter gets against each of `replies`; the duals of those
/// constraints are the guesser's mix. Returns `None` if the solver fails.
pub fn solve(replies: &[Rc<Reply>]) -> Option<Solution> {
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
    let mut constraints = Vec::new();
    for reply in replies {
        // value ≤ Σ weight · (attempts − usual attempts)
        let mut terms = savings(&setter, reply, usual_attempts);
        terms.push((value, 1.0));
        constraints.push(problem.add_constraint(terms, ComparisonOp::Le, 0.0));
    }

    let solved = problem.solve().ok()?.into_solution().ok()?;
    let mut mix = Vec::new();
    for constraint in constraints {
        mix.push(solved.dual(constraint)?);
    }
    let setter = setter
        .iter()
        .map(|&weight| solved.var_value(weight))
        .collect();
    Some(Solution { setter, mix })
}

/// The nonzero terms of Σ weight · (usual attempts − the reply's attempts).
fn savings(setter: &[Variable], reply: &Reply, usual_attempts: f64) -> Vec<(Variable, f64)> {
    let mut terms = Vec::new();
    for (&weight, attempts) in setter.iter().zip(&reply.attempts) {
        let saving = usual_attempts - attempts;
        if saving != 0.0 {
            terms.push((weight, saving));
        }
    }
    terms
}

fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}
