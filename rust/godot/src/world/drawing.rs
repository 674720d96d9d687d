//! What views read. A cell is one unit wide, and cell `(x, floor, z)` begins at
//! `(x, floor * floor height, z)`.

use godot::prelude::*;
use simworld_host::Simulation;
use simworld_host::colony::{CHUNK_SIDE, Cell, Chunk, Colony, Ground};

use super::SimWorld;
use crate::convert::to_cell;
use crate::drawing::{chunk_contents, floor_height};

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
    /// are built or planned on. Chunk `(1, 2, 0)` begins at cell `(CHUNK_SIDE, 2, 0)`.
    #[func]
    fn get_changed_chunks(&self, revision: i64) -> Array<Vector3i> {
        let to_vector = |chunk: Chunk| Vector3i::new(chunk.x, chunk.floor, chunk.z);
        let colony = self.started().map(Simulation::colony);
        colony.map_or_else(Array::new, |colony| match u64::try_from(revision) {
            Ok(since) => colony.chunks_changed_since(since).map(to_vector).collect(),
            Err(_) => colony.used_chunks().into_iter().map(to_vector).collect(),
        })
    }

    /// What to draw in a chunk. `patches` are rectangles of alike cells, each with the corners `from`
    /// and `to`, `terrain`, `zone` and `locked`. `objects` have `id`, `kind`, `cell`, `to` and
    /// `rotation`. `blueprints` are as [method get_blueprint] gives them. Empty outside the map.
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

    /// A byte for each cell of a floor, row by row, as for an [Image]: 2 where a role can walk to
    /// from a cell, 1 where else there is footing, and otherwise 0.
    #[func]
    fn get_reach_map(&self, floor: i32, from: Vector3i, role: GString) -> PackedByteArray {
        let Some((_, role)) = self.walker(&role) else {
            return PackedByteArray::new();
        };
        // Open cells side by side have the same answer.
        let mut beside = None;
        self.floor_map(floor, |colony, cell| {
            let site = colony.site();
            let known = beside.filter(|_| cell.x > 0);
            let is_reached =
                || known.unwrap_or_else(|| colony.can_reach(to_cell(from), cell, role));
            beside = site.admits(cell, role).then(is_reached);
            beside.map_or_else(
                || u8::from(site.footing(cell).roles != 0),
                |is_reached| 1 + u8::from(is_reached),
            )
        })
    }

    /// A byte for each cell of a floor, row by row: 2 in a room that works, 1 in one that lacks
    /// something, and otherwise 0.
    #[func]
    fn get_room_map(&self, floor: i32) -> PackedByteArray {
        self.floor_map(floor, |colony, cell| {
            let room = colony
                .rooms()
                .at(cell)
                .and_then(|id| colony.rooms().get(id));
            room.map_or(0, |room| 1 + u8::from(room.is_working))
        })
    }

    /// The id of every room that lacks something.
    #[func]
    fn get_lacking_room_ids(&self) -> PackedInt64Array {
        let rooms = self
            .started()
            .into_iter()
            .flat_map(|world| world.colony().rooms().iter());
        rooms
            .filter(|(_, room)| !room.is_working)
            .map(|(id, _)| id.to_bits().cast_signed())
            .collect()
    }

    /// The moment that is drawn, in ticks: up to one behind [method get_tick].
    #[func]
    fn get_drawn_tick(&self) -> f64 {
        self.started().map_or(0.0, |world| {
            f64::from(world.tick()) - f64::from(self.drawn_lag())
        })
    }
}

impl SimWorld {
    /// Empty if there is no such floor.
    fn floor_map(&self, floor: i32, mut byte: impl FnMut(&Colony, Cell) -> u8) -> PackedByteArray {
        let bytes = self.started().map(Simulation::colony).map(|colony| {
            let mut area = colony.map().size().area();
            if !(0..=area.max.floor).contains(&floor) {
                return Vec::new();
            }
            (area.min.floor, area.max.floor) = (floor, floor);
            area.cells().map(|cell| byte(colony, cell)).collect()
        });
        bytes.unwrap_or_default().into()
    }

    pub(super) fn drawn_lag(&self) -> f32 {
        self.lag.max(0.0) as f32
    }
}
