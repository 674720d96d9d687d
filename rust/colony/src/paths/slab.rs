//! A chunk as one role sees it.

use crate::grid::{Area, CHUNK_CELLS, CHUNK_SIDE, Chunk};

use super::ground::Footing;

const SIDE: usize = CHUNK_SIDE as usize;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slab {
    /// Row by row; 0 where the role may not stand.
    pub costs: [u8; CHUNK_CELLS],
    /// For each row, a bit for each cell with stairs that the role may use.
    pub stairs: [u16; SIDE],
}

impl Slab {
    pub const EMPTY: Self = Self {
        costs: [0; CHUNK_CELLS],
        stairs: [0; SIDE],
    };

    pub fn new(footings: &[Footing; CHUNK_CELLS], role: u8) -> Self {
        let mut slab = Self::EMPTY;
        for (index, footing) in footings.iter().enumerate() {
            if footing.admits(role) {
                slab.costs[index] = footing.cost.max(1);
                if footing.stairs {
                    slab.stairs[index / SIDE] |= 1 << (index % SIDE);
                }
            }
        }
        slab
    }

    /// The lowest cost of an open cell; 0 if there is none.
    pub fn cheapest(&self) -> u8 {
        let below = self.costs.iter().map(|cost| cost.wrapping_sub(1));
        below.fold(u8::MAX, u8::min).wrapping_add(1)
    }

    pub fn has_stairs(&self) -> bool {
        self.stairs != [0; SIDE]
    }

    /// The box around the cells that differ between two states of a chunk.
    pub fn difference(&self, other: &Self, chunk: Chunk) -> Option<Area> {
        let rows = self
            .costs
            .as_chunks::<SIDE>()
            .0
            .iter()
            .zip(other.costs.as_chunks::<SIDE>().0);
        let changes = rows.enumerate().filter_map(|(z, (row, other_row))| {
            let stairs = self.stairs[z] ^ other.stairs[z];
            let differs = |&x: &usize| row[x] != other_row[x] || stairs >> x & 1 == 1;
            let ends = [(0..SIDE).find(differs)?, (0..SIDE).rfind(differs)?];
            let [min, max] = ends.map(|x| chunk.cell(z * SIDE + x));
            Some(Area { min, max })
        });
        changes.reduce(Area::union)
    }
}
