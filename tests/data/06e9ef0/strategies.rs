// A program's use of the whole public API.

use std::process::ExitCode;

use guesslab::{Lab, Param, Params, Stream, guess, memory};

#[derive(Clone)]
struct Cutter {
    share: f64,
    noisy_moves: u64,
    draw: String,
    n: u64,
}

impl Cutter {
    fn new(n: u64, params: &Params) -> Self {
        let draw = params.choice("draw").to_owned();
        Self { share: params.number("share"), noisy_moves: params.count("noisy_moves"), draw, n }
    }
}

impl guess::Strategy for Cutter {
    fn start(&mut self, n: u64, _: &mut Stream) {
        assert_eq!(n, self.n);
    }

    fn guess(&mut self, view: &guess::View, rng: &mut Stream) -> u64 {
        match view.last {
            None => assert_eq!((view.low, view.high, view.attempts), (1, view.n, 0)),
            Some((guess, guess::Answer::Higher)) => assert_eq!(view.low, guess + 1),
            Some((guess, guess::Answer::Lower)) => assert_eq!(view.high, guess - 1),
        }
        if view.attempts >= self.noisy_moves {
            return view.low + (self.share * (view.high - view.low) as f64) as u64;
        }
        match self.draw.as_str() {
            "between" => rng.between(view.low, view.high),
            "below" => view.low + rng.below(view.width()),
            "bits" => view.low + rng.bits() % view.width(),
            _ => view.low + (rng.unit() * view.width() as f64) as u64,
        }
    }
}

/// Its parameter has a name that a later version might want for a key of its own.
#[derive(Clone)]
struct Rememberer {
    deterministic: bool,
    faces: Vec<Option<usize>>,
}

impl Rememberer {
    fn unseen(&self, view: &memory::View, but: Option<usize>, rng: &mut Stream) -> usize {
        let unseen: Vec<usize> = view.on_table().filter(|&at| self.faces[at].is_none() && Some(at) != but).collect();
        if self.deterministic { unseen[0] } else { unseen[rng.below(unseen.len() as u64) as usize] }
    }

    fn partner(&self, position: usize, face: usize) -> Option<usize> {
        (0..self.faces.len()).find(|&at| at != position && self.faces[at] == Some(face))
    }
}

impl memory::Strategy for Rememberer {
    fn start(&mut self, pairs: usize, _: &mut Stream) {
        self.faces = vec![None; 2 * pairs];
    }

    fn first(&mut self, view: &memory::View, rng: &mut Stream) -> usize {
        let is_half_of_a_pair =
            |&at: &usize| view.is_on_table(at) && self.faces[at].is_some_and(|face| self.partner(at, face).is_some());
        (0..2 * view.pairs()).find(is_half_of_a_pair).unwrap_or_else(|| self.unseen(view, None, rng))
    }

    fn second(&mut self, view: &memory::View, first: memory::Card, rng: &mut Stream) -> usize {
        self.partner(first.position, first.face).unwrap_or_else(|| self.unseen(view, Some(first.position), rng))
    }

    fn observe(&mut self, first: memory::Card, second: memory::Card, _: &mut Stream) {
        self.faces[first.position] = Some(first.face);
        self.faces[second.position] = Some(second.face);
    }
}

fn with_strategies(lab: Lab) -> Lab {
    let cutter = [
        Param::number("share", 0.5, 0.0..=1.0, "Where to cut."),
        Param::count("noisy_moves", 0, 0..=10, "How many moves are random."),
        Param::choice("draw", &["between", "below", "bits", "unit"], "How they are drawn."),
    ];
    let rememberer = [Param::choice("deterministic", &["yes", "no"], "Whether it takes the leftmost unseen card.")];
    lab.guess("cutter", "Cuts the interval.", cutter, Cutter::new).memory(
        "rememberer",
        "Forgets nothing.",
        rememberer,
        |_: usize, params: &Params| Rememberer {
            deterministic: params.choice("deterministic") == "yes",
            faces: Vec::new(),
        },
    )
}

pub fn main() -> ExitCode {
    with_strategies(Lab::default()).main()
}

pub fn main_with(arguments: Vec<String>) -> ExitCode {
    with_strategies(Lab::new()).main_with(arguments)
}

/// The traits that the public types implement.
pub fn traits() {
    use std::fmt::Debug;
    fn plain<T: Clone + Debug + Send + Sync>() {}
    fn comparable<T: Copy + Debug + Eq>() {}
    fn copied<T: Copy>() {}
    fn stored<T: Default + Eq + std::hash::Hash + serde::Serialize + serde::de::DeserializeOwned>() {}
    (plain::<Param>(), plain::<Params>(), plain::<Stream>(), plain::<guess::View>(), stored::<Params>());
    (comparable::<guess::Answer>(), comparable::<memory::Card>(), copied::<guess::View>(), copied::<memory::View>());
}
