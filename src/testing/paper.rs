//! Figures of a given size.

use super::common::{assert_close, assert_refused, output, played};

const STUDY: &str = "[[study]]\ngame = 'guess'\nn = [4, 64, 1024]\ntrials = 50\n\
    strategies = ['bisect', 'random', { name = 'mcmc', n_iter = [5, 50] }]\n\
    [[figure]]\nid = 'mine'\n";

struct Printed {
    /// In centimetres.
    size: [f64; 2],
    /// Of each text, in points.
    font_sizes: Vec<f64>,
    texts: Vec<String>,
}

fn printed(keys: &str) -> Printed {
    let results = played(&format!("{STUDY}{keys}"));
    let svg = output(&results, "figures/mine.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let attribute = |name| document.root_element().attribute(name).unwrap();
    let number = |text: &str| text.parse::<f64>().unwrap();
    let size = ["width", "height"].map(|side| number(attribute(side).strip_suffix("cm").unwrap()));
    let view = Vec::from_iter(attribute("viewBox").split(' ').map(number));
    assert_close(view[2] / view[3], size[0] / size[1], 1e-3);
    let points_per_unit = size[0] / 2.54 * 72.0 / view[2];
    let (mut font_sizes, mut texts) = (Vec::new(), Vec::new());
    let nodes = document.descendants();
    for text in nodes.filter(|node| node.has_tag_name("text")) {
        font_sizes.push(number(text.attribute("font-size").unwrap()) * points_per_unit);
        texts.push(text.text().unwrap_or_default().into());
    }
    Printed {
        size,
        font_sizes,
        texts,
    }
}

#[test]
fn a_figure_has_its_size_and_its_text_has_its_own() {
    let with_units = "width = '17 cm'\nheight = 6\nfont_size = '7pt'";
    for (keys, size, font_size) in [
        ("width = 8.5\nheight = 6", [8.5, 6.0], 9.0),
        (with_units, [17.0, 6.0], 7.0),
        ("height = 14\nstatistic = 'distribution'", [16.0, 14.0], 9.0),
    ] {
        let printed = printed(keys);
        assert_eq!(printed.size, size);
        assert!(printed.font_sizes.len() > 10);
        for own in printed.font_sizes {
            assert!((own - font_size).abs() < 0.01, "{own} pt with {keys}");
        }
    }
}

#[test]
fn it_has_only_the_authors_title_and_grows_where_it_must() {
    let has = |keys, words: &str| printed(keys).texts.iter().any(|text| text.contains(words));
    assert!(!has("width = 9", "against"));
    assert!(has("width = 9\ntitle = 'Mine'", "Mine"));
    assert!(printed("width = 6\nheight = 2").size[1] > 4.0);
}

#[test]
fn a_size_that_cannot_be_is_refused() {
    for (keys, expected) in [
        ("width = 0", "from 2 to 120 cm"),
        ("height = nan", "from 2 to 120 cm"),
        ("width = '3in'", "number of cm"),
        ("width = 6\nfont_size = 14", "at least 7.5"),
    ] {
        assert_refused(&format!("{STUDY}{keys}"), &[expected, "x.toml:8"]);
    }
}
