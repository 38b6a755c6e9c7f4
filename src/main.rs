//! The `guesslab` program.

fn main() -> std::process::ExitCode {
    guesslab::Lab::new().main()
}
