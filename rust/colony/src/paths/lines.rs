//! Bitboards that tell in one lookup whether a leg of up to a block's length is legal.

use super::ground::{BASE_COST, step_cost};
use super::sheet::{GROUP_LEN, GROUP_SIDE};
use super::steps::{CELLS, Heading, SPAN, Spot, step};
use crate::grid::CHUNK_SIDE;

/// Steps along each side of a block.
pub const BLOCK_SIDE: i32 = CHUNK_SIDE * GROUP_SIDE;

/// For each of four axes and each line along it, a bit for each legal step, and a bit for each that
/// also has the cost of ordinary ground.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lines<Bits, const COUNT: usize>([[[Bits; 2]; COUNT]; 4]);

pub type TileLines = Lines<u16, { 2 * CHUNK_SIDE as usize + 1 }>;
pub type BlockLines = Lines<u64, { 2 * BLOCK_SIDE as usize + 1 }>;

/// What is known of a run of steps.
#[derive(Clone, Copy)]
pub struct Sight {
    pub is_legal: bool,
    pub is_ordinary: bool,
}

/// The line and the bit for the step from a cell to the east, south, south-east or north-east, in a
/// square of this many steps a side.
#[inline]
fn address(axis: usize, x: i32, z: i32, side: i32) -> (usize, u32) {
    let lines = [
        z,
        x,
        x.wrapping_add(side).wrapping_sub(z),
        x.wrapping_add(z),
    ];
    (lines[axis] as usize, if axis == 1 { z } else { x } as u32)
}

impl TileLines {
    pub fn new(costs: &[u8; CELLS]) -> Self {
        let mut lines = Self([[[0; 2]; _]; 4]);
        for z in 0..SPAN {
            for x in (0..SPAN).filter(|&x| costs[Spot::new(x, z).index()] != 0) {
                for axis in 0..4 {
                    let heading = Heading::ALL[2 * axis];
                    if let Some(cost) = step(costs, Spot::new(x, z), heading) {
                        let (line, bit) = address(axis, x as i32, z as i32, CHUNK_SIDE);
                        let is_ordinary =
                            cost == step_cost(BASE_COST, BASE_COST, heading.is_diagonal());
                        lines.0[axis][line][0] |= 1 << bit;
                        lines.0[axis][line][1] |= u16::from(is_ordinary) << bit;
                    }
                }
            }
        }
        lines
    }
}

impl BlockLines {
    pub fn new(tiles: [&TileLines; GROUP_LEN]) -> Self {
        let mut lines = Self([[[0; 2]; _]; 4]);
        for (index, tile) in (0..).zip(tiles) {
            let (x, z) = (
                index % GROUP_SIDE * CHUNK_SIDE,
                index / GROUP_SIDE * CHUNK_SIDE,
            );
            for axis in 0..4 {
                let (line, bit) = address(axis, x, z, BLOCK_SIDE);
                let first = line - address(axis, 0, 0, CHUNK_SIDE).0;
                for (whole, part) in lines.0[axis][first..].iter_mut().zip(tile.0[axis]) {
                    whole[0] |= u64::from(part[0]) << bit;
                    whole[1] |= u64::from(part[1]) << bit;
                }
            }
        }
        lines
    }

    /// Looks along an axis from a cell of the block, for a number of steps that stays in it.
    #[inline]
    pub fn look(&self, axis: usize, x: i32, z: i32, steps: u32) -> Sight {
        let (line, bit) = address(axis, x, z, BLOCK_SIDE);
        let [legal, ordinary] = self.0[axis][line];
        let wanted = u64::MAX
            .wrapping_shr(u64::BITS.wrapping_sub(steps))
            .wrapping_shl(bit);
        Sight {
            is_legal: legal & wanted == wanted,
            is_ordinary: ordinary & wanted == wanted,
        }
    }
}
