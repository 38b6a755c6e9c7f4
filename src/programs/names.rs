//! Programs that go by another name on some systems.

use std::sync::LazyLock;

/// On Windows, `python3` is missing or opens the Store, and no virtual environment has it.
pub fn name_on_this_system(program: &str) -> &str {
    static PYTHON: LazyLock<&str> = LazyLock::new(python_of_windows);
    if cfg!(windows) && program == "python3" {
        *PYTHON
    } else {
        program
    }
}

fn python_of_windows() -> &'static str {
    let places = std::env::var_os("PATH").unwrap_or_default();
    let first_with = |name| {
        std::env::split_paths(&places).find(|place| place.join(name).symlink_metadata().is_ok())
    };
    // Unless Python has come from the Store, the `python` in that folder only opens the Store too.
    let may_lack_python =
        first_with("python.exe").is_none_or(|place| place.ends_with("WindowsApps"));
    if may_lack_python && first_with("py.exe").is_some() {
        "py"
    } else {
        "python"
    }
}
