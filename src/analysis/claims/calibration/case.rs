//! One kind of claim on one study, and how often each verdict was given.

use super::truth::{self, RUNS, Truth};
use crate::analysis::claims::judge;
use crate::analysis::{Analysis, StudyData};
use crate::results::{
    CellSubject, Claim, Claimed, Growth, Query, Statistic, Subject, Tolerance, Verdict,
};
use crate::support::json::LargeCount;
use crate::support::rng::Stream;
use crate::testing::sequential::ErrorRate;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Plain,
    Sample,
    Ratio,
    Growth(Growth),
}

pub const FORMS: [Form; 6] = [
    Form::Plain,
    Form::Sample,
    Form::Ratio,
    Form::Growth(Growth::Slope),
    Form::Growth(Growth::Exponent),
    Form::Growth(Growth::Factor),
];

pub struct Case {
    pub study: String,
    pub form: Form,
    pub statistic: Statistic,
    /// It still lacks its numbers.
    claim: Claim,
    /// Every value that is right lies in this range.
    truth: (f64, f64),
    /// Of the first strategy at the first size.
    distribution: Truth,
    /// True claims that were refuted, and confirmed ones that were too low, and too high.
    pub errors: [ErrorRate; 3],
    /// True claims with a tolerance of a quarter that were confirmed.
    pub decided: ErrorRate,
}

impl Case {
    /// `None` if such a claim cannot be made, or its quantity is undefined.
    pub fn new(study: &StudyData, form: Form, statistic: Statistic) -> Option<Self> {
        if statistic.is_of_a_contest() && !(study.is_lead() && form == Form::Plain) {
            return None;
        }
        let small = study.variants[0].smallest();
        let large = study.variants[0].largest();
        let base = study.variants[1].smallest();
        let distribution = Truth::of(small);
        let point = |value: f64| value.is_finite().then_some((value, value));
        let truth = match form {
            Form::Plain => point(distribution.value(statistic)?),
            Form::Sample => truth::range_of_fresh_runs(&distribution, statistic),
            Form::Ratio => {
                point(distribution.value(statistic)? / Truth::of(base).value(statistic)?)
            }
            Form::Growth(growth) => point(truth::growth(small, large, statistic, growth)?),
        }?;
        Some(Self {
            study: study.study.id.clone(),
            form,
            statistic,
            claim: claim_without_numbers(study, form, statistic),
            truth,
            distribution,
            errors: Default::default(),
            decided: ErrorRate::default(),
        })
    }

    pub fn name(&self) -> String {
        format!("{}: {:?}, {}", self.study, self.form, self.statistic)
    }

    pub fn try_on(&mut self, analysis: &Analysis, rng: &mut Stream) {
        let gets = |verdict: Verdict, claim: &Claim| judge(claim, analysis).verdict == verdict;
        let right = match self.form {
            Form::Sample => truth::of_fresh_runs(&self.distribution, self.statistic, rng).unwrap(),
            _ => self.truth.0,
        };
        let [true_refuted, low_confirmed, high_confirmed] = &mut self.errors;
        let mut true_claim = self.claim.clone();
        true_claim.value = Some(Claimed::Number(right));
        true_claim.tolerance = Tolerance::Absolute(1e-9);
        true_refuted.count(gets(Verdict::Refuted, &true_claim));
        true_claim.tolerance = Tolerance::Relative(0.25);
        self.decided.count(gets(Verdict::Confirmed, &true_claim));

        // Whatever confirms a clearly false claim also confirms these, which are only just false.
        let (mut too_low, mut too_high) = (self.claim.clone(), self.claim.clone());
        too_low.at_most = Some(Claimed::Number(self.truth.0 - 1e-6));
        too_high.at_least = Some(Claimed::Number(self.truth.1 + 1e-6));
        low_confirmed.count(gets(Verdict::Confirmed, &too_low));
        high_confirmed.count(gets(Verdict::Confirmed, &too_high));
    }

    pub fn percents(&self) -> [f64; 3] {
        self.errors.map(|rate| rate.percent())
    }
}

fn claim_without_numbers(study: &StudyData, form: Form, statistic: Statistic) -> Claim {
    let own = &study.variants[0];
    let mut n = vec![LargeCount(own.smallest().n())];
    let mut growth = None;
    if let Form::Growth(kind) = form {
        growth = Some(kind);
        n.push(LargeCount(own.largest().n()));
    }
    Claim {
        id: String::new(),
        says: String::new(),
        source: String::new(),
        why: String::new(),
        expect: Verdict::Confirmed,
        query: Query {
            subject: Subject::Cells(CellSubject {
                per_outcome: false,
                of_move: None,
                study: study.study.id.clone(),
                label: own.label().into(),
                measure: None,
                statistic,
                relative_to: (form == Form::Ratio).then(|| study.variants[1].label().into()),
                relative_to_study: None,
                simulated: true,
            }),
            n,
            growth,
            sample: (form == Form::Sample).then_some(RUNS),
        },
        value: None,
        at_least: None,
        at_most: None,
        tolerance: Tolerance::Absolute(0.0),
    }
}
