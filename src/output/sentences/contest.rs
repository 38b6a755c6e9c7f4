//! What a game for two has shown.

use crate::analysis::attribute_shares::AttributeShares;
use crate::content::{Language, say};
use crate::stats::Estimate;

/// Each with its name, and luck first. They sum to one.
pub fn causes(found: &AttributeShares, language: &Language) -> Vec<(String, Estimate)> {
    let mut causes = vec![(language.word("luck"), found.shares.chance)];
    for (name, &share) in found.attributes.iter().zip(&found.shares.factors) {
        causes.push((language.word(name), share));
    }
    causes.push((
        say!(language, "attributes-interactions"),
        found.shares.interaction,
    ));
    causes
}

pub fn attribute_shares(found: &AttributeShares, language: &Language) -> String {
    let mut parts = Vec::new();
    for (cause, share) in causes(found, language) {
        let share = language.share(&share);
        parts.push(say!(
            language,
            "attributes-part",
            share = share,
            cause = cause
        ));
    }
    say!(language, "attributes-shares", parts = language.list(&parts),)
}
