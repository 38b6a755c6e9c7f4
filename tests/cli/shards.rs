use crate::sandbox::{Sandbox, mixed, study};

#[test]
fn any_number_of_shards_gives_the_same_bytes() {
    // With 3 trials, most of 7 shards have nothing to play in a cell.
    for trials in [3, 2000] {
        let lab = Sandbox::with(&mixed(trials));
        lab.ok("run x.toml --out whole");
        lab.ok("run x.toml --shard 1/1 --out one");
        lab.ok("merge one --out one");
        for index in 1..=7 {
            let folder = format!("part{}", index % 2);
            lab.ok(&format!("run x.toml --shard {index}/7 --out {folder}"));
        }
        lab.ok("merge part0 part1 part0 --out seven");
        assert!(lab.data("one") == lab.data("whole") && lab.data("seven") == lab.data("whole"));
    }
}

#[test]
fn one_heavy_cell_spreads_over_all_shards() {
    let lab = Sandbox::with(&study("guess", "n = 9\ntrials = 900", "'random'"));
    for index in 1..=3 {
        lab.ok(&format!("run x.toml --shard {index}/3"));
        assert_eq!(
            lab.json(&format!("reports/x/shard-{index}-of-3.json"))["run"]["computed_trials"],
            300
        );
    }
}

#[test]
fn parts_never_pass_for_the_whole() {
    let lab = Sandbox::with(&mixed(50));
    lab.ok("run x.toml --shard 1/3 --out a");
    lab.ok("run x.toml --shard 3/3 --out a");
    lab.refuses("merge a --out out", &["missing 1 shard: 2/3"]);
    lab.refuses(
        "report a/shard-1-of-3.json",
        &["not a guesslab results file"],
    );
    lab.ok("run x.toml --shard 2/3 --out b --seed 9");
    lab.refuses("merge a b --out out", &["another experiment"]);
    lab.ok("run x.toml --shard 2/3 --out b");
    lab.write(
        "b/shard-2-of-3.json",
        lab.read("b/shard-2-of-3.json")
            .replace("\"build\": \"", "\"build\": \"0"),
    );
    lab.refuses("merge a b --out out", &["another build"]);
    lab.refuses("run x.toml --shard 0/3", &["from 1 to K"]);
    assert!(!lab.path("out").exists() && !lab.path("a/results.json").exists());
    lab.write(
        "x.toml",
        study("guess", "n = 9\nprecision = 0.1", "'random'"),
    );
    lab.refuses("run x.toml --shard 1/2", &["`precision` cannot be split"]);
}

#[cfg(unix)]
#[test]
fn the_batch_scripts_do_the_run_when_bash_plays_slurm() {
    use crate::sandbox::assert_contains;
    let lab = Sandbox::with(&mixed(100));
    let file = "it's $(touch hacked).toml";
    let out = "o\"ut `touch hacked` 100%";
    lab.write(file, lab.read("x.toml"));
    let [quoted_file, quoted_out] = [file, out].map(|word| shlex::try_quote(word).unwrap());
    let slurm = format!(
        "slurm {quoted_file} --shards 5 --max-array 3 --out {quoted_out} \
         --seed 4 --time 1:00 -- --comment 'a b'"
    );
    let array = format!("{out}/slurm/array.sbatch");
    let merge = format!("{out}/slurm/merge.sbatch");
    let bash = |script: &str, task: u32| {
        let mut command = std::process::Command::new("bash");
        command
            .arg(lab.path(script))
            .env("SLURM_ARRAY_TASK_ID", task.to_string())
            .envs([("SLURM_ARRAY_JOB_ID", "1"), ("SLURM_JOB_ID", "2")]);
        command
            .current_dir(lab.path(out))
            .status()
            .unwrap()
            .code()
            .unwrap()
    };
    lab.ok(&slurm);
    assert_contains(
        &lab.read(&array),
        &[
            "#SBATCH --array=1-3\n",
            "#SBATCH --time=1:00\n",
            "#SBATCH --comment \"a b\"\n",
        ],
    );
    assert_eq!(bash(&array, 2), 0);
    assert_eq!(bash(&merge, 0), 2);
    lab.ok(&slurm);
    assert_contains(&lab.read(&array), &["#SBATCH --array=1,3\n"]);
    assert_eq!(bash(&array, 1), 0);
    assert_eq!(bash(&array, 3), 0);
    assert_eq!(bash(&merge, 0), 0);
    lab.ok("run x.toml --seed 4");
    assert!(lab.data(out) == lab.data("reports/x") && !lab.path("hacked").exists());
}
