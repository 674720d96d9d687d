//! A value for each square of a map, stored only for the floors that use it.

use alloc::vec;
use alloc::vec::Vec;

use crate::grid::{CHUNK_SIDE, Chunk, Size};

/// Squares along each side of the next larger square, as a power of two.
pub const GROUP_SHIFT: u32 = 2;
/// Squares along each side of the next larger square.
pub const GROUP_SIDE: i32 = 1 << GROUP_SHIFT;
/// Squares in the next larger square.
pub const GROUP_LEN: usize = (GROUP_SIDE * GROUP_SIDE) as usize;

/// The address of a square at some level: a tile at 0, a block at 1, and so on.
pub type Place = Chunk;

/// The square of the next level that holds this one, and this one's index in it.
pub fn parent(place: Place) -> (Place, usize) {
    let (x, z) = (place.x >> GROUP_SHIFT, place.z >> GROUP_SHIFT);
    let index = (place.z & (GROUP_SIDE - 1)) << GROUP_SHIFT | place.x & (GROUP_SIDE - 1);
    (Place { x, z, ..place }, index as usize)
}

/// The inverse of [`parent`].
pub fn child(place: Place, index: usize) -> Place {
    Place {
        x: place.x << GROUP_SHIFT | index as i32 & (GROUP_SIDE - 1),
        floor: place.floor,
        z: place.z << GROUP_SHIFT | index as i32 >> GROUP_SHIFT,
    }
}

/// Holds the default value wherever nothing else was written.
pub struct Sheet<T> {
    width: u32,
    depth: u32,
    floors: Vec<Vec<T>>,
}

impl<T: Clone + Default> Sheet<T> {
    pub fn new(size: Size, level: u32) -> Self {
        let side = (CHUNK_SIDE as u32) << (level * GROUP_SHIFT);
        Self {
            width: (size.width() as u32).div_ceil(side),
            depth: (size.depth() as u32).div_ceil(side),
            floors: vec![Vec::new(); size.floors() as usize],
        }
    }

    /// Squares along x, floors, and squares along z.
    pub fn extent(&self) -> [usize; 3] {
        [self.width as usize, self.floors.len(), self.depth as usize]
    }

    pub fn contains(&self, place: Place) -> bool {
        self.index(place).is_some() && (place.floor as usize) < self.floors.len()
    }

    /// `None` off the map and on a floor that was never written to.
    #[inline]
    pub fn get(&self, place: Place) -> Option<&T> {
        self.floors
            .get(place.floor as usize)?
            .get(self.index(place)?)
    }

    /// The value, or the default off the map.
    #[inline]
    pub fn at(&self, place: Place) -> T {
        self.get(place).cloned().unwrap_or_default()
    }

    /// The place must be on the map.
    #[inline(always)]
    pub fn entry(&mut self, place: Place) -> &mut T {
        let index = self.index(place).expect("the place is on the map");
        let floor = &mut self.floors[place.floor as usize];
        if floor.is_empty() {
            Self::fill(floor, self.width * self.depth);
        }
        &mut floor[index]
    }

    #[cold]
    fn fill(floor: &mut Vec<T>, len: u32) {
        *floor = vec![T::default(); len as usize];
    }

    #[inline]
    fn index(&self, place: Place) -> Option<usize> {
        let (x, z) = (place.x as u32, place.z as u32);
        (x < self.width && z < self.depth)
            .then(|| z.wrapping_mul(self.width).wrapping_add(x) as usize)
    }
}
