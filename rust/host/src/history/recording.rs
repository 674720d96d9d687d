//! A run that is over, and how a world is made to follow it.

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};
use simworld_colony::{ColonyGame, Extension};
use simworld_core::{Fault, Records, Tick, WorldHash};

use super::{Keyframe, Moment};
use crate::colony_simulation::ColonyWorld;

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ending {
    Hash(WorldHash),
    /// The state was lost in the middle of a tick.
    Fault(String),
}

impl Ending {
    pub fn of<E: Extension>(world: &ColonyWorld<E>) -> Self {
        let hash = world.fault().map_or_else(|| world.hash(), Err);
        hash.map_or_else(|fault| Self::Fault(fault.to_string()), Self::Hash)
    }
}

impl Display for Ending {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hash(hash) => write!(out, "the hash {hash}"),
            Self::Fault(fault) => write!(out, "{fault:?}"),
        }
    }
}

pub(crate) struct Recording<E: Extension> {
    pub records: Records<ColonyGame<E>>,
    pub end: Moment,
    pub ending: Ending,
    /// The state at the end, unless the run faulted.
    pub last: Option<Keyframe>,
}

impl<E: Extension> Recording<E> {
    /// Whether the systems ran in `tick`. In the last one they did only if it faulted.
    pub fn runs_tick(&self, tick: Tick) -> bool {
        tick < self.end.tick || matches!(self.ending, Ending::Fault(_))
    }

    /// Queues the commands of the world's tick.
    pub fn feed(&self, world: &mut ColonyWorld<E>) -> Result<(), Fault> {
        let journal = &self.records.journal;
        world.submit_journal_until(journal, journal.count_through(world.tick()))
    }

    /// Fails if the world has just left the recorded run.
    pub fn confirm(&self, world: &ColonyWorld<E>) -> Result<(), Fault> {
        if world.tick() > self.end.tick {
            return Err(Fault::new(
                "the replay ends in a fault, which did not happen again",
            ));
        }
        let Some(ours) = world.checkpoints().last() else {
            return Ok(());
        };
        let index = ours.tick / self.records.checkpoint_ticks;
        match self.records.checkpoints.get(index as usize) {
            Some(recorded) if recorded != ours => Err(Fault::new(format_args!(
                "the replay has the hash {} at tick {}, and playing it gives {}",
                recorded.hash, ours.tick, ours.hash
            ))),
            _ => Ok(()),
        }
    }
}

/// Brings a world that has no commands waiting to a later moment of the run that left `records`.
pub(crate) fn run_to<E: Extension>(
    world: &mut ColonyWorld<E>,
    records: &Records<ColonyGame<E>>,
    moment: Moment,
) -> Result<(), Fault> {
    let journal = &records.journal;
    while world.tick() < moment.tick {
        world.submit_journal_until(journal, journal.count_through(world.tick()))?;
        world.step(&mut ())?;
    }
    if world.state().journal_length < moment.commands {
        world.submit_journal_until(journal, moment.commands as usize)?;
        world.apply_commands(&mut ())?;
    }
    Ok(())
}
