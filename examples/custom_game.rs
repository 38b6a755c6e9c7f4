//! The whole command line, with one more game: collecting stickers.
//!
//!     cargo run --example custom_game -- run examples/custom_game.toml

use guesslab::{Better, Cell, Description, Game, Lab, Measure, Param, Trial};

/// An album has n places. Each sticker that you buy fits one of them at random.
struct Stickers;

impl Game for Stickers {
    fn describe(&self) -> Description {
        let price = Param::count("price", 4, 1..=1000, "Doubles for one swap.");
        Description::new("stickers", "Buy stickers until the album is full.")
            .outcome("purchase", "purchases", Better::Lower)
            .outcomes_within(1..)
            .size("place", "places")
            .strategy("buy", "Only buys.", [])
            .strategy("swap", "Swaps doubles for missing stickers.", [price])
            .measure(
                Measure::new("doubles", "Stickers that were not needed.")
                    .better(Better::Lower)
                    .within(0..),
            )
    }

    fn play(&self, cell: &Cell, trial: &mut Trial) -> i64 {
        // By symmetry, only the number of empty places matters.
        let mut empty = cell.n();
        let mut doubles = 0;
        let mut purchases = 0;
        while empty > affordable_swaps(cell, doubles) {
            purchases += 1;
            if trial.rng().below(cell.n()) < empty {
                empty -= 1;
            } else {
                doubles += 1;
                trial.add("doubles", 1);
            }
            trial.tell(|| format!("{purchases:>3}. empty: {empty}, doubles: {doubles}"));
        }
        purchases
    }

    /// The coupon collector's mean: with k places empty, a new sticker takes n/k purchases.
    fn exact_mean(&self, cell: &Cell) -> Option<f64> {
        if cell.strategy() != "buy" {
            return None;
        }
        Some((1..=cell.n()).map(|k| cell.n() as f64 / k as f64).sum())
    }
}

/// Swapping is left to the end, when missing stickers are dearest to buy.
fn affordable_swaps(cell: &Cell, doubles: u64) -> u64 {
    match cell.strategy() {
        "swap" => doubles / cell.params().count("price"),
        _ => 0,
    }
}

fn main() -> std::process::ExitCode {
    Lab::new().game(Stickers).main()
}
