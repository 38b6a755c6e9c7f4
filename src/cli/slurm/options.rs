//! The user's own sbatch options.

use crate::cli::Error;

/// What is to be passed on to both jobs, and the limit in an `--array=1-8%2` among them.
pub struct Options {
    pub words: Vec<String>,
    pub max_running: Option<u64>,
}

/// The array is ours to set: passed on, it would make an array of the merge too.
pub fn read(given: &[String], tasks: u64) -> Result<Options, Error> {
    if let Some(option) = given
        .iter()
        .find(|option| option.contains(char::is_control))
    {
        let problem =
            format!("the sbatch option {option:?} holds a line break or another control character");
        return Err(format!("{problem}\nhelp: remove it").into());
    }
    let mut options = Options {
        words: Vec::new(),
        max_running: None,
    };
    let mut words = given.iter();
    while let Some(word) = words.next() {
        let Some(attached) = array_value(word) else {
            options.words.push(word.clone());
            continue;
        };
        let array = if attached.is_empty() {
            words.next().map_or("", String::as_str)
        } else {
            attached
        };
        let (indices, limit) = array
            .split_once('%')
            .map_or((array, None), |(indices, limit)| (indices, Some(limit)));
        options.max_running = limit
            .and_then(|limit| limit.parse().ok())
            .filter(|&limit| limit > 0);
        let is_every_task = indices.is_empty() || indices == format!("1-{tasks}");
        if !is_every_task || limit.is_some() != options.max_running.is_some() {
            return Err(format!(
                "`--array={array}` is not the array that guesslab submits, which is 1-{tasks}\n\
                 help: leave it out; --shards sets the number of tasks, and --max-running how many run at once"
            )
            .into());
        }
    }
    Ok(options)
}

/// What follows the option's name within `word`, if that is `-a`, `--array` or an abbreviation of it.
fn array_value(word: &str) -> Option<&str> {
    let (name, value) = word.split_once('=').unwrap_or((word, ""));
    if name.len() >= "--ar".len() && "--array".starts_with(name) {
        Some(value)
    } else {
        word.strip_prefix("-a")
    }
}
