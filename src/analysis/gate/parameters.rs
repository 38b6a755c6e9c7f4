//! What the two sides of a row were set up to do differently.

use super::row::Row;
use crate::game::Direction;
use crate::game::params::spelled;
use crate::support::text::shortest;

impl Row<'_> {
    /// Each as `beta: 10 -> 1`.
    pub fn changed_parameters(&self) -> Vec<String> {
        let (Some(old), Some(new)) = (self.old, self.new) else {
            return Vec::new();
        };
        let mut changes = Vec::new();
        let [before, after] = [old, new].map(|group| match group.better() {
            Direction::Target(target) => Some(format!("near {}", shortest(target))),
            Direction::Unstated => None,
            direction => Some(direction.word().into()),
        });
        if let Some((before, after)) = before.zip(after).filter(|(before, after)| before != after) {
            changes.push(format!("better: {before} -> {after}"));
        }
        if !self.is_about_outcomes() {
            return changes;
        }
        let (old, new) = (&old.cell.setup, &new.cell.setup);
        if old.game != new.game {
            changes.push(format!("game: {} -> {}", old.game, new.game));
        }
        if old.strategy != new.strategy {
            changes.push(format!("strategy: {} -> {}", old.strategy, new.strategy));
        }
        for (key, before) in old.params.0.iter() {
            if let Some(after) = new.params.0.get(key)
                && before != after
                && old.lists.in_full(before) != new.lists.in_full(after)
            {
                changes.push(format!("{key}: {} -> {}", spelled(before), spelled(after)));
            }
        }
        changes
    }
}
