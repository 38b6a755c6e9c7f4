//! A JSON Schema of the experiment file, for editors. It knows the usual spellings only.

use serde_json::{Map, Value, json};

use super::{CHECK_KEYS, KEYS, claims, figures, strategy, study};
use crate::external;
use crate::params::Param;
use crate::registry::Registry;
use crate::results::{AxisScale, Growth, Quantity, Statistic, Verdict};
use crate::sim::{Game, Listing};

pub fn schema(registry: &Registry) -> Value {
    let mut root = table(&KEYS, &["study"], |key| match key {
        "study" => one_or_many(json!({ "anyOf": registry.games().map(study_schema).collect::<Vec<_>>() })),
        "claim" => one_or_many(claim_schema(registry)),
        "figure" => one_or_many(figure_schema()),
        "check" => table(&CHECK_KEYS, &[], |_| reference("number")),
        "report" => table(&["interactive"], &[], |_| json!({ "type": "boolean" })),
        other => common(other),
    });
    root["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    root["title"] = "guesslab experiment".into();
    root["$defs"] = json!({
        "formula": { "type": "string", "pattern": "^[-+0-9_.eE^*/% ]+$" },
        "count": { "anyOf": [{ "type": "integer", "minimum": 1 }, reference("formula")] },
        "number": { "anyOf": [{ "type": "number" }, reference("formula")] },
        "range": table(&["from", "to", "step", "factor"], &["from", "to"], |_| reference("number")),
    });
    root
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{name}") })
}

fn table(keys: &[&str], required: &[&str], value: impl Fn(&str) -> Value) -> Value {
    let properties: Map<_, _> = keys.iter().map(|&key| (key.into(), value(key))).collect();
    json!({ "type": "object", "additionalProperties": false, "required": required, "properties": properties })
}

fn one_or_many(item: Value) -> Value {
    json!({ "anyOf": [item, { "type": "array", "items": item }] })
}

fn sweep(item: Value) -> Value {
    one_or_many(json!({ "anyOf": [item, reference("range")] }))
}

fn words<T>(words: &[(&str, T)]) -> Value {
    json!({ "enum": words.iter().map(|(word, _)| word).collect::<Vec<_>>() })
}

fn common(key: &str) -> Value {
    match key {
        "n" => sweep(reference("count")),
        "seed" | "seeds" => sweep(json!({ "anyOf": [{ "const": 0 }, reference("count")] })),
        "trials" | "max_trials" | "sample" => reference("count"),
        "precision" | "timeout" | "tolerance" | "known" => reference("number"),
        "simulated" => json!({ "type": "boolean" }),
        "command" | "depends" | "series" => one_or_many(json!({ "type": ["string", "number"] })),
        "params" => json!({ "type": "object" }),
        _ => json!({ "type": "string" }),
    }
}

fn with_params(mut table: Value, params: &[Param]) -> Value {
    for param in params {
        let mut schema = sweep(param.schema());
        schema["description"] = param.help.into();
        schema["default"] = param.default.clone();
        table["properties"][param.name] = schema;
    }
    table
}

fn study_schema(game: &dyn Game) -> Value {
    let listings = game.strategies();
    let bare = listings.iter().map(|listing| listing.name).filter(|name| *name != external::STRATEGY);
    let forms = listings.iter().copied().map(strategy_schema).chain([json!({ "enum": bare.collect::<Vec<_>>() })]);
    let strategies = one_or_many(json!({ "anyOf": forms.collect::<Vec<_>>() }));
    let schema = table(&study::KEYS, &["game", "strategies"], |key| match key {
        "game" => json!({ "const": game.about().name, "description": game.about().summary }),
        "strategies" => strategies.clone(),
        "extras" => one_or_many(json!({ "enum": game.about().extras })),
        other => common(other),
    });
    with_params(schema, &game.params())
}

fn strategy_schema(listing: &Listing) -> Value {
    let (keys, required) = match listing.name {
        external::STRATEGY => ([&strategy::KEYS[..], &strategy::EXTERNAL_KEYS].concat(), &["name", "command"][..]),
        _ => (strategy::KEYS.to_vec(), &["name"][..]),
    };
    let name = json!({ "const": listing.name, "description": listing.summary });
    with_params(table(&keys, required, |key| if key == "name" { name.clone() } else { common(key) }), &listing.params)
}

fn claim_schema(registry: &Registry) -> Value {
    let solved = registry.games().flat_map(|game| game.about().quantities.iter().copied());
    let statistics: std::collections::BTreeSet<_> =
        Statistic::WORDS.iter().map(|(word, _)| *word).chain(solved).collect();
    table(&claims::KEYS, &["id", "says"], |key| match key {
        "expect" => words(Verdict::WORDS),
        "growth" => words(Growth::WORDS),
        "statistic" => json!({ "enum": statistics }),
        "solve" => json!({ "enum": registry.games().map(|game| game.about().name).collect::<Vec<_>>() }),
        "value" | "at_least" | "at_most" => {
            json!({ "anyOf": [reference("number"), { "type": "object", "required": ["solve"] }] })
        }
        other => common(other),
    })
}

fn figure_schema() -> Value {
    table(&figures::KEYS, &[], |key| match key {
        "statistic" => words(&Quantity::words()),
        "scale" | "x_scale" | "y_scale" => words(AxisScale::WORDS),
        "x_range" | "y_range" => json!({ "type": "array", "items": reference("number"), "minItems": 2, "maxItems": 2 }),
        "reference" => {
            let formula = json!({ "type": ["string", "number"] });
            one_or_many(json!({ "anyOf": [formula, table(&["formula", "label"], &["formula"], |_| formula.clone())] }))
        }
        other => common(other),
    })
}
