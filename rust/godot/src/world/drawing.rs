//! What views read. A cell is one unit wide, and cell `(x, floor, z)` begins at
//! `(x, floor * floor height, z)`.

use godot::prelude::*;
use simworld_host::Simulation;
use simworld_host::colony::{CHUNK_SIDE, CharacterId, Chunk};

use super::SimWorld;
use crate::drawing::{Motion, chunk_contents, floor_height};

#[godot_api(secondary)]
impl SimWorld {
    /// Every character as it should be drawn now, between two ticks, for [member MultiMesh.buffer]
    /// with 3D transforms and colours: 16 floats each. A cell is one unit wide, -Z faces the way of
    /// the walk, and the colour is the role's. Those above `top_floor` have no size.
    ///
    /// The array is reused unless a script still holds it at the next call.
    #[func]
    fn get_character_buffer(&self, #[opt(default = 63)] top_floor: i64) -> PackedFloat32Array {
        let mut buffer = self.character_buffer.borrow_mut();
        let draw = |world| buffer.draw(world, self.drawn_lag(), top_floor);
        self.started().map(draw).unwrap_or_default()
    }

    /// Where a character's feet are drawn now. [constant Vector3.INF] if there is no such character.
    #[func]
    fn get_character_position(&self, id: i64) -> Vector3 {
        let position = self.started().and_then(|world| {
            let id = CharacterId::from_bits(id.cast_unsigned())?;
            let leg = world.colony().characters().get(id)?.leg;
            let motion = Motion::new(id, leg, floor_height(world.colony().rules()));
            Some(motion.position(world.tick(), self.drawn_lag()))
        });
        position.map_or(Vector3::INF, Vector3::from_array)
    }

    /// How far apart floors are drawn, in cells: the tallest wall of the rules, and a slab.
    #[func]
    fn get_floor_height(&self) -> f32 {
        self.started()
            .map_or(1.0, |world| floor_height(world.colony().rules()))
    }

    /// A number that grows whenever terrain, zones, locks or objects change. It starts again at
    /// [signal world_reset].
    #[func]
    fn get_map_revision(&self) -> i64 {
        self.started()
            .map_or(0, |world| world.colony().map_revision().cast_signed())
    }

    /// The chunks that have changed since [method get_map_revision] was `revision`; for -1, all that
    /// are built on. Chunk `(1, 2, 0)` begins at cell `(CHUNK_SIDE, 2, 0)`.
    #[func]
    fn get_changed_chunks(&self, revision: i64) -> Array<Vector3i> {
        let to_vector = |chunk: Chunk| Vector3i::new(chunk.x, chunk.floor, chunk.z);
        let colony = self.started().map(Simulation::colony);
        colony.map_or_else(Array::new, |colony| match u64::try_from(revision) {
            Ok(since) => colony.chunks_changed_since(since).map(to_vector).collect(),
            Err(_) => colony.map().built_chunks().map(to_vector).collect(),
        })
    }

    /// What to draw in a chunk. `patches` are rectangles of alike cells, each with the corners `from`
    /// and `to`, `terrain`, `zone` and `locked`. `objects` are as [method get_object] gives them.
    /// Empty outside the map.
    #[func]
    fn get_chunk(&self, chunk: Vector3i) -> VarDictionary {
        self.table(|world| {
            let last = world.colony().map().size().area().max;
            let [x, floor, z] = chunk.to_array();
            let is_on_map = (0..=last.x / CHUNK_SIDE).contains(&x)
                && (0..=last.floor).contains(&floor)
                && (0..=last.z / CHUNK_SIDE).contains(&z);
            is_on_map.then(|| chunk_contents(world, Chunk { x, floor, z }))
        })
    }
}

impl SimWorld {
    fn drawn_lag(&self) -> f32 {
        self.lag.max(0.0) as f32
    }
}
