//! The experiments and articles in `experiments/`, with few games.

use std::collections::BTreeSet;
use std::path::Path;

use crate::analysis::Analysis;
use crate::experiment::{ExperimentFile, Plan};
use crate::output::{Publication, rehearse};
use crate::results::{Overrides, Results, RunRecord};
use crate::run::Finished;
use crate::testing::common::{assert_contains, output};
use crate::testing::{play_plan, registry};

fn shipped(name: &str) -> Plan {
    shipped_file(name).plan(&registry()).unwrap()
}

fn shipped_file(name: &str) -> ExperimentFile {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("experiments/{name}.toml"));
    let overrides = Overrides {
        trials: Some(30),
        ..Overrides::default()
    };
    ExperimentFile::read(&path, overrides).unwrap()
}

#[test]
fn made_up_games_give_the_exhibits_of_real_ones() {
    let names = |results: &Results, run: &RunRecord| -> BTreeSet<String> {
        let publication = Publication::render(&Analysis::new(results, &registry(), &run.cells));
        publication.files.into_iter().map(|file| file.0).collect()
    };
    for name in [
        "articles",
        "compare",
        "luck-skill-memory",
        "mcmc-tuning",
        "opponents",
    ] {
        let plan = shipped(name);
        let made_up = Finished::made_up(&plan);
        let real = crate::run::play(&plan, &Default::default()).unwrap();
        let expected = names(&made_up.results, &made_up.record);
        let given = names(&real.results, &real.record);
        assert!(given.is_subset(&expected), "{name}");
        // Real games may all end alike, and then have no variance to share out.
        let mut missing = expected.difference(&given);
        assert!(missing.all(|file| file.contains("-variance.")), "{name}");
    }
}

#[test]
fn every_claim_of_the_shipped_articles_leads_to_its_evidence() {
    for name in [
        "articles",
        "duel",
        "mastermind",
        "mcmc-tuning",
        "unreliable",
    ] {
        let (file, mut plan) = (shipped_file(name), shipped(name));
        rehearse(&mut plan, &file, &registry()).unwrap();
        let page = output(&Finished::made_up(&plan).results, "report.html");
        let cards = Vec::from_iter(page.split("class=\"claim ").skip(1));
        assert!(!cards.is_empty(), "{name}");
        for card in cards {
            let (card, _) = card.split_once("</aside>").unwrap();
            let ways = ["<a href=", "<table", "guesslab solve"];
            assert!(ways.iter().any(|way| card.contains(way)), "{card}");
        }
    }
}

#[test]
fn the_two_shipped_articles_have_the_same_games_calls_and_every_claim() {
    let [english, german] = ["articles", "articles-de"].map(|name| {
        let results = play_plan(&shipped(name), 2);
        let text = results.outline.report.article.clone().unwrap().text;
        for claim in &results.outline.claims {
            assert_contains(&text, &[&format!("claim(id=\"{}\")", claim.id)]);
        }
        let verdicts = output(&results, "claims.csv");
        let mut numbers = Vec::new();
        for row in csv::Reader::from_reader(verdicts.as_bytes()).records() {
            numbers.extend(row.unwrap().iter().take(8).map(String::from));
        }
        let tallies: Vec<_> = results.cells.into_iter().map(|cell| cell.tally).collect();
        let calls = text.split("{{ ").skip(1);
        let calls = calls.map(|call| call.split('(').next().map(String::from));
        (tallies, numbers, Vec::from_iter(calls))
    });
    assert_eq!(english, german);
}
