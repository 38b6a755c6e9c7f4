//! Guesses wherever a Metropolis chain ends that favours codes which contradict few answers. It
//! lists no candidates, so its cost does not grow with their number.

use crate::built_in::mastermind::{Code, Mastermind, Strategy, View};
use crate::game::params::{Param, Settings};
use crate::game::{Entry, Listing, Native, Player, Simulation};
use crate::support::rng::Stream;

pub fn entry() -> Entry<Mastermind> {
    let about_beta = "The penalty for each contradicted answer.";
    let about_steps = "Steps of the chain for each guess.";
    let params = [
        Param::number("beta", 10.0, 0.0..=f64::INFINITY, about_beta),
        Param::count("n_iter", 500, 0..=1_000_000_000_000, about_steps),
    ];
    let listing = Listing::new("mcmc", "Guesses the end of a Metropolis chain.", params);
    Entry::new(listing, |_, settings: &Settings| {
        Ok(Chain {
            beta: settings.number("beta"),
            steps: settings.count("n_iter"),
            ..Chain::default()
        })
    })
}

/// Each list has an item for each earlier guess, so that a step updates them all in one sweep.
#[derive(Clone, Default)]
struct Chain {
    beta: f64,
    steps: u64,
    /// For each peg, its colour.
    colours: Vec<Vec<u8>>,
    /// For each colour, its count.
    counts: Vec<Vec<u8>>,
    misfit: Misfit,
    proposed: Misfit,
    /// By the rise in violations, the chance to accept it.
    acceptance: Vec<f64>,
}

/// By how much a code's answers differ from the real ones, wrapping round below 0.
#[derive(Clone, Default)]
struct Misfit {
    black: Vec<u8>,
    /// Black and white together.
    common: Vec<u8>,
}

impl Misfit {
    fn violations(&self) -> usize {
        let pairs = self.black.iter().zip(&self.common);
        pairs.filter(|&(black, common)| black | common != 0).count()
    }

    /// For a peg that goes from the colour `old` to `new`. The guesses have these colours there.
    fn move_black(&mut self, guessed: &[u8], old: u8, new: u8) {
        for (black, &colour) in self.black.iter_mut().zip(guessed) {
            *black = black
                .wrapping_add(u8::from(colour == new))
                .wrapping_sub(u8::from(colour == old));
        }
    }
}

impl Chain {
    fn learn(&mut self, view: &View) {
        let Some((guess, _)) = view.history.last() else {
            self.colours = vec![Vec::new(); view.pegs];
            self.counts = vec![Vec::new(); view.colours + 1];
            return;
        };
        for (list, &colour) in self.colours.iter_mut().zip(guess.pegs()) {
            list.push(colour);
        }
        for (colour, list) in (0..).zip(&mut self.counts) {
            list.push(count(guess, colour));
        }
        while self.acceptance.len() <= view.history.len() {
            let rise = self.acceptance.len() as f64;
            self.acceptance.push(libm::exp(-self.beta * rise));
        }
    }

    fn start_at(&mut self, code: &Code, view: &View) {
        self.misfit.black.clear();
        self.misfit.common.clear();
        for (guess, real) in view.history {
            let own = code.answer(guess);
            let common = (own.black + own.white).wrapping_sub(real.black + real.white);
            self.misfit.black.push(own.black.wrapping_sub(real.black));
            self.misfit.common.push(common);
        }
    }

    /// Gives `peg` another colour, and leaves the new code's misfit in `proposed`.
    fn propose(&mut self, code: &Code, peg: usize, new: u8, repeats: bool) -> Code {
        let old = code.pegs()[peg];
        let mut proposal = *code;
        proposal.pegs_mut()[peg] = new;
        self.proposed.black.clone_from(&self.misfit.black);
        self.proposed.common.clone_from(&self.misfit.common);
        self.proposed.move_black(&self.colours[peg], old, new);

        let holder = code.pegs().iter().position(|&colour| colour == new);
        if let Some(other) = holder.filter(|_| !repeats) {
            proposal.pegs_mut()[other] = old;
            self.proposed.move_black(&self.colours[other], new, old);
            return proposal;
        }
        // A colour's last peg is common to both codes if the guess has as many of that colour.
        let (of_old, of_new) = (count(code, old), count(&proposal, new));
        let counts_of = |colour: u8| self.counts[usize::from(colour)].iter();
        let guessed = counts_of(old).zip(counts_of(new));
        for (common, (&olds, &news)) in self.proposed.common.iter_mut().zip(guessed) {
            *common = common
                .wrapping_add(u8::from(news >= of_new))
                .wrapping_sub(u8::from(olds >= of_old));
        }
        proposal
    }
}

fn count(code: &Code, colour: u8) -> u8 {
    code.pegs().iter().filter(|&&own| own == colour).count() as u8
}

impl Strategy for Chain {
    fn guess(&mut self, view: &View, rng: &mut Stream) -> Code {
        let mut code = view.random_code(rng);
        // A chain that accepts every step stays uniform.
        if self.beta == 0.0 || self.steps == 0 {
            return code;
        }
        self.learn(view);
        if view.history.is_empty() {
            return code;
        }
        self.start_at(&code, view);
        let mut violations = self.misfit.violations();
        for _ in 0..self.steps {
            let peg = rng.below(view.pegs as u64) as usize;
            let colour = 1 + rng.below(view.colours as u64) as u8;
            if code.pegs()[peg] == colour {
                continue;
            }
            let proposal = self.propose(&code, peg, colour, view.repeats);
            let proposed = self.proposed.violations();
            if proposed <= violations || rng.unit() < self.acceptance[proposed - violations] {
                (code, violations) = (proposal, proposed);
                std::mem::swap(&mut self.misfit, &mut self.proposed);
            }
        }
        code
    }

    fn work_of_last_guess(&self, _: &View) -> u64 {
        self.steps
    }
}

impl Player<Mastermind> for Chain {
    fn simulation(&self, rules: &Mastermind) -> Box<dyn Simulation> {
        Native::boxed(*rules, self.clone())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{Chain, Code, Strategy as _, Stream, View};
    use crate::built_in::mastermind::board::Board;
    use crate::support::rng::StreamKey;
    use crate::testing::seeded;

    /// As the rules define it, from the same draws.
    fn plain_guess(view: &View, beta: f64, steps: u64, rng: &mut Stream) -> Code {
        let violations = |code: &Code| {
            let is_violated = |(guess, answer): &&_| code.answer(guess) != *answer;
            view.history.iter().filter(is_violated).count() as f64
        };
        let mut code = view.random_code(rng);
        for _ in 0..steps {
            let peg = rng.below(view.pegs as u64) as usize;
            let colour = 1 + rng.below(view.colours as u64) as u8;
            let mut proposal = code;
            match code.pegs().iter().position(|&own| own == colour) {
                Some(other) if !view.repeats => proposal.pegs_mut().swap(peg, other),
                _ => proposal.pegs_mut()[peg] = colour,
            }
            let rise = violations(&proposal) - violations(&code);
            if rise <= 0.0 || rng.unit() < libm::exp(-beta * rise) {
                code = proposal;
            }
        }
        code
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn the_chain_ends_where_the_plain_one_does(
            pegs in 1..=15usize,
            spare_colours in 0..=20usize,
            repeats: bool,
            seed in 0..1000u64,
        ) {
            let colours = spare_colours + if repeats { 1 } else { pegs };
            let board = Board { pegs, colours, repeats };
            let mut rng = StreamKey::named("chain").trial(seed);
            let secret = board.random(&mut rng);
            let mut chain = Chain { beta: 0.8, steps: 60, ..Chain::default() };
            let mut history = Vec::new();
            for _ in 0..40 {
                let view = View::new(board, &history);
                let steps = if history.is_empty() { 0 } else { 60 };
                let plain = plain_guess(&view, 0.8, steps, &mut rng.clone());
                let guess = chain.guess(&view, &mut rng);
                prop_assert_eq!((guess, board.fault_of(guess)), (plain, None));
                history.push((guess, secret.answer(&guess)));
            }
        }
    }
}
