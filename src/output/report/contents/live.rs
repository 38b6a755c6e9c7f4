//! What a live panel offers: the published cells to start from, and the declared parameters.

use serde_json::{Map, Value, json};

use crate::analysis::{Analysis, Group, StudyData, Variant};
use crate::content::Language;
use crate::game::params::{Param, Params};
use crate::game::{AnyGame, Listing, rival};
use crate::output::report::live::ENGINE;
use crate::stats::Estimate;
use crate::support::json;
use crate::support::lists::evenly;

const MOST_STUDIES: usize = 12;
/// Of a study.
const MOST_SERIES: usize = 64;
/// Of a panel, at about 150 bytes each.
const MOST_CELLS: usize = 1500;
/// In bytes of JSON. Longer ones, such as thousands of weights, fit no control.
const LONGEST_VALUES: usize = 500;
/// Unless an article names a size, a panel starts at the one nearest to this.
const USUAL_N: u64 = 1000;

/// The cell that a panel starts from, as far as it is named.
#[derive(Default)]
pub struct Start<'s> {
    pub label: Option<&'s str>,
    pub n: Option<u64>,
}

/// Whether this build and the experiment's settings let a page have panels.
pub fn is_possible(analysis: &Analysis) -> bool {
    let report = &analysis.results.outline.report;
    let frame = report.template.as_ref();
    let is_forbidden = frame.is_some_and(|frame| frame.forbids("wasm-unsafe-eval"));
    ENGINE.is_some() && report.interactive && !is_forbidden
}

/// It starts in the first of `studies` that a browser can play. `None` if there is none.
pub fn panel(studies: &[StudyData], start: &Start, language: &Language) -> Option<Value> {
    let offer = |data| Some((data, StudyData::game(data)?, series(data, start.label)?));
    let offered = Vec::from_iter(studies.iter().filter_map(offer).take(MOST_STUDIES));
    let (_, first_game, first_series) = offered.first()?;
    let controls_of = |variant: &&Variant| {
        listing(*first_game, variant).map_or(0, |listing| listing.params.len())
    };
    let first = match start.label {
        Some(label) => *first_series.iter().find(|each| each.label() == label)?,
        None => first_series.iter().copied().rev().max_by_key(controls_of)?,
    };
    let distance = |group: &&Group| group.n().abs_diff(start.n.unwrap_or(USUAL_N));
    let nearest = first.groups.iter().min_by_key(distance)?;
    let all_series: usize = offered.iter().map(|(.., series)| series.len()).sum();
    let cells_each = (MOST_CELLS / all_series).max(2);
    let of_series = |game, variant: &Variant| {
        let mut groups = evenly(&variant.groups, cells_each);
        if std::ptr::eq(variant, first) && !groups.iter().any(|group| group.n() == nearest.n()) {
            let place = groups.partition_point(|group| group.n() < nearest.n());
            groups.insert(place, nearest);
        }
        json!({
            "label": variant.label(),
            "strategy": variant.largest().cell.setup.strategy,
            "cells": Vec::from_iter(groups.into_iter().map(|group| cell(game, group))),
        })
    };
    let (mut games, mut of_studies) = (Map::new(), Vec::new());
    for (data, game, series) in &offered {
        games
            .entry(game.about().name)
            .or_insert_with(|| of_game(*game, language));
        of_studies.push(json!({
            "title": data.heading(),
            "game": game.about().name,
            "paired": data.study.paired,
            "series": Vec::from_iter(series.iter().map(|variant| of_series(*game, variant))),
        }));
    }
    let (label, n) = (first.label(), nearest.n().to_string());
    Some(json!({ "games": games, "studies": of_studies, "label": label, "n": n }))
}

fn listing<'g>(game: &'g dyn AnyGame, variant: &Variant) -> Option<&'g Listing> {
    playable(game).find(|listing| listing.name == variant.largest().cell.setup.strategy)
}

fn playable(game: &dyn AnyGame) -> impl Iterator<Item = &Listing> {
    game.strategies()
        .into_iter()
        .filter(|listing| listing.is_built_in && !listing.is_native_only)
}

/// Those in which only built-in strategies play, with the `wanted` one among them.
fn series<'d, 'a>(data: &'d StudyData<'a>, wanted: Option<&str>) -> Option<Vec<&'d Variant<'a>>> {
    let game = data.game()?;
    let is_playable = |variant: &&Variant| {
        let setup = &variant.largest().cell.setup;
        let opponent = rival::name_of(setup.params.value(rival::KEY));
        listing(game, variant).is_some()
            && opponent.is_none_or(|name| playable(game).any(|listing| listing.name == name))
            && json::compact(&setup.lists.params_in_full(&setup.params)).len() <= LONGEST_VALUES
    };
    let all = Vec::from_iter(data.variants.iter().filter(is_playable));
    let mut series = Vec::from_iter(evenly(&all, MOST_SERIES).into_iter().copied());
    if !series.iter().any(|variant| Some(variant.label()) == wanted) {
        series.extend(all.iter().find(|variant| Some(variant.label()) == wanted));
    }
    (!series.is_empty()).then_some(series)
}

fn cell(game: &dyn AnyGame, group: &Group) -> Value {
    let mean = group.capped_mean();
    // Of these very games, as a replay gives it, even where the exact chance is known.
    let errors = group.errors.as_ref();
    let wrong = errors.map(|own| Estimate::share(own.histogram.count_within(1, 1), own.trials));
    json!({
        "n": group.n().to_string(),
        "values": values(game, group),
        "runs": Vec::from_iter(group.seeds().iter().map(|cell| [cell.seed, cell.tally.games()].map(|count| count.to_string()))),
        "mean": [mean.value, mean.low, mean.high],
        "unfinished": group.unfinished,
        "wrong": wrong.map(|share| [share.value, share.low, share.high]),
        "exact": group.cell.exact_mean,
        "digest": group.histogram.digest(),
    })
}

/// Without defaults, so that one which depends on n follows it.
fn values(game: &dyn AnyGame, group: &Group) -> Params {
    let setup = &group.cell.setup;
    let mut values = setup.lists.params_in_full(&setup.params).into_owned();
    let own = playable(game)
        .filter(|listing| listing.name == setup.strategy)
        .flat_map(|listing| &listing.params);
    for param in game.about().params.iter().chain(own) {
        let mut without = setup.clone();
        let value = without.params.edit().remove(param.name);
        let is_filled_in = || {
            game.matchup_of(&without)
                .is_some_and(|matchup| matchup.setup() == setup)
        };
        if value.is_some_and(|value| value == param.default || (param.is_count() && is_filled_in()))
        {
            values.edit().remove(param.name);
        }
    }
    values
}

fn of_game(game: &dyn AnyGame, language: &Language) -> Value {
    let about = game.about();
    let controls = |params: &[Param]| {
        Vec::from_iter(params.iter().map(|param| control(param, game, language)))
    };
    json!({
        "size": language.plural(&about.terms.size),
        "unit": language.plural(&about.terms.outcome.unit),
        "max_n": about.max_n as f64,
        "is_for_two": about.terms.is_for_two(),
        "controls": controls(&about.params),
        "strategies": Vec::from_iter(playable(game).map(|listing| json!({ "name": listing.name, "controls": controls(&listing.params) }))),
    })
}

fn control(param: &Param, game: &dyn AnyGame, language: &Language) -> Value {
    let about = format!("about-{}", param.name.replace('_', "-"));
    let samples = match param.range() {
        _ if param.is_strategy() => playable(game).map(|listing| listing.name.into()).collect(),
        Some(_) => Vec::new(),
        None => param.samples(),
    };
    json!({
        "key": param.name,
        "about": language.say_if(language.has(&about), &about).unwrap_or_default(),
        "default": param.default,
        "choices": param.choices(),
        "range": param.range().map(|ends| ends.map(|end| end.min(f64::MAX))),
        "is_whole": param.is_count(),
        "samples": samples,
    })
}
