//! `[[figure]]` tables.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::lookup::Lookup;
use super::statistic;
use super::tables::{Ids, distinct_counts, items, optional_text};
use crate::content::Paper;
use crate::results::{
    AxisRequest, AxisScale, FigureRequest, OtherSeries, Quantity, Reference, Statistic,
};
use crate::support::formula;
use crate::support::input::{Fields, InputError, Node};
use crate::support::json::LargeCount;
use crate::support::text::shortest;
use crate::support::words::Words;

pub const KEYS: [&str; 22] = [
    "id",
    "title",
    "caption",
    "study",
    "series",
    "n",
    "measure",
    "statistic",
    "above",
    "below",
    "x",
    "scale",
    "x_scale",
    "y_scale",
    "x_label",
    "y_label",
    "x_range",
    "y_range",
    "reference",
    "width",
    "height",
    "font_size",
];

struct AxisKeys {
    label: &'static str,
    scale: &'static str,
    range: &'static str,
}

const X_KEYS: AxisKeys = AxisKeys {
    label: "x_label",
    scale: "x_scale",
    range: "x_range",
};
const Y_KEYS: AxisKeys = AxisKeys {
    label: "y_label",
    scale: "y_scale",
    range: "y_range",
};

pub fn read_all(nodes: &[Node], lookup: &Lookup) -> Result<Vec<FigureRequest>, InputError> {
    let mut ids = Ids::new("figures");
    let mut figures = Vec::new();
    for (number, node) in (1..).zip(nodes) {
        let figure = read(&node.fields("a figure", &KEYS)?, number, lookup)?;
        ids.claim(&figure.id, node)?;
        figures.push(figure);
    }
    Ok(figures)
}

fn read(fields: &Fields, number: usize, lookup: &Lookup) -> Result<FigureRequest, InputError> {
    let (cells, guests) = chosen_cells(fields, lookup)?;
    let sizes = fields
        .read("n", |node| distinct_counts(node, 1..=u64::MAX))?
        .unwrap_or_default();
    cells
        .require_sizes(&sizes)
        .map_err(|error| fields.locate(error))?;

    let quantity = quantity(fields, &cells)?;
    match quantity {
        Quantity::Distribution => {
            fields.forbid(&["x"], "a distribution, whose x axis is the outcome")?
        }
        Quantity::Time | Quantity::Statistic(Statistic::Unfinished) => {
            fields.forbid(&["measure"], "a figure of times or of unfinished games")?;
        }
        Quantity::Statistic(_) => {}
    }
    let x = fields.read("x", |node| x_variable(node, &cells))?;
    let x_is_measure = x
        .as_ref()
        .is_some_and(|x| !x_choices(&cells).contains(x.as_str()));
    if x_is_measure && quantity == Quantity::Time {
        fields.forbid(
            &["statistic"],
            "a figure against a measure, which has no times",
        )?;
    }
    let mut other_series = Vec::new();
    for (node, series) in guests {
        if x_is_measure {
            let problem = "a figure against a measure shows only one study";
            return Err(InputError::at(
                &node.span,
                problem,
                "remove this series, or `x`",
            ));
        }
        self::quantity(fields, &series)?;
        fields.read("measure", |node| series.measure(node))?;
        other_series.extend(series.labels().into_iter().map(|label| OtherSeries {
            study: series.first().study.id.clone(),
            label: label.into(),
        }));
    }
    let request = FigureRequest {
        other_series,
        id: fields
            .read("id", Node::name)?
            .unwrap_or_else(|| format!("figure-{number}")),
        title: optional_text(fields, "title")?,
        caption: optional_text(fields, "caption")?,
        study: cells.first().study.id.clone(),
        labels: cells.labels().into_iter().map(String::from).collect(),
        n: sizes.into_iter().map(LargeCount).collect(),
        measure: fields.read("measure", |node| cells.measure(node))?,
        quantity,
        x: x.unwrap_or(FigureRequest::SIZE.into()),
        x_is_measure,
        x_axis: axis(fields, &X_KEYS)?,
        y_axis: axis(fields, &Y_KEYS)?,
        references: items(fields, "reference")
            .iter()
            .map(reference)
            .collect::<Result<_, _>>()?,
        width: fields.read("width", centimetres)?,
        height: fields.read("height", centimetres)?,
        font_size: fields.read("font_size", points)?,
    };
    check_width(&request).map_err(|error| fields.locate(error))?;
    Ok(request)
}

fn quantity(fields: &Fields, cells: &Lookup) -> Result<Quantity, InputError> {
    fields.one_of(&statistic::KEYS)?;
    match fields
        .get("statistic")
        .and_then(|node| node.pick(&Quantity::BEYOND_STATISTICS).ok())
    {
        Some(quantity) => Ok(quantity),
        None => statistic::read(
            fields,
            cells,
            &Quantity::BEYOND_STATISTICS.map(|(word, _)| word),
        )
        .map(Quantity::Statistic),
    }
}

fn centimetres(node: &Node) -> Result<f64, InputError> {
    length(node, Paper::SIDES, "cm", "8.5")
}

fn points(node: &Node) -> Result<f64, InputError> {
    length(node, Paper::FONT_SIZES, "pt", "9")
}

/// A number, which may have its unit behind it, as in `"8.5 cm"`.
fn length(
    node: &Node,
    range: RangeInclusive<f64>,
    unit: &str,
    example: &str,
) -> Result<f64, InputError> {
    let with_unit = || node.text().ok()?.strip_suffix(unit)?.trim().parse().ok();
    match with_unit().or(node.as_number()) {
        Some(length) if range.contains(&length) => Ok(length),
        _ => Err(node.must_be(
            &format!("from {} to {} {unit}", range.start(), range.end()),
            format!("write a number of {unit}, such as {example}"),
        )),
    }
}

fn check_width(request: &FigureRequest) -> Result<(), InputError> {
    let Some(paper) = Paper::new(request.width, request.height, request.font_size) else {
        return Ok(());
    };
    if paper.width >= paper.least_width() {
        return Ok(());
    }
    Err(InputError::in_key(
        "width",
        format!(
            "a figure of {} cm has no room for text of {} pt",
            paper.width, paper.font_size
        ),
        format!(
            "make `width` at least {}, or `font_size` smaller",
            paper.least_width()
        ),
    ))
}

/// A series of another study, with the place that names it.
type Guest<'n, 'a> = (&'n Node, Lookup<'a>);

/// Those of the figure's own study, and those of others. Without `study`, the first series may name it.
fn chosen_cells<'n, 'a>(
    fields: &Fields<'n>,
    lookup: &Lookup<'a>,
) -> Result<(Lookup<'a>, Vec<Guest<'n, 'a>>), InputError> {
    let named = items(fields, "series");
    let home = match fields.get("study").or_else(|| named.first()?.peek("study")) {
        Some(id) => lookup
            .study(&id.text()?)
            .map_err(|error| error.placed_at(&id.span))?,
        None => lookup.clone(),
    };
    home.require_one_study("study")
        .map_err(|error| fields.locate(error))?;
    let mut all = Vec::new();
    for node in named {
        let (study, label) = lookup.study_and_label(node, &home.first().study.id)?;
        all.push((
            node,
            study
                .series(&label)
                .map_err(|error| error.placed_at(&node.span))?,
        ));
    }
    let Some(first) = all.first().map(|(_, series)| series.first()) else {
        return Ok((home, all));
    };
    let (own, guests): (Vec<_>, _) = all
        .into_iter()
        .partition(|(_, series)| series.first().study.id == first.study.id);
    Ok((
        Lookup(own.into_iter().flat_map(|(_, series)| series.0).collect()),
        guests,
    ))
}

/// n, and the swept parameters.
fn x_choices<'a>(cells: &Lookup<'a>) -> BTreeSet<&'a str> {
    let mut choices = BTreeSet::from([FigureRequest::SIZE]);
    for cell in &cells.0 {
        choices.extend(cell.swept.0.keys().map(String::as_str));
    }
    choices
}

/// What `x` names: n, a swept parameter, or else a measure.
fn x_variable(node: &Node, cells: &Lookup) -> Result<String, InputError> {
    let mut choices = Vec::from_iter(x_choices(cells));
    if let Ok(choice) = node.choice(&choices) {
        return Ok(choice.into());
    }
    let measures = &cells.first().terms.measures;
    choices.extend(measures.iter().map(|measure| measure.name.as_str()));
    node.choice(&choices)?;
    cells.measure(node)
}

fn axis(fields: &Fields, keys: &AxisKeys) -> Result<AxisRequest, InputError> {
    let scale = match fields.get(keys.scale).or(fields.get("scale")) {
        Some(node) => Some(node.pick(AxisScale::WORDS)?),
        None => None,
    };
    let range = fields.read(keys.range, |node| ends(node, keys.range))?;
    let is_logarithmic = scale.is_some_and(|scale| scale != AxisScale::Linear);
    if is_logarithmic && range.is_some_and(|(low, _)| low <= 0.0) {
        let error = InputError::in_key(
            keys.range,
            "a logarithmic axis cannot reach 0",
            "start the range above 0",
        );
        return Err(fields.locate(error));
    }
    Ok(AxisRequest {
        label: fields.read(keys.label, Node::text)?,
        scale,
        range,
    })
}

fn ends(node: &Node, key: &str) -> Result<(f64, f64), InputError> {
    let numbers: Vec<f64> = node
        .items()
        .iter()
        .map(Node::any_number)
        .collect::<Result<_, _>>()?;
    match numbers[..] {
        [low, high] if low < high => Ok((low, high)),
        _ => Err(InputError::at(
            &node.span,
            format!("`{key}` needs two numbers, the lower first"),
            "write [0, 40]",
        )),
    }
}

fn reference(node: &Node) -> Result<Reference, InputError> {
    if node.entries().is_err() {
        let formula = checked_formula(node)?;
        return Ok(Reference {
            label: formula.clone(),
            formula,
        });
    }
    let fields = node.fields("a reference line", &["formula", "label"])?;
    let formula = checked_formula(fields.require("formula", "\"1.71 * log2(n)\"")?)?;
    let label = fields
        .read("label", Node::name)?
        .unwrap_or_else(|| formula.clone());
    Ok(Reference { label, formula })
}

fn checked_formula(node: &Node) -> Result<String, InputError> {
    let text = node.text().or_else(|_| node.any_number().map(shortest))?;
    match formula::evaluate(&text, 1.0) {
        Ok(_) => Ok(text),
        Err(problem) => Err(InputError::at(
            &node.span,
            format!("this is not a formula: {problem}"),
            formula::HELP,
        )),
    }
}
