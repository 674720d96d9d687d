//! Answers questions about ways across the map.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::ground::Ground;
use super::layer::{Layer, Pools, View};
use super::nearest::Shortlist;
use super::planner::Planner;
use crate::grid::{Area, Cell, Chunk, Size};

/// Finds paths. It is a pure cache of the ground: it is never saved, and what it holds never
/// changes an answer.
pub struct Navigator {
    pub(super) atlas: Atlas,
    planner: Planner,
    shortlist: Shortlist,
}

/// The map as each role sees it.
pub(super) struct Atlas {
    size: Size,
    /// By role; a role's first query builds its layer.
    layers: Vec<Option<Box<Layer>>>,
    pub(super) pools: Pools,
}

impl Atlas {
    /// Repairs the role's layer. `None` for a role past the last.
    #[inline]
    pub(super) fn view(&mut self, ground: &impl Ground, role: u8) -> Option<View<'_>> {
        let (index, pools) = (usize::from(role), &mut self.pools);
        if index >= self.layers.len() && u32::from(role) < u64::BITS {
            self.layers.resize_with(index + 1, || None);
        }
        let layer = self
            .layers
            .get_mut(index)?
            .get_or_insert_with(|| Box::new(Layer::new(self.size, role, ground, pools)));
        layer.repair(ground, pools);
        Some(View { layer, pools })
    }
}

impl Navigator {
    /// A navigator for a map of this size. It reads nothing until the first query.
    pub fn new(size: Size) -> Self {
        Self {
            atlas: Atlas {
                size,
                layers: Vec::new(),
                pools: Pools::new(),
            },
            planner: Planner::new(size),
            shortlist: Shortlist::default(),
        }
    }

    /// Notes that footing in the area may have changed. The repair waits for the next query.
    pub fn mark_changed(&mut self, area: Area) {
        if let Some(area) = area.overlap(self.atlas.size.area()) {
            for layer in self.atlas.layers.iter_mut().flatten() {
                layer.mark_changed(area);
            }
        }
    }

    /// Whether the role can walk from one cell to the other.
    pub fn can_reach(&mut self, ground: &impl Ground, from: Cell, to: Cell, role: u8) -> bool {
        self.atlas
            .view(ground, role)
            .is_some_and(|view| are_connected(view, from, to))
    }

    /// Clears `path`, then writes both ends and each turning cell; one cell if the ends are the
    /// same. Legs are straight, diagonal or one flight of stairs. `false` if there is no way.
    pub fn find_path(
        &mut self,
        ground: &impl Ground,
        from: Cell,
        to: Cell,
        role: u8,
        path: &mut Vec<Cell>,
    ) -> bool {
        path.clear();
        let Some(view) = self
            .atlas
            .view(ground, role)
            .filter(|&view| are_connected(view, from, to))
        else {
            return false;
        };
        self.planner.plan(view, from, to);
        self.planner.route.write(path);
        true
    }

    /// The reachable target that is nearest by walking cost, within the error of a path, and the
    /// path to it. Of targets found equally near, the least [`Cell`] wins.
    ///
    /// `targets` appends the wanted cells of a chunk, in any order; it is asked once for each chunk
    /// that the search enters. With no target in reach, that is every chunk in reach.
    pub fn find_nearest(
        &mut self,
        ground: &impl Ground,
        from: Cell,
        role: u8,
        targets: impl FnMut(Chunk, &mut Vec<Cell>),
        path: &mut Vec<Cell>,
    ) -> Option<Cell> {
        path.clear();
        let view = self.atlas.view(ground, role)?;
        view.component(from)?;
        self.shortlist
            .find(view, &mut self.planner, from, targets, path)
    }

    /// Equal for two cells exactly when the role can walk between them; `None` where it may not
    /// stand. Only comparable until the next [`Navigator::mark_changed`]; never store it in state.
    pub fn component(&mut self, ground: &impl Ground, cell: Cell, role: u8) -> Option<u64> {
        self.atlas.view(ground, role)?.component(cell)
    }
}

fn are_connected(view: View, from: Cell, to: Cell) -> bool {
    view.component(from)
        .is_some_and(|component| view.component(to) == Some(component))
}
