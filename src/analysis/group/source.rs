//! Where a group's numbers come from.

use crate::game::{AnyGame, Measure, Terms, Variable};
use crate::results::StoredCell;
use crate::stats::{BlockedMean, Blocks, Histogram};

/// Which numbers of a cell are meant, and who knows more about them.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub terms: &'a Terms,
    pub game: Option<&'a dyn AnyGame>,
    pub variable: Variable,
}

impl<'a> Source<'a> {
    pub fn measure(self) -> &'a Measure {
        self.terms.describe(self.variable)
    }

    pub fn is_lead(self) -> bool {
        self.terms.is_for_two() && self.variable == Variable::Outcome
    }

    pub fn histogram(self, cell: &StoredCell) -> &Histogram {
        match self.variable {
            Variable::Outcome => &cell.tally.histogram,
            Variable::Measure(_) => &cell.tally.measures[&self.measure().name],
        }
    }

    /// `None` unless the cell is paired.
    fn blocks(self, cell: &StoredCell) -> Option<&Blocks> {
        match self.variable {
            Variable::Outcome => Some(&cell.tally.blocks).filter(|blocks| !blocks.is_empty()),
            Variable::Measure(_) => cell.tally.measure_blocks.get(&self.measure().name),
        }
    }

    pub fn of_errors(self) -> Option<Self> {
        let name = &self.terms.error_measure()?.name;
        let variable = Variable::Measure(self.terms.find_measure(name)?);
        (self.variable == Variable::Outcome).then_some(Self { variable, ..self })
    }

    pub fn blocked(self, seeds: &[&StoredCell]) -> Option<BlockedMean> {
        let mut of_each_seed = Vec::new();
        for cell in seeds {
            of_each_seed.push((self.blocks(cell)?, cell.trials));
        }
        Some(BlockedMean::of(&of_each_seed, self.terms.resolution))
    }
}
