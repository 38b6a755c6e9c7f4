//! What the manual shows is what the program does.

use crate::sandbox::Sandbox;
#[cfg(unix)]
use crate::sandbox::guess;

/// The code blocks of a page that are in `language`.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    let opening = format!("{language}\n");
    fenced
        .filter_map(|block| block.strip_prefix(&opening))
        .collect()
}

#[test]
fn the_page_of_concepts_shows_real_output() {
    let page = include_str!("../../docs/concepts.md");
    let [table, game] = blocks(page, "text")[..] else {
        panic!()
    };
    let lab = Sandbox::new();
    lab.write("small.toml", blocks(page, "toml")[0]);
    lab.ok("run small.toml").prints(&[table]);
    let replay = blocks(page, "sh")[0].strip_prefix("guesslab ").unwrap();
    assert_eq!(lab.ok(replay).stdout, game);
}

#[test]
fn the_examples_of_the_diagnostics_work() {
    let lab = Sandbox::new();
    let page = include_str!("../../docs/reference/diagnostics.md");
    lab.write("cost.toml", blocks(page, "toml")[0]);
    lab.ok("run cost.toml").prints(&["2 confirmed"]);
    let lines = blocks(page, "sh")[0].lines();
    for (line, fault) in lines.zip(["Clamping biases", "far too long"]) {
        lab.ok(line.strip_prefix("guesslab ").unwrap())
            .prints(&[fault]);
    }
}

/// Its seeds are only examples.
#[cfg(unix)]
#[test]
fn the_transcript_of_protocol_2_has_the_lines_of_real_games() {
    let transcript = blocks(include_str!("../../docs/reference/programs.md"), "text")[1];
    let keys = "n = 10\nsecret = { weights = [0, 0, 1, 0, 1, 0, 0, 0, 0, 0] }";
    let lab = Sandbox::with(&guess(keys, "{ name = 'external', command = ['player'] }"));
    // It guesses 3 where `low` is 1, and 5 where that is 4.
    let script = r#"#!/bin/sh
        read -r line
        echo "protocol 2"
        IFS=,
        while read -r line; do
          echo "> $line" >> heard.log
          case "$line" in *'"event":"guess"'*)
            lows=${line##*[} guesses=
            for low in ${lows%]*}; do guesses=$guesses,$((low == 1 ? 3 : 5)); done
            echo "[${guesses#,}]"
            echo "< [${guesses#,}]" >> heard.log ;;
          esac
        done"#;
    lab.write_program("bin/player", script);
    let (_, rest) = transcript.split_once("]}\n").unwrap();
    let (start, _) = transcript.split_once("\"seed\"").unwrap();
    // The sixth and the seventh game are mostly played together, and one seed in four gives these secrets.
    for seed in 0..400 {
        let run = "run x.toml --allow-commands --threads 1 --trials 7";
        lab.ok(&format!("{run} --seed {seed}"));
        if lab.read("heard.log").contains(rest) {
            break;
        }
    }
    lab.assert_holds("heard.log", &[start, rest]);
}

#[cfg(unix)]
#[test]
fn the_transcript_of_the_protocol_is_a_real_game() {
    let transcript = blocks(include_str!("../../docs/reference/programs.md"), "text")[0];
    let lines_after = |sign: &str| {
        let lines = transcript.split_inclusive('\n');
        String::from_iter(lines.filter_map(|line| line.strip_prefix(sign)))
    };
    let player = "{ name = 'external', command = ['player'], params = { share = 0.3 } }";
    let lab = Sandbox::with(&guess("n = 10\nsecret = 5", player));
    lab.write("answers", lines_after("< "));
    let script = r#"#!/bin/sh
        while read -r line; do
          echo "$line" >> heard.log
          case "$line" in
            *'"start"'*) exec 3< answers ;;
            *'"end"'*) continue ;;
          esac
          read -r answer <&3
          echo "$answer"
        done"#;
    lab.write_program("bin/player", script);
    lab.ok("replay x.toml --trial 0 --allow-commands");
    lab.assert_holds("heard.log", &[&lines_after("> ")]);
}
