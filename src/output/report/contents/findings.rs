//! Puts the findings into a document, each with a link to what shows it.

use crate::analysis::Analysis;
use crate::analysis::findings::{Fact, Finding, Findings, Remark, StudyFindings};
use crate::content::{Link, say};
use crate::output::report::document::{Document, Headline, Item, Point};
use crate::output::sentences::checks::Checks;
use crate::output::sentences::names::Names;
use crate::output::sentences::points;
use crate::support::text::excerpt;

/// Later studies have their answer only in their own section.
const MOST_HEADLINES: usize = 12;
const LONGEST_LEAD: usize = 80;
/// With more panels, a figure is too small beside the findings.
const MOST_PANELS_BESIDE: usize = 4;

/// The sections of `document` begin with those of the studies, and end with any claims.
pub fn add(findings: &Findings, analysis: &Analysis, document: &mut Document) {
    let language = document.language;
    let checks = Checks { analysis, language };
    let plain = |check| Headline::plain(checks.paragraph(check));
    let mut headlines = Vec::from_iter(findings.doubts.iter().map(plain));
    if let Some(provenance) = &mut document.provenance {
        provenance.doubts = headlines.iter().map(Headline::without_link).collect();
    }
    if document.placements.is_none() {
        document.main_figure = main_figure(document);
    }
    let studies = findings.by_study.len();
    for (place, (own, data)) in findings.by_study.iter().zip(&analysis.studies).enumerate() {
        if document.section_of_study(&data.study.id).is_none() {
            break;
        }
        let headline = of_study(own, &Names::new(data, language), place, studies, document);
        headlines.extend((place < MOST_HEADLINES).then_some(headline));
    }
    if studies > MOST_HEADLINES {
        let more = studies - MOST_HEADLINES;
        let text = say!(language, "page-more-studies", studies = more);
        headlines.push(Headline::plain(text));
    }
    if let Some(section) = document.sections.last()
        && !findings.judgements.is_empty()
    {
        let shown = section.items.iter().find(|item| document.shows(item));
        headlines.push(Headline {
            lead: say!(language, "page-lead", title = &section.title),
            anchor: shown.map(Item::anchor).unwrap_or_default(),
            ..Headline::plain(checks.verdicts(findings.judgements))
        });
    }
    headlines.extend(findings.checks.iter().map(plain));
    document.findings = headlines;
}

/// The first study's, unless a table answers its question better.
fn main_figure(document: &Document) -> Option<String> {
    let items = &document.sections.first()?.items;
    let first = items.iter().find(|item| item.is_open())?;
    let panels = first.drawing.as_ref()?.pictures.len();
    (panels <= MOST_PANELS_BESIDE).then(|| first.name.clone())
}

/// Also gives the section at `place` its answer and its points, and captions what they show.
fn of_study<'a>(
    own: &StudyFindings<'a>,
    names: &Names<'a>,
    place: usize,
    studies: usize,
    document: &mut Document,
) -> Headline {
    let language = document.language;
    let is_an_article = document.placements.is_some();
    let items = &document.sections[place].items;
    let place_of = |is_wanted: &dyn Fn(&Item) -> bool| {
        let mut items = items.iter();
        items.position(|item| is_wanted(item) && document.shows(item))
    };
    // Each sentence, with the place of the item that shows it.
    let mut all = Vec::new();
    for finding in &own.all {
        let with_id = |id: &String| place_of(&|item| item.exhibit.id == *id);
        let first_open = || place_of(&Item::is_open).filter(|_| finding.study.is_about_outcomes());
        let shown = evidence(finding).iter().find_map(with_id);
        all.push((points::sentence(finding, names), shown.or_else(first_open)));
    }
    // Where a game says the same of several sizes, the largest stands for all.
    let of_the_game = items.iter().rposition(|it| !it.exhibit.finding.is_empty());
    all.extend(of_the_game.map(|index| (items[index].exhibit.finding.clone(), Some(index))));
    let mut points = all.iter().map(|(text, index)| Point {
        text: text.clone(),
        link: index.map(|index| link(&items[index], document)),
    });
    let answer = points.next().unwrap_or_default();
    let points = Vec::from_iter(points);

    let section = &mut document.sections[place];
    // A figure that stands far from the findings says the first of them that it shows.
    for ((text, index), finding) in all.into_iter().zip(&own.all).rev() {
        let Some(index) = index else { continue };
        let item = &mut section.items[index];
        let is_far = item.drawing.is_some() && (is_an_article || !item.is_open());
        if is_far && evidence(finding).contains(&item.exhibit.id) {
            item.exhibit.finding = text;
        }
    }
    let shows_points = place == 0 && (studies == 1 || document.main_figure.is_some());
    if studies > 1 {
        section.answer.clone_from(&answer.text);
    }
    if !shows_points {
        section.points.clone_from(&points);
    }
    let title = excerpt(&section.title, LONGEST_LEAD);
    Headline {
        lead: say!(language, "page-lead", title),
        anchor: match answer.link {
            Some(link) if is_an_article || shows_points => link.anchor,
            _ if is_an_article => String::new(),
            _ => section.anchor.clone(),
        },
        text: answer.text,
        is_an_answer: true,
        points,
        shows_points,
    }
}

fn link(item: &Item, document: &Document) -> Link {
    let text = match document.placement(item) {
        Some(placement) => placement.label.clone(),
        None => say!(document.language, "page-see", kind = item.kind()),
    };
    let anchor = item.anchor();
    Link { text, anchor }
}

/// The ids of the exhibits that show it, the best first.
fn evidence(finding: &Finding) -> Vec<String> {
    if !finding.study.is_about_outcomes() {
        let growth = matches!(finding.fact, Fact::Powers(_)).then(|| "work-growth".into());
        let means = format!("{}-means", finding.study.measure().name);
        return Vec::from_iter(growth.into_iter().chain([means, "measures".into()]));
    }
    let effects = |label: &str| vec![format!("{label}-effects"), "means".into()];
    let ids: &[&str] = match &finding.fact {
        Fact::Influence(influence) => return effects(&influence.group.cell.base_label),
        Fact::Answer(answer) => match answer.table.ranking.sweep {
            Some(label) => return effects(label),
            None => &["leaderboard", "errors", "means", "ranking"],
        },
        Fact::Remark(Remark::Errors | Remark::LessReliable, _) => &["errors", "ranking"],
        Fact::Remark(Remark::Wins, _) => &["wins"],
        Fact::Remark(..) => &["leaderboard", "ranking", "results"],
        Fact::Steady(_) | Fact::Powers(_) | Fact::Breakaway(_) | Fact::Likeness(_) => &["means"],
        Fact::Target(_) => &["means", "accuracy"],
        Fact::LeastRmse(_) => &["rmse", "accuracy"],
        Fact::Attributes(_) => &["field", "field-table"],
        Fact::Unavoidable(_) | Fact::ShareOfCause(..) | Fact::Cost(_) => &["split"],
        Fact::Budget(_) => &["frontier"],
    };
    ids.iter().map(|&id| id.into()).collect()
}

#[cfg(test)]
mod tests {
    use crate::testing::{play, registry, rendered};

    #[test]
    fn the_split_by_attributes_links_to_its_figure() {
        let source = "[[study]]\nid = 'club'\ngame = 'duel'\nn = 8\ntrials = 2000\nopponent = 'each'
            strategies = [{ name = 'greedy', capacity = [3, 9] }, { name = 'optimal', capacity = [3, 9] }]";
        let page = rendered(&play(source, &registry()), &registry(), "report.html");
        assert!(page.contains("<a class=\"see\" href=\"#figure-club-field\">"));
    }
}
