//! What all games so far say about any setting, tried or not. Like settings play alike, so each
//! profits from the games of its neighbours.

use std::f64::consts::TAU;

use super::population::Candidate;
use super::scales::Scales;
use crate::experiment::{Hyperparameter, Tuning};
use crate::stats::distributions::normal_tail;
use crate::stats::gaussian_process::{Belief, Kernel, Observation, Process};

/// The model may miss a reading by this share of its distance from the leader or the limit. Cliffs
/// far from the best settings would otherwise make it doubt that anything is smooth.
const LEEWAY: f64 = 0.1;
/// A setting is surely within a limit if it is this many standard deviations below.
const SURE: f64 = 2.5;

/// It has a function for the outcome, and one for each limit.
pub struct Model {
    kernels: Vec<Kernel>,
    observations: Vec<Vec<Observation>>,
    scales: Scales,
}

/// What is believed of one setting.
#[derive(Clone, Copy)]
pub struct Prospect {
    pub cost: f64,
    pub sd: f64,
    /// How many standard deviations it lies below its tightest limit. Infinite without one.
    pub room: f64,
}

/// A candidate, and what is believed of it.
#[derive(Clone, Copy)]
pub struct Ranked {
    pub candidate: usize,
    pub prospect: Prospect,
}

impl Prospect {
    fn of<'a>(mut beliefs: impl Iterator<Item = &'a Belief>) -> Self {
        let outcome = beliefs.next().expect("the outcome has a scale");
        let rooms = beliefs.map(|belief| -belief.mean / belief.sd());
        Self {
            cost: outcome.mean,
            sd: outcome.sd(),
            room: rooms.fold(f64::INFINITY, f64::min),
        }
    }

    pub fn is_surely_allowed(&self) -> bool {
        self.room >= SURE
    }

    /// How much it can be expected to improve on `best`, if there is one within the limits.
    pub fn promise(&self, best: Option<f64>) -> f64 {
        let Some(best) = best else {
            return self.room;
        };
        let z = (best - self.cost) / self.sd;
        let gain = self.sd * (z * normal_tail(-z) + libm::exp(-z * z / 2.0) / TAU.sqrt());
        gain * normal_tail(-self.room)
    }
}

impl Model {
    pub fn new(candidates: &[Candidate], tuning: &Tuning) -> Self {
        let kernel = Kernel::new(
            tuning
                .hyperparameters
                .iter()
                .map(Hyperparameter::is_ordered)
                .collect(),
        );
        let mut model = Self {
            kernels: vec![kernel; 1 + tuning.limits.len()],
            observations: Vec::new(),
            scales: Scales(Vec::new()),
        };
        for _ in 0..4 {
            model.learn(candidates, tuning);
        }
        model
    }

    pub fn learn(&mut self, candidates: &[Candidate], tuning: &Tuning) {
        self.scales = Scales::new(candidates, tuning);
        self.observations.clear();
        for (scale, kernel) in self.scales.0.iter().zip(&mut self.kernels) {
            let mut observations = Vec::new();
            for candidate in candidates {
                let reading = scale.read(candidate);
                observations.push(Observation {
                    place: candidate.place.clone(),
                    value: reading.value,
                    variance: reading.se.powi(2) + (LEEWAY * reading.value).powi(2),
                });
            }
            kernel.adapt(&observations);
            self.observations.push(observations);
        }
    }

    fn processes(&self) -> Vec<Process<'_>> {
        let pairs = self.kernels.iter().zip(&self.observations);
        pairs
            .map(|(kernel, seen)| Process::new(kernel, seen))
            .collect()
    }

    /// Of the candidates that it has learnt from.
    pub fn prospects(&self) -> Vec<Prospect> {
        let processes = self.processes();
        let mut prospects = Vec::new();
        for Observation { place, .. } in &self.observations[0] {
            let beliefs: Vec<Belief> = processes.iter().map(|each| each.at(place)).collect();
            prospects.push(Prospect::of(beliefs.iter()));
        }
        prospects
    }

    /// The indices of the `count` most promising `places`, if each is to get `games`. Each choice
    /// allows for what the earlier ones will reveal.
    pub fn choose(
        &self,
        places: &[Vec<f64>],
        best: Option<f64>,
        count: usize,
        games: u64,
    ) -> Vec<usize> {
        let processes = self.processes();
        let mut beliefs: Vec<Vec<Belief>> = Vec::new();
        for process in &processes {
            beliefs.push(places.iter().map(|place| process.at(place)).collect());
        }
        let mut chosen = Vec::new();
        while chosen.len() < count {
            let promise =
                |index| Prospect::of(beliefs.iter().map(|each| &each[index])).promise(best);
            let open = (0..places.len()).filter(|index| !chosen.contains(index));
            let scored = open.map(|index| (promise(index), index));
            let Some((_, next)) = scored.max_by(|a, b| a.0.total_cmp(&b.0)) else {
                break;
            };
            chosen.push(next);
            for (index, scale) in self.scales.0.iter().enumerate() {
                let noise = scale.usual_variance(games);
                processes[index].anticipate(places, &mut beliefs[index], next, noise);
            }
        }
        chosen
    }
}
