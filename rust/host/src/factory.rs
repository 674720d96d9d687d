//! How front ends make simulations without knowing which extension they run.

use std::num::NonZeroU32;

use simworld_colony::{Cell, Extension, Rules, Size};
use simworld_core::DEFAULT_CHECKPOINT_TICKS;

use crate::colony_simulation::ColonySimulation;
use crate::{Error, Simulation};

/// All that an empty world is made from.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The seed.
    pub seed: u64,
    /// The extent of the map.
    pub size: Size,
    /// The rules.
    pub rules: Rules,
    /// Ticks between checkpoints.
    pub checkpoint_ticks: NonZeroU32,
}

impl Setup {
    /// A setup with the usual checkpoints, if a map can have this extent.
    pub fn new(seed: u64, extent: Cell, rules: Rules) -> Result<Self, Error> {
        Ok(Self {
            seed,
            size: extent.try_into()?,
            rules,
            checkpoint_ticks: DEFAULT_CHECKPOINT_TICKS,
        })
    }
}

/// Makes simulations of one extension. The default has none.
#[derive(Clone, Copy)]
pub struct Factory {
    start: fn(Setup) -> Result<Box<dyn Simulation>, Error>,
}

impl Factory {
    /// The factory for colonies with the extension `E`.
    pub const fn of<E: Extension>() -> Self {
        Self {
            start: |setup| Ok(Box::new(ColonySimulation::<E>::start(setup)?)),
        }
    }

    /// An empty world, walkable on floor 0.
    pub fn start(self, setup: Setup) -> Result<Box<dyn Simulation>, Error> {
        (self.start)(setup)
    }
}

impl Default for Factory {
    fn default() -> Self {
        Self::of::<()>()
    }
}
