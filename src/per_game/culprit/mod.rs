//! Bisecting with a flaky test, in the report and on the command line.

mod solve;

use super::{Presentation, SolveCommand};
use crate::built_in::culprit::{self, information::Bound};
use crate::game::{Progress, Rules, Setup, rules_of};
use crate::support::arguments::parsed;
use crate::support::input::InputError;

pub struct Culprit;

impl Presentation for Culprit {
    fn best_means_at(&self, setup: &Setup, errors: &[f64]) -> Option<Vec<f64>> {
        let bound = Bound::new(&rules_of(&culprit::Culprit::about(), setup)?);
        Some(errors.iter().map(|&wrong| bound.tests(wrong)).collect())
    }
}

impl SolveCommand for Culprit {
    fn describe(&self, command: clap::Command) -> clap::Command {
        <solve::Args as clap::Args>::augment_args(command)
            .about("What a bisection with a flaky test will cost")
    }

    fn answer(
        &self,
        arguments: &clap::ArgMatches,
        note: &dyn Fn(&str),
        _: Progress,
    ) -> Result<String, InputError> {
        solve::answer(&parsed(arguments), note)
    }
}
