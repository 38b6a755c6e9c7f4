//! Whether two paths name one file, even one that does not exist yet.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// More links in a row than this are a circle.
const MOST_LINKS: usize = 40;

/// Devices and pipes never do, since writing to one twice loses nothing.
pub fn name_one_file(one: &Path, other: &Path) -> bool {
    match (fs::metadata(one), fs::metadata(other)) {
        (Ok(first), Ok(second)) if !first.is_file() || !second.is_file() => false,
        (Ok(_), Ok(_)) => {
            same_file::is_same_file(one, other).unwrap_or_else(|_| resolved(one) == resolved(other))
        }
        // The usual file systems there ignore case.
        _ if cfg!(any(windows, target_os = "macos")) => {
            resolved(one).to_string_lossy().to_lowercase()
                == resolved(other).to_string_lossy().to_lowercase()
        }
        _ => resolved(one) == resolved(other),
    }
}

/// Where a file written to `path` would lie.
pub fn resolved(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let mut place = PathBuf::new();
    for part in absolute.components() {
        if part == Component::ParentDir {
            place.pop();
        } else {
            place.push(part);
            follow_links(&mut place);
            place = canonical_if_possible(place);
        }
    }
    place
}

/// Unlike `canonicalize`, this follows a link to a file that is not there.
fn follow_links(place: &mut PathBuf) {
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&place) else {
            return;
        };
        place.pop();
        place.push(target);
    }
}

/// Of a file that is not there, only the folder has a canonical name.
fn canonical_if_possible(place: PathBuf) -> PathBuf {
    let in_its_folder = || {
        let folder = place.parent()?.canonicalize().ok()?;
        Some(folder.join(place.file_name()?))
    };
    let real = place.canonicalize().ok().or_else(in_its_folder);
    real.unwrap_or(place)
}
