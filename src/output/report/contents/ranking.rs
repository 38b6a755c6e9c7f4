//! A study's rankings as one small table.

use std::ops::RangeInclusive;

use crate::analysis::findings::{Ranking, Standings};
use crate::analysis::reliability::Bar;
use crate::analysis::{Group, StudyData};
use crate::content::{Datum, Exhibit, Language, Table, say};
use crate::support::words::Words;

/// For each ranking.
pub const MOST_ROWS: usize = 8;

/// `None` if no strategy has a rival.
pub fn table(rankings: &[Ranking], language: &Language) -> Option<Exhibit> {
    let mut rows = Vec::new();
    let mut is_cut = false;
    for ranking in rankings {
        let own = rows_of(ranking, language);
        is_cut |= own.len() > MOST_ROWS;
        rows.extend(own.into_iter().take(MOST_ROWS));
    }
    if rows.is_empty() {
        return None;
    }
    let better = rankings[0].best.better().word();
    let mut caption = vec![say!(language, "ranking-caption", better = better)];
    let mut columns = vec!["Strategy", "n", "Mean", "Behind"];
    if rankings[0].study.has_errors() {
        columns.insert(3, "Wrong");
        caption.push(about_tiers(rankings[0].study, language));
    }
    if is_cut {
        caption.push(say!(language, "ranking-cut", rows = MOST_ROWS));
    }
    let table = Table::new(language.columns(&columns), rows);
    let title = say!(language, "ranking-title");
    Some(Exhibit::table("ranking", title, caption.join(" "), table))
}

/// How a game with errors is ranked.
pub fn about_tiers(data: &StudyData, language: &Language) -> String {
    match data.study.most_errors {
        Some(limit) => say!(
            language,
            "tiers-with-limit",
            limit = language.percent(limit)
        ),
        None => say!(language, "tiers"),
    }
}

/// Why a strategy is behind the first tier.
pub fn less_reliable(bar: Bar, language: &Language) -> String {
    match bar {
        Bar::Limit(_) => say!(language, "standing-over-limit"),
        Bar::Rivals | Bar::MissedLimit(_) => say!(language, "ranking-is-less-reliable"),
    }
}

pub fn spelled_ranks(ranks: &RangeInclusive<usize>) -> Datum {
    Datum::Text(match (ranks.start(), ranks.end()) {
        (best, worst) if best == worst => best.to_string(),
        (best, worst) => format!("{best}–{worst}"),
    })
}

fn rows_of(ranking: &Ranking, language: &Language) -> Vec<Vec<Datum>> {
    let mut rows = rows_of_the_first_tier(ranking, language);
    if rows.is_empty() && !ranking.less_reliable.is_empty() {
        let best = Datum::text(say!(language, "ranking-is-best"));
        rows.push(row(ranking.best, best));
    }
    for group in &ranking.less_reliable {
        rows.push(row(
            group,
            Datum::text(less_reliable(ranking.bar, language)),
        ));
    }
    rows
}

fn rows_of_the_first_tier(ranking: &Ranking, language: &Language) -> Vec<Vec<Datum>> {
    let unfinished = |group| row(group, Datum::text(say!(language, "ranking-is-unranked")));
    if let Standings::NoWinner(field) = &ranking.standings {
        return field.iter().copied().map(unfinished).collect();
    }
    let Standings::Ranked {
        leaders,
        is_exact,
        behind,
        unranked,
        ..
    } = &ranking.standings
    else {
        return Vec::new();
    };
    let lead = match leaders.len() {
        1 => say!(language, "ranking-is-best"),
        _ if *is_exact => say!(language, "ranking-is-tied"),
        _ => say!(language, "ranking-is-close"),
    };
    let mut rows = Vec::new();
    for leader in leaders {
        rows.push(row(leader, Datum::text(&lead)));
    }
    for gap in behind {
        rows.push(row(gap.group, Datum::Estimate(gap.size)));
    }
    rows.extend(unranked.iter().copied().map(unfinished));
    rows
}

fn row(group: &Group, behind: Datum) -> Vec<Datum> {
    let mut row = vec![
        Datum::text(group.label()),
        Datum::Count(group.n()),
        Datum::Estimate(group.mean_to_quote()),
    ];
    row.extend(group.share_of_errors().map(Datum::Share));
    row.push(behind);
    row
}
