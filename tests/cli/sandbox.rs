//! An empty folder to run the program in.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;

pub struct Sandbox(tempfile::TempDir);

pub struct Output {
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(
            tempfile::Builder::new()
                .prefix("größe test ")
                .tempdir()
                .unwrap(),
        )
    }

    /// With `x.toml`, whose outputs go to `reports/x`.
    pub fn with(experiment: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write("x.toml", experiment);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    /// The folder `bin` is on the PATH.
    #[cfg(unix)]
    pub fn write_program(&self, name: &str, script: &str) {
        fs::create_dir_all(self.path("bin")).unwrap();
        self.write(name, script);
        fs::set_permissions(
            self.path(name),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )
        .unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn csv(&self, name: &str) -> Vec<HashMap<String, String>> {
        csv::Reader::from_path(self.path(name))
            .unwrap()
            .deserialize()
            .map(Result::unwrap)
            .collect()
    }

    /// The names in a folder, with the folder in front.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| format!("{folder}/{}", entry.unwrap().file_name().display()))
            .collect();
        names.sort();
        names
    }

    /// The files that must be the same however the work was split.
    pub fn data(&self, out: &str) -> [String; 3] {
        ["results.json", "summary.csv", "measures.csv"]
            .map(|name| self.read(&format!("{out}/{name}")))
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_guesslab"));
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.0.path());
        let places = std::env::var_os("PATH").unwrap_or_default();
        let places = [self.path("bin")]
            .into_iter()
            .chain(std::env::split_paths(&places));
        command.env("PATH", std::env::join_paths(places).unwrap());
        command
    }

    #[track_caller]
    pub fn exits(&self, code: i32, line: &str) -> Output {
        let output = self.command(line).output().unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            output.status.code(),
            Some(code),
            "guesslab {line}\n{stdout}\n{stderr}"
        );
        Output { stdout, stderr }
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Output {
        self.exits(0, line)
    }

    #[track_caller]
    pub fn refuses(&self, line: &str, expected: &[&str]) {
        assert_contains(&self.exits(2, line).stderr, expected);
    }

    /// Runs `x.toml`, and gives the number of trials that were not taken from saved work.
    #[track_caller]
    pub fn computed(&self, flags: &str) -> u64 {
        self.ok(&format!("run x.toml {flags}"));
        self.json("reports/x/run.json")["computed_trials"]
            .as_u64()
            .unwrap()
    }
}

#[track_caller]
pub fn assert_contains(text: &str, expected: &[&str]) {
    for part in expected {
        let is_there_as_a_path = cfg!(windows) && text.replace('\\', "/").contains(part);
        assert!(
            text.contains(part) || is_there_as_a_path,
            "no `{part}` in:\n{text:.3000}"
        );
    }
}

pub fn study(game: &str, keys: &str, strategies: &str) -> String {
    format!("[[study]]\ngame = '{game}'\n{keys}\nstrategies = [{strategies}]\n")
}

/// Both games, a sweep, two seeds, measures, and a split with its companions.
pub fn mixed(trials: u64) -> String {
    let guess = study(
        "guess",
        "n = [3, 100]\nmeasures = ['work', 'wasted']",
        "'random', 'bisect', { name = 'mcmc', n_iter = [5, 50] }",
    );
    let memory = study(
        "memory",
        "n = 5",
        "'perfect', { name = 'forgetful', capacity = 3, tactic = 'any-first' }",
    );
    format!("seeds = [1, 2]\ntrials = {trials}\n{guess}{memory}")
}

/// The limit only keeps a broken program from hanging the tests.
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < Duration::from_secs(120));
        sleep(Duration::from_millis(5));
    }
}
