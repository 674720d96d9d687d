//! What pathfinding needs to know about the map, and what a legal step is.

use crate::grid::{CHUNK_CELLS, Cell, Chunk};

/// The cost of ordinary ground. Terrain may be cheaper or dearer, from 1 to 255.
pub const BASE_COST: u8 = 10;

/// Multiplies the two cells' costs for a step along an axis or on stairs.
pub(super) const STRAIGHT: u32 = 5;
/// Multiplies the two cells' costs for a diagonal step.
pub(super) const DIAGONAL: u32 = 7;

/// What a cell offers to someone on foot. The default admits nobody.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Footing {
    /// How slow the cell is to cross, from 1 to 255; see [`BASE_COST`].
    pub cost: u8,
    /// Bit `r` is set if role `r` may stand here.
    pub roles: u64,
    /// Whether the cell links, both ways, to the cell directly above it.
    pub stairs: bool,
}

impl Footing {
    /// Whether the role may stand here. Roles past 63 may stand nowhere.
    pub const fn admits(self, role: u8) -> bool {
        role < 64 && self.roles >> role & 1 == 1
    }
}

/// A map that can be walked on.
pub trait Ground {
    /// The default outside the map and where nothing is built.
    fn footing(&self, cell: Cell) -> Footing;

    /// Writes the footing of each cell, row by row. Returns `false`, and leaves `out` untouched,
    /// if nobody can stand anywhere in the chunk.
    fn read_chunk(&self, chunk: Chunk, out: &mut [Footing; CHUNK_CELLS]) -> bool;
}

/// The cost of one step between cells of these costs: 100 on ordinary ground, or 140 diagonally.
/// A step on stairs counts as straight.
pub const fn step_cost(from_cost: u8, to_cost: u8, diagonal: bool) -> u32 {
    (from_cost as u32 + to_cost as u32) * if diagonal { DIAGONAL } else { STRAIGHT }
}

/// Whether the role may move between two cells in one step: to one of the eight neighbours
/// without cutting a corner, or straight up or down a flight of stairs.
pub fn can_step(ground: &impl Ground, from: Cell, to: Cell, role: u8) -> bool {
    let is_open = |cell| ground.footing(cell).admits(role);
    let across = from.x.abs_diff(to.x).max(from.z.abs_diff(to.z));
    let is_linked = match (across, from.floor.abs_diff(to.floor)) {
        (1, 0) => is_open(Cell { x: to.x, ..from }) && is_open(Cell { z: to.z, ..from }),
        (0, 1) => ground.footing(from.min(to)).stairs,
        _ => false,
    };
    is_linked && is_open(from) && is_open(to)
}
