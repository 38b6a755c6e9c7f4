//! How an experiment file names the opponents in a game for two.

use super::common::{assert_refused, planned};

pub fn duel(keys: &str) -> String {
    format!("[[study]]\ngame = 'duel'\n{keys}")
}

fn labels(keys: &str) -> Vec<String> {
    let cells = planned(&duel(keys)).cells.into_iter();
    Vec::from_iter(cells.map(|cell| format!("{} {}", cell.label, cell.n())))
}

#[test]
fn an_opponent_is_swept_by_a_list_or_from_within() {
    let against = |opponent| {
        labels(&format!(
            "n = 4\nstrategies = 'greedy'\nopponent = {opponent}"
        ))
    };
    assert_eq!(against("{ name = 'greedy', capacity = 3 }"), ["greedy 4"]);
    let list = "['TO_WIN', { name = 'greedy', capacity = [3, 4] }, { name = 'greedy', recall = 0.5 }, { name = 'blind', label = 'Bob' }]";
    let expected = [
        "greedy(opponent=to-win) 4",
        "greedy(opponent=greedy(capacity=3)) 4",
        "greedy(opponent=greedy(capacity=4)) 4",
        "greedy(opponent=greedy(recall=0.5)) 4",
        "greedy(opponent=Bob) 4",
    ];
    assert_eq!(against(list), expected);
}

#[test]
fn a_default_opponent_spelled_out_plays_the_same_games() {
    let setup = |opponent: &str| {
        let source = duel(&format!("n = 4\nstrategies = 'greedy'\n{opponent}"));
        planned(&source).cells[0].setup().clone()
    };
    let in_full =
        "opponent = { name = 'Optimal', label = 'Bob', capacity = 'unlimited', recall = 1.0 }";
    assert_eq!(setup(""), setup(in_full));
    let forgetful = "opponent = { name = 'optimal', recall = 0.9 }";
    assert_ne!(setup(""), setup(forgetful));
}

#[test]
fn each_pairs_those_that_share_an_n() {
    let keys = "n = [2, 3]\nopponent = 'each'\nstrategies = ['greedy', 'optimal', { name = 'blind', n = 2 }]";
    let expected = [
        "greedy(opponent=optimal) 2",
        "greedy(opponent=optimal) 3",
        "greedy(opponent=blind) 2",
        "optimal(opponent=greedy) 2",
        "optimal(opponent=greedy) 3",
        "optimal(opponent=blind) 2",
        "blind(opponent=greedy) 2",
        "blind(opponent=optimal) 2",
    ];
    assert_eq!(labels(keys), expected);
}

#[test]
fn a_wrong_opponent_is_refused_at_its_line() {
    for (opponent, expected) in [
        ("'gredy'", "`greedy`"),
        ("'perfect'", "a strategy of the game `memory`"),
        ("[]", "at least one strategy"),
        ("7", "a name or a table"),
        ("{ capacity = 7 }", "has no `name`"),
        ("{ name = 'blind', capacity = 7 }", "parameter of `greedy`"),
        ("{ name = 'greedy', trials = 7 }", "no `trials` of its own"),
        ("['greedy', 'each']", "without a list"),
        (
            "['greedy', 'greedy']",
            "two opponents have the label `greedy`",
        ),
        (
            "['greedy', { name = 'greedy', label = 'Bob', recall = 1 }]",
            "`greedy` and `Bob` are the same opponent",
        ),
        (
            "{ name = 'external', command = ['x'], params = { starts = [1, 2] } }",
            "`starts` is a key of the game",
        ),
        ("'each'", "nobody to play against"),
        (
            "{ name = 'greedy', capacity = { from = 1, to = 5000 }, recall = { from = 0, to = 1, step = 0.001 } }",
            "limit of 1,000,000",
        ),
    ] {
        let keys = format!("opponent = {opponent}\nn = 4\nstrategies = 'greedy'");
        assert_refused(&duel(&keys), &[expected, "x.toml:3:"]);
    }
}

#[test]
fn two_entrants_of_one_label_are_refused_at_the_second() {
    for first in ["", "'blind', "] {
        let keys = format!("n = 4\nopponent = 'each'\nstrategies = [{first}'greedy',\n'greedy']");
        assert_refused(&duel(&keys), &["have the label `greedy`", "x.toml:6:"]);
    }
}

#[test]
fn only_a_game_for_two_has_wins() {
    let source = "study = { game = 'memory', n = 4, strategies = 'perfect' }\nfigure = { statistic = 'wins' }";
    assert_refused(source, &["only a game for two"]);
}

#[test]
fn a_share_in_per_cent_is_refused() {
    let source = |bound: &str| {
        let claim = "id = 'a', says = 'A.', strategy = 'greedy', statistic = 'wins'";
        let keys = duel("n = 4\nstrategies = 'greedy'");
        format!("claim = {{ {claim}, at_most = {bound} }}\n{keys}")
    };
    planned(&source("'60%'"));
    for bound in ["60", "0.6, tolerance = 3"] {
        assert_refused(&source(bound), &["a share from 0 to 1"]);
    }
}
