//! Tables as LaTeX that needs no package, fits a page's width, and breaks across pages.

mod layout;
mod text;

use std::io::{self, Write};

use self::layout::{GAP, Need};
use self::text::{escaped, width};
use crate::content::{Datum, Language, Table};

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
    /// In the table.
    index: usize,
    width: f64,
    is_numeric: bool,
}

/// A row as LaTeX, and its height.
struct Row {
    code: String,
    lines: usize,
}

pub fn write(table: &Table, language: &Language, out: &mut dyn Write) -> io::Result<()> {
    let headings = table.headings();
    let mut needs = Vec::new();
    for (index, heading) in headings.iter().enumerate() {
        let cells = table.rows.iter().map(|row| &row[index]);
        let texts = cells.map(|datum| language.datum_as_text(datum));
        needs.push(Need::of(heading, texts, table.is_numeric(index)));
    }

    // Each has the columns that stand side by side.
    let mut parts: Vec<Vec<Column>> = Vec::new();
    let mut widest: f64 = 0.0;
    for indices in layout::parts(&needs, 0..key_columns(table)) {
        let widths = layout::widths(&Vec::from_iter(indices.iter().map(|&index| needs[index])));
        let column = |(&index, &width)| Column {
            index,
            width,
            is_numeric: table.is_numeric(index),
        };
        parts.push(indices.iter().zip(&widths).map(column).collect());
        widest = widest.max(layout::total(widths.into_iter()));
    }
    let is_long = |part: &[Column]| {
        let rows = table
            .rows
            .iter()
            .flat_map(|row| rows_for(row, part, language));
        let lines = rows.take(MOST_LINES_IN_ONE + 1).map(|row| row.lines);
        lines.sum::<usize>() > MOST_LINES_IN_ONE
    };
    let plain_width: f64 = needs.iter().map(|need| need.natural + PLAIN_GAP).sum();
    let is_plain = plain_width <= WIDEST_PLAIN && parts.len() == 1 && !is_long(&parts[0]);
    let [before, after] = if is_plain {
        ["", ""]
    } else {
        out.write_all(fitting_type(widest).as_bytes())?;
        ["\\noindent\n", "\\par\\vspace{\\baselineskip}\n"]
    };
    for part in &parts {
        let is_long = is_long(part);
        let head = head(&headings, part, is_long);
        let end = format!("\\hline\n\\end{{tabular}}\n{after}");
        write!(out, "{before}{head}")?;
        let mut lines = 0;
        let rows = table.rows.iter();
        for row in rows.flat_map(|row| rows_for(row, part, language)) {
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
    let of_n = first_columns.position(|column| column.key == "n");
    of_n.unwrap_or(0) + 1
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
    for column in columns {
        let mut lines = layout::lines(&headings[column.index], column.width);
        lines.truncate(LINES_IN_A_BLOCK);
        // Headings of a fixed width keep the columns of all blocks in line.
        cells.push(cell(&lines, column, is_long));
        alignment.push(if column.is_numeric { 'r' } else { 'l' });
    }
    let row = row_code(cells);
    format!("\\begin{{tabular}}{{{alignment}}}\n\\hline\n{row}\\hline\n")
}

/// One row, or several if its text is too long for a block.
fn rows_for(row: &[Datum], columns: &[Column], language: &Language) -> Vec<Row> {
    let text = |column: &Column| language.datum_as_text(&row[column.index]);
    let wrap = |column: &Column| layout::lines(&text(column), column.width);
    let wrapped = Vec::from_iter(columns.iter().map(wrap));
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
    let width = column.width + 0.005;
    format!("\\parbox[t]{{{width:.2}em}}{{\\{side}\\strut {code}\\strut}}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content;
    use crate::output::csv::in_memory;

    fn code_of(columns: usize, rows: u64, text: &str) -> String {
        let names = (0..columns).map(|column| content::Column::named(&format!("c{column}")));
        let mut data = Vec::new();
        for number in 0..rows {
            let mut row = vec![Datum::text(text)];
            row.resize(columns, Datum::Count(1_000_000 + number));
            data.push(row);
        }
        let table = Table::new(names.collect(), data);
        in_memory(|out| write(&table, Language::english(), out))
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
