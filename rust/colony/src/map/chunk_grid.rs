//! Sparse storage by chunk.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use simworld_core::{Digested, Paged};

use crate::{Chunk, Size};

/// At most one `T` for each chunk of a map. A floor takes no memory until it is first written.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ChunkGrid<T> {
    columns: u32,
    rows: u32,
    floors: Vec<Paged<Option<Digested<T>>>>,
}

impl<T> Default for ChunkGrid<T> {
    fn default() -> Self {
        Self {
            columns: 0,
            rows: 0,
            floors: Vec::new(),
        }
    }
}

impl<T: Clone> ChunkGrid<T> {
    pub fn new(size: Size) -> Self {
        let last = size.area().max.chunk();
        Self {
            columns: last.x as u32 + 1,
            rows: last.z as u32 + 1,
            floors: alloc::vec![Paged::default(); size.floors() as usize],
        }
    }

    #[inline]
    fn index(&self, chunk: Chunk) -> Option<usize> {
        let (x, z) = (chunk.x as u32, chunk.z as u32);
        (x < self.columns && z < self.rows)
            .then(|| z.wrapping_mul(self.columns).wrapping_add(x) as usize)
    }

    #[inline]
    pub fn get(&self, chunk: Chunk) -> Option<&T> {
        self.floors
            .get(chunk.floor as usize)?
            .get(self.index(chunk)?)?
            .as_deref()
    }

    pub fn get_mut(&mut self, chunk: Chunk) -> Option<&mut T> {
        let index = self.index(chunk)?;
        self.floors
            .get_mut(chunk.floor as usize)?
            .get_mut(index)?
            .as_deref_mut()
    }

    /// The place for a chunk that is on the map.
    pub fn entry(&mut self, chunk: Chunk) -> &mut Option<Digested<T>> {
        let index = self.index(chunk).expect("the chunk is on the map");
        let floor = &mut self.floors[chunk.floor as usize];
        floor.grow((self.columns * self.rows) as usize, None);
        &mut floor[index]
    }

    pub fn get_or_insert_with(&mut self, chunk: Chunk, make: impl FnOnce() -> T) -> &mut T {
        self.entry(chunk).get_or_insert_with(|| make().into())
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.floors
            .iter_mut()
            .flat_map(Paged::all_mut)
            .filter_map(|value| value.as_deref_mut())
    }

    /// Whether it has the shape that [`new`](Self::new) gives it.
    pub fn fits(&self, size: Size) -> bool {
        let fresh = Self::new(size);
        (self.columns, self.rows, self.floors.len())
            == (fresh.columns, fresh.rows, fresh.floors.len())
            && self
                .floors
                .iter()
                .all(|floor| floor.is_empty() || floor.len() == (self.columns * self.rows) as usize)
    }

    /// The chunks that hold something: floor by floor, then row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Chunk, &T)> {
        let columns = self.columns as i32;
        (0..).zip(&self.floors).flat_map(move |(floor, chunks)| {
            (0..).zip(chunks.iter()).filter_map(move |(index, value)| {
                let (x, z) = (index % columns, index / columns);
                Some((Chunk { x, floor, z }, value.as_deref()?))
            })
        })
    }
}
