//! Figures and tables that must not mislead.

use std::collections::HashSet;

use super::common::{assert_contains, column, guess, output, page_of, played, study};
use crate::results::Results;

fn small(keys: &str, strategies: &str) -> String {
    guess(&format!("trials = 50\n{keys}"), strategies)
}

fn with_figure(keys: &str, strategies: &str, figure: &str) -> Results {
    let figure = format!("[[figure]]\nid = 'mine'\n{figure}");
    played(&(small(keys, strategies) + &figure))
}

/// The attribute `name` of each element that has it, or else with "text" each element's text.
fn in_figure(results: &Results, figure: &str, name: &str) -> Vec<String> {
    let svg = output(results, &format!("figures/{figure}.svg"));
    let document = roxmltree::Document::parse(&svg).unwrap();
    let mut found = Vec::new();
    for node in document.descendants() {
        let text = node.text().filter(|_| node.has_tag_name(name));
        found.extend(node.attribute(name).or(text).map(String::from));
    }
    found
}

fn distinct(results: &Results, figure: &str, attribute: &str) -> usize {
    HashSet::<String>::from_iter(in_figure(results, figure, attribute)).len()
}

fn texts(results: &Results, figure: &str) -> Vec<String> {
    in_figure(results, figure, "text")
}

#[test]
fn ticks_are_true_under_an_authors_title() {
    let sizes = "n = { from = 2, to = 4096, factor = 2 }";
    let ticks = texts(&with_figure(sizes, "'bisect'", "x_label = 'N'"), "mine");
    assert!(ticks.contains(&"2¹²".into()), "{ticks:?}");
    let figure = "statistic = 'distribution'\ny_label = 'often'";
    let ticks = texts(&with_figure("n = 100", "'bisect'", figure), "mine");
    assert!(ticks.contains(&"20%".into()), "{ticks:?}");
}

const LEARNERS: &str = "{ name = 'learner', seen = [0, 1, 3, 10, 30, 100, 300, 1000] }";

#[test]
fn a_formula_gets_the_parameters_value_and_a_range_holds() {
    let figure = "x = 'seen'\nreference = '4.67 + 1.2 / sqrt(1 + x)'";
    let data = output(&with_figure("n = 30", LEARNERS, figure), "figures/mine.csv");
    assert_contains(&data, &[",reference,1000,4.7079"]);
    let figure = "x = 'seen'\nx_range = [0, 30]";
    let ticks = texts(&with_figure("n = 30", LEARNERS, figure), "mine");
    assert!(ticks.contains(&"30".into()) && !ticks.contains(&"1000".into()));
}

const SWEEP: &str = "beta = [1, 3, 10], n_iter = [20, 50, 100, 200], edge = ['clamp', 'reject']";

#[test]
fn every_row_of_a_sweep_with_a_long_label_can_be_told_apart() {
    let label = "Die Kette aus dem ersten Artikel";
    let chains = format!("{{ name = 'mcmc', label = '{label}', {SWEEP} }}");
    let texts = texts(&with_figure("n = [8, 16]", &chains, ""), "s-means");
    let rows = texts.iter().filter(|text| text.starts_with("[1] beta="));
    assert_eq!(rows.collect::<HashSet<_>>().len(), 24);
    assert!(texts.contains(&format!("[1] {label}")) && !texts.concat().contains('…'));
}

#[test]
fn many_series_get_titled_panels_on_shared_axes() {
    let results = with_figure("n = [8, 64]", &format!("{{ name = 'mcmc', {SWEEP} }}"), "");
    let texts = texts(&results, "mine");
    // Each panel's title follows its ticks.
    let panels = Vec::from_iter(texts[1..].split(|text| text.starts_with("beta = ")));
    assert_eq!(panels.len(), 4, "{texts:?}");
    assert!(panels[0].len() > 4 && panels[0] == panels[1] && panels[1] == panels[2]);
    assert_eq!(panels[3].len(), 8);
    assert_eq!(distinct(&results, "mine", "color"), 8);
}

#[test]
fn colours_and_dashes_differ_within_a_figure() {
    let named = |id: &str, labels: &str| {
        let strategy = |label| format!("{{ name = 'bisect', label = '{label}' }},");
        let strategies = String::from_iter(labels.chars().map(strategy));
        small("n = [4, 8]", &strategies).replace("'s'", id)
    };
    let source =
        named("'one'", "abcdefgh") + &named("'two'", "ijklmnop") + &named("'three'", "abcijk");
    // With the grey of the lower bound.
    assert_eq!(distinct(&played(&source), "three-means", "color"), 7);

    let references = "reference = ['1', '2', '3', '4', '5']";
    let results = with_figure("n = [4, 8]", "'bisect'", references);
    assert_eq!(distinct(&results, "mine", "stroke-dasharray"), 5);
}

#[test]
fn a_table_that_is_cut_keeps_its_best_rows_and_says_so_first() {
    // A chain that ignores the answers is far worse, and the winner is last.
    let strategies = "{ name = 'mcmc', beta = 0, n_iter = { from = 1, to = 1700 } }, 'bisect'";
    let page = page_of(&guess("n = 30\ntrials = 5", strategies));
    let (_, table) = page.split_once("id=\"table-s-results\"").unwrap();
    let (table, _) = table.split_once("</table>").unwrap();
    assert!(table.find("1,500 of 1,701 rows").unwrap() < table.find("<table").unwrap());
    assert!(table.contains(">bisect<"));
}

#[test]
fn a_heat_map_marks_a_setting_only_if_that_is_best() {
    let results = with_figure("n = 64", &format!("{{ name = 'mcmc', {SWEEP} }}"), "");
    let is_marked = |results: &Results| {
        in_figure(results, "s-mcmc-grid-64", "class").contains(&"marked".into())
    };
    // Several settings are level here, so a frame would mark luck.
    assert!(!is_marked(&results));
    let chains = "{ name = 'mcmc', beta = [0, 1, 10], n_iter = [2, 20, 500] }";
    let results = played(&guess("n = 64\ntrials = 2000", chains));
    assert!(output(&results, "report.html").contains("“mcmc(beta=10, n_iter=500)” is best"));
    assert!(is_marked(&results));
}

#[test]
fn a_selection_of_a_sweep_has_every_value_of_its_parameters() {
    let tactics = ["best", "known-first", "any-first", "both-at-once"];
    let players =
        format!("{{ name = 'forgetful', capacity = [0, 3, 4, 5, 6, 7, 8], tactic = {tactics:?} }}");
    let results = played(&study("memory", "n = 6\ntrials = 50", &players));
    let titles = texts(&results, "s-distribution").concat();
    let panels = |tactic| titles.matches(&format!("tactic={tactic}")).count();
    assert_eq!(tactics.map(panels), [2; 4], "{titles}");
    let ticks = texts(&results, "s-forgetful-effects");
    assert!(ticks.contains(&"any-first".into()) && ticks.contains(&"both-at-once".into()));
}

#[test]
fn luck_is_never_more_than_all_of_a_result() {
    // Each of these players is as good as perfect, so about half of the samples fall below its mean.
    let source = "[[study]]\nid = 's'\ngame = 'memory'\nn = 8\ntrials = 300\n\
                  strategies = { name = 'forgetful', recall = [0.9999, 0.99991, 0.99992, 0.99993, 0.99994] }";
    let results = played(source);
    let table = output(&results, "tables/s-split-table.csv");
    assert_contains(&table, &[",-0.0"]);
    for row in table.lines().skip(1) {
        let highest_share: f64 = row.rsplit(',').next().unwrap().parse().unwrap();
        assert!(highest_share <= 1.0, "{row}");
    }
    assert!(!texts(&results, "s-split").concat().contains("+ -"));
}

#[test]
fn a_figure_is_left_out_only_where_an_earlier_one_says_the_same() {
    let second_is_drawn = |keys: &str, strategy: &str| {
        let common = "n = [4, 8, 16]\nsecret = 'adversary'";
        let second = small(&format!("{common}\n{keys}"), strategy).replace("'s'", "'t'");
        let results = played(&(small(common, "'bisect'") + &second));
        output(&results, "report.html").contains("id=\"figure-t-means\"")
    };
    assert!(!second_is_drawn("", "'bisect'"));
    assert!(second_is_drawn("", "'knuth'"));
    assert!(second_is_drawn("show = 'means'", "'bisect'"));
}

#[test]
fn a_narrow_figure_drops_numbers_and_never_shortens_them() {
    let results = with_figure("n = 20", LEARNERS, "x = 'seen'\nwidth = 5");
    let ticks = texts(&results, "mine");
    assert!(ticks.len() > 4 && !ticks.concat().contains('…'));
}

#[test]
fn lines_are_named_at_their_ends_and_one_beneath_another_shows() {
    let results = with_figure("n = [4, 16, 64]", "'knuth', 'bisect', 'random'", "");
    let texts = texts(&results, "mine");
    for label in ["knuth", "bisect", "random"] {
        // Once more in the legend.
        assert_eq!(texts.iter().filter(|text| *text == label).count(), 2);
    }
    let is_underlaid = |results| in_figure(results, "mine", "opacity").contains(&"0.4".into());
    let apart = with_figure("n = [64, 256]", "'blind', 'random'", "");
    assert!(is_underlaid(&results) && !is_underlaid(&apart));
}

#[test]
fn a_figure_of_one_size_names_it_and_its_data_can_be_read_alone() {
    let chains = "{ name = 'mcmc', beta = [1, 10] }";
    let results = with_figure("n = [16, 64]", chains, "x = 'beta'\nn = 64");
    assert!(texts(&results, "mine").contains(&"n = 64".into()));
    let data = output(&results, "figures/mine.csv");
    assert_contains(&data, &["n = 64", ",beta,mean attempts,"]);
    let shares = output(&results, "figures/s-distribution.csv");
    assert!(shares.lines().nth(1).unwrap().ends_with(",%"), "{shares}");
}

#[test]
fn a_heavy_tail_leaves_room_for_the_shape() {
    let strategies = "{ name = 'draw', family = 'pareto-1.5' }";
    let source = study("families", "n = 1", strategies);
    let data = output(&played(&source), "figures/s-distribution.csv");
    let shares = Vec::from_iter(column(&data, "y").iter().map(|y| y.parse::<f64>().unwrap()));
    assert!(shares.iter().all(|&share| share < 50.0), "{data}");
    assert!(shares.iter().filter(|&&share| share > 1.0).count() > 5);
    assert!(shares.iter().sum::<f64>() > 99.5, "{data}");
    assert_contains(&data, &["all higher values"]);
}
