//! Making a world.

use std::panic::{AssertUnwindSafe, catch_unwind};

use godot::global::Error as Status;
use godot::prelude::*;
use simworld_host::{Error, ScenarioOptions, Setup, Simulation, load_rules};

use super::SimWorld;
use super::signals::Signal;
use crate::convert::{to_cell, to_seed};
use crate::factory::factory;
use crate::files::read_file;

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
        let status = this.bind_mut().replace_world(|node| {
            let rules = load_rules(&node.rules_path.to_string(), &read_file)?;
            factory().start(Setup::new(seed, to_cell(size), rules)?)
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
        self.replace_world(|node| {
            let options = ScenarioOptions {
                seed,
                fallback_seed: node.world_seed.cast_unsigned(),
                fallback_rules: node.rules_path.to_string(),
            };
            factory().start_scenario(&path.to_string(), &options, &read_file)
        })
    }

    /// Swaps in the world that `make` returns, and queues its first signals.
    pub(super) fn replace_world(
        &mut self,
        make: impl FnOnce(&Self) -> Result<Box<dyn Simulation>, Error>,
    ) -> Status {
        // A panic that reached gdext would make the call return 0, which is OK.
        let Ok(made) = catch_unwind(AssertUnwindSafe(|| make(self))) else {
            self.fail("a panic stopped the world from starting");
            return Status::ERR_BUG;
        };
        let replaced = made.map(|simulation| {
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
        self.character_buffer.take();
        self.batches.take();
    }
}
