//! A figure or a table, with its title and caption.

use super::figure::{Curves, Panel, Plot};
use super::paper::Paper;
use super::table::Table;

#[derive(Clone, Debug)]
pub struct Exhibit {
    /// Suggests the anchor and the file name. It need not be unique or safe.
    pub id: String,
    pub title: String,
    /// Says how to read it.
    pub caption: String,
    /// What it shows, if that is worth a point among the findings. The caption begins with it.
    pub finding: String,
    pub body: Body,
    /// Whether it shows times, which differ from run to run.
    pub is_timed: bool,
    /// The size of a figure's files, if the author has chosen one.
    pub paper: Option<Paper>,
}

#[derive(Clone, Debug)]
pub enum Body {
    /// Several panels are small multiples.
    Figure(Vec<Panel>),
    Table(Table),
}

impl Exhibit {
    fn new(id: &str, title: String, caption: String, body: Body) -> Self {
        Self {
            id: id.into(),
            title,
            caption,
            finding: String::new(),
            body,
            is_timed: false,
            paper: None,
        }
    }

    pub fn figure(id: &str, title: String, caption: String, plot: Plot) -> Self {
        Self::panels(id, title, caption, vec![Panel::untitled(plot)])
    }

    pub fn panels(id: &str, title: String, caption: String, panels: Vec<Panel>) -> Self {
        Self::new(id, title, caption, Body::Figure(panels))
    }

    pub fn table(id: &str, title: String, caption: String, table: Table) -> Self {
        Self::new(id, title, caption, Body::Table(table))
    }

    /// Those of its panels that have any.
    pub fn curves(&mut self) -> impl Iterator<Item = &mut Curves> {
        let panels = match &mut self.body {
            Body::Figure(panels) => &mut panels[..],
            Body::Table(_) => &mut [],
        };
        panels.iter_mut().filter_map(|panel| match &mut panel.plot {
            Plot::Curves(curves) => Some(curves),
            Plot::Heat(_) | Plot::Bars(_) => None,
        })
    }

    pub fn first_curves(&mut self) -> Option<&mut Curves> {
        self.curves().next()
    }

    pub fn add_panel(&mut self, panel: Panel) {
        if let Body::Figure(panels) = &mut self.body {
            panels.push(panel);
        }
    }
}

/// A page of its own about one thing.
pub struct Page {
    pub title: String,
    pub description: String,
    pub findings: Vec<String>,
    pub exhibits: Vec<Exhibit>,
}
