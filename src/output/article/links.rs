//! Which addresses a page may have. It fetches nothing, and runs nothing of the author's.

use std::ops::Range;

use pulldown_cmark::Tag;

use crate::support::input::InputError;

const SCHEMES: [&str; 3] = ["http", "https", "mailto"];

pub fn is_embedded_image(address: &str) -> bool {
    address.starts_with("data:image/")
}

/// Whether it names a file, on Windows too, and no place on the web.
pub fn is_a_path(address: &str) -> bool {
    let scheme = address.split_once(':').map(|(scheme, _)| scheme);
    !address.starts_with("//")
        && scheme.is_none_or(|scheme| scheme.len() == 1 || scheme.contains('/'))
}

fn is_harmless(address: &str) -> bool {
    match address.split_once(':') {
        Some((scheme, _)) if !scheme.contains(['/', '?', '#']) => {
            SCHEMES.contains(&scheme.to_lowercase().as_str())
        }
        _ => true,
    }
}

/// Whether `tag` is a link or an image of which only the text is shown.
pub fn is_refused(tag: &Tag) -> bool {
    match tag {
        Tag::Link { dest_url, .. } => !is_harmless(dest_url),
        Tag::Image { dest_url, .. } => !is_harmless(dest_url) && !is_embedded_image(dest_url),
        _ => false,
    }
}

pub fn warning(tag: &Tag, span: &Range<usize>) -> Option<InputError> {
    if is_refused(tag) {
        let help = "a link may lead to a relative path, or to http, https or mailto";
        return Some(InputError::at(span, "this link is shown as text", help));
    }
    let Tag::Image { dest_url, .. } = tag else {
        return None;
    };
    let problem = "the page has only a link to this image, since it fetches nothing";
    let help =
        "article.md keeps the image; to have it in the page too, save it in the article's folder";
    let is_on_the_web = !is_embedded_image(dest_url) && !is_a_path(dest_url);
    is_on_the_web.then(|| InputError::at(span, problem, help))
}
