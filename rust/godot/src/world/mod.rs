//! The `SimWorld` node.

use godot::prelude::*;

/// A deterministic colony simulation.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct SimWorld {
    base: Base<Node>,
}
