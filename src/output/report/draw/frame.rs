//! The grid, the ticks and the axis names of one panel.

use plotters::coord::ranged1d::Ranged;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};

use super::canvas::{Area, Canvas, INFALLIBLE, INK, font};
use super::names::wrapped;
use super::ruler::Ruler;
use super::svg::{FONT, Size, UNIT, letters_in, text_width};
use super::ticks::Tick;
use crate::content::Point;
use crate::support::text::{excerpt, excerpt_with_end};

/// Up to this many names on the x axis are all shown.
const FEW_NAMES: usize = 10;

/// From one line of an axis's title to the next.
const LINE: i32 = 15 * UNIT;
const LEAST_GAP_BETWEEN_LABELS: i32 = 4 * UNIT;

const RIGHT_MARGIN: i32 = 22 * UNIT;

/// The plotting area, in which a place is a share of each axis.
pub type Plotting = Area<Cartesian2d<Ruler, Ruler>>;

pub struct Frame {
    pub x: Ruler,
    pub y: Ruler,
    pub width: i32,
    pub height: i32,
    /// The edges of the plotting area.
    pub left: i32,
    pub right: i32,
    pub top: i32,
    pub bottom: i32,
    /// Line by line.
    x_title: Vec<String>,
    y_title: Vec<String>,
    /// Names that go in a second line below the x axis, since all would not fit in one.
    lowered: Vec<Tick>,
}

impl Frame {
    /// What the ticks and the title of the x axis take.
    pub fn room_below(x_title: &str, width: i32) -> i32 {
        37 * UNIT + LINE * title_lines(x_title, width).len().max(1) as i32
    }

    /// `for_names` is what the names of lines take on the right.
    pub fn new(x: Ruler, y: Ruler, Size { width, height }: Size, top: i32, for_names: i32) -> Self {
        let y_title = title_lines(&y.title, height);
        let labels = y.ticks.iter().map(|(_, label)| text_width(label));
        let for_labels = labels.max().map_or(0, |widest| widest + 6 * UNIT);
        let left = 12 * UNIT + for_labels + LINE * y_title.len() as i32;
        let mut frame = Self {
            width,
            height,
            left: left.min(width * 6 / 10),
            right: width - RIGHT_MARGIN.max(for_names),
            top,
            bottom: (height - Self::room_below(&x.title, width)).max(top + UNIT),
            x_title: title_lines(&x.title, width),
            y_title,
            lowered: Vec::new(),
            x,
            y,
        };
        let room_for = |label: &str| text_width(label) + LEAST_GAP_BETWEEN_LABELS;
        frame.x.thin_out(frame.plotting_width(), room_for);
        frame.y.thin_out(frame.bottom - frame.top, |_| FONT);
        frame
    }

    /// Makes the names on the x axis fit: a few may take two lines in turn, and of many only some
    /// are shown.
    pub fn fit_names(&mut self, names: &[String]) {
        let letter = text_width("x") * 9 / 10;
        let letters = (self.plotting_width() / letter) as usize;
        let longest = names.iter().map(|name| name.chars().count()).max();
        let longest = longest.unwrap_or(0);
        let fit_in_two_lines = 2 * (letters / names.len().max(1)) > longest;
        // A shortened number would be another number.
        let is_a_number = |name: &String| name.starts_with(|c: char| c.is_ascii_digit());
        let are_numbers = names.iter().all(is_a_number);
        let count = if names.len() <= FEW_NAMES && (fit_in_two_lines || !are_numbers) {
            names.len()
        } else {
            letters / (longest + 2)
        };
        self.x = Ruler::of_names(names.to_vec(), count);

        let slot = letters / self.x.ticks.len().max(1);
        let lengths = Vec::from_iter(self.x.ticks.iter().map(|(_, name)| name.chars().count()));
        let do_neighbours_fit = lengths.windows(2).all(|two| two[0] + two[1] + 1 < 2 * slot);
        for (index, (place, name)) in self.x.ticks.iter_mut().enumerate() {
            *name = excerpt_with_end(name, (2 * slot).saturating_sub(1).max(3));
            if !do_neighbours_fit && index % 2 == 1 {
                self.lowered.push((*place, std::mem::take(name)));
            }
        }
    }

    pub fn has_cut_title(&self) -> bool {
        let mut last_lines = self.x_title.last().into_iter().chain(self.y_title.last());
        last_lines.any(|line| line.ends_with('…'))
    }

    pub fn plotting_width(&self) -> i32 {
        self.right - self.left
    }

    pub fn x_at(&self, value: f64) -> Option<i32> {
        let along = self.x.share(value)? * f64::from(self.plotting_width());
        Some(self.left + along.round() as i32)
    }

    pub fn y_at(&self, value: f64) -> Option<i32> {
        let up = self.y.share(value)? * f64::from(self.bottom - self.top);
        Some(self.bottom - up.round() as i32)
    }

    /// `None` for what has no place at all, such as zero on a logarithmic axis.
    pub fn place(&self, point: &Point) -> Option<(i32, i32)> {
        Some((self.x_at(point.x)?, self.y_at(point.y.value)?))
    }

    /// As a share of each axis.
    pub fn shares(&self, point: &Point) -> Option<(f64, f64)> {
        Some((self.x.share(point.x)?, self.y.share(point.y.value)?))
    }

    /// Only within the plotting area.
    pub fn visible_place(&self, point: &Point) -> Option<(i32, i32)> {
        let (x, y) = self.place(point)?;
        let is_inside =
            (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y);
        is_inside.then_some((x, y))
    }

    pub fn canvas(&self) -> Canvas {
        let Self { width, height, .. } = *self;
        Canvas::new(Size { width, height })
    }

    /// Draws all but the data, and gives the area for those.
    pub fn draw(&self, canvas: &Canvas, with_grid: bool) -> Plotting {
        let area = canvas.area();
        let mut chart = ChartBuilder::on(&area)
            .margin_top(self.top)
            .margin_right(self.width - self.right - 1)
            .x_label_area_size(self.height - self.bottom - 1)
            .y_label_area_size(self.left)
            .build_cartesian_2d(self.x.clone(), self.y.clone())
            .expect(INFALLIBLE);
        canvas.group("class=\"frame\"", || {
            let mut mesh = chart.configure_mesh();
            mesh.label_style(font(INK, HPos::Left, VPos::Top))
                .bold_line_style(grey_line(0xE4))
                .axis_style(grey_line(0x88))
                .set_all_tick_mark_size(4 * UNIT);
            if !with_grid {
                mesh.disable_mesh();
            }
            mesh.draw().expect(INFALLIBLE);
            for (share, name) in &self.lowered {
                let x = self.x.map(share, (self.left, self.right));
                canvas.write(name, (x, self.bottom + 31 * UNIT), HPos::Center);
            }
            self.draw_titles(canvas);
        });
        chart.plotting_area().clone()
    }

    fn draw_titles(&self, canvas: &Canvas) {
        let lowest = if self.lowered.is_empty() { 8 } else { 4 };
        for (row, line) in (0..).zip(self.x_title.iter().rev()) {
            let x = centred(line, (self.left + self.right) / 2, self.width);
            let y = self.height - lowest * UNIT - row * LINE;
            canvas.write(line, (x, y), HPos::Center);
        }
        let upright = font(INK, HPos::Center, VPos::Top).transform(FontTransform::Rotate270);
        for (row, line) in (0..).zip(&self.y_title) {
            let down = centred(line, (self.top + self.bottom) / 2, self.height);
            canvas.text(line, (4 * UNIT + row * LINE, down), &upright);
        }
    }
}

/// A line of one pixel.
pub fn grey_line(lightness: u8) -> ShapeStyle {
    RGBColor(lightness, lightness, lightness).stroke_width(UNIT as u32)
}

/// At most two.
pub fn title_lines(title: &str, room: i32) -> Vec<String> {
    if title.is_empty() {
        return Vec::new();
    }
    let letters = letters_in(room);
    let mut lines = wrapped(&excerpt(title, 3 * letters), letters);
    if lines.len() > 2 {
        let rest = lines.split_off(1).join(" ");
        lines.push(excerpt(&rest, letters));
    }
    lines
}

/// As near to `middle` as `line` can be without leaving `room`.
fn centred(line: &str, middle: i32, room: i32) -> i32 {
    let half = text_width(line) / 2;
    middle.min(room - half).max(half.min(room / 2))
}
