//! A JSON Schema of the experiment file, for editors. It knows the usual spellings only.
//!
//! A table's kind is chosen by `if`, so that a validator blames the one key that is wrong: of an `anyOf` it
//! can only say that nothing fits. Editors do not look into an `if` to complete keys, so they get hints too.

use serde_json::{Map, Value, json};

use super::{CHECK_KEYS, KEYS, claims, figures, strategy, study};
use crate::game::params::Param;
use crate::game::program as external;
use crate::game::registry::Registry;
use crate::game::{Game, Listing};
use crate::results::{AxisScale, Growth, Quantity, Statistic, Verdict};

pub fn schema(registry: &Registry) -> Value {
    let mut root = table(&KEYS, &["study"], |key| match key {
        "study" => one_or_many(reference("study")),
        "claim" => one_or_many(reference("claim")),
        "figure" => one_or_many(reference("figure")),
        "check" => table(&CHECK_KEYS, &[], |_| reference("number")),
        "report" => table(&["interactive"], &[], |_| json!({ "type": "boolean" })),
        other => common(other),
    });
    root["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    root["title"] = "guesslab experiment".into();
    root["$defs"] = json!({
        "formula": { "type": "string", "pattern": "^[-+0-9_.eE^*/% ]+$" },
        "claim": claim_schema(registry),
        "figure": figure_schema(),
        "count": { "anyOf": [{ "type": "integer", "minimum": 1 }, reference("formula")] },
        "number": { "anyOf": [{ "type": "number" }, reference("formula")] },
        "range": table(&["from", "to", "step", "factor"], &["from", "to"], |_| reference("number")),
    });
    let mut games = Vec::new();
    for game in registry.games() {
        let (name, listings) = (game.about().name, game.strategies());
        let mut kinds = Vec::new();
        for (index, listing) in listings.iter().enumerate() {
            let definition = format!("{name}-strategy-{index}");
            root["$defs"][&definition] = strategy_schema(listing);
            kinds.push((listing.name, reference(&definition)));
        }
        let bare: Vec<&str> = listings
            .iter()
            .map(|listing| listing.name)
            .filter(|name| *name != external::STRATEGY)
            .collect();
        root["$defs"][format!("{name}-strategy")] =
            by_type("string", json!({ "enum": bare }), chosen_by("name", &kinds));
        root["$defs"][format!("{name}-study")] = study_schema(game);
        games.push((name, reference(&format!("{name}-study"))));
    }
    root["$defs"]["study"] = chosen_by("game", &games);
    root
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{name}") })
}

fn table(keys: &[&str], required: &[&str], value: impl Fn(&str) -> Value) -> Value {
    let properties: Map<_, _> = keys.iter().map(|&key| (key.into(), value(key))).collect();
    json!({ "type": "object", "additionalProperties": false, "required": required, "properties": properties })
}

/// An `anyOf` that every value passes.
fn hints(forms: impl IntoIterator<Item = Value>) -> Value {
    forms.into_iter().chain([json!({})]).collect()
}

fn by_type(kind: &str, if_so: Value, if_not: Value) -> Value {
    json!({ "if": { "type": kind }, "then": if_so, "else": if_not, "anyOf": hints([if_so, if_not]) })
}

/// A table whose `key` names its kind.
fn chosen_by(key: &str, kinds: &[(&str, Value)]) -> Value {
    let names: Vec<&str> = kinds.iter().map(|(name, _)| *name).collect();
    let rule = |(name, schema): &(&str, Value)| json!({ "if": { "required": [key], "properties": { key: { "const": name } } }, "then": schema });
    json!({
        "type": "object",
        "required": [key],
        "properties": { key: { "enum": names } },
        "allOf": kinds.iter().map(rule).collect::<Value>(),
        "anyOf": hints(kinds.iter().map(|(_, schema)| schema.clone())),
    })
}

fn one_or_many(item: Value) -> Value {
    by_type("array", json!({ "type": "array", "items": item }), item)
}

fn sweep(item: Value) -> Value {
    let one = json!({ "anyOf": [item, reference("range")] });
    json!({ "anyOf": [one, { "type": "array", "items": one }] })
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
        "simulated" | "deterministic" => json!({ "type": "boolean" }),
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
    let strategies = one_or_many(reference(&format!("{}-strategy", game.about().name)));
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
        external::STRATEGY => (
            [&strategy::KEYS[..], &strategy::EXTERNAL_KEYS].concat(),
            &["name", "command"][..],
        ),
        _ => (strategy::KEYS.to_vec(), &["name"][..]),
    };
    let name = json!({ "const": listing.name, "description": listing.summary });
    with_params(
        table(&keys, required, |key| {
            if key == "name" {
                name.clone()
            } else {
                common(key)
            }
        }),
        &listing.params,
    )
}

fn claim_schema(registry: &Registry) -> Value {
    let solved = registry
        .games()
        .flat_map(|game| game.about().quantities.iter().copied());
    let statistics: std::collections::BTreeSet<_> = Statistic::WORDS
        .iter()
        .map(|(word, _)| *word)
        .chain(solved)
        .collect();
    table(&claims::KEYS, &["id", "says"], |key| match key {
        "expect" => words(Verdict::WORDS),
        "growth" => words(Growth::WORDS),
        "statistic" => json!({ "enum": statistics }),
        "solve" => {
            json!({ "enum": registry.games().map(|game| game.about().name).collect::<Vec<_>>() })
        }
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
        "x_range" | "y_range" => {
            json!({ "type": "array", "items": reference("number"), "minItems": 2, "maxItems": 2 })
        }
        "reference" => {
            let formula = json!({ "type": ["string", "number"] });
            one_or_many(by_type(
                "object",
                table(&["formula", "label"], &["formula"], |_| formula.clone()),
                formula,
            ))
        }
        other => common(other),
    })
}
