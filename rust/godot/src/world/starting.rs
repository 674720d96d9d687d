//! Making a world.

use std::panic::{AssertUnwindSafe, catch_unwind};

use godot::global::Error as Status;
use godot::prelude::*;
use simworld_host::{Error, ScenarioOptions, Setup, Simulation};

use super::SimWorld;
use super::signals::Signal;
use crate::convert::{to_cell, to_seed};
use crate::factory::factory;
use crate::origin::Origin;

#[godot_api(secondary)]
impl SimWorld {
    /// Starts an empty world, walkable on floor 0, under the rules of [member rules_path]. `size` is
    /// width, floors and depth: at most 4096, 64 and 4096.
    ///
    /// `seed` is any `int`, or one written as a `String`, signed or not. A `float` must be whole and
    /// under 2^53, since a larger one has lost digits. On failure the old world stays.
    #[func(gd_self)]
    fn start(mut this: Gd<Self>, seed: Variant, size: Vector3i) -> Status {
        let Some(seed) = this.bind().check(to_seed(&seed)) else {
            return Status::ERR_INVALID_PARAMETER;
        };
        let origin = Origin::new("", &this.bind().rules_path);
        let status = this.bind_mut().start_from(origin, |origin| {
            factory().start(Setup::new(seed, to_cell(size), origin.load_rules()?)?)
        });
        Self::emit_signals(&mut this);
        status
    }

    /// Starts the world that a scenario file describes. On failure the old world stays, and the
    /// error names the file, the line and the cause.
    #[func(gd_self)]
    fn start_scenario(mut this: Gd<Self>, path: GString) -> Status {
        let status = this.bind_mut().load_scenario(&path, None);
        Self::emit_signals(&mut this);
        status
    }

    /// Like [method start_scenario], with a seed, as for [method start], in place of the scenario's.
    #[func(gd_self)]
    fn start_scenario_with_seed(mut this: Gd<Self>, path: GString, seed: Variant) -> Status {
        let Some(seed) = this.bind().check(to_seed(&seed)) else {
            return Status::ERR_INVALID_PARAMETER;
        };
        let status = this.bind_mut().load_scenario(&path, Some(seed));
        Self::emit_signals(&mut this);
        status
    }

    /// Whether the node has a world.
    #[func]
    fn is_started(&self) -> bool {
        self.simulation.is_some()
    }
}

impl SimWorld {
    pub(super) fn load_scenario(&mut self, path: &GString, seed: Option<u64>) -> Status {
        let options = self.scenario_options(seed);
        self.start_from(Origin::new(path, &self.rules_path), |origin| {
            factory().start_scenario(&origin.scenario, &options, &|path| origin.read(path))
        })
    }

    pub(super) fn scenario_options(&self, seed: Option<u64>) -> ScenarioOptions {
        ScenarioOptions {
            seed,
            fallback_seed: self.world_seed.cast_unsigned(),
            fallback_rules: self.rules_path.to_string(),
        }
    }

    fn start_from(
        &mut self,
        origin: Origin,
        make: impl FnOnce(&Origin) -> Result<Box<dyn Simulation>, Error>,
    ) -> Status {
        let status = self.replace_world(|| make(&origin));
        if status == Status::OK {
            self.authoring.origin = Some(origin);
        }
        status
    }

    /// Swaps in the world that `make` returns, and queues its first signals.
    pub(super) fn replace_world(
        &mut self,
        make: impl FnOnce() -> Result<Box<dyn Simulation>, Error>,
    ) -> Status {
        // A panic that reached gdext would make the call return 0, which is OK.
        let Ok(made) = catch_unwind(AssertUnwindSafe(make)) else {
            self.fail("a panic stopped the world from starting");
            return Status::ERR_BUG;
        };
        let replaced = made.map(|simulation| {
            // A save of some other game must not be given this one's rules when they are next saved.
            let before = self
                .simulation()
                .map(|world| world.colony().rules().definition());
            if before != Some(simulation.colony().rules().definition()) {
                self.authoring.origin = None;
            }
            self.simulation = Some(simulation);
            self.settings = None;
            self.saving.fault_replay_path = GString::new();
            self.announce_reset();
            self.apply_settings();
        });
        self.status(replaced)
    }

    /// Drops the signals of the world before, and queues the first of this one.
    pub(super) fn announce_reset(&mut self) {
        self.outbox.clear();
        self.outbox.push(Signal::WorldReset);
        if let Some(world) = self.simulation.as_deref_mut() {
            self.outbox.take_notices(world);
            self.saving.saved_tick = world.tick();
        }
        self.generation += 1;
        self.lag = 0.0;
        self.forget_drawn_characters();
    }

    pub(super) fn forget_drawn_characters(&mut self) {
        self.character_buffer.take();
        self.batches.take();
    }
}
