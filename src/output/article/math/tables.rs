//! Matrices, arrays and aligned equations. MathML Core leaves their alignment and their lines to CSS.

use katex::parser::parse_node::{AlignSpec, ColSeparationType, ParseNodeArray, ParseNodeArrayTag};

use super::Refusal;
use super::atoms::{element, em, length};
use super::layout::Layout;
use super::look::Look;

/// On each side of a column, in em.
const GAP: f64 = 0.5;

/// A column's CSS.
#[derive(Clone)]
struct Column {
    class: &'static str,
    padding: [f64; 2],
    lines: String,
}

impl Layout<'_> {
    pub fn table(&mut self, array: &ParseNodeArray, look: Look) -> Result<String, Refusal> {
        if array.is_cd == Some(true) {
            let fault = "is a commutative diagram, which guesslab cannot set";
            return Err(Refusal::with_help(fault, "show it as a picture"));
        }
        let columns = columns(array);
        let tags = array.tags.as_deref().unwrap_or_default();
        let is_numbered = tags.iter().any(ParseNodeArrayTag::is_true)
            || !self.numbering.pending.is_empty() && !tags.is_empty();
        let mut rows = String::new();
        for (place, nodes) in array.body.iter().enumerate() {
            let of_the_row = style_of_row(array, place);
            let mut cells = String::new();
            for (index, column) in columns.iter().enumerate() {
                let content = nodes.get(index).map(|node| self.one(node, look));
                let Column { class, lines, .. } = column;
                let [left, right] = column.padding.map(em);
                let tag = format!(
                    "mtd class=\"{class}\" style=\"padding-inline:{left} {right};{lines}{of_the_row}\""
                );
                cells += &element(&tag, &content.transpose()?.unwrap_or_default());
            }
            if is_numbered {
                let number = match tags.get(place) {
                    Some(ParseNodeArrayTag::Nodes(tag)) => {
                        let tag = self.row(tag, look)?;
                        self.numbering.cell(Some(tag))?
                    }
                    Some(ParseNodeArrayTag::Bool(true)) => self.numbering.cell(None)?,
                    _ => element("mtd", ""),
                };
                cells = format!("<mtd></mtd>{cells}{number}");
            }
            rows += &element("mtr", &cells);
        }
        let mut tag = String::from("mtable");
        tag.extend(is_numbered.then_some(" class=\"numbered\""));
        Ok(element(&tag, &rows))
    }
}

fn columns(array: &ParseNodeArray) -> Vec<Column> {
    let is_small = array.col_separation_type == Some(ColSeparationType::Small);
    let gap = if is_small { GAP / 3.0 } else { GAP };
    let centred = Column {
        class: "centre",
        padding: [gap; 2],
        lines: String::new(),
    };
    let mut columns: Vec<Column> = Vec::new();
    let mut lines_before = String::new();
    for spec in array.cols.iter().flatten() {
        match spec {
            AlignSpec::Align {
                align,
                pregap,
                postgap,
            } => columns.push(Column {
                class: match align.as_str() {
                    "l" => "left",
                    "r" => "right",
                    _ => centred.class,
                },
                padding: [pregap, postgap].map(|own| own.unwrap_or(gap)),
                lines: std::mem::take(&mut lines_before),
            }),
            AlignSpec::Separator { separator } => match columns.last_mut() {
                Some(last) => {
                    let is_double = last.lines.contains("right");
                    last.lines += &line("right", separator == ":", is_double);
                }
                None => lines_before = line("left", separator == ":", !lines_before.is_empty()),
            },
        }
    }
    let count = array.body.iter().map(Vec::len).max().unwrap_or(0);
    columns.resize(count, centred);
    if array.hskip_before_and_after != Some(true) && count > 0 {
        columns[0].padding[0] = 0.0;
        columns[count - 1].padding[1] = 0.0;
    }
    columns
}

fn style_of_row(array: &ParseNodeArray, place: usize) -> String {
    let has_jot = array.add_jot == Some(true);
    let padding = 0.2 * array.arraystretch.min(10.0).powi(2) + if has_jot { 0.1 } else { 0.0 };
    let gap = array.row_gaps.get(place).and_then(Option::as_ref);
    let below = (padding + gap.map_or(0.0, length)).max(0.0);
    let mut style = format!("padding-block:{} {};", em(padding), em(below));
    let mut add_line = |side, before_row: usize| {
        let lines = array.h_lines_before_row.get(before_row);
        if let Some(lines @ [is_dashed, ..]) = lines.map(Vec::as_slice) {
            style += &line(side, *is_dashed, lines.len() > 1);
        }
    };
    add_line("top", place);
    if place + 1 == array.body.len() {
        add_line("bottom", place + 1);
    }
    style
}

fn line(side: &str, is_dashed: bool, is_double: bool) -> String {
    let look = match (is_double, is_dashed) {
        (true, _) => "3px double",
        (false, true) => "1px dashed",
        (false, false) => "1px solid",
    };
    format!("border-{side}:{look};")
}
