//! The whole command line, with one more strategy:
//!
//!     cargo run --example custom_strategy -- run examples/custom_strategy.toml

use guesslab::{Lab, Param, Stream, guess};

/// Cuts the interval at a fixed share of its width.
#[derive(Clone)]
struct Lopsided {
    share: f64,
}

impl guess::Strategy for Lopsided {
    fn guess(&mut self, view: &guess::View, _: &mut Stream) -> u64 {
        let offset = (self.share * (view.high - view.low) as f64) as u64;
        view.high.min(view.low + offset)
    }
}

fn main() -> std::process::ExitCode {
    let share = Param::number(
        "share",
        0.5,
        0.0..=1.0,
        "Where to cut: 0 is the low end, 1 the high one.",
    );
    Lab::new()
        .guess(
            "lopsided",
            "Cuts the interval at a fixed share.",
            [share],
            |_, params| Lopsided {
                share: params.number("share"),
            },
        )
        .main()
}
