//! The guard and the audit in real builds of a user's crate, outside our workspace.

mod audit;
mod game;
mod guard;
