//! Bitboards that tell in one lookup whether a leg of up to a block's length is legal.

use core::hint::select_unpredictable;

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
        let wanted = u64::MAX
            .wrapping_shr(u64::BITS.wrapping_sub(steps))
            .wrapping_shl(bit);
        let [illegal, unusual] = self.missing(axis, line as i32, wanted);
        Sight {
            is_legal: illegal == 0,
            is_ordinary: unusual == 0,
        }
    }

    /// Looks, without a branch, along both two-leg ways from a cell to another of the block at this
    /// offset. Returns which are legal and which ordinary: bit 0 for the way that starts straight,
    /// and bit 1 for the way that starts diagonally.
    #[inline]
    pub fn look_both_ways(&self, x: i32, z: i32, east: i32, south: i32) -> (u32, u32) {
        let (end_x, end_z) = (x.wrapping_add(east), z.wrapping_add(south));
        let slant = east.wrapping_abs().min(south.wrapping_abs());
        let signed = |offset: i32| select_unpredictable(offset < 0, slant.wrapping_neg(), slant);
        let (slant_x, slant_z) = (signed(east), signed(south));
        let between = |a: i32, b: i32| {
            let (a, b) = (1_u64.wrapping_shl(a as u32), 1_u64.wrapping_shl(b as u32));
            a.wrapping_sub(1) ^ b.wrapping_sub(1)
        };

        let is_rising = (east ^ south) < 0;
        let diagonal = |x: i32, z: i32, other_x: i32| {
            let line = x.wrapping_add(select_unpredictable(
                is_rising,
                z,
                BLOCK_SIDE.wrapping_sub(z),
            ));
            self.missing(2 + usize::from(is_rising), line, between(x, other_x))
        };
        let is_vertical = slant == east.wrapping_abs();
        let straight = |x: i32, z: i32, other_x: i32, other_z: i32| {
            let pick =
                |vertical, horizontal| select_unpredictable(is_vertical, vertical, horizontal);
            self.missing(
                is_vertical.into(),
                pick(x, z),
                between(pick(z, x), pick(other_z, other_x)),
            )
        };
        let (late_x, late_z) = (end_x.wrapping_sub(slant_x), end_z.wrapping_sub(slant_z));
        let (early_x, early_z) = (x.wrapping_add(slant_x), z.wrapping_add(slant_z));
        let (a, b) = (
            straight(x, z, late_x, late_z),
            diagonal(end_x, end_z, late_x),
        );
        let (c, d) = (
            diagonal(x, z, early_x),
            straight(end_x, end_z, early_x, early_z),
        );
        let bits = |kind: usize| {
            u32::from(a[kind] | b[kind] == 0) | u32::from(c[kind] | d[kind] == 0) << 1
        };
        (bits(0), bits(1))
    }

    /// Which of the wanted steps of a line are not legal, and which not ordinary.
    #[inline]
    fn missing(&self, axis: usize, line: i32, wanted: u64) -> [u64; 2] {
        let [legal, ordinary] = self.0[axis][line as usize];
        [wanted & !legal, wanted & !ordinary]
    }
}
