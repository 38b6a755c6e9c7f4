//! `[[figure]]` tables.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::lookup::Lookup;
use super::statistic;
use super::tables::{distinct_counts, read_with_ids};
use crate::content::Paper;
use crate::results::{
    AxisRequest, AxisScale, FigureRequest, OtherSeries, Quantity, Reference, Statistic,
};
use crate::support::formula;
use crate::support::input::{Fields, Node, Result};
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

pub fn read_all(nodes: &[Node], lookup: &Lookup) -> Result<Vec<FigureRequest>> {
    let mut number = 0;
    let read = |node: &Node| {
        number += 1;
        read(&node.fields("a figure", &KEYS)?, number, lookup)
    };
    read_with_ids(nodes, "figures", |figure| &figure.id, read)
}

fn read(fields: &Fields, number: usize, lookup: &Lookup) -> Result<FigureRequest> {
    let (cells, guests) = chosen_cells(fields, lookup)?;
    let sizes = fields.read_or("n", Vec::new(), |node| distinct_counts(node, 1..=u64::MAX))?;
    fields.blame(cells.require_sizes(&sizes))?;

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
    let x = x.unwrap_or(FigureRequest::SIZE.into());
    let x_is_measure = x != FigureRequest::SIZE && !x_choices(&cells).contains(x.as_str());
    if x_is_measure && quantity == Quantity::Time {
        let context = "a figure against a measure, which has no times";
        fields.forbid(&["statistic"], context)?;
    }
    let mut other_series = Vec::new();
    for (node, series) in guests {
        if x_is_measure {
            let problem = "a figure against a measure shows only one study";
            return Err(node.error(problem, "remove this series, or `x`"));
        }
        self::quantity(fields, &series)?;
        fields.read("measure", |node| series.measure(node))?;
        other_series.extend(series.labels().into_iter().map(|label| OtherSeries {
            study: series.first().study.id.clone(),
            label: label.into(),
        }));
    }
    let centimetres = |node| length(node, Paper::SIDES, "cm", "8.5");
    let points = |node| length(node, Paper::FONT_SIZES, "pt", "9");
    let references = fields.items("reference").iter().map(reference);
    let request = FigureRequest {
        other_series,
        id: fields.read_or("id", format!("figure-{number}"), Node::name)?,
        title: fields.text("title")?,
        caption: fields.text("caption")?,
        study: cells.first().study.id.clone(),
        labels: cells.labels().into_iter().map(String::from).collect(),
        n: sizes.into_iter().map(LargeCount).collect(),
        measure: fields.read("measure", |node| cells.measure(node))?,
        quantity,
        x,
        x_is_measure,
        x_axis: axis(fields, "x")?,
        y_axis: axis(fields, "y")?,
        references: references.collect::<Result<_>>()?,
        width: fields.read("width", centimetres)?,
        height: fields.read("height", centimetres)?,
        font_size: fields.read("font_size", points)?,
    };
    check_width(&request, fields)?;
    Ok(request)
}

fn quantity(fields: &Fields, cells: &Lookup) -> Result<Quantity> {
    fields.one_of(&statistic::KEYS)?;
    let others = Quantity::BEYOND_STATISTICS;
    if let Ok(Some(quantity)) = fields.read("statistic", |node| node.pick(&others)) {
        return Ok(quantity);
    }
    statistic::read(fields, cells, &others.map(|(word, _)| word)).map(Quantity::Statistic)
}

/// A number, which may have its unit behind it, as in `"8.5 cm"`.
fn length(node: &Node, range: RangeInclusive<f64>, unit: &str, example: &str) -> Result<f64> {
    let with_unit = || node.text().ok()?.strip_suffix(unit)?.trim().parse().ok();
    let length = with_unit().or(node.as_number());
    length.filter(|each| range.contains(each)).ok_or_else(|| {
        let wanted = format!("from {} to {} {unit}", range.start(), range.end());
        let help = format!("write a number of {unit}, such as {example}");
        node.must_be(&wanted, help)
    })
}

fn check_width(request: &FigureRequest, fields: &Fields) -> Result<()> {
    let Some(paper) = Paper::new(request.width, request.height, request.font_size) else {
        return Ok(());
    };
    let (width, least, font_size) = (paper.width, paper.least_width(), paper.font_size);
    if width >= least {
        return Ok(());
    }
    let problem = format!("a figure of {width} cm has no room for text of {font_size} pt");
    let help = format!("make `width` at least {least}, or `font_size` smaller");
    Err(fields.error("width", problem, &help))
}

/// A series of another study, with the place that names it.
type Guest<'n, 'a> = (&'n Node, Lookup<'a>);

/// Those of the figure's own study, and those of others. Without `study`, the first series may name it.
fn chosen_cells<'n, 'a>(
    fields: &Fields<'n>,
    lookup: &Lookup<'a>,
) -> Result<(Lookup<'a>, Vec<Guest<'n, 'a>>)> {
    let named = fields.items("series");
    let home = match fields.get("study").or_else(|| named.first()?.peek("study")) {
        Some(id) => id.blame(lookup.study(&id.text()?))?,
        None => lookup.clone(),
    };
    fields.blame(home.require_one_study("study"))?;
    let mut all = Vec::new();
    for node in named {
        let (study, label) = lookup.study_and_label(node, &home.first().study.id)?;
        all.push((node, node.blame(study.series(&label))?));
    }
    let Some(first) = all.first().map(|(_, series)| series.first()) else {
        return Ok((home, all));
    };
    let is_own = |(_, series): &Guest| series.first().study.id == first.study.id;
    let (own, guests): (Vec<_>, _) = all.into_iter().partition(is_own);
    let own = own.into_iter().flat_map(|(_, series)| series.0);
    Ok((Lookup(own.collect()), guests))
}

/// n, and the swept parameters.
fn x_choices<'a>(cells: &Lookup<'a>) -> BTreeSet<&'a str> {
    let swept = cells.0.iter().flat_map(|cell| cell.swept.0.keys());
    let mut choices = BTreeSet::from([FigureRequest::SIZE]);
    choices.extend(swept.map(String::as_str));
    choices
}

/// What `x` names: n, a swept parameter, or else a measure.
fn x_variable(node: &Node, cells: &Lookup) -> Result<String> {
    let mut choices = Vec::from_iter(x_choices(cells));
    if let Ok(choice) = node.choice(&choices) {
        return Ok(choice.into());
    }
    choices.extend(cells.first().terms.measure_names());
    node.choice(&choices)?;
    cells.measure(node)
}

/// `name` is `x` or `y`, with which the axis's keys begin.
fn axis(fields: &Fields, name: &str) -> Result<AxisRequest> {
    let scale = fields.get(&format!("{name}_scale")).or(fields.get("scale"));
    let scale = scale.map(|node| node.pick(AxisScale::WORDS)).transpose()?;
    let range_key = format!("{name}_range");
    let range = fields.read(&range_key, |node| ends(node, &range_key))?;
    let is_logarithmic = scale.is_some_and(|scale| scale != AxisScale::Linear);
    if is_logarithmic && range.is_some_and(|(low, _)| low <= 0.0) {
        let problem = "a logarithmic axis cannot reach 0";
        return Err(fields.error(&range_key, problem, "start the range above 0"));
    }
    Ok(AxisRequest {
        label: fields.read(&format!("{name}_label"), Node::text)?,
        scale,
        range,
    })
}

fn ends(node: &Node, key: &str) -> Result<(f64, f64)> {
    let numbers = node.items().iter().map(Node::any_number);
    if let [low, high] = numbers.collect::<Result<Vec<_>>>()?[..]
        && low < high
    {
        return Ok((low, high));
    }
    let problem = format!("`{key}` needs two numbers, the lower first");
    Err(node.error(problem, "write [0, 40]"))
}

fn reference(node: &Node) -> Result<Reference> {
    if !node.is_table() {
        let formula = checked_formula(node)?;
        let label = formula.clone();
        return Ok(Reference { label, formula });
    }
    let fields = node.fields("a reference line", &["formula", "label"])?;
    let formula = checked_formula(fields.require("formula", "\"1.71 * log2(n)\"")?)?;
    let label = fields.read_or("label", formula.clone(), Node::name)?;
    Ok(Reference { label, formula })
}

fn checked_formula(node: &Node) -> Result<String> {
    let text = node.text().or_else(|_| node.any_number().map(shortest))?;
    match formula::evaluate(&text, 1.0) {
        Ok(_) => Ok(text),
        Err(fault) => Err(node.error(format!("this is not a formula: {fault}"), formula::HELP)),
    }
}
