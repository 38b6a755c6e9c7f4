//! Figures and tables that must not mislead.

use std::collections::HashSet;

use super::{families, play, registry, rendered};
use crate::results::Results;

fn study(keys: &str, strategies: &str) -> String {
    format!(
        "[[study]]\nid = 's'\ngame = 'guess'\ntrials = 50\n{keys}\nstrategies = [{strategies}]\n"
    )
}

fn with_figure(keys: &str, strategies: &str, figure: &str) -> Results {
    let figure = format!("[[figure]]\nid = 'mine'\n{figure}");
    play(&(study(keys, strategies) + &figure), &registry())
}

/// The attribute `name` of each element that has it, or else with "text" each element's text.
fn in_figure(results: &Results, figure: &str, name: &str) -> Vec<String> {
    let svg = rendered(results, &registry(), &format!("figures/{figure}.svg"));
    let document = roxmltree::Document::parse(&svg).unwrap();
    let mut found = Vec::new();
    for node in document.descendants() {
        let text = node.text().filter(|_| node.has_tag_name(name));
        found.extend(node.attribute(name).or(text).map(String::from));
    }
    found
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

#[test]
fn a_formula_gets_the_parameters_value_and_a_range_holds() {
    let learner = "{ name = 'learner', seen = [0, 1, 3, 10, 30, 100, 300, 1000] }";
    let figure = "x = 'seen'\nreference = '4.67 + 1.2 / sqrt(1 + x)'";
    let data = rendered(
        &with_figure("n = 30", learner, figure),
        &registry(),
        "figures/mine.csv",
    );
    assert!(data.contains(",reference,1000,4.7079"), "{data}");
    let ticks = texts(
        &with_figure("n = 30", learner, "x = 'seen'\nx_range = [0, 30]"),
        "mine",
    );
    assert!(
        ticks.contains(&"30".into()) && !ticks.contains(&"1000".into()),
        "{ticks:?}"
    );
}

const SWEEP: &str = "beta = [1, 3, 10], n_iter = [20, 50, 100, 200], edge = ['clamp', 'reject']";

#[test]
fn every_row_of_a_sweep_with_a_long_label_can_be_told_apart() {
    let label = "Die Kette aus dem ersten Artikel";
    let results = with_figure(
        "n = [8, 16]",
        &format!("{{ name = 'mcmc', label = '{label}', {SWEEP} }}"),
        "",
    );
    let texts = texts(&results, "s-means");
    let rows: HashSet<_> = texts
        .iter()
        .filter(|text| text.starts_with("[1] beta="))
        .collect();
    assert_eq!(rows.len(), 24);
    assert!(texts.contains(&format!("[1] {label}")) && !texts.concat().contains('…'));
}

#[test]
fn many_series_get_titled_panels_on_shared_axes() {
    let results = with_figure("n = [8, 64]", &format!("{{ name = 'mcmc', {SWEEP} }}"), "");
    let texts = texts(&results, "mine");
    // Each panel's title follows its ticks.
    let panels: Vec<&[String]> = texts[1..]
        .split(|text| text.starts_with("beta = "))
        .collect();
    assert_eq!(panels.len(), 4, "{texts:?}");
    assert!(panels[0].len() > 4 && panels[0] == panels[1] && panels[1] == panels[2]);
    assert_eq!(panels[3].len(), 8);
    assert_eq!(
        HashSet::<String>::from_iter(in_figure(&results, "mine", "color")).len(),
        8
    );
}

#[test]
fn colours_and_dashes_differ_within_a_figure() {
    let named = |id: &str, labels: &str| {
        let strategies = labels
            .chars()
            .map(|label| format!("{{ name = 'bisect', label = '{label}' }},"));
        study("n = [4, 8]", &strategies.collect::<String>()).replace("'s'", id)
    };
    let source =
        named("'one'", "abcdefgh") + &named("'two'", "ijklmnop") + &named("'three'", "abcijk");
    let colours = in_figure(&play(&source, &registry()), "three-means", "color");
    // With the grey of the lower bound.
    assert_eq!(HashSet::<String>::from_iter(colours).len(), 7);

    let results = with_figure(
        "n = [4, 8]",
        "'bisect'",
        "reference = ['1', '2', '3', '4', '5']",
    );
    assert_eq!(
        HashSet::<String>::from_iter(in_figure(&results, "mine", "stroke-dasharray")).len(),
        5
    );
}

#[test]
fn a_table_that_is_cut_keeps_its_best_rows_and_says_so_first() {
    // A chain that ignores the answers is far worse, and the winner is last.
    let strategies = "{ name = 'mcmc', beta = 0, n_iter = { from = 1, to = 1700 } }, 'bisect'";
    let source = study("n = 30", strategies).replace("= 50", "= 5");
    let page = rendered(&play(&source, &registry()), &registry(), "report.html");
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
    let source = study(
        "n = 64",
        "{ name = 'mcmc', beta = [0, 1, 10], n_iter = [2, 20, 500] }",
    )
    .replace("= 50\n", "= 2000\n");
    let results = play(&source, &registry());
    assert!(
        rendered(&results, &registry(), "report.html")
            .contains("“mcmc(beta=10, n_iter=500)” is best")
    );
    assert!(is_marked(&results));
}

#[test]
fn a_selection_of_a_sweep_has_every_value_of_its_parameters() {
    let source = "[[study]]\nid = 's'\ngame = 'memory'\nn = 6\ntrials = 50\nstrategies = { \
        name = 'forgetful', capacity = [0, 3, 4, 5, 6, 7, 8], \
        tactic = ['best', 'known-first', 'any-first', 'both-at-once'] }";
    let titles = texts(&play(source, &registry()), "s-distribution").concat();
    for tactic in ["best", "known-first", "any-first", "both-at-once"] {
        assert_eq!(
            titles.matches(&format!("tactic={tactic}")).count(),
            2,
            "{titles}"
        );
    }
    let ticks = texts(&play(source, &registry()), "s-forgetful-effects");
    assert!(ticks.contains(&"any-first".into()) && ticks.contains(&"both-at-once".into()));
}

#[test]
fn luck_is_never_more_than_all_of_a_result() {
    // Each of these players is as good as perfect, so about half of the samples fall below its mean.
    let source = "[[study]]\nid = 's'\ngame = 'memory'\nn = 8\ntrials = 300\n\
                  strategies = { name = 'forgetful', recall = [0.9999, 0.99991, 0.99992, 0.99993, 0.99994] }";
    let results = play(source, &registry());
    let table = rendered(&results, &registry(), "tables/s-split-table.csv");
    assert!(table.contains(",-0.0"), "{table}");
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
        let second = study(&format!("{common}\n{keys}"), strategy).replace("'s'", "'t'");
        let results = play(&(study(common, "'bisect'") + &second), &registry());
        rendered(&results, &registry(), "report.html").contains("id=\"figure-t-means\"")
    };
    assert!(!second_is_drawn("", "'bisect'"));
    assert!(second_is_drawn("", "'knuth'"));
    assert!(second_is_drawn("show = 'means'", "'bisect'"));
}

#[test]
fn a_narrow_figure_drops_numbers_and_never_shortens_them() {
    let sweep = "{ name = 'learner', seen = [0, 1, 3, 10, 30, 100, 300, 1000] }";
    let ticks = texts(
        &with_figure("n = 20", sweep, "x = 'seen'\nwidth = 5"),
        "mine",
    );
    assert!(
        ticks.len() > 4 && !ticks.concat().contains('…'),
        "{ticks:?}"
    );
}

#[test]
fn lines_are_named_at_their_ends_and_one_beneath_another_shows() {
    let results = with_figure("n = [4, 16, 64]", "'knuth', 'bisect', 'random'", "");
    let texts = texts(&results, "mine");
    for label in ["knuth", "bisect", "random"] {
        // Once more in the legend.
        assert_eq!(
            texts.iter().filter(|text| *text == label).count(),
            2,
            "{texts:?}"
        );
    }
    let is_underlaid = |results| in_figure(results, "mine", "opacity").contains(&"0.4".into());
    assert!(is_underlaid(&results));
    assert!(!is_underlaid(&with_figure(
        "n = [64, 256]",
        "'blind', 'random'",
        ""
    )));
}

#[test]
fn a_figure_of_one_size_names_it_and_its_data_can_be_read_alone() {
    let results = with_figure(
        "n = [16, 64]",
        "{ name = 'mcmc', beta = [1, 10] }",
        "x = 'beta'\nn = 64",
    );
    assert!(texts(&results, "mine").contains(&"n = 64".into()));
    let data = rendered(&results, &registry(), "figures/mine.csv");
    assert!(
        data.contains("n = 64") && data.contains(",beta,mean attempts,"),
        "{data}"
    );
    let shares = rendered(&results, &registry(), "figures/s-distribution.csv");
    assert!(shares.lines().nth(1).unwrap().ends_with(",%"), "{shares}");
}

#[test]
fn a_heavy_tail_leaves_room_for_the_shape() {
    let source = "study = { id = 's', game = 'families', n = 1, strategies = { name = 'draw', family = 'pareto-1.5' } }";
    let registry = families::registry();
    let data = rendered(
        &play(source, &registry),
        &registry,
        "figures/s-distribution.csv",
    );
    let mut rows = csv::Reader::from_reader(data.as_bytes());
    let shares = Vec::from_iter(
        rows.records()
            .map(|row| row.unwrap()[4].parse::<f64>().unwrap()),
    );
    assert!(
        shares.iter().all(|&share| share < 50.0)
            && shares.iter().filter(|&&share| share > 1.0).count() > 5,
        "{shares:?}"
    );
    assert!(
        shares.iter().sum::<f64>() > 99.5 && data.contains("all higher values"),
        "{data}"
    );
}
