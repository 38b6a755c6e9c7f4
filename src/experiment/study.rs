//! One `[[study]]`: read, counted, and then expanded into cells.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::budget::{Budget, Sampling, distinct_counts};
use super::strategy::{Dimension, Entrant};
use super::{Order, optional_text, too_many_cells};
use crate::game::params::{Lists, Params};
use crate::game::registry::Registry;
use crate::game::tally::Tally;
use crate::game::{Game, Setup};
use crate::results::{Cell, Study};
use crate::support::input::{InputError, Node};

pub(super) const KEYS: [&str; 12] = [
    "id",
    "game",
    "title",
    "description",
    "n",
    "strategies",
    "seed",
    "seeds",
    "trials",
    "precision",
    "max_trials",
    "extras",
];

pub(super) struct Draft<'a> {
    pub study: Study,
    node: &'a Node,
    game: &'a dyn Game,
    /// The game's own keys.
    dimensions: Vec<Dimension>,
    entrants: Vec<(Entrant<'a>, Arc<[u64]>)>,
}

fn cell_count(of_the_game: &[Dimension], entrant: &Entrant, sizes: usize) -> usize {
    let counts = of_the_game
        .iter()
        .chain(&entrant.dimensions)
        .map(|dimension| dimension.values.len());
    counts
        .chain([sizes, entrant.sampling.seeds().len()])
        .fold(1, usize::saturating_mul)
}

impl<'a> Draft<'a> {
    /// Takes its number of cells from `room`.
    pub fn read(
        node: &'a Node,
        sampling: &Sampling,
        folder: &Path,
        registry: &'a Registry,
        room: &mut usize,
    ) -> Result<Self, InputError> {
        let games: Vec<_> = registry
            .games()
            .map(|game| (game.about().name, game))
            .collect();
        let game = node
            .peek("game")
            .map(|name| name.pick(&games))
            .transpose()?;
        let params = game.map_or_else(
            || registry.games().flat_map(Game::params).collect(),
            Game::params,
        );
        let keys: Vec<&str> = KEYS
            .into_iter()
            .chain(params.iter().map(|param| param.name))
            .collect();
        let fields = node.fields("a study", &keys)?;
        let game = fields.require("game", "\"guess\"")?.pick(&games)?;
        let about = game.about();

        let sampling = sampling.refined(&fields)?;
        let read_sizes = |node| distinct_counts(node, 1..=about.max_n).map(Arc::<[u64]>::from);
        let sizes = fields.read("n", read_sizes)?;
        let dimensions = Dimension::read_all(&params, &fields)?;
        let strategies = fields.require(
            "strategies",
            &format!("[\"{}\"]", game.strategies()[0].name),
        )?;
        if strategies.items().is_empty() {
            return Err(strategies.must_be("at least one strategy", "`guesslab list` shows them"));
        }
        let mut entrants = Vec::new();
        for item in strategies.items() {
            let entrant = Entrant::read(item, game, &sampling, folder, registry)?;
            let sizes = match (item.peek("n"), &sizes) {
                (None, Some(sizes)) => Arc::clone(sizes),
                (own, _) => read_sizes(own.map_or_else(|| fields.require("n", "100"), Ok)?)?,
            };
            let cells = cell_count(&dimensions, &entrant, sizes.len());
            *room = room
                .checked_sub(cells)
                .ok_or_else(|| too_many_cells(item))?;
            entrants.push((entrant, sizes));
        }

        let extras = fields
            .get("extras")
            .map_or(&[][..], Node::items)
            .iter()
            .map(|extra| Ok(extra.choice(about.extras)?.into()));
        let study = Study {
            id: fields
                .read("id", Node::name)?
                .unwrap_or_else(|| about.name.into()),
            game: about.name.into(),
            title: optional_text(&fields, "title")?,
            description: optional_text(&fields, "description")?,
            extras: extras.collect::<Result<_, _>>()?,
        };
        Ok(Self {
            study,
            node,
            game,
            dimensions,
            entrants,
        })
    }

    pub fn share_long_lists(&mut self, lists: &mut Lists) {
        let mut all_cells = 0;
        for (entrant, sizes) in &mut self.entrants {
            let cells = cell_count(&self.dimensions, entrant, sizes.len());
            all_cells += cells;
            for dimension in &mut entrant.dimensions {
                dimension.share_long_lists(cells, lists);
            }
        }
        for dimension in &mut self.dimensions {
            dimension.share_long_lists(all_cells, lists);
        }
    }

    pub fn expand(
        &self,
        lists: &Lists,
        planned: &mut Vec<(Cell, Order)>,
    ) -> Result<(), InputError> {
        let mut seen = HashSet::new();
        for (entrant, sizes) in &self.entrants {
            let dimensions: Vec<&Dimension> =
                self.dimensions.iter().chain(&entrant.dimensions).collect();
            for mut combination in 0..dimensions
                .iter()
                .map(|dimension| dimension.values.len())
                .product()
            {
                let (mut params, mut swept) = (entrant.fixed.clone(), Params::default());
                for dimension in dimensions.iter().rev() {
                    dimension.apply(
                        combination % dimension.values.len(),
                        &mut params,
                        &mut swept,
                    );
                    combination /= dimension.values.len();
                }
                let label = swept.appended_to(&entrant.label);
                for &n in sizes.iter() {
                    if !seen.insert((label.clone(), n)) {
                        let problem = format!(
                            "two cells of the study `{}` have the label `{label}` and n = {n}",
                            self.study.id
                        );
                        let help =
                            "give one of them a `label` of its own, or remove the repeated value";
                        return Err(InputError::at(&entrant.node.span, problem, help));
                    }
                    let setup = self.completed(entrant, n, params.clone(), lists)?;
                    planned.extend(
                        entrant
                            .sampling
                            .seeds()
                            .iter()
                            .map(|&seed| self.cell(entrant, &label, &swept, &setup, seed)),
                    );
                }
            }
        }
        Ok(())
    }

    fn completed(
        &self,
        entrant: &Entrant,
        n: u64,
        params: Params,
        lists: &Lists,
    ) -> Result<Setup, InputError> {
        let mut setup = Setup {
            game: self.study.game.clone(),
            strategy: entrant.name.into(),
            n,
            params,
            lists: lists.clone(),
        };
        self.game.complete(&mut setup).map_err(|refusal| {
            let blamed = entrant
                .node
                .peek(refusal.key())
                .or_else(|| self.node.peek(refusal.key()))
                .unwrap_or(entrant.node);
            refusal.placed_at(&blamed.span)
        })?;
        Ok(setup)
    }

    fn cell(
        &self,
        entrant: &Entrant,
        label: &str,
        swept: &Params,
        setup: &Setup,
        seed: u64,
    ) -> (Cell, Order) {
        let budget = entrant.sampling.budget();
        let (trials, precision) = match budget {
            Budget::Trials(trials) => (trials, None),
            Budget::Precision { half_width, .. } => (0, Some(half_width)),
        };
        let cell = Cell {
            study: self.study.id.clone(),
            label: label.into(),
            base_label: entrant.label.clone(),
            swept: swept.clone(),
            setup: setup.clone(),
            seed,
            trials,
            precision,
            deterministic: match &entrant.program {
                Some(program) => program.is_deterministic && self.game.has_no_chance(setup),
                None => self.game.is_deterministic(setup),
            },
            exact_mean: None,
            tally: Tally::default(),
        };
        (
            cell,
            Order {
                budget,
                program: entrant.program.clone(),
            },
        )
    }
}
