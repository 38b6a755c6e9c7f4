//! The figures and tables of one study, and which of them answer its question.

use std::collections::{BTreeSet, HashMap};

use super::axes::MOST_LINES;
use super::commands::Commands;
use super::{
    accuracy, contest, distributions, errors, leaderboard, means, moves, ranking, round_robin,
    split, sweeps, tables, times, work,
};
use crate::analysis::ranking::Ranking;
use crate::analysis::{Group, StudyData};
use crate::content::{Body, Curves, Exhibit, Language, Mark, Plot, Point, say};
use crate::game::Direction;
use crate::output::report::document::{Placed, Prominence};
use crate::per_game::presentation;
use crate::results::Topic;
use crate::support::words::Words;

pub struct StudySources<'s, 'a> {
    pub data: &'s StudyData<'a>,
    pub rankings: &'s [Ranking<'a>],
    pub commands: &'s Commands<'s>,
    pub language: &'s Language,
}

/// `requested` are the author's own figures. `drawn` has what earlier studies show.
pub fn exhibits(sources: &StudySources, requested: Vec<Exhibit>, drawn: &mut Drawn) -> Vec<Placed> {
    let StudySources { data, language, .. } = *sources;
    for exhibit in &requested {
        // It is shown even if it is not new.
        drawn.add(exhibit, &data.study.id);
    }
    let mut placed = Prominence::Requested.for_all(requested);
    let chosen = data.study.show.as_ref();
    let leading = leading_topics(data);
    let all = Topic::WORDS.iter().map(|&(_, topic)| topic);
    let others = all.filter(|topic| !leading.contains(topic));
    let topics = match chosen {
        Some(chosen) => chosen.clone(),
        None => leading.iter().copied().chain(others).collect(),
    };
    for topic in topics {
        let do_tables_answer = match topic {
            Topic::Means => data.study.round_robin,
            Topic::Leaderboard | Topic::Accuracy | Topic::Ranking | Topic::Frontier => true,
            _ => false,
        };
        for exhibit in of_topic(topic, sources) {
            let is_figure = matches!(exhibit.body, Body::Figure(_));
            let answers = leading.contains(&topic) && (is_figure || do_tables_answer);
            let is_repeated = match drawn.add(&exhibit, &data.study.id) {
                Novelty::New => false,
                Novelty::InThisStudy => true,
                Novelty::InAnotherStudy => chosen.is_none(),
            };
            let prominence = if is_repeated {
                Prominence::Repeated
            } else if answers || chosen.is_some() {
                Prominence::Open
            } else {
                Prominence::Folded
            };
            placed.push((exhibit, prominence));
        }
    }
    for exhibit in moves::exhibits(data, language) {
        let prominence = match exhibit.body {
            Body::Figure(_) => Prominence::Open,
            Body::Table(_) => Prominence::Folded,
        };
        placed.push((exhibit, prominence));
    }
    if let Some(game) = data.game() {
        let own = presentation(game.about()).exhibits(&data.study.extras, &data.setups(), language);
        placed.extend(Prominence::Open.for_all(own));
    }
    placed
}

/// What a study of this shape most likely asks, in the order in which to show it.
fn leading_topics(data: &StudyData) -> Vec<Topic> {
    let n = data.groups().map(Group::n).next();
    let has_one_size = data.groups().all(|group| Some(group.n()) == n);
    if data.study.round_robin {
        return vec![Topic::Leaderboard, Topic::Means, Topic::Split];
    }
    let mut topics = vec![Topic::Split];
    if data.has_errors() {
        // Neither the outcomes nor the errors say much alone.
        topics.extend([Topic::Frontier, Topic::Ranking]);
        if !has_one_size && data.variants.len() <= MOST_LINES {
            topics.extend([Topic::Means, Topic::Measures]);
        }
    } else if matches!(data.measure().better, Direction::Target(_)) {
        topics.extend([Topic::Accuracy, Topic::Means]);
    } else if means::has_lines_along_the_extent(data) {
        topics.extend([Topic::Means, Topic::Ranking]);
    } else if data.variants.len() > MOST_LINES {
        // What its parameters do says more than the list of its variants.
        topics.extend([Topic::Sweeps, Topic::Ranking]);
        if sweeps::shown(data).is_empty() {
            topics.insert(1, Topic::Means);
        }
    } else if data.variants.len() == 1 && has_one_size {
        topics.push(Topic::Distribution);
    } else if has_one_size {
        // Its bars are a ranking already.
        topics.extend([Topic::Means, Topic::Sweeps]);
    } else {
        topics.extend([Topic::Means, Topic::Sweeps, Topic::Ranking]);
    }
    topics.push(Topic::Wins);
    if !data.has_errors() {
        topics.extend([Topic::Frontier, Topic::Measures]);
    }
    if leaderboard::is_shown(data) {
        topics.retain(|&topic| topic != Topic::Ranking);
        topics.insert(0, Topic::Leaderboard);
    }
    topics
}

fn of_topic(topic: Topic, sources: &StudySources) -> Vec<Exhibit> {
    let (data, commands, language) = (sources.data, sources.commands, sources.language);
    match topic {
        Topic::Leaderboard if !leaderboard::is_shown(data) => Vec::new(),
        Topic::Leaderboard => vec![leaderboard::exhibit(data, language)],
        Topic::Means if data.study.round_robin => round_robin::pairings(data, language),
        Topic::Accuracy => accuracy::exhibits(data, language),
        Topic::Wins => contest::wins(data, language),
        Topic::Sweeps if data.study.round_robin => Vec::new(),
        Topic::Split if data.is_lead() => contest::attribute_shares(data, language),
        Topic::Means => with_caveat(vec![means::overview(data, language)], sources),
        Topic::Ranking => Vec::from_iter(ranking::table(sources.rankings, language)),
        Topic::Sweeps => with_caveat(sweeps::exhibits(data, language), sources),
        Topic::Split => split::exhibits(data, language),
        Topic::Distribution => Vec::from_iter(distributions::overview(data, language)),
        Topic::Measures => {
            let of_measure = |measure| means::of_measure(measure, language);
            let figures = data.measures.iter().map(of_measure);
            figures.chain(work::growth_table(data, language)).collect()
        }
        Topic::Frontier => {
            let errors = errors::exhibit(data, language).into_iter();
            errors.chain(work::exhibits(data, language)).collect()
        }
        Topic::Time => times::exhibits(data, language),
        Topic::Results => tables::of_study(data, language),
        Topic::WorstGames => Vec::from_iter(tables::worst_games(data, commands, language)),
    }
}

/// For exhibits that show the outcomes alone.
fn with_caveat(mut exhibits: Vec<Exhibit>, sources: &StudySources) -> Vec<Exhibit> {
    if sources.data.has_errors() {
        let caveat = say!(sources.language, "errors-caveat");
        for exhibit in &mut exhibits {
            exhibit.caption = format!("{} {caveat}", exhibit.caption);
        }
    }
    exhibits
}

/// The figures so far, as they are known again under any title, scale and reference line.
#[derive(Default)]
pub struct Drawn(HashMap<Fingerprint, Vec<Appearance>>);

struct Appearance {
    study: String,
    series: BTreeSet<String>,
}

enum Novelty {
    New,
    InThisStudy,
    /// With the same strategies. Others that happen to play alike are news.
    InAnotherStudy,
}

#[derive(Default, PartialEq, Eq, Hash)]
struct Fingerprint {
    axes: BTreeSet<[String; 2]>,
    /// The bits of each simulated x and y, sorted.
    points: Vec<[u64; 2]>,
}

impl Drawn {
    fn add(&mut self, exhibit: &Exhibit, study: &str) -> Novelty {
        let Body::Figure(panels) = &exhibit.body else {
            return Novelty::New;
        };
        let mut fingerprint = Fingerprint::default();
        let mut series = BTreeSet::new();
        for panel in panels {
            // Only curves can be asked for.
            if let Plot::Curves(curves) = &panel.plot {
                fingerprint.add(curves);
                series.extend(curves.series.iter().map(|each| each.name.clone()));
            }
        }
        if fingerprint.points.is_empty() {
            return Novelty::New;
        }
        fingerprint.points.sort_unstable();
        let earlier = self.0.entry(fingerprint).or_default();
        let novelty = if earlier.iter().any(|each| each.study == study) {
            Novelty::InThisStudy
        } else if earlier.iter().any(|each| each.series == series) {
            Novelty::InAnotherStudy
        } else {
            Novelty::New
        };
        let study = study.into();
        earlier.push(Appearance { study, series });
        novelty
    }
}

impl Fingerprint {
    fn add(&mut self, curves: &Curves) {
        for series in &curves.series {
            if let Mark::Points | Mark::JoinedPoints | Mark::Columns(_) = series.mark {
                let axes = [curves.x.name.clone(), curves.y.name.clone()];
                self.axes.insert(axes);
                let bits = |point: &Point| [point.x, point.y.value].map(f64::to_bits);
                self.points.extend(series.points.iter().map(bits));
            }
        }
    }
}
