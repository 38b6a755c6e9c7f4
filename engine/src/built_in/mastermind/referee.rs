//! Plays one game, with a guesser in Rust or with a program.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::{Value, json};

use super::keys::{HOW_TO_WRITE_A_CODE, Setter};
use super::{Answer, Code, Mastermind, Strategy, View};
use crate::built_in::guess::measures::{WASTED, WORK};
use crate::game::program::{self, Event, OpenGame, Protocol, Step};
use crate::game::{Draws, Ending, ProgramReferee, Record, Referee, StrategyError};

/// A game that goes on.
struct Table {
    rules: Mastermind,
    secret: Code,
    history: Vec<(Code, Answer)>,
}

impl Mastermind {
    fn table(&self, draws: &mut Draws, record: Option<&mut Record>) -> Table {
        let board = self.board;
        let secret = match self.setter {
            Setter::Uniform => board.random(draws.game()),
            Setter::Each => board.nth(draws.once_a_round(board.count_at_most_u64())),
            Setter::Fixed(secret) => secret,
        };
        if let Some(record) = record {
            record.reveal(|| secret.to_string().into());
        }
        Table {
            rules: *self,
            secret,
            history: Vec::with_capacity(8),
        }
    }
}

impl Table {
    fn view(&self) -> View<'_> {
        View::new(self.rules.board, &self.history)
    }

    fn ending(&self) -> Option<Ending> {
        let attempts = self.history.len() as u64;
        let &(last_guess, _) = self.history.last()?;
        if last_guess == self.secret {
            return Some(Ending::after(attempts));
        }
        (attempts == self.rules.max_attempts).then(|| Ending::cut_off_at(attempts))
    }

    fn make(
        &mut self,
        guess: Code,
        work: u64,
        record: Option<&mut Record>,
    ) -> Result<(), StrategyError> {
        if let Some(fault) = self.rules.board.fault_of(guess) {
            let problem = format!("made an illegal move: its guess {guess} {fault}");
            return Err(StrategyError::new(problem, self.rules.board.in_words()));
        }
        let answer = self.secret.answer(&guess);
        if let Some(record) = record {
            self.take_down(guess, answer, work, record);
        }
        self.history.push((guess, answer));
        Ok(())
    }

    fn take_down(&self, guess: Code, answer: Answer, work: u64, record: &mut Record) {
        let is_wasted = !self.view().is_candidate(&guess);
        record.add_count(WORK, work);
        record.add(WASTED, is_wasted.into());
        let number = self.history.len() + 1;
        let Answer { black, white } = answer;
        let remark = match is_wasted {
            true => " (cannot be the secret)",
            false if guess == self.secret => ", correct",
            false => "",
        };
        record.tell(
            || format!("{number:>3}. guess {guess}: {black} black, {white} white{remark}"),
            || json!({ "guess": guess.to_string(), "black": black, "white": white }),
        );
    }
}

impl<S: Strategy> Referee<S> for Mastermind {
    type Equipment = ();

    fn equipment(&self) {}

    fn play(
        &self,
        (): &mut (),
        strategy: &mut S,
        mut draws: Draws,
        mut record: Option<&mut Record>,
    ) -> Result<Ending, StrategyError> {
        let mut table = self.table(&mut draws, record.as_deref_mut());
        let mut rng = draws.into_player();
        loop {
            let guess = strategy.guess(&table.view(), &mut rng);
            let work = strategy.work_of_last_guess(&table.view());
            table.make(guess, work, record.as_deref_mut())?;
            if let Some(ending) = table.ending() {
                return Ok(ending);
            }
        }
    }
}

impl ProgramReferee for Mastermind {
    fn deal(&self, draws: &mut Draws, record: &mut Record) -> Box<dyn OpenGame> {
        Box::new(self.table(draws, Some(record)))
    }
}

impl OpenGame for Table {
    fn next(&mut self, protocol: Protocol) -> Step {
        match self.ending() {
            Some(ending) => Step::End(ending.real()),
            None => Step::Ask(question(self.history.last(), protocol)),
        }
    }

    fn accept(&mut self, reply: &Value, record: &mut Record) -> Result<u64, StrategyError> {
        let (guess, work) = read_move(reply).ok_or_else(|| no_move(reply))?;
        self.make(guess, work, Some(record))?;
        let mut digest = DefaultHasher::new();
        guess.hash(&mut digest);
        Ok(digest.finish())
    }
}

fn question(last: Option<&(Code, Answer)>, protocol: Protocol) -> Event {
    let guess = last.map(|(guess, _)| guess.to_string());
    let black = last.map(|(_, answer)| answer.black);
    let white = last.map(|(_, answer)| answer.white);
    match protocol {
        Protocol::One => {
            let last = guess.map(|guess| json!({ "guess": guess, "black": black, "white": white }));
            Event {
                name: "guess",
                keys: &["last"],
                values: vec![last.into()],
            }
        }
        Protocol::Two => Event {
            name: "guess",
            keys: &["last_guess", "last_black", "last_white"],
            values: vec![guess.into(), black.into(), white.into()],
        },
    }
}

/// A code alone, or `{"move": "1122", "work": 12}`.
fn read_move(reply: &Value) -> Option<(Code, u64)> {
    match reply {
        // In protocol 1, the whole line.
        Value::String(text) if text.starts_with(['{', '[', '"']) => {
            read_move(&serde_json::from_str(text).ok()?)
        }
        Value::Object(table) => {
            let work = table.get("work").map_or(Some(1), program::whole_number)?;
            let has_no_other_key = table.keys().all(|key| key == "move" || key == "work");
            let code = read_code(table.get("move")?)?;
            has_no_other_key.then_some((code, work))
        }
        _ => Some((read_code(reply)?, 1)),
    }
}

/// `"1122"`, `1122` or `[1, 1, 2, 2]`.
fn read_code(code: &Value) -> Option<Code> {
    match code {
        Value::String(text) => Code::parse(text),
        Value::Array(pegs) => {
            let colour = |peg| u8::try_from(program::whole_number(peg)?).ok();
            Code::new(&pegs.iter().map(colour).collect::<Option<Vec<u8>>>()?)
        }
        _ => Code::parse(&code.as_u64()?.to_string()),
    }
}

fn no_move(reply: &Value) -> StrategyError {
    let quoted = program::quoted(reply);
    let problem = format!("made an illegal move: \"{quoted}\" is no code");
    let list = "give a list of colours, which count from 1 and not from 0";
    StrategyError::new(problem, format!("{HOW_TO_WRITE_A_CODE}; or {list}"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn a_code_has_several_spellings() {
        let code = Code::parse("1122").unwrap();
        for line in [
            "1122",
            "\"1122\"",
            "[1, 1, 2.0, 2]",
            r#"{"move":[1,1,2,2]}"#,
        ] {
            for reply in [line.into(), serde_json::from_str(line).unwrap()] {
                assert_eq!(read_move(&reply), Some((code, 1)), "{reply}");
            }
        }
        let with_work = json!({ "move": 1122, "work": 9 });
        assert_eq!(read_move(&with_work), Some((code, 9)));
        let no_codes = json!([[0, 1], [1, 257], "", null, { "guess": 1 }]);
        for reply in no_codes.as_array().unwrap() {
            assert_eq!(read_move(reply), None, "{reply}");
        }
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn any_line_is_a_code_that_can_be_written_again_or_none(line in r#"[0-9a-cZä,\[\]"]{0,18}"#) {
            if let Some((code, _)) = read_move(&line.into()) {
                prop_assert_eq!(Code::parse(&code.to_string()), Some(code));
            }
        }
    }
}
