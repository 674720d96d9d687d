//! Which characters are near which chunk.

use alloc::vec::Vec;

use super::leg::MAX_LEG_STEPS;
use crate::map::ChunkGrid;
use crate::{Area, Chunk, Size};

/// A cache of the arena slots of characters, by the chunk in which their leg starts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crowd {
    chunks: ChunkGrid<Vec<u32>>,
    /// For each slot, its place in its chunk's list.
    places: Vec<u32>,
}

impl Crowd {
    pub fn new(size: Size) -> Self {
        Self {
            chunks: ChunkGrid::new(size),
            places: Vec::new(),
        }
    }

    pub fn enter(&mut self, slot: usize, chunk: Chunk) {
        let members = self.chunks.get_or_insert_with(chunk, Vec::new);
        if self.places.len() <= slot {
            self.places.resize(slot + 1, 0);
        }
        self.places[slot] = members.len() as u32;
        members.push(slot as u32);
    }

    pub fn leave(&mut self, slot: usize, chunk: Chunk) {
        let members = self.chunks.get_or_insert_with(chunk, Vec::new);
        let place = self.places[slot];
        members.swap_remove(place as usize);
        if let Some(&moved) = members.get(place as usize) {
            self.places[moved as usize] = place;
        }
    }

    /// The slots of all whose legs may touch the area. The order depends on history, so nothing
    /// may depend on it.
    pub fn near(&self, area: Area) -> impl Iterator<Item = usize> {
        let mut reach = area.widened(MAX_LEG_STEPS);
        reach.min.floor -= 1;
        reach.max.floor += 1;
        reach
            .chunks()
            .filter_map(|chunk| self.chunks.get(chunk))
            .flatten()
            .map(|&slot| slot as usize)
    }
}
