//! The map, paths, rooms and characters of a colony game.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod grid;
mod paths;

pub use grid::{Area, CHUNK_CELLS, CHUNK_SIDE, Cell, Chunk, Size};
pub use paths::{BASE_COST, Footing, Ground, Navigator, can_step, step_cost};
