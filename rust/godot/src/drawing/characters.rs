//! Every character in one MultiMesh buffer.

use godot::builtin::PackedFloat32Array;
use simworld_host::Simulation;
use simworld_host::colony::{CharacterId, Colony, Kind, Leg, Role};
use simworld_host::core::Tick;

use super::motion::{Motion, facing};
use super::{floor_height, is_above};

/// Twelve floats for the transform, row by row, and four for the colour.
type Instance = [f32; FLOATS_PER_CHARACTER];
const FLOATS_PER_CHARACTER: usize = 16;

/// The buffer of one world. A frame rewrites only the positions; the rest of an instance is written
/// when its leg changes.
#[derive(Default)]
pub struct CharacterBuffer {
    floats: PackedFloat32Array,
    motions: Vec<Motion>,
    /// What each instance was written from.
    sources: Vec<Option<(CharacterId, Leg, Kind<Role>)>>,
    /// The tick and journal length for which the instances hold.
    written_at: Option<(Tick, usize)>,
    top_floor: i64,
}

impl CharacterBuffer {
    /// One instance for each character. Those above `top_floor` have no size.
    pub fn draw(&mut self, world: &dyn Simulation, lag: f32, top_floor: i64) -> PackedFloat32Array {
        if std::mem::replace(&mut self.top_floor, top_floor) != top_floor {
            self.sources.clear();
            self.written_at = None;
        }
        let tick = world.tick();
        let now = Some((tick, world.journal_length()));
        if std::mem::replace(&mut self.written_at, now) != now {
            self.write_changed(world.colony());
        }
        for (instance, motion) in instances(&mut self.floats).iter_mut().zip(&self.motions) {
            [instance[3], instance[7], instance[11]] = motion.position(tick, lag);
        }
        self.floats.clone()
    }

    fn write_changed(&mut self, colony: &Colony) {
        let count = colony.characters().len();
        self.floats.resize(count * FLOATS_PER_CHARACTER);
        self.motions.resize(count, Motion::default());
        self.sources.resize(count, None);
        let instances = instances(&mut self.floats);
        let floor_height = floor_height(colony.rules());
        for (index, (id, character)) in colony.characters().iter().enumerate() {
            let (leg, role) = (character.leg, character.role);
            if self.sources[index] != Some((id, leg, role)) {
                self.sources[index] = Some((id, leg, role));
                self.motions[index] = Motion::new(colony, id, character, floor_height);
                instances[index] = if is_above(leg, self.top_floor) {
                    Instance::default()
                } else {
                    unplaced_instance(leg, &colony.rules().roles[role])
                };
            }
        }
    }
}

fn instances(floats: &mut PackedFloat32Array) -> &mut [Instance] {
    floats.as_mut_slice().as_chunks_mut().0
}

fn unplaced_instance(leg: Leg, role: &Role) -> Instance {
    let mut instance = [1.0; FLOATS_PER_CHARACTER];
    instance[..12].copy_from_slice(&facing(leg));
    instance[12..15].copy_from_slice(&role.color.0.map(|part| f32::from(part) / 255.0));
    instance
}
