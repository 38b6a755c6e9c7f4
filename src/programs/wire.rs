//! The lines that a program gets and gives.
//!
//! In protocol 1 a line is about one game. In protocol 2 it is about many: each key of an event
//! holds a list, with an item for each of the `games`.

use serde_json::{Map, Value};

use crate::game::StrategyError;
use crate::game::program::{Event, LONGEST_QUOTED, Protocol};
use crate::support::text::{counted, excerpt};

/// The same event in one game or several.
pub struct Message {
    pub name: &'static str,
    pub games: Vec<usize>,
    keys: &'static [&'static str],
    /// For each key, a value for each game.
    columns: Vec<Vec<Value>>,
}

impl Message {
    /// It is about no game yet.
    pub fn like(event: &Event, most_games: usize) -> Self {
        Self {
            name: event.name,
            games: Vec::with_capacity(most_games),
            keys: event.keys,
            columns: Vec::from_iter(event.keys.iter().map(|_| Vec::with_capacity(most_games))),
        }
    }

    pub fn add(&mut self, game: usize, event: Event) {
        self.games.push(game);
        for (column, value) in self.columns.iter_mut().zip(event.values) {
            column.push(value);
        }
    }

    /// Takes its values.
    pub fn line(&mut self, protocol: Protocol) -> String {
        let mut table = Map::new();
        table.insert("event".into(), self.name.into());
        if protocol == Protocol::Two {
            table.insert("games".into(), self.games.as_slice().into());
        }
        for (&key, mut column) in self.keys.iter().zip(self.columns.drain(..)) {
            let value = match protocol {
                Protocol::One => column.swap_remove(0),
                Protocol::Two => Value::Array(column),
            };
            table.insert(key.into(), value);
        }
        Value::Object(table).to_string()
    }
}

/// Python's `json.dumps` writes a bare NaN, which is no JSON. It becomes a text here.
pub fn parse_json(line: &str) -> serde_json::Result<Value> {
    line.parse()
        .or_else(|_| line.replace("NaN", "\"NaN\"").parse())
}

/// One for each of so many `games`. In protocol 1, that is the line as a text.
pub fn replies(
    line: String,
    games: usize,
    protocol: Protocol,
) -> Result<Vec<Value>, StrategyError> {
    if protocol == Protocol::One {
        return Ok(vec![line.into()]);
    }
    let inside = line
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    match (parse_json(&line), inside) {
        (Ok(Value::Array(replies)), _) if replies.len() == games => Ok(replies),
        // Such as `inf`, which is no JSON. The game can say best what is wrong with it.
        (Err(_), Some(inside)) if games == 1 => Ok(vec![inside.trim().into()]),
        _ => Err(StrategyError::new(
            format!(
                "wrote \"{}\" where a list of {} was due",
                excerpt(&line, LONGEST_QUOTED),
                counted(games, "answer")
            ),
            "in protocol 2, answer with one line that is a JSON list, with an item for each of \
             the `games`; send anything else to stderr",
        )),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::game::program::Move;
    use crate::testing::seeded;

    #[test]
    fn both_protocols_take_the_same_spellings_of_a_move() {
        let spellings = ["50", "50.0", "\"50\"", "{\"move\": 50.0, \"work\": 12}"];
        for spelling in spellings {
            let one = replies(spelling.into(), 1, Protocol::One).unwrap();
            let two = replies(format!("[7, {spelling}]"), 2, Protocol::Two).unwrap();
            for reply in [&one[0], &two[1]] {
                let read = Move::read(reply).unwrap();
                assert_eq!((read.number, read.work.unwrap_or(12)), (50, 12));
            }
        }
        for wrong in [json!(50.5), json!(-1), json!(null), json!({ "guess": 5 })] {
            assert!(Move::read(&wrong).is_err());
        }
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn any_line_gives_a_reply_for_each_game_or_an_error(
            line in r#"\[?[-0-9.,"{}: \[\]eNaä]{0,12}\]?"#,
            games in 1..4usize,
        ) {
            match replies(line, games, Protocol::Two) {
                Ok(found) => prop_assert_eq!(found.iter().map(Move::read).count(), games),
                Err(error) => prop_assert!(error.0.problem.contains("was due")),
            }
        }
    }
}
