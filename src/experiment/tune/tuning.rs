//! One search: a strategy at one n, and how to make a cell of each of its settings.

use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value;

use super::hyperparameter::Hyperparameter;
use super::paste;
use crate::content::Language;
use crate::experiment::cell::{Budget, PlannedCell, PlannedStudy};
use crate::experiment::dimension::Combination;
use crate::experiment::simulation::ONLY_SIZE;
use crate::experiment::strategy::Kind;
use crate::game::params::{Lists, Params};
use crate::game::{Measure, Origin, Terms};
use crate::programs::Program;
use crate::results::{Limit, RunnerUp, Search, SearchedParameter, Setting, Standing};
use crate::stats::Estimate;
use crate::support::input::Result;

/// All that `guesslab tune` takes from a file.
pub struct TuningPlan {
    pub title: String,
    pub description: String,
    pub source: String,
    pub language: &'static Language,
    pub tunings: Vec<Tuning>,
    /// What is valid, but probably not what was meant.
    pub warnings: Vec<String>,
}

impl TuningPlan {
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.tunings.iter().flat_map(Tuning::programs)
    }
}

#[derive(Clone)]
pub struct Tuning {
    /// It records all the game's measures.
    pub study: Arc<PlannedStudy>,
    pub label: String,
    pub n: u64,
    pub seed: u64,
    /// In games.
    pub budget: u64,
    pub limits: Vec<Limit>,
    pub hyperparameters: Vec<Hyperparameter>,
    pub(super) player: Kind,
    /// The values that are not searched.
    pub(super) fixed: Combination,
    /// The strategy's table as the file has it.
    pub(super) written: IndexMap<String, Value>,
}

impl Tuning {
    pub fn id(&self) -> &str {
        &self.study.stored.id
    }

    pub fn is_on_errors(&self, limit: &Limit) -> bool {
        let errors = self.terms().error_measure();
        errors.is_some_and(|errors| errors.name == limit.measure)
    }

    pub fn measure_of(&self, limit: &Limit) -> &Measure {
        let mut measures = self.terms().measures.iter();
        let measure = measures.find(|measure| measure.name == limit.measure);
        measure.expect("a limit is on one of them")
    }

    /// False for a simulation that has no use for n.
    pub fn has_a_size(&self) -> bool {
        self.study.game.about().origin != Origin::Program || self.n != ONLY_SIZE
    }

    pub fn terms(&self) -> &Terms {
        &self.study.game.about().terms
    }

    /// With no setting but the winner yet.
    pub fn stored(&self, winner: Setting) -> Search {
        let parameter = |each: &Hyperparameter| SearchedParameter {
            name: each.name.clone(),
            line: each.number_line(),
        };
        Search {
            id: self.id().into(),
            title: self.study.stored.title.clone(),
            label: self.label.clone(),
            n: self.n,
            terms: self.terms().clone(),
            paired: self.study.stored.paired,
            runs_programs: self.programs().next().is_some(),
            limits: self.limits.clone(),
            parameters: self.hyperparameters.iter().map(parameter).collect(),
            profiles: vec![vec![winner.clone()]; self.hyperparameters.len()],
            tried: vec![winner.clone()],
            rivals: Vec::new(),
            winner,
        }
    }

    /// Where each value of the setting at `place` lies on its number line.
    pub fn numbers_at(&self, place: &[f64]) -> Vec<Option<f64>> {
        let positions = self.hyperparameters.iter().zip(place);
        Vec::from_iter(positions.map(|(each, &position)| each.number_at(position)))
    }

    /// Without a game, to find out which figures and tables the real search will give.
    pub fn made_up(&self) -> Search {
        let place = vec![0.5; self.hyperparameters.len()];
        let values = self.combination(&place).unwrap_or_default().swept;
        let made_up = |measure: &Measure| (measure.name.clone(), Estimate::exact(1.0));
        let winner = Setting {
            values,
            numbers: self.numbers_at(&place),
            games: 1,
            mean: Estimate::exact(1.0),
            measures: self.terms().measures.iter().map(made_up).collect(),
            is_exact: false,
            is_over_a_limit: false,
        };
        let rival = RunnerUp {
            setting: winner.clone(),
            gap: Estimate::exact(0.0),
            standing: Standing::Tied,
        };
        Search {
            rivals: vec![rival],
            ..self.stored(winner)
        }
    }

    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        let own = self.player.program();
        let opposing = self.fixed.program_of_the_opponent();
        own.into_iter().chain(opposing).map(Arc::as_ref)
    }

    /// `place` has a position for each hyperparameter. The cell's `swept` has their values.
    pub fn cell(&self, place: &[f64]) -> Result<PlannedCell> {
        let (player, study, label) = (&self.player, &self.study, &self.label);
        let (combination, budget) = (self.combination(place)?, Budget::Trials(self.budget));
        let lists = Lists::default();
        let mut cell = player.cell(study, label, &combination, self.n, budget, &lists)?;
        cell.seed = self.seed;
        Ok(cell)
    }

    /// All the strategy's own parameters, with `tuned` for those that were searched.
    pub fn params(&self, tuned: &Params) -> Params {
        let mut params = self.fixed.strategy.stored();
        params.set_all(&self.fixed.program);
        if matches!(self.player, Kind::Named(..)) {
            let conditions = &self.terms().conditions;
            params.edit().retain(|key, _| !conditions.contains(key));
        }
        params.set_all(tuned);
        params
    }

    /// A table for a study's `strategies`.
    pub fn to_paste(&self, tuned: &Params) -> String {
        let mut table = self.written.clone();
        if matches!(self.player, Kind::Named(..)) {
            table.retain(|key, _| ["name", "label", "deterministic"].contains(&key.as_str()));
        }
        if matches!(self.player, Kind::Native(_)) {
            for Hyperparameter { name, .. } in &self.hyperparameters {
                table.insert(name.clone(), tuned.value(name).clone());
            }
        } else {
            table.insert("params".into(), serde_json::json!(self.params(tuned)));
        }
        paste::inline_table(&table)
    }

    fn combination(&self, place: &[f64]) -> Result<Combination> {
        let mut combination = self.fixed.clone();
        for (hyperparameter, &position) in self.hyperparameters.iter().zip(place) {
            let setting = hyperparameter.setting_at(position)?;
            let name = &hyperparameter.name;
            combination.swept.set(name, setting.stored.clone());
            match &hyperparameter.param {
                Some(param) => combination.strategy.set(param.name, setting),
                None => combination.program.set(name, setting.stored),
            }
        }
        Ok(combination)
    }
}
