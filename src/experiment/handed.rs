//! Functions that the Python module hands over, to play beside what the file names.

use serde::Deserialize;

use crate::game::{program, rival};
use crate::support::input::{Content, Node, Result};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Handed {
    pub strategies: Vec<Function>,
    /// For the studies whose game is `external`.
    pub game: Option<Function>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Function {
    pub name: String,
    /// It serves the function.
    pub command: Vec<String>,
    pub depends: Vec<String>,
}

impl Handed {
    pub fn names(&self) -> Vec<String> {
        let all = self.strategies.iter().chain(&self.game);
        all.map(|function| function.name.clone()).collect()
    }

    /// The one that an entry of `strategies` stands for: by its name, or as the label of a program.
    pub fn strategy(&self, entry: &Node) -> Option<&Function> {
        let name = entry.peek("name").unwrap_or(entry);
        let name = match entry.peek("label") {
            Some(label) if name.is_word(program::EXTERNAL) => label,
            _ => name,
        };
        let is_exactly = |function: &&Function| name.text().is_ok_and(|text| text == function.name);
        let is_loosely = |function: &&Function| name.is_word(&function.name);
        let functions = self.strategies.iter();
        (functions.clone().find(is_exactly)).or_else(|| functions.clone().find(is_loosely))
    }

    /// A strategy that no study names joins all studies of built-in games.
    pub fn enter(&self, root: &mut Node) -> Result<()> {
        let studies = root.items_under("study");
        let mut newcomers = Vec::from_iter(self.strategies.iter().map(|each| &each.name));
        for study in studies {
            let lists = ["strategies", rival::KEY].map(|key| study.items_under(key));
            let entries = lists.into_iter().flatten();
            for named in entries.filter_map(|entry| self.strategy(entry)) {
                newcomers.retain(|name| **name != named.name);
            }
        }
        self.ensure_a_use(studies, root)?;
        if !newcomers.is_empty()
            && let Some(studies) = root.peek_mut("study")
        {
            for study in studies.items_mut() {
                if !plays_a_simulation(study) {
                    append_names(study, &newcomers);
                }
            }
        }
        Ok(())
    }

    /// A function that no [[tune]] table names would silently play no part.
    pub fn ensure_searched(&self, root: &Node) -> Result<()> {
        let tables = root.items_under("tune");
        let Some(first) = tables.first() else {
            return Ok(());
        };
        if self.game.is_some() && !tables.iter().any(plays_a_simulation) {
            let problem = "a `game` was handed over, but no search plays it";
            return Err(first.error(problem, "set game = \"external\""));
        }
        let seats = |table| ["strategy", rival::KEY].map(|key| Node::peek(table, key));
        let mut entries = tables.iter().flat_map(seats).flatten();
        if let Some(Function { name, .. }) = self.strategies.first()
            && entries.all(|entry| self.strategy(entry).is_none())
        {
            let problem = format!("`{name}` was handed over, but no search names it");
            let help = format!("set strategy = {name:?}; a simulation is handed over as `game`");
            return Err(first.error(problem, help));
        }
        Ok(())
    }

    fn ensure_a_use(&self, studies: &[Node], root: &Node) -> Result<()> {
        let first = studies.first().unwrap_or(root);
        let place = first.peek("game").unwrap_or(first);
        if self.game.is_some() && !studies.iter().any(plays_a_simulation) {
            let problem = "a `game` was handed over, but no study plays it";
            return Err(place.error(problem, "set game = \"external\""));
        }
        let are_all_simulations = !studies.is_empty() && studies.iter().all(plays_a_simulation);
        if are_all_simulations && !self.strategies.is_empty() {
            let problem = "`strategies` were handed over, but a simulation plays its own";
            let help = "hand the simulation over as `game`; it is told each strategy's name";
            return Err(place.error(problem, help));
        }
        Ok(())
    }
}

pub fn plays_a_simulation(table: &Node) -> bool {
    let game = table.peek("game");
    game.is_some_and(|game| game.is_word(program::EXTERNAL))
}

fn append_names(study: &mut Node, names: &[&String]) {
    let place = study.peek("strategies").unwrap_or(study);
    let mut list = place.with(Content::Flag(false));
    list.key = "strategies".into();
    let mut entries = study.items_under("strategies").to_vec();
    for &name in names {
        entries.push(list.with(Content::Text(name.clone())));
    }
    list.content = Content::List(entries);
    if let Some(old) = study.peek_mut("strategies") {
        *old = list;
    } else if let Content::Table(keys) = &mut study.content {
        keys.push((list.span.clone(), list));
    }
}
