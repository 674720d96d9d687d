//! Characters as views show them: posed, batched by role, and picked.

use godot::prelude::*;
use simworld_host::colony::{Character, CharacterId};
use simworld_host::{Simulation, table};

use super::SimWorld;
use crate::convert::to_dictionary;
use crate::drawing::{Motion, facing, floor_height, pose};

/// How far above the feet a ray is aimed to pick someone, in cells.
const CHEST_HEIGHT: f32 = 0.5;

#[godot_api(secondary)]
impl SimWorld {
    /// The characters up to `top_floor` as a [member MultiMesh.buffer] for each role, in the order of
    /// the rules. An instance is 20 floats: a 3D transform, white, and custom data. That holds the
    /// place of their animation in [method get_animation_names]; a fixed number from 0 to 1, for
    /// variety; the place of their load among the items, from 1, or 0; and their seat's height.
    ///
    /// Those in `except` have no size, so that a view can show them in another way.
    #[func]
    fn get_character_batches(
        &self,
        top_floor: i64,
        except: PackedInt64Array,
    ) -> Array<PackedFloat32Array> {
        let mut batches = self.batches.borrow_mut();
        let drawn = self.started().map(|world| {
            batches.refresh(world, top_floor).draw(
                world.tick(),
                self.drawn_lag(),
                except.as_slice(),
            )
        });
        drawn.into_iter().flatten().collect()
    }

    /// Every animation that a character can have: `walk`, `queue`, `idle`, and those of the rules.
    #[func]
    fn get_animation_names(&self) -> PackedStringArray {
        let names = self
            .started()
            .map(|world| pose::animations(world.colony().rules()));
        names.into_iter().flatten().map(GString::from).collect()
    }

    /// Where a character's feet are drawn now. [constant Vector3.INF] if there is no such character.
    #[func]
    fn get_character_position(&self, id: i64) -> Vector3 {
        self.figure(id).map_or(Vector3::INF, |figure| figure.feet)
    }

    /// How a character is drawn now: `transform`, with -Z forward; `role`; `phase` (`walking`,
    /// `queueing` or `doing`); `animation`; `load`, the item that they carry or ""; and `seat`, the
    /// height of the object that they are on, or 0. Empty if there is no such character.
    #[func]
    fn get_character_pose(&self, id: i64) -> VarDictionary {
        let Some(Figure {
            world,
            id,
            character,
            feet,
        }) = self.figure(id)
        else {
            return VarDictionary::new();
        };
        let (colony, rules) = (world.colony(), world.colony().rules());
        let items = pose::items(rules);
        let mut pose = to_dictionary(&table! {
            "role": rules.roles.name(character.role),
            "phase": character.task.phase,
            "animation": character.task.animation(rules),
            "load": pose::load(colony, &items, id, world.tick()).map_or("", |item| items[item].1),
        });
        let turn = facing(character.leg);
        let [x, y, z] = [0, 4, 8].map(|row| Vector3::new(turn[row], turn[row + 1], turn[row + 2]));
        pose.set(
            "transform",
            Transform3D::new(Basis::from_rows(x, y, z), feet),
        );
        pose.set("seat", pose::seat_height(colony, character));
        pose
    }

    /// Up to `limit` characters of these roles who are drawn within `radius` of a point, nearest
    /// first. Those above `top_floor` are left out.
    #[func]
    fn get_characters_near(
        &self,
        point: Vector3,
        radius: f32,
        roles: PackedStringArray,
        limit: i64,
        top_floor: i64,
    ) -> PackedInt64Array {
        let Some(world) = self.started() else {
            return PackedInt64Array::new();
        };
        let names = world.colony().rules().roles.names();
        let is_wanted = |role: usize| roles.contains(&GString::from(&names[role]));
        let mut batches = self.batches.borrow_mut();
        let mut near: Vec<_> = batches
            .refresh(world, top_floor)
            .positions(world.tick(), self.drawn_lag(), is_wanted)
            .map(|(id, feet)| (feet.distance_squared_to(point), id))
            .filter(|(distance, _)| *distance <= radius * radius)
            .collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let ids = near.iter().map(|(_, id)| id.to_bits().cast_signed());
        ids.take(limit.try_into().unwrap_or(0)).collect()
    }

    /// The character who is drawn nearest to a ray, or 0 if none is within `reach` of it. Those above
    /// `top_floor` are left out.
    #[func]
    fn pick_character(
        &self,
        origin: Vector3,
        direction: Vector3,
        reach: f32,
        top_floor: i64,
    ) -> i64 {
        let mut batches = self.batches.borrow_mut();
        let direction = direction.normalized_or_zero();
        let nearest = self.started().and_then(|world| {
            batches
                .refresh(world, top_floor)
                .positions(world.tick(), self.drawn_lag(), |_| true)
                .map(|(id, feet)| (id, feet + Vector3::UP * CHEST_HEIGHT - origin))
                .filter(|(_, way)| way.dot(direction) > 0.0)
                .map(|(id, way)| (id, way.cross(direction).length()))
                .filter(|(_, distance)| *distance < reach)
                .min_by(|a, b| a.1.total_cmp(&b.1))
        });
        nearest.map_or(0, |(id, _)| id.to_bits().cast_signed())
    }
}

struct Figure<'a> {
    world: &'a dyn Simulation,
    id: CharacterId,
    character: &'a Character,
    feet: Vector3,
}

impl SimWorld {
    fn figure(&self, id: i64) -> Option<Figure<'_>> {
        let (world, id) = (self.started()?, CharacterId::from_bits(id.cast_unsigned())?);
        let colony = world.colony();
        let character = colony.characters().get(id)?;
        let motion = Motion::new(colony, id, character, floor_height(colony.rules()));
        let feet = Vector3::from_array(motion.position(world.tick(), self.drawn_lag()));
        Some(Figure {
            world,
            id,
            character,
            feet,
        })
    }
}
