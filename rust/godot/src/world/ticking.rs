//! Letting time pass.

use std::time::Instant;

use godot::prelude::*;
use simworld_host::SystemTime;

use super::SimWorld;
use super::signals::Signal;

/// A longer frame is a stall, and the world does not race to make up for it.
const LONGEST_FRAME_SECONDS: f64 = 0.25;
/// A handler that always steps would otherwise overflow the stack.
const MAX_NESTED_STEPS: u32 = 16;

#[godot_api(secondary)]
impl SimWorld {
    /// Runs ticks now, even while [member paused], with each one's signals before the next.
    /// `step(0)` only carries out the commands that wait, which is how a player builds while paused.
    #[func(gd_self)]
    fn step(mut this: Gd<Self>, #[opt(default = 1)] ticks: i64) {
        if ticks < 0 {
            return this.bind().fail(format_args!("cannot step {ticks} ticks"));
        }
        if ticks > 0 {
            this.bind_mut().lag = 0.0;
        }
        for _ in 0..ticks.max(1) {
            if !Self::step_once(&mut this, ticks > 0) {
                break;
            }
        }
    }

    /// Lets this much real time pass: runs the ticks that fall due at [member speed_scale], and
    /// moves the drawn characters on. At most a quarter of a second counts.
    #[func(gd_self)]
    fn advance(mut this: Gd<Self>, seconds: f64) {
        if !this.bind_mut().fall_behind(seconds) {
            return;
        }
        let began = Instant::now();
        while this.bind_mut().take_due_tick() {
            Self::step_once(&mut this, true);
            if !this.is_instance_valid() {
                return;
            }
            let mut node = this.bind_mut();
            let is_late = began.elapsed().as_secs_f64() * 1000.0 > node.frame_budget_milliseconds;
            if is_late || node.is_held() {
                node.lag = node.lag.max(0.0);
            }
        }
    }

    /// How many ticks have run.
    #[func]
    fn get_tick(&self) -> i64 {
        self.started().map_or(0, |world| world.tick().into())
    }

    /// The mean microseconds that each system took in a tick, by name, over the ticks since the last
    /// call. Empty unless [member time_systems] is on.
    #[func]
    fn take_system_times(&mut self) -> VarDictionary {
        let times = self
            .simulation
            .as_mut()
            .and_then(|world| world.system_times().take());
        let mean = |time: SystemTime| {
            let microseconds = time.total.as_secs_f64() * 1e6 / f64::from(time.runs);
            (time.name.to_variant(), microseconds.to_variant())
        };
        times.into_iter().flatten().map(mean).collect()
    }

    /// Whether a bug has stopped the world. See [signal faulted].
    #[func]
    fn is_faulted(&self) -> bool {
        self.simulation()
            .is_some_and(|world| world.fault().is_some())
    }
}

impl SimWorld {
    fn is_held(&self) -> bool {
        self.paused || self.is_faulted() || self.is_replay_stopped()
    }

    /// Returns whether time is passing.
    fn fall_behind(&mut self, seconds: f64) -> bool {
        let is_running = self.started().is_some() && !self.is_held();
        let seconds = seconds.clamp(0.0, LONGEST_FRAME_SECONDS);
        let ticks = seconds * self.speed_scale * f64::from(Self::TICKS_PER_SECOND);
        if is_running && ticks > 0.0 {
            self.lag -= ticks;
        }
        is_running
    }

    fn take_due_tick(&mut self) -> bool {
        let is_due = self.lag < 0.0;
        if is_due {
            self.lag += 1.0;
        }
        is_due
    }

    /// Returns whether the same world is still there to step again.
    fn step_once(this: &mut Gd<Self>, whole_tick: bool) -> bool {
        let generation = this.bind().generation;
        let emit =
            |this: &mut Gd<Self>| Self::emit_signals(this) && this.bind().generation == generation;
        // Inside a handler, the rest of the last tick's signals must still come before this tick.
        if !emit(this) {
            return false;
        }
        let has_stepped = this.bind_mut().step_world(whole_tick);
        emit(this) && has_stepped
    }

    fn step_world(&mut self, whole_tick: bool) -> bool {
        let was_faulted = self.is_faulted();
        if self.outbox.depth() >= MAX_NESTED_STEPS {
            self.fail(format_args!(
                "signal handlers nest step() {MAX_NESTED_STEPS} deep"
            ));
            return false;
        }
        let was_stopped = self.is_replay_stopped();
        self.apply_settings();
        if whole_tick {
            self.autosave_if_due();
        }
        let Some(world) = self.simulation.as_deref_mut() else {
            self.fail(super::NOT_STARTED);
            return false;
        };
        let times = world.system_times();
        *times = self.time_systems.then(|| times.take().unwrap_or_default());
        let before = world.tick();
        let mut outcome = if whole_tick {
            world.step()
        } else {
            world.apply_commands()
        };
        let has_news = !world.notices().is_empty();
        self.outbox.take_notices(world);
        if world.tick() > before {
            self.outbox.push(Signal::Ticked(world.tick()));
        } else if has_news && world.replay().is_some() {
            // Commands have run, and neither the tick nor the length of the journal shows it.
            self.forget_drawn_characters();
        }
        if let Err(fault) = &mut outcome
            && !was_faulted
            && self.is_faulted()
        {
            *fault = self.record_fault(fault.clone());
            self.outbox.push(Signal::Faulted(fault.clone()));
        }
        self.report_divergence();
        let is_stopped = self.is_replay_stopped();
        if is_stopped && !was_stopped {
            self.outbox.push(Signal::ReplayFinished);
        }
        self.check(outcome).is_some() && !is_stopped
    }
}
