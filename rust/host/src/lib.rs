//! What every front end needs: rules and scenario files, commands by name, and a [`Simulation`]
//! that hides which extension it runs and turns panics into faults.

mod colony_simulation;
mod compare;
mod document;
mod error;
mod explanation;
mod factory;
mod files;
mod history;
mod over_time;
mod parsing;
pub mod queries;
mod reading;
mod rules_file;
mod scenario;
mod simulation;
mod stopwatch;
mod suggestion;
mod toml_file;
mod value;

pub use compare::{CheckOptions, Difference, Divergence, Progress};
pub use document::MAX_INCLUDED_FILES;
pub use error::Error;
pub use factory::{Factory, Setup};
pub use files::{
    Autosaver, Capture, FORMAT_VERSION, FileKind, SIMULATION_VERSION, Summary, WorldFile,
    autosaves, fault_replay_name, is_world_file, record_fault, write_atomically,
};
pub use history::{DEFAULT_KEYFRAME_BYTES, Look, Replay, Timeline};
pub use reading::{MAX_FILE_BYTES, ReadFile, check_file_length, read_from_disk, read_whole};
pub use rules_file::{PRISON_RULES, load_rules};
pub use scenario::{Expectation, Scenario, ScenarioOptions, When, load_scenario_rules};
pub use simulation::{Notice, Preview, Reason, Simulation};
pub use simworld_colony as colony;
pub use simworld_core as core;
pub use stopwatch::SystemTime;
pub use value::{Fields, Key, Value, ValueError};
