//! Figures of a given size.

use super::{play, registry, rendered, try_plan};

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
    let results = play(&format!("{STUDY}{keys}"), &registry());
    let svg = rendered(&results, &registry(), "figures/mine.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let attribute = |name| document.root_element().attribute(name).unwrap();
    let size = ["width", "height"].map(|side| {
        let number = attribute(side).strip_suffix("cm").unwrap();
        number.parse::<f64>().unwrap()
    });
    let view: Vec<f64> = attribute("viewBox")
        .split(' ')
        .map(|number| number.parse().unwrap())
        .collect();
    assert!((view[2] / view[3] - size[0] / size[1]).abs() < 1e-3);
    let points_per_unit = size[0] / 2.54 * 72.0 / view[2];
    let mut printed = Printed {
        size,
        font_sizes: Vec::new(),
        texts: Vec::new(),
    };
    for text in document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
    {
        let units: f64 = text.attribute("font-size").unwrap().parse().unwrap();
        printed.font_sizes.push(units * points_per_unit);
        printed.texts.push(text.text().unwrap_or_default().into());
    }
    printed
}

#[test]
fn a_figure_has_its_size_and_its_text_has_its_own() {
    for (keys, size, font_size) in [
        ("width = 8.5\nheight = 6", [8.5, 6.0], 9.0),
        (
            "width = '17 cm'\nheight = 6\nfont_size = '7pt'",
            [17.0, 6.0],
            7.0,
        ),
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
        let error = try_plan(&format!("{STUDY}{keys}"), &registry())
            .err()
            .unwrap();
        assert!(
            error.contains(expected) && error.contains("x.toml:8"),
            "{error}"
        );
    }
}
