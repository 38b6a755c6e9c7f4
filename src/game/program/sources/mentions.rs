//! What a script or a shell line names, as far as its text shows.

use std::collections::BTreeSet;

/// Lines with one of these may say where further scripts are.
const ABOUT_FOLDERS: [&str; 4] = ["path", "PATH", "cd ", "import"];
/// In Python, the strings of a statement with one of these are the names of modules.
const IMPORTS_BY_NAME: [&str; 3] = ["import_module", "__import__", "__all__"];
/// A bracket that never closes must not make one statement of a whole file.
const LONGEST_STATEMENT: usize = 10_000;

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
            mentions.add_statement(&statement);
        }
        mentions
    }

    fn add_statement(&mut self, statement: &str) {
        let may_name_folders = contains_any(statement, &ABOUT_FOLDERS) && !is_import(statement);
        for word in words_in(statement) {
            self.words.insert(word.into());
            if may_name_folders {
                self.folders.insert(word.trim_end_matches('.').into());
            }
        }
        if contains_any(statement, &IMPORTS_BY_NAME) {
            self.modules.extend(quoted(statement).map(String::from));
        }
        // As in `try: import a; import b`.
        for simple in statement.split([':', ';']) {
            self.add_imports(simple);
        }
    }

    fn add_imports(&mut self, statement: &str) {
        let words: Vec<&str> = statement
            .split(|c: char| c.is_whitespace() || ",()\\".contains(c))
            .filter(|word| !word.is_empty())
            .collect();
        match words.as_slice() {
            ["import", names @ ..] => {
                self.modules.extend(names.iter().map(|&name| name.into()));
            }
            ["from", package, "import", names @ ..] => {
                // Each name may be a module within the package, and each dot after the first leads
                // a folder up.
                self.modules
                    .extend(names.iter().map(|name| format!("{package}.{name}")));
                let dots = package.len() - package.trim_start_matches('.').len();
                self.folders.insert("../".repeat(dots.saturating_sub(1)));
            }
            _ => {}
        }
    }
}

fn contains_any(text: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| text.contains(part))
}

fn is_import(statement: &str) -> bool {
    matches!(statement.split_whitespace().next(), Some("import" | "from"))
}

/// Lines without their comments. An import that goes on over several is joined into one.
fn statements(text: &str) -> Vec<String> {
    let mut statements = Vec::new();
    let mut statement = String::new();
    for line in text.lines() {
        if line.trim_start().starts_with('#') {
            continue;
        }
        let code = line.split(" #").next().unwrap_or(line);
        statement.push_str(code.trim_end());
        statement.push(' ');
        if !is_unfinished_import(&statement) {
            statements.push(std::mem::take(&mut statement));
        }
    }
    if !statement.is_empty() {
        statements.push(statement);
    }
    statements
}

fn is_unfinished_import(statement: &str) -> bool {
    if !contains_any(statement, &["import", "__all__"]) || statement.len() >= LONGEST_STATEMENT {
        return false;
    }
    let opened = statement.matches(['(', '[']).count();
    let closed = statement.matches([')', ']']).count();
    opened > closed || statement.ends_with("\\ ")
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
    if let Some((_, value)) = text.split_once('=') {
        words.push(value);
    }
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
