//! PDF and PNG copies of the figures. They bring their own font, and so look alike on any machine.

use std::sync::{Arc, LazyLock};

use usvg::fontdb::Database;

static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_font_data(dejavu::sans::regular().into());
    fonts.load_font_data(dejavu::sans::bold().into());
    fonts.set_sans_serif_family("DejaVu Sans");
    Arc::new(fonts)
});

/// Its size is in units of which an inch has `per_inch`.
fn parsed(svg: &str, per_inch: f32) -> usvg::Tree {
    let options = usvg::Options {
        dpi: per_inch,
        fontdb: Arc::clone(&FONTS),
        ..usvg::Options::default()
    };
    usvg::Tree::from_str(svg, &options).expect("our figures are valid SVG")
}

#[cfg(feature = "pdf")]
pub fn pdf(svg: &str) -> Vec<u8> {
    const POINTS_PER_INCH: f32 = 72.0;
    let tree = parsed(svg, POINTS_PER_INCH);
    svg2pdf::to_pdf(&tree, Default::default(), Default::default())
        .expect("the bundled font can be embedded")
}

#[cfg(feature = "png")]
pub fn png(svg: &str) -> Vec<u8> {
    use resvg::tiny_skia::{Color, Pixmap, Transform};

    const CSS_PIXELS_PER_INCH: f32 = 96.0;
    const DOTS_PER_INCH: f32 = 300.0;
    const INCHES_PER_METRE: f32 = 39.37;
    /// A poster gets fewer dots to the inch, and not gigabytes.
    const MOST_DOTS: f32 = 40e6;

    let tree = parsed(svg, CSS_PIXELS_PER_INCH);
    let size = tree.size();
    let largest_scale = (MOST_DOTS / (size.width() * size.height())).sqrt();
    let scale = largest_scale.min(DOTS_PER_INCH / CSS_PIXELS_PER_INCH);
    let [width, height] = [size.width(), size.height()].map(|side| (scale * side).round() as u32);
    let mut dots = Pixmap::new(width, height).expect("no figure is empty");
    dots.fill(Color::WHITE);
    let scaling = Transform::from_scale(scale, scale);
    resvg::render(&tree, scaling, &mut dots.as_mut());
    let per_metre = (scale * CSS_PIXELS_PER_INCH * INCHES_PER_METRE).round() as u32;
    encoded(&dots, per_metre).expect("writing into memory cannot fail")
}

/// With its density, by which a word processor gives it its true size.
#[cfg(feature = "png")]
fn encoded(dots: &resvg::tiny_skia::Pixmap, per_metre: u32) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, dots.width(), dots.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(dots.data())?;
    writer.finish()?;
    Ok(file)
}
