//! Finds ways across the map for each role. `docs/paths.md` explains the structure.

mod block;
mod crossings;
mod field;
mod ground;
mod kernels;
mod layer;
mod lines;
mod local;
mod navigator;
mod nearest;
mod planner;
mod pool;
mod portals;
mod queue;
mod reach;
mod route;
mod search;
mod sheet;
mod shortcut;
mod sides;
mod slab;
mod steps;
#[cfg(test)]
mod tests;
mod tile;

pub use ground::{BASE_COST, Footing, Ground, can_step, step_cost};
pub use navigator::Navigator;
