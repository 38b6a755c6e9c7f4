//! Plays one game, with a player in Rust or with a program.

use serde_json::{Value, json};

use super::rules::{Culprit, Rates, WRONG};
use super::strategy::{Move, Strategy, Test, View};

use crate::built_in::guess::secrets::Secrets;
use crate::game::program::{self, Event, OpenGame, Protocol, Step, last_move};
use crate::game::{Draws, Ending, ProgramReferee, Record, Referee, StrategyError};
use crate::support::json;
use crate::support::rng::Stream;

pub struct CulpritReferee {
    pub rules: Culprit,
    pub secrets: Secrets,
}

/// One game. The k-th test takes the k-th draw, whichever commit it is of.
struct Bench {
    n: u64,
    rates: Rates,
    max_tests: u64,
    secret: u64,
    rng: Stream,
    tests: u64,
    last: Option<Test>,
    ending: Option<Ending>,
}

impl CulpritReferee {
    fn bench(&self, draws: &mut Draws, record: &mut Record) -> Bench {
        let secret = self.secrets.number(draws);
        record.reveal(|| json::integer(secret));
        Bench {
            n: self.rules.n,
            rates: self.rules.rates,
            max_tests: self.rules.max_tests,
            secret,
            rng: draws.game().fork(),
            tests: 0,
            last: None,
            ending: None,
        }
    }
}

impl Bench {
    #[inline]
    fn make(&mut self, chosen: Move, record: &mut Record) -> Result<(), StrategyError> {
        match chosen {
            Move::Test(commit) if (1..self.n).contains(&commit) => self.test(commit, record),
            Move::Name(commit) if (1..=self.n).contains(&commit) => self.name(commit, record),
            _ => return Err(illegal(chosen, self.n)),
        }
        Ok(())
    }

    #[inline]
    fn test(&mut self, commit: u64, record: &mut Record) {
        let is_bad = commit >= self.secret;
        let failed = self.rng.unit() < self.rates.of_failing(is_bad);
        self.tests += 1;
        self.last = Some(Test { commit, failed });

        let number = self.tests;
        let result = word_for(failed);
        let remark = match (is_bad, failed) {
            (true, false) => " (though it is bad)",
            (false, true) => " (though it is good)",
            _ => "",
        };
        record.tell(
            || format!("{number:>3}. test {commit}, {result}{remark}"),
            || json!({ "test": json::integer(commit), "result": result, "bad": is_bad }),
        );
        if self.tests == self.max_tests {
            record.add(WRONG, 1.0);
            self.ending = Some(Ending::cut_off_at(self.tests));
        }
    }

    fn name(&mut self, commit: u64, record: &mut Record) {
        let secret = self.secret;
        let is_wrong = commit != secret;
        record.add(WRONG, is_wrong.into());
        record.tell(
            || match is_wrong {
                true => format!("     name {commit}, wrong: the first bad commit is {secret}"),
                false => format!("     name {commit}, right"),
            },
            || json!({ "name": json::integer(commit), "right": !is_wrong }),
        );
        self.ending = Some(Ending::after(self.tests));
    }
}

fn word_for(failed: bool) -> &'static str {
    if failed { "failed" } else { "passed" }
}

#[cold]
fn illegal(chosen: Move, n: u64) -> StrategyError {
    let (deed, commit) = match chosen {
        Move::Test(commit) => ("tested", commit),
        Move::Name(commit) => ("named", commit),
    };
    let last = n - 1;
    let help = match chosen {
        Move::Name(_) => format!("the commits are 1 to {n}"),
        Move::Test(_) if n == 1 => "with one commit there is nothing to test: name it".into(),
        _ => format!("test a commit from 1 to {last}, since {n} is known to be bad; or name one"),
    };
    StrategyError::new(format!("made an illegal move: it {deed} {commit}"), help)
}

impl<S: Strategy> Referee<S> for CulpritReferee {
    type Equipment = Vec<Test>;

    fn equipment(&self) -> Vec<Test> {
        Vec::new()
    }

    fn play(
        &self,
        history: &mut Vec<Test>,
        strategy: &mut S,
        mut draws: Draws,
        record: Option<&mut Record>,
    ) -> Result<Ending, StrategyError> {
        // Every study measures `wrong`, so nothing is gained by playing without a record.
        let Some(record) = record else {
            return self.play(history, strategy, draws, Some(&mut Record::default()));
        };
        let mut bench = self.bench(&mut draws, record);
        let mut rng = draws.into_player();
        history.clear();
        strategy.start(bench.n, &mut rng);
        loop {
            let view = View {
                n: bench.n,
                repro: bench.rates.repro,
                false_fail: bench.rates.false_fail,
                max_tests: bench.max_tests,
                history,
            };
            bench.make(strategy.next_move(&view, &mut rng), record)?;
            match bench.ending {
                Some(ending) => return Ok(ending),
                None => history.extend(bench.last),
            }
        }
    }
}

impl ProgramReferee for CulpritReferee {
    fn deal(&self, draws: &mut Draws, record: &mut Record) -> Box<dyn OpenGame> {
        Box::new(self.bench(draws, record))
    }
}

impl OpenGame for Bench {
    fn next(&mut self, protocol: Protocol) -> Step {
        if let Some(ending) = self.ending {
            return Step::End(ending.real());
        }
        let last = self.last.map(|test| (test.commit, word_for(test.failed)));
        Step::Ask(Event {
            name: "move",
            keys: match protocol {
                Protocol::One => &["last"],
                Protocol::Two => &["last_commit", "last_result"],
            },
            values: last_move(["commit", "result"], last, protocol),
        })
    }

    fn accept(&mut self, reply: &Value, record: &mut Record) -> Result<u64, StrategyError> {
        let chosen = read_move(reply).ok_or_else(|| no_move(reply))?;
        self.make(chosen, record)?;
        let (Move::Test(commit) | Move::Name(commit)) = chosen;
        Ok(commit)
    }
}

/// `50` or `{"test": 50}`, or else `{"name": 50}`.
fn read_move(reply: &Value) -> Option<Move> {
    match reply {
        Value::String(text) if text.starts_with('{') => {
            read_move(&serde_json::from_str(text).ok()?)
        }
        Value::Object(table) if table.len() == 1 => {
            let (key, commit) = table.iter().next()?;
            let commit = program::whole_number(commit)?;
            match key.as_str() {
                "test" => Some(Move::Test(commit)),
                "name" => Some(Move::Name(commit)),
                _ => None,
            }
        }
        _ => program::whole_number(reply).map(Move::Test),
    }
}

fn no_move(reply: &Value) -> StrategyError {
    let reply = program::quoted(reply);
    StrategyError::new(
        format!("made an illegal move: \"{reply}\" neither tests a commit nor names one"),
        "give a whole number to test that commit, or {\"name\": 50} to name one; send anything \
         else to stderr",
    )
}
