//! Addresses on the map: cells, boxes of cells, and the chunks that they are stored in.

use core::fmt;

use serde::{Deserialize, Serialize};

/// Cells along each side of a chunk.
pub const CHUNK_SIDE: i32 = 16;
/// Cells in a chunk.
pub const CHUNK_CELLS: usize = (CHUNK_SIDE * CHUNK_SIDE) as usize;

/// A place on the map, in the order of Godot's axes. It may lie outside the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell {
    /// Column, from west to east.
    pub x: i32,
    /// Storey; 0 is the ground.
    pub floor: i32,
    /// Row, from north to south.
    pub z: i32,
}

impl Cell {
    /// The cell at these coordinates.
    pub const fn new(x: i32, floor: i32, z: i32) -> Self {
        Self { x, floor, z }
    }

    /// The cell this far away.
    pub const fn offset(self, x: i32, floor: i32, z: i32) -> Self {
        Self::new(self.x + x, self.floor + floor, self.z + z)
    }

    /// The four cells that share a side with this one.
    pub const fn sides(self) -> [Self; 4] {
        [
            self.offset(0, 0, -1),
            self.offset(-1, 0, 0),
            self.offset(1, 0, 0),
            self.offset(0, 0, 1),
        ]
    }

    /// The steps between two cells if nothing were in the way, a diagonal counting as one.
    pub fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.z.abs_diff(other.z)) + self.floor.abs_diff(other.floor)
    }

    /// The chunk that holds this cell.
    pub const fn chunk(self) -> Chunk {
        Chunk {
            x: self.x.div_euclid(CHUNK_SIDE),
            floor: self.floor,
            z: self.z.div_euclid(CHUNK_SIDE),
        }
    }

    /// This cell's place in its chunk, row by row.
    pub const fn index_in_chunk(self) -> usize {
        (self.z.rem_euclid(CHUNK_SIDE) * CHUNK_SIDE + self.x.rem_euclid(CHUNK_SIDE)) as usize
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{},{}", self.x, self.floor, self.z)
    }
}

/// A square of `CHUNK_SIDE` by `CHUNK_SIDE` cells on one floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Chunk {
    /// Column of chunks.
    pub x: i32,
    /// Storey.
    pub floor: i32,
    /// Row of chunks.
    pub z: i32,
}

impl Chunk {
    /// The cell at `index`, counting row by row.
    pub const fn cell(self, index: usize) -> Cell {
        let index = index as i32;
        Cell::new(
            self.x * CHUNK_SIDE + index % CHUNK_SIDE,
            self.floor,
            self.z * CHUNK_SIDE + index / CHUNK_SIDE,
        )
    }

    /// Its cells. At the map's edge some lie outside the map.
    pub const fn area(self) -> Area {
        Area {
            min: self.cell(0),
            max: self.cell(CHUNK_CELLS - 1),
        }
    }
}

/// A box of cells that includes both corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    /// The corner with the lowest coordinates.
    pub min: Cell,
    /// The corner with the highest coordinates.
    pub max: Cell,
}

impl Area {
    /// The box between two opposite corners, given in any order.
    pub fn between(a: Cell, b: Cell) -> Self {
        Self {
            min: Cell::new(a.x.min(b.x), a.floor.min(b.floor), a.z.min(b.z)),
            max: Cell::new(a.x.max(b.x), a.floor.max(b.floor), a.z.max(b.z)),
        }
    }

    /// Whether the cell is in the box.
    pub fn contains(self, cell: Cell) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x)
            && (self.min.floor..=self.max.floor).contains(&cell.floor)
            && (self.min.z..=self.max.z).contains(&cell.z)
    }

    /// The cells that are in both boxes, if any.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let min = Self::between(self.min, other.min).max;
        let max = Self::between(self.max, other.max).min;
        (min.x <= max.x && min.floor <= max.floor && min.z <= max.z).then_some(Self { min, max })
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Self::between(self.min, other.min).min,
            max: Self::between(self.max, other.max).max,
        }
    }

    /// The box with a margin on its four sides, on the same floors.
    pub const fn widened(self, margin: i32) -> Self {
        Self {
            min: self.min.offset(-margin, 0, -margin),
            max: self.max.offset(margin, 0, margin),
        }
    }

    /// Every cell: floor by floor, then row by row.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { min, max } = self;
        // Nested ranges would say the same, and cost several times as much for each cell.
        let first =
            Some(min).filter(|_| min.x <= max.x && min.z <= max.z && min.floor <= max.floor);
        core::iter::successors(first, move |&cell| match cell {
            Cell { x, .. } if x < max.x => Some(Cell { x: x + 1, ..cell }),
            Cell { z, floor, .. } if z < max.z => Some(Cell::new(min.x, floor, z + 1)),
            Cell { floor, .. } => (floor < max.floor).then(|| Cell {
                floor: floor + 1,
                ..min
            }),
        })
    }

    /// The cells along its four sides, on each of its floors, in the order of [`Area::cells`].
    pub fn outline(self) -> impl Iterator<Item = Cell> {
        let Self { min, max } = self;
        let rows = Self {
            min,
            max: Cell { x: min.x, ..max },
        }
        .cells();
        rows.flat_map(move |first| {
            let is_whole = first.z == min.z || first.z == max.z;
            let stride = if is_whole { 1 } else { (max.x - min.x).max(1) };
            (min.x..max.x + 1)
                .step_by(stride as usize)
                .map(move |x| Cell { x, ..first })
        })
    }

    /// Its cell that is nearest to another.
    pub fn nearest_to(self, cell: Cell) -> Cell {
        Self::between(Self::between(cell, self.min).max, self.max).min
    }

    /// Every chunk that the box touches, in the order of [`Area::cells`].
    pub fn chunks(self) -> impl Iterator<Item = Chunk> {
        let [min, max] = [self.min.chunk(), self.max.chunk()].map(|c| Cell::new(c.x, c.floor, c.z));
        Self { min, max }
            .cells()
            .map(|Cell { x, floor, z }| Chunk { x, floor, z })
    }
}

impl From<Cell> for Area {
    fn from(cell: Cell) -> Self {
        Self {
            min: cell,
            max: cell,
        }
    }
}

/// The extent of a map, known to be within the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Cell", into = "Cell")]
pub struct Size {
    width: i32,
    floors: i32,
    depth: i32,
}

impl Size {
    /// The most cells along x or z.
    pub const MAX_SIDE: i32 = 4096;
    /// The most floors.
    pub const MAX_FLOORS: i32 = 64;

    /// The most cells in all.
    pub const MAX_CELLS: i32 = 1 << 26;

    pub(crate) const SMALLEST: Self = Self {
        width: 1,
        floors: 1,
        depth: 1,
    };

    /// `None` if a dimension is under 1, or the map is over a limit.
    pub fn new(width: i32, floors: i32, depth: i32) -> Option<Self> {
        let side = 1..=Self::MAX_SIDE;
        let fits = side.contains(&width)
            && side.contains(&depth)
            && (1..=Self::MAX_FLOORS).contains(&floors)
            && width * floors * depth <= Self::MAX_CELLS;
        fits.then_some(Self {
            width,
            floors,
            depth,
        })
    }

    /// Cells along x.
    pub const fn width(self) -> i32 {
        self.width
    }

    /// Storeys.
    pub const fn floors(self) -> i32 {
        self.floors
    }

    /// Cells along z.
    pub const fn depth(self) -> i32 {
        self.depth
    }

    /// The whole map.
    pub const fn area(self) -> Area {
        Area {
            min: Cell::new(0, 0, 0),
            max: Cell::new(self.width - 1, self.floors - 1, self.depth - 1),
        }
    }

    /// Whether the cell is on the map.
    pub fn contains(self, cell: Cell) -> bool {
        self.area().contains(cell)
    }
}

/// A map size that is out of bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a map cannot be {} x {} x {}: it takes 1 to {} cells along x and z, 1 to {} floors, and at most {} cells in all",
    .0.x, .0.floor, .0.z, Size::MAX_SIDE, Size::MAX_FLOORS, Size::MAX_CELLS
)]
pub struct SizeError(Cell);

impl TryFrom<Cell> for Size {
    type Error = SizeError;

    fn try_from(extent: Cell) -> Result<Self, SizeError> {
        Self::new(extent.x, extent.floor, extent.z).ok_or(SizeError(extent))
    }
}

impl From<Size> for Cell {
    fn from(size: Size) -> Self {
        Self::new(size.width, size.floors, size.depth)
    }
}

/// A cell that is on the map, in four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Spot(pub u32);

impl From<Cell> for Spot {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self((cell.floor << 24 | cell.z << 12 | cell.x) as u32)
    }
}

impl Spot {
    #[inline]
    pub fn cell(self) -> Cell {
        let bits = self.0 as i32;
        Cell::new(bits & 0xfff, bits >> 24, bits >> 12 & 0xfff)
    }
}
