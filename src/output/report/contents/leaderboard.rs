//! A study's leaderboard: all its rankings in full.

use std::ops::RangeInclusive;

use super::captions::{about_tiers, with_size, with_target};
use super::failures;
use super::ranking::less_reliable;
use crate::analysis::StudyData;
use crate::analysis::ranking::{Entry, Ranking};
use crate::content::{Datum, Exhibit, Language, Table, say};
use crate::game::Side;
use crate::output::sentences::names::{size_and_conditions_of, titled};
use crate::output::sentences::quoted;
use crate::results::{Statistic, Topic};

const COLUMNS: [&str; 9] = [
    "Rank",
    "Strategy",
    "n",
    "Mean",
    "Difference",
    "Possible ranks",
    "Wrong",
    "Missing",
    "Notes",
];
const COLUMNS_OF_A_ROUND_ROBIN: [&str; 10] = [
    "Rank",
    "Strategy",
    "n",
    "Lead",
    "Possible ranks",
    "Wins",
    "Draws",
    "Losses",
    "Difference",
    "Notes",
];
const PLACE_OF_N: usize = 2;
const PLACE_OF_THE_SCORE: usize = 3;
/// Beyond so many comparisons in all, the possible ranks are left out.
const MOST_PAIRS: usize = 100_000;

pub fn is_shown(data: &StudyData) -> bool {
    let study = data.study;
    match &study.show {
        Some(topics) => topics.contains(&Topic::Leaderboard),
        None if !data.failures.is_empty() => true,
        None => study.tournament || study.round_robin || study.versus.is_some(),
    }
}

pub fn exhibit(data: &StudyData, language: &Language) -> Exhibit {
    let (columns, title) = if data.study.round_robin {
        (&COLUMNS_OF_A_ROUND_ROBIN[..], "round-robin-title")
    } else {
        (&COLUMNS[..], "leaderboard-title")
    };
    let mut title = say!(language, title);
    let rankings = Ranking::all(data);
    let pairs = rankings.iter().map(|each| each.entries.len().pow(2) / 2);
    let has_few_pairs = pairs.sum::<usize>() <= MOST_PAIRS;
    let mut has_possible_ranks = false;
    let mut blocks = Vec::new();
    for ranking in &rankings {
        let possible = has_few_pairs.then(|| ranking.possible_ranks()).flatten();
        has_possible_ranks |= possible.is_some();
        let reference = ranking.versus().unwrap_or(0);
        let row = |place: usize| {
            let ranks = possible.as_ref().map(|ranges| &ranges[place]);
            let ranks = Datum::or_empty(ranks, spelled_ranks);
            row(ranking, place, reference, ranks, language)
        };
        blocks.push(Vec::from_iter((0..ranking.entries.len()).map(row)));
    }
    let mut disqualified = failures::rows(&data.failures, columns.len(), language);
    for row in &mut disqualified {
        // The notes may be out of sight.
        row[PLACE_OF_THE_SCORE] = Datum::text(say!(language, "leaderboard-disqualified"));
    }
    blocks.extend((!disqualified.is_empty()).then_some(disqualified));
    if let [only] = &rankings[..] {
        for row in blocks.iter_mut().flatten() {
            row[PLACE_OF_N] = Datum::Empty;
        }
        title = if data.study.round_robin && data.has_a_size() {
            with_size(title, size_and_conditions_of(only, language), language)
        } else {
            titled(&title, only.best().group.n(), data, language)
        };
    }
    let caption = caption(data, &rankings, has_possible_ranks, language);
    let table = Table::of_blocks(language.columns(columns), blocks);
    Exhibit::table("leaderboard", title, caption, table)
}

fn caption(
    data: &StudyData,
    rankings: &[Ranking],
    has_possible_ranks: bool,
    language: &Language,
) -> String {
    let (study, measure) = (data.study, data.measure());
    let mut sentences = vec![if study.round_robin {
        say!(language, "round-robin-caption")
    } else {
        say!(
            language,
            "leaderboard-caption",
            unit = language.name_of(measure),
            better = measure.better.word()
        )
    }];
    sentences.extend(with_target("target-is", data, language));
    sentences.extend(about_tiers(data, language));
    let with_versus = rankings.iter().filter_map(Ranking::versus).count();
    match &study.versus {
        Some(label) if with_versus > 0 => sentences.push(say!(
            language,
            "leaderboard-versus",
            strategy = quoted(label, language),
            everywhere = with_versus == rankings.len(),
        )),
        None if study.round_robin => {}
        _ => sentences.push(say!(language, "leaderboard-versus-the-best")),
    }
    sentences.extend(language.say_if(has_possible_ranks, "leaderboard-possible-ranks"));
    let is_unpaired = !study.paired && !study.round_robin;
    sentences.extend(language.say_if(is_unpaired, "leaderboard-unpaired"));
    sentences.join(" ")
}

fn row(
    ranking: &Ranking,
    place: usize,
    reference: usize,
    possible: Datum,
    language: &Language,
) -> Vec<Datum> {
    let (study, entry) = (ranking.study.study, &ranking.entries[place]);
    let is_compared = place != reference && (study.versus.is_some() || !study.round_robin);
    let difference = is_compared.then(|| ranking.difference(place, reference));
    let difference = Datum::or_empty(difference, Datum::Estimate);
    let mut row = vec![
        Datum::Count(entry.rank as u64),
        Datum::text(entry.label()),
        Datum::Count(entry.group.n()),
        Datum::Estimate(entry.score),
    ];
    let mut notes = Vec::new();
    if study.round_robin {
        row.push(possible);
        row.extend(Statistic::RESULTS.map(|result| Datum::Share(ranking.share(entry, result))));
        row.push(difference);
    } else {
        let shares = [entry.group.share_of_errors(), entry.group.missing_share()];
        row.extend([difference, possible]);
        row.extend(shares.map(|share| Datum::or_empty(share, Datum::Share)));
        let neighbours = ranking.entries.iter().skip(place.saturating_sub(1)).take(3);
        if entry.group.unfinished > 0 {
            notes.push(say!(language, "ranking-is-unranked"));
        } else if neighbours.filter(|other| other.rank == entry.rank).count() > 1 {
            notes.push(say!(language, "ranking-is-tied"));
        }
    }
    if ranking.is_less_reliable(place) {
        notes.push(less_reliable(ranking.bar, language));
    }
    notes.extend(language.say_if(is_irreproducible(entry), "leaderboard-is-irreproducible"));
    let is_reference = place == reference && !study.round_robin;
    notes.extend(language.say_if(is_reference, "leaderboard-is-reference"));
    row.push(Datum::text(notes.join(", ")));
    row
}

/// In a round robin, a sound program fails to repeat a game only against an unsound one.
fn is_irreproducible(entry: &Entry) -> bool {
    let mut groups = entry.pairings.iter().map(|pairing| pairing.as_player);
    entry.group.is_irreproducible()
        && groups.all(|group| {
            group.is_irreproducible() && group.cell.programs_by_side()[Side::Player.index()]
        })
}

fn spelled_ranks(ranks: &RangeInclusive<usize>) -> Datum {
    Datum::Text(match (ranks.start(), ranks.end()) {
        (best, worst) if best == worst => best.to_string(),
        (best, worst) => format!("{best}–{worst}"),
    })
}
