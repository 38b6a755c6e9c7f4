//! PDF copies of the figures, with their font embedded.

use svg2pdf::usvg;

pub fn from_svg_files(files: &[(String, Vec<u8>)]) -> Vec<(String, Vec<u8>)> {
    let mut options = usvg::Options::default();
    let fonts = options.fontdb_mut();
    fonts.load_font_data(dejavu::sans::regular().into());
    fonts.load_font_data(dejavu::sans::bold().into());
    fonts.set_sans_serif_family("DejaVu Sans");
    let convert = |(name, svg): &(String, Vec<u8>)| {
        let stem = name.strip_suffix(".svg")?;
        let tree = usvg::Tree::from_data(svg, &options).expect("our figures are valid SVG");
        let pdf =
            svg2pdf::to_pdf(&tree, Default::default(), Default::default()).expect("the bundled font can be embedded");
        Some((format!("{stem}.pdf"), pdf))
    };
    files.iter().filter_map(convert).collect()
}
