//! An external strategy that behaves, or misbehaves, as its first argument says.

use std::collections::HashMap;
use std::time::Duration;

fn number(line: &str, key: &str) -> Option<u64> {
    let rest = line.split_once(&format!("\"{key}\":"))?.1;
    rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn main() {
    let mode = std::env::args().nth(1).unwrap();
    std::fs::write(format!("pid-{}", std::process::id()), "").unwrap();
    if mode == "sleep" {
        return std::thread::sleep(Duration::from_secs(1000));
    }
    let (mut state, mut reach) = (1u64, 1);
    let (mut seen, mut unseen, mut known_pair) = (HashMap::new(), 0.., None);
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let event = line.split_once("\"event\":\"").unwrap().1.split('"').next().unwrap();
        match (event, mode.as_str()) {
            ("start", _) => {
                if mode != "unseeded" {
                    state = number(&line, "seed").unwrap();
                }
                (reach, seen, unseen) = (number(&line, "reach").unwrap_or(1), HashMap::new(), 0..);
                println!("ready");
            }
            ("end", _) => {}
            (_, "crash") => panic!("last words"),
            (_, "hang") => {
                eprintln!("{}\nlast words", "noise\n".repeat(100_000));
                let mut child = std::process::Command::new(std::env::current_exe().unwrap());
                #[cfg(target_os = "linux")]
                std::os::unix::process::CommandExt::process_group(&mut child, 0);
                child.arg("sleep").status().unwrap();
            }
            (_, "no-flush") => print!("1"),
            (_, "flood") => loop {
                print!("{}", "x".repeat(1000));
            },
            (_, "chatter") => loop {
                println!("1");
            },
            (_, "words") => println!("fifty"),
            (_, "zero") => println!("0"),
            ("guess", _) => {
                state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
                let (low, high) = (number(&line, "low").unwrap(), number(&line, "high").unwrap());
                println!("{}", low + reach * ((state >> 33) % (high - low + 1)));
            }
            ("first", _) => println!("{}", known_pair.take().or_else(|| unseen.next()).unwrap()),
            ("second", _) => {
                let partner = seen.get(&number(&line, "face").unwrap()).copied();
                println!("{}", partner.or_else(|| unseen.next()).unwrap());
            }
            _ if line.contains("\"match\":false") => {
                let numbers: Vec<u64> = line.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect();
                for (card, face) in [(numbers[0], numbers[2]), (numbers[1], numbers[3])] {
                    known_pair = (*seen.entry(face).or_insert(card) != card).then_some(card);
                }
            }
            _ => {}
        }
    }
}
