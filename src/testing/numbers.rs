//! Real numbers, tails and rankings, from the file to the page.

use super::common::{
    analysed, assert_close, assert_contains, assert_lacks, assert_refused, claim, column, guess,
    output, planned, played, published, study, verdicts,
};
use super::{play, play_plan, rendered};
use crate::analysis::claims::judge_all;
use crate::results::Verdict;
use crate::{Better, Cell, Description, Experiment, Game, Lab, Measure, Trial};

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
    let mut source = guess("n = 100\ntrials = 5", "'bisect'");
    for (id, (keys, value)) in expected.iter().enumerate() {
        source += &claim(id, "bisect", &format!("{keys}\nvalue = {value}"));
    }
    for (judgement, (keys, _)) in judge_all(&analysed(&played(&source))).iter().zip(expected) {
        let half_width = judgement.evidence.unwrap().measured.half_width();
        assert_eq!(judgement.verdict, Verdict::Confirmed, "{keys}");
        assert_eq!(half_width, 0.0, "{keys}");
    }

    let capped = guess("n = 1024\nmax_attempts = 20\ntrials = 5", "'random'");
    let keys = "statistic = 'unfinished'\nvalue = 0.0099\ntolerance = 0.00005";
    let source = capped + &claim(1, "random", keys);
    assert_eq!(verdicts(&source), [Verdict::Confirmed]);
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
        for table in [&claim(1, "bisect", "value = 1"), "[[figure]]\n"] {
            let source = guess("n = 9", "'bisect'") + table + keys;
            assert_refused(&source, &[expected, "x.toml:"]);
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
    let results = played(source);
    assert!(output(&results, "claims.csv").contains("1,confirmed"));
    let figure = output(&results, "figures/both.csv");
    assert_contains(&figure, &["bisect (study b),exact,15,1,"]);
    assert_contains(&figure, &["bisect (study a),exact,15,0.5333"]);

    let source = source.replace("value =", "measure = 'work'\nvalue =");
    let source = source.replace("secret =", "measures = 'work'\nsecret =");
    assert_refused(&source, &["the study `a` does not record `work`"]);
}

#[test]
fn a_cap_is_a_condition_and_no_rival() {
    let source = "study = { game = 'guess', n = 100, trials = 200, max_attempts = [30, 50], strategies = 'mcmc' }";
    let results = played(source);
    assert!(!output(&results, "report.html").contains(" is best"));
    let ranking = output(&results, "ranking.csv");
    assert_eq!(ranking.matches("guess,100,1,").count(), 2);
}

#[test]
fn equal_exact_means_tie_however_their_samples_fall() {
    let source = "study = { game = 'guess', n = 100, versus = 'bisect', strategies = ['bisect', { name = 'bisect', first = 37, label = 'b' }, { name = 'bisect', first = 36, label = 'c' }] }";
    let ranking = output(&played(source), "ranking.csv");
    assert_eq!(column(&ranking, "rank"), ["1", "1", "3"]);
    assert_eq!(column(&ranking, "label"), ["bisect", "b", "c"]);
    assert_eq!(column(&ranking, "mean"), ["5.8", "5.8", "5.81"]);
}

#[test]
fn every_size_of_number_gives_the_same_verdicts_and_a_sound_page() {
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
        let plan = planned(&source);
        let results = play_plan(&plan, 1);
        let stored = |results| serde_json::to_string(results).unwrap();
        assert_eq!(stored(&results), stored(&play_plan(&plan, 5)));

        let publication = published(&results);
        let said = publication.headlines.join(" ");
        assert_contains(&said, &["“a” is best", "1 confirmed"]);
        for (name, bytes) in &publication.files {
            if !name.ends_with(".html") {
                assert_lacks(&String::from_utf8_lossy(bytes), &["NaN", &"0".repeat(20)]);
            }
        }
        let cells = results.cells.iter();
        Vec::from_iter(cells.map(|cell| cell.tally.histogram.moments().mean / scale))
    };
    let plain = means(1.0);
    for scale in [1e-300, 1e-20, 1e20, 1e300] {
        for (found, expected) in means(scale).iter().zip(&plain) {
            assert_close(found / expected, 1.0, 1e-12);
        }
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
    let means = [-0.1, 0.0, 1.0 / 12.0 + 0.01, 1.0 / 12.0];
    for (summary, mean) in summaries.iter().zip(means) {
        assert_close(summary.mean, mean, summary.high - summary.low);
        let bins = summary.histogram.iter();
        let steps: f64 = bins
            .map(|&(steps, count)| steps as f64 * count as f64)
            .sum();
        let games = (summary.trials - summary.missing) as f64;
        assert_close(steps * summary.resolution / games, summary.mean, 0.01);
    }
    assert_close(summaries[1].missing as f64, 2500.0, 4.0 * 1875f64.sqrt());

    let registry = lab.registry();
    let page = rendered(&play(source, &registry), &registry, "report.html");
    assert!(page.contains("“careful” is nearest to the target of 0"));
    assert!(page.contains("“careful” gave no value in"));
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
    let source = study("hits", "n = [1, 2]\ntrials = 1200", "'wide'");
    let page = rendered(&play(&source, &registry), &registry, "report.html");
    assert!(page.contains("seemingly off its target of 0.95 in 2 of the 2 cases"));
}
