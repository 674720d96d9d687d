//! Throwaway worlds at past ticks.

use std::ops::RangeInclusive;

use simworld_colony::{ColonyGame, Extension};
use simworld_core::{Fault, Records, State, Tick, World};

use super::Moment;
use crate::Error;
use crate::colony_simulation::{ColonySimulation, catch_panic};

impl<E: Extension> ColonySimulation<E> {
    /// Lends `look` a throwaway world at the first of `ticks`, with the journal's commands queued
    /// up to the last of them. Those of the first tick may have run already; no system has.
    #[allow(dead_code)]
    pub(crate) fn look_back<T>(
        &self,
        ticks: RangeInclusive<Tick>,
        look: impl FnOnce(&mut World<ColonyGame<E>>) -> T,
    ) -> Result<T, Error> {
        let (first, last) = ticks.into_inner();
        let (records, end) = (self.world.records(), self.world.tick());
        if first > end {
            return Err(Error::NoSuchTick { tick: first, end });
        }
        let run = || -> Result<T, Fault> {
            let mut keyframes = self.keyframes.borrow_mut();
            keyframes.settle();
            let start = keyframes.last_by(Moment {
                tick: first,
                commands: u64::MAX,
            });
            let state: State<_> = start.expect("the first keyframe is kept").snapshot.read()?;
            let mut world = World::resume(state, Records::for_playback(records))?;
            while world.tick() < first {
                keyframes.tend(&world)?;
                world.submit_journal_until(&records.journal, world.tick())?;
                world.step(&mut ())?;
            }
            drop(keyframes);
            world.submit_journal_until(&records.journal, last)?;
            Ok(look(&mut world))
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
            let hash = live.look_back(first..=700, |world| {
                assert_eq!(world.tick(), first);
                (first..700).for_each(|_| drop(world.step(&mut ()).unwrap()));
                world.hash().unwrap()
            });
            assert_eq!(hash.unwrap(), live.hash().unwrap());
        }
    }
}
