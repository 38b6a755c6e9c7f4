//! The chain of `guess`. With wrong answers the violations rise and fall more than once, so no step
//! can be skipped. With a fixed sigma and n up to 2^21, many games make theirs in lockstep.

use std::ops::Range;

use crate::built_in::guess::mcmc::cohort::{self, Cohort, Game, Score};
use crate::built_in::guess::mcmc::routes::guesses_without_skipping;
use crate::built_in::guess::mcmc::steps::are_fine_enough;
use crate::built_in::guess::mcmc::stepwise;
use crate::built_in::guess::mcmc::{ChainPlayer, Proposal, Sigma, Start, listing};
use crate::built_in::noisy::referee::NoisyReferee;
use crate::built_in::noisy::stretches::Stretches;
use crate::built_in::noisy::{Noisy, Strategy, View};
use crate::game::StrategyError;
use crate::game::{
    Batch, Draws, Ending, Entry, ForOne, Native, Player, Record, Simulation, Streams, Tally,
};
use crate::support::rng::Stream;

pub fn entry() -> Entry<Noisy> {
    Entry::new(listing(), |rules: &Noisy, given| {
        Ok(ChainPlayer::new(rules.n, given))
    })
}

impl Player<Noisy> for ChainPlayer {
    fn simulation(&self, rules: &Noisy) -> Box<dyn Simulation> {
        let chain = Chain {
            player: *self,
            violations: Stretches::new(0.0),
            answers_learnt: 0,
        };
        let one_by_one = Native::new(rules.referee(), chain.clone());
        if chain.sigma_in_lockstep().is_some() {
            Box::new(Lanes { one_by_one, chain })
        } else {
            Box::new(one_by_one)
        }
    }
}

#[derive(Clone)]
struct Chain {
    player: ChainPlayer,
    violations: Stretches,
    answers_learnt: usize,
}

impl Chain {
    fn sigma_in_lockstep(&self) -> Option<f64> {
        let settings = self.player.chain;
        let is_possible = matches!(settings.sigma, Sigma::Fixed(_)) && are_fine_enough(settings);
        is_possible.then(|| settings.sigma.at_width(settings.n))
    }

    /// The state after all steps from `start`.
    fn walk(&self, start: u64, rng: &mut Stream) -> u64 {
        let settings = self.player.chain;
        let n = settings.n as i64;
        let sigma = settings
            .sigma
            .at_width(self.violations.span_of_the_fewest());
        let proposal = Proposal::new(n, sigma, settings.edge);
        // Positions count from 0.
        let level_at = |position: i64| self.violations.level(position as u64 + 1);
        let mut position = start as i64 - 1;
        let mut level = level_at(position);
        for _ in 0..settings.steps {
            let proposed = proposal.draw(position, rng);
            if !(0..n).contains(&proposed) {
                continue;
            }
            let proposed_level = level_at(proposed);
            let penalty = settings.beta * (proposed_level - level) as f64;
            if penalty <= 0.0 || proposal.draws.exponential(rng).float() > penalty {
                (position, level) = (proposed, proposed_level);
            }
        }
        position as u64 + 1
    }
}

impl Strategy for Chain {
    fn start(&mut self, n: u64, _: &mut Stream) {
        self.violations.reset(n);
        self.answers_learnt = 0;
    }

    fn guess(&mut self, view: &View, rng: &mut Stream) -> u64 {
        for &(guess, answer) in &view.history[self.answers_learnt..] {
            self.violations.learn(guess, answer);
        }
        self.answers_learnt = view.history.len();
        let start = match view.history.last() {
            Some(&(guess, _)) if self.player.start == Start::Previous => guess,
            _ => 1 + rng.below(view.n),
        };
        match self.sigma_in_lockstep() {
            Some(sigma)
                if (view.history.len() as u64)
                    < guesses_without_skipping(self.player.chain.steps) =>
            {
                let level = |x| self.violations.level(x);
                stepwise::walk(self.player.chain, sigma, level, start, rng)
            }
            _ => self.walk(start, rng),
        }
    }

    fn work_of_last_guess(&self, _: &View) -> u64 {
        self.player.chain.steps
    }
}

/// Its outcomes are those of the referee.
struct Lanes {
    one_by_one: Native<NoisyReferee, Chain>,
    chain: Chain,
}

impl Lanes {
    fn play_cohort(
        &self,
        streams: Streams,
        trials: Range<u64>,
    ) -> Result<Vec<Score>, StrategyError> {
        let referee = &self.one_by_one.referee;
        let mut games = Vec::new();
        for trial in trials {
            let mut draws = streams.trial(trial);
            let liar = referee.liar(&mut draws);
            games.push(Game::new(liar.secret, liar, draws.into_player()));
        }
        let mut cohort = Cohort::new(referee.n, games);
        let player = self.chain.player;
        cohort.play(
            player,
            referee
                .max_attempts
                .min(guesses_without_skipping(player.chain.steps)),
        );

        let mut chain = self.chain.clone();
        cohort.finish(|mut game, mut history| {
            chain.start(referee.n, &mut game.rng);
            let ending = referee.play_on(&mut history, game.oracle, &mut chain, game.rng, None)?;
            Ok(Score {
                attempts: ending.outcome,
                finished: ending.finished,
                ..Score::default()
            })
        })
    }
}

impl Simulation for Lanes {
    fn play(&self, batch: &Batch) -> Result<Tally, StrategyError> {
        let steps = self.chain.player.chain.steps;
        cohort::tally(batch, steps, |trials| {
            self.play_cohort(batch.streams, trials)
        })
    }

    fn play_one(&self, draws: Draws, record: &mut Record) -> Result<Ending<f64>, StrategyError> {
        self.one_by_one.play_one(draws, record)
    }
}
