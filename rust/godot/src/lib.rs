//! The SimWorld nodes for Godot 4.

mod world;

pub use world::SimWorld;
