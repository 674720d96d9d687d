//! One bit for each cell that is ordinary and open to all. Most steps are onto such cells, and the
//! bits stay in the processor's cache where the tiles would not.

use alloc::vec::Vec;

use super::Site;
use crate::{Area, BASE_COST, CHUNK_CELLS, Cell, Chunk, Footing, Size};

const PLAIN: Footing = Footing {
    cost: BASE_COST,
    roles: u64::MAX,
    stairs: false,
};

type Bits = [u64; CHUNK_CELLS / 64];

/// A cache. A bit that is not set only means that the tile must be read.
#[derive(Default)]
pub(crate) struct PlainCells {
    columns: usize,
    /// By chunk; empty for a floor where nothing has been built.
    floors: Vec<Vec<Bits>>,
}

impl PlainCells {
    pub fn of(site: Site<'_>) -> Self {
        let size = site.map.size();
        let mut plain = Self {
            columns: size.area().max.chunk().x as usize + 1,
            floors: alloc::vec![Vec::new(); size.floors() as usize],
        };
        plain.refresh(
            site,
            Area {
                max: Cell {
                    floor: 0,
                    ..size.area().max
                },
                ..size.area()
            },
        );
        for chunk in site.map.built_chunks().filter(|chunk| chunk.floor > 0) {
            plain.refresh(site, chunk.area());
        }
        plain
    }

    /// Reads an area again.
    pub fn refresh(&mut self, site: Site<'_>, area: Area) {
        for chunk in area.chunks() {
            let bits = self.entry(chunk, site.map.size());
            let Some(tiles) = site.map.built_tiles(chunk) else {
                let is_plain = site.read_footing(chunk.area().max) == PLAIN;
                bits.fill(if is_plain { u64::MAX } else { 0 });
                continue;
            };
            for cell in area.overlap(chunk.area()).into_iter().flat_map(Area::cells) {
                let index = cell.index_in_chunk();
                let is_plain = site.footing_of(tiles[index]) == PLAIN;
                bits[index / 64] &= !(1 << (index % 64));
                bits[index / 64] |= u64::from(is_plain) << (index % 64);
            }
        }
    }

    fn entry(&mut self, chunk: Chunk, size: Size) -> &mut Bits {
        let floor = &mut self.floors[chunk.floor as usize];
        floor.resize(
            self.columns * (size.area().max.chunk().z as usize + 1),
            Bits::default(),
        );
        &mut floor[chunk.z as usize * self.columns + chunk.x as usize]
    }

    /// The footing of a cell, if it is known to be the ordinary one.
    #[inline]
    pub fn footing(&self, cell: Cell) -> Option<Footing> {
        let (chunk, index) = (cell.chunk(), cell.index_in_chunk());
        let column = Some(chunk.x as usize).filter(|&column| column < self.columns)?;
        let place = usize::from(u16::try_from(chunk.z).ok()?)
            .wrapping_mul(self.columns)
            .wrapping_add(column);
        let bits = self.floors.get(chunk.floor as usize)?.get(place)?;
        (bits[index / 64] >> (index % 64) & 1 == 1).then_some(PLAIN)
    }
}
