//! The SimWorld nodes for Godot 4.
