//! The key `limit` of a `[[tune]]` table.

use crate::game::{About, Direction, Origin};
use crate::results::Limit;
use crate::support::input::{Fields, InputError, Node};

const DEFAULT_MOST_ERRORS: f64 = 0.05;

pub fn measure_names(about: &About) -> Vec<&str> {
    let measures = about.terms.measures.iter();
    measures.map(|measure| measure.name.as_str()).collect()
}

pub fn read(node: &Node, about: &About) -> Result<Vec<Limit>, InputError> {
    let names = measure_names(about);
    if names.is_empty() && about.origin != Origin::Program {
        let problem = format!("the game `{}` has no measures to limit", about.name);
        return Err(InputError::at(&node.span, problem, "remove `limit`"));
    }
    if node.entries().is_err() {
        let help = format!(
            "write limit = {{ {} = 300 }}",
            names.first().unwrap_or(&"cost")
        );
        return Err(node.must_be("a table", help));
    }
    let fields = node.fields("`limit`", &names)?;
    for (_, most) in node.entries()? {
        most.refuse_thousands_point()?;
    }
    let mut limits = Vec::new();
    for measure in &about.terms.measures {
        if let Some(node) = fields.get(&measure.name)
            && about.origin == Origin::Program
            && measure.better == Direction::Higher
        {
            let problem = format!(
                "a `limit` is the most that a mean may be, but a higher `{}` is better",
                measure.name
            );
            let help = "record its opposite, such as the share of misses, and limit that";
            return Err(InputError::at(&node.span, problem, help));
        }
        let least = measure.least.unwrap_or(f64::NEG_INFINITY);
        if let Some(most) = fields.read(&measure.name, |node| node.number(least..=f64::INFINITY))? {
            let measure = measure.name.clone();
            limits.push(Limit { measure, most });
        }
    }
    Ok(limits)
}

/// Without a limit on its errors, the winner would be whoever answers at once.
pub fn limit_the_errors(
    limits: &mut Vec<Limit>,
    about: &About,
    fields: &Fields,
) -> Option<InputError> {
    let measure = about.terms.error_measure()?.name.clone();
    if limits.iter().any(|limit| limit.measure == measure) {
        return None;
    }
    let warning = InputError::at(
        &fields.get("game")?.span,
        format!("this search has no limit on `{measure}`, so it takes {DEFAULT_MOST_ERRORS}"),
        format!("to choose the share of wrong answers, write limit = {{ {measure} = 0.01 }}"),
    );
    let most = DEFAULT_MOST_ERRORS;
    limits.push(Limit { measure, most });
    Some(warning)
}
