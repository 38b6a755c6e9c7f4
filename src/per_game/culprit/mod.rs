//! Bisecting with a flaky test, in the report and on the command line.

pub(super) mod solve;

use super::Presentation;
use crate::built_in::culprit::{self, information::Bound};
use crate::game::{Rules, Setup, rules_of};

pub struct Culprit;

impl Presentation for Culprit {
    fn best_means_at(&self, setup: &Setup, errors: &[f64]) -> Option<Vec<f64>> {
        let bound = Bound::new(&rules_of(&culprit::Culprit::about(), setup)?);
        Some(errors.iter().map(|&wrong| bound.tests(wrong)).collect())
    }
}
