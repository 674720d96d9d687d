//! The parts of rooms that lie in one chunk.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::RoomId;
use crate::grid::Spot;
use crate::{Area, CHUNK_CELLS, Cell, Chunk, Kind, RoomType, Site, Size, Terrain, Tile};

/// The extent of a room, or of a part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shape {
    pub cells: u32,
    corners: [Spot; 2],
    /// The first of its cells, row by row, that borders on something other than a wall or a door.
    pub gap: Option<Spot>,
}

impl Shape {
    pub fn bounds(self) -> Area {
        Area::between(self.corners[0].cell(), self.corners[1].cell())
    }

    pub fn fits(self, size: Size) -> bool {
        let Area { min, max } = self.bounds();
        size.contains(min) && size.contains(max) && min.floor == max.floor
    }

    pub fn joined(self, other: Self) -> Self {
        let bounds = self.bounds().union(other.bounds());
        Self {
            cells: self.cells + other.cells,
            corners: [bounds.min.into(), bounds.max.into()],
            gap: self.gap.into_iter().chain(other.gap).min(),
        }
    }
}

/// Cells of one zone that are joined side to side within a chunk.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Piece {
    pub kind: Kind<RoomType>,
    pub shape: Shape,
    /// `None` only while rooms are being updated.
    pub room: Option<RoomId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Pieces {
    /// For each cell, one more than the index of its piece; 0 if it is in none.
    labels: Vec<u16>,
    pub pieces: Vec<Piece>,
}

/// The zone of a tile, if the tile can be part of a room.
fn room_kind(site: Site<'_>, tile: Tile) -> Option<Kind<RoomType>> {
    let zone = tile.zone?;
    (!site.rules.terrain[tile.terrain?].encloses()).then_some(zone)
}

impl Pieces {
    /// `None` if no room touches the chunk.
    pub fn find(site: Site<'_>, chunk: Chunk) -> Option<Self> {
        let tiles = site.map.built_tiles(chunk)?;
        let mut found = Self {
            labels: Vec::new(),
            pieces: Vec::new(),
        };
        let mut frontier = Vec::new();
        for (index, &tile) in tiles.iter().enumerate() {
            if let Some(kind) = room_kind(site, tile) {
                found.labels.resize(CHUNK_CELLS, 0);
                if found.labels[index] == 0 {
                    found.flood(site, chunk.cell(index), kind, &mut frontier);
                }
            }
        }
        found.pieces.shrink_to_fit();
        (!found.pieces.is_empty()).then_some(found)
    }

    fn flood(
        &mut self,
        site: Site<'_>,
        start: Cell,
        kind: Kind<RoomType>,
        frontier: &mut Vec<Cell>,
    ) {
        let label = self.pieces.len() as u16 + 1;
        let mut shape = Shape {
            cells: 0,
            corners: [start.into(); 2],
            gap: None,
        };
        self.labels[start.index_in_chunk()] = label;
        frontier.push(start);
        while let Some(cell) = frontier.pop() {
            let mut is_open = false;
            for side in cell.sides() {
                if room_kind(site, site.map.tile(side)) != Some(kind) {
                    is_open |= !site.terrain(side).is_some_and(Terrain::encloses);
                } else if side.chunk() == start.chunk() && self.labels[side.index_in_chunk()] == 0 {
                    self.labels[side.index_in_chunk()] = label;
                    frontier.push(side);
                }
            }
            shape = shape.joined(Shape {
                cells: 1,
                corners: [cell.into(); 2],
                gap: is_open.then(|| cell.into()),
            });
        }
        self.pieces.push(Piece {
            kind,
            shape,
            room: None,
        });
    }

    pub fn has_valid_labels(&self) -> bool {
        self.labels.len() == CHUNK_CELLS
            && self
                .labels
                .iter()
                .all(|&label| usize::from(label) <= self.pieces.len())
    }

    #[inline]
    pub fn index_at(&self, index_in_chunk: usize) -> Option<usize> {
        usize::from(self.labels[index_in_chunk]).checked_sub(1)
    }

    #[inline]
    pub fn piece_at(&self, index_in_chunk: usize) -> Option<&Piece> {
        Some(&self.pieces[self.index_at(index_in_chunk)?])
    }
}
