//! Who or what made a change.

use serde::{Deserialize, Serialize};
use simworld_core::Tick;

use crate::{Activity, EventRule, Kind};

/// What was running when something changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Source {
    /// The colony's own workings, or an extension's.
    Engine,
    /// The command with this sequence number.
    Command(u64),
    Event(Kind<EventRule>),
    Activity(Kind<Activity>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cause {
    pub tick: Tick,
    pub source: Source,
}

impl Cause {
    /// As two numbers of a row, if a command or an event is the source. Zeros are no cause.
    pub fn pack(self) -> Option<[i32; 2]> {
        let source = match self.source {
            Source::Command(sequence) => i32::try_from(sequence).ok()?,
            Source::Event(event) => -(event.value() as i32),
            Source::Engine | Source::Activity(_) => return None,
        };
        Some([self.tick as i32, source])
    }

    pub fn unpack([tick, source]: [i32; 2]) -> Option<Self> {
        let source = match source {
            1.. => Source::Command(source as u64),
            _ => Source::Event(Kind::from_value(-i64::from(source))?),
        };
        Some(Self {
            tick: tick as Tick,
            source,
        })
    }
}
