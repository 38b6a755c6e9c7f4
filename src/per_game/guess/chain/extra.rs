//! The extra `chain`: a study's chains at the start of a game, and near its end.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use super::exhibits::{self, Case};
use crate::built_in::guess::Guess;
use crate::built_in::guess::exact::{Interval, optimal};
use crate::built_in::guess::hints::WrongGuess;
use crate::built_in::guess::mcmc::diagnosis::{Diagnosis, Situation};
use crate::built_in::guess::mcmc::{ChainPlayer, NAME, params};
use crate::content::{Exhibit, Language, say};
use crate::game::params::Settings;
use crate::per_game::Played;
use crate::support::input::InputError;
use crate::support::lists::group_by;
use crate::support::sync::lock;

const MOST_CHAINS: usize = 4;
/// Near the end of a game, at most this many numbers are left.
const FEW_LEFT: u64 = 2;

/// Refuses a study that could show nothing.
pub fn check_study(cells: &[Played<Guess>]) -> Result<(), InputError> {
    let chains = shown_chains(cells);
    if chains.is_empty() {
        return Err(InputError::in_key(
            "extras",
            "the extra \"chain\" looks inside `mcmc`, which this study does not play",
            "add \"mcmc\" to its `strategies`, or remove the extra",
        ));
    }
    let help = "choose a smaller `n_iter`, or remove the extra \"chain\"";
    for (_, player) in chains {
        Situation::new(player, Vec::new()).map_err(|error| error.with_help(help))?;
    }
    Ok(())
}

pub fn exhibits_of_study(cells: &[Played<Guess>], language: &Language) -> Vec<Exhibit> {
    let chains = shown_chains(cells);
    let mut diagnoses = Vec::new();
    for &(cell, player) in &chains {
        let mut moments = vec![Vec::new(), bisection(cell.rules.n)];
        moments.dedup_by_key(|answers| answers.len());
        for answers in moments {
            if let Ok(situation) = Situation::new(player, answers) {
                diagnoses.push((cell.label, diagnosed(situation, cell.seed)));
            }
        }
    }
    let mut cases = Vec::new();
    for (label, diagnosis) in &diagnoses {
        cases.push(Case::new(label, diagnosis, language));
    }
    if cases.is_empty() {
        return Vec::new();
    }
    let mut exhibits = exhibits::all(&cases, language);
    let all = cells.iter().filter(|cell| cell.setup.strategy == NAME);
    let complete = all.count() == chains.len();
    let about = say!(language, "chain-of-study", complete);
    exhibits[0].caption += &format!(" {about}");
    exhibits
}

/// A few of those at the largest n, as different as they can be.
fn shown_chains<'c, 'a>(
    cells: &'c [Played<'a, Guess>],
) -> Vec<(&'c Played<'a, Guess>, ChainPlayer)> {
    let params = params();
    let mut chains = Vec::new();
    for cell in cells.iter().filter(|cell| cell.setup.strategy == NAME) {
        // A user's strategy may have taken the name.
        let stored = &cell.setup.params;
        if params.iter().all(|param| stored.0.contains_key(param.name))
            && let Some(given) = Settings::from_stored(&params, stored, &cell.setup.lists)
        {
            chains.push((cell, ChainPlayer::new(cell.rules.n, &given)));
        }
    }
    let largest = chains.iter().map(|(cell, _)| cell.rules.n).max();
    chains.retain(|(cell, _)| Some(cell.rules.n) == largest);
    let alike = group_by(chains, |(_, player)| format!("{player:?}"));
    let mut others: Vec<_> = alike.into_values().map(|same| same[0]).collect();
    let mut shown = Vec::new();
    while shown.len() < MOST_CHAINS && !others.is_empty() {
        let novel = (0..others.len()).min_by_key(|&place| repeats(others[place].0, &shown));
        shown.extend(novel.map(|place| others.remove(place)));
    }
    shown
}

/// How often the values of its parameters occur among those `shown`.
fn repeats(cell: &Played<Guess>, shown: &[(&Played<Guess>, ChainPlayer)]) -> usize {
    let mut count = 0;
    for (other, _) in shown {
        let own = cell.setup.params.0.iter();
        let shared = own.filter(|(key, value)| other.setup.params.value(key) == *value);
        count += shared.count();
    }
    count
}

/// Toward a secret a little above the middle, where neither end of the range helps.
fn bisection(n: u64) -> Vec<WrongGuess> {
    let secret = n - n / 5 * 2;
    let mut left = Interval { low: 1, high: n };
    let mut answers = Vec::new();
    while left.width() > FEW_LEFT {
        let guess = optimal::middle(left.low, left.high);
        let secret_is_higher = secret >= guess;
        if secret_is_higher {
            left.low = guess + 1;
        } else {
            left.high = guess - 1;
        }
        answers.push(WrongGuess {
            guess,
            secret_is_higher,
        });
    }
    answers
}

/// A page is made up to three times: to try out an article, in its language, and in English.
fn diagnosed(situation: Situation, seed: u64) -> Arc<Diagnosis> {
    static KNOWN: LazyLock<Mutex<HashMap<String, Arc<Diagnosis>>>> = LazyLock::new(Mutex::default);
    let name = format!("{situation:?} {seed}");
    if let Some(known) = lock(&KNOWN).get(&name) {
        return Arc::clone(known);
    }
    let diagnosis = Arc::new(Diagnosis::new(situation, seed, 1));
    lock(&KNOWN).insert(name, Arc::clone(&diagnosis));
    diagnosis
}
