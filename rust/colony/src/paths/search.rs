//! A* over tiles or blocks. It expands a whole square at a time, so that the queue holds squares
//! rather than portals, and the work inside one is a few rows of vector arithmetic.

use alloc::vec::Vec;
use core::cell::Cell as SharedCell;
use core::hint::select_unpredictable;
use core::mem::replace;

use super::crossings::{Crossings, FAR, LANES, Lanes};
use super::kernels::{Compass, cross, estimate, keep_better, least};
use super::queue::Queue;
use super::sheet::{GROUP_SHIFT, Place, Sheet};
use super::sides::{SIDE_COUNT, beyond};
use crate::grid::{CHUNK_SIDE, Cell, Size};

/// The cost of what has not been reached.
pub const NEVER: i64 = 1 << 60;
const NONE: u32 = u32::MAX;
/// Costs are kept in 32 bits, above a base that rises by half of this whenever they reach it.
const REBASE_AT: i32 = FAR / 2;

/// What a search is looking for.
pub trait Quest<'a> {
    /// `None` for a square that is out of bounds.
    fn crossings(&self, place: Place) -> Option<&'a Crossings>;

    /// Hears of new ways into a square, and numbers the squares in the order that they were met.
    fn enter(&mut self, place: Place, square: usize, entries: &[Entry]);

    /// Ways whose estimate reaches this are of no interest.
    fn bound(&self) -> i64;
}

/// How a search is steered.
#[derive(Clone, Copy)]
pub struct Aim {
    pub toward: Cell,
    /// The cost of the ground that estimates assume, in 64ths.
    pub rate: u32,
    pub most_expansions: usize,
}

/// A way into a square.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub cost: i64,
    pub portal: u32,
    /// The entry into the same square before this one.
    previous: u32,
}

/// A move across a square.
#[derive(Clone, Copy)]
pub struct Passage {
    pub place: Place,
    pub from: usize,
    pub to: usize,
}

/// Where one side of a square finds the costs that its neighbour offers.
#[derive(Clone, Copy, Default)]
struct Offer {
    square: u32,
    first_portal: u32,
}

struct Square {
    place: Place,
    /// Its priority in the queue, or [`FAR`].
    priority: i32,
    /// Where its portals start in the costs, once it has been expanded.
    first_group: u32,
    last_entry: u32,
    /// A bit for each side on which the neighbour may have a better cost.
    pending: u8,
    offers: [Offer; SIDE_COUNT],
}

/// Working memory, kept between searches so that they do not allocate.
pub struct Search {
    level: u32,
    /// An index into `squares`, which counts only if that square has this place.
    indices: Sheet<u32>,
    squares: Vec<Square>,
    /// For each portal of each square, the best cost less `base`, and the estimate of the rest.
    costs: Vec<Lanes>,
    estimates: Vec<Lanes>,
    base: i64,
    entries: Vec<Entry>,
    /// Priorities above the indices of their squares.
    queue: Queue<u64>,
    /// The costs that one expansion finds, and then the priorities of those that are better.
    found: Vec<Lanes>,
    compass: Compass,
}

impl Search {
    /// Level 0 searches tiles, and level 1 blocks.
    pub fn new(size: Size, level: u32) -> Self {
        Self {
            level,
            indices: Sheet::new(size, level),
            squares: Vec::new(),
            costs: Vec::new(),
            estimates: Vec::new(),
            base: 0,
            entries: Vec::new(),
            queue: Queue::default(),
            found: Vec::new(),
            compass: Compass::default(),
        }
    }

    /// Searches from a start that has these costs to the portals of its square. Returns `false` if
    /// it ran out of expansions.
    pub fn run<'a>(
        &mut self,
        start: Place,
        exits: &[Lanes],
        aim: Aim,
        quest: &mut impl Quest<'a>,
    ) -> bool {
        self.squares.clear();
        self.costs.clear();
        self.entries.clear();
        self.queue.clear();
        (self.base, self.compass) = (0, Compass::new(aim.toward, aim.rate));
        let first = self.square(start);
        if let Some(crossings) = quest.crossings(start) {
            self.open(first, crossings);
            self.found[..exits.len()].copy_from_slice(exits);
            self.leave(first, crossings, quest.bound());
        }
        let mut expansions = 0;
        while let Some(item) = self.queue.pop() {
            let (priority, square) = ((item >> u32::BITS) as i32, item as u32 as usize);
            if self.base + i64::from(priority) >= quest.bound() {
                break;
            }
            if priority >= REBASE_AT {
                self.rebase();
            } else if priority == self.squares[square].priority {
                if expansions == aim.most_expansions {
                    return false;
                }
                expansions += 1;
                self.expand(square, quest);
            }
        }
        true
    }

    /// Appends the passages of the way that enters a square by a portal, last first, and returns the
    /// portal by which that way leaves the first square.
    pub fn trace<'a>(
        &self,
        place: Place,
        mut entry: Entry,
        exits: &[Lanes],
        quest: &impl Quest<'a>,
        passages: &mut Vec<Passage>,
    ) -> usize {
        let crossings_of = |square: &Square| {
            quest
                .crossings(square.place)
                .expect("the square was expanded")
        };
        let mut square = &self.squares[self.indices.at(place) as usize];
        let mut crossings = crossings_of(square);
        loop {
            let (side, offset) = crossings.sides.locate(entry.portal as usize);
            let offer = square.offers[side];
            let to = offer.first_portal as usize + offset;
            if offer.square == 0
                && i64::from(exits.as_flattened()[to]) <= entry.cost.min((FAR - 1).into())
            {
                return to;
            }
            square = &self.squares[offer.square as usize];
            crossings = crossings_of(square);
            let (mut best, mut best_index, mut index) = (NEVER, 0, square.last_entry);
            while let Some(earlier) = self.entries.get(index as usize) {
                let across = crossings.cost(earlier.portal as usize, to);
                let is_way = (across < FAR) & (earlier.portal as usize != to);
                let total =
                    select_unpredictable(is_way, earlier.cost.wrapping_add(across.into()), NEVER);
                best_index = select_unpredictable(total < best, index, best_index);
                (best, index) = (best.min(total), earlier.previous);
            }
            entry = self.entries[best_index as usize];
            passages.push(Passage {
                place: square.place,
                from: entry.portal as usize,
                to,
            });
        }
    }

    #[inline(always)]
    fn square(&mut self, place: Place) -> usize {
        let index = self.indices.entry(place);
        if self
            .squares
            .get(*index as usize)
            .is_none_or(|square| square.place != place)
        {
            *index = self.squares.len() as u32;
            let offers = Default::default();
            self.squares.push(Square {
                place,
                priority: FAR,
                first_group: NONE,
                last_entry: NONE,
                pending: 0,
                offers,
            });
        }
        *index as usize
    }

    #[inline(always)]
    fn enqueue(&mut self, square: usize, priority: i32) {
        if priority < self.squares[square].priority {
            self.squares[square].priority = priority;
            self.queue
                .push((priority as u64) << u32::BITS | square as u64);
        }
    }

    /// Makes room for the costs of a square's portals.
    #[inline]
    fn open(&mut self, square: usize, crossings: &Crossings) {
        let (
            Square {
                place, first_group, ..
            },
            first,
        ) = (&mut self.squares[square], self.costs.len());
        *first_group = first as u32;
        self.costs
            .extend(crossings.positions.iter().map(|_| [FAR; LANES]));
        if self.estimates.len() < self.costs.len() {
            self.estimates.resize(self.costs.len(), [0; LANES]);
        }
        let span = CHUNK_SIDE << (self.level * GROUP_SHIFT);
        estimate(
            &mut self.estimates[first..],
            &crossings.positions,
            self.compass.seen_from(place.x * span, place.z * span),
        );
        if self.found.len() <= crossings.groups() {
            self.found.resize(crossings.groups() + 1, [FAR; LANES]);
        }
    }

    #[inline]
    fn expand<'a>(&mut self, square: usize, quest: &mut impl Quest<'a>) {
        let Square {
            place, first_group, ..
        } = self.squares[square];
        self.squares[square].priority = FAR;
        let Some(crossings) = quest.crossings(place) else {
            return;
        };
        if first_group == NONE {
            self.open(square, crossings);
        }
        let first_entry = self.entries.len();
        self.admit(square, crossings);
        let entries = &self.entries[first_entry..];
        if !entries.is_empty() {
            quest.enter(place, square, entries);
            cross(
                &mut self.found[..crossings.groups()],
                &crossings.rows,
                entries,
                self.base,
            );
            self.leave(square, crossings, quest.bound());
        }
    }

    /// Makes an entry of each better cost that a neighbour offers.
    #[inline(never)]
    fn admit(&mut self, square: usize, crossings: &Crossings) {
        let Square {
            mut pending,
            first_group,
            mut last_entry,
            ..
        } = self.squares[square];
        let costs = SharedCell::from_mut(self.costs.as_flattened_mut()).as_slice_of_cells();
        while pending != 0 {
            let side = pending.trailing_zeros() as usize;
            pending &= pending - 1;
            let (offer, portals) = (
                self.squares[square].offers[side],
                crossings.sides.range(side),
            );
            let ours = &costs[first_group as usize * LANES..][portals.clone()];
            let theirs = &costs[self.squares[offer.square as usize].first_group as usize * LANES
                + offer.first_portal as usize..];
            self.entries.reserve(ours.len());
            for (offset, (own, offered)) in ours.iter().zip(theirs).enumerate() {
                if offered.get() < own.get() {
                    own.set(offered.get());
                    let previous = replace(&mut last_entry, self.entries.len() as u32);
                    let (cost, portal) = (
                        self.base.wrapping_add(offered.get().into()),
                        portals.start.wrapping_add(offset) as u32,
                    );
                    self.entries.push(Entry {
                        cost,
                        portal,
                        previous,
                    });
                }
            }
        }
        (
            self.squares[square].pending,
            self.squares[square].last_entry,
        ) = (0, last_entry);
    }

    /// Keeps the costs in `self.found` that are better, and queues the neighbours that they lead to.
    #[inline(never)]
    fn leave(&mut self, square: usize, crossings: &Crossings, bound: i64) {
        let Square {
            place, first_group, ..
        } = self.squares[square];
        let groups = first_group as usize..first_group as usize + crossings.groups();
        keep_better(
            &mut self.found,
            &mut self.costs[groups.clone()],
            &self.estimates[groups],
        );
        let bound = (bound - self.base).min(FAR.into()) as i32;
        for side in 0..crossings.sides.used() {
            let portals = crossings.sides.range(side);
            let priority = least(self.found.as_flattened(), portals.clone());
            if priority < bound {
                let neighbour = self.square(beyond(place, side));
                let Square {
                    pending, offers, ..
                } = &mut self.squares[neighbour];
                *pending |= 1 << (side ^ 1);
                offers[side ^ 1] = Offer {
                    square: square as u32,
                    first_portal: portals.start as u32,
                };
                self.enqueue(neighbour, priority);
            }
        }
    }

    /// What falls below the new base is far behind the front of the search, and final.
    #[cold]
    fn rebase(&mut self) {
        let lower = |cost: i32| {
            if cost < FAR {
                (cost - REBASE_AT / 2).max(0)
            } else {
                FAR
            }
        };
        self.base += i64::from(REBASE_AT / 2);
        for cost in self.costs.as_flattened_mut() {
            *cost = lower(*cost);
        }
        self.queue.clear();
        for square in 0..self.squares.len() {
            let priority = replace(&mut self.squares[square].priority, FAR);
            self.enqueue(square, lower(priority));
        }
    }
}
