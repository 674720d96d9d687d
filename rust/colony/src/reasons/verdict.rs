//! Reasons as keys with arguments, and in English.

// A field's meaning is plain from the sentence above its variant.
#![allow(missing_docs)]

use alloc::string::String;

use serde::Serialize;
use simworld_core::Tick;

use crate::Cell;

/// What became of an option. The variant's name is the code, and its fields are the arguments.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    #[error("it was the best option")]
    Chosen {},
    #[error("{winner} scored higher")]
    Outscored { winner: String },
    #[error("{winner} has a higher priority")]
    Outranked { winner: String },
    #[error("not wanted at a score of {score}")]
    Unwanted { score: i64 },
    #[error("not on the schedule, which says {block}")]
    NotScheduled { block: String },
    #[error("gave up queueing for it, and will not try again before tick {until}")]
    LostPatience { until: Tick },
    #[error("requires {condition}{}", but(.readings))]
    Unmet {
        name: String,
        condition: String,
        readings: String,
    },
    #[error("there is no {wanted}")]
    NoTarget { wanted: String },
    #[error("the {room} at {cell} does not work: {lack}")]
    RoomNotWorking {
        room: String,
        cell: Cell,
        lack: String,
    },
    #[error("the {target} at {cell} does not meet {condition}{}", but(.readings))]
    Unsuitable {
        target: String,
        cell: Cell,
        name: String,
        condition: String,
        readings: String,
    },
    #[error("the {target} at {cell} is fully taken")]
    Busy { target: String, cell: Cell },
    #[error("no way there, the door at {cell} is locked")]
    DoorLocked { cell: Cell },
    #[error("no way there, the {terrain} at {cell} does not admit a {role}")]
    NotAdmitted {
        terrain: String,
        cell: Cell,
        role: String,
    },
    #[error("no way there, the {obstacle} at {cell} is in the way")]
    Blocked { obstacle: String, cell: Cell },
    #[error("no way to {cell}, and no stairs or floor lead there")]
    NoWay { cell: Cell },
}

fn but(readings: &str) -> String {
    if readings.is_empty() {
        String::new()
    } else {
        alloc::format!(" ({readings})")
    }
}

/// Something that was changed. Each sentence goes on "by command 57 at tick 9,100".
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    #[error("the door at {cell} was locked")]
    Locked { cell: Cell },
    #[error("the {obstacle} at {cell} was ordered")]
    Built { obstacle: String, cell: Cell },
    #[error("{stat}, now {value}, was last changed")]
    Stat { stat: String, value: i64 },
    #[error("hour {hour} of the {schedule} was set to {block}")]
    Scheduled {
        schedule: String,
        hour: u8,
        block: String,
    },
    #[error("they were made to {task}")]
    Imposed { task: String },
}
