//! What `check` and `diff` print.

use super::context::Result;
use super::gate_files::GateFiles;
use super::terminal::{lines_as_text, print, table_as_text};
use crate::analysis::gate::{Gate, GatedCell};
use crate::content::Language;
use crate::output::export::gate_json;
use crate::output::report::gate_table;
use crate::output::sentences::gate as words;
use crate::support::json;

const MOST_CELLS: usize = 200;
/// Cells that passed are listed until the table has this many.
const MOST_QUIET_CELLS: usize = 60;

#[derive(clap::Args)]
pub struct Outputs {
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub files: GateFiles,
    /// Print only the verdict
    #[arg(long, short)]
    pub quiet: bool,
    /// Add the table and the reminders to the JSON, for the Python module
    #[arg(long, hide = true)]
    with_text: bool,
}

impl Outputs {
    pub fn print_verdict(&self, gate: &Gate) -> Result<()> {
        let mut verdict = gate_json::verdict(gate);
        if self.with_text {
            verdict["reminders"] = words::reminders(gate, Language::english()).into();
        }
        self.print(verdict, self.text(gate))
    }

    /// `gate` holds the new baseline against itself, and `replaced` against the old one.
    pub fn print_update(&self, gate: &Gate, replaced: Option<&Gate>, closing: &str) -> Result<()> {
        let mut verdict = gate_json::verdict(gate);
        verdict["replaced"] = replaced.map(gate_json::verdict).into();
        let comparison = replaced.map_or_else(String::new, |replaced| self.text(replaced));
        self.print(verdict, comparison + &lines_as_text([closing]))
    }

    fn print(&self, mut verdict: serde_json::Value, text: String) -> Result<()> {
        if !self.json {
            return print(&text);
        }
        if self.with_text {
            verdict["text"] = text.into();
        }
        print(&json::pretty(&verdict))
    }

    fn text(&self, gate: &Gate) -> String {
        let table = (!self.quiet).then(|| cells(gate));
        table.unwrap_or_default() + &lines_as_text(words::summary(gate, Language::english()))
    }
}

fn cells(gate: &Gate) -> String {
    let english = Language::english();
    let mut listed = Vec::new();
    let mut left_out = Vec::new();
    for (place, cell) in gate.cells.iter().enumerate() {
        if listed.len() < MOST_CELLS && (cell.is_news() || place < MOST_QUIET_CELLS) {
            listed.push(cell);
        } else {
            left_out.push(cell);
        }
    }
    let rows = listed.into_iter().flat_map(GatedCell::rows);
    let mut text = table_as_text(&gate_table(rows, english));
    if !left_out.is_empty() {
        let counts = words::counts(left_out, english);
        text += &format!("(Not listed: {counts}; --json has all)\n");
    }
    text + "\n"
}
