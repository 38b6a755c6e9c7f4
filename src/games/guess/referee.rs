//! Plays one game, with a guesser in Rust or with a program.

use serde_json::json;

use super::measures::{WASTED, WORK};
use super::rules::Guess;
use super::secrets::Secrets;
use super::strategy::{Answer, Secret, Strategy, View};
use crate::game::program::{Invitation, Session, StrategyError};
use crate::game::{Draws, Ending, Move, ProgramReferee, Record, Referee};
use crate::support::json;
use crate::support::rng::Stream;

#[derive(Clone)]
pub struct GuessReferee {
    pub n: u64,
    pub max_attempts: u64,
    pub secrets: Secrets,
}

/// What the referee needs of a player. Unlike a [`Strategy`], it can fail.
trait Guesser {
    fn guess(&mut self, view: &View) -> Result<u64, StrategyError>;

    fn work_of_last_guess(&self, view: &View) -> u64;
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
    pub fn play_on(
        &self,
        view: View,
        secret: Secret,
        strategy: &mut impl Strategy,
        rng: Stream,
        record: &mut Record,
    ) -> Result<Ending, StrategyError> {
        self.run(view, secret, &mut InRust { strategy, rng }, Some(record))
    }

    #[inline(always)]
    fn run(
        &self,
        mut view: View,
        secret: Secret,
        guesser: &mut impl Guesser,
        mut record: Option<&mut Record>,
    ) -> Result<Ending, StrategyError> {
        while view.attempts < self.max_attempts {
            let guess = guesser.guess(&view)?;
            if !(1..=self.n).contains(&guess) {
                return Err(out_of_range(guess, self.n));
            }
            let answer = secret.answer(&view, guess);
            if let Some(record) = &mut record {
                take_down(
                    record,
                    &view,
                    guess,
                    answer,
                    guesser.work_of_last_guess(&view),
                );
            }
            match answer {
                Some(answer) => view = view.after(guess, answer),
                None => {
                    return Ok(Ending {
                        outcome: view.attempts as i64 + 1,
                        finished: true,
                    });
                }
            }
        }
        Ok(Ending {
            outcome: self.max_attempts as i64,
            finished: false,
        })
    }
}

#[cold]
fn out_of_range(guess: u64, n: u64) -> StrategyError {
    StrategyError::new(
        format!("made an illegal move: it guessed {guess}"),
        format!("a guess must be from 1 to {n}"),
    )
}

fn take_down(record: &mut Record, view: &View, guess: u64, answer: Option<Answer>, work: u64) {
    let View {
        low,
        high,
        attempts,
        ..
    } = *view;
    record.add(WORK, i64::try_from(work).unwrap_or(i64::MAX));
    let is_wasted = !(low..=high).contains(&guess);
    record.add(WASTED, is_wasted.into());
    record.note_move(Move {
        width: view.width(),
        width_after: answer.map(|answer| view.after(guess, answer).width()),
        is_wasted,
    });
    let answer = answer.map_or("correct", Answer::word);
    let remark = if is_wasted { " (wasted)" } else { "" };
    record.tell(|| {
        let number = attempts + 1;
        format!("{number:>3}. interval {low}..={high}: guess {guess}, {answer}{remark}")
    });
}

struct InRust<'a, S> {
    strategy: &'a mut S,
    rng: Stream,
}

impl<S: Strategy> Guesser for InRust<'_, S> {
    #[inline(always)]
    fn guess(&mut self, view: &View) -> Result<u64, StrategyError> {
        Ok(self.strategy.guess(view, &mut self.rng))
    }

    fn work_of_last_guess(&self, view: &View) -> u64 {
        self.strategy.work_of_last_guess(view)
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
        record: Option<&mut Record>,
    ) -> Result<Ending, StrategyError> {
        let secret = self.secrets.draw(draws.game());
        let mut rng = draws.into_player();
        strategy.start(self.n, &mut rng);
        self.run(
            View::opening(self.n),
            secret,
            &mut InRust { strategy, rng },
            record,
        )
    }
}

struct InAProgram<'a> {
    session: Session<'a>,
    reported_work: Option<u64>,
}

impl Guesser for InAProgram<'_> {
    fn guess(&mut self, view: &View) -> Result<u64, StrategyError> {
        let last = view.last.map(
            |(guess, answer)| json!({ "guess": json::integer(guess), "answer": answer.word() }),
        );
        let reply = self.session.ask(&json!({
            "event": "guess",
            "low": json::integer(view.low),
            "high": json::integer(view.high),
            "last": last,
        }))?;
        self.reported_work = reply.work;
        Ok(reply.number)
    }

    fn work_of_last_guess(&self, _: &View) -> u64 {
        self.reported_work.unwrap_or(1)
    }
}

impl ProgramReferee for GuessReferee {
    fn play_program(
        &self,
        invitation: Invitation,
        mut draws: Draws,
        record: &mut Record,
    ) -> Result<Ending, StrategyError> {
        let secret = self.secrets.draw(draws.game());
        let mut guesser = InAProgram {
            session: invitation.start(draws.player())?,
            reported_work: None,
        };
        let result = self.run(View::opening(self.n), secret, &mut guesser, Some(record));
        guesser.session.finish(result)
    }
}
