//! A figure as an SVG file of its own, with title, legend and footnotes.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};

use super::canvas::{Canvas, INK, font};
use super::legend::Key;
use super::names::wrapped;
use super::svg::{Picture, Size, UNIT, letters_in, text_width};
use crate::support::text::{excerpt, xml};

/// A title or a name may be of any length.
const LONGEST_TEXT: usize = 400;
const MARGIN: i32 = 12 * UNIT;
const LINE: i32 = 18 * UNIT;
/// What a legend's swatch takes in front of its name.
const SWATCH: i32 = 34 * UNIT;

/// Its parts are added from the top down.
pub struct Sheet {
    width: i32,
    body: String,
    /// Of what has been added.
    bottom: i32,
}

impl Sheet {
    pub fn new(width: i32) -> Self {
        Self {
            width,
            body: String::new(),
            bottom: 0,
        }
    }

    pub fn height(&self) -> i32 {
        self.bottom + MARGIN
    }

    pub fn extend_to(&mut self, height: i32) {
        self.bottom = height - MARGIN;
    }

    pub fn add_title(&mut self, title: &str) {
        self.bottom += 4 * UNIT;
        // Bold letters are wider.
        let room = (self.width - 2 * MARGIN) * 92 / 100;
        self.add_text(&excerpt(title, LONGEST_TEXT), room, FontStyle::Bold);
        self.bottom += 10 * UNIT;
    }

    fn add_text(&mut self, words: &str, room: i32, style: FontStyle) {
        for line in wrapped(words, letters_in(room)) {
            self.bottom += LINE;
            self.body += &text(&line, (MARGIN, self.bottom), style);
        }
    }

    /// Unless `with_content`, they are empty groups, for the page's script to put the pictures in.
    pub fn add_pictures(&mut self, pictures: &[Picture], with_content: bool) {
        let mut x = 0;
        let mut top = self.bottom;
        for (index, picture) in pictures.iter().enumerate() {
            if x + picture.width > self.width {
                x = 0;
                top = self.bottom;
            }
            let place = format!("transform=\"translate({x} {top})\"");
            self.body += &match with_content {
                true => format!("<g {place}>{}</g>", picture.content),
                false => format!("<g data-slot=\"{index}\" {place}></g>"),
            };
            x += picture.width;
            self.bottom = self.bottom.max(top + picture.height);
        }
    }

    pub fn add_legend(&mut self, legend: &[Key], footnotes: &[String]) {
        let mut x = self.width;
        for key in legend {
            let name = excerpt(&key.name, LONGEST_TEXT);
            if x + SWATCH + text_width(&name) + MARGIN > self.width {
                x = MARGIN;
                self.bottom += LINE + 2 * UNIT;
            }
            let top = self.bottom - 12 * UNIT;
            let mut entry = format!("<g transform=\"translate({x} {top})\">{}</g>", key.swatch());
            let lines = wrapped(&name, letters_in(self.width - 2 * MARGIN - SWATCH));
            for (number, line) in lines.iter().enumerate() {
                if number > 0 {
                    self.bottom += LINE;
                }
                entry += &text(line, (x + SWATCH, self.bottom), FontStyle::Normal);
            }
            self.body += &format!("<g data-series=\"{}\">{entry}</g>", key.index);
            x += SWATCH + text_width(&name) + 20 * UNIT;
        }
        for footnote in footnotes {
            self.add_text(footnote, self.width - 2 * MARGIN, FontStyle::Normal);
        }
    }

    /// `name` is for screen readers. The sides may have a unit, as in `8.5cm`.
    pub fn file(&self, name: &str, outer_width: &str, outer_height: &str) -> String {
        let width = self.width;
        let height = self.height();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{outer_width}\" \
             height=\"{outer_height}\" viewBox=\"0 0 {width} {height}\"><title>{}</title>\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#ffffff\"/>{}</svg>\n",
            xml(name),
            self.body,
        )
    }
}

fn text(words: &str, at: (i32, i32), style: FontStyle) -> String {
    let (width, height) = (at.0 + 1, at.1 + 1);
    let canvas = Canvas::new(Size { width, height });
    let mut look = font(INK, HPos::Left, VPos::Bottom);
    look.font = look.font.style(style);
    canvas.text(words, at, &look);
    canvas.finish()
}
