//! The chain of `guess`. With wrong answers the violations rise and fall more than once, so no step
//! can be skipped. With a fixed sigma and n up to 2^21, many games make theirs in lockstep.

use std::ops::Range;

use crate::built_in::guess::mcmc::cohort::{self, Cohorts, Game, Score, Scores};
use crate::built_in::guess::mcmc::routes::guesses_without_skipping;
use crate::built_in::guess::mcmc::steps::are_fine_enough;
use crate::built_in::guess::mcmc::{ChainPlayer, Proposal, Sigma, listing, stepwise};
use crate::built_in::noisy::referee::NoisyReferee;
use crate::built_in::noisy::stretches::Stretches;
use crate::built_in::noisy::{Noisy, Strategy, View};
use crate::game::{Entry, ForOne, Native, Player, Simulation, Streams};
use crate::support::rng::Stream;

pub fn entry() -> Entry<Noisy> {
    Entry::new(listing(), |rules: &Noisy, given| {
        Ok(ChainPlayer::new(rules.n, given))
    })
}

impl Player<Noisy> for ChainPlayer {
    fn simulation(&self, rules: &Noisy) -> Box<dyn Simulation> {
        let referee = rules.referee();
        let mut chain = Chain {
            player: *self,
            in_lockstep: 0,
            violations: Stretches::new(0.0),
            answers_learnt: 0,
        };
        if !matches!(self.chain.sigma, Sigma::Fixed(_)) || !are_fine_enough(self.chain) {
            return Native::boxed(referee, chain);
        }
        chain.in_lockstep = guesses_without_skipping(self.chain.steps);
        Box::new(Cohorts {
            one_by_one: Native::boxed(referee.clone(), chain.clone()),
            steps: self.chain.steps,
            play_cohort: move |streams, trials| play_cohort(&referee, &chain, streams, trials),
        })
    }
}

#[derive(Clone)]
struct Chain {
    player: ChainPlayer,
    /// For so many guesses, it makes the steps that a cohort would.
    in_lockstep: u64,
    violations: Stretches,
    answers_learnt: usize,
}

impl Chain {
    /// The state after all steps from `start`.
    fn walk(&self, start: u64, rng: &mut Stream) -> u64 {
        let settings = self.player.chain;
        let n = settings.n as i64;
        let width = self.violations.span_of_the_fewest();
        let proposal = Proposal::new(n, settings.sigma.at_width(width), settings.edge);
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
        let last_guess = view.history.last().map(|&(guess, _)| guess);
        let start = self.player.first_state(last_guess, rng);
        if view.history.len() as u64 >= self.in_lockstep {
            return self.walk(start, rng);
        }
        let settings = self.player.chain;
        let sigma = settings.sigma.at_width(settings.n);
        stepwise::walk(settings, sigma, |x| self.violations.level(x), start, rng)
    }

    fn work_of_last_guess(&self, _: &View) -> u64 {
        self.player.chain.steps
    }
}

/// The outcomes are those of the referee.
fn play_cohort(
    referee: &NoisyReferee,
    chain: &Chain,
    streams: Streams,
    trials: Range<u64>,
) -> Scores {
    let mut games = Vec::new();
    for trial in trials {
        let mut draws = streams.trial(trial);
        let liar = referee.liar(&mut draws);
        games.push(Game::new(liar.secret, liar, draws.into_player()));
    }
    let most_guesses = referee.rules.max_attempts.min(chain.in_lockstep);
    let (player, mut chain) = (chain.player, chain.clone());
    cohort::play(player, games, most_guesses, |mut game, mut history| {
        chain.start(referee.rules.n, &mut game.rng);
        let ending = referee.play_on(&mut history, game.oracle, &mut chain, game.rng, None)?;
        Ok(Score { ending, wasted: 0 })
    })
}
