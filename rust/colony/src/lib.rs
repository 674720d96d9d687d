//! The map, paths, rooms and characters of a colony game.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod grid;

pub use grid::{Area, CHUNK_CELLS, CHUNK_SIDE, Cell, Chunk, Size};
