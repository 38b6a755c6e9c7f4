//! A study's leaderboard: all its rankings in full.

use std::ops::RangeInclusive;

use super::failures;
use super::ranking::{about_the_target, about_tiers, less_reliable};
use crate::analysis::StudyData;
use crate::analysis::ranking::{Entry, Ranking};
use crate::content::{Datum, Exhibit, Language, Table, say};
use crate::game::Side;
use crate::output::sentences::names::size_and_conditions_of;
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
        None => {
            study.tournament
                || study.round_robin
                || study.versus.is_some()
                || !data.failures.is_empty()
        }
    }
}

pub fn exhibit(data: &StudyData, language: &Language) -> Exhibit {
    let is_round_robin = data.study.round_robin;
    let rankings = Ranking::all(data);
    let pairs: usize = rankings
        .iter()
        .map(|ranking| ranking.entries.len().pow(2) / 2)
        .sum();
    let mut has_possible_ranks = false;
    let (mut rows, mut breaks) = (Vec::new(), Vec::new());
    for ranking in &rankings {
        breaks.push(rows.len());
        let possible = (pairs <= MOST_PAIRS)
            .then(|| ranking.possible_ranks())
            .flatten();
        has_possible_ranks |= possible.is_some();
        let reference = ranking.versus().unwrap_or(0);
        for place in 0..ranking.entries.len() {
            let possible = Datum::or_empty(
                possible.as_ref().map(|ranges| &ranges[place]),
                spelled_ranks,
            );
            rows.push(row(ranking, place, reference, possible, language));
        }
    }
    let columns = if is_round_robin {
        &COLUMNS_OF_A_ROUND_ROBIN[..]
    } else {
        &COLUMNS
    };
    breaks.extend((!data.failures.is_empty()).then_some(rows.len()));
    for mut row in failures::rows(&data.failures, columns.len(), language) {
        // The notes may be out of sight.
        row[PLACE_OF_THE_SCORE] = Datum::text(say!(language, "leaderboard-disqualified"));
        rows.push(row);
    }
    let mut title = say!(
        language,
        if is_round_robin {
            "round-robin-title"
        } else {
            "leaderboard-title"
        }
    );
    if let [only] = &rankings[..] {
        rows.iter_mut()
            .for_each(|row| row[PLACE_OF_N] = Datum::Empty);
        let size = match is_round_robin {
            true => size_and_conditions_of(only, language),
            false => language.count_of(only.best().group.n(), &data.terms().size),
        };
        title = say!(
            language,
            "title-with-size",
            what = title,
            size = size,
            sized = data.has_a_size()
        );
    }
    let caption = caption(data, &rankings, has_possible_ranks, language);
    Exhibit::table(
        "leaderboard",
        title,
        caption,
        Table {
            breaks,
            ..Table::new(language.columns(columns), rows)
        },
    )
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
        let unit = language.name_of(measure);
        say!(
            language,
            "leaderboard-caption",
            unit = unit,
            better = measure.better.word()
        )
    }];
    sentences.extend(about_the_target(data, language));
    if data.has_errors() {
        sentences.push(about_tiers(data, language));
    }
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
    if has_possible_ranks {
        sentences.push(say!(language, "leaderboard-possible-ranks"));
    }
    if !study.paired && !study.round_robin {
        sentences.push(say!(language, "leaderboard-unpaired"));
    }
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
    let difference = Datum::or_empty(
        is_compared.then(|| ranking.difference(place, reference)),
        Datum::Estimate,
    );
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
    if is_irreproducible(entry) {
        notes.push(say!(language, "leaderboard-is-irreproducible"));
    }
    if place == reference && !study.round_robin {
        notes.push(say!(language, "leaderboard-is-reference"));
    }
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
