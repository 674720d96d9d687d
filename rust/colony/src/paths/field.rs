//! The cheapest way from every cell of a tile to each of its portals.

use alloc::vec;
use alloc::vec::Vec;
use core::array::from_fn;

use super::crossings::{Crossings, FAR, LANES, Lanes};
use super::ground::STRAIGHT;
use super::portals::Layout;
use super::sides::DOWN;
use super::steps::{CELLS, Heading, Leg, SPAN, Spot, step};

/// A cost with the heading of the first step in its low bits, so that `min` keeps both.
const HEADING_MASK: i32 = (1 << Heading::BITS) - 1;
const UNREACHED: u16 = u16::MAX;
/// The headings to the neighbours that a sweep from the north-west has already passed.
const BEHIND: [usize; 4] = [3, 5, 6, 1];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Field {
    pub crossings: Crossings,
    /// For each pair of portals.
    tracks: Vec<Track>,
    /// For each cell, its row in `ways`. Cells that reach no portal share row 0.
    ranks: Vec<u16>,
    /// For each row and each portal: the cost, less `shift` low bits, and the heading.
    ways: Vec<u16>,
    shift: u32,
}

impl Field {
    pub fn new(layout: &Layout) -> Self {
        let portals = &layout.portals.items;
        // Each of the two floors pays its own half of a flight of stairs.
        let first_stairs = layout.portals.range(DOWN).start;
        let toll = |portal: usize| {
            let cost = i32::from(layout.costs[portals[portal].spot.index()]);
            if portal < first_stairs {
                0
            } else {
                cost * STRAIGHT as i32
            }
        };
        let weights = weights(&layout.costs);
        let mut exact = vec![[[FAR; LANES]; CELLS]; portals.len().div_ceil(LANES)];
        for (index, portal) in portals.iter().enumerate() {
            exact[index / LANES][portal.spot.index()][index % LANES] = toll(index) << Heading::BITS;
        }
        for group in &mut exact {
            spread(group, &weights);
        }

        let mut rows = Vec::with_capacity(portals.len() * exact.len());
        for (index, portal) in portals.iter().enumerate() {
            // Two portals may share a cell; the 1 keeps a way from circling between them for free.
            let cost = |way: i32| {
                if way < FAR {
                    (way >> Heading::BITS) + toll(index) + 1
                } else {
                    FAR
                }
            };
            rows.extend(
                exact
                    .iter()
                    .map(|group| group[portal.spot.index()].map(cost)),
            );
        }
        let positions = layout.portals.map(|portal| {
            let (x, z) = portal.spot.position();
            [x as i16, z as i16]
        });
        let (ranks, ways, shift) = narrow(&exact, portals.len());
        let crossings = Crossings {
            rows,
            ..Crossings::new(&positions)
        };
        let mut field = Self {
            crossings,
            tracks: Vec::new(),
            ranks,
            ways,
            shift,
        };
        let mut tracks = Vec::with_capacity(portals.len() * portals.len());
        for (from, entry) in portals.iter().enumerate() {
            tracks.extend(portals.iter().enumerate().map(|(to, exit)| {
                if field.crossings.cost(from, to) >= FAR {
                    return Track::default();
                }
                Track::new(
                    field.legs(entry.spot, to, exit.spot),
                    entry.is_loose | exit.is_loose,
                )
            }));
        }
        field.tracks = tracks;
        field
    }

    /// The costs from a cell to each portal. Lanes past the last portal mean nothing.
    #[inline]
    pub fn costs_from(&self, spot: Spot) -> impl Iterator<Item = Lanes> {
        let (groups, _) = self.ways[self.row_start(spot)..].as_chunks::<LANES>();
        groups[..self.crossings.groups()].iter().map(move |&group| {
            let mut costs = [0; LANES];
            for (cost, way) in costs.iter_mut().zip(group) {
                *cost = if way == UNREACHED {
                    FAR
                } else {
                    i32::from(way >> Heading::BITS).wrapping_shl(self.shift)
                };
            }
            costs
        })
    }

    /// The way from a cell to a portal that it can reach, which lies at `end`.
    #[inline]
    pub fn legs(&self, mut spot: Spot, portal: usize, end: Spot) -> impl Iterator<Item = Leg> {
        let heading_at = move |spot: Spot| {
            Heading::from_bits(self.ways[self.row_start(spot).wrapping_add(portal)].into())
        };
        core::iter::from_fn(move || {
            (spot != end).then(|| {
                let mut leg = Leg {
                    heading: heading_at(spot),
                    steps: 0,
                };
                loop {
                    spot = spot.moved(leg.heading, 1);
                    leg.steps = leg.steps.wrapping_add(1);
                    if spot == end || heading_at(spot) != leg.heading {
                        return leg;
                    }
                }
            })
        })
    }

    #[inline]
    fn row_start(&self, spot: Spot) -> usize {
        usize::from(self.ranks[spot.index()]).wrapping_mul(self.crossings.portal_count())
    }

    /// The way between two portals that can reach each other.
    #[inline]
    pub fn track(&self, from: usize, to: usize) -> Track {
        self.tracks[from * self.crossings.portal_count() + to]
    }
}

/// The legs between two portals, a byte to each, so that following them need not visit each cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Track(u64);

impl Track {
    const LOOSE: u64 = 1 << 63;
    const TOO_LONG: u64 = 1 << 62;
    const MOST_LEGS: u32 = 7;

    fn new(mut legs: impl Iterator<Item = Leg>, is_loose: bool) -> Self {
        let mut bits = if is_loose { Self::LOOSE } else { 0 };
        for (byte, leg) in (0..Self::MOST_LEGS).zip(&mut legs) {
            bits |=
                u64::from(leg.steps << Heading::BITS | leg.heading.index() as u32) << (8 * byte);
        }
        Self(if legs.next().is_some() {
            bits | Self::TOO_LONG
        } else {
            bits
        })
    }

    /// Whether either portal is loose.
    #[inline]
    pub fn is_loose(self) -> bool {
        self.0 & Self::LOOSE != 0
    }

    /// `None` if there were too many to keep.
    #[inline]
    pub fn legs(self) -> Option<impl Iterator<Item = Leg>> {
        let mut bits = self.0 & !Self::LOOSE;
        (bits & Self::TOO_LONG == 0).then_some(core::iter::from_fn(move || {
            let byte = u32::from(bits as u8);
            bits >>= 8;
            (byte != 0).then_some(Leg {
                heading: Heading::from_bits(byte),
                steps: byte >> Heading::BITS,
            })
        }))
    }
}

/// Packs the ways into the `ranks`, `ways` and `shift` of a field, which is most of a map's memory.
fn narrow(exact: &[[Lanes; CELLS]], portal_count: usize) -> (Vec<u16>, Vec<u16>, u32) {
    let all = exact.as_flattened().as_flattened();
    let bits = all.iter().fold(0, |bits, way| bits | way) & (FAR - 1);
    let shift = (bits as u32 + 8).ilog2().saturating_sub(u16::BITS - 1);
    let (mut ranks, mut rows) = (vec![0; CELLS], 1);
    for (cell, rank) in ranks.iter_mut().enumerate() {
        if exact.iter().any(|group| group[cell] != [FAR; LANES]) {
            (*rank, rows) = (rows, rows + 1);
        }
    }
    // Groups are written and read whole, so each may spill into the next row or this margin.
    let mut ways = vec![UNREACHED; usize::from(rows) * portal_count + LANES];
    for (cell, &rank) in ranks.iter().enumerate().filter(|(_, rank)| **rank != 0) {
        let (row, _) = ways[usize::from(rank) * portal_count..].as_chunks_mut::<LANES>();
        for (narrow, group) in row.iter_mut().zip(exact) {
            for (narrow, way) in narrow.iter_mut().zip(group[cell]) {
                let kept = (way >> shift & !HEADING_MASK | way & HEADING_MASK) as u16;
                *narrow = if way < FAR { kept } else { UNREACHED };
            }
        }
    }
    (ranks, ways, shift)
}

/// The cost of the step from each cell along each heading of [`BEHIND`].
fn weights(costs: &[u8; CELLS]) -> [[i32; 4]; CELLS] {
    let mut weights = [[FAR; 4]; CELLS];
    for z in 0..SPAN {
        for spot in (0..SPAN)
            .map(|x| Spot::new(x, z))
            .filter(|spot| costs[spot.index()] != 0)
        {
            weights[spot.index()] = from_fn(|index| {
                step(costs, spot, Heading::ALL[BEHIND[index]])
                    .map_or(FAR, |cost| (cost as i32) << Heading::BITS)
            });
        }
    }
    weights
}

/// Sweeps the tile from opposite corners in turn, until nothing improves. Unlike a queue, a sweep
/// serves all lanes at once and has no branches to mispredict.
fn spread(ways: &mut [Lanes; CELLS], weights: &[[i32; 4]; CELLS]) {
    // A bit for each row that the sweep down, and the sweep up, could still improve.
    let (mut down, mut up) = (u32::MAX, u32::MAX);
    while down & ((1 << SPAN) - 1) != 0 {
        for z in 0..SPAN {
            if down >> z & 1 == 1 && sweep_row::<false>(ways, weights, z) {
                down |= 2 << z;
                up |= 3 << z >> 1;
            }
        }
        down = 0;
        for z in (0..SPAN).rev() {
            if up >> z & 1 == 1 && sweep_row::<true>(ways, weights, z) {
                up |= 1 << z >> 1;
                down |= 3 << z;
            }
        }
        up = 0;
    }
}

/// Returns whether any way improved.
#[inline(never)]
fn sweep_row<const BACKWARD: bool>(
    ways: &mut [Lanes; CELLS],
    weights: &[[i32; 4]; CELLS],
    z: usize,
) -> bool {
    let mut changes = [0; LANES];
    for x in 0..SPAN {
        let spot = Spot::new(if BACKWARD { SPAN - 1 - x } else { x }, z.min(SPAN - 1));
        let old = ways[spot.index()];
        let mut best = old;
        for (index, heading) in BEHIND.into_iter().enumerate() {
            let heading = Heading::ALL[heading ^ usize::from(BACKWARD)];
            let next = spot.moved(heading, 1);
            let weight =
                weights[if BACKWARD { next } else { spot }.index()][index] | heading.index() as i32;
            let onward = ways[next.index()];
            for lane in 0..LANES {
                best[lane] = best[lane].min((onward[lane] & !HEADING_MASK).wrapping_add(weight));
            }
        }
        ways[spot.index()] = best;
        for lane in 0..LANES {
            changes[lane] |= best[lane] ^ old[lane];
        }
    }
    changes != [0; LANES]
}
