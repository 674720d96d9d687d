//! An exact search, cell by cell, in a small window. It finds the ways that pass no portal, and
//! checks short ones, on which a detour to a portal would show.

use alloc::boxed::Box;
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

/// A rectangle in the window.
#[derive(Clone, Copy)]
struct Frame([i32; 4]);

impl Frame {
    fn new(Area { min, max }: Area, origin: Cell) -> Self {
        Self([
            min.x - origin.x,
            max.x - origin.x,
            min.z - origin.z,
            max.z - origin.z,
        ])
    }

    /// How far outside it a cell lies, along x and along z.
    #[inline]
    fn gap(self, index: usize) -> (u32, u32) {
        let gap = |at: usize, min: i32, max: i32| {
            min.wrapping_sub(at as i32)
                .max((at as i32).wrapping_sub(max))
                .max(0) as u32
        };
        let [west, east, north, south] = self.0;
        (
            gap(index % SIDE, west, east),
            gap(index / SIDE % SIDE, north, south),
        )
    }
}

/// Working memory, kept between searches so that they do not allocate.
pub struct LocalSearch {
    origin: Cell,
    costs: Box<[u8; LEN]>,
    flags: Box<[u8; LEN]>,
    ways: Box<[u32; LEN]>,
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
            costs: Box::new([0; LEN]),
            flags: Box::new([0; LEN]),
            ways: Box::new([u32::MAX; LEN]),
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
            self.ways[usize::from(index) % LEN] = u32::MAX;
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
        let mut limit = (bound - 1).clamp(0, u32::MAX.into()) as u32;
        let [inside, around_goals] = [area, around_goals].map(|area| Frame::new(area, self.origin));
        let (mut best, mut next, cheapest) = (None, 0, view.cheapest());
        while let Some(&index) = self.queue.get(next) {
            next = next.wrapping_add(1);
            let index = usize::from(index) % LEN;
            let (cost, flags) = (self.ways[index] >> ENTRY_BITS, self.flags[index]);
            self.flags[index] = flags & !IS_QUEUED;
            let (x, z) = around_goals.gap(index);
            if cost.wrapping_add(octile(x, z).wrapping_mul(cheapest)) > limit
                || inside.gap(index) != (0, 0)
            {
                continue;
            }
            if flags & IS_GOAL == 0 {
                self.expand(index);
                if flags & HAS_STAIRS != 0 || index >= FLOOR_LEN {
                    self.take_stairs(view, area, index);
                }
            } else if best.is_none_or(|best| (cost, self.cell(index)) < best) {
                (best, limit) = (Some((cost, self.cell(index))), cost);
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
        // The area has a margin, so the clamp changes nothing but spares the bounds checks.
        let index = index.clamp(SIDE + 1, LEN - SIDE - 2);
        let [east, west, south, north] = [
            self.step::<0>(index),
            self.step::<1>(index),
            self.step::<2>(index),
            self.step::<3>(index),
        ];
        if south & east {
            self.step::<4>(index);
        }
        if north & west {
            self.step::<5>(index);
        }
        if north & east {
            self.step::<6>(index);
        }
        if south & west {
            self.step::<7>(index);
        }
    }

    /// Offers a step to a neighbour, and returns whether that cell is open.
    #[inline(always)]
    fn step<const HEADING: u32>(&mut self, from: usize) -> bool {
        let heading = Heading::from_bits(HEADING);
        let (x, z) = heading.offset();
        let to = from.wrapping_add_signed((z * SIDE as i32 + x) as isize);
        self.offer(from, to, heading.is_diagonal(), HEADING)
    }

    #[inline]
    fn take_stairs(&mut self, view: View, area: Area, index: usize) {
        let cell = self.cell(index);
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

    #[inline(always)]
    fn offer(&mut self, from: usize, to: usize, is_diagonal: bool, entry: u32) -> bool {
        let total = (self.ways[from] >> ENTRY_BITS)
            + step_cost(self.costs[from], self.costs[to], is_diagonal);
        let is_open = self.costs[to] != 0;
        if is_open & (total < self.ways[to] >> ENTRY_BITS) {
            self.ways[to] = total << ENTRY_BITS | entry;
            if self.flags[to] & IS_QUEUED == 0 {
                self.flags[to] |= IS_QUEUED;
                self.queue.push(to as u16);
            }
        }
        is_open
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
        for chunk in area.widened(1).chunks() {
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
        }
    }

    #[inline(always)]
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
