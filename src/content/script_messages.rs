//! Messages as JSON, for `templates/scripts/words.js` to fill in.
//!
//! A message is a list of pieces: text, `{"variable": name}`, or a choice between such lists.

use fluent_syntax::ast::{Expression, InlineExpression, Pattern, PatternElement, VariantKey};
use serde_json::{Map, Value, json};

/// `None` if it uses more of Fluent than the script knows.
pub fn pieces(pattern: &Pattern<&str>) -> Option<Value> {
    let mut pieces = Vec::new();
    for element in &pattern.elements {
        pieces.push(match element {
            PatternElement::TextElement { value } => value.replace('\n', " ").into(),
            PatternElement::Placeable { expression } => placeable(expression)?,
        });
    }
    Some(pieces.into())
}

fn placeable(expression: &Expression<&str>) -> Option<Value> {
    match expression {
        Expression::Inline(InlineExpression::VariableReference { id }) => {
            Some(json!({ "variable": id.name }))
        }
        Expression::Select {
            selector: InlineExpression::VariableReference { id },
            variants,
        } => {
            let mut by_key = Map::new();
            let mut otherwise = "";
            for variant in variants {
                let VariantKey::Identifier { name } = variant.key else {
                    return None;
                };
                by_key.insert(name.into(), pieces(&variant.value)?);
                if variant.default {
                    otherwise = name;
                }
            }
            Some(json!({ "selector": id.name, "variants": by_key, "otherwise": otherwise }))
        }
        _ => None,
    }
}
