//! Plays one game, with a guesser in Rust or with a program.

use serde_json::{Value, json};

use super::measures::{WASTED, WORK};
use super::rules::Guess;
use super::secrets::Secrets;
use super::strategy::{Answer, Secret, Strategy, View};
use crate::game::program::{self, Event, OpenGame, Protocol, Step, last_move};
use crate::game::{Draws, Ending, Move, ProgramReferee, Record, Referee, StrategyError};
use crate::support::json;
use crate::support::rng::Stream;

#[derive(Clone)]
pub struct GuessReferee {
    pub n: u64,
    pub max_attempts: u64,
    pub(crate) secrets: Secrets,
}

impl GuessReferee {
    pub fn new(rules: &Guess) -> Self {
        Self {
            n: rules.n,
            max_attempts: rules.max_attempts,
            secrets: Secrets::new(rules),
        }
    }

    /// Plays a game to its end that has come as far as `view`.
    #[inline(always)]
    pub(crate) fn play_on(
        &self,
        mut view: View,
        secret: Secret,
        strategy: &mut impl Strategy,
        mut rng: Stream,
        mut record: Option<&mut Record>,
    ) -> Result<Ending, StrategyError> {
        while view.attempts < self.max_attempts {
            let guess = strategy.guess(&view, &mut rng);
            let answer = answer(&view, secret, guess)?;
            if let Some(record) = &mut record {
                let work = strategy.work_of_last_guess(&view);
                take_down(record, &view, guess, answer, work);
            }
            match answer {
                Some(answer) => view = view.after(guess, answer),
                None => return Ok(Ending::after(view.attempts + 1)),
            }
        }
        Ok(Ending::cut_off_at(view.attempts))
    }
}

/// `None` if the guess is correct.
#[inline(always)]
fn answer(view: &View, secret: Secret, guess: u64) -> Result<Option<Answer>, StrategyError> {
    if (1..=view.n).contains(&guess) {
        Ok(secret.answer(view, guess))
    } else {
        Err(out_of_range(guess, view.n))
    }
}

#[cold]
pub fn out_of_range(guess: u64, n: u64) -> StrategyError {
    StrategyError::new(
        format!("made an illegal move: it guessed {guess}"),
        format!("a guess must be from 1 to {n}"),
    )
}

fn take_down(record: &mut Record, view: &View, guess: u64, answer: Option<Answer>, work: u64) {
    let View { low, high, .. } = *view;
    record.add_count(WORK, work);
    let is_wasted = !(low..=high).contains(&guess);
    record.add(WASTED, is_wasted.into());
    record.note_move(Move {
        width: view.width(),
        width_after: answer.map(|answer| view.after(guess, answer).width()),
        is_wasted,
    });
    let answer = answer.map_or("correct", Answer::word);
    let remark = if is_wasted { " (wasted)" } else { "" };
    let number = view.attempts + 1;
    record.tell(
        || format!("{number:>3}. interval {low}..={high}: guess {guess}, {answer}{remark}"),
        || {
            let [low, high, guess] = [low, high, guess].map(json::integer);
            json!({ "low": low, "high": high, "guess": guess, "answer": answer })
        },
    );
}

fn reveal(secret: Secret, record: &mut Record) {
    if let Secret::Number(number) = secret {
        record.reveal(|| json::integer(number));
    }
}

impl<S: Strategy> Referee<S> for GuessReferee {
    type Equipment = ();

    fn equipment(&self) {}

    #[inline(always)]
    fn play(
        &self,
        (): &mut (),
        strategy: &mut S,
        mut draws: Draws,
        mut record: Option<&mut Record>,
    ) -> Result<Ending, StrategyError> {
        let secret = self.secrets.draw(&mut draws);
        if let Some(record) = &mut record {
            reveal(secret, record);
        }
        let mut rng = draws.into_player();
        strategy.start(self.n, &mut rng);
        self.play_on(View::opening(self.n), secret, strategy, rng, record)
    }
}

impl ProgramReferee for GuessReferee {
    fn deal(&self, draws: &mut Draws, record: &mut Record) -> Box<dyn OpenGame> {
        let secret = self.secrets.draw(draws);
        reveal(secret, record);
        Box::new(WithAProgram {
            view: View::opening(self.n),
            secret,
            max_attempts: self.max_attempts,
            is_found: false,
        })
    }
}

struct WithAProgram {
    view: View,
    secret: Secret,
    max_attempts: u64,
    is_found: bool,
}

impl OpenGame for WithAProgram {
    fn next(&mut self, protocol: Protocol) -> Step {
        if self.is_found {
            Step::End(Ending::after(self.view.attempts + 1).real())
        } else if self.view.attempts == self.max_attempts {
            Step::End(Ending::cut_off_at(self.view.attempts).real())
        } else {
            Step::Ask(question(&self.view, protocol))
        }
    }

    fn accept(&mut self, reply: &Value, record: &mut Record) -> Result<u64, StrategyError> {
        let made = program::Move::read(reply)?;
        let guess = made.number;
        let answer = answer(&self.view, self.secret, guess)?;
        take_down(record, &self.view, guess, answer, made.work.unwrap_or(1));
        match answer {
            Some(answer) => self.view = self.view.after(guess, answer),
            None => self.is_found = true,
        }
        Ok(guess)
    }
}

fn question(view: &View, protocol: Protocol) -> Event {
    let mut values = Vec::from([view.low, view.high].map(json::integer));
    let last = view.last.map(|(guess, answer)| (guess, answer.word()));
    values.extend(last_move(["guess", "answer"], last, protocol));
    let keys: &[_] = match protocol {
        Protocol::One => &["low", "high", "last"],
        Protocol::Two => &["low", "high", "last_guess", "last_answer"],
    };
    let name = "guess";
    Event { name, keys, values }
}
