//! The costs between the portals of a tile or a block: all that a search needs of either.

use alloc::vec;
use alloc::vec::Vec;

use super::sides::Sides;

/// Costs are computed for this many portals at once, which the compiler vectorises.
pub const LANES: usize = 8;
/// Costs to [`LANES`] portals.
pub type Lanes = [i32; LANES];
/// The cost of what cannot be reached. Three of them add up without overflow.
pub const FAR: i32 = 1 << 29;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Crossings {
    pub sides: Sides<()>,
    /// The x and the z of the portals within the square.
    pub positions: Vec<[[i16; LANES]; 2]>,
    /// A row for each portal. A block adds a row for each portal between its tiles.
    pub rows: Vec<Lanes>,
}

impl Crossings {
    /// With no rows yet.
    pub fn new(portals: &Sides<[i16; 2]>) -> Self {
        let mut positions = vec![[[0; LANES]; 2]; portals.items.len().div_ceil(LANES)];
        for (index, &[x, z]) in portals.items.iter().enumerate() {
            let [xs, zs] = &mut positions[index / LANES];
            (xs[index % LANES], zs[index % LANES]) = (x, z);
        }
        Self {
            sides: portals.map(|_| ()),
            positions,
            rows: Vec::new(),
        }
    }

    pub fn position(&self, portal: usize) -> [i16; 2] {
        self.positions[portal / LANES].map(|lanes| lanes[portal % LANES])
    }

    #[inline]
    pub fn portal_count(&self) -> usize {
        self.sides.items.len()
    }

    /// How many [`Lanes`] make a row.
    #[inline]
    pub fn groups(&self) -> usize {
        self.positions.len()
    }

    #[inline]
    pub fn row(&self, from: usize) -> &[Lanes] {
        &self.rows[from.wrapping_mul(self.groups())..][..self.groups()]
    }

    #[inline]
    pub fn cost(&self, from: usize, to: usize) -> i32 {
        self.row(from).as_flattened()[to]
    }
}

/// Lowers each of `best` to the same lane of `row` plus `extra`.
#[inline]
pub fn relax(best: &mut [Lanes], row: &[Lanes], extra: i32) {
    for (best, row) in best.iter_mut().zip(row) {
        let (mut lanes, row) = (*best, *row);
        for lane in 0..LANES {
            lanes[lane] = lanes[lane].min(row[lane].wrapping_add(extra));
        }
        *best = lanes;
    }
}
