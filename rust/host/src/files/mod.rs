//! Saves and replays. `docs/files.md` describes the format.

mod autosave;
mod capture;
mod container;
mod disk;
mod opening;

pub use autosave::{Autosaver, autosaves};
pub use capture::Capture;
pub use container::{FORMAT_VERSION, SIMULATION_VERSION, is_world_file};
pub use disk::{fault_replay_name, record_fault, write_atomically};
pub use opening::{FileKind, Summary, WorldFile};
