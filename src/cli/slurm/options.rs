//! The user's own sbatch options.

/// What is to be passed on to both jobs, and the limit in an `--array=1-8%2` among them. The array
/// is ours to set: passed on, it would make an array of the merge too.
pub fn read(given: &[String], tasks: u64) -> Result<(Vec<String>, Option<u64>), String> {
    if let Some(option) = given.iter().find(|word| word.contains(char::is_control)) {
        return Err(format!(
            "the sbatch option {option:?} holds a line break or another control character\n\
             help: remove it"
        ));
    }
    let mut passed_on = Vec::new();
    let mut limit = None;
    let mut words = given.iter();
    while let Some(word) = words.next() {
        match array_value(word) {
            None => passed_on.push(word.clone()),
            Some("") => limit = limit_of(words.next().map_or("", String::as_str), tasks)?,
            Some(attached) => limit = limit_of(attached, tasks)?,
        }
    }
    Ok((passed_on, limit))
}

/// The 2 in `1-8%2`. An error unless the array covers every task.
fn limit_of(array: &str, tasks: u64) -> Result<Option<u64>, String> {
    let mut parts = array.splitn(2, '%');
    let indices = parts.next().unwrap_or_default();
    let covers_all = indices.is_empty() || indices == format!("1-{tasks}");
    match parts.next().map(str::parse).transpose() {
        Ok(limit) if covers_all && limit != Some(0) => Ok(limit),
        _ => Err(format!(
            "`--array={array}` is not the array that guesslab submits, which is 1-{tasks}\n\
             help: leave it out; --shards sets the number of tasks, \
             and --max-running how many run at once"
        )),
    }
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
