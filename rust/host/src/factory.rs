//! How front ends make simulations without knowing which extension they run.

use std::num::NonZeroU32;

use simworld_colony::{Cell, Extension, Rules, Size};
use simworld_core::DEFAULT_CHECKPOINT_TICKS;

use crate::colony_simulation::ColonySimulation;
use crate::{Divergence, Error, Progress, Simulation, WorldFile, compare};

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

type Made = Result<Box<dyn Simulation>, Error>;
type Compared = Result<Option<Divergence>, Error>;

/// Makes simulations of one extension, and reads its files. The default has none.
#[derive(Clone, Copy)]
pub struct Factory {
    start: fn(Setup) -> Made,
    load: fn(&WorldFile) -> Made,
    replay: fn(&WorldFile) -> Made,
    verify: fn(&WorldFile, Progress<'_>) -> Compared,
    diff: fn([&WorldFile; 2], Progress<'_>) -> Compared,
}

impl Factory {
    /// The factory for colonies with the extension `E`.
    pub const fn of<E: Extension>() -> Self {
        Self {
            start: |setup| Ok(Box::new(ColonySimulation::<E>::start(setup)?)),
            load: |file| Ok(Box::new(ColonySimulation::<E>::load(file)?)),
            replay: |file| Ok(Box::new(ColonySimulation::<E>::load_replay(file)?)),
            verify: compare::verify::<E>,
            diff: compare::diff::<E>,
        }
    }

    /// An empty world, walkable on floor 0.
    pub fn start(self, setup: Setup) -> Made {
        (self.start)(setup)
    }

    /// The world where a save or a replay ends, ready to carry on.
    pub fn load(self, file: &WorldFile) -> Made {
        (self.load)(file)
    }

    /// The run that a replay or a save holds, at tick 0 and ready to play back.
    pub fn replay(self, file: &WorldFile) -> Made {
        (self.replay)(file)
    }

    /// Runs a file again from its seed and journal alone, and compares every checkpoint, every
    /// keyframe and the way that it ends. `None` if all agree.
    pub fn verify(self, file: &WorldFile, progress: Progress<'_>) -> Compared {
        (self.verify)(file, progress)
    }

    /// How two saves differ, or where two replays first do. `None` if they are the same.
    pub fn diff(self, files: [&WorldFile; 2], progress: Progress<'_>) -> Compared {
        (self.diff)(files, progress)
    }
}

impl Default for Factory {
    fn default() -> Self {
        Self::of::<()>()
    }
}
