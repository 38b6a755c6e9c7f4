//! Plays one game, with a guesser in Rust or with a program.

use serde_json::{Value, json};

use super::rules::Noisy;
use super::{Answer, Strategy, View};
use crate::built_in::guess::mcmc::cohort::Oracle;
use crate::built_in::guess::measures::WORK;
use crate::built_in::guess::referee::out_of_range;
use crate::built_in::guess::secrets::Secrets;
use crate::game::program::{self, Event, OpenGame, Protocol, Step, last_move};
use crate::game::{Draws, Ending, ProgramReferee, Record, Referee, StrategyError};
use crate::support::json;
use crate::support::rng::Stream;

pub type History = Vec<(u64, Answer)>;

#[derive(Clone)]
pub struct NoisyReferee {
    pub rules: Noisy,
    pub secrets: Secrets,
}

/// Knows the secret of one game. The k-th answer takes the k-th draw, whatever was guessed.
pub struct Liar {
    pub secret: u64,
    noise: f64,
    rng: Stream,
}

impl Oracle for Liar {
    const IS_TRUTHFUL: bool = false;

    #[inline(always)]
    fn says_higher(&mut self, is_higher: bool) -> bool {
        is_higher != (self.rng.unit() < self.noise)
    }
}

impl Liar {
    /// `None` if the guess is correct.
    #[inline(always)]
    fn answer(&mut self, guess: u64, n: u64) -> Result<Option<Answer>, StrategyError> {
        if !(1..=n).contains(&guess) {
            return Err(out_of_range(guess, n));
        }
        let answer = Answer::higher_if(self.says_higher(self.secret > guess));
        Ok((guess != self.secret).then_some(answer))
    }

    /// `number` counts the guesses from 1.
    fn take_down(&self, record: &mut Record, number: u64, guess: u64, answer: Option<Answer>) {
        let truth = Answer::higher_if(self.secret > guess);
        let is_flipped = answer.is_some_and(|answer| answer != truth);
        let remark = if is_flipped { " (untrue)" } else { "" };
        let answer = answer.map_or("correct", Answer::word);
        record.tell(
            || format!("{number:>3}. guess {guess}, {answer}{remark}"),
            || json!({ "guess": json::integer(guess), "answer": answer, "true": !is_flipped }),
        );
    }
}

impl NoisyReferee {
    #[inline(always)]
    pub fn liar(&self, draws: &mut Draws) -> Liar {
        Liar {
            secret: self.secrets.number(draws),
            noise: self.rules.noise,
            rng: draws.game().fork(),
        }
    }

    /// Plays a game to its end that has come as far as `history`.
    #[inline(always)]
    pub fn play_on(
        &self,
        history: &mut History,
        mut liar: Liar,
        strategy: &mut impl Strategy,
        mut rng: Stream,
        mut record: Option<&mut Record>,
    ) -> Result<Ending, StrategyError> {
        let Noisy { n, noise, .. } = self.rules;
        while (history.len() as u64) < self.rules.max_attempts {
            let view = View { n, noise, history };
            let guess = strategy.guess(&view, &mut rng);
            let answer = liar.answer(guess, n)?;
            if let Some(record) = &mut record {
                record.add_count(WORK, strategy.work_of_last_guess(&view));
                liar.take_down(record, history.len() as u64 + 1, guess, answer);
            }
            match answer {
                Some(answer) => history.push((guess, answer)),
                None => return Ok(Ending::after(history.len() as u64 + 1)),
            }
        }
        Ok(Ending::cut_off_at(self.rules.max_attempts))
    }
}

impl<S: Strategy> Referee<S> for NoisyReferee {
    type Equipment = History;

    fn equipment(&self) -> History {
        History::new()
    }

    #[inline(always)]
    fn play(
        &self,
        history: &mut History,
        strategy: &mut S,
        mut draws: Draws,
        mut record: Option<&mut Record>,
    ) -> Result<Ending, StrategyError> {
        let liar = self.liar(&mut draws);
        if let Some(record) = &mut record {
            record.reveal(|| json::integer(liar.secret));
        }
        let mut rng = draws.into_player();
        history.clear();
        strategy.start(self.rules.n, &mut rng);
        self.play_on(history, liar, strategy, rng, record)
    }
}

impl ProgramReferee for NoisyReferee {
    fn deal(&self, draws: &mut Draws, record: &mut Record) -> Box<dyn OpenGame> {
        let liar = self.liar(draws);
        record.reveal(|| json::integer(liar.secret));
        Box::new(WithAProgram {
            n: self.rules.n,
            max_attempts: self.rules.max_attempts,
            liar,
            attempts: 0,
            last: None,
        })
    }
}

struct WithAProgram {
    n: u64,
    max_attempts: u64,
    liar: Liar,
    attempts: u64,
    /// A guess, and its answer unless it was correct.
    last: Option<(u64, Option<Answer>)>,
}

impl OpenGame for WithAProgram {
    fn next(&mut self, protocol: Protocol) -> Step {
        let last = match self.last {
            Some((_, None)) => return Step::End(Ending::after(self.attempts).real()),
            Some((guess, Some(answer))) => Some((guess, answer.word())),
            None => None,
        };
        if self.attempts == self.max_attempts {
            return Step::End(Ending::cut_off_at(self.attempts).real());
        }
        Step::Ask(Event {
            name: "guess",
            keys: match protocol {
                Protocol::One => &["last"],
                Protocol::Two => &["last_guess", "last_answer"],
            },
            values: last_move(["guess", "answer"], last, protocol),
        })
    }

    fn accept(&mut self, reply: &Value, record: &mut Record) -> Result<u64, StrategyError> {
        let made = program::Move::read(reply)?;
        let guess = made.number;
        let answer = self.liar.answer(guess, self.n)?;
        self.attempts += 1;
        self.last = Some((guess, answer));
        record.add_count(WORK, made.work.unwrap_or(1));
        self.liar.take_down(record, self.attempts, guess, answer);
        Ok(guess)
    }
}
