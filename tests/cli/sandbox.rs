//! An empty folder to run the program in.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;

/// Runs `x.toml`, with leave to start its programs.
pub const RUN_PROGRAMS: &str = "run x.toml --allow-commands";

pub struct Sandbox(tempfile::TempDir);

/// What a process has left behind. `prints` checks its stdout, and `warns` its stderr.
pub struct Output {
    /// None if a signal has ended the process.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn of(command: &mut Command) -> Self {
        Self::new(command.output().unwrap())
    }

    /// Waits for its end.
    pub fn of_child(mut child: Child) -> Self {
        wait_until(|| child.try_wait().unwrap().is_some());
        Self::new(child.wait_with_output().unwrap())
    }

    fn new(output: std::process::Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(&self, expected: &[&str]) {
        assert_contains(&self.stdout, expected);
    }

    #[track_caller]
    pub fn warns(&self, expected: &[&str]) {
        assert_contains(&self.stderr, expected);
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::TempDir::with_prefix("größe test ").unwrap())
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

    pub fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// Makes the folders that it needs.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn append(&self, name: &str, text: &str) {
        self.write(name, self.read(name) + text);
    }

    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        self.assert_holds(name, &[old]);
        self.write(name, self.read(name).replace(old, new));
    }

    /// The folder `bin` is on the PATH.
    #[cfg(unix)]
    pub fn write_program(&self, name: &str, script: &str) {
        use std::os::unix::fs::PermissionsExt;
        self.write(name, script);
        fs::set_permissions(self.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn csv(&self, name: &str) -> Vec<HashMap<String, String>> {
        let mut reader = csv::Reader::from_path(self.path(name)).unwrap();
        reader.deserialize().map(Result::unwrap).collect()
    }

    pub fn column(&self, name: &str, key: &str) -> Vec<String> {
        self.csv(name).iter().map(|row| row[key].clone()).collect()
    }

    #[track_caller]
    pub fn assert_holds(&self, name: &str, expected: &[&str]) {
        assert_contains(&self.read(name), expected);
    }

    /// Both folders have the same file of this name.
    #[track_caller]
    pub fn assert_same(&self, name: &str, folders: [&str; 2]) {
        let [one, other] = folders.map(|folder| self.read(&format!("{folder}/{name}")));
        assert_eq!(one, other, "{name}");
    }

    /// The names in a folder, with the folder in front.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name());
        let mut names = Vec::from_iter(names.map(|name| format!("{folder}/{}", name.display())));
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
        command.args(shlex::split(line).unwrap());
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let places = std::iter::once(self.path("bin")).chain(std::env::split_paths(&inherited));
        command.env("PATH", std::env::join_paths(places).unwrap());
        command.current_dir(&self.0);
        command
    }

    /// What it prints waits in pipes, so that must be little.
    pub fn spawn(&self, line: &str) -> Child {
        let mut command = self.command(line);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command.spawn().unwrap()
    }

    /// In the script, `$0` is guesslab.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Output {
        let arguments = ["-c", script, env!("CARGO_BIN_EXE_guesslab")];
        Output::of(Command::new("sh").args(arguments).current_dir(&self.0))
    }

    #[track_caller]
    pub fn exits(&self, code: i32, line: &str) -> Output {
        // The harness shows this only if the test fails.
        println!("guesslab {line}");
        Output::of(&mut self.command(line)).exits(code)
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
        let record = self.json("reports/x/run.json");
        record["computed_trials"].as_u64().unwrap()
    }

    /// Runs `x.toml` in shards, which must merge to the data in `reports/x`. They stay in `parts`.
    #[track_caller]
    pub fn assert_shards_agree(&self, count: u32, flags: &str) {
        for index in 1..=count {
            let shard = format!("--shard {index}/{count} --out parts");
            self.ok(&format!("run x.toml {flags} {shard}"));
        }
        self.ok("merge parts --out parts");
        assert_eq!(self.data("parts"), self.data("reports/x"));
    }
}

/// A row of `summary.csv` is within four standard errors.
#[track_caller]
pub fn assert_mean(row: &HashMap<String, String>, exact: f64) {
    let [mean, se] = ["mean", "se"].map(|key| row[key].parse::<f64>().unwrap());
    assert!((mean - exact).abs() < 4.0 * se, "{row:?}");
}

#[track_caller]
pub fn assert_contains(text: &str, expected: &[&str]) {
    for part in expected {
        let is_there_as_a_path = cfg!(windows) && text.replace('\\', "/").contains(part);
        let is_there = text.contains(part) || is_there_as_a_path;
        assert!(is_there, "no `{part}` in:\n{text:.3000}");
    }
}

pub fn study(game: &str, keys: &str, strategies: &str) -> String {
    format!("[[study]]\ngame = '{game}'\n{keys}\nstrategies = [{strategies}]\n")
}

pub fn guess(keys: &str, strategies: &str) -> String {
    study("guess", keys, strategies)
}

/// Both games, a sweep, two seeds, measures, and a split with its companions.
pub fn mixed(trials: u64) -> String {
    let guessers = "'random', 'bisect', { name = 'mcmc', n_iter = [5, 50] }";
    let guess = guess("n = [3, 100]\nmeasures = ['work', 'wasted']", guessers);
    let players = "'perfect', { name = 'forgetful', capacity = 3, tactic = 'any-first' }";
    let memory = study("memory", "n = 5", players);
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
