//! The tables that every study gets.

use super::Commands;
use crate::analysis::{Group, StudyData};
use crate::content::exhibit::{Datum, Exhibit, Table};

pub const CAPTION: &str = "Seeds are pooled. ± is the 95% interval (Student's t) and SE the standard error; ≥ marks a mean, simulated or exact, \
                           of games that were cut off at the cap. \
                           The median, the 95th percentile (P95) and the maximum are those of the sample.";
const MOST_REPLAYS: usize = 1500;

pub fn results_table<'a>(groups: impl Iterator<Item = &'a Group<'a>>, with_study: bool) -> Table {
    let row = |group: &Group| {
        let study = with_study.then(|| Datum::text(&group.cell.study));
        study
            .into_iter()
            .chain([
                Datum::text(&group.cell.label),
                Datum::Count(group.n()),
                Datum::Count(group.trials),
                Datum::or_empty(
                    (group.unfinished > 0).then_some(group.unfinished),
                    Datum::Count,
                ),
                Datum::Estimate(group.mean()),
                Datum::or_empty(group.exact_mean(), Datum::Exact),
                Datum::or_empty(group.capped_mean.se, Datum::Rough),
                Datum::Count(group.histogram.percentile(50)),
                Datum::Count(group.histogram.percentile(95)),
                Datum::Count(group.histogram.max()),
            ])
            .collect()
    };
    let columns = [
        "Study",
        "Strategy",
        "n",
        "Trials",
        "Unfinished",
        "Mean",
        "Exact",
        "SE",
        "Median",
        "P95",
        "Max",
    ];
    Table::new(
        columns[usize::from(!with_study)..].iter().copied(),
        groups.map(row).collect(),
    )
}

pub fn worst_games(data: &StudyData, commands: &Commands) -> Option<Exhibit> {
    let row = |group: &Group| {
        let command = group.cell.replay_command(
            commands.program,
            commands.file,
            group.cell.tally.worst_trial?,
        );
        Some(vec![
            Datum::text(&group.cell.label),
            Datum::Count(group.n()),
            Datum::Count(group.histogram.max()),
            Datum::Code(command),
        ])
    };
    let rows: Vec<_> = data.groups().filter_map(row).take(MOST_REPLAYS).collect();
    let cut = if rows.len() == MOST_REPLAYS {
        " The table stops early; results.json has every cell's worst trial."
    } else {
        ""
    };
    let caption = format!("Each command shows that game move by move.{cut}");
    let columns = [
        "Strategy".into(),
        "n".into(),
        super::capitalised(data.game.about().outcome),
        "Command".into(),
    ];
    (!rows.is_empty()).then(|| {
        Exhibit::table(
            "worst-games",
            "The worst games",
            caption,
            Table::new(columns, rows),
        )
    })
}
