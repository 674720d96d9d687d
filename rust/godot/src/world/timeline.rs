//! Playing a run back, moving through it, and checking that it repeats.

use godot::global::Error as Status;
use godot::prelude::*;
use simworld_host::core::Tick;
use simworld_host::{CheckOptions, Error, Simulation, Value};

use super::signals::Signal;
use super::{NOT_STARTED, SimWorld};

/// The properties that the simulation has been told of.
#[derive(Clone, Copy, PartialEq)]
pub struct Settings {
    keyframe_megabytes: i64,
    check_determinism: bool,
}

#[godot_api(secondary)]
impl SimWorld {
    /// Goes to the start of `tick`, before its commands, and emits only [signal world_reset]. It
    /// plays back from there: a live game becomes a replay of itself until [method take_over].
    ///
    /// Among ticks that an older simulation version played, it goes to the keyframe before.
    #[func(gd_self)]
    fn seek(mut this: Gd<Self>, tick: i64) -> Status {
        let Ok(tick) = Tick::try_from(tick) else {
            this.bind().fail(format_args!("there is no tick {tick}"));
            return Status::ERR_INVALID_PARAMETER;
        };
        let status = this.bind_mut().go_to(tick);
        Self::emit_signals(&mut this);
        status
    }

    /// Makes a replay a live game from where it stands, and forgets what came later. Commands that
    /// a scenario had scheduled still come. At the last tick nothing is forgotten.
    #[func]
    fn take_over(&mut self) -> Status {
        self.change(|world| world.take_over())
    }

    /// Whether a recorded run is playing. Then the world takes no commands: those that scripts
    /// submitted in the first run are in the recording.
    #[func]
    fn is_replaying(&self) -> bool {
        self.simulation()
            .is_some_and(|world| world.replay().is_some())
    }

    /// The last tick that [method seek] can go to: the end of a replay, or now.
    #[func]
    fn get_end_tick(&self) -> i64 {
        let end = |world: &dyn Simulation| world.replay().map_or(world.tick(), |replay| replay.end);
        self.started().map_or(0, end).into()
    }

    /// The ticks that have keyframes. A seek to one of them is the quickest.
    #[func]
    fn get_keyframe_ticks(&self) -> PackedInt64Array {
        let ticks = self.started().map(|world| world.keyframe_ticks());
        ticks.into_iter().flatten().map(i64::from).collect()
    }

    /// The memory that keyframes take. See [member keyframe_megabytes].
    #[func]
    fn get_keyframe_bytes(&self) -> i64 {
        self.started()
            .map_or(0, |world| world.keyframe_bytes() as i64)
    }
}

impl SimWorld {
    fn change(&mut self, change: impl FnOnce(&mut dyn Simulation) -> Result<(), Error>) -> Status {
        let Some(world) = self.simulation.as_deref_mut() else {
            self.fail(NOT_STARTED);
            return Status::ERR_UNCONFIGURED;
        };
        let outcome = change(world);
        self.status(outcome)
    }

    fn go_to(&mut self, tick: Tick) -> Status {
        let place = |node: &Self| node.simulation().map(|world| (world.tick(), world.fault()));
        let before = place(self);
        let status = self.change(|world| world.seek(tick));
        // A replay that does not repeat faults on the way, and so has moved.
        if status == Status::OK || place(self) != before {
            self.announce_reset();
            let fault = self.simulation().and_then(|world| world.fault());
            fault
                .into_iter()
                .for_each(|fault| self.outbox.push(Signal::Faulted(fault)));
        }
        status
    }

    /// Whether a replay has nothing more to play.
    pub(super) fn is_replay_stopped(&self) -> bool {
        let replay = self.simulation().and_then(|world| world.replay());
        replay.is_some_and(|replay| replay.is_stopped)
    }

    /// Passes on the properties that have changed, or all of them to a new world.
    pub(super) fn apply_settings(&mut self) {
        let wanted = Settings {
            keyframe_megabytes: self.keyframe_megabytes,
            check_determinism: self.check_determinism,
        };
        if let Some(world) = self.simulation.as_deref_mut()
            && self.settings.replace(wanted) != Some(wanted)
        {
            let bytes = wanted.keyframe_megabytes.max(0).saturating_mul(1_000_000);
            world.limit_keyframes(bytes.try_into().unwrap_or(usize::MAX));
            world.set_check(wanted.check_determinism.then(CheckOptions::default));
        }
    }

    pub(super) fn report_divergence(&mut self) {
        let world = self
            .simulation
            .as_deref_mut()
            .filter(|_| self.check_determinism);
        if let Some(found) = world.and_then(|world| world.take_divergence()) {
            self.fail(format_args!("the determinism check failed. {found}"));
            self.outbox.push(Signal::Diverged(Value::of(&found).into()));
        }
    }
}
