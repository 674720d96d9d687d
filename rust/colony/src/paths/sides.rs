//! The six faces of a square, and lists with one item for each portal on them.

use alloc::vec::Vec;
use core::ops::Range;

use super::sheet::Place;

/// West, east, north, south, down and up. `side ^ 1` is the opposite side.
pub const SIDE_COUNT: usize = 6;
/// This side and the next are crossed by stairs.
pub const DOWN: usize = 4;

/// The square on the other side.
#[inline]
pub fn beyond(place: Place, side: usize) -> Place {
    const STEPS: [[i32; 3]; SIDE_COUNT] = [
        [-1, 0, 0],
        [1, 0, 0],
        [0, 0, -1],
        [0, 0, 1],
        [0, -1, 0],
        [0, 1, 0],
    ];
    let [x, floor, z] = STEPS[side];
    Place {
        x: place.x.wrapping_add(x),
        floor: place.floor.wrapping_add(floor),
        z: place.z.wrapping_add(z),
    }
}

/// One item for each portal, side by side. Two neighbours list the portals that they share in
/// the same order.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sides<T> {
    starts: [u32; SIDE_COUNT + 1],
    pub items: Vec<T>,
}

impl<T> Sides<T> {
    /// `fill` appends the items of one side.
    pub fn build(mut fill: impl FnMut(usize, &mut Vec<T>)) -> Self {
        let (mut starts, mut items) = ([0; SIDE_COUNT + 1], Vec::with_capacity(16));
        for side in 0..SIDE_COUNT {
            fill(side, &mut items);
            starts[side + 1] = items.len() as u32;
        }
        Self { starts, items }
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Sides<U> {
        Sides {
            starts: self.starts,
            items: self.items.iter().map(convert).collect(),
        }
    }

    #[inline]
    pub fn range(&self, side: usize) -> Range<usize> {
        self.starts[side] as usize..self.starts[side + 1] as usize
    }

    /// The side that holds an item, and the item's index on that side.
    #[inline]
    pub fn locate(&self, index: usize) -> (usize, usize) {
        let side = self.starts[1..SIDE_COUNT]
            .iter()
            .filter(|&&start| start <= index as u32)
            .count();
        (side, index - self.starts[side] as usize)
    }

    /// How many sides there are, leaving out the last two if there are no stairs.
    #[inline]
    pub fn used(&self) -> usize {
        if self.starts[DOWN] == self.starts[SIDE_COUNT] {
            DOWN
        } else {
            SIDE_COUNT
        }
    }

    #[inline]
    pub fn side(&self, side: usize) -> &[T] {
        &self.items[self.range(side)]
    }
}

/// Squares packed in a box and numbered by floor, then row, then column.
#[derive(Clone, Copy)]
pub struct Packing(pub [usize; 3]);

impl Packing {
    pub fn count(self) -> usize {
        self.0.iter().product()
    }

    /// The square next to `index`, or `None` if that side is on the outside of the box.
    pub fn neighbour(self, index: usize, side: usize) -> Option<usize> {
        let [width, floors, depth] = self.0;
        let (stride, len) = [(1, width), (width, depth), (width * depth, floors)][side / 2];
        let along = index / stride % len;
        if side & 1 == 0 {
            (along > 0).then(|| index - stride)
        } else {
            (along + 1 < len).then(|| index + stride)
        }
    }

    /// The squares that touch one side of the box.
    pub fn face(self, side: usize) -> impl Iterator<Item = usize> {
        (0..self.count()).filter(move |&index| self.neighbour(index, side).is_none())
    }
}
