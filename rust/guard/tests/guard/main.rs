//! The guard, as a guarded crate meets it.

mod bans;
mod dependencies;
mod exceptions;
mod modules;
mod ordinary_code;
mod package;
