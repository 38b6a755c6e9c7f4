//! The user's own sbatch options.

use crate::cli::context::Error;

/// What is to be passed on to both jobs, and the limit in an `--array=1-8%2` among them.
pub struct Options {
    pub words: Vec<String>,
    pub max_running: Option<u64>,
}

/// The array is ours to set: passed on, it would make an array of the merge too.
pub fn read(given: &[String], tasks: u64) -> Result<Options, Error> {
    for option in given {
        if option.contains(char::is_control) {
            let message = format!(
                "the sbatch option {option:?} holds a line break or another control character\n\
                 help: remove it"
            );
            return Err(message.into());
        }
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
        options.max_running = limit_of(array, tasks)?;
    }
    Ok(options)
}

/// The 2 in `1-8%2`. An error unless the array covers every task.
fn limit_of(array: &str, tasks: u64) -> Result<Option<u64>, Error> {
    let (indices, limit) = match array.split_once('%') {
        Some((indices, limit)) => (indices, Some(limit)),
        None => (array, None),
    };
    if !indices.is_empty() && indices != format!("1-{tasks}") {
        return Err(another_array(array, tasks));
    }
    let Some(limit) = limit else {
        return Ok(None);
    };
    match limit.parse() {
        Ok(limit) if limit > 0 => Ok(Some(limit)),
        _ => Err(another_array(array, tasks)),
    }
}

fn another_array(array: &str, tasks: u64) -> Error {
    let message = format!(
        "`--array={array}` is not the array that guesslab submits, which is 1-{tasks}\n\
         help: leave it out; --shards sets the number of tasks, \
         and --max-running how many run at once"
    );
    message.into()
}

/// What follows the option's name within `word`, if that is `-a`, `--array` or an abbreviation of
/// it.
fn array_value(word: &str) -> Option<&str> {
    let (name, value) = word.split_once('=').unwrap_or((word, ""));
    if name.len() >= "--ar".len() && "--array".starts_with(name) {
        Some(value)
    } else {
        word.strip_prefix("-a")
    }
}
