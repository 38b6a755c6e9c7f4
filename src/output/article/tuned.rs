//! The arguments of `value(tune=…)`.

use crate::results::Search;
use crate::support::input::{Fields, InputError};
use crate::support::text::listed_briefly;

const MOST_LISTED: usize = 10;

pub struct Tuned {
    /// Its place among the results' searches.
    pub search: usize,
    pub what: OfTheWinner,
}

pub enum OfTheWinner {
    Mean,
    Parameter(String),
    /// Its mean.
    Measure(String),
}

pub fn read(fields: &Fields, searches: &[Search]) -> Result<Tuned, InputError> {
    let id = fields.require("tune", "\"…\"")?;
    let mut ids = Vec::from_iter(searches.iter().map(|search| search.id.as_str()));
    ids.dedup();
    if ids.is_empty() {
        let help = "add a [[tune]] table with this id to the experiment, and use `guesslab run`";
        let problem = format!("there is no search `{}`", id.name()?);
        return Err(InputError::at(&id.span, problem, help));
    }
    let wanted = id.choice(&ids)?;
    let mut own = Vec::from_iter(searches.iter().enumerate());
    own.retain(|(_, search)| search.id == wanted);
    let sizes = Vec::from_iter(own.iter().map(|(_, search)| search.n.to_string()));
    let n = fields.read("n", |node| node.count(1..=u64::MAX))?;
    own.retain(|(_, search)| n.is_none_or(|n| n == search.n));
    let [(search, found)] = own[..] else {
        let problem = match n {
            Some(n) => format!("the search `{wanted}` is not made at n = {n}"),
            None => format!("the search `{wanted}` has several sizes, so `n` is needed"),
        };
        let help = format!("it has n = {}", listed_briefly(&sizes, MOST_LISTED));
        let at_fault = fields.get("n").unwrap_or(id);
        return Err(InputError::at(&at_fault.span, problem, help));
    };
    let what = if let Some(node) = fields.get("param") {
        fields.forbid(&["measure"], &fields.about("a parameter"))?;
        let names = Vec::from_iter(found.parameters.iter().map(|each| each.name.as_str()));
        OfTheWinner::Parameter(node.choice(&names)?.into())
    } else if let Some(node) = fields.get("measure") {
        let names = Vec::from_iter(found.terms.measures.iter().map(|each| each.name.as_str()));
        OfTheWinner::Measure(node.choice(&names)?.into())
    } else {
        OfTheWinner::Mean
    };
    Ok(Tuned { search, what })
}
