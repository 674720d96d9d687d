//! Finds the way between two cells: directly, inside a tile, over tiles or over blocks.

use alloc::vec::Vec;

use super::crossings::{Crossings, FAR, LANES, Lanes, relax};
use super::field::Track;
use super::ground::step_cost;
use super::layer::View;
use super::local::{FLOORS, LocalSearch, WIDEST};
use super::route::Route;
use super::search::{Aim, Entry, NEVER, Passage, Quest, Search};
use super::sheet::{Place, child, parent};
use super::shortcut::Shortcut;
use super::steps::{Heading, Leg, Spot, air_distance};
use crate::grid::{Area, Cell, Size};

/// Estimates are inflated to this many 64ths, which settles the ties that open ground is full of.
const GREED: [u32; 2] = [68, 72];
/// Up to this air distance a search over tiles is tried first, since it needs no block repaired.
const NEAR: u32 = 480;
/// When such a search takes more expansions than this, the way is long after all.
const NEAR_EXPANSIONS: usize = 32;

/// Ways of up to this many steps are checked by the exact search.
const SHORT: u32 = 48;

/// One end of a way.
#[derive(Default)]
struct End {
    cell: Cell,
    /// The costs to the portals of its tile, and of its block.
    costs: [Vec<Lanes>; 2],
}

impl End {
    fn set(&mut self, view: View, cell: Cell) {
        self.cell = cell;
        self.costs[0].clear();
        self.costs[0].extend(view.tile(cell.chunk()).field().costs_from(Spot::of(cell)));
    }

    fn place(&self, level: usize) -> Place {
        if level == 0 {
            self.cell.chunk()
        } else {
            parent(self.cell.chunk()).0
        }
    }

    fn widen_to_block(&mut self, view: View) {
        let (block, tile) = parent(self.cell.chunk());
        let (network, [in_tile, in_block]) = (view.network(block), &mut self.costs);
        in_block.clear();
        in_block.resize(network.crossings.groups(), [FAR; LANES]);
        for (&node, &cost) in network.nodes(tile).iter().zip(in_tile.as_flattened()) {
            if cost < FAR {
                relax(in_block, network.crossings.row(node.into()), cost);
            }
        }
    }

    /// Appends the passages toward a portal of the block, and returns the portal of the tile at
    /// which they start.
    fn leave_block(&self, view: View, portal: usize, passages: &mut Vec<Passage>) -> usize {
        let (block, tile) = parent(self.cell.chunk());
        let network = view.network(block);
        let nodes = network.nodes(tile);
        let mut best = u64::MAX;
        for (exit, (&node, cost)) in nodes.iter().zip(self.costs[0].as_flattened()).enumerate() {
            let total = cost.wrapping_add(network.crossings.cost(node.into(), portal));
            best = best.min((total as u64) << u32::BITS | exit as u64);
        }
        let exit = best as u32 as usize;
        unpack(
            view,
            Passage {
                place: block,
                from: nodes[exit].into(),
                to: portal,
            },
            passages,
        );
        exit
    }
}

/// Appends the passages over tiles that make up one over a block.
#[inline]
fn unpack(view: View, over_block: Passage, passages: &mut Vec<Passage>) {
    passages.extend(
        view.network(over_block.place)
            .hops(over_block.from, over_block.to)
            .map(|(tile, from, to)| Passage {
                place: child(over_block.place, tile),
                from,
                to,
            }),
    );
}

/// A search for one cell.
struct Errand<'a> {
    view: View<'a>,
    level: usize,
    goal: Place,
    goal_costs: &'a [i32],
    /// The only block that a search over tiles may enter.
    fence: Option<Place>,
    cost: i64,
    arrival: Option<Entry>,
}

impl<'a> Quest<'a> for Errand<'a> {
    #[inline]
    fn crossings(&self, place: Place) -> Option<&'a Crossings> {
        if self.level == 1 {
            return Some(&self.view.network(place).crossings);
        }
        let is_inside = self.fence.is_none_or(|block| parent(place).0 == block);
        is_inside.then(|| &self.view.tile(place).field().crossings)
    }

    #[inline]
    fn enter(&mut self, place: Place, _square: usize, entries: &[Entry]) {
        if place == self.goal {
            for entry in entries {
                let rest = self.goal_costs[entry.portal as usize];
                if rest < FAR && entry.cost + i64::from(rest) < self.cost {
                    (self.cost, self.arrival) = (entry.cost + i64::from(rest), Some(*entry));
                }
            }
        }
    }

    #[inline]
    fn bound(&self) -> i64 {
        self.cost
    }
}

/// Working memory, kept between queries so that they do not allocate.
pub struct Planner {
    pub route: Route,
    pub local: LocalSearch,
    pub searches: [Search; 2],
    ends: [End; 2],
    /// The cost of the best way so far.
    cost: i64,
    /// That way, if it passes a portal: the portals in the tiles of its ends, and what lies between.
    portals: Option<[usize; 2]>,
    passages: Vec<Passage>,
    over_blocks: Vec<Passage>,
    tracks: Vec<Track>,
    legs: Vec<Leg>,
}

impl Planner {
    pub fn new(size: Size) -> Self {
        Self {
            route: Route::default(),
            local: LocalSearch::new(),
            searches: [Search::new(size, 0), Search::new(size, 1)],
            ends: Default::default(),
            cost: NEVER,
            portals: None,
            passages: Vec::new(),
            over_blocks: Vec::new(),
            tracks: Vec::new(),
            legs: Vec::new(),
        }
    }

    /// Sets `self.route`. The cells must be in one component.
    pub fn plan(&mut self, view: View, from: Cell, to: Cell) {
        self.route.start(from);
        let distance = air_distance(from, to);
        let least = i64::from(distance * view.cheapest());
        if let Some(shortcut) = Shortcut::find(view, from, to, Heading::NONE, |cost| cost <= least)
        {
            return self.route.take_shortcut(shortcut);
        }
        (self.cost, self.portals) = (NEVER, None);
        self.ends[0].set(view, from);
        self.ends[1].set(view, to);
        let tile = view.tile(from.chunk());
        let (start, goal) = (Spot::of(from), Spot::of(to));
        if from.chunk() == to.chunk() && tile.region(start) == tile.region(goal) {
            let found = self.local.run(view, tile_area(from), from, &[to], NEVER);
            self.cost = found.map_or(NEVER, |(_, cost)| cost);
        }
        if distance > NEAR || !self.search(view, 0, None, NEAR_EXPANSIONS) {
            let block = self.ends[0].place(1);
            if block == self.ends[1].place(1) {
                self.search(view, 0, Some(block), usize::MAX);
            }
            self.ends
                .iter_mut()
                .for_each(|end| end.widen_to_block(view));
            self.search(view, 1, None, usize::MAX);
        }
        self.write_route(view);
        self.route.straighten(view);
        if from.floor.abs_diff(to.floor) < FLOORS as u32 && self.route.is_within(SHORT) {
            self.check(view, from, to, least);
        }
    }

    /// Replaces a short route if another is so much cheaper that it would break the promised bound.
    #[inline(never)]
    fn check(&mut self, view: View, from: Cell, to: Cell, least: i64) {
        let cheapest = view.cheapest() as u8;
        let bound = (self.route.cost(view) - 2 * i64::from(step_cost(cheapest, cheapest, false)))
            * 100
            / 115
            + 1;
        if bound <= least {
            return;
        }
        let reach = (bound / i64::from(step_cost(cheapest, cheapest, false)) / 2 + 1)
            .min((WIDEST / 2).into()) as i32;
        let ends = Area::between(from, to);
        let lowest = (ends.min.floor - 1).max(ends.max.floor + 1 - FLOORS).max(0);
        let middle = Cell::new(from.x.midpoint(to.x), lowest, from.z.midpoint(to.z));
        let area = Area {
            min: middle,
            max: middle.offset(0, FLOORS - 1, 0),
        }
        .widened(reach);
        if area.contains(from)
            && area.contains(to)
            && self.local.run(view, area, from, &[to], bound).is_some()
        {
            self.local.write_route(to, &mut self.route);
            self.route.straighten(view);
        }
    }

    /// Keeps the way that it finds, if that is the best so far. Returns whether it ran to its end.
    fn search(
        &mut self,
        view: View,
        level: usize,
        fence: Option<Place>,
        most_expansions: usize,
    ) -> bool {
        let ([start, goal], search) = (&self.ends, &mut self.searches[level]);
        let goal_costs = goal.costs[level].as_flattened();
        let mut errand = Errand {
            view,
            level,
            goal: goal.place(level),
            goal_costs,
            fence,
            cost: self.cost,
            arrival: None,
        };
        let aim = Aim {
            toward: goal.cell,
            rate: view.cheapest() * GREED[level],
            most_expansions,
        };
        let is_complete = search.run(start.place(level), &start.costs[level], aim, &mut errand);
        let Some(arrival) = errand.arrival else {
            return is_complete;
        };

        self.cost = errand.cost;
        self.passages.clear();
        if level == 0 {
            let first = search.trace(
                errand.goal,
                arrival,
                &start.costs[level],
                &errand,
                &mut self.passages,
            );
            self.passages.reverse();
            self.portals = Some([first, arrival.portal as usize]);
            return is_complete;
        }
        self.over_blocks.clear();
        let exit = search.trace(
            errand.goal,
            arrival,
            &start.costs[level],
            &errand,
            &mut self.over_blocks,
        );
        let first = start.leave_block(view, exit, &mut self.passages);
        for &passage in self.over_blocks.iter().rev() {
            unpack(view, passage, &mut self.passages);
        }
        let outward = self.passages.len();
        let last = goal.leave_block(view, arrival.portal as usize, &mut self.passages);
        self.passages[outward..].reverse();
        for passage in &mut self.passages[outward..] {
            (passage.from, passage.to) = (passage.to, passage.from);
        }
        self.portals = Some([first, last]);
        is_complete
    }

    fn write_route(&mut self, view: View) {
        let (from, to, route) = (self.ends[0].cell, self.ends[1].cell, &mut self.route);
        let Some([first, last]) = self.portals else {
            return self.local.write_route(to, route);
        };
        // Fetching all the tracks first lets their cache misses overlap.
        self.tracks.clear();
        self.tracks.extend(self.passages.iter().map(|passage| {
            view.tile(passage.place)
                .field()
                .track(passage.from, passage.to)
        }));
        let toward = |place: Place, start: Spot, portal: usize| {
            let tile = view.tile(place);
            let portal_at = tile.layout.portals.items[portal];
            (
                tile.field().legs(start, portal, portal_at.spot),
                portal_at.is_loose,
            )
        };
        let (legs, is_loose) = toward(from.chunk(), Spot::of(from), first);
        legs.for_each(|leg| route.push(leg, is_loose));
        for (passage, track) in self.passages.iter().zip(&self.tracks) {
            route.reach_floor(passage.place.floor);
            if let Some(legs) = track.legs() {
                legs.for_each(|leg| route.push(leg, track.is_loose()));
            } else {
                let entry = view.tile(passage.place).layout.portals.items[passage.from];
                toward(passage.place, entry.spot, passage.to)
                    .0
                    .for_each(|leg| route.push(leg, track.is_loose()));
            }
        }
        route.reach_floor(to.floor);
        let (legs, is_loose) = toward(to.chunk(), Spot::of(to), last);
        self.legs.clear();
        self.legs.extend(legs);
        for &leg in self.legs.iter().rev() {
            route.push(
                Leg {
                    heading: leg.heading.reversed(),
                    ..leg
                },
                is_loose,
            );
        }
    }
}

/// The cells of the tile of a cell's chunk.
pub fn tile_area(cell: Cell) -> Area {
    let Area { min, max } = cell.chunk().area();
    Area {
        min,
        max: max.offset(1, 0, 1),
    }
}
