//! The keys of a study that are stored with its results.

use indexmap::IndexSet;

use crate::experiment::game_keys::takes_key;
use crate::experiment::tables::{items, optional_text};
use crate::game::{About, AnyGame, Origin};
use crate::per_game::presentation;
use crate::results::{Study, Topic};
use crate::support::input::{Fields, InputError, Node};
use crate::support::words::Words;

/// A user's game may have a parameter of one of these names, which then counts instead.
pub const VERSUS: &str = "versus";
pub const LIMIT: &str = "limit";

pub fn stored_keys(fields: &Fields, game: &dyn AnyGame) -> Result<Study, InputError> {
    let about = game.about();
    let unless_taken = |key| fields.get(key).filter(|_| !takes_key(game, key));
    let [versus, limit] = [VERSUS, LIMIT].map(unless_taken);
    let measures: Vec<&str> = about
        .terms
        .measures
        .iter()
        .map(|measure| measure.name.as_str())
        .collect();
    if let Some(node) = items(fields, "measures").first()
        && measures.is_empty()
    {
        let problem = format!("the game `{}` has no measures", about.name);
        return Err(InputError::at(
            &node.span,
            problem,
            "remove `measures` from this study",
        ));
    }
    let chosen = match about.origin {
        // Its measures are those that the study lists.
        Origin::Program => measures.iter().map(|&name| name.into()).collect(),
        _ => chosen_names(items(fields, "measures"), &measures)?,
    };
    Ok(Study {
        id: fields
            .read("id", Node::name)?
            .unwrap_or_else(|| about.name.into()),
        title: optional_text(fields, "title")?,
        description: optional_text(fields, "description")?,
        extras: chosen_names(items(fields, "extras"), &presentation(about).extras())?,
        measures: about.terms.with_error_measure(chosen),
        paired: fields.read("paired", Node::flag)?.unwrap_or(false),
        versus: versus.map(Node::name).transpose()?,
        show: fields.read("show", topics)?,
        most_errors: limit.map(|node| most_errors(node, about)).transpose()?,
        ..Study::default()
    })
}

/// `limit = { wrong = 0.01 }`.
fn most_errors(limit: &Node, about: &About) -> Result<f64, InputError> {
    let Some(errors) = about.terms.error_measure() else {
        return Err(InputError::at(
            &limit.span,
            format!(
                "a study's `limit` is on wrong answers, and the game `{}` has none",
                about.name
            ),
            "remove it; to limit another measure, use a [[tune]] table",
        ));
    };
    if limit.entries().is_err() {
        let help = format!("write limit = {{ {} = 0.05 }}", errors.name);
        return Err(limit.must_be("a table", help));
    }
    let fields = limit.fields("`limit`", &[&errors.name])?;
    fields.require(&errors.name, "0.05")?.number(0.0..=1.0)
}

/// Each once, in the order of the file.
fn chosen_names(nodes: &[Node], known: &[&str]) -> Result<Vec<String>, InputError> {
    let mut names = IndexSet::new();
    for node in nodes {
        names.insert(node.choice(known)?.to_owned());
    }
    Ok(names.into_iter().collect())
}

fn topics(node: &Node) -> Result<Vec<Topic>, InputError> {
    let names = chosen_names(node.items(), &Topic::all_words())?;
    Ok(names
        .iter()
        .filter_map(|name| Topic::from_word(name))
        .collect())
}
