//! The SimWorld nodes for Godot 4.

mod random;
mod world;

pub use random::SimRandom;
pub use world::SimWorld;
