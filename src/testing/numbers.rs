//! Real numbers, tails and rankings, from the file to the page.

use super::{families, plan, play, play_plan, registry, rendered, try_plan};
use crate::analysis::Analysis;
use crate::analysis::claims::judge_all;
use crate::game::Registry;
use crate::output::Publication;
use crate::results::Verdict;
use crate::stats::Estimate;
use crate::{Better, Cell, Description, Experiment, Game, Lab, Measure, Trial};

fn claims(study: &str, queries: &[&str], registry: &Registry) -> Vec<(Verdict, Estimate)> {
    let mut source = format!("[[study]]\n{study}\n");
    for (id, query) in queries.iter().enumerate() {
        source += &format!("[[claim]]\nid = {id}\nsays = ''\n{query}\n");
    }
    let results = play(&source, registry);
    let analysis = Analysis::new(&results, registry, &[]);
    let judgements = judge_all(&analysis).into_iter();
    judgements
        .map(|each| (each.verdict, each.evidence.unwrap().measured))
        .collect()
}

#[test]
fn tails_and_unfinished_games_are_exact_where_the_distribution_is() {
    // Bisection finds 1, 2, 4, 8, 16, 32 and 37 of 100 numbers in 1 to 7 attempts.
    let expected = [
        ("above = 6", 0.37),
        ("above = 5.5", 0.69),
        ("below = 3", 0.03),
        ("statistic = 'p2.5'", 2.0),
        ("statistic = 'P31'", 5.0),
        ("statistic = 'rms'", 35.38f64.sqrt()),
    ];
    let queries =
        expected.map(|(keys, value)| format!("strategy = 'bisect'\n{keys}\nvalue = {value}"));
    let study = "game = 'guess'\nn = 100\ntrials = 5\nstrategies = 'bisect'";
    for (found, query) in claims(study, &queries.each_ref().map(String::as_str), &registry())
        .iter()
        .zip(&queries)
    {
        assert_eq!(
            (found.0, found.1.half_width()),
            (Verdict::Confirmed, 0.0),
            "{query}: {found:?}"
        );
    }

    let study = "game = 'guess'\nn = 1024\nmax_attempts = 20\ntrials = 5\nstrategies = 'random'";
    let query =
        "strategy = 'random'\nstatistic = 'unfinished'\nvalue = 0.0099\ntolerance = 0.00005";
    assert_eq!(
        claims(study, &[query], &registry())[0].0,
        Verdict::Confirmed
    );
}

#[test]
fn a_wrong_statistic_is_refused_at_its_line() {
    for (keys, expected) in [
        ("statistic = 'p100'", "above 0 and below 100"),
        ("statistic = 'p2,5'", "decimal point"),
        ("statistic = 'rmse'", "`rms`"),
        ("above = 'many'", "`above` must be"),
        ("above = 1\nbelow = 2", "both `above` and `below`"),
        (
            "statistic = 'mean'\nabove = 1",
            "both `statistic` and `above`",
        ),
    ] {
        for table in [
            "[[claim]]\nid = 1\nsays = ''\nstrategy = 'bisect'\nvalue = 1",
            "[[figure]]",
        ] {
            let source = format!(
                "study = {{ game = 'guess', n = 9, strategies = 'bisect' }}\n{table}\n{keys}"
            );
            let error = try_plan(&source, &registry()).err().unwrap();
            assert!(
                error.contains(expected) && error.contains("x.toml:"),
                "{error}"
            );
        }
    }
}

#[test]
fn a_claim_and_a_figure_may_name_a_cell_of_another_study() {
    let source = "[[study]]\nid = 'a'\ngame = 'guess'\nn = [7, 15]\nstrategies = 'bisect'
        [[study]]\nid = 'b'\ngame = 'guess'\nn = [7, 15]\nsecret = 'adversary'\nstrategies = 'bisect'
        [[claim]]\nid = 1\nsays = ''\nstudy = 'b'\nstrategy = 'bisect'\nn = 7\nvalue = '21/17'
        relative_to = { study = 'a', strategy = 'bisect' }
        [[figure]]\nid = 'both'\nabove = 3\nseries = [{ study = 'a', strategy = 'bisect' }, { study = 'b', strategy = 'bisect' }]";
    let results = play(source, &registry());
    assert!(rendered(&results, &registry(), "claims.csv").contains("1,confirmed"));
    let figure = rendered(&results, &registry(), "figures/both.csv");
    assert!(
        figure.contains("bisect (study b),exact,15,1,")
            && figure.contains("bisect (study a),exact,15,0.5333"),
        "{figure}"
    );

    let error = try_plan(
        &source
            .replace("value =", "measure = 'work'\nvalue =")
            .replace("secret =", "measures = 'work'\nsecret ="),
        &registry(),
    );
    assert!(
        error
            .err()
            .unwrap()
            .contains("the study `a` does not record `work`")
    );
}

#[test]
fn a_cap_is_a_condition_and_no_rival() {
    let source = "study = { game = 'guess', n = 100, trials = 200, max_attempts = [30, 50], strategies = 'mcmc' }";
    let results = play(source, &registry());
    assert!(!rendered(&results, &registry(), "report.html").contains(" is best"));
    let ranking = rendered(&results, &registry(), "ranking.csv");
    assert_eq!(ranking.matches("guess,100,1,").count(), 2);
}

#[test]
fn equal_exact_means_tie_however_their_samples_fall() {
    let source = "study = { game = 'guess', n = 100, versus = 'bisect', strategies = ['bisect', { name = 'bisect', first = 37, label = 'b' }, { name = 'bisect', first = 36, label = 'c' }] }";
    let ranking = rendered(&play(source, &registry()), &registry(), "ranking.csv");
    let rows = Vec::from_iter(
        ranking
            .lines()
            .skip(1)
            .map(|row| row.split(',').skip(2).take(3).collect::<Vec<_>>().join(" ")),
    );
    assert_eq!(rows, ["1 bisect 5.8", "1 b 5.8", "3 c 5.81"]);
}

#[test]
fn every_size_of_number_gives_the_same_verdicts_and_a_sound_page() {
    let registry = families::registry();
    let means = |scale: f64| {
        let source = format!(
            "[[study]]\ngame = 'families'\nn = [1, 2]\ntrials = 3000\npaired = true\nversus = 'a'\nstrategies = [
                {{ name = 'draw', label = 'a', family = 'exponential', scale = {scale:e} }},
                {{ name = 'draw', label = 'b', scale = {scale:e}, shift = [{:e}, {:e}] }},
            ]
            [[claim]]\nid = 1\nsays = ''\nstrategy = 'a'\nn = 1\nstatistic = 'sd'\nvalue = {scale:e}\ntolerance = '60%'",
            0.2 * scale,
            0.4 * scale
        );
        let plan = plan(&source, &registry);
        let results = play_plan(&plan, 1);
        let stored = |results| serde_json::to_string(results).unwrap();
        assert_eq!(stored(&results), stored(&play_plan(&plan, 5)));

        let publication = Publication::render(&Analysis::new(&results, &registry, &[]));
        let said = publication.headlines.join(" ");
        assert!(
            said.contains("“a” is best") && said.contains("1 confirmed"),
            "{said}"
        );
        for (name, bytes) in publication
            .files
            .iter()
            .filter(|(name, _)| !name.ends_with(".html"))
        {
            let text = String::from_utf8_lossy(bytes);
            assert!(
                !text.contains("NaN") && !text.contains(&"0".repeat(20)),
                "{scale:e}: {name}\n{text}"
            );
        }
        Vec::from_iter(
            results
                .cells
                .iter()
                .map(|cell| cell.tally.histogram.moments().mean / scale),
        )
    };
    let plain = means(1.0);
    for scale in [1e-300, 1e-20, 1e20, 1e300] {
        assert!(
            means(scale)
                .iter()
                .zip(&plain)
                .all(|(found, expected)| (found / expected - 1.0).abs() < 1e-12)
        );
    }
}

/// Estimates the middle of n uniform numbers. `careful` gives up in one game of four.
struct Estimator;

impl Game<f64> for Estimator {
    fn describe(&self) -> Description {
        Description::new("estimator", "")
            .outcome("error", "errors", Better::Lower)
            .outcome_target(0.0)
            .outcomes_between(-1.0, 1.0)
            .allow_missing()
            .measure(Measure::new("square", "").better(Better::Lower))
            .strategy("low", "", [])
            .strategy("careful", "", [])
    }

    fn play(&self, cell: &Cell, trial: &mut Trial) -> f64 {
        let error = trial.rng().unit() - if cell.strategy() == "low" { 0.6 } else { 0.5 };
        trial.add_real("square", error * error);
        if cell.strategy() == "careful" && trial.rng().below(4) == 0 {
            f64::NAN
        } else {
            error
        }
    }
}

#[test]
fn a_game_in_rust_has_real_outcomes_a_target_and_missing_values() {
    let lab = Lab::new().game(Estimator);
    let source = "study = { game = 'estimator', n = 1, measures = 'square', strategies = ['low', 'careful'] }";
    let summaries = lab.run(&Experiment::text(source)).unwrap().summaries();
    for (summary, mean) in summaries
        .iter()
        .zip([-0.1, 0.0, 1.0 / 12.0 + 0.01, 1.0 / 12.0])
    {
        assert!(
            (summary.mean - mean).abs() < summary.high - summary.low,
            "{summary:?}"
        );
        let values = summary
            .histogram
            .iter()
            .map(|&(steps, count)| steps as f64 * summary.resolution * count as f64);
        assert!(
            (values.sum::<f64>() / (summary.trials - summary.missing) as f64 - summary.mean).abs()
                < 0.01
        );
    }
    assert!((summaries[1].missing as f64 - 2500.0).abs() < 4.0 * 1875f64.sqrt());

    let page = rendered(
        &play(source, &lab.registry()),
        &lab.registry(),
        "report.html",
    );
    assert!(
        page.contains("“careful” is nearest to the target of 0")
            && page.contains("“careful” gave no value in")
    );
}

#[test]
fn a_miss_that_only_an_unseen_game_could_undo_is_told() {
    // Nearly every game gives 1, and nothing says that none could give far less.
    struct Hits;
    impl Game<f64> for Hits {
        fn describe(&self) -> Description {
            Description::new("hits", "")
                .outcome("hit", "hits", Better::Lower)
                .outcome_target(0.95)
                .strategy("wide", "", [])
        }

        fn play(&self, _: &Cell, trial: &mut Trial) -> f64 {
            f64::from(trial.rng().below(400) > 0)
        }
    }
    let registry = Lab::new().game(Hits).registry();
    let results = play(
        "study = { game = 'hits', n = [1, 2], trials = 1200, strategies = 'wide' }",
        &registry,
    );
    assert!(
        rendered(&results, &registry, "report.html")
            .contains("seemingly off its target of 0.95 in 2 of the 2 cases")
    );
}
