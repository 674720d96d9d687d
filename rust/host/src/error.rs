//! What can go wrong on the way into a simulation.

use simworld_colony::SizeError;
use simworld_core::{Fault, SubmitError, Tick};

use crate::ValueError;

/// An error whose message names the cause, for a person to read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// A file could not be read at all.
    #[error("cannot read {path}: {cause}")]
    Unreadable {
        /// The file.
        path: String,
        /// Why not.
        cause: String,
    },
    /// A file holds a mistake.
    #[error("{path}:{line}: {cause}")]
    InFile {
        /// The file.
        path: String,
        /// The line, from 1.
        line: usize,
        /// The mistake.
        cause: String,
    },
    /// A file could not be written. Whatever was there before is untouched.
    #[error("cannot write {path}: {cause}")]
    Unwritable {
        /// The file.
        path: String,
        /// Why not.
        cause: String,
    },
    /// A save or a replay cannot be used.
    #[error("cannot open {path}: {cause}")]
    BadFile {
        /// The file.
        path: String,
        /// What is wrong with it.
        cause: String,
    },
    /// Ticks would have to run again that this build would run differently.
    #[error(
        "the ticks before {before} were played by simulation version {version}, and this build is version {}, which would play them differently",
        crate::SIMULATION_VERSION
    )]
    OtherVersion {
        /// The version that ran them.
        version: u32,
        /// The first tick that it did not run.
        before: Tick,
    },
    /// A replay takes no commands.
    #[error("a replay is playing, and takes no commands until it is taken over")]
    Replaying,
    /// A command does not have the right fields.
    #[error("malformed command: {0}")]
    Malformed(#[from] ValueError),
    /// An expression cannot be worked out.
    #[error("in `{expression}`: {cause}")]
    Expression {
        /// Its text.
        expression: String,
        /// The mistake.
        cause: ValueError,
    },
    /// A tick is past the end of the run.
    #[error("there is no tick {tick}: the run ends at tick {end}")]
    NoSuchTick {
        /// The tick that was asked for.
        tick: Tick,
        /// The last that there is.
        end: Tick,
    },
    /// Nobody had this id at that tick.
    #[error("there is no character {id} at tick {tick}")]
    NoSuchCharacter {
        /// The id that was asked for.
        id: i64,
        /// The tick.
        tick: Tick,
    },
    /// A map size is out of bounds.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The world takes no more commands.
    #[error(transparent)]
    Submit(#[from] SubmitError),
    /// The world has faulted. This is a bug in the game, and not bad input.
    #[error(transparent)]
    Fault(#[from] Fault),
}
