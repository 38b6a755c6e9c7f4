//! What the data show, in sentences.

use super::claims::Judgement;
use super::split::{SplitRow, Splits, splits};
use super::sweeps::sweeps;
use super::{Analysis, Group, StudyData, at_commonest_size, grouped_in_order};
use crate::exhibit::{Datum, shown};
use crate::params::spelled;
use crate::results::Verdict;
use crate::stats::curves::normal_critical;
use crate::stats::{Estimate, significance};
use crate::text::{counted, excerpt, grouped, listed, listed_briefly, percent};

/// The chance that a right simulation is said to disagree with its exact values.
const DISAGREEMENT_LEVEL: f64 = 0.001;
const MOST_HEADLINES: usize = 4;

pub struct Findings {
    /// For the top of the report.
    pub headlines: Vec<String>,
    /// For each study, what the headlines leave out.
    pub by_study: Vec<Vec<String>>,
}

pub fn findings(analysis: &Analysis, judgements: &[Judgement]) -> Findings {
    let answer = analysis.studies.iter().find_map(|data| Some(split_answer(data, &splits(data, analysis)?)));
    let mut by_study: Vec<Vec<String>> =
        analysis.studies.iter().map(|data| [rankings(data), influences(data)].concat()).collect();
    let mut headlines: Vec<String> = claim_count(judgements).into_iter().collect();
    match answer {
        Some(answer) => drop(headlines.splice(..0, answer)),
        None => headlines.extend(by_study.iter_mut().take(MOST_HEADLINES).map(|sentences| sentences.remove(0))),
    }
    headlines.extend(unfinished(analysis).into_iter().chain(agreement(analysis)));
    Findings { headlines, by_study }
}

fn name(group: &Group) -> String {
    format!("“{}”", excerpt(&group.cell.label, 120))
}

fn mean_in_words(group: &Group, outcome: &str) -> String {
    let exactness = if group.cell.exact_mean.is_some() { " (exact)" } else { "" };
    format!("{} {outcome} on average{exactness}", shown(&group.best_known_mean()))
}

/// For each opponent: the size with the most strategies, and then the largest size with several.
fn rankings(data: &StudyData) -> Vec<String> {
    let opponent =
        |group: &Group| data.game.about().opponent.map(|(key, _)| group.cell.setup.params.value(key).clone());
    let mut sentences = Vec::new();
    for (opponent, groups) in grouped_in_order(data.groups().map(|group| (opponent(group), group))).into_iter().take(6)
    {
        let is_default = data.game.params().iter().any(|param| Some(&param.default) == opponent.as_ref());
        let against = match (data.game.about().opponent, opponent) {
            (Some((_, noun)), Some(value)) if !is_default => format!(" against the {noun} “{}”", spelled(&value)),
            _ => String::new(),
        };
        let fullest = at_commonest_size(groups.iter().map(|&group| (group.n(), group)));
        let contested = grouped_in_order(groups.iter().map(|&group| (group.n(), group))).into_iter();
        let largest = contested.filter(|(n, field)| field.len() > 1 && *n > fullest[0].n()).max_by_key(|(n, _)| *n);
        let fields = [fullest].into_iter().chain(largest.map(|(_, field)| field));
        sentences.extend(fields.map(|field| ranking(data, field, &against)));
    }
    sentences
}

fn ranking(data: &StudyData, mut field: Vec<&Group>, against: &str) -> String {
    let (outcome, place) =
        (data.game.about().outcome, format!("With {} {}{against}", grouped(field[0].n()), data.game.about().size));
    // A lower bound cannot win.
    let order = |group: &Group| (group.unfinished > 0, group.best_known_mean().value);
    field.sort_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal));
    let best = field[0];
    if field.len() == 1 {
        return format!("{place}, {} needs {}.", name(best), mean_in_words(best, outcome));
    }
    if best.unfinished > 0 {
        return format!("{place}, every strategy left games unfinished, so no winner can be named.");
    }
    let gap = |group: &Group| Estimate::sum([(1.0, group.best_known_mean()), (-1.0, best.best_known_mean())]);
    // Picking the best of many needs a wider interval than one comparison does.
    let stretch = normal_critical(0.025 / (field.len() - 1) as f64) / normal_critical(0.025);
    let is_behind = |group: &&Group| {
        let gap = gap(group);
        gap.value > stretch * (gap.value - gap.low) + 1e-9
    };
    let (behind, level): (Vec<&Group>, Vec<&Group>) = field.iter().copied().partition(is_behind);
    let leaders = listed_briefly(&level.iter().map(|group| name(group)).collect::<Vec<_>>(), 3);
    let verb = match level.len() {
        1 => "wins",
        _ if level.iter().all(|group| gap(group).half_width() == 0.0) => "tie",
        _ => "cannot be told apart; the best plays",
    };
    let mut sentence = format!("{place}, {leaders} {verb} with {}.", mean_in_words(best, outcome));
    let trailing = |group: &Group| {
        let (gap, base) = (gap(group), best.best_known_mean().value);
        let share = if base > 0.0 { format!(" (+{})", percent(gap.value / base)) } else { String::new() };
        format!("{} needs {} more{share}", name(group), shown(&gap))
    };
    let worst = behind.iter().skip(1).max_by(|a, b| gap(a).value.total_cmp(&gap(b).value));
    match (behind.first(), worst) {
        (Some(next), Some(worst)) => sentence += &format!(" Next, {}; last, {}.", trailing(next), trailing(worst)),
        (Some(next), None) => sentence += &format!(" By comparison, {}.", trailing(next)),
        _ => {}
    }
    sentence
}

fn influences(data: &StudyData) -> Vec<String> {
    let sentence = |sweep: &super::sweeps::Sweep| {
        let grid = sweep.grids.last().filter(|_| sweep.factors.len() > 1)?;
        let (shares, top) = (grid.shares()?, grid.ranking()[0]);
        Some(format!(
            "In the sweep of “{}” with {} {}, {} matters most: it accounts for {} of the variance in results, and chance for {}.",
            excerpt(sweep.label, 120),
            grouped(grid.n),
            data.game.about().size,
            sweep.factors[top].name,
            Datum::Share(shares.factors[top]).shown(),
            Datum::Share(shares.chance).shown(),
        ))
    };
    sweeps(data).iter().filter_map(sentence).take(3).collect()
}

/// Three sentences, and the caveat.
fn split_answer(data: &StudyData, splits: &Splits) -> Vec<String> {
    let rows = at_commonest_size(splits.rows.iter().map(|row| (row.group.n(), row)));
    let (about, unavoidable) = (data.game.about(), splits.names[0]);
    let most = |size: &dyn Fn(&SplitRow) -> f64| {
        rows.iter().copied().max_by(|a, b| size(a).total_cmp(&size(b))).unwrap_or(rows[0])
    };
    let share = |row: &SplitRow| {
        row.unavoidable_share().map(|share| format!("{} for {}", Datum::Share(share).shown(), name(row.group)))
    };
    let mut extremes = [-1.0, 1.0].map(|sign| share(most(&|row| sign * row.group.moments.mean))).to_vec();
    extremes.dedup();
    let extremes: Vec<String> = extremes.into_iter().flatten().collect();
    let dearest = splits.names.iter().enumerate().skip(1).map(|(part, part_name)| {
        let row = most(&|row| row.parts[part].value);
        let up_to = if rows.len() > 1 { "up to " } else { "" };
        format!("{part_name}, at {up_to}{} {} ({})", shown(&row.parts[part]), about.outcome, name(row.group))
    });
    let (size, cost) = (grouped(rows[0].group.n()), shown(&rows[0].parts[0]));
    let mut sentences = vec![format!(
        "With {size} {}, {unavoidable} costs {cost} {} a game, and no player avoids that.",
        about.size, about.outcome
    )];
    sentences.extend(
        (!extremes.is_empty()).then(|| format!("Its share of all {} is {}.", about.outcome, listed(&extremes, "but"))),
    );
    sentences.push(format!("The rest is due to {}.", listed(dearest, "and to")));
    vec![sentences.join(" "), splits.caveat.into()]
}

fn claim_count(judgements: &[Judgement]) -> Option<String> {
    let counts = Verdict::WORDS
        .iter()
        .map(|&(word, verdict)| (judgements.iter().filter(|one| one.verdict == verdict).count(), word));
    let counts = listed(counts.filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}")), "and");
    let unexpected: Vec<_> =
        judgements.iter().filter(|one| !one.is_as_expected()).map(|one| excerpt(&one.claim.id, 80)).collect();
    let surprise = if unexpected.is_empty() {
        String::new()
    } else {
        format!(" Not as expected: {}.", listed_briefly(&unexpected, 5))
    };
    (!judgements.is_empty())
        .then(|| format!("{} put to the test: {counts}.{surprise}", counted(judgements.len(), "claim")))
}

fn unfinished(analysis: &Analysis) -> Option<String> {
    let capped: Vec<&Group> = analysis.groups().filter(|group| group.unfinished > 0).collect();
    let share = |group: &Group| group.unfinished as f64 / group.trials as f64;
    let worst = capped.iter().max_by(|a, b| share(a).total_cmp(&share(b)))?;
    Some(format!(
        "Games were left unfinished in {}, up to {} of them ({}, n = {}). They count at the cap, so those means are lower bounds (≥).",
        counted(capped.len(), "case"),
        percent(share(worst)),
        name(worst),
        grouped(worst.n()),
    ))
}

fn agreement(analysis: &Analysis) -> Option<String> {
    let known: Vec<(&Group, f64)> =
        analysis.groups().filter_map(|group| Some((group, group.cell.exact_mean?))).collect();
    let p_values: Vec<f64> =
        known.iter().map(|(group, exact)| significance::misses_mean(&group.histogram, *exact)).collect();
    let misses = known.iter().zip(significance::holm(&p_values)).filter(|(_, p)| *p <= DISAGREEMENT_LEVEL);
    let misses: Vec<String> =
        misses.map(|((group, _), _)| format!("{} at n = {}", name(group), grouped(group.n()))).collect();
    let covers = |(group, exact): &&(&Group, f64)| {
        (group.capped_mean.low - 1e-9..=group.capped_mean.high + 1e-9).contains(exact)
    };
    let (total, covered) = (grouped(known.len()), grouped(known.iter().filter(covers).count()));
    match (known.len(), misses.len()) {
        (0, _) => None,
        (_, 0) => Some(format!(
            "Simulation and exact values agree: no mean differs significantly, and the 95% interval holds the exact value in {covered} of {total} cases."
        )),
        (_, count) => Some(format!(
            "Simulation and exact values disagree in {count} of {total} cases: {}.",
            listed_briefly(&misses, 3)
        )),
    }
}
