//! Finds the nearest of many targets: one search over tiles estimates the cost of each, and the
//! few that come close to the best are then walked out in full.

use alloc::vec::Vec;
use core::ops::Range;

use super::crossings::{Crossings, FAR, Lanes};
use super::ground::step_cost;
use super::layer::View;
use super::planner::{Planner, tile_area};
use super::search::{Aim, Entry, NEVER, Quest};
use super::sheet::Place;
use super::steps::{Spot, air_distance};
use crate::grid::{Cell, Chunk};

/// The most cells by which the detours to portals are taken to inflate an estimate.
const DOUBT_CELLS: i64 = 8;
/// The most targets that are walked out.
const FINALISTS: usize = 8;

/// Working memory, kept between queries so that they do not allocate.
#[derive(Default)]
pub struct Shortlist {
    /// Each target that was met, after its estimated cost.
    targets: Vec<(i64, Cell)>,
    /// The targets of each square of the search, once they have been asked for.
    ranges: Vec<Option<Range<usize>>>,
    cells: Vec<Cell>,
    costs: Vec<Lanes>,
}

struct Hunt<'a, F> {
    view: View<'a>,
    list: &'a mut Shortlist,
    wanted: F,
    best: i64,
    /// [`DOUBT_CELLS`] as a cost.
    doubt: i64,
}

impl<F: FnMut(Chunk, &mut Vec<Cell>)> Hunt<'_, F> {
    fn targets_of(&mut self, place: Place, square: usize) -> Range<usize> {
        let Shortlist {
            targets,
            ranges,
            cells,
            ..
        } = self.list;
        if ranges.len() <= square {
            ranges.resize(square + 1, None);
        }
        let range = ranges[square].get_or_insert_with(|| {
            let first = targets.len();
            cells.clear();
            (self.wanted)(place, cells);
            targets.extend(
                cells
                    .iter()
                    .filter(|cell| cell.chunk() == place)
                    .map(|&cell| (NEVER, cell)),
            );
            first..targets.len()
        });
        range.clone()
    }

    /// How far an estimate may be too high and still matter: a long way is allowed more error.
    fn doubt(&self) -> i64 {
        (self.doubt - self.best / 16).max(0)
    }
}

impl<'a, F: FnMut(Chunk, &mut Vec<Cell>)> Quest<'a> for Hunt<'a, F> {
    fn crossings(&self, place: Place) -> Option<&'a Crossings> {
        Some(&self.view.tile(place).field().crossings)
    }

    fn enter(&mut self, place: Place, square: usize, entries: &[Entry]) {
        let range = self.targets_of(place, square);
        let Shortlist { targets, costs, .. } = self.list;
        for (estimate, cell) in &mut targets[range] {
            costs.clear();
            costs.extend(self.view.tile(place).field().costs_from(Spot::of(*cell)));
            for entry in entries {
                let rest = costs.as_flattened()[entry.portal as usize];
                if rest < FAR {
                    *estimate = (*estimate).min(entry.cost + i64::from(rest));
                }
            }
            self.best = self.best.min(*estimate);
        }
    }

    fn bound(&self) -> i64 {
        self.best + self.doubt() + 1
    }
}

impl Shortlist {
    /// Writes the way to the nearest target to the empty `path`. `from` must be open.
    pub fn find(
        &mut self,
        view: View,
        planner: &mut Planner,
        from: Cell,
        wanted: impl FnMut(Chunk, &mut Vec<Cell>),
        path: &mut Vec<Cell>,
    ) -> Option<Cell> {
        self.targets.clear();
        self.ranges.clear();
        let cell_cost = step_cost(view.cost(from), view.cost(from), false);
        let mut hunt = Hunt {
            view,
            list: self,
            wanted,
            best: NEVER,
            doubt: DOUBT_CELLS * i64::from(cell_cost),
        };
        let (place, start) = (from.chunk(), Spot::of(from));
        let tile = view.tile(place);
        hunt.targets_of(place, 0);
        let Shortlist {
            targets,
            cells,
            costs,
            ..
        } = hunt.list;
        cells.clear();
        cells.extend(
            targets
                .iter()
                .map(|&(_, cell)| cell)
                .filter(|&cell| tile.region(Spot::of(cell)) == tile.region(start)),
        );
        if let Some((cell, cost)) = planner.local.run(view, tile_area(from), from, cells, NEVER) {
            targets.push((cost, cell));
            hunt.best = cost;
        }
        let mut exits = core::mem::take(costs);
        exits.clear();
        exits.extend(tile.field().costs_from(start));
        let aim = Aim {
            toward: from,
            rate: 0,
            most_expansions: usize::MAX,
        };
        planner.searches[0].run(place, &exits, aim, &mut hunt);

        let (bound, doubt) = (hunt.bound().min(NEVER), hunt.doubt());
        self.costs = exits;
        self.targets.retain(|&(estimate, _)| estimate < bound);
        for (estimate, cell) in &mut self.targets {
            *estimate =
                (*estimate - doubt).max((air_distance(from, *cell) * view.cheapest()).into());
        }
        let mut best: Option<(i64, Cell)> = None;
        for _ in 0..FINALISTS {
            let hopeful = self.targets.iter().copied().min();
            let Some((_, cell)) = hopeful.filter(|&hopeful| best.is_none_or(|best| hopeful < best))
            else {
                break;
            };
            self.targets.retain(|&(_, other)| other != cell);
            planner.plan(view, from, cell);
            let cost = planner.route.cost(view);
            if best.is_none_or(|best| (cost, cell) < best) {
                best = Some((cost, cell));
                path.clear();
                planner.route.write(path);
            }
        }
        best.map(|(_, cell)| cell)
    }
}
