//! Matrices, arrays and aligned equations. MathML Core leaves their alignment and their lines to CSS.

use katex::parser::parse_node::{AlignSpec, ColSeparationType, ParseNodeArray, ParseNodeArrayTag};

use super::Refusal;
use super::atoms::{element, em};
use super::layout::{Layout, Look, length};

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
            return Err(Refusal::with_help(
                "is a commutative diagram, which guesslab cannot set",
                "show it as a picture",
            ));
        }
        let columns = columns(array);
        let tags = array.tags.as_deref().unwrap_or_default();
        let is_numbered = tags.iter().any(ParseNodeArrayTag::is_true)
            || self.numbering.has_pending_labels() && !tags.is_empty();
        let mut rows = String::new();
        for (place, nodes) in array.body.iter().enumerate() {
            let of_the_row = style_of_row(array, place);
            let mut cells = String::new();
            for (
                index,
                Column {
                    class,
                    padding,
                    lines,
                },
            ) in columns.iter().enumerate()
            {
                let content = nodes
                    .get(index)
                    .map(|node| self.one(node, look))
                    .transpose()?;
                let [left, right] = padding.map(em);
                let tag = format!(
                    "mtd class=\"{class}\" style=\"padding-inline:{left} {right};{lines}{of_the_row}\""
                );
                cells += &element(&tag, &content.unwrap_or_default());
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
        Ok(element(
            if is_numbered {
                "mtable class=\"numbered\""
            } else {
                "mtable"
            },
            &rows,
        ))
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
                    last.lines = last.lines.clone()
                        + &line("right", separator == ":", last.lines.contains("right"))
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
    let jot = if array.add_jot == Some(true) {
        0.1
    } else {
        0.0
    };
    let padding = 0.2 * array.arraystretch.min(10.0).powi(2) + jot;
    let gap = array
        .row_gaps
        .get(place)
        .and_then(Option::as_ref)
        .map_or(0.0, length);
    let mut style = format!(
        "padding-block:{} {};",
        em(padding),
        em((padding + gap).max(0.0))
    );
    let is_last = place + 1 == array.body.len();
    let sides = [
        ("top", place),
        ("bottom", if is_last { place + 1 } else { usize::MAX }),
    ];
    for (side, before_row) in sides {
        if let Some(lines @ [is_dashed, ..]) =
            array.h_lines_before_row.get(before_row).map(Vec::as_slice)
        {
            style += &line(side, *is_dashed, lines.len() > 1);
        }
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
