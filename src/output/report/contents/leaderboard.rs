//! A study's leaderboard.

use std::ops::RangeInclusive;

use super::ranking::{about_tiers, less_reliable, spelled_ranks};
use super::{failures, round_robin};
use crate::analysis::StudyData;
use crate::analysis::leaderboard::{self, Board, Standing};
use crate::content::{Datum, Exhibit, Language, Table, say};
use crate::output::sentences::quoted;
use crate::results::Topic;
use crate::support::words::Words;

const COLUMNS: [&str; 7] = [
    "Rank",
    "Strategy",
    "n",
    "Mean",
    "Difference",
    "Possible ranks",
    "Notes",
];
/// Beyond so many comparisons, the possible ranks are left out.
const MOST_PAIRS: usize = 500_000;
/// A game with errors shows those in place of the possible ranks.
const PLACE_OF_POSSIBLE_RANKS: usize = 5;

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
    if data.study.round_robin {
        return round_robin::leaderboard(data, language);
    }
    let boards = leaderboard::of_study(data);
    let pairs: usize = boards.iter().map(|board| board.rows.len().pow(2) / 2).sum();
    let has_possible_ranks = pairs <= MOST_PAIRS && !data.has_errors();
    let mut rows = Vec::new();
    for board in &boards {
        let possible = has_possible_ranks.then(|| board.possible_ranks());
        for place in 0..board.rows.len() {
            let possible = possible.as_ref().map(|ranges| &ranges[place]);
            rows.push(row(board, place, possible, language));
        }
    }
    rows.extend(failures::rows(&data.failures, COLUMNS.len(), language));
    if boards.len() == 1 {
        rows.iter_mut().for_each(|row| row[2] = Datum::Empty);
    }

    let title = match &boards[..] {
        [only] => say!(
            language,
            "title-with-size",
            what = say!(language, "leaderboard-title"),
            size = language.count_of(only.against.n(), &data.terms().size),
        ),
        _ => say!(language, "leaderboard-title"),
    };
    let caption = caption(data, &boards, has_possible_ranks, language);
    let mut columns = COLUMNS;
    if data.has_errors() {
        columns[PLACE_OF_POSSIBLE_RANKS] = "Wrong";
    }
    let table = Table::new(language.columns(&columns), rows);
    Exhibit::table("leaderboard", title, caption, table)
}

fn caption(
    data: &StudyData,
    boards: &[Board],
    has_possible_ranks: bool,
    language: &Language,
) -> String {
    let measure = data.measure();
    let mut sentences = vec![say!(
        language,
        "leaderboard-caption",
        unit = language.plural(&measure.unit),
        better = measure.better.word(),
    )];
    if data.has_errors() {
        sentences.push(about_tiers(data, language));
    }
    sentences.push(match &data.study.versus {
        Some(label) if boards.iter().any(|board| board.has_its_versus) => say!(
            language,
            "leaderboard-versus",
            strategy = quoted(label, language),
            everywhere = boards.iter().all(|board| board.has_its_versus),
        ),
        _ => say!(language, "leaderboard-versus-the-best"),
    });
    if has_possible_ranks {
        sentences.push(say!(language, "leaderboard-possible-ranks"));
    }
    if !data.study.paired {
        sentences.push(say!(language, "leaderboard-unpaired"));
    }
    sentences.join(" ")
}

fn row(
    board: &Board,
    place: usize,
    possible: Option<&RangeInclusive<usize>>,
    language: &Language,
) -> Vec<Datum> {
    let Standing {
        group,
        rank,
        is_less_reliable,
        difference,
    } = board.rows[place];
    let neighbours = &board.rows[place.saturating_sub(1)..board.rows.len().min(place + 2)];
    let mut notes = Vec::new();
    if group.unfinished > 0 {
        notes.push(say!(language, "ranking-is-unranked"));
    } else if neighbours.iter().filter(|row| row.rank == rank).count() > 1 {
        notes.push(say!(language, "ranking-is-tied"));
    }
    if is_less_reliable {
        notes.push(less_reliable(board.bar, language));
    }
    if group.is_irreproducible {
        notes.push(say!(language, "leaderboard-is-irreproducible"));
    }
    let is_reference = std::ptr::eq(group, board.against);
    if is_reference {
        notes.push(say!(language, "leaderboard-is-reference"));
    }
    vec![
        Datum::Count(rank as u64),
        Datum::text(group.label()),
        Datum::Count(group.n()),
        Datum::Estimate(group.simulated_mean()),
        if is_reference {
            Datum::Empty
        } else {
            Datum::Estimate(difference)
        },
        match group.share_of_errors() {
            Some(share) => Datum::Share(share),
            None => Datum::or_empty(possible, spelled_ranks),
        },
        Datum::text(notes.join(", ")),
    ]
}
