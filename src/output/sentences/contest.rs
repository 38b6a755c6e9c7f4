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
    let interactions = say!(language, "attributes-interactions");
    causes.push((interactions, found.shares.interaction));
    causes
}

pub fn attribute_shares(found: &AttributeShares, language: &Language) -> String {
    let part = |(cause, share): (String, Estimate)| {
        let share = language.share(&share);
        say!(language, "attributes-part", share, cause)
    };
    let parts = Vec::from_iter(causes(found, language).into_iter().map(part));
    say!(language, "attributes-shares", parts = language.list(&parts))
}
