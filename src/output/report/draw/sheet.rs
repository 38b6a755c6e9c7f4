//! A figure as an SVG file of its own, with title, legend and footnotes.

use super::legend::Key;
use super::names::wrapped;
use super::svg::{Picture, UNIT, WIDE, text, text_width};
use crate::support::text::{excerpt, xml};

const LETTERS_IN_A_LINE: usize = 80;
const LETTERS_IN_A_KEY: usize = 76;
/// A title or a name may be of any length.
const LONGEST_TEXT: usize = 400;
const MARGIN: i32 = 12 * UNIT;
const LINE: i32 = 18 * UNIT;

/// Its parts are added from the top down.
pub struct Sheet {
    title: String,
    body: String,
    /// Of what has been added.
    bottom: i32,
}

impl Sheet {
    pub fn titled(title: &str) -> Self {
        let mut sheet = Self {
            title: title.into(),
            body: String::new(),
            bottom: 4 * UNIT,
        };
        sheet.add_text(&excerpt(title, LONGEST_TEXT), "font-weight=\"bold\"");
        sheet.bottom += 10 * UNIT;
        sheet
    }

    pub fn add_text(&mut self, words: &str, attributes: &str) {
        for line in wrapped(words, LETTERS_IN_A_LINE) {
            self.bottom += LINE;
            self.body += &text(MARGIN, self.bottom, "start", attributes, &line);
        }
    }

    /// Without their content they are empty slots.
    pub fn add_pictures(&mut self, pictures: &[Picture], with_content: bool) {
        let mut x = 0;
        for (index, picture) in pictures.iter().enumerate() {
            let content = if with_content { &picture.content } else { "" };
            let y = self.bottom;
            self.body +=
                &format!("<g data-slot=\"{index}\" transform=\"translate({x} {y})\">{content}</g>");
            x = (x + picture.width) % WIDE;
            if x == 0 || index + 1 == pictures.len() {
                self.bottom += picture.height;
            }
        }
    }

    pub fn add_legend(&mut self, legend: &[Key]) {
        let mut x = WIDE;
        for key in legend {
            let name = excerpt(&key.name, LONGEST_TEXT);
            if x + 40 * UNIT + text_width(&name) > WIDE {
                x = MARGIN;
                self.bottom += LINE + 2 * UNIT;
            }
            let top = self.bottom - 12 * UNIT;
            let mut entry = format!("<g transform=\"translate({x} {top})\">{}</g>", key.swatch());
            for (number, line) in wrapped(&name, LETTERS_IN_A_KEY).iter().enumerate() {
                if number > 0 {
                    self.bottom += LINE;
                }
                entry += &text(x + 34 * UNIT, self.bottom, "start", "", line);
            }
            self.body += &format!("<g data-series=\"{}\">{entry}</g>", key.index);
            x += 54 * UNIT + text_width(&name);
        }
    }

    pub fn finish(self) -> String {
        let height = self.bottom + 14 * UNIT;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" \
             viewBox=\"0 0 {WIDE} {height}\"><title>{}</title>\
             <rect width=\"{WIDE}\" height=\"{height}\" fill=\"#ffffff\"/>{}</svg>\n",
            WIDE / UNIT,
            height / UNIT,
            xml(&self.title),
            self.body,
        )
    }
}
