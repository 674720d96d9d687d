//! Reading the life of the colony: reasons, numbers, time and plans.

use godot::prelude::*;
use simworld_host::colony::{Character, Colony};
use simworld_host::core::Tick;
use simworld_host::{Value, ValueError, queries};

use super::SimWorld;
use crate::convert::to_variant;

#[godot_api(secondary)]
impl SimWorld {
    /// Why a character is doing what they are: `text`, `options`, `causes`, `character`, `tick` and
    /// `decided_at`. It answers for any past tick, and changes nothing. A tick of -1 means now or,
    /// for someone who has gone, their last tick.
    #[func]
    fn explain(&self, id: i64, #[opt(default = -1)] tick: i64) -> VarDictionary {
        self.table(|world| {
            let past = (tick != -1).then(|| Tick::try_from(tick)).transpose();
            let past = self.check(past.map_err(|_| format!("there is no tick {tick}")))?;
            self.check(world.explain(id, past))
        })
    }

    /// One stat of the world, such as `money`.
    #[func]
    fn get_stat(&self, name: GString) -> i64 {
        self.started()
            .and_then(|world| self.check(queries::stat(world, &name.to_string())))
            .unwrap_or(0)
    }

    /// Every stat of the world, by name.
    #[func]
    fn get_stats(&self) -> VarDictionary {
        self.table(|world| Some(queries::stats(world)))
    }

    /// The value of an expression over the world, as in the rules: `count(roles.guard)`.
    #[func]
    fn evaluate(&self, expression: GString) -> i64 {
        let value = self.started().map(|world| {
            world
                .colony()
                .evaluate(&expression.to_string(), world.tick())
        });
        value
            .and_then(|value| self.check(value.map_err(ValueError::from)))
            .unwrap_or(0)
    }

    /// What the command `set_data` last stored under a key; null if nothing.
    #[func]
    fn get_data(&self, key: GString) -> Variant {
        to_variant(
            &self
                .started()
                .and_then(|world| queries::data(world, &key.to_string()))
                .unwrap_or_default(),
        )
    }

    /// The `day`, from 1, and the `hour` and `minute` in the game at a tick; -1 means now.
    #[func]
    fn get_clock(&self, #[opt(default = -1)] tick: i64) -> VarDictionary {
        self.table(|world| {
            Some(Value::of(
                &world
                    .colony()
                    .clock(tick.try_into().unwrap_or(world.tick())),
            ))
        })
    }

    /// The block for each of the 24 hours of a schedule, with the player's changes.
    #[func]
    fn get_schedule(&self, name: GString) -> PackedStringArray {
        let blocks = self
            .started()
            .and_then(|world| self.check(queries::schedule(world, &name.to_string())));
        blocks.into_iter().flatten().map(GString::from).collect()
    }

    /// One need, stat, item or link of every character, in the order of [method get_character_ids].
    #[func]
    fn get_character_stats(&self, name: GString) -> PackedInt64Array {
        let values = self
            .started()
            .and_then(|world| self.check(queries::character_stats(world, &name.to_string())));
        values.unwrap_or_default().into()
    }

    /// The cell of every character, in the order of [method get_character_ids].
    #[func]
    fn get_character_cells(&self) -> PackedVector3Array {
        let cell = |character: &Character, now| {
            let cell = character.leg.cell_at(now);
            Vector3i::new(cell.x, cell.floor, cell.z).to_vector3()
        };
        self.for_characters(cell).into()
    }

    /// The role of every character, as an index into the keys of `get_rules().roles`.
    #[func]
    fn get_character_roles(&self) -> PackedInt32Array {
        self.for_characters(|character, _| character.role.index() as i32)
            .into()
    }

    /// The activity of every character, as an index into the keys of `get_rules().activities`; -1
    /// for someone who is idle, wandering, following or under orders.
    #[func]
    fn get_character_activities(&self) -> PackedInt32Array {
        self.for_characters(|character, _| {
            character
                .task
                .activity()
                .map_or(-1, |activity| activity.index() as i32)
        })
        .into()
    }

    /// The phase of every character: 0 walking, 1 queueing, 2 doing.
    #[func]
    fn get_character_phases(&self) -> PackedInt32Array {
        self.for_characters(|character, _| character.task.phase as i32)
            .into()
    }

    /// The id of everything that is planned and not yet built.
    #[func]
    fn get_blueprint_ids(&self) -> PackedInt64Array {
        self.ids(Colony::blueprints)
    }

    /// A blueprint's `id`, `design` (`terrain`, `object` or `demolition`), `kind`, `rotation`,
    /// corners `cell` and `to`, and `paid`. Empty if there is no such blueprint.
    #[func]
    fn get_blueprint(&self, id: i64) -> VarDictionary {
        self.table(|world| queries::blueprint(world, id))
    }
}

impl SimWorld {
    fn for_characters<T>(&self, read: impl Fn(&Character, Tick) -> T) -> Vec<T> {
        let all = self.started().map(|world| {
            let now = world.tick();
            world
                .colony()
                .characters()
                .iter()
                .map(|(_, character)| read(character, now))
                .collect()
        });
        all.unwrap_or_default()
    }
}
