//! English phrases for errors and notes, which are not translated.

use super::excerpt::excerpt;
use super::numbers::grouped;

const MOST_CHOICES: usize = 30;
const LONGEST_COMPARED: usize = 200;

/// `1 cell`, `2,000 cells`.
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = grouped(count);
    let ending = if count == "1" {
        ""
    } else if noun.ends_with("ch") || noun.ends_with('s') {
        "es"
    } else {
        "s"
    };
    format!("{count} {noun}{ending}")
}

/// `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl AsRef<str>>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().into()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} {conjunction} {last}", items.join(", "))
    }
}

/// The first `most` items, then how many more there are.
pub fn listed_briefly(items: &[impl AsRef<str>], most: usize) -> String {
    let mut shown = Vec::from_iter(items.iter().take(most).map(|item| item.as_ref().to_owned()));
    if items.len() > most {
        shown.push(format!("{} more", grouped(items.len() - most)));
    }
    listed(shown, "and")
}

/// The way out of a name that is not among the `valid` ones.
pub fn suggest(wrong: &str, valid: &[impl AsRef<str>]) -> String {
    if valid.is_empty() {
        return "there is nothing to choose from here: remove it".into();
    }
    let quoted = Vec::from_iter(valid.iter().map(|name| format!("`{}`", name.as_ref())));
    let choices = listed_briefly(&quoted, MOST_CHOICES);
    match nearest(wrong, valid) {
        Some(name) => format!("did you mean `{name}`? The choices are {choices}"),
        None => format!("the choices are {choices}"),
    }
}

/// `None` unless two thirds of its letters are right.
pub fn nearest<'a>(wrong: &str, valid: &'a [impl AsRef<str>]) -> Option<&'a str> {
    let wrong = excerpt(wrong, LONGEST_COMPARED).to_lowercase();
    let distance = |name: &str| strsim::damerau_levenshtein(&wrong, &name.to_lowercase());
    let names = valid.iter().map(AsRef::as_ref);
    let nearest = names.min_by_key(|name| (distance(name), *name))?;
    (distance(nearest) <= nearest.len().div_ceil(3)).then_some(nearest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nouns_get_their_plural() {
        assert_eq!(counted(1, "mismatch"), "1 mismatch");
        assert_eq!(counted(2, "mismatch"), "2 mismatches");
    }

    #[test]
    fn only_near_names_are_suggested() {
        assert!(suggest("sigam", &["beta", "sigma"]).starts_with("did you mean `sigma`"));
        assert!(suggest("colour", &["beta", "sigma"]).starts_with("the choices"));
    }
}
