//! Tables as LaTeX that needs no package, fits a page's width, and breaks across pages.

mod layout;
mod text;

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

pub fn latex(table: &Table, language: &Language) -> String {
    let headings = table.headings();
    let texts = language.rows_as_text(table);
    let mut needs = Vec::new();
    for (index, heading) in headings.iter().enumerate() {
        let cells = texts.iter().map(|row| row[index].as_str());
        needs.push(Need::of(heading, cells, table.is_numeric(index)));
    }

    let mut blocks = Vec::new();
    let mut widest: f64 = 0.0;
    for part in layout::parts(&needs, 0..key_columns(table)) {
        let widths = layout::widths(&chosen(&needs, &part));
        let mut columns = Vec::new();
        for (&index, &width) in part.iter().zip(&widths) {
            columns.push(Column {
                width,
                is_numeric: table.is_numeric(index),
            });
        }
        let mut rows = Vec::new();
        for row in &texts {
            let texts: Vec<&str> = part.iter().map(|&index| row[index].as_str()).collect();
            rows.extend(rows_for(&texts, &columns));
        }
        blocks.extend(tabulars(&chosen(&headings, &part), &rows, &columns));
        widest = widest.max(layout::total(widths.into_iter()));
    }
    let plain_width: f64 = needs.iter().map(|need| need.natural + PLAIN_GAP).sum();
    if plain_width <= WIDEST_PLAIN && blocks.len() == 1 {
        blocks.concat()
    } else {
        fitted(&blocks, widest)
    }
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

/// Takes the largest type in which `width` ems fit the line of the reader's document.
fn fitted(blocks: &[String], width: f64) -> String {
    let mut code = String::from("\\par\\begingroup\n");
    for size in ["small", "footnotesize", "scriptsize", "tiny"] {
        code += &format!("\\ifdim\\linewidth<{width:.1}em \\{size}\\fi\n");
    }
    code += &format!("\\setlength{{\\tabcolsep}}{{{}em}}\n", GAP / 2.0);
    for block in blocks {
        code += &format!("\\noindent\n{block}\\par\\vspace{{\\baselineskip}}\n");
    }
    code + "\\endgroup\n"
}

/// Each with the headings on top.
fn tabulars(headings: &[String], rows: &[Row], columns: &[Column]) -> Vec<String> {
    let is_long = rows.iter().map(|row| row.lines).sum::<usize>() > MOST_LINES_IN_ONE;
    let mut cells = Vec::new();
    let mut alignment = String::new();
    for (heading, column) in headings.iter().zip(columns) {
        let mut lines = layout::lines(heading, column.width);
        lines.truncate(LINES_IN_A_BLOCK);
        // Headings of a fixed width keep the columns of all blocks in line.
        cells.push(cell(&lines, column, is_long));
        alignment.push(if column.is_numeric { 'r' } else { 'l' });
    }
    let head = format!(
        "\\begin{{tabular}}{{{alignment}}}\n\\hline\n{}\\hline\n",
        row_code(cells)
    );
    let bodies = bodies(
        rows,
        if is_long {
            LINES_IN_A_BLOCK
        } else {
            usize::MAX
        },
    );
    bodies
        .iter()
        .map(|body| format!("{head}{body}\\hline\n\\end{{tabular}}\n"))
        .collect()
}

fn bodies(rows: &[Row], most_lines: usize) -> Vec<String> {
    let mut bodies = Vec::new();
    let mut body = String::new();
    let mut lines = 0;
    for row in rows {
        if lines > 0 && lines + row.lines > most_lines {
            bodies.push(std::mem::take(&mut body));
            lines = 0;
        }
        body += &row.code;
        lines += row.lines;
    }
    bodies.push(body);
    bodies
}

/// One row, or several if its text is too long for a block.
fn rows_for(texts: &[&str], columns: &[Column]) -> Vec<Row> {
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
        latex(&Table::new(names.collect(), data), Language::english())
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
