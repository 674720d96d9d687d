//! An exact search, cell by cell, in a small window. It finds the ways that pass no portal, and
//! checks short ones, on which a detour to a portal would show.

use alloc::vec;
use alloc::vec::Vec;

use super::ground::step_cost;
use super::layer::View;
use super::route::Route;
use super::steps::{Heading, Leg, octile};
use crate::grid::{Area, CHUNK_SIDE, Cell};

/// Cells along each side of the window, which starts at a chunk's corner.
const SIDE: usize = 64;
/// The widest area that is sure to fit the window, with a cell to spare on each side.
pub const WIDEST: i32 = SIDE as i32 - CHUNK_SIDE - 1;
/// The most floors of an area.
pub const FLOORS: i32 = 4;
const FLOOR_LEN: usize = SIDE * SIDE;
const LEN: usize = FLOOR_LEN * FLOORS as usize;

/// How a cell was entered is kept below its cost: a heading, or one of these.
const FROM_BELOW: u32 = 8;
const FROM_ABOVE: u32 = 9;
const ENTRY_BITS: u32 = 4;

const HAS_STAIRS: u8 = 1;
const IS_GOAL: u8 = 2;
const IS_QUEUED: u8 = 4;

/// Working memory, kept between searches so that they do not allocate.
pub struct LocalSearch {
    origin: Cell,
    costs: Vec<u8>,
    flags: Vec<u8>,
    ways: Vec<u32>,
    /// Every cell that was ever queued, in order.
    queue: Vec<u16>,
    steps: Vec<u32>,
    /// A bit for each floor that has been read.
    loaded: u32,
}

impl LocalSearch {
    pub fn new() -> Self {
        Self {
            origin: Cell::default(),
            costs: vec![0; LEN],
            flags: vec![0; LEN],
            ways: vec![u32::MAX; LEN],
            queue: Vec::new(),
            steps: Vec::new(),
            loaded: 0,
        }
    }

    /// The goal that is cheapest to reach within the area, if that costs less than `bound`. Ties go
    /// to the least cell. The area holds the start and the goals, and fits the window.
    pub fn run(
        &mut self,
        view: View,
        area: Area,
        start: Cell,
        goals: &[Cell],
        bound: i64,
    ) -> Option<(Cell, i64)> {
        let around_goals = goals
            .iter()
            .map(|&goal| Area::from(goal))
            .reduce(Area::union)?;
        for index in self.queue.drain(..) {
            self.ways[usize::from(index)] = u32::MAX;
        }
        (self.origin, self.loaded) = (area.widened(1).min.chunk().cell(0), 0);
        for &cell in goals.iter().chain([&start]) {
            self.load(view, area, cell.floor);
        }
        for &goal in goals {
            let index = self.index(goal);
            self.flags[index] |= IS_GOAL;
        }
        let first = self.index(start);
        self.ways[first] = 0;
        self.queue.push(first as u16);

        // First in, first out is nearly in order of cost, and far cheaper than keeping the order.
        let mut limit = u32::try_from(bound - 1).unwrap_or(if bound > 0 { u32::MAX } else { 0 });
        let (mut best, mut next) = (None, 0);
        while let Some(&index) = self.queue.get(next) {
            next += 1;
            let index = usize::from(index) % LEN;
            self.flags[index] &= !IS_QUEUED;
            let (cell, cost) = (self.cell(index), self.ways[index] >> ENTRY_BITS);
            let Area { min, max } = around_goals;
            let gap = |at: i32, min: i32, max: i32| {
                min.wrapping_sub(at).max(at.wrapping_sub(max)).max(0) as u32
            };
            let rest = octile(gap(cell.x, min.x, max.x), gap(cell.z, min.z, max.z))
                .wrapping_mul(view.cheapest());
            if cost.wrapping_add(rest) > limit || !area.contains(cell) {
                continue;
            }
            if self.flags[index] & IS_GOAL == 0 {
                self.expand(index);
                self.take_stairs(view, area, cell);
            } else if best.is_none_or(|best| (cost, cell) < best) {
                (best, limit) = (Some((cost, cell)), cost);
            }
        }
        best.map(|(cost, cell)| (cell, cost.into()))
    }

    /// Sets the route to the way that the last search found to a goal.
    pub fn write_route(&mut self, goal: Cell, route: &mut Route) {
        self.steps.clear();
        let mut cell = goal;
        while let way @ 1.. = self.ways[self.index(cell)] {
            let entry = way % (1 << ENTRY_BITS);
            self.steps.push(entry);
            cell = match entry {
                FROM_BELOW => cell.offset(0, -1, 0),
                FROM_ABOVE => cell.offset(0, 1, 0),
                _ => Leg {
                    heading: Heading::from_bits(entry).reversed(),
                    steps: 1,
                }
                .end(cell),
            };
        }
        route.start(cell);
        for &entry in self.steps.iter().rev() {
            cell.floor += i32::from(entry == FROM_BELOW) - i32::from(entry == FROM_ABOVE);
            route.reach_floor(cell.floor);
            if entry < FROM_BELOW {
                route.push(
                    Leg {
                        heading: Heading::from_bits(entry),
                        steps: 1,
                    },
                    true,
                );
            }
        }
    }

    #[inline]
    fn expand(&mut self, index: usize) {
        let costs: &[u8; LEN] = self.costs.first_chunk().expect("the window has its length");
        let at = |x: i32, z: i32| index.wrapping_add_signed((z * SIDE as i32 + x) as isize) % LEN;
        let (cost, ways) = (self.ways[index] >> ENTRY_BITS, &mut self.ways[..LEN]);
        let mut better = 0_u32;
        for heading in Heading::ALL {
            let (x, z) = heading.offset();
            let next = at(x, z);
            let is_legal = costs[next].min(costs[at(x, 0)]).min(costs[at(0, z)]) != 0;
            let total =
                cost.wrapping_add(step_cost(costs[index], costs[next], heading.is_diagonal()));
            better |= u32::from(is_legal & (total < ways[next] >> ENTRY_BITS)) << heading.index();
        }
        while better != 0 {
            let heading = Heading::from_bits(better.trailing_zeros());
            better &= better - 1;
            let (x, z) = heading.offset();
            self.offer(
                index,
                at(x, z),
                heading.is_diagonal(),
                heading.index() as u32,
            );
        }
    }

    #[inline]
    fn take_stairs(&mut self, view: View, area: Area, cell: Cell) {
        let index = self.index(cell);
        if cell.floor < area.max.floor && self.flags[index] & HAS_STAIRS != 0 {
            self.load(view, area, cell.floor + 1);
            self.offer(index, index + FLOOR_LEN, false, FROM_BELOW);
        }
        if cell.floor > area.min.floor {
            self.load(view, area, cell.floor - 1);
            if self.flags[index - FLOOR_LEN] & HAS_STAIRS != 0 {
                self.offer(index, index - FLOOR_LEN, false, FROM_ABOVE);
            }
        }
    }

    #[inline]
    fn offer(&mut self, from: usize, to: usize, is_diagonal: bool, entry: u32) {
        let total = (self.ways[from] >> ENTRY_BITS)
            + step_cost(self.costs[from], self.costs[to], is_diagonal);
        if self.costs[to] != 0 && total < self.ways[to] >> ENTRY_BITS {
            self.ways[to] = total << ENTRY_BITS | entry;
            if self.flags[to] & IS_QUEUED == 0 {
                self.flags[to] |= IS_QUEUED;
                self.queue.push(to as u16);
            }
        }
    }

    /// Reads one floor of the area, unless that is done.
    #[inline]
    fn load(&mut self, view: View, area: Area, floor: i32) {
        let bit = 1 << (floor - self.origin.floor);
        if self.loaded & bit == 0 {
            self.loaded |= bit;
            self.read(
                view,
                Area {
                    min: Cell { floor, ..area.min },
                    max: Cell { floor, ..area.max },
                },
            );
        }
    }

    #[inline(never)]
    fn read(&mut self, view: View, area: Area) {
        const ROW: usize = CHUNK_SIDE as usize;
        area.widened(1).chunks().for_each(|chunk| {
            let (slab, corner) = (view.slab(chunk), self.index(chunk.cell(0)));
            for (z, (row, &stairs)) in slab
                .costs
                .as_chunks::<ROW>()
                .0
                .iter()
                .zip(&slab.stairs)
                .enumerate()
            {
                self.costs[corner + z * SIDE..][..ROW].copy_from_slice(row);
                let flags = &mut self.flags[corner + z * SIDE..][..ROW];
                flags.fill(0);
                if stairs != 0 {
                    (0..)
                        .zip(flags)
                        .for_each(|(x, flag)| *flag = (stairs >> x) as u8 & HAS_STAIRS);
                }
            }
        });
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        let Cell { x, floor, z } = cell.offset(-self.origin.x, -self.origin.floor, -self.origin.z);
        floor as usize * FLOOR_LEN + z as usize * SIDE + x as usize
    }

    #[inline]
    fn cell(&self, index: usize) -> Cell {
        self.origin.offset(
            (index % SIDE) as i32,
            (index / FLOOR_LEN) as i32,
            (index / SIDE % SIDE) as i32,
        )
    }
}
