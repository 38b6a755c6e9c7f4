//! Hashes the engine's sources, by which the program tells whether its build for browsers is stale.

use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src");
    let mut hash = 0xcbf2_9ce4_8422_2325;
    absorb(Path::new("src"), &mut hash)?;
    println!("cargo::rustc-env=ENGINE_FINGERPRINT={hash:016x}");
    Ok(())
}

/// By FNV-1a. Files of tests play no game, and a checkout may have added carriage returns.
fn absorb(path: &Path, hash: &mut u64) -> io::Result<()> {
    if path.file_stem().is_some_and(|name| name == "tests") {
        return Ok(());
    }
    if path.is_dir() {
        let mut entries = fs::read_dir(path)?
            .map(|entry| Ok(entry?.path()))
            .collect::<io::Result<Vec<_>>>()?;
        entries.sort();
        return entries.iter().try_for_each(|entry| absorb(entry, hash));
    }
    if path.extension().is_some_and(|ending| ending == "rs") {
        for byte in fs::read(path)?.into_iter().filter(|&byte| byte != b'\r') {
            *hash = (*hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }
    Ok(())
}
