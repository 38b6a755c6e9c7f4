//! The key `limit` of a `[[tune]]` table.

use crate::game::{About, Direction, Origin};
use crate::results::Limit;
use crate::support::input::{Fields, InputError, Node, Result};

const DEFAULT_MOST_ERRORS: f64 = 0.05;

pub fn read(node: &Node, about: &About) -> Result<Vec<Limit>> {
    let names = about.terms.measure_names();
    if names.is_empty() && about.origin != Origin::Program {
        let problem = format!("the game `{}` has no measures to limit", about.name);
        return Err(node.error(problem, "remove `limit`"));
    }
    if !node.is_table() {
        let example = names.first().unwrap_or(&"cost");
        let help = format!("write limit = {{ {example} = 300 }}");
        return Err(node.must_be("a table", help));
    }
    let fields = node.fields("`limit`", &names)?;
    node.values().try_for_each(Node::refuse_thousands_point)?;
    let mut limits = Vec::new();
    for measure in &about.terms.measures {
        let name = &measure.name;
        let Some(node) = fields.get(name) else {
            continue;
        };
        if about.origin == Origin::Program && measure.better == Direction::Higher {
            let problem = format!(
                "a `limit` is the most that a mean may be, but a higher `{name}` is better"
            );
            let help = "record its opposite, such as the share of misses, and limit that";
            return Err(node.error(problem, help));
        }
        let most = node.number(measure.least.unwrap_or(f64::NEG_INFINITY)..=f64::INFINITY)?;
        let measure = name.clone();
        limits.push(Limit { measure, most });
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
    let most = DEFAULT_MOST_ERRORS;
    let problem = format!("this search has no limit on `{measure}`, so it takes {most}");
    let help =
        format!("to choose the share of wrong answers, write limit = {{ {measure} = 0.01 }}");
    limits.push(Limit { measure, most });
    Some(fields.error("game", problem, &help))
}
