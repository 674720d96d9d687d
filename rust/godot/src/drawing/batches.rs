//! Characters as one MultiMesh buffer for each role, with what a shader needs to animate them.

use godot::builtin::{PackedFloat32Array, Vector3};
use simworld_host::Simulation;
use simworld_host::colony::{CharacterId, Colony, Phase};
use simworld_host::core::Tick;

use super::motion::{Motion, facing};
use super::{floor_height, is_above, pose};

/// Twelve for the transform, four for the colour and four of custom data.
const FLOATS_PER_CHARACTER: usize = 20;
type Instance = [f32; FLOATS_PER_CHARACTER];

#[derive(Default)]
struct Batch {
    floats: PackedFloat32Array,
    members: Vec<(CharacterId, Motion)>,
}

/// The visible characters of one world. A frame rewrites only their positions.
#[derive(Default)]
pub struct Batches {
    by_role: Vec<Batch>,
    /// The tick, journal length, map revision and top floor for which they hold.
    written_for: Option<(Tick, usize, u64, i64)>,
    /// For each character's slot, their role and their place in its batch.
    places: Vec<(u32, u32)>,
    /// The instances that the last frame left out, as they were.
    shrunk: Vec<(i64, Instance)>,
}

impl Batches {
    /// Catches up with the world, leaving out everyone above `top_floor`.
    pub fn refresh(&mut self, world: &dyn Simulation, top_floor: i64) -> &mut Self {
        let (colony, tick) = (world.colony(), world.tick());
        let now = Some((
            tick,
            world.journal_length(),
            colony.map_revision(),
            top_floor,
        ));
        if std::mem::replace(&mut self.written_for, now) != now {
            self.write(colony, tick, top_floor);
        }
        self
    }

    /// A buffer for each role. The characters `except` have no size.
    pub fn draw(&mut self, tick: Tick, lag: f32, except: &[i64]) -> Vec<PackedFloat32Array> {
        for (id, whole) in std::mem::take(&mut self.shrunk).into_iter().rev() {
            if let Some(instance) = self.instance_of(id) {
                *instance = whole;
            }
        }
        for batch in &mut self.by_role {
            let instances = instances(&mut batch.floats);
            for (instance, (_, motion)) in instances.iter_mut().zip(&batch.members) {
                [instance[3], instance[7], instance[11]] = motion.position(tick, lag);
            }
        }
        for &id in except {
            if let Some(instance) = self.instance_of(id) {
                let whole = std::mem::take(instance);
                self.shrunk.push((id, whole));
            }
        }
        self.by_role
            .iter()
            .map(|batch| batch.floats.clone())
            .collect()
    }

    /// Each character whose role is wanted, by its index, with where their feet are.
    pub fn positions(
        &self,
        tick: Tick,
        lag: f32,
        is_wanted: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = (CharacterId, Vector3)> {
        let batches = self.by_role.iter().enumerate();
        batches
            .filter(move |(role, _)| is_wanted(*role))
            .flat_map(|(_, batch)| &batch.members)
            .map(move |(id, motion)| (*id, Vector3::from_array(motion.position(tick, lag))))
    }

    fn instance_of(&mut self, id: i64) -> Option<&mut Instance> {
        let id = CharacterId::from_bits(id.cast_unsigned())?;
        let &(role, index) = self.places.get(id.slot())?;
        let batch = self.by_role.get_mut(role as usize)?;
        let is_there = batch.members.get(index as usize)?.0 == id;
        is_there.then(|| &mut instances(&mut batch.floats)[index as usize])
    }

    fn write(&mut self, colony: &Colony, now: Tick, top_floor: i64) {
        let rules = colony.rules();
        let (floor_height, items) = (floor_height(rules), pose::items(rules));
        let animations = pose::animations(rules);
        let number = |name: &str| {
            animations
                .iter()
                .position(|known| *known == name)
                .unwrap_or(0) as f32
        };
        let by_activity: Vec<_> = rules
            .activities
            .iter()
            .map(|(_, activity)| number(&activity.animation))
            .collect();

        self.shrunk.clear();
        self.places.resize(colony.characters().slot_count(), (0, 0));
        self.by_role.resize_with(rules.roles.len(), Batch::default);
        let mut unfilled = Vec::new();
        for ((role, _), batch) in rules.roles.iter().zip(&mut self.by_role) {
            batch.members.clear();
            batch
                .floats
                .resize(colony.count_of(role) as usize * FLOATS_PER_CHARACTER);
            unfilled.push((instances(&mut batch.floats), &mut batch.members));
        }
        for (id, character) in colony.characters().iter() {
            let (instances, members) = &mut unfilled[character.role.index()];
            if is_above(character.leg, top_floor) {
                continue;
            }
            let animation = match (character.task.phase, character.task.activity()) {
                (Phase::Doing, Some(activity)) => by_activity[activity.index()],
                (phase, _) => phase as u8 as f32,
            };
            let instance = &mut instances[members.len()];
            instance[..12].copy_from_slice(&facing(character.leg));
            instance[12..16].fill(1.0);
            instance[16..].copy_from_slice(&[
                animation,
                f32::from((id.slot() as u8).wrapping_mul(157)) / 256.0,
                pose::load(colony, &items, id, now).map_or(0.0, |item| item as f32 + 1.0),
                pose::seat_height(colony, character),
            ]);
            self.places[id.slot()] = (character.role.index() as u32, members.len() as u32);
            members.push((id, Motion::new(colony, id, character, floor_height)));
        }
        for batch in &mut self.by_role {
            batch
                .floats
                .resize(batch.members.len() * FLOATS_PER_CHARACTER);
        }
    }
}

fn instances(floats: &mut PackedFloat32Array) -> &mut [Instance] {
    floats.as_mut_slice().as_chunks_mut().0
}
