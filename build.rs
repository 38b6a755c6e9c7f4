//! Lists the catalogues in `languages/`, so that a further language is only a further file.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=languages");
    let mut entries = Vec::new();
    for file in fs::read_dir("languages")? {
        let name = file?.file_name();
        if let Some(code) = name.to_string_lossy().strip_suffix(".ftl") {
            let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/languages/{code}.ftl\")");
            entries.push(format!("({code:?}, include_str!({path}))"));
        }
    }
    entries.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    fs::write(
        out.join("catalogues.rs"),
        format!("&[{}]", entries.join(", ")),
    )
}
