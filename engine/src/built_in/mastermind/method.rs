//! The strategies that leave nothing to chance. Each makes its whole plan at once, as a tree.

use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use indexmap::IndexMap;

use super::board::Board;
use super::code::Code;
use super::search::one_step::{Judge, Rule};
use super::search::optimal::{self, Search};
use super::search::tree::{Position, Tree};
use crate::game::{Progress, SlowWork};
use crate::support::input::InputError;
use crate::support::sync::lock;
use crate::support::text::{counted, grouped};
use crate::support::words::{Words, words};

/// For every strategy that lists the candidates.
const MOST_LISTED_CODES: u128 = 1 << 20;
/// Trees are kept for so many codes in all, at about 40 bytes each.
const MOST_KEPT_CODES: u128 = 1 << 23;

words! {
    pub enum Method {
        Knuth = "knuth",
        Expected = "expected",
        Entropy = "entropy",
        Parts = "parts",
        First = "first",
        Optimal = "optimal",
    }
}

pub fn ensure_listable(board: Board, strategy: &str) -> Result<(), InputError> {
    if board.count() <= MOST_LISTED_CODES {
        return Ok(());
    }
    let [codes, limit] = [board.count(), MOST_LISTED_CODES].map(grouped);
    let problem = format!("{codes} codes are past the limit of {limit} for `{strategy}`");
    let help = "take fewer pegs or colours; an experiment can play larger games with `mcmc`";
    Err(InputError::in_key("n", problem, help))
}

fn ensure_provable(board: Board) -> Result<(), InputError> {
    let (colours, most) = (board.colours, optimal::most_colours(board));
    if colours <= most {
        return Ok(());
    }
    let pegs = counted(board.pegs, "peg");
    let problem = if most == 1 {
        format!("{pegs} are past the limit for `optimal`")
    } else {
        format!("with {pegs}, {colours} colours are past the limit of {most} for `optimal`")
    };
    let help = "take fewer pegs or colours; `entropy` and `parts` come close, and go much further";
    Err(InputError::in_key("n", problem, help))
}

/// All that defines a tree.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Plan {
    pub board: Board,
    pub method: Method,
    pub opening: Option<Code>,
}

impl Plan {
    pub fn new(board: Board, method: Method, opening: Option<Code>) -> Result<Self, InputError> {
        match method {
            Method::Optimal => ensure_provable(board)?,
            _ => ensure_listable(board, method.word())?,
        }
        if let Some(code) = opening {
            board.check(code, super::keys::OPENING)?;
        }
        Ok(Self {
            board,
            method,
            opening,
        })
    }

    /// For a whole game. It is built on one thread, once for all who ask.
    pub fn tree(self) -> Arc<Tree> {
        type Place = Arc<OnceLock<Arc<Tree>>>;
        static KEPT: LazyLock<Mutex<IndexMap<Plan, Place>>> = LazyLock::new(Mutex::default);
        let mut kept = lock(&KEPT);
        let place = Arc::clone(kept.entry(self).or_default());
        if place.get().is_none() {
            while kept.keys().map(|plan| plan.board.count()).sum::<u128>() > MOST_KEPT_CODES {
                kept.shift_remove_index(0);
            }
        }
        drop(kept);
        Arc::clone(place.get_or_init(|| Arc::new(self.grow_quietly())))
    }

    fn grow_quietly(self) -> Tree {
        self.grow(Position::at_the_start(self.board), 1, &|_| {})
    }

    /// The tree is the same for any number of `threads`.
    pub fn grow(self, root: Position, threads: usize, progress: Progress) -> Tree {
        let board = self.board;
        let opening_at = |position: &Position| self.opening.filter(|_| position.guesses.is_empty());
        let by = |rule| Some(Judge::new(rule, board));
        let judge = match self.method {
            Method::Knuth => by(Rule::Knuth),
            Method::Expected => by(Rule::Expected),
            Method::Entropy => by(Rule::Entropy),
            Method::Parts => by(Rule::Parts),
            Method::First => None,
            Method::Optimal => {
                let search = Search::new(board, progress);
                // The first position is nearly all the work, so the threads share that.
                return Tree::grow(board, root, 1, |position| {
                    opening_at(position).unwrap_or_else(|| search.best_guess(position, threads))
                });
            }
        };
        let report_on = meter(root.candidates.len(), progress);
        let guesses_before = root.guesses.len();
        Tree::grow(board, root, threads, |position| {
            let guess = opening_at(position).unwrap_or_else(|| match &judge {
                Some(judge) if position.guesses.len() == guesses_before => {
                    judge.best_guess_together(position, threads, progress)
                }
                Some(judge) => judge.best_guess(position),
                None => position.candidates[0],
            });
            report_on(position);
            guess
        })
    }

    /// The cost of building its tree. `None` if that is quick.
    pub fn cost(self) -> Option<SlowWork> {
        const SAMPLE: Plan = Plan {
            board: Board {
                pegs: 4,
                colours: 9,
                repeats: true,
            },
            method: Method::Knuth,
            opening: None,
        };
        // A rule holds every code against every candidate, and counts each answer.
        let steps = |board: Board| (board.count() as f64).powi(2) * board.answers().len() as f64;
        let pairs = steps(self.board) / steps(SAMPLE.board);
        let times_as_long = match self.method {
            Method::First => 0.0,
            Method::Optimal => optimal::effort(self.board),
            Method::Entropy => 2.0 * pairs,
            Method::Knuth | Method::Expected | Method::Parts => pairs,
        };
        (times_as_long > 1.0).then(|| SlowWork {
            name: format!("{} {:?} {:?}", self.method.word(), self.board, self.opening),
            sample: || drop(std::hint::black_box(SAMPLE.grow_quietly())),
            times_as_long,
            is_one_at_a_time: false,
        })
    }
}

/// Is told of each position that has its guess, and tells how far the tree has grown. Each level
/// holds at most all `candidates`.
fn meter(candidates: usize, progress: Progress) -> impl Fn(&Position) + Sync {
    // The number of guesses made, and the candidates that have their next one.
    let so_far = Mutex::new((0, 0));
    move |position| {
        let (level, served) = &mut *lock(&so_far);
        if *level != position.guesses.len() {
            (*level, *served) = (position.guesses.len(), 0);
        }
        let before = 100 * *served / candidates;
        *served += position.candidates.len();
        let (next, percent) = (*level + 1, 100 * *served / candidates);
        if percent > before {
            progress(format!(
                "guess {next} is planned for {percent}% of the codes"
            ));
        }
    }
}
