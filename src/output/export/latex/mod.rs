//! Tables as LaTeX that needs no package, fits a page's width, and breaks across pages.

mod layout;
mod text;

use std::io::{self, Write};

use self::layout::{GAP, Need};
use self::text::{escaped, width};
use crate::content::{Language, Table};

/// In ems, a table that fits beside a paragraph's indent in every standard class, with LaTeX's own
/// column gap.
const WIDEST_PLAIN: f64 = 31.0;
const PLAIN_GAP: f64 = 1.2;
/// A table with more lines is cut into blocks, two or three of which fill a page.
const MOST_LINES_IN_ONE: usize = 36;
const LINES_IN_A_BLOCK: usize = 19;
/// Of a table that is cut into parts, each repeats the columns up to n, if n is among this many.
const MOST_KEY_COLUMNS: usize = 3;

struct Column {
    width: f64,
    is_numeric: bool,
}

/// A row as LaTeX, and its height.
struct Row {
    code: String,
    lines: usize,
}

/// Some of a table's columns, which stand side by side.
struct Part {
    indices: Vec<usize>,
    columns: Vec<Column>,
}

impl Part {
    fn rows<'a>(&'a self, table: &'a Table, language: &'a Language) -> impl Iterator<Item = Row> {
        table.rows.iter().flat_map(|row| {
            let text = |&index: &usize| language.datum_as_text(&row[index]);
            rows_for(
                &Vec::from_iter(self.indices.iter().map(text)),
                &self.columns,
            )
        })
    }

    fn is_long(&self, table: &Table, language: &Language) -> bool {
        let rows = self.rows(table, language).take(MOST_LINES_IN_ONE + 1);
        rows.map(|row| row.lines).sum::<usize>() > MOST_LINES_IN_ONE
    }
}

pub fn write(table: &Table, language: &Language, out: &mut dyn Write) -> io::Result<()> {
    let headings = table.headings();
    let mut needs = Vec::new();
    for (index, heading) in headings.iter().enumerate() {
        let cells = table
            .rows
            .iter()
            .map(|row| language.datum_as_text(&row[index]));
        needs.push(Need::of(heading, cells, table.is_numeric(index)));
    }

    let mut parts = Vec::new();
    let mut widest: f64 = 0.0;
    for indices in layout::parts(&needs, 0..key_columns(table)) {
        let widths = layout::widths(&chosen(&needs, &indices));
        let column = |(&index, &width)| Column {
            width,
            is_numeric: table.is_numeric(index),
        };
        let columns = indices.iter().zip(&widths).map(column).collect();
        parts.push(Part { indices, columns });
        widest = widest.max(layout::total(widths.into_iter()));
    }
    let plain_width: f64 = needs.iter().map(|need| need.natural + PLAIN_GAP).sum();
    let is_plain =
        plain_width <= WIDEST_PLAIN && parts.len() == 1 && !parts[0].is_long(table, language);
    let [before, after] = if is_plain {
        ["", ""]
    } else {
        out.write_all(fitting_type(widest).as_bytes())?;
        ["\\noindent\n", "\\par\\vspace{\\baselineskip}\n"]
    };
    for part in &parts {
        let is_long = part.is_long(table, language);
        let head = head(&chosen(&headings, &part.indices), &part.columns, is_long);
        let end = format!("\\hline\n\\end{{tabular}}\n{after}");
        write!(out, "{before}{head}")?;
        let mut lines = 0;
        for row in part.rows(table, language) {
            if is_long && lines > 0 && lines + row.lines > LINES_IN_A_BLOCK {
                write!(out, "{end}{before}{head}")?;
                lines = 0;
            }
            out.write_all(row.code.as_bytes())?;
            lines += row.lines;
        }
        out.write_all(end.as_bytes())?;
    }
    if !is_plain {
        writeln!(out, "\\endgroup")?;
    }
    Ok(())
}

fn key_columns(table: &Table) -> usize {
    let mut first_columns = table.columns.iter().take(MOST_KEY_COLUMNS);
    first_columns
        .position(|column| column.key == "n")
        .unwrap_or(0)
        + 1
}

fn chosen<T: Clone>(items: &[T], indices: &[usize]) -> Vec<T> {
    indices.iter().map(|&index| items[index].clone()).collect()
}

/// Opens a group with the largest type in which `width` ems fit the line of the reader's document.
fn fitting_type(width: f64) -> String {
    let mut code = String::from("\\par\\begingroup\n");
    for size in ["small", "footnotesize", "scriptsize", "tiny"] {
        code += &format!("\\ifdim\\linewidth<{width:.1}em \\{size}\\fi\n");
    }
    code + &format!("\\setlength{{\\tabcolsep}}{{{}em}}\n", GAP / 2.0)
}

/// The start of a block, with the headings.
fn head(headings: &[String], columns: &[Column], is_long: bool) -> String {
    let mut cells = Vec::new();
    let mut alignment = String::new();
    for (heading, column) in headings.iter().zip(columns) {
        let mut lines = layout::lines(heading, column.width);
        lines.truncate(LINES_IN_A_BLOCK);
        // Headings of a fixed width keep the columns of all blocks in line.
        cells.push(cell(&lines, column, is_long));
        alignment.push(if column.is_numeric { 'r' } else { 'l' });
    }
    format!(
        "\\begin{{tabular}}{{{alignment}}}\n\\hline\n{}\\hline\n",
        row_code(cells)
    )
}

/// One row, or several if its text is too long for a block.
fn rows_for(texts: &[String], columns: &[Column]) -> Vec<Row> {
    let mut wrapped = Vec::new();
    for (text, column) in texts.iter().zip(columns) {
        wrapped.push(layout::lines(text, column.width));
    }
    let height = wrapped.iter().map(Vec::len).max().unwrap_or(1);
    let mut rows = Vec::new();
    for from in (0..height).step_by(LINES_IN_A_BLOCK) {
        let to = height.min(from + LINES_IN_A_BLOCK);
        let mut cells = Vec::new();
        for (lines, column) in wrapped.iter().zip(columns) {
            let part = &lines[from.min(lines.len())..to.min(lines.len())];
            cells.push(cell(part, column, false));
        }
        rows.push(Row {
            code: row_code(cells),
            lines: to - from,
        });
    }
    rows
}

/// The empty group keeps a row that starts with `[` or `*` from being read as an option of the `\\`
/// above.
fn row_code(cells: Vec<String>) -> String {
    format!("{{}}{} \\\\\n", cells.join(" & "))
}

fn cell(lines: &[String], column: &Column, has_fixed_width: bool) -> String {
    let mut code = String::new();
    for line in lines {
        // LaTeX breaks at spaces by itself, but must be told where it may within a word.
        if !code.is_empty() && !code.ends_with(' ') {
            code += "\\allowbreak{}";
        }
        code += &escaped(line);
    }
    let whole_width: f64 = lines.iter().map(|line| width(line)).sum();
    if !has_fixed_width && whole_width <= column.width {
        return code;
    }
    let side = if column.is_numeric {
        "raggedleft"
    } else {
        "raggedright"
    };
    format!(
        "\\parbox[t]{{{:.2}em}}{{\\{side}\\strut {code}\\strut}}",
        column.width + 0.005
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{self, Datum};

    fn code_of(columns: usize, rows: u64, text: &str) -> String {
        let names = (0..columns).map(|column| content::Column::named(&format!("c{column}")));
        let mut data = Vec::new();
        for number in 0..rows {
            let mut row = vec![Datum::text(text)];
            row.resize(columns, Datum::Count(1_000_000 + number));
            data.push(row);
        }
        let mut code = Vec::new();
        write(
            &Table::new(names.collect(), data),
            Language::english(),
            &mut code,
        )
        .unwrap();
        String::from_utf8(code).unwrap()
    }

    #[test]
    fn a_small_table_is_one_plain_tabular() {
        assert_eq!(
            code_of(2, 1, "a_b"),
            "\\begin{tabular}{lr}\n\\hline\n{}c0 & c1 \\\\\n\\hline\n\
             {}a\\_b & 1,000,000 \\\\\n\\hline\n\\end{tabular}\n"
        );
    }

    #[test]
    fn a_large_table_is_cut_up_and_loses_nothing() {
        let code = code_of(20, 100, &"word ".repeat(20));
        assert_eq!(code.matches("1,000,000").count(), 19);
        assert_eq!(code.matches("1,000,099").count(), 19);
        for block in code.split("\\begin{tabular}") {
            assert!(block.matches("\\\\\n").count() <= LINES_IN_A_BLOCK + 1);
        }
        let (_, rest) = code.split_once("\\ifdim\\linewidth<").unwrap();
        let (width, _) = rest.split_once("em").unwrap();
        assert!(width.parse::<f64>().unwrap() <= 42.0, "{width}");
        assert_eq!(code_of(1, 1, &"Q".repeat(5000)).matches('Q').count(), 5000);
    }
}
