//! Four by four tiles, and the cheapest way from each of their portals to each on the outside.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;
use core::array::from_fn;
use core::cell::OnceCell;

use super::crossings::{Crossings, FAR, LANES};
use super::lines::BlockLines;
use super::reach::{GROUP, Merger};
use super::sheet::{GROUP_LEN, GROUP_SIDE};
use super::sides::{SIDE_COUNT, Sides};
use super::tile::Tile;
use crate::grid::CHUNK_SIDE;

/// Bits for the index of a portal in a tile, which has at most 68 on its borders and 512 stairs.
const PORTAL_BITS: u32 = 10;

#[derive(Default)]
pub struct Block {
    pub merger: Merger,
    pub network: OnceCell<Network>,
    pub lines: OnceCell<Box<BlockLines>>,
}

/// A move between two portals of one of a block's tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hop(i32);

impl Hop {
    #[inline]
    fn new(tile: usize, from: usize, to: usize) -> Self {
        Self(((tile << PORTAL_BITS | from) << PORTAL_BITS | to) as i32)
    }

    /// The tile and its two portals.
    #[inline]
    pub fn parts(self) -> (usize, usize, usize) {
        let (bits, mask) = (self.0 as usize, (1 << PORTAL_BITS) - 1);
        (
            bits >> (2 * PORTAL_BITS),
            bits >> PORTAL_BITS & mask,
            bits & mask,
        )
    }
}

/// A node is a portal of any of the tiles. The block's own portals are the first nodes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Network {
    pub crossings: Crossings,
    /// Where each tile's portals start in `nodes`.
    starts: [u16; GROUP_LEN + 1],
    nodes: Vec<u16>,
    node_count: usize,
    /// For each of the block's portals and each node, the first hop toward that portal.
    hops: Vec<Hop>,
}

impl Network {
    pub fn new(tiles: [&Tile; GROUP_LEN]) -> Self {
        let tiles = tiles.map(|tile| &tile.field().crossings);
        let mut network = Self::default();
        for (index, tile) in tiles.iter().enumerate() {
            network.starts[index + 1] = network.starts[index] + tile.portal_count() as u16;
        }
        let owners = network.number_nodes(&tiles);
        let (portals, groups) = (network.crossings.portal_count(), network.crossings.groups());
        network.crossings.rows = vec![[FAR; LANES]; owners.len() * groups];
        network.hops = vec![Hop::default(); owners.len() * portals];
        network.node_count = owners.len();
        for group in 0..groups {
            network.spread(&tiles, &owners, group);
        }
        network
    }

    /// The node for each portal of a tile.
    #[inline]
    pub fn nodes(&self, tile: usize) -> &[u16] {
        &self.nodes[self.starts[tile].into()..self.starts[tile + 1].into()]
    }

    /// The hops from a node to a portal of the block that it can reach.
    #[inline]
    pub fn hops(&self, mut node: usize, portal: usize) -> impl Iterator<Item = Hop> {
        let hops = &self.hops[portal * self.node_count..];
        core::iter::from_fn(move || {
            (node != portal).then(|| {
                let hop = hops[node];
                let (tile, _, to) = hop.parts();
                node = self.nodes(tile)[to].into();
                hop
            })
        })
    }

    /// Returns, for each node, its tile and portal on either side; the same twice on the outside.
    fn number_nodes(&mut self, tiles: &[&Crossings; GROUP_LEN]) -> Vec<[(usize, usize); 2]> {
        let mut owners = Vec::with_capacity(self.starts[GROUP_LEN].into());
        let positions = Sides::build(|side, positions| {
            for tile in GROUP.face(side) {
                let corner = [tile as i32 % GROUP_SIDE, tile as i32 / GROUP_SIDE];
                for portal in tiles[tile].sides.range(side) {
                    let within = tiles[tile].position(portal);
                    positions.push(from_fn(|axis| {
                        (corner[axis] * CHUNK_SIDE) as i16 + within[axis]
                    }));
                    owners.push([(tile, portal); 2]);
                }
            }
        });
        self.crossings = Crossings::new(&positions);
        for tile in 0..GROUP_LEN {
            for side in (1..SIDE_COUNT).step_by(2) {
                let Some(other) = GROUP.neighbour(tile, side) else {
                    continue;
                };
                let pairs = tiles[tile]
                    .sides
                    .range(side)
                    .zip(tiles[other].sides.range(side ^ 1));
                owners.extend(pairs.map(|(near, far)| [(tile, near), (other, far)]));
            }
        }
        self.nodes = vec![0; self.starts[GROUP_LEN].into()];
        for (node, pair) in owners.iter().enumerate() {
            for &(tile, portal) in pair {
                self.nodes[usize::from(self.starts[tile]) + portal] = node as u16;
            }
        }
        owners
    }

    /// Carries the costs to one group of the block's portals from tile to tile until none improves.
    /// The portals of a group lie together, so their waves cross a tile at about the same time.
    fn spread(
        &mut self,
        tiles: &[&Crossings; GROUP_LEN],
        owners: &[[(usize, usize); 2]],
        group: usize,
    ) {
        let portals = group * LANES..self.crossings.portal_count().min((group + 1) * LANES);
        let mut costs = vec![[FAR; LANES]; owners.len()];
        let mut hops = vec![[0; LANES]; owners.len()];
        // For each node, a bit for each tile that has yet to pass its costs on.
        let mut unsent = vec![0_u16; owners.len()];
        let mut queue = VecDeque::with_capacity(GROUP_LEN);
        let mut queued = 0_u16;
        for portal in portals.clone() {
            let tile = owners[portal][0].0;
            costs[portal][portal % LANES] = 0;
            unsent[portal] = 1 << tile;
            if queued >> tile & 1 == 0 {
                queued |= 1 << tile;
                queue.push_back(tile);
            }
        }
        let mut sources = Vec::new();
        while let Some(tile) = queue.pop_front() {
            queued &= !(1 << tile);
            let nodes = self.nodes(tile);
            sources.clear();
            for (portal, &node) in nodes.iter().enumerate() {
                if unsent[usize::from(node)] >> tile & 1 == 1 {
                    unsent[usize::from(node)] &= !(1 << tile);
                    sources.push((portal, costs[usize::from(node)]));
                }
            }
            for (from, node) in nodes.iter().map(|&node| usize::from(node)).enumerate() {
                let row = tiles[tile].row(from).as_flattened();
                if improve(
                    &mut costs[node],
                    &mut hops[node],
                    row,
                    &sources,
                    Hop::new(tile, from, 0),
                ) {
                    let other = owners[node][0].0 ^ owners[node][1].0 ^ tile;
                    // An outer node has one tile, which needs to hear nothing from itself.
                    if owners[node][0] != owners[node][1] {
                        unsent[node] |= 1 << other;
                        if queued >> other & 1 == 0 {
                            queued |= 1 << other;
                            queue.push_back(other);
                        }
                    }
                }
            }
        }
        let groups = self.crossings.groups();
        for node in 0..owners.len() {
            self.crossings.rows[node * groups + group] = costs[node];
            for portal in portals.clone() {
                self.hops[portal * owners.len() + node] = Hop(hops[node][portal % LANES]);
            }
        }
    }
}

/// Lowers one node's costs by way of the sources in a tile. Returns whether any fell.
#[inline(never)]
fn improve(
    costs: &mut [i32; LANES],
    hops: &mut [i32; LANES],
    row: &[i32],
    sources: &[(usize, [i32; LANES])],
    first_hop: Hop,
) -> bool {
    let (mut best, mut best_hops) = (*costs, *hops);
    for (to, onward) in sources {
        let (weight, hop) = (row[*to], first_hop.0 | *to as i32);
        for lane in 0..LANES {
            let cost = onward[lane].wrapping_add(weight);
            let better = -i32::from(cost < best[lane]);
            best[lane] ^= (best[lane] ^ cost) & better;
            best_hops[lane] ^= (best_hops[lane] ^ hop) & better;
        }
    }
    let has_fallen = best != *costs;
    (*costs, *hops) = (best, best_hops);
    has_fallen
}
