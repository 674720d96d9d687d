//! What each cell holds.

mod chunk_grid;
mod plain;
mod site;
mod tile;

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use simworld_core::{Arena, Fault};

pub(crate) use chunk_grid::ChunkGrid;
pub(crate) use plain::PlainCells;
pub use site::Site;
pub use tile::{Cover, Tile};

use crate::invariants::ensure;
use crate::{
    Area, CHUNK_CELLS, Cell, Chunk, Kind, Object, ObjectId, RoomType, Rules, Size, Terrain,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
struct MapChunk {
    tiles: Vec<Tile>,
    /// Every object whose footprint or slots touch the chunk, oldest first.
    objects: Vec<ObjectId>,
}

/// Floors of cells. A chunk takes memory only while it differs from how its floor began.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Map {
    size: Size,
    ground: Kind<Terrain>,
    chunks: ChunkGrid<MapChunk>,
}

impl Map {
    pub(crate) fn new(size: Size, ground: Kind<Terrain>) -> Self {
        Self {
            size,
            ground,
            chunks: ChunkGrid::new(size),
        }
    }

    /// Its extent.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The contents of a cell; the default outside the map.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        match self.chunks.get(cell.chunk()) {
            Some(chunk) => chunk.tiles[cell.index_in_chunk()],
            None => self.untouched(cell),
        }
    }

    /// The tiles of a chunk, row by row, if it differs from how its floor began.
    pub fn built_tiles(&self, chunk: Chunk) -> Option<&[Tile]> {
        self.chunks.get(chunk).map(|chunk| &chunk.tiles[..])
    }

    /// The chunks that differ from how their floors began.
    pub fn built_chunks(&self) -> impl Iterator<Item = Chunk> {
        self.chunks.iter().map(|(chunk, _)| chunk)
    }

    /// The objects whose footprint or slots touch a chunk, oldest first.
    pub fn objects_near(&self, chunk: Chunk) -> &[ObjectId] {
        self.chunks.get(chunk).map_or(&[], |chunk| &chunk.objects)
    }

    pub(crate) fn ground(&self) -> Kind<Terrain> {
        self.ground
    }

    /// Changes every kind to the one that it has under other rules.
    pub(crate) fn rename<E>(
        &mut self,
        terrain: impl Fn(Kind<Terrain>) -> Result<Kind<Terrain>, E>,
        zone: impl Fn(Kind<RoomType>) -> Result<Kind<RoomType>, E>,
    ) -> Result<(), E> {
        self.ground = terrain(self.ground)?;
        for tile in self.chunks.values_mut().flat_map(|chunk| &mut chunk.tiles) {
            tile.terrain = tile.terrain.map(&terrain).transpose()?;
            tile.zone = tile.zone.map(&zone).transpose()?;
        }
        Ok(())
    }

    pub(crate) fn check(&self, rules: &Rules, objects: &Arena<Object>) -> Result<(), Fault> {
        ensure(
            self.chunks.fits(self.size) && rules.terrain.has(self.ground),
            "the map does not fit its size",
        )?;
        for (chunk, contents) in self.chunks.iter() {
            let is_inside = self.size.contains(chunk.area().max);
            let is_possible = |(index, tile): (usize, &Tile)| {
                let is_known = tile.terrain.is_none_or(|kind| rules.terrain.has(kind))
                    && tile.zone.is_none_or(|kind| rules.rooms.has(kind));
                is_known
                    && (is_inside
                        || *tile == Tile::default()
                        || self.size.contains(chunk.cell(index)))
            };
            ensure(
                contents.tiles.len() == CHUNK_CELLS
                    && contents.tiles.iter().enumerate().all(is_possible),
                "a cell holds something unknown",
            )?;
            ensure(
                contents.objects.iter().all(|&id| objects.get(id).is_some()),
                "the map lists an object that is gone",
            )?;
        }
        Ok(())
    }

    /// How a cell began.
    #[inline]
    pub(crate) fn untouched(&self, cell: Cell) -> Tile {
        Tile {
            terrain: (cell.floor == 0 && self.size.contains(cell)).then_some(self.ground),
            ..Tile::default()
        }
    }

    /// Changes every tile of an area that is on the map.
    pub(crate) fn edit(&mut self, area: Area, mut change: impl FnMut(&mut Tile)) {
        self.edit_chunks(area, |part, chunk| {
            for cell in part.cells() {
                change(&mut chunk.tiles[cell.index_in_chunk()]);
            }
        });
    }

    pub(crate) fn edit_objects(&mut self, area: Area, mut change: impl FnMut(&mut Vec<ObjectId>)) {
        self.edit_chunks(area, |_, chunk| change(&mut chunk.objects));
    }

    fn edit_chunks(&mut self, area: Area, mut change: impl FnMut(Area, &mut MapChunk)) {
        let Some(area) = area.overlap(self.size.area()) else {
            return;
        };
        for chunk in area.chunks() {
            let stored = self.chunks.entry(chunk).take();
            let untouched = (0..CHUNK_CELLS).map(|index| self.untouched(chunk.cell(index)));
            let mut contents = stored.unwrap_or_else(|| {
                let (tiles, objects) = (untouched.clone().collect(), Vec::new());
                MapChunk { tiles, objects }.into()
            });
            if let Some(part) = area.overlap(chunk.area()) {
                change(part, &mut contents);
            }
            if !(contents.objects.is_empty() && contents.tiles.iter().copied().eq(untouched)) {
                *self.chunks.entry(chunk) = Some(contents);
            }
        }
    }
}
