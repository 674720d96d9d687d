//! Finds ways across the map for each role.

mod ground;
mod navigator;

pub use ground::{BASE_COST, Footing, Ground, can_step, step_cost};
pub use navigator::Navigator;
