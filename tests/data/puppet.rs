//! An external strategy that behaves, or misbehaves, as its first argument says.

use std::collections::HashMap;
use std::process::Command;
use std::time::Duration;

fn main() {
    let mode = std::env::args().nth(1).unwrap();
    let _open = std::fs::File::create(format!("pid-{}", std::process::id())).unwrap();
    if mode == "sleep" {
        std::thread::sleep(Duration::from_secs(1000));
        return;
    }
    let mut guesser = Guesser { state: 1, reach: 1 };
    let mut cards = Cards::default();
    for line in std::io::stdin().lines().map(Result::unwrap) {
        match event(&line) {
            "start" => {
                if mode != "unseeded" {
                    guesser.state = number(&line, "seed").unwrap();
                }
                guesser.reach = number(&line, "reach").unwrap_or(1);
                cards.seen.clear();
                cards.next_unseen = 0;
                println!("ready");
            }
            "end" => {}
            event => respond(&mode, event, &line, &mut guesser, &mut cards),
        }
    }
}

fn respond(mode: &str, event: &str, line: &str, guesser: &mut Guesser, cards: &mut Cards) {
    match mode {
        "crash" => panic!("last words"),
        "crash-with-child" => {
            sleeping_child().spawn().unwrap();
            panic!("last words")
        }
        "hang" => hang(),
        "no-flush" => print!("1"),
        "flood" => loop {
            print!("{}", "x".repeat(1000));
        },
        "chatter" => loop {
            println!("1");
        },
        "words" => println!("fifty"),
        "zero" => println!("0"),
        _ => match event {
            "guess" => println!("{}", guesser.guess(line)),
            "first" => println!("{}", cards.first()),
            "second" => println!("{}", cards.second(line)),
            _ if line.contains("\"match\":false") => cards.remember_mismatch(line),
            _ => {}
        },
    }
}

/// Fills stderr, and waits for a child that sleeps.
fn hang() {
    eprintln!("{}\nlast words", "noise\n".repeat(100_000));
    sleeping_child().status().unwrap();
}

/// It holds the program's pipes open.
fn sleeping_child() -> Command {
    let mut child = Command::new(std::env::current_exe().unwrap());
    #[cfg(target_os = "linux")]
    std::os::unix::process::CommandExt::process_group(&mut child, 0);
    child.arg("sleep");
    child
}

struct Guesser {
    /// Of a linear congruential generator.
    state: u64,
    /// With 1 it guesses at random, and with 0 it counts up.
    reach: u64,
}

impl Guesser {
    fn guess(&mut self, line: &str) -> u64 {
        self.state = self
            .state
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        let low = number(line, "low").unwrap();
        let high = number(line, "high").unwrap();
        low + self.reach * ((self.state >> 33) % (high - low + 1))
    }
}

/// A Memory player that forgets nothing.
#[derive(Default)]
struct Cards {
    /// The position where each face was first seen.
    seen: HashMap<u64, u64>,
    next_unseen: u64,
    /// A card whose partner has been seen.
    known_pair: Option<u64>,
}

impl Cards {
    fn first(&mut self) -> u64 {
        self.known_pair.take().unwrap_or_else(|| self.unseen())
    }

    fn second(&mut self, line: &str) -> u64 {
        let face = number(line, "face").unwrap();
        match self.seen.get(&face) {
            Some(&partner) => partner,
            None => self.unseen(),
        }
    }

    fn unseen(&mut self) -> u64 {
        let card = self.next_unseen;
        self.next_unseen += 1;
        card
    }

    /// The line holds two positions, and then their faces.
    fn remember_mismatch(&mut self, line: &str) {
        let numbers: Vec<u64> = line
            .split(|c: char| !c.is_ascii_digit())
            .flat_map(str::parse)
            .collect();
        for (card, face) in [(numbers[0], numbers[2]), (numbers[1], numbers[3])] {
            let first_seen = *self.seen.entry(face).or_insert(card);
            self.known_pair = if first_seen == card { None } else { Some(card) };
        }
    }
}

fn event(line: &str) -> &str {
    let (_, rest) = line.split_once("\"event\":\"").unwrap();
    rest.split('"').next().unwrap()
}

fn number(line: &str, key: &str) -> Option<u64> {
    let (_, rest) = line.split_once(&format!("\"{key}\":"))?;
    let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
    digits.parse().ok()
}
