//! `guesslab tune`.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_contains, guess};

fn tune(keys: &str, strategy: &str, search: &str) -> String {
    format!("[[tune]]\ngame = 'guess'\n{keys}\nstrategy = {strategy}\n[tune.search]\n{search}\n")
}

fn chain(keys: &str) -> String {
    let search = "beta = { from = 0.5, to = 30, log = true }
        n_iter = { from = 1, to = 60, log = true }
        sigma = { from = 'width/32', to = 'width', log = true }
        edge = ['clamp', 'reject']";
    tune(keys, "{ name = 'mcmc', start = 'previous' }", search)
}

fn tunings(lab: &Sandbox, flags: &str) -> Vec<Value> {
    let answer = lab.ok(&format!("tune x.toml --json {flags}")).json();
    answer["tunings"].as_array().unwrap().clone()
}

#[test]
fn the_same_seed_gives_the_same_bytes_on_any_threads_and_from_any_part_of_the_saved_work() {
    let lab = Sandbox::with(&chain("n = [20, 60]\nbudget = 8000\nlimit = { work = 90 }"));
    let first = lab.ok("tune x.toml --json --threads 1").stdout;
    let page = lab.read("reports/x/tune.html");
    let afresh = lab.ok("tune x.toml --json --threads 3 --fresh");
    assert_eq!(afresh.stdout, first);

    let saved = lab.list("reports/x/.guesslab/tune");
    let journal = saved.iter().find(|name| name.ends_with(".log")).unwrap();
    let whole = lab.read(journal);
    lab.write(journal, &whole[..whole.len() / 2]);
    let resumed = lab.ok("tune x.toml --json --threads 2");
    resumed.warns(&["reused"]);
    assert_eq!(resumed.stdout, first);
    assert_eq!(lab.read("reports/x/tune.html"), page);
    assert_ne!(lab.ok("tune x.toml --json --seed 5").stdout, first);
}

#[test]
fn the_winner_can_be_pasted_and_plays_as_reported() {
    let keys = "id = 'cheap'\nn = 60\nbudget = 30_000\nlimit = { work = 90 }";
    let lab = Sandbox::with(&chain(keys));
    let printed = lab.ok("tune x.toml").stdout;
    let found = &tunings(&lab, "")[0];
    assert_eq!((&found["id"], &found["n"]), (&"cheap".into(), &60.into()));
    assert_eq!(found["params"]["start"], "previous");
    assert!(found["games"].as_u64().unwrap() <= 30_000);

    let keys = "n = 60\ntrials = 200_000\nmeasures = 'work'";
    lab.write("y.toml", guess(keys, &format!("\n{printed}")));
    lab.ok("run y.toml");
    let mean = |file| lab.csv(file)[0]["mean"].parse::<f64>().unwrap();
    let error = mean("reports/y/summary.csv") - found["mean"].as_f64().unwrap();
    assert!(error.abs() < 4.0 * found["se"].as_f64().unwrap());
    assert!(mean("reports/y/measures.csv") < 90.0);
}

#[test]
fn known_optima_are_found_in_both_games() {
    let memory = "[[tune]]\ngame = 'memory'\nn = 8\nbudget = 20_000\nstrategy = 'forgetful'\n[tune.search]
        recall = { from = 0.5, to = 1 }\ncapacity = [2, 4, 'unlimited']\ntactic = ['any-first', 'best', 'both-at-once']\n";
    // Against a fixed secret, every game of a setting is the same.
    let openings = "first = { from = 1, to = 40 }";
    let fixed = tune("n = 40\nsecret = 17", "'bisect'", openings);
    let found = tunings(&Sandbox::with(&(fixed + memory)), "");
    assert_eq!(found[0]["params"]["first"], 17);
    assert_eq!(found[0]["se"], json!(0.0));
    assert!(found[0]["games"].as_u64().unwrap() < 100);
    let best = json!({ "recall": 1, "capacity": "unlimited", "tactic": "best" });
    assert_eq!(found[1]["params"], best);
    assert!((found[1]["exact_mean"].as_f64().unwrap() - 4.393).abs() < 0.001);
    // No recall lies beyond 1.
    assert_eq!(found[1]["on_bound"], json!([]));
}

#[test]
fn a_bound_a_missed_limit_and_unfinished_games_get_warnings() {
    let keys = "n = 500\nbudget = 3000\nmax_attempts = 30";
    let lab = Sandbox::with(&tune(keys, "'mcmc'", "n_iter = { from = 1, to = 12 }"));
    let warnings = ["n_iter = 12 lies at an end", "cut off at the cap"];
    lab.ok("tune x.toml").warns(&warnings);
    lab.assert_holds("reports/x/tune.html", &warnings);
    let keys = "n = 100\nbudget = 3000\nlimit = { work = 2 }";
    lab.write("x.toml", chain(keys));
    lab.ok("tune x.toml")
        .warns(&["No setting was found within the limit on work"]);
    assert_eq!(tunings(&lab, "")[0]["within_limit"], false);
    let keys = "n = 1000\nbudget = 3000\nmax_attempts = 100\nlimit = { work = 100 }";
    lab.write("x.toml", tune(keys, "'mcmc'", "n_iter = [1, 300]"));
    lab.ok("tune x.toml").warns(&["they may break the limit"]);
    assert_eq!(tunings(&lab, "")[0]["within_limit"], Value::Null);
}

#[test]
fn run_and_tune_each_leave_the_others_tables_alone() {
    let only_tunes = chain("n = 20\nbudget = 500");
    let lab = Sandbox::with(&only_tunes);
    lab.refuses("run x.toml", &["no study", "guesslab tune"]);
    lab.write("x.toml", guess("n = 9", "'bisect'"));
    lab.refuses("tune x.toml", &["no [[tune]] table"]);
    lab.write("x.toml", guess("n = 9", "'bisect'") + &only_tunes);
    lab.ok("tune x.toml");
    lab.ok("run x.toml");
    assert_eq!(lab.csv("reports/x/summary.csv").len(), 1);
    lab.assert_holds("reports/x/tune.html", &["What was tried"]);
}

#[test]
fn a_mistake_names_its_line_and_the_way_out() {
    let refused = |keys: &str, strategy: &str, search: &str, line: u32, words: &str| {
        let lab = Sandbox::with(&tune(&format!("n = 20\n{keys}"), strategy, search));
        lab.refuses("tune x.toml", &[&format!("x.toml:{line}:"), words]);
        assert!(!lab.has("reports"));
    };
    let beta = "beta = { from = 1, to = 9 }";
    for (keys, words) in [
        ("budget = 5", "at least 200"),
        ("limit = { wrok = 5 }", "did you mean `work`"),
        ("limit = 300", "limit = { work = 300 }"),
        ("limit = { work = -1 }", "at least 0"),
        ("secret = [1, 2]", "a [[tune]] table for each"),
    ] {
        refused(keys, "'mcmc'", beta, 4, words);
    }
    for (strategy, words) in [
        ("'random'", "no parameters to tune"),
        ("{ name = 'mcmc', beta = 3 }", "both fixed and searched"),
        (
            "{ name = 'mcmc', n_iter = [1, 2] }",
            "move it to [tune.search]",
        ),
        ("{ name = 'mcmc', trials = 5 }", "`budget`"),
    ] {
        refused("", strategy, beta, 5, words);
    }
    refused("", "'mcmc'", "", 6, "from 1 to 12 parameters");
    for (search, words) in [
        ("sigam = [1, 2]", "did you mean `sigma`"),
        ("limit = { work = 5 }", "move it above"),
        ("beta = 3", "a list or a range"),
        ("beta = []", "at least one value"),
        ("beta = { from = 9, to = 1 }", "swap"),
        ("beta = { from = 1, to = 1 }", "belongs in `strategy`"),
        ("beta = { from = -1, to = 1 }", "at least 0"),
        ("beta = { from = 0, to = 1, log = true }", "above 0"),
        ("beta = { from = 0, to = nan }", "not nan"),
        ("beta = { from = [1, 2], to = 3 }", "a number"),
        ("n_iter = { from = 1, to = 2.5 }", "a whole number"),
        (
            "n_iter = { from = 1, to = 5000, step = 1 }",
            "without `step`",
        ),
        ("sigma = { from = 'n/8', to = 'width/2' }", "the same kind"),
        ("edge = { from = 'clamp', to = 'reject' }", "list them"),
    ] {
        refused("", "'mcmc'", search, 7, words);
    }
    let program = "{ name = 'external', command = ['x'] }";
    refused("", program, "params.a = [1, 2]", 7, "without `params`");
    let too_far = "first = { from = 1, to = 21 }";
    refused("", "'bisect'", too_far, 7, "outside 1..=20");
}

#[test]
fn the_page_speaks_german_and_keeps_text_inert() {
    let head = "title = '</script><b>'\n[report]\nlanguage = 'de'\n";
    let lab = Sandbox::with(&(head.to_owned() + &chain("id = '<i>'\nn = 1000\nbudget = 2000")));
    lab.ok("tune x.toml").prints(&["With 1,000 numbers"]);
    let page = lab.read("reports/x/tune.html");
    let expected = ["Für 1.000 Zahlen", "&lt;i&gt;", "Was erprobt wurde"];
    assert_contains(&page, &expected);
    assert!(!page.contains("<b>") && !page.contains("<i>") && !page.contains("NaN"));
}

/// It guesses `percent` of the way through the interval, so about 50 is best.
#[cfg(unix)]
#[test]
fn a_script_is_tuned_with_permission() {
    let script = r#"#!/bin/sh
        number() { value=${1#*\"$2\":}; value=${value%%[,\}]*}; }
        while read -r line; do
          case "$line" in
            *'"start"'*) number "$line" percent; percent=$value; echo ready ;;
            *'"end"'*) ;;
            *) number "$line" low; low=$value; number "$line" high; echo $((low + (value - low) * percent / 100)) ;;
          esac
        done"#;
    let strategy = "{ name = 'external', command = ['player'], params = { note = 'a \"b\"' } }";
    let search = "percent = { from = 5, to = 95 }";
    let lab = Sandbox::with(&tune("n = 1000\nbudget = 1500", strategy, search));
    lab.write_program("bin/player", script);
    lab.refuses("tune x.toml", &["--allow-commands"]);
    let found = &tunings(&lab, "--allow-commands")[0];
    let percent = found["params"]["percent"].as_u64().unwrap();
    assert!((38..=62).contains(&percent), "{found}");
    assert_eq!(&tunings(&lab, "--allow-commands")[0], found);

    let pasted = found["strategy"].as_str().unwrap();
    lab.write("y.toml", guess("n = 1000\ntrials = 5", pasted));
    lab.ok("run y.toml --allow-commands");
    let results = lab.json("reports/y/results.json");
    assert_eq!(results["cells"][0]["params"]["params"], found["params"]);

    lab.write_program("bin/player", "#!/bin/sh\necho broken >&2");
    let expected = ["external(percent=", "broken"];
    lab.refuses("tune x.toml --allow-commands", &expected);
}

#[test]
fn a_search_does_not_buy_fewer_tests_with_wrong_answers() {
    let search = |keys: &str| {
        let table = "[[tune]]\ngame = 'culprit'\nn = 1000\nrepro = 0.3";
        let output = Sandbox::with(&format!("{table}\n{keys}")).ok("tune x.toml --json");
        (output.json()["tunings"][0]["params"].clone(), output.stderr)
    };
    // The fewest tries that keep each limit, by the exact share. No game could show the last.
    for (limit, times) in [
        ("", 13),
        ("limit = { wrong = 0.15 }", 10),
        ("limit = { wrong = 1e-4 }", 31),
    ] {
        let range = "search = { times = { from = 1, to = 40 } }";
        let (params, warnings) = search(&format!("strategy = 'retry'\n{range}\n{limit}"));
        assert_eq!(params["times"], times);
        assert_eq!(warnings.contains("no limit on `wrong`"), limit.is_empty());
    }
    let (_, warnings) = search(
        "strategy = 'bayes'\nsearch = { confidence = [0.999999, 0.9999999] }
        limit = { wrong = 1e-4 }\nbudget = 1000",
    );
    assert_contains(&warnings, &["too few to show"]);
}

#[test]
fn exact_means_decide_among_openings() {
    let openings = "['1111', '1112', '1122', '1123', '1234']";
    let search = format!(
        "[[tune]]\ngame = 'mastermind'\nn = 4\nstrategy = 'knuth'\nsearch.opening = {openings}"
    );
    let lab = Sandbox::with(&search);
    let found = &tunings(&lab, "")[0];
    assert_eq!(found["params"]["opening"], "1122");
    assert!((found["exact_mean"].as_f64().unwrap() - 5801.0 / 1296.0).abs() < 1e-12);
    assert_eq!(found["ties"], json!([]));
    let worse = "With opening = 1111, it would be worse by";
    lab.assert_holds("reports/x/tune.html", &["Their means are exact", worse]);
}

#[test]
fn a_limit_on_wrong_answers_is_kept_with_the_whole_budget() {
    let lab = Sandbox::with(
        "[[tune]]\ngame = 'culprit'\nn = 32\nstrategy = 'bayes'\nlimit = { wrong = 0.01 }
         search.confidence = { from = 0.5, to = 0.9999 }",
    );
    for seed in 0..4 {
        let found = &tunings(&lab, &format!("--seed {seed}"))[0];
        assert!(
            (0.98..0.995).contains(&found["params"]["confidence"].as_f64().unwrap()),
            "{found}"
        );
        assert!(found["games"].as_u64().unwrap() > 99_000, "{found}");
    }
}

#[test]
fn limits_that_only_conflict_are_named_together_and_nothing_is_offered_to_paste() {
    let keys = "id = 'both'\nn = 100\nbudget = 3000\nmax_attempts = 300\nlimit = { work = 400, wasted = 1 }";
    let lab = Sandbox::with(&tune(keys, "'mcmc'", "n_iter = [1, 3, 1000]"));
    let printed = lab.ok("tune x.toml");
    let warning = "No setting was found that keeps the limits on work and wasted together";
    assert_eq!(printed.stderr.matches("No setting").count(), 1);
    printed.warns(&["both, n = 100", warning]);
    let page = lab.read("reports/x/tune.html");
    assert_contains(&page, &["Warning for both, n = 100", warning]);
    assert!(!printed.stdout.contains("{ name") && !page.contains("paste this"));
}

#[test]
fn runners_up_that_are_far_behind_are_not_called_close() {
    let lab = Sandbox::with(
        "[[tune]]\ngame = 'culprit'\nn = 100\nstrategy = 'retry'\nsearch.times = { from = 1, to = 40 }",
    );
    lab.ok("tune x.toml")
        .prints(&["No runner-up ties", "With times = 40, it would be worse"]);
    assert!(!lab.read("reports/x/tune.html").contains("about as well"));
}
