//! Whatever puts strategies in order agrees on that order, and on ties.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::common::{column, played, published};
use super::families;
use super::seeded;

const GAMES: [(&str, [&str; 5]); 4] = [
    (
        "game = 'guess'\nn = 100",
        [
            "'bisect'",
            "'bisect', first = 36",
            "'knuth'",
            "'random'",
            "'mcmc'",
        ],
    ),
    (
        "game = 'guess'\nn = 30\nsecret = 'equilibrium'\nmax_attempts = 9",
        [
            "'bisect'",
            "'equilibrium'",
            "'minimax', tie = 'random'",
            "'random'",
            "'blind'",
        ],
    ),
    (
        "game = 'bets'\nn = 10",
        [
            "'bet'",
            "'bet', risk = 0",
            "'bet', risk = 0.45",
            "'bet', risk = 0.01, loss = 100",
            "'bet', loss = 0, risk = 0",
        ],
    ),
    (
        "game = 'families'\nn = 1",
        [
            "'draw'",
            "'draw', shift = 0.1",
            "'draw', family = 'FAMILY'",
            "'draw', family = 'FAMILY', scale = 30",
            "'draw', shift = 2, scale = 0",
        ],
    ),
];

fn any_study() -> impl Strategy<Value = String> {
    let strategies = subsequence(Vec::from_iter(0..5), 2..=5).prop_shuffle();
    let keys = (select(&[2, 12, 300]), any::<bool>(), any::<bool>(), 0..1000);
    (select(&GAMES), strategies, select(&families::NAMES), keys).prop_map(|((game, all), chosen, family, (trials, paired, has_versus, seed))| {
        let tables = Vec::from_iter(chosen.iter().map(|&place: &usize| format!("{{ name = {}, label = 's{place}' }}", all[place])));
        let versus = if has_versus { format!("versus = 's{}'", chosen[1]) } else { String::new() };
        format!(
            "[[study]]\nid = 's'\n{game}\ntrials = {trials}\npaired = {paired}\nseed = {seed}\n{versus}
            show = ['leaderboard', 'ranking', 'means']\nstrategies = [{}]",
            tables.join(", ").replace("FAMILY", family)
        )
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn all_outputs_have_the_order_of_ranking_csv(source in any_study()) {
        let results = played(&source);
        let publication = published(&results);
        let column = |file: &str, key: &str| {
            let (_, bytes) = publication.files.iter().find(|(name, _)| name == file).expect(file);
            column(&String::from_utf8_lossy(bytes), key)
        };
        let [labels, ranks, means] = ["label", "rank", "mean"].map(|key| column("ranking.csv", key));
        for (file, label, mean) in [
            ("tables/s-leaderboard.csv", "Strategy", "Mean"),
            ("tables/s-ranking.csv", "Strategy", "Mean"),
            ("figures/s-means.csv", "series", "y"),
        ] {
            prop_assert_eq!(&column(file, label), &labels, "{}", file);
            prop_assert_eq!(&column(file, mean), &means, "{}", file);
        }
        prop_assert_eq!(&column("tables/s-leaderboard.csv", "Rank"), &ranks);

        // The means run one way, apart from those that are only bounds; and equal ones share a rank.
        let is_bound = |label: &String| results.cells.iter().any(|cell| cell.label == *label && cell.tally.unfinished > 0);
        let sign = if source.contains("'bets'") { -1.0 } else { 1.0 };
        let costs = Vec::from_iter(means.iter().map(|mean| sign * mean.parse::<f64>().unwrap()));
        for place in (1..labels.len()).filter(|&place| is_bound(&labels[place - 1]) == is_bound(&labels[place])) {
            let gap = costs[place] - costs[place - 1];
            prop_assert!(gap >= 0.0);
            prop_assert_eq!(gap < 1e-9, ranks[place] == ranks[place - 1]);
        }

        // The finding, which the terminal prints too, names the table's leaders in their order.
        let words = ["best", "leading", "tied", "not measurable"];
        let standings = column("tables/s-ranking.csv", "Behind");
        let leaders = Vec::from_iter(labels.iter().zip(&standings).filter(|(_, standing)| words.contains(&standing.as_str())));
        let finding = &publication.headlines[0];
        let opening = finding.split(": ").nth(1).unwrap();
        let named = Vec::from_iter(opening.split(['“', '”']).filter(|piece| labels.iter().any(|label| label == piece)));
        prop_assert_eq!(named, Vec::from_iter(leaders.iter().take(3).map(|(label, _)| label.as_str())), "{}", finding);
        if let Some(&(first, standing)) = leaders.first() {
            prop_assert_eq!(first, &labels[0]);
            let phrases = [[" is best"; 2], [" in these games"; 2], [" jointly ", " equally well"], [" too close ", " no measurable "]];
            let phrases = phrases[words.iter().position(|word| word == standing).unwrap()];
            prop_assert!(phrases.iter().any(|phrase| opening.contains(phrase)) || (standing == "tied" && opening.contains(" in these games")), "{}: {}", standing, finding);
            let first_ranks = ranks.iter().filter(|rank| *rank == "1").count();
            prop_assert!(first_ranks <= leaders.len() && (standing != "tied" || first_ranks == leaders.len()));
        }
    }
}
