//! `guesslab chain`, and the extra of that name.

use serde_json::Value;

use crate::sandbox::{Sandbox, assert_contains, guess};

fn answer(lab: &Sandbox, flags: &str) -> Value {
    lab.ok(&format!("chain --json {flags}")).json()
}

#[test]
fn the_json_has_the_exact_values_and_the_page_its_figures() {
    let lab = Sandbox::new();
    let flags = "--n 100 --after 50:lower --after 25:higher --beta 1 --n-iter 20 --out here";
    let found = answer(&lab, flags);
    for (key, expected) in [
        ("p_consistent", 0.3832512829),
        ("tv", 0.1981176817),
        ("move_rate", 0.7240612549),
    ] {
        assert!((found[key].as_f64().unwrap() - expected).abs() < 1e-9);
    }
    assert_eq!(found["exact"], true);
    assert!(found["rhat"].as_f64().unwrap() > 1.0 && found["ess_bulk"].as_f64().unwrap() < 80.0);
    let page = lab.read("here/chain.html");
    for figure in ["traces", "law", "distance", "autocorrelation"] {
        assert_contains(&page, &[&format!("id=\"figure-chain-{figure}\"")]);
    }
    assert_contains(&page, &["the interval from 26 to 49"]);
}

#[test]
fn beyond_the_exact_limit_it_simulates_and_the_threads_change_nothing() {
    let lab = Sandbox::new();
    let exact = answer(&lab, "--n 4096 --n-iter 10");
    let simulated = answer(&lab, "--n 4097 --n-iter 10 --threads 1 --out one");
    assert!(exact["exact"] == true && simulated["exact"] == false);
    let ends = &simulated["intervals"]["tv"];
    assert!((ends[0].as_f64()..ends[1].as_f64()).contains(&exact["tv"].as_f64()));
    let on_three_threads = answer(&lab, "--n 4097 --n-iter 10 --threads 3 --out three");
    assert_eq!(on_three_threads, simulated);
    lab.assert_same("chain.html", ["one", "three"]);
    let reseeded = answer(&lab, "--n 4097 --n-iter 10 --seed 1");
    assert_ne!(reseeded["tv"], simulated["tv"]);
}

#[test]
fn degenerate_chains_give_a_sound_page() {
    let lab = Sandbox::new();
    for flags in [
        "--n 1",
        "--n 2 --after 1:higher --beta 1e308",
        "--n 9 --n-iter 0",
        "--n 9 --n-iter 3 --beta 0",
        "--n 50 --sigma 1e-9",
        "--n 50 --sigma 1e300 --edge reject",
        "--n 2^63-1 --n-iter 9 --after 2^62:higher,2^62+9:lower --sigma width/2 --start previous",
        "--n 2^63-1 --n-iter 0 --after 2:lower --language de",
    ] {
        let found = answer(&lab, &format!("{flags} --out o"));
        for key in ["p_consistent", "tv", "move_rate"] {
            let share = found[key].as_f64().unwrap();
            assert!((0.0..=1.0).contains(&share), "{flags}: {found}");
        }
        assert!(!lab.read("o/chain.html").contains("NaN"), "{flags}");
        let printed = lab.ok(&format!("chain {flags} --out o")).stdout;
        assert!(!printed.contains("NaN"), "{flags}");
    }
    assert_eq!(answer(&lab, "--n 1")["rhat"], Value::Null);
}

#[test]
fn bad_input_is_refused_with_the_way_out() {
    let lab = Sandbox::new();
    lab.write("file", "");
    for (flags, words) in [
        ("--beta -1", "`--beta` must be"),
        ("--beta 0,5", "comma"),
        ("--sigma n/0", "width/4"),
        ("--edge rejct", "did you mean `reject`"),
        ("--n-iter 1e9", "limit of 100,000"),
        ("--after 5:lower,7:higher", "contradicts"),
        ("--after 5:correct", "the game is over"),
        ("--out file", "cannot be written"),
    ] {
        lab.refuses(&format!("chain --n 10 {flags}"), &[words]);
    }
}

#[test]
fn the_extra_shows_each_chain_early_and_late() {
    let keys = "n = [30, 100]\ntrials = 10\nextras = ['chain']";
    let strategies = "'random', { name = 'mcmc', edge = ['clamp', 'reject'] }";
    let lab = Sandbox::with(&guess(keys, strategies));
    lab.ok("run x.toml");
    let rows = lab.csv("reports/x/tables/guess-chain.csv");
    let distances: Vec<f64> = rows.iter().map(|row| row["TV"].parse().unwrap()).collect();
    assert_eq!(distances.len(), 4);
    assert!((distances[0] - 0.2599807489).abs() < 1e-9 && distances[2] == 0.0);
    let figure = lab.read("reports/x/figures/guess-chain-traces.svg");
    lab.ok("report reports/x --out again");
    assert_eq!(lab.read("again/figures/guess-chain-traces.svg"), figure);

    lab.write("x.toml", guess(keys, "'random'"));
    lab.refuses("run x.toml", &["x.toml:5:", "add \"mcmc\""]);
    lab.write("x.toml", guess(keys, "{ name = 'mcmc', n_iter = 1e6 }"));
    lab.refuses("run x.toml", &["x.toml:5:", "limit of 100,000"]);
}
