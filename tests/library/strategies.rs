//! Strategies in Rust for the built-in games.

use guesslab::{Experiment, Lab, Stream, Verdict, culprit, duel, mastermind, noisy};

/// Trusts the last answer, and forgets all others.
#[derive(Clone)]
struct Creep;

impl noisy::Strategy for Creep {
    fn guess(&mut self, view: &noisy::View, _: &mut Stream) -> u64 {
        match view.history.last() {
            None => 1,
            Some(&(guess, noisy::Answer::Higher)) => view.n.min(guess + 1),
            Some(&(guess, noisy::Answer::Lower)) => 1.max(guess - 1),
        }
    }
}

/// Tests the commit 1 once, and believes the result.
#[derive(Clone)]
struct Hasty;

impl culprit::Strategy for Hasty {
    fn next_move(&mut self, view: &culprit::View, _: &mut Stream) -> culprit::Move {
        match view.history.last() {
            None => culprit::Move::Test(1),
            Some(test) => culprit::Move::Name(if test.failed { 1 } else { view.n }),
        }
    }
}

#[test]
fn games_with_wrong_answers_take_strategies_in_rust() {
    let lab = Lab::new()
        .noisy("creep", "Steps by one.", [], |_, _| Creep)
        .culprit("hasty", "Tests once.", [], |_, _| Hasty);
    // The secret 2 is found after a wait for the first true answer: 1 + 1/0.75 attempts. Of two
    // commits, the first is missed in 40% of its games, and blamed in 10% of the other's.
    let experiment = "
        [[study]]\ngame = 'noisy'\nn = 2\nsecret = 2\nnoise = 0.25\nstrategies = 'creep'
        [[study]]\ngame = 'culprit'\nn = 2\nrepro = 0.6\nfalse_fail = 0.1\nstrategies = 'hasty'
        [[claim]]\nid = 'a'\nsays = 'A.'\nstrategy = 'creep'\nvalue = '7/3'\ntolerance = 0.05
        [[claim]]\nid = 'b'\nsays = 'B.'\nstrategy = 'hasty'\nmeasure = 'wrong'\nvalue = 0.25
        tolerance = 0.03";
    let results = lab.run(&Experiment::text(experiment)).unwrap();
    let verdicts = Vec::from_iter(results.claims().iter().map(|claim| claim.verdict));
    assert_eq!(verdicts, [Verdict::Confirmed; 2]);

    let alone = Experiment::text("[[study]]\ngame = 'culprit'\nn = 1\nstrategies = 'hasty'");
    let error = lab.run(&alone).err().unwrap().to_string();
    assert!(error.contains("nothing to test"), "{error}");
}

#[derive(Clone)]
struct Lowest;

impl mastermind::Strategy for Lowest {
    fn guess(&mut self, view: &mastermind::View, _: &mut Stream) -> mastermind::Code {
        view.codes().find(|code| view.is_candidate(code)).unwrap()
    }
}

#[test]
fn mastermind_takes_strategies_in_rust() {
    let lab = Lab::new().mastermind("lowest", "Guesses the lowest candidate.", [], |_, _| Lowest);
    let study =
        "[[study]]\ngame = 'mastermind'\nn = 4\nsecret = 'each'\ntrials = 1\nstrategies = 'lowest'";
    let results = lab.run(&Experiment::text(study)).unwrap();
    assert!((results.summaries()[0].mean - 7471.0 / 1296.0).abs() < 1e-12);
}

/// Turns two cards at random.
#[derive(Clone)]
struct Careless;

impl duel::Strategy for Careless {
    fn first(&mut self, view: &duel::View, rng: &mut Stream) -> duel::Move {
        duel::Move::Turn(any_of(view.table.on_table().collect(), rng))
    }

    fn second(&mut self, view: &duel::View, first: duel::Card, rng: &mut Stream) -> usize {
        let others = view.table.on_table().filter(|&card| card != first.position);
        any_of(others.collect(), rng)
    }
}

fn any_of(cards: Vec<usize>, rng: &mut Stream) -> usize {
    cards[rng.below(cards.len() as u64) as usize]
}

#[test]
fn a_duel_takes_strategies_in_rust_in_either_seat() {
    let lab = Lab::new().duel("careless", "Remembers nothing.", [], |_, _| Careless);
    // Whoever finds the first of two pairs takes both. A turn finds it once in three, so the
    // starter does with the chance (1/3) / (1 − 4/9) = 3/5, and leads by 2·(3/5 − 2/5).
    let study = "[[study]]\ngame = 'duel'\nn = 2\nstarts = 'player'\nopponent = 'each'
        strategies = ['careless', 'blind']";
    let results = lab.run(&Experiment::text(study)).unwrap();
    assert_eq!(results.summaries().len(), 2);
    for summary in results.summaries() {
        let se = (3.84 / summary.trials as f64).sqrt();
        assert!((summary.mean - 0.4).abs() < 4.0 * se, "{summary:?}");
    }
}
