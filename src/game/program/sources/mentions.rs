//! What a script or a shell line names, as far as its text shows.

use std::collections::BTreeSet;

/// Lines with one of these may say where further scripts are.
const ABOUT_FOLDERS: [&str; 4] = ["path", "PATH", "cd ", "import"];
/// In Python, the strings of a statement with one of these are the names of modules.
const IMPORTS_BY_NAME: [&str; 3] = ["import_module", "__import__", "__all__"];

#[derive(Default)]
pub struct Mentions {
    /// Any of them may be the path of a script.
    pub words: BTreeSet<String>,
    /// Any of them may be the path of a folder with scripts.
    pub folders: BTreeSet<String>,
    /// Python modules, such as `my.guesser`.
    pub modules: BTreeSet<String>,
}

impl Mentions {
    pub fn in_script(text: &str) -> Self {
        let mut mentions = Self::default();
        for statement in statements(text.trim_start_matches('\u{feff}')) {
            let words = words_in(&statement);
            mentions.words.extend(words.iter().map(|&word| word.into()));
            if ABOUT_FOLDERS.iter().any(|sign| statement.contains(sign)) && !is_import(&statement) {
                mentions
                    .folders
                    .extend(words.iter().map(|word| word.trim_end_matches('.').into()));
            }
            if IMPORTS_BY_NAME.iter().any(|sign| statement.contains(sign)) {
                mentions
                    .modules
                    .extend(quoted(&statement).map(String::from));
            }
            // As in `try: import a; import b`.
            for simple in statement.split([':', ';']) {
                mentions.add_imports(simple);
            }
        }
        mentions
    }

    fn add_imports(&mut self, statement: &str) {
        let words = statement.split(|c: char| c.is_whitespace() || ",()\\".contains(c));
        match words.filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
            ["import", ref names @ ..] => {
                self.modules.extend(names.iter().map(|&name| name.into()))
            }
            ["from", package, "import", ref names @ ..] => {
                // Each name may be a module within the package, and each dot after the first leads a folder up.
                self.modules
                    .extend(names.iter().map(|name| format!("{package}.{name}")));
                let dots = package.len() - package.trim_start_matches('.').len();
                self.folders.insert("../".repeat(dots.saturating_sub(1)));
            }
            _ => {}
        }
    }
}

fn is_import(statement: &str) -> bool {
    matches!(statement.split_whitespace().next(), Some("import" | "from"))
}

/// Lines without their comments. An import that goes on over several is joined into one.
fn statements(text: &str) -> Vec<String> {
    let (mut statements, mut goes_on) = (Vec::<String>::new(), false);
    for line in text
        .lines()
        .filter(|line| !line.trim_start().starts_with('#'))
    {
        if !goes_on {
            statements.push(String::new());
        }
        let last = statements.len() - 1;
        let statement = &mut statements[last];
        statement.extend([line.split(" #").next().unwrap_or(line).trim_end(), " "]);
        let is_open = statement.matches(['(', '[']).count() > statement.matches([')', ']']).count();
        let may_name_modules = statement.contains("import") || statement.contains("__all__");
        goes_on =
            may_name_modules && statement.len() < 10_000 && (is_open || statement.ends_with("\\ "));
    }
    statements
}

fn quoted(text: &str) -> impl Iterator<Item = &str> {
    ['"', '\'']
        .into_iter()
        .flat_map(|quote| text.split(quote).skip(1).step_by(2))
}

/// The text itself, and its parts if it is a shell line or an option such as `--model=weights.bin`.
/// A file that a shell line only sends output to is left out.
pub fn words_in(text: &str) -> Vec<&str> {
    let mut words = vec![text];
    words.extend(text.split_once('=').map(|(_, value)| value));
    for (index, part) in text.split('>').enumerate() {
        let part = if index == 0 {
            part
        } else {
            after_first_word(part)
        };
        words.extend(quoted(part));
        words.extend(part.split(|c: char| c.is_whitespace() || "\"'=:;&|<(),`".contains(c)));
    }
    words.retain(|word| !word.is_empty());
    words
}

fn after_first_word(text: &str) -> &str {
    let text = text.trim_start();
    let rest = match text.chars().next() {
        Some(quote @ ('"' | '\'')) => text[1..].split_once(quote),
        _ => text.split_once(|c: char| c.is_whitespace() || ";|".contains(c)),
    };
    rest.map_or("", |(_, rest)| rest)
}
