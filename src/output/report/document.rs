//! Everything that a page says, with its figures drawn.

use std::collections::{HashMap, HashSet};

use super::draw::{self, Drawing, Palette};
use super::story::{Part, Story};
use super::template::Template;
use crate::content::{Body, Exhibit, Language, Link, Plot, say};
use crate::per_game::Widget;
use crate::support::input::InputError;
use crate::support::lists::evenly;
use crate::support::text::slug;

/// Keeps a figure and its CSV small, however many sizes were played.
const MOST_POINTS: usize = 2000;

pub struct Document<'a> {
    pub language: &'a Language,
    pub title: String,
    pub description: String,
    /// Whether the title is good news or bad, if it is a verdict.
    pub is_good: Option<bool>,
    pub findings: Vec<Headline>,
    /// The name of the figure that stands beside the findings, and not in its section.
    pub main_figure: Option<String>,
    pub sections: Vec<Section>,
    pub widgets: Vec<Widget>,
    /// The data of each live panel.
    pub panels: Vec<serde_json::Value>,
    pub provenance: Option<Provenance>,
    /// The message that says where to find the rows that a long table leaves out.
    pub about_cut_tables: &'static str,
    pub template: Template,
    /// The page is this, in place of the sections. Their figures and tables are still written.
    pub story: Option<Story>,
    /// Where there is an article: the figures and tables that it has, by their names.
    pub(super) placements: Option<HashMap<String, Placement>>,
    /// The article's calls that name what is not here.
    pub faults: Vec<InputError>,
    /// The ids of the searches whose figures or tables the article has.
    pub searches_shown: Vec<String>,
    names: HashSet<String>,
    /// The names of the author's figures, by their ids.
    reserved: HashMap<String, String>,
    /// Where each study's section is, by the study's id.
    studies: HashMap<String, usize>,
    pub(super) palette: Palette,
}

/// A figure or a table in an article.
pub struct Placement {
    /// The index of the call that puts it there.
    pub call: usize,
    /// Such as "Figure 2".
    pub label: String,
    pub title: Option<String>,
    pub caption: Option<String>,
}

/// A paragraph at the top of the page.
#[derive(Default, serde::Serialize)]
pub struct Headline {
    /// What it is about, as a link to `anchor`. Both may be empty.
    pub lead: String,
    pub anchor: String,
    pub text: String,
    /// Whether it is a study's answer, and not a remark on the whole.
    pub is_an_answer: bool,
    pub points: Vec<Point>,
    /// Whether the page has its points here, and not in its section.
    pub shows_points: bool,
}

/// One fact, and where to see it.
#[derive(Clone, Default, serde::Serialize)]
pub struct Point {
    pub text: String,
    pub link: Option<Link>,
}

impl Headline {
    pub fn plain(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }

    pub fn without_link(&self) -> String {
        format!("{} {}", self.lead, self.text).trim_start().into()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prominence {
    /// An author's own figure, which keeps its id as its name.
    Requested,
    Open,
    Folded,
    /// The page has its data in another figure, so it is only written as files.
    Repeated,
}

/// An exhibit, and how the page is to show it.
pub type Placed = (Exhibit, Prominence);

impl Prominence {
    pub fn for_all(self, exhibits: impl IntoIterator<Item = Exhibit>) -> Vec<Placed> {
        exhibits.into_iter().map(|each| (each, self)).collect()
    }
}

#[derive(Default)]
pub struct Section {
    pub anchor: String,
    pub title: String,
    /// It opens the section, with its points. Both may be empty.
    pub answer: String,
    pub points: Vec<Point>,
    pub paragraphs: Vec<String>,
    /// Something to copy, after them. Mostly empty.
    pub code: String,
    pub items: Vec<Item>,
}

pub struct Item {
    /// Unique in the document, and safe as a file name.
    pub name: String,
    pub exhibit: Exhibit,
    pub prominence: Prominence,
    /// Whether the author has written its caption.
    pub has_own_caption: bool,
    /// Present for a figure.
    pub drawing: Option<Drawing>,
}

impl Item {
    pub fn is_open(&self) -> bool {
        matches!(self.prominence, Prominence::Requested | Prominence::Open)
    }

    pub fn kind(&self) -> &'static str {
        if self.drawing.is_some() {
            "figure"
        } else {
            "table"
        }
    }

    pub fn anchor(&self) -> String {
        format!("{}-{}", self.kind(), self.name)
    }

    /// What an article calls it.
    pub fn id(&self) -> &str {
        if self.prominence == Prominence::Requested {
            &self.exhibit.id
        } else {
            &self.name
        }
    }

    /// With what could not be drawn as given.
    pub fn caption(&self) -> String {
        let mut caption = self.exhibit.caption.clone();
        if !self.has_own_caption && !self.exhibit.finding.is_empty() {
            caption = format!("{} {caption}", self.exhibit.finding);
        }
        for note in self.drawing.iter().flat_map(|drawing| &drawing.notes) {
            caption = format!("{caption} {note}");
        }
        caption
    }
}

/// How to get the same numbers again.
#[derive(Default, serde::Serialize)]
pub struct Provenance {
    pub command: String,
    /// What the command reads, but for the article's pictures.
    pub files: Vec<SourceFile>,
    /// About the run that made them.
    pub run: String,
    pub needs_programs: bool,
    pub is_irreproducible: bool,
    /// The findings that make all others doubtful.
    pub doubts: Vec<String>,
}

#[derive(serde::Serialize)]
pub struct SourceFile {
    /// From the folder in which the command is run.
    pub name: String,
    pub text: String,
}

impl<'a> Document<'a> {
    pub(super) fn new(title: String, findings: Vec<String>, language: &'a Language) -> Self {
        Self {
            language,
            title,
            description: String::new(),
            is_good: None,
            findings: findings.into_iter().map(Headline::plain).collect(),
            main_figure: None,
            sections: Vec::new(),
            widgets: Vec::new(),
            panels: Vec::new(),
            provenance: None,
            about_cut_tables: "table-cut",
            template: Template::built_in(),
            story: None,
            placements: None,
            faults: Vec::new(),
            searches_shown: Vec::new(),
            names: HashSet::new(),
            reserved: HashMap::new(),
            studies: HashMap::new(),
            palette: Palette::default(),
        }
    }

    /// A section of open exhibits, unless there are none.
    pub(super) fn add_section(&mut self, id: &str, title: String, exhibits: Vec<Exhibit>) {
        if !exhibits.is_empty() {
            self.add(id, title, Prominence::Open.for_all(exhibits), "");
        }
    }

    /// The study's `id` also begins the names of its standard exhibits.
    pub(super) fn add_study(&mut self, id: &str, title: &str, placed: Vec<Placed>) -> &mut Section {
        self.studies.insert(id.into(), self.sections.len());
        self.add(id, title.into(), placed, &Self::prefix(id))
    }

    /// Of the names of a section's exhibits.
    pub(super) fn prefix(id: &str) -> String {
        format!("{:.30}-", slug(id))
    }

    pub(super) fn section_of_study(&self, id: &str) -> Option<&Section> {
        Some(&self.sections[*self.studies.get(id)?])
    }

    /// Keeps a name for the author's figure with this id, which may come late in the page.
    pub(super) fn reserve_name(&mut self, id: &str) {
        let name = self.unique(id);
        self.reserved.insert(id.into(), name);
    }

    /// A section without text. `id` gives its anchor, which is the same in every language. `prefix`
    /// begins the names of all but the author's own figures.
    pub(super) fn add(
        &mut self,
        id: &str,
        title: String,
        exhibits: Vec<Placed>,
        prefix: &str,
    ) -> &mut Section {
        let section = Section {
            anchor: self.unique(&format!("section-{id}")),
            title,
            items: Vec::from_iter(exhibits.into_iter().map(|each| self.item(each, prefix))),
            ..Section::default()
        };
        self.sections.push(section);
        self.sections.last_mut().expect("one has just been added")
    }

    fn item(&mut self, (mut exhibit, prominence): Placed, prefix: &str) -> Item {
        let name = match self.reserved.get(&exhibit.id) {
            Some(name) if prominence == Prominence::Requested => name.clone(),
            _ => self.unique(&format!("{prefix}{}", exhibit.id)),
        };
        let mut has_own_caption = prominence == Prominence::Requested;
        if let Some(placement) = self.placement_of(&name) {
            has_own_caption |= placement.caption.is_some();
            exhibit.title = placement.title.clone().unwrap_or(exhibit.title);
            exhibit.caption = placement.caption.clone().unwrap_or(exhibit.caption);
        }
        let mut drawing = None;
        if let Body::Figure(panels) = &mut exhibit.body {
            panels.iter_mut().for_each(|panel| thin(&mut panel.plot));
            let paper = exhibit.paper.as_ref();
            drawing = Some(draw::draw(panels, paper, &mut self.palette, self.language));
        }
        Item {
            name,
            exhibit,
            prominence,
            has_own_caption,
            drawing,
        }
    }

    pub(super) fn unique(&mut self, wanted: &str) -> String {
        let base = slug(wanted);
        let mut name = base.clone();
        let mut count = 1;
        while !self.names.insert(name.clone()) {
            count += 1;
            name = format!("{base}-{count}");
        }
        name
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.sections.iter().flat_map(|section| &section.items)
    }

    /// The name of the figure or table that an article calls `id`, if there is to be one.
    pub(super) fn name_of(&self, id: &str) -> String {
        // A long name may have a number behind its slug.
        let is_a_name = id.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-'));
        match self.reserved.get(id) {
            Some(name) => name.clone(),
            None if is_a_name => id.into(),
            None => slug(id),
        }
    }

    pub(super) fn item_named(&self, name: &str) -> Option<&Item> {
        self.items().find(|item| item.name == name)
    }

    /// One that a part of the story names.
    pub fn known_item(&self, name: &str) -> &Item {
        let item = self.item_named(name);
        item.expect("a call that names nothing becomes a missing part")
    }

    fn placement_of(&self, name: &str) -> Option<&Placement> {
        self.placements.as_ref()?.get(name)
    }

    pub(super) fn placement(&self, item: &Item) -> Option<&Placement> {
        self.placement_of(&item.name)
    }

    /// Whether it is on the page, open or folded.
    pub(super) fn shows(&self, item: &Item) -> bool {
        match &self.placements {
            Some(placements) => placements.contains_key(&item.name),
            None => item.prominence != Prominence::Repeated,
        }
    }

    /// In an article as in "Figure 2: Attempts".
    pub fn numbered_title(&self, item: &Item) -> String {
        let title = &item.exhibit.title;
        let Some(Placement { label, .. }) = self.placement(item) else {
            return title.clone();
        };
        say!(self.language, "article-titled", lead = label, text = title)
    }

    /// What a part of the story says in a sentence.
    pub fn words_of(&self, part: &Part) -> String {
        match part {
            Part::Number { text, .. } | Part::Missing(text) => text.clone(),
            Part::Verdict { word, .. } => word.clone(),
            Part::Reference(name) => match self.placement_of(name) {
                Some(placement) => placement.label.clone(),
                None => String::new(),
            },
            _ => String::new(),
        }
    }
}

fn thin(plot: &mut Plot) {
    let Plot::Curves(curves) = plot else { return };
    for series in &mut curves.series {
        if series.details.is_empty() {
            let kept = evenly(&series.points, MOST_POINTS);
            series.points = kept.into_iter().copied().collect();
        }
    }
}
