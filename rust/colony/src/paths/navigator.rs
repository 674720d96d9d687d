//! Answers questions about ways across the map.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::ground::{Ground, can_step, step_cost};
use crate::grid::{Area, Cell, Chunk, Size};

/// Finds paths. It is a pure cache of the ground: never saved, and never the cause of a different answer.
pub struct Navigator {
    size: Size,
}

impl Navigator {
    /// A navigator for a map of this size.
    pub fn new(size: Size) -> Self {
        Self { size }
    }

    /// Notes that footing in the area may have changed. The repair waits for the next query.
    pub fn mark_changed(&mut self, _area: Area) {}

    /// Whether the role can walk from one cell to the other.
    pub fn can_reach(&mut self, ground: &impl Ground, from: Cell, to: Cell, role: u8) -> bool {
        self.find_path(ground, from, to, role, &mut Vec::new())
    }

    /// Clears `path`, then writes both ends and each turning cell. `false` if there is no way.
    pub fn find_path(
        &mut self,
        ground: &impl Ground,
        from: Cell,
        to: Cell,
        role: u8,
        path: &mut Vec<Cell>,
    ) -> bool {
        self.search(ground, from, role, |cell| cell == to, path)
            .is_some()
    }

    /// The nearest reachable target and the path to it. `targets` appends the wanted cells of a chunk.
    pub fn find_nearest(
        &mut self,
        ground: &impl Ground,
        from: Cell,
        role: u8,
        mut targets: impl FnMut(Chunk, &mut Vec<Cell>),
        path: &mut Vec<Cell>,
    ) -> Option<Cell> {
        let mut wanted: BTreeMap<Chunk, Vec<Cell>> = BTreeMap::new();
        let is_target = |cell: Cell| {
            let cells = wanted.entry(cell.chunk()).or_insert_with(|| {
                let mut cells = Vec::new();
                targets(cell.chunk(), &mut cells);
                cells
            });
            cells.contains(&cell)
        };
        self.search(ground, from, role, is_target, path)
    }

    /// Equal for two cells exactly when the role can walk between them. Only comparable until the
    /// next [`Navigator::mark_changed`]; never store it in state.
    pub fn component(&mut self, ground: &impl Ground, cell: Cell, role: u8) -> Option<u32> {
        let mut least = None;
        let size = self.size;
        let visit = |at: Cell| {
            let index = ((at.floor * size.depth() + at.z) * size.width() + at.x) as u32;
            least = Some(index.min(least.unwrap_or(index)));
            false
        };
        self.search(ground, cell, role, visit, &mut Vec::new());
        least
    }

    fn search(
        &self,
        ground: &impl Ground,
        from: Cell,
        role: u8,
        mut is_goal: impl FnMut(Cell) -> bool,
        path: &mut Vec<Cell>,
    ) -> Option<Cell> {
        path.clear();
        if !self.size.contains(from) || !ground.footing(from).admits(role) {
            return None;
        }
        let mut parents = BTreeMap::new();
        let mut open = BTreeSet::from([(0_u64, from, from)]);
        while let Some((cost, cell, parent)) = open.pop_first() {
            if parents.contains_key(&cell) {
                continue;
            }
            parents.insert(cell, parent);
            if is_goal(cell) {
                let heading = |a: Cell, b: Cell| (b.x - a.x, b.floor - a.floor, b.z - a.z);
                let mut at = cell;
                path.push(at);
                while at != from {
                    let (previous, next) = (at, parents[&at]);
                    at = next;
                    if at.floor != previous.floor
                        || heading(previous, at) != heading(at, parents[&at])
                    {
                        path.push(at);
                    }
                }
                path.reverse();
                return Some(cell);
            }
            for next in Area::between(cell.offset(-1, -1, -1), cell.offset(1, 1, 1)).cells() {
                if !parents.contains_key(&next) && can_step(ground, cell, next, role) {
                    let diagonal = next.x != cell.x && next.z != cell.z;
                    let step = step_cost(
                        ground.footing(cell).cost,
                        ground.footing(next).cost,
                        diagonal,
                    );
                    open.insert((cost + u64::from(step), next, cell));
                }
            }
        }
        None
    }
}
