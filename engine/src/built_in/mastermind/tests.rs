//! The shortcuts against plain twins, and the totals against published ones.

use std::collections::{BTreeMap, HashMap};

use proptest::prelude::*;

use super::board::Board;
use super::code::{Answer, Code};
use super::hints;
use super::method::Method::{Entropy, Expected, Knuth, Optimal, Parts};
use super::method::{Method, Plan};
use super::search::lanes::{Blocks, Counter, Probe};
use super::search::tree::{Node, Position, Tree};
use crate::support::rng::StreamKey;
use crate::support::vectors::with_vectors;
use crate::testing::seeded;

const RULES: [Method; 4] = [Knuth, Expected, Entropy, Parts];

fn board(pegs: usize, colours: usize, repeats: bool) -> Board {
    Board::new(pegs as u64, colours as u64, repeats).unwrap()
}

/// As the rules word it.
fn plain_answer(secret: &Code, guess: &Code) -> Answer {
    let pairs = secret.pegs().iter().zip(guess.pegs());
    let black = pairs.filter(|(a, b)| a == b).count() as u8;
    let count = |code: &Code, colour| code.pegs().iter().filter(|&&own| own == colour).count();
    let common = (1..=35).map(|colour| count(secret, colour).min(count(guess, colour)));
    let white = common.sum::<usize>() as u8 - black;
    Answer { black, white }
}

fn plain_parts(candidates: &[Code], guess: &Code) -> BTreeMap<(u8, u8), Vec<Code>> {
    let mut parts = BTreeMap::<_, Vec<_>>::new();
    for candidate in candidates {
        let Answer { black, white } = candidate.answer(guess);
        parts.entry((black, white)).or_default().push(*candidate);
    }
    parts
}

#[test]
fn codes_are_listed_in_the_order_of_their_numerals() {
    for (board, count) in [(board(3, 11, true), 1331), (board(4, 10, false), 5040)] {
        let names = Vec::from_iter(board.codes().map(|code| code.to_string()));
        assert!(names.is_sorted_by(|a, b| a < b) && names.len() == count);
        assert!(board.codes().all(|code| board.fault_of(code).is_none()));
    }
    assert_eq!(board(4, 10, false).nth(5039), Code::parse("a987").unwrap());
}

proptest! {
    #![proptest_config(seeded(60))]

    /// With more candidates than a byte can count, and a last block that is not full.
    #[test]
    fn lanes_count_the_plain_parts(pegs in 1..=15usize, colours in 1..=35usize, seed in 0..99u64) {
        let board = board(pegs, colours, true);
        let mut rng = StreamKey::named("lanes").trial(seed);
        let mut draw = |count| Vec::from_iter((0..count).map(|_| board.random(&mut rng)));
        let (mut guesses, candidates) = (draw(40), draw(600));
        guesses.sort();
        let probes = Vec::from_iter(candidates.iter().map(Probe::new));
        let mut counter = Counter::new(board);
        for block in Blocks::new(board, guesses).iter() {
            let portable = counter.parts(&block, &probes).to_vec();
            let widest = with_vectors(#[inline(always)] || counter.parts(&block, &probes).to_vec());
            prop_assert_eq!(&portable, &widest);
            for (lane, guess) in block.codes.iter().enumerate() {
                let answers = Vec::from_iter(candidates.iter().map(|each| plain_answer(each, guess)));
                prop_assert!(candidates.iter().map(|each| each.answer(guess)).eq(answers.clone()));
                for (answer, sizes) in board.answers().into_iter().zip(&portable) {
                    let count = answers.iter().filter(|&&each| each == answer).count();
                    prop_assert_eq!(sizes[lane] as usize, count);
                }
            }
        }
    }
}

/// Tries every code, without symmetry and without stopping early.
fn plain_guess(board: Board, method: Method, candidates: &[Code]) -> Code {
    let score = |guess: &Code| {
        let parts = plain_parts(candidates, guess);
        let sizes = parts.values().map(|part| part.len() as f64);
        match method {
            Knuth => sizes.fold(0.0, f64::max),
            Expected => sizes.map(|size| size * size).sum(),
            Entropy => sizes.map(|size| size * size.ln()).sum(),
            _ => -(parts.len() as f64),
        }
    };
    let scored = Vec::from_iter(board.codes().map(|guess| (score(&guess), guess)));
    let scores = scored.iter().map(|&(score, _)| score);
    let least = scores.fold(f64::INFINITY, f64::min);
    let tied = scored.iter().filter(|(score, _)| *score <= least + 1e-9);
    let best = tied.min_by_key(|(_, guess)| (!candidates.contains(guess), *guess));
    best.unwrap().1
}

fn assert_plays_by_its_rule(plan: Plan, tree: &Tree, node: &Node, candidates: &[Code]) {
    let plain = plain_guess(plan.board, plan.method, candidates);
    assert_eq!(node.guess, plain, "{:?} on {candidates:?}", plan.method);
    for ((black, white), part) in plain_parts(candidates, &node.guess) {
        if part != [node.guess] {
            let next = tree.next(node, Answer { black, white }).unwrap();
            assert_plays_by_its_rule(plan, tree, next, &part);
        }
    }
}

#[test]
fn every_guess_of_the_one_step_rules_is_the_plain_one() {
    let repeating =
        [(1, 5), (2, 12), (3, 8), (4, 5), (8, 2)].map(|(pegs, colours)| board(pegs, colours, true));
    let others = [board(3, 9, false), board(5, 5, false)];
    for board in repeating.into_iter().chain(others) {
        for method in RULES {
            let plan = Plan::new(board, method, None).unwrap();
            let tree = plan.tree();
            assert_plays_by_its_rule(plan, &tree, tree.root(), &Vec::from_iter(board.codes()));
        }
    }
}

/// The smallest total, from every guess for every set. It remembers, but has no bound and no symmetry.
fn brute_force(board: Board, candidates: &[Code], known: &mut HashMap<Vec<Code>, u64>) -> u64 {
    if let Some(&total) = known.get(candidates) {
        return total;
    }
    let mut best = u64::MAX;
    for guess in board.codes() {
        let mut parts = plain_parts(candidates, &guess);
        parts.retain(|_, part| *part != [guess]);
        if parts.values().all(|part| part.len() < candidates.len()) {
            let totals = parts.values().map(|part| brute_force(board, part, known));
            best = best.min(candidates.len() as u64 + totals.sum::<u64>());
        }
    }
    known.insert(candidates.into(), best);
    best
}

#[test]
fn optimal_is_what_brute_force_finds() {
    let repeating =
        [(1, 6), (2, 6), (3, 4), (4, 3), (6, 2)].map(|(pegs, colours)| board(pegs, colours, true));
    let others = [board(2, 7, false), board(3, 5, false), board(4, 4, false)];
    for board in repeating.into_iter().chain(others) {
        let plan = Plan::new(board, Optimal, None).unwrap();
        let all = Vec::from_iter(board.codes());
        let mut known = HashMap::new();
        let plain = brute_force(board, &all, &mut known);
        assert_eq!(plan.tree().total(), plain, "{board:?}");
        // After any guess and any answer, other symmetries are left.
        for guess in board.codes().step_by(7) {
            for candidates in plain_parts(&all, &guess).into_values() {
                let plain = brute_force(board, &candidates, &mut known);
                let tree = plan.grow(Position::new(candidates, vec![guess]), 1, &|_| {});
                assert_eq!(tree.total(), plain, "{board:?}, {guess}");
            }
        }
    }
}

#[test]
fn a_tree_is_the_same_on_any_threads() {
    let board = board(4, 6, true);
    for method in [Entropy, Optimal] {
        let plan = Plan::new(board, method, None).unwrap();
        let [one, many] = [1, 5].map(|threads| {
            let tree = plan.grow(Position::at_the_start(board), threads, &|_| {});
            Vec::from_iter(tree.levels().into_iter().flatten().map(|node| node.guess))
        });
        assert_eq!(one, many);
    }
}

#[test]
fn the_next_guess_of_a_game_under_way_is_the_plain_one() {
    let board = board(4, 7, true);
    for text in [
        "1122:1/0",
        "1234:0/1,5566:1/1",
        "7777:0/0",
        "1123:2/1,1214:2/1",
    ] {
        for method in RULES {
            let position = hints::position(board, text).unwrap();
            let plain = plain_guess(board, method, &position.candidates);
            let plan = Plan::new(board, method, None).unwrap();
            let tree = plan.grow(position, 2, &|_| {});
            assert_eq!(tree.root().guess, plain, "{method:?} after {text}");
        }
    }
}

#[test]
fn hints_name_only_the_answers_that_contradict_each_other() {
    let refusal = |text| hints::position(board(4, 6, true), text).err().unwrap();
    assert_eq!(
        refusal("1122:0/0, 3456:1/1; 1333:4/0").problem,
        "`1122:0/0` and `1333:4/0` contradict each other: no code fits them all"
    );
    let of_three = refusal("1122:0/0,3344:0/0,5566:0/0").problem;
    assert!(of_three.starts_with("`1122:0/0`, `3344:0/0` and `5566:0/0`"));
    for (text, problem) in [
        ("1122:1/0,1234:3/1", "no code gives the answer `1234:3/1`"),
        ("1122:200/200", "no code gives the answer `1122:200/200`"),
        ("1122:4/0", "after `1122:4/0` the game is over"),
        ("1122", "`1122` is not a hint"),
        ("1023:0/0", "`1023:0/0` has the digit 0, which is no colour"),
    ] {
        assert_eq!(refusal(text).problem, problem);
    }
    assert!(refusal("1127:0/0").problem.contains("colour beyond"));
}
