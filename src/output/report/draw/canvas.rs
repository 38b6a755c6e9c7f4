//! The backend through which plotters draws. It writes SVG, and adds what the page needs: groups with
//! classes and tooltips, and colours that a series inherits, so that a theme can change them.

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;

use plotters::coord::{CoordTranslate, Shift};
use plotters::element::{Drawable, PointCollection};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters_backend::{
    BackendColor, BackendStyle, BackendTextStyle, DrawingErrorKind, FontStyle, FontTransform,
};

use super::svg::{FONT, Picture, Size, text_width};
use crate::support::text::xml;

/// Stands for the colour of the enclosing group.
pub const OWN: RGBColor = RGBColor(1, 2, 3);
pub const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);
/// Stands for the width of the enclosing group's strokes.
const OWN_WIDTH: u32 = 1;

pub const INFALLIBLE: &str = "drawing into a string cannot fail";

type Drawn = Result<(), DrawingErrorKind<Infallible>>;
/// A place in the picture.
pub type Spot = (i32, i32);
pub type Area<Coordinates = Shift> = DrawingArea<Canvas, Coordinates>;

/// Its clones write to the same picture.
#[derive(Clone)]
pub struct Canvas {
    size: Size,
    markup: Rc<RefCell<Markup>>,
}

#[derive(Default)]
struct Markup {
    done: String,
    /// The attributes and the outline of a path to which further shapes of that style are added.
    path: Option<(String, String)>,
}

impl Markup {
    fn add(&mut self, markup: &str) {
        if let Some((attributes, outline)) = self.path.take() {
            self.done += &format!("<path d=\"{outline}\"{attributes}/>");
        }
        self.done += markup;
    }

    fn add_shape(&mut self, attributes: String, outline: &str) {
        if !matches!(&self.path, Some((open, _)) if *open == attributes) {
            self.add("");
        }
        self.path.get_or_insert((attributes, String::new())).1 += outline;
    }
}

impl Canvas {
    pub fn new(size: Size) -> Self {
        let markup = Rc::default();
        Self { size, markup }
    }

    /// The whole picture, in its own units.
    pub fn area(&self) -> Area {
        self.clone().into_drawing_area()
    }

    /// What `draw` adds goes into a group with these `attributes`.
    pub fn group(&self, attributes: &str, draw: impl FnOnce()) {
        self.add(&format!("<g {attributes}>"));
        draw();
        self.add("</g>");
    }

    /// One mark, with its tooltip.
    pub fn datum(&self, tooltip: &str, draw: impl FnOnce()) {
        self.group("class=\"datum\"", || {
            self.add(&format!("<title>{}</title>", xml(tooltip)));
            draw();
        });
    }

    pub fn add(&self, markup: &str) {
        self.markup.borrow_mut().add(markup);
    }

    pub fn rectangle(&self, corners: [Spot; 2], style: ShapeStyle) {
        put(&self.area(), Rectangle::new(corners, style));
    }

    pub fn path(&self, corners: &[Spot], style: impl Into<ShapeStyle>) {
        put(&self.area(), PathElement::new(corners, style));
    }

    pub fn text(&self, words: &str, at: Spot, look: &TextStyle<'static>) {
        put(&self.area(), Text::new(words.to_owned(), at, look));
    }

    /// In ink, on its baseline.
    pub fn write(&self, words: &str, at: Spot, anchor: HPos) {
        self.text(words, at, &font(INK, anchor, VPos::Bottom));
    }

    pub fn finish(&self) -> String {
        self.add("");
        self.markup.take().done
    }

    pub fn picture(&self) -> Picture {
        Picture {
            width: self.size.width,
            height: self.size.height,
            content: self.finish(),
            is_too_wide: false,
        }
    }

    fn add_shape(&self, outline: &str, style: &impl BackendStyle, is_filled: bool) -> Drawn {
        let BackendColor { alpha, rgb } = style.color();
        let is_own = rgb == OWN.rgb();
        let colour = if is_own {
            "currentColor".into()
        } else {
            hexadecimal(rgb)
        };
        let mut attributes = match (is_filled, is_own) {
            (true, _) => format!(" fill=\"{colour}\" stroke=\"none\""),
            (false, true) => String::new(),
            (false, false) => format!(" fill=\"none\" stroke=\"{colour}\""),
        };
        if !is_filled && style.stroke_width() != OWN_WIDTH {
            attributes += &format!(" stroke-width=\"{}\"", style.stroke_width());
        }
        if alpha < 1.0 {
            attributes += &format!(" opacity=\"{alpha}\"");
        }
        self.markup.borrow_mut().add_shape(attributes, outline);
        Ok(())
    }
}

pub fn put<C: CoordTranslate, E>(area: &Area<C>, element: E)
where
    for<'a> &'a E: PointCollection<'a, C::From>,
    E: Drawable<Canvas>,
{
    area.draw(&element).expect(INFALLIBLE);
}

/// All text has one size, which the canvas sets.
pub fn font(colour: RGBColor, across: HPos, down: VPos) -> TextStyle<'static> {
    let mut look = TextStyle::from(("sans-serif", FONT));
    look.color = colour.to_backend_color();
    look.pos(Pos::new(across, down))
}

fn hexadecimal((red, green, blue): (u8, u8, u8)) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

/// In steps, which are shorter to write.
fn outline(corners: impl IntoIterator<Item = Spot>) -> String {
    let corners = Vec::from_iter(corners);
    let mut outline = String::from_iter(corners.first().map(|(x, y)| format!("M{x} {y}")));
    for (place, pair) in corners.windows(2).enumerate() {
        outline += &match (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1) {
            _ if place + 2 == corners.len() && place > 1 && pair[1] == corners[0] => "z".into(),
            (across, 0) => format!("h{across}"),
            (0, down) => format!("v{down}"),
            (across, down) => format!("l{across} {down}"),
        };
    }
    outline
}

impl DrawingBackend for Canvas {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (self.size.width as u32, self.size.height as u32)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): Spot, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: Spot, to: Spot, style: &S) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_rect<S: BackendStyle>(&mut self, from: Spot, to: Spot, style: &S, fill: bool) -> Drawn {
        let corners = [from, (to.0, from.1), to, (from.0, to.1), from];
        self.add_shape(&outline(corners), style, fill)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = Spot>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        self.add_shape(&outline(corners), style, false)
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        (x, y): Spot,
        radius: u32,
        style: &S,
        is_filled: bool,
    ) -> Drawn {
        let (left, diameter) = (x - radius as i32, 2 * radius);
        let arc = format!("a{radius} {radius} 0 1 0");
        let outline = format!("M{left} {y}{arc} {diameter} 0{arc}-{diameter} 0");
        self.add_shape(&outline, style, is_filled)
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = Spot>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        self.add_shape(&outline(corners), style, true)
    }

    fn draw_text<S: BackendTextStyle>(&mut self, words: &str, style: &S, (x, y): Spot) -> Drawn {
        let anchor = match style.anchor().h_pos {
            HPos::Left => "start",
            HPos::Center => "middle",
            HPos::Right => "end",
        };
        let mut attributes = match style.transform() {
            FontTransform::Rotate270 => format!("x=\"{}\" y=\"{x}\" transform=\"rotate(-90)\"", -y),
            _ => format!("x=\"{x}\" y=\"{y}\""),
        };
        attributes += match style.anchor().v_pos {
            VPos::Top => " dy=\"0.76em\"",
            VPos::Center => " dy=\"0.35em\"",
            VPos::Bottom => "",
        };
        if matches!(style.style(), FontStyle::Bold) {
            attributes += " font-weight=\"bold\"";
        }
        // The page gives all other text the colour of its theme.
        if style.color().rgb != INK.rgb() {
            attributes += " class=\"on-colour\"";
        }
        self.add(&format!(
            "<text {attributes} text-anchor=\"{anchor}\" font-family=\"sans-serif\" font-size=\"{FONT}\" fill=\"{}\" stroke=\"none\">{}</text>",
            hexadecimal(style.color().rgb),
            xml(words)
        ));
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        words: &str,
        _: &S,
    ) -> Result<(u32, u32), DrawingErrorKind<Infallible>> {
        Ok((text_width(words) as u32, FONT as u32))
    }
}
