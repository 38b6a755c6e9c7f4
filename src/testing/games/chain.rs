//! What is said of a chain.

use crate::built_in::guess::mcmc::diagnosis::{Diagnosis, Situation};
use crate::built_in::guess::mcmc::params;
use crate::content::Language;
use crate::game::params::Settings;
use crate::per_game::guess::chain::page;
use crate::testing::common::{assert_contains, assert_lacks, planned};

const NARROW: &str = "1000:higher,1500:lower,1200:higher,1203:lower";

fn situation(n: u64, keys: &str, after: &str) -> Situation {
    let strategy = format!("{{ name = 'mcmc', {keys} }}").replace(",  }", " }");
    let source = format!("[[study]]\ngame = 'guess'\nn = {n}\nstrategies = {strategy}");
    let plan = planned(&source);
    let stored = plan.cells[0].setup();
    let given = Settings::from_stored(&params(), &stored.params, &stored.lists).unwrap();
    Situation::read(n, &given, after).unwrap()
}

fn findings(n: u64, keys: &str, after: &str) -> String {
    let diagnosis = Diagnosis::new(situation(n, keys, after), 0, 2);
    let page = page(&diagnosis, "", Language::english());
    page.findings.join("\n")
}

#[test]
fn the_findings_name_each_fault_only_where_it_is() {
    let clamping = findings(100, "", "");
    assert_contains(&clamping, &["Clamping biases", "cannot see"]);
    assert!(!clamping.contains("too long"));
    let narrow = findings(2000, "edge = 'reject'", NARROW);
    assert!(narrow.contains("at most one in 626") && !narrow.contains("Clamping"));
    let keys = "edge = 'reject', sigma = 'width/1', start = 'previous'";
    let scaled = findings(2000, keys, NARROW);
    assert_lacks(&scaled, &["too long", "Clamping"]);
    assert_eq!(findings(100, "edge = 'reject'", "").lines().count(), 1);
}

#[test]
fn the_findings_blame_a_small_beta_or_short_jumps_where_those_are_the_cause() {
    let after = "50:higher,53:lower";
    let weak = findings(100, "beta = 1, edge = 'reject'", after);
    assert_contains(&weak, &["only 5.26%", "With β = 7"]);
    let mended = situation(100, "beta = 7", after);
    assert!(mended.target(mended.interval) >= 0.95);
    let keys = "sigma = 'width/4', n_iter = 49";
    let short = findings(1000, keys, "500:higher,505:lower");
    assert_contains(&short, &["only about 7 numbers far"]);
    let keys = "beta = 1, n_iter = 20, edge = 'reject'";
    let fine = findings(100, keys, "50:higher,75:lower");
    assert_contains(&fine, &["That is no fault here"]);
}
