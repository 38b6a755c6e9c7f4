//! One value of a parameter.

use std::any::Any;
use std::sync::Arc;

use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Setting {
    /// Its one spelling, for labels, results and random streams.
    pub stored: Value,
    /// What a parameter with a syntax of its own was read as.
    pub(super) parsed: Option<Arc<dyn Any + Send + Sync>>,
}

impl Setting {
    /// A number, a count or a word.
    pub fn plain(stored: Value) -> Self {
        Self {
            stored,
            parsed: None,
        }
    }

    pub fn with_parsed(stored: Value, parsed: impl Any + Send + Sync) -> Self {
        Self {
            stored,
            parsed: Some(Arc::new(parsed)),
        }
    }

    pub fn parsed<T: Any>(&self) -> Option<&T> {
        self.parsed.as_deref()?.downcast_ref()
    }
}
