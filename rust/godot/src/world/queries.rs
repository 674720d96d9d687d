//! Reading the world. No query changes it.

use godot::prelude::*;
use simworld_host::colony::Colony;
use simworld_host::core::Arena;
use simworld_host::{Simulation, Value, queries};

use super::SimWorld;
use crate::convert::{to_cell, to_dictionary, to_variant};

#[godot_api(secondary)]
impl SimWorld {
    /// The hash of all of the world's state, as 16 hex digits.
    #[func]
    fn get_world_hash(&self) -> GString {
        let hash = self.started().and_then(|world| self.check(world.hash()));
        hash.map_or_else(GString::new, |hash| hash.to_string().as_str().into())
    }

    /// The hashes that the world has recorded on its way, by tick; usually one in 20.
    #[func]
    fn get_checkpoints(&self) -> VarDictionary {
        let checkpoints = self.started().map_or(&[][..], Simulation::checkpoints);
        checkpoints
            .iter()
            .map(|point| (point.tick.to_variant(), point.hash.to_string().to_variant()))
            .collect()
    }

    /// The seed that the world began with. To keep it in JSON, store `str(seed)`.
    #[func]
    fn get_seed(&self) -> i64 {
        self.started().map_or(0, |world| world.seed().cast_signed())
    }

    /// The map's width, floors and depth.
    #[func]
    fn get_map_size(&self) -> Vector3i {
        self.started().map_or(Vector3i::ZERO, |world| {
            let size = world.colony().map().size();
            Vector3i::new(size.width(), size.floors(), size.depth())
        })
    }

    /// The rules, in the shape of their file, with every default filled in.
    #[func]
    fn get_rules(&self) -> VarDictionary {
        self.table(|world| Some(queries::rules(world)))
    }

    /// The id of every character, in the order of [method get_character_buffer].
    #[func]
    fn get_character_ids(&self) -> PackedInt64Array {
        self.ids(Colony::characters)
    }

    /// A character's `id`, `name`, `role`, `cell`, `activity`, `phase`, `animation`, `target`, `goal`,
    /// `path`, `needs`, `links`, `stats` and `items`. Empty if there is no such character.
    #[func]
    fn get_character(&self, id: i64) -> VarDictionary {
        self.table(|world| queries::character(world, id))
    }

    /// A cell's `terrain`, `zone`, `walkable`, `locked`, `blueprints`, and the ids `room` and `object`,
    /// which are 0 for none. Empty outside the map.
    #[func]
    fn get_cell(&self, cell: Vector3i) -> VarDictionary {
        self.table(|world| queries::cell(world, to_cell(cell)))
    }

    /// The id of every object.
    #[func]
    fn get_object_ids(&self) -> PackedInt64Array {
        self.ids(Colony::objects)
    }

    /// An object's `id`, `kind`, `rotation`, corners `cell` and `to`, `slots`, `room`, `users`,
    /// `queue`, `stats` and `items`. Empty if there is no such object.
    #[func]
    fn get_object(&self, id: i64) -> VarDictionary {
        self.table(|world| queries::object(world, id))
    }

    /// The id of every room.
    #[func]
    fn get_room_ids(&self) -> PackedInt64Array {
        self.ids(|colony| colony.rooms())
    }

    /// A room's `id`, `kind`, corners `from` and `to`, `cell_count`, `enclosed`, `objects`, `working`,
    /// `stats`, `items`, and `lacks`: what keeps it from working. Empty if there is no such room.
    #[func]
    fn get_room(&self, id: i64) -> VarDictionary {
        self.table(|world| queries::room(world, id))
    }

    /// The state of the library's Rust extension; null if it has none.
    #[func]
    fn get_extension_state(&self) -> Variant {
        let state = self.started().map(Simulation::extension_state);
        to_variant(&state.unwrap_or_default())
    }
}

impl SimWorld {
    pub(super) fn table(
        &self,
        query: impl FnOnce(&dyn Simulation) -> Option<Value>,
    ) -> VarDictionary {
        to_dictionary(&self.started().and_then(query).unwrap_or_default())
    }

    pub(super) fn ids<T>(&self, arena: impl FnOnce(&Colony) -> &Arena<T>) -> PackedInt64Array {
        let ids = self.started().map(|world| arena(world.colony()).ids());
        let ids = ids.into_iter().flatten();
        Vec::from_iter(ids.map(|id| id.to_bits().cast_signed())).into()
    }
}
