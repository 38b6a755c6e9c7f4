//! Refuses names and defaults that an experiment file could not use. Such a mistake is in the program, so
//! it is a panic, and shows at the first start.

use std::collections::HashSet;

use crate::experiment::{STRATEGY_KEYS, STUDY_KEYS};
use crate::game::params::Param;
use crate::game::{About, AnyGame, Listing, program, rival};
use crate::support::input::canonical_name;

pub fn check_strategy(listing: &Listing, game: &About) {
    assert_not_reserved("strategy", listing.name);
    assert!(
        !game.terms.is_for_two() || canonical_name(listing.name) != rival::EACH,
        "the strategy name `each` is reserved"
    );
    let taken = STRATEGY_KEYS.into_iter().chain(names(&game.params));
    assert_distinct(listing.name, "parameter", taken, names(&listing.params));
}

pub fn check_game(game: &dyn AnyGame) {
    let about = game.about();
    let strategies = game.strategies();
    assert_not_reserved("game", about.name);
    assert!(
        !strategies.is_empty(),
        "the game `{}` has no strategy: add one with `Description::strategy`",
        about.name
    );
    let strategy_names = strategies.iter().map(|listing| listing.name);
    assert_distinct(about.name, "strategy", [], strategy_names);
    assert_distinct(about.name, "parameter", STUDY_KEYS, names(&about.params));
    let (outcome, measures) = (&*about.terms.outcome.name, about.terms.measure_names());
    assert_distinct(about.name, "measure", [outcome], measures);
    for listing in &strategies {
        check_strategy(listing, about);
    }
    let of_strategies = strategies.iter().flat_map(|listing| &listing.params);
    for param in about.params.iter().chain(of_strategies) {
        assert!(
            param.accepts_its_default(),
            "the default of `{}` is {}, but it must be {}",
            param.name,
            param.default,
            param.accepted()
        );
    }
}

fn names(params: &[Param]) -> impl Iterator<Item = &str> {
    params.iter().map(|param| param.name)
}

fn assert_not_reserved(kind: &str, name: &str) {
    assert!(
        canonical_name(name) != program::EXTERNAL,
        "the {kind} name `{name}` is reserved"
    );
}

fn assert_distinct<'a>(
    owner: &str,
    kind: &str,
    taken: impl IntoIterator<Item = &'a str>,
    names: impl IntoIterator<Item = &'a str>,
) {
    let mut taken: HashSet<String> = taken.into_iter().map(canonical_name).collect();
    for name in names {
        assert!(
            taken.insert(canonical_name(name)),
            "`{owner}` cannot have a {kind} called `{name}`: the name is taken"
        );
    }
}
