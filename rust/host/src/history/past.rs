//! What a simulation knows of its past, and throwaway worlds made from that.

use std::cell::{Cell, RefCell};
use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use simworld_colony::{ColonyGame, Extension, Size};
use simworld_core::{Fault, Records, Tick, World};

use super::{DEFAULT_KEYFRAME_BYTES, Keyframe, Keyframes, Moment, Snapshot};
use crate::colony_simulation::{ColonySimulation, ColonyWorld, catch_panic};
use crate::explanation::{Listener, Listening};
use crate::{Error, Setup};

/// Keeping a second copy of a larger world, for the sake of its caches, takes too much memory.
const MAX_SPARE_CHARACTERS: usize = 20_000;

/// The start of a run, where another simulation version played it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct OtherVersion {
    pub version: u32,
    /// Where it stopped.
    pub until: Moment,
}

pub(crate) struct Past<E: Extension> {
    pub seed: u64,
    pub size: Size,
    /// The rules that the world began with.
    pub rules: Snapshot,
    pub keyframes: RefCell<Keyframes>,
    pub other_version: Option<OtherVersion>,
    /// What the running world was last read from, unless it has run since it was empty.
    pub restored_from: Option<Keyframe>,
    /// The last throwaway world, whose caches the next one takes.
    pub spare: Cell<Option<Box<ColonyWorld<E>>>>,
}

impl<E: Extension> Past<E> {
    pub fn begin(world: &ColonyWorld<E>, rules: Snapshot) -> Result<Self, Fault> {
        let mut keyframes = Keyframes::new(DEFAULT_KEYFRAME_BYTES);
        keyframes.add(world.state())?;
        Ok(Self {
            seed: world.state().seed,
            size: world.game().colony.map().size(),
            rules,
            keyframes: keyframes.into(),
            other_version: None,
            restored_from: None,
            spare: Cell::new(None),
        })
    }

    /// Whether this build runs the ticks from `tick` on as they were first run.
    pub fn can_run_from(&self, tick: Tick) -> Result<(), Error> {
        match self.other_version {
            Some(OtherVersion { version, until }) if tick < until.tick => {
                Err(Error::OtherVersion {
                    version,
                    before: until.tick,
                })
            }
            _ => Ok(()),
        }
    }

    /// The world at tick 0, made from the seed and the rules, to play `records` back in.
    pub fn empty_world(&self, records: &Records<ColonyGame<E>>) -> Result<ColonyWorld<E>, Fault> {
        ColonySimulation::empty_world(Setup {
            seed: self.seed,
            size: self.size,
            rules: self.rules.read()?,
            checkpoint_ticks: records.checkpoint_ticks,
        })
    }

    /// The last keyframe that is not after `moment`.
    pub fn keyframe_by(&self, moment: Moment) -> Keyframe {
        let mut keyframes = self.keyframes.borrow_mut();
        keyframes.settle();
        keyframes
            .last_by(moment)
            .expect("the first keyframe is always kept")
            .clone()
    }

    /// Brings a world forward, and leaves keyframes where they are missing.
    pub fn run_to(
        &self,
        world: &mut ColonyWorld<E>,
        records: &Records<ColonyGame<E>>,
        tick: Tick,
        listener: &mut Listener,
    ) -> Result<(), Fault> {
        let mut keyframes = self.keyframes.borrow_mut();
        while world.tick() < tick {
            keyframes.tend(world);
            world.submit_journal_until(
                &records.journal,
                records.journal.count_through(world.tick()),
            )?;
            world.step(&mut Listening(listener, &mut ()))?;
        }
        Ok(())
    }
}

impl<E: Extension> ColonySimulation<E> {
    /// Lends `look` a throwaway world at the first of `ticks`, with the journal's commands queued
    /// up to the last of them. Those of the first tick may have run already; no system has.
    pub(crate) fn look_back<T>(
        &self,
        ticks: RangeInclusive<Tick>,
        listener: &mut Listener,
        look: impl FnOnce(&mut ColonyWorld<E>, &mut Listener) -> T,
    ) -> Result<T, Error> {
        let (first, last) = ticks.into_inner();
        let records = self.records();
        self.require_tick(first)?;
        self.past.can_run_from(first)?;
        let start = self.past.keyframe_by(Moment {
            tick: first,
            commands: u64::MAX,
        });
        self.past.can_run_from(start.moment.tick)?;
        let run = || -> Result<T, Fault> {
            // Nobody would read its checkpoints.
            let unhashed = Records {
                checkpoint_ticks: NonZeroU32::MAX,
                ..records.for_playback()
            };
            let mut world = World::resume(start.state()?, unhashed)?;
            if let Some(spare) = self.past.spare.take() {
                world.adopt_caches(*spare);
            }
            self.past.run_to(&mut world, records, first, listener)?;
            world.submit_journal_until(&records.journal, records.journal.count_through(last))?;
            let seen = look(&mut world, listener);
            if world.game().colony.characters().len() <= MAX_SPARE_CHARACTERS {
                self.past.spare.set(Some(world.into()));
            }
            Ok(seen)
        };
        Ok(catch_panic(run)??)
    }
}

#[cfg(test)]
mod tests {
    use simworld_colony::Cell;

    use super::*;
    use crate::{Setup, Simulation, load_rules, read_from_disk, table};

    #[test]
    fn a_look_back_runs_on_to_the_present_hash() {
        let rules = load_rules("", &read_from_disk).unwrap();
        let setup = Setup::new(7, Cell::new(40, 1, 40), rules).unwrap();
        let mut live = ColonySimulation::<()>::start(setup).unwrap();
        for tick in 0..700 {
            let at = [tick % 40, 0, tick / 40];
            let spawn = table! { "type": "spawn_character", "role": "guard", "at": at };
            live.submit(&spawn).unwrap();
            live.step().unwrap();
        }
        for first in [0, 1, 300, 699, 700] {
            let hash = live.look_back(first..=700, &mut Listener::default(), |world, _| {
                assert_eq!(world.tick(), first);
                (first..700).for_each(|_| drop(world.step(&mut ()).unwrap()));
                world.hash().unwrap()
            });
            assert_eq!(hash.unwrap(), live.hash().unwrap());
        }
    }
}
