//! One cell that is to be played, and what it shares with the others of its study.

use std::sync::Arc;

use crate::game::params::Params;
use crate::game::{AnyGame, ChosenMeasure, Matchup, Origin, Recording, Setup, Streams, rival};
use crate::programs::{CellPrograms, Prepared, Program};
use crate::results::{CellName, Study, label_without};

/// Counts up to here are exact as floats, and so in any JSON reader.
pub const MAX_TRIALS: u64 = 1_000_000_000_000_000;

/// What the cells of a study have in common.
pub struct PlannedStudy {
    pub stored: Study,
    pub game: Arc<dyn AnyGame>,
    pub recording: Recording,
}

#[derive(Clone)]
pub struct PlannedCell {
    pub study: Arc<PlannedStudy>,
    pub label: String,
    /// The label without the swept values.
    pub base_label: String,
    pub swept: Params,
    pub matchup: Arc<dyn Matchup>,
    pub programs: Option<CellPrograms>,
    pub seed: u64,
    pub budget: Budget,
    /// Those of the cell that it is compared with game for game, in place of its own.
    pub borrowed_streams: Option<Box<Streams>>,
}

/// How long a cell is played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Budget {
    Trials(u64),
    Precision { half_width: f64, max_trials: u64 },
}

impl Budget {
    /// Rounded up to whole rounds of that `length`. `None` if that is too many trials.
    pub fn in_rounds(mut self, length: u64) -> Option<Self> {
        let (Self::Trials(trials)
        | Self::Precision {
            max_trials: trials, ..
        }) = &mut self;
        *trials = trials.checked_next_multiple_of(length)?;
        (*trials <= MAX_TRIALS).then_some(self)
    }

    pub fn in_words(self) -> String {
        match self {
            Self::Trials(trials) => format!("{trials} trials"),
            Self::Precision { half_width, .. } => format!("to ±{half_width}"),
        }
    }
}

impl PlannedStudy {
    /// The name and the terms of `game` are filled into `stored`, whose measures must be the
    /// game's.
    pub fn new(mut stored: Study, game: &Arc<dyn AnyGame>) -> Arc<Self> {
        let about = game.about();
        stored.game = about.name.into();
        stored.terms = Some(about.terms.clone());
        stored.built_in = about.is_built_in();
        let mut measures = Vec::new();
        for (index, measure) in about.terms.measures.iter().enumerate() {
            if stored.measures.contains(&measure.name) {
                let name = measure.name.clone();
                measures.push(ChosenMeasure { name, index });
            }
        }
        let recording = Recording {
            better: about.terms.outcome.better,
            measures,
            by_move: stored.is_by_move(),
            in_blocks: stored.paired,
            resolution: about.terms.resolution,
        };
        Arc::new(Self {
            stored,
            game: Arc::clone(game),
            recording,
        })
    }
}

impl PlannedCell {
    /// A cell without programs that is no part of a sweep.
    pub fn new(
        study: &Arc<PlannedStudy>,
        label: &str,
        matchup: Arc<dyn Matchup>,
        seed: u64,
        budget: Budget,
    ) -> Self {
        Self {
            study: Arc::clone(study),
            label: label.into(),
            base_label: label.into(),
            swept: Params::default(),
            matchup,
            programs: None,
            seed,
            budget,
            borrowed_streams: None,
        }
    }

    pub fn study_id(&self) -> &str {
        &self.study.stored.id
    }

    pub fn setup(&self) -> &Setup {
        self.matchup.setup()
    }

    pub fn n(&self) -> u64 {
        self.setup().n
    }

    /// Its study, label and n, by which the gate matches cells.
    pub fn key(&self) -> (String, String, u64) {
        (self.study_id().into(), self.label.clone(), self.n())
    }

    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        let programs = self.programs.iter().flat_map(CellPrograms::iter);
        programs.map(Arc::as_ref)
    }

    pub fn has_programs(&self) -> bool {
        self.programs.is_some()
    }

    /// Does, once, the work that all trials share.
    pub fn prepare(&self) -> Prepared {
        let play = self.matchup.prepare();
        Prepared::new(play, &*self.matchup, self.programs.as_ref())
    }

    /// Whether a program takes part, or a game or a strategy that a user has written in Rust.
    pub fn has_users_code(&self) -> bool {
        self.has_programs() || self.has_users_rust()
    }

    pub fn has_users_rust(&self) -> bool {
        let (game, setup) = (&self.study.game, self.setup());
        let opponent = setup.params.0.get(rival::KEY).and_then(rival::name_of);
        let is_playing = |name| name == setup.strategy || Some(name) == opponent;
        let mut listings = game.strategies().into_iter();
        game.about().origin == Origin::Rust
            || listings.any(|listing| !listing.is_built_in && is_playing(listing.name))
    }

    /// What its games depend on beside its setup: each program's `fingerprint`, or its game's data.
    pub fn files(&self, fingerprint: fn(&Program) -> &str) -> String {
        if self.has_programs() {
            self.programs().map(fingerprint).collect()
        } else {
            self.study.game.about().digest.clone()
        }
    }

    pub fn name(&self) -> CellName {
        let mut name = CellName::new(self.study_id(), &self.label, self.setup(), self.seed);
        if self.study.game.about().terms.is_for_two() {
            let mut opponent = self.label_of_the_opponent();
            // It is none of the study's strategies, though it may have the label of one.
            if !self.study.stored.round_robin {
                opponent = format!("{}={opponent}", rival::KEY);
            }
            name.sides = Some([self.label_of_the_player(), opponent]);
        }
        name
    }

    /// Without the values of the game's conditions.
    pub(super) fn label_of_the_player(&self) -> String {
        let conditions = &self.study.game.about().terms.conditions;
        label_without(&self.label, &self.base_label, &self.swept, conditions)
    }

    fn label_of_the_opponent(&self) -> String {
        if let Some(only) = &self.study.stored.opponent {
            return only.clone();
        }
        let swept = self.swept.0.get(rival::KEY);
        let name = rival::name_of(swept.unwrap_or(self.setup().params.value(rival::KEY)));
        name.unwrap_or_default().into()
    }
}
