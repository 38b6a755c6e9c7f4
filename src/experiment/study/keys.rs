//! The keys of a study that are stored with its results.

use indexmap::IndexSet;

use crate::experiment::game_keys::takes_key;
use crate::game::{About, AnyGame, Origin};
use crate::per_game::presentation;
use crate::results::{Study, Topic};
use crate::support::input::{Fields, Node, Result};
use crate::support::words::Words;

/// A user's game may have a parameter of one of these names, which then counts instead.
pub const VERSUS: &str = "versus";
pub const LIMIT: &str = "limit";

pub fn stored_keys(fields: &Fields, game: &dyn AnyGame) -> Result<Study> {
    let about = game.about();
    let unless_taken = |key| fields.get(key).filter(|_| !takes_key(game, key));
    let [versus, limit] = [VERSUS, LIMIT].map(unless_taken);
    let measures = about.terms.measure_names();
    if let Some(node) = fields.items("measures").first()
        && measures.is_empty()
    {
        let problem = format!("the game `{}` has no measures", about.name);
        return Err(node.error(problem, "remove `measures` from this study"));
    }
    let chosen = match about.origin {
        // Its measures are those that the study lists.
        Origin::Program => measures.iter().map(|&name| name.into()).collect(),
        _ => chosen_names(fields.items("measures"), &measures)?,
    };
    Ok(Study {
        id: fields.read_or("id", about.name.into(), Node::name)?,
        title: fields.text("title")?,
        description: fields.text("description")?,
        extras: chosen_names(fields.items("extras"), &presentation(about).extras())?,
        measures: about.terms.with_error_measure(chosen),
        paired: fields.flag("paired")?,
        versus: versus.map(Node::name).transpose()?,
        show: fields.read("show", topics)?,
        most_errors: limit.map(|node| most_errors(node, about)).transpose()?,
        ..Study::default()
    })
}

/// `limit = { wrong = 0.01 }`.
fn most_errors(limit: &Node, about: &About) -> Result<f64> {
    let Some(errors) = about.terms.error_measure() else {
        let game = about.name;
        let problem =
            format!("a study's `limit` is on wrong answers, and the game `{game}` has none");
        let help = "remove it; to limit another measure, use a [[tune]] table";
        return Err(limit.error(problem, help));
    };
    if !limit.is_table() {
        let help = format!("write limit = {{ {} = 0.05 }}", errors.name);
        return Err(limit.must_be("a table", help));
    }
    let fields = limit.fields("`limit`", &[&errors.name])?;
    fields.require(&errors.name, "0.05")?.number(0.0..=1.0)
}

/// Each once, in the order of the file.
fn chosen_names(nodes: &[Node], known: &[&str]) -> Result<Vec<String>> {
    let mut names = IndexSet::new();
    for node in nodes {
        names.insert(node.choice(known)?.to_owned());
    }
    Ok(names.into_iter().collect())
}

fn topics(node: &Node) -> Result<Vec<Topic>> {
    let names = chosen_names(node.items(), &Topic::all_words())?;
    Ok(Topic::from_words(&names))
}
