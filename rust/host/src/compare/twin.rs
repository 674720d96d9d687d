//! The determinism check: a twin of the world takes the same commands, and is saved and loaded as
//! it goes, which drops its caches and whatever else is not saved.

use std::mem::take;
use std::num::NonZeroU32;

use simworld_colony::{ColonyGame, Extension};
use simworld_core::{DEFAULT_CHECKPOINT_TICKS, Fault, Observer, Tick, World, codec};

use super::Divergence;
use super::trace::{Runner, Trace, narrow};
use crate::colony_simulation::{ColonySimulation, ColonyWorld, catch_panic};
use crate::history::{Moment, run_to};

const FROM_OUTSIDE: &str = "Two runs of the same commands differ, with no saving between them. \
    Something from outside the world reaches it: a random number, a clock or a global.";
const FROM_LOADING: &str = "A world that is saved and loaded differs from one that runs on. \
    Look for a field that is not saved, or a cache that is stale, in what this system reads.";
const NOT_REPEATED: &str = "The world and its twin differ, and did not when run again. \
    The cause is chance, or something outside the ticks, such as a query that leaves a stale cache.";

/// How hard the determinism check looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CheckOptions {
    /// Ticks between comparisons. At 1, every system is compared, so that even a difference that
    /// never happens again is pinned to one.
    pub compare_ticks: NonZeroU32,
    /// Ticks between saving and loading the twin.
    pub reload_ticks: NonZeroU32,
}

impl Default for CheckOptions {
    fn default() -> Self {
        Self {
            compare_ticks: DEFAULT_CHECKPOINT_TICKS,
            // Prime, so that loads fall on every phase of whatever a game does regularly.
            reload_ticks: const { NonZeroU32::new(37).unwrap() },
        }
    }
}

pub(crate) struct Check<E: Extension> {
    pub options: Option<CheckOptions>,
    pub finding: Option<Divergence>,
    twin: Option<Box<Twin<E>>>,
    trace: Trace,
    nobody: (),
}

struct Twin<E: Extension> {
    world: ColonyWorld<E>,
    born: Moment,
    agreed: Moment,
}

impl<E: Extension> Default for Check<E> {
    fn default() -> Self {
        Self {
            options: None,
            finding: None,
            twin: None,
            trace: Trace::default(),
            nobody: (),
        }
    }
}

impl<E: Extension> Check<E> {
    /// Who watches the next tick of either world.
    pub fn observer(&mut self) -> &mut dyn Observer<ColonyGame<E>> {
        match self.options {
            Some(options) if options.compare_ticks.get() == 1 => &mut self.trace,
            _ => &mut self.nobody,
        }
    }
}

pub(super) fn reloaded<E: Extension>(world: &ColonyWorld<E>) -> Result<ColonyWorld<E>, Fault> {
    let mut bytes = Vec::new();
    codec::encode(world.state(), &mut bytes)?;
    let load = || World::resume(codec::decode(&bytes)?, world.records().for_playback());
    load().map_err(|cause| Fault::new(format_args!("what it saves cannot be loaded: {cause}")))
}

impl<E: Extension> ColonySimulation<E> {
    /// Makes a new twin of the world as it stands, if the check is on.
    pub(crate) fn restart_twin(&mut self) {
        self.check.twin = None;
        self.check.trace = Trace::default();
        if self.check.options.is_some() && !self.world.is_faulted() {
            self.checking(|this| {
                let born = Moment::of(this.world.state());
                let world = reloaded(&this.world)?;
                this.check.twin = Some(Box::new(Twin {
                    world,
                    born,
                    agreed: born,
                }));
                Ok(None)
            });
        }
    }

    /// Has the twin run the tick that the world has just run.
    pub(crate) fn run_twin(&mut self) {
        if let (Some(options), Some(twin)) = (self.check.options, self.check.twin.take()) {
            self.checking(|this| this.follow(twin, options));
        }
    }

    /// Ends the twin's life with a comparison, unless commands have run that it has not seen.
    pub(crate) fn compare_twin(&mut self) {
        if let (Some(options), Some(twin)) = (self.check.options, self.check.twin.take())
            && Moment::of(twin.world.state()) == Moment::of(self.world.state())
            && !self.world.is_faulted()
        {
            self.checking(|this| {
                let differs = this.world.hash()? != twin.world.hash()?;
                differs
                    .then(|| this.investigate(&twin, options, None))
                    .transpose()
            });
        }
    }

    /// Whatever goes wrong in the twin is a finding, and leaves the world running.
    fn checking(&mut self, work: impl FnOnce(&mut Self) -> Result<Option<Divergence>, Fault>) {
        let found = catch_panic(|| work(self))
            .flatten()
            .unwrap_or_else(|fault| {
                let message = format_args!(
                    "The world runs on, but its saved and loaded twin cannot: {fault}"
                );
                Some(Divergence::new(message).between(None, self.world.tick()))
            });
        if found.is_some() {
            self.check = Check {
                finding: found,
                ..Check::default()
            };
        }
    }

    fn follow(
        &mut self,
        mut twin: Box<Twin<E>>,
        options: CheckOptions,
    ) -> Result<Option<Divergence>, Fault> {
        let now = Moment::of(self.world.state());
        let ours = take(&mut self.check.trace);
        twin.world
            .submit_journal_until(&self.records().journal, now.commands as usize)?;
        let stepped = catch_panic(|| twin.world.step(self.check.observer()).map(drop));
        stepped
            .flatten()
            .map_err(|cause| twin.world.mark_faulted(cause))?;
        let system = ours.first_different_system(&take(&mut self.check.trace));
        if now.tick % options.compare_ticks == 0 {
            if system.is_some() || self.world.hash()? != twin.world.hash()? {
                return self.investigate(&twin, options, system).map(Some);
            }
            twin.agreed = now;
        }
        if now.tick % options.reload_ticks == 0 {
            twin.world = reloaded(&twin.world)?;
        }
        self.check.twin = Some(twin);
        Ok(None)
    }

    fn investigate(
        &self,
        twin: &Twin<E>,
        options: CheckOptions,
        system: Option<String>,
    ) -> Result<Divergence, Fault> {
        for (reload_ticks, message) in [
            (None, FROM_OUTSIDE),
            (Some(options.reload_ticks), FROM_LOADING),
        ] {
            if let Some(found) = self.run_again(twin, reload_ticks)? {
                return Ok(Divergence {
                    message: message.into(),
                    ..found
                });
            }
        }
        let tick = self.world.tick() - Tick::from(system.is_some());
        let found = Divergence {
            system,
            ..Divergence::new(NOT_REPEATED)
        };
        found
            .between(Some(twin.agreed.tick), tick)
            .with_fields(self.world.state(), twin.world.state())
    }

    /// Repeats the lives of the world and its twin, since what is not saved cannot be restored.
    fn run_again(
        &self,
        twin: &Twin<E>,
        reload_ticks: Option<NonZeroU32>,
    ) -> Result<Option<Divergence>, Fault> {
        let records = self.records();
        let begin = || {
            let mut world = match &self.past.restored_from {
                Some(keyframe) => World::resume(keyframe.state()?, records.for_playback()),
                None => self.past.empty_world(records),
            }?;
            run_to(&mut world, records, twin.born).map(|()| Runner { world, records })
        };
        let (mut left, mut right) = (begin()?, begin()?);
        for tick in twin.born.tick..self.world.tick() {
            if reload_ticks.is_some_and(|ticks| tick == twin.born.tick || tick % ticks == 0) {
                right.world = reloaded(&right.world)?;
            }
            if tick < twin.agreed.tick {
                let next = Moment::before(tick + 1, records);
                run_to(&mut left.world, records, next)?;
                run_to(&mut right.world, records, next)?;
            } else if left.world.hash()? != right.world.hash()? {
                // They parted elsewhere this time, or in loading itself.
                break;
            } else if let Some(found) = narrow(&mut left, &mut right, true)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}
