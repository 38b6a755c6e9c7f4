//! The table of verdicts.

use crate::analysis::claims::{Basis, Evidence, Judgement};
use crate::content::exhibit::{Datum, Exhibit, Table, shown_interval};
use crate::results::{Claim, Growth, Subject, Verdict};
use crate::support::text::{grouped, listed_briefly, significant, to_precision};

pub fn table(judgements: &[Judgement]) -> Exhibit {
    let row = |judgement: &Judgement| {
        let claim = judgement.claim;
        let source = if claim.source.is_empty() {
            String::new()
        } else {
            format!("{}: ", claim.source)
        };
        let surprise = (!judgement.is_as_expected())
            .then(|| format!("Expected to be {}.", claim.expect.word()));
        let notes = surprise
            .into_iter()
            .chain(judgement.doubt().map(String::from));
        let notes = notes
            .chain([claim.why.clone()])
            .filter(|note| !note.is_empty());
        let news = (judgement.verdict != Verdict::Inconclusive)
            .then_some(judgement.verdict == Verdict::Confirmed);
        vec![
            Datum::text(format!("{source}{}\n({})", claim.says, claim.id)),
            Datum::Verdict(judgement.verdict.word(), news),
            Datum::text(&judgement.claimed),
            Datum::text(format!(
                "{}\n({})",
                judgement.evidence.map_or("undefined".into(), measured),
                subject(claim)
            )),
            Datum::or_empty(
                Some(notes.collect::<Vec<_>>().join(" ")).filter(|notes| !notes.is_empty()),
                Datum::Text,
            ),
        ]
    };
    let caption = "A claim is confirmed if the exact value, or the whole 95% interval, lies within its tolerance; refuted if it lies wholly \
                   outside; and otherwise inconclusive. A figure from a small sample is confirmed if it surely lies among the central 99% of such samples, and \
                   refuted if it surely does not.";
    let columns = ["Claim", "Verdict", "Claimed", "Measured", "Why"];
    Exhibit::table(
        "claims",
        "Verdicts",
        caption,
        Table::new(columns, judgements.iter().map(row).collect()),
    )
}

fn measured(
    Evidence {
        measured,
        basis,
        is_capped,
    }: Evidence,
) -> String {
    let interval = shown_interval(&measured);
    match basis {
        Basis::Exact if is_capped => {
            let [value, low, high] =
                [measured.value, measured.low, measured.high].map(|end| significant(end, 7));
            match (measured.low == measured.value, measured.high.is_finite()) {
                (true, true) => format!("{value} with the cap, {high} without; exact"),
                (true, false) => format!("at least {value}"),
                (false, _) => format!(
                    "{value} with the cap, exact; without it, somewhere from {low} to {high}"
                ),
            }
        }
        Basis::Exact => format!("{}, exact", significant(measured.value, 7)),
        Basis::ExactSet => format!("any of {} to {}", measured.low, measured.high),
        _ => format!(
            "{}; {}: {interval}",
            to_precision(measured.value, measured.half_width().min(1.0)).trim_end_matches(".0"),
            basis.words()
        ),
    }
}

/// What was measured, in words.
fn subject(claim: &Claim) -> String {
    let quantity = match &claim.subject {
        Subject::Cells {
            label,
            statistic,
            relative_to: None,
            ..
        } => format!("{} of {label}", statistic.word()),
        Subject::Cells {
            label,
            statistic,
            relative_to: Some(base),
            ..
        } => {
            format!("{} of {label} ÷ {base}", statistic.word())
        }
        Subject::Solve(solve) => format!(
            "{}, from solve {}",
            solve.question.quantity.replace('_', " "),
            solve.game
        ),
    };
    let sizes: Vec<String> = claim.n.iter().map(|n| grouped(n.0)).collect();
    let growth = claim.growth.map_or("", |growth| match growth {
        Growth::Slope => "rise per doubling of n in the ",
        Growth::Exponent => "exponent of n in the ",
        Growth::Factor => "factor per step of n in the ",
    });
    match &sizes[..] {
        [first, .., last] => format!("{growth}{quantity}, n = {first} to {last}"),
        _ => format!("{quantity}, n = {}", listed_briefly(&sizes, 1)),
    }
}
