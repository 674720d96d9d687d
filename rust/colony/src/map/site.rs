//! The map as walkers meet it.

use super::{Cover, Map, PlainCells, Tile};
use crate::{CHUNK_CELLS, Cell, Chunk, Footing, Ground, Kind, Role, Rules, Terrain};

/// A map together with the rules that give its tiles their meaning.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub(crate) map: &'a Map,
    pub(crate) rules: &'a Rules,
    pub(crate) plain: &'a PlainCells,
}

impl<'a> Site<'a> {
    /// What a cell is made of.
    pub fn terrain(self, cell: Cell) -> Option<&'a Terrain> {
        Some(&self.rules.terrain[self.map.tile(cell).terrain?])
    }

    /// Whether the role may stand on the cell.
    #[inline]
    pub fn admits(self, cell: Cell, role: Kind<Role>) -> bool {
        self.footing(cell).admits(role.bit())
    }

    #[inline(never)]
    pub(super) fn read_footing(&self, cell: Cell) -> Footing {
        self.footing_of(self.map.tile(cell))
    }

    #[inline]
    pub(crate) fn footing_of(self, tile: Tile) -> Footing {
        match tile.terrain {
            Some(terrain) if !tile.locked && tile.cover != Cover::Solid => {
                self.rules.terrain[terrain].footing
            }
            _ => Footing::default(),
        }
    }
}

impl Ground for Site<'_> {
    #[inline(always)]
    fn footing(&self, cell: Cell) -> Footing {
        self.plain
            .footing(cell)
            .unwrap_or_else(|| self.read_footing(cell))
    }

    fn read_chunk(&self, chunk: Chunk, out: &mut [Footing; CHUNK_CELLS]) -> bool {
        match self.map.built_tiles(chunk) {
            Some(tiles) if tiles.iter().any(|&tile| self.footing_of(tile).roles != 0) => {
                for (footing, &tile) in out.iter_mut().zip(tiles) {
                    *footing = self.footing_of(tile);
                }
            }
            None if self.footing(chunk.cell(0)).roles != 0 => {
                if self.map.size().contains(chunk.area().max) {
                    out.fill(self.footing(chunk.cell(0)));
                } else {
                    *out = core::array::from_fn(|index| self.footing(chunk.cell(index)));
                }
            }
            _ => return false,
        }
        true
    }
}
