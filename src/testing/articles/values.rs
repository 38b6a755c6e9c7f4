//! The numbers that `value` puts into a text.

use std::collections::BTreeMap;

use super::{RESULTS, html, markdown, with_text};
use crate::testing::common::{assert_contains, output, played};

#[test]
fn values_are_those_of_closed_forms() {
    // 2·(n + 1)/n · H(n) − 3, the mean depth in a random search tree.
    let harmonic: f64 = (1..=1024).map(|k| 1.0 / f64::from(k)).sum();
    let random = format!("{:.6}", 2.0 * 1025.0 / 1024.0 * harmonic - 3.0);
    let slope = "solve='guess', n=[127, 1023], statistic='worst', growth='slope', digits=2";
    let calls = "solve='memory', n=16, statistic='naive_calls'";
    let first = "solve='guess',\u{a0}n=2000, statistic='first'";
    for (arguments, english) in [
        ("strategy='random', n='2^10', digits=6", &*random),
        ("Strategy = \"BISECT\",\n n = 100,", "5.8"),
        ("strategy='bisect', n=100, digits=0", "6"),
        ("claim='ten'", "11"),
        (first, "977 to 1,024"),
        ("solve='memory', n=2", "0.66667"),
        (calls, "1,609,332,928"),
        ("solve='guess', n=100, statistic='first'", "37 to 64"),
        (slope, "1.00"),
        ("strategy='bisect', n=100, measure='work', digits=1", "5.8"),
        ("strategy='blind', digits=1", "≥ 4.9"),
        // Halving finds 8 numbers in 21 attempts, which makes 2.625.
        ("solve='guess', n=8, digits=2", "2.63"),
        ("strategy='bisect', n=100, above=6, percent=true", "37%"),
    ] {
        let swapped = english.replace('.', ";").replace(',', ".");
        let swapped = swapped.replace(';', ",");
        let german = swapped.replace("to", "bis").replace('%', "\u{a0}%");
        let text = format!("{{{{ value({arguments}) }}}}");
        assert_eq!(markdown(&text, "en"), english);
        assert_eq!(markdown(&text, "de"), german);
    }
}

#[test]
fn a_count_beyond_floats_has_all_its_digits() {
    // The four cases of the recurrence, each a call if it can happen. The last pair needs only the first.
    fn calls(n: u32, m: u32, known: &mut BTreeMap<(u32, u32), u128>) -> u128 {
        if let Some(&count) = known.get(&(n, m)).or((n == 0).then_some(&1)) {
            return count;
        }
        let cases = [
            (m > 0, 0, -1),
            (n > 1, 1, 0),
            (n > 1 && m > 0, 1, 0),
            (n > 1, 2, 2),
        ];
        let mut count = 1;
        for (_, gone, more) in cases.into_iter().filter(|case| case.0) {
            count += calls(n - gone, m.saturating_add_signed(more), known);
        }
        known.insert((n, m), count);
        count
    }
    assert_eq!(calls(17, 0, &mut BTreeMap::new()), 7_792_574_517);
    for n in [30, 45] {
        let call = format!("{{{{ value(solve='memory', n={n}, statistic='naive_calls') }}}}");
        let expected = calls(n, 0, &mut BTreeMap::new()).to_string();
        assert_eq!(markdown(&call, "en").replace(',', ""), expected);
    }
}

#[test]
fn a_negative_value_is_squared_as_a_whole() {
    let call = "{{ value(solve='duel', n=3, digits=1) }}";
    assert_eq!(markdown(call, "en"), "−0.2");
    let formulas = markdown(&format!("${call}^2$, $x = {call}$"), "en");
    assert_eq!(formulas, "${(-0.2)}^2$, $x = {-0.2}$");
}

#[test]
fn a_simulated_value_has_the_interval_of_the_table_and_never_one_of_zero() {
    let call = "{{ value(strategy='random', n=100, simulated=true) }}";
    let value = markdown(call, "en");
    let table = output(&RESULTS, "tables/s-results.md");
    assert_contains(&value, &[" ± "]);
    assert_contains(&table, &[&format!("| {value} |")]);
    assert!(markdown(&call.replace(')', ", digits=0)"), "en").ends_with(" ± 1"));
}

#[test]
fn a_sample_never_passes_for_exact_and_a_bound_still_holds_when_rounded() {
    let experiment = "[[study]]\ngame = 'guess'\nn = 1000\nstrategies = [\
        { name = 'mcmc', trials = 1 }, { name = 'mcmc', label = 'three', trials = 3 }]\n\
        [[study]]\nid = 'alike'\ngame = 'guess'\nn = 1000\ntrials = 200\nsecret = { zipf = 30 }\n\
        strategies = [{ name = 'bisect', first = 1 }]\n\
        [[study]]\nid = 'capped'\ngame = 'guess'\nn = 100\nmax_attempts = 5\nstrategies = ['blind', 'random']";
    let mut results = played(experiment);
    let text = "{{ value(strategy='mcmc') }}|{{ value(strategy='bisect', simulated=true) }}|\
        {{ value(strategy='three', statistic='median') }}|{{ value(strategy='blind', digits=0) }}\n\
        {{ table(id='capped-ranking') }}";
    results.outline.report = with_text(text, "en").outline.report;
    let markdown = output(&results, "article.md");
    let values: Vec<&str> = markdown.lines().nth(2).unwrap().split('|').collect();
    for value in &values[..3] {
        assert!(value.ends_with(')') && !value.contains('≥'), "{value}");
    }
    assert_eq!(values[3], "≥ 4");
    assert_contains(&markdown, &["| blind | 100 | ≥ 4.9 | unfinished games |"]);
    let ranking = output(&results, "tables/guess-ranking.md");
    let single_game = ranking.lines().find(|row| row.starts_with("| mcmc |"));
    assert!(single_game.unwrap().contains(" to "), "{ranking}");
}

#[test]
fn a_number_with_an_interval_gets_brackets_where_it_is_calculated_with() {
    let call = "{{ value(strategy='random', n=100, simulated=true, digits=0) }}";
    let text = format!("$x = {call}$, $2 \\cdot {call}$, ${call}^2$");
    let expected = "$x = {N ± 1}$, $2 \\cdot {(N ± 1)}$, ${(N ± 1)}^2$";
    assert_eq!(markdown(&text, "en").replace(['7', '8'], "N"), expected);
    assert_eq!(html(&text).matches(">(</mo>").count(), 2);
}
