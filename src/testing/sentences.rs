//! What must hold of the findings of any experiment.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::bets::Bets;
use super::families::Families;
use super::german::visible;
use super::{play, seeded};
use crate::analysis::findings::answer::{Answer, Scope};
use crate::analysis::findings::{Fact, findings};
use crate::analysis::{Analysis, Group};
use crate::content::Language;
use crate::game::Registry;
use crate::output::Publication;
use crate::output::sentences::names::Names;
use crate::output::sentences::points;
use crate::{Better, Cell, Description, Game, Lab, Param, Trial};

const LONG_LABEL: &str = "Übung 7, zweiter Anlauf von Gruppe Süd, nach langem Hin und Her";

struct Kind {
    game: &'static str,
    sizes: &'static [&'static str],
    keys: &'static [&'static str],
    strategies: [&'static str; 4],
}

const KINDS: [Kind; 8] = [
    Kind {
        game: "guess",
        sizes: &["1", "100", "[3, 40]", "[8, 32, 128, 512]"],
        keys: &[
            "",
            "secret = ['uniform', 'adversary']",
            "secret = [1, { zipf = 1 }]",
            "max_attempts = [6, 40]",
            "measures = ['work', 'wasted']",
        ],
        strategies: [
            "'bisect'",
            "'random'",
            "'mcmc', n_iter = [5, 50], beta = [1, 10]",
            "'minimax', tie = ['lowest', 'random']",
        ],
    },
    Kind {
        game: "memory",
        sizes: &["6", "[2, 4, 8]"],
        keys: &[""],
        strategies: [
            "'perfect'",
            "'blind'",
            "'forgetful', capacity = [2, 4, 30]",
            "'forgetful', recall = 0.9",
        ],
    },
    Kind {
        game: "noisy",
        sizes: &["30", "[8, 32, 128]"],
        keys: &["noise = 0.1", "noise = [0, 0.2]"],
        strategies: [
            "'bayes'",
            "'restart'",
            "'sample'",
            "'mcmc', n_iter = 30, beta = [2, 10]",
        ],
    },
    Kind {
        game: "culprit",
        sizes: &["50", "[10, 100]"],
        keys: &[
            "repro = 0.5",
            "repro = [0.5, 0.9]\nlimit = { wrong = 0.05 }",
            "max_tests = 15",
        ],
        strategies: [
            "'bayes'",
            "'retry', times = [1, 3, 9]",
            "'bayes', confidence = [0.8, 0.99]",
            "'retry', times = 2",
        ],
    },
    Kind {
        game: "mastermind",
        sizes: &["3", "[2, 3]"],
        keys: &["", "colours = [3, 5]", "measures = 'work'"],
        strategies: [
            "'knuth'",
            "'random'",
            "'first'",
            "'mcmc', n_iter = [10, 100]",
        ],
    },
    Kind {
        game: "duel",
        sizes: &["6", "[3, 8]"],
        keys: &[
            "",
            "opponent = ['greedy', 'optimal']",
            "starts = ['player', 'opponent']",
        ],
        strategies: [
            "'optimal'",
            "'greedy'",
            "'greedy', capacity = [2, 5]",
            "'to-win'",
        ],
    },
    Kind {
        game: "bets",
        sizes: &["10", "[5, 10, 20]"],
        keys: &["", "measures = ['wins', 'losses']"],
        strategies: [
            "'bet'",
            "'bet', risk = 0",
            "'bet', risk = [0.4, 0.45, 0.5]",
            "'bet', risk = 0.01, loss = 100",
        ],
    },
    Kind {
        game: "families",
        sizes: &["1", "[1, 2, 4]"],
        keys: &[""],
        strategies: [
            "'draw'",
            "'draw', shift = [-2, 0.01]",
            "'draw', family = ['pareto-1.5', 'rare-losses']",
            "'draw', shift = [0, 1e-9], scale = [1, 1.000001]",
        ],
    },
];

fn registry() -> Registry {
    Lab::new().game(Bets).game(Families).game(Lines).registry()
}

fn any_experiment() -> impl Strategy<Value = String> {
    (0..KINDS.len()).prop_flat_map(|kind| {
        let Kind { game, sizes, keys, strategies } = &KINDS[kind];
        let chosen = subsequence(&strategies[..], 1..=4).prop_shuffle();
        let manner = (select(&[3, 40, 600]), any::<bool>(), any::<bool>(), 0..1000);
        (select(*sizes), select(*keys), chosen, manner).prop_map(move |(n, keys, chosen, (trials, paired, is_wordy, seed))| {
            let labels = [if is_wordy { LONG_LABEL } else { "Anna" }, "Bert", "Cleo", "Dirk"];
            let tables = Vec::from_iter(chosen.iter().zip(labels).map(|(keys, label)| format!("{{ label = '{label}', name = {keys} }}")));
            format!(
                "report = {{ language = 'de' }}\n[[study]]\nid = 's'\ngame = '{game}'\nn = {n}\n{keys}\ntrials = {trials}\npaired = {paired}\nseed = {seed}\nstrategies = [{}]",
                tables.join(", ")
            )
        })
    })
}

/// By how many standard errors `one` is better than `other`, were their games independent.
fn welch(one: &Group, other: &Group) -> f64 {
    let mean_and_variance = |group: &Group| match group.stored_exact_mean() {
        Some(exact) => (exact, 0.0),
        None => (group.moments.mean, group.moments.se().powi(2)),
    };
    let [(own, own_variance), (others, others_variance)] = [one, other].map(mean_and_variance);
    (one.better().cost(others) - one.better().cost(own)) / (own_variance + others_variance).sqrt()
}

fn assert_tested(answer: &Answer) {
    for table in answer.tables() {
        let study = table.ranking.study;
        let [leader] = table.leaders()[..] else {
            continue;
        };
        // Pairs have a smaller error, and wrong answers and unfinished games rank before means.
        if study.study.paired || study.has_errors() {
            continue;
        }
        for rival in &table.ranking.entries[1..] {
            let is_shown = rival.group.unfinished > 0 || welch(leader.group, rival.group) > 1.96;
            let labels = [leader.group.label(), rival.group.label()];
            assert!(is_shown, "{labels:?}");
        }
    }
}

/// What is left without the user's own words, which stand in quotes.
fn our_words(sentence: &str) -> String {
    String::from_iter(sentence.split(['„', '“', '”']).step_by(2))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn findings_are_tested_brief_and_in_the_readers_language(source in any_experiment()) {
        let registry = registry();
        let results = play(&source, &registry);
        let analysis = Analysis::new(&results, &registry, &[]);
        let found = findings(&analysis, &[]);
        let own = &found.by_study[0].all;
        prop_assert!(matches!(own[0].fact, Fact::Answer(_) | Fact::Unavoidable(_)));
        for finding in own {
            if let Fact::Answer(answer) = &finding.fact {
                assert_tested(answer);
            }
        }
        for language in ["en", "de"].map(|code| Language::with_code(code).unwrap()) {
            let names = Names::new(&analysis.studies[0], language);
            let sentences = Vec::from_iter(own.iter().map(|finding| points::sentence(finding, &names)));
            println!("{}\n", sentences.join("\n  - "));
            prop_assert!(sentences.concat().matches(LONG_LABEL).count() <= 1, "{:?}", sentences);
            for sentence in &sentences {
                let is_repeated = ["Übung", "Anna", "Bert", "Cleo", "Dirk"].iter().any(|label| sentence.matches(label).count() > 2);
                let is_untidy = ["  ", " ,", " :", " .", "{", "NaN", "inf"].iter().any(|slip| sentence.contains(slip));
                let words = our_words(sentence);
                prop_assert!(!is_repeated && !is_untidy && words.chars().count() < 300, "{}", sentence);
            }
        }
        // A user's own game has its own names for things.
        if !source.contains("'bets'") && !source.contains("'families'") {
            let publication = Publication::render(&analysis);
            let (_, page) = publication.files.iter().find(|(name, _)| name == "report.html").unwrap();
            let page = String::from_utf8_lossy(page);
            let text = visible(page.split_once("</main>").unwrap().0);
            // A key may stand in a label or a setting, before its value.
            for word in text.split([' ', '\n', ',', '.', ':', '(', ')']) {
                let keys = ["work", "wasted", "wrong", "mean", "solve", "trials", "attempts", "lead", "wins", "best", "tied", "the"];
                prop_assert!(!keys.contains(&word), "`{}` in: {}", word, text);
            }
        }
    }
}

/// A normal outcome with the deviation 1, whose mean rises by `slope` from n = 1 to 4 and is 0 half-way.
struct Lines;

impl Game<f64> for Lines {
    fn describe(&self) -> Description {
        let slope = Param::number("slope", 0.0, -9.0..=9.0, "");
        let copy = Param::count("copy", 0, 0..=9, "");
        let lines = Description::new("lines", "").outcome("point", "points", Better::Lower);
        lines.strategy("line", "", [slope, copy])
    }

    fn play(&self, cell: &Cell, trial: &mut Trial) -> f64 {
        let noise = crate::stats::distributions::normal_critical(trial.rng().unit().max(1e-12));
        cell.params().number("slope") * (cell.n() as f64 - 2.5) / 3.0 + noise
    }
}

/// In how many of 400 experiments the answer puts some strategies before others, and says that it depends.
fn answers(strategies: &str) -> [usize; 2] {
    let registry = registry();
    let mut counts = [0; 2];
    for seed in 0..400 {
        let source = format!(
            "study = {{ game = 'lines', n = [1, 2, 3, 4], seed = {seed}, trials = 200, strategies = [{strategies}] }}"
        );
        let results = play(&source, &registry);
        let analysis = Analysis::new(&results, &registry, &[]);
        let found = findings(&analysis, &[]);
        let Fact::Answer(answer) = &found.by_study[0].all[0].fact else {
            panic!("{source}")
        };
        let depends = matches!(answer.scope, Scope::Depends(..));
        counts[usize::from(depends)] += usize::from(depends || answer.table.runner_up().is_some());
    }
    println!("{strategies}: {counts:?}");
    counts
}

#[test]
fn equal_strategies_seldom_get_a_winner_and_lines_that_cross_are_seen() {
    // 6% of 400, and three standard errors.
    for copies in ["[0, 1]", "{ from = 0, to = 9 }"] {
        let [best, depends] = answers(&format!("{{ name = 'line', copy = {copies} }}"));
        assert!(best + depends <= 24 + 14 && depends <= 4);
    }
    // At either end they are 4 standard errors apart. Student's test at 5% / 4 finds both with a chance of 87%.
    let [_, depends] = answers("{ name = 'line', slope = [0, 0.8] }");
    assert!(depends >= 348 - 20);
}
