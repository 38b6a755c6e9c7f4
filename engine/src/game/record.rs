//! What one game leaves behind.

use serde_json::Value;

use super::moves::{MOST_MOVES, Move};

/// The built-in games end in whole numbers, which are quicker to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending<T = i64> {
    /// As a float, it is NaN if it is missing.
    pub outcome: T,
    /// If not, the game was cut off at its cap, and an `outcome` that is no lead is a lower bound.
    pub finished: bool,
}

impl Ending {
    #[inline(always)]
    pub fn real(self) -> Ending<f64> {
        Ending {
            outcome: self.outcome as f64,
            finished: self.finished,
        }
    }

    /// Of a game that took so many moves.
    #[inline(always)]
    pub fn after(moves: u64) -> Self {
        Self {
            outcome: moves as i64,
            finished: true,
        }
    }

    #[inline(always)]
    pub fn cut_off_at(moves: u64) -> Self {
        Self {
            outcome: moves as i64,
            finished: false,
        }
    }
}

/// Takes down a game's measures and, if somebody asks, its secret and its moves.
#[derive(Default)]
pub struct Record<'a> {
    /// In the order of the game's measures. Those behind its end are 0, and a missing one is NaN.
    measures: Vec<f64>,
    /// The first ones, of a game that is a search.
    pub moves: Vec<Move>,
    listener: Option<&'a mut dyn FnMut(String)>,
    /// `None` unless it is wanted, and null if the game has none.
    pub secret: Option<Value>,
    /// `None` unless they are wanted. The moves as JSON, with commas between them.
    pub transcript: Option<String>,
}

impl<'a> Record<'a> {
    pub fn telling(listener: &'a mut dyn FnMut(String)) -> Self {
        Self {
            listener: Some(listener),
            ..Self::default()
        }
    }

    pub fn keeping_the_secret(with_transcript: bool) -> Self {
        Self {
            secret: Some(Value::Null),
            transcript: with_transcript.then(String::new),
            ..Self::default()
        }
    }

    pub fn add(&mut self, measure: usize, amount: f64) {
        if self.measures.len() <= measure {
            self.measures.resize(measure + 1, 0.0);
        }
        self.measures[measure] += amount;
    }

    /// Adds measures behind the last one.
    pub fn extend(&mut self, values: Vec<f64>) {
        self.measures.extend(values);
    }

    pub fn add_count(&mut self, measure: usize, count: u64) {
        self.add(measure, count as f64);
    }

    pub fn note_move(&mut self, made: Move) {
        if self.moves.len() < MOST_MOVES {
            self.moves.push(made);
        }
    }

    pub fn measure(&self, measure: usize) -> f64 {
        self.measures.get(measure).copied().unwrap_or(0.0)
    }

    pub fn measures(&self) -> &[f64] {
        &self.measures
    }

    /// Takes the measures and the moves of a game that `other` has taken down.
    pub fn take_over(&mut self, other: Record) {
        self.measures = other.measures;
        self.moves = other.moves;
    }

    /// For the next game.
    pub fn clear(&mut self) {
        self.measures.clear();
        self.moves.clear();
        if let Some(transcript) = &mut self.transcript {
            transcript.clear();
        }
    }

    /// `secret` is only called if it is wanted.
    pub fn reveal(&mut self, secret: impl FnOnce() -> Value) {
        if let Some(kept) = &mut self.secret {
            *kept = secret();
        }
    }

    /// One move, for people and for programs. Each is only called if it is wanted.
    pub fn tell(&mut self, line: impl FnOnce() -> String, data: impl FnOnce() -> Value) {
        if let Some(listener) = &mut self.listener {
            listener(line());
        }
        self.transcribe(data);
    }

    /// A move of which only the words are known.
    pub fn tell_in_words(&mut self, line: impl FnOnce() -> String) {
        match &mut self.listener {
            Some(listener) => listener(line()),
            None => self.transcribe(|| serde_json::json!({ "text": line() })),
        }
    }

    fn transcribe(&mut self, data: impl FnOnce() -> Value) {
        if let Some(transcript) = &mut self.transcript {
            if !transcript.is_empty() {
                transcript.push(',');
            }
            *transcript += &data().to_string();
        }
    }
}
