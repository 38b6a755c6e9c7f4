//! What is said of a program whose games do not follow from their seeds.

use crate::programs::{Anomaly, Cause};

const DRAW_FROM_THE_SEED: &str = "draw each game's random numbers from its `seed`: in Python, from `rng`, \
     `random` or `numpy.random`, or from a generator that is made within the game and is given no fixed seed";

/// `program` names it with its cell.
pub fn warning(program: &str, anomaly: Anomaly) -> String {
    match anomaly {
        Anomaly::Irreproducible(trial, cause) => format!(
            "{program} played trial {trial} twice, and the games came out differently, so its results \
             cannot be reproduced or resumed. {}",
            explanation(cause)
        ),
        Anomaly::Erratic => format!(
            "{program} draws random numbers apart from each game's `seed`; so its results cannot be \
             reproduced, and nothing checks that it forgets earlier secrets\nhelp: {DRAW_FROM_THE_SEED}"
        ),
        Anomaly::OneBatch => format!(
            "{program} plays the same batch whatever its seed, so games are counted more than once, and the \
             intervals are too narrow\nhelp: draw from the `rng` that it is given, and remove any seed of its \
             own, such as `default_rng(1)`"
        ),
        Anomaly::Remembers => format!(
            "{program} plays differently after other games, and could tell which secrets are left; \
             so each of its games gets a new process, which is slow"
        ),
    }
}

fn explanation(cause: Cause) -> String {
    match cause {
        Cause::Unseeded => format!(
            "Even two new processes differ, so it draws on something that guesslab cannot seed: a \
             `random.Random()` without a seed, numbers drawn or a generator made while the script loads, \
             the clock, or the order of a set of objects\nhelp: {DRAW_FROM_THE_SEED}"
        ),
        Cause::OwnGenerator => format!(
            "Its games repeat whatever their seed: every process plays the same series, as with a \
             `default_rng(1)` that is made once. So games are counted more than once, and the intervals \
             are too narrow\nhelp: {DRAW_FROM_THE_SEED}. Only a program that needs no random numbers is \
             `deterministic`"
        ),
        Cause::Unclear => format!(
            "Either it draws on something that guesslab cannot seed, or something carries over from game to \
             game. With a generator that is made once, as by `default_rng(1)`, games repeat whatever their \
             seed, and the intervals are too narrow\nhelp: {DRAW_FROM_THE_SEED}. Only a program that needs no \
             random numbers is `deterministic`"
        ),
        Cause::KeepsState => format!(
            "Something carries over from game to game, such as a global variable, or a file that it reads \
             has changed meanwhile. With a seeded generator that is made once, every process repeats its \
             numbers, and the intervals are too narrow\n\
             help: keep each game's state apart, and {DRAW_FROM_THE_SEED}"
        ),
    }
}

/// For the first of `cells` whose games all went alike.
pub fn all_alike(program: &str, cells: usize) -> String {
    let others = match cells {
        1 => String::new(),
        2 => ", and those of one more cell,".into(),
        _ => format!(", and those of {} more cells,", cells - 1),
    };
    format!(
        "the games of {program}{others} repeat whatever their seed, so their spread of 0 says nothing\n\
         help: if the code sets a seed of its own, as by `random.seed(42)` or `default_rng(1)`, remove \
         that; if it needs no random numbers, declare it `deterministic = true`; if other outcomes are \
         only rare, play more trials"
    )
}
