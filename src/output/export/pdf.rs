//! PDF copies of the figures, with their font embedded.

use std::sync::LazyLock;

use svg2pdf::usvg;

static OPTIONS: LazyLock<usvg::Options> = LazyLock::new(|| {
    let mut options = usvg::Options::default();
    let fonts = options.fontdb_mut();
    fonts.load_font_data(dejavu::sans::regular().into());
    fonts.load_font_data(dejavu::sans::bold().into());
    fonts.set_sans_serif_family("DejaVu Sans");
    options
});

pub fn from_svg(svg: &str) -> Vec<u8> {
    let tree = usvg::Tree::from_str(svg, &OPTIONS).expect("our figures are valid SVG");
    svg2pdf::to_pdf(&tree, Default::default(), Default::default())
        .expect("the bundled font can be embedded")
}
