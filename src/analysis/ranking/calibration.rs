//! Measures the ranking itself: how often it names a winner among equals, and how many games it needs
//! to find a true one, beside Student's test.

use super::{Ranking, Standing};
use crate::analysis::Analysis;
use crate::analysis::comparison::WeightedSum;
use crate::testing::sequential::ErrorRate;
use crate::testing::{families, play};

/// Student's test finds a difference of so many standard errors in four runs of five.
const DIFFERENCE: f64 = 2.8;
/// How much of its luck the second strategy has to itself in a paired race.
const APART: f64 = 0.25;
/// The ranking may need this many times the games of Student's test.
const ALLOWED: f64 = 1.5;
/// Families and trials at which Student's test names a false winner in at most 8% of the runs, even against
/// a normal rival.
const SOUND: [(&str, u64); 6] = [
    ("normal", 10),
    ("normal", 50),
    ("uniform", 20),
    ("exponential", 100),
    ("lognormal-1", 400),
    ("rare-losses", 1000),
];

#[derive(Clone, Copy, Debug)]
struct Race<'a> {
    families: [&'a str; 2],
    trials: u64,
    is_paired: bool,
    /// By how much the second is worse.
    shift: f64,
}

impl<'a> Race<'a> {
    fn of_equals(families: [&'a str; 2], trials: u64, is_paired: bool) -> Self {
        Self {
            families,
            trials,
            is_paired,
            shift: 0.0,
        }
    }

    /// With a difference that Student's test mostly finds.
    fn with_a_winner(family: &'a str, trials: u64, is_paired: bool) -> Self {
        const PILOT: u64 = 200;
        let equals = Self::of_equals([family; 2], trials, is_paired);
        let variances = equals.each(PILOT, 1, |ranking| {
            let se = ranking.gap(0, 1).estimate(WeightedSum::student).se.unwrap();
            (se / ranking.best().group.n() as f64).powi(2)
        });
        Self {
            shift: DIFFERENCE * (variances.iter().sum::<f64>() / PILOT as f64).sqrt(),
            ..equals
        }
    }

    /// What `read` finds in the ranking of each of so many runs.
    fn each<T>(self, runs: u64, seed: u64, read: impl Fn(&Ranking) -> T) -> Vec<T> {
        let ([first, second], shift) = (self.families, self.shift);
        let (trials, is_paired) = (self.trials, self.is_paired);
        // Each n is a run of its own.
        let source = format!(
            "[[study]]\ngame = 'families'\nn = {{ from = 1, to = {runs} }}\nseed = {seed}\ntrials = {trials}
            paired = {is_paired}
            strategies = [
                {{ name = 'draw', label = 'first', family = '{first}' }},
                {{ name = 'draw', label = 'second', family = '{second}', shift = {shift:e}, apart = {APART} }},
            ]"
        );
        let registry = families::registry();
        let results = play(&source, &registry);
        let analysis = Analysis::new(&results, &registry, &[]);
        Vec::from_iter(Ranking::all(&analysis.studies[0]).iter().map(read))
    }

    /// For each run, whether the ranking puts one behind, and whether Student's test does. Where one
    /// is worse, it must be that one.
    fn decide(self, runs: u64, seed: u64) -> Vec<[bool; 2]> {
        self.each(runs, seed, |ranking| {
            let may_lead = self.shift == 0.0 || ranking.best().label() == "first";
            let by_student = ranking.gap(0, 1).is_clear_by(WeightedSum::student, 2);
            [ranking.standings()[1] == Standing::Behind, by_student]
                .map(|is_clear| is_clear && may_lead)
        })
    }

    /// The shares of runs that the ranking decides, and that Student's test does.
    fn shares(self, runs: u64) -> [f64; 2] {
        let decided = self.decide(runs, 0);
        [0, 1].map(|by| decided.iter().filter(|each| each[by]).count() as f64 / runs as f64)
    }

    /// The power of Student's test, and that of the ranking with as many games and with those allowed.
    fn powers(self, runs: u64) -> [f64; 3] {
        let [own, students] = self.shares(runs);
        let trials = (ALLOWED * self.trials as f64) as u64;
        [students, own, Self { trials, ..self }.shares(runs)[0]]
    }
}

/// Every family against itself, and against a normal one of the same mean.
fn races_of_equals(sizes: &[u64]) -> Vec<Race<'static>> {
    let mut races = Vec::new();
    for family in families::NAMES {
        let mut rivals = vec![family, "normal"];
        rivals.dedup();
        // A loss that a sample is likely to miss altogether takes a declared limit.
        let fewest = if family == "rare-losses" { 200 } else { 0 };
        for &trials in sizes.iter().filter(|&&trials| trials >= fewest) {
            for &rival in &rivals {
                let race = |is_paired| Race::of_equals([family, rival], trials, is_paired);
                races.extend([false, true].map(race));
            }
        }
    }
    races
}

#[test]
fn among_equals_no_winner_is_named_in_seven_and_a_half_per_cent() {
    let mut races = races_of_equals(&[50, 200]);
    // Without a variance, no interval is sure to hold the mean. The benchmark shows what then happens.
    races.retain(|race| race.families != ["pareto-1.5", "normal"]);
    let mut failing = Vec::new();
    for race in races {
        let (mut rate, mut seed) = (ErrorRate::default(), 0);
        while rate.verdict.is_none() {
            for [is_decided, _] in race.decide(100, seed) {
                rate.count(is_decided);
            }
            seed += 1;
        }
        if rate.verdict == Some(false) {
            failing.push(format!("{race:?}: {:.1}%", rate.percent()));
        }
    }
    assert!(failing.is_empty(), "{failing:#?}");
}

fn needs_no_more_than_allowed(runs: u64) {
    println!(
        "| {runs} runs | trials | paired | Student's power | the ranking's | with {ALLOWED} times the games |"
    );
    let heavy = [
        ("lognormal-1", 50),
        ("lognormal-2", 1000),
        ("pareto-2.5", 1000),
        ("rare-losses", 200),
    ];
    let mut failing = Vec::new();
    let heavy = heavy.into_iter().filter(|_| runs > 1000);
    for (family, trials) in SOUND.into_iter().chain(heavy) {
        for is_paired in [false, true] {
            let powers = Race::with_a_winner(family, trials, is_paired).powers(runs);
            let [students, own, with_more] = powers.map(|power| format!("{:.0}%", 100.0 * power));
            println!("| {family} | {trials} | {is_paired} | {students} | {own} | {with_more} |");
            let allowance = 3.0 * (2.0 * 0.8 * 0.2 / runs as f64).sqrt();
            if SOUND.contains(&(family, trials)) && powers[2] < powers[0] - allowance {
                failing.push((family, trials, is_paired));
            }
        }
    }
    assert!(failing.is_empty(), "{failing:?}");
}

#[test]
fn where_students_test_is_sound_half_as_many_games_again_suffice() {
    needs_no_more_than_allowed(300);
}

#[test]
#[ignore = "a benchmark of some minutes"]
fn benchmark_ranking() {
    const RUNS: u64 = 2000;
    println!("| {RUNS} runs | trials | paired | false winners | by Student's test |");
    for race in races_of_equals(&[12, 50, 200, 1000]) {
        let [own, students] = race.shares(RUNS).map(|share| 100.0 * share);
        let families = race.families.join(" against ");
        let (trials, is_paired) = (race.trials, race.is_paired);
        println!("| {families} | {trials} | {is_paired} | {own:.1}% | {students:.1}% |");
    }
    needs_no_more_than_allowed(RUNS);
}
