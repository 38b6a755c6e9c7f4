//! A study's rankings as one small table.

use super::captions::{about_tiers, which_way, with_target};
use crate::analysis::findings::answer;
use crate::analysis::ranking::{Bar, Ranking, Standing};
use crate::content::{Datum, Exhibit, Language, Table, say};

/// For each ranking.
pub const MOST_ROWS: usize = 8;

/// `None` if no strategy has a rival.
pub fn table(rankings: &[Ranking], language: &Language) -> Option<Exhibit> {
    let contested = Vec::from_iter(rankings.iter().filter(|ranking| ranking.entries.len() > 1));
    let study = contested.first()?.study;
    let mut caption = vec![which_way("ranking-caption", study, language)];
    caption.extend(with_target("target-is", study, language));
    caption.extend(about_tiers(study, language));
    if contested.iter().any(|each| each.entries.len() > MOST_ROWS) {
        caption.push(say!(language, "ranking-cut", rows = MOST_ROWS));
    }
    let columns = language.columns(&["Strategy", "n", "Mean", "Wrong", "Missing", "Behind"]);
    let blocks = contested.iter().map(|ranking| rows_of(ranking, language));
    let table = Table::of_blocks(columns, blocks);
    let title = say!(language, "ranking-title");
    Some(Exhibit::table("ranking", title, caption.join(" "), table))
}

/// Why a strategy is behind the first tier.
pub fn less_reliable(bar: Bar, language: &Language) -> String {
    match bar {
        Bar::Limit(_) => say!(language, "standing-over-limit"),
        Bar::Rivals | Bar::MissedLimit(_) => say!(language, "ranking-is-less-reliable"),
    }
}

fn rows_of(ranking: &Ranking, language: &Language) -> Vec<Vec<Datum>> {
    let table = answer::Table::new(ranking.clone());
    let (standings, leaders) = (&table.standings, table.leaders());
    let is_tentative = table.doubt().is_some();
    let lead = match leaders.len() {
        1 if is_tentative => "ranking-is-leading",
        1 => "ranking-is-best",
        _ if Ranking::is_a_tie(&leaders) => "ranking-is-tied",
        _ => "ranking-is-close",
    };
    let mut rows = Vec::new();
    for (place, entry) in ranking.entries.iter().enumerate().take(MOST_ROWS) {
        rows.push(vec![
            Datum::text(entry.label()),
            Datum::Count(entry.group.n()),
            Datum::Estimate(entry.score),
            Datum::or_empty(entry.group.share_of_errors(), Datum::Share),
            Datum::or_empty(entry.group.missing_share(), Datum::Share),
            match standings[place] {
                Standing::Leading => Datum::Ordered {
                    text: say!(language, lead),
                    key: Some(0.0),
                },
                Standing::Trailing { .. } | Standing::Behind => {
                    Datum::Estimate(ranking.behind_the_best(place))
                }
                Standing::Unfinished => Datum::text(say!(language, "ranking-is-unranked")),
                Standing::LessReliable => Datum::text(less_reliable(ranking.bar, language)),
            },
        ]);
    }
    rows
}
