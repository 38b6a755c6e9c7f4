//! `[[figure]]` tables.

use std::collections::HashSet;

use super::budget::distinct_counts;
use super::{Lookup, optional_text, unique_id};
use crate::results::{AxisRequest, AxisScale, FigureRequest, Quantity, Reference, Statistic};
use crate::support::formula;
use crate::support::input::{Fields, InputError, Node};
use crate::support::json::LargeCount;

pub(super) const KEYS: [&str; 16] = [
    "id",
    "title",
    "caption",
    "study",
    "series",
    "n",
    "statistic",
    "x",
    "scale",
    "x_scale",
    "y_scale",
    "x_label",
    "y_label",
    "x_range",
    "y_range",
    "reference",
];

pub(super) fn read_all(nodes: &[Node], lookup: &Lookup) -> Result<Vec<FigureRequest>, InputError> {
    let mut ids = HashSet::new();
    let read_one = |(number, node)| {
        let figure = read(node, number, lookup)?;
        unique_id(&mut ids, &figure.id, node, "figures").map(|()| figure)
    };
    (1..).zip(nodes).map(read_one).collect()
}

fn read(node: &Node, number: usize, lookup: &Lookup) -> Result<FigureRequest, InputError> {
    let fields = node.fields("a figure", &KEYS)?;
    let study = match fields.read("study", Node::text)? {
        Some(id) => lookup.study(&id),
        None => lookup.clone().single("study", |cell| cell.study.clone()),
    };
    let study = study.map_err(|refusal| fields.locate(refusal))?;
    let mut chosen = Lookup(Vec::new());
    for name in fields.get("series").map_or(&[][..], Node::items) {
        chosen.0.extend(
            study
                .series(&name.text()?)
                .map_err(|refusal| refusal.placed_at(&name.span))?
                .0,
        );
    }
    if chosen.0.is_empty() {
        chosen = study;
    }
    let sizes = fields
        .read("n", |node| distinct_counts(node, 1..=u64::MAX))?
        .unwrap_or_default();
    sizes
        .iter()
        .try_for_each(|&n| chosen.size(n).map(drop))
        .map_err(|refusal| fields.locate(refusal))?;

    let mut choices = vec!["n"];
    choices.extend(
        chosen
            .0
            .iter()
            .flat_map(|(_, cell)| cell.swept.0.keys().map(String::as_str)),
    );
    choices.sort_unstable();
    choices.dedup();
    let quantity = fields
        .read("statistic", |node| node.pick(&Quantity::words()))?
        .unwrap_or(Quantity::Statistic(Statistic::Mean));
    if quantity == Quantity::Distribution {
        fields.forbid(&["x"], "a distribution, whose x axis is the outcome")?;
    }
    Ok(FigureRequest {
        id: fields
            .read("id", Node::name)?
            .unwrap_or_else(|| format!("figure-{number}")),
        title: optional_text(&fields, "title")?,
        caption: optional_text(&fields, "caption")?,
        study: chosen.first().study.clone(),
        labels: chosen.distinct(|cell| cell.label.clone()),
        n: sizes.into_iter().map(LargeCount).collect(),
        quantity,
        x: fields
            .read("x", |node| node.choice(&choices))?
            .unwrap_or("n")
            .into(),
        x_axis: axis(&fields, ["x_label", "x_scale", "x_range"])?,
        y_axis: axis(&fields, ["y_label", "y_scale", "y_range"])?,
        references: fields
            .get("reference")
            .map_or(&[][..], Node::items)
            .iter()
            .map(reference)
            .collect::<Result<_, _>>()?,
    })
}

fn axis(
    fields: &Fields,
    [label, scale, range]: [&'static str; 3],
) -> Result<AxisRequest, InputError> {
    let scale = fields
        .get(scale)
        .or(fields.get("scale"))
        .map(|node| node.pick(AxisScale::WORDS))
        .transpose()?;
    let ends = fields.read(range, |node| {
        match node
            .items()
            .iter()
            .map(Node::any_number)
            .collect::<Result<Vec<_>, _>>()?[..]
        {
            [low, high] if low < high => Ok((low, high)),
            _ => Err(InputError::at(
                &node.span,
                format!("`{range}` needs two numbers, the lower first"),
                "write [0, 40]",
            )),
        }
    })?;
    if ends.is_some_and(|(low, _)| low <= 0.0)
        && scale.is_some_and(|scale| scale != AxisScale::Linear)
    {
        return Err(fields.locate(InputError::in_key(
            range,
            "a logarithmic axis cannot reach 0",
            "start the range above 0",
        )));
    }
    Ok(AxisRequest {
        label: fields.read(label, Node::text)?,
        scale,
        range: ends,
    })
}

fn reference(node: &Node) -> Result<Reference, InputError> {
    let (text, label) = match node.entries() {
        Ok(_) => {
            let fields = node.fields("a reference line", &["formula", "label"])?;
            (
                fields.require("formula", "\"1.71 * log2(n)\"")?,
                fields.read("label", Node::name)?,
            )
        }
        Err(_) => (node, None),
    };
    let formula = text
        .text()
        .or_else(|_| text.any_number().map(crate::support::text::shortest))?;
    let unreadable = |problem| {
        InputError::at(
            &text.span,
            format!("this is not a formula: {problem}"),
            formula::HELP,
        )
    };
    formula::evaluate(&formula, 1.0).map_err(unreadable)?;
    Ok(Reference {
        label: label.unwrap_or_else(|| formula.clone()),
        formula,
    })
}
