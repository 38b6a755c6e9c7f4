//! The tables `[check]` and `[report]`.

use std::path::Path;

use super::strategy::external;
use crate::content::Language;
use crate::results::{CheckSettings, ReportSettings, TextFile};
use crate::support::input::{Content, InputError, Node};

pub const CHECK_KEYS: [&str; 5] = ["alpha", "margin", "detect", "stop_early", "prepare"];
pub const REPORT_KEYS: [&str; 4] = ["interactive", "language", "article", "template"];
const LEAST_ALPHA: f64 = 1e-12;
const MOST_MARGIN: f64 = 1000.0;

pub fn check(node: &Node) -> Result<CheckSettings, InputError> {
    let fields = node.fields("[check]", &CHECK_KEYS)?;
    let defaults = CheckSettings::default();
    let margin = fields
        .read("margin", |node| node.number(0.0..=MOST_MARGIN))?
        .unwrap_or(defaults.margin);
    fields.read("prepare", prepare)?;
    Ok(CheckSettings {
        alpha: fields.read("alpha", alpha)?.unwrap_or(defaults.alpha),
        margin,
        detect: fields.read("detect", |node| detect(node, margin))?,
        stop_early: fields.read("stop_early", Node::flag)?.unwrap_or(false),
    })
}

pub fn prepare(node: &Node) -> Result<Vec<String>, InputError> {
    let is_a_list_of_commands = |item: &Node| matches!(item.content, Content::List(_));
    if node.items().iter().any(is_a_list_of_commands) {
        let help =
            "for several, write prepare = [\"sh\", \"-c\", \"cmake -B build && make -C build\"]";
        return Err(node.must_be("one command", help));
    }
    external::command(node, "[\"make\", \"all\"]", Path::new(""))
}

fn alpha(node: &Node) -> Result<f64, InputError> {
    match node.as_number() {
        Some(alpha) if (LEAST_ALPHA..1.0).contains(&alpha) => Ok(alpha),
        _ => Err(node.must_be(
            "at least 1e-12 and below 1",
            "write the chance of a false alarm, such as 0.01",
        )),
    }
}

fn detect(node: &Node, margin: f64) -> Result<f64, InputError> {
    let detect = node.any_number()?;
    if detect <= margin {
        let help = "a shift within the margin is never caught; raise `detect`";
        return Err(node.must_be(&format!("above the margin of {margin}"), help));
    }
    Ok(detect)
}

pub fn refuse_stray_report_keys(root: &Node) -> Result<(), InputError> {
    match REPORT_KEYS.iter().find_map(|key| root.peek(key)) {
        Some(node) => Err(InputError::at(
            &node.span,
            format!("`{}` is a key of [report]", node.key),
            "move it to the end of the file, below a line [report]",
        )),
        None => Ok(()),
    }
}

/// `text_file` gives the file that a value names.
pub fn report(
    node: &Node,
    text_file: impl Fn(&Node) -> Result<TextFile, InputError>,
) -> Result<ReportSettings, InputError> {
    let fields = node.fields("`report`", &REPORT_KEYS)?;
    let defaults = ReportSettings::default();
    Ok(ReportSettings {
        interactive: fields
            .read("interactive", Node::flag)?
            .unwrap_or(defaults.interactive),
        language: fields
            .read("language", |node| node.choice(&Language::codes()))?
            .map(String::from),
        article: fields.read("article", &text_file)?,
        template: fields.read("template", &text_file)?,
    })
}

/// The language of a `[report]` table, without opening the files that it names.
pub fn language(report: Option<&Node>) -> Result<&'static Language, InputError> {
    let node = report.and_then(|report| report.peek("language"));
    let code = node
        .map(|node| node.choice(&Language::codes()))
        .transpose()?;
    Ok(code
        .and_then(Language::with_code)
        .unwrap_or_else(Language::english))
}
