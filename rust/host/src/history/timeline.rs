//! Moving through a run, and branching from it.

use std::mem::replace;
use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use simworld_colony::{Colony, Extension};
use simworld_core::{Checkpoint, Fault, Tick, World};

use super::{Ending, Keyframe, Moment, Recording, run_to};
use crate::colony_simulation::{ColonySimulation, catch_panic};
use crate::explanation::Listener;
use crate::{Capture, CheckOptions, Divergence, Error, FileKind};

/// Reading a keyframe costs about as much as running this many ticks.
const SHORTCUT_TICKS: Tick = 100;

/// Is shown a colony at a tick.
pub type Look<'a> = &'a mut dyn FnMut(&Colony, Tick) -> Result<(), Error>;

/// Where a replay stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replay {
    /// Its last tick.
    pub end: Tick,
    /// Whether a step can do nothing more: it is at the end, or another version played this part.
    pub is_stopped: bool,
}

/// The part of a [`Simulation`](crate::Simulation) that deals with its run as a whole.
pub trait Timeline {
    /// `Some` while the world plays a recorded run back.
    fn replay(&self) -> Option<Replay>;

    /// Goes to the start of `tick`, before its commands, and plays back from there. A live game
    /// becomes a replay of itself. Among ticks that another simulation version played, it goes to
    /// the keyframe before.
    fn seek(&mut self, tick: Tick) -> Result<(), Error>;

    /// Makes a replay a live game from where it stands, and forgets what came later. Commands that
    /// had been scheduled by then still wait, and at the last tick nothing is forgotten.
    fn take_over(&mut self) -> Result<(), Error>;

    /// Shows `look` the colony at every `every`th of `ticks`, from the first, when that tick's
    /// commands have run. The world is not disturbed.
    fn watch(
        &self,
        ticks: RangeInclusive<Tick>,
        every: NonZeroU32,
        look: Look<'_>,
    ) -> Result<(), Error>;

    /// All that a file needs. This is the only part of saving that must run between ticks.
    fn capture(&self, kind: FileKind) -> Result<Capture, Error>;

    /// Takes a keyframe now, beside those that come by themselves.
    fn take_keyframe(&mut self) -> Result<(), Fault>;

    /// The ticks that have keyframes, in order.
    fn keyframe_ticks(&self) -> Vec<Tick>;

    /// The memory that keyframes take.
    fn keyframe_bytes(&self) -> usize;

    /// The memory that the journal and the checkpoints take, which grows with the run.
    fn record_bytes(&self) -> usize;

    /// Bounds the memory of keyframes. The keyframe of the empty world is kept whatever the bound.
    fn limit_keyframes(&mut self, max_bytes: usize);

    /// Starts or stops running a twin of the world, which is saved and loaded as it goes. A twin
    /// that is running is compared a last time.
    fn set_check(&mut self, options: Option<CheckOptions>);

    /// What the check found. It stops at its first finding.
    fn take_divergence(&mut self) -> Option<Divergence>;
}

impl<E: Extension> ColonySimulation<E> {
    /// The last moment of the run.
    pub(crate) fn end(&self) -> Moment {
        let live = || Moment {
            tick: self.world.tick(),
            commands: self.world.journal().len() as u64,
        };
        self.playback
            .as_ref()
            .map_or_else(live, |recording| recording.end)
    }

    pub(crate) fn require_tick(&self, tick: Tick) -> Result<(), Error> {
        let end = self.end().tick;
        (tick <= end)
            .then_some(())
            .ok_or(Error::NoSuchTick { tick, end })
    }

    /// Turns a live game into the end of a replay of itself.
    fn stop_recording(&mut self) -> Result<(), Fault> {
        let (end, ending) = (self.end(), Ending::of(&self.world));
        let keyframes = self.past.keyframes.get_mut();
        let mut last = None;
        if let Ending::Hash(_) = ending {
            let (snapshot, _) = keyframes.draft_of(self.world.state(), Vec::new())?.finish();
            keyframes.insert(
                last.insert(Keyframe {
                    moment: end,
                    snapshot,
                })
                .clone(),
            );
        }
        let scratch = self.world.records().for_playback();
        let records = self.world.replace_records(scratch);
        self.playback = Some(Recording {
            records,
            end,
            ending,
            last,
        });
        Ok(())
    }

    fn go_to(&mut self, mut target: Moment) -> Result<(), Error> {
        let start = self.past.keyframe_by(target);
        if self.past.can_run_from(start.moment.tick).is_err() {
            // Nothing can run, so a keyframe after the tick's commands is nearer than an older one.
            target.commands = u64::MAX;
            target = self.past.keyframe_by(target).moment;
        }
        let start = self.past.keyframe_by(target);
        let now = Moment::of(self.world.state());
        let is_on_the_way = (start.moment..=target).contains(&now) && !self.world.is_faulted();
        // Reading comes first, so that a bad keyframe changes nothing.
        let read = || World::resume(start.state()?, self.records().for_playback());
        let restored = (!is_on_the_way)
            .then(|| catch_panic(read).flatten())
            .transpose()?;
        if self.playback.is_none() {
            self.stop_recording()?;
        }
        if let Some(restored) = restored {
            let left = replace(&mut self.world, restored);
            self.world.adopt_caches(left);
            self.past.restored_from = Some(start);
        }
        let Some(recording) = &self.playback else {
            unreachable!("the recording has been stopped")
        };
        let run = || {
            self.past.run_to(
                &mut self.world,
                &recording.records,
                target.tick,
                &mut Listener::default(),
            )?;
            recording.confirm(&self.world)
        };
        let outcome = catch_panic(run).flatten();
        Ok(outcome.map_err(|cause| self.world.mark_faulted(cause))?)
    }
}

impl<E: Extension> Timeline for ColonySimulation<E> {
    fn replay(&self) -> Option<Replay> {
        let recording = self.playback.as_ref()?;
        let now = Moment::of(self.world.state());
        let is_over = now == recording.end && !recording.runs_tick(now.tick);
        Some(Replay {
            end: recording.end.tick,
            is_stopped: is_over || self.past.can_run_from(now.tick).is_err(),
        })
    }

    fn seek(&mut self, tick: Tick) -> Result<(), Error> {
        self.require_tick(tick)?;
        self.notices.clear();
        // What it heard may belong to a future that is about to be replaced.
        self.listener.take();
        let arrived = catch_panic(|| self.go_to(Moment::before(tick, self.records())))?;
        self.restart_twin();
        arrived
    }

    fn take_over(&mut self) -> Result<(), Error> {
        let Some(recording) = &mut self.playback else {
            return Ok(());
        };
        if let Some(fault) = self.world.fault() {
            return Err(fault.into());
        }
        let kept_whole = recording.last.as_ref().map(|last| last.moment.tick);
        recording.records.branch(self.world.state(), kept_whole)?;
        if let Some(recording) = self.playback.take() {
            self.world.replace_records(recording.records);
        }
        let now = Moment::of(self.world.state());
        self.past.keyframes.get_mut().truncate(now);
        if let Some(other) = &mut self.past.other_version {
            other.until = other.until.min(now);
        }
        Ok(())
    }

    fn watch(
        &self,
        ticks: RangeInclusive<Tick>,
        every: NonZeroU32,
        look: Look<'_>,
    ) -> Result<(), Error> {
        self.require_tick(*ticks.end().max(ticks.start()))?;
        let records = self.records();
        let after_commands = |tick| Moment {
            tick,
            commands: records.journal.count_through(tick) as u64,
        };
        let is_shortcut = |now: Tick, next: Moment| {
            let far = now + SHORTCUT_TICKS;
            next.tick > far && self.past.keyframe_by(next).moment.tick > far
        };
        let mut ticks = ticks
            .step_by(every.get() as usize)
            .map(after_commands)
            .peekable();
        while let Some(&Moment { tick, .. }) = ticks.peek() {
            self.look_back(
                tick..=tick,
                &mut Listener::default(),
                |world, _| -> Result<(), Error> {
                    world.apply_commands(&mut ())?;
                    while let Some(next) = ticks.next_if(|&next| !is_shortcut(world.tick(), next)) {
                        run_to(world, records, next)?;
                        look(&world.game().colony, next.tick)?;
                    }
                    Ok(())
                },
            )??;
        }
        Ok(())
    }

    fn capture(&self, kind: FileKind) -> Result<Capture, Error> {
        catch_panic(|| Capture::of(self, kind))?
    }

    fn take_keyframe(&mut self) -> Result<(), Fault> {
        self.world.fault().map_or(Ok(()), Err)?;
        Ok(catch_panic(|| {
            self.past.keyframes.get_mut().add(self.world.state())
        })??)
    }

    fn keyframe_ticks(&self) -> Vec<Tick> {
        let keyframes = self.past.keyframes.borrow();
        let mut ticks: Vec<_> = keyframes
            .all()
            .iter()
            .map(|kept| kept.moment.tick)
            .collect();
        ticks.dedup();
        ticks
    }

    fn keyframe_bytes(&self) -> usize {
        self.past.keyframes.borrow().bytes()
    }

    fn record_bytes(&self) -> usize {
        let records = self.records();
        records.journal.heap_bytes() + records.checkpoints.capacity() * size_of::<Checkpoint>()
    }

    fn limit_keyframes(&mut self, max_bytes: usize) {
        self.past.keyframes.get_mut().set_max_bytes(max_bytes);
    }

    fn set_check(&mut self, options: Option<CheckOptions>) {
        self.compare_twin();
        self.check.options = options;
        self.restart_twin();
    }

    fn take_divergence(&mut self) -> Option<Divergence> {
        self.check.finding.take()
    }
}
