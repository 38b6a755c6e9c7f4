//! The live panel's part of a page: the engine for browsers, its scripts and its style.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::scripts;

pub const STYLE: &str = include_str!("../../../templates/live/style.css");
/// How the names of its messages begin.
pub const MESSAGES: &str = "live-";
const WORKER: &str = include_str!("../../../templates/live/worker.js");
const SCRIPTS: [&str; 7] = [
    include_str!("../../../templates/live/engine.js"),
    include_str!("../../../templates/live/values.js"),
    include_str!("../../../templates/live/controls.js"),
    include_str!("../../../templates/live/charts.js"),
    include_str!("../../../templates/live/figures.js"),
    include_str!("../../../templates/live/walk.js"),
    include_str!("../../../templates/live/panel.js"),
];

/// Gzipped WebAssembly. `None` if it was built from other sources than this program, and so might play
/// other games.
pub const ENGINE: Option<&[u8]> = {
    let built_from = include_bytes!("../../../templates/live/engine.fingerprint");
    if built_from.eq_ignore_ascii_case(guesslab_engine::FINGERPRINT.as_bytes()) {
        Some(include_bytes!("../../../templates/live/engine.wasm.gz"))
    } else {
        None
    }
};

pub fn script_elements() -> String {
    format!(
        "\n<script type=\"text/plain\" id=\"live-engine\">{}</script>\
         \n<script type=\"text/plain\" id=\"live-worker\">\n{}</script>\
         \n<script type=\"module\">\n{}</script>",
        BASE64_STANDARD.encode(ENGINE.unwrap_or_default()),
        scripts::joined(&[WORKER]),
        scripts::of_widget(&SCRIPTS)
    )
}
