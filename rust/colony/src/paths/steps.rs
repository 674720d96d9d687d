//! Cells and moves inside a tile.
//!
//! A tile is a chunk plus the first column and row of its eastern and southern neighbours. Tiles
//! therefore overlap by a line, and every step, with the corners that it passes, lies in one tile.

use super::ground::{DIAGONAL, STRAIGHT, step_cost};
use crate::grid::{CHUNK_SIDE, Cell};

/// Cells along each side of a tile.
pub const SPAN: usize = CHUNK_SIDE as usize + 1;
/// Rows are padded with a closed cell, so that each cell has eight neighbours in the array.
const STRIDE: usize = SPAN + 1;
/// The length of an array indexed by [`Spot`].
pub const CELLS: usize = STRIDE * (SPAN + 2) + 1;

/// A cell of a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot(u16);

impl Spot {
    #[inline]
    pub const fn new(x: usize, z: usize) -> Self {
        Self(
            z.wrapping_mul(STRIDE)
                .wrapping_add(x)
                .wrapping_add(STRIDE + 1) as u16,
        )
    }

    /// The cell's spot in the tile of its own chunk.
    #[inline]
    pub const fn of(cell: Cell) -> Self {
        Self::new(
            (cell.x & (CHUNK_SIDE - 1)) as usize,
            (cell.z & (CHUNK_SIDE - 1)) as usize,
        )
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub const fn position(self) -> (usize, usize) {
        let index = self.0.wrapping_sub(STRIDE as u16 + 1) as usize;
        (index % STRIDE, index / STRIDE)
    }

    #[inline]
    pub const fn moved(self, heading: Heading, steps: u32) -> Self {
        const OFFSETS: [i16; 8] = {
            let row = STRIDE as i16;
            [1, -1, row, -row, row + 1, -row - 1, 1 - row, row - 1]
        };
        Self(
            self.0
                .wrapping_add_signed(OFFSETS[heading.index()].wrapping_mul(steps as i16)),
        )
    }
}

/// One of the eight directions. The straight ones come first, and each is next to its reverse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Heading(u8);

impl Heading {
    pub const BITS: u32 = 3;
    /// Differs from every direction.
    pub const NONE: Self = Self(8);
    pub const ALL: [Self; 8] = [
        Self(0),
        Self(1),
        Self(2),
        Self(3),
        Self(4),
        Self(5),
        Self(6),
        Self(7),
    ];

    /// Reads the low [`Heading::BITS`] bits.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits as u8 & 7)
    }

    /// The straight heading that is nearest to an offset.
    #[inline]
    pub const fn straight(x: i32, z: i32) -> Self {
        let is_vertical = z.unsigned_abs() > x.unsigned_abs();
        Self((is_vertical as u8) << 1 | (if is_vertical { z } else { x } < 0) as u8)
    }

    /// The diagonal heading that is nearest to an offset.
    #[inline]
    pub const fn diagonal(x: i32, z: i32) -> Self {
        Self(4 | (((x ^ z) < 0) as u8) << 1 | (x < 0) as u8)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize & 7
    }

    #[inline]
    pub const fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// The turn to another heading in eighths of a circle, from -4 to 3; clockwise is positive.
    #[inline]
    pub const fn turn_to(self, other: Self) -> i32 {
        const EIGHTHS: [i32; 8] = [0, 4, 2, 6, 1, 5, 7, 3];
        (EIGHTHS[other.index()].wrapping_sub(EIGHTHS[self.index()]) << 29) >> 29
    }

    /// The heading halfway through a right angle.
    #[inline]
    pub const fn between(self, other: Self) -> Self {
        let ((x, z), (other_x, other_z)) = (self.offset(), other.offset());
        if self.is_diagonal() {
            Self::straight(x + other_x, z + other_z)
        } else {
            Self::diagonal(x + other_x, z + other_z)
        }
    }

    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self.0 >= 4
    }

    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        const OFFSETS: [(i32, i32); 8] = [
            (1, 0),
            (-1, 0),
            (0, 1),
            (0, -1),
            (1, 1),
            (-1, -1),
            (1, -1),
            (-1, 1),
        ];
        OFFSETS[self.index()]
    }
}

/// Steps in one direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Leg {
    pub heading: Heading,
    pub steps: u32,
}

impl Leg {
    #[inline]
    pub const fn end(self, start: Cell) -> Cell {
        let ((x, z), steps) = (self.heading.offset(), self.steps as i32);
        Cell::new(
            start.x.wrapping_add(x.wrapping_mul(steps)),
            start.floor,
            start.z.wrapping_add(z.wrapping_mul(steps)),
        )
    }
}

/// The cost of a step from an open cell, if it is legal.
#[inline]
pub fn step(costs: &[u8; CELLS], from: Spot, heading: Heading) -> Option<u32> {
    let (x, z) = heading.offset();
    let to = from.moved(heading, 1).index();
    let beside = |cell: usize| costs[cell.wrapping_add_signed(x as isize)];
    let is_legal = costs[to] != 0
        && (x == 0
            || z == 0
            || beside(from.index()) != 0 && costs[to.wrapping_add_signed(-x as isize)] != 0);
    is_legal.then(|| step_cost(costs[from.index()], costs[to], heading.is_diagonal()))
}

/// The cost of going this far along each axis over open ground of cost 1.
#[inline]
pub fn octile(x: u32, z: u32) -> u32 {
    let straight = x.max(z).wrapping_mul(2 * STRAIGHT);
    straight.wrapping_add(x.min(z).wrapping_mul(2 * (DIAGONAL - STRAIGHT)))
}

/// No way between the cells costs less than this times the cheapest ground.
#[inline]
pub fn air_distance(a: Cell, b: Cell) -> u32 {
    octile(a.x.abs_diff(b.x), a.z.abs_diff(b.z))
}
