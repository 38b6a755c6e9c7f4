//! The author's own pictures. They are stored with the text, so that results alone give the page.

use std::fs;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Tag};

use super::{links, mask, prose_of, take_formulas};
use crate::results::TextFile;
use crate::support::files;
use crate::support::input::InputError;
use crate::support::text::{excerpt, slug};

/// Of all together.
const MOST_MEGABYTES: u64 = 32;
/// The ending of each kind of file, and its media type.
pub const KINDS: [(&str, &str); 7] = [
    ("png", "png"),
    ("jpg", "jpeg"),
    ("jpeg", "jpeg"),
    ("gif", "gif"),
    ("webp", "webp"),
    ("avif", "avif"),
    ("svg", "svg+xml"),
];

pub struct Picture {
    /// As the text has it.
    pub address: String,
    /// From the article's folder.
    pub path: String,
    /// Of its copy, within the output folder.
    pub copy: String,
    media_type: &'static str,
    pub bytes: Vec<u8>,
}

impl Picture {
    /// In the fragment of its address, by which the page's script finds it.
    pub fn id(&self) -> &str {
        self.copy.trim_start_matches("figures/")
    }

    pub fn data_address(&self) -> String {
        let (kind, data) = (self.media_type, BASE64_STANDARD.encode(&self.bytes));
        format!("data:image/{kind};base64,{data}#{}", self.id())
    }
}

/// The one that the text shows by that address.
pub(super) fn at<'a>(address: &str, pictures: &'a [Picture]) -> Option<&'a Picture> {
    pictures.iter().find(|picture| picture.address == address)
}

fn path_of(address: &str) -> String {
    let path = address.split(['?', '#']).next().unwrap_or_default();
    let decoded = percent_decode_str(path).decode_utf8_lossy();
    let path = decoded.replace('\\', "/");
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split('/').filter(|part| *part != ".") {
        if part != ".." || parts.pop_if(|last| !["..", ""].contains(last)).is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

fn kind_of(path: &Path) -> Option<(&'static str, &'static str)> {
    let ending = path.extension()?.to_ascii_lowercase();
    KINDS.into_iter().find(|&(known, _)| ending == known)
}

pub(super) fn stored_in(file: &TextFile) -> Vec<Picture> {
    let picture = |(number, (address, stored)): (usize, (&String, &String))| {
        let path = path_of(address);
        let (ending, media_type) = kind_of(path.as_ref())?;
        let stem = slug(&Path::new(&path).file_stem()?.to_string_lossy());
        Some(Picture {
            address: address.clone(),
            copy: format!("figures/picture-{number}-{stem}.{ending}"),
            path,
            media_type,
            bytes: BASE64_STANDARD.decode(stored).ok()?,
        })
    };
    (1..).zip(&file.pictures).filter_map(picture).collect()
}

/// Stores in `file` the pictures that its text shows, and gives an error for each that it cannot. A text
/// that comes from stored results has them already.
pub fn attach(file: &mut TextFile) -> Vec<InputError> {
    let Some(path) = &file.path else {
        return Vec::new();
    };
    let mut masked = prose_of(&mask::cleaned(&file.text));
    take_formulas(&mut masked);
    let mut room = MOST_MEGABYTES << 20;
    let mut mistakes = Vec::new();
    for (event, span) in mask::events(&masked) {
        if let Event::Start(Tag::Image { dest_url, .. }) = event
            && links::is_a_path(&dest_url)
            && !file.pictures.contains_key(&*dest_url)
        {
            match read(files::folder_of(path), &path_of(&dest_url), &mut room) {
                Ok(bytes) => {
                    let stored = BASE64_STANDARD.encode(bytes);
                    file.pictures.insert(dest_url.to_string(), stored);
                }
                Err((fault, help)) => {
                    let problem = format!("the picture `{}` {fault}", excerpt(&dest_url, 120));
                    mistakes.push(InputError::at(&span, problem, help));
                }
            }
        }
    }
    mistakes
}

/// Somebody else's article must not get a private file published. The error is what is wrong, and the help.
fn read(folder: &Path, path: &str, room: &mut u64) -> Result<Vec<u8>, (String, &'static str)> {
    const WHERE: &str = "put it into the article's folder or below, and give its path from there";
    let unreadable = |error| {
        let help = "give its path from the article's folder, with %23 for a # in its name";
        (format!("cannot be read: {error}"), help)
    };
    let real = folder.join(path).canonicalize().map_err(unreadable)?;
    let way = real.strip_prefix(folder.canonicalize().map_err(unreadable)?);
    let is_hidden = |part: &std::ffi::OsStr| part.as_encoded_bytes().starts_with(b".");
    if Path::new(path).has_root() || !way.is_ok_and(|way| !way.iter().any(is_hidden)) {
        return Err(("is hidden, or outside the article's folder".into(), WHERE));
    }
    if kind_of(&real).and(kind_of(path.as_ref())).is_none() || !real.is_file() {
        let help = "save it as PNG, JPEG, GIF, WebP, AVIF or SVG";
        return Err(("is no file that browsers show".into(), help));
    }
    let size = fs::metadata(&real).map_err(unreadable)?.len();
    let too_large = format!("takes the article past the limit of {MOST_MEGABYTES} MB");
    *room = room.checked_sub(size).ok_or((too_large, "scale it down"))?;
    fs::read(&real).map_err(unreadable)
}
