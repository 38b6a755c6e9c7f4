//! A JSON Schema of the experiment file, for editors. It knows the usual spellings only.
//!
//! A table's kind is chosen by `if`, so that a validator blames the one key that is wrong: of an
//! `anyOf` it can only say that nothing fits. Editors do not look into an `if` to complete keys, so
//! they get hints too.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::strategy::{external, files};
use super::{claims, figures, file, query, settings, simulation, strategy, study, tune};
use crate::content::Language;
use crate::game::params::Param;
use crate::game::{AnyGame, Better, DetailKind, Listing, MoveQuantity, Registry, program, rival};
use crate::per_game::presentation;
use crate::programs;
use crate::results::{AxisScale, Growth, Quantity, Statistic, Topic, Verdict};
use crate::support::words::Words;

/// One kind of a table: the value of the key that chooses it, and its schema.
type Kind = (&'static str, Value);

pub fn schema(registry: &Registry) -> Value {
    let mut root = table(&file::KEYS, &[], |key| match key {
        "study" | "claim" | "figure" | "tune" => one_or_many(reference(key)),
        "check" => table(&settings::CHECK_KEYS, &[], common),
        "report" => table(&settings::REPORT_KEYS, &[], common),
        other => common(other),
    });
    root["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    root["if"] = json!({ "required": ["tune"] });
    root["else"] = json!({ "required": ["study"] });
    root["title"] = "guesslab experiment".into();
    root["$defs"] = json!({
        "formula": { "type": "string", "pattern": "^[-+0-9_.eE^*/% ]+$" },
        "claim": claim_schema(registry),
        "figure": figure_schema(registry),
        "count": { "anyOf": [{ "type": "integer", "minimum": 1 }, reference("formula")] },
        "number": { "anyOf": [{ "type": "number" }, reference("formula")] },
        "range": table(&["from", "to", "step", "factor"], &["from", "to"], |_| reference("number")),
    });
    let (mut studies, mut tunes) = (Vec::new(), Vec::new());
    for game in registry.games() {
        let name = game.about().name;
        define_strategies(game.as_ref(), &mut root["$defs"]);
        root["$defs"][format!("{name}-study")] = study_schema(game.as_ref());
        studies.push((name, reference(&format!("{name}-study"))));
        tunes.push((name, tune_schema(game.as_ref())));
    }
    let study_keys = [&study::KEYS[..], &[study::VERSUS]].concat();
    studies.push(external_game(&study_keys, &["game", "command"]));
    tunes.push(external_game(&tune::KEYS, &["game", "command", "search"]));
    root["$defs"]["study"] = chosen_by("game", &studies);
    root["$defs"]["tune"] = chosen_by("game", &tunes);
    root
}

/// What a parameter takes in `[tune.search]`.
fn searched_values() -> Value {
    let range = table(&tune::RANGE_KEYS, &["from", "to"], |key| match key {
        "log" => of_type("boolean"),
        _ => of_type(["number", "string"]),
    });
    json!({ "anyOf": [{ "type": "array" }, range, reference("range")] })
}

/// Only the program knows its strategies, parameters and measures.
fn external_game(common_keys: &[&str], required: &[&str]) -> Kind {
    let strategy_keys = [&strategy::KEYS[..], &strategy::KEYS_IN_A_SIMULATION].concat();
    let mut named = table(&strategy_keys, &["name"], common);
    named["additionalProperties"] = true.into();
    let strategy = by_type("string", of_type("string"), named);
    let measure = table(&simulation::MEASURE_KEYS, &["name"], common);
    let keys = [common_keys, &external::KEYS, &simulation::KEYS].concat();
    let schema = table(&keys, required, |key| match key {
        "game" => described(program::EXTERNAL, programs::simulation::SUMMARY),
        "strategies" => one_or_many(strategy.clone()),
        "strategy" => strategy.clone(),
        "measures" => one_or_many(by_type("object", measure.clone(), of_type("string"))),
        "extras" => some_of(Vec::new()),
        "show" => some_of(Topic::all_words()),
        "limit" => json!({ "type": "object", "additionalProperties": reference("number") }),
        "search" => json!({ "type": "object", "additionalProperties": searched_values() }),
        other => common(other),
    });
    (program::EXTERNAL, schema)
}

fn tune_schema(game: &dyn AnyGame) -> Value {
    let about = game.about();
    let values = searched_values();
    // A script's parameters may have any name, so those of the built-in strategies are only offered.
    let mut search = json!({ "type": "object", "additionalProperties": values, "properties": {} });
    for param in game.strategies().iter().flat_map(|listing| &listing.params) {
        search["properties"][param.name] = values.clone();
        search["properties"][param.name]["description"] = param.help.into();
    }
    let required = ["game", "n", "strategy", "search"];
    let mut schema = table(&tune::KEYS, &required, |key| match key {
        "game" => described(about.name, about.summary),
        "strategy" => reference(&format!("{}-strategy", about.name)),
        "limit" => table(&about.terms.measure_names(), &[], |_| reference("number")),
        "search" => search.clone(),
        other => common(other),
    });
    add_game_params(&mut schema, game);
    schema
}

fn define_strategies(game: &dyn AnyGame, definitions: &mut Value) {
    let mut kinds: Vec<Kind> = game.strategies().into_iter().map(native_strategy).collect();
    let bare_names = one_of(kinds.iter().map(|&(name, _)| name));
    if game.about().is_built_in() {
        kinds.push(external_strategy());
    }
    let prefix = format!("{}-strategy", game.about().name);
    for (index, (_, schema)) in kinds.iter_mut().enumerate() {
        let definition = format!("{prefix}-{index}");
        definitions[&definition] = std::mem::replace(schema, reference(&definition));
    }
    definitions[prefix] = by_type("string", bare_names, chosen_by("name", &kinds));
}

fn of_type(name: impl Into<Value>) -> Value {
    json!({ "type": name.into() })
}

fn described(name: &str, summary: &str) -> Value {
    json!({ "const": name, "description": summary })
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{name}") })
}

fn table(keys: &[&str], required: &[&str], schema_of: impl Fn(&str) -> Value) -> Value {
    let properties = Value::from_iter(keys.iter().map(|&key| (key, schema_of(key))));
    json!({
        "type": "object",
        "additionalProperties": false,
        "required": required,
        "properties": properties,
    })
}

/// An `anyOf` that every value passes.
fn hints(forms: impl IntoIterator<Item = Value>) -> Value {
    forms.into_iter().chain([json!({})]).collect()
}

fn by_type(kind: &str, if_so: Value, if_not: Value) -> Value {
    json!({ "if": { "type": kind }, "then": if_so, "else": if_not, "anyOf": hints([if_so, if_not]) })
}

/// A table whose `key` names its kind.
fn chosen_by(key: &str, kinds: &[Kind]) -> Value {
    let names: Vec<&str> = kinds.iter().map(|&(name, _)| name).collect();
    let mut rules = Vec::new();
    for (name, schema) in kinds {
        let is_chosen = json!({ "required": [key], "properties": { key: { "const": name } } });
        rules.push(json!({ "if": is_chosen, "then": schema }));
    }
    json!({
        "type": "object",
        "required": [key],
        "properties": { key: { "enum": names } },
        "allOf": rules,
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

fn one_of<'a>(words: impl IntoIterator<Item = &'a str>) -> Value {
    json!({ "enum": Vec::from_iter(words) })
}

fn common(key: &str) -> Value {
    match key {
        "n" => sweep(reference("count")),
        "seed" | "seeds" => sweep(json!({ "anyOf": [{ "const": 0 }, reference("count")] })),
        "trials" | "max_trials" | "sample" | "move" | "budget" | "batch" => reference("count"),
        "alpha" | "margin" | "detect" | "precision" | "resolution" | "timeout" | "tolerance"
        | "target" | "above" | "below" => reference("number"),
        "simulated" | "deterministic" | "interactive" | "paired" | "allow_missing"
        | "stop_early" => of_type("boolean"),
        "command" | "prepare" | "depends" | "files" => one_or_many(of_type(["string", "number"])),
        "series" => one_or_many(common("relative_to")),
        "relative_to" => {
            let in_a_study = table(&["study", "strategy"], &["strategy"], common);
            by_type("object", in_a_study, of_type(["string", "number"]))
        }
        "better" => one_of(Better::all_words()),
        "within" => json!({ "type": "array", "minItems": 2, "maxItems": 2 }),
        "language" => json!({ "enum": Language::codes() }),
        "params" => of_type("object"),
        _ => of_type("string"),
    }
}

fn add_params(table: &mut Value, params: &[Param]) {
    for param in params {
        let mut schema = sweep(param.schema());
        schema["description"] = param.help.into();
        schema["default"] = param.default.clone();
        for name in param.spellings() {
            table["properties"][name] = schema.clone();
        }
    }
}

fn add_game_params(table: &mut Value, game: &dyn AnyGame) {
    let about = game.about();
    add_params(table, &about.params);
    if about.terms.is_for_two() {
        let strategy = reference(&format!("{}-strategy", about.name));
        let opponent = &mut table["properties"][rival::KEY];
        opponent["anyOf"] = json!([{ "const": rival::EACH }, one_or_many(strategy)]);
    }
}

/// A simulation's measures may have any name, so the known ones are only offered.
fn any_measure(registry: &Registry) -> Value {
    let games = registry.games().iter();
    let names = BTreeSet::from_iter(games.flat_map(|game| game.about().terms.measure_names()));
    json!({ "anyOf": [one_of(names), { "type": "string" }] })
}

fn study_schema(game: &dyn AnyGame) -> Value {
    let about = game.about();
    let errors = Vec::from_iter(about.terms.error_measure().map(|each| each.name.as_str()));
    let mut keys = [&study::KEYS[..], &[study::VERSUS]].concat();
    keys.extend(errors.first().map(|_| study::LIMIT));
    let mut schema = table(&keys, &["game", "strategies"], |key| match key {
        study::LIMIT => table(&errors, &errors, |_| reference("number")),
        "game" => described(about.name, about.summary),
        "strategies" => one_or_many(reference(&format!("{}-strategy", about.name))),
        "extras" => some_of(presentation(about).extras()),
        "show" => some_of(Topic::all_words()),
        "measures" => some_of(about.terms.measure_names()),
        other => common(other),
    });
    add_game_params(&mut schema, game);
    schema
}

/// An `enum` must not be empty.
fn some_of(words: Vec<&str>) -> Value {
    if words.is_empty() {
        json!({ "type": "array", "maxItems": 0 })
    } else {
        one_or_many(one_of(words))
    }
}

fn native_strategy(listing: &Listing) -> Kind {
    let mut schema = table(&strategy::KEYS, &["name"], common);
    schema["properties"]["name"] = described(listing.name, listing.summary);
    add_params(&mut schema, &listing.params);
    (listing.name, schema)
}

fn external_strategy() -> Kind {
    let keys = [&strategy::KEYS[..], &external::KEYS, &[files::KEY]].concat();
    let mut schema = table(&keys, &["name", "command"], common);
    schema["properties"]["name"] = described(program::EXTERNAL, programs::SUMMARY);
    (program::EXTERNAL, schema)
}

fn statistic_or<'a>(other_words: impl IntoIterator<Item = &'a str>) -> Value {
    let named = Statistic::NAMED.map(|(word, _)| word);
    let words = BTreeSet::from_iter(named.into_iter().chain(other_words));
    json!({ "anyOf": [one_of(words), { "type": "string", "pattern": "^p[0-9]{1,2}([.][0-9]+)?$" }] })
}

fn claim_schema(registry: &Registry) -> Value {
    let solvers = registry.solvers();
    let quantities = solvers.iter().flat_map(|(_, solver)| solver.quantities());
    let keys = [&claims::KEYS[..], &query::KEYS].concat();
    let mut schema = table(&keys, &["id", "says"], |key| match key {
        "expect" => one_of(Verdict::all_words()),
        "growth" => one_of(Growth::all_words()),
        "measure" => json!({ "anyOf": [any_measure(registry), one_of(MoveQuantity::all_words())] }),
        "statistic" => statistic_or(quantities.clone()),
        "solve" => one_of(solvers.iter().map(|(game, _)| *game)),
        "value" | "at_least" | "at_most" => {
            json!({ "anyOf": [reference("number"), { "type": "object", "required": ["solve"] }] })
        }
        other => common(other),
    });
    for (key, kind) in solvers.iter().flat_map(|(_, solver)| solver.details()) {
        schema["properties"][key] = match kind {
            DetailKind::Text => of_type(["string", "integer"]),
            DetailKind::Flag => of_type("boolean"),
            DetailKind::Count | DetailKind::Number => reference("number"),
        };
    }
    schema
}

fn figure_schema(registry: &Registry) -> Value {
    let formula = of_type(["string", "number"]);
    let labelled_formula = table(&["formula", "label"], &["formula"], |_| formula.clone());
    table(&figures::KEYS, &[], |key| match key {
        "measure" => any_measure(registry),
        "statistic" => statistic_or(Quantity::BEYOND_STATISTICS.map(|(word, _)| word)),
        "scale" | "x_scale" | "y_scale" => one_of(AxisScale::all_words()),
        "x_range" | "y_range" => {
            json!({ "type": "array", "items": reference("number"), "minItems": 2, "maxItems": 2 })
        }
        "width" | "height" | "font_size" => of_type(["number", "string"]),
        "reference" => one_or_many(by_type("object", labelled_formula.clone(), formula.clone())),
        other => common(other),
    })
}
