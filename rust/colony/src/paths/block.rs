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

/// A portal of one of a block's tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Gate(u16);

impl Gate {
    #[inline]
    fn new(tile: usize, portal: usize) -> Self {
        Self((tile << PORTAL_BITS | portal) as u16)
    }

    #[inline]
    fn tile(self) -> usize {
        usize::from(self.0 >> PORTAL_BITS)
    }

    #[inline]
    fn portal(self) -> usize {
        usize::from(self.0 % (1 << PORTAL_BITS))
    }
}

/// A node is a portal of any of the tiles. The block's own portals are the first nodes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Network {
    pub crossings: Crossings,
    /// Where each tile's portals start in `nodes`.
    starts: [u16; GROUP_LEN + 1],
    nodes: Vec<u16>,
    /// For each node, what it is in the tile on either side; the same twice on the outside.
    gates: Vec<[Gate; 2]>,
    /// For each of the block's portals and each node, where the first hop toward that portal ends.
    hops: Vec<Gate>,
}

impl Network {
    pub fn new(tiles: [&Tile; GROUP_LEN]) -> Self {
        let tiles = tiles.map(|tile| &tile.field().crossings);
        let mut network = Self::default();
        for (index, tile) in tiles.iter().enumerate() {
            network.starts[index + 1] = network.starts[index] + tile.portal_count() as u16;
        }
        network.number_nodes(&tiles);
        let (portals, groups) = (network.crossings.portal_count(), network.crossings.groups());
        network.crossings.rows = vec![[FAR; LANES]; network.gates.len() * groups];
        network.hops = vec![Gate::default(); network.gates.len() * portals];
        for group in 0..groups {
            network.spread(&tiles, group);
        }
        network
    }

    /// The node for each portal of a tile.
    #[inline]
    pub fn nodes(&self, tile: usize) -> &[u16] {
        &self.nodes[self.starts[tile].into()..self.starts[tile + 1].into()]
    }

    /// The hops from a node to a portal of the block that it can reach: each is a tile and two of
    /// its portals.
    #[inline]
    pub fn hops(
        &self,
        mut node: usize,
        portal: usize,
    ) -> impl Iterator<Item = (usize, usize, usize)> {
        let hops = &self.hops[portal * self.gates.len()..];
        core::iter::from_fn(move || {
            (node != portal).then(|| {
                let (to, gates) = (hops[node], self.gates[node]);
                let from = gates[usize::from(gates[0].tile() != to.tile())];
                node = self.nodes(to.tile())[to.portal()].into();
                (to.tile(), from.portal(), to.portal())
            })
        })
    }

    fn number_nodes(&mut self, tiles: &[&Crossings; GROUP_LEN]) {
        let gates = &mut self.gates;
        let positions = Sides::build(|side, positions| {
            for tile in GROUP.face(side) {
                let corner = [tile as i32 % GROUP_SIDE, tile as i32 / GROUP_SIDE];
                for portal in tiles[tile].sides.range(side) {
                    let within = tiles[tile].position(portal);
                    positions.push(from_fn(|axis| {
                        (corner[axis] * CHUNK_SIDE) as i16 + within[axis]
                    }));
                    gates.push([Gate::new(tile, portal); 2]);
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
                gates.extend(
                    pairs.map(|(near, far)| [Gate::new(tile, near), Gate::new(other, far)]),
                );
            }
        }
        self.nodes = vec![0; self.starts[GROUP_LEN].into()];
        for (node, pair) in gates.iter().enumerate() {
            for gate in pair {
                self.nodes[usize::from(self.starts[gate.tile()]) + gate.portal()] = node as u16;
            }
        }
    }

    /// Carries the costs to one group of the block's portals from tile to tile until none improves.
    /// The portals of a group lie together, so their waves cross a tile at about the same time.
    fn spread(&mut self, tiles: &[&Crossings; GROUP_LEN], group: usize) {
        let gates = &self.gates;
        let portals = group * LANES..self.crossings.portal_count().min((group + 1) * LANES);
        let mut costs = vec![[FAR; LANES]; gates.len()];
        let mut hops = vec![[0; LANES]; gates.len()];
        // For each node, a bit for each tile that has yet to pass its costs on.
        let mut unsent = vec![0_u16; gates.len()];
        let mut queue = VecDeque::with_capacity(GROUP_LEN);
        let mut queued = 0_u16;
        for portal in portals.clone() {
            let tile = gates[portal][0].tile();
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
                    Gate::new(tile, 0),
                ) {
                    let other = gates[node][0].tile() ^ gates[node][1].tile() ^ tile;
                    // An outer node has one tile, which needs to hear nothing from itself.
                    if gates[node][0] != gates[node][1] {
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
        for node in 0..gates.len() {
            self.crossings.rows[node * groups + group] = costs[node];
            for portal in portals.clone() {
                self.hops[portal * gates.len() + node] = Gate(hops[node][portal % LANES] as u16);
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
    first_gate: Gate,
) -> bool {
    let (mut best, mut best_hops) = (*costs, *hops);
    for (to, onward) in sources {
        let (weight, hop) = (row[*to], i32::from(first_gate.0) | *to as i32);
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
