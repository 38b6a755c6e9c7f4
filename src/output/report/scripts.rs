//! The page's scripts. Their files import each other, which scripts within a page cannot.

const WORDS: &str = include_str!("../../../templates/scripts/words.js");
const OF_THE_PAGE: [&str; 8] = [
    include_str!("../../../templates/scripts/folds.js"),
    include_str!("../../../templates/scripts/data.js"),
    include_str!("../../../templates/scripts/probe.js"),
    include_str!("../../../templates/scripts/theme.js"),
    include_str!("../../../templates/scripts/figures.js"),
    include_str!("../../../templates/scripts/downloads.js"),
    include_str!("../../../templates/scripts/sources.js"),
    include_str!("../../../templates/scripts/tables.js"),
];
const OF_ALL_WIDGETS: &str = include_str!("../../../templates/widgets/common.js");

/// How the names of their messages begin.
pub const MESSAGES: &str = "script-";

pub fn of_the_page() -> String {
    joined(&[&[WORDS], &OF_THE_PAGE[..]].concat())
}

pub fn of_widget(files: &[&str]) -> String {
    joined(&[&[WORDS, OF_ALL_WIDGETS], files].concat())
}

/// One module without imports, and without comments, which are for readers of the source. Each file
/// must come after those that it imports.
pub fn joined(files: &[&str]) -> String {
    let mut module = String::new();
    for line in files.iter().flat_map(|file| file.lines()) {
        let code = line.trim_start();
        let is_comment = ["//", "/**", "* ", "*/"]
            .iter()
            .any(|start| code.starts_with(start));
        if !is_comment && !code.is_empty() && !code.starts_with("import ") {
            module += line.strip_prefix("export ").unwrap_or(line);
            module.push('\n');
        }
    }
    module
}
