//! Tables as LaTeX that needs no package, fits a page's width, and breaks across pages.

mod layout;
mod text;

use self::layout::{GAP, Need};
use self::text::{escaped, width};
use crate::content::exhibit::Table;

/// In ems, a table that fits beside a paragraph's indent in every standard class, with LaTeX's own column gap.
const WIDEST_PLAIN: f64 = 31.0;
const PLAIN_GAP: f64 = 1.2;
/// A table with more lines is cut into blocks, two or three of which fill a page.
const MOST_LINES_IN_ONE: usize = 36;
const LINES_IN_A_BLOCK: usize = 19;

struct Column {
    width: f64,
    is_numeric: bool,
}

/// A row as LaTeX, and its height.
struct Row {
    code: String,
    lines: usize,
}

pub fn latex(table: &Table) -> String {
    let texts: Vec<Vec<String>> = table
        .rows
        .iter()
        .map(|row| row.iter().map(|datum| datum.shown()).collect())
        .collect();
    let need = |column: usize| {
        Need::of(
            &table.columns[column],
            texts.iter().map(|row| row[column].as_str()),
            table.is_numeric(column),
        )
    };
    let needs: Vec<Need> = (0..table.columns.len()).map(need).collect();
    let is_narrow = needs
        .iter()
        .map(|need| need.natural + PLAIN_GAP)
        .sum::<f64>()
        <= WIDEST_PLAIN;

    let keys = table
        .columns
        .iter()
        .take(3)
        .position(|name| name == "n")
        .unwrap_or(0)
        + 1;
    let (mut blocks, mut widest) = (Vec::new(), 0.0f64);
    for part in layout::parts(&needs, 0..keys) {
        let widths = layout::widths(&part.iter().map(|&column| needs[column]).collect::<Vec<_>>());
        let columns: Vec<Column> = part
            .iter()
            .zip(&widths)
            .map(|(&column, &width)| Column {
                width,
                is_numeric: table.is_numeric(column),
            })
            .collect();
        let chosen = |row: &[String]| {
            part.iter()
                .map(|&column| row[column].clone())
                .collect::<Vec<_>>()
        };
        let rows: Vec<Row> = texts
            .iter()
            .flat_map(|row| rows_for(&chosen(row), &columns))
            .collect();
        blocks.extend(tabulars(&chosen(&table.columns), &rows, &columns));
        widest = widest.max(layout::total(widths.into_iter()));
    }
    if is_narrow && blocks.len() == 1 {
        blocks.concat()
    } else {
        fitted(&blocks, widest)
    }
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
    let mut bodies = vec![(String::new(), 0)];
    for row in rows {
        match bodies.last_mut() {
            Some((body, lines))
                if !is_long || *lines == 0 || *lines + row.lines <= LINES_IN_A_BLOCK =>
            {
                *body += &row.code;
                *lines += row.lines;
            }
            _ => bodies.push((row.code.clone(), row.lines)),
        }
    }
    // Headings of a fixed width keep the columns of all blocks in line.
    let heading = |(text, column): (&String, &Column)| {
        let lines = layout::lines(text, column.width);
        cell(&lines[..lines.len().min(LINES_IN_A_BLOCK)], column, is_long)
    };
    let head = row_code(headings.iter().zip(columns).map(heading).collect());
    let alignment: String = columns
        .iter()
        .map(|column| if column.is_numeric { 'r' } else { 'l' })
        .collect();
    let tabular = |(body, _): &(String, usize)| {
        format!(
            "\\begin{{tabular}}{{{alignment}}}\n\\hline\n{head}\\hline\n{body}\\hline\n\\end{{tabular}}\n"
        )
    };
    bodies.iter().map(tabular).collect()
}

/// One row, or several if its text is too long for a block.
fn rows_for(texts: &[String], columns: &[Column]) -> Vec<Row> {
    let wrapped: Vec<Vec<String>> = texts
        .iter()
        .zip(columns)
        .map(|(text, column)| layout::lines(text, column.width))
        .collect();
    let height = wrapped.iter().map(Vec::len).max().unwrap_or(1);
    let mut rows = Vec::new();
    for from in (0..height).step_by(LINES_IN_A_BLOCK) {
        let to = height.min(from + LINES_IN_A_BLOCK);
        let part = |(lines, column): (&Vec<String>, &Column)| {
            cell(
                &lines[from.min(lines.len())..to.min(lines.len())],
                column,
                false,
            )
        };
        rows.push(Row {
            code: row_code(wrapped.iter().zip(columns).map(part).collect()),
            lines: to - from,
        });
    }
    rows
}

/// The empty group keeps a row that starts with `[` or `*` from being read as an option of the `\\` above.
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
    if !has_fixed_width && width(&lines.concat()) <= column.width {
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
    use crate::content::exhibit::Datum;

    fn table(columns: usize, rows: usize, text: &str) -> Table {
        let row = |number: usize| {
            let numbers = (1..columns).map(|_| Datum::Count(1_000_000 + number as u64));
            [Datum::text(text)].into_iter().chain(numbers).collect()
        };
        Table::new(
            (0..columns).map(|column| format!("c{column}")),
            (0..rows).map(row).collect(),
        )
    }

    #[test]
    fn a_small_table_is_one_plain_tabular() {
        assert_eq!(
            latex(&table(2, 1, "a_b")),
            "\\begin{tabular}{lr}\n\\hline\n{}c0 & c1 \\\\\n\\hline\n{}a\\_b & 1,000,000 \\\\\n\\hline\n\\end{tabular}\n"
        );
    }

    #[test]
    fn a_large_table_is_cut_up_and_loses_nothing() {
        let code = latex(&table(20, 100, &"word ".repeat(20)));
        assert_eq!(
            (
                code.matches("1,000,099").count(),
                code.matches("1,000,000").count()
            ),
            (19, 19)
        );
        assert!(
            code.split("\\begin{tabular}")
                .all(|block| block.matches("\\\\\n").count() <= LINES_IN_A_BLOCK + 1)
        );
        for line in code
            .lines()
            .filter_map(|line| line.strip_prefix("\\ifdim\\linewidth<"))
        {
            assert!(
                line.split("em").next().unwrap().parse::<f64>().unwrap() <= 42.0,
                "{line}"
            );
        }
        assert_eq!(
            latex(&table(1, 1, &"Q".repeat(5000))).matches('Q').count(),
            5000
        );
    }
}
