//! The map as one role sees it, and its repair after edits.

use alloc::boxed::Box;
use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::array::from_fn;
use core::mem::{replace, take};

use super::block::{Block, Network};
use super::ground::{Footing, Ground};
use super::lines::BlockLines;
use super::pool::{EMPTY, Id, Pool};
use super::portals::{Layout, MARGIN};
use super::reach::{GROUP, Merger, Outline};
use super::sheet::{GROUP_LEN, Place, Sheet, child, parent};
use super::sides::{DOWN, Packing, beyond};
use super::slab::Slab;
use super::steps::Spot;
use super::tile::Tile;
use crate::grid::{Area, CHUNK_CELLS, Cell, Chunk, Size};

/// The parts of all layers. Roles and places that look alike share them.
pub struct Pools {
    pub slabs: Pool<Slab, ()>,
    pub tiles: Pool<Layout, Tile>,
    pub blocks: Pool<[Id; GROUP_LEN], Block>,
}

impl Pools {
    pub fn new() -> Self {
        Self {
            slabs: Pool::new(Slab::EMPTY),
            tiles: Pool::new(Layout::default()),
            blocks: Pool::new([EMPTY; GROUP_LEN]),
        }
    }
}

pub struct Layer {
    size: Size,
    role: u8,
    slabs: Sheet<Id>,
    tiles: Sheet<Id>,
    blocks: Sheet<Id>,
    /// Squares of 256 and of 1,024 cells a side.
    districts: [Sheet<Option<Box<Merger>>>; 2],
    /// All of the largest districts, on all floors.
    world: Merger,
    /// How many chunks have each cost as their lowest.
    cheapest_counts: [u32; 256],
    cheapest: u8,
    stale: Vec<Chunk>,
    is_stale: Sheet<bool>,
}

impl Layer {
    pub fn new(size: Size, role: u8, ground: &impl Ground, pools: &mut Pools) -> Self {
        let mut layer = Self {
            size,
            role,
            slabs: Sheet::new(size, 0),
            tiles: Sheet::new(size, 0),
            blocks: Sheet::new(size, 1),
            districts: [Sheet::new(size, 2), Sheet::new(size, 3)],
            world: Merger::default(),
            cheapest_counts: [0; 256],
            cheapest: 1,
            stale: Vec::new(),
            is_stale: Sheet::new(size, 0),
        };
        layer.reread(size.area().chunks(), ground, pools);
        layer
    }

    /// The area must be on the map.
    pub fn mark_changed(&mut self, area: Area) {
        for chunk in area.chunks() {
            if !replace(self.is_stale.entry(chunk), true) {
                self.stale.push(chunk);
            }
        }
    }

    #[inline]
    pub fn repair(&mut self, ground: &impl Ground, pools: &mut Pools) {
        if !self.stale.is_empty() {
            let stale = take(&mut self.stale);
            for &chunk in &stale {
                *self.is_stale.entry(chunk) = false;
            }
            self.reread(stale.into_iter(), ground, pools);
        }
    }

    #[inline(never)]
    fn reread(
        &mut self,
        chunks: impl Iterator<Item = Chunk>,
        ground: &impl Ground,
        pools: &mut Pools,
    ) {
        let mut footings = [Footing::default(); CHUNK_CELLS];
        let mut tiles = Vec::new();
        for chunk in chunks {
            if ground.read_chunk(chunk, &mut footings) {
                self.set_slab(chunk, &Slab::new(&footings, self.role), pools, &mut tiles);
            } else if self.slabs.at(chunk) != EMPTY {
                self.set_slab(chunk, &Slab::EMPTY, pools, &mut tiles);
            }
        }
        self.cheapest = (1..=u8::MAX)
            .find(|&cost| self.cheapest_counts[usize::from(cost)] > 0)
            .unwrap_or(1);
        let blocks = self.repair_tiles(tiles, pools);
        let mut changed = parents_of(blocks, |place| self.repair_block(place, pools));
        for level in 0..self.districts.len() {
            changed = parents_of(changed, |place| self.repair_district(level, place, pools));
        }
        if !changed.is_empty() {
            let [width, _, depth] = self.districts[1].extent();
            self.world = Merger::new(Packing(self.districts[1].extent()), |index| {
                let [x, floor, z] =
                    [index % width, index / width / depth, index / width % depth].map(|n| n as i32);
                self.district(1, Place { x, floor, z })
                    .map(|district| &district.outline)
            });
        }
    }

    /// Adds the tiles that depend on what changed to `tiles`.
    fn set_slab(&mut self, chunk: Chunk, slab: &Slab, pools: &mut Pools, tiles: &mut Vec<Place>) {
        let old = pools.slabs.key(self.slabs.at(chunk));
        let Some(changed) = old.difference(slab, chunk) else {
            return;
        };
        let seen_from = Area {
            min: changed.min.offset(-1, 0, -1),
            ..changed
        }
        .widened(MARGIN as i32);
        let mut affected: Vec<_> = seen_from.chunks().collect();
        if old.has_stairs() || slab.has_stairs() {
            affected.push(beyond(chunk, DOWN + 1));
        }
        if pools
            .slabs
            .key(self.slabs.at(beyond(chunk, DOWN)))
            .has_stairs()
        {
            affected.push(beyond(chunk, DOWN));
        }
        tiles.extend(
            affected
                .into_iter()
                .filter(|&tile| self.tiles.contains(tile)),
        );
        if old.cheapest() != 0 {
            self.cheapest_counts[usize::from(old.cheapest())] -= 1;
        }
        if slab.cheapest() != 0 {
            self.cheapest_counts[usize::from(slab.cheapest())] += 1;
        }
        let id = pools.slabs.acquire(slab, || ());
        pools.slabs.release(replace(self.slabs.entry(chunk), id));
    }

    /// Returns the blocks whose tiles changed.
    fn repair_tiles(&mut self, mut places: Vec<Place>, pools: &mut Pools) -> BTreeSet<Place> {
        places.retain(|&place| !replace(self.is_stale.entry(place), true));
        // Open ground repeats, so the last tile often serves again.
        let mut last = None;
        parents_of(places, |place| {
            *self.is_stale.entry(place) = false;
            let around: [Id; 9] = from_fn(|index| {
                let (x, z) = (
                    place.x + index as i32 % 3 - 1,
                    place.z + index as i32 / 3 - 1,
                );
                self.slabs.at(Place { x, z, ..place })
            });
            let stacked = [DOWN, DOWN + 1].map(|side| self.slabs.at(beyond(place, side)));
            let has_neighbour = from_fn(|side| self.tiles.contains(beyond(place, side)));
            let inputs = (around, stacked, has_neighbour);
            let id = match last {
                Some((same, id)) if same == inputs => pools.tiles.share(id),
                _ => {
                    let slab = |id| pools.slabs.key(id);
                    let layout = Layout::new(around.map(slab), stacked.map(slab), has_neighbour);
                    pools.tiles.acquire(&layout, || Tile::new(&layout))
                }
            };
            last = Some((inputs, id));
            let old = replace(self.tiles.entry(place), id);
            pools.tiles.release(old);
            old != id
        })
    }

    /// Returns whether the block looks different from outside.
    fn repair_block(&mut self, place: Place, pools: &mut Pools) -> bool {
        let Pools { tiles, blocks, .. } = pools;
        let parts: [Id; GROUP_LEN] = from_fn(|index| self.tiles.at(child(place, index)));
        let id = blocks.acquire(&parts, || {
            // A block holds its tiles, so that their ids keep their meaning while they are its key.
            let parts = parts.map(|part| tiles.share(part));
            let merger = Merger::new(GROUP, |index| Some(&tiles[parts[index]].outline));
            Block {
                merger,
                ..Block::default()
            }
        });
        let old = replace(self.blocks.entry(place), id);
        let has_changed = blocks[old].merger.outline != blocks[id].merger.outline;
        if blocks.release(old) {
            for &part in blocks.key(old) {
                tiles.release(part);
            }
        }
        has_changed
    }

    /// Returns whether the district looks different from outside.
    fn repair_district(&mut self, level: usize, place: Place, pools: &Pools) -> bool {
        let merger = Merger::new(GROUP, |index| -> Option<&Outline> {
            let part = child(place, index);
            match level {
                0 => Some(&pools.blocks[self.blocks.at(part)].merger.outline),
                _ => Some(&self.district(level - 1, part)?.outline),
            }
        });
        let slot = self.districts[level].entry(place);
        let has_changed = slot
            .as_ref()
            .is_none_or(|old| old.outline != merger.outline);
        *slot = Some(Box::new(merger));
        has_changed
    }

    #[inline]
    fn district(&self, level: usize, place: Place) -> Option<&Merger> {
        self.districts[level].get(place)?.as_deref()
    }
}

/// Repairs each place, and returns the parents of those that changed.
fn parents_of(
    places: impl IntoIterator<Item = Place>,
    mut repair: impl FnMut(Place) -> bool,
) -> BTreeSet<Place> {
    places
        .into_iter()
        .filter(|&place| repair(place))
        .map(|place| parent(place).0)
        .collect()
}

/// A repaired layer, ready for queries.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub layer: &'a Layer,
    pub pools: &'a Pools,
}

impl<'a> View<'a> {
    /// The lowest cost of any cell that the role may stand on.
    pub fn cheapest(self) -> u32 {
        self.layer.cheapest.into()
    }

    #[inline]
    pub fn tile(self, place: Place) -> &'a Tile {
        &self.pools.tiles[self.layer.tiles.at(place)]
    }

    /// The cost of a cell on the map; 0 if it is closed.
    pub fn cost(self, cell: Cell) -> u8 {
        self.tile(cell.chunk()).layout.costs[Spot::of(cell).index()]
    }

    #[inline]
    pub fn network(self, place: Place) -> &'a Network {
        let id = self.layer.blocks.at(place);
        let build = || {
            Network::new(
                self.pools
                    .blocks
                    .key(id)
                    .map(|tile| &self.pools.tiles[tile]),
            )
        };
        self.pools.blocks[id].network.get_or_init(build)
    }

    #[inline]
    pub fn lines(self, place: Place) -> &'a BlockLines {
        let id = self.layer.blocks.at(place);
        let build = || {
            Box::new(BlockLines::new(
                self.pools
                    .blocks
                    .key(id)
                    .map(|tile| self.pools.tiles[tile].lines()),
            ))
        };
        self.pools.blocks[id].lines.get_or_init(build)
    }

    pub fn slab(self, chunk: Chunk) -> &'a Slab {
        self.pools.slabs.key(self.layer.slabs.at(chunk))
    }

    /// Names the cell's region in the smallest square that seals it in.
    #[inline]
    pub fn component(self, cell: Cell) -> Option<u64> {
        if !self.layer.size.contains(cell) {
            return None;
        }
        let mut place = cell.chunk();
        let tile = self.tile(place);
        let (mut region, mut outline) = (tile.region(Spot::of(cell))?, &tile.outline);
        for level in 0..4 {
            if region >= outline.count {
                let square =
                    ((level + 1) << 24 | place.floor << 16 | place.z << 8 | place.x) as u64;
                return Some(square << 32 | u64::from(region));
            }
            if level < 3 {
                let part;
                (place, part) = parent(place);
                let merger = match level {
                    0 => &self.pools.blocks[self.layer.blocks.at(place)].merger,
                    _ => self.layer.district(level as usize - 1, place)?,
                };
                (region, outline) = (merger.region(part, region), &merger.outline);
            }
        }
        let [width, _, depth] = self.layer.districts[1].extent();
        let part = (place.floor as usize * depth + place.z as usize) * width + place.x as usize;
        Some(self.layer.world.region(part, region).into())
    }
}
