//! Chooses the few cells on a tile's border, and the stairs, through which long ways are routed.

use alloc::vec::Vec;

use super::sides::{DOWN, Sides};
use super::slab::Slab;
use super::steps::{CELLS, SPAN, Spot};
use crate::grid::CHUNK_SIDE;

/// How far to either side of a border the choice of its portals looks.
pub const MARGIN: usize = 2;
/// How far along a border a crossing may have to move to reach a portal.
const DETOUR: usize = 4;
/// Stairs this near to a portal, over even ground, need none of their own.
const STAIRS_DETOUR: usize = 1;

const SIDE: usize = CHUNK_SIDE as usize;
const WINDOW: usize = SPAN + 2 * MARGIN;

/// A cell that two tiles share, or one end of a flight of stairs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Portal {
    pub spot: Spot,
    /// Whether it stands for other cells too, so that a way through it may be worth straightening.
    pub is_loose: bool,
}

/// Everything that a tile is computed from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Layout {
    /// By [`Spot`]; 0 where the role may not stand.
    pub costs: [u8; CELLS],
    pub portals: Sides<Portal>,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            costs: [0; CELLS],
            portals: Sides::default(),
        }
    }
}

impl Layout {
    /// `around` is the tile's chunk amid its eight neighbours, row by row. `has_neighbour` is
    /// false for a side at the edge of the map.
    pub fn new(around: [&Slab; 9], [below, above]: [&Slab; 2], has_neighbour: [bool; 4]) -> Self {
        let mut window = [[0; WINDOW]; WINDOW];
        for (z, row) in window.iter_mut().enumerate() {
            let z = z + SIDE - MARGIN;
            let source =
                |column: usize| &around[z / SIDE * 3 + column].costs[z % SIDE * SIDE..][..SIDE];
            row[..MARGIN].copy_from_slice(&source(0)[SIDE - MARGIN..]);
            row[MARGIN..][..SIDE].copy_from_slice(source(1));
            row[MARGIN + SIDE..].copy_from_slice(&source(2)[..=MARGIN]);
        }
        let mut costs = [0; CELLS];
        for z in 0..SPAN {
            costs[Spot::new(0, z).index()..][..SPAN]
                .copy_from_slice(&window[z + MARGIN][MARGIN..][..SPAN]);
        }
        let portals = Sides::build(|side, portals| {
            let line = side % 2 * SIDE;
            match side {
                DOWN => choose_stairs(below, around[4], portals),
                5 => choose_stairs(around[4], above, portals),
                _ if !has_neighbour[side] => {}
                0 | 1 => choose_on_border(
                    |along, across| window[along + MARGIN][line + across],
                    |along| Spot::new(line, along),
                    portals,
                ),
                _ => choose_on_border(
                    |along, across| window[line + across][along + MARGIN],
                    |along| Spot::new(along, line),
                    portals,
                ),
            }
        });
        Self { costs, portals }
    }
}

/// Each open cell of the border accepts a stretch of it: the near cells where crossing is no
/// harder. This picks the fewest cells that put a portal in every stretch, so portals land in front
/// of doors and on roads, and are sparse on open ground.
fn choose_on_border(
    cost: impl Fn(usize, usize) -> u8,
    spot: impl Fn(usize) -> Spot,
    portals: &mut Vec<Portal>,
) {
    const CLOSED: u32 = u32::MAX;
    const WALL: u32 = 1024;
    let hardness: [u32; SPAN] = core::array::from_fn(|along| {
        if cost(along, MARGIN) == 0 {
            return CLOSED;
        }
        let mut sum = u32::from(cost(along, MARGIN));
        let mut is_open = [true; 2];
        for depth in 1..=MARGIN {
            for (across, is_open) in [MARGIN - depth, MARGIN + depth]
                .into_iter()
                .zip(&mut is_open)
            {
                *is_open &= cost(along, across) != 0;
                sum += if *is_open {
                    u32::from(cost(along, across))
                } else {
                    WALL
                };
            }
        }
        sum
    });
    // For each end of a stretch, the latest start of those that end there.
    let mut starts = [None; SPAN];
    for along in (0..SPAN).filter(|&along| hardness[along] != CLOSED) {
        let accepts = |other: &usize| hardness[*other] <= hardness[along];
        let start = along - (0..along).rev().take(DETOUR).take_while(accepts).count();
        let end = along + (along + 1..SPAN).take(DETOUR).take_while(accepts).count();
        starts[end] = starts[end].max(Some(start));
    }
    let stretches = starts
        .iter()
        .enumerate()
        .filter_map(|(end, start)| Some(((*start)?, end)));
    let mut stretches = stretches.peekable();
    while let Some((mut start, end)) = stretches.next() {
        while let Some((later, _)) = stretches.next_if(|&(later, _)| later <= end) {
            start = start.max(later);
        }
        let along = start.midpoint(end);
        let is_closed = |along: usize| hardness.get(along) == Some(&CLOSED);
        let is_loose = !(is_closed(along.wrapping_sub(1)) && is_closed(along + 1));
        portals.push(Portal {
            spot: spot(along),
            is_loose,
        });
    }
}

fn choose_stairs(lower: &Slab, upper: &Slab, portals: &mut Vec<Portal>) {
    let first = portals.len();
    for (z, &row) in lower
        .stairs
        .iter()
        .enumerate()
        .filter(|(_, row)| **row != 0)
    {
        for x in (0..SIDE).filter(|x| row >> x & 1 == 1 && upper.costs[z * SIDE + x] != 0) {
            let costs = |x: usize, z: usize| [lower, upper].map(|slab| slab.costs[z * SIDE + x]);
            let serves = |portal: &Portal| {
                let (other_x, other_z) = portal.spot.position();
                let corners = [
                    costs(other_x, other_z),
                    costs(other_x, z),
                    costs(x, other_z),
                ];
                x.abs_diff(other_x).max(z.abs_diff(other_z)) <= STAIRS_DETOUR
                    && corners == [costs(x, z); 3]
            };
            if !portals[first..].iter().any(serves) {
                portals.push(Portal {
                    spot: Spot::new(x, z),
                    is_loose: false,
                });
            }
        }
    }
}
