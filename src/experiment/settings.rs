//! The tables `[check]` and `[report]`.

use std::path::Path;

use super::strategy::external;
use crate::content::Language;
use crate::results::{CheckSettings, ReportSettings, TextFile};
use crate::support::input::{Node, Result};

pub const CHECK_KEYS: [&str; 5] = ["alpha", "margin", "detect", "stop_early", "prepare"];
pub const REPORT_KEYS: [&str; 4] = ["interactive", "language", "article", "template"];
const LEAST_ALPHA: f64 = 1e-12;
const MOST_MARGIN: f64 = 1000.0;

pub fn check(node: &Node) -> Result<CheckSettings> {
    let fields = node.fields("[check]", &CHECK_KEYS)?;
    let defaults = CheckSettings::default();
    let read_margin = |node: &Node| node.number(0.0..=MOST_MARGIN);
    let margin = fields.read_or("margin", defaults.margin, read_margin)?;
    fields.read("prepare", prepare)?;
    Ok(CheckSettings {
        alpha: fields.read_or("alpha", defaults.alpha, alpha)?,
        margin,
        detect: fields.read("detect", |node| detect(node, margin))?,
        stop_early: fields.flag("stop_early")?,
    })
}

pub fn prepare(node: &Node) -> Result<Vec<String>> {
    if node.items().iter().any(Node::is_list) {
        let help =
            "for several, write prepare = [\"sh\", \"-c\", \"cmake -B build && make -C build\"]";
        return Err(node.must_be("one command", help));
    }
    external::command(node, "[\"make\", \"all\"]", Path::new(""))
}

fn alpha(node: &Node) -> Result<f64> {
    let help = "write the chance of a false alarm, such as 0.01";
    match node.as_number() {
        Some(alpha) if (LEAST_ALPHA..1.0).contains(&alpha) => Ok(alpha),
        _ => Err(node.must_be("at least 1e-12 and below 1", help)),
    }
}

fn detect(node: &Node, margin: f64) -> Result<f64> {
    let detect = node.any_number()?;
    if detect <= margin {
        let help = "a shift within the margin is never caught; raise `detect`";
        return Err(node.must_be(&format!("above the margin of {margin}"), help));
    }
    Ok(detect)
}

pub fn refuse_stray_report_keys(root: &Node) -> Result<()> {
    let Some(node) = REPORT_KEYS.iter().find_map(|key| root.peek(key)) else {
        return Ok(());
    };
    let help = "move it to the end of the file, below a line [report]";
    Err(node.error(format!("`{}` is a key of [report]", node.key), help))
}

/// `text_file` gives the file that a value names.
pub fn report(
    node: &Node,
    text_file: impl Fn(&Node) -> Result<TextFile>,
) -> Result<ReportSettings> {
    let fields = node.fields("`report`", &REPORT_KEYS)?;
    let defaults = ReportSettings::default();
    Ok(ReportSettings {
        interactive: fields.read_or("interactive", defaults.interactive, Node::flag)?,
        language: fields.read("language", language_code)?,
        article: fields.read("article", &text_file)?,
        template: fields.read("template", &text_file)?,
    })
}

/// The language of a `[report]` table, without opening the files that it names.
pub fn language(report: Option<&Node>) -> Result<&'static Language> {
    let node = report.and_then(|report| report.peek("language"));
    let code = node.map(language_code).transpose()?;
    let chosen = code.as_deref().and_then(Language::with_code);
    Ok(chosen.unwrap_or_else(Language::english))
}

fn language_code(node: &Node) -> Result<String> {
    node.choice(&Language::codes()).map(String::from)
}
