//! From the text of an experiment file to a plan of validated cells.

mod budget;
mod claims;
mod figures;
mod lookup;
mod pasted;
pub mod schema;
mod strategy;
mod study;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use self::budget::Sampling;
pub use self::budget::{Budget, MAX_TRIALS};
pub use self::lookup::Lookup;
pub use self::pasted::cleaned;
pub use self::strategy::KEYS as STRATEGY_KEYS;
use crate::game::params::Lists;
use crate::game::program::Program;
use crate::game::registry::Registry;
use crate::results::{self, Cell, CheckSettings, Overrides, ReportSettings, Results};
use crate::support::input::{Fields, InputError, MAX_CELLS, Node};
use crate::support::text::grouped;

pub const MAX_MEGABYTES: u64 = 32;
const KEYS: [&str; 12] = [
    "title",
    "description",
    "seed",
    "seeds",
    "trials",
    "precision",
    "max_trials",
    "study",
    "claim",
    "figure",
    "check",
    "report",
];
const CHECK_KEYS: [&str; 3] = ["alpha", "margin", "detect"];

/// Results that are still empty, and how to fill them.
pub struct Plan {
    pub results: Results,
    /// One for each of [`Results::all_cells`].
    pub orders: Vec<Order>,
    /// What is valid, but probably not what was meant.
    pub warnings: Vec<InputError>,
}

#[derive(Clone)]
pub struct Order {
    pub budget: Budget,
    pub program: Option<Arc<Program>>,
}

impl Plan {
    /// `folder` is where the paths of external strategies start.
    pub fn new(
        source: &str,
        folder: &Path,
        overrides: Overrides,
        registry: &Registry,
    ) -> Result<Self, InputError> {
        let root = Node::parse(source)?;
        let file = root.fields("the experiment file", &KEYS)?;
        let tables = |key| file.get(key).map_or(&[][..], Node::items);
        let sampling = Sampling::new(overrides).refined(&file)?;
        if tables("study").is_empty() {
            let help = "add a [[study]] with `game`, `n` and `strategies`; `guesslab init` writes an example";
            return Err(InputError::at(
                &root.span,
                "the experiment file has no study",
                help,
            ));
        }

        // Every study is read and counted before any is expanded, so that a refusal comes quickly.
        let (mut drafts, mut ids, mut room) = (Vec::new(), HashSet::new(), MAX_CELLS);
        for node in tables("study") {
            let draft = study::Draft::read(node, &sampling, folder, registry, &mut room)?;
            unique_id(&mut ids, &draft.study.id, node, "studies")?;
            drafts.push(draft);
        }
        let mut lists = Lists::default();
        for draft in &mut drafts {
            draft.share_long_lists(&mut lists);
        }
        let mut planned = Vec::new();
        for draft in &drafts {
            draft.expand(&lists, &mut planned)?;
        }
        let companions = companions(&planned, registry);
        let (cells, mut orders): (Vec<_>, Vec<_>) = planned.into_iter().unzip();
        let (companions, companion_orders): (Vec<_>, Vec<_>) = companions.into_iter().unzip();
        orders.extend(companion_orders);

        let lookup = Lookup::new(&cells);
        let results = Results {
            format: results::FORMAT,
            title: optional_text(&file, "title")?,
            description: optional_text(&file, "description")?,
            source: source.into(),
            overrides,
            check: file.read("check", check_settings)?.unwrap_or_default(),
            report: file.read("report", report_settings)?.unwrap_or_default(),
            studies: drafts.into_iter().map(|draft| draft.study).collect(),
            claims: claims::read_all(tables("claim"), &lookup, registry)?,
            figures: figures::read_all(tables("figure"), &lookup)?,
            lists,
            cells,
            companions,
        };
        Ok(Self {
            results,
            orders,
            warnings: budget::points_for_thousands(&root, source, false),
        })
    }

    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.orders
            .iter()
            .filter_map(|order| order.program.as_deref())
    }

    /// The distinct commands that running it would start.
    pub fn commands(&self) -> Vec<&[String]> {
        let mut seen = HashSet::new();
        let commands = self.programs().map(|program| &program.command[..]);
        commands.filter(|command| seen.insert(*command)).collect()
    }
}

fn optional_text(fields: &Fields, key: &str) -> Result<String, InputError> {
    Ok(fields.read(key, Node::text)?.unwrap_or_default())
}

fn unique_id(
    seen: &mut HashSet<String>,
    id: &str,
    table: &Node,
    plural: &str,
) -> Result<(), InputError> {
    if seen.insert(id.into()) {
        return Ok(());
    }
    Err(InputError::at(
        &table.peek("id").unwrap_or(table).span,
        format!("two {plural} have the id `{id}`"),
        "give each an `id` of its own",
    ))
}

fn too_many_cells(node: &Node) -> InputError {
    let problem = format!(
        "this takes the experiment past the limit of {} cells",
        grouped(MAX_CELLS)
    );
    InputError::at(
        &node.span,
        problem,
        "every combination of sweeps, n and seeds is a cell: shorten a sweep, or split the file",
    )
}

/// The players that a study's splits compare with, played as long as the cell that needs them,
/// unless the study has them already.
fn companions(planned: &[(Cell, Order)], registry: &Registry) -> Vec<(Cell, Order)> {
    let mut needed = Vec::new();
    for (cell, order) in planned {
        for setup in registry.game(&cell.setup.game).companions(&cell.setup) {
            let label = format!(
                "{}, {}",
                setup.params.appended_to(&setup.strategy),
                cell.effort()
            );
            let companion = Cell {
                base_label: label.clone(),
                label,
                swept: Default::default(),
                setup,
                ..cell.clone()
            };
            needed.push((companion, order.clone()));
        }
    }
    if !needed.is_empty() {
        let identity = |cell: &Cell| {
            (
                cell.study.clone(),
                cell.setup.streams(cell.seed),
                cell.effort(),
            )
        };
        let mut present: HashSet<_> = planned.iter().map(|(cell, _)| identity(cell)).collect();
        needed.retain(|(cell, _)| present.insert(identity(cell)));
    }
    needed
}

fn check_settings(node: &Node) -> Result<CheckSettings, InputError> {
    let fields = node.fields("[check]", &CHECK_KEYS)?;
    let defaults = CheckSettings::default();
    let margin = fields
        .read("margin", |node| node.number(0.0..=1000.0))?
        .unwrap_or(defaults.margin);
    let detect = |node: &Node| match node.any_number()? {
        detect if detect > margin => Ok(detect),
        _ => Err(node.must_be(
            &format!("above the margin of {margin}"),
            "a shift within the margin is never caught; raise `detect`",
        )),
    };
    let alpha = |node: &Node| {
        let alpha = node
            .as_number()
            .filter(|alpha| (1e-12..1.0).contains(alpha));
        alpha.ok_or_else(|| {
            node.must_be(
                "at least 1e-12 and below 1",
                "write the chance of a false alarm, such as 0.01",
            )
        })
    };
    Ok(CheckSettings {
        alpha: fields.read("alpha", alpha)?.unwrap_or(defaults.alpha),
        margin,
        detect: fields.read("detect", detect)?,
    })
}

fn report_settings(node: &Node) -> Result<ReportSettings, InputError> {
    let interactive = node
        .fields("`report`", &["interactive"])?
        .read("interactive", Node::flag)?;
    Ok(interactive
        .map(|interactive| ReportSettings { interactive })
        .unwrap_or_default())
}
