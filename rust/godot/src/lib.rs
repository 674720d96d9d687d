//! The SimWorld nodes for Godot 4.
//!
//! This crate has no entry point. A library that names it gets its classes, and can give them an
//! extension with [`use_factory`].

mod command;
mod convert;
mod drawing;
mod export;
mod factory;
mod files;
mod names;
mod origin;
mod random;
#[allow(
    missing_docs,
    reason = "gdext makes undocumented accessors for exported fields"
)]
mod world;

pub use factory::use_factory;
pub use random::SimRandom;
pub use simworld_host as host;
pub use world::SimWorld;
