//! Saved work, and writing the outputs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use guesslab::{ErrorKind, Experiment, Lab};

use crate::{Dice, assert_error, dice, lab};

#[test]
fn a_cancelled_run_resumes_to_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let plain = dice("n = 6\ntrials = 2e7\nmeasures = 'ones'\nstrategies = 'roll'").threads(1);
    let saving = plain.clone().save_work_in(folder.path());
    let flag = Arc::new(AtomicBool::new(false));
    let game = Dice {
        cancel: Some((1_000_000, Arc::clone(&flag))),
        ..Dice::default()
    };
    let cancellable = saving.clone().cancel_on(flag);
    let cancelled = Lab::new().game(game.clone()).run(&cancellable);
    assert_error(cancelled, ErrorKind::Cancelled, &[]);
    assert!(game.games.load(SeqCst) < 20_000_000);

    let game = Dice::default();
    let resumed = Lab::new().game(game.clone()).run(&saving.resume()).unwrap();
    assert!(game.games.load(SeqCst) < 19_500_000);
    assert_eq!(resumed.to_json(), lab().run(&plain).unwrap().to_json());
}

#[test]
fn saved_work_is_only_for_the_same_data() {
    let folder = tempfile::tempdir().unwrap();
    let experiment = dice("n = 6\nstrategies = 'roll'").save_work_in(folder.path());
    let games_played = |data, experiment: &Experiment| {
        let game = Dice {
            data,
            ..Dice::default()
        };
        Lab::new().game(game.clone()).run(experiment).unwrap();
        game.games.load(SeqCst)
    };
    assert_eq!(games_played("a", &experiment), 10_000);
    assert_eq!(games_played("a", &experiment), 10_000);
    let resumed = experiment.resume();
    assert_eq!(games_played("a", &resumed), 0);
    assert_eq!(games_played("b", &resumed), 10_000);
}

#[test]
fn a_strategy_that_has_captured_another_value_plays_afresh() {
    #[derive(Clone)]
    struct Fixed(u64);
    impl guesslab::guess::Strategy for Fixed {
        fn guess(&mut self, _: &guesslab::guess::View, _: &mut guesslab::Stream) -> u64 {
            self.0
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let study =
        "[[study]]\ngame = 'guess'\nn = 2\nsecret = 1\nmax_attempts = 3\nstrategies = 'bisect'";
    let experiment = Experiment::text(study).save_work_in(folder.path());
    let mean = |guess| {
        let lab = Lab::new().guess("bisect", "", [], move |_, _| Fixed(guess));
        lab.run(&experiment).unwrap().summaries()[0].mean
    };
    assert_eq!([1, 2].map(mean), [1.0, 3.0]);
}

#[test]
fn writing_spares_the_users_files() {
    let folder = tempfile::tempdir().unwrap();
    let mine = folder.path().join("summary.csv");
    std::fs::write(&mine, "mine").unwrap();
    let results = lab().run(&dice("n = 6\nstrategies = 'roll'")).unwrap();
    assert_error(results.write(folder.path()), ErrorKind::System, &[]);
    let read = || std::fs::read_to_string(&mine).unwrap();
    assert_eq!(read(), "mine");
    results.overwrite(folder.path()).unwrap();
    assert!(read().starts_with("study,"));
}
