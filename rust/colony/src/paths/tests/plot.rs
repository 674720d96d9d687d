//! A plain map for tests and benchmarks, and the plain search that paths are judged by.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;

use crate::{
    Area, BASE_COST, CHUNK_CELLS, Cell, Chunk, Footing, Ground, Size, can_step, step_cost,
};

pub const WALL: Footing = Footing {
    cost: 0,
    roles: 0,
    stairs: false,
};
pub const OPEN: Footing = terrain(BASE_COST);
pub const STAIRS: Footing = Footing {
    stairs: true,
    ..OPEN
};

pub const fn terrain(cost: u8) -> Footing {
    Footing {
        cost,
        roles: u64::MAX,
        stairs: false,
    }
}

pub struct Plot {
    pub size: Size,
    cells: Vec<Footing>,
}

impl Plot {
    /// Open on floor 0, and empty above.
    pub fn new(width: i32, floors: i32, depth: i32) -> Self {
        let mut cells = vec![WALL; (width * floors * depth) as usize];
        cells[..(width * depth) as usize].fill(OPEN);
        Self {
            size: Size::new(width, floors, depth).unwrap(),
            cells,
        }
    }

    /// Fills what of the box is on the map, and returns the box.
    pub fn fill(&mut self, corner: Cell, opposite: Cell, footing: Footing) -> Area {
        let area = Area::between(corner, opposite);
        for cell in area
            .overlap(self.size.area())
            .into_iter()
            .flat_map(Area::cells)
        {
            let index = self.index(cell);
            self.cells[index] = footing;
        }
        area
    }

    pub fn set(&mut self, cell: Cell, footing: Footing) -> Area {
        self.fill(cell, cell, footing)
    }

    fn index(&self, cell: Cell) -> usize {
        ((cell.floor * self.size.depth() + cell.z) * self.size.width() + cell.x) as usize
    }

    fn step_cost(&self, from: Cell, to: Cell) -> u64 {
        let is_diagonal = from.x != to.x && from.z != to.z;
        step_cost(self.footing(from).cost, self.footing(to).cost, is_diagonal).into()
    }

    /// Dijkstra's search: the cells that the role can reach with their costs, cheapest first.
    pub fn reachable(&self, from: Cell, role: u8) -> impl Iterator<Item = (Cell, u64)> {
        let mut costs = vec![u64::MAX; self.cells.len()];
        let mut open = BTreeSet::new();
        if self.footing(from).admits(role) {
            costs[self.index(from)] = 0;
            open.insert((0, from));
        }
        core::iter::from_fn(move || {
            let (cost, cell) = open.pop_first()?;
            let around = Area::from(cell).widened(1).cells();
            for next in around.chain([cell.offset(0, -1, 0), cell.offset(0, 1, 0)]) {
                if self.size.contains(next)
                    && costs[self.index(next)] > cost
                    && can_step(self, cell, next, role)
                {
                    let (known, cost) = (
                        &mut costs[self.index(next)],
                        cost + self.step_cost(cell, next),
                    );
                    if cost < *known {
                        open.remove(&(*known, next));
                        open.insert((cost, next));
                        *known = cost;
                    }
                }
            }
            Some((cell, cost))
        })
    }

    /// Walks a path and returns its cost and its dearest step. Panics unless every step is legal and
    /// every inner cell is a turn.
    pub fn walk(&self, path: &[Cell], role: u8) -> (u64, u64) {
        let (mut cost, mut dearest, mut last_heading) = (0, 0, None);
        for &[start, end] in path.array_windows() {
            let (x, floor, z) = (end.x - start.x, end.floor - start.floor, end.z - start.z);
            let heading = (x.signum(), floor, z.signum());
            assert!(
                floor != 0 || last_heading != Some(heading),
                "no turn at {start} in {path:?}"
            );
            assert!(
                x == 0 || z == 0 || x.abs() == z.abs(),
                "a crooked leg from {start} in {path:?}"
            );
            assert_ne!(start, end, "in {path:?}");
            last_heading = Some(heading);
            let mut at = start;
            while at != end {
                let next = at.offset(heading.0, heading.1, heading.2);
                assert!(
                    can_step(self, at, next, role),
                    "an illegal step from {at} in {path:?}"
                );
                let step = self.step_cost(at, next);
                (cost, dearest, at) = (cost + step, dearest.max(step), next);
            }
        }
        (cost, dearest)
    }
}

impl Ground for Plot {
    fn footing(&self, cell: Cell) -> Footing {
        if self.size.contains(cell) {
            self.cells[self.index(cell)]
        } else {
            WALL
        }
    }

    fn read_chunk(&self, chunk: Chunk, out: &mut [Footing; CHUNK_CELLS]) -> bool {
        let is_built = chunk
            .area()
            .cells()
            .any(|cell| self.footing(cell).roles != 0);
        if is_built {
            *out = core::array::from_fn(|index| self.footing(chunk.cell(index)));
        }
        is_built
    }
}
